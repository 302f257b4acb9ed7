// SPDX-License-Identifier: GPL-3.0-only
// Times the Layouts page's tree on 100,000 entities with every branch unfolded. It paints into an image, as the window
// does with and without OpenGL, and needs no display.
#include "gui/kit/style.h"
#include "gui/pages/layouts/tree_item.h"

#include <QApplication>
#include <QPainter>

#include <benchmark/benchmark.h>
#include <cmath>

using namespace toroid;

namespace {

constexpr int entityCount = 100'000;
constexpr QSize pictureSize(1200, 800);

std::shared_ptr<const EntityPool> poolWithFanOut(int fanOut)
{
    LayoutDescription description{.name = "bench", .keys = {{"Watts"}}};
    for (int entity = 0; entity < entityCount; ++entity) {
        description.entities.push_back({.name = fmt::format("e{}", entity), .type = "Part"});
        if (entity > 0)
            description.entities[(entity - 1) / fanOut].children.push_back(entity);
        if (entity > (entityCount - 2) / fanOut)
            description.entities.back().values.emplace_back().value = std::int64_t{100 + entity * 7 % 300};
    }
    return std::make_shared<const EntityPool>(std::vector{Layout::of(std::move(description)).value()});
}

LayoutContentPtr contentOf(const std::shared_ptr<const EntityPool>& pool)
{
    ClusterState state;
    state.config = std::make_shared<const ClusterConfig>();
    return std::make_shared<const LayoutContent>(state, pool, "bench", LayoutContent::Choice());
}

struct Scene {
    Selection selection;
    LayoutTree tree{selection};
    TreeItem item;
    QImage image{pictureSize, QImage::Format_ARGB32_Premultiplied};

    explicit Scene(const benchmark::State& state)
    {
        item.setSize(pictureSize);
        item.setTree(&tree);
        tree.show(contentOf(poolWithFanOut(static_cast<int>(state.range(0)))));
        tree.unfoldAll();
    }

    void paint()
    {
        image.fill(Qt::transparent);
        QPainter painter(&image);
        item.paint(&painter);
    }
};

void treeScroll(benchmark::State& state)
{
    Scene scene(state);
    double y = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        y = std::fmod(y + 997, scene.item.contentSize().height());
        scene.item.scrollTo({0, y});
        scene.paint();
    }
}

void treeOverview(benchmark::State& state)
{
    Scene scene(state);
    scene.item.fit();
    for ([[maybe_unused]] const auto iteration : state)
        scene.paint();
}

/// Folding a branch costs the same as zooming by one step.
void treeZoom(benchmark::State& state)
{
    Scene scene(state);
    int steps = 1;
    for ([[maybe_unused]] const auto iteration : state) {
        scene.item.zoomBy(steps = -steps);
        scene.paint();
    }
}

void treeSearch(benchmark::State& state)
{
    Scene scene(state);
    for ([[maybe_unused]] const auto iteration : state) {
        scene.tree.search(QStringLiteral("e7"));
        scene.paint();
    }
}

void withFanOuts(benchmark::internal::Benchmark* timing)
{
    timing->Arg(2)->Arg(10)->Arg(100)->Arg(entityCount)->Unit(benchmark::kMillisecond);
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    style::install();
    benchmark::RegisterBenchmark("treeScroll", treeScroll)->Apply(withFanOuts);
    benchmark::RegisterBenchmark("treeOverview", treeOverview)->Apply(withFanOuts);
    benchmark::RegisterBenchmark("treeZoom", treeZoom)->Apply(withFanOuts);
    benchmark::RegisterBenchmark("treeSearch", treeSearch)->Apply(withFanOuts);
    benchmark::RunSpecifiedBenchmarks();
}
