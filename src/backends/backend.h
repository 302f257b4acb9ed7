// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/shell.h"
#include "history/file/sqlite.h"

namespace toroid {

/// A cluster and its history. Changes are lasting, and may be acknowledged, only after commit().
class Backend : public Controller {
public:
    /// One command line, those about the history too.
    virtual CommandResult run(const Words& words, const Caller& caller);
    /// Takes in what other processes have written.
    virtual Result<> refresh() = 0;

    /// On failure the state goes back to what the file holds.
    virtual Result<> commit() = 0;

    [[nodiscard]] virtual Database& history() = 0;
    /// Whether it shows a moment of the past.
    [[nodiscard]] virtual bool isReplay() const { return false; }
    /// Whether its clock moves by itself, as that of a Local cluster with an owner does.
    [[nodiscard]] virtual bool isRunning() const { return false; }
    /// For a window that plays: lets that much pass in an emulated cluster, and takes in what has happened in a real
    /// one.
    virtual Result<> tick(Seconds /*duration*/) { return refresh(); }
    /// When something will next happen, if the clock is played on. Nothing for a real cluster.
    [[nodiscard]] virtual std::optional<Time> nextWake() { return std::nullopt; }

    [[nodiscard]] bool isObserved() final;
    Result<std::vector<JobRecord>> finishedJobs(JobQuery query) final;
    Result<> readJournal(const std::function<void(const Event&, const ClusterState&)>& hear) final;
    /// From where the history begins, which in a fork isn't where the cluster did, to the state's time.
    [[nodiscard]] TimeSpan span();
};

/// As openToroidFile(), but never migrates a file under an older Toroid that is still writing it.
Result<Database> openHistory(const std::string& path, FileAccess access = FileAccess::Write);

/// What `--at` takes: an ISO 8601 time, or `+N` seconds from the start of the history. It must lie within the span.
Result<Time> parseMoment(std::string_view text, TimeSpan history);
/// The same, or the name of a bookmark.
Result<Time> parseMoment(std::string_view text, Database& history);

/// The person running this program if `name` is empty or theirs, and otherwise someone whom they act as.
Actor actorNamed(const std::string& name);

Time wallClock();

} // namespace toroid
