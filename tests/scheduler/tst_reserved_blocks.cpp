// SPDX-License-Identifier: GPL-3.0-only
#include "support/qt_test.h"

#include <map>

namespace toroid::testing::reserved_blocks_test {

namespace {

struct Case {
    std::string layout;
    /// Whether midplanes are added and removed one by one, which leaves sets that are no box.
    bool changesSingleMidplanes = true;
    /// The smallest job, in midplanes, that is sure to get a block that lies wholly within its reservation.
    int smallestJob = 1;
    Policy policy = Policy::Slurm;
    int seed = 0;
};

constexpr int lineLength = 4;
constexpr int midplaneCount = 8;
constexpr int startsToCheck = 20;

/// Returns a cluster of two lines of four midplanes, whose blocks take time to boot.
std::unique_ptr<EmulatedBackend> clusterFor(const Case& run)
{
    auto config = std::make_shared<ClusterConfig>(
        *configOf(torusConf("bgq[0000x0013]"), run.policy, "MloaderImage=/image\nIONodesPerMP=16\n" + run.layout));
    auto torus = config->blueGene();
    torus.controlSystem = {.bootTime = Seconds(20), .prologTime = Seconds(5), .epilogTime = Seconds(10)};
    config->torus = torus;
    return must(EmulatedBackend::create({config, newYear}));
}

std::string randomBox(Random& random, const ClusterState& state)
{
    const int first = random.below(lineLength);
    const int length = random.between(1, 3);
    const int lines = random.between(1, 3);
    Bitset box;
    for (int step = 0; step < length; ++step) {
        if (lines != 1)
            box.insert((first + step) % lineLength);
        if (lines != 2)
            box.insert(lineLength + (first + step) % lineLength);
    }
    return state.config->nodes.format(box);
}

/// Many of these commands are refused, because a job or the other reservation is in the way.
std::string randomReservationCommand(Random& random, const Case& run, const ClusterState& state)
{
    const auto* name = random.oneIn(2) ? "left" : "right";
    if (state.findReservation(name) == nullptr) {
        const auto box = randomBox(random, state);
        const int delay = random.below(3) * 5;
        return fmt::format("scontrol create reservation ReservationName={} Users=root Nodes={} StartTime=now+{}minutes "
                           "Duration=40{}",
                           name, box, delay, random.oneIn(3) ? " Flags=DAILY" : "");
    }
    const auto update = fmt::format("scontrol update ReservationName={} ", name);
    const auto& midplane = state.config->nodes[random.below(midplaneCount)].name;
    switch (random.below(run.changesSingleMidplanes ? 6 : 4)) {
    case 0: return random.oneIn(2) ? update + "Flags=DAILY" : fmt::format("scontrol delete ReservationName={}", name);
    case 1: return update + "StartTime=now";
    case 2: return update + "Duration+=10";
    case 3: return update + "Nodes=" + randomBox(random, state);
    case 4: return update + "Nodes+=" + midplane;
    default: return update + "Nodes-=" + midplane;
    }
}

std::string randomOutsideJob(Random& random)
{
    constexpr std::array sizes{64, 512, 1024, 1024, 1024, 1536, 2048};
    constexpr std::array wirings{"", " --conn-type=TORUS", " --conn-type=MESH"};
    const int size = sizes.at(random.below(sizes.size()));
    const auto* wiring = wirings.at(random.below(wirings.size()));
    return fmt::format("sbatch -N {}{} -t {} --wrap 'sleep 9999'", size, wiring, random.between(2, 30));
}

/// Submits a job, and returns whether it has started a minute later. The job is then cancelled.
bool startsPromptly(EmulatedBackend& cluster, int midplanes, const std::string& options)
{
    const auto before = cluster.state().lastJobId;
    runLine(cluster, fmt::format("sbatch -N {} -t 2 {} --wrap 'sleep 9999'", midplanes * midplaneSize, options));
    const auto id = cluster.state().lastJobId;
    if (id == before)
        return false;
    outputOf(cluster, "advance 61");
    const bool hasStarted = cluster.state().job(id).started.has_value();
    outputOf(cluster, fmt::format("scancel {}", id));
    return hasStarted;
}

/// Asks a machine without jobs or reservations whether these midplanes make a block of that size.
bool startsOnIdleMachine(const Case& run, int midplanes, const Bitset& allowed)
{
    const auto idle = clusterFor(run);
    const auto others = Bitset::filled(midplaneCount) - allowed;
    return startsPromptly(*idle, midplanes, others.empty() ? "" : "-x " + idle->state().config->nodes.format(others));
}

} // namespace

/// Tests that a reservation's midplanes can be made into blocks, whatever else runs. TOROID_SEEDS adds more seeds.
class ReservedBlocksTest : public QObject {
    Q_OBJECT

private slots:
    void aReservationsOwnJobAlwaysStarts_data()
    {
        const std::string dynamic = "LayoutMode=DYNAMIC\n";
        const std::string shared = "AllowSubBlockAllocations=YES\n";
        const std::string apart =
            "MPs=[0000x0001] Type=MESH\nMPs=[0002x0003] Type=MESH\nMPs=[0010x0011]\nMPs=0012\nMPs=0013\n";
        const auto overlap = apart
                             + "LayoutMode=OVERLAP\nMPs=[0000x0001]\nMPs=[0002x0003]\nMPs=[0012x0013]\n"
                               "MPs=[0001x0012]\nMPs=[0000x0010]\nMPs=[0003x0013]\n";
        const std::map<std::string, Case> cases{
            {"dynamic", {dynamic}},
            {"dynamic-sub", {dynamic + shared}},
            {"mesh", {dynamic + "DefaultConnType=MESH\n", false}},
            {"no-passthrough", {dynamic + "DefaultConnType=MESH\nDenyPassthrough=ALL\n"}},
            {"static-sub", {apart + shared}},
            {"overlap", {overlap}},
            {"overlap-sub", {overlap + shared, true, 2}},
        };
        QTest::addColumn<Case>("run");
        for (auto [name, run] : cases) {
            for (const auto policy : {Policy::Slurm, Policy::Easy, Policy::Conservative}) {
                for (int seed = 1; seed <= parseCount(environment("TOROID_SEEDS")).value_or(1); ++seed) {
                    run.policy = policy;
                    run.seed = seed + 1000 * static_cast<int>(policy);
                    QTest::newRow(fmt::format("{}/{}/{}", name, keywordFor(policies, policy), seed).c_str()) << run;
                }
            }
        }
    }

    void aReservationsOwnJobAlwaysStarts()
    {
        QFETCH(const Case, run);
        const auto cluster = clusterFor(run);
        const auto& state = cluster->state();
        Random random(run.seed);
        int startCount = 0;
        for (int step = 0; step < 2000 && startCount < startsToCheck; ++step) {
            runLine(*cluster, randomReservationCommand(random, run, state));
            // The jump lands shortly before the next occurrence of a daily reservation.
            if (random.oneIn(30))
                outputOf(*cluster, "advance 1400m");
            if (state.index.queue.size() < 4)
                runLine(*cluster, randomOutsideJob(random));
            outputOf(*cluster, fmt::format("advance {}", random.between(1, 300)));

            for (const auto& reservation : std::vector(state.reservations)) {
                const int count = reservation.nodes.count();
                const int size = random.oneIn(2) ? count : random.between(std::min(run.smallestJob, count), count);
                if (!reservation.isActive(state.now) || !reservation.isActive(state.now + std::chrono::minutes(6))
                    || size < run.smallestJob || !startsOnIdleMachine(run, size, reservation.nodes))
                    continue;
                const auto before = outputOf(*cluster, "squeue") + outputOf(*cluster, "scontrol show reservation");
                QVERIFY2(startsPromptly(*cluster, size, "--uid=root --reservation=" + reservation.name),
                         fmt::format("{} midplanes in {}\n{}", size, reservation.name, before).c_str());
                ++startCount;
            }
        }
        QVERIFY(startCount >= startsToCheck);
    }
};

TOROID_TEST(ReservedBlocksTest)

} // namespace toroid::testing::reserved_blocks_test

#include "tst_reserved_blocks.moc"
