// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/job_options.h"

#include "base/files.h"
#include "cluster/batch_host.h"
#include "cluster/gres_options.h"
#include "cluster/job_option.h"
#include "cluster/job_option_parsers.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

void appendSection(std::vector<OptionSpec>& specs, JobOption::Section section)
{
    for (const auto& option : jobOptionTable()) {
        if (option.section == section)
            specs.push_back({option.name, option.letter, option.value, option.help, option.alias});
    }
}

/// Whether Slurm's own sbatch, srun or salloc lacks an option that Toroid's has.
bool isUnknownToSlurm(std::string_view name, JobKind kind)
{
    if (name.ends_with("-image") || name.starts_with("sim-")
        || contains({"geometry", "no-rotate", "conn-type", "constraints"}, name))
        return true;
    if (kind != JobKind::Batch && contains({"uid", "gid", "get-user-env", "external"}, name))
        return true;
    if (kind == JobKind::Run)
        return contains({"wait-all-nodes", "launch-cmd", "launcher-opts"}, name);
    return kind == JobKind::Allocation
           && contains({"output", "error", "input", "open-mode", "export", "propagate"}, name);
}

Result<> readOption(const JobOption& option, std::string_view text, Time now, JobRequest& request)
{
    const auto result = option.read(text, now, request);
    return result || option.hasErrorsWithoutPrefix
               ? result
               : withErrorContext(fmt::format("Invalid --{} specification", option.name), result);
}

/// As in Slurm, a value that a later one replaces must be valid too.
Result<> readOccurrences(const JobOption& option, const Words& values, Time now, JobRequest& request)
{
    for (const auto& replacedValue : std::span(values).first(values.size() - 1)) {
        JobRequest discarded;
        TRY(readOption(option, replacedValue, now, discarded));
    }
    return readOption(option, option.accumulates ? joined(values, ",") : values.back(), now, request);
}

Result<> checkClusterNames(const Options& options, const ClusterConfig& config)
{
    const auto names = listItems(lowered(options.value("clusters").value_or("")));
    if (names.empty() || contains(names, "all") || contains(names, lowered(config.name)))
        return {};
    return fail("'{}' can't be reached now, or it is an invalid entry for --cluster: this cluster is {}, and Toroid "
                "has no federations",
                excerpt(joined(names, ",")), config.name);
}

/// Refuses options that have no effect on most clusters, where they would have one that Toroid doesn't model.
Result<> refuseMissingFeatures(const Options& options, const ClusterState& state)
{
    const auto& config = *state.config;
    for (const auto* name : {"container", "task-prolog", "task-epilog"}) {
        if (config.execution.isReal && lowered(options.value(name).value_or("none")) != "none")
            return fail("--{} is not supported: Toroid starts a real job's tasks directly, without containers, task "
                        "prologs or task epilogs",
                        name);
    }
    for (const auto* name : {"spread-segments", "consolidate-segments"}) {
        if (options.has(name) && options.has("segment"))
            return fail("--{} is not supported: Toroid puts each segment wherever it fits", name);
    }
    if (!config.modes.groups.empty()
        && parseTimeLimit(options.value("delay-boot").value_or("0")).value_or(unlimited) < unlimited)
        return fail("--delay-boot is not supported: Toroid can't put off a reboot for one job");
    const auto frequency = lowered(options.value("cpu-freq").value_or(""));
    if (state.power && (frequency.find("medium") != std::string::npos || frequency.find("highm1") != std::string::npos))
        return fail("--cpu-freq=medium and highm1 are not supported with a power model; give the frequency in kHz");
    return {};
}

/// `--hint` gives way to any other option about threads. As of Slurm 26.05 it also gives way to those about sockets and
/// cores, which it drops in older releases.
void applyHint(const Options& options, SlurmVersion version, JobRequest& request)
{
    if (!options.has("hint") || options.has("threads-per-core") || options.has("extra-node-info"))
        return;
    const bool hasShape = request.socketsPerNode > 0 || request.coresPerSocket > 0;
    if (options.has("ntasks-per-core") || (hasShape && version >= SlurmVersion{26, 5}))
        request.threadsPerCore = 0;
    else
        request.socketsPerNode = request.coresPerSocket = 0;
}

/// A job that gives its nodes and their shape, and no tasks, gets a task for each socket, core or thread that it names.
void addTasksImpliedByNodeShape(const Options& options, JobRequest& request)
{
    const auto shape = {request.socketsPerNode, request.coresPerSocket, request.threadsPerCore};
    const bool hasFixedNodeCount =
        options.has("nodes") ? request.minNodes == request.maxNodes : options.has("extra-node-info");
    if (!hasFixedNodeCount || request.tasks > 0 || request.tasksPerNode > 0 || std::ranges::max(shape) == 0)
        return;
    std::int64_t tasks = std::max(1, request.minNodes);
    for (const int count : shape)
        tasks = std::min<std::int64_t>(tasks * std::max(1, count), anyNodeCount);
    request.tasks = static_cast<int>(tasks);
}

/// Slurm 24.11 counts a job's CPUs before it adds the tasks of `--ntasks-per-gpu`, and counts again only if they come
/// to fewer than those tasks.
Result<> checkCpusForTasksPerGpu(const Options& options, const JobRequest& request)
{
    const auto givenTasks =
        parsePositiveCount(options.value("ntasks").value_or("")).value_or(std::max(1, request.minNodes));
    if (request.tasksPerGpu == 0 || givenTasks >= request.tasks
        || std::int64_t{givenTasks} * request.cpusPerTask < request.tasks)
        return {};
    return failBecause(
        "Requested node configuration is not available",
        "Slurm 24.11 counts CPUs for only {} of the {} tasks that --ntasks-per-gpu gives; add --ntasks={}", givenTasks,
        request.tasks, request.tasks);
}

} // namespace

std::span<const OptionSpec> sbatchOptions()
{
    static const auto specs = [] {
        std::vector<OptionSpec> programOptions;
        appendSection(programOptions, JobOption::Section::SbatchOnly);
        return allocationOptionsWith(programOptions, JobKind::Batch);
    }();
    return specs;
}

std::vector<OptionSpec> allocationOptionsWith(std::span<const OptionSpec> programOptions, JobKind kind)
{
    std::vector<OptionSpec> specs;
    appendSection(specs, JobOption::Section::Common);
    specs.insert(specs.end(), programOptions.begin(), programOptions.end());
    appendSection(specs, JobOption::Section::Ignored);
    appendSection(specs, JobOption::Section::Refused);
    for (auto& spec : specs)
        spec.isExtension = isUnknownToSlurm(spec.name, kind);
    return specs;
}

Result<> readJobOptions(const Options& options, Time now, SlurmVersion version, JobRequest& request)
{
    std::vector<const JobOption*> presentOptions;
    for (const auto& option : jobOptionTable()) {
        if (option.read && options.isGivenAndNotOverridden(option.name, option.opposite))
            presentOptions.push_back(&option);
    }
    std::ranges::stable_sort(presentOptions, {}, &JobOption::precedence);
    for (const auto* option : presentOptions)
        TRY(readOccurrences(*option, options.values(option->name), now, request));
    if (std::ranges::count_if(memoryOptions, [&](std::string_view name) { return options.has(name); }) > 1)
        return fail("--mem, --mem-per-cpu, and --mem-per-gpu are mutually exclusive");
    if (options.has("verbose") && options.has("quiet"))
        return fail("don't specify both --verbose (-v) and --quiet (-Q)");
    TRY(checkBatchFeatures(request));
    applyHint(options, version, request);
    addTasksImpliedByNodeShape(options, request);
    TRY(finishGresOptions(request));
    return checkNameAndComment(request.name, request.comment);
}

Result<> checkOptionsForCluster(const Options& options, const JobRequest& request, const ClusterState& state)
{
    const auto& config = *state.config;
    TRY(checkClusterNames(options, config));
    if (config.slurmVersion > SlurmVersion{22, 5}) {
        if (options.has("exclusive") && options.has("oversubscribe"))
            return fail("--exclusive and --oversubscribe options are mutually exclusive");
        if (options.has("constraints") && config.modes.groups.empty())
            return fail("unrecognized option '--constraints'; Slurm spells it --constraint");
    }
    if (config.slurmVersion == SlurmVersion{24, 11})
        TRY(checkCpusForTasksPerGpu(options, request));
    const auto signal = uppered(options.value("signal").value_or(""));
    const bool overlapsReservations =
        signal.starts_with("R:") || signal.starts_with("RB:") || signal.starts_with("BR:");
    if (overlapsReservations && config.preemptType == PreemptType::None)
        return failBecause("Preemption is required but is disabled on this system", "--signal has R:");
    if (const auto path = options.value("bbf"))
        TRY(withErrorContext("Invalid --bbf specification", readFile(*path)));
    return refuseMissingFeatures(options, state);
}

Result<> checkNameAndComment(std::string_view name, std::string_view comment)
{
    constexpr std::size_t maxBytes = 1024;
    if (std::max(name.size(), comment.size()) > maxBytes)
        return failBecause("Pathname of a file, directory or other parameter too long", "a job's {} may have {} bytes",
                           name.size() > maxBytes ? "name" : "comment", maxBytes);
    return {};
}

} // namespace toroid
