// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/table_layout.h"

namespace toroid {

/// Gives a table's rows one by one. sacct escapes nothing, so a row with too many fields or too few is put together
/// in the one way in which its times, counts and ids land in their columns.
class RowReader {
public:
    /// Both must outlive the reader.
    RowReader(std::string_view text, const TableLayout& layout);

    struct Outcome {
        /// Nothing for a row that can't be read.
        std::optional<JobRow> row;
        /// `LINE: cause`, for such a row and for one with a doubtful name.
        std::string problem;
    };

    /// Nothing at the end.
    std::optional<Outcome> next();
    [[nodiscard]] double shareRead() const;

private:
    [[nodiscard]] Outcome readText(std::string_view text) const;
    [[nodiscard]] Result<JobRow> rowOf(const Words& cells) const;
    [[nodiscard]] bool fits(std::size_t column, const std::string& cell) const;
    [[nodiscard]] std::optional<Words> fold(const Words& cells, bool foldsEarly) const;
    [[nodiscard]] bool isFiller(std::string_view line) const;
    [[nodiscard]] bool couldContinueARow(std::string_view line) const;
    [[nodiscard]] bool couldBeginARow(std::string_view line) const;

    const TableLayout& m_layout;
    std::vector<std::string_view> m_lines;
    std::size_t m_next;
    std::vector<bool> m_isFreeText;
    std::vector<bool> m_isNumeric;
    std::vector<std::vector<JobField>> m_fieldsOf;
};

} // namespace toroid
