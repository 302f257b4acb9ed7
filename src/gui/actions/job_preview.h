// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/form_controller.h"

#include <QCoreApplication>

namespace toroid {

/// Predicts where and when the job of an sbatch command line would start.
class JobPreview {
    Q_DECLARE_TR_FUNCTIONS(JobPreview)

public:
    /// `result` is the dry run of `words`; if that failed, the prediction is empty. This plans the whole queue, so it
    /// is slow.
    static Prediction predict(const Words& words, const DryRunResult& result, const Snapshot& snapshot,
                              const Caller& caller);
};

} // namespace toroid
