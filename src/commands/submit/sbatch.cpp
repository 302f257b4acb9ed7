// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/sbatch.h"

#include "base/files.h"
#include "commands/core/programs.h"
#include "commands/submit/batch_script.h"
#include "commands/submit/input_variables.h"
#include "commands/submit/job_options.h"
#include "commands/submit/submission.h"

namespace toroid {
namespace {

struct Submission {
    JobRequest request;
    /// The options of the script, the environment and the command line.
    Options options;
    LaterComponents laterComponents;
};

Result<Options> optionsWithScript(const ComponentSource& source, const std::string& name, const Caller& caller,
                                  Time now)
{
    const auto& [script, commandLine] = source;
    OptionSources sources{TRY(readDirectives(script, name)), caller.variables, commandLine};
    auto options = TRY(mergeOptions(sources, JobKind::Batch, sbatchOptions(), now));
    if (options.has("ignore-pbs"))
        return options;
    // As in Slurm, #PBS and #BSUB lines win over #SBATCH lines, wherever they stand.
    sources.script.append(TRY(readForeignDirectives(script, name)));
    return mergeOptions(sources, JobKind::Batch, sbatchOptions(), now);
}

/// Returns the variables of an `--export-file` as an export list. NULs separate them, as their values may have commas.
Result<std::string> readExportFile(const std::string& name)
{
    constexpr int firstFreeDescriptor = 3;
    const auto path = parseCount(name, firstFreeDescriptor) ? "/dev/fd/" + name : name;
    return std::string("NONE") + '\0'
           + TRY(withErrorContext("Could not open user environment file " + excerpt(name), readFile(path)));
}

Result<Submission> buildSubmission(const Options& given, const Caller& caller, Time now, const ClusterConfig& config)
{
    const auto [sections, commandLine] = TRY(splitAtColons(given, sbatchOptions()));
    JobRequest request;
    request.user = caller.actor.name;
    request.workDirectory = caller.workDirectory;
    request.requeue = config.requeuesJobs;
    const auto& operands = commandLine.operands();
    const auto wrappedCommand = commandLine.value("wrap");
    if (wrappedCommand && !operands.empty())
        return fail("Script arguments not permitted with --wrap option");

    if (wrappedCommand) {
        request.name = "wrap";
        request.script = SharedText("#!/bin/sh\n" + *wrappedCommand + "\n");
    } else if (!operands.empty()) {
        const auto& path = operands.front();
        request.name = path.substr(path.rfind('/') + 1);
        request.arguments.assign(operands.begin() + 1, operands.end());
        // The caller's standard input need not be this process's.
        const bool isInput = path == "/dev/stdin" && caller.readInput;
        request.script = SharedText(
            TRY(withErrorContext("Unable to open file " + path, isInput ? caller.readInput() : readFile(path))));
    } else if (caller.readInput) {
        request.name = "sbatch";
        request.script =
            SharedText(TRY(withErrorContext("Unable to read the script from standard input", caller.readInput())));
    } else {
        return fail("name a script, or give a command with --wrap");
    }
    TRY(checkScript(request.script.view()));

    std::vector<Options> components;
    for (const auto& source : TRY(componentSourcesOf(wrappedCommand ? "" : request.script.view(), sections)))
        components.push_back(
            TRY(optionsWithScript(source, operands.empty() ? "script" : operands.front(), caller, now)));
    TRY(readJobOptions(components.front(), now, config.slurmVersion, request));
    if (const auto file = components.front().value("export-file")) {
        // Without any value, the list would be recorded as it is.
        const auto list = TRY(readExportFile(*file));
        request.exports = list.find('=') != std::string::npos ? list : "NONE";
    }
    setOutcomeFromScript(request);
    auto laterComponents = TRY(readLaterComponents(request, components, now, config.slurmVersion));
    auto options = components.front();
    options.append(commandLine);
    return Submission{std::move(request), std::move(options), std::move(laterComponents)};
}

Result<> sbatch(Invocation& invocation, const Options& commandLine)
{
    const auto& state = invocation.state();
    auto [request, options, laterComponents] =
        TRY(buildSubmission(commandLine, invocation.caller, state.now, *state.config));
    if (options.has("test-only") && !laterComponents.empty())
        return fail("--test-only is not supported for heterogeneous jobs");
    TRY(checkOptionsForCluster(options, request, state));
    const auto cluster = options.list("clusters").empty() ? std::string() : state.config->name;
    if (options.has("test-only"))
        return reportExpectedStart(invocation, request);

    if (options.has("wait") && !state.config->execution.isReal)
        return fail("--wait would never return, as an emulated clock stands still; use advance");
    if (options.has("wait") && !invocation.caller.canWaitForJob)
        return fail("--wait needs a toroidctl of its own");
    const JobId jobId = TRY(withErrorContext("Batch job submission failed",
                                             submit(invocation, std::move(request), std::move(laterComponents))));
    if (options.has("wait"))
        invocation.jobWait = {.job = jobId, .options = options};
    const auto id = std::to_string(jobId);
    if (options.has("parsable"))
        invocation.printLine(cluster.empty() ? id : id + ';' + cluster);
    else if (!options.has("quiet"))
        invocation.printLine("Submitted batch job " + id + (cluster.empty() ? "" : " on cluster " + cluster));
    return {};
}

} // namespace

Result<JobRequest> parseSbatch(Arguments arguments, const Caller& caller, Time now, const ClusterConfig& config)
{
    const auto commandLine = TRY(Options::parse(arguments, sbatchOptions(), Operands::EndOptions));
    return TRY(buildSubmission(commandLine, caller, now, config)).request;
}

Program sbatchProgram()
{
    return {
        .name = "sbatch",
        .synopsis = "[OPTION]... [SCRIPT]",
        .summary = "Submit a job",
        .options = sbatchOptions(),
        .operands = Operands::EndOptions,
        .run = sbatch,
        .details =
            "\nOn an emulated cluster nothing is executed. A script that is just 'sleep N' or 'exit N' behaves so;\n"
            "any other runs for --sim-runtime, or completes at its time limit.\n",
    };
}

} // namespace toroid
