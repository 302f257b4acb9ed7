// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "studies/trial.h"

/// What a study and its tasks tell each other through the shared folder. They need no locks, which many cluster file
/// systems lack: a task takes a run by renaming its file, and only one can succeed in that.
///
///     toroidctl, zone     the program, and the study's time zone
///     inputs/N            a fork point, from Database::toBytes()
///     waiting/RUN         a RunOrder that no task has yet
///     taken/RUN.TASK      the same while a task plays it; the study removes it to stop the run
///     results/RUN         a RunResult, which comes after results/RUN.toroid if the run is a fork
///     working/TASK        an empty file, once toroidctl has started; it moves to left/TASK if the task ends by itself
///     logs/TASK           the task's output
///     heartbeat           touched at each of the study's polls
///     finished            tells the tasks to end
namespace toroid {

struct RunOrder {
    /// The file with the fork point.
    std::string input;
    /// If this is set, the run is a fork with this ForkPoint::span(). Of the rest, only `setup.until` counts then.
    std::optional<TimeSpan> forkSpan;
    std::vector<Setting> settings;
    TrialSetup setup;
};

struct RunResult {
    /// Why the run failed, or empty.
    std::string error;
    /// A fork's EmulatedBackend::refusals().
    std::map<std::string, int> refusals;
    /// A trial's result, unless its settings were refused.
    std::optional<RunTimes> times;
};

/// Returns one line of text, without its end.
std::string encodeRunOrder(const RunOrder& order);
Result<RunOrder> decodeRunOrder(std::string_view text);
/// Keeps every bit of the figures.
std::string encodeRunResult(const RunResult& result);
Result<RunResult> decodeRunResult(std::string_view bytes);

} // namespace toroid
