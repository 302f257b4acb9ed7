// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/explanation.h"
#include "hardware/torus/torus_hardware.h"
#include "history/codec/codec.h"
#include "history/file/replay.h"
#include "scheduler/plan/demand.h"
#include "slurmtext/time_text.h"
#include "support/block_audit.h"
#include "support/qt_test.h"

#include <bit>

namespace toroid::testing::blocks_test {

namespace {

struct Case {
    std::string layout;
    Policy policy = Policy::Slurm;
    int seed = 0;
};

/// Returns a cluster of eight midplanes, whose blocks take time to boot and often fail to boot.
std::unique_ptr<EmulatedBackend> clusterFor(const Case& run)
{
    auto config =
        std::make_shared<ClusterConfig>(*configOf(torusConf("bgq[0000x0013]") + "\nFrontendName=front[0-1]\n",
                                                  run.policy, "MloaderImage=/image\nMaxBlockInError=5\n" + run.layout));
    auto torus = config->blueGene();
    torus.controlSystem = {
        .bootTime = Seconds(40), .prologTime = Seconds(5), .epilogTime = Seconds(10), .bootFailurePercent = 35};
    config->torus = torus;
    return must(EmulatedBackend::create({config, newYear}));
}

template <class List>
auto oneOf(Random& random, const List& list)
{
    return list[random.below(static_cast<int>(std::size(list)))];
}

Connections randomConnections(Random& random)
{
    Connections connections{};
    if (random.oneIn(2))
        std::ranges::generate(connections, [&] { return random.oneIn(2) ? Connection::Torus : Connection::Mesh; });
    return connections;
}

std::string randomFault(Random& random, const ClusterState& state)
{
    const auto midplane = oneOf(random, state.config->nodes.list()).name;
    const auto block = state.blocks.empty() ? "none" : oneOf(random, state.blocks).name;
    const int number = random.below(16);
    switch (random.below(10)) {
    case 0: return fmt::format("NodeBoard={}[{}] State=FAIL", midplane, number);
    case 1: return fmt::format("Cable={}:{} State=FAIL", midplane, number < 8 ? 'Y' : 'Z');
    case 2: return fmt::format("SubMPName={}[{}] State={}", midplane, number % 8, random.oneIn(3) ? "FREE" : "ERROR");
    case 3: return fmt::format("NodeName={} Reason=test State={}", midplane, number < 8 ? "DOWN" : "DRAIN");
    case 4:
        return fmt::format("FrontendName=front0 Reason=test State={}",
                           oneOf(random, std::array{"DOWN", "DRAIN", "RESUME"}));
    case 5:
    case 6:
        return fmt::format("ComputeNodes={}[{}{}000x3{}{}] State=FAIL", midplane, number % 4, number / 4, number / 4,
                           random.oneIn(2) ? "000" : "331");
    default:
        return fmt::format("BlockName={} State={}", block,
                           oneOf(random, std::array{"ERROR", "FREE", "RECREATE", "REMOVE", "RESUME"}));
    }
}

void repairAll(EmulatedBackend& cluster)
{
    outputOf(cluster, "scontrol update NodeName=ALL State=IDLE");
    outputOf(cluster, "scontrol update Cable=ALL:Y,ALL:Z State=RESUME");
    for (const auto& midplane : cluster.state().config->nodes.list())
        outputOf(cluster, fmt::format("scontrol update NodeBoard={}[0-15] State=RESUME", midplane.name));
    for (const auto& block : std::vector(cluster.state().blocks))
        runLine(cluster, fmt::format("scontrol update BlockName={} State=RESUME", block.name));
}

void playStep(Random& random, EmulatedBackend& cluster)
{
    const auto& state = cluster.state();
    if (random.oneIn(40)) {
        repairAll(cluster);
    } else if (random.oneIn(8)) {
        runLine(cluster, "scontrol update " + randomFault(random, state));
    } else if (random.below(16) > std::ssize(state.index.queue) + 4) {
        const int size = random.oneIn(2) ? random.between(1, 1 << random.between(3, 9))
                                         : 512 * oneOf(random, std::array{1, 1, 2, 2, 3, 4, 8});
        const auto connections = randomConnections(random);
        const auto wiring = connections == Connections{} ? "" : " --conn-type=" + formatConnections(connections);
        runLine(cluster, fmt::format("sbatch -N {} -t 10{} --wrap 'sleep {}'", size, wiring, 20 * random.below(32)));
    } else {
        outputOf(cluster, fmt::format("advance {}", 30 * random.between(1, 6)));
    }
    must(cluster.commit());
}

/// Returns the number of c-nodes that the job would be given.
int sizeOf(const Job& job)
{
    const int size = job.terms.size.computeNodes;
    return size < midplaneSize ? static_cast<int>(std::bit_ceil<unsigned>(size)) : size;
}

/// Describes a job size on which the allocator and brute force disagree, or returns empty.
std::string disagreement(Random& random, const ClusterState& state)
{
    const auto hardware = Hardware::of(state.config);
    JobRequest request;
    request.connections = randomConnections(random);
    for (const int size : hardware->torus()->jobSizes()) {
        auto demand = demandOf(request, {.size = {std::max(1, size / midplaneSize), size}}, state.partitions.front(),
                               *state.config);
        demand.usable -= state.index.unavailable;
        demand.avoid(state.outage());
        demand.blocks = state.blocks;
        if (const bool found = hardware->place(demand, state.index.busy).has_value();
            found != fitsByBruteForce(size, request.connections, state))
            return fmt::format("at {} the allocator finds {} block of {}", formatTime(state.now), found ? "a" : "no",
                               size);
    }
    return {};
}

void addCases()
{
    const std::string apart =
        "MPs=[0000x0001] Type=MESH\nMPs=[0002x0003] Type=MESH\nMPs=[0010x0011]\nMPs=0012\n"
        "MPs=0013 Type=SMALL 32CNBlocks=2 64CNBlocks=1 128CNBlocks=1 256CNBlocks=1\nIONodesPerMP=16\n";
    const std::string shared = "AllowSubBlockAllocations=YES\n";
    const std::map<std::string, std::string> layouts{
        {"dynamic", "LayoutMode=DYNAMIC\nIONodesPerMP=8\n"},
        {"dynamic-sub", "LayoutMode=DYNAMIC\nIONodesPerMP=8\n" + shared},
        {"static", apart},
        {"static-sub", apart + shared},
        {"overlap", apart
                        + "LayoutMode=OVERLAP\nMPs=[0000x0003]\nMPs=[0001x0012] "
                          "Type=TTTM\nMPs=[0012x0013]\nMPs=0013\nMPs=[0000x0002]\n"},
    };
    QTest::addColumn<Case>("run");
    for (const auto& [name, layout] : layouts) {
        for (const auto policy : {Policy::Slurm, Policy::Easy, Policy::Conservative}) {
            for (int seed = 1; seed <= parseCount(environment("TOROID_SEEDS")).value_or(1); ++seed)
                QTest::newRow(fmt::format("{}/{}/{}", name, keywordFor(policies, policy), seed).c_str())
                    << Case{layout, policy, seed + 1000 * static_cast<int>(policy)};
        }
    }
}

} // namespace

/// Tests the invariants of a BlueGene under random jobs and faults. Each row has a fixed seed; TOROID_SEEDS adds more.
class BlocksTest : public QObject {
    Q_OBJECT

private slots:
    void boardsLieWhereTheHardwareHasThem()
    {
        const auto config = configOf(torusConf("bgq[0000x0001]"));
        const auto nameOf = [&](const Bitset& computeNodes) {
            return formatPlaces(Places::ofComputeNodes(computeNodes), *config);
        };
        std::string origins;
        for (int board = 0; board < boardsPerMidplane; ++board)
            origins += nameOf({board * boardSize}).substr(8, 5) + ' ';
        QCOMPARE(origins,
                 "00000 00200 00020 00220 20000 20200 20020 20220 02000 02200 02020 02220 22000 22200 22020 22220 ");
        QCOMPARE(nameOf(computeNodeRange(0, 768)), "bgq0000,bgq0001[00000x31331]");

        Random random(3);
        for (int round = 0; round < 200; ++round) {
            const auto some = computeNodeRange(random.below(512), random.below(512)) | Bitset{random.below(1024)};
            QVERIFY(must(parsePlaces(nameOf(some), *config)).allComputeNodes() == some);
        }
    }

    void theLargestMachineIsNotEnumerated()
    {
        const auto cluster = must(EmulatedBackend::create({configOf(torusConf("bgq[0000x0ZZ1]")), newYear}));
        outputOf(*cluster, "sbatch -N 512 -w bgq0A00 --wrap a");
        outputOf(*cluster, "sbatch --geometry=1x35x36x2 --conn-type=TMTT --no-rotate --wrap a");
        QCOMPARE(outputOf(*cluster, "squeue -h -S i -o %N"), "bgq0A00\nbgq[0000x09Z1,0B00x0ZZ1]\n");
    }

    void blocksNeverClashAndNoJobIsLeftWaiting_data() { addCases(); }
    void blocksNeverClashAndNoJobIsLeftWaiting()
    {
        QFETCH(const Case, run);
        const auto cluster = clusterFor(run);
        const auto& state = cluster->state();
        Random random(run.seed);
        for (int step = 0; step < 500; ++step) {
            playStep(random, *cluster);
            if (step % 5 == 0)
                QCOMPARE(disagreement(random, state), "");
            if (step % 50 == 0 && !state.index.queue.empty())
                QVERIFY(!explain(state.job(state.index.queue.back()), state).obstacle.empty());
            if (step % 100 != 99)
                continue;
            // The faults stay for a day, during which every job that fits must run.
            outputOf(*cluster, "advance 1d");
            QVERIFY(state.index.running.empty());
            for (const JobId id : state.index.queue)
                QVERIFY2(!fitsByBruteForce(sizeOf(state.job(id)), state.job(id).request->connections, state),
                         outputOf(*cluster, "squeue").c_str());
            repairAll(*cluster);
        }
        must(cluster->commit());

        auto audit = auditBlocks(journalOf(cluster->history()));
        QCOMPARE(audit.faults, "");
        for (const auto* kind : {"small jobs", "large jobs", "failed boots"})
            QVERIFY2(audit.seen[kind] > 5, kind);
        Replay replay(cluster->history());
        must(replay.seek(state.now));
        QVERIFY(codec::encode(replay.state()) == codec::encode(state) && replay.state().index == state.index);
    }

    void cachesChangeNothing_data() { addCases(); }
    void cachesChangeNothing()
    {
        QFETCH(const Case, run);
        const auto journalOfRun = [&] {
            const auto cluster = clusterFor(run);
            Random random(run.seed);
            for (int step = 0; step < 300; ++step)
                playStep(random, *cluster);
            return journalBytes(journalOf(cluster->history()));
        };
        const auto withCaches = journalOfRun();
        const CachesOffScope cachesOff;
        QVERIFY(journalOfRun() == withCaches);
    }

    void theAuditNoticesAClash()
    {
        const auto cluster = clusterFor({"LayoutMode=DYNAMIC\nIONodesPerMP=8\n"});
        outputOf(*cluster, "sbatch -w bgq[0000x0001] -t 10 --wrap a");
        must(cluster->commit());
        auto journal = journalOf(cluster->history());
        auto clashing = cluster->state().blocks.front();
        clashing.name = "clashing";
        clashing.footprint.midplanes = {2, 3};
        journal.push_back({newYear, BlockChanged{clashing}});
        QVERIFY(auditBlocks(journal).faults.find("clashing clashes with RMP") != std::string::npos);
    }
};

TOROID_TEST(BlocksTest)

} // namespace toroid::testing::blocks_test

#include "tst_blocks.moc"
