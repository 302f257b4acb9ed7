// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_rows.h"

#include <deque>

namespace toroid {

/// Reads a table's rows one by one. sacct doesn't escape separators or line breaks, so a row may have too many or too
/// few fields. The reader then joins fields or lines so that times, counts and ids land in their columns.
class RowReader {
public:
    static Result<> forEachRow(const JobListText& text, const TableLayout& layout, const Progress& progress,
                               const RowVisitor& visit);

private:
    explicit RowReader(const TableLayout& layout);

    void addLine(std::string_view line);
    /// Takes the lines of one row, or one blank line, from the front.
    std::optional<RowOutcome> takeRow();
    void dropLines(std::size_t count);
    [[nodiscard]] RowOutcome readText(std::string_view text) const;
    /// Joins the following lines to `text` until it is a row. Returns the row, and how many lines it has.
    std::optional<std::pair<RowOutcome, std::size_t>> joinLines(std::string& text) const;
    [[nodiscard]] std::size_t cellCountOf(std::string_view line) const;
    [[nodiscard]] bool fitsColumn(std::size_t column, const std::string& cell) const;
    [[nodiscard]] std::optional<Words> joinSurplusCells(const Words& cells, bool prefersLeft) const;
    [[nodiscard]] bool isBlankOrHeader(std::string_view line) const;
    [[nodiscard]] bool couldContinueARow(std::string_view line) const;
    [[nodiscard]] bool couldBeginARow(std::string_view line) const;
    [[nodiscard]] bool couldEndARow(std::string_view line) const;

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
