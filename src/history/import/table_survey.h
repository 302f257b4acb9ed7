// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_layout.h"

namespace toroid {

/// What only all rows of a table together can tell. Finding it takes another pass over the file, which few tables need.
struct TableSurvey {
    /// Whether the times are a spreadsheet's serial dates, which count days. Seconds since the start of a trace look
    /// the same, but as days they wouldn't all fall in the years 1990 to 2099.
    bool hasSerialDates = false;
    DateOrder dateOrder = DateOrder::MonthFirst;
    std::int64_t unreadableRows = 0;

    /// Returns whether the row's meaning may depend on the survey.
    static bool isNeededFor(const JobRow& row, const ReadingHints& hints);
    /// Fails if the order of day and month can't be told.
    static Result<TableSurvey> of(const JobListText& text, const TableLayout& layout, const ReadingHints& hints,
                                  const Progress& progress);
};

} // namespace toroid
