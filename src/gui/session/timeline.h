// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/emulated/emulated_backend.h"
#include "backends/recorded/replay_backend.h"
#include "commands/shell.h"
#include "gui/session/snapshot.h"
#include "history/queries/jump_targets.h"

namespace toroid {

/// Holds a cluster and the point in its history that is shown. Only a Session's worker thread may use it.
class Timeline {
public:
    Timeline(std::unique_ptr<Backend> present, std::string path);

    /// Shows the cluster at `time`. Any time at or after the end of the history shows the present.
    Result<> seek(Time time);

    /// Seeks to the previous or next event or fault. After the last event, an emulated clock advances to the next one.
    Result<> jump(JumpTarget target, TimeDirection direction);
    /// Moves forward by `duration`: through the history if the past is shown, and otherwise by advancing the clock.
    Result<> play(Seconds duration);

    /// Runs a command at the time that is shown, and commits its changes.
    CommandResult run(const Words& words, const Caller& caller);

    /// Copies the cluster to a file. The timeline then continues in that file, unless the cluster is a Local or a live
    /// Slurm one.
    Result<> saveAs(const std::string& path);

    /// Empty for a cluster in memory.
    [[nodiscard]] const std::string& path() const { return m_path; }
    [[nodiscard]] Backend& present() { return *m_present; }
    [[nodiscard]] Backend& shown();
    [[nodiscard]] SnapshotPtr snapshot();

private:
    std::unique_ptr<Backend> m_present;
    std::unique_ptr<ReplayBackend> m_past;
    std::string m_path;
};

} // namespace toroid
