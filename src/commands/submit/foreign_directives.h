// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

// These translate the words of a script's `#PBS` or `#BSUB` lines into sbatch's options, as Slurm does. So what Slurm
// skips is skipped, and a number has Slurm's unit: a bare `walltime` is minutes.
namespace toroid {

Result<Words> translatePbsDirectives(const Words& words);
Result<Words> translateBsubDirectives(const Words& words);

} // namespace toroid
