// SPDX-License-Identifier: GPL-3.0-only
#include "commands/programs.h"

namespace toroid {
namespace {

constexpr auto specs = std::to_array<OptionSpec>({
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"me", 0, "", "only your own jobs"},
    {"account", 'A', "NAMES", "only jobs of these accounts"},
    {"partition", 'p', "NAMES", "only jobs in these partitions"},
    {"name", 'n', "NAMES", "only jobs with these names"},
    {"state", 't', "STATE", "only PENDING or only RUNNING jobs"},
    {"nodelist", 'w', "HOSTS", "only jobs that run on these nodes"},
    {"quiet", 'Q', "", "say nothing of jobs that have ended"},
});

Result<> scancel(Invocation& invocation, const Options& options)
{
    const auto& state = invocation.state();
    const auto& actor = invocation.caller.actor;
    const auto ids = TRY(parseJobIds(options.operands()));
    const bool filters =
        std::ranges::any_of(specs, [&](const auto& spec) { return spec.name != "quiet" && options.has(spec.name); });
    if (ids.empty() && !filters)
        return fail("No job identification provided");

    auto jobs = ids.empty() ? state.jobs.all() : std::vector<const Job*>();
    for (const JobId id : ids) {
        const auto* job = state.jobs.find(id);
        if (job != nullptr && !job->isFinished())
            jobs.push_back(job);
        else if (!options.has("quiet")) // No error, as in Slurm: the job is gone, which is what was wanted.
            invocation.warnings.push_back(fmt::format("job {} is unknown or has ended already", id));
    }

    const auto states = TRY(jobStatesIn(options, "state"));
    const auto nodes = TRY(state.config->nodes.parse(options.value("nodelist").value_or("")));
    // Filters alone pick among an ordinary user's own jobs; naming another's job or user is refused further on.
    const bool onlyOwn =
        options.has("me") || (ids.empty() && !options.has("user") && !actor.administers(*state.config));
    CancelJobs command;
    for (const auto* job : jobs) {
        const auto& request = *job->request;
        if (!job->isFinished() && (!onlyOwn || request.user == actor.name)
            && passesFilters(options, request.user, request.account, job->terms.partition, request.name)
            && (!states || std::ranges::count(*states, job->state) > 0)
            && (!options.has("nodelist") || nodes.intersects(job->allocation.resources.nodes)))
            command.ids.push_back(job->id);
    }
    return command.ids.empty() ? Result<>() : invocation.execute(std::move(command));
}

} // namespace

Program scancelProgram()
{
    return {.name = "scancel",
            .synopsis = "[OPTION]... [JOB]...",
            .summary = "Cancel jobs",
            .options = specs,
            .run = scancel};
}

} // namespace toroid
