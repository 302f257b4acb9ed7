// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "history/import/swf.h"
#include "history/import/table_layout.h"

namespace toroid {

/// The jobs of an SWF trace, a sacct dump or a CSV file, as they happened. A size of 0 is one that the file lacks.
struct JobLog {
    std::string path;
    std::vector<JobRecord> runs;
    /// Those for jobs, read or not; steps' rows aren't counted.
    std::int64_t rows = 0;
    std::map<std::string, int> skippedByReason;
    /// Each names its line, or says what was assumed.
    Words warnings;

    /// That which times without one were read in; empty if all had their own.
    std::string zone;
    /// What a trace's header says of its machine; 0 for nothing.
    std::int64_t machineSize = 0;
    /// The latest moment that any row speaks of.
    Time end;
};

Result<JobLog> readJobLog(const std::string& path, const ReadingHints& hints, const Progress& progress = {});
Result<JobLog> parseJobLog(std::string_view text, const std::string& path, const ReadingHints& hints,
                           const Progress& progress = {});

} // namespace toroid
