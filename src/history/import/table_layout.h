// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/job_row.h"
#include "history/import/table_text.h"

#include <map>

namespace toroid {

/// The options with which a user describes a file whose format can't be guessed.
struct ReadingHints {
    /// The headings for a file without a header.
    Words columns;
    /// Maps a field to a heading, or to a column's number from 1. Empty text leaves the field out.
    std::map<JobField, std::string> mapping;
    /// Times without a zone are read in this zone. Empty means the local zone.
    std::string zone;
    std::optional<DateOrder> dateOrder;
    /// If this is set, only the rows of this cluster are read.
    std::string cluster;

    [[nodiscard]] bool selects(const JobRow& row) const
    {
        return cluster.empty() || row.record.details.cluster == cluster;
    }
};

/// Parses the value of `--map`, such as `submit=when,cpus=4`.
Result<std::map<JobField, std::string>> parseMapping(std::string_view text);

/// Where a table begins, how its fields are separated, and what its columns mean.
struct TableLayout {
    /// A completion log and JSON name each value. They are read as tables with fixed headings.
    enum class Format : std::uint8_t { Delimited, FixedWidth, CompletionLog, Json };

    Dialect dialect;
    Words headings;
    /// The number of lines before the first row.
    std::size_t linesAbove = 0;
    std::map<JobField, std::size_t> columns;
    /// The first complete rows, from which the columns are guessed.
    std::vector<Words> samples;
    Format format = Format::Delimited;
    /// With fixed widths, the width of each column. One blank follows each.
    std::vector<std::size_t> widths;

    static Result<TableLayout> of(std::string_view text, const ReadingHints& hints);

    /// Splits one line of any format but JSON. Returns nothing if it can't be a whole row.
    [[nodiscard]] std::optional<Words> cellsOf(std::string_view line) const;
    /// Parses a cell for each heading.
    [[nodiscard]] Result<JobRow> rowOf(const Words& cells) const;

    /// Refuses a layout that lacks the columns for when jobs were submitted or how long they ran.
    [[nodiscard]] Result<> check() const;
    /// Returns whether the column has text that users typed, which may contain separators and line breaks.
    [[nodiscard]] bool isFreeText(std::size_t column) const;
    /// Returns whether sacct's values in this column always begin with a digit. The column need not be imported.
    [[nodiscard]] bool isNumeric(std::size_t column) const;
};

} // namespace toroid
