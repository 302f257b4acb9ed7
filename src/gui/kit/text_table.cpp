// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/text_table.h"

#include "backends/differences.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QLocale>
#include <cmath>

namespace toroid {
namespace {

using Heading = TableModel::Heading;

QString formatAbsoluteSeconds(double seconds)
{
    return Wording::duration(Seconds(std::llround(std::abs(seconds))));
}

QString percentWithDecimal(double fraction)
{
    return QLocale().toString(100 * fraction, 'f', 1) + u'%';
}

} // namespace

Result<TextTable> TextTable::ofStateChanges(Database& history, const EventLogQuery& query)
{
    TextTable table{{{"time", tr("Time"), 22},
                     {"state", tr("Became"), 14},
                     {"kind", tr("Kind"), 9},
                     {"subject", tr("Which"), 26},
                     {"reason", tr("Reason"), 16}}};
    const auto changes = TRY(readMachineEvents(history, query));
    for (const auto& [time, kind, subject, state, reason, isFault] : changes) {
        table.rows.push_back(
            {{Wording::fullMoment(time), toQString(state), toQString(kind), toQString(subject), toQString(reason)},
             time,
             isFault ? Theme::instance().danger() : Theme::instance().mutedText()});
    }
    return table;
}

Result<TextTable> TextTable::ofAuditLog(Database& history, const EventLogQuery& query)
{
    TextTable table{{{"time", tr("Time"), 22}, {"user", tr("Who"), 12}, {"action", tr("What"), 40}}};
    const auto entries = TRY(readAuditEntries(history, query));
    for (const auto& [time, user, text] : entries)
        table.rows.push_back({{Wording::fullMoment(time), toQString(user), toQString(text)}, time});
    return table;
}

Result<TextTable> TextTable::ofDifferences(Database& history, const EventLogQuery& query)
{
    TextTable table{{{"subject", tr("What"), 28},
                     {"before", Wording::moment(query.span.from), 32},
                     {"after", Wording::moment(query.span.until), 20}}};
    const auto differences = TRY(differencesBetween(history, query.span));
    for (const auto& [subject, before, after] : differences) {
        const QStringList cells{toQString(subject), toQString(before), toQString(after)};
        if (cells.join(u' ').contains(toQString(query.text), Qt::CaseInsensitive)
            && (!query.limit || std::ssize(table.rows) < *query.limit))
            table.rows.push_back({cells});
    }
    return table;
}

TextTable TextTable::ofRuns(const Comparison& comparison)
{
    const bool hasEnergy =
        std::ranges::any_of(comparison.runs, [](const Comparison::Run& run) { return run.joules > 0; });
    TextTable table{{
        {"run", tr("Run"), 18},
        {"started", tr("Started"), 7, Heading::Number},
        {"mean", tr("Mean wait"), 10, Heading::Number},
        {"median", tr("Median"), 10, Heading::Number},
        {"p95", tr("95% within"), 10, Heading::Number},
        {"slowdown", tr("Slowdown"), 9, Heading::Number},
        {"use", tr("Utilisation"), 9, Heading::Number},
        {"fragmentation", tr("Fragmented"), 10, Heading::Number},
        {"energy", tr("Energy"), 9, Heading::Number, hasEnergy},
    }};
    for (const auto& run : comparison.runs) {
        table.rows.push_back(
            {{toQString(run.label), Wording::number(run.started), formatAbsoluteSeconds(run.meanWaitSeconds),
              Wording::duration(run.medianWait), Wording::duration(run.percentile95Wait),
              QLocale().toString(run.meanBoundedSlowdown, 'f', 2), percentWithDecimal(run.utilization),
              percentWithDecimal(run.fragmentation), Wording::energy(std::llround(run.joules))}});
    }
    return table;
}

TextTable TextTable::ofWaitChanges(const Comparison::Run& run)
{
    TextTable table{{{"user", tr("User"), 10},
                     {"change", tr("Mean wait"), 16},
                     {"earlier", tr("Earlier"), 7, Heading::Number},
                     {"later", tr("Later"), 7, Heading::Number}}};
    for (const auto& userChange : run.waitChangesByUser) {
        const bool waitsLess = userChange.meanWaitChangeSeconds <= 0;
        const auto change =
            (waitsLess ? tr("%1 less") : tr("%1 more")).arg(formatAbsoluteSeconds(userChange.meanWaitChangeSeconds));
        table.rows.push_back({{toQString(userChange.user), change, Wording::number(userChange.earlier),
                               Wording::number(userChange.later)},
                              {},
                              waitsLess ? Theme::instance().success() : Theme::instance().danger()});
    }
    return table;
}

void TextTableModel::display(TextTable table)
{
    const bool isSameKind = std::ranges::equal(table.headings, headings(), {}, &Heading::key, &Heading::key);
    update(isSameKind && table.rows.size() == m_table.rows.size(), [&] {
        m_table = std::move(table);
        setHeadings(m_table.headings);
    });
}

} // namespace toroid
