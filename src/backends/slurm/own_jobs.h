// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/slurm_link.h"

// A poll is always a little old, so what it shows can't be what keeps a locked window from others' jobs.
namespace toroid {

/// Whether confineToOwnJobs() can vouch for this scancel or scontrol.
bool canBeConfined(const Words& words, const std::string& user);

/// What to send so that only the user's jobs are touched. Slurm is asked whose the jobs are that it names by id, and an
/// scancel by filters gets Slurm's own filter for the user. Only for a command whose reach is the user's jobs.
Result<Words> confineToOwnJobs(Words words, const std::string& user, SlurmLink& link);

} // namespace toroid
