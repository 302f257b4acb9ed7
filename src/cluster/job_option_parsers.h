// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"

// The parsers that job_option_table.cpp uses. A parse function returns one value. A read function stores its result
// in the request itself.
namespace toroid {

struct NodeRange {
    int least = 0;
    int most = 0;
};

/// Parses `4`, `2k` or `2-8`.
Result<NodeRange> parseNodeRange(std::string_view text);

/// Parses `gpu`, `gpu:2`, `gpu:a100:2,scratch:10G` or `none`. Items with a count of 0 are dropped.
Result<std::vector<GresRequest>> parseGres(std::string_view list, GresRequest::Per per = GresRequest::Per::Node);
/// Parses the value of `--gpus`, which has no GRES name: `2` or `a100:2`.
Result<std::vector<GresRequest>> parseGpus(std::string_view list, GresRequest::Per per);

Result<int> parsePositiveCount(std::string_view text);
/// Slurm ignores the case of account and QOS names.
Result<std::string> parseLowerCaseName(std::string_view text);
/// A positive value lowers the priority. A bare `--nice`, whose text is empty, means 100.
Result<int> parseNice(std::string_view text);
Result<std::uint32_t> parseJobPriority(std::string_view text);
/// Also takes `TOP`, for the highest priority.
Result<std::uint32_t> parseRequestedPriority(std::string_view text);
Result<bool> parseNoKill(std::string_view text);
/// Returns the events of a `--mail-type` as scontrol lists them, or an empty string for NONE.
Result<std::string> parseMailEvents(std::string_view text);
Result<Time> parseBeginTime(std::string_view text, Time now);
/// Returns the threads per core that a `--hint` implies, or 0 for all of them.
Result<int> parseThreadsHint(std::string_view text);
Result<> readLicenceRequest(std::string_view text, JobRequest& request);
/// Returns true for `append` and false for `truncate`. As in Slurm, only the first letter counts.
Result<bool> parseAppendMode(std::string_view text);
/// Only checks that the text isn't empty, because admission parses the indexes.
Result<std::string> parseArrayOption(std::string_view text);

Result<> readExtraNodeInfo(std::string_view text, JobRequest& request);
Result<> readMemoryPerNode(std::string_view text, JobRequest& request);
Result<> readMemoryBinding(std::string_view text, JobRequest& request);
/// Reads `--cpu-freq`. A governor, alone or after a colon, is ignored.
Result<> readFrequencies(std::string_view text, JobRequest& request);
/// Reads `--signal`, as in `B:USR1@120`.
Result<> readWarningSignal(std::string_view text, JobRequest& request);
Result<> readSwitchLimit(std::string_view text, JobRequest& request);
/// A relative path is taken from the request's current working directory.
Result<> readWorkDirectory(std::string_view text, JobRequest& request);

Result<int> parsePercentage(std::string_view text);

} // namespace toroid
