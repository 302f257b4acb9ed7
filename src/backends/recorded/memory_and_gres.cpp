// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/memory_and_gres.h"

#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

/// Only plain names are accepted, because the name is written into an inferred slurm.conf.
bool isPlainName(std::string_view name)
{
    return !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
    });
}

} // namespace

bool hasEnoughNodesWithMemory(std::int64_t memoryMb, int count, const ClusterConfig& config)
{
    return memoryMb == 0 || std::ranges::any_of(config.nodes.list(), [&](const NodeConfig& node) {
               return node.memoryMb >= memoryMb && --count == 0;
           });
}

Counts gresIn(const Counts& tres)
{
    Counts gres;
    for (const auto& [name, amount] : tres.items) {
        const auto kind = name.substr(0, name.find(':'));
        // Slurm may list a GRES both with and without its type, and it must be counted only once.
        if (name.starts_with(gresTresPrefix) && isPlainName(std::string_view(kind).substr(gresTresPrefix.size()))
            && (kind == name || !tres.has(kind)))
            gres.add(kind.substr(gresTresPrefix.size()), amount);
    }
    return gres;
}

Counts gresWithTypesIn(const Counts& tres)
{
    auto gres = gresIn(tres);
    for (const auto& [name, amount] : tres.items) {
        const auto parts = split(std::string_view(name).substr(std::min(name.size(), gresTresPrefix.size())), ':');
        if (name.starts_with(gresTresPrefix) && parts.size() == 2 && gres.has(parts.front())
            && isPlainName(parts.back()))
            gres.add(name.substr(gresTresPrefix.size()), amount);
    }
    return gres;
}

Counts gresByTypeIn(const Counts& tres)
{
    const auto listed = gresWithTypesIn(tres);
    auto gres = listed;
    for (const auto& [name, amount] : listed.items) {
        if (const auto kind = gresKind(name); kind != name)
            gres.add(kind, -std::min(amount, gres[kind]));
    }
    return gres;
}

void requestMemoryAndGres(JobRequest& request, const Counts& tres, int nodes, const ClusterConfig& config)
{
    request.memoryPerNodeMb = config.select.tracksMemory ? tres["mem"] / nodes : 0;
    // If nodes differ in size, the job's mean memory per node may be more than the smaller nodes have. It is then taken
    // to have had all the memory of its nodes, as with --mem=0.
    if (nodes > 1 && !hasEnoughNodesWithMemory(request.memoryPerNodeMb, nodes, config)) {
        request.memoryPerNodeMb = 0;
        request.allMemory = true;
    }
    // Only one GRES can be requested as a total for the job, and that total must be at least one for each node.
    bool mayRequestPerJob = config.select.plugin == SelectConfig::Plugin::ConsTres;
    for (const auto& [name, amount] : gresIn(tres).items) {
        if (amount % nodes != 0 && amount > nodes && std::exchange(mayRequestPerJob, false))
            request.gres.push_back({name, "", amount, GresRequest::Per::Job});
        else
            request.gres.push_back({name, "", dividedRoundingUp(amount, nodes)});
    }
}

} // namespace toroid
