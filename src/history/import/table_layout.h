// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/job_row.h"
#include "history/import/table_text.h"

#include <map>

namespace toroid {

/// What a user may say about a file, where guessing isn't enough.
struct ReadingHints {
    /// The headings of a file that has none.
    Words columns;
    /// A heading, or a column's number from 1. Empty text leaves the field out.
    std::map<JobField, std::string> mapping;
    /// For times that name none; empty for this computer's.
    std::string zone;
    std::optional<DateOrder> dateOrder;
    /// Which cluster's rows to take.
    std::string cluster;
};

/// `submit=when,cpus=4`.
Result<std::map<JobField, std::string>> parseMapping(std::string_view text);

/// Where a table begins, how its fields are separated, and what its columns mean.
struct TableLayout {
    Dialect dialect;
    Words headings;
    /// The lines before the first row.
    std::size_t linesAbove = 0;
    std::map<JobField, std::size_t> columns;
    /// The first complete rows.
    std::vector<Words> samples;

    static Result<TableLayout> of(std::string_view text, const ReadingHints& hints);

    /// Refuses a layout from which no history can be made.
    [[nodiscard]] Result<> check() const;
    /// Whether the column has what users typed, which may hold separators and line breaks.
    [[nodiscard]] bool isFreeText(std::size_t column) const;
    /// Whether sacct begins each of its values with a digit, although Toroid may have no use for them.
    [[nodiscard]] bool isNumeric(std::size_t column) const;
};

} // namespace toroid
