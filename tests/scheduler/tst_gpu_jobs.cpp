// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/run_spec.h"
#include "config/slurm_conf.h"
#include "launch/job_variables.h"
#include "support/fixtures.h"
#include "support/journal_audit.h"
#include "support/qt_test.h"

#include <map>
#include <numeric>

namespace toroid::testing::gpu_jobs_test {
namespace {

constexpr std::string_view machine = R"(SelectType=select/cons_tres
DefMemPerCPU=1000
GresTypes=gpu,shard,mps
NodeName=b[1-3] Sockets=2 CoresPerSocket=4 RealMemory=32000 Gres=gpu:4
NodeName=m[1-2] Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=32000 Gres=gpu:a100:2,gpu:t4:2
NodeName=p1 Sockets=1 CoresPerSocket=8 RealMemory=32000 Gres=gpu:2,mps:200
NodeName=s[1-2] Sockets=2 CoresPerSocket=4 RealMemory=32000 Gres=gpu:2,shard:8 CoreSpecCount=1 MemSpecLimit=2000
PartitionName=main Nodes=ALL Default=YES
PartitionName=sized Nodes=ALL DefCpuPerGPU=2 DefMemPerGPU=6000
SelectTypeParameters=CR_Core_Memory)";

constexpr std::string_view devices = R"(NodeName=b[1-3] Name=gpu File=/dev/nvidia[0-1] Cores=0-3
NodeName=b[1-3] Name=gpu File=/dev/nvidia[2-3] Cores=4-7
NodeName=m[1-2] Name=gpu Type=a100 File=/dev/nvidia[0-1]
NodeName=m[1-2] Name=gpu Type=t4 File=/dev/nvidia[2-3]
NodeName=p1,s[1-2] Name=gpu File=/dev/nvidia[0-1]
NodeName=p1 Name=mps Count=200
NodeName=s[1-2] Name=shard Count=8
)";

std::unique_ptr<EmulatedBackend> gpuCluster(std::string_view moreParameters = "")
{
    const std::vector<ConfigFile> files{{"/c/slurm.conf", fmt::format("{}{}\n", machine, moreParameters)},
                                        {"/c/gres.conf", std::string(devices)}};
    return must(EmulatedBackend::create({must(loadConfig(files)).config, newYear}));
}

std::string randomCommand(Random& random)
{
    const auto anyOf = [&](const Words& choices) { return choices[random.below(static_cast<int>(choices.size()))]; };
    if (random.oneIn(3))
        return "advance 90";
    const auto count = std::to_string(random.between(1, 4));
    auto line = fmt::format("sbatch -t {} -p {}", random.between(2, 12), anyOf({"main", "sized"}));
    line += anyOf({" --gres=gpu:" + count, " --gpus=" + count, " --gpus=a100:" + count + ",t4:2", " --gres=mps:40",
                   " -n " + count + " --gpus-per-task=1", " --gpus=" + count + " --ntasks-per-gpu=2",
                   " --gres=shard:" + count, " --sockets-per-node=2 --gpus-per-socket=1", " -c " + count});
    line += anyOf({"", "", "", " -N 1", " -N 2", " -N 1-3", " -n 6", " -n 4 --ntasks-per-socket=1", " --exclusive"});
    line += anyOf({"", "", " -c 3", " --cpus-per-gpu=2", " --mem-per-gpu=9000", " --ntasks-per-core=1"});
    line += anyOf({"", "", " --gres-flags=enforce-binding"});
    return line + fmt::format(" --wrap 'sleep {}'", 30 * random.between(1, 20));
}

std::int64_t amountOf(const Counts& gres, std::string_view name, std::string_view type = "")
{
    std::int64_t total = 0;
    for (const auto& item : gres.items)
        total += (type.empty() ? item.name.starts_with(name) : item.name.ends_with(type)) ? item.amount : 0;
    return total;
}

/// Returns what a running job lacks of its request, or empty text.
std::string shortfallOf(const Job& job, const ClusterConfig& config)
{
    const auto& request = *job.request;
    const auto& size = job.allocation.size;
    const bool isWhole = job.allocation.resources.shares.empty();
    for (const auto& gres : request.gres) {
        // As in Slurm, a job with `--gpus-per-socket` is sure only of one socket's GPUs on each node.
        const int times = gres.per == GresRequest::Per::Job    ? 1
                          : gres.per == GresRequest::Per::Task ? request.tasks
                                                               : size.nodes;
        if (amountOf(size.gres, gres.name, gres.type) < gres.count * times && (!isWhole || gres.name == "gpu"))
            return gres.name;
    }
    for (const auto& share : job.allocation.resources.shares) {
        const auto gpus = amountOf(share.gres, "gpu");
        if (share.cpus < gpus * request.cpusPerGpu || share.memoryMb < gpus * request.memoryPerGpuMb)
            return "the CPUs or memory for its GPUs on " + config.nodes[share.node].name;
    }
    return size.cpus < std::int64_t{request.tasks} * request.cpusPerTask ? "CPUs" : "";
}

/// Returns the first thing that is wrong with the running jobs, or empty text.
std::string faultIn(const ClusterState& state)
{
    std::map<std::pair<int, std::size_t>, std::vector<int>> usesOfDevice;
    std::map<int, NodeShare> useOfNode;
    for (const JobId id : state.index.running) {
        if (const auto shortfall = shortfallOf(state.job(id), *state.config); !shortfall.empty())
            return fmt::format("job {} lacks {}", id, shortfall);
        for (const auto& share : state.job(id).allocation.resources.shares) {
            useOfNode[share.node] += share;
            const auto deviceCount = std::min(share.parts.size(), state.config->nodes[share.node].gpuDevices.size());
            for (std::size_t device = 0; device < deviceCount; ++device) {
                if (share.parts[device] > 0)
                    usesOfDevice[{share.node, device}].push_back(share.parts[device]);
            }
        }
    }
    for (const auto& [place, uses] : usesOfDevice) {
        const auto& node = state.config->nodes[place.first];
        if (uses.size() > 1 && std::reduce(uses.begin(), uses.end()) > node.gpuDevices[place.second].shares)
            return fmt::format("GPU {} of {} is given twice", place.second, node.name);
    }
    for (const auto& [number, use] : useOfNode) {
        const auto& name = state.config->nodes[number].name;
        const auto gpusInShards = (use.gres["shard"] + 3) / 4;
        if (name.starts_with('s') && (use.cpus > 7 || use.memoryMb > 30000 || use.gres["gpu"] + gpusInShards > 2))
            return name + " is overfull";
        if (use.gres["mps"] > 100 || amountOf(use.gres, "gpu") > 4 || use.memoryMb > 32000)
            return name + " is overfull";
    }
    return {};
}

} // namespace

class GpuJobsTest : public QObject {
    Q_OBJECT

private slots:
    void jobsGetWhatTheyAskForWithAndWithoutCaches_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(30, parseCount(environment("TOROID_SEEDS")).value_or(0)); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void jobsGetWhatTheyAskForWithAndWithoutCaches()
    {
        QFETCH(const int, seed);
        std::string fault;
        const auto journal = [&] {
            constexpr std::array parameters{"", ",ENFORCE_BINDING_GRES", ",MULTIPLE_SHARING_GRES_PJ,LL_SHARED_GRES"};
            const auto cluster = gpuCluster(parameters[seed % parameters.size()]);
            Random random(seed);
            for (int step = 0; step < 150 && fault.empty(); ++step) {
                runLine(*cluster, randomCommand(random));
                fault = faultIn(cluster->state());
            }
            must(cluster->commit());
            return journalOf(cluster->history());
        };
        const auto withCaches = journal();
        QCOMPARE(QString::fromStdString(fault), QString());
        const auto isStart = [](const Event& event) { return std::holds_alternative<JobStarted>(event.fact); };
        QVERIFY(std::ranges::count_if(withCaches, isStart) > 25);
        const CachesOffScope cachesOff;
        QVERIFY(journalBytes(journal()) == journalBytes(withCaches));
    }

    void realJobsGetTheChosenDevicesAndSockets()
    {
        const auto cluster = gpuCluster();
        for (const auto* options : {"-w b1 -c 3", "-w b1 --gpus=2 --cpus-per-gpu=2", "-w s1 --gres=gpu:1",
                                    "-w s1 --gres=shard:3", "-w p1 --gres=mps:25", "-w s2 --exclusive"})
            runLine(*cluster, fmt::format("sbatch {} --wrap 'sleep 600'", options));
        runLine(*cluster, "advance 10");
        const auto& state = cluster->state();
        const auto slotsOf = [&](JobId id) { return chooseSlots(state.job(id), *state.config, {}); };
        const auto variableOf = [&](JobId id, const char* name) {
            return jobVariables(state.job(id), state, slotsOf(id))[name];
        };
        QVERIFY(slotsOf(2).front().cpus == std::vector({4, 5, 6, 7}));
        QVERIFY(variableOf(2, "CUDA_VISIBLE_DEVICES") == "2,3");
        QVERIFY(variableOf(2, "SLURM_GPUS") == "2");
        QVERIFY(variableOf(2, "SLURM_CPUS_PER_GPU") == "2");
        QVERIFY(variableOf(3, "CUDA_VISIBLE_DEVICES") == "22");
        QVERIFY(variableOf(4, "CUDA_VISIBLE_DEVICES") == "23");
        QVERIFY(variableOf(4, "SLURM_SHARDS_ON_NODE") == "3");
        QVERIFY(variableOf(5, "CUDA_MPS_ACTIVE_THREAD_PERCENTAGE") == "25");
        QVERIFY(variableOf(6, "SLURM_CPUS_ON_NODE") == "7");
    }
};

TOROID_TEST(GpuJobsTest)

} // namespace toroid::testing::gpu_jobs_test

#include "tst_gpu_jobs.moc"
