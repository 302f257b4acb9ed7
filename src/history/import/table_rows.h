// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_layout.h"

namespace toroid {

struct RowOutcome {
    /// Absent if the row can't be read.
    std::optional<JobRow> row;
    /// Holds `LINE: cause` if the row can't be read or its free text is ambiguous.
    std::string problem;

    /// Adds the line's number to the row and to the problem.
    void setLine(std::size_t line);
};

using RowVisitor = std::function<Result<>(RowOutcome&)>;

/// Reads the rows of a table in any of its formats.
Result<> forEachTableRow(const JobListText& text, const TableLayout& layout, const Progress& progress,
                         const RowVisitor& visit);

/// Returns why a line is no part of any row, or nothing if it may be. A dump made with `2>&1` has messages in it.
std::string_view whyLineIsStray(std::string_view line);

/// A crash or a full disk leaves null bytes where rows were lost. This returns what follows them on the line.
std::string_view afterNullBytes(std::string_view line);

} // namespace toroid
