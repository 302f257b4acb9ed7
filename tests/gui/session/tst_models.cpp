// SPDX-License-Identifier: GPL-3.0-only
#include "base/cancellation.h"
#include "base/shell_words.h"
#include "commands/dry_run.h"
#include "forecast/explanation.h"
#include "gui/inspector/details.h"
#include "gui/kit/incremental_sort_filter_model.h"
#include "gui/pages/jobs/jobs_model.h"
#include "gui/pages/nodes/nodes_model.h"
#include "gui/pages/partitions/partitions_model.h"
#include "gui/session/session.h"
#include "gui/support/small_torus.h"
#include "gui/torus/projection_2d.h"
#include "gui/torus/projection_3d.h"
#include "support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

#include <QItemSelectionModel>
#include <QSortFilterProxyModel>
#include <QStringListModel>
#include <QThread>
#include <random>

namespace toroid::testing::models_test {

using namespace std::chrono_literals;
using Relation = TorusModel::Relation;

namespace {

SnapshotPtr runScript(Timeline& timeline, const std::string& script)
{
    for (const auto line : splitLines(script)) {
        const auto result = timeline.run(required(splitWords(line)), administrator());
        if (!result.succeeded)
            qFatal("%s", result.messages.c_str());
    }
    return timeline.snapshot();
}

QList<int> midplanesThatAre(const TorusModel& torus, Relation relation)
{
    QList<int> found;
    for (int midplane = 0; midplane < torus.cellCount(); ++midplane) {
        if (torus.cells()[midplane].relation == relation)
            found.append(midplane);
    }
    return found;
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void jobsModelFollowsRandomHistories()
    {
        const auto timeline = smallTorus();
        JobsModel model;
        const QAbstractItemModelTester tester(&model);
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the same history each time
        for (int step = 0; step < 60; ++step) {
            for (auto count = random() % 4; count > 0; --count)
                runScript(*timeline,
                          fmt::format("sbatch -N {}k -t {} --wrap=work", 1 + random() % 4, 1 + random() % 30));
            runScript(*timeline, fmt::format("advance {}", random() % 600));
            const auto history = timeline->snapshot()->history();
            QVERIFY(timeline->seek(history.from + history.length() * static_cast<int>(random() % 120) / 100));

            const auto snapshot = timeline->snapshot();
            model.showJobs(snapshot, {JobState::Pending, JobState::Running});
            QStringList expected;
            for (const auto* job : snapshot->state.jobs.all()) {
                if (!job->isFinished())
                    expected.append(QString::number(job->id));
            }
            QStringList shown;
            for (int row = 0; row < model.rowCount(); ++row)
                shown.append(model.index(row, JobsModel::Id).data().toString());
            QCOMPARE(shown, expected);
            QVERIFY(timeline->seek(endOfTime));
        }
    }

    void incrementalModelMatchesQtsProxyAndKeepsTheSelection()
    {
        std::mt19937 random(5); // NOLINT(bugprone-random-generator-seed): the same rows in every run
        const auto below = [&](int count) { return static_cast<int>(random() % count); };
        int serial = 0;
        const auto newText = [&] { return QStringLiteral("%1-%2").arg(below(10)).arg(++serial); };
        QStringListModel source;
        QString word;
        IncrementalSortFilterModel model(source, Qt::DisplayRole,
                                         [&](int row) { return source.index(row).data().toString().contains(word); });
        const QAbstractItemModelTester tester(&model);
        QItemSelectionModel selection(&model);
        const auto textsOf = [](const QAbstractItemModel& list) {
            QStringList texts;
            for (int row = 0; row < list.rowCount(); ++row)
                texts << list.index(row, 0).data().toString();
            return texts;
        };

        for (int round = 0; round < 200; ++round) {
            const auto chosen = model.index(below(model.rowCount() + 1), 0);
            const auto chosenText = chosen.data().toString();
            selection.select(chosen, QItemSelectionModel::ClearAndSelect);

            source.removeRows(below(source.rowCount() + 1), below(3));
            for (int added = below(4); added > 0; --added) {
                const int row = below(source.rowCount() + 1);
                source.insertRow(row);
                source.setData(source.index(row), newText());
            }
            word = below(3) == 0 ? QString::number(below(10)) : QString();
            const auto order = below(2) == 0 ? Qt::AscendingOrder : Qt::DescendingOrder;
            model.sort(0, order);
            model.update(QDeadlineTimer::Forever);

            QSortFilterProxyModel reference;
            reference.setSourceModel(&source);
            reference.setFilterFixedString(word);
            reference.sort(0, order);
            const auto texts = textsOf(reference);
            QCOMPARE(textsOf(model), texts);
            QCOMPARE(selection.selectedIndexes().value(0).data().toString(),
                     texts.contains(chosenText) ? chosenText : "");
        }
    }

    void incrementalModelWorksInStepsAndDropsOnlyRemovedRows()
    {
        QStringListModel source(QStringList(2500, "job"));
        int minRemainder = 0;
        IncrementalSortFilterModel model(source, Qt::DisplayRole, [&](int row) { return row % 2 >= minRemainder; });
        model.update(QDeadlineTimer::Forever);
        minRemainder = 1;
        source.removeRows(0, 100);

        model.update(QDeadlineTimer(0));
        QVERIFY(!model.isUpToDate());
        QCOMPARE(model.rowCount(), 2400);
        model.update(QDeadlineTimer(0));
        model.update(QDeadlineTimer(0));
        QVERIFY(model.isUpToDate());
        QCOMPARE(model.rowCount(), 1200);
    }

    void jobsModelKeepsRowsThatStay()
    {
        const auto timeline = smallTorus();
        JobsModel model;
        model.showJobs(runScript(*timeline, "sbatch -N 512 -t 1 --wrap=a\nsbatch -N 512 -t 9 --wrap=b"),
                       {JobState::Running});
        const QPersistentModelIndex second = model.index(1, 0);
        model.showJobs(runScript(*timeline, "advance 2m\nsbatch -t 9 --wrap=c"), {JobState::Running});
        QCOMPARE(second.row(), 0);
        QCOMPARE(second.sibling(0, JobsModel::Ran).data().toString(), "2 min");
        QCOMPARE(second.sibling(0, JobsModel::Where).data().toString(), "bgq0001");
        QCOMPARE(model.rowCount(), 2);
    }

    void nodesAndPartitionsFollowTheCluster()
    {
        const auto timeline = smallTorus();
        NodesModel nodes;
        PartitionsModel partitions;
        const QAbstractItemModelTester nodesTester(&nodes);
        const QAbstractItemModelTester partitionsTester(&partitions);
        for (const auto* line :
             {"sbatch -w bgq0001 --wrap=a", "scontrol create PartitionName=few Nodes=bgq[0000x0001]",
              "scontrol update NodeName=bgq0001 State=DRAIN Reason=fan", "scontrol create PartitionName=gone Nodes=ALL",
              "scontrol delete PartitionName=gone"}) {
            const auto snapshot = runScript(*timeline, line);
            nodes.show(snapshot);
            partitions.show(snapshot);
        }
        QCOMPARE(nodes.rowCount(), 16);
        QCOMPARE(nodes.text(1, NodesModel::State), "Draining");
        QCOMPARE(nodes.text(1, NodesModel::Partitions), "main, few");
        QCOMPARE(nodes.text(1, NodesModel::Reason), "fan (for 0 s)");
        QCOMPARE(partitions.rowCount(), 2);
        QCOMPARE(partitions.text(1, PartitionsModel::Cpus), "2,048 of 16,384");
        QCOMPARE(partitions.text(1, PartitionsModel::Running), "0");
    }

    void aDryRunNamesTheJobsThatWouldStopAndChangesNothing()
    {
        const auto timeline = smallTorus();
        const auto snapshot =
            runScript(*timeline, "sbatch -w bgq0000 -t 60 --wrap=a\nsbatch -w bgq0001 -t 60 --wrap=b\nadvance 10m");
        const auto stoppedBy = [&](std::string_view line) {
            return dryRun(required(splitWords(line)), snapshot->state, administrator()).stopped;
        };
        QCOMPARE(stoppedBy("scontrol update NodeName=bgq0001 State=DOWN Reason=fan"), std::vector<JobId>{2});
        QCOMPARE(stoppedBy("scontrol update JobId=1 TimeLimit=5"), std::vector<JobId>{1});
        QVERIFY(stoppedBy("scontrol update NodeName=ALL State=DRAIN Reason=fan").empty());
        QCOMPARE(snapshot->state.index.load.runningJobs, 2);
    }

    void aShortTorusShowsItsPassthroughsAndWrapAround()
    {
        const auto timeline = smallTorus();
        Selection selection;
        TorusModel torus(selection);
        torus.setSnapshot(runScript(*timeline, "sbatch -w bgq[0001x0002] -t 9 --wrap=a"));
        torus.select(1);

        QCOMPARE(selection.job(), JobId{1});
        QCOMPARE(midplanesThatAre(torus, Relation::Member), (QList{1, 2}));
        QCOMPARE(midplanesThatAre(torus, Relation::Passthrough), (QList{0, 3}));
        QCOMPARE(torus.cables().count(), 4);
        QVERIFY(torus.legend()[2].toMap()["text"].toString().startsWith("1 wrap-around"));
    }

    void aWaitingJobShowsItsPlannedBlock()
    {
        const auto timeline = smallTorus();
        Selection selection;
        TorusModel torus(selection);
        const auto snapshot =
            runScript(*timeline, "sbatch -N 8k -t 10 --wrap=a\nsbatch -N 1k -t 9 --wrap=b\nadvance 1m");
        torus.setSnapshot(snapshot);
        selection.select(2);
        QCOMPARE(midplanesThatAre(torus, Relation::Planned).size(), 2);
        const auto& state = snapshot->state;
        auto details = Details::ofJob(state.job(2), state);
        details.addExplanation(explain(state.job(2), state), state);
        QVERIFY2(details.note.contains("in 9 min"), qPrintable(details.note));
    }

    void aTickOfTheClockDoesNotRedrawTheTorus()
    {
        const auto timeline = smallTorus();
        Selection selection;
        TorusModel torus(selection);
        torus.setSnapshot(runScript(*timeline, "sbatch -t 9 --wrap=a"));
        const QSignalSpy changes(&torus, &TorusModel::changed);
        torus.setSnapshot(runScript(*timeline, "advance 5"));
        QCOMPARE(changes.size(), 0);
        torus.setSnapshot(runScript(*timeline, "advance 10m"));
        QCOMPARE(changes.size(), 1);
    }

    void pointingAtAMidplanePicksItOrOneInFront()
    {
        const auto timeline = smallTorus();
        Selection selection;
        TorusModel torus(selection);
        torus.setSnapshot(runScript(*timeline, "sbatch -N 8k -t 9 --wrap=a"));
        Projection2D flat(torus);
        Projection3D space(torus);
        for (auto* projection : std::initializer_list<TorusProjection*>{&flat, &space}) {
            projection->drag({70, 25});
            projection->zoomBy(1.1, {300, 200});
            QCOMPARE(projection->midplaneAt({-500, -500}), -1);
        }
        const auto depthOf = [&](int midplane) {
            const auto coordinate = torus.shape().coordinateOf(midplane);
            return -space.toScene(coordinate[0], space.positionOf(coordinate)).z();
        };
        int visible = 0;
        for (int midplane = 0; midplane < torus.cellCount(); ++midplane) {
            QCOMPARE(flat.midplaneAt(flat.centreOf(midplane)), midplane);
            const int picked = space.midplaneAt(space.centreOf(midplane));
            QVERIFY(picked >= 0 && depthOf(picked) <= depthOf(midplane));
            visible += picked == midplane ? 1 : 0;
        }
        QVERIFY(visible >= 4);
    }

    void sessionPlaysThroughThePastAndStopsWhenNothingIsLeft()
    {
        auto timeline = smallTorus();
        runScript(*timeline, "sbatch -t 60 --wrap=a\nadvance 30m");
        Session session(std::move(timeline), administrator());
        session.seek(smallTorusStart);
        QTRY_VERIFY(session.snapshot()->isReplay);

        session.setSpeed(20'000);
        session.setPlaying(true);
        QTRY_VERIFY_WITH_TIMEOUT(!session.isPlaying(), 30'000);
        QVERIFY(!session.snapshot()->isReplay);
        QVERIFY(session.state().now >= smallTorusStart + 1h);
        QCOMPARE(session.state().index.load.runningJobs, 0);
    }

    void sessionSeesWhatAnotherProcessWrites()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("shared.toroid").toStdString();
        const Session session(smallTorus(path), administrator());
        Timeline other(required(EmulatedBackend::open(path)), path);
        runScript(other, "sbatch -t 9 --wrap=a");
        QTRY_COMPARE(session.state().index.load.runningJobs, 1);
    }

    void bookmarksInMemoryAreUnsavedWork()
    {
        Session session(smallTorus(), administrator());
        session.run({"bookmark", "here"});
        QTRY_VERIFY(session.isIdle());
        QVERIFY(session.hasUnsavedWork());
    }

    void aCommandNeverReachesTheNextCluster()
    {
        Session session(smallTorus(), administrator());
        const auto submissions = session.state().index.queue.size() + session.state().index.running.size();
        session.open([] { return smallTorus(); });
        std::string messages;
        session.run({"sbatch", "--wrap=a"}, &session, [&](const CommandResult& result) { messages = result.messages; });
        QTRY_VERIFY(session.isIdle());
        QVERIFY(messages.starts_with("sbatch: error: another cluster was opened"));
        QCOMPARE(session.state().index.queue.size() + session.state().index.running.size(), submissions);
    }

    void closingCancelsARunningForecast()
    {
        const auto timeline = smallTorus();
        const auto snapshot = runScript(*timeline, "sbatch -a 1-30 -N 2k -t 60 --wrap=a");
        const auto& last = *snapshot->state.jobsNamed({1}).back();
        QVERIFY(explain(last, snapshot->state).expectedStart);

        std::optional<Explanation> answer;
        {
            Session session(smallTorus(), administrator());
            session.compute<bool>(
                [&] {
                    for (int tries = 0; tries < 20'000 && !isCancelled(); ++tries)
                        QThread::msleep(1);
                    answer = explain(last, snapshot->state);
                    return true;
                },
                nullptr, {});
        }
        QVERIFY(answer && !answer->expectedStart);
    }

    void savingKeepsTheHistoryAndGoesOnInTheFile()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("saved.toroid");
        Session session(smallTorus(), administrator());
        session.run({"squeue"});
        QTRY_VERIFY(session.isIdle());
        QVERIFY(!session.hasUnsavedWork());
        session.run({"sbatch", "--wrap=a"});
        QTRY_VERIFY(session.hasUnsavedWork());

        session.saveAs(path);
        session.run({"sbatch", "--wrap=b"});
        QTRY_VERIFY(session.isIdle());
        QVERIFY(!session.hasUnsavedWork());
        QCOMPARE(required(EmulatedBackend::open(path.toStdString()))->state().jobs.size(), 2);
    }
};

TOROID_TEST(ModelsTest)

} // namespace toroid::testing::models_test

#include "tst_models.moc"
