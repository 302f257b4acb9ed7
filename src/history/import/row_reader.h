// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_layout.h"

#include <deque>

namespace toroid {

/// Reads a table's rows one by one. sacct doesn't escape separators or line breaks, so a row may have too many or too
/// few fields. The reader then joins fields or lines so that times, counts and ids land in their columns.
class RowReader {
public:
    struct Outcome {
        /// Absent if the row can't be read.
        std::optional<JobRow> row;
        /// Holds `LINE: cause` if the row can't be read or its free text is ambiguous.
        std::string problem;
    };

    static Result<> forEachRow(const JobListText& text, const TableLayout& layout, const Progress& progress,
                               const std::function<Result<>(Outcome&)>& visit);

private:
    explicit RowReader(const TableLayout& layout);

    void addLine(std::string_view line);
    /// Takes the lines of one row, or one blank line, from the front.
    std::optional<Outcome> takeRow();
    void dropLines(std::size_t count);
    [[nodiscard]] Outcome readText(std::string_view text) const;
    [[nodiscard]] Result<JobRow> parseCells(const Words& cells) const;
    [[nodiscard]] bool fitsColumn(std::size_t column, const std::string& cell) const;
    [[nodiscard]] std::optional<Words> joinSurplusCells(const Words& cells, bool prefersLeft) const;
    [[nodiscard]] bool isBlankOrHeader(std::string_view line) const;
    [[nodiscard]] bool couldContinueARow(std::string_view line) const;
    [[nodiscard]] bool couldBeginARow(std::string_view line) const;

    const TableLayout& m_layout;
    /// The lines that the next row may consist of.
    std::deque<std::string> m_lines;
    std::size_t m_linesDropped = 0;
    std::optional<std::string> m_header;
    std::vector<bool> m_isFreeText;
    std::vector<bool> m_isNumeric;
    std::vector<std::vector<JobField>> m_fieldsOfColumn;
};

} // namespace toroid
