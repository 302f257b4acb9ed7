// SPDX-License-Identifier: GPL-3.0-only
#include "config/toroid_conf.h"

#include "config/known_keys.h"
#include "config/node_lines.h"
#include "config/setting_values.h"

#include <algorithm>

namespace toroid {
namespace {

Result<> readGroup(const ConfigLine& line, std::vector<Group>& groups)
{
    const auto& first = line.settings.front();
    TRY(checkName(first));
    if (first.value.empty())
        return fail("GroupName= gives no name");
    if (std::ranges::count(groups, first.value, &Group::name) > 0)
        return fail("group {} is defined twice; merge the two lines", excerpt(first.value));
    auto& group = groups.emplace_back(Group{.name = first.value});
    for (const auto& setting : std::span(line.settings).subspan(1)) {
        if (!setting.is("Members"))
            return fail("GroupName takes Members, not {}; write it as Members=ann,bob", excerpt(setting.key));
        group.members = listItems(setting.value);
    }
    return {};
}

Result<> readRegistered(const Setting& setting, const NodeConfig& node, Registration& registration)
{
    if (setting.is("CPUs")) {
        registration.cpus = TRY(parseCount(setting.value, 1));
    } else if (setting.is("RealMemory")) {
        registration.memoryMb = TRY(parseCount(setting.value));
    } else if (setting.is("Gres")) {
        // The list is all that the node has.
        registration.gres = TRY(parseNodeGres(setting.value));
        for (const auto& item : node.gres.items)
            registration.gres.set(item.name, registration.gres[item.name]);
    } else {
        return fail("nodes register CPUs, RealMemory and Gres{}",
                    didYouMean(setting.key, Words{"CPUs", "RealMemory", "Gres"}, "describe the rest in slurm.conf"));
    }
    return {};
}

Result<> readNodes(const ConfigLine& line, const NodeTable& nodes, Registrations& registrations)
{
    for (const int node : TRY(parseNodes(nodes, line.settings.front().value))) {
        auto& registration = registrations[node];
        registration.where = line.where;
        for (const auto& setting : std::span(line.settings).subspan(1))
            TRY(within(setting.key, readRegistered(setting, nodes[node], registration)));
    }
    return {};
}

/// False for a key that isn't the control system's.
Result<bool> readControlSetting(const Setting& setting, ClusterConfig& config)
{
    if (!config.torus)
        return false;
    auto& control = config.torus->control;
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

void readGeneralSetting(const Location& where, const Setting& setting, ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto known = within(setting.key, readControlSetting(setting, config));
    if (diagnostics.accept(where, known) && !*known)
        reportUnreadKey(KeyPlace::Toroid, where, setting.key, diagnostics);
}

} // namespace

const ConfigLine* readToroidConf(const std::vector<ConfigLine>& lines, ClusterConfig& config,
                                 Registrations& registrations, Diagnostics& diagnostics)
{
    const ConfigLine* accounts = nullptr;
    for (const auto& line : lines) {
        if (line.settings.front().is("GroupName")) {
            diagnostics.accept(line.where, readGroup(line, config.groups));
        } else if (line.settings.front().is("NodeName")) {
            diagnostics.accept(line.where, readNodes(line, config.nodes, registrations));
        } else {
            for (const auto& setting : line.settings) {
                if (setting.is("Accounts"))
                    accounts = setting.value.empty() ? nullptr : &line;
                else
                    readGeneralSetting(line.where, setting, config, diagnostics);
            }
        }
    }
    return accounts;
}

} // namespace toroid
