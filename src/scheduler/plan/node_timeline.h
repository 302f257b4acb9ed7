// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_needs.h"
#include "scheduler/plan/planned_length.h"

namespace toroid {

/// A NodeTimeline records how much of one node is in use over time. Running jobs are entered from Time::min(), so the
/// first step has all of them, including those whose time is up but whose end hasn't been reported yet.
class NodeTimeline {
public:
    /// A Step lasts until the next one starts. Nothing is in use during the last.
    struct Step {
        Time start = Time::min();
        int cpus = 0;
        int oversubscribedCpus = 0;
        std::int64_t memoryMb = 0;

        bool operator==(const Step&) const = default;
    };

    NodeTimeline(int node, const NodeConfig& config);

    /// `sign` is 1 to add the share for the span, and -1 to take it away. A null share stands for the whole node.
    void add(const NodeShare* share, TimeSpan span, int sign);
    /// Joins the step that starts at this time to the one before, if both have the same use.
    void joinAt(Time time);

    /// Returns the first start within `starts`, ends included, from which the use stays within `maxUse` for the length.
    [[nodiscard]] std::optional<Time> firstStartWithin(const MaxUse& maxUse, TimeSpan starts,
                                                       const PlannedLength& length) const;
    [[nodiscard]] bool staysWithin(const MaxUse& maxUse, TimeSpan span) const;
    [[nodiscard]] bool isIdleDuring(TimeSpan span) const;
    /// Returns the highest use of each resource in the span.
    [[nodiscard]] NodeShare peakDuring(TimeSpan span) const;
    /// Returns Time::max() if the use never changes again.
    [[nodiscard]] Time nextChangeAfter(Time time) const;

    [[nodiscard]] std::span<const Step> steps() const { return m_steps; }
    /// Oversubscribed CPUs count as free.
    [[nodiscard]] NodeAmounts freeDuring(std::size_t step) const
    {
        return {m_config->cpus - m_steps[step].cpus, m_config->memoryMb - m_steps[step].memoryMb,
                hasGpus() ? freeGpusDuring(step) : 0};
    }
    [[nodiscard]] bool hasGpus() const { return m_gpus.first != m_gpus.second; }

private:
    [[nodiscard]] std::size_t stepAt(Time time) const;
    [[nodiscard]] const std::int64_t* gresOf(std::size_t step) const { return m_gres.data() + step * m_entryCount; }
    [[nodiscard]] bool isWithin(const MaxUse& maxUse, std::size_t step) const;
    [[nodiscard]] std::int64_t freeGpusDuring(std::size_t step) const;
    std::size_t splitAt(Time time);

    std::vector<Step> m_steps;
    /// Each step has m_entryCount entries here: those of NodeConfig::gres, and then those of NodeShare::parts.
    std::size_t m_entryCount;
    std::vector<std::int64_t> m_gres;
    std::size_t m_gresCount;
    /// A range of those entries that includes all GPUs.
    std::pair<std::size_t, std::size_t> m_gpus;
    const NodeConfig* m_config;
    int m_node;
};

} // namespace toroid
