// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "launch/slurm_link.h"

namespace toroid {

/// Makes a new recording of what slurmdbd knows from `since` on: jobs with their steps, node events and reservations.
/// The machine and the accounts are today's. SlurmBackend::connect() can continue the file. A failure leaves none,
/// and so does a cluster that has no past. Returns warnings about that, and about rows that can't be read.
Result<Words> fetchPast(SlurmLink& link, const std::string& path, Time since, const Progress& progress);

class Database;

struct FetchedPast {
    /// If this is false, the database is of no use.
    bool hasJobs = false;
    Words warnings;
};

/// Does the same with an empty Toroid database.
Result<FetchedPast> fetchPastInto(Database& database, SlurmLink& link, Time since, const Progress& progress);

} // namespace toroid
