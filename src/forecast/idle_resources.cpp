// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/idle_resources.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

using IdleCause = IdleResource::Cause;
using IdleObstacle = IdleResource::Obstacle;

/// Returns what is left of a node.
NodeShare roomLeftOn(int node, const ClusterState& state)
{
    const auto& config = state.config->nodes[node];
    const auto used = state.usedOn(node);
    NodeShare left{node, config.effectiveCpus() - used.cpus, 0, config.effectiveMemoryMb() - used.memoryMb,
                   config.gres};
    left.gres -= used.gres;
    // A GPU of which jobs hold shards can't be had whole.
    for (std::size_t device = 0; device < std::min(config.gpuDevices.size(), used.parts.size()); ++device) {
        if (used.parts[device] > 0 && used.parts[device] < NodeShare::wholeGpu)
            left.gres.add(config.gpuDevices[device].gres, -1);
    }
    return left;
}

std::optional<IdleCause> shortageOn(const NodeShare& left, const ClusterConfig& config)
{
    if (left.cpus <= 0)
        return IdleCause::NoCpuLeft;
    const bool lacksMemory = config.select.tracksMemory
                             && fractionOf(left.memoryMb, config.nodes[left.node].memoryMb) < leastUsefulMemoryFraction;
    return lacksMemory ? std::optional(IdleCause::NoMemoryLeft) : std::nullopt;
}

std::optional<std::string_view> gresNameOf(std::string_view resource)
{
    return resource.starts_with(gresTresPrefix) ? std::optional(resource.substr(gresTresPrefix.size())) : std::nullopt;
}

std::int64_t idleUnitsOn(const NodeShare& left, const ClusterState& state)
{
    const auto& config = *state.config;
    const int computeNodes = state.index.busy.nodes.contains(left.node) ? 0 : config.computeNodesPerNode();
    return config.unitsOf({.computeNodes = computeNodes, .cpus = left.cpus});
}

/// Compares a job's even share of a node with what the idle nodes have left.
class RoomFinder {
public:
    RoomFinder(const IdleResource& idle, const ClusterState& state)
        : m_state(state)
    {
        for (const int node : idle.nodes())
            m_rooms.push_back(roomLeftOn(node, state));
    }

    IdleObstacle obstacleFor(const Job& job)
    {
        // The tasks of an array follow each other.
        if (std::exchange(m_lastRequest, job.request.get()) != job.request.get())
            m_lastObstacle = findObstacle(job);
        return m_lastObstacle;
    }

private:
    [[nodiscard]] IdleObstacle findObstacle(const Job& job) const
    {
        const auto& size = job.terms.size;
        const auto perNode = [&](std::int64_t amount) { return dividedRoundingUp(amount, std::max(1, size.nodes)); };
        Bitset usable;
        for (const auto& partition : m_state.partitions) {
            if (job.isIn(partition.name))
                usable |= partition.nodes;
        }
        const auto hasGres = [&](const NodeShare& room, bool needsAll) {
            return std::ranges::all_of(job.request->gres, [&](const GresRequest& gres) {
                const auto name = gres.type.empty() ? gres.name : gres.name + ':' + gres.type;
                return gresAmountIn(room.gres, name) >= (needsAll ? perNode(gresAmountIn(size.gres, gres.name)) : 1);
            });
        };
        // A job that leaves the number of nodes open may be spread thinner.
        const bool isSpreadEvenly = job.request->maxNodes > 0 || size.nodes == 1;
        auto obstacle = IdleObstacle::NoneIdleWhereWanted;
        for (const auto& room : m_rooms) {
            if (!usable.contains(room.node) || !hasGres(room, /*needsAll=*/false))
                continue;
            if (!shortageOn(room, *m_state.config)
                && (!isSpreadEvenly || !m_state.config->select.sharesNodes()
                    || (room.cpus >= perNode(size.cpus) && hasGres(room, /*needsAll=*/true)
                        && (!m_state.config->select.tracksMemory || room.memoryMb >= perNode(size.memoryMb)))))
                return IdleObstacle::ItsTurn;
            obstacle = IdleObstacle::NoNodeWithRoom;
        }
        return obstacle;
    }

    const ClusterState& m_state;
    std::vector<NodeShare> m_rooms;
    const JobRequest* m_lastRequest = nullptr;
    IdleObstacle m_lastObstacle = IdleObstacle::Other;
};

/// Returns nothing if the job waits for room.
std::optional<IdleObstacle> obstacleInReasonOf(const Job& job)
{
    using enum WaitReason;
    if (!job.eligibleSince || job.reason == ArrayThrottle)
        return IdleObstacle::NotEligible;
    switch (job.reason) {
    case None:
    case Resources:
    case Priority: return std::nullopt;
    case Limit: return IdleObstacle::AtLimit;
    case Reservation:
    case ReservedForMaintenance:
    case ReservedForOthers: return IdleObstacle::Reservation;
    default: return IdleObstacle::Other;
    }
}

} // namespace

std::int64_t IdleResource::amountOf(Cause cause) const
{
    const auto part = parts.find(cause);
    return part != parts.end() ? part->second.amount : 0;
}

std::int64_t IdleResource::idleAmount() const
{
    std::int64_t total = 0;
    for (const auto& [cause, part] : parts)
        total += part.amount;
    return total;
}

Bitset IdleResource::nodes() const
{
    Bitset all;
    for (const auto& [cause, part] : parts)
        all |= part.nodes;
    return all;
}

std::int64_t strandedGpusOn(int node, const ClusterState& state)
{
    if (state.index.unavailable.contains(node) || gpuCountIn(state.config->nodes[node].gres) == 0)
        return 0;
    const auto left = roomLeftOn(node, state);
    return shortageOn(left, *state.config) ? gpuCountIn(left.gres) : 0;
}

IdleResource idlePartsOf(std::string_view resource, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto gres = gresNameOf(resource);
    const auto hasGpus = [](const NodeConfig& node) { return gpuCountIn(node.gres) > 0; };
    const bool skipsGpuNodes = !gres && !std::ranges::all_of(config.nodes.list(), hasGpus);
    Bitset planned;
    for (const JobId id : state.index.queue) {
        if (const auto& start = state.job(id).planned)
            planned |= start->resources.nodes;
    }
    IdleResource idle;
    for (int node = 0; node < config.nodes.count(); ++node) {
        if (gres ? gresAmountIn(config.nodes[node].gres, *gres) == 0 : skipsGpuNodes && hasGpus(config.nodes[node]))
            continue;
        const auto left = roomLeftOn(node, state);
        const auto amount = gres ? gresAmountIn(left.gres, *gres) : idleUnitsOn(left, state);
        if (amount <= 0)
            continue;
        if (state.index.unavailable.contains(node)) {
            idle.outOfService += amount;
            continue;
        }
        auto& part = idle.parts[shortageOn(left, config)
                                    .value_or(state.reservationOn(node) != nullptr ? IdleCause::Reserved
                                              : planned.contains(node)             ? IdleCause::KeptForPlannedJob
                                                                                   : IdleCause::Free)];
        part.amount += amount;
        part.nodes.insert(node);
    }
    return idle;
}

IdleResource explainIdle(std::string_view resource, const ClusterState& state, const std::set<JobId>& jobsAtLimits)
{
    auto idle = idlePartsOf(resource, state);
    const auto gres = gresNameOf(resource);
    RoomFinder rooms(idle, state);
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        if (gres ? gresAmountIn(job.terms.size.gres, *gres) == 0 : gpuCountIn(job.terms.size.gres) > 0)
            continue;
        const auto obstacle = jobsAtLimits.contains(id) ? IdleObstacle::AtLimit : obstacleInReasonOf(job);
        idle.waitingJobs[obstacle ? *obstacle : rooms.obstacleFor(job)].push_back(id);
    }
    return idle;
}

} // namespace toroid
