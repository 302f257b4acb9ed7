// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"

namespace toroid {

/// Returns sbatch options, each as `--name` or `--name=value`, that ask for the same job again. It leaves out what held
/// only for the first time: dependencies, a begin time, a deadline and a hold.
Words sbatchOptionsFor(const JobRequest& request);

} // namespace toroid
