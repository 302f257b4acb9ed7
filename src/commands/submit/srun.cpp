// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "commands/core/programs.h"
#include "commands/core/steps.h"
#include "commands/launchers/launcher.h"
#include "commands/submit/input_variables.h"
#include "commands/submit/job_options.h"
#include "commands/submit/srun_options.h"
#include "commands/submit/submission.h"
#include "forecast/explanation.h"

namespace toroid {
namespace {

constexpr std::string_view srunHelpDetails =
    "\nOn an emulated cluster nothing is executed, and the id is printed at once. The command\n"
    "'sleep N' or 'exit N' behaves so; any other runs for --sim-runtime, or until the time limit.\n";

Result<Options> withInputVariables(JobKind kind, const Invocation& invocation, const Options& commandLine)
{
    return mergeOptions({Options(), invocation.caller.variables, commandLine}, kind,
                        kind == JobKind::Run ? srunOptions() : sallocOptions(), invocation.state().now);
}

Result<JobRequest> buildJobRequest(JobKind kind, const Invocation& invocation, const Options& options)
{
    const auto& command = options.operands();
    JobRequest request;
    request.name = command.empty() ? "interactive" : command.front().substr(command.front().rfind('/') + 1);
    request.user = invocation.caller.actor.name;
    request.script = SharedText(command.empty() ? "" : "#!/bin/sh\n" + quotedLine(command) + "\n");
    request.workDirectory = invocation.caller.workDirectory;
    request.requeue = false;
    request.kind = kind;
    TRY(readJobOptions(options, invocation.state().now, invocation.state().config->slurmVersion, request));
    TRY(checkLaunchOptions(options));
    TRY(checkOptionsForCluster(options, request, invocation.state()));
    setOutcomeFromScript(request);
    return request;
}

Result<const Job*> findSingleJob(const std::string& jobIdText, const ClusterState& state)
{
    const auto selectors = TRY(parseJobSelectors(Words{jobIdText}));
    auto jobs = selectors.size() == 1 ? TRY(selectors.front().requireJobsIn(state)) : std::vector<const Job*>();
    if (jobs.empty() || (jobs.size() > 1 && !jobs.front()->isHetComponent()))
        return failBecause("Invalid job id specified", "--jobid takes one job, or one task of an array, as in 7_3");

    return jobs.front();
}

/// Asks the caller to wait for a real job after the submission is committed. An empty `jobIdText` submits a new job.
Result<> requestJobWait(Invocation& invocation, JobWait::Kind kind, const Options& options, JobRequest request,
                        const std::string& jobIdText)
{
    if (!invocation.caller.canWaitForJob)
        return fail("it stays with its job, so it needs a toroidctl of its own; here, use sbatch");
    const JobId id = jobIdText.empty()
                         ? TRY(withErrorContext("Unable to allocate resources", submit(invocation, request)))
                         : TRY(findSingleJob(jobIdText, invocation.state()))->id;
    const bool ownsJob = jobIdText.empty();
    invocation.jobWait = {kind, id, ownsJob, options, std::make_shared<const JobRequest>(std::move(request))};
    return {};
}

Result<> addStep(Invocation& invocation, const std::string& jobIdText, JobRequest request, bool quiet)
{
    const auto& job = *TRY(findSingleJob(jobIdText, invocation.state()));
    const auto label = job.label();
    const StartStep command{job.id, std::make_shared<const JobRequest>(std::move(request))};
    TRY(withErrorContext("Unable to create step for job " + label, invocation.execute(command)));
    if (!quiet)
        invocation.printLine(fmt::format("{}.{}", label, invocation.reply.step.value_or(0)));
    return {};
}

Result<> submitHetJob(JobKind kind, Invocation& invocation, const CommandLineSections& commandLine)
{
    const auto& [sections, whole] = commandLine;
    if (whole.has("jobid") || whole.has("test-only") || !invocation.caller.enclosingJob.empty())
        return fail("heterogeneous steps are not supported, nor is --test-only for a heterogeneous job");
    if (kind == JobKind::Run && whole.operands().empty())
        return fail("No command given to execute.");
    auto named = TRY(Options::parse(whole.operands(), {}, Operands::EndOptions));
    named.append(sections.front());
    const auto firstOptions = TRY(withInputVariables(kind, invocation, named));
    auto first = TRY(buildJobRequest(kind, invocation, firstOptions));
    if (kind == JobKind::Run)
        setOutcomeFromCommands(first, sections);
    auto later =
        TRY(readLaterComponents(first, sections, invocation.state().now, invocation.state().config->slurmVersion));
    const JobId id =
        TRY(withErrorContext("Unable to allocate resources", submit(invocation, std::move(first), std::move(later))));
    if (!whole.has("quiet"))
        invocation.printLine(std::to_string(id));
    return {};
}

/// Implements `--relative`, by naming the step's nodes.
Result<> startAtRelativeNode(const Options& options, const Job* job, const ClusterConfig& config, JobRequest& request)
{
    if (job == nullptr)
        return fail("--relative option invalid for job allocation request: it is for a step within a job");
    if (options.has("nodelist") || options.has("exclude"))
        return fail("-r,--relative not allowed with -w,--nodelist or -x,--exclude.");
    const auto& jobNodes = job->allocation.resources.nodes;
    const int first = TRY(parseCount(options.value("relative").value_or("")));
    const int count = request.minNodes > 0 ? request.minNodes
                      : request.tasks > 0  ? std::min(request.tasks, jobNodes.count() - first)
                                           : jobNodes.count() - first;
    if (count < 1 || count > jobNodes.count() - first)
        return failBecause("More nodes requested than are in the allocation", "job {} has {}, and --relative skips {}",
                           job->label(), jobNodes.count(), first);
    request.requiredNodes = config.nodes.format(jobNodes.lowest(first + count) - jobNodes.lowest(first));
    return {};
}

/// Submits an emulated job. With `--immediate`, one that can't start in time isn't submitted.
Result<JobId> submitEmulated(Invocation& invocation, const Options& options, JobRequest request)
{
    if (const auto seconds = options.value("immediate")) {
        const auto& state = invocation.state();
        const auto expected = TRY(forecast(request, invocation.caller.actor, state));
        if (!expected || expected->start > state.now + Seconds(parseCount(*seconds).value_or(0)))
            return failBecause("Requested nodes are busy", "the job would have to wait, and --immediate is given");
    }
    return submit(invocation, std::move(request));
}

Result<> srun(Invocation& invocation, const Options& commandLine)
{
    if (const auto parts = TRY(splitAtColons(commandLine, srunOptions(), true)); parts.sections.size() > 1)
        return submitHetJob(JobKind::Run, invocation, parts);
    const auto options = TRY(withInputVariables(JobKind::Run, invocation, commandLine));
    if (options.operands().empty() && !options.has("test-only"))
        return fail("No command given to execute.");
    auto request = TRY(buildJobRequest(JobKind::Run, invocation, options));
    const auto jobIdText = options.value("jobid").value_or(invocation.caller.enclosingJob);
    const auto* enclosingJob = findSingleJob(jobIdText, invocation.state()).value_or(nullptr);
    if (options.has("relative"))
        TRY(startAtRelativeNode(options, enclosingJob, *invocation.state().config, request));
    TRY(adaptToLauncher(invocation, options, enclosingJob, request));
    if (options.has("launch-cmd") && options.has("jobid"))
        TRY(findSingleJob(jobIdText, invocation.state()));
    if (options.has("launch-cmd"))
        return printLaunchCommand(invocation, options, enclosingJob, request);
    if (options.has("test-only"))
        return reportExpectedStart(invocation, request);
    if (options.has("no-allocate"))
        return fail("--no-allocate is not supported: every step runs in a job");
    if (invocation.state().config->execution.isReal)
        return requestJobWait(invocation, JobWait::Kind::RunStep, options, std::move(request), jobIdText);
    if (const auto job = options.value("jobid"))
        return addStep(invocation, *job, std::move(request), options.has("quiet"));

    const JobId id =
        TRY(withErrorContext("Unable to allocate resources", submitEmulated(invocation, options, std::move(request))));
    if (!options.has("quiet"))
        invocation.printLine(std::to_string(id));
    return {};
}

Result<> salloc(Invocation& invocation, const Options& commandLine)
{
    if (const auto parts = TRY(splitAtColons(commandLine, sallocOptions())); parts.sections.size() > 1)
        return submitHetJob(JobKind::Allocation, invocation, parts);
    const auto options = TRY(withInputVariables(JobKind::Allocation, invocation, commandLine));
    auto request = TRY(buildJobRequest(JobKind::Allocation, invocation, options));
    if (invocation.state().config->execution.isReal) {
        // The job supervisor expects salloc to connect only if the request has a script. So --no-shell gets no script,
        // and an salloc without a command gets a placeholder.
        request.script = options.has("no-shell")  ? SharedText()
                         : request.script.empty() ? SharedText("#!/bin/sh\n$SHELL\n")
                                                  : request.script;
        return requestJobWait(invocation, JobWait::Kind::HoldAllocation, options, std::move(request), "");
    }
    const JobId id =
        TRY(withErrorContext("Job submit/allocate failed", submitEmulated(invocation, options, std::move(request))));
    if (options.has("quiet"))
        return {};
    const auto* job = invocation.state().jobs.find(id);
    invocation.notes.push_back(
        fmt::format("{} job allocation {}", job != nullptr && job->isPending() ? "Pending" : "Granted", id));
    invocation.printLine(std::to_string(id));
    return {};
}

} // namespace

Program srunProgram()
{
    return {.name = "srun",
            .synopsis = "[OPTION]... COMMAND [ARGUMENT]...",
            .summary = "Run a command as a job, or as a step of one",
            .options = srunOptions(),
            .operands = Operands::EndOptions,
            .run = srun,
            .details = srunHelpDetails};
}

Program sallocProgram()
{
    return {.name = "salloc",
            .synopsis = "[OPTION]... [COMMAND [ARGUMENT]...]",
            .summary = "Take nodes for steps that srun --jobid adds",
            .options = sallocOptions(),
            .operands = Operands::EndOptions,
            .run = salloc,
            .details = srunHelpDetails};
}

} // namespace toroid
