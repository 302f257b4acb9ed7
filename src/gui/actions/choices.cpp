// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/choices.h"

#include "cluster/job_option_parsers.h"
#include "gui/session/mode_census.h"
#include "gui/session/wording.h"
#include "hardware/torus/dynamic_torus.h"
#include "slurmtext/units.h"

#include <ranges>
#include <set>

namespace toroid::choices {
namespace {

QStringList namesOf(const auto& namedItems)
{
    QStringList names;
    for (const auto& namedItem : namedItems)
        names.append(toQString(namedItem.name));
    return names;
}

QStringList toStringList(const std::set<std::string>& words)
{
    QStringList list;
    std::ranges::transform(words, std::back_inserter(list), toQString);
    return list;
}

QStringList powersOfTwo(std::int64_t maximum, const QString& prefix = {}, const QString& suffix = {})
{
    QStringList list;
    for (std::int64_t count = 1; count <= maximum; count *= 2)
        list.append(prefix + QString::number(count) + suffix);
    return list;
}

std::int64_t maxOverNodes(const ClusterConfig& config, auto member)
{
    std::int64_t maximum = 0;
    for (const auto& node : config.nodes.list())
        maximum = std::max<std::int64_t>(maximum, node.*member);
    return maximum;
}

/// The most dependencies, and the largest amount of a GRES or licence, that a list offers. A resource may be counted in
/// millions.
constexpr std::int64_t maxChoices = 8;

} // namespace

QStringList partitions(const ClusterState& state)
{
    return namesOf(state.partitions);
}

QStringList reservations(const ClusterState& state)
{
    return namesOf(state.reservations);
}

QStringList accounts(const ClusterState& state, const std::string& user)
{
    const auto& associations = state.config->accounting.associations;
    const bool userHasAssociation = std::ranges::count(associations, user, &Association::user) > 0;
    std::set<std::string> names;
    for (const auto& association : associations) {
        if (!userHasAssociation || association.user == user)
            names.insert(association.account);
    }
    if (associations.empty()) {
        for (const auto& partition : state.partitions)
            names.insert(partition.access.allowAccounts.begin(), partition.access.allowAccounts.end());
    }
    return toStringList(names);
}

QStringList qos(const ClusterState& state, const std::string& user)
{
    const auto& accounting = state.config->accounting;
    std::set<std::string> names;
    for (const auto& association : accounting.associations) {
        if (accounting.enforceQos && !user.empty() && association.user == user)
            names.insert(association.qos.begin(), association.qos.end());
    }
    return names.empty() ? namesOf(accounting.qos) : toStringList(names);
}

QStringList dependencies(const ClusterState& state, const std::string& user)
{
    std::set<JobId, std::greater<>> ids;
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished() && job->request->user == user)
            ids.insert(job->userFacingId().id);
    }
    QStringList list;
    for (const JobId id : ids | std::views::take(maxChoices / 2))
        list << QStringLiteral("afterok:%1").arg(id) << QStringLiteral("afterany:%1").arg(id);
    return list << QStringLiteral("singleton");
}

QStringList sizes(const ClusterConfig& config)
{
    if (!config.torus)
        return powersOfTwo(config.nodes.count());
    QStringList list;
    for (const int size : TorusHardware::of(*config.torus)->jobSizes())
        list.append(QString::number(size));
    return list;
}

QStringList cpuCounts(const ClusterConfig& config)
{
    return config.terms().allocatesWithinNodes ? powersOfTwo(maxOverNodes(config, &NodeConfig::cpus)) : QStringList();
}

QStringList memory(const ClusterConfig& config)
{
    const auto maximum = maxOverNodes(config, &NodeConfig::memoryMb);
    // A node has 1 MB if slurm.conf gives no RealMemory.
    if (!config.terms().allocatesWithinNodes || maximum <= 1)
        return {};
    return maximum < 1024 ? QStringList{QString::number(maximum) + u'M'}
                          : powersOfTwo(maximum / 1024, {}, QStringLiteral("G"));
}

QStringList features(const ClusterConfig& config)
{
    std::set<std::string> names;
    for (const auto& node : config.nodes.list())
        names.insert(node.features.begin(), node.features.end());
    return toStringList(names);
}

QStringList modes(const ClusterConfig& config)
{
    const auto groups = offeredModes(config);
    QStringList list;
    for (const auto& mcdram : config.modes.isKnl ? groups[0].modes : Words()) {
        for (const auto& numa : groups[1].modes)
            list.append(toQString(fmt::format("{},{}", mcdram, numa)));
    }
    for (const auto& group : groups)
        std::ranges::transform(group.modes, std::back_inserter(list), toQString);
    return list;
}

QStringList hbm(const ClusterConfig& config)
{
    return config.modes.isKnl ? powersOfTwo(config.modes.mcdramMb / 1024, {}, QStringLiteral("G")) : QStringList();
}

QStringList frequencies(const ClusterState& state)
{
    QStringList list;
    for (const auto kilohertz : state.power ? state.power->frequencies : std::vector<std::int64_t>())
        list.append(QString::number(kilohertz));
    if (list.size() > 1)
        list.append(list.back() + u'-' + list.front());
    return list;
}

QStringList gres(const ClusterConfig& config)
{
    Counts maximum;
    for (const auto& node : config.nodes.list()) {
        maximum.raiseToMax(node.gres);
        for (const auto& [name, amount] : node.gres.items)
            maximum.raiseToMax({{{name.substr(0, name.find(':')), amount}}});
    }
    QStringList list;
    for (const auto& [name, amount] : maximum.items) {
        if (!config.modes.isKnl || name != hbmGres)
            list += powersOfTwo(std::min(amount, maxChoices), toQString(name) + u':');
    }
    return list;
}

QStringList licences(const ClusterConfig& config)
{
    QStringList list;
    for (const auto& [name, amount] : config.licences.items)
        list += powersOfTwo(std::min(amount, maxChoices), toQString(name) + u':');
    return list;
}

QStringList geometries(const ClusterConfig& config, const QString& size)
{
    const auto range = parseNodeRange(size.trimmed().toStdString());
    if (!config.torus || !range || range->least < config.computeNodesPerNode()
        || range->least > config.computeNodeCount())
        return {};
    const auto midplanes = static_cast<int>(dividedRoundingUp(range->least, config.computeNodesPerNode()));
    QStringList list;
    const auto& torus = *config.torus;
    if (torus.layout == LayoutMode::Dynamic) {
        for (const auto& shape : DynamicTorus(torus).shapesFor({}, midplanes))
            list.append(toQString(torus.textOf(shape.extent)));
    }
    for (const auto& block : torus.blocks) {
        if (block.footprint.midplanes.count() == midplanes)
            list.append(toQString(torus.textOf(torus.shape.extentOf(block.footprint.midplanes))));
    }
    list.removeDuplicates();
    return list;
}

QStringList timeLimits()
{
    return {"0:10:00", "0:30:00", "1:00:00", "4:00:00", "12:00:00", "24:00:00"};
}

QStringList beginTimes()
{
    return {"now", "now+30minutes", "now+2hours", "midnight", "tomorrow"};
}

} // namespace toroid::choices
