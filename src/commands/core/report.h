// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "commands/core/options.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace toroid {

/// One value in a report. A cell with a rank is sorted by that number, and any other by its text.
struct Cell {
    std::string text;
    std::int64_t rank = 0;
    bool isRanked = false;

    // NOLINTBEGIN(google-explicit-constructor, misc-explicit-constructor): field tables return plain text
    Cell(std::string plainText)
        : text(std::move(plainText))
    {
    }
    Cell(std::string_view plainText)
        : text(plainText)
    {
    }
    Cell(const char* plainText)
        : text(plainText)
    {
    }
    // NOLINTEND(google-explicit-constructor, misc-explicit-constructor)
    Cell(std::string displayText, std::int64_t sortRank)
        : text(std::move(displayText))
        , rank(sortRank)
        , isRanked(true)
    {
    }

    static Cell number(std::int64_t value) { return {std::to_string(value), value}; }
    static Cell duration(Seconds value) { return {formatDuration(value), value.count()}; }
    /// Formats a time as the TimeFormatScope says. A missing time shows as `fallback` and sorts last.
    static Cell time(std::optional<Time> value, std::string_view fallback);

    [[nodiscard]] bool precedes(const Cell& other) const;
};

/// While this object exists, Cell::time() on the same thread obeys this value of SLURM_TIME_FORMAT, so the value
/// needn't be passed to every field. It may be `relative` or a strftime format; anything else gives the standard
/// format.
class TimeFormatScope {
public:
    TimeFormatScope(std::string setting, Time now);
    TimeFormatScope(const TimeFormatScope&) = delete;
    TimeFormatScope& operator=(const TimeFormatScope&) = delete;
    ~TimeFormatScope();

    [[nodiscard]] std::string format(Time time) const;

private:
    std::string m_setting;
    Time m_now;
    const TimeFormatScope* m_outerScope;
};

/// squeue and sprio divide a priority by this to show it between 0 and 1.
constexpr std::uint32_t priorityScale = 0xFFFF'FFFF;

/// Returns the text, or Slurm's `(null)` if it is empty.
std::string orNull(std::string text);

/// Formats a count of nodes or CPUs. On a BlueGene these reach millions, so Slurm shortens them with K and M.
Cell countCell(std::int64_t count, const ClusterConfig& config, bool usesUnitSuffix);

struct FieldName {
    /// The letter for -o, or 0 if the field is available only through -O.
    char letter = 0;
    std::string_view name;
    std::string_view header;
};

/// A column that a report can show, with the function that makes its cell for a row.
template <class Row>
struct Field {
    FieldName id;
    Cell (*cell)(const Row&);
};

/// The cells of a field for something that Toroid doesn't have, such as a burst buffer, or doesn't know.
template <class Row>
Cell nullCell(const Row& /*row*/)
{
    return "(null)";
}
template <class Row>
Cell unknownCell(const Row& /*row*/)
{
    return "N/A";
}
template <class Row>
Cell zeroCell(const Row& /*row*/)
{
    return Cell::number(0);
}

/// The columns that squeue's and sinfo's -o (`%.9P %N`) or -O (`Partition:.9,NodeList`) describe.
struct LineFormat {
    struct Column {
        /// An index into the report's fields.
        std::size_t field = 0;
        /// With a width of 0, the value is neither cut nor padded.
        int width = 0;
        bool alignRight = false;
        /// The literal text after the value.
        std::string suffix;
    };

    /// The literal text before the first column.
    std::string prefix;
    std::vector<Column> columns;

    static Result<LineFormat> fromLetters(std::string_view format, std::span<const FieldName> fields);
    static Result<LineFormat> fromNames(std::string_view format, std::span<const FieldName> fields);
    /// Uses --Format if it is given, else --format, else `defaultFormat`.
    static Result<LineFormat> fromOptions(const Options& options, std::string_view defaultFormat,
                                          std::span<const FieldName> fields);

    void appendLine(std::string& output, const auto& textOfField) const
    {
        output += prefix;
        for (const auto& column : columns)
            output += fitToWidth(textOfField(column.field), column.width, column.alignRight) + column.suffix;
        output += '\n';
    }

    /// Cuts or pads the text to `width` characters.
    static std::string fitToWidth(std::string text, int width, bool alignRight);
};

struct SortKey {
    /// An index into the report's fields.
    std::size_t field = 0;
    bool descending = false;
};

/// Parses a sort order such as `P,-t`: field letters, each with an optional sign. `#P` stands for the field whose
/// letter is `#`, if there is one.
Result<std::vector<SortKey>> parseSortKeys(std::string_view text, std::span<const FieldName> fields);

/// Lists the fields for --helpformat and --helpFormat.
std::string listFieldLetters(std::span<const FieldName> fields);
std::string listFieldNames(std::span<const FieldName> fields);

template <class Row>
std::vector<FieldName> namesOf(std::span<const Field<Row>> fields)
{
    std::vector<FieldName> names;
    std::ranges::transform(fields, std::back_inserter(names), &Field<Row>::id);
    return names;
}

/// Sorts and prints the rows. Rows with equal keys keep their order.
template <class Row>
void printReport(std::string& output, const std::vector<Row>& rows, std::span<const Field<Row>> fields,
                 const LineFormat& lineFormat, const std::vector<SortKey>& keys, bool withHeader)
{
    std::vector<std::size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    for (const auto& key : std::views::reverse(keys)) {
        std::vector<Cell> cells;
        std::ranges::transform(rows, std::back_inserter(cells), fields[key.field].cell);
        std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
            return key.descending ? cells[right].precedes(cells[left]) : cells[left].precedes(cells[right]);
        });
    }

    if (withHeader)
        lineFormat.appendLine(output, [&](std::size_t field) { return std::string(fields[field].id.header); });
    for (const auto row : order)
        lineFormat.appendLine(output, [&](std::size_t field) { return fields[field].cell(rows[row]).text; });
}

} // namespace toroid
