// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/listing.h"

#include "backends/differences.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QLocale>
#include <cmath>

namespace toroid {
namespace {

using Heading = TableModel::Heading;

QString durationOf(double seconds)
{
    return Wording::duration(Seconds(std::llround(std::abs(seconds))));
}

QString finePercent(double share)
{
    return QLocale().toString(100 * share, 'f', 1) + u'%';
}

} // namespace

Result<Listing> Listing::ofIncidents(Database& history, const EventLogQuery& query)
{
    Listing listing{{{"time", tr("Time"), 22},
                     {"state", tr("Became"), 14},
                     {"kind", tr("Kind"), 9},
                     {"subject", tr("Which"), 26},
                     {"reason", tr("Reason"), 16}}};
    const auto incidents = TRY(readIncidents(history, query));
    for (const auto& [time, kind, subject, state, reason, isFault] : incidents) {
        listing.rows.push_back(
            {{Wording::fullMoment(time), toQString(state), toQString(kind), toQString(subject), toQString(reason)},
             time,
             isFault ? Theme::instance().danger() : Theme::instance().mutedText()});
    }
    return listing;
}

Result<Listing> Listing::ofActions(Database& history, const EventLogQuery& query)
{
    Listing listing{{{"time", tr("Time"), 22}, {"user", tr("Who"), 12}, {"action", tr("What"), 40}}};
    const auto entries = TRY(readActions(history, query));
    for (const auto& [time, user, text] : entries)
        listing.rows.push_back({{Wording::fullMoment(time), toQString(user), toQString(text)}, time});
    return listing;
}

Result<Listing> Listing::ofDifferences(Database& history, const EventLogQuery& query)
{
    Listing listing{{{"subject", tr("What"), 28},
                     {"before", Wording::moment(query.span.from), 32},
                     {"after", Wording::moment(query.span.until), 20}}};
    const auto differences = TRY(differencesBetween(history, query.span));
    for (const auto& [subject, before, after] : differences) {
        const QStringList cells{toQString(subject), toQString(before), toQString(after)};
        if (cells.join(u' ').contains(toQString(query.text), Qt::CaseInsensitive)
            && (!query.limit || std::ssize(listing.rows) < *query.limit))
            listing.rows.push_back({cells});
    }
    return listing;
}

Listing Listing::ofRuns(const Comparison& comparison)
{
    const bool hasEnergy =
        std::ranges::any_of(comparison.runs, [](const Comparison::Run& run) { return run.joules > 0; });
    Listing listing{{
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
        listing.rows.push_back({{toQString(run.label), Wording::number(run.started), durationOf(run.meanWaitSeconds),
                                 Wording::duration(run.medianWait), Wording::duration(run.wait95),
                                 QLocale().toString(run.meanBoundedSlowdown, 'f', 2), finePercent(run.utilization),
                                 finePercent(run.fragmentation), Wording::energy(std::llround(run.joules))}});
    }
    return listing;
}

Listing Listing::ofShifts(const Comparison::Run& run)
{
    Listing listing{{{"user", tr("User"), 10},
                     {"change", tr("Mean wait"), 16},
                     {"earlier", tr("Earlier"), 7, Heading::Number},
                     {"later", tr("Later"), 7, Heading::Number}}};
    for (const auto& shift : run.shifts) {
        const bool gains = shift.meanWaitChangeSeconds <= 0;
        const auto change = (gains ? tr("%1 less") : tr("%1 more")).arg(durationOf(shift.meanWaitChangeSeconds));
        listing.rows.push_back(
            {{toQString(shift.user), change, Wording::number(shift.earlier), Wording::number(shift.later)},
             {},
             gains ? Theme::instance().success() : Theme::instance().danger()});
    }
    return listing;
}

void ListingModel::display(Listing listing)
{
    const bool isSameKind = std::ranges::equal(listing.headings, headings(), {}, &Heading::key, &Heading::key);
    update(isSameKind && listing.rows.size() == m_listing.rows.size(), [&] {
        m_listing = std::move(listing);
        setHeadings(m_listing.headings);
    });
}

} // namespace toroid
