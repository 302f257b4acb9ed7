// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/steps.h"
#include "slurmtext/units.h"

namespace toroid {

/// How sacct writes amounts of memory.
struct MemoryStyle {
    /// Set by `--units`.
    std::optional<BinaryUnit> unit;
    /// False with `--noconvert`.
    bool choosesUnit = true;
};

/// One line of sacct: a run of a job, or one of its steps.
struct SacctRow {
    const JobRecord& job;
    const ClusterState& state;
    /// True if the job is known only from a real cluster's reports, so its resource usage is unknown.
    bool isFromRealSlurm = false;
    /// The text of the JobID column.
    std::string label;
    /// The step that this row shows, or null in the job's own row.
    const Step* step = nullptr;
    MemoryStyle memoryStyle;
    bool expandsPatterns = false;

    [[nodiscard]] Seconds elapsed() const
    {
        return step != nullptr ? stepElapsedTime(*step, job, state.now) : job.elapsed(state.now);
    }
    [[nodiscard]] std::int64_t countIfStarted(std::int64_t count) const { return job.started ? count : 0; }
    [[nodiscard]] int nodes() const { return step != nullptr ? step->computeNodes : job.computeNodes; }
    [[nodiscard]] std::int64_t cpus() const { return step != nullptr ? step->cpus : job.cpus; }
    [[nodiscard]] std::optional<Time> started() const
    {
        if (step == nullptr)
            return job.started;
        return step->state == JobState::Pending ? std::nullopt : std::optional(step->started);
    }
    [[nodiscard]] std::optional<Time> ended() const { return step != nullptr ? step->ended : job.ended; }
    /// A batch step that isn't stored reports the usage of the whole job.
    [[nodiscard]] const Measurement& measured() const
    {
        return step != nullptr && (step->number != batchStep || isStepRecorded(batchStep, job)) ? step->measured
                                                                                                : job.details.measured;
    }

    /// If the history has no eligible time for a started job, its submit time is used.
    [[nodiscard]] std::optional<Time> eligible() const
    {
        return step != nullptr ? step->started
               : job.started   ? job.details.eligible.value_or(job.submitted)
                               : job.details.eligible;
    }

    [[nodiscard]] JobId rawId() const { return job.details.rawId != 0 ? job.details.rawId : job.id; }
    [[nodiscard]] const std::string& groupName() const
    {
        return job.details.group.empty() ? job.user : job.details.group;
    }
    [[nodiscard]] const std::string& clusterName() const
    {
        return job.details.cluster.empty() ? state.config->name : job.details.cluster;
    }
    [[nodiscard]] const Counts& requestedTres() const
    {
        return job.details.requestedTres.empty() ? job.details.tres : job.details.requestedTres;
    }
    [[nodiscard]] std::int64_t requestedCpus() const
    {
        return job.details.requestedTres.empty() ? job.cpus : job.details.requestedTres["cpu"];
    }
    [[nodiscard]] Counts allocatedTres() const;
    /// The time from when the job became eligible until it started or was cancelled.
    [[nodiscard]] Seconds timeInQueue() const;
    /// The exit code and the signal. As in Slurm, a killed job shows the signal only in the rows of its steps.
    [[nodiscard]] std::pair<int, int> exitCodeAndSignal() const;
    /// Slurm's last reason for which the job couldn't start, other than Priority and Resources.
    [[nodiscard]] std::string reason() const;
    [[nodiscard]] std::string nodeList() const;
};

struct SacctColumn {
    std::string_view name;
    /// A negative width aligns the column to the left.
    int width = 0;
    std::string (*text)(const SacctRow&) = nullptr;
    /// If this is set, the column is empty in a step's row.
    bool isForJobsOnly = false;
};

/// Parses a list of `Name`, `Name%30`, `Name%-30` and `ALL`. A name may be abbreviated.
Result<std::vector<SacctColumn>> parseSacctColumns(std::string_view list);
/// In alphabetical order.
std::vector<SacctColumn> allSacctColumns();

/// Returns `SchedMain` or `SchedBackfill`, or nothing for a job that never started.
std::string schedulerFlagOf(const JobRecord& job);

} // namespace toroid
