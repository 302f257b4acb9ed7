// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/table_layout.h"

#include "history/import/completion_log.h"
#include "history/import/dialects.h"
#include "history/import/headings.h"
#include "history/import/json_rows.h"
#include "slurmtext/key_value.h"

namespace toroid {
namespace {

constexpr std::size_t sampleCount = 20;

/// Scores a line as a header: 0 if it can't be one, 1 if it has only words, and 1 more for each known heading.
std::ptrdiff_t headerScore(const Words& cells)
{
    const auto isNumberOrTime = [](const std::string& cell) { return WrittenTime::parse(trimmed(cell)).has_value(); };
    const auto filledCells = std::ssize(cells) - std::ranges::count(cells, "");
    if (filledCells < 2 || std::ranges::any_of(cells, isNumberOrTime))
        return 0;
    return 1 + std::ranges::count_if(cells, isKnownHeading, normalizedHeading);
}

/// Returns the lengths of the dashes with which sacct underlines its headings, or none for any other line.
std::vector<std::size_t> widthsOfRule(std::string_view line)
{
    std::vector<std::size_t> widths;
    if (!line.starts_with('-') || line.find_first_not_of("- ") != std::string_view::npos)
        return widths;
    for (const auto dashes : split(trimmed(line), ' '))
        widths.push_back(dashes.size());
    return widths;
}

Words cellsOfWidths(std::string_view line, std::span<const std::size_t> widths)
{
    Words cells;
    for (const auto width : widths) {
        cells.emplace_back(trimmed(line.substr(0, width)));
        line.remove_prefix(std::min(line.size(), width + 1));
    }
    return cells;
}

bool findFixedWidthHeader(const std::vector<std::string_view>& lines, TableLayout& layout)
{
    for (std::size_t line = 1; line < lines.size(); ++line) {
        auto widths = widthsOfRule(lines[line]);
        auto headings = cellsOfWidths(lines[line - 1], widths);
        if (headerScore(headings) > 2) {
            layout = {.headings = std::move(headings),
                      .linesAbove = line + 1,
                      .format = TableLayout::Format::FixedWidth,
                      .widths = std::move(widths)};
            return true;
        }
    }
    return false;
}

/// sacct ends a value that is too wide with `+`. Text stays as it is, but a part of a list or an amount would mislead.
void dropCutValue(std::string& cell, JobField field)
{
    if (field == JobField::Tres || field == JobField::RequestedTres || field == JobField::Gres
        || field == JobField::RequestedGres)
        cell.resize(cell.find(',') != std::string::npos ? cell.rfind(',') : 0);
    else if (field == JobField::NodeList)
        cell = cell.starts_with("None") ? "None assigned" : "";
    else if (field == JobField::Memory || field == JobField::MaxRss || field == JobField::TotalCpu)
        cell.clear();
}

/// A title may stand above the header, so of two lines without known headings, the lower one is taken.
Result<> findHeader(const std::vector<std::string_view>& lines, TableLayout& layout)
{
    std::ptrdiff_t bestSoFar = 0;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const auto dialect = dialectOfHeader(lines[line]);
        auto cells = dialect.cellsOf(lines[line]).value_or(Words());
        const auto score = headerScore(cells);
        const bool isRowBelowKnownHeadings = score == 0 && bestSoFar > 1 && cells.size() >= layout.headings.size();
        if (isRowBelowKnownHeadings)
            break;
        if (score > bestSoFar || (score == 1 && bestSoFar == 1)) {
            bestSoFar = score;
            layout = {dialect, std::move(cells), line + 1};
        }
    }
    if (bestSoFar == 0)
        return fail("it has no header, and isn't SWF; name its columns with --columns, as sacct's --format named them");
    return {};
}

void useGivenHeadings(const std::vector<std::string_view>& lines, const Words& headings, TableLayout& layout)
{
    layout.headings = headings;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const auto dialect = dialectOfRow(lines[line], headings.size());
        if (!dialect)
            continue;
        layout.dialect = *dialect;
        const auto cells = dialect->cellsOf(lines[line]).value_or(Words());
        const bool hasSeveralKnownHeadings = headerScore(cells) > 2;
        layout.linesAbove = line + (hasSeveralKnownHeadings ? 1 : 0);
        // `sacct -p` ends each row with a separator, which gives one more empty column.
        if (cells.size() > headings.size() && cells.back().empty())
            layout.headings.emplace_back();
        return;
    }
}

Result<TableLayout> layoutWithHeadings(std::string_view text, const std::vector<std::string_view>& lines,
                                       const Words& givenHeadings)
{
    if (looksLikeJson(text))
        return TableLayout{.headings = jsonHeadings(), .format = TableLayout::Format::Json};
    if (std::ranges::any_of(lines, isCompletionLogLine))
        return TableLayout{.headings = completionLogHeadings(), .format = TableLayout::Format::CompletionLog};
    TableLayout layout;
    if (!givenHeadings.empty())
        useGivenHeadings(lines, givenHeadings, layout);
    else if (!findFixedWidthHeader(lines, layout))
        TRY(findHeader(lines, layout));
    return layout;
}

std::vector<Words> sampleRows(std::string_view text, std::span<const std::string_view> lines, const TableLayout& layout)
{
    if (layout.format == TableLayout::Format::Json)
        return firstJsonRows(text);
    std::vector<Words> samples;
    for (const auto line : lines.subspan(layout.linesAbove)) {
        auto cells = layout.cellsOf(line).value_or(Words());
        if (cells.size() == layout.headings.size() && samples.size() < sampleCount
            && std::ranges::count(cells, "") < std::ssize(cells))
            samples.push_back(std::move(cells));
    }
    return samples;
}

/// Chooses among the columns with one of these headings. It prefers a column whose values parse, and then one that
/// isn't empty.
std::optional<std::size_t> guessColumn(JobField field, std::string_view names, const TableLayout& layout)
{
    std::optional<std::size_t> bestSoFar;
    int bestScore = -1;
    for (const auto name : split(names, ' ')) {
        const auto column = static_cast<std::size_t>(std::ranges::find(layout.headings, name, normalizedHeading)
                                                     - layout.headings.begin());
        const bool isAlreadyMapped =
            field != JobField::RawId
            && std::ranges::count(layout.columns, column, [](const auto& entry) { return entry.second; }) > 0;
        if (column == layout.headings.size() || isAlreadyMapped)
            continue;
        const auto parsableCount = std::ranges::count_if(
            layout.samples, [&](const Words& row) { return JobRow().read(field, row[column]).has_value(); });
        const bool hasValues =
            std::ranges::any_of(layout.samples, [&](const Words& row) { return !row[column].empty(); });
        const bool mostValuesFail = 2 * parsableCount < std::ssize(layout.samples);
        const int score = mostValuesFail ? 0 : hasValues ? 2 : 1;
        // Other schedulers may use headings such as `status` and `nodes` for something else, so their values must
        // parse.
        const bool isAmbiguous =
            (field == JobField::State && name != "state") || (field == JobField::Nodes && name == "nodes");
        if (score > bestScore && (score > 0 || !isAmbiguous)) {
            bestSoFar = column;
            bestScore = score;
        }
    }
    return bestSoFar;
}

Result<std::size_t> columnNamed(const std::string& name, const Words& headings)
{
    const auto found = std::ranges::find_if(
        headings, [&](const std::string& heading) { return equalsIgnoringCase(trimmed(heading), name); });
    if (found != headings.end())
        return static_cast<std::size_t>(found - headings.begin());
    if (const auto number = parseInteger(name); number && *number >= 1 && *number <= std::ssize(headings))
        return static_cast<std::size_t>(*number - 1);
    return fail("it has no column '{}'; it has {}", excerpt(name), excerpt(joined(headings, ", ")));
}

} // namespace

Result<std::map<JobField, std::string>> parseMapping(std::string_view text)
{
    std::map<JobField, std::string> mapping;
    for (const auto& item : splitKeyValueList(text)) {
        if (!item.hasEquals)
            return fail("'{}' is not FIELD=COLUMN", excerpt(item.key));
        mapping[TRY(parseKeyword(jobFields, item.key))] = item.value;
    }
    return mapping;
}

Result<TableLayout> TableLayout::of(std::string_view text, const ReadingHints& hints)
{
    const auto lines = firstLines(text);
    auto layout = TRY(layoutWithHeadings(text, lines, hints.columns));
    layout.samples = sampleRows(text, lines, layout);
    for (const auto& [field, name] : hints.mapping) {
        if (!name.empty())
            layout.columns[field] = TRY(columnNamed(name, layout.headings));
    }
    for (const auto& [field, names] : knownHeadings) {
        const bool isDecided = hints.mapping.contains(field)
                               || (field == JobField::LimitMinutes && layout.columns.contains(JobField::Limit));
        if (const auto column = isDecided ? std::nullopt : guessColumn(field, names, layout))
            layout.columns[field] = *column;
    }
    return layout;
}

std::optional<Words> TableLayout::cellsOf(std::string_view line) const
{
    if (format == Format::CompletionLog)
        return completionLogCells(line);
    if (format != Format::FixedWidth)
        return dialect.cellsOf(line);
    auto cells = cellsOfWidths(line, widths);
    for (const auto& [field, column] : columns) {
        if (cells[column].size() == widths[column] && cells[column].ends_with('+'))
            dropCutValue(cells[column], field);
    }
    return cells;
}

Result<JobRow> TableLayout::rowOf(const Words& cells) const
{
    JobRow row;
    for (const auto& [field, column] : columns) {
        if (const auto readResult = row.read(field, cells[column]); !readResult)
            return fail("{} is '{}', {}", excerpt(trimmed(headings[column])), excerpt(cells[column]),
                        readResult.error().message());
    }
    row.completeSize();
    return row;
}

Result<> TableLayout::check() const
{
    const auto lacksFields = [this](auto... fields) { return (!columns.contains(fields) && ...); };
    const auto* missingInformation = lacksFields(JobField::Submit, JobField::Start)
                                         ? "when jobs were submitted; say which with --map submit=COLUMN"
                                     : lacksFields(JobField::End, JobField::Elapsed)
                                         ? "how long jobs ran; say which with --map elapsed=COLUMN, or end=COLUMN"
                                         : nullptr;
    return missingInformation == nullptr ? Result<>() : fail("no column is known to say {}", missingInformation);
}

bool TableLayout::isNumeric(std::size_t column) const
{
    return isListed(
        "jobid jobidraw exitcode derivedexitcode uid gid priority associd wckeyid dbindex ntasks alloccpus reqcpus "
        "elapsedraw suspended systemcpu usercpu totalcpu cputime cputimeraw",
        normalizedHeading(headings[column]));
}

bool TableLayout::isFreeText(std::size_t column) const
{
    const auto holdsField = [&](JobField field) { return columns.contains(field) && columns.at(field) == column; };
    return holdsField(JobField::Name) || holdsField(JobField::Comment)
           || isListed("admincomment systemcomment constraints submitline workdir extra stdin stdout stderr licenses",
                       normalizedHeading(headings[column]));
}

} // namespace toroid
