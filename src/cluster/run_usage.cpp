// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/run_usage.h"

#include "base/count_ceiling.h"
#include "cluster/tracked_resources.h"
#include "slurmtext/units.h"

namespace toroid {

Counts gpusInTres(const Counts& tres)
{
    Counts gpus;
    for (const auto& [name, amount] : tres.items) {
        if (name.starts_with("gres/gpu:"))
            gpus.add(name.substr(gresTresPrefix.size()), amount);
    }
    gpus.add("gpu", std::max<std::int64_t>(0, tres[tres::gpus] - gpuCountIn(gpus)));
    return gpus;
}

Counts gpusOf(const JobRecord& run)
{
    return run.details.gpus.empty() ? gpusInTres(run.details.tres) : run.details.gpus;
}

std::string formatGpuTypes(const Counts& gpus)
{
    Words types;
    for (const auto& [name, amount] : gpus.items) {
        if (const auto colon = name.find(':'); colon != std::string::npos)
            types.push_back(fmt::format("{}:{}", name.substr(colon + 1), amount));
    }
    return joined(types, ",");
}

std::optional<std::int64_t> cpuMillisecondsOf(const JobRecord& run)
{
    const auto& details = run.details;
    if (details.measured.cpuMilliseconds() > 0)
        return details.measured.cpuMilliseconds();
    // Slurm reports a CPU time of zero where it gathers none.
    if (details.totalCpuMilliseconds > 0)
        return details.totalCpuMilliseconds;
    std::int64_t total = 0;
    for (const auto& step : details.steps)
        total += step.totalCpuMilliseconds.value_or(step.measured.cpuMilliseconds());
    return total > 0 ? std::optional(total) : std::nullopt;
}

std::optional<std::int64_t> peakMemoryMbOf(const JobRecord& run)
{
    const auto inMegabytes = [](std::int64_t bytes) { return dividedRoundingUp(bytes, megabyte); };
    auto peak = inMegabytes(run.details.measured.peakBytes);
    for (const auto& step : peak == 0 ? std::span(run.details.steps) : std::span<const Step>())
        peak = std::max(peak, cappedProduct(inMegabytes(step.measured.peakBytes), std::max(1, step.tasks)));
    return peak > 0 ? std::optional(peak) : std::nullopt;
}

bool isFailure(JobState state)
{
    return std::ranges::count(failureStates, state) > 0;
}

} // namespace toroid
