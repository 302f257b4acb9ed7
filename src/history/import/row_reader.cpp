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
int joinCost(std::span<const std::string> pieces, bool isNumeric)
{
    constexpr int separatorInsideCost = 1;
    constexpr int separatorAtEdgeCost = 3;
    constexpr int emptyNumberCost = 4;
    if (pieces.size() == 1)
        return isNumeric && pieces.front().empty() ? emptyNumberCost : 0;
    return pieces.front().empty() || pieces.back().empty() ? separatorAtEdgeCost : separatorInsideCost;
}

} // namespace

Result<> RowReader::forEachRow(const JobListText& text, const TableLayout& layout, const Progress& progress,
                               const RowVisitor& visit)
{
    RowReader reader(layout);
    const auto visitRow = [&] {
        auto outcome = reader.takeRow();
        return outcome ? visit(*outcome) : Result<>();
    };
    TRY(text.forEachLine(progress, [&](std::string_view line) -> Result<> {
        reader.addLine(line);
        while (reader.m_lines.size() >= maxLinesPerRow)
            TRY(visitRow());
        return {};
    }));
    while (!reader.m_lines.empty()) {
        TRY(visitRow());
        TRY(progress.report(1));
    }
    return {};
}

RowReader::RowReader(const TableLayout& layout)
    : m_layout(layout)
    , m_fieldsOfColumn(layout.headings.size())
{
    for (std::size_t column = 0; column < layout.headings.size(); ++column) {
        m_isFreeText.push_back(!layout.dialect.hasQuotes && layout.isFreeText(column));
        m_isNumeric.push_back(layout.isNumeric(column));
    }
    for (const auto& [field, column] : layout.columns)
        m_fieldsOfColumn[column].push_back(field);
}

void RowReader::addLine(std::string_view line)
{
    if (m_linesDropped >= m_layout.linesAbove)
        m_lines.emplace_back(line);
    else if (++m_linesDropped == m_layout.linesAbove)
        m_header = line;
}

void RowReader::dropLines(std::size_t count)
{
    m_lines.erase(m_lines.begin(), m_lines.begin() + static_cast<std::ptrdiff_t>(count));
    m_linesDropped += count;
}

/// Returns whether the line is blank or repeats the header, as it does where dumps were concatenated.
bool RowReader::isBlankOrHeader(std::string_view line) const
{
    return std::ranges::all_of(line,
                               [this](char c) {
                                   return isBlank(c) || c == '"'
                                          || std::string_view(&c, 1) == m_layout.dialect.separator;
                               })
           || withoutByteOrderMark(line) == m_header;
}

bool RowReader::fitsColumn(std::size_t column, const std::string& cell) const
{
    // `sacct -p` ends each row with a separator, which gives a last column that is always empty.
    const bool followsFinalSeparator = column + 1 == m_fieldsOfColumn.size() && m_layout.headings.back().empty();
    if (followsFinalSeparator)
        return trimmed(cell).empty();
    if (m_isNumeric[column] && !cell.empty() && !isDigit(cell.front()))
        return false;
    return std::ranges::all_of(m_fieldsOfColumn[column],
                               [&](JobField field) { return JobRow().read(field, cell).has_value(); });
}

std::size_t RowReader::cellCountOf(std::string_view line) const
{
    return splitAt(line, m_layout.dialect.separator).size();
}

bool RowReader::couldContinueARow(std::string_view line) const
{
    return whyLineIsStray(line).empty()
           && (cellCountOf(line) < m_fieldsOfColumn.size() || (!couldBeginARow(line) && !readText(line).row));
}

/// Returns whether the line's first cells fit their columns, up to and including a number or a time.
bool RowReader::couldBeginARow(std::string_view line) const
{
    const auto cells = m_layout.dialect.cellsOf(line).value_or(Words());
    for (std::size_t column = 0; cells.size() > 1 && column < std::min(cells.size(), m_fieldsOfColumn.size());
         ++column) {
        if (!fitsColumn(column, cells[column]))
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
    // costs[column][usedSurplus] is the lowest cost from `column` on, if earlier columns have taken `usedSurplus`
    // surplus cells.
    std::vector costs(columns + 1, std::vector(surplus + 1, impossibleCost));
    std::vector extraCells(columns, std::vector<std::size_t>(surplus + 1));
    costs[columns][surplus] = 0;
    for (auto column = columns; column-- > 0;) {
        for (std::size_t usedSurplus = 0; usedSurplus <= surplus; ++usedSurplus) {
            const auto first = column + usedSurplus;
            const auto maxExtra = m_isFreeText[column] ? surplus - usedSurplus : 0;
            for (std::size_t extra = 0; extra <= maxExtra; ++extra) {
                const int cost = costs[column + 1][usedSurplus + extra]
                                 + joinCost(std::span(cells).subspan(first, extra + 1), m_isNumeric[column]);
                if (cost < std::min(impossibleCost, costs[column][usedSurplus] + (prefersLeft ? 1 : 0))
                    && fitsColumn(column, cells[first])) {
                    costs[column][usedSurplus] = cost;
                    extraCells[column][usedSurplus] = extra;
                }
            }
        }
    }
    if (costs[0][0] >= impossibleCost)
        return std::nullopt;
    Words result;
    for (std::size_t column = 0, usedSurplus = 0; column < columns; ++column) {
        const auto extra = extraCells[column][usedSurplus];
        result.push_back(joined(std::span(cells).subspan(column + usedSurplus, extra + 1), m_layout.dialect.separator));
        usedSurplus += extra;
    }
    return result;
}

RowOutcome RowReader::readText(std::string_view text) const
{
    auto cells = m_layout.dialect.cellsOf(text);
    if (!cells)
        return {{}, "a quote is never closed"};
    const auto columns = m_fieldsOfColumn.size();
    while (m_layout.dialect.hasQuotes && cells->size() > columns && trimmed(cells->back()).empty())
        cells->pop_back();
    const auto wrongCountMessage = [count = cells->size(), columns] {
        return fmt::format("the row has {} fields where {} are expected", count, columns);
    };
    if (cells->size() < columns)
        return {{}, wrongCountMessage() + "; is it cut short?"};

    std::string ambiguity;
    if (cells->size() > columns) {
        const auto joinedLeft =
            cells->size() - columns <= maxSurplusCells ? joinSurplusCells(*cells, true) : std::nullopt;
        const auto joinedRight = joinedLeft ? joinSurplusCells(*cells, false) : std::nullopt;
        if (!joinedLeft || !joinedRight)
            return {{}, wrongCountMessage()};
        for (const auto& [field, column] : m_layout.columns) {
            if ((*joinedLeft)[column] == (*joinedRight)[column] || (!ambiguity.empty() && m_isFreeText[column]))
                continue;
            ambiguity = fmt::format("a stray {} leaves it open whether {} is '{}' or '{}'", m_layout.dialect.separator,
                                    excerpt(m_layout.headings[column]), excerpt((*joinedLeft)[column]),
                                    excerpt((*joinedRight)[column]));
            if (!m_isFreeText[column])
                return {{}, ambiguity};
        }
        cells = joinedLeft;
    }
    auto row = m_layout.rowOf(*cells);
    return row ? RowOutcome{std::move(*row), ambiguity} : RowOutcome{{}, row.error().message()};
}

std::optional<std::pair<RowOutcome, std::size_t>> RowReader::joinLines(std::string& text) const
{
    const auto& dialect = m_layout.dialect;
    const auto firstCellCount = cellCountOf(text);
    const bool mayBeBrokenUp =
        dialect.hasQuotes ? !dialect.cellsOf(text)
                          : std::ranges::count(m_isFreeText, true) > 0 && (m_isFreeText.front() || firstCellCount > 1);
    auto cellCount = firstCellCount;
    for (std::size_t index = 1; mayBeBrokenUp && index < m_lines.size(); ++index) {
        const auto& line = m_lines[index];
        // Lines of one shape are the rows of some other table.
        const bool isLikeFirst = cellCountOf(line) == firstCellCount && couldBeginARow(line);
        if (!dialect.hasQuotes && (isLikeFirst || !couldContinueARow(line)))
            break;
        text.append("\n").append(line);
        cellCount += cellCountOf(line) - 1;
        const bool mayBeWhole = dialect.hasQuotes ? line.find('"') != std::string::npos && dialect.cellsOf(text)
                                                  : cellCount >= m_fieldsOfColumn.size() && couldEndARow(line);
        if (auto outcome = mayBeWhole ? readText(text) : RowOutcome(); outcome.row)
            return std::pair(std::move(outcome), index + 1);
        if ((dialect.hasQuotes && mayBeWhole)
            || (!dialect.hasQuotes && cellCount > m_fieldsOfColumn.size() + maxSurplusCells))
            break;
    }
    return std::nullopt;
}

/// Returns whether the line's last cells fit the columns after the last one of free text.
bool RowReader::couldEndARow(std::string_view line) const
{
    auto cells = m_layout.dialect.cellsOf(line).value_or(Words());
    for (auto end = m_isFreeText.size(); end > 0 && !m_isFreeText[end - 1]; --end, cells.pop_back()) {
        if (cells.size() < 2 || !fitsColumn(end - 1, cells.back()))
            return false;
    }
    return true;
}

std::optional<RowOutcome> RowReader::takeRow()
{
    if (auto& line = m_lines.front(); !whyLineIsStray(line).empty()) {
        RowOutcome outcome{{}, std::string(whyLineIsStray(line))};
        outcome.setLine(m_linesDropped + 1);
        line = std::string(line.find('\0') != std::string::npos ? afterNullBytes(line) : "");
        return outcome;
    }
    if (isBlankOrHeader(m_lines.front())) {
        dropLines(1);
        return std::nullopt;
    }

    auto text = std::move(m_lines.front());
    auto outcome = readText(text);
    std::size_t lineCount = 1;
    if (auto joinedRow = outcome.row ? std::nullopt : joinLines(text))
        std::tie(outcome, lineCount) = std::move(*joinedRow);
    // If the last column is free text, it may continue on the following lines although the row is already complete.
    const auto linesOfCompleteRow = lineCount;
    for (auto line = lineCount; outcome.row && m_isFreeText.back() && line < m_lines.size()
                                && !couldBeginARow(m_lines[line]) && couldContinueARow(m_lines[line]);
         ++line)
        lineCount = isBlankOrHeader(m_lines[line]) ? lineCount : line + 1;
    for (auto line = linesOfCompleteRow; line < lineCount; ++line)
        text.append("\n").append(m_lines[line]);
    if (linesOfCompleteRow < lineCount)
        outcome = readText(text);

    outcome.setLine(m_linesDropped + 1);
    dropLines(lineCount);
    return outcome;
}

} // namespace toroid
