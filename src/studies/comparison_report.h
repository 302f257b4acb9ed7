// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/comparison.h"

namespace toroid {

/// A table of text, from which the shell and the exported page are both laid out.
struct ReportRow {
    std::string label;
    Words cells;
};

/// Returns a row for each figure, with a cell for each run.
std::vector<ReportRow> figureRows(const Comparison& comparison);
/// Returns a row for each figure of the run that has a noise band. Its one cell says how it differs from the baseline.
std::vector<ReportRow> differenceRows(const Comparison& comparison, const Comparison::Run& run);
/// Says which jobs and which time the figures cover.
std::string scopeText(const Comparison& comparison);

std::string comparisonText(const Comparison& comparison);
std::string comparisonJson(const Comparison& comparison);
/// Returns an HTML page that needs no other file.
std::string comparisonPage(const Comparison& comparison);

} // namespace toroid
