// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/figure.h"

#include "cluster/tracked_resources.h"
#include "gui/charts/plot_style.h"
#include "gui/session/wording.h"
#include "slurmtext/units.h"

#include <cmath>

namespace toroid {
namespace {

constexpr int loadBins = 200;
constexpr qsizetype maxBars = 7;

Figure::Series makeLoadSeries(const LoadSeries& load, double MeanLoad::* measure)
{
    Figure::Series series;
    const double binSeconds = static_cast<double>(load.span.length().count())
                              / static_cast<double>(std::max<std::size_t>(1, load.bins.size()));
    for (const auto& bin : load.bins) {
        series.keys.append(plotKeyOf(load.span.from) + binSeconds * (static_cast<double>(series.keys.size()) + 0.5));
        series.values.append(bin.*measure);
    }
    return series;
}

void appendBar(Figure& figure, const QString& label, double value)
{
    figure.series.resize(1);
    figure.series.front().keys.append(static_cast<double>(figure.labels.size()));
    figure.series.front().values.append(value);
    figure.labels.append(label);
}

} // namespace

Figure Figure::ofUtilisation(const LoadSeries& load, const ClusterConfig& config)
{
    Figure figure{tr("Utilisation"), Kind::Lines, Unit::Fraction, load.span};
    for (const auto& resource : trackedResourcesOf(config)) {
        if (!figure.series.isEmpty() && resource.name != tres::memory && resource.name != tres::gpus)
            continue;
        const auto fractions = load.busyFractionsOf(resource);
        figure.series.append({Wording::resource(resource.name, config), makeLoadSeries(load, &MeanLoad::busyUnits).keys,
                              QList<double>(fractions.begin(), fractions.end())});
    }
    return figure;
}

Figure Figure::ofQueue(const LoadSeries& load)
{
    return {tr("Jobs waiting"), Kind::Lines, Unit::Count,
            load.span,          {},          {makeLoadSeries(load, &MeanLoad::waitingJobs)}};
}

Figure Figure::ofQueues(const Comparison& comparison)
{
    Figure figure{tr("Jobs waiting"), Kind::Lines, Unit::Count, comparison.span};
    for (const auto& run : comparison.runs) {
        figure.series.append(makeLoadSeries(run.load, &MeanLoad::waitingJobs));
        figure.series.back().name = toQString(run.label);
    }
    return figure;
}

Figure Figure::ofWaitBySize(const RunStatistics& statistics, bool countsCpus)
{
    Figure figure{countsCpus ? tr("Mean wait by CPUs") : tr("Mean wait by nodes"), Kind::Columns, Unit::Duration};
    for (const auto& sizeClass : statistics.bySize)
        appendBar(figure, toQString(formatShortCount(sizeClass.smallest)), sizeClass.meanWaitSeconds);
    return figure;
}

Figure Figure::ofTimeLimitUse(const RunStatistics& statistics)
{
    Series series;
    for (const auto& [requested, used] : statistics.timeUse) {
        // The axes are logarithmic, so they have no place for 0.
        series.keys.append(static_cast<double>(std::max<std::int64_t>(1, requested.count())));
        series.values.append(static_cast<double>(std::max<std::int64_t>(1, used.count())));
    }
    return {tr("Time used against time requested"), Kind::Scatter, Unit::Duration, {}, {}, {series}};
}

Figure Figure::ofUsage(const QString& title, const std::vector<RunStatistics::Share>& shares)
{
    Figure figure{title, Kind::Bars, Unit::Fraction};
    double total = 0;
    for (const auto& share : shares)
        total += share.unitHours;
    if (total <= 0)
        return figure;
    double remainingFraction = 1;
    for (const auto& [name, hours] : shares) {
        if (figure.labels.size() == maxBars - 1 && std::ssize(shares) > maxBars) {
            appendBar(figure, tr("%n more", nullptr, static_cast<int>(std::ssize(shares) - figure.labels.size())),
                      remainingFraction);
            break;
        }
        appendBar(figure, name.empty() ? tr("none") : toQString(name), hours / total);
        remainingFraction -= hours / total;
    }
    return figure;
}

Result<HistoryFigures> HistoryFigures::read(Database& history, const JobSearch& search, const ClusterConfig& config)
{
    const bool countsCpus = config.select.sharesNodes();
    const auto load = TRY(readLoad(history, search.ended, loadBins));
    const auto statistics = TRY(readRunStatistics(history, search, countsCpus));
    const auto hours = Wording::number(std::llround(statistics.unitHours));
    return HistoryFigures{
        {Figure::ofUtilisation(load, config), Figure::ofWaitBySize(statistics, countsCpus),
         Figure::ofUsage(tr("Usage by user"), statistics.byUser), Figure::ofQueue(load),
         Figure::ofTimeLimitUse(statistics), Figure::ofUsage(tr("Usage by account"), statistics.byAccount)},
        tr("%1 jobs used %2, and %3 of the time that they asked for. They waited %4 on average.")
            .arg(Wording::number(statistics.runs),
                 countsCpus ? tr("%1 CPU-hours").arg(hours) : tr("%1 node-hours").arg(hours),
                 Wording::percent(statistics.usedFractionOfLimits),
                 Wording::duration(Seconds(std::llround(statistics.meanWaitSeconds)))),
    };
}

} // namespace toroid
