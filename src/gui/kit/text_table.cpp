// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/text_table.h"

#include "backends/differences.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

using Heading = TableModel::Heading;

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

void TextTableModel::display(TextTable table)
{
    const bool isSameKind = std::ranges::equal(table.headings, headings(), {}, &Heading::key, &Heading::key);
    update(isSameKind && table.rows.size() == m_table.rows.size(), [&] {
        m_table = std::move(table);
        setHeadings(m_table.headings);
    });
}

} // namespace toroid
