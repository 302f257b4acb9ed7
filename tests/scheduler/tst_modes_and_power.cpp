// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulated_backend.h"
#include "config/slurm_conf.h"
#include "forecast/explanation.h"
#include "history/codec/codec.h"
#include "history/file/replay.h"
#include "support/modes_audit.h"
#include "support/power_audit.h"
#include "support/qt_test.h"

#include <ranges>

namespace toroid::testing::modes_and_power_test {

namespace {

constexpr const char* commonConf = R"(NodeFeaturesPlugins=knl_cray
Layouts=power/default
SuspendTime=1800
SchedulerParameters=bf_interval=120,sched_interval=120
NodeName=a[1-6] Sockets=1 CoresPerSocket=8
NodeName=b[1-6] Sockets=1 CoresPerSocket=8
PartitionName=main Nodes=ALL Default=YES
PartitionName=urgent Nodes=ALL PriorityTier=2
)";

constexpr const char* powerConf = R"(Root=hall
Entity=hall Enclosed=a[1-6],b[1-6]
Entity=a[1-6] IdleWatts=100 MaxWatts=300 Cpufreq1=1000 Cpufreq1Watts=160 Cpufreq2=2000 Cpufreq2Watts=300
Entity=b[1-6] IdleWatts=80 MaxWatts=200 Cpufreq1=1000 Cpufreq1Watts=120 Cpufreq2=2000 Cpufreq2Watts=200
)";

NodeWatts wattsOf(const std::string& node)
{
    return node.starts_with('a') ? NodeWatts{100, {{0, 300}, {1000, 160}, {2000, 300}}}
                                 : NodeWatts{80, {{0, 200}, {1000, 120}, {2000, 200}}};
}

struct Case {
    std::string conf;
    Policy policy = Policy::Slurm;
    int seed = 0;

    [[nodiscard]] std::unique_ptr<EmulatedBackend> create() const
    {
        auto config = std::make_shared<ClusterConfig>(
            *must(loadConfig({
                      {"slurm.conf", commonConf + conf},
                      {"topology.conf",
                       "SwitchName=a Nodes=a[1-6]\nSwitchName=b Nodes=b[1-6]\nSwitchName=top Switches=a,b"},
                      {"toroid.conf", fmt::format("NodeRebootTime=300 BootFailureRate=3 CpuBoundShare=40 ModeAware={}\n"
                                                  "NodeName=b[5-6] AvailableFeatures=cache,equal",
                                                  seed % 3 == 0 ? "NO" : "YES")},
                      {"layouts.d/power.conf", powerConf},
                  }))
                 .config);
        config->scheduler.policy = policy;
        return must(EmulatedBackend::create({config, newYear}));
    }
};

std::string pick(Random& random, const Words& choices)
{
    return choices[random.below(static_cast<int>(choices.size()))];
}

std::string randomJob(Random& random)
{
    const auto size = pick(random, {"-n 2", "-n 4", "-N 1", "-N 2 --exclusive", "-N 3", "-N 2-5 --exclusive", "-n 20"});
    const auto modes = pick(random, {"", "", "-C flat", "-C cache,quad", "-C equal,snc2", "-C 'flat|equal'", "-C snc4",
                                     "-C '[flat*1&cache*1]'", "-C '[snc2|hemi]'", "--reboot"});
    const auto more = pick(random, {"", "", "--gres=hbm:4g", "--gres=hbm:6g", "--gres=hbm:12g", "--cpu-freq=high",
                                    "-p urgent", "--reservation=w"});
    const int minutes = random.between(2, 40);
    return fmt::format("sbatch {} {} {} -t {} --sim-runtime {}", size, modes, more, minutes,
                       random.between(1, minutes * 60))
           + " --wrap work";
}

std::string randomLine(Random& random, const ClusterState& state)
{
    const auto node = state.config->nodes[random.below(12)].name;
    const auto& running = state.index.running;
    const auto job = running.empty() ? 0 : running[random.below(static_cast<int>(running.size()))];
    if (!random.oneIn(4))
        return random.oneIn(2) ? randomJob(random)
                               : fmt::format("advance {}", random.between(1, random.oneIn(20) ? 7200 : 400));
    return pick(
        random,
        {
            fmt::format("scontrol update PowerCap={}", random.between(1300, 2600)),
            fmt::format("scontrol reboot {} {}", pick(random, {"", "ASAP", "Features=equal", "Features=flat,hemi"}),
                        node),
            fmt::format(
                "scontrol update NodeName={} {}", node,
                pick(random, {"State=POWER_DOWN", "State=POWER_UP", "ActiveFeatures=cache", "State=DOWN Reason=x"})),
            "scontrol update NodeName=ALL State=IDLE",
            "scontrol cancel_reboot ALL",
            "scontrol create reservation ReservationName=w StartTime=now+600 Duration=30 Watts=200 Users=admin",
            fmt::format("scontrol {} {}", pick(random, {"requeue", "suspend"}), job),
            fmt::format("scontrol resume {}", state.index.suspended.empty() ? 0 : state.index.suspended.front()),
            fmt::format("scancel {}", job),
        });
}

void play(EmulatedBackend& cluster, int seed, const std::function<void()>& afterEach = {})
{
    Random random(seed);
    for (int step = 0; step < 400; ++step) {
        runLine(cluster, randomLine(random, cluster.state()));
        must(cluster.commit());
        if (afterEach)
            afterEach();
    }
}

void addCases()
{
    QTest::addColumn<Case>("run");
    const std::string shared = "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core\n";
    const std::string preempts = "PreemptType=preempt/partition_prio\nPreemptMode=";
    const std::map<std::string, Case> cases{
        {"whole", {""}},
        {"easy", {"", Policy::Easy}},
        {"conservative", {shared, Policy::Conservative}},
        {"dragonfly", {"TopologyPlugin=topology/tree\nTopologyParam=dragonfly"}},
        {"shared", {shared}},
        {"requeuing", {preempts + "REQUEUE"}},
        {"suspending", {shared + preempts + "SUSPEND,GANG"}},
    };
    const int seeds = parseCount(environment("TOROID_SEEDS")).value_or(3);
    for (const auto& [name, run] : cases) {
        for (int seed = 1; seed <= seeds; ++seed)
            QTest::addRow("%s/%d", name.c_str(), seed) << Case{run.conf, run.policy, seed};
    }
}

} // namespace

/// Tests the invariants of node modes and the power cap under random commands.
class ModesAndPowerTest : public QObject {
    Q_OBJECT

    std::map<std::string, int> m_seen;

private slots:
    void limitsHoldAndEveryJobRuns_data() { addCases(); }
    void limitsHoldAndEveryJobRuns()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        play(*cluster, run.seed);
        outputOf(*cluster, "scontrol update PowerCap=INFINITE");
        const auto& state = cluster->state();
        for (int hour = 0; hour < 200 && state.index.load.runningJobs + state.index.load.waitingJobs > 0; ++hour) {
            for (const JobId id : std::vector(state.index.suspended))
                runLine(*cluster, "scontrol resume " + state.job(id).label());
            runLine(*cluster, "scancel --reservation=w");
            outputOf(*cluster, "scontrol update NodeName=ALL State=IDLE");
            outputOf(*cluster, "advance 1h");
        }
        must(cluster->commit());
        QCOMPARE(outputOf(*cluster, "squeue -h -t PD -o '%i %r %f %b'"), "");

        const auto journal = journalOf(cluster->history());
        auto modes = auditModes(journal);
        const auto power = auditPower(journal, wattsOf);
        QCOMPARE(modes.faults + power.faults, "");
        for (const auto* kind : {"rebooted", "HBM", "starts in the mode", "powered down"})
            QVERIFY2(modes.seen[kind] > 0, kind);
        for (const auto& audit : {modes, power}) {
            for (const auto& [kind, count] : audit.seen)
                m_seen[kind] += count;
        }
    }

    void theRunsReachedTheRareCases()
    {
        for (const auto* kind : {"failed boots", "slowed starts", "starts near the cap"})
            QVERIFY2(m_seen[kind] > 10, kind);
    }

    void replayMatchesAndWaitsAreExplained_data() { addCases(); }
    void replayMatchesAndWaitsAreExplained()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        std::map<Time, std::string> moments;
        Random random(run.seed);
        play(*cluster, run.seed, [&] {
            const auto& state = cluster->state();
            auto rebuilt = state;
            rebuildIndex(rebuilt);
            QVERIFY(rebuilt.index == state.index);
            moments[state.now] = codec::encode(state);
            if (!state.index.queue.empty() && random.oneIn(40)) {
                const auto obstacle = explain(state.job(state.index.queue.back()), state).obstacle;
                QVERIFY2(obstacle.ends_with('.') && obstacle.find("other jobs") == std::string::npos, obstacle.c_str());
            }
        });
        Replay replay(cluster->history());
        for (const auto& [time, bytes] : std::views::reverse(moments)) {
            if (!random.oneIn(8))
                continue;
            must(replay.seek(time));
            QVERIFY(codec::encode(replay.state()) == bytes);
        }
    }
};

TOROID_TEST(ModesAndPowerTest)

} // namespace toroid::testing::modes_and_power_test

#include "tst_modes_and_power.moc"
