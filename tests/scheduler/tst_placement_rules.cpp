// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "support/fixtures.h"
#include "support/journal_audit.h"
#include "support/qt_test.h"

#include <map>

namespace toroid::testing::placement_rules_test {
namespace {

constexpr std::string_view machine = R"(SelectType=select/cons_tres
DefMemPerCPU=100
GresTypes=gpu
MCSPlugin=mcs/label
NodeName=n[01-06] Sockets=2 CoresPerSocket=4 RealMemory=4000 Features=old
NodeName=n[07-09] Sockets=2 CoresPerSocket=6 RealMemory=4000 Features=new Gres=gpu:2
NodeName=n[10-12] Sockets=2 CoresPerSocket=4 RealMemory=4000 Features=new Weight=2
PartitionName=main Nodes=ALL Default=YES
PartitionName=lln Nodes=ALL LLN=YES
)";

constexpr std::string_view restrictivePartitions = R"(PartitionName=capped Nodes=ALL MaxCPUsPerNode=5
PartitionName=sockets Nodes=n[05-12] MaxCPUsPerSocket=3
PartitionName=own Nodes=n[01-08] ExclusiveUser=YES PriorityTier=2
)";

constexpr int blockSize = 3;
constexpr std::string_view blocks = R"(BlockName=a Nodes=n[01-03]
BlockName=b Nodes=n[04-06]
BlockName=c Nodes=n[07-09]
BlockName=d Nodes=n[10-12]
BlockSizes=3,6,12
)";

/// Makes a site, and commands for it, from one seed. The settings take turns with the seed.
class RandomSite {
public:
    explicit RandomSite(int seed)
        : m_random(seed)
        , m_seed(seed)
    {
    }

    [[nodiscard]] bool hasBlocks() const { return m_seed % 4 == 3; }

    [[nodiscard]] std::shared_ptr<const ClusterConfig> config() const
    {
        std::string conf(machine);
        conf += isRestrictive() ? restrictivePartitions : "";
        conf += hasBlocks() ? "TopologyPlugin=topology/block\n" : "";
        conf += m_seed % 2 == 0 ? "SchedulerParameters=pack_serial_at_end,bf_resolution=1\n" : "";
        conf += m_seed % 7 == 4 ? "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\n" : "";
        std::vector<ConfigFile> files{{"/c/slurm.conf", conf},
                                      {"/c/gres.conf", "NodeName=n[07-09] Name=gpu File=/dev/nvidia[0-1]\n"}};
        if (hasBlocks())
            files.push_back({"/c/topology.conf", std::string(blocks)});
        auto loaded = std::make_shared<ClusterConfig>(*must(loadConfig(files)).config);
        constexpr std::array policies{Policy::Slurm, Policy::Conservative, Policy::Easy, Policy::Slurm, Policy::Slurm};
        loaded->scheduler.policy = policies[m_seed % policies.size()];
        return loaded;
    }

    std::string command()
    {
        if (m_random.oneIn(40))
            return "scontrol create reservation Users=u0 Duration=10 StartTime=now+600 Nodes=n[03-05]";
        if (m_random.oneIn(3))
            return "advance " + anyOf({"7", "30", "90"});
        const int minutes = m_random.between(1, 12);
        auto line = fmt::format("sbatch -t {} --uid=u{} ", minutes, m_random.below(3));
        line += isRestrictive()
                    ? anyOf({"", "-p lln", "-p capped", "-p capped", "-p sockets", "-p own", "-p capped,own"})
                    : anyOf({"", "", "-p lln"});
        line += anyOf({"", " -c " + upTo(5), " -c " + upTo(5), " -n " + upTo(20), " -N 2 -n 9", " -N 1-4 -n 6",
                       " -N 1,3,5", " -N 2-6:2 -n 8", " -N 4 --segment=2", " -N 2-3 --use-min-nodes",
                       " --contiguous -N " + upTo(5), " --contiguous -n 14", " --spread-job -n " + upTo(9)});
        line += anyOf({"", "", "", "", " --prefer=new", " --prefer=new -C old", " --gres=gpu:1", " --mem=2G",
                       " -w n0" + upTo(9), " --exclusive"});
        if (m_seed % 6 != 0 && m_random.oneIn(5))
            line += anyOf({" --exclusive=user", " --exclusive=topo", " --exclusive=mcs --mcs-label=l" + upTo(2)});
        return line + fmt::format(" --wrap 'sleep {}'", 30 * m_random.between(1, 2 * minutes));
    }

private:
    [[nodiscard]] bool isRestrictive() const { return m_seed % 3 != 0; }
    std::string anyOf(const Words& choices) { return choices[m_random.below(static_cast<int>(choices.size()))]; }
    std::string upTo(int highest) { return std::to_string(m_random.between(1, highest)); }

    Random m_random;
    int m_seed;
};

/// The resources that a job holds, or is promised, for a time.
struct Booking {
    const Job* job = nullptr;
    const Resources* resources = nullptr;
    TimeSpan span;

    [[nodiscard]] bool has(ExclusiveTo scope) const { return job->request->exclusiveTo == scope; }
    [[nodiscard]] bool keepsOthersOut() const { return has(ExclusiveTo::User) || job->terms.partition == "own"; }
    [[nodiscard]] std::map<int, int> nodesByBlock(int nodesPerBlock) const
    {
        std::map<int, int> counts;
        for (const int node : resources->nodes)
            ++counts[node / nodesPerBlock];
        return counts;
    }
};

std::string faultInArrangement(const Booking& booking, bool hasBlocks)
{
    const auto& request = *booking.job->request;
    const auto& nodes = booking.resources->nodes;
    const int first = *nodes.begin();
    if (request.isContiguous && !hasBlocks && nodes.nextAbsent(first) - first != nodes.count())
        return "has a gap";
    if (!request.nodeCounts.empty() && std::ranges::count(request.nodeCounts, nodes.count()) == 0)
        return "has a size that it doesn't list";
    if (request.usesMinNodes && nodes.count() != request.minNodes)
        return "has more nodes than it needs";
    for (const auto& [block, count] : booking.nodesByBlock(blockSize)) {
        if (hasBlocks && request.segmentSize > 0 && count % request.segmentSize != 0)
            return "has a broken segment";
    }
    return {};
}

std::string faultBetween(const Booking& first, const Booking& second, bool hasBlocks)
{
    const auto ownBlocks = first.nodesByBlock(hasBlocks ? blockSize : 1);
    for (const auto& [block, count] : second.nodesByBlock(hasBlocks ? blockSize : 1)) {
        if (first.has(ExclusiveTo::Topology) && ownBlocks.contains(block))
            return "shares a block";
    }
    if (!first.resources->nodes.intersects(second.resources->nodes))
        return {};
    if (first.keepsOthersOut() && first.job->request->user != second.job->request->user)
        return "shares a node with another user";
    if (first.has(ExclusiveTo::McsLabel) && first.job->request->mcsLabel != second.job->request->mcsLabel)
        return "shares a node with another label";
    return {};
}

/// Judges one booking beside the others that are under way when it begins.
std::string faultOf(const Booking& booking, const std::vector<Booking>& bookings, bool hasBlocks)
{
    const std::map<std::string, int> caps{{"capped", 5}, {"sockets", 6}};
    const auto cap = caps.find(booking.job->terms.partition);
    std::map<int, int> partitionCpus;
    auto fault = faultInArrangement(booking, hasBlocks);
    for (const auto& other : bookings) {
        if (other.span.from > booking.span.from || other.span.until <= booking.span.from)
            continue;
        if (&other != &booking)
            fault += faultBetween(booking, other, hasBlocks) + faultBetween(other, booking, hasBlocks);
        if (cap == caps.end() || other.job->terms.partition != cap->first)
            continue;
        for (const auto& share : other.resources->shares) {
            partitionCpus[share.node] += share.cpus;
            if (partitionCpus[share.node] > cap->second)
                fault += "is beyond its partition's cap";
        }
    }
    return fault;
}

/// Only conservative backfill keeps its plan right after every event, so only its promises are judged.
std::string faultsIn(const ClusterState& state, bool hasBlocks)
{
    std::vector<Booking> bookings;
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        bookings.push_back({&job, &job.allocation.resources, {state.now, job.deadline()}});
    }
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        if (job.planned && state.config->scheduler.policy == Policy::Conservative)
            bookings.push_back(
                {&job, &job.planned->resources, {job.planned->time, job.planned->time + job.terms.timeLimit}});
    }
    std::string faults;
    for (const auto& booking : bookings) {
        if (const auto fault = faultOf(booking, bookings, hasBlocks); !fault.empty())
            faults += fmt::format("job {} {}\n", booking.job->id, fault);
    }
    return faults;
}

struct Outcome {
    std::vector<Event> journal;
    std::string firstFaults;
};

Outcome runSite(int seed)
{
    RandomSite site(seed);
    const auto cluster = must(EmulatedBackend::create({site.config(), newYear}));
    std::string faults;
    for (int step = 0; step < 140; ++step) {
        runLine(*cluster, site.command());
        faults = faults.empty() ? faultsIn(cluster->state(), site.hasBlocks()) : faults;
    }
    must(cluster->commit());
    return {journalOf(cluster->history()), faults};
}

} // namespace

class PlacementRulesTest : public QObject {
    Q_OBJECT

private slots:
    void rulesHoldWithAndWithoutTables_data()
    {
        QTest::addColumn<int>("seed");
        const int seeds = std::max(12, parseCount(environment("TOROID_SEEDS")).value_or(0));
        for (int seed = 0; seed < seeds; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void rulesHoldWithAndWithoutTables()
    {
        QFETCH(const int, seed);
        const auto withTables = runSite(seed);
        QCOMPARE(withTables.firstFaults, std::string());
        const auto isStart = [](const Event& event) { return std::holds_alternative<JobStarted>(event.fact); };
        QVERIFY(std::ranges::count_if(withTables.journal, isStart) > 20);
        const CachesOffScope cachesOff;
        QVERIFY(journalBytes(runSite(seed).journal) == journalBytes(withTables.journal));
    }

    void aStepPacksOrSpreadsItsTasks()
    {
        const auto config = configOf("SelectType=select/cons_tres\nSelectTypeParameters=CR_Core,CR_Pack_Nodes\n"
                                     "NodeName=n[1-2] CPUs=8\nPartitionName=main Nodes=ALL Default=YES\n");
        const auto cluster = must(EmulatedBackend::create({config, newYear}));
        outputOf(*cluster, "sbatch -N 2 --exclusive --wrap 'sleep 600'");
        outputOf(*cluster, "srun --jobid=1 -n 10 sleep 1");
        QVERIFY(cluster->state().job(1).steps.back().tasksPerNode == std::vector({8, 2}));
        outputOf(*cluster, "srun --jobid=1 -n 10 -m block,NoPack sleep 1");
        QVERIFY(cluster->state().job(1).steps.back().tasksPerNode == std::vector({5, 5}));
    }

    void aNodeFileNamesTheRequiredNodes()
    {
        const Scratch scratch;
        scratch.write("hosts", "n04\n# a remark\nn[02-03],n04\n");
        const auto cluster = must(EmulatedBackend::create({RandomSite(0).config(), newYear}));
        outputOf(*cluster, fmt::format("sbatch -F {} --wrap 'sleep 60'", scratch.path("hosts")));
        QCOMPARE(outputOf(*cluster, "squeue -h -o %N"), std::string("n[02-04]\n"));
    }
};

TOROID_TEST(PlacementRulesTest)

} // namespace toroid::testing::placement_rules_test

#include "tst_placement_rules.moc"
