// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_boots.h"

#include "config/node_lines.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// Parses a list such as `a[1-9]:4,b[1-9]:2,c1`. A count applies to all the nodes since the previous count. Slurm keeps
/// any four of the nodes powered up, and Toroid always the first four.
Result<Bitset> parseNodesKeptPoweredUp(std::string_view text, const NodeTable& nodes)
{
    Bitset keptNodes;
    for (auto colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':')) {
        const auto countText = split(text.substr(colon + 1), ',').front();
        const auto candidates = TRY(parseNodes(nodes, text.substr(0, colon)));
        keptNodes |= candidates.lowest(TRY(parseCount(countText)));
        text.remove_prefix(std::min(text.size(), colon + countText.size() + 2));
    }
    if (!text.empty())
        keptNodes |= TRY(parseNodes(nodes, text));
    return keptNodes;
}

Result<Words> parseStatesNeverSuspended(std::string_view text)
{
    const Words known{"cloud",       "down",        "drain",          "dynamic_future", "dynamic_norm", "fail",
                      "invalid_reg", "maintenance", "not_responding", "planned",        "reserved"};
    Words states;
    for (const auto& word : listItems(text)) {
        const auto state = std::ranges::find_if(known, [&](const auto& name) { return abbreviates(word, name, 4); });
        if (state == known.end())
            return fail("'{}' is not one of {}", excerpt(word), uppered(joined(known, ", ")));
        states.push_back(*state);
    }
    return states;
}

Result<> readPowerSavingSetting(const Setting& setting, ClusterConfig& config)
{
    auto& modes = config.modes;
    if (setting.is("ResumeTimeout")) {
        modes.bootTimeout = std::max(modes.bootTimeout.value_or(Seconds()), TRY(parsePowerSavingTime(setting.value)));
    } else if (setting.is("SuspendExcNodes")) {
        modes.neverSuspended |= TRY(parseNodesKeptPoweredUp(setting.value, config.nodes));
    } else if (setting.is("SuspendExcParts")) {
        for (const auto& name : listItems(setting.value)) {
            const auto partition = std::ranges::find(config.partitions, name, &Partition::name);
            if (partition == config.partitions.end())
                return fail("there is no partition {}", excerpt(name));
            modes.neverSuspended |= partition->nodes;
        }
    } else if (setting.is("SuspendExcStates")) {
        modes.statesNeverSuspended = TRY(parseStatesNeverSuspended(setting.value));
    } else if (setting.is("SuspendTimeout")) {
        modes.suspendTimeout = std::min(TRY(parsePowerSavingTime(setting.value)), longestDuration);
    } else if (setting.isAnyOf({"SuspendRate", "ResumeRate"})) {
        (setting.is("SuspendRate") ? modes.suspendRate : modes.resumeRate) = TRY(parseCount(setting.value));
    } else if (const auto idleTime = TRY(parsePowerSavingTime(setting.value)); idleTime < unlimited) {
        modes.suspendTime = idleTime;
    }
    return {};
}

/// A node takes the highest value that any of its partitions sets, or else the cluster's.
void applyPartitionTimes(ClusterConfig& config)
{
    auto& modes = config.modes;
    std::vector<PowerSavingTimes> timesOfNodes(config.nodes.list().size());
    bool isAnySuspended = modes.suspendTime.has_value();
    for (const auto& partition : config.partitions) {
        const auto& times = partition.powerSaving;
        isAnySuspended = isAnySuspended || times.suspendTime.value_or(unlimited) < unlimited;
        modes.bootTimeout = std::max(modes.bootTimeout, times.resumeTimeout);
        for (const int node : times != PowerSavingTimes() ? partition.nodes : Bitset()) {
            timesOfNodes[node].suspendTime = std::max(timesOfNodes[node].suspendTime, times.suspendTime);
            timesOfNodes[node].suspendTimeout = std::max(timesOfNodes[node].suspendTimeout, times.suspendTimeout);
        }
    }
    if (!isAnySuspended || std::ranges::count(timesOfNodes, PowerSavingTimes()) == config.nodes.count())
        return;
    std::map<std::pair<Seconds, Seconds>, Bitset> nodesByTimes;
    for (int node = 0; const auto& times : timesOfNodes)
        nodesByTimes[{times.suspendTime.value_or(modes.suspendTime.value_or(unlimited)),
                      std::min(times.suspendTimeout.value_or(modes.suspendTimeout), longestDuration)}]
            .insert(node++);
    for (const auto& [times, nodes] : nodesByTimes)
        modes.suspendRules.push_back({nodes, times.first, times.second});
}

void readPowerSaving(bool hasPlugin, const GeneralSettings& general, ClusterConfig& config, Diagnostics& diagnostics)
{
    auto& modes = config.modes;
    // Slurm's defaults. A plugin's boots are slow enough to hide them, and its driver has its own pace.
    if (!hasPlugin) {
        modes.suspendTimeout = Seconds(30);
        modes.suspendRate = 60;
        modes.resumeRate = 300;
    }
    for (const char* key : {"ResumeRate", "ResumeTimeout", "SuspendExcNodes", "SuspendExcParts", "SuspendExcStates",
                            "SuspendRate", "SuspendTime", "SuspendTimeout"}) {
        if (const Setting setting{key, general.textOf(key)}; !setting.value.empty())
            diagnostics.reportIfFailed(general.lineOf(key),
                                       withErrorContext(key, readPowerSavingSetting(setting, config)));
    }
    applyPartitionTimes(config);
    modes.resumesSuspendedNodes = contains(listItems(general.valueOf("SlurmctldParameters")), "idle_on_node_suspend");

    const bool hasPrograms = !general.textOf("SuspendProgram").empty() && !general.textOf("ResumeProgram").empty();
    if (config.savesPower() && !hasPlugin && (!hasPrograms || config.torus)) {
        diagnostics.warning(general.lineOf("SuspendTime"),
                            config.torus ? "a BlueGene's midplanes are never powered down; remove SuspendTime"
                                         : "no node is powered down; set SuspendProgram and ResumeProgram too");
        modes.suspendTime.reset();
        modes.suspendRules.clear();
    }
    if (!config.savesPower())
        modes.resumeRate = 0;
    else if (!hasPlugin && general.textOf("ResumeTimeout").empty())
        modes.bootTimeout = std::max<Seconds>(modes.bootTimeout.value_or(Seconds()), std::chrono::minutes(1));
}

} // namespace

void readBootSettings(const ModePlugins& plugins, const GeneralSettings& general, ClusterConfig& config,
                      Diagnostics& diagnostics)
{
    config.modes.programs.rebootProgram = general.textOf("RebootProgram");
    for (const char* key : {"ResumeProgram", "SuspendProgram", "SuspendTime"}) {
        if (plugins.knl == "knl_generic" && !general.valueOf(key).empty())
            diagnostics.error(general.lineOf(key),
                              fmt::format("knl_generic can't be used with {}, as a node that is powered up can't be "
                                          "given its modes; remove it, or use knl_cray",
                                          key));
    }
    // With knl_cray, capmc_resume and capmc_suspend stand for Toroid's own Cray driver. Toroid runs no other program to
    // power nodes up or down, which matters only where a plugin can drive real nodes.
    const bool hasPlugin = !plugins.knl.empty() || plugins.helpers;
    for (const auto& [key, program] :
         {std::pair("ResumeProgram", "capmc_resume"), {"SuspendProgram", "capmc_suspend"}}) {
        const auto path = general.textOf(key);
        if (hasPlugin && !path.empty() && (plugins.knl != "knl_cray" || split(path, '/').back() != program))
            diagnostics.notModelled(general.lineOf(key), key);
    }
    readPowerSaving(hasPlugin, general, config, diagnostics);
}

Result<Seconds> parsePowerSavingTime(std::string_view text)
{
    if (text == "-1" || meansUnlimited(text) || equalsIgnoringCase(text, "NONE"))
        return unlimited;
    return Seconds(std::max(1, TRY(parseCount(text))));
}

} // namespace toroid
