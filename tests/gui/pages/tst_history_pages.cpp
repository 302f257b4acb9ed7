// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/charts/figure_chart.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/open/extract_dialog.h"
#include "gui/open/import_dialog.h"
#include "gui/pages/experiments/experiment_dialog.h"
#include "gui/pages/history/history_page.h"
#include "gui/support/scene.h"

#include "gui/pages/machine/node_map.h"
#include "support/private_slurm.h"
#include "support/test_registry.h"
#include <QAction>
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QMimeData>
#include <QScrollBar>
#include <QTableWidget>
#include <QTemporaryDir>

namespace toroid::testing::history_pages_test {

namespace {

/// Submits three jobs. Job 2 waits for job 1, and job 3 is backfilled.
void runAQueue(TestApp& app)
{
    for (const char* line :
         {"advance 60", "sbatch -N3 -t 60 --uid ann -J '<b>x</b>' --wrap a", "sbatch -N4 -t 60 --uid bob --wrap a",
          "sbatch -N1 -t 10 --uid cat --wrap a", "advance 10m"})
        app.type(line);
}

std::unique_ptr<Timeline> fourNodes()
{
    return emulated({{"slurm.conf", "MaxArraySize=5000\nNodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n"}});
}

QString cell(const QTableView* table, int row, int column)
{
    return table->model()->index(row, column).data().toString();
}

void trigger(TestApp& app, const QString& text)
{
    QAction* found = nullptr;
    for (const auto* menu : app.window.findChildren<QMenu*>()) {
        for (auto* action : menu->actions())
            found = action->text().remove(u'&') == text ? action : found;
    }
    QVERIFY2(found != nullptr, qPrintable(text));
    found->trigger();
    app.waitUntilIdle();
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Runs a queue to its end, rewinds to its start, and opens the form there.
void openExperimentOnAQueue(TestApp& app)
{
    runAQueue(app);
    app.type("advance 4h");
    app.session.seek(smallTorusStart);
    app.waitUntilIdle();
    app.click(app.find<QWidget>("TimeBar", "tryChange"));
}

} // namespace

class HistoryPagesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { style::install(); }

    void theTableSearchesSortsAndFollowsTheTimeBar()
    {
        TestApp app(fourNodes(), "history");
        runAQueue(app);
        app.type("advance 4h");
        app.type("sbatch -a 1-3000 --uid dan --wrap 'exit 1'");
        auto* table = app.find<QTableView>("HistoryPage", "runs");
        QTRY_COMPARE(table->model()->rowCount(), 3003);
        table->scrollToBottom();
        QTRY_COMPARE(cell(table, 3001, 1), "<b>x</b>");
        QCOMPARE(cell(table, 0, 0), "");

        app.fill("search", "<B>", "HistoryPage");
        QCOMPARE(table->model()->rowCount(), 1);
        emit table->activated(table->model()->index(0, 0));
        app.waitUntilIdle();
        QCOMPARE(app.session.state().now, smallTorusStart + Seconds(60));
        QTRY_VERIFY(labelsOf(app, "HistoryPage").contains("Nothing is found"));

        app.find<QLineEdit>("HistoryPage", "search")->clear();
        app.session.seek(smallTorusStart + std::chrono::hours(3));
        table->sortByColumn(9, Qt::DescendingOrder);
        QTRY_COMPARE(table->model()->rowCount(), 3);
        QCOMPARE(cell(table, 0, 2) + ' ' + cell(table, 0, 9), "bob 1 h");
    }

    void theHighlightStaysWithItsJob()
    {
        TestApp app(fourNodes(), "history");
        runAQueue(app);
        app.type("advance 4h");
        auto* table = app.find<QTableView>("HistoryPage", "runs");
        const auto highlighted = [&] { return table->selectionModel()->selectedRows().value(0).data().toString(); };
        QTRY_COMPARE(table->model()->rowCount(), 3);
        table->selectRow(0);
        QCOMPARE(highlighted(), "2");

        table->sortByColumn(0, Qt::AscendingOrder);
        QTRY_COMPARE(cell(table, 0, 0), "1");
        QCOMPARE(highlighted(), "2");
        app.fill("user", "cat", "HistoryPage");
        QTRY_COMPARE(cell(table, 0, 0), "3");
        QCOMPARE(highlighted(), "");
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "Job 2");

        app.session.open([] { return Result<std::unique_ptr<Timeline>>(fourNodes()); });
        QTRY_COMPARE(app.find<QLineEdit>("HistoryPage", "user")->text(), "");
        QVERIFY(app.consoleText().contains("From here on"));
    }

    void chartsAndExportsShowTheSameJobs()
    {
        TestApp app(fourNodes(), "history");
        runAQueue(app);
        app.type("advance 4h");
        app.click(app.find<QWidget>("HistoryPage", "chartsTab"));
        const auto usage = app.find<FigureChart>("HistoryPage", "byUser")->figure();
        QCOMPARE(usage.labels, QStringList({"bob", "ann", "cat"}));
        QCOMPARE(usage.series.at(0).values.at(0), 240.0 / 430);
        QCOMPARE(app.find<FigureChart>("HistoryPage", "waitBySize")->figure().series.at(0).values.last(), 3600.0);

        const QTemporaryDir folder;
        HistoryExport exporter(app.session, &app.window);
        using enum HistoryExport::Kind;
        app.fill("user", "bob", "HistoryPage");
        for (const auto& [kind, part] : {std::pair(Csv, "\n2,wrap,bob,"),
                                         {Swf, "\n1 0 3600 3600 4 "},
                                         {Png, "PNG"},
                                         {Pdf, "/Count 1"},
                                         {Report, "/Count 1"}}) {
            exporter.write(kind, app.window.findChild<HistoryPage*>()->search(), folder.filePath("out"));
            app.waitUntilIdle();
            QVERIFY2(contentsOf(folder.filePath("out")).contains(part), part);
            QFile::remove(folder.filePath("out"));
        }
    }

    void stepsAndBookmarksMoveThroughTime()
    {
        TestApp app(fourNodes(), "history");
        runAQueue(app);
        app.type("scontrol update NodeName=n4 State=DRAIN Reason=fan");
        const auto seconds = [&] { return (app.session.state().now - smallTorusStart).count(); };
        trigger(app, "Next Event");
        QCOMPARE(seconds(), 690);
        trigger(app, "Previous Fault");
        QCOMPARE(seconds(), 660);
        trigger(app, "Previous Event");
        QCOMPARE(seconds(), 90);

        trigger(app, "Bookmark This Moment…");
        app.window.findChild<QInputDialog*>()->setTextValue("all well");
        app.confirm<QInputDialog>();
        app.session.goToPresent();
        app.waitUntilIdle();
        app.click(app.find<QWidget>("HistoryPage", "changesTab"));
        app.find<QComboBox>("HistoryPage", "span")->setCurrentText("Since all well");
        app.fill("search", "fan", "HistoryPage");
        const auto* list = app.find<QTableView>("HistoryPage", "list");
        QCOMPARE(cell(list, 0, 0) + '|' + cell(list, 0, 1) + '|' + cell(list, 0, 2), "nodes n4|up|drained (fan)");
        app.click(app.find<QWidget>("HistoryPage", "auditTab"));
        QCOMPARE(cell(list, 0, 2), "drain n4 (fan)");
    }

    void aDrainNamesTheJobsThatItDelays()
    {
        TestApp app(fourNodes(), "nodes");
        runAQueue(app);
        app.find<QTableView>("NodesPage")->selectRow(0);
        app.click(app.inspectorButton("Drain…"));
        app.fill("Reason", "fan", "CommandDialog");
        QTRY_VERIFY(labelsOf(app, "CommandDialog").contains("2 (wrap, bob): can't start"));
    }

    void anExperimentRunsFromTheForm()
    {
        const QTemporaryDir folder;
        TestApp app(fourNodes(), "overview");
        openExperimentOnAQueue(app);
        app.fill("folder", folder.path(), "ExperimentDialog");
        app.fill("values", "fcfs quick", "ExperimentDialog");
        QTRY_VERIFY(labelsOf(app, "ExperimentDialog").contains("'quick' is not one of"));
        app.fill("values", "fcfs easy", "ExperimentDialog");
        QTRY_VERIFY(app.okButton<ExperimentDialog>()->isEnabled());
        app.confirm<ExperimentDialog>();

        const auto* runs = app.find<QTableView>("ExperimentsPage", "runs");
        QTRY_COMPARE_WITH_TIMEOUT(runs->model()->rowCount(), 3, 60'000);
        QCOMPARE(cell(runs, 1, 0) + '|' + cell(runs, 1, 2), "Policy=fcfs|1 h");
        QCOMPARE(cell(app.find<QTableView>("ExperimentsPage", "waitChanges"), 0, 0), "cat");
        QCOMPARE(app.session.state().config->scheduler.policy, Policy::Slurm);

        QVERIFY(labelsOf(app, "ExperimentsPage").contains("than in unchanged"));
        runs->actions().front()->trigger();
        QTRY_COMPARE(cell(runs, 0, 0), "Policy=fcfs");
    }

    void anExperimentRunsOnACluster()
    {
        const PrivateSlurm slurm;
        TestApp app(fourNodes(), "overview");
        openExperimentOnAQueue(app);
        app.fill("folder", QString::fromStdString(slurm.scratch().path("runs")), "ExperimentDialog");
        app.fill("values", "fcfs", "ExperimentDialog");
        app.find<QComboBox>("ExperimentDialog", "place")->setCurrentIndex(1);
        QTRY_VERIFY(labelsOf(app, "ExperimentDialog").contains("Name a folder"));
        app.fill("sharedFolder", QString::fromStdString(slurm.scratch().path("shared")), "ExperimentDialog");
        app.fill("sbatchOptions", "--hold", "ExperimentDialog");
        QTRY_VERIFY(app.okButton<ExperimentDialog>()->isEnabled());
        QVERIFY(app.find<QPlainTextEdit>("ExperimentDialog", "commandLine")
                    ->toPlainText()
                    .endsWith("/shared --sbatch=--hold"));
        app.confirm<ExperimentDialog>();
        QTRY_VERIFY_WITH_TIMEOUT(labelsOf(app, "ExperimentsPage").contains("0 running, 10 pending (JobHeld"), 60'000);

        QCOMPARE(slurm.shell("scontrol release $(squeue -h -o %F)"), "");
        const auto* runs = app.find<QTableView>("ExperimentsPage", "runs");
        QTRY_COMPARE_WITH_TIMEOUT(runs->model()->rowCount(), 2, 120'000);
        QCOMPARE(cell(runs, 1, 0) + '|' + cell(runs, 1, 2), "Policy=fcfs|1 h");
    }

    void cancellingTheTuningFormCancelsItsArray()
    {
        const PrivateSlurm slurm;
        TestApp app(fourNodes(), "experiments");
        runAQueue(app);
        app.type("advance 4h");
        app.click(app.find<QWidget>("ExperimentsPage", "tune"));
        app.find<QComboBox>("StudyDialog", "place")->setCurrentIndex(1);
        app.fill("sharedFolder", QString::fromStdString(slurm.scratch().path("shared")), "StudyDialog");
        app.fill("sbatchOptions", "--hold", "StudyDialog");
        auto* buttons = app.find<QDialogButtonBox>("StudyDialog");
        app.click(buttons->button(QDialogButtonBox::Ok));
        QTRY_VERIFY_WITH_TIMEOUT(labelsOf(app, "StudyDialog").contains("pending (JobHeld"), 60'000);
        app.click(buttons->button(QDialogButtonBox::Close));
        QTRY_VERIFY_WITH_TIMEOUT(labelsOf(app, "StudyDialog").contains("Cancelled"), 60'000);
        QCOMPARE(slurm.shell("squeue -h; ls -A shared"), "");
    }

    void aDroppedFileIsImportedWithItsColumnsCorrected()
    {
        const QTemporaryDir folder;
        QFile jobs(folder.filePath("jobs.csv"));
        QVERIFY(
            jobs.open(QIODevice::WriteOnly)
            && jobs.write("job;arrived;wait;runtime;nodes\n7;2020-01-01 10:00;60;600;2\n8;2020-01-01 10:00;660;60;3\n")
                   > 0
            && jobs.flush());
        TestApp app(fourNodes(), "history");
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(jobs.fileName())});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window, &enter);
        QCoreApplication::sendEvent(&app.window, &drop);
        auto* button = app.okButton<ImportDialog>();
        app.fill("output", folder.filePath("jobs.toroid"), "ImportDialog");
        QTRY_VERIFY(labelsOf(app, "ImportDialog").contains("when jobs were submitted"));

        auto* meaning = qobject_cast<QComboBox*>(app.find<QTableWidget>("ImportDialog")->cellWidget(1, 2));
        emit meaning->activated(meaning->findText("Submit time"));
        QTRY_VERIFY(button->isEnabled());
        QVERIFY(app.find<QPlainTextEdit>("ImportDialog")->toPlainText().endsWith("--map submit=2"));
        app.click(button);
        QTRY_COMPARE(button->text(), "Open");
        app.confirm<ImportDialog>();
        QTRY_COMPARE(app.find<QLabel>("header", "machineSummary")->text(), "3 node(s), inferred from the jobs");
        QVERIFY(!app.session.mayAdminister());

        app.session.seek(app.session.snapshot()->beginning + Seconds(100));
        for (const auto& page : app.window.pageIds()) {
            app.window.showPage(page);
            app.waitUntilIdle();
            QVERIFY(!app.window.grab().isNull());
        }
        QCOMPARE(app.window.findChild<NodeMap*>()->legend().back().text,
                 "Not drawn: 1 running job(s) whose nodes aren't recorded");
        trigger(app, "Save a Part…");
        app.fill("output", folder.filePath("part.toroid"), "ExtractDialog");
        app.confirm<ExtractDialog>();
        QCOMPARE(required(sources::fromFile(folder.filePath("part.toroid").toStdString()))
                     ->snapshot()
                     ->state.index.load.busyUnits,
                 2);
    }
};

TOROID_TEST(HistoryPagesTest)

} // namespace toroid::testing::history_pages_test

#include "tst_history_pages.moc"
