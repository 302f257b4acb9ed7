// SPDX-License-Identifier: GPL-3.0-only
// Answers an administrator's daily questions in the window.
#include "base/shell_words.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/maintenance_dialog.h"
#include "gui/actions/submit_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/open/remembered_clusters.h"
#include "gui/pages/reports/reports_page.h"
#include "gui/support/test_app.h"
#include "support/fixtures.h"
#include "support/test_registry.h"

#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QSpinBox>
#include <QTabBar>

namespace toroid::testing::daily_work_test {

namespace {

std::unique_ptr<Timeline> gpuLab(const std::string& name = "lab", const std::string& path = {})
{
    const std::vector<ConfigFile> files{
        {"slurm.conf", "ClusterName=" + name
                           + "\nSelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nGresTypes=gpu\n"
                             "AccountingStorageTRES=gres/gpu\nAccountingStorageEnforce=limits\nDefMemPerCPU=512\n"
                             "RebootProgram=/bin/true\nNodeName=n[1-3] CPUs=8 RealMemory=8192 Gres=gpu:a100:4\n"
                             "PartitionName=main Nodes=ALL Default=YES MaxTime=1-0\n"},
    };
    return required(sources::fromConfig(required(loadConfig(files)).config, path));
}

struct Lab : TestApp {
    explicit Lab(const QString& page)
        : TestApp(gpuLab(), page)
    {
        type("sacctmgr -i add account ml");
        type("sacctmgr -i add user ada,bob account=ml");
    }

    QString textsIn(const QString& panel)
    {
        QStringList texts;
        for (const auto* label : window.findChild<QWidget*>(panel)->findChildren<QLabel*>()) {
            if (label->isVisible())
                texts.append(label->text());
        }
        return texts.join(u'\n');
    }

    QPushButton* link(const QString& text)
    {
        for (auto* button : window.findChild<QWidget*>("OverviewPage")->findChildren<QPushButton*>()) {
            if (button->isVisible() && button->text() == text)
                return button;
        }
        return nullptr;
    }
};

std::string outputOf(TestApp& app, const std::string& line)
{
    std::string output;
    app.session.run(required(splitWords(line)), &app.window,
                    [&](const CommandResult& result) { output = result.output; });
    app.waitUntilIdle();
    return output;
}

} // namespace

class DailyWorkTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
    }

    void init() { QSettings().clear(); }

    void theReportLeadsWithTheMostGpuHoursAndIsExported()
    {
        Lab app("reports");
        app.type("sbatch --uid=ada -c 8 --gpus=1 --sim-runtime=2h --wrap=work");
        app.type("sbatch --uid=bob --gpus=4 --sim-runtime=3h --wrap=work");
        app.type("advance 4h");
        QTRY_COMPARE(app.tableRow(0, "ReportsPage").mid(0, 4), (QStringList{"bob", "1", "12.0", "3.0"}));
        QCOMPARE(app.tableRow(1, "ReportsPage").mid(0, 4), (QStringList{"ada", "1", "2.0", "16.0"}));

        const Scratch scratch;
        auto* page = app.window.findChild<ReportsPage*>();
        page->save(ReportsPage::Format::Csv, toQString(scratch.path("usage.csv")));
        page->save(ReportsPage::Format::Pdf, toQString(scratch.path("usage.pdf")));
        QCOMPARE(bytesOf(scratch.path("usage.csv")), outputOf(app, "report --csv --from now-7days"));
        QVERIFY(bytesOf(scratch.path("usage.pdf")).starts_with("%PDF"));
    }

    void strandedGpusAreExplained()
    {
        Lab app("overview");
        app.type("sbatch --uid=ada --array=1-3 -c 8 --gpus=1 --wrap=work");
        app.type("sbatch --uid=bob --gpus=1 --wrap=work");
        QTRY_VERIFY(app.textsIn("OverviewPage").contains("9 GPUs are idle while 1 job waits"));
        QVERIFY(app.textsIn("OverviewPage").contains("9 on nodes with no CPU left (n[1-3])"));
        QCOMPARE(app.find<QLabel>("OverviewPage", "useNote")->text(), "3 of 12, and 9 stranded");
    }

    void aLimitIsRaisedFromTheOverviewAfterAPreview()
    {
        Lab app("overview");
        app.type("sacctmgr -i modify user ada set GrpTRES=gres/gpu=2");
        app.type("sbatch --uid=ada --array=1-4 -t 60 --gpus=1 --wrap=work");
        QTRY_VERIFY(app.link("Change Limit…") != nullptr);
        QVERIFY(app.textsIn("OverviewPage").contains("ada is at a limit, and 2 jobs wait"));
        app.click(app.link("Change Limit…"));
        auto* value = app.find<QLineEdit>("CommandDialog");
        value->selectAll();
        QTest::keyClicks(value, "4");
        QTRY_VERIFY2(app.textsIn("CommandDialog").contains("1_4 (wrap, ada): 1 h earlier"),
                     qPrintable(app.textsIn("CommandDialog")));
        QCOMPARE(app.session.state().index.running.size(), 2U);
        app.confirm<CommandDialog>();
        app.type("advance 2m");
        QCOMPARE(app.session.state().index.running.size(), 4U);
        app.window.showPage("accounts");
        const auto* limits = app.find<QTableView>("AccountsPage", "limits")->model();
        QTRY_COMPARE(limits->index(0, 2).data().toString(), "4 of 4");
    }

    void aFailedJobExplainsItselfAndIsSubmittedAgain()
    {
        Lab app("jobs");
        app.type("sbatch --uid=ada -J fit --mem=1G --gpus=2 --sim-memory=3G --sim-runtime=1h --wrap=work");
        app.type("advance 2h");
        app.search("1");
        QTRY_VERIFY(app.textsIn("Inspector").contains("Out of memory"));
        app.click(app.inspectorButton("Submit Again…"));
        QTRY_VERIFY(app.window.findChild<SubmitDialog*>() != nullptr);
        QTRY_COMPARE(app.find<QComboBox>("SubmitDialog", "name")->currentText(), "fit");
        QCOMPARE(app.find<QComboBox>("SubmitDialog", "gpus")->currentText(), "2");
        app.fill("memory", "4G");
        app.fill("arguments", "'two words' 3");
        app.click(app.submitButton());
        QCOMPARE(app.session.state().job(2).request->arguments, (Words{"two words", "3"}));
        app.type("advance 2h");
        QCOMPARE(outputOf(app, "sacct -aXnP -j 2 -o JobName,State,ReqMem"), "fit|COMPLETED|4G\n");
    }

    void nodesAreRebootedInBatchesAsTheirJobsEnd()
    {
        Lab app("nodes");
        app.type("sbatch --uid=ada -N 3 -t 30 --wrap=work");
        auto* table = app.find<QTableView>("NodesPage");
        QTRY_COMPARE(table->model()->rowCount(), 3);
        table->selectAll();
        app.waitUntilIdle();
        app.click(app.inspectorButton("Maintenance…"));
        app.find<QSpinBox>("MaintenanceDialog")->setValue(2);
        app.click(app.find<QPushButton>("MaintenanceDialog", "reboot"));
        const auto* status = app.find<QLabel>("MaintenanceDialog", "status");
        QTRY_VERIFY(status->text().startsWith("Rebooted: 0. Under way: 2. Waiting for their turn: 1."));
        for (int step = 0; step < 12; ++step) {
            app.session.run({"advance", "10m"});
            app.waitUntilIdle();
        }
        QTRY_VERIFY2(status->text().startsWith("Rebooted: 3. Under way: 0."), qPrintable(status->text()));
        QVERIFY(app.session.state().index.unavailable.empty());
    }

    void severalClustersStayOpenAndComeBack()
    {
        const Scratch scratch;
        {
            TestApp app(gpuLab("north", scratch.path("north.toroid")), "jobs");
            const RememberedClusters remembered(app.session);
            app.type("sbatch --wrap=work");
            app.session.open([&]() -> sources::Opened { return gpuLab("south", scratch.path("south.toroid")); });
            auto* tabs = app.window.findChild<QTabBar*>("clusterTabs");
            QTRY_COMPARE(tabs->count(), 2);
            QTRY_COMPARE(app.session.state().config->name, "south");
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(0).center());
            QTRY_COMPARE(app.session.state().config->name, "north");
            app.waitUntilIdle();
        }
        TestApp app(RememberedClusters::openLastFile(), "jobs");
        RememberedClusters remembered(app.session);
        remembered.restore();
        QTRY_COMPARE(app.session.clusters().size(), 2U);
        QCOMPARE(app.session.state().config->name, "north");
        QCOMPARE(app.session.state().job(1).request->name, "wrap");
    }

    void theGpuExampleShowsEveryKindOfTrouble()
    {
        TestApp app(required(sources::fromExample("tensor")), "overview");
        const auto attention = toQString(outputOf(app, "attention"));
        for (const auto* text : {"are down", "is drained", "keep failing on g96", "can never start", "GPUs are idle",
                                 "at a limit", "course"})
            QVERIFY2(attention.contains(text), text);
    }
};

TOROID_TEST(DailyWorkTest)

} // namespace toroid::testing::daily_work_test

#include "tst_daily_work.moc"
