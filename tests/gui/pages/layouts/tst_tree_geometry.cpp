// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layout_colouring.h"
#include "gui/pages/layouts/tree_geometry.h"
#include "gui/pages/layouts/treemap.h"

#include "support/fixtures.h"
#include "support/test_registry.h"

#include <QTest>

#include <set>

namespace toroid::testing::tree_geometry_test {
namespace {

/// Returns a layout with several roots, shared children and links, in which each leaf has a load.
Layout randomLayout(Random& random)
{
    LayoutDescription description{.name = "random", .keys = {{"Load"}}};
    auto& entities = description.entities;
    entities.resize(random.between(1, 70));
    for (int entity = 0; entity < std::ssize(entities); ++entity) {
        entities[entity].name = fmt::format("e{}", entity);
        std::set<int> parents;
        for (int count = entity == 0 || random.oneIn(15) ? 0 : random.oneIn(4) ? 2 : 1; count > 0; --count)
            parents.insert(random.below(entity / 3 + 1));
        for (const int parent : parents)
            entities[parent].children.push_back(entity);
        if (entity > 0 && random.oneIn(6))
            entities[entity].links.push_back(random.below(entity));
    }
    for (auto& entity : entities) {
        if (entity.children.empty())
            entity.values.push_back({0, std::int64_t{random.between(1, 99)}});
    }
    return required(Layout::of(std::move(description)));
}

Layout layoutWithFanOut(int size, int fanOut)
{
    LayoutDescription description{.name = "even"};
    for (int entity = 0; entity < size; ++entity) {
        description.entities.push_back({.name = fmt::format("e{}", entity)});
        if (entity > 0)
            description.entities[(entity - 1) / fanOut].children.push_back(entity);
    }
    return required(Layout::of(std::move(description)));
}

TreeGeometry geometryOf(const Layout& layout, const Bitset& unfolded, int zoomLevel)
{
    return {layout,
            {.unfolded = unfolded,
             .branchWidths = std::vector<double>(layout.depth() + 1, 80),
             .leafWidth = 70,
             .viewWidth = 600,
             .zoomLevel = zoomLevel}};
}

void addReachable(const Layout& layout, int entity, const Bitset& unfolded, std::set<int>& found)
{
    if (!found.insert(entity).second || !unfolded.contains(entity))
        return;
    for (const int child : layout.entities()[entity].children)
        addReachable(layout, child, unfolded, found);
}

void verifyEdgesFrom(int entity, const Layout& layout, const TreeGeometry& geometry)
{
    const int box = geometry.placeOf(entity).box;
    const QRectF view({}, geometry.size());
    for (const int child : layout.entities()[entity].children) {
        const int childBox = geometry.placeOf(child).box;
        QVERIFY(geometry.boxes()[childBox].parent == box
                || std::ranges::count(geometry.sharedEdges(), std::pair(box, childBox)) == 1);
        QVERIFY(geometry.areaOfEntity(entity, view).right() < geometry.areaOfEntity(child, view).left());
    }
}

} // namespace

class TreeGeometryTest : public QObject {
    Q_OBJECT

private slots:
    void eachUnfoldedEntityHasOnePlaceAndAllItsEdges()
    {
        for (int seed = 0; seed < 120; ++seed) {
            Random random(seed);
            const auto layout = randomLayout(random);
            Bitset unfolded;
            for (int entity = 0; entity < std::ssize(layout.entities()); ++entity) {
                if (!random.oneIn(5))
                    unfolded.insert(entity);
            }
            std::set<int> shown;
            for (const int root : layout.roots())
                addReachable(layout, root, unfolded, shown);

            const auto geometry = geometryOf(layout, unfolded, random.between(0, TreeZoom::smallestLegible));
            const QRectF view({}, geometry.size());
            QCOMPARE(geometry.placedCount(), std::ssize(shown));
            for (const int entity : shown) {
                const auto area = geometry.areaOfEntity(entity, view);
                QVERIFY(view.contains(area));
                QCOMPARE(geometry.entityAt(area.center(), view), entity);
                const auto overlaps = [&](int other) { return geometry.areaOfEntity(other, view).intersects(area); };
                QCOMPARE(std::ranges::count_if(shown, overlaps), 1);
                if (unfolded.contains(entity))
                    verifyEdgesFrom(entity, layout, geometry);
                for (const int target : layout.entities()[entity].links)
                    QVERIFY(!shown.contains(target)
                            || std::ranges::count(geometry.links(), std::pair(target, entity)) == 1);
            }
        }
    }

    void totalsCountEachLeafOnce()
    {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const EntityPool pool({randomLayout(random)});
            const auto& layout = pool.layouts().front();
            const auto all = Bitset::filled(static_cast<int>(layout.entities().size()));
            const LayoutColouring sums(pool, layout, "Load");
            const LayoutColouring means(pool, layout, "Load", LayoutColouring::Total::Mean);
            for (const int entity : all) {
                std::set<int> leaves;
                addReachable(layout, entity, all, leaves);
                std::erase_if(leaves, [&](int other) { return !layout.entities()[other].children.empty(); });
                double sum = 0;
                for (const int leaf : leaves)
                    sum += numberOf(*layout.get(leaf, 0));
                QCOMPARE(sums.leafCountOf(entity), std::ssize(leaves));
                QCOMPARE(sums.amountOf(entity), sum);
                QCOMPARE(means.amountOf(entity), sum / static_cast<double>(leaves.size()));
            }
        }
    }

    void spinesOfAFatTreeShareTheirRows()
    {
        const auto layout = required(Layout::of(
            {.name = "fat", .entities = {{"s1", "", {2, 3, 4}}, {"s2", "", {2, 3, 4}}, {"a"}, {"b"}, {"c"}}}));
        const auto geometry = geometryOf(layout, {0, 1}, TreeZoom::leafBoxes);
        const auto middleOf = [&](int entity) { return geometry.areaOfEntity(entity, {0, 0, 600, 400}).center().y(); };
        QVERIFY(middleOf(0) < middleOf(3) && middleOf(3) < middleOf(1) && middleOf(1) < middleOf(4));
    }

    void theViewLimitsTheWorkAndKeepsItsBranchesInSight()
    {
        constexpr int size = 20'000;
        const auto layout = layoutWithFanOut(size, 3);
        for (const int level : {TreeZoom::leafBoxes, TreeZoom::comfortable, 18}) {
            const auto geometry = geometryOf(layout, Bitset::filled(size), level);
            const QRectF view(0, std::floor(geometry.size().height() / 3), 2000, 100);
            const auto boxes = geometry.boxesIn(view);
            QVERIFY(!boxes.empty());
            QVERIFY(std::ssize(boxes) <= 2 * view.height() * layout.depth());
            QVERIFY(view.intersects(geometry.areaOfEntity(0, view)));
        }
    }

    void equalTilesLineUpInReadingOrder()
    {
        const auto tiles = equalTiles(32, {10, 20, 160, 80});
        for (int index = 0; index < 32; ++index) {
            const auto [row, column] = std::div(index, 8);
            QCOMPARE(tiles[index], QRectF(10 + 20 * column, 20 + 20 * row, 20, 20));
        }
        std::set<double> widths;
        for (const auto& tile : Treemap::of(layoutWithFanOut(1 + 23, 23), 0, {0, 0, 330, 210}).tiles)
            widths.insert(tile.area.width());
        QCOMPARE(widths, (std::set<double>{55, 330}));
    }
};

TOROID_TEST(TreeGeometryTest)

} // namespace toroid::testing::tree_geometry_test

#include "tst_tree_geometry.moc"
