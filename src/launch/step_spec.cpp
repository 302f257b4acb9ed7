// SPDX-License-Identifier: GPL-3.0-only
#include "launch/step_spec.h"

#include "cluster/file_patterns.h"
#include "commands/launchers/launcher.h"
#include "commands/launchers/multi_program.h"
#include "launch/job_variables.h"
#include "launch/process.h"
#include "launch/step_request.h"

#include <algorithm>
#include <filesystem>

namespace toroid {
namespace {

/// Works out the command, variables and files of each task of a step.
struct TaskPlanner {
    const Step& step;
    const JobRequest& stepRequest;
    const Options& options;
    const Job& job;
    const RunSpec& run;
    const ClusterConfig& config;

    /// Describes one task. `localId` is its number on its node; without it, the task is a launcher for the whole step.
    [[nodiscard]] TaskSpec task(Words command, int number, const std::string& nodeName, int nodeIndex,
                                std::optional<int> localId) const
    {
        const auto found = std::ranges::find(run.nodes, nodeName, &NodeSlots::node);
        const auto node = found != run.nodes.end() ? *found : NodeSlots{nodeName};
        TaskSpec task{std::move(command), nodeVariables(node, nodeIndex, config)};
        task.environment["SLURM_PROCID"] = std::to_string(number);
        task.environment["SLURM_LOCALID"] = std::to_string(localId.value_or(0));
        task.node = localId ? nodeName : "";

        const FilePatternTarget target{std::to_string(step.number), number, nodeIndex, nodeName};
        const auto expandPath = [&](const std::string& pattern) {
            return pattern.empty() ? "" : expandFilePattern(pattern, job, target, stepRequest.workDirectory);
        };
        task.outputPath = expandPath(stepRequest.outputPattern);
        task.errorPath = stepRequest.errorPattern.empty() ? task.outputPath : expandPath(stepRequest.errorPattern);
        const auto& input = stepRequest.inputPattern;
        // --input is a file, or the number of the one task that reads srun's input. An empty inputPath means srun's
        // input.
        const auto stdinTaskId = input.empty() || input == "all" ? 0 : parseInteger(input);
        task.inputPath = !stdinTaskId ? expandPath(input) : stdinTaskId == number || !localId ? "" : "/dev/null";
        return task;
    }

    /// Describes all tasks of a step that srun starts itself, without a launcher such as poe.
    [[nodiscard]] Result<std::vector<TaskSpec>> srunTasks(const Words& nodeNames) const
    {
        const auto& operands = options.operands();
        std::vector<Words> commands(step.tasks, operands);
        if (options.has("multi-prog"))
            commands = TRY(multiProgramCommands(operands, step.tasks, ""));
        const auto counts = step.tasksPerNode.empty() ? std::vector{step.tasks} : step.tasksPerNode;
        std::vector<TaskSpec> tasks;
        for (int node = 0; node < std::min(std::ssize(counts), std::ssize(nodeNames)); ++node) {
            for (int localId = 0; localId < counts[node] && tasks.size() < commands.size(); ++localId)
                tasks.push_back(
                    task(commands[tasks.size()], static_cast<int>(tasks.size()), nodeNames[node], node, localId));
        }
        return tasks;
    }
};

/// PE_RM_BATCH tells poe that it is already within a job. MP_RMLIB has it load libpermapi, unless the user has chosen
/// another library.
void addResourceManagerVariables(Environment& environment)
{
    namespace fs = std::filesystem;
    environment["PE_RM_BATCH"] = "yes";
    const auto library =
        fs::path(toroidctlProgram().value_or("")).parent_path().parent_path() / "lib/toroid/libpermapi.so";
    if (std::error_code ignored; library.is_absolute() && fs::exists(library, ignored))
        environment.try_emplace("MP_RMLIB", library.string());
}

} // namespace

Result<StepSpec> stepSpecFor(const Step& step, const JobRequest& stepRequest, const Options& options, const Job& job,
                             const RunSpec& run, const ClusterState& state, const std::string& credential)
{
    const auto& config = *state.config;
    StepSpec spec{
        .credential = credential,
        .folder = stepRequest.workDirectory,
        .environment = exported(ownEnvironment(), stepRequest.exports),
        .appends = stepRequest.appendsOutput,
        .killsOnBadExit = options.value("kill-on-bad-exit").value_or("0") != "0",
        .bindsMemory = contains(options.list("mem-bind"), "local"),
        // In a job that srun submitted, --time is the job's limit and not the step's.
        .allowedSeconds = stepRequest.timeLimit < unlimited && job.request->kind != JobKind::Run
                              ? stepRequest.timeLimit.value_or(Seconds()).count()
                              : 0,
        .sortsMemory = step.sortsMemory,
        .waitSeconds = parseCount(options.value("wait").value_or("0")).value_or(0),
    };
    std::erase_if(spec.environment, [](const auto& variable) { return isJobVariable(variable.first); });
    const auto path = variableIn(spec.environment, "PATH");
    overlay(spec.environment, run.jobVariables);
    overlay(spec.environment, stepVariables(step));
    for (const auto* name : {"SLURM_NNODES", "SLURM_NTASKS", "SLURM_NPROCS"}) {
        if (options.has("preserve-env") && run.jobVariables.contains(name))
            spec.environment[name] = run.jobVariables.at(name);
    }
    // Keep the PATH of srun's caller, because the batch script may have added to the job's PATH. The first entry of the
    // job's PATH is the folder with Toroid's srun and other Slurm commands, so prepend it if it is missing.
    if (const auto firstJobPathEntry = std::string(split(variableIn(run.jobVariables, "PATH"), ':').front());
        !path.empty())
        spec.environment["PATH"] =
            path.find(firstJobPathEntry) != std::string::npos ? path : firstJobPathEntry + ':' + path;
    spec.environment["SLURM_CPUS_PER_TASK"] = std::to_string(stepRequest.cpusPerTask);
    spec.environment[credentialVariable] = credential;

    const auto plan = TRY(planWithinJob(options, step, job, state));
    const StepRequest needs{step, stepRequest, options, job, run, config};
    TRY(withErrorContext("Unable to create step for job " + job.label(), needs.describeNeeds(plan.nodeNames, spec)));
    if (!plan.block.empty())
        spec.environment["MPIRUN_PARTITION"] = plan.block;
    if (config.execution.launcher == Launcher::Poe)
        addResourceManagerVariables(spec.environment);
    const TaskPlanner planner{step, stepRequest, options, job, run, config};
    if (const auto launch = TRY(launchCommandFor(config.execution.launcher, plan))) {
        overlay(spec.environment, launch->environment);
        spec.files = launch->files;
        spec.tasks = {planner.task(launch->command, 0, plan.nodeNames.front(), 0, std::nullopt)};
        spec.launcher = launch->command.front();
    } else {
        spec.tasks = TRY(planner.srunTasks(plan.nodeNames));
        spec.labels = options.has("label");
    }
    return spec;
}

} // namespace toroid
