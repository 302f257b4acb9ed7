// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/choices.h"

#include "cluster/job_option_parsers.h"
#include "cluster/user_groups.h"
#include "gui/session/mode_counts.h"
#include "gui/session/wording.h"
#include "hardware/torus/dynamic_torus.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <map>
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

QStringList byteSizesUpTo(std::int64_t megabytes)
{
    return megabytes < 1024 ? QStringList{QString::number(megabytes) + u'M'}
                            : powersOfTwo(megabytes / 1024, {}, QStringLiteral("G"));
}

std::int64_t maxOverNodes(const ClusterConfig& config, const Bitset& nodes, auto member)
{
    std::int64_t maximum = 0;
    for (const int node : nodes)
        maximum = std::max<std::int64_t>(maximum, config.nodes[node].*member);
    return maximum;
}

/// Lists those of `roundMinutes` that are below `maximum`, and then `maximum` itself unless it is unlimited.
QStringList durationsUpTo(Seconds maximum, std::initializer_list<int> roundMinutes)
{
    const auto textOf = [](Seconds duration) {
        const std::chrono::hh_mm_ss parts(duration);
        return toQString(duration > std::chrono::days(1)
                             ? formatDuration(duration)
                             : fmt::format("{}:{:02}:{:02}", parts.hours().count(), parts.minutes().count(),
                                           parts.seconds().count()));
    };
    QStringList list;
    for (const int minutes : roundMinutes) {
        if (std::chrono::minutes(minutes) < maximum)
            list.append(textOf(std::chrono::minutes(minutes)));
    }
    if (maximum < unlimited)
        list.append(textOf(maximum));
    return list;
}

/// Returns a node's GRES with the sums over their types: `gpu:a100` and `gpu:v100` are also counted under `gpu`.
Counts gresWithTotals(const NodeConfig& node)
{
    std::map<std::string, std::int64_t> totals;
    for (const auto& [name, amount] : node.gres.items)
        totals[name.substr(0, name.find(':'))] += amount;
    auto counts = node.gres;
    for (const auto& [name, amount] : totals)
        counts.raiseToMax({{{name, amount}}});
    return counts;
}

/// The most dependencies, and the largest amount of a GRES or licence, that a list offers. Without this limit, a
/// resource that is counted in millions would give a very long list.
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

QStringList boxSizes(const Partition& partition, const ClusterConfig& config)
{
    const auto* topology = config.findTopology(partition.topology);
    if (topology == nullptr)
        return {};
    std::set<int> volumes;
    for (const auto& domain : topology->domains) {
        for (const auto& placement : domain.placements)
            volumes.insert(placement.size.volume());
    }
    QStringList list;
    for (const int volume : volumes)
        list.append(QString::number(volume));
    return list;
}

QStringList cpuCounts(const ClusterConfig& config, const Bitset& nodes)
{
    return config.traits().allocatesWithinNodes ? powersOfTwo(maxOverNodes(config, nodes, &NodeConfig::cpus))
                                                : QStringList();
}

QStringList memory(const ClusterConfig& config, const Bitset& nodes)
{
    const auto maximum = maxOverNodes(config, nodes, &NodeConfig::memoryMb);
    // A node has 1 MB if slurm.conf gives no RealMemory.
    if (!config.traits().allocatesWithinNodes || maximum <= 1)
        return {};
    return byteSizesUpTo(maximum);
}

QStringList tmpDisk(const ClusterConfig& config, const Bitset& nodes)
{
    const auto maximum = maxOverNodes(config, nodes, &NodeConfig::tmpDiskMb);
    // A BlueGene refuses --tmp.
    return maximum > 0 && !config.torus ? byteSizesUpTo(maximum) : QStringList();
}

QStringList features(const ClusterConfig& config, const Bitset& nodes)
{
    std::set<std::string> names;
    for (const int node : nodes)
        names.insert(config.nodes[node].features.begin(), config.nodes[node].features.end());
    return toStringList(names);
}

QStringList modes(const ClusterConfig& config)
{
    const auto groups = offeredModes(config);
    QStringList list;
    // On a KNL, the first group is MCDRAM and the second is NUMA.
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

QStringList gres(const ClusterConfig& config, const Bitset& nodes)
{
    Counts maximum;
    for (const int node : nodes)
        maximum.raiseToMax(gresWithTotals(config.nodes[node]));
    QStringList list;
    for (const auto& [name, amount] : maximum.items) {
        if (!config.modes.isKnl || name != hbmGres)
            list += powersOfTwo(std::min(amount, maxChoices), toQString(name) + u':');
    }
    return list;
}

QStringList gpus(const ClusterConfig& config, const Bitset& nodes)
{
    // The prefix is empty for `gpu`, and `a100:` for `gpu:a100`.
    std::map<QString, std::int64_t> totalByPrefix;
    for (const int node : nodes) {
        for (const auto& [name, amount] : gresWithTotals(config.nodes[node]).items) {
            if (name == "gpu" || name.starts_with("gpu:"))
                totalByPrefix[toQString(name + ':').section(u':', 1)] += amount;
        }
    }
    QStringList list;
    for (const auto& [prefix, total] : totalByPrefix)
        list += powersOfTwo(std::min(total, 2 * maxChoices), prefix);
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

QStringList mloaderImages(const ClusterConfig& config, const std::string& user)
{
    if (!config.torus)
        return {};
    constexpr std::string_view kind = "MloaderImage";
    JobRequest request;
    request.user = user;
    const auto containsUser = [&](const std::string& group) { return isInGroup(request, group, config); };
    QStringList paths;
    for (const auto& image : config.torus->defaultImages) {
        if (image.kind == kind)
            paths.append(toQString(image.path));
    }
    for (const auto& [image, groups] : config.torus->alternativeImages) {
        if (image.kind == kind && (groups.empty() || std::ranges::any_of(groups, containsUser)))
            paths.append(toQString(image.path));
    }
    paths.removeDuplicates();
    // An image of * in bluegene.conf allows any path, so the user has a choice even if only one path is listed.
    const bool allowsAnyPath = paths.removeAll(QStringLiteral("*")) > 0;
    return allowsAnyPath || paths.size() > 1 ? paths : QStringList();
}

QStringList switchCounts(const ClusterConfig& config)
{
    const auto leafCount = [](const std::vector<Switch>& switches) {
        return std::ranges::count_if(switches, [](const Switch& candidate) { return candidate.switches.empty(); });
    };
    auto leaves = leafCount(config.switches);
    for (const auto& topology : config.topologies)
        leaves = std::max(leaves, leafCount(topology.switches));
    return powersOfTwo(leaves - 1);
}

QStringList switchWaits(const ClusterConfig& config)
{
    return durationsUpTo(config.scheduler.maxSwitchWait, {1, 5, 15, 60, 240, 720});
}

QStringList networks(const ClusterConfig& config)
{
    std::set<std::string> userSpaceTypes;
    bool hasSeveralAdapters = false;
    for (const auto& group : config.adapters) {
        hasSeveralAdapters = hasSeveralAdapters || group.adapters.size() > 1;
        for (const auto& adapter : group.adapters) {
            if (adapter.type != AdapterType::IpOnly && adapter.windows > 0)
                userSpaceTypes.emplace(keywordFor(adapterTypes, adapter.type));
        }
    }
    QStringList list;
    if (!userSpaceTypes.empty()) {
        list = QStringList{"us", "us,instances=2", "us,mpi,lapi", "us,dedicated", "us,bulk_xfer"};
        if (hasSeveralAdapters)
            list.append(QStringLiteral("us,sn_single"));
    }
    for (const auto& type : userSpaceTypes.size() > 1 ? userSpaceTypes : std::set<std::string>())
        list.append(QStringLiteral("us,devtype=") + toQString(type).toLower());
    if (!config.adapters.empty())
        list.append(QStringLiteral("ip"));
    return list;
}

QStringList timeLimits(Seconds maximum)
{
    return durationsUpTo(maximum, {10, 30, 60, 240, 720, 1440});
}

QStringList beginTimes()
{
    return {"now", "now+30minutes", "now+2hours", "midnight", "tomorrow"};
}

} // namespace toroid::choices
