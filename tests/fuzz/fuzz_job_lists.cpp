// SPDX-License-Identifier: GPL-3.0-only
// Fuzzes the import of SWF traces, sacct dumps and CSV files.
#include "entry.h"
#include "history/import/job_log.h"

namespace toroid {

void fuzzing::feed(std::string_view text)
{
    const auto utf8 = decodeToUtf8(std::string(text)).value_or("");
    const Words columns = text.size() % 8 == 0 ? Words{"JobID", "Submit", "Start", "End", "JobName"} : Words();
    const auto log = parseJobLog(utf8, "jobs", {.columns = columns, .zone = "Europe/Paris"}).value_or(JobLog());
    for (const auto& run : log.runs) {
        require(run.id >= 1 && run.id <= highestJobId && run.submitted >= Time());
        require(run.waited(log.end) >= Seconds() && run.elapsed(log.end) >= Seconds() && run.ended <= log.end);
    }
}

} // namespace toroid
