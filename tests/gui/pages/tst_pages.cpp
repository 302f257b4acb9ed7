// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/configuration/config_editor.h"
#include "gui/pages/configuration/config_saving.h"
#include "gui/pages/machine/node_map.h"
#include "gui/pages/schedule/schedule_chart.h"
#include "gui/session/line_diff.h"

#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QTemporaryDir>

#include <random>

namespace toroid::testing::pages_test {

using namespace std::chrono_literals;

namespace {

constexpr Time start = fromUnixSeconds(1'700'002'800);
constexpr std::string_view eightNodes =
    "# Caf\xE9 cluster\r\nClusterName=eight\r\n\r\nNodeName=n[1-8] CPUs=4 # the old rack\n"
    "PartitionName=main Nodes=ALL Default=YES MaxTime=24:00:00\r\n";

std::unique_ptr<Timeline> clusterOf(const std::vector<ConfigFile>& files)
{
    return std::make_unique<Timeline>(required(EmulatedBackend::create({required(loadConfig(files)).config, start})),
                                      "");
}

std::unique_ptr<Timeline> eightNodeCluster(const std::string& path = "slurm.conf")
{
    return clusterOf({{path, std::string(eightNodes)}});
}

void writeFile(const QString& path, std::string_view text)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(QByteArrayView(text).toByteArray());
}

void dragOn(ScheduleChart* chart, Seconds fromTime, double fromRow, Seconds toTime, double toRow)
{
    const auto to = chart->pointOf(start + toTime, toRow).toPoint();
    QTest::mousePress(chart, Qt::LeftButton, {}, chart->pointOf(start + fromTime, fromRow).toPoint());
    QTest::mouseMove(chart, to);
    QTest::mouseRelease(chart, Qt::LeftButton, {}, to);
}

std::string summaryOfReservations(const ClusterState& state)
{
    Words parts;
    for (const auto& one : state.reservations)
        parts.push_back(fmt::format("{} {}-{}", state.config->nodes.format(one.nodes), (one.span.from - start) / 1min,
                                    (one.span.until - start) / 1min));
    return joined(parts, "; ");
}

} // namespace

class PagesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
    }

    void clickingTheNodeMapSelectsTheNodeAndThenItsJob()
    {
        TestApp app(eightNodeCluster(), "machine");
        app.type("sbatch -w n3 --exclusive -J '<b>x</b>' -t 60 --wrap work");
        auto* map = app.find<NodeMap>("MachinePage");
        const auto* title = app.find<QLabel>("Inspector", "title");
        QTest::mouseClick(map->viewport(), Qt::LeftButton, {}, map->tileOf(2).center());
        QVERIFY(title->text().contains("n3"));
        QTest::mouseClick(map->viewport(), Qt::LeftButton, {}, map->tileOf(2).center());
        QCOMPARE(title->text(), "Job 1");
        QVERIFY(map->describe(2).contains("4 of 4 CPUs"));
        QVERIFY(map->describe(2).last().contains("<b>x</b>"));
    }

    void hitTestingFindsEachOfTenThousandTiles()
    {
        const auto config =
            required(loadConfig(std::vector<ConfigFile>{
                         {"slurm.conf", "NodeName=a[1-9000]\nNodeName=b[1-1000]-ib\nPartitionName=p Nodes=ALL\n"}}))
                .config;
        NodeMapLayout layout;
        layout.setGroups(groupNodes(*config));
        QCOMPARE(layout.groups().size(), 2U);
        for (const int tileWidth : {layout.fittingTileWidth({850, 450}), 60}) {
            layout.arrange(850, tileWidth);
            for (int node = 0; node < config->nodes.count(); ++node)
                QCOMPARE(layout.nodeAt(layout.tileOf(node).center()), node);
        }
    }

    void theCampusSharesNodesUnderItsSwitches()
    {
        const auto snapshot = required(sources::fromExample("campus"))->snapshot();
        const auto& state = snapshot->state;
        QCOMPARE(groupNodes(*state.config).size(), 7U);
        QCOMPARE(state.reservations.size(), 2U);
        QVERIFY(
            std::ranges::any_of(state.index.busy.shares, [](const NodeShare& share) { return !share.gres.empty(); }));

        const auto schedule = layOutSchedule(state, {}, ScheduleRows(Bitset::filled(state.config->nodes.count())));
        const auto runs = [&](const Schedule::Bar& bar) {
            return schedule.runs[bar.run].kind == Schedule::Kind::Running;
        };
        for (const auto& one : schedule.bars) {
            for (const auto& other : schedule.bars)
                QVERIFY(&one == &other || !runs(one) || !runs(other) || one.bottom <= other.top + 1e-6
                        || other.bottom <= one.top + 1e-6);
        }
    }

    void aJobThatRanOutOfMemoryIsDrawnAsFailed()
    {
        const auto state = eightNodeCluster()->snapshot()->state;
        const JobRecord run{.state = JobState::OutOfMemory, .started = start - 1h, .ended = start, .nodeList = "n1"};
        const auto schedule = layOutSchedule(state, {run}, ScheduleRows(Bitset::filled(8)));
        QVERIFY(schedule.runs.at(0).kind == Schedule::Kind::Failed);
    }

    void smallBlocksShareTheirMidplanesRow()
    {
        TestApp app(smallTorus(), "schedule");
        app.type("sbatch -N 128 -t 60 --wrap=first");
        app.type("sbatch -N 128 -t 60 --wrap=second");
        const auto& state = app.session.state();
        const auto bars = layOutSchedule(state, {}, ScheduleRows(Bitset::filled(state.config->nodes.count()))).bars;
        QCOMPARE(bars.size(), 2U);
        QCOMPARE(bars[0].bottom - bars[0].top, 0.25);
        QCOMPARE(bars[1].top, bars[0].bottom);
    }

    void theScheduleShowsPastRunningAndPlannedJobs()
    {
        TestApp app(eightNodeCluster(), "schedule");
        for (int job = 0; job < 3; ++job)
            app.type("sbatch -N 8 -t 120 --wrap work");
        app.type("advance 3h");
        auto* chart = app.find<ScheduleChart>("SchedulePage");
        const auto kinds = [&] {
            std::vector<Schedule::Kind> found;
            for (const auto& run : chart->schedule().runs)
                found.push_back(run.kind);
            return found;
        };
        QTRY_VERIFY(kinds() == std::vector({Schedule::Kind::Ended, Schedule::Kind::Running, Schedule::Kind::Planned}));
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->pointOf(start + 5h, 4).toPoint());
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "Job 3");
    }

    void aReservationIsDrawnMovedAndResized()
    {
        TestApp app(eightNodeCluster(), "schedule");
        auto* chart = app.find<ScheduleChart>("SchedulePage");
        dragOn(chart, 2h, 1.5, 6h, 3.5);
        app.confirm<ReservationDialog>();
        QCOMPARE(summaryOfReservations(app.session.state()), "n[2-4] 120-360");
        QVERIFY(app.consoleText().contains("scontrol create reservation"));

        dragOn(chart, 4h, 2.5, 7h, 4.5);
        app.confirm<ReservationDialog>();
        QCOMPARE(summaryOfReservations(app.session.state()), "n[4-6] 300-540");
        dragOn(chart, 9h, 4.5, 11h, 4.5);
        app.confirm<ReservationDialog>();
        QCOMPARE(summaryOfReservations(app.session.state()), "n[4-6] 300-660");
        dragOn(chart, 8h, 3, 8h, 0.5);
        app.confirm<ReservationDialog>();
        QCOMPARE(summaryOfReservations(app.session.state()), "n[1-6] 300-660");

        app.session.actAs({"alice"});
        dragOn(chart, 14h, 1.5, 16h, 3.5);
        QVERIFY(app.window.findChild<ReservationDialog*>() == nullptr);
    }

    void theReservationFormHasMoreOptions()
    {
        TestApp app(eightNodeCluster(), "reservations");
        app.click(app.find<QPushButton>("ReservationsPage", "create"));
        app.find<QCheckBox>("ReservationDialog", "moreOptions")->setChecked(true);
        app.find<QComboBox>("ReservationDialog", "repeat")->setCurrentText("On weekdays");
        app.find<QCheckBox>("ReservationDialog", "magnetic")->setChecked(true);
        app.find<QLineEdit>("ReservationDialog", "groups")->setText("lab");
        app.find<QLineEdit>("ReservationDialog", "purgeAfter")->setText("10");
        app.confirm<ReservationDialog>();
        const auto& reservation = app.session.state().reservations.at(0);
        QCOMPARE(formatReservationFlags(reservation.flags), "WEEKDAY,MAGNETIC,PURGE_COMP=00:10:00");
        QCOMPARE(reservation.groups, Words{"lab"});
        QVERIFY(reservation.users.empty());
    }

    void theReservationFormChecksChangesAndRemoves()
    {
        TestApp app(eightNodeCluster(), "reservations");
        const QAbstractItemModelTester tester(app.find<QTableView>("ReservationsPage")->model());
        app.click(app.find<QPushButton>("ReservationsPage", "create"));
        auto* count = app.find<QLineEdit>("ReservationDialog", "count");
        count->setText("9");
        QVERIFY(!app.okButton<ReservationDialog>()->isEnabled());
        count->setText("2");
        app.find<QCheckBox>("ReservationDialog", "maintenance")->setChecked(true);
        app.confirm<ReservationDialog>();
        QCOMPARE(app.session.state().reservations.at(0).nodes.count(), 2);
        QVERIFY(app.session.state().reservations.at(0).flags.maintenance);

        app.click(app.inspectorButton("Edit…"));
        app.find<QCheckBox>("ReservationDialog", "maintenance")->setChecked(false);
        app.find<QComboBox>("ReservationDialog", "repeat")->setCurrentText("Daily");
        app.confirm<ReservationDialog>();
        QCOMPARE(formatReservationFlags(app.session.state().reservations.at(0).flags), "DAILY");

        app.click(app.inspectorButton("Remove…"));
        app.waitUntilIdle();
        app.confirm<CommandDialog>();
        QVERIFY(app.session.state().reservations.empty());
    }

    void theReservationFormTakesNodeNamesAndSuggestsIgnoreJobs()
    {
        TestApp app(eightNodeCluster(), "reservations");
        app.type("sbatch -t 10:00:00 --wrap work");
        app.click(app.find<QPushButton>("ReservationsPage", "create"));
        app.fill("count", "ALL", "ReservationDialog");
        QVERIFY(app.find<QComboBox>("ReservationDialog", "nodes")->isVisible());
        app.fill("nodes", "ALL", "ReservationDialog");
        QVERIFY(app.find<QLabel>("ReservationDialog", "verdict")
                    ->text()
                    .contains("“Ignore running jobs” would allow this."));
    }

    void editingApplyingAndSavingKeepsEveryOtherByte()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("slurm.conf");
        writeFile(path, eightNodes);
        TestApp app(eightNodeCluster(path.toStdString()), "configuration");
        auto* editor = app.find<ConfigEditor>("ConfigurationPage");
        auto* apply = app.find<QPushButton>("ConfigurationPage", "apply");
        const auto* findings = app.find<QListWidget>("ConfigurationPage");
        editor->moveCursor(QTextCursor::End);
        QTest::keyClicks(editor, "PartitionName=extra Nodes=n9");
        QTRY_VERIFY(findings->count() > 0 && findings->item(0)->text().contains("line 6"));
        QVERIFY(!apply->isEnabled());
        QTest::keyClick(editor, Qt::Key_Backspace);
        QTest::keyClicks(editor, "1");
        QTest::keyClick(editor, Qt::Key_Return);
        QTRY_VERIFY(apply->isEnabled());
        QVERIFY(app.session.hasUnsavedEdits());

        app.click(apply);
        app.okButton<DiffDialog>();
        QVERIFY(app.find<QPlainTextEdit>("DiffDialog")->toPlainText().contains("\n+PartitionName=extra Nodes=n1\n"));
        app.confirm<DiffDialog>();
        QVERIFY(app.session.state().findPartition("extra") != nullptr);
        QCOMPARE(required(readFile(path.toStdString())), eightNodes);

        app.click(app.find<QPushButton>("ConfigurationPage", "save"));
        app.okButton<DiffDialog>();
        QVERIFY(app.find<QLabel>("DiffDialog", "summary")->text().contains(path));
        QCOMPARE(required(readFile(path.toStdString())), eightNodes);
        app.confirm<DiffDialog>();
        QTRY_COMPARE(required(readFile(path.toStdString())),
                     std::string(eightNodes) + "PartitionName=extra Nodes=n1\r\n");
    }

    void savingNoticesOthersChangesAndStaysInItsFolder()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("slurm.conf");
        ConfigDraft draft;
        draft.follow({{path.toStdString(), "a\n"}, {folder.filePath("../../nodes.conf").toStdString(), "n\n"}});
        draft.edit(0, {"b", ""});
        writeFile(path, "theirs\n");
        const auto writes = required(planSaving(draft));
        QCOMPARE(writes.size(), 1U);
        QVERIFY(writes.front().overwritesOtherChanges);
        writeFile(path, "theirs again\n");
        QVERIFY(!saveAsPlanned(writes));
        QCOMPARE(required(readFile(path.toStdString())), "theirs again\n");

        const auto copy = folder.filePath("copy");
        QVERIFY(saveAsPlanned(required(planSaving(draft, copy))));
        QCOMPARE(QDir(copy).entryList(QDir::Files), QStringList({"nodes.conf", "slurm.conf"}));
    }

    void aDiffRebuildsBothTexts()
    {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): failures must repeat
        const auto someLines = [&] {
            QStringList lines(random() % 12);
            for (auto& line : lines)
                line = QString::number(random() % 4);
            return lines;
        };
        for (int round = 0; round < 2000; ++round) {
            const auto before = someLines();
            const auto after = someLines();
            QStringList first;
            QStringList second;
            for (const auto& line : diffLines(before, after)) {
                if (line.change != DiffLine::Change::Added)
                    first.append(before.at(line.before));
                if (line.change != DiffLine::Change::Removed)
                    second.append(line.change == DiffLine::Change::Kept ? before.at(line.before)
                                                                        : after.at(line.after));
            }
            QCOMPARE(first, before);
            QCOMPARE(second, after);
        }
        QCOMPARE(unifiedDiff({"a", "b"}, {"a", "c"}), QStringList({"@@ -1 +1 @@", " a", "-b", "+c"}));
    }
};

TOROID_TEST(PagesTest)

} // namespace toroid::testing::pages_test

#include "tst_pages.moc"
