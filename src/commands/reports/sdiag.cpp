// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr auto sdiagOptions = std::to_array<OptionSpec>({
    {"all", 'a', "", "report (the default)"},
    {"reset", 'r', "", "set the counters to zero"},
});

std::string formatSdiagTime(Time time)
{
    return fmt::format("{} ({})", formatTimeAs(time, "%a %b %d %H:%M:%S %Y"), unixSeconds(time));
}

std::string formatJobCounts(const Statistics& statistics, const ClusterState& state)
{
    return fmt::format("Jobs submitted: {}\nJobs started:   {}\nJobs completed: {}\nJobs canceled:  {}\n"
                       "Jobs failed:    {}\n\nJob states ts:  {}\nJobs pending:   {}\nJobs running:   {}\n",
                       statistics.submitted, statistics.started, statistics.completed, statistics.cancelled,
                       statistics.failed, formatSdiagTime(state.now), state.index.queue.size(),
                       state.index.running.size());
}

std::string formatMainStatistics(const PassStatistics& passes, Seconds timeSinceReset)
{
    auto text = fmt::format("Main schedule statistics (microseconds):\n\tLast cycle:   {}\n\tMax cycle:    {}\n"
                            "\tTotal cycles: {}\n",
                            passes.lastMicroseconds, passes.maxMicroseconds, passes.count);
    if (passes.count > 0)
        text += fmt::format("\tMean cycle:   {}\n\tMean depth cycle:  {}\n", passes.totalMicroseconds / passes.count,
                            passes.totalDepth / passes.count);
    if (const auto wholeMinutes = timeSinceReset / std::chrono::minutes(1); wholeMinutes > 0)
        text += fmt::format("\tCycles per minute: {}\n", passes.count / wholeMinutes);
    return text + fmt::format("\tLast queue length: {}\n", passes.lastQueueLength);
}

std::string formatBackfillStatistics(const Statistics& statistics)
{
    const auto& passes = statistics.backfill;
    std::string text = "Backfilling stats\n";
    const auto addLine = [&](std::string_view label, const auto& value) {
        text += fmt::format("\t{}: {}\n", label, value);
    };
    const auto addMean = [&](std::string_view label, std::int64_t total) {
        if (passes.count > 0)
            addLine(label, total / passes.count);
    };
    addLine("Total backfilled jobs (since last slurm start)", statistics.backfilledEarlier + statistics.backfilled);
    addLine("Total backfilled jobs (since last stats cycle start)", statistics.backfilled);
    addLine("Total backfilled heterogeneous job components", statistics.backfilledComponents);
    addLine("Total cycles", passes.count);
    addLine("Last cycle when", passes.lastAt ? formatSdiagTime(*passes.lastAt) : "N/A");
    addLine("Last cycle", passes.lastMicroseconds);
    addLine("Max cycle", fmt::format(" {}", passes.maxMicroseconds));
    addMean("Mean cycle", passes.totalMicroseconds);
    addLine("Last depth cycle", passes.lastDepth);
    addLine("Last depth cycle (try sched)", passes.lastDepth - passes.lastSkipped);
    addMean("Depth Mean", passes.totalDepth);
    addMean("Depth Mean (try depth)", passes.totalDepth - passes.totalSkipped);
    addLine("Last queue length", passes.lastQueueLength);
    addMean("Queue length mean", passes.totalQueueLength);
    return text;
}

Result<> sdiag(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto& state = invocation.state();
    if (options.isGivenAndNotOverridden("reset", "all")) {
        if (!invocation.caller.actor.administers(*state.config))
            return failBecause("Access/permission denied", "only an administrator may reset the statistics");
        TRY(invocation.cluster.resetStatistics());
        invocation.printLine("Reset scheduling statistics");
        return {};
    }

    const auto statistics = TRY(invocation.cluster.statistics());
    const std::string separatorLine(55, '*');
    invocation.printLine(fmt::format("{0}\nsdiag output at {1}\nData since      {2}\n{0}", separatorLine,
                                     formatSdiagTime(state.now), formatSdiagTime(statistics.since)));
    invocation.printLine(formatJobCounts(statistics, state));
    invocation.printLine(formatMainStatistics(statistics.main, state.now - statistics.since));
    invocation.output += formatBackfillStatistics(statistics);
    return {};
}

} // namespace

Program sdiagProgram()
{
    return {.name = "sdiag",
            .synopsis = "[OPTION]...",
            .summary = "Show how much work the scheduler has done",
            .options = sdiagOptions,
            .run = sdiag};
}

} // namespace toroid
