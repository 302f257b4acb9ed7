// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/srun_options.h"

#include "cluster/job_option_checks.h"
#include "commands/submit/job_options.h"
#include "slurmtext/signal_names.h"

namespace toroid {
namespace {

constexpr auto srunSpecs = std::to_array<OptionSpec>({
    {"jobid", 0, "JOB", "add a step to this running job"},
    {"test-only", 0, "", "say when the job would start, and submit nothing"},
    {"label", 'l', "", "begin each line with its task's number"},
    {"multi-prog", 0, "", "COMMAND is a file that gives each task its program"},
    {"unbuffered", 'u', "", "pass on parts of lines at once"},
    {"launch-cmd", 0, "", "print what poe or runjob would be called with, and run nothing"},
    {"launcher-opts", 0, "WORDS", "more arguments for poe or runjob"},
    {"immediate", 'I', "[SECONDS]", "fail rather than wait, or wait only so long"},
    {"msg-timeout", 0, "SECONDS", "for poe"},
    {"no-allocate", 'Z', "", "refused"},
    {"pty", 0, "[FD]", "no effect"},
    {"mpi", 0, "TYPE", "no effect"},
    {"cpu-bind", 0, "TYPE", "none lets tasks use all of the step's CPUs; anything else gives each its own", "cpu_bind"},
    {"kill-on-bad-exit", 'K', "[0|1]", "end all tasks when one fails"},
    {"overlap", 0, "", "no effect: steps never wait for each other"},
    {"exact", 0, "", "give the step only the CPUs that its tasks need"},
    {"whole", 0, "", "give the step all of its job's CPUs on its nodes, even with -c"},
    {"relative", 'r', "NUMBER", "begin the step at this node of the job, counting from 0"},
    {"wait", 'W', "SECONDS", "end the other tasks so long after the first has ended"},
    {"prolog", 0, "PROGRAM", "run this before a real step, with its command as arguments"},
    {"epilog", 0, "PROGRAM", "likewise, after it"},
    {"preserve-env", 'E', "", "keep the job's SLURM_NNODES and SLURM_NTASKS for the tasks"},
    {"ignore-signals", 0, "SIGNALS", "don't pass these on to the tasks"},
    {"task-prolog", 0, "PROGRAM", "no effect on an emulated step; refused for a real one"},
    {"task-epilog", 0, "PROGRAM", "likewise"},
    {"async", 0, "", "not supported: Toroid has no step manager"},
    {"parsable", 0, "", "likewise, as it is for --async"},
    {"het-group", 0, "LIST", "not supported: Toroid has no heterogeneous steps", "pack-group"},
    {"accel-bind", 0, "LETTERS", "no effect"},
    {"bcast", 0, "[PATH]", "no effect: all nodes see the same files"},
    {"bcast-exclude", 0, "PATHS", "no effect"},
    {"compress", 0, "[TYPE]", "no effect"},
    {"debugger-test", 0, "", "no effect"},
    {"disable-status", 'X', "", "no effect"},
    {"external-launcher", 0, "", "no effect"},
    {"interactive", 0, "", "no effect"},
    {"quit-on-interrupt", 0, "", "no effect"},
    {"send-libs", 0, "[yes|no]", "no effect"},
    {"slurmd-debug", 0, "LEVEL", "no effect"},
    {"threads", 'T', "COUNT", "no effect"},
    {"treewidth", 0, "WIDTH", "no effect"},
    {"wait-for-children", 0, "", "not supported: a task ends with its first process"},
    {"x11", 0, "[NODES]", "no effect"},
});

constexpr auto sallocSpecs = std::to_array<OptionSpec>({
    {"no-shell", 0, "", "keep the nodes, and run nothing"},
    {"immediate", 'I', "[SECONDS]", "fail rather than wait, or wait only so long"},
    {"kill-command", 'K', "[SIGNAL]", "send this, or TERM, to the command if the job ends first"},
    {"bell", 0, "", "no effect"},
    {"no-bell", 0, "", "no effect"},
    {"x11", 0, "[NODES]", "no effect"},
});

Result<> checkLaunchOption(std::string_view name, const std::string& value)
{
    if (contains({"immediate", "msg-timeout", "relative", "threads", "wait"}, name))
        return checkOptionalCount(value);
    if (name == "kill-command" || name == "ignore-signals") {
        for (const auto& signal : listItems(value))
            TRY(parseSignalName(signal));
    }
    if (name == "x11" && !contains({"", "all", "batch", "first", "last"}, lowered(value)))
        return fail("'{}' is not all, batch, first or last", excerpt(value));
    if (name == "send-libs" && !contains({"", "y", "yes", "n", "no"}, lowered(value)))
        return fail("'{}' is not yes or no", excerpt(value));
    return name == "treewidth" && value != "off" ? checkOptionalCount(value) : Result<>();
}

} // namespace

std::span<const OptionSpec> srunOptions()
{
    static const auto specs = allocationOptionsWith(srunSpecs, JobKind::Run);
    return specs;
}

std::span<const OptionSpec> sallocOptions()
{
    static const auto specs = allocationOptionsWith(sallocSpecs, JobKind::Allocation);
    return specs;
}

Result<> checkLaunchOptions(const Options& options)
{
    if (options.has("async") || options.has("parsable"))
        return fail(
            "--async and its --parsable are not supported: Toroid has no step manager; end the line with & instead");
    if (options.has("het-group"))
        return fail(
            "--het-group is not supported: Toroid has no heterogeneous steps; give a component's id to --jobid");
    if (options.has("wait-for-children"))
        return fail("--wait-for-children is not supported: in Toroid, a task ends with its first process");
    if (options.has("exact") && options.has("whole"))
        return fail("--exact and --whole are mutually exclusive.");
    for (const auto specs : {std::span<const OptionSpec>(srunSpecs), std::span<const OptionSpec>(sallocSpecs)}) {
        for (const auto& spec : specs) {
            if (const auto value = options.value(spec.name))
                TRY(withErrorContext(fmt::format("Invalid --{} specification", spec.name),
                                     checkLaunchOption(spec.name, *value)));
        }
    }
    return {};
}

} // namespace toroid
