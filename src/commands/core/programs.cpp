// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"

#include "cluster/run_usage.h"
#include "scheduler/admission/admission.h"

namespace toroid {
namespace {

constexpr auto standardOptions = std::to_array<OptionSpec>({
    {"help", 'h', "", "list the options"},
    {"usage", 0, "", "print the usage line"},
    {"version", 'V', "", "print the release of Slurm that the cluster follows"},
});

std::span<const OptionSpec> standardOptionsOf(const Program& program)
{
    constexpr auto slurmPrograms =
        std::to_array<std::string_view>({"sacct", "sacctmgr", "salloc", "sbatch", "scancel", "scontrol", "sdiag",
                                         "sinfo", "smap", "sprio", "squeue", "sreport", "srun", "sshare"});
    const bool hasVersion = std::ranges::count(slurmPrograms, program.name) > 0;
    return std::span(standardOptions).first(standardOptions.size() - (hasVersion ? 0 : 1));
}

} // namespace

Result<Options> parseArguments(const Program& program, Arguments arguments)
{
    // Without the second test, `--help` would abbreviate sacct's `--helpformat`.
    if (auto options = Options::parse(arguments, program.options, program.operands);
        options && std::ranges::count(arguments, "--help") == 0)
        return options;
    std::vector specs(program.options.begin(), program.options.end());
    std::ranges::copy(standardOptionsOf(program), std::back_inserter(specs));
    return Options::parse(arguments, specs, program.operands);
}

std::optional<std::string> helpOrVersion(const Program& program, const Options& options, SlurmVersion version)
{
    if (options.has("help"))
        return fmt::format("Usage: {} {}\n{}.\n\n{}{}", program.name, program.synopsis, program.summary,
                           describeOptions(program.options), program.details);
    if (options.has("usage"))
        return fmt::format("Usage: {} {}\n--help lists the options.\n", program.name, program.synopsis);
    const bool hasVerbs = program.name == "scontrol" || program.name == "sacctmgr" || program.name == "sreport";
    if (options.has("version") || (hasVerbs && options.operands() == Words{"version"}))
        return fmt::format("slurm {}\n", formatRelease(version));
    return std::nullopt;
}

std::string formatRelease(SlurmVersion version)
{
    return fmt::format("{:02}.{:02}.0", version.year, version.month);
}

std::optional<std::int64_t> numericIdOf(std::string_view name)
{
    return name == "root" ? 0 : parseInteger(name);
}

bool allowsNameOrId(const Options& options, std::string_view option, std::string_view name)
{
    const auto allows = [&](std::string_view item) { return options.allows(option, item); };
    return allows(name) || (name == "root" && allows("0"));
}

Result<std::optional<std::vector<JobState>>> parseJobStatesOption(const Options& options, std::string_view name)
{
    const auto list = options.value(name);
    return list ? std::optional(TRY(parseJobStates(*list))) : std::nullopt;
}

bool passesCommonFilters(const Options& options, std::string_view user, std::string_view account,
                         std::string_view partition, std::string_view name)
{
    const auto isSelectedPartition = [&](std::string_view partitionName) {
        return options.allows("partition", partitionName);
    };
    return allowsNameOrId(options, "user", user) && options.allows("account", account) && options.allows("name", name)
           && (!options.has("partition") || std::ranges::any_of(split(partition, ','), isSelectedPartition));
}

Result<JobFilter> JobFilter::of(const Invocation& invocation, const Options& options, std::string_view statesOption)
{
    const auto nodes = invocation.state().config->nodes.parse(options.value("nodelist").value_or(""));
    auto states = TRY(parseJobStatesOption(options, statesOption));
    auto requestedNodes = TRY(withErrorContext("Invalid node name specified", nodes));
    return JobFilter{&options, &invocation.caller.actor, std::move(states), std::move(requestedNodes)};
}

bool JobFilter::passes(const Job& job) const
{
    const auto& request = *job.request;
    const auto requestsLicence = [&](const std::string& name) { return request.licences.has(name); };
    return (!states || std::ranges::count(*states, job.state) + std::ranges::count(*states, job.shownState()) > 0)
           && passesCommonFilters(*options, request.user, job.terms.account, job.terms.partition, request.name)
           && options->allows("qos", job.terms.qos) && options->allows("reservation", request.reservation)
           && (!options->has("licenses") || std::ranges::any_of(options->list("licenses"), requestsLicence))
           && options->allows("wckey", request.wckey) && (!options->has("notme") || request.user != actor->name)
           && (!options->has("me") || request.user == actor->name)
           && (!options->has("nodelist") || nodes.intersects(job.allocation.resources.nodes));
}

Result<JobRecord> findRun(Controller& cluster, const JobReference& reference)
{
    const auto& state = cluster.state();
    const auto jobs = state.jobsNamed(reference);
    if (jobs.size() == 1 && !jobs.front()->isFinished())
        return recordOf(*jobs.front(), state);
    auto runs =
        TRY(cluster.finishedJobs({.ids = {reference.id + static_cast<JobId>(reference.hetOffset.value_or(0))}}));
    std::erase_if(runs, [&](const JobRecord& run) {
        return reference.arrayIndex && run.details.arrayIndex != reference.arrayIndex;
    });
    const auto failedTask = std::ranges::find_if(runs, [&](const JobRecord& run) {
        return run.details.arrayIndex && !reference.arrayIndex && isFailure(run.state);
    });
    if (!runs.empty())
        return std::move(failedTask != runs.end() ? *failedTask : runs.front());
    if (jobs.empty())
        return failBecause("Invalid job id specified", "{} is neither in the queue nor in the history",
                           formatJobReference(reference));
    return recordOf(*jobs.front(), state);
}

Result<> checkClustersOption(const Options& options, const ClusterConfig& config)
{
    for (const auto& name : options.list("clusters")) {
        if (!equalsIgnoringCase(name, "all") && !equalsIgnoringCase(name, config.name))
            return failBecause(fmt::format("No cluster '{}' known by database", excerpt(name)),
                               "this is {}, and Toroid has no federations", config.name);
    }
    return {};
}

Result<> executeAll(Invocation& invocation, std::vector<Command> commands)
{
    if (commands.size() > 1) {
        const auto hardware = Hardware::of(invocation.state().config);
        // Try the commands in sequence on a copy, because together they may break a limit that none breaks alone.
        auto dryRunState = invocation.state();
        for (const auto& command : commands) {
            for (auto& fact : TRY(admit(command, invocation.caller.actor, dryRunState, *hardware)))
                apply(dryRunState, {dryRunState.now, std::move(fact)});
        }
    }
    for (auto& command : commands)
        TRY(invocation.execute(std::move(command)));
    return {};
}

} // namespace toroid
