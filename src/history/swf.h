// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <vector>

namespace toroid {

/// One row of a trace. Negative numbers mean unknown, as in the file.
struct TraceJob {
    std::int64_t number = 0;
    Time submitted;
    Seconds runTime{};
    std::int64_t processors = 0;
    Seconds timeLimit{};
    std::int64_t user = -1;
    std::int64_t group = -1;
};

struct Trace {
    std::string path;
    std::optional<std::int64_t> maxProcessors;
    std::optional<std::int64_t> maxNodes;
    /// By submit time, then number.
    std::vector<TraceJob> jobs;
    int rowsWithoutSubmitTime = 0;
};

/// Reads the Standard Workload Format, plain or gzip.
Result<Trace> readSwf(const std::string& path);
Result<Trace> parseSwf(std::string_view text, const std::string& path);

} // namespace toroid
