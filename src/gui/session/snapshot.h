// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/slurm_status.h"
#include "cluster/cluster_state.h"
#include "history/file/notes.h"
#include "history/file/toroid_file.h"

#include <QString>

namespace toroid {

class SlurmConnection;

/// What the views show. It never changes, so the GUI thread reads it while the backend goes on.
struct Snapshot {
    /// At the moment on the time bar.
    ClusterState state;
    /// At the end of the history, where commands take effect.
    ClusterState present;
    bool isReplay = false;
    /// Whether anything would happen if the present's clock ran on.
    bool hasFuture = false;
    /// Empty for a cluster in memory.
    std::string path;
    /// Whether the present's clock moves by itself: a Local cluster has an owner.
    bool isRunning = false;

    BackendKind kind = BackendKind::Emulated;
    /// Where the history begins. A fork's cluster is older than that.
    Time beginning;
    std::vector<Bookmark> bookmarks;
    bool isInferred = false;
    /// Of a real Slurm cluster that the window is connected to.
    std::optional<SlurmStatus> live;
    std::weak_ptr<SlurmConnection> connection;
    /// When such a cluster wasn't watched.
    std::vector<TimeSpan> gaps;

    /// Whether nothing continues this history.
    [[nodiscard]] bool isFinal() const
    {
        return kind == BackendKind::Imported || kind == BackendKind::Recorded || (kind == BackendKind::Slurm && !live);
    }
    [[nodiscard]] bool isReadOnly() const { return isReplay || isFinal(); }
    /// Wording::machine(), and whether it is only inferred.
    [[nodiscard]] QString machineText() const;
    [[nodiscard]] TimeSpan history() const { return {beginning, present.now}; }

    /// So much of the history around the moment on the time bar, or up to it at the end.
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
