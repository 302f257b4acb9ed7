// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/verdict.h"
#include "gui/kit/text_table.h"
#include "studies/comparison.h"

namespace toroid {

/// Words the results of experiments in the user's language.
class ResultWording {
    Q_DECLARE_TR_FUNCTIONS(ResultWording)

public:
    static Verdict twinVerdict(const Backtest& backtest);
    static TextTable runs(const Comparison& comparison);
    /// Says how the run's figures differ from the baseline's, beyond the mean wait that runs() has.
    static QString differences(const Comparison& comparison, const Comparison::Run& run);
    static TextTable waitChanges(const Comparison::Run& run, Grouping grouping);
    static QString title(Grouping grouping);

private:
    static QString difference(const Comparison::Difference& difference, QString (*format)(double));
};

} // namespace toroid
