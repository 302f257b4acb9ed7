// SPDX-License-Identifier: GPL-3.0-only
#include "studies/request_repair.h"

#include "scheduler/admission/job_admission.h"
#include "scheduler/plan/demand.h"

namespace toroid {
namespace {

struct Repair {
    std::string_view what;
    /// Null for the partition, which is searched for.
    void (*apply)(JobRequest&) = nullptr;
};

/// From the mildest to the harshest.
constexpr auto requestRepairs = std::to_array<Repair>({
    {"list of nodes",
     [](JobRequest& request) {
         request.requiredNodes.clear();
         request.excludedNodes.clear();
         request.tasksPerNode = 0;
     }},
    {"constraint", [](JobRequest& request) { request.constraint.clear(); }},
    {"type of GPU",
     [](JobRequest& request) {
         for (auto& gres : request.gres)
             gres.type.clear();
     }},
    {"QOS", [](JobRequest& request) { request.qos.clear(); }},
    {"time limit", [](JobRequest& request) { request.timeLimit.reset(); }},
    {"partition"},
    {"memory", [](JobRequest& request) { request.memoryPerNodeMb = request.memoryPerCpuMb = 0; }},
    {"GRES", [](JobRequest& request) { request.gres.clear(); }},
});

ClusterState idleStateOf(std::shared_ptr<const ClusterConfig> config)
{
    ClusterState state;
    apply(state, {Time(), Configured{std::move(config)}});
    return state;
}

std::string shapeKeyOf(const JobRequest& request, const ClusterConfig& config)
{
    auto key = fmt::format("{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}", request.partition, request.minNodes, request.tasks,
                           request.tasksPerNode, request.memoryPerNodeMb, request.memoryPerCpuMb,
                           request.timeLimit.value_or(unlimited).count(), request.constraint, request.requiredNodes,
                           request.excludedNodes, request.qos, request.exclusive);
    for (const auto& gres : request.gres)
        key += fmt::format("|{}:{}:{}", gres.name, gres.type, gres.count);
    return config.accounting.associations.empty() ? key : fmt::format("{}|{}|{}", key, request.user, request.account);
}

} // namespace

RequestRepair::RequestRepair(std::shared_ptr<const ClusterConfig> config,
                             std::map<std::string, int>& changedJobsByReason)
    : m_idleState(idleStateOf(std::move(config)))
    , m_hardware(Hardware::of(m_idleState.config))
    , m_tables(m_idleState, *m_hardware)
    , m_changedJobsByReason(changedJobsByReason)
{
}

bool RequestRepair::couldRun(JobRequest request)
{
    request.hold = false;
    request.reservation.clear();
    const auto terms = termsFor(request, m_tables);
    const auto* partition = terms ? m_idleState.firstPartitionOf(*terms) : nullptr;
    return partition != nullptr && !brokenLimit(*terms, *partition, *m_idleState.config);
}

void RequestRepair::applyRepair(std::size_t repair, JobRequest& request)
{
    if (const auto apply = requestRepairs.at(repair).apply) {
        apply(request);
        return;
    }
    auto moved = request;
    moved.partition.clear();
    for (auto next = m_idleState.partitions.begin(); !couldRun(moved); moved.partition = next++->name) {
        if (next == m_idleState.partitions.end())
            return;
    }
    request = std::move(moved);
}

std::vector<std::size_t> RequestRepair::repairsFor(const JobRequest& request)
{
    const auto suffice = [&](const std::vector<std::size_t>& repairs) {
        auto changed = request;
        // The partition is chosen last, for what is left of the request.
        for (const bool isPartition : {false, true}) {
            for (const auto repair : repairs) {
                if ((requestRepairs.at(repair).apply == nullptr) == isPartition)
                    applyRepair(repair, changed);
            }
        }
        return couldRun(changed);
    };
    std::vector<std::size_t> repairs;
    while (!suffice(repairs)) {
        if (repairs.size() == requestRepairs.size())
            return {};
        repairs.push_back(repairs.size());
    }
    for (const auto repair : std::vector(repairs.rbegin(), repairs.rend())) {
        auto fewer = repairs;
        std::erase(fewer, repair);
        if (suffice(fewer))
            repairs = std::move(fewer);
    }
    std::ranges::stable_partition(repairs,
                                  [](std::size_t repair) { return requestRepairs.at(repair).apply != nullptr; });
    return repairs;
}

std::shared_ptr<const JobRequest> RequestRepair::repaired(std::shared_ptr<const JobRequest> request,
                                                          const ClusterState& observed)
{
    const auto [entry, isNew] = m_repairsByShape.try_emplace(shapeKeyOf(*request, *m_idleState.config));
    if (isNew)
        entry->second = repairsFor(*request);
    const bool lacksReservation =
        !request->reservation.empty() && observed.findReservation(request->reservation) == nullptr;
    if (entry->second.empty() && !lacksReservation)
        return request;

    auto changed = std::make_shared<JobRequest>(*request);
    // A held job never ran, and may really have been impossible.
    const auto count = [&](const std::string& reason) {
        if (!request->hold)
            ++m_changedJobsByReason[reason];
    };
    if (lacksReservation) {
        changed->reservation.clear();
        count("run outside their reservation, which the history doesn't have");
    }
    for (const auto repair : entry->second) {
        applyRepair(repair, *changed);
        count(
            fmt::format("run without their {}, which the configuration doesn't allow", requestRepairs.at(repair).what));
    }
    return changed;
}

} // namespace toroid
