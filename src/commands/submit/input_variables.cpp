// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/input_variables.h"

#include "commands/submit/job_options.h"
#include "slurmtext/key_value.h"

#include <algorithm>

namespace toroid {
namespace {

// Each entry is a variable's name without its prefix. Its option follows after `=`, unless it is that name in lower
// case with dashes. Of two variables for one option, the later wins.
// clang-format off
constexpr auto variablesOfAllCommands = std::to_array<std::string_view>({
    "ACCOUNT", "ACCTG_FREQ", "BURST_BUFFER=bb", "CLUSTERS", "CONSTRAINT", "CORE_SPEC", "CPU_FREQ_REQ=cpu-freq",
    "CPUS_PER_GPU", "DELAY_BOOT", "EXCLUSIVE", "GPU_BIND", "GPU_FREQ", "GPUS", "GPUS_PER_NODE", "GPUS_PER_SOCKET",
    "GPUS_PER_TASK", "GRES", "GRES_FLAGS", "HINT", "MEM_BIND", "MEM_PER_CPU", "MEM_PER_GPU", "MEM_PER_NODE=mem",
    "NETWORK", "NO_KILL", "OVERCOMMIT", "PARTITION", "PROFILE", "QOS", "REQ_SWITCH=switches", "RESERVATION", "SIGNAL",
    "SPREAD_JOB", "THREAD_SPEC", "THREADS_PER_CORE", "TIMELIMIT=time", "TRES_BIND", "TRES_PER_TASK", "USE_MIN_NODES",
    "WCKEY",
});
constexpr auto sbatchVariables = std::to_array<std::string_view>({
    "ARRAY_INX=array", "BATCH", "CONTAINER", "CONTAINER_ID", "CONTAINER_TYPE", "DISTRIBUTION", "ERROR", "EXPORT",
    "GET_USER_ENV", "IGNORE_PBS", "INPUT", "JOB_NAME", "NO_REQUEUE", "OPEN_MODE", "OUTPUT", "REQUEUE",
    "SEGMENT_SIZE=segment", "WAIT", "WAIT_ALL_NODES",
});
constexpr auto sallocVariables = std::to_array<std::string_view>({
    "BELL", "CONTAINER", "CONTAINER_ID", "CONTAINER_TYPE", "IMMEDIATE", "KILL_CMD=kill-command", "NO_BELL",
    "SEGMENT_SIZE=segment", "WAIT_ALL_NODES",
});
constexpr auto srunVariables = std::to_array<std::string_view>({
    "BCAST", "BCAST_EXCLUDE", "COMPRESS", "CPU_BIND", "CPUS_PER_TASK", "DEPENDENCY", "DISABLE_STATUS", "DISTRIBUTION",
    "EPILOG", "EXACT", "EXPORT_ENV=export", "IMMEDIATE", "JOB_NAME", "KILL_BAD_EXIT=kill-on-bad-exit", "LABELIO=label",
    "MPI_TYPE=mpi", "NNODES=nodes", "JOB_NUM_NODES=nodes", "NPROCS=ntasks", "NTASKS", "NTASKS_PER_CORE",
    "NTASKS_PER_GPU", "NTASKS_PER_NODE", "NTASKS_PER_SOCKET", "OOMKILLSTEP=oom-kill-step", "OPEN_MODE", "OVERLAP",
    "PROLOG", "REMOTE_CWD=chdir", "RESV_PORTS", "SEND_LIBS", "TASK_EPILOG", "TASK_PROLOG", "THREADS",
    "UNBUFFEREDIO=unbuffered", "WAIT", "WORKING_DIR=chdir",
});
/// These have the prefix SRUN_, so that a job's own variables don't set them.
constexpr auto srunOnlyVariables = std::to_array<std::string_view>({
    "CONTAINER", "CONTAINER_ID", "CONTAINER_TYPE", "CPUS_PER_TASK", "ERROR", "EXPORT_ENV=export", "INPUT", "OUTPUT",
    "SEGMENT_SIZE=segment",
});
/// sbatch and salloc read these with the prefix SLURM_ too.
constexpr auto siteWideVariables = std::to_array<std::string_view>({"CLUSTERS", "HINT"});

/// Inside a job, the SLURM_* variables that begin like this describe that job. Its steps take their defaults from the
/// job itself, and a job on another cluster has nothing to do with it.
constexpr auto jobDescriptionPrefixes = std::to_array<std::string_view>({
    "SLURM_CPU", "SLURM_DISTRIBUTION", "SLURM_GPUS", "SLURM_JOB_", "SLURM_MEM_", "SLURM_NETWORK", "SLURM_NNODES",
    "SLURM_NPROCS", "SLURM_NTASKS", "SLURM_THREADS_PER_CORE", "SLURM_TRES_",
});
// clang-format on

struct InputVariable {
    std::string name;
    std::string option;
};

std::string_view variablePrefixOf(JobKind kind)
{
    return kind == JobKind::Batch ? "SBATCH_" : kind == JobKind::Allocation ? "SALLOC_" : "SLURM_";
}

std::vector<InputVariable> listInputVariables(JobKind kind)
{
    std::vector<InputVariable> variables;
    const auto add = [&](std::string_view prefix, std::span<const std::string_view> entries) {
        for (const auto entry : entries) {
            const auto [name, option, namesOption] = splitKeyValue(entry);
            auto& variable = variables.emplace_back(
                InputVariable{fmt::format("{}{}", prefix, name), lowered(namesOption ? option : name)});
            std::ranges::replace(variable.option, '_', '-');
        }
    };
    const auto prefix = variablePrefixOf(kind);
    if (kind == JobKind::Run) {
        add(prefix, srunVariables);
        add("SRUN_", srunOnlyVariables);
    } else {
        add("SLURM_", siteWideVariables);
        add(prefix, kind == JobKind::Batch ? std::span<const std::string_view>(sbatchVariables) : sallocVariables);
    }
    add(prefix, variablesOfAllCommands);
    return variables;
}

std::span<const InputVariable> inputVariablesOf(JobKind kind)
{
    static const auto ofSbatch = listInputVariables(JobKind::Batch);
    static const auto ofSalloc = listInputVariables(JobKind::Allocation);
    static const auto ofSrun = listInputVariables(JobKind::Run);
    return kind == JobKind::Batch ? ofSbatch : kind == JobKind::Allocation ? ofSalloc : ofSrun;
}

bool describesEnclosingJob(const InputVariable& variable, const OptionSources& sources)
{
    const bool isBinding = variable.option.ends_with("-bind");
    return sources.variables.contains("SLURM_JOB_ID") && !isBinding
           && std::ranges::any_of(jobDescriptionPrefixes,
                                  [&](std::string_view prefix) { return variable.name.starts_with(prefix); });
}

/// A variable for memory gives way to an option that asks for memory in another unit, even one in the script.
bool conflictsWithMemoryOption(const InputVariable& variable, const OptionSources& sources)
{
    return std::ranges::count(memoryOptions, variable.option) > 0
           && std::ranges::any_of(memoryOptions, [&](std::string_view other) {
                  return other != variable.option && (sources.script.has(other) || sources.commandLine.has(other));
              });
}

/// Returns the option as it would be typed, or no word for a flag that the value leaves off.
Words wordsForVariable(const OptionSpec& spec, const std::string& value)
{
    const bool isFlag = spec.value.empty() || spec.name == "requeue" || spec.name == "get-user-env";
    if (!isFlag)
        return {fmt::format("--{}={}", spec.name, value)};
    const bool isOn = value.empty() || equalsIgnoringCase(value, "yes") || parseInteger(value).value_or(0) != 0;
    return isOn ? Words{fmt::format("--{}", spec.name)} : Words();
}

Result<Options> readVariable(const OptionSpec& spec, const std::string& value, Time now)
{
    auto options = TRY(Options::parse(wordsForVariable(spec, value), {&spec, 1}));
    // --batch can only be checked together with --constraint.
    if (JobRequest discarded; spec.name != "batch")
        TRY(readJobOptions(options, now, currentSlurmVersion, discarded));
    return options;
}

} // namespace

Result<Options> mergeOptions(const OptionSources& sources, JobKind kind, std::span<const OptionSpec> specs, Time now)
{
    Words operands{"--"};
    std::ranges::copy(sources.commandLine.operands(), std::back_inserter(operands));
    auto options = TRY(Options::parse(operands, specs));
    options.append(sources.script);
    for (const auto& variable : sources.variables.empty() ? std::span<const InputVariable>() : inputVariablesOf(kind)) {
        const auto found = sources.variables.find(variable.name);
        const auto spec = std::ranges::find(specs, variable.option, &OptionSpec::name);
        if (found != sources.variables.end() && spec != specs.end() && !describesEnclosingJob(variable, sources)
            && !conflictsWithMemoryOption(variable, sources))
            options.append(TRY(withErrorContext(variable.name, readVariable(*spec, found->second, now))));
    }
    options.append(sources.commandLine);

    // This variable gives only the second half of --switches.
    const auto wait = sources.variables.find(fmt::format("{}WAIT4SWITCH", variablePrefixOf(kind)));
    if (const auto count = options.value("switches");
        count && count->find('@') == std::string::npos && wait != sources.variables.end())
        options.append(TRY(Options::parse(Words{fmt::format("--switches={}@{}", *count, wait->second)}, specs)));
    return options;
}

} // namespace toroid
