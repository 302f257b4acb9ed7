// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "gui/session/snapshot.h"

#include <QCoreApplication>
#include <QStringList>

namespace toroid {

/// What a real job has written and used. All of it is plain text.
struct RunReport {
    Q_DECLARE_TR_FUNCTIONS(RunReport)

public:
    /// Use against the request.
    struct Gauge {
        QString text;
        double share = 0;
    };

    Gauge cpu;
    Gauge memory;
    /// Limits that aren't enforced.
    QString warning;
    QString outputPath;
    QString errorPath;
    /// The ends of those files, or why they can't be shown.
    QString output;
    QString errors;

    /// Reads files, so it is for the worker.
    static RunReport of(const JobRecord& record, const Snapshot& snapshot);

private:
    static QString tailOf(const std::string& path);
};

} // namespace toroid
