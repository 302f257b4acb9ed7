// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/example_workload.h"
#include "backends/open/open_backend.h"
#include "backends/recorded/importer.h"
#include "base/shell_words.h"
#include "config/config_edit.h"
#include "config/slurm_conf.h"
#include "forecast/impact.h"
#include "history/codec/codec.h"
#include "history/file/replay.h"
#include "slurmtext/time_text.h"
#include "studies/comparison.h"
#include "studies/fork.h"
#include "support/qt_test.h"
#include "support/random_commands.h"

#include <QDir>

namespace toroid::testing::forks_test {

using namespace std::chrono_literals;

namespace {

constexpr const char* fourNodes = "NodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n";

/// Returns the encoded events after `time`. Submissions lose their job id, because only a fork's commands have one.
Words eventsAfter(Time time, Database& history)
{
    Words events;
    for (auto& event : journalOf(history)) {
        auto* accepted = std::get_if<CommandAccepted>(&event.fact);
        if (auto* submission = accepted != nullptr ? std::get_if<SubmitJob>(&accepted->command) : nullptr)
            submission->id.reset();
        if (event.time > time) {
            codec::ChunkWriter chunk;
            chunk.append(event);
            events.push_back(chunk.take());
        }
    }
    return events;
}

struct ForkFixture : Scratch {
    std::unique_ptr<Backend> source;
    Words warnings;

    ForkFixture() = default;

    ForkFixture(const std::string& slurmConf, const Words& lines)
        : source(must(EmulatedBackend::create({configOf(slurmConf), newYear})))
    {
        for (const auto& line : lines)
            outputOf(*source, line);
        must(source->commit());
    }

    [[nodiscard]] std::shared_ptr<ForkPoint> pointAt(Time moment,
                                                     ForkPoint::Future future = ForkPoint::Future::Kept) const
    {
        return must(ForkPoint::of(source->history(), moment, future));
    }

    std::unique_ptr<Backend> fork(Time moment, const Variation& variation = {}, std::optional<Time> until = endOfTime)
    {
        const auto file = path(fmt::format("{}.toroid", ++forks));
        warnings = must(makeFork(*pointAt(moment), {variation, file, until}));
        return must(openBackend(file));
    }

    void checkThatAForkRepeats(Time moment)
    {
        const auto twin = fork(moment, {}, source->state().now);
        const auto expected = eventsAfter(moment, source->history());
        QVERIFY(expected.size() > 20);
        QVERIFY(eventsAfter(moment, twin->history()) == expected);
        QVERIFY(codec::encode(twin->state()) == codec::encode(source->state()));
    }

    int forks = 0;
};

Variation withCommand(const std::string& line)
{
    return {.commands = {must(splitWords(line))}};
}

std::string startsIn(Backend& cluster)
{
    return outputOf(cluster, "sacct -XnP -o JobID,State,Start");
}

/// Job 2 waits for job 1, and job 3 is backfilled.
Words aQueue()
{
    return {"sbatch -N3 -t 60 --uid ann --wrap a", "advance 10m", "sbatch -N4 -t 60 --uid bob --wrap a", "advance 10m",
            "sbatch -N1 -t 10 --uid cat --wrap a", "advance 4h"};
}

} // namespace

class ForksTest : public QObject {
    Q_OBJECT

private slots:
    void examplesReplayAndRepeat_data()
    {
        QTest::addColumn<std::string>("folder");
        const auto examples = QDir(qEnvironmentVariable("TOROID_SOURCE") + "/resources/examples")
                                  .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
        QVERIFY(examples.size() >= 7);
        for (const auto& example : examples)
            QTest::newRow(qPrintable(example.fileName())) << example.filePath().toStdString();
    }

    void examplesReplayAndRepeat()
    {
        QFETCH(const std::string, folder);
        const auto config = must(loadConfig(folder)).config;
        const bool isBusy = !config->modes.isKnl && (!config->torus || config->torus->allowsSubBlocks);
        const Seconds length = isBusy ? 6h : 36h;
        ForkFixture fixture;
        fixture.source = must(EmulatedBackend::create(
            {config, newYear, exampleWorkload(*config, {newYear, newYear + 2 * length}, newYear, 7)}));
        auto& cluster = *fixture.source;

        Random random(7);
        std::map<Time, std::string> live;
        while (live.size() < 100)
            live.try_emplace(newYear + Seconds(random.below(static_cast<int>(length.count()))));
        for (auto& [time, state] : live) {
            must(cluster.advance(time - cluster.state().now));
            state = codec::encode(cluster.state());
            must(random.oneIn(3) ? cluster.commit() : Result<>());
        }
        must(cluster.commit());

        std::vector<std::pair<Time, std::string>> moments(live.begin(), live.end());
        Replay replay(cluster.history());
        // 37 and 100 have no common factor, so this visits every moment, out of order.
        for (std::size_t turn = 0; turn < moments.size(); ++turn) {
            const auto& [time, state] = moments[turn * 37 % moments.size()];
            must(replay.seek(time));
            QVERIFY2(codec::encode(replay.state()) == state, formatTime(time).c_str());
        }
        fixture.checkThatAForkRepeats(moments[random.between(20, 60)].first);
    }

    void jobsThatAreStillToComeHaveTheSameIdsInEveryFork()
    {
        FutureCommands arrivals;
        for (const auto* array : {"1-4", "", ""}) {
            JobRequest request;
            request.user = "ann";
            request.array = array;
            request.emulatedRunTime = request.timeLimit = 1h;
            arrivals.push_back({newYear + 1min * (1 + std::ssize(arrivals)),
                                {"ann"},
                                SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
        }
        ForkFixture fixture;
        fixture.source = must(EmulatedBackend::create({configOf(fourNodes), newYear, arrivals}));
        // With one node, fewer of the array's tasks have started, and taken ids, when the next jobs arrive.
        for (const auto& variation : {Variation(), withCommand("scontrol update NodeName=n[2-4] State=DRAIN Reason=x")})
            QCOMPARE(outputOf(*fixture.fork(newYear, variation), "sacct -XnP -o JobID"), "1_1\n1_2\n1_3\n1_4\n5\n6\n");
    }

    void forksRepeatRandomCommands_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 2 * std::ssize(sharedClusters()); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void forksRepeatRandomCommands()
    {
        QFETCH(const int, seed);
        const auto clusters = sharedClusters();
        ForkFixture fixture;
        fixture.source =
            must(EmulatedBackend::create({must(loadConfig(clusters[seed % clusters.size()].files)).config, newYear}));
        Random random(seed);
        for (int turn = 0; turn < 400; ++turn)
            runLine(*fixture.source, randomCommand(random, fixture.source->state(), Disruptions::Some));
        must(fixture.source->commit());
        const auto length = fixture.source->span().length();
        for (const int eighth : {0, 3, 6})
            fixture.checkThatAForkRepeats(newYear + length * eighth / 8);
    }

    void settingsChangeTheOutcome_data()
    {
        const std::string late = "3|COMPLETED|2020-01-01T02:00:00\n";
        addRows({
            {"Policy=fcfs", late},
            {"Policy=conservative", "3|COMPLETED|2020-01-01T00:20:00\n"},
            {"SchedulerType=sched/builtin", late},
            {"bf_interval=1800", "3|COMPLETED|2020-01-01T00:30:00\n"},
            {"Partition.main.MaxNodes=3", "2|PENDING|Unknown\n"},
            {"Node.n4.State=DRAIN", "3|COMPLETED|2020-01-01T01:00:00\n"},
        });
    }

    void settingsChangeTheOutcome()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        ForkFixture fixture(fourNodes, aQueue());
        VERIFY_CONTAINS(startsIn(*fixture.fork(newYear + 5min, {.settings = {must(parseSetting(input))}})), expected);
    }

    void aBadChangeLeavesNoFile_data()
    {
        addRows({
            {"Policy=fastest", "not one of fcfs"},
            {"MaxJobCuont=5", "this cluster has no setting MaxJobCuont; did you mean MaxJobCount?"},
            {"SlurmdDebug=5", "not modelled"},
            {"bf_window=soon", "bf_window=soon: SchedulerParameters"},
            {"bf_window=no", "bf_window=no: "},
            {"defer=maybe", "defer: 'maybe'"},
            {"NodeName=x", "NodeName can't be set by itself"},
            {"MinJobAge=5\nInclude x", "is not one setting"},
            {"Partition.none.MaxTime=5", "Invalid partition"},
        });
    }

    void aBadChangeLeavesNoFile()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const ForkFixture fixture(fourNodes, aQueue());
        const std::vector<ForkPlan> plans{{{}, fixture.path("good"), endOfTime},
                                          {{.settings = {must(parseSetting(input))}}, fixture.path("bad")}};
        VERIFY_CONTAINS(errorOf(makeForks(*fixture.pointAt(newYear), plans)), expected);
        QCOMPARE(
            errorOf(makeFork(*fixture.pointAt(newYear), plans.front(), {[](double share) { return share < 0.5; }})),
            "cancelled");
        QCOMPARE(fixture.fingerprint(), "");
    }

    void preemptionBySuspendingCanBeSet()
    {
        const auto preempting = must(withSetting(*configOf(fourNodes), {"PreemptType", "preempt/partition_prio"}));
        QVERIFY(must(withSetting(*preempting, {"PreemptMode", "SUSPEND,GANG"}))->preemptMode == PreemptMode::Suspend);
        QVERIFY(must(withSetting(*preempting, {"PreemptMode", "GANG"}))->scheduler.gangScheduling);
    }

    void aFlagIsSetAndTakenAway()
    {
        const auto plain = configOf(fourNodes);
        const auto deferring = must(withSetting(*plain, {"defer", "1"}));
        QVERIFY(deferring->scheduler.defer);
        for (const char* value : {"no", "0", "False"})
            QVERIFY(!must(withSetting(*deferring, {"defer", value}))->scheduler.defer);
    }

    void laterCommandsMeanTheSameJobs()
    {
        ForkFixture fixture(fourNodes + std::string("PartitionName=other Nodes=ALL\n"),
                            {"advance 10", "sbatch -p other -a 0-1 -H --wrap a", "sbatch -a 0-2 -H --wrap a",
                             "sbatch -H --wrap a", "scancel 2_1 1_0", "advance 10"});
        const auto twin = fixture.fork(newYear, withCommand("scontrol delete PartitionName=other"), std::nullopt);
        QCOMPARE(outputOf(*twin, "sbatch --parsable -H --wrap a"), "4\n");
        outputOf(*twin, "advance 20");
        QCOMPARE(outputOf(*twin, "squeue -hr -o %i -S i"), "2_0\n2_2\n3\n4\n");
        fixture.fork(newYear, withCommand("scontrol delete PartitionName=other"));
        VERIFY_CONTAINS(joined(fixture.warnings, "\n"), "1 of the later inputs were refused: ");
    }

    void aSettingOutlastsALaterReconfiguration()
    {
        ForkFixture fixture(fourNodes, {"advance 10"});
        must(fixture.source->execute({"root"}, Reconfigure{configOf(fourNodes + std::string("MinJobAge=77\n"))}));
        must(fixture.source->commit());
        const auto config = fixture.fork(newYear, {.settings = {{"bf_window", "5"}}})->state().config;
        QCOMPARE(std::pair(config->minJobAge, config->scheduler.backfillWindow), std::pair(77s, 300s));
    }

    void withoutAFutureOnlyThePresentJobsRun()
    {
        const ForkFixture fixture(fourNodes, aQueue());
        must(makeFork(*fixture.pointAt(newYear + 15min, ForkPoint::Future::Dropped),
                      {{}, fixture.path("f"), endOfTime}));
        const auto twin = must(openBackend(fixture.path("f")));
        QCOMPARE(startsIn(*twin), "1|COMPLETED|2020-01-01T00:00:00\n2|COMPLETED|2020-01-01T01:00:00\n");
        QVERIFY(twin->span() == TimeSpan(newYear + 15min, newYear + 2h));
    }

    void aRunEndsAlthoughAJobNeverStarts()
    {
        ForkFixture fixture(fourNodes,
                            {"scontrol create reservation StartTime=now Duration=60 Nodes=ALL Users=root Flags=DAILY",
                             "sbatch -t 2-0 --wrap a"});
        QVERIFY(fixture.fork(newYear)->state().now < newYear + std::chrono::days(9));
    }

    void comparesRunsOfASweep()
    {
        const ForkFixture fixture(fourNodes, aQueue());
        const auto plans =
            must(planSweep({.until = newYear + 200min}, fixture.path("runs"), "Policy", {"easy", "fcfs"}));
        must(makeForks(*fixture.pointAt(newYear), plans));
        const auto comparison = must(compareRuns({plans[0].path, plans[1].path}));
        QCOMPARE(comparison.commonJobs, 3);
        const auto& [easy, fcfs] = std::tie(comparison.runs.at(0), comparison.runs.at(1));
        QCOMPARE(fcfs.label, "Policy=fcfs");
        // The waits are 0, 50 and 0 minutes, and then 0, 50 and 100.
        QCOMPARE(std::pair(easy.figures.meanWaitSeconds, fcfs.figures.meanWaitSeconds), std::pair(1000.0, 3000.0));
        QCOMPARE(std::tuple(easy.figures.medianWaitSeconds, fcfs.figures.medianWaitSeconds,
                            fcfs.figures.percentile95WaitSeconds),
                 std::tuple(0.0, 3000.0, 6000.0));
        QCOMPARE(fcfs.figures.meanBoundedSlowdown, (1 + 110.0 / 60 + 11) / 3);
        QCOMPARE(fcfs.figures.utilization, 430.0 / 800);
        QCOMPARE(easy.fragmentation, 40.0 / 800);
        QCOMPARE(fcfs.fragmentation, 50.0 / 800);
        const auto& users = fcfs.waitChanges.at(Grouping::User);
        QCOMPARE(std::tuple(fcfs.earlier, fcfs.later, users.at(0).group, users.size()), std::tuple(0, 1, "cat", 1U));
    }

    void anImportForksWithItsRunningJobsInPlace()
    {
        ForkFixture fixture;
        fixture.write("t.swf",
                      "; MaxProcs: 4\n; UnixStartTime: 1577836800\n1 0 0 600 3 -1 -1 3 900\n2 0 60 600 2 -1 -1 2 900\n"
                      "3 300 3000 60 1 -1 -1 1 60\n4 360 60 -1 4 -1 -1 4 60\n");
        must(importJobs({.files = {fixture.path("t.swf")}, .path = fixture.path("i.toroid")}));
        fixture.source = must(openBackend(fixture.path("i.toroid")));
        VERIFY_CONTAINS(fixture.pointAt(newYear + 2min)->warnings().at(0), "1 of the jobs were running, but don't fit");
        QCOMPARE(outputOf(*fixture.fork(newYear + 2min), "sacct -XnP -o JobID,State,Start,Elapsed,NodeList"),
                 "1|COMPLETED|2020-01-01T00:00:00|00:10:00|n[1-3]\n2|COMPLETED|2020-01-01T00:10:00|00:10:00|n[1-2]\n"
                 "3|COMPLETED|2020-01-01T00:05:30|00:01:00|n4\n4|CANCELLED|None|00:00:00|None assigned\n");
    }

    void importedJobsEndInAForkAsTheyDid()
    {
        ForkFixture fixture;
        fixture.write("jobs", "JobID|State|Submit|Start|End|Timelimit|NNodes\n1|TIMEOUT|100|100|700|10:00|1\n"
                              "2|CANCELLED|110|None|9000|1-00:00:00|1\n3|COMPLETED|800|800|860|10:00|1\n");
        must(importJobs({.files = {fixture.path("jobs")}, .path = fixture.path("i.toroid")}));
        fixture.source = must(openBackend(fixture.path("i.toroid")));
        for (const int moment : {100, 200})
            QCOMPARE(outputOf(*fixture.fork(fromUnixSeconds(moment)), "sacct -XnP -o JobID,State,Elapsed"),
                     "1|TIMEOUT|00:10:00\n2|CANCELLED|00:00:00\n3|COMPLETED|00:01:00\n");
    }

    void realJobsTakeAsLongInAForkAsTheyDid()
    {
        auto config = std::make_shared<ClusterConfig>(*configOf(fourNodes));
        config->execution.isReal = true;
        ForkFixture fixture;
        auto real = must(EmulatedBackend::create({config, newYear}));
        for (const JobId id : {1U, 2U}) {
            outputOf(*real, "sbatch -D / --wrap work");
            must(real->edit([id](Emulator& emulator) {
                emulator.applyObservation({newYear + id * id * 100s, JobEnded{id, JobState::Failed, 3}});
            }));
        }
        must(real->commit());
        fixture.source = std::move(real);
        QCOMPARE(outputOf(*fixture.fork(newYear + 50s), "sacct -XnP -o JobID,Elapsed,ExitCode"),
                 "1|00:01:40|3:0\n2|00:05:00|3:0\n");
    }

    void realTasksEachTakeAsLongInAForkAsTheyDid()
    {
        auto config = std::make_shared<ClusterConfig>(*configOf(fourNodes));
        config->execution.isReal = true;
        ForkFixture fixture;
        auto real = must(EmulatedBackend::create({config, newYear}));
        must(real->edit([](Emulator& emulator) { emulator.catchUp(newYear + 100s); }));
        outputOf(*real, "sbatch -D / -a 0-2 --wrap work");
        outputOf(*real, "scontrol update JobId=1_1 Comment=changed");
        for (const int index : {0, 1, 2}) {
            const auto id = real->state().jobsNamed({1, index}).front()->id;
            must(real->edit([&](Emulator& emulator) {
                emulator.applyObservation({newYear + 160s + index * 60s,
                                           JobEnded{id, index == 0 ? JobState::Completed : JobState::Failed, index}});
            }));
        }
        must(real->commit());
        fixture.source = std::move(real);
        QCOMPARE(outputOf(*fixture.fork(newYear + 50s), "sacct -XnP -o JobID,Elapsed,ExitCode"),
                 "1_0|00:01:00|0:0\n1_1|00:02:00|1:0\n1_2|00:03:00|2:0\n");
    }

    void anImpactSaysWhoStartsLater_data()
    {
        addRows({
            {"scontrol update NodeName=n1 Weight=5", ""},
            {"scontrol update NodeName=n4 State=DRAIN Reason=fan", "2 never, 1 earlier"},
            {"scontrol create reservation StartTime=now+90minutes Duration=60 Nodes=n1 Users=root Flags=MAINT",
             "2 +5400, 1 earlier"},
            {"scontrol update JobId=1 TimeLimit=80", "2 +1200, 3 +1200"},
        });
    }

    void anImpactSaysWhoStartsLater()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const ForkFixture fixture(
            fourNodes, {"sbatch -N3 -t 60 --wrap a", "sbatch -N4 -t 60 --wrap a", "sbatch -N2 -t 90 --wrap a"});
        const auto before = fixture.source->state();
        outputOf(*fixture.source, input);
        const auto impact = impactOf(before, fixture.source->state(), [] { return true; });
        Words found;
        for (const auto& [job, kind, length] : impact.delays)
            found.push_back(kind == Impact::Shift::Kind::ForEver ? fmt::format("{} never", job)
                                                                 : fmt::format("{} +{}", job, length.count()));
        if (!impact.gains.empty())
            found.push_back(fmt::format("{} earlier", impact.gains.size()));
        QCOMPARE(joined(found, ", "), expected);
    }
};

TOROID_TEST(ForksTest)

} // namespace toroid::testing::forks_test

#include "tst_forks.moc"
