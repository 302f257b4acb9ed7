// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <ranges>

namespace toroid {

struct StartConditions;

using JobIdRange = std::ranges::iota_view<JobId, JobId>;

/// A QueueEntry is one waiting job, or neighbouring tasks of an array that are alike in everything that a pass reads.
/// It repeats what most passes need of a job, so that they seldom look the job up.
struct QueueEntry {
    /// Sorts by PriorityTier, then by priority, and then by id.
    struct Position {
        int negatedTier = 0;
        std::uint32_t invertedPriority = 0;
        JobId userFacingId = 0;
        JobId id = 0;

        auto operator<=>(const Position&) const = default;
    };

    /// The position of the first job. The others have the ids that follow, up to `endId`.
    Position position;
    JobId endId = 0;
    /// The nodes that the job needs, or 0 if it waits in several partitions.
    int nodes = 0;
    WaitReason reason = WaitReason::None;
    bool isPlanned = false;
    bool isHetComponent = false;
    /// minPriorityToPlan() keeps its result here.
    mutable std::optional<std::int64_t> priorityThreshold;
    /// CandidateFilter makes these when it first needs them.
    mutable std::shared_ptr<StartConditions> conditions;
    std::string slurmReasonName;

    [[nodiscard]] JobId firstId() const { return position.id; }
    [[nodiscard]] JobIdRange ids() const { return {position.id, endId}; }
    [[nodiscard]] JobIdRange idsFrom(JobId id) const { return {id, endId}; }
    [[nodiscard]] bool isArray() const { return position.id >= firstArrayTaskId; }
};

using QueueEntries = std::span<const std::unique_ptr<QueueEntry>>;

/// The waiting jobs in the order in which passes try them. It is valid until the partitions, the front ends or the
/// states of nodes change. The state must outlive it.
class WaitingQueue {
public:
    /// Without `joinsTasks`, every task has an entry of its own.
    WaitingQueue(const ClusterState& state, bool joinsTasks);

    /// `sign` is 1 to add a job if it waits, and -1 to remove it.
    void count(const Job& job, int sign);
    /// Call this after a job's reason or planned start has changed.
    void update(const Job& job);
    /// Call this after priorities have changed.
    void sortAgain();

    /// The jobs that have no hold, begin time or dependency to wait for.
    [[nodiscard]] QueueEntries eligible() const { return m_eligible; }
    [[nodiscard]] QueueEntries ineligible() const { return m_ineligible; }
    /// The job must be waiting.
    [[nodiscard]] const QueueEntry& entryOf(const Job& job) const;

    [[nodiscard]] bool hasIneligibleBehind(const QueueEntry& entry) const;
    /// With a null entry, counts all ineligible jobs.
    [[nodiscard]] int countIneligibleAhead(const QueueEntry* entry) const;

private:
    using EntryList = std::vector<std::unique_ptr<QueueEntry>>;

    [[nodiscard]] QueueEntry::Position positionOf(const Job& job) const;
    [[nodiscard]] EntryList& listOf(const Job& job);
    void add(const Job& job, std::shared_ptr<StartConditions> conditions);
    void remove(const Job& job);
    [[nodiscard]] bool canJoin(const QueueEntry& entry, const Job& job) const;

    const ClusterState& m_state;
    bool m_joinsTasks;
    bool m_hasTiers;
    EntryList m_eligible;
    EntryList m_ineligible;
    int m_ineligibleJobCount = 0;
};

/// Returns whether the job has no hold, begin time or dependency to wait for.
bool isEligible(const Job& job);

/// Returns the highest PriorityTier among the job's partitions.
int tierOf(const Job& job, const ClusterState& state);

} // namespace toroid
