// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "gui/session/snapshot.h"

#include <QCoreApplication>

namespace toroid {

/// Where and when an sbatch command line's job would start, or why it would be refused.
struct JobPreview {
    Q_DECLARE_TR_FUNCTIONS(JobPreview)

public:
    QString text;
    bool accepted = false;
    /// Where it would run, if that is known.
    Resources resources;

    /// It plans the whole queue, so it is slow.
    static JobPreview of(const Words& words, const Caller& caller, const Snapshot& snapshot);
};

} // namespace toroid
