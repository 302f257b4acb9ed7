// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "slurmtext/counts.h"

#include <map>
#include <memory>
#include <vector>

namespace toroid {

struct ClusterConfig;

struct TraceDetails {
    std::string job;
    std::string user;
    std::string account;
    std::string partition;
    /// Its memory and GRES are among these.
    Counts tres;
};

/// One row of a trace. Negative numbers mean unknown, as in the file.
struct TraceJob {
    std::int64_t number = 0;
    Time submitted;
    Seconds runTime{};
    std::int64_t processors = 0;
    Seconds timeLimit{};
    std::int64_t user = -1;
    std::int64_t group = -1;
    /// What only an import uses: the recorded wait, the processors that were held, and the status.
    Seconds wait{-1};
    std::int64_t held = -1;
    int status = -1;
    /// What other kinds of workload know beyond that.
    std::shared_ptr<const TraceDetails> details;
    std::int64_t nodes = -1;
};

struct Trace {
    std::string path;
    std::optional<std::int64_t> maxProcessors;
    std::optional<std::int64_t> maxNodes;
    /// By submit time, then number.
    std::vector<TraceJob> jobs;
    /// Rows that aren't among the jobs.
    std::map<std::string, int> skippedByReason;
    /// For a workload that isn't SWF: the one that it ran on, as far as that is known.
    std::shared_ptr<const ClusterConfig> machine;
};

/// Whether the text has SWF's header, or begins with one of its rows.
bool looksLikeSwf(std::string_view text);
/// Reads the Standard Workload Format, plain or gzip.
Result<Trace> readSwf(const std::string& path);
Result<Trace> parseSwf(std::string_view text, const std::string& path);

} // namespace toroid
