// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/slurm_link.h"

// A locked connection may change only the user's own jobs. A poll is always a little old, so Slurm itself must check
// who owns a job.
namespace toroid {

/// Returns whether confineToOwnJobs() can restrict this scancel or scontrol to the user's jobs.
bool canBeConfined(const Words& words, const std::string& user);

/// Returns the command line to send so that only the user's jobs change. For job ids it asks Slurm who owns them, and
/// to an scancel with filters it adds `--user`. Call it only if the command's scope is OwnJobs.
Result<Words> confineToOwnJobs(Words words, const std::string& user, SlurmLink& link);

} // namespace toroid
