// SPDX-License-Identifier: GPL-3.0-only
#include "config/dynamic_nodes.h"

#include "config/node_lines.h"
#include "config/slurm_conf.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {
namespace {

std::string nodeLinesFor(const DynamicNodes& dynamicNodes)
{
    std::map<std::string, Words> namesBySettings;
    for (const auto& [name, settings] : dynamicNodes)
        namesBySettings[settings].push_back(name);
    std::string lines;
    for (const auto& [settings, names] : namesBySettings)
        lines += fmt::format("NodeName={} {}\n", foldHosts(names), settings);
    return lines;
}

/// Copies the members that refer to nodes by their numbers. The others may have been changed since the files were read.
void copyNodeSets(const ClusterConfig& from, ClusterConfig& to)
{
    to.initialStatuses = from.initialStatuses;
    to.partitions = from.partitions;
    to.switches = from.switches;
    to.topologies = from.topologies;
    to.hwlocFiles = from.hwlocFiles;
    to.adapters = from.adapters;
    to.modes.initial = from.modes.initial;
    to.modes.nodesLosingCoresInSnc4 = from.modes.nodesLosingCoresInSnc4;
    to.modes.unbootable = from.modes.unbootable;
    to.modes.neverSuspended = from.modes.neverSuspended;
    to.modes.suspendRules = from.modes.suspendRules;
    to.modes.programs.helpers = from.modes.programs.helpers;
}

} // namespace

DynamicNodes dynamicNodesOf(const ClusterConfig& config)
{
    DynamicNodes dynamicNodes;
    for (const auto& node : config.nodes.list()) {
        if (!node.dynamicSettings.empty())
            dynamicNodes[node.name] = node.dynamicSettings;
    }
    return dynamicNodes;
}

Result<std::string> formatDynamicNodeSettings(const std::vector<Setting>& settings, const ClusterConfig& config)
{
    ConfigLine line{.settings = {{"NodeName", "node"}}};
    Words words;
    for (const auto& [key, value] : settings) {
        const auto breaksLine = [](unsigned char c) { return c < ' ' || c == '"' || c == '#' || c == '\\'; };
        if (!std::ranges::all_of(key, isLetterOrDigit) || std::ranges::any_of(value, breaksLine))
            return failBecause("Invalid input", "{} has a quote, a #, a backslash or a control character",
                               excerpt(key));
        line.settings.push_back({key, value});
        words.push_back(fmt::format("{0}={2}{1}{2}", key, value, value.find(' ') == std::string::npos ? "" : "\""));
    }
    const auto* state = line.find("State");
    if (state == nullptr || (lowered(state->value) != "future" && lowered(state->value) != "cloud"))
        return failBecause("Invalid node state specified", "give State=FUTURE or State=CLOUD");

    Diagnostics diagnostics;
    TRY(NodeLines(config.gresTypes, diagnostics).readNodes(line));
    for (const auto& finding : diagnostics.findings()) {
        if (finding.severity == Finding::Severity::Error || finding.isUnknownKey())
            return failBecause("Invalid input", "{}", finding.message);
    }
    return joined(words, " ");
}

Result<std::shared_ptr<ClusterConfig>> withDynamicNodes(const ClusterConfig& config, const DynamicNodes& dynamicNodes)
{
    auto files = config.files;
    if (files.empty())
        return fail("dynamic nodes need the configuration's files, and this cluster doesn't have them");
    // The lines go first, so that no `NodeName=DEFAULT` applies to them.
    files.front().text = nodeLinesFor(dynamicNodes) + std::string(withoutByteOrderMark(files.front().text));
    const auto loaded = TRY(loadConfig(files, config.slurmVersion)).config;

    auto nodes = loaded->nodes.list();
    for (auto& node : nodes) {
        if (const auto existing = config.nodes.find(node.name))
            node = config.nodes[*existing];
        else if (const auto created = dynamicNodes.find(node.name); created != dynamicNodes.end())
            node.dynamicSettings = created->second;
    }
    auto result = std::make_shared<ClusterConfig>(config);
    result->nodes = NodeTable(std::move(nodes));
    copyNodeSets(*loaded, *result);
    return result;
}

} // namespace toroid
