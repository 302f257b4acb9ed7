// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_option.h"

// The parts of the option table that deal with GRES and with the inside of a node.
namespace toroid {

Result<> readCpusPerTask(std::string_view text, JobRequest& request);
/// Reads `cpu=4,gres/gpu:a100=1,license/matlab=1`. The counts of tasks and nodes must have been read already.
Result<> readTresPerTask(std::string_view text, JobRequest& request);
Result<> readGresFlags(std::string_view text, JobRequest& request);
/// These two also take scontrol's spelling, such as `gres/gpu:4`.
Result<int> parseCpusPerGpu(std::string_view text);
Result<std::int64_t> parseMemoryPerGpu(std::string_view text);
Result<int> parseSpecialisedCount(std::string_view text);

/// Describes the scontrol key that replaces a job's GRES requests of one scope.
JobOptionUpdate gresUpdate(GresRequest::Per per);

/// Refuses options that can't be given together, and then calls addCountsImpliedByGres().
Result<> finishGresOptions(JobRequest& request);

} // namespace toroid
