// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "history/import/swf.h"
#include "history/import/table_layout.h"

namespace toroid {

using RunVisitor = std::function<Result<>(JobRecord&&)>;

/// The jobs of an SWF trace, a sacct dump or a CSV file. A run has 0 nodes or CPUs if the file doesn't give that count.
struct JobLog {
    /// Only parseJobLog() collects the runs here.
    std::vector<JobRecord> runs;
    /// The number of job rows, including skipped ones. Rows of steps aren't counted.
    std::int64_t rows = 0;
    std::map<std::string, int> skippedByReason;
    /// Each warning names its line, or says what was assumed.
    Words warnings;

    /// Times without a zone were read in this zone. It is empty if every time had its own.
    std::string zone;
    /// The machine's size from an SWF header, or 0.
    std::int64_t machineSize = 0;
    /// The latest time in any row.
    Time end;
};

/// Tells SWF from a table by the first lines of the text, and passes each run to `visit` as it is read.
Result<JobLog> readJobLog(const JobListText& text, const ReadingHints& hints, const Progress& progress,
                          const RunVisitor& visit);
Result<JobLog> parseJobLog(std::string text, const std::string& path, const ReadingHints& hints);

/// Reads a sacct dump or a CSV file. A row that can't be read is skipped, with a warning that names its line.
Result<JobLog> readJobTable(const JobListText& text, const ReadingHints& hints, const Progress& progress,
                            const RunVisitor& visit);

} // namespace toroid
