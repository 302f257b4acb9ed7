// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

class Database;

/// All that can be found out about one run of a job.
struct JobInspection {
    /// How much of the end of a file is read.
    static constexpr std::size_t maxTailBytes = 32'768;

    struct File {
        std::string path;
        /// The end of the file, from the start of a line on.
        std::string tail;
        /// Why the file couldn't be read. Empty if it could.
        std::string problem;

        /// Takes the last maxTailBytes of the file, or all of a shorter one.
        void setTail(std::string bytes);
    };

    JobRecord run;
    /// Why the run has ended. Empty while it waits or runs.
    std::string ending;
    /// Empty if the script isn't known.
    std::string script;
    /// Says where the script comes from, if it may differ from the one that ran, or why there is none.
    std::string scriptNote;
    /// With these options and the script's arguments, sbatch submits the job again. A task is submitted alone.
    Words options;
    Words arguments;
    /// A path is empty if there is no such file. Errors that go to the output have none.
    File output;
    File errors;
};

/// Finds what the history knows. It reads no file that the job names.
Result<JobInspection> inspectJob(Database& history, const ClusterState& state, JobRecord run);

/// Reads the ends of the job's files on this computer.
void readLocalFiles(JobInspection& inspection);

} // namespace toroid
