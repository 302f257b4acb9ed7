// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/live_rules.h"
#include "cluster/cluster_state.h"
#include "history/file/notes.h"
#include "history/file/toroid_file.h"

#include <QString>

namespace toroid {

class SlurmConnection;

/// Holds the data that the views show. It is immutable, so the GUI thread can read it while the backend works.
struct Snapshot {
    /// The state at the time selected on the time bar.
    ClusterState state;
    /// The state at the end of the history, where commands take effect.
    ClusterState present;
    /// True if `state` is earlier than `present`.
    bool isReplay = false;
    /// True if anything would happen when the clock advances past the present.
    bool hasFuture = false;
    /// The cluster's file, or empty if the cluster is only in memory.
    std::string path;
    /// True if the clock advances by itself, as it does on a live Slurm cluster, or while a Local cluster's server
    /// runs.
    bool isRunning = false;

    BackendKind kind = BackendKind::Emulated;
    /// The start of the history. For a fork this is later than ClusterState::origin, which it inherits from its source.
    Time beginning;
    std::vector<Bookmark> bookmarks;
    /// True if the machine's configuration was inferred from imported jobs.
    bool isInferred = false;
    /// These two are set while the window is connected to a real Slurm cluster.
    std::optional<SlurmStatus> live;
    std::weak_ptr<SlurmConnection> connection;
    /// The periods in which a real Slurm cluster wasn't being recorded.
    std::vector<TimeSpan> gaps;

    /// Returns true for an import, a copy of a Local cluster's file, or a recording with no live connection.
    [[nodiscard]] bool cannotBeContinued() const
    {
        return kind == BackendKind::Imported || kind == BackendKind::CopyOfLocal
               || (kind == BackendKind::Slurm && !live);
    }
    [[nodiscard]] bool isReadOnly() const { return isReplay || cannotBeContinued(); }
    /// Returns what tells this cluster from others at the next start. It is empty for one that lives only in memory.
    [[nodiscard]] QString identity() const;
    /// Describes the machine, with its Slurm version and host if it is live, and says if it was inferred.
    [[nodiscard]] QString machineText() const;
    /// Says what a command line would affect on the live cluster, and any obstacle to sending it. If the cluster isn't
    /// live, there is no obstacle.
    [[nodiscard]] CommandJudgement judge(const Words& words) const
    {
        return live ? judgeCommand(words, present, *live) : CommandJudgement();
    }
    [[nodiscard]] TimeSpan history() const { return {beginning, present.now}; }

    /// Returns a span of this length centred on the time bar's position, shifted to stay inside the history.
    [[nodiscard]] TimeSpan historyAround(Seconds length) const
    {
        if (length >= history().length())
            return history();
        const auto until = std::clamp(state.now + length / 2, beginning + length, present.now);
        return {until - length, until};
    }
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace toroid
