// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/block_finder.h"
#include "scheduler/plan/plan.h"
#include "slurmtext/time_text.h"
#include "support/qt_test.h"
#include "support/schedule_checker.h"

#include <bit>

namespace toroid::testing::placement_test {

namespace {

/// A BlockProblem is a search for a block on a partly busy machine.
struct BlockProblem {
    TorusShape machine;
    BlockShape shape;
    Resources taken;
    Bitset required;
    PerDimension<bool> gapsAllowed{};
};

BlockProblem randomProblem(Random& random, const TorusShape& machine)
{
    BlockProblem problem{machine};
    const int midplanes = machine.midplaneCount();
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        problem.shape.extent[dimension] = random.between(1, std::max(1, machine.size[dimension] - random.below(3)));
        problem.shape.connections[dimension] = random.oneIn(3) ? Connection::Torus : Connection::Mesh;
        problem.gapsAllowed[dimension] = !random.oneIn(4);
    }
    for (int count = random.below(midplanes / 2); count > 0; --count)
        problem.taken.nodes.insert(random.below(midplanes));
    for (int count = random.below(midplanes); count > 0; --count)
        problem.taken.cables.insert(random.below(torusDimensions * midplanes));
    while (random.oneIn(4))
        problem.required.insert(random.below(midplanes));
    return problem;
}

std::vector<int> membersOf(LineMask mask)
{
    std::vector<int> members;
    for (; mask != 0; mask &= mask - 1)
        members.push_back(std::countr_zero(mask));
    return members;
}

/// Returns the block's midplanes and cables by the checker's rules, not the allocator's.
Resources resourcesOf(const BlockProblem& problem, const PerDimension<LineMask>& positions)
{
    const auto& machine = problem.machine;
    Resources resources;
    for (int midplane = 0; midplane < machine.midplaneCount(); ++midplane) {
        const auto at = machine.coordinateOf(midplane);
        if (!std::ranges::equal(at, positions,
                                [](int place, LineMask mask) { return (mask & positionBit(place)) != 0; }))
            continue;
        resources.nodes.insert(midplane);
        for (int dimension = 0; dimension < torusDimensions; ++dimension) {
            const bool torus = problem.shape.connections[dimension] == Connection::Torus;
            for (const int cable :
                 checker::cablesTaken(membersOf(positions[dimension]), machine.size[dimension], torus)) {
                auto origin = at;
                origin[dimension] = cable;
                resources.cables.insert(machine.indexOf({machine.midplaneAt(origin), dimension}));
            }
        }
    }
    return resources;
}

bool suits(const BlockProblem& problem, int dimension, LineMask positions)
{
    const auto members = membersOf(positions);
    const bool hasGaps = checker::cablesTaken(members, problem.machine.size[dimension], false).size() >= members.size();
    return std::ssize(members) == problem.shape.extent[dimension] && (problem.gapsAllowed[dimension] || !hasGaps);
}

bool solves(const BlockProblem& problem, const PerDimension<LineMask>& positions)
{
    const auto resources = resourcesOf(problem, positions);
    return resources.nodes.containsAll(problem.required) && !resources.clashesWith(problem.taken);
}

bool bruteForce(const BlockProblem& problem, PerDimension<LineMask> positions = {}, int dimension = 0)
{
    if (dimension == torusDimensions)
        return solves(problem, positions);
    for (auto& mask = positions[dimension]; ++mask <= wholeLine(problem.machine.size[dimension]);) {
        if (suits(problem, dimension, mask) && bruteForce(problem, positions, dimension + 1))
            return true;
    }
    return false;
}

/// A SlowPlan stores every second separately, as a reference for Plan.
class SlowPlan {
public:
    void add(const Resources& resources, TimeSpan span)
    {
        for (auto time = span.from; time < span.until; ++time)
            m_taken[time] += resources;
    }

    void remove(const Resources& resources, TimeSpan span)
    {
        for (auto time = span.from; time < span.until; ++time)
            m_taken[time] -= resources;
    }

    Resources takenDuring(TimeSpan span)
    {
        Resources taken;
        for (auto time = span.from; time < span.until; ++time)
            taken.raiseToMax(m_taken[time]);
        return taken;
    }

    Time earliest(Seconds length, const Plan::Search& search)
    {
        for (auto start = newYear;; ++start) {
            const auto taken = takenDuring({start, start + length});
            auto free = *search.candidateNodes - taken.wholeNodes();
            for (const auto& share : taken.shares) {
                if (share.cpus > search.maxSharedCpus.value_or(share.cpus))
                    free.erase(share.node);
            }
            if (taken.nodeCount <= search.maxTakenNodes && free.count() >= search.minFreeNodes)
                return start;
        }
    }

private:
    std::map<Time, Resources> m_taken;
};

/// Returns either the whole node, or a part of one of three nodes that all jobs share.
Resources randomResources(Random& random, int node)
{
    if (random.oneIn(2))
        return {.nodes = {node}, .cables = {2 * node}, .nodeCount = random.between(1, 3)};
    const int shared = 20 + random.below(3);
    return {.nodes = {shared},
            .shares = {{.node = shared, .cpus = random.between(1, 4), .memoryMb = random.below(100)}}};
}

std::string sacctLine(int id, int start, int end, const std::string& rest)
{
    const auto at = [](int second) { return formatTime(newYear + Seconds(second)); };
    return fmt::format("{}|{}|{}|{}|{}\n", id, at(0), at(start), at(end), rest);
}

} // namespace

/// Tests the plan and the block finder against slow references, and tests the schedule checker itself.
class PlacementTest : public QObject {
    Q_OBJECT

private slots:
    void planAgreesWithOneKeptBySecond()
    {
        Random random(1);
        for (int round = 0; round < 100; ++round) {
            SlowPlan slow;
            std::array<Resources, 4> running;
            std::vector<Plan::Release> releases;
            for (auto end = newYear - Seconds(2); auto& resources : running) {
                resources = randomResources(random, static_cast<int>(releases.size()));
                releases.push_back({end, Plan::Claim::of(resources)});
                slow.add(resources, {newYear, end});
                end += Seconds(random.below(8));
            }
            Plan plan(newYear, releases);
            for (int node = 4; node < 16; ++node) {
                const auto from = newYear + Seconds(random.below(40));
                const TimeSpan span{from, from + Seconds(random.between(1, 15))};
                const int maxTakenNodes = random.below(6);
                QVERIFY(plan.takenDuring(span) == slow.takenDuring(span));
                const auto whole = plan.takenDuring(span, Plan::Shares::TakeWholeNodes);
                QVERIFY(whole.shares.empty() && whole.nodes == slow.takenDuring(span).nodes);
                QCOMPARE(plan.nodeCountStaysWithin(maxTakenNodes, span),
                         slow.takenDuring(span).nodeCount <= maxTakenNodes);
                const auto candidateNodes = Bitset::filled(node) | Bitset{20, 21, 22};
                Plan::Search search{newYear, newYear, maxTakenNodes, &candidateNodes,
                                    candidateNodes.count() - random.below(4)};
                if (random.oneIn(2))
                    search.maxSharedCpus = random.below(4);
                const auto earliest = search.latest = slow.earliest(span.length(), search);
                const auto endOf = [&](Time start) { return start + span.length(); };
                const auto any = [](Time /*start*/) { return true; };
                QVERIFY(plan.earliest(search, endOf, any) == earliest);
                --search.latest;
                QVERIFY(!plan.earliest(search, endOf, any));

                const auto resources = randomResources(random, node);
                plan.hold(Plan::Claim::of(resources), span);
                slow.add(resources, span);
                if (random.oneIn(3)) {
                    plan.release(Plan::Claim::of(resources), span);
                    slow.remove(resources, span);
                }
            }
        }
    }

    void finderFindsABlockExactlyWhenThereIsOne_data()
    {
        QTest::addColumn<std::string>("size");
        for (const char* size : {"1x1x1x8", "1x1x4x4", "2x2x2x2", "1x2x3x4", "5x1x2x1", "1x6x1x5", "4x4x1x2"})
            QTest::newRow(size) << std::string(size);
    }
    void finderFindsABlockExactlyWhenThereIsOne()
    {
        QFETCH(const std::string, size);
        const TorusShape machine{must(parseGeometry(size))};
        constexpr int rounds = 600;
        int found = 0;
        Random random(2);
        for (int round = 0; round < rounds; ++round) {
            const auto problem = randomProblem(random, machine);
            BlockFinder finder(TorusLines(machine), Bitset::filled(machine.midplaneCount()) - problem.taken.nodes,
                               problem.taken.cables);
            const auto block = finder.find(problem.shape, problem.required, problem.gapsAllowed);
            QCOMPARE(block.has_value(), bruteForce(problem));
            if (!block)
                continue;
            ++found;
            QVERIFY(solves(problem, block->positions));
            for (int dimension = 0; dimension < torusDimensions; ++dimension)
                QVERIFY(suits(problem, dimension, block->positions[dimension]));
            QVERIFY(resourcesOf(problem, block->positions)
                    == Resources({block->midplanes(machine), block->cables(machine)}));
        }
        QVERIFY(found > rounds / 10 && found < rounds * 9 / 10);
    }

    void checkerJudgesBlocks_data()
    {
        const auto together = [](const std::string& first, const std::string& second) {
            return sacctLine(1, 0, 10, first) + sacctLine(2, 5, 15, second);
        };
        addRows({
            {together("1024|b[0000x0001]|T,T,T,M", "1024|b[0002x0003]|T,T,T,M"), ""},
            {together("1024|b[0000,0003]|T,T,T,M", "1024|b[0001x0002]|T,T,T,M"), ""},
            {together("1024|b[0000x0001]|T,T,T,T", "512|b0002|T,T,T,T"), ""},
            {together("1024|b[0000x0001]|T,T,T,T", "1024|b[0012x0013]|T,T,T,T"), ""},
            {together("512|b0000|T,T,T,T", "1024|b[0000x0001]|T,T,T,M"), "job 2 shares b0000 with job 1\n"},
            {together("1024|b[0000x0001]|T,T,T,T", "1024|b[0002x0003]|T,T,T,M"),
             "job 2 shares cable 2 of line 000* with job 1\n"},
            {together("1024|b[0000,0002]|T,T,T,M", "1024|b[0001,0003]|T,T,T,M"),
             "job 2 shares cable 1 of line 000* with job 1\n"},
            {together("1|b0000[00000]|T,T,T,T", "2|b0000[00010x00011]|T,T,T,T"), ""},
            {together("1|b0000[00011]|T,T,T,T", "2|b0000[00010x00011]|T,T,T,T"),
             "job 2 shares b000000011 with job 1\n"},
            {together("1|b0000[00000]|T,T,T,T", "512|b0000|T,T,T,T"), "job 2 shares a part of b0000 with job 1\n"},
            {sacctLine(1, 0, 10, "1024|b[0000,0011]|T,T,T,T"), "job 1 is no Cartesian product\n"},
            {sacctLine(1, 0, 10, "1024|b0000|T,T,T,T"), "job 1 has the wrong size\n"},
            {sacctLine(1, 0, 10, "512|b0004|T,T,T,T"), "job 1 lies outside the machine\n"},
            {sacctLine(1, 0, 10, "512|b0000|T,T,T,M"), "job 1 has an impossible connection type\n"},
        });
    }
    void checkerJudgesBlocks()
    {
        QFETCH(const std::string, input);
        QTEST(checker::check(input, checker::Shape{1, 1, 2, 4}).faults, "expected");
    }

    void checkerJudgesNodes_data()
    {
        const auto first = sacctLine(1, 0, 10, "4|login,n[08-10]|");
        addRows({
            {first + sacctLine(2, 10, 20, "1|n09|"), ""},
            {first + sacctLine(2, 9, 20, "1|n9|"), ""},
            {first + sacctLine(2, 9, 20, "2|n[01,09]|"), "job 2 shares n09 with job 1\n"},
            {first + sacctLine(2, 5, 5, "1|login|"), "job 2 shares login with job 1\n"},
            {sacctLine(1, -1, 5, "1|n1|"), "job 1 has its times out of order\n"},
        });
    }
    void checkerJudgesNodes()
    {
        QFETCH(const std::string, input);
        QTEST(checker::check(input).faults, "expected");
    }
};

TOROID_TEST(PlacementTest)

} // namespace toroid::testing::placement_test

#include "tst_placement.moc"
