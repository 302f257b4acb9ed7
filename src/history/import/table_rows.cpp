// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/table_rows.h"

#include "history/import/json_rows.h"
#include "history/import/row_reader.h"

namespace toroid {
namespace {

RowOutcome outcomeOfCells(const Result<Words>& cells, const TableLayout& layout, std::size_t line)
{
    auto row = cells ? layout.rowOf(*cells) : tl::make_unexpected(cells.error());
    auto outcome = row ? RowOutcome{std::move(*row)} : RowOutcome{{}, row.error().message()};
    outcome.setLine(line);
    return outcome;
}

/// Reads a format in which each line is one row.
Result<> forEachLineAsRow(const JobListText& text, const TableLayout& layout, const Progress& progress,
                          const RowVisitor& visit)
{
    std::size_t number = 0;
    const auto visitCells = [&](const Result<Words>& cells) {
        auto outcome = outcomeOfCells(cells, layout, number);
        return visit(outcome);
    };
    return text.forEachLine(progress, [&](std::string_view line) -> Result<> {
        if (++number <= layout.linesAbove)
            return {};
        if (const auto cause = whyLineIsStray(line); !cause.empty()) {
            TRY(visitCells(fail("{}", cause)));
            line = line.find('\0') != std::string_view::npos ? afterNullBytes(line) : "";
        }
        const auto cells = layout.cellsOf(line);
        // Dumps that were concatenated repeat the headings and the dashes below them.
        if (line.find_first_not_of("- \t") == std::string_view::npos || cells == layout.headings)
            return {};
        return visitCells(cells ? Result<Words>(*cells) : fail("the line is no whole record of a job"));
    });
}

} // namespace

void RowOutcome::setLine(std::size_t line)
{
    if (row)
        row->line = static_cast<int>(line);
    if (!problem.empty())
        problem = fmt::format("{}: {}", line, problem);
}

Result<> forEachTableRow(const JobListText& text, const TableLayout& layout, const Progress& progress,
                         const RowVisitor& visit)
{
    if (layout.format == TableLayout::Format::Delimited)
        return RowReader::forEachRow(text, layout, progress, visit);
    if (layout.format != TableLayout::Format::Json)
        return forEachLineAsRow(text, layout, progress, visit);
    return forEachJsonRow(text, progress, [&](const Result<Words>& cells, std::size_t line) {
        auto outcome = outcomeOfCells(cells, layout, line);
        return visit(outcome);
    });
}

std::string_view whyLineIsStray(std::string_view line)
{
    if (line.find('\0') != std::string_view::npos)
        return "null bytes stand where rows may have been lost";
    constexpr std::array messageStarts{"sacct: ", "slurmdbd: ", "slurm_load_",    "ssh: ",
                                       "bash: ",  "-bash: ",    "Connection to ", "Warning: Permanently added"};
    return std::ranges::any_of(messageStarts, [&](const char* start) { return line.starts_with(start); })
               ? "the line is a program's message, and no row"
               : "";
}

std::string_view afterNullBytes(std::string_view line)
{
    return line.substr(line.rfind('\0') + 1);
}

} // namespace toroid
