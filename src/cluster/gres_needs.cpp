// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/gres_needs.h"

#include "base/count_ceiling.h"
#include "cluster/partition.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::string_view invalidGres = "Invalid generic resource (gres) specification";

int asCount(std::int64_t amount)
{
    return static_cast<int>(std::min<std::int64_t>(amount, anyNodeCount));
}

/// Returns `whole / part` if both are given and nothing is left over; otherwise 0.
int exactQuotient(std::int64_t whole, std::int64_t part)
{
    return whole > 0 && part > 0 && whole % part == 0 ? asCount(whole / part) : 0;
}

std::int64_t countOnEachNode(const GresNeed& need, const PlacementOptions& request)
{
    return need.perNode > 0 ? need.perNode : cappedProduct(need.perSocket, request.socketsPerNode);
}

void addCountsImpliedBy(const GresNeed& need, PlacementOptions& request)
{
    if (request.socketsPerNode == 0)
        request.socketsPerNode = exactQuotient(need.perNode, need.perSocket);
    if (request.tasks == 0 && request.minNodes == 0)
        request.tasks = exactQuotient(need.perJob, need.perTask);
    const int nodes = exactQuotient(need.perJob, countOnEachNode(need, request));
    if (nodes > 0 && nodes >= request.minNodes && (request.maxNodes == 0 || nodes <= request.maxNodes))
        request.minNodes = request.maxNodes = nodes;
    if (need.perTask == 0)
        return;
    // A fixed number of nodes gives the tasks, even if --gpus would give others. With -c, Slurm doesn't guess them.
    const bool isTaskCountOpen = request.isCpusPerTaskGiven && request.tasksPerNode == 0 && need.perJob == 0;
    if (request.tasks == 0 && request.minNodes == request.maxNodes && !isTaskCountOpen)
        request.tasks = asCount(std::int64_t{request.minNodes} * std::max(1, request.tasksPerNode));
    if (request.tasks == 0)
        request.tasks = exactQuotient(need.perJob, need.perTask);
    if (request.tasksPerNode == 0)
        request.tasksPerNode = exactQuotient(need.perNode, need.perTask);
}

void addTasksForGpus(const GresNeeds& needs, PlacementOptions& request)
{
    std::int64_t gpus = 0;
    bool isPerNode = false;
    for (const auto& need : needs) {
        if (need.isGpu()) {
            gpus += need.perJob > 0 ? need.perJob : cappedProduct(need.perNode, std::max(1, request.minNodes));
            isPerNode |= need.perJob == 0;
        }
    }
    if (gpus == 0)
        return;
    // Slurm looks for nodes for all of `--ntasks` as if each had all the GPUs, and then runs only the GPUs' tasks.
    const int tasks = asCount(cappedProduct(asCount(gpus), request.tasksPerGpu));
    const int nodes = asCount(dividedRoundingUp(request.tasks, tasks));
    if (!isPerNode && nodes > 1 && nodes <= gpus && (request.maxNodes == 0 || nodes <= request.maxNodes)) {
        request.minNodes = std::max(request.minNodes, nodes);
        request.tasks = tasks;
    }
    // Too few GPUs for the nodes or the tasks are refused later, so they must not lead to fewer of those here.
    gpus = std::max({gpus, dividedRoundingUp(request.tasks, request.tasksPerGpu), std::int64_t{request.minNodes}});
    request.tasks = asCount(cappedProduct(asCount(gpus), request.tasksPerGpu));
}

Result<> checkScopesAgree(const GresNeed& need, const PlacementOptions& request)
{
    const auto name = need.fullName();
    const auto perNode = countOnEachNode(need, request);
    if (need.perSocket > 0 && request.socketsPerNode == 0)
        return failBecause(invalidGres, "--gpus-per-socket needs --sockets-per-node");
    if (need.perSocket > 0 && perNode != cappedProduct(need.perSocket, request.socketsPerNode))
        return failBecause(invalidGres, "{} {} on a node are not {} on each of {} sockets", perNode, name,
                           need.perSocket, request.socketsPerNode);
    if (const int nodes = exactQuotient(need.perJob, perNode);
        need.perJob > 0 && perNode > 0 && (nodes == 0 || nodes != request.minNodes))
        return failBecause(invalidGres, "{} {} in all are not {} on each of {} nodes", need.perJob, name, perNode,
                           request.minNodes > 0 ? std::to_string(request.minNodes) : "any number of");
    if (need.perJob > 0 && need.perJob < request.minNodes)
        return failBecause(invalidGres, "each of {} nodes needs one {}, and the job asks for {} in all",
                           request.minNodes, name, need.perJob);
    if (need.perTask == 0)
        return {};
    if (need.perJob > 0 && need.perJob != cappedProduct(need.perTask, request.tasks))
        return failBecause(invalidGres, "{} {} in all are not {} for each of {} tasks", need.perJob, name, need.perTask,
                           request.tasks > 0 ? std::to_string(request.tasks) : "any number of");
    if (request.tasks == 0 && request.isCpusPerTaskGiven)
        return failBecause(invalidGres, "a count for each task, with --cpus-per-task, needs --ntasks");
    if (request.tasks == 0)
        return failBecause(invalidGres, "a count for each task needs --ntasks, --gpus or a fixed --nodes");
    if (need.perJob > 0 && request.tasks < request.minNodes)
        return failBecause(invalidGres, "{} {} give {} tasks, which is too few for {} nodes", need.perJob, name,
                           request.tasks, request.minNodes);
    if (need.perNode > 0 && need.perNode != cappedProduct(need.perTask, request.tasksPerNode))
        return failBecause(invalidGres, "{} {} on a node are not {} for each of its tasks", need.perNode, name,
                           need.perTask);
    if (need.perNode > 0 && request.tasks < std::int64_t{request.tasksPerNode} * std::max(1, request.minNodes))
        return failBecause("Requested node configuration is not available",
                           "{} tasks are too few to use {} {} on each node", request.tasks, need.perNode, name);
    return {};
}

Result<> checkKindsAgree(const GresNeeds& needs)
{
    for (const auto& need : needs) {
        for (const auto& other : needs) {
            if (need.name == other.name && need.type.empty() && !other.type.empty())
                return failBecause("Invalid GRES specification (with and without type identification)",
                                   "give every request for {} a type, or none", need.name);
            if (isSharedGres(need.name) && (other.isGpu() || (isSharedGres(other.name) && other.name != need.name)))
                return failBecause(invalidGres, "a job can't have both {} and {}", need.name, other.name);
        }
    }
    return {};
}

} // namespace

bool GresNeed::matches(std::string_view gresName) const
{
    const auto colon = gresName.find(':');
    return gresName.substr(0, colon) == name
           && (type.empty() || (colon != std::string_view::npos && gresName.substr(colon + 1) == type));
}

std::string GresNeed::fullName() const
{
    return type.empty() ? std::string(name) : fmt::format("{}:{}", name, type);
}

GresNeeds gresNeedsOf(const PlacementOptions& request)
{
    GresNeeds needs;
    for (const auto& gres : request.gres) {
        auto* need = std::ranges::find_if(
            needs, [&](const GresNeed& other) { return other.name == gres.name && other.type == gres.type; });
        if (need == needs.end())
            need = &needs.emplace_back(GresNeed{gres.name, gres.type});
        switch (gres.per) {
        case GresRequest::Per::Node: need->perNode = gres.count; break;
        case GresRequest::Per::Job: need->perJob = gres.count; break;
        case GresRequest::Per::Task: need->perTask = gres.count; break;
        case GresRequest::Per::Socket: need->perSocket = gres.count; break;
        }
    }
    return needs;
}

bool asksForGpus(const PlacementOptions& request)
{
    return request.tasksPerGpu > 0 || std::ranges::any_of(request.gres, isGpu, &GresRequest::name);
}

bool hasJobWideGres(const PlacementOptions& request)
{
    return std::ranges::count(request.gres, GresRequest::Per::Job, &GresRequest::per) > 0;
}

bool hasTasksToSpread(const PlacementOptions& request)
{
    return request.tasks > std::max(1, request.tasksPerNode);
}

void addCountsImpliedByGres(PlacementOptions& request)
{
    const auto needs = gresNeedsOf(request);
    for (const auto& need : needs)
        addCountsImpliedBy(need, request);
    if (request.tasksPerGpu > 0)
        addTasksForGpus(needs, request);
}

Result<> checkGresOptions(const PlacementOptions& request)
{
    const auto needs = gresNeedsOf(request);
    TRY(checkKindsAgree(needs));
    for (const auto& need : needs)
        TRY(checkScopesAgree(need, request));
    if ((request.cpusPerGpu > 0 || request.memoryPerGpuMb > 0) && !asksForGpus(request))
        return failBecause(invalidGres, "--{}-per-gpu is given, but no GPU is requested",
                           request.cpusPerGpu > 0 ? "cpus" : "mem");
    if (request.tasksPerGpu > 0 && exactQuotient(request.tasks, request.tasksPerGpu) == 0)
        return failBecause(invalidGres, "--ntasks-per-gpu needs a count of GPUs, or --ntasks with a multiple of {}",
                           request.tasksPerGpu);
    if (request.hasOneTaskPerSharedGpu
        && std::ranges::none_of(needs, [](const auto& need) { return isSharedGres(need.name) && need.perTask > 0; }))
        return failBecause(invalidGres, "one-task-per-sharing needs shards or MPS in --tres-per-task");
    return {};
}

} // namespace toroid
