// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "forecast/impact.h"
#include "hardware/features/mode_balance.h"
#include "history/file/replay.h"
#include "history/queries/mode_history.h"
#include "support/qt_test.h"

namespace toroid::testing::mode_history_test {

namespace {

using namespace std::chrono_literals;

std::unique_ptr<EmulatedBackend> knlCluster()
{
    const auto config = must(loadConfig({
                                 {"slurm.conf", "NodeFeaturesPlugins=knl_cray\nSuspendTime=900\nResumeTimeout=900\n"
                                                "NodeName=k[1-12] Sockets=1 CoresPerSocket=8\n"
                                                "PartitionName=main Nodes=ALL Default=YES\n"},
                                 {"toroid.conf", "NodeRebootTime=300 BootFailureRate=3 InitialFeatures=cache,quad\n"},
                             }))
                            .config;
    return must(EmulatedBackend::create({config, newYear}));
}

void playRandomly(EmulatedBackend& cluster, Random& random, int commandCount)
{
    const Words modes{"cache,quad", "flat,quad", "flat,snc4", "equal,hemi"};
    for (int command = 0; command < commandCount; ++command) {
        const auto& mode = modes[random.below(4)];
        if (random.oneIn(10))
            outputOf(cluster, fmt::format("scontrol reboot Features={} k{}", mode, random.between(1, 12)));
        else if (random.oneIn(2))
            outputOf(cluster, fmt::format("advance {}", random.between(1, 400)));
        else
            outputOf(cluster, fmt::format("sbatch -N {} -C {} -t {} --wrap a", random.between(1, 5), mode,
                                          random.between(2, 20)));
    }
    must(cluster.commit());
}

std::string textOf(const ModeSeries& series)
{
    std::string text;
    for (const auto& [span, byModes, cost] : series.samples) {
        text += fmt::format("\n{} {} {} {}", unixSeconds(span.from), unixSeconds(span.until), cost.nodeBoots,
                            cost.total().count());
        for (const auto& [modes, count] : byModes)
            text += fmt::format(" {}:{}/{}", joined(modes, ","), count.nodes, count.wantedNodes);
    }
    return text;
}

} // namespace

class ModeHistoryTest : public QObject {
    Q_OBJECT

private slots:
    void bootCostMatchesACountOfEverySecond()
    {
        for (int seed = 1; seed <= 3; ++seed) {
            Random random(seed);
            const auto cluster = knlCluster();
            playRandomly(*cluster, random, 60);
            Seconds changing{};
            Seconds unchanged{};
            Seconds waiting{};
            Replay replay(cluster->history());
            must(replay.rewind());
            for (auto time = newYear; time < cluster->state().now; time += 1s) {
                must(replay.playUntil(time));
                const auto& state = replay.state();
                for (int node = 0; node < 12; ++node) {
                    if (const auto* boot = state.activity.bootOf(node))
                        ++(boot->modes == state.activity.modesOf(node) ? unchanged : changing);
                    else if (std::ranges::any_of(state.jobsOn(node), &Job::isConfiguring))
                        ++waiting;
                }
            }
            const auto cost =
                must(ModeHistory().read(cluster->history(), {newYear, cluster->state().now}, 7min)).cost();
            QVERIFY(changing > 0s);
            QCOMPARE(cost.changingModes().count(), changing.count());
            QCOMPARE(cost.inSameModes.count(), unchanged.count());
            QCOMPARE(cost.waiting.count(), waiting.count());
            QCOMPARE(cost.capacity.count(), 12 * (cluster->state().now - newYear).count());
        }
    }

    void readingInPartsGivesTheSameSeries()
    {
        Random random(4);
        const auto cluster = knlCluster();
        ModeHistory history;
        for (int round = 0; round < 10; ++round) {
            playRandomly(*cluster, random, 8);
            // Ending on a whole step tests that the events which that second gets later aren't missed.
            outputOf(*cluster, fmt::format("advance {}", 60 - unixSeconds(cluster->state().now) % 60));
            must(cluster->commit());
            const TimeSpan span{newYear, cluster->state().now};
            ModeSeries series{.span = span};
            while (!series.isComplete())
                series = must(history.read(cluster->history(), span, 1min, [] { return false; }));
            QCOMPARE(textOf(series), textOf(must(ModeHistory().read(cluster->history(), span, 1min))));
        }
        // Each call may replay only one step, so this one must have found all the others already.
        const TimeSpan span{newYear, cluster->state().now};
        QVERIFY(must(history.read(cluster->history(), span, 1min, [] { return false; })).isComplete());
    }

    void relievingAShortageMakesNoOtherModeShort()
    {
        int remedyCount = 0;
        Random random(5);
        const auto cluster = knlCluster();
        for (int round = 0; round < 60; ++round) {
            playRandomly(*cluster, random, 4);
            const auto balances = modeBalances(cluster->state());
            for (const auto& shortage : modeShortages(balances)) {
                QVERIFY(shortage.demand.nodes > shortage.nodesInService);
                const auto nodes = nodesToRebootFor(shortage, balances, cluster->state());
                remedyCount += nodes.empty() ? 0 : 1;
                QVERIFY(nodes.empty() || shortage.nodesAfterReboots + nodes.count() <= shortage.nodesNeeded);
                for (const auto& other : balances) {
                    const int takenCount = (other.nodes & nodes).count();
                    QVERIFY(takenCount == 0 || other.nodesAfterReboots - takenCount >= other.nodesNeeded);
                }
            }
        }
        QVERIFY(remedyCount > 0);
    }

    void aSparedBootIsAGain()
    {
        const auto cluster = knlCluster();
        outputOf(*cluster, "sbatch -w k[1-11] -t 10 --wrap a");
        outputOf(*cluster, "sbatch -N 1 -C flat,quad -t 10 --begin now+10minutes -w k12 --wrap a");
        const auto before = cluster->state();
        outputOf(*cluster, "scontrol reboot Features=flat,quad k12");
        const auto impact = impactOf(before, cluster->state(), [] { return true; });
        QVERIFY(impact.delays.empty());
        QCOMPARE(impact.gains.size(), 1U);
        QCOMPARE(impact.gains.front().length.count(), 300);
    }
};

TOROID_TEST(ModeHistoryTest)

} // namespace toroid::testing::mode_history_test

#include "tst_mode_history.moc"
