// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/actions/submit_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <QToolButton>

namespace toroid::testing::tables_test {

namespace {

/// Returns three nodes whose CPUs are shared between jobs. One of them has GPUs.
std::unique_ptr<Timeline> sharedNodes()
{
    const std::vector<ConfigFile> files{
        {"slurm.conf", "ClusterName=lab\nSelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\n"
                       "GresTypes=gpu\nDefMemPerCPU=512\nNodeName=n[1-2] CPUs=4 RealMemory=8192\n"
                       "NodeName=n3 CPUs=8 RealMemory=8192 Gres=gpu:2\n"
                       "PartitionName=main Nodes=ALL Default=YES\nPartitionName=small Nodes=n1\n"},
    };
    const auto config = required(loadConfig(files)).config;
    return std::make_unique<Timeline>(required(EmulatedBackend::create({config, smallTorusStart}, "")), "");
}

void pickRow(TestApp& app, const QString& page, int row, Qt::KeyboardModifiers modifiers = {})
{
    const auto* table = app.find<QTableView>(page);
    QTRY_VERIFY(table->isVisible() && table->model()->rowCount() > row);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                      table->visualRect(table->model()->index(row, 0)).center());
    app.waitUntilIdle();
}

QStringList itemsOf(QMenu* menu)
{
    emit menu->aboutToShow();
    QStringList texts;
    for (const auto* action : menu->actions())
        texts.append(action->text());
    return texts;
}

void choose(TestApp& app, QMenu* menu, const QString& text)
{
    const auto position = itemsOf(menu).indexOf(text);
    if (position < 0)
        qFatal("the menu has no %s", qPrintable(text));
    menu->actions().at(position)->trigger();
    app.waitUntilIdle();
}

QMenu* actionsOf(TestApp& app, const QString& page)
{
    return app.find<QPushButton>(page, "actions")->menu();
}

QPushButton* okButton(TestApp& app)
{
    return app.find<QDialogButtonBox>("CommandDialog")->button(QDialogButtonBox::Ok);
}

void confirm(TestApp& app)
{
    app.click(okButton(app));
    QTRY_VERIFY(app.window.findChild<CommandDialog*>() == nullptr);
}

QString textOf(TestApp& app, const QString& panel, const QString& label)
{
    return app.find<QLabel>(panel, label)->text();
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCoreApplication::setApplicationName("tables");
        chooseGraphicsApi();
        style::install();
    }

    void init() { QSettings().clear(); }

    void loadIsCountedInTheScarceResource()
    {
        TestApp app(sharedNodes(), "overview");
        app.type("sbatch -n 2 -w n3 --gres=gpu:1 --wrap=work");
        QCOMPARE(textOf(app, "OverviewPage", "useTitle"), "GPUs in use");
        QCOMPARE(textOf(app, "OverviewPage", "useNote"), "1 of 2");
        app.window.showPage("nodes");
        QTRY_COMPARE(app.tableRow(2, "NodesPage"),
                     (QStringList{"n3", "Partly allocated", "2 of 8", "1 GB of 8 GB", "1 of 2", "1", "main", ""}));
    }

    void settingSeveralNodesDownNamesTheirJobsFirst()
    {
        TestApp app(sharedNodes(), "nodes");
        app.type("sbatch -J victim -w n2 --wrap=work");
        pickRow(app, "NodesPage", 0);
        pickRow(app, "NodesPage", 1, Qt::ControlModifier);
        choose(app, actionsOf(app, "NodesPage"), "Set Down…");
        QVERIFY(textOf(app, "CommandDialog", "verdict").contains("victim"));
        QVERIFY(app.session.state().job(1).isRunning());
        confirm(app);
        QVERIFY(app.consoleText().contains("NodeName='n[1-2]'"));
        QCOMPARE(app.session.state().index.unavailable, (Bitset{0, 1}));

        choose(app, actionsOf(app, "NodesPage"), "Resume");
        QVERIFY(app.session.state().index.unavailable.empty());
    }

    void aNodeMarkedAsFailingKeepsItsJob()
    {
        TestApp app(sharedNodes(), "nodes");
        app.type("sbatch -w n1 --wrap=work");
        pickRow(app, "NodesPage", 0);
        choose(app, actionsOf(app, "NodesPage"), "Mark as Failing…");
        confirm(app);
        QCOMPARE(app.session.state().stateOf(0), NodeState::Failing);
        QVERIFY(app.session.state().job(1).isRunning());
        QVERIFY(!itemsOf(actionsOf(app, "NodesPage")).contains("Mark as Failing…"));
    }

    void aJobThatArrivesWhileTheFormIsOpenIsNamedToo()
    {
        TestApp app(sharedNodes(), "nodes");
        pickRow(app, "NodesPage", 0);
        choose(app, actionsOf(app, "NodesPage"), "Set Down…");
        app.session.run({"sbatch", "-J", "late", "-w", "n1", "--wrap=work"});
        app.waitUntilIdle();
        app.click(okButton(app));
        QVERIFY(textOf(app, "CommandDialog", "verdict").contains("late"));
        QVERIFY(app.session.state().job(1).isRunning());
    }

    void nodesAreEdited()
    {
        TestApp app(sharedNodes(), "nodes");
        pickRow(app, "NodesPage", 2);
        choose(app, actionsOf(app, "NodesPage"), "Edit…");
        app.fill("AvailableFeatures", "fast,new", "CommandDialog");
        app.fill("Gres", "gpu:1", "CommandDialog");
        confirm(app);
        QCOMPARE(app.session.state().config->nodes[2].features, (Words{"fast", "new"}));
        QCOMPARE(app.session.state().config->nodes[2].gres["gpu"], 1);
    }

    void aPartitionFormChecksAsItIsTyped()
    {
        TestApp app(sharedNodes(), "partitions");
        app.click(app.find<QPushButton>("PartitionsPage", "create"));
        QVERIFY(!okButton(app)->isEnabled());
        app.fill("PartitionName", "pair", "CommandDialog");
        app.fill("Nodes", "n[3-4]", "CommandDialog");
        QVERIFY(textOf(app, "CommandDialog", "verdict").contains("n4"));
        QVERIFY(!okButton(app)->isEnabled());
        app.fill("Nodes", "n[2-3]", "CommandDialog");
        QVERIFY(app.session.state().findPartition("pair") == nullptr);
        confirm(app);
        QCOMPARE(app.session.state().findPartition("pair")->nodes, (Bitset{1, 2}));

        app.search("pair");
        QTRY_VERIFY(itemsOf(actionsOf(app, "PartitionsPage")).contains("Go to Nodes"));
        choose(app, actionsOf(app, "PartitionsPage"), "Go to Nodes");
        QTRY_COMPARE(textOf(app, "NodesPage", "count"), "2 of 3");
    }

    void arrayTasksAreSuspendedSignalledAndFoundInTheHistory()
    {
        TestApp app(sharedNodes(), "jobs");
        app.type("sbatch --array=3-4 -t 10 --wrap=work");
        pickRow(app, "JobsPage", 0);
        QCOMPARE(app.tableRow(0).first(), "1_*");
        QCOMPARE(app.tableRow(0).last(), "2 running");
        app.activate();
        app.find<QTableView>("JobsPage")->setFocus();
        app.press(Qt::Key_Return);
        pickRow(app, "JobsPage", 1);
        choose(app, actionsOf(app, "JobsPage"), "Suspend");
        QVERIFY(app.consoleText().endsWith("scontrol suspend 1_4"));
        QTRY_VERIFY(app.tableRow(1).contains("Suspended"));
        choose(app, actionsOf(app, "JobsPage"), "Resume");
        choose(app, actionsOf(app, "JobsPage"), "Signal…");
        app.fill("signal", "KILL", "CommandDialog");
        QVERIFY(textOf(app, "CommandDialog", "verdict").contains("1_4"));
        confirm(app);

        app.type("advance 1h");
        QCOMPARE(textOf(app, "Inspector", "title"), "Job 1_4");
        app.search("1_3");
        QCOMPARE(textOf(app, "Inspector", "title"), "Job 1_3");
        QCOMPARE(textOf(app, "Inspector", "stateBadge"), "Completed");
    }

    void ordinaryUsersAreOfferedOnlyTheirOwnJobs()
    {
        TestApp app(sharedNodes(), "jobs");
        app.type("sbatch --uid=ada --wrap=work");
        app.type("sbatch --uid=bob --wrap=work");
        app.session.actAs({"bob"});
        pickRow(app, "JobsPage", 0);
        QCOMPARE(itemsOf(actionsOf(app, "JobsPage")), (QStringList{"Go to Nodes", "Go to Partition main"}));
        pickRow(app, "JobsPage", 1);
        QVERIFY(!itemsOf(actionsOf(app, "JobsPage")).contains("Suspend"));
        choose(app, actionsOf(app, "JobsPage"), "Edit…");
        app.fill("JobName", "<b>mine</b>", "CommandDialog");
        confirm(app);
        QCOMPARE(app.session.state().job(2).request->name, "<b>mine</b>");

        app.search("ada");
        QTRY_COMPARE(textOf(app, "JobsPage", "count"), "1 of 2");
    }

    void chosenColumnsAreRemembered()
    {
        {
            TestApp app(sharedNodes(), "nodes");
            choose(app, app.find<QToolButton>("NodesPage", "columns")->menu(), "Partitions");
        }
        TestApp app(sharedNodes(), "nodes");
        QCOMPARE(app.tableRow(0, "NodesPage").front(), "n1");
        QVERIFY(!app.tableRow(0, "NodesPage").contains("main, small"));
        choose(app, app.find<QToolButton>("NodesPage", "columns")->menu(), "The Usual Columns");
        app.fill("filter", "SMALL idle", "NodesPage");
        QCOMPARE(textOf(app, "NodesPage", "count"), "1 of 3");
    }

    void aWaitingJobLinksToTheJobThatBlocksIt()
    {
        TestApp app(sharedNodes(), "jobs");
        app.type("sbatch -J hog --gres=gpu:2 -t 30 --wrap=work");
        app.type("sbatch --gres=gpu:1 -t 30 --wrap=work");
        app.search("2");
        QTRY_VERIFY(textOf(app, "Inspector", "note").contains("in 30 min"));
        const auto buttons = app.find<QWidget>("Inspector", "content")->findChildren<QPushButton*>();
        const auto link = std::ranges::find(buttons, QString("1  hog, of root"), &QPushButton::text);
        QVERIFY(link != buttons.end());
        app.click(*link);
        QCOMPARE(textOf(app, "Inspector", "title"), "Job 1");
    }

    void theInspectorTellsAPrunedJobFromALaterOne()
    {
        TestApp app(sharedNodes(), "jobs");
        app.type("sbatch -t 30 --wrap 'sleep 60'");
        app.type("advance 2h");
        app.type("prune +3600");
        app.search("1");
        QTRY_VERIFY(textOf(app, "Inspector", "note").contains("may have been pruned"));

        app.type("advance 1h");
        app.type("sbatch -t 30 --wrap 'sleep 60'");
        app.search("2");
        app.session.seek(app.session.state().now - std::chrono::minutes(30));
        QTRY_VERIFY(textOf(app, "Inspector", "note").contains("hasn't been submitted yet"));
    }

    void theScriptFillsTheFormAndATemplateBringsBothBack()
    {
        const QString script = "#!/bin/sh\n#SBATCH --gres=gpu:2 -t 20\n./train\n";
        {
            TestApp app(sharedNodes(), "jobs");
            app.click(app.find<QPushButton>("header", "submitButton"));
            QVERIFY(app.window.findChild<SubmitDialog*>()->height() < 660);
            QVERIFY(app.find<QComboBox>("SubmitDialog", "licences")->isHidden());
            app.find<QPlainTextEdit>("SubmitDialog", "script")->setPlainText(script);
            QCOMPARE(app.find<QComboBox>("SubmitDialog", "gres")->currentText(), "gpu:2");
            app.fill("timeLimit", "40");
            app.fill("templates", "training/big");
            app.click(app.find<QPushButton>("SubmitDialog", "saveTemplate"));
        }
        TestApp app(sharedNodes(), "jobs");
        app.type("sbatch --gres=gpu:1 -t 30 --wrap=work");
        app.click(app.find<QPushButton>("header", "submitButton"));
        QTest::keyClick(app.find<QComboBox>("SubmitDialog", "templates"), Qt::Key_Down);
        app.waitUntilIdle();
        const auto preview = textOf(app, "SubmitDialog", "verdict");
        QVERIFY2(preview.contains("in 30 min") && preview.contains("n3"), qPrintable(preview));
        app.click(app.submitButton());
        QVERIFY(app.consoleText().contains("sbatch --time=40 <<'END'\n" + script + "END"));
        QCOMPARE(app.session.state().job(2).terms.timeLimit, std::chrono::minutes(40));
        QCOMPARE(app.session.state().job(2).request->script, SharedText(script.toStdString()));
    }
};

TOROID_TEST(TablesTest)

} // namespace toroid::testing::tables_test

#include "tst_tables.moc"
