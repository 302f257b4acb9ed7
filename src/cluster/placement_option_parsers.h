// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"

// The parsers of the options that choose a job's nodes, for job_option_table.cpp.
namespace toroid {

struct NodeCounts {
    int least = 0;
    int most = 0;
    /// Ascending. Empty if the job takes every size from `least` to `most`.
    std::vector<int> list;
};

/// Parses what parseNodeRange() does, a list such as `1,4,6-8`, or a range with a step such as `1-15:4`.
Result<NodeCounts> parseNodeCounts(std::string_view text);

/// The target is a JobRequest or an UpdateJob.
template <class Target>
Result<> readNodeCounts(std::string_view text, Target& target)
{
    auto counts = TRY(parseNodeCounts(text));
    target.minNodes = counts.least;
    target.maxNodes = counts.most;
    target.nodeCounts = std::move(counts.list);
    return {};
}

/// Reads `--exclusive`, alone or with `user`, `mcs` or `topo`.
Result<> readExclusivity(std::string_view text, JobRequest& request);
/// Reads the job's required nodes from a file. A relative path is taken from the request's working directory.
Result<> readNodeFile(std::string_view path, JobRequest& request);
/// Returns whether a `--distribution` asks for `Pack` or for `NoPack`. Its other parts don't change any count.
Result<std::optional<bool>> parseTaskPacking(std::string_view text);

} // namespace toroid
