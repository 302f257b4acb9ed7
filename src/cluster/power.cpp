// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/power.h"

#include "cluster/node.h"
#include "cluster/resources.h"
#include "layouts/layout.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// A layout gives up to this many CPU frequencies, as Cpufreq1 to Cpufreq8.
constexpr int maxFrequencySteps = 8;
/// No step is slower, so this selects a node's slowest step.
constexpr std::int64_t slowestKilohertz = 1;
/// This is more than any node draws, yet the sum over a million nodes doesn't overflow.
constexpr double maxNodeWatts = 1e9;

/// Reads ratings from nodes, or from the cores that they enclose.
class RatingReader {
public:
    explicit RatingReader(const Layout& layout)
        : m_layout(layout)
    {
        for (int step = 1; step <= maxFrequencySteps; ++step)
            m_stepKeys.emplace_back(layout.findKey(fmt::format("Cpufreq{}", step)),
                                    layout.findKey(fmt::format("Cpufreq{}Watts", step)));
    }

    [[nodiscard]] PowerModel::Rating ratingOf(int entity) const
    {
        PowerModel::Rating rating;
        rating.idle = clampedTotal(entity, m_idleKey).value_or(clampedTotal(entity, m_idleCoreKey).value_or(0));
        rating.busy = std::max(rating.idle,
                               clampedTotal(entity, m_maxKey).value_or(clampedTotal(entity, m_maxCoreKey).value_or(0)));
        rating.down = clampedTotal(entity, m_downKey).value_or(rating.idle);
        rating.poweredDown = clampedTotal(entity, m_powerSaveKey).value_or(rating.down);

        const auto count = stepCount(entity);
        for (int step = 0; step < count; ++step) {
            const auto kilohertz = ownOrFirstChildValue(entity, m_stepKeys[step].first);
            if (const auto watts = clampedTotal(entity, m_stepKeys[step].second); watts && kilohertz && *kilohertz > 0)
                rating.steps.push_back({*kilohertz, std::clamp(*watts, rating.idle, rating.busy)});
        }
        std::ranges::sort(rating.steps);
        return rating;
    }

    /// Describes the values that ratingOf() silently clamps or fills in, so that jobs draw other watts than the layout
    /// says.
    [[nodiscard]] Words faultsOf(int entity) const
    {
        const auto idleKey = clampedTotal(entity, m_idleKey) ? m_idleKey : m_idleCoreKey;
        std::vector busyKeys{clampedTotal(entity, m_maxKey) ? m_maxKey : m_maxCoreKey};
        const auto count = stepCount(entity);
        for (int step = 0; step < count; ++step) {
            if (ownOrFirstChildValue(entity, m_stepKeys[step].first).value_or(0) > 0)
                busyKeys.push_back(m_stepKeys[step].second);
        }

        Words faults;
        const auto checkRange = [&](Key key) {
            if (const auto watts = total(entity, key); watts && (*watts < 0 || *watts > maxNodeWatts))
                faults.push_back(fmt::format("{} is not between 0 and {:.0f}", describe(entity, key), maxNodeWatts));
        };
        for (const auto key : {idleKey, m_downKey, m_powerSaveKey})
            checkRange(key);
        if (clampedTotal(entity, idleKey) > 0 && !clampedTotal(entity, busyKeys.front()))
            faults.emplace_back("IdleWatts has no MaxWatts beside it");
        for (const auto key : busyKeys) {
            checkRange(key);
            if (const auto watts = clampedTotal(entity, key); watts && watts < clampedTotal(entity, idleKey))
                faults.push_back(fmt::format("{} is below {}", describe(entity, key), describe(entity, idleKey)));
        }
        return faults;
    }

private:
    /// A key's number in the layout, or nothing if the layout lacks the key.
    using Key = std::optional<int>;

    [[nodiscard]] std::string describe(int entity, Key key) const
    {
        return fmt::format("{} ({:.0f})", m_layout.keys()[key.value_or(0)].name, total(entity, key).value_or(0));
    }

    [[nodiscard]] std::int64_t stepCount(int entity) const
    {
        return std::min<std::int64_t>(ownOrFirstChildValue(entity, m_stepCountKey).value_or(maxFrequencySteps),
                                      maxFrequencySteps);
    }

    [[nodiscard]] std::optional<double> total(int entity, Key key) const
    {
        return key ? m_layout.total(entity, *key) : std::nullopt;
    }

    /// Returns total() as a whole number between 0 and maxNodeWatts.
    [[nodiscard]] std::optional<std::int64_t> clampedTotal(int entity, Key key) const
    {
        const auto exact = total(entity, key);
        return exact ? std::optional(static_cast<std::int64_t>(std::clamp(*exact, 0.0, maxNodeWatts))) : std::nullopt;
    }

    /// Returns the entity's own value, or else that of its first child, and so on down.
    [[nodiscard]] std::optional<std::int64_t> ownOrFirstChildValue(int entity, Key key) const
    {
        if (!key || m_layout.get(entity, *key) != nullptr)
            return clampedTotal(entity, key);
        const auto& children = m_layout.entities()[entity].children;
        return children.empty() ? std::nullopt : ownOrFirstChildValue(children.front(), key);
    }

    const Layout& m_layout;
    Key m_idleKey = m_layout.findKey("IdleWatts");
    Key m_maxKey = m_layout.findKey("MaxWatts");
    Key m_idleCoreKey = m_layout.findKey("IdleCoreWatts");
    Key m_maxCoreKey = m_layout.findKey("MaxCoreWatts");
    Key m_downKey = m_layout.findKey("DownWatts");
    Key m_powerSaveKey = m_layout.findKey("PowerSaveWatts");
    Key m_stepCountKey = m_layout.findKey("NumFreqChoices");
    /// For each N, the keys CpufreqN and CpufreqNWatts.
    std::vector<std::pair<Key, Key>> m_stepKeys;
};

} // namespace

const PowerModel::FrequencyStep& PowerModel::Rating::stepAt(std::int64_t kilohertz) const
{
    if (kilohertz == 0)
        return steps.back();
    const auto fasterStep = std::ranges::upper_bound(steps, kilohertz, {}, &FrequencyStep::kilohertz);
    return fasterStep == steps.begin() ? *fasterStep : *std::prev(fasterStep);
}

std::int64_t PowerModel::Rating::extraWattsAt(std::int64_t kilohertz) const
{
    return (kilohertz == 0 || steps.empty() ? busy : stepAt(kilohertz).watts) - idle;
}

PowerModel PowerModel::of(const Layout& layout, const NodeTable& nodes)
{
    const RatingReader reader(layout);
    std::map<Rating, Bitset> nodesByRating;
    for (int node = 0; node < nodes.count(); ++node) {
        const auto entity = layout.findEntity(nodes[node].name);
        nodesByRating[entity ? reader.ratingOf(*entity) : Rating()].insert(node);
    }

    PowerModel model;
    for (const auto& [rating, members] : nodesByRating) {
        const auto floor = std::max({rating.idle, rating.down, rating.poweredDown});
        model.floorWatts += floor * members.count();
        model.maxWatts += (floor + rating.extraWattsAt(0)) * members.count();
        std::ranges::transform(rating.steps, std::back_inserter(model.frequencies), &FrequencyStep::kilohertz);
        model.kinds.push_back({rating, members});
    }
    std::ranges::stable_sort(model.kinds, {},
                             [](const Kind& kind) { return kind.rating.extraWattsAt(slowestKilohertz); });
    std::ranges::sort(model.frequencies, std::greater());
    model.frequencies.erase(std::ranges::unique(model.frequencies).begin(), model.frequencies.end());
    return model;
}

bool PowerModel::isReadFrom(const Layout& layout)
{
    return layout.hasName("power") || layout.hasName("powercap");
}

bool PowerModel::dependsOn(std::string_view key)
{
    const auto name = lowered(key);
    return name.ends_with("watts") || name.starts_with("cpufreq") || name == "numfreqchoices";
}

PowerModel::Draw PowerModel::drawOf(const Resources& resources, const NodeTable& nodes, std::int64_t kilohertz) const
{
    Draw draw;
    const auto wholeNodes = resources.wholeNodes();
    for (const auto& [rating, members] : kinds) {
        if (!members.intersects(resources.nodes))
            continue;
        const auto extra = rating.extraWattsAt(kilohertz);
        const int count = (members & wholeNodes).count();
        draw.extra += extra * count;
        draw.total += (rating.idle + extra) * count;
        for (const auto& share : resources.shares) {
            const int cpus = members.contains(share.node) ? share.cpus + share.oversubscribedCpus : 0;
            draw.extra += dividedRoundingUp(extra * cpus, nodes[share.node].cpus);
            draw.total += dividedRoundingUp((rating.idle + extra) * cpus, nodes[share.node].cpus);
        }
    }
    return draw;
}

std::int64_t PowerModel::idleWatts(const Bitset& down, const Bitset& poweredDown) const
{
    std::int64_t watts = 0;
    for (const auto& [rating, members] : kinds) {
        const int poweredDownCount = (members & poweredDown).count();
        const int downCount = ((members & down) - poweredDown).count();
        watts += rating.poweredDown * poweredDownCount + rating.down * downCount
                 + rating.idle * (members.count() - poweredDownCount - downCount);
    }
    return watts;
}

std::vector<PowerFault> powerFaultsOf(const Layout& layout, const NodeTable& nodes)
{
    if (!PowerModel::isReadFrom(layout))
        return {};
    const RatingReader reader(layout);
    std::vector<PowerFault> faults;
    for (int node = 0; node < nodes.count(); ++node) {
        const auto entity = layout.findEntity(nodes[node].name);
        for (auto& cause : entity ? reader.faultsOf(*entity) : Words())
            faults.push_back({node, std::move(cause)});
    }
    return faults;
}

} // namespace toroid
