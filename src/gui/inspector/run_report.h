// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "gui/session/snapshot.h"
#include "launch/records.h"

#include <QCoreApplication>

namespace toroid {

/// Words what a job has used. All strings are plain text.
struct RunReport {
    Q_DECLARE_TR_FUNCTIONS(RunReport)

public:
    /// A progress bar that compares what the job used with what it requested.
    struct Gauge {
        QString text;
        double fraction = 0;
    };

    Gauge cpu;
    Gauge memory;
    /// Names the limits that no cgroup enforces.
    QString warning;
    /// `progress` is what a Local cluster's job has used so far, if it is running.
    static RunReport of(const JobRecord& record, Time now, const std::optional<RunProgress>& progress);
    /// This reads a file, so don't call it on the GUI thread.
    static std::optional<RunProgress> readProgress(const JobRecord& record, const Snapshot& snapshot);
};

} // namespace toroid
