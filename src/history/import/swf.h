// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "slurmtext/counts.h"

#include <map>
#include <memory>
#include <vector>

namespace toroid {

struct ClusterConfig;

/// What a sacct dump, a CSV file or a history says about a job, and an SWF row can't.
struct TraceDetails {
    std::string jobName;
    std::string user;
    std::string account;
    std::string partition;
    /// The TRES include the job's memory and GRES.
    Counts tres;
};

/// One row of a trace. Negative numbers mean unknown, as in the file.
struct TraceJob {
    std::int64_t number = 0;
    Time submitted;
    Seconds runTime{};
    /// The requested processors, or the allocated ones if the request is unknown.
    std::int64_t processors = 0;
    Seconds timeLimit{};
    std::int64_t user = -1;
    std::int64_t group = -1;
    /// Only an import uses these five, which say what happened on the trace's own machine.
    Seconds wait{-1};
    std::int64_t allocatedProcessors = -1;
    int status = -1;
    int partition = -1;
    int queue = -1;
    /// These two are set only for a workload that doesn't come from SWF.
    std::shared_ptr<const TraceDetails> details;
    std::int64_t nodes = -1;
};

struct Trace {
    std::string path;
    std::optional<std::int64_t> maxProcessors;
    std::optional<std::int64_t> maxNodes;
    /// From the header's `Partition:` lines, by number.
    std::map<std::int64_t, std::string> partitionNames;
    /// The jobs are sorted by submit time, and then by number.
    std::vector<TraceJob> jobs;
    /// The number of rows that were left out of `jobs`.
    std::map<std::string, int> skippedByReason;
    /// For a workload that doesn't come from SWF, the machine that it ran on, if that is known.
    std::shared_ptr<const ClusterConfig> machine;
};

/// Returns whether the text's first lines include SWF's header or one of its rows.
bool looksLikeSwf(std::string_view text);
/// Reads the Standard Workload Format, plain or gzip.
Result<Trace> readSwf(const std::string& path);
Result<Trace> parseSwf(std::string_view text, const std::string& path);

} // namespace toroid
