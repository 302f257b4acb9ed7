// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/row_reader.h"

namespace toroid {
namespace {

constexpr std::size_t maxLinesPerRow = 500;
constexpr std::size_t maxSurplusCells = 100;
/// The cost of a way to join cells that leaves a value in a column that it doesn't fit.
constexpr int impossibleCost = 1'000'000;

/// Scores how unlikely it is that these pieces form one cell. Few values contain the separator, and fewer begin or end
/// with it. An empty numeric cell is least likely, as it suggests that free text has taken the number.
int unlikelinessOf(std::span<const std::string> pieces, bool isNumeric)
{
    if (pieces.size() == 1)
        return isNumeric && pieces.front().empty() ? 4 : 0;
    return pieces.front().empty() || pieces.back().empty() ? 3 : 1;
}

} // namespace

RowReader::RowReader(std::string_view text, const TableLayout& layout)
    : m_layout(layout)
    , m_lines(splitLines(text))
    , m_next(layout.linesAbove)
    , m_fieldsOfColumn(layout.headings.size())
{
    for (std::size_t column = 0; column < layout.headings.size(); ++column) {
        m_isFreeText.push_back(!layout.dialect.hasQuotes && layout.isFreeText(column));
        m_isNumeric.push_back(layout.isNumeric(column));
    }
    for (const auto& [field, column] : layout.columns)
        m_fieldsOfColumn[column].push_back(field);
}

double RowReader::fractionRead() const
{
    return static_cast<double>(m_next) / static_cast<double>(std::max<std::size_t>(1, m_lines.size()));
}

/// Returns whether the line is blank or repeats the header, as it does where dumps were concatenated.
bool RowReader::isBlankOrHeader(std::string_view line) const
{
    return std::ranges::all_of(line,
                               [this](char c) { return isBlank(c) || c == '"' || c == m_layout.dialect.separator; })
           || (m_layout.linesAbove > 0 && withoutByteOrderMark(line) == m_lines[m_layout.linesAbove - 1]);
}

bool RowReader::fits(std::size_t column, const std::string& cell) const
{
    if (column + 1 == m_fieldsOfColumn.size() && m_layout.headings.back().empty())
        return trimmed(cell).empty();
    if (m_isNumeric[column] && !cell.empty() && !isDigit(cell.front()))
        return false;
    return std::ranges::all_of(m_fieldsOfColumn[column],
                               [&](JobField field) { return JobRow().read(field, cell).has_value(); });
}

bool RowReader::couldContinueARow(std::string_view line) const
{
    return std::cmp_less(std::ranges::count(line, m_layout.dialect.separator) + 1, m_fieldsOfColumn.size())
           || (!couldBeginARow(line) && !readText(line).row);
}

/// Returns whether the line's first fields fit their columns, up to and including a number or a time.
bool RowReader::couldBeginARow(std::string_view line) const
{
    const auto cells = m_layout.dialect.cellsOf(line).value_or(Words());
    for (std::size_t column = 0; cells.size() > 1 && column < std::min(cells.size(), m_fieldsOfColumn.size());
         ++column) {
        if (!fits(column, cells[column]))
            return false;
        if (!m_isFreeText[column] && !cells[column].empty() && isDigit(cells[column].front()))
            return true;
    }
    return false;
}

/// Joins surplus cells into the free-text columns in the likeliest way, until each column has one cell. On a tie,
/// `prefersLeft` joins them into the columns on the left.
std::optional<Words> RowReader::joinSurplusCells(const Words& cells, bool prefersLeft) const
{
    const auto columns = m_fieldsOfColumn.size();
    const auto surplus = cells.size() - columns;
    // costs[column][used] is the lowest cost from `column` on, if earlier columns have taken `used` surplus cells.
    std::vector costs(columns + 1, std::vector(surplus + 1, impossibleCost));
    std::vector extraCells(columns, std::vector<std::size_t>(surplus + 1));
    costs[columns][surplus] = 0;
    for (auto column = columns; column-- > 0;) {
        for (std::size_t used = 0; used <= surplus; ++used) {
            const auto first = column + used;
            const auto maxExtra = m_isFreeText[column] ? surplus - used : 0;
            for (std::size_t extra = 0; extra <= maxExtra; ++extra) {
                const int cost = costs[column + 1][used + extra]
                                 + unlikelinessOf(std::span(cells).subspan(first, extra + 1), m_isNumeric[column]);
                if (cost < std::min(impossibleCost, costs[column][used] + (prefersLeft ? 1 : 0))
                    && fits(column, cells[first])) {
                    costs[column][used] = cost;
                    extraCells[column][used] = extra;
                }
            }
        }
    }
    if (costs[0][0] >= impossibleCost)
        return std::nullopt;
    Words result;
    for (std::size_t column = 0, used = 0; column < columns; ++column) {
        const auto extra = extraCells[column][used];
        result.push_back(joined(std::span(cells).subspan(column + used, extra + 1), {&m_layout.dialect.separator, 1}));
        used += extra;
    }
    return result;
}

Result<JobRow> RowReader::rowOf(const Words& cells) const
{
    JobRow row;
    for (const auto& [field, column] : m_layout.columns) {
        if (const auto read = row.read(field, cells[column]); !read)
            return fail("{} is '{}', {}", excerpt(trimmed(m_layout.headings[column])), excerpt(cells[column]),
                        read.error().message());
    }
    row.completeSize();
    return row;
}

RowReader::Outcome RowReader::readText(std::string_view text) const
{
    auto cells = m_layout.dialect.cellsOf(text);
    if (!cells)
        return {{}, "a quote is never closed"};
    const auto columns = m_fieldsOfColumn.size();
    while (m_layout.dialect.hasQuotes && cells->size() > columns && trimmed(cells->back()).empty())
        cells->pop_back();
    const auto wrongCount = fmt::format("the row has {} fields where {} are expected", cells->size(), columns);
    if (cells->size() < columns)
        return {{}, wrongCount + "; is it cut short?"};

    std::string ambiguity;
    if (cells->size() > columns) {
        const auto leftmost =
            cells->size() - columns <= maxSurplusCells ? joinSurplusCells(*cells, true) : std::nullopt;
        const auto rightmost = leftmost ? joinSurplusCells(*cells, false) : std::nullopt;
        if (!leftmost || !rightmost)
            return {{}, wrongCount};
        for (const auto& [field, column] : m_layout.columns) {
            if ((*leftmost)[column] == (*rightmost)[column] || (!ambiguity.empty() && m_isFreeText[column]))
                continue;
            ambiguity = fmt::format("a stray {} leaves it open whether {} is '{}' or '{}'", m_layout.dialect.separator,
                                    excerpt(m_layout.headings[column]), excerpt((*leftmost)[column]),
                                    excerpt((*rightmost)[column]));
            if (!m_isFreeText[column])
                return {{}, ambiguity};
        }
        cells = leftmost;
    }
    auto row = rowOf(*cells);
    return row ? Outcome{std::move(*row), ambiguity} : Outcome{{}, row.error().message()};
}

std::optional<RowReader::Outcome> RowReader::next()
{
    while (m_next < m_lines.size() && isBlankOrHeader(m_lines[m_next]))
        ++m_next;
    if (m_next >= m_lines.size())
        return std::nullopt;

    const auto first = m_next++;
    std::string text(m_lines[first]);
    auto outcome = readText(text);
    const auto hasMore = [&](std::size_t line) { return line < m_lines.size() && line - first < maxLinesPerRow; };
    const bool maySpanLines =
        m_layout.dialect.hasQuotes ? !m_layout.dialect.cellsOf(text) : std::ranges::count(m_isFreeText, true) > 0;
    for (auto line = m_next; !outcome.row && maySpanLines && hasMore(line)
                             && (m_layout.dialect.hasQuotes || couldContinueARow(m_lines[line]));
         ++line) {
        text.append("\n").append(m_lines[line]);
        if (auto longer = readText(text); longer.row) {
            outcome = std::move(longer);
            m_next = line + 1;
        }
    }
    // If the last column is free text, it may continue on the following lines although the row is already complete.
    const auto complete = m_next;
    for (auto line = m_next; outcome.row && m_isFreeText.back() && hasMore(line) && !couldBeginARow(m_lines[line])
                             && couldContinueARow(m_lines[line]);
         ++line)
        m_next = isBlankOrHeader(m_lines[line]) ? m_next : line + 1;
    for (auto line = complete; line < m_next; ++line)
        text.append("\n").append(m_lines[line]);
    if (complete < m_next)
        outcome = readText(text);

    if (outcome.row)
        outcome.row->line = static_cast<int>(first) + 1;
    if (!outcome.problem.empty())
        outcome.problem = fmt::format("{}: {}", first + 1, outcome.problem);
    return outcome;
}

} // namespace toroid
