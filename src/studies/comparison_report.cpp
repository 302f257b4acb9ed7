// SPDX-License-Identifier: GPL-3.0-only
#include "studies/comparison_report.h"

#include "cluster/tracked_resources.h"
#include "slurmtext/time_text.h"
#include "studies/backtest_report.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using ComparedRun = Comparison::Run;
using ReportJson = nlohmann::ordered_json;

std::string formatPercent(double fraction)
{
    return fmt::format("{:.1f}%", 100 * std::abs(fraction));
}

std::string formatSlowdown(double slowdown)
{
    return fmt::format("{:.3f}", std::abs(slowdown));
}

struct ReportedFigure {
    const char* label;
    const char* key;
    double RunFigures::* member;
    /// Leaves out the sign.
    std::string (*format)(double);
    bool isAboutWaits = true;
};

constexpr auto reportedFigures = std::to_array<ReportedFigure>({
    {"Mean wait", "mean_wait_s", &RunFigures::meanWaitSeconds, formatSeconds},
    {"Median wait", "median_wait_s", &RunFigures::medianWaitSeconds, formatSeconds},
    {"95th percentile wait", "p95_wait_s", &RunFigures::percentile95WaitSeconds, formatSeconds},
    {"Mean bounded slowdown", "mean_bounded_slowdown", &RunFigures::meanBoundedSlowdown, formatSlowdown},
    {"Utilisation", "utilization", &RunFigures::utilization, formatPercent, false},
    {"GPU utilisation", "gpu_utilization", &RunFigures::gpuUtilization, formatPercent, false},
});

bool isShown(const ReportedFigure& figure, const Comparison& comparison)
{
    return figure.isAboutWaits ? comparison.commonJobs > 0
                               : figure.member != &RunFigures::gpuUtilization || comparison.hasGpus;
}

/// Names the first three groups whose mean wait clearly fell (`sign` is -1) or rose (1).
std::string mostAffected(std::vector<Comparison::WaitChange> changes, int sign)
{
    if (sign > 0)
        std::ranges::reverse(changes);
    Words names;
    for (const auto& change : changes) {
        if (change.meanWaitChangeSeconds * sign > 0 && change.isClear() && names.size() < 3)
            names.push_back(fmt::format("{} {}{}", excerpt(change.group), sign > 0 ? '+' : '-',
                                        formatSeconds(change.meanWaitChangeSeconds)));
    }
    return names.empty() ? "nobody" : joined(names, ", ");
}

std::string changesText(const Comparison& comparison, const ComparedRun& run)
{
    auto text = fmt::format("\n{}, against {}\n", excerpt(run.label), excerpt(comparison.runs.front().label));
    for (const auto& [label, cells] : differenceRows(comparison, run))
        text += fmt::format("  {:23}{}\n", label, cells.front());
    for (const auto& [grouping, word] : groupings) {
        if (grouping == Grouping::Gpus && !comparison.hasGpus)
            continue;
        const auto& changes = run.waitChanges.at(grouping);
        text += grouping == Grouping::User ? fmt::format("\n{}, by mean wait\n", excerpt(run.label))
                                           : fmt::format(" by {}\n", grouping == Grouping::Gpus ? "GPUs" : word);
        text += fmt::format("  gains: {}\n  loses: {}\n", mostAffected(changes, -1), mostAffected(changes, 1));
    }
    return text;
}

ReportJson changesJson(const ComparedRun& run, Grouping grouping)
{
    auto list = ReportJson::array();
    for (const auto& change : run.waitChanges.at(grouping))
        list.push_back({{std::string(keywordFor(groupings, grouping)), change.group},
                        {"jobs", change.jobs},
                        {"earlier", change.earlier},
                        {"later", change.later},
                        {"mean_wait_change_s", change.meanWaitChangeSeconds},
                        {"noise_s", change.noiseSeconds ? ReportJson(*change.noiseSeconds) : ReportJson()},
                        {"clear", change.isClear()}});
    return list;
}

ReportJson runJson(const Comparison& comparison, const ComparedRun& run)
{
    const auto& figures = run.figures;
    auto differences = ReportJson::object();
    for (const auto& figure : reportedFigures) {
        if (const auto difference = comparison.differenceOf(run, figure.member);
            &run != &comparison.runs.front() && isShown(figure, comparison))
            differences[figure.key] = {{"change", difference.amount},
                                       {"noise", difference.noise ? ReportJson(*difference.noise) : ReportJson()},
                                       {"clear", difference.isClear()}};
    }
    auto resources = ReportJson::object();
    for (const auto& resource : run.resources)
        resources[resource.name] = run.load.meanBusyFractionOf(resource);
    return {
        {"file", run.path},
        {"label", run.label},
        {"started", run.started},
        {"mean_wait_s", figures.meanWaitSeconds},
        {"median_wait_s", std::llround(figures.medianWaitSeconds)},
        {"p95_wait_s", std::llround(figures.percentile95WaitSeconds)},
        {"mean_bounded_slowdown", figures.meanBoundedSlowdown},
        {"utilization", figures.utilization},
        {"gpu_utilization", comparison.hasGpus ? ReportJson(figures.gpuUtilization) : ReportJson()},
        {"resource_utilization", resources},
        {"fragmentation", run.fragmentation},
        {"energy_j", run.joules},
        {"earlier", run.earlier},
        {"later", run.later},
        {"differences", differences},
        {"users", changesJson(run, Grouping::User)},
        {"accounts", changesJson(run, Grouping::Account)},
        {"partitions", changesJson(run, Grouping::Partition)},
        {"sizes", changesJson(run, Grouping::Size)},
        {"gpus", changesJson(run, Grouping::Gpus)},
    };
}

} // namespace

std::vector<ReportRow> figureRows(const Comparison& comparison)
{
    constexpr double joulesPerKwh = 3.6e6;
    std::vector<ReportRow> rows;
    const auto addRow = [&](const std::string& label, const auto& valueOf) {
        auto& row = rows.emplace_back(ReportRow{label});
        for (const auto& run : comparison.runs)
            row.cells.push_back(fmt::format("{}", valueOf(run)));
    };
    addRow("Jobs started", std::mem_fn(&ComparedRun::started));
    for (const auto& figure : reportedFigures) {
        if (isShown(figure, comparison))
            addRow(figure.label, [&](const ComparedRun& run) { return figure.format(run.figures.*figure.member); });
    }
    for (const auto& resource : comparison.otherResources())
        addRow("Use of " + resourceInWords(resource), [&](const ComparedRun& run) {
            const auto utilization = run.utilizationOf(resource);
            return utilization ? formatPercent(*utilization) : "-";
        });
    addRow("Fragmentation", [](const ComparedRun& run) { return formatPercent(run.fragmentation); });
    addRow("Energy", [](const ComparedRun& run) {
        return run.joules > 0 ? fmt::format("{:.1f} kWh", run.joules / joulesPerKwh) : "-";
    });
    addRow("Jobs that wait less", std::mem_fn(&ComparedRun::earlier));
    addRow("Jobs that wait longer", std::mem_fn(&ComparedRun::later));
    return rows;
}

std::vector<ReportRow> differenceRows(const Comparison& comparison, const ComparedRun& run)
{
    std::vector<ReportRow> rows;
    for (const auto& figure : reportedFigures) {
        const auto difference = comparison.differenceOf(run, figure.member);
        if (!difference.noise || !isShown(figure, comparison))
            continue;
        const auto amount = fmt::format("{}{}, noise {}", difference.amount < 0 ? '-' : '+',
                                        figure.format(difference.amount), figure.format(*difference.noise));
        rows.push_back(
            {figure.label, {difference.isClear() ? amount : fmt::format("no clear difference ({})", amount)}});
    }
    return rows;
}

std::string scopeText(const Comparison& comparison)
{
    return fmt::format("From {} to {}; waits are those of the {} jobs that started in every run.",
                       formatTime(comparison.span.from), formatTime(comparison.span.until), comparison.commonJobs);
}

std::string comparisonText(const Comparison& comparison)
{
    constexpr std::size_t minColumnWidth = 12;
    std::string text;
    if (comparison.backtest)
        text += 'T' + verdictText(*comparison.backtest).substr(1) + ".\n";
    for (const auto& note : {comparison.name, comparison.notes})
        text += note.empty() ? "" : note + '\n';
    text += scopeText(comparison) + "\n\n";
    auto rows = figureRows(comparison);
    auto& header = *rows.emplace(rows.begin());
    for (const auto& run : comparison.runs)
        header.cells.push_back(excerpt(run.label));
    for (const auto& [label, cells] : rows) {
        text += fmt::format("{:22}", label);
        for (std::size_t index = 0; index < cells.size(); ++index)
            text += fmt::format("  {:>{}}", cells[index], std::max(minColumnWidth, header.cells[index].size()));
        text += '\n';
    }
    for (const auto& run : std::span(comparison.runs).subspan(1))
        text += changesText(comparison, run);
    return text;
}

std::string comparisonJson(const Comparison& comparison)
{
    auto runs = ReportJson::array();
    for (const auto& run : comparison.runs)
        runs.push_back(runJson(comparison, run));
    const auto& backtest = comparison.backtest;
    const ReportJson object{
        {"verdict", backtest ? ReportJson(keywordFor(backtestVerdicts, backtest->verdict())) : ReportJson()},
        {"name", comparison.name},
        {"notes", comparison.notes},
        {"from", unixSeconds(comparison.span.from)},
        {"until", unixSeconds(comparison.span.until)},
        {"jobs", comparison.commonJobs},
        {"runs", runs},
        {"backtest", backtest ? ReportJson::parse(backtestJson(*backtest)) : ReportJson()}};
    return object.dump(-1, ' ', false, ReportJson::error_handler_t::replace) + '\n';
}

} // namespace toroid
