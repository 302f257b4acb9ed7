// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/shell.h"
#include "history/file/sqlite.h"

namespace toroid {

struct JobInspection;

/// A cluster and its history. A change is durable only after commit(), so don't report success before then.
class Backend : public Controller {
public:
    /// Runs one command line, which may also be one of clusterHistoryPrograms().
    virtual CommandResult run(const Words& words, const Caller& caller);
    /// Loads what other processes have written.
    virtual Result<> refresh() = 0;

    /// Writes the changes to the file. On failure, the state goes back to what the file holds.
    virtual Result<> commit() = 0;

    [[nodiscard]] virtual Database& history() = 0;
    /// Whether the backend shows a moment in the past.
    [[nodiscard]] virtual bool isReplay() const { return false; }
    /// Whether the clock moves by itself, as it does in a Local cluster whose server is running.
    [[nodiscard]] virtual bool isRunning() const { return false; }
    /// The window calls this regularly unless its clock is paused. An emulated cluster advances by the duration, and a
    /// real one loads what has happened.
    virtual Result<> tick(Seconds /*duration*/) { return refresh(); }
    /// The time of the next event in an emulated cluster. A real cluster has none.
    [[nodiscard]] virtual std::optional<Time> nextWake() { return std::nullopt; }

    /// Like the function of this name, but a real cluster is also asked for a job from before the recording.
    virtual Result<JobRecord> findRun(const JobReference& reference);
    /// Adds what only a real cluster can tell, such as the end of the job's output.
    virtual void completeInspection(JobInspection& inspection);

    [[nodiscard]] bool isFromRealSlurm() final;
    Result<std::vector<JobRecord>> finishedJobs(JobQuery query) final;
    Result<> readJournal(const std::function<void(const Event&, const ClusterState&)>& callback) final;
    /// The time from the start of the history to the current state. A fork's history starts at the fork.
    [[nodiscard]] TimeSpan span();
};

/// Like openToroidFile(), but refuses to migrate a file that an older Toroid is still writing.
Result<Database> openHistory(const std::string& path, FileAccess access = FileAccess::Write);

/// Parses the value of `--at`: an ISO 8601 time, or `+N` seconds from the start. It must lie within the history.
Result<Time> parseMoment(std::string_view text, TimeSpan history);
/// Like the overload above, but also accepts the name of a bookmark.
Result<Time> parseMoment(std::string_view text, Database& history);

/// Returns the actor for `--user=NAME`. An empty name means the user who runs this program.
Actor actorNamed(const std::string& name);

Time wallClock();

} // namespace toroid
