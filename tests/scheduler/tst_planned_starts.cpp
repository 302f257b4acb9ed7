// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/sbatch.h"
#include "config/slurm_conf.h"
#include "forecast/explanation.h"
#include "scheduler/passes/scheduler.h"
#include "scheduler/tables/scheduler_tables.h"
#include "support/qt_test.h"

#include <set>

namespace toroid::testing::planned_starts_test {

namespace {

using namespace std::chrono_literals;

constexpr int nodesPerLeaf = 4;
constexpr Seconds maxSwitchWait = 20min;

std::unique_ptr<EmulatedBackend> createTree(Policy policy, const std::string& parameters)
{
    const std::vector<ConfigFile> files{
        {"slurm.conf", fmt::format("TopologyPlugin=topology/tree\nSchedulerParameters=max_switch_wait={},{}\n"
                                   "NodeName=n[1-12]\nPartitionName=main Nodes=ALL Default=YES\n",
                                   maxSwitchWait.count(), parameters)},
        {"topology.conf", "SwitchName=a Nodes=n[1-4]\nSwitchName=b Nodes=n[5-8]\nSwitchName=c Nodes=n[9-12]\n"
                          "SwitchName=top Switches=a,b,c\n"}};
    auto config = std::make_shared<ClusterConfig>(*must(loadConfig(files)).config);
    config->scheduler.policy = policy;
    return must(EmulatedBackend::create({config, newYear}, {}));
}

/// The jobs run until their limits, so that a plan can be exact.
std::string randomSubmission(Random& random)
{
    if (random.oneIn(2))
        return fmt::format("sbatch -w n{} -t {} --wrap a", random.between(1, 12), random.between(5, 60));
    return fmt::format("sbatch -N {} --switches={}@{} -t {} --wrap a", random.between(2, 6), random.between(1, 2),
                       random.between(1, 30), random.between(1, 20));
}

void playRandomJobs(EmulatedBackend& cluster, Random& random, int count)
{
    for (int job = 0; job < count; ++job) {
        outputOf(cluster, randomSubmission(random));
        outputOf(cluster, fmt::format("advance {}", random.between(1, 600)));
    }
}

int leavesUnder(const Bitset& nodes)
{
    std::set<int> leaves;
    for (const int node : nodes)
        leaves.insert(node / nodesPerLeaf);
    return static_cast<int>(leaves.size());
}

void addPolicyRows()
{
    QTest::addColumn<Policy>("policy");
    for (const auto& [policy, name] : policies)
        QTest::newRow(std::string(name).c_str()) << policy;
}

} // namespace

/// Tests the planned starts that time alone brings about: at the end of a wait for switches, and in a moving window.
class PlannedStartsTest : public QObject {
    Q_OBJECT

private slots:
    void aJobStartsWhenItsWaitForSwitchesEnds_data() { addPolicyRows(); }
    void aJobStartsWhenItsWaitForSwitchesEnds()
    {
        QFETCH(const Policy, policy);
        for (const auto& [requested, wait] : {std::pair<int, Seconds>(10, 10min), {50, maxSwitchWait}}) {
            const auto cluster = createTree(policy, "bf_interval=1");
            outputOf(*cluster, "sbatch -w n[1-2],n[5-6],n[9-12] -t 120 --wrap a");
            const auto& state = cluster->state();
            const Words arguments{"-N4", fmt::format("--switches=1@{}", requested), "-t30", "--wrap=a"};
            const Actor actor{state.config->slurmUser};
            const auto request = must(parseSbatch(arguments, {actor}, state.now, *state.config));
            QCOMPARE(must(forecast(request, actor, state)).value_or(Forecast()).start, newYear + wait);

            outputOf(*cluster, "sbatch " + joined(arguments, " "));
            outputOf(*cluster, "sbatch -N 4 -t 60 --wrap a");
            outputOf(*cluster, "advance 2");
            QCOMPARE(explain(state.job(2), state).expectedStart.value_or(Time()), newYear + wait);
            QCOMPARE(state.job(2).planned.has_value(), policy != Policy::Fcfs);
            outputOf(*cluster, "advance 21m");
            QCOMPARE(state.job(2).started.value_or(Time()), newYear + wait);
            QVERIFY(state.job(3).isPending());
        }
    }

    void switchesAreGivenUpOnlyAfterTheWait_data() { addPolicyRows(); }
    void switchesAreGivenUpOnlyAfterTheWait()
    {
        QFETCH(const Policy, policy);
        const auto cluster = createTree(policy, "bf_interval=1,bf_resolution=1");
        Random random(1);
        playRandomJobs(*cluster, random, 200);
        outputOf(*cluster, "advance 3d");
        must(cluster->commit());
        QVERIFY(cluster->state().index.queue.empty());

        int startsAtTheEndOfAWait = 0;
        ClusterState state;
        for (const auto& event : journalOf(cluster->history())) {
            const auto* start = std::get_if<JobStarted>(&event.fact);
            if (const auto* job = start != nullptr ? &state.job(start->id) : nullptr;
                job != nullptr && job->request->switches > 0) {
                const auto waitEnd = job->submitted + std::min(job->request->switchWait.value_or(0s), maxSwitchWait);
                QVERIFY(event.time >= waitEnd
                        || leavesUnder(start->allocation.resources.nodes) <= job->request->switches);
                // No job ends early, so a job that was planned for a later time shows a wrong plan.
                if (policy == Policy::Conservative && job->planned)
                    QCOMPARE(event.time, job->planned->time);
                startsAtTheEndOfAWait += event.time == waitEnd ? 1 : 0;
            }
            apply(state, event);
        }
        QVERIFY(startsAtTheEndOfAWait > 0);
    }

    void cachesChangeNothingWithSwitches_data() { addPolicyRows(); }
    void cachesChangeNothingWithSwitches()
    {
        QFETCH(const Policy, policy);
        const auto journalOfRun = [&] {
            const auto cluster = createTree(policy, "bf_window=30");
            Random random(2);
            playRandomJobs(*cluster, random, 150);
            must(cluster->commit());
            return journalBytes(journalOf(cluster->history()));
        };
        const auto withCaches = journalOfRun();
        const CachesOffScope cachesOff;
        QVERIFY(journalOfRun() == withCaches);
    }

    /// At each tick, a backfill pass is forced on a copy of the state.
    void aSkippedBackfillPassWouldPlanNoMoreJobs()
    {
        const auto cluster = createTree(Policy::Slurm, "bf_interval=60,bf_window=15");
        const auto hardware = Hardware::of(cluster->state().config);
        Random random(3);
        constexpr int ticks = 1000;
        int unplannedJobs = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            if (random.oneIn(8))
                outputOf(*cluster, randomSubmission(random));
            outputOf(*cluster, "advance 60");
            auto state = cluster->state();
            // A job that ended at this tick is dealt with at the next.
            if (state.timers.backfill == state.now + 60s)
                continue;
            state.timers = {.backfill = state.now};
            SchedulerTables tables(state, *hardware);
            for (const auto& fact : schedule(tables, Trigger::Timer)) {
                const auto* planned = std::get_if<JobPlanned>(&fact);
                QVERIFY(planned == nullptr || state.job(planned->id).planned);
            }
            for (const JobId id : state.index.queue)
                unplannedJobs += state.job(id).planned ? 0 : 1;
        }
        QVERIFY(unplannedJobs > 100);
        QVERIFY(must(cluster->statistics()).backfill.count < ticks / 2);
    }

    void theMovingWindowCostsOnePassForEachStart()
    {
        const auto cluster = createTree(Policy::Slurm, "bf_window=60");
        const auto passCount = [&] { return must(cluster->statistics()).backfill.count; };
        outputOf(*cluster, "sbatch -N 12 -t 10:00:00 --wrap a");
        outputOf(*cluster, "sbatch -N 12 -t 30 --wrap a");
        outputOf(*cluster, "sbatch -N 12 -t 30 --wrap a");
        outputOf(*cluster, "advance 539m");
        QCOMPARE(passCount(), 1);
        outputOf(*cluster, "advance 60m");
        QCOMPARE(passCount(), 3);
        QVERIFY(cluster->state().job(3).planned);
    }

    void theWindowKeepsNoIdleClusterAwake()
    {
        const auto cluster = createTree(Policy::Slurm, "bf_window=60");
        outputOf(*cluster, "sbatch -N 12 -t 10:00:00 --wrap a");
        outputOf(*cluster, "sbatch -t 30 --wrap a");
        outputOf(*cluster, "advance 1m");
        QVERIFY(cluster->state().nextTimer() == newYear + 9h);
        outputOf(*cluster, "scancel 2");
        QVERIFY(!cluster->state().nextTimer());

        outputOf(*cluster, "scontrol update JobId=1 TimeLimit=UNLIMITED");
        outputOf(*cluster, "sbatch -t 30 --wrap a");
        outputOf(*cluster, "advance 1m");
        QVERIFY(!cluster->state().nextTimer());
    }

    void statisticsTellTriedJobsFromSkippedOnes()
    {
        const auto cluster = createTree(Policy::Slurm, "bf_max_job_test=2");
        for (const auto* options : {"-N 11 -t 60", "-N 12 -t 60", "-H", "-t 5", "-N 12", "-H"})
            outputOf(*cluster, fmt::format("sbatch {} --wrap a", options));
        outputOf(*cluster, "advance 30");
        const auto report = outputOf(*cluster, "sdiag");
        VERIFY_CONTAINS(report, "\tLast depth cycle: 3\n\tLast depth cycle (try sched): 2\n\tDepth Mean: 3\n"
                                "\tDepth Mean (try depth): 2\n");
        for (int reset = 0; reset < 2; ++reset) {
            outputOf(*cluster, "sdiag -r");
            VERIFY_CONTAINS(outputOf(*cluster, "sdiag"),
                            "(since last slurm start): 1\n\tTotal backfilled jobs (since last stats cycle start): 0\n"
                            "\tTotal backfilled heterogeneous job components: 0\n");
        }
    }
};

TOROID_TEST(PlannedStartsTest)

} // namespace toroid::testing::planned_starts_test

#include "tst_planned_starts.moc"
