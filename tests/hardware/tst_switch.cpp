// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "hardware/network/network_request.h"
#include "support/qt_test.h"

#include <set>

namespace toroid::testing::switch_test {

namespace {

constexpr const char* slurmConf = R"(SwitchType=switch/nrt
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
NodeName=n[1-3] CPUs=12
PartitionName=main Nodes=ALL Default=YES DefaultTime=20
)";
constexpr const char* toroidConf = "NodeName=ALL Adapters=a:hfi:12:3:20,b:hfi:12:3:20\n";

Result<LoadedConfig> configWith(const std::string& emulated)
{
    return loadConfig({{"slurm.conf", slurmConf}, {"toroid.conf", emulated}});
}

/// A NetworkCase is a `--network` value with the grants that the checker expects for it.
struct NetworkCase {
    const char* network;
    int windowsPerTask;
    int adapters;
    int caus;
    int slotsPerWindow;
};

constexpr auto networkCases = std::to_array<NetworkCase>({{"us", 1, 2, 0, 0},
                                                          {"us,mpi,pami", 2, 2, 0, 0},
                                                          {"us,sn_single,instances=3", 3, 1, 0, 0},
                                                          {"us,cau=2", 1, 2, 2, 0},
                                                          {"us,devname=b,immed=4", 1, 1, 0, 4},
                                                          {"ip", 0, 2, 0, 0}});

const NetworkCase& caseOf(const Step& step)
{
    return *std::ranges::find(networkCases, step.network, &NetworkCase::network);
}

/// Checks a state's grants by counting them, without the switch plugin's code.
class Checker {
public:
    explicit Checker(const ClusterState& state)
        : m_state(state)
    {
        eachLiveStep([&](const Job& job, const Step& step) { take(job, step); });
        eachLiveStep([&](const Job& job, const Step& step) {
            waiting += step.state == JobState::Pending ? 1 : 0;
            if (step.state == JobState::Pending && job.isRunning() && wouldFit(step))
                faults += fmt::format("{}.{} waits for what nobody holds\n", job.id, step.number);
        });
    }

    std::string faults;
    int waiting = 0;

private:
    void eachLiveStep(const std::function<void(const Job&, const Step&)>& visit) const
    {
        for (const auto* job : m_state.jobs.all()) {
            for (const auto& step : job->steps) {
                if (!step.ended)
                    visit(*job, step);
            }
        }
    }

    [[nodiscard]] std::map<std::string, int> tasksOf(const Step& step) const
    {
        std::map<std::string, int> tasks;
        for (const int node : must(m_state.config->nodes.parse(step.nodeList)))
            tasks.emplace(m_state.config->nodes[node].name, step.tasksPerNode.at(tasks.size()));
        return tasks;
    }

    void take(const Job& job, const Step& step)
    {
        const auto& wanted = caseOf(step);
        auto tasks = tasksOf(step);
        const int expected = step.state == JobState::Running ? step.computeNodes * wanted.adapters : 0;
        if (std::ssize(step.adapterAllocations) != expected || job.isFinished() || job.isPending())
            faults += fmt::format("{}.{} has the wrong grants\n", job.id, step.number);
        for (const auto& adapterAllocation : step.adapterAllocations) {
            const int windows = tasks[adapterAllocation.node] * wanted.windowsPerTask;
            take(adapterAllocation.node + adapterAllocation.adapter + " window", adapterAllocation.windows, windows,
                 12);
            take(adapterAllocation.node + adapterAllocation.adapter + " CAU", adapterAllocation.caus, wanted.caus, 3);
            take(adapterAllocation.node + adapterAllocation.adapter + " slot", adapterAllocation.immediateSlots,
                 windows * wanted.slotsPerWindow, 20);
        }
    }

    void take(const std::string& kind, const Bitset& numbers, int expected, int size)
    {
        if (numbers.count() != expected)
            faults += fmt::format("{}: {} granted for {}\n", kind, numbers.count(), expected);
        for (const int number : numbers) {
            if (number >= size || !m_taken[kind].insert(number).second)
                faults += fmt::format("{} {} is granted twice, or isn't there\n", kind, number);
        }
    }

    bool wouldFit(const Step& step)
    {
        const auto& wanted = caseOf(step);
        return std::ranges::all_of(tasksOf(step), [&](const auto& onNode) {
            const int windows = onNode.second * wanted.windowsPerTask;
            const auto fits = [&](const std::string& adapter) {
                const auto held = [&](const char* kind) { return std::ssize(m_taken[onNode.first + adapter + kind]); };
                return held(" window") + windows <= 12 && held(" CAU") + wanted.caus <= 3
                       && held(" slot") + windows * wanted.slotsPerWindow <= 20;
            };
            if (wanted.adapters == 2)
                return fits("a") && fits("b");
            return fits("b") || (wanted.slotsPerWindow == 0 && fits("a"));
        });
    }

    const ClusterState& m_state;
    std::map<std::string, std::set<int>> m_taken;
};

std::string randomLine(Random& random, const ClusterState& state)
{
    const auto job = std::max(1, static_cast<int>(state.lastJobId) - random.below(6));
    const auto* network = networkCases[random.below(networkCases.size())].network;
    const int nodes = random.between(1, 3);
    const int tasks = random.between(1, 4);
    const auto size = fmt::format("-N {} --ntasks-per-node={} --network={}", nodes, tasks, network);
    const int length = random.below(600);
    switch (random.below(12)) {
    case 0: return fmt::format("sbatch {} --wrap 'sleep {}'", size, length);
    case 1: return fmt::format("srun {} sleep {}", size, length);
    case 2:
    case 3:
    case 4: return fmt::format("srun --jobid {} {} sleep {}", job, size, length);
    case 5: return fmt::format("scontrol suspend {}", job);
    case 6: return fmt::format("scontrol resume {}", state.index.suspended.empty() ? 1 : state.index.suspended[0]);
    case 7: return fmt::format("{} {}", random.oneIn(2) ? "scontrol requeue" : "scancel", job);
    case 8: return fmt::format("scancel {}.{}", job, random.below(3));
    case 9: return random.oneIn(15) ? "scontrol coldstart" : fmt::format("sbatch {} --wrap true", size);
    default: return fmt::format("advance {}", length / 4);
    }
}

} // namespace

class SwitchTest : public QObject {
    Q_OBJECT

private slots:
    void networkIsRead_data()
    {
        addRows({{"", "0 all"},
                 {"US, MPI,mpi,lapi,Instances=3,", "6 all"},
                 {"us,sn_single", "1 single"},
                 {"us,ipv6,pgas,shmem,upc,pami", "0 all"},
                 {"devname=ib1,sn_all", "0 single"},
                 {"us,bulk_xfer=2M,dedicated", "1 all 2097152"},
                 {"us,devtype=HFI,cau=2,immed=8", "1 all 0 2 8"},
                 {"us,fast", "'fast' is not one of"},
                 {"instances=0", "instances=0: "},
                 {"instances=", "a value must follow"},
                 {"mpi=1", "take a value"},
                 {"devtype=ethernet", "iponly, hfi, ib"},
                 {"us,bulk_xfer=2X", "not a size"},
                 {"bulk_xfer", "only in user space"},
                 {"immed=1", "only in user space"},
                 {"us,cau=1,devtype=ib", "only with devtype=hfi"},
                 {"us,devtype=iponly", "no user space"}});
    }
    void networkIsRead()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto read = parseNetwork(input);
        const auto text =
            read ? fmt::format("{} {} {} {} {}", read->windowsPerTask(), read->singleAdapter ? "single" : "all",
                               read->bulkTransferBytes, read->caus, read->immediateSlots)
                 : errorOf(read);
        VERIFY_CONTAINS(text, expected);
    }

    void adaptersAreRead_data()
    {
        addRows({{"none", "(no error)"},
                 {"x:IB,y:hfi:8:1:2", "(no error)"},
                 {"ib0", "NAME:TYPE"},
                 {"ib0:ib:many", "ib0:ib:many: "},
                 {"ib0:ib:70000", "at most 65535"},
                 {"ib0:ib:8:1", "only an hfi"},
                 {"ib0:ib,IB0:ib", "named twice"}});
    }
    void adaptersAreRead()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(errorOf(configWith("NodeName=n1 Adapters=" + input)), expected);
    }

    void realStepsTakeTheirJobsTasks()
    {
        auto config = std::make_shared<ClusterConfig>(*must(configWith("")).config);
        config->execution.isReal = true;
        Emulator cluster(config, newYear, {});
        const Actor root{"root"};
        const auto add = [&](const PlacementOptions& placement, const EmulationOptions& emulation = {}) {
            const JobRequest request{placement, {}, {}, {}, emulation};
            must(cluster.execute(root, StartStep{1, std::make_shared<const JobRequest>(request)}));
            return cluster.state().job(1).steps.back();
        };
        JobRequest job;
        job.user = "root";
        job.tasks = 14;
        job.kind = JobKind::Run;
        job.network = "us";
        must(cluster.execute(root, SubmitJob{std::make_shared<const JobRequest>(job), std::nullopt}));
        QVERIFY(cluster.state().job(1).steps.empty());

        const auto first = add({}, {.emulatedRunTime = Seconds(5)});
        QVERIFY(first.number == 0 && first.tasks == 14 && !first.dueAt && first.adapterAllocations.size() == 2);
        QCOMPARE(first.tasksPerNode, (std::vector{12, 2}));
        QCOMPARE(add({.tasks = 6}).tasksPerNode, (std::vector{4, 2}));
        QCOMPARE(add({.tasks = 18, .overcommit = true}).tasksPerNode, (std::vector{14, 4}));
        must(cluster.execute(root, CancelStep{1, 0}));
        QVERIFY(cluster.state().job(1).isRunning() && cluster.state().job(1).steps[0].state == JobState::Cancelled);
    }

    void nothingIsGrantedTwiceOrLeaked()
    {
        int waits = 0;
        for (int seed = 1; seed <= 6; ++seed) {
            const Scratch scratch;
            const auto path = scratch.path("cluster.toroid");
            auto cluster = must(EmulatedBackend::create({must(configWith(toroidConf)).config, newYear}, path));
            Random random(seed);
            for (int turn = 0; turn < 600; ++turn) {
                const auto line = randomLine(random, cluster->state());
                runLine(*cluster, line);
                const Checker checker(cluster->state());
                QVERIFY2(checker.faults.empty(),
                         fmt::format("seed {}, turn {}, {}: {}", seed, turn, line, checker.faults).c_str());
                waits += checker.waiting;
                if (random.oneIn(80)) {
                    const auto before = outputOf(*cluster, "scontrol show network");
                    must(cluster->commit());
                    cluster = must(EmulatedBackend::open(path));
                    QCOMPARE(outputOf(*cluster, "scontrol show network"), before);
                }
            }
            outputOf(*cluster, "scontrol coldstart");
            const auto left = outputOf(*cluster, "scontrol show network");
            QVERIFY2(left.find("StepId") == std::string::npos, left.c_str());
        }
        QVERIFY2(waits > 500, std::to_string(waits).c_str());
    }
};

TOROID_TEST(SwitchTest)

} // namespace toroid::testing::switch_test

#include "tst_switch.moc"
