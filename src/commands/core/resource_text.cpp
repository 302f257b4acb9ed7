// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/resource_text.h"

#include "cluster/gpu_devices.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

constexpr SlurmVersion firstWithGresAsTres{23, 11};

std::string_view gresPrefix(SlurmVersion version)
{
    return version >= firstWithGresAsTres ? "gres/" : "gres:";
}

} // namespace

std::string formatGresRequests(const JobRequest& request, GresRequest::Per scope, SlurmVersion version)
{
    const bool isTresPerTask = scope == GresRequest::Per::Task && version >= firstWithGresAsTres;
    Words items;
    if (isTresPerTask && request.cpusPerTask > 1)
        items.push_back(fmt::format("cpu={}", request.cpusPerTask));
    for (const auto& gres : request.gres) {
        if (gres.per == scope)
            items.push_back(fmt::format("{}{}{}{}{}", gresPrefix(version), gres.name,
                                        gres.type.empty() ? "" : ':' + gres.type, isTresPerTask ? '=' : ':',
                                        formatGresCount(gres.count)));
    }
    return joined(items, ",");
}

std::string formatAmountPerGpu(std::int64_t amount, SlurmVersion version)
{
    return amount > 0 ? fmt::format("{}gpu:{}", gresPrefix(version), amount) : "";
}

std::string formatGres(const Counts& gres)
{
    return formatGresUsed(gres, gres);
}

std::string formatGresUsed(const Counts& configured, const Counts& used)
{
    Words items;
    for (const auto& gres : configured.items)
        items.push_back(gres.name + ':' + formatGresCount(used[gres.name]));
    return joined(items, ",");
}

std::string formatGresUsedWithIndexes(const NodeConfig& node, const NodeShare& used)
{
    Words items;
    int firstIndex = 0;
    for (const auto& [name, total] : node.gres.items) {
        const auto count = used.gres[name];
        items.push_back(name + ':' + formatGresCount(count));
        if (!isGpu(name) || total > maxListedGpus)
            continue;
        std::vector<int> indexes;
        for (int index = firstIndex; index < firstIndex + total; ++index) {
            const bool isUsed = used.parts.empty()
                                    ? index - firstIndex < count
                                    : index < std::ssize(used.parts) && used.parts[index] >= NodeShare::wholeGpu;
            if (isUsed)
                indexes.push_back(index);
        }
        items.back() += fmt::format("(IDX:{})", indexes.empty() ? "N/A" : formatArrayIndexes(indexes));
        firstIndex += static_cast<int>(total);
    }
    return joined(items, ",");
}

std::string formatLicences(const Counts& licences)
{
    Words items;
    for (const auto& [name, amount] : licences.items)
        items.push_back(amount == 1 ? name : fmt::format("{}:{}", name, amount));
    return joined(items, ",");
}

std::string formatLicences(const JobRequest& request)
{
    Words choices;
    for (const auto& choice : request.licenceChoices)
        choices.push_back(formatLicences(Counts{{choice}}));
    return choices.empty() ? formatLicences(request.licences) : joined(choices, "|");
}

std::string formatWeights(const std::vector<TresWeight>& weights)
{
    Words items;
    for (const auto& [name, weight] : weights)
        items.push_back(fmt::format("{}={}", name, weight));
    return joined(items, ",");
}

std::string formatOverSubscribe(const OverSubscribe& overSubscribe)
{
    if (overSubscribe.mode == OverSubscribe::Mode::No || overSubscribe.mode == OverSubscribe::Mode::Exclusive)
        return overSubscribe.mode == OverSubscribe::Mode::No ? "NO" : "EXCLUSIVE";
    return fmt::format("{}:{}", overSubscribe.mode == OverSubscribe::Mode::Yes ? "YES" : "FORCE", overSubscribe.jobs);
}

std::string_view oversubscribeText(const JobRequest& request)
{
    constexpr std::array scopes{"", "USER", "MCS", "TOPO"};
    if (request.exclusiveTo != ExclusiveTo::Nobody)
        return scopes[static_cast<std::size_t>(request.exclusiveTo)];
    return request.exclusive ? "NO" : request.oversubscribe ? "YES" : "OK";
}

std::string_view nameOf(Oversubscription oversubscription)
{
    return oversubscription == Oversubscription::Requested ? "YES"
           : oversubscription == Oversubscription::Allowed ? "OK"
                                                           : "NO";
}

std::string_view nameOf(Exclusivity exclusivity)
{
    constexpr auto names = std::to_array<Keyword<Exclusivity>>({
        {Exclusivity::None, "NO"},
        {Exclusivity::Node, "NODE"},
        {Exclusivity::User, "USER"},
        {Exclusivity::McsLabel, "MCS"},
        {Exclusivity::Topology, "TOPO"},
    });
    return keywordFor(names, exclusivity);
}

std::string_view nameOf(PreemptMode mode)
{
    constexpr std::array names{"OFF", "CANCEL", "REQUEUE", "SUSPEND"};
    return names[static_cast<std::size_t>(mode)];
}

std::string countOrAny(int count)
{
    return count > 0 ? std::to_string(count) : "*";
}

std::int64_t taskCountOf(const Job& job)
{
    const auto& request = *job.request;
    return request.tasks > 0 ? request.tasks
                             : std::int64_t{job.size().computeNodes} * std::max(1, request.tasksPerNode);
}

int minCpusOnEachNode(const JobRequest& request)
{
    const auto cpusForTasks = std::int64_t{request.cpusPerTask} * std::max(1, request.tasksPerNode);
    return static_cast<int>(
        std::clamp<std::int64_t>(cpusForTasks, request.minCpusPerNode, std::numeric_limits<int>::max()));
}

} // namespace toroid
