// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>

namespace toroid {

/// The tasks of an array that one row of the Jobs page stands for, and how far the whole array has come.
struct FoldedArray {
    Q_DECLARE_TR_FUNCTIONS(FoldedArray)

public:
    std::vector<JobId> listedTasks;
    int running = 0;
    int waiting = 0;
    int finished = 0;
    /// Why the first waiting task waits.
    QString reason;

    /// `tasks` has all of the array's tasks that are in the state.
    static FoldedArray of(const std::vector<JobId>& tasks, const std::vector<JobState>& listedStates,
                          const ClusterState& state);

    [[nodiscard]] double progress() const;
    [[nodiscard]] QString summary() const;
};

} // namespace toroid
