// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// The jobs of a Gantt chart, laid out over time and over rows, one row to a node.
struct Schedule {
    enum class Kind : std::uint8_t { Ended, Failed, Running, Planned };

    struct Run {
        Kind kind = Kind::Ended;
        /// A job that hasn't ended reaches to its time limit.
        TimeSpan span;
        JobRecord record;
    };

    /// In rows. Jobs that share a node get parts of its row, as high as their shares of its CPUs.
    struct Bar {
        int run = 0;
        double top = 0;
        double bottom = 0;
    };

    /// By start.
    std::vector<Run> runs;
    std::vector<Bar> bars;
    /// Jobs that were promised, or recorded with, a number of nodes but no names.
    int runsWithoutNodes = 0;
};

/// Which nodes a chart shows, and in which row each.
class ScheduleRows {
public:
    ScheduleRows() = default;
    explicit ScheduleRows(const Bitset& nodes)
        : m_all(nodes)
        , m_nodes(nodes.begin(), nodes.end())
    {
    }

    [[nodiscard]] int count() const { return static_cast<int>(m_nodes.size()); }
    [[nodiscard]] const Bitset& nodes() const { return m_all; }
    [[nodiscard]] int nodeIn(int row) const { return m_nodes[row]; }
    [[nodiscard]] Bitset rowsOf(const Bitset& nodes) const;
    [[nodiscard]] Bitset nodesIn(const Bitset& rows) const;

private:
    Bitset m_all;
    std::vector<int> m_nodes;
};

Schedule layOutSchedule(const ClusterState& state, const std::vector<JobRecord>& finished, const ScheduleRows& rows);

} // namespace toroid
