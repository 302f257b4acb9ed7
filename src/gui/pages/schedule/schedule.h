// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

/// The jobs of a Gantt chart, laid out over time with one row for each node.
struct Schedule {
    enum class Kind : std::uint8_t { Ended, Failed, Running, Planned };

    struct Run {
        Kind kind = Kind::Ended;
        /// For a job that hasn't ended, the span extends to its time limit.
        TimeSpan span;
        JobRecord record;
    };

    /// `top` and `bottom` are measured in rows. Jobs that share a node divide its row in proportion to their CPUs.
    struct Bar {
        /// An index into `runs`.
        int run = 0;
        double top = 0;
        double bottom = 0;
    };

    /// The runs are sorted by start time.
    std::vector<Run> runs;
    std::vector<Bar> bars;
    /// The number of jobs that can't be drawn, because their plan or record has a node count but no node names.
    int runsWithoutNodes = 0;
};

/// Maps between the chart's rows and the nodes that it shows.
class ScheduleRows {
public:
    ScheduleRows() = default;
    explicit ScheduleRows(const Bitset& nodes)
        : m_nodeSet(nodes)
        , m_nodeByRow(nodes.begin(), nodes.end())
    {
    }

    [[nodiscard]] int count() const { return static_cast<int>(m_nodeByRow.size()); }
    [[nodiscard]] const Bitset& nodes() const { return m_nodeSet; }
    [[nodiscard]] int nodeIn(int row) const { return m_nodeByRow[row]; }
    [[nodiscard]] Bitset rowsOf(const Bitset& nodes) const;
    [[nodiscard]] Bitset nodesIn(const Bitset& rows) const;

private:
    Bitset m_nodeSet;
    std::vector<int> m_nodeByRow;
};

Schedule layOutSchedule(const ClusterState& state, const std::vector<JobRecord>& finishedJobs,
                        const ScheduleRows& rows);

} // namespace toroid
