// SPDX-License-Identifier: GPL-3.0-only
#include "config/check.h"
#include "config/slurm_conf.h"
#include "layouts/layout_editor.h"
#include "support/qt_test.h"

#include <set>

namespace toroid::testing::layouts_test {

namespace {

Result<Layout> read(const std::string& text, const std::string& name = "site")
{
    const auto loaded =
        TRY(loadConfig({{"slurm.conf", "NodeName=n[1-4]\nLayouts=" + name}, {"layouts.d/" + name + ".conf", text}}));
    return loaded.config->layouts.at(0);
}

void commit(Layout& layout, const LayoutEditor& editor)
{
    for (const auto& change : editor.changes())
        layout.write(change);
}

std::string textsOf(const std::vector<const Value*>& values)
{
    Words texts;
    for (const auto* value : values)
        texts.push_back(value != nullptr ? formatValue(*value) : "-");
    return joined(texts, " ");
}

std::string valuesOf(const Layout& layout, const std::string& entities, const std::string& key)
{
    return textsOf(layout.get(must(layout.list(entities)), must(layout.requireKey(key))));
}

constexpr const char* twoRacks = "Root=hall\nEntity=hall Type=Hall Enclosed=r[1-2] Load=0\n"
                                 "Entity=r1 Type=Rack Enclosed=n[1-3] Load=0\nEntity=r2 Type=Rack Enclosed=n4 Load=0\n"
                                 "Entity=n[1-4] Load=[1,2,3,10] Speed=1.5\n";

/// Parents come before their children. Unless it is a tree, some entities have several parents or none, and all have
/// links. Only leaves have a load of their own.
LayoutDescription randomGraph(Random& random, bool isTree)
{
    LayoutDescription graph{.keys = {{"Load"},
                                     {"Total", ValueType::Integer, Formula{.source = 0}},
                                     {"Most", ValueType::Integer, Formula{Formula::Kind::Max, 0}},
                                     {"Rolled"}}};
    graph.entities.resize(random.between(2, 40));
    for (int entity = 1; entity < std::ssize(graph.entities); ++entity) {
        if (!isTree)
            graph.entities[entity].links = {random.below(entity)};
        if (!isTree && random.oneIn(8))
            continue;
        std::set parents{random.below(entity)};
        while (!isTree && random.oneIn(3))
            parents.insert(random.below(entity));
        for (const int parent : parents)
            graph.entities[parent].children.push_back(entity);
    }
    for (auto& entity : graph.entities) {
        for (const int key : entity.children.empty() ? std::vector{0, 3} : std::vector{1, 2, 3})
            entity.values.emplace_back().key = key;
    }
    return graph;
}

void collectLeaves(const LayoutDescription& graph, int entity, std::set<int>& leaves)
{
    if (graph.entities[entity].children.empty())
        leaves.insert(entity);
    for (const int child : graph.entities[entity].children)
        collectLeaves(graph, child, leaves);
}

/// Recounts everything from the leaves' loads.
std::string miscounted(const Layout& layout, const std::map<int, std::int64_t>& loads)
{
    for (int entity = 0; entity < std::ssize(layout.entities()); ++entity) {
        if (loads.contains(entity))
            continue;
        std::set<int> leaves;
        collectLeaves(layout.description(), entity, leaves);
        std::int64_t sum = 0;
        std::int64_t most = loads.at(*leaves.begin());
        for (const int leaf : leaves) {
            sum += loads.at(leaf);
            most = std::max(most, loads.at(leaf));
        }
        const auto found = textsOf(layout.get(entity, std::array{1, 2, 3}));
        if (found != fmt::format("{} {} {}", sum, most, sum))
            return fmt::format("entity {} has {}, and not {} and {}", entity, found, sum, most);
    }
    return {};
}

} // namespace

class LayoutsTest : public QObject {
    Q_OBJECT

private slots:
    void getsAndLists()
    {
        const auto layout = must(read(twoRacks));
        QCOMPARE(valuesOf(layout, "r2,n[1-2]", "load"), "0 1 2");
        QCOMPARE(textsOf(layout.get(must(layout.list("n4")).front(), std::array{0, 1})), "10 1.5");
        QCOMPARE(valuesOf(layout, "hall", "Speed"), "-");
        QCOMPARE(must(layout.list("*", "rack")).size(), 2U);
        QCOMPARE(must(layout.list("*", "Node")).size(), 4U);
        QCOMPARE(std::pair(layout.depth(), layout.fanOut()), std::pair(2, 3));
    }

    void updates_data()
    {
        QTest::addColumn<LayoutUpdate>("update");
        QTest::addColumn<std::string>("expected");
        using enum Direction;
        const auto row = [](const char* name, const char* entities, Operation operation, const char* value,
                            Direction direction, Consolidation consolidation, const std::string& expected) {
            LayoutUpdate update{.entities = entities, .direction = direction, .consolidation = consolidation};
            if (value != nullptr)
                update.assignments = {{"Load", operation, value}};
            else
                update.keys = {"Load"};
            QTest::newRow(name) << update << expected;
        };
        // In the order hall, r1, n1, n2, n3, r2, n4.
        row("set", "n1,r2", Operation::Set, "7", None, {}, "0 0 7 2 3 7 10");
        row("add", "n[1-2]", Operation::Sum, "[10,20]", None, {}, "0 0 11 22 3 0 10");
        row("set and sum up", "n1,n4", Operation::Set, "4", Up, Consolidation::Sum, "13 9 4 2 3 4 4");
        row("mean up", "n1,n4", Operation::Set, "4", Up, Consolidation::Mean, "3 3 4 2 3 4 4");
        row("set up", "n1", Operation::Set, "4", Up, Consolidation::Set, "4 4 4 2 3 0 10");
        row("set down", "r1", Operation::Set, "4", Down, Consolidation::Set, "0 4 4 4 4 0 10");
        row("sum down", "hall", Operation::Set, "21", Down, Consolidation::Sum, "21 11 4 4 3 10 10");
        row("update only the path", "n1", {}, nullptr, Up, Consolidation::Sum, "6 6 1 2 3 0 10");
        row("update and get", "hall", {}, nullptr, None, Consolidation::Sum, "16 6 1 2 3 10 10");
        row("least", "hall", {}, nullptr, None, Consolidation::Min, "1 1 1 2 3 10 10");
    }
    void updates()
    {
        QFETCH(const LayoutUpdate, update);
        QFETCH(const std::string, expected);
        const auto before = must(read(twoRacks));
        auto layout = before;
        for (const auto& change : must(changesFor(update, layout)))
            layout.write(change);
        QCOMPARE(valuesOf(layout, "*", "Load"), expected);
        QCOMPARE(valuesOf(before, "*", "Load"), "0 0 1 2 3 0 10");
    }

    void totalsMatchARecount()
    {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            auto layout = must(Layout::of(randomGraph(random, seed % 4 == 0)));
            std::set<int> leaves;
            for (const int root : layout.roots())
                collectLeaves(layout.description(), root, leaves);
            std::map<int, std::int64_t> loads;
            for (const int leaf : leaves)
                loads[leaf] = 0;
            for (int step = 0; step < 20; ++step) {
                const std::array leaf{*std::next(leaves.begin(), random.below(static_cast<int>(leaves.size())))};
                const std::array<Value, 1> amount{random.between(-50, 100)};
                loads[leaf[0]] += std::get<std::int64_t>(amount[0]);
                LayoutEditor editor(layout);
                must(editor.set(leaf, 0, Operation::Sum, amount));
                must(editor.setAndUpdate(leaf, 3, Operation::Sum, amount, Direction::Up, Consolidation::Sum));
                commit(layout, editor);
                const auto fault = miscounted(layout, loads);
                QVERIFY2(fault.empty(), fmt::format("seed {}: {}", seed, fault).c_str());
            }
        }
    }

    void refusesBadFiles_data()
    {
        addRows({
            {"Entity=a", "site.conf: the layout has no Root"},
            {"Root=b\nEntity=a", "site.conf:1: Root: 'b' is no entity"},
            {"Root=a\nRoot=b\nEntity=a", "site.conf:2: Root: 'b' is no entity"},
            {"Root=a,b\nEntity=b\nEntity=a Enclosed=b", "site.conf:3: Enclosed: b is a root, so a can't enclose it"},
            {"Root=a\nEntity=a Linked=b", "site.conf:2: Linked: 'b' is neither an entity nor a node"},
            {"Root=a\nEntity=a Enclosed=b", "site.conf:2: Enclosed: 'b' is neither an entity nor a node"},
            {"Root=a\nEntity=a Enclosed=b\nEntity=b Enclosed=c\nEntity=c Enclosed=b",
             "site.conf:4: Enclosed: these form a cycle: b > c > b"},
            {"Root=a\nEntity=a Enclosed=a", "site.conf:2: Enclosed: these form a cycle: a > a"},
            {"Root=a\nEntity=a Amps=1 Enclosed=n1\nEntity=n1\nAmps=many",
             "site.conf:4: Amps: 'many' is not a whole number"},
            {"Root=a\nEntity=a Enclosed=n[1-4]\nEntity=n[1-4] Amps=[1,2]",
             "site.conf:3: Amps: 2 values are given for 4"},
            {"Root=a\nAmps=1\nEntity=a", "site.conf:2: Amps: it belongs to no entity"},
            {"Root=a\nEntity=a Type=Hall\nEntity=a Type=Rack", "site.conf:3: Type: a is a Hall already"},
            {"Root=a\nEntity=a All=sum(Amps)", "site.conf:2: All: no entity has the key 'Amps'"},
            {"Root=a\nEntity=a Name=x All=sum(Name)", "site.conf:2: All: sum(Name) works on numbers"},
            {"Root=a\nEntity=a X=sum(Y) Y=sum(X)", "site.conf:2: X: it is calculated from itself"},
            {"Root=a\nEntity=a Enclosed=n[1-", "site.conf:2: Enclosed"},
            {"Root=a\nEntity=a\nEntity=b[1-9000] Enclosed=b[1-9000]", "site.conf:3: Enclosed: a layout may have"},
        });
    }
    void refusesBadFiles()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(errorOf(read(input)), expected);
    }

    void rootsComeInTheirOrderAndBeforeLinkedEntities()
    {
        const auto layout = must(read("Root=b Root=a,b\nEntity=a Enclosed=n1 Linked=c\nEntity=b Enclosed=n[1-2]\n"
                                      "Entity=c Enclosed=n3 Linked=a,c,a\n"));
        const auto namesOf = [&](const std::vector<int>& entities) {
            Words names;
            for (const int entity : entities)
                names.push_back(layout.entities()[entity].name);
            return joined(names, " ");
        };
        QCOMPARE(namesOf(layout.roots()), "b a c");
        QCOMPARE(namesOf(must(layout.list("*"))), "b n1 n2 a c n3");
        QCOMPARE(namesOf(layout.entities()[layout.roots().back()].links), "a");
    }

    void powerKeysAreWholeWatts()
    {
        VERIFY_CONTAINS(errorOf(read("Root=n1\nEntity=n1 MaxWatts=lots", "power")),
                        "power.conf:2: MaxWatts: 'lots' is not");
        VERIFY_CONTAINS(errorOf(read("Root=n1\nEntity=n1 IdleWatts=-5", "power")),
                        "power.conf:2: IdleWatts: -5 is below 0");
    }

    void checkSaysWhatIsNotInUse()
    {
        const std::string plain = "Root=a\nEntity=a Type=Switch Enclosed=n1\nEntity=n1 IdleWatts=5";
        std::string report;
        for (const auto& finding :
             checkConfig({{"slurm.conf", "NodeName=n1\nLayouts=powercap,power,topology,associations"},
                          {"toroid.conf", "Accounts=a"},
                          {"a", ""},
                          {"layouts.d/powercap.conf", plain},
                          {"layouts.d/power.conf", plain},
                          {"layouts.d/topology.conf", plain},
                          {"layouts.d/associations.conf", plain}}))
            report += finding.text() + '\n';
        VERIFY_CONTAINS(report, "powercap.conf:3: IdleWatts has no MaxWatts beside it on n1");
        VERIFY_CONTAINS(report, "power.conf: the power model doesn't read these watts, as Layouts names powercap");
        VERIFY_CONTAINS(report, "topology.conf: this layout is only drawn");
        VERIFY_CONTAINS(report, "associations.conf: this layout is only drawn");
    }

    void aLineGoesOnWithTheEntityAbove()
    {
        const auto layout = must(read("Root=a\nEntity=a Type=Hall\n\nDoors=2 Enclosed=n[1-2]\nPriority=3\n"
                                      "Entity=n[1-2] Type=Leaf\nRole=spare\n"));
        QCOMPARE(valuesOf(layout, "*", "Doors") + ", " + valuesOf(layout, "*", "Role"), "2 - -, - spare spare");
        QCOMPARE(layout.description().priority, 3);
        QCOMPARE(layout.entities().back().type, "Leaf");
    }
};

TOROID_TEST(LayoutsTest)

} // namespace toroid::testing::layouts_test

#include "tst_layouts.moc"
