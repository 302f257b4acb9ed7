// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/report.h"
#include "commands/core/steps.h"

namespace toroid {

/// One line of squeue.
struct SqueueRow {
    /// The job, or the waiting tasks of an array that share this line.
    const JobGroup& jobs;
    const Job& job;
    const JobRequest& request;
    const ClusterState& state;
    /// With `--priority`, one of the job's partitions; otherwise all of them.
    std::string_view partition;
    /// With `--priority`, the partition's tier, which then sorts before the job's priority; otherwise 0.
    int priorityTier = 0;
    bool usesUnitSuffix = true;
    bool expandsPatterns = false;

    [[nodiscard]] std::string nodeList() const;
    [[nodiscard]] std::string plannedNodeList() const;
    /// Returns an empty string for a job that has no nodes.
    [[nodiscard]] std::string batchHost() const;
    [[nodiscard]] const std::string& groupName() const { return request.group.empty() ? request.user : request.group; }
    [[nodiscard]] std::int64_t priority() const { return job.hold == Hold::None ? job.terms.priority : 0; }
    [[nodiscard]] std::optional<Time> eligible() const
    {
        return job.deferredUntil ? job.deferredUntil : job.eligibleSince;
    }
    [[nodiscard]] std::string gresPer(GresRequest::Per scope) const;
    /// The allocated resources, or the requested ones while the job waits.
    [[nodiscard]] Counts tres() const { return tresOf(request, job.size(), job.terms.billing, *state.config); }
    [[nodiscard]] Seconds switchWait() const;
    /// The highest exit code of the job's steps.
    [[nodiscard]] int derivedExitCode() const { return highestExitCode(job.steps); }
};

/// One line of `squeue --steps`.
struct StepRow {
    const JobRecord& job;
    const Step& step;
    const ClusterState& state;
    /// The row's position in order of job and step, by which the StepID column is sorted.
    std::int64_t position = 0;
};

std::span<const Field<SqueueRow>> squeueFields();
std::span<const Field<StepRow>> squeueStepFields();

} // namespace toroid
