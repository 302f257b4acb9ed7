// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/table_survey.h"

#include "history/import/table_rows.h"

#include <cmath>

namespace toroid {
namespace {

/// A date that can be read in both ways is listed under std::nullopt.
using FirstLineByOrder = std::map<std::optional<DateOrder>, int>;

/// Infers the order of day and month from the dates that can be read in only one way.
Result<DateOrder> inferDateOrder(const FirstLineByOrder& lineByOrder, const std::string& path)
{
    const bool isDayFirst = lineByOrder.contains(DateOrder::DayFirst);
    if (lineByOrder.empty() || isDayFirst != lineByOrder.contains(DateOrder::MonthFirst))
        return isDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
    if (isDayFirst)
        return fail("{}:{}: the day comes first here, but the month does on line {}", path,
                    lineByOrder.at(DateOrder::DayFirst), lineByOrder.at(DateOrder::MonthFirst));
    return fail("{}:{}: the date could have its day or its month first; say which with --dates dmy or --dates mdy",
                path, lineByOrder.begin()->second);
}

} // namespace

bool TableSurvey::isNeededFor(const JobRow& row, const ReadingHints& hints)
{
    const auto isInDoubt = [&](const std::optional<WrittenTime>* time) {
        return *time && (((*time)->hasAmbiguousOrder && !hints.dateOrder) || (*time)->asSerialDate());
    };
    // A row without an id gets its number among the rows, in which the unreadable ones count first.
    return row.record.id == 0
           || std::ranges::any_of(std::array{&row.submit, &row.eligible, &row.start, &row.end}, isInDoubt);
}

Result<TableSurvey> TableSurvey::of(const JobListText& text, const TableLayout& layout, const ReadingHints& hints,
                                    const Progress& progress)
{
    TableSurvey survey;
    bool couldAllBeSerial = true;
    bool hasFraction = false;
    FirstLineByOrder firstLineByOrder;
    TRY(forEachTableRow(text, layout, progress, [&](const RowOutcome& outcome) -> Result<> {
        const auto& row = outcome.row;
        survey.unreadableRows += row ? 0 : 1;
        if (!row || !hints.selects(*row))
            return {};
        for (const auto& time : {row->submit, row->start, row->end}) {
            if (!time)
                continue;
            couldAllBeSerial = couldAllBeSerial && time->asSerialDate();
            hasFraction = hasFraction || std::fmod(time->number.value_or(0), 1) > 0;
            if (time->hasAmbiguousOrder && time->month != time->day)
                firstLineByOrder.emplace(time->impliedOrder(), row->line);
        }
        return {};
    }));
    survey.hasSerialDates = couldAllBeSerial && hasFraction;
    survey.dateOrder = hints.dateOrder ? *hints.dateOrder : TRY(inferDateOrder(firstLineByOrder, text.path()));
    return survey;
}

} // namespace toroid
