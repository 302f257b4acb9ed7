// SPDX-License-Identifier: GPL-3.0-only
#include "studies/run_figures.h"

#include "cluster/job_record.h"

#include <cmath>
#include <numeric>

namespace toroid {
namespace {

double varianceOf(std::span<const RunFigures> samples, const auto& valueOf)
{
    const auto count = static_cast<double>(samples.size());
    double mean = 0;
    for (const auto& sample : samples)
        mean += valueOf(sample) / count;
    double squares = 0;
    for (const auto& sample : samples)
        squares += std::pow(valueOf(sample) - mean, 2);
    return squares / (count - 1);
}

/// Approximates the 97.5% point of Student's t distribution, to within 8% from two degrees of freedom on.
double studentFactor(double freedom)
{
    return freedom < 2 ? 12.7 : 1.96 + 2.4 / freedom + 3.2 / (freedom * freedom);
}

} // namespace

RunFigures RunFigures::of(const RunTimes& run, std::span<const JobTimes> jobs)
{
    RunFigures figures{.utilization = run.utilization, .gpuUtilization = run.gpuUtilization.value_or(0)};
    std::vector<double> waits;
    std::map<Group, int> counts;
    for (const auto& wanted : jobs) {
        const auto* job = findSameJob(run.jobs, wanted);
        if (job == nullptr)
            continue;
        waits.push_back(static_cast<double>(job->wait.count()));
        figures.meanBoundedSlowdown += std::max(1.0, std::chrono::duration<double>(job->wait + job->runTime)
                                                         / std::max(job->runTime, slowdownFloor));
        for (const auto& grouping : groupings) {
            const Group group{grouping.value, groupOf(wanted, grouping.value, run.countsCpus)};
            figures.meanWaitSecondsByGroup[group] += waits.back();
            ++counts[group];
        }
    }
    if (waits.empty())
        return figures;
    for (auto& [group, wait] : figures.meanWaitSecondsByGroup)
        wait /= counts[group];
    std::ranges::sort(waits);
    const auto count = static_cast<double>(waits.size());
    figures.meanBoundedSlowdown /= count;
    figures.meanWaitSeconds = std::reduce(waits.begin(), waits.end()) / count;
    figures.medianWaitSeconds = waits[(waits.size() - 1) / 2];
    const auto percentile95Rank = (waits.size() * 95 + 99) / 100; // Rounded up
    figures.percentile95WaitSeconds = waits[percentile95Rank - 1];
    return figures;
}

std::optional<RunFigures> noiseOfDifference(std::span<const RunFigures> first, std::span<const RunFigures> second)
{
    if (first.size() < 2)
        std::swap(first, second);
    if (first.size() < 2)
        return std::nullopt;
    const auto freedom = first.size() - 1 + (second.size() < 2 ? 0 : second.size() - 1);
    if (second.size() < 2)
        second = first;
    const auto bandOf = [&](const auto& valueOf) {
        return studentFactor(static_cast<double>(freedom))
               * std::sqrt(varianceOf(first, valueOf) + varianceOf(second, valueOf));
    };
    RunFigures noise;
    for (const auto member :
         {&RunFigures::meanWaitSeconds, &RunFigures::medianWaitSeconds, &RunFigures::percentile95WaitSeconds,
          &RunFigures::meanBoundedSlowdown, &RunFigures::utilization, &RunFigures::gpuUtilization})
        noise.*member = bandOf(std::mem_fn(member));
    for (const auto& entry : first.front().meanWaitSecondsByGroup) {
        noise.meanWaitSecondsByGroup[entry.first] = bandOf([&](const RunFigures& sample) {
            const auto found = sample.meanWaitSecondsByGroup.find(entry.first);
            return found != sample.meanWaitSecondsByGroup.end() ? found->second : entry.second;
        });
    }
    return noise;
}

} // namespace toroid
