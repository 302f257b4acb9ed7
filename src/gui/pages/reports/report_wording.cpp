// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reports/report_wording.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QLocale>

namespace toroid {
namespace {

/// Below this, most of what was asked for has been wasted.
constexpr double poorEfficiency = 0.25;

QString hoursText(double hours)
{
    return QLocale().toString(hours, 'f', hours > 0 && hours < 1 ? 2 : hours > 0 && hours < 100 ? 1 : 0);
}

QString meanWaitText(const UsageFigures& figures)
{
    return figures.started > 0 ? Wording::duration(Seconds(std::llround(figures.meanWaitSeconds))) : QString();
}

QString momentWithYear(Time time)
{
    return QLocale().toString(Wording::dateTime(time), ReportWording::tr("d MMM yyyy HH:mm"));
}

CellTable::Cell efficiencyCell(std::optional<double> efficiency)
{
    if (!efficiency)
        return {{}, -1};
    const auto& theme = Theme::instance();
    return {Wording::percent(*efficiency), efficiency, efficiency,
            *efficiency < poorEfficiency ? theme.warning() : theme.success()};
}

} // namespace

QString ReportWording::period() const
{
    auto text = tr("From %1 to %2.").arg(momentWithYear(m_report.period.from), momentWithYear(m_report.period.until));
    if (m_report.grouping == ReportGrouping::GpuType)
        text = tr("Only jobs with GPUs are counted.") + u' ' + text;
    if (m_report.previousPeriod)
        return text + u' '
               + tr("Changes are against the period before, from %1.")
                     .arg(momentWithYear(m_report.previousPeriod->from));
    return m_report.load.span.from > m_report.period.from
               ? text + u' ' + tr("The history begins only on %1.").arg(momentWithYear(m_report.load.span.from))
               : text;
}

QString ReportWording::utilisation(const ClusterConfig& config) const
{
    QStringList parts;
    for (const auto& resource : m_report.resources)
        parts.append(QStringLiteral("%1 %2").arg(Wording::resource(resource.name, config),
                                                 Wording::percent(m_report.load.meanBusyFractionOf(resource))));
    return tr("In use on average: %1.").arg(parts.join(QStringLiteral(", ")));
}

CellTable::Cell ReportWording::changeCell(double now, double before) const
{
    if (!m_report.previousPeriod || before <= 0)
        return {m_report.previousPeriod && now > 0 ? tr("new") : QString(),
                now > 0 ? std::numeric_limits<double>::max() : 0};
    const double change = now / before - 1;
    return {(change < 0 ? u'−' : u'+') + Wording::percent(std::abs(change)), change};
}

std::vector<ReportWording::Headline> ReportWording::headlines() const
{
    const auto& now = m_report.total.figures;
    const auto& before = m_report.total.previous;
    const auto headline = [&](const QString& title, const auto& valueOf, const auto& textOf) {
        const auto change = changeCell(valueOf(now), valueOf(before)).text;
        return Headline{title, textOf(now),
                        change.isEmpty() || valueOf(before) <= 0 ? QString()
                                                                 : tr("%1, was %2").arg(change, textOf(before))};
    };
    const auto hours = [&](const QString& title, double UsageFigures::* member) {
        return headline(title, std::mem_fn(member),
                        [member](const UsageFigures& figures) { return hoursText(figures.*member); });
    };
    const auto count = [&](const QString& title, std::int64_t UsageFigures::* member) {
        return headline(
            title, [member](const UsageFigures& figures) { return static_cast<double>(figures.*member); },
            [member](const UsageFigures& figures) { return Wording::number(figures.*member); });
    };
    std::vector list{count(tr("Jobs"), &UsageFigures::jobs), hours(tr("CPU-hours"), &UsageFigures::cpuHours)};
    if (m_report.hasGpus)
        list.push_back(hours(tr("GPU-hours"), &UsageFigures::gpuHours));
    list.push_back(headline(tr("Mean wait"), std::mem_fn(&UsageFigures::meanWaitSeconds), meanWaitText));
    list.push_back(count(tr("Failed jobs"), &UsageFigures::failed));
    return list;
}

std::vector<TableModel::Heading> ReportWording::headings() const
{
    using enum TableModel::Heading::Kind;
    const std::array names{tr("User"), tr("Account"), tr("Partition"), tr("QOS"), tr("GPU type")};
    const bool hasPrevious = m_report.previousPeriod.has_value();
    const auto& total = m_report.total.figures;
    return {{"name", names.at(static_cast<std::size_t>(m_report.grouping)), 11},
            {"jobs", tr("Jobs"), 6, Number},
            {"gpuHours", tr("GPU-hours"), 11, Number, m_report.hasGpus},
            {"gpuChange", tr("Change"), 7, Number, m_report.hasGpus && hasPrevious},
            {"cpuHours", tr("CPU-hours"), 11, Number},
            {"cpuChange", tr("Change"), 7, Number, hasPrevious},
            {"wait", tr("Mean wait"), 10, Number},
            {"longWait", tr("95% within"), 10, Number},
            {"failed", tr("Failed"), 6, Number},
            {"cpuUse", tr("CPUs used"), 9, Number, total.cpuEfficiency.has_value()},
            {"memoryUse", tr("Memory used"), 11, Number, total.memoryEfficiency.has_value()},
            {"timeUse", tr("Time used"), 9, Number, total.timeEfficiency.has_value()}};
}

std::vector<CellTable::Row> ReportWording::rows() const
{
    const auto hoursCell = [&](const UsageReport::Row& row, double UsageFigures::* member) {
        const auto hours = row.figures.*member;
        return CellTable::Cell{hours > 0 ? hoursText(hours) : QString(), hours,
                               hours > 0 ? std::optional(fractionOf(hours, m_report.total.figures.*member))
                                         : std::nullopt};
    };
    std::vector<CellTable::Row> list;
    for (const auto& row : m_report.rows) {
        const auto& figures = row.figures;
        list.push_back({toQString(row.name),
                        {{row.name.empty() ? tr("(none)") : toQString(row.name)},
                         {Wording::number(figures.jobs), figures.jobs},
                         hoursCell(row, &UsageFigures::gpuHours),
                         changeCell(figures.gpuHours, row.previous.gpuHours),
                         hoursCell(row, &UsageFigures::cpuHours),
                         changeCell(figures.cpuHours, row.previous.cpuHours),
                         {meanWaitText(figures), figures.meanWaitSeconds},
                         {figures.started > 0 ? Wording::duration(figures.percentile95Wait) : QString(),
                          figures.percentile95Wait.count()},
                         {figures.failed > 0 ? Wording::number(figures.failed) : QString(), figures.failed},
                         efficiencyCell(figures.cpuEfficiency),
                         efficiencyCell(figures.memoryEfficiency),
                         efficiencyCell(figures.timeEfficiency)}});
    }
    return list;
}

} // namespace toroid
