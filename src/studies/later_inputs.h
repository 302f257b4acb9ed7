// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"
#include "studies/real_outcomes.h"
#include "studies/request_repair.h"

namespace toroid {

/// How to turn a history's events into commands.
struct InputSource {
    /// Up to this time, the history was imported from a list of jobs. `repair` must be set if any of it was.
    Time importedUntil;
    RequestRepair* repair = nullptr;
    /// Null unless jobs really ran while the history was recorded.
    const RealOutcomes* outcomes = nullptr;
    bool isSlurmRecording = false;
    JobId highestJobId = 0;
};

/// Stores what came after `span.from` as the future inputs of `target`. Jobs keep their ids, so that later commands
/// refer to the same jobs.
Result<> writeLaterInputs(Database& history, TimeSpan span, const InputSource& source, Database& target);

} // namespace toroid
