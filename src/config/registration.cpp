// SPDX-License-Identifier: GPL-3.0-only
#include "config/registration.h"

#include "config/setting_values.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the configured and the registered count of one GRES, such as `gpu`. If slurm.conf gives only typed counts,
/// such as `gpu:a100:4`, registered devices of another type, or beyond a type's count, are left out.
std::pair<std::int64_t, std::int64_t> countGres(const std::string& kind, const Counts& configuredGres,
                                                const Counts& registeredGres)
{
    std::int64_t configuredCount = 0;
    std::int64_t registeredCount = registeredGres[kind];
    for (const auto& [name, amount] : configuredGres.items)
        configuredCount += gresKind(name) == kind ? amount : 0;
    for (const auto& [name, amount] : registeredGres.items) {
        if (name != kind && gresKind(name) == kind)
            registeredCount += configuredGres.has(kind) ? amount : std::min(amount, configuredGres[name]);
    }
    return {configuredCount, registeredCount};
}

/// Returns Slurm's reason for marking the node invalid, or empty text if the node lacks nothing.
std::string invalidReason(const NodeConfig& node, const Registration& registration, int memoryPercent)
{
    Words reasons;
    std::set<std::string> kinds;
    for (const auto& item : registration.gres.items)
        kinds.insert(gresKind(item.name));
    for (const auto& kind : kinds) {
        if (const auto [configuredCount, registeredCount] = countGres(kind, node.gres, registration.gres);
            registeredCount < configuredCount)
            reasons.push_back(fmt::format("gres/{} count reported lower than configured ({} < {})", kind,
                                          registeredCount, configuredCount));
    }
    if (registration.cpus && *registration.cpus < node.cpus)
        reasons.emplace_back("Low socket*core*thread count, Low CPUs");
    if (registration.memoryMb && *registration.memoryMb * 100 < node.memoryMb * memoryPercent)
        reasons.push_back(fmt::format("Low RealMemory (reported:{} < {}.00% of configured:{})", *registration.memoryMb,
                                      memoryPercent, node.memoryMb));
    if (registration.tmpDiskMb && *registration.tmpDiskMb < node.tmpDiskMb)
        reasons.emplace_back("Low TmpDisk");
    return joined(reasons, ", ");
}

} // namespace

void markInvalidNodes(const Registrations& registrations, int memoryPercent, ClusterConfig& config,
                      Diagnostics& diagnostics)
{
    Bitset down;
    Bitset future;
    for (const auto& [nodes, status] : config.initialStatuses) {
        down = status.down ? down | nodes : down - nodes;
        future = status.future ? future | nodes : future - nodes;
    }

    std::map<std::string, Bitset> nodesByReason;
    for (const auto& [node, registration] : registrations) {
        const auto reason = invalidReason(config.nodes[node], registration, memoryPercent);
        if (!reason.empty() && !future.contains(node))
            nodesByReason[reason].insert(node);
    }

    for (const auto& [reason, nodes] : nodesByReason) {
        diagnostics.warning(registrations.at(*nodes.begin()).where,
                            fmt::format("{} will be invalid: {}; make slurm.conf agree with the hardware",
                                        excerpt(config.nodes.format(nodes)), reason));
        for (const bool isDown : {false, true}) {
            if (const auto invalidNodes = isDown ? nodes & down : nodes - down; !invalidNodes.empty())
                config.initialStatuses.push_back(
                    {invalidNodes, {.down = isDown, .drain = true, .reason = reason, .invalid = true}});
        }
    }
}

} // namespace toroid
