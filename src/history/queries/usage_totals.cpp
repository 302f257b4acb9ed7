// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/usage_totals.h"

#include "base/fraction.h"

#include <numeric>

namespace toroid {

ReportedRun ReportedRun::partWith(std::int64_t gpuCount) const
{
    const double share = fractionOf(gpuCount, gpus);
    const auto scaled = [share](std::optional<double> amount) {
        return amount ? std::optional(*amount * share) : amount;
    };
    auto part = *this;
    part.gpus = static_cast<double>(gpuCount);
    part.cpus *= share;
    part.memoryMb *= share;
    part.cpuSeconds = scaled(cpuSeconds);
    part.peakMemoryMb = scaled(peakMemoryMb);
    return part;
}

void UsageTotals::Efficiency::add(double usedAmount, double heldAmount)
{
    // A job may overrun its limit, and an estimate its memory, but that mustn't hide what others waste.
    used += std::min(usedAmount, heldAmount);
    held += heldAmount;
}

std::optional<double> UsageTotals::Efficiency::value() const
{
    return held > 0 ? std::optional(used / held) : std::nullopt;
}

void UsageTotals::add(const ReportedRun& run, TimeSpan period, bool includesEnd)
{
    const auto isWithin = [&](Time time) {
        return time >= period.from && (time < period.until || (includesEnd && time == period.until));
    };
    const auto overlap = std::min(run.ended, period.until) - std::max(run.started, period.from);
    const auto seconds = static_cast<double>(run.elapsed.count());
    m_figures.jobs += overlap > Seconds() || isWithin(run.started) ? 1 : 0;
    if (overlap > Seconds()) {
        // The history says how long a run was suspended but not when, so that time is spread over the run.
        const double hours = seconds * fractionOf(overlap.count(), (run.ended - run.started).count()) / 3600;
        m_figures.cpuHours += run.cpus * hours;
        m_figures.gpuHours += run.gpus * hours;
        m_figures.memoryGbHours += run.memoryMb * hours / 1024;
    }
    if (isWithin(run.started))
        m_waits.push_back(run.started - run.submitted);
    // A run ends in the period in which it last ran.
    const bool endsWithin =
        run.ended > run.started ? run.ended > period.from && run.ended <= period.until : isWithin(run.ended);
    if (!run.hasEnded || !endsWithin)
        return;
    ++m_figures.ended;
    m_figures.failed += run.hasFailed ? 1 : 0;
    if (run.cpuSeconds)
        m_cpu.add(*run.cpuSeconds, run.cpus * seconds);
    if (run.peakMemoryMb)
        m_memory.add(*run.peakMemoryMb * seconds, run.memoryMb * seconds);
    if (run.timeLimit < unlimited)
        m_time.add(seconds, static_cast<double>(run.timeLimit.count()));
}

UsageFigures UsageTotals::figures() &&
{
    const auto percentile = [this](std::size_t percent) {
        if (m_waits.empty())
            return Seconds();
        const auto wait = m_waits.begin() + static_cast<std::ptrdiff_t>((m_waits.size() * percent + 99) / 100 - 1);
        std::ranges::nth_element(m_waits, wait);
        return *wait;
    };
    m_figures.started = std::ssize(m_waits);
    m_figures.meanWaitSeconds = fractionOf(std::reduce(m_waits.begin(), m_waits.end()).count(), m_waits.size());
    m_figures.medianWait = percentile(50);
    m_figures.percentile95Wait = percentile(95);
    m_figures.cpuEfficiency = m_cpu.value();
    m_figures.memoryEfficiency = m_memory.value();
    m_figures.timeEfficiency = m_time.value();
    return m_figures;
}

} // namespace toroid
