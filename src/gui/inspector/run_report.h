// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "gui/session/snapshot.h"

#include <QCoreApplication>

namespace toroid {

/// Holds a real job's output and resource use. All strings are plain text.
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
    QString outputPath;
    QString errorPath;
    /// The last part of each file, or the reason why it can't be read.
    QString output;
    QString errors;

    /// This reads files, so don't call it on the GUI thread.
    static RunReport of(const JobRecord& record, const Snapshot& snapshot);

private:
    static QString readFileTail(const std::string& path);
};

} // namespace toroid
