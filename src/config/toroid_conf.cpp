// SPDX-License-Identifier: GPL-3.0-only
#include "config/toroid_conf.h"

#include "config/adapter_lines.h"
#include "config/known_keys.h"
#include "config/node_lines.h"
#include "config/setting_values.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

Result<> readGroup(const ConfigLine& line, std::vector<UserGroup>& groups)
{
    const auto& first = line.settings.front();
    TRY(checkNameHasNoEquals(first));
    if (first.value.empty())
        return fail("GroupName= gives no name");
    if (std::ranges::count(groups, first.value, &UserGroup::name) > 0)
        return fail("group {} is defined twice; merge the two lines", excerpt(first.value));
    auto& group = groups.emplace_back(UserGroup{.name = first.value});
    for (const auto& setting : line.settingsAfterFirst()) {
        if (!setting.is("Members"))
            return fail("GroupName takes Members, not {}; write it as Members=ann,bob", excerpt(setting.key));
        group.members = listItems(setting.value);
    }
    return {};
}

Result<> readRegistrationSetting(const Setting& setting, const NodeConfig& node, Registration& registration)
{
    if (setting.is("CPUs")) {
        registration.cpus = TRY(parseCount(setting.value, 1));
    } else if (setting.is("RealMemory")) {
        registration.memoryMb = TRY(parseCountUpTo(setting.value, largestNodeSizeMb));
    } else if (setting.is("TmpDisk")) {
        registration.tmpDiskMb = TRY(parseCountUpTo(setting.value, largestNodeSizeMb));
    } else if (setting.is("Gres")) {
        // Each configured GRES that the list leaves out is registered with an amount of 0.
        registration.gres = TRY(parseNodeGres(setting.value));
        for (const auto& item : node.gres.items)
            registration.gres.set(item.name, registration.gres[item.name]);
    } else {
        const Words keys{"CPUs",     "RealMemory",      "TmpDisk",           "Gres",
                         "Topology", "InitialFeatures", "AvailableFeatures", "FailsToBoot",
                         "Adapters"};
        return fail("nodes report {}{}", joined(keys, ", "),
                    didYouMean(setting.key, keys, "describe the rest in slurm.conf"));
    }
    return {};
}

Result<> readNodeSetting(const Location& where, const Setting& setting, const Bitset& nodes, ClusterConfig& config,
                         EmulatedNodes& emulated)
{
    if (setting.is("InitialFeatures")) {
        emulated.modes.initial.push_back({where, nodes, listItems(setting.value)});
    } else if (setting.is("AvailableFeatures")) {
        emulated.modes.available.push_back({where, nodes, listItems(setting.value)});
    } else if (setting.is("FailsToBoot")) {
        auto& unbootable = config.modes.unbootable;
        unbootable = TRY(parseYesNo(setting.value)) ? unbootable | nodes : unbootable - nodes;
    } else if (setting.is("Adapters")) {
        TRY(readAdapters(setting.value, nodes, config));
    } else if (setting.is("Topology")) {
        emulated.hwlocFiles.push_back({where, nodes, setting.value});
    } else {
        for (const int node : nodes)
            TRY(readRegistrationSetting(setting, config.nodes[node], emulated.registrations[node]));
    }
    return {};
}

Result<> readNodes(const ConfigLine& line, ClusterConfig& config, EmulatedNodes& emulated)
{
    const auto nodes = TRY(parseNodes(config.nodes, line.settings.front().value));
    if (nodes.empty())
        return fail("NodeName= names no node; give a host list, or ALL");
    for (const int node : nodes)
        emulated.registrations[node].where = line.where;
    for (const auto& setting : line.settingsAfterFirst())
        TRY(withErrorContext(setting.key, readNodeSetting(line.where, setting, nodes, config, emulated)));
    return {};
}

Result<double> parsePercent(std::string_view text)
{
    const auto percent = parseDecimal(text).value_or(-1);
    if (percent < 0 || percent > 100)
        return fail("'{}' is not a percentage from 0 to 100", excerpt(text));
    return percent;
}

/// Reads a setting for modes, reboots or power. Returns false for any other key.
Result<bool> readNodeEmulationSetting(const Location& where, const Setting& setting, ClusterConfig& config,
                                      ModeSettings& settings)
{
    auto& modes = config.modes;
    if (setting.is("NodeRebootTime")) {
        modes.rebootTime = TRY(parseDuration(setting.value));
        settings.rebootTimeLine = where;
    } else if (setting.is("InitialFeatures")) {
        settings.initial.push_back({where, std::nullopt, listItems(setting.value)});
    } else if (setting.is("BootFailureRate")) {
        modes.bootFailurePercent = TRY(parsePercent(setting.value));
    } else if (setting.is("McdramSize")) {
        modes.mcdramMb = TRY(parseMemoryMb(setting.value));
    } else if (setting.is("EpilogTime")) {
        config.epilogTime = TRY(parseDuration(setting.value));
        if (config.epilogTime > std::chrono::days(1))
            return fail("'{}' is too much; an epilog takes a day at most", excerpt(setting.value));
    } else if (setting.is("PlanByCount")) {
        config.scheduler.plansByCount = TRY(parseYesNo(setting.value));
    } else if (setting.is("ModeAware")) {
        modes.prefersCurrentModes = TRY(parseYesNo(setting.value));
    } else if (setting.is("CpuBoundShare")) {
        config.power.cpuBoundPercent = static_cast<int>(TRY(parsePercent(setting.value)));
    } else {
        return false;
    }
    constexpr int maxMcdramMb = 1024 * 1024;
    if (modes.rebootTime > std::chrono::days(1) || modes.mcdramMb > maxMcdramMb)
        return fail("'{}' is too much; a reboot takes a day at most, and MCDRAM is 1T at most", excerpt(setting.value));
    return true;
}

/// Reads a setting for the BlueGene's control system. Returns false for any other key.
Result<bool> readControlSystemSetting(const Setting& setting, ClusterConfig& config)
{
    if (!config.torus)
        return false;
    auto& control = config.torus->controlSystem;
    if (setting.is("BlockBootTime")) {
        control.bootTime = TRY(parseDuration(setting.value));
    } else if (setting.is("PrologTime")) {
        control.prologTime = TRY(parseDuration(setting.value));
    } else if (setting.is("EpilogTime")) {
        control.epilogTime = TRY(parseDuration(setting.value));
    } else if (setting.is("BootFailureRate")) {
        control.bootFailurePercent = TRY(parseCount(setting.value));
    } else if (setting.is("ReuseBlocks")) {
        control.reusesBlocks = TRY(parseYesNo(setting.value));
    } else if (setting.is("MissingNodeBoards")) {
        for (const int computeNode : TRY(parseMidplaneParts(setting.value, boardsPerMidplane, "node boards", config)))
            control.missingBoards.insert(computeNode / boardSize);
    } else {
        return false;
    }
    if (control.bootFailurePercent > 100
        || std::max({control.bootTime, control.prologTime, control.epilogTime}) > std::chrono::days(1))
        return fail("'{}' is too much; rates are percentages, and times at most a day", excerpt(setting.value));
    return true;
}

void readGeneralSetting(const Location& where, const Setting& setting, ClusterConfig& config, ModeSettings& settings,
                        Diagnostics& diagnostics)
{
    const auto wasRead = config.torus ? readControlSystemSetting(setting, config)
                                      : readNodeEmulationSetting(where, setting, config, settings);
    reportReadResult(KeyPlace::Toroid, where, setting.key, wasRead, diagnostics);
}

} // namespace

const ConfigLine* readToroidConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, EmulatedNodes& emulated,
                                 Diagnostics& diagnostics)
{
    const ConfigLine* accounts = nullptr;
    for (const auto& line : lines) {
        if (line.beginsWith("GroupName")) {
            diagnostics.reportIfFailed(line.where, readGroup(line, config.groups));
        } else if (line.beginsWith("NodeName")) {
            diagnostics.reportIfFailed(line.where, readNodes(line, config, emulated));
        } else {
            for (const auto& setting : line.settings) {
                if (setting.is("Accounts"))
                    accounts = setting.value.empty() ? nullptr : &line;
                else if (!setting.isAnyOf({"SlurmVersion", "AddNodes"})) // These are read before and after the rest.
                    readGeneralSetting(line.where, setting, config, emulated.modes, diagnostics);
            }
        }
    }
    return accounts;
}

} // namespace toroid
