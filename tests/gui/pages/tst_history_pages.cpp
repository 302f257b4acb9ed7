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
void runAQueue(Desk& desk)
{
    for (const char* line :
         {"advance 60", "sbatch -N3 -t 60 --uid ann -J '<b>x</b>' --wrap a", "sbatch -N4 -t 60 --uid bob --wrap a",
          "sbatch -N1 -t 10 --uid cat --wrap a", "advance 10m"})
        desk.type(line);
}

std::unique_ptr<Timeline> fourNodes()
{
    return emulated({{"slurm.conf", "MaxArraySize=5000\nNodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n"}});
}

QString cell(const QTableView* table, int row, int column)
{
    return table->model()->index(row, column).data().toString();
}

void trigger(Desk& desk, const QString& text)
{
    QAction* found = nullptr;
    for (const auto* menu : desk.window.findChildren<QMenu*>()) {
        for (auto* action : menu->actions())
            found = action->text().remove(u'&') == text ? action : found;
    }
    QVERIFY2(found != nullptr, qPrintable(text));
    found->trigger();
    desk.settle();
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class HistoryPagesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { style::install(); }

    void theTableSearchesSortsAndFollowsTheTimeBar()
    {
        Desk desk(fourNodes(), "history");
        runAQueue(desk);
        desk.type("advance 4h");
        desk.type("sbatch -a 1-3000 --uid dan --wrap 'exit 1'");
        auto* table = desk.find<QTableView>("HistoryPage", "runs");
        QTRY_COMPARE(table->model()->rowCount(), 3003);
        table->scrollToBottom();
        QTRY_COMPARE(cell(table, 3001, 1), "<b>x</b>");
        QCOMPARE(cell(table, 0, 0), "");

        desk.fill("search", "<B>", "HistoryPage");
        QCOMPARE(table->model()->rowCount(), 1);
        emit table->activated(table->model()->index(0, 0));
        desk.settle();
        QCOMPARE(desk.session.state().now, smallTorusStart + Seconds(60));
        QTRY_VERIFY(labelsOf(desk, "HistoryPage").contains("Nothing is found"));

        desk.find<QLineEdit>("HistoryPage", "search")->clear();
        desk.session.seek(smallTorusStart + std::chrono::hours(3));
        table->sortByColumn(9, Qt::DescendingOrder);
        QTRY_COMPARE(table->model()->rowCount(), 3);
        QCOMPARE(cell(table, 0, 2) + ' ' + cell(table, 0, 9), "bob 1 h");
    }

    void theHighlightStaysWithItsJob()
    {
        Desk desk(fourNodes(), "history");
        runAQueue(desk);
        desk.type("advance 4h");
        auto* table = desk.find<QTableView>("HistoryPage", "runs");
        const auto highlighted = [&] { return table->selectionModel()->selectedRows().value(0).data().toString(); };
        QTRY_COMPARE(table->model()->rowCount(), 3);
        table->selectRow(0);
        QCOMPARE(highlighted(), "2");

        table->sortByColumn(0, Qt::AscendingOrder);
        QTRY_COMPARE(cell(table, 0, 0), "1");
        QCOMPARE(highlighted(), "2");
        desk.fill("user", "cat", "HistoryPage");
        QTRY_COMPARE(cell(table, 0, 0), "3");
        QCOMPARE(highlighted(), "");
        QCOMPARE(desk.find<QLabel>("Inspector", "title")->text(), "Job 2");

        desk.session.open([] { return Result<std::unique_ptr<Timeline>>(fourNodes()); });
        QTRY_COMPARE(desk.find<QLineEdit>("HistoryPage", "user")->text(), "");
        QVERIFY(desk.consoleText().contains("From here on"));
    }

    void chartsAndExportsShowTheSameJobs()
    {
        Desk desk(fourNodes(), "history");
        runAQueue(desk);
        desk.type("advance 4h");
        desk.click(desk.find<QWidget>("HistoryPage", "chartsTab"));
        const auto usage = desk.find<FigureChart>("HistoryPage", "byUser")->figure();
        QCOMPARE(usage.labels, QStringList({"bob", "ann", "cat"}));
        QCOMPARE(usage.series.at(0).values.at(0), 240.0 / 430);
        QCOMPARE(desk.find<FigureChart>("HistoryPage", "waitBySize")->figure().series.at(0).values.last(), 3600.0);

        const QTemporaryDir folder;
        HistoryExport exporter(desk.session, &desk.window);
        using enum HistoryExport::Kind;
        desk.fill("user", "bob", "HistoryPage");
        for (const auto& [kind, part] : {std::pair(Csv, "\n2,wrap,bob,"),
                                         {Swf, "\n1 0 3600 3600 4 "},
                                         {Png, "PNG"},
                                         {Pdf, "/Count 1"},
                                         {Report, "/Count 1"}}) {
            exporter.write(kind, desk.window.findChild<HistoryPage*>()->search(), folder.filePath("out"));
            desk.settle();
            QVERIFY2(contentsOf(folder.filePath("out")).contains(part), part);
            QFile::remove(folder.filePath("out"));
        }
    }

    void stepsAndBookmarksMoveThroughTime()
    {
        Desk desk(fourNodes(), "history");
        runAQueue(desk);
        desk.type("scontrol update NodeName=n4 State=DRAIN Reason=fan");
        const auto seconds = [&] { return (desk.session.state().now - smallTorusStart).count(); };
        trigger(desk, "Next Event");
        QCOMPARE(seconds(), 690);
        trigger(desk, "Previous Fault");
        QCOMPARE(seconds(), 660);
        trigger(desk, "Previous Event");
        QCOMPARE(seconds(), 90);

        trigger(desk, "Bookmark This Moment…");
        desk.window.findChild<QInputDialog*>()->setTextValue("all well");
        desk.confirm<QInputDialog>();
        desk.session.goToPresent();
        desk.settle();
        desk.click(desk.find<QWidget>("HistoryPage", "changesTab"));
        desk.find<QComboBox>("HistoryPage", "span")->setCurrentText("Since all well");
        desk.fill("search", "fan", "HistoryPage");
        const auto* list = desk.find<QTableView>("HistoryPage", "list");
        QCOMPARE(cell(list, 0, 0) + '|' + cell(list, 0, 1) + '|' + cell(list, 0, 2), "nodes n4|up|drained (fan)");
        desk.click(desk.find<QWidget>("HistoryPage", "auditTab"));
        QCOMPARE(cell(list, 0, 2), "drain n4 (fan)");
    }

    void aDrainNamesTheJobsThatItDelays()
    {
        Desk desk(fourNodes(), "nodes");
        runAQueue(desk);
        desk.find<QTableView>("NodesPage")->selectRow(0);
        desk.click(desk.inspectorButton("Drain…"));
        desk.fill("Reason", "fan", "CommandDialog");
        QTRY_VERIFY(labelsOf(desk, "CommandDialog").contains("2 (wrap, bob): can't start"));
    }

    void anExperimentRunsFromTheForm()
    {
        const QTemporaryDir folder;
        Desk desk(fourNodes(), "overview");
        runAQueue(desk);
        desk.type("advance 4h");
        desk.session.seek(smallTorusStart);
        desk.settle();
        desk.click(desk.find<QWidget>("TimeBar", "tryChange"));
        desk.fill("folder", folder.path(), "ExperimentDialog");
        desk.fill("values", "fcfs quick", "ExperimentDialog");
        QTRY_VERIFY(labelsOf(desk, "ExperimentDialog").contains("'quick' is not one of"));
        desk.fill("values", "fcfs easy", "ExperimentDialog");
        QTRY_VERIFY(desk.okButton<ExperimentDialog>()->isEnabled());
        desk.confirm<ExperimentDialog>();

        const auto* runs = desk.find<QTableView>("ExperimentsPage", "runs");
        QTRY_COMPARE_WITH_TIMEOUT(runs->model()->rowCount(), 3, 60'000);
        QCOMPARE(cell(runs, 1, 0) + '|' + cell(runs, 1, 2), "Policy=fcfs|1 h");
        QCOMPARE(cell(desk.find<QTableView>("ExperimentsPage", "waitChanges"), 0, 0), "cat");
        QCOMPARE(desk.session.state().config->scheduler.policy, Policy::Slurm);

        QVERIFY(labelsOf(desk, "ExperimentsPage").contains("than in unchanged"));
        runs->actions().front()->trigger();
        QTRY_COMPARE(cell(runs, 0, 0), "Policy=fcfs");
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
        Desk desk(fourNodes(), "history");
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(jobs.fileName())});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&desk.window, &enter);
        QCoreApplication::sendEvent(&desk.window, &drop);
        auto* button = desk.okButton<ImportDialog>();
        desk.fill("output", folder.filePath("jobs.toroid"), "ImportDialog");
        QTRY_VERIFY(labelsOf(desk, "ImportDialog").contains("when jobs were submitted"));

        auto* meaning = qobject_cast<QComboBox*>(desk.find<QTableWidget>("ImportDialog")->cellWidget(1, 2));
        emit meaning->activated(meaning->findText("Submit time"));
        QTRY_VERIFY(button->isEnabled());
        QVERIFY(desk.find<QPlainTextEdit>("ImportDialog")->toPlainText().endsWith("--map submit=2"));
        desk.click(button);
        QTRY_COMPARE(button->text(), "Open");
        desk.confirm<ImportDialog>();
        QTRY_COMPARE(desk.find<QLabel>("header", "machineSummary")->text(), "3 node(s), inferred from the jobs");
        QVERIFY(!desk.session.mayAdminister());

        desk.session.seek(desk.session.snapshot()->beginning + Seconds(100));
        for (const auto& page : desk.window.pageIds()) {
            desk.window.showPage(page);
            desk.settle();
            QVERIFY(!desk.window.grab().isNull());
        }
        QCOMPARE(desk.window.findChild<NodeMap*>()->legend().back().text,
                 "Not drawn: 1 running job(s) whose nodes aren't recorded");
        trigger(desk, "Save a Part…");
        desk.fill("output", folder.filePath("part.toroid"), "ExtractDialog");
        desk.confirm<ExtractDialog>();
        QCOMPARE(required(sources::fromFile(folder.filePath("part.toroid").toStdString()))
                     ->snapshot()
                     ->state.index.load.busyUnits,
                 2);
    }
};

TOROID_TEST(HistoryPagesTest)

} // namespace toroid::testing::history_pages_test

#include "tst_history_pages.moc"
