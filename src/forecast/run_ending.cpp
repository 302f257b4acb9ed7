// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/run_ending.h"

#include "base/fraction.h"
#include "cluster/run_usage.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <csignal>

namespace toroid {
namespace {

/// A shell reports a command that a signal has killed as this plus the signal.
constexpr int shellSignalBase = 128;
/// Slurm gives this in place of a signal when it can't set up a batch job.
constexpr int launchFailureSignal = 53;
constexpr double nearlyAllMemory = 0.9;

struct KnownSignal {
    int number;
    std::string_view name;
    std::string_view meaning;
};

constexpr auto knownSignals = std::to_array<KnownSignal>({
    {SIGHUP, "SIGHUP", ""},
    {SIGINT, "SIGINT", ""},
    {SIGILL, "SIGILL", "The program used an instruction that this processor lacks."},
    {SIGABRT, "SIGABRT", "The program aborted itself, as on a failed assertion."},
    {SIGBUS, "SIGBUS", "The program touched memory that is gone, often a mapped file or a full /dev/shm."},
    {SIGFPE, "SIGFPE", "The program made an arithmetic error."},
    {SIGKILL, "SIGKILL", ""},
    {SIGSEGV, "SIGSEGV", "The program crashed on an invalid memory access."},
    {SIGPIPE, "SIGPIPE", ""},
    {SIGTERM, "SIGTERM", ""},
    {SIGXCPU, "SIGXCPU", "It passed a limit on CPU time."},
    {SIGXFSZ, "SIGXFSZ", "It passed a limit on the size of a file."},
});

const KnownSignal* findSignal(int number)
{
    const auto* found = std::ranges::find(knownSignals, number, &KnownSignal::number);
    return found != knownSignals.end() ? found : nullptr;
}

std::string describeMemoryUse(const JobRecord& run)
{
    const auto peak = peakMemoryMbOf(run);
    const auto given = run.details.tres["mem"];
    return fmt::format("{}{}", given > 0 ? fmt::format(" It had {}", formatMemory(given)) : "",
                       peak ? fmt::format("{} highest use that was measured is {}.", given > 0 ? ", and the" : " The",
                                          formatMemory(*peak))
                       : given > 0 ? "."
                                   : "");
}

std::string describeFailure(const JobRecord& run)
{
    const auto& measured = run.details.measured;
    if (!measured.failure.empty())
        return fmt::format("It couldn't be launched: {}.", measured.failure);
    if (measured.signal == launchFailureSignal)
        return "Slurm couldn't launch it. Usually the folder of its output file is missing, or can't be written.";
    auto text = fmt::format("It failed with {}.", describeExit(run.exitCode, measured.signal));
    const int signal = measured.signal != 0 ? measured.signal : run.exitCode - shellSignalBase;
    const auto* known = findSignal(signal);
    if (known != nullptr && measured.signal == 0)
        text += fmt::format(" A shell gives that for a command that {} has killed.", known->name);
    if (known != nullptr && !known->meaning.empty())
        return fmt::format("{} {}", text, known->meaning);
    if (std::ranges::count(run.details.steps, JobState::OutOfMemory, &Step::state) > 0)
        return text + " A step ran out of memory." + describeMemoryUse(run);
    if (signal == SIGKILL && fractionOf(peakMemoryMbOf(run).value_or(0), run.details.tres["mem"]) >= nearlyAllMemory)
        return text + " It probably ran out of memory." + describeMemoryUse(run);
    constexpr int notExecutable = 126;
    constexpr int notFound = 127;
    return run.exitCode == notFound        ? text + " A shell gives that for a command that it can't find."
           : run.exitCode == notExecutable ? text + " A shell gives that for a file that it may not run."
                                           : text;
}

} // namespace

std::string describeExit(int exitCode, int signal)
{
    if (signal == 0)
        return fmt::format("exit code {}", exitCode);
    const auto* known = findSignal(signal);
    return fmt::format("signal {}{}", signal, known != nullptr ? fmt::format(" ({})", known->name) : "");
}

std::string describeEnding(const JobRecord& run)
{
    const auto ranFor = formatRoughDuration(run.elapsed({}));
    switch (run.state) {
    case JobState::Completed: return fmt::format("It completed after {}.", ranFor);
    case JobState::Failed: return describeFailure(run);
    case JobState::OutOfMemory: return fmt::format("It ran out of memory after {}.{}", ranFor, describeMemoryUse(run));
    case JobState::Timeout:
        return run.timeLimit < unlimited
                   ? fmt::format("It was stopped at its time limit of {}.", formatRoughDuration(run.timeLimit))
                   : "It was stopped at a limit on its time.";
    case JobState::NodeFail: return fmt::format("One of its nodes failed after {}.", ranFor);
    case JobState::BootFail: return "One of its nodes failed to boot.";
    case JobState::Preempted: return fmt::format("It was preempted by another job after {}.", ranFor);
    case JobState::Requeued: return fmt::format("It was put back in the queue after {}.", ranFor);
    case JobState::Deadline: return "It could no longer end by its deadline.";
    case JobState::Cancelled:
        return run.started ? fmt::format("It was cancelled after {}.", ranFor) : "It was cancelled while it waited.";
    default: return "The cluster forgot it before its end was seen.";
    }
}

} // namespace toroid
