// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/experiments/result_wording.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QLocale>

namespace toroid {
namespace {

QString formatAbsoluteSeconds(double seconds)
{
    return Wording::duration(Seconds(std::llround(std::abs(seconds))));
}

QString percentWithDecimal(double fraction)
{
    return QLocale().toString(100 * std::abs(fraction), 'f', 1) + u'%';
}

QString slowdownText(double slowdown)
{
    return QLocale().toString(std::abs(slowdown), 'f', 2);
}

} // namespace

Verdict ResultWording::twinVerdict(const Backtest& backtest)
{
    const auto gap =
        (backtest.error() < 0 ? tr("Unchanged, its mean wait is %1 below the real one: %2 against %3, for %Ln job(s).",
                                   nullptr, backtest.jobs)
                              : tr("Unchanged, its mean wait is %1 above the real one: %2 against %3, for %Ln job(s).",
                                   nullptr, backtest.jobs))
            .arg(Wording::percent(std::abs(backtest.error())), formatAbsoluteSeconds(backtest.twinMeanWaitSeconds),
                 formatAbsoluteSeconds(backtest.realMeanWaitSeconds));
    switch (backtest.verdict()) {
    case Backtest::Verdict::Good: return {tr("The twin is good. %1").arg(gap)};
    case Backtest::Verdict::Rough:
        return {tr("The twin is rough, so trust only large differences. %1").arg(gap), VerdictLevel::Warning};
    case Backtest::Verdict::Poor: break;
    }
    return {tr("The twin is poor, so don't rely on its forks. %1").arg(gap), VerdictLevel::Error};
}

QString ResultWording::difference(const Comparison::Difference& difference, QString (*format)(double))
{
    if (!difference.isClear() || format(difference.amount) == format(0))
        return tr("no clear difference");
    const auto text = (difference.amount < 0 ? tr("%1 less") : tr("%1 more")).arg(format(difference.amount));
    return difference.noise ? QStringLiteral("%1 ± %2").arg(text, format(*difference.noise)) : text;
}

TextTable ResultWording::runs(const Comparison& comparison)
{
    constexpr auto number = TableModel::Heading::Number;
    const bool hasEnergy =
        std::ranges::any_of(comparison.runs, [](const Comparison::Run& run) { return run.joules > 0; });
    TextTable table{{
        {"run", tr("Run"), 16},
        {"change", tr("Change in mean wait"), 20},
        {"mean", tr("Mean wait"), 10, number},
        {"median", tr("Median"), 9, number},
        {"p95", tr("95% within"), 10, number},
        {"use", tr("Utilisation"), 9, number},
        {"gpus", tr("GPUs used"), 9, number, comparison.hasGpus},
        {"started", tr("Started"), 7, number},
        {"slowdown", tr("Slowdown"), 9, number, false},
        {"fragmentation", tr("Fragmented"), 10, number, false},
        {"energy", tr("Energy"), 9, number, hasEnergy},
    }};
    const auto& theme = Theme::instance();
    for (const auto& run : comparison.runs) {
        const auto& figures = run.figures;
        const auto change = comparison.differenceOf(run, &RunFigures::meanWaitSeconds);
        table.rows.push_back(
            {{toQString(run.label), table.rows.empty() ? tr("the baseline") : difference(change, formatAbsoluteSeconds),
              formatAbsoluteSeconds(figures.meanWaitSeconds), formatAbsoluteSeconds(figures.medianWaitSeconds),
              formatAbsoluteSeconds(figures.percentile95WaitSeconds), percentWithDecimal(figures.utilization),
              percentWithDecimal(figures.gpuUtilization), Wording::number(run.started),
              slowdownText(figures.meanBoundedSlowdown), percentWithDecimal(run.fragmentation),
              Wording::energy(std::llround(run.joules))},
             {},
             !change.isClear()   ? theme.mutedText()
             : change.amount < 0 ? theme.success()
                                 : theme.danger()});
    }
    return table;
}

QString ResultWording::differences(const Comparison& comparison, const Comparison::Run& run)
{
    QStringList parts;
    const auto add = [&](const QString& title, double RunFigures::* figure, QString (*format)(double)) {
        parts.append(QStringLiteral("%1: %2").arg(title, difference(comparison.differenceOf(run, figure), format)));
    };
    add(tr("Median"), &RunFigures::medianWaitSeconds, formatAbsoluteSeconds);
    add(tr("95% within"), &RunFigures::percentile95WaitSeconds, formatAbsoluteSeconds);
    add(tr("Slowdown"), &RunFigures::meanBoundedSlowdown, slowdownText);
    add(tr("Utilisation"), &RunFigures::utilization, percentWithDecimal);
    if (comparison.hasGpus)
        add(tr("GPUs used"), &RunFigures::gpuUtilization, percentWithDecimal);
    return parts.join(QStringLiteral(" · "));
}

TextTable ResultWording::waitChanges(const Comparison::Run& run, Grouping grouping)
{
    constexpr auto number = TableModel::Heading::Number;
    TextTable table{{{"group", title(grouping), 10},
                     {"change", tr("Mean wait"), 20},
                     {"earlier", tr("Earlier"), 7, number},
                     {"later", tr("Later"), 7, number}}};
    const auto& theme = Theme::instance();
    for (const auto& change : run.waitChanges.at(grouping)) {
        table.rows.push_back({{toQString(change.group),
                               difference({change.meanWaitChangeSeconds, change.noiseSeconds}, formatAbsoluteSeconds),
                               Wording::number(change.earlier), Wording::number(change.later)},
                              {},
                              !change.isClear()                  ? theme.mutedText()
                              : change.meanWaitChangeSeconds < 0 ? theme.success()
                                                                 : theme.danger()});
    }
    return table;
}

QString ResultWording::title(Grouping grouping)
{
    switch (grouping) {
    case Grouping::User: return tr("User");
    case Grouping::Account: return tr("Account");
    case Grouping::Partition: return tr("Partition");
    case Grouping::Size: return tr("Size");
    case Grouping::Gpus: break;
    }
    return tr("GPUs");
}

} // namespace toroid
