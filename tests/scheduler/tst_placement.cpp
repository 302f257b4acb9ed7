// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/block_finder.h"
#include "scheduler/plan/plan.h"
#include "slurmtext/time_text.h"
#include "support/qt_test.h"
#include "support/schedule_checker.h"

#include <bit>

namespace toroid::testing::placement_test {

namespace {

/// A search for a block on a partly taken machine.
struct Puzzle {
    TorusShape machine;
    BlockShape shape;
    Resources taken;
    Bitset required;
    PerDimension<bool> gapsAllowed{};
};

Puzzle randomPuzzle(Dice& dice, const TorusShape& machine)
{
    Puzzle puzzle{machine};
    const int midplanes = machine.midplaneCount();
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        puzzle.shape.extent[dimension] = dice.between(1, std::max(1, machine.size[dimension] - dice.below(3)));
        puzzle.shape.connections[dimension] = dice.oneIn(3) ? Connection::Torus : Connection::Mesh;
        puzzle.gapsAllowed[dimension] = !dice.oneIn(4);
    }
    for (int count = dice.below(midplanes / 2); count > 0; --count)
        puzzle.taken.nodes.insert(dice.below(midplanes));
    for (int count = dice.below(midplanes); count > 0; --count)
        puzzle.taken.cables.insert(dice.below(torusDimensions * midplanes));
    while (dice.oneIn(4))
        puzzle.required.insert(dice.below(midplanes));
    return puzzle;
}

std::vector<int> membersOf(LineMask mask)
{
    std::vector<int> members;
    for (; mask != 0; mask &= mask - 1)
        members.push_back(std::countr_zero(mask));
    return members;
}

/// By the checker's rules.
Resources resourcesOf(const Puzzle& puzzle, const PerDimension<LineMask>& positions)
{
    const auto& machine = puzzle.machine;
    Resources resources;
    for (int midplane = 0; midplane < machine.midplaneCount(); ++midplane) {
        const auto at = machine.coordinateOf(midplane);
        if (!std::ranges::equal(at, positions,
                                [](int place, LineMask mask) { return (mask & positionBit(place)) != 0; }))
            continue;
        resources.nodes.insert(midplane);
        for (int dimension = 0; dimension < torusDimensions; ++dimension) {
            const bool torus = puzzle.shape.connections[dimension] == Connection::Torus;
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

bool suits(const Puzzle& puzzle, int dimension, LineMask positions)
{
    const auto members = membersOf(positions);
    const bool hasGaps = checker::cablesTaken(members, puzzle.machine.size[dimension], false).size() >= members.size();
    return std::ssize(members) == puzzle.shape.extent[dimension] && (puzzle.gapsAllowed[dimension] || !hasGaps);
}

bool solves(const Puzzle& puzzle, const PerDimension<LineMask>& positions)
{
    const auto resources = resourcesOf(puzzle, positions);
    return resources.nodes.containsAll(puzzle.required) && !resources.clashesWith(puzzle.taken);
}

bool bruteForce(const Puzzle& puzzle, PerDimension<LineMask> positions = {}, int dimension = 0)
{
    if (dimension == torusDimensions)
        return solves(puzzle, positions);
    for (auto& mask = positions[dimension]; ++mask <= wholeLine(puzzle.machine.size[dimension]);) {
        if (suits(puzzle, dimension, mask) && bruteForce(puzzle, positions, dimension + 1))
            return true;
    }
    return false;
}

/// A plan written out second by second.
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
            auto free = *search.among - taken.wholeNodes();
            for (const auto& share : taken.shares) {
                if (share.cpus > search.mostSharedCpus.value_or(share.cpus))
                    free.erase(share.node);
            }
            if (taken.nodeCount <= search.mostTaken && free.count() >= search.leastFree)
                return start;
        }
    }

private:
    std::map<Time, Resources> m_taken;
};

/// The node whole, or a part of one of three that all share.
Resources randomResources(Dice& dice, int node)
{
    if (dice.oneIn(2))
        return {.nodes = {node}, .cables = {2 * node}, .nodeCount = dice.between(1, 3)};
    const int shared = 20 + dice.below(3);
    return {.nodes = {shared}, .shares = {{.node = shared, .cpus = dice.between(1, 4), .memoryMb = dice.below(100)}}};
}

std::string sacctLine(int id, int start, int end, const std::string& rest)
{
    const auto at = [](int second) { return formatTime(newYear + Seconds(second)); };
    return fmt::format("{}|{}|{}|{}|{}\n", id, at(0), at(start), at(end), rest);
}

} // namespace

/// Where and when jobs fit, and the checker that judges it.
class PlacementTest : public QObject {
    Q_OBJECT

private slots:
    void planAgreesWithOneKeptBySecond()
    {
        Dice dice(1);
        for (int round = 0; round < 100; ++round) {
            SlowPlan slow;
            std::array<Resources, 4> running;
            std::vector<Plan::Release> releases;
            for (auto end = newYear - Seconds(2); auto& resources : running) {
                resources = randomResources(dice, static_cast<int>(releases.size()));
                releases.push_back({end, Plan::Claim::of(resources)});
                slow.add(resources, {newYear, end});
                end += Seconds(dice.below(8));
            }
            Plan plan(newYear, releases);
            for (int node = 4; node < 16; ++node) {
                const auto from = newYear + Seconds(dice.below(40));
                const TimeSpan span{from, from + Seconds(dice.between(1, 15))};
                const int mostTaken = dice.below(6);
                QVERIFY(plan.takenDuring(span) == slow.takenDuring(span));
                const auto whole = plan.takenDuring(span, Plan::Shares::TakeWholeNodes);
                QVERIFY(whole.shares.empty() && whole.nodes == slow.takenDuring(span).nodes);
                QCOMPARE(plan.staysWithin(mostTaken, span), slow.takenDuring(span).nodeCount <= mostTaken);
                const auto among = Bitset::filled(node) | Bitset{20, 21, 22};
                Plan::Search search{newYear, newYear, mostTaken, &among, among.count() - dice.below(4)};
                if (dice.oneIn(2))
                    search.mostSharedCpus = dice.below(4);
                const auto earliest = search.latest = slow.earliest(span.length(), search);
                const auto endOf = [&](Time start) { return start + span.length(); };
                const auto any = [](Time /*start*/) { return true; };
                QVERIFY(plan.earliest(search, endOf, any) == earliest);
                --search.latest;
                QVERIFY(!plan.earliest(search, endOf, any));

                const auto resources = randomResources(dice, node);
                plan.hold(Plan::Claim::of(resources), span);
                slow.add(resources, span);
                if (dice.oneIn(3)) {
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
        Dice dice(2);
        for (int round = 0; round < rounds; ++round) {
            const auto puzzle = randomPuzzle(dice, machine);
            BlockFinder finder(TorusLines(machine), Bitset::filled(machine.midplaneCount()) - puzzle.taken.nodes,
                               puzzle.taken.cables);
            const auto block = finder.find(puzzle.shape, puzzle.required, puzzle.gapsAllowed);
            QCOMPARE(block.has_value(), bruteForce(puzzle));
            if (!block)
                continue;
            ++found;
            QVERIFY(solves(puzzle, block->positions));
            for (int dimension = 0; dimension < torusDimensions; ++dimension)
                QVERIFY(suits(puzzle, dimension, block->positions[dimension]));
            QVERIFY(resourcesOf(puzzle, block->positions)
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
