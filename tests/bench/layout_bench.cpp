// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout.h"
#include "layouts/layout_update.h"
#include "support/fixtures.h"

#include <benchmark/benchmark.h>

using namespace toroid;
using namespace toroid::testing;

namespace {

/// Builds a tree of `size` entities, filled level by level with `fanOut` children for each.
Layout treeOf(int size, int fanOut)
{
    LayoutDescription tree{.keys = {{"Watts"}}};
    tree.entities.resize(size);
    for (int entity = 0; entity < size; ++entity) {
        tree.entities[entity].name = fmt::format("e{}", entity);
        tree.entities[entity].values.emplace_back();
        if (entity > 0)
            tree.entities[(entity - 1) / fanOut].children.push_back(entity);
    }
    return must(Layout::of(std::move(tree)));
}

/// Measures one update of a random leaf, including the new sums of its ancestors.
void layoutUpdate(benchmark::State& state)
{
    const auto size = static_cast<int>(state.range(0));
    const auto fanOut = static_cast<int>(state.range(1));
    auto layout = treeOf(size, fanOut);
    Random random(1);
    while (state.KeepRunning()) {
        const LayoutUpdate update{.entities = fmt::format("e{}", random.between((size - 2) / fanOut + 1, size - 1)),
                                  .assignments = {{"Watts", Operation::Sum, "1"}},
                                  .direction = Direction::Up};
        for (const auto& change : must(changesFor(update, layout)))
            layout.write(change);
    }
}

} // namespace

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): the library's way to add one
BENCHMARK(layoutUpdate)->ArgNames({"entities", "fanOut"})->ArgsProduct({{1'000, 100'000}, {10, 100, 100'000}});
