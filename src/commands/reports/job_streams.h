// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"

namespace toroid {

enum class JobStream : std::uint8_t { Input, Output, Error };

/// Returns the file name pattern of a batch job's stream, with Slurm's default if the job gave none. It is empty for
/// other jobs, and for errors that go to the output file.
std::string streamPattern(const Job& job, JobStream stream);
std::string streamPattern(const JobRecord& run, JobStream stream);

/// Like streamPattern(), but returns the path that the pattern stands for.
std::string streamPath(const Job& job, JobStream stream, const std::string& firstNode);
std::string streamPath(const JobRecord& run, JobStream stream);

} // namespace toroid
