// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/emulated/emulated_backend.h"
#include "backends/recorded/replay_backend.h"
#include "commands/shell.h"
#include "gui/session/snapshot.h"
#include "history/queries/landmarks.h"

namespace toroid {

/// A cluster, and the moment of its history that is being looked at. Only a Session's worker thread touches it.
class Timeline {
public:
    Timeline(std::unique_ptr<Backend> present, std::string path);

    /// The present for any time from the end of the history on.
    Result<> seek(Time time);

    /// To the nearest such thing. Past the last event, an emulated clock is run on to the next.
    Result<> jump(Landmark landmark, Towards towards);
    /// Replays the past, and runs the clock from the present on.
    Result<> play(Seconds duration);

    /// On the moment being looked at; committed when this returns.
    CommandResult run(const Words& words, const Caller& caller);

    /// Copies the cluster to a file, and goes on in that one unless its jobs really run.
    Result<> saveAs(const std::string& path);

    [[nodiscard]] Backend& present() { return *m_present; }
    [[nodiscard]] Backend& shown();
    [[nodiscard]] SnapshotPtr snapshot();

private:
    std::unique_ptr<Backend> m_present;
    std::unique_ptr<ReplayBackend> m_past;
    std::string m_path;
};

} // namespace toroid
