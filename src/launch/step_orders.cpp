// SPDX-License-Identifier: GPL-3.0-only
#include "launch/step_orders.h"

#include "base/files.h"
#include "base/host_list.h"
#include "base/shell_words.h"
#include "cluster/file_patterns.h"
#include "launch/job_variables.h"
#include "launch/launcher.h"

#include <algorithm>

namespace toroid {
namespace {

/// `0-3,7`, or `*` for those that no line above has named.
Result<std::vector<int>> parseRanks(std::string_view list, const std::vector<Words>& commands)
{
    std::vector<int> ranks;
    const auto count = static_cast<int>(commands.size());
    for (int rank = 0; list == "*" && rank < count; ++rank) {
        if (commands[rank].empty())
            ranks.push_back(rank);
    }
    for (const auto& range : list == "*" ? Words() : listItems(list)) {
        const auto bounds = split(range, '-');
        const int last = std::min(count - 1, TRY(parseCount(bounds.back())));
        for (int rank = TRY(parseCount(bounds.front())); rank <= last; ++rank) {
            if (!commands[rank].empty())
                return fail("task {} has a program already", rank);
            ranks.push_back(rank);
        }
    }
    return ranks;
}

std::string withNumber(std::string word, std::string_view mark, std::size_t number)
{
    for (auto at = word.find(mark); at != std::string::npos; at = word.find(mark, at))
        word.replace(at, mark.size(), std::to_string(number));
    return word;
}

Result<> readProgramLine(std::string_view line, std::vector<Words>& commands)
{
    const auto words = TRY(splitWords(line));
    if (words.size() == 1)
        return fail("give the tasks' numbers, and then a program");
    const auto ranks = words.empty() ? std::vector<int>() : TRY(parseRanks(words.front(), commands));
    for (std::size_t offset = 0; offset < ranks.size(); ++offset) {
        for (const auto& word : std::span(words).subspan(1))
            commands[ranks[offset]].push_back(withNumber(withNumber(word, "%t", ranks[offset]), "%o", offset));
    }
    return {};
}

class TaskPlanner {
public:
    TaskPlanner(const Step& step, const JobRequest& request, const Options& options, const Job& job,
                const RunOrder& run, const ClusterConfig& config)
        : m_step(step)
        , m_request(request)
        , m_options(options)
        , m_job(job)
        , m_run(run)
        , m_config(config)
    {
    }

    /// One that stands for the whole step, or with `local` one of the tasks on a node.
    [[nodiscard]] TaskOrder task(Words command, int number, const std::string& nodeName, int nodeIndex,
                                 std::optional<int> local) const
    {
        const auto found = std::ranges::find(m_run.nodes, nodeName, &NodeSlots::node);
        const auto node = found != m_run.nodes.end() ? *found : NodeSlots{nodeName};
        TaskOrder task{std::move(command), nodeVariables(node, nodeIndex, m_config)};
        task.environment["SLURM_PROCID"] = std::to_string(number);
        task.environment["SLURM_LOCALID"] = std::to_string(local.value_or(0));
        const auto binding = m_options.value("cpu-bind").value_or("");
        for (int cpu = 0; local && !binding.starts_with("no") && !node.cpus.empty() && cpu < m_request.cpusPerTask;
             ++cpu)
            task.cpus.push_back(node.cpus[(*local * m_request.cpusPerTask + cpu) % node.cpus.size()]);
        // Steps that run side by side would otherwise all crowd onto the first CPUs.
        if (local && binding.empty() && m_step.cpus < m_job.size().cpus)
            task.cpus = node.cpus;

        const PatternPlace place{std::to_string(m_step.number), number, nodeIndex, nodeName};
        const auto pathOf = [&](const std::string& pattern) {
            return pattern.empty() ? "" : expandFilePattern(pattern, m_job, place, m_request.workDirectory);
        };
        task.outputPath = pathOf(m_request.outputPattern);
        task.errorPath = m_request.errorPattern.empty() ? task.outputPath : pathOf(m_request.errorPattern);
        const auto& input = m_request.inputPattern;
        const auto reader = input.empty() || input == "all" ? 0 : parseInteger(input);
        task.inputPath = !reader ? pathOf(input) : reader == number || !local ? "" : "/dev/null";
        return task;
    }

    [[nodiscard]] Result<std::vector<TaskOrder>> nativeTasks(const Words& nodeNames) const
    {
        const auto& operands = m_options.operands();
        std::vector<Words> commands(m_step.tasks, operands);
        if (m_options.has("multi-prog")) {
            const auto text = TRY(within("cannot read " + operands.front(), readFile(operands.front())));
            commands = TRY(readMultiProgram(text, operands.front(), m_step.tasks));
            for (auto& command : commands)
                command.insert(command.end(), operands.begin() + 1, operands.end());
        }
        const auto counts = m_step.tasksPerNode.empty() ? std::vector{m_step.tasks} : m_step.tasksPerNode;
        std::vector<TaskOrder> tasks;
        for (int node = 0; node < std::min(std::ssize(counts), std::ssize(nodeNames)); ++node) {
            for (int local = 0; local < counts[node] && tasks.size() < commands.size(); ++local)
                tasks.push_back(
                    task(commands[tasks.size()], static_cast<int>(tasks.size()), nodeNames[node], node, local));
        }
        return tasks;
    }

private:
    const Step& m_step;
    const JobRequest& m_request;
    const Options& m_options;
    const Job& m_job;
    const RunOrder& m_run;
    const ClusterConfig& m_config;
};

} // namespace

Result<std::vector<Words>> readMultiProgram(std::string_view text, const std::string& path, int tasks)
{
    std::vector<Words> commands(tasks);
    int lineNumber = 0;
    for (const auto line : splitLines(withoutByteOrderMark(text)))
        TRY(within(fmt::format("{}:{}", path, ++lineNumber), readProgramLine(line, commands)));
    if (const auto missing = std::ranges::find_if(commands, &Words::empty); missing != commands.end())
        return fail("{}: no line gives task {} a program; one that begins with * serves all the rest", path,
                    missing - commands.begin());
    return commands;
}

Result<StepOrder> orderFor(const Step& step, const JobRequest& request, const Options& options, const Job& job,
                           const RunOrder& run, const ClusterConfig& config, const std::string& credential)
{
    StepOrder order{
        .credential = credential,
        .folder = request.workDirectory,
        .environment = exported(ownEnvironment(), request.exports),
        .appends = request.appendsOutput,
        .killsOnBadExit = options.value("kill-on-bad-exit").value_or("0") != "0",
        .bindsMemory = std::ranges::count(options.list("mem-bind"), "local") > 0,
        .allowedSeconds = request.timeLimit < unlimited && job.request->kind != JobKind::Run
                              ? request.timeLimit.value_or(Seconds()).count()
                              : 0,
    };
    std::erase_if(order.environment, [](const auto& variable) { return describesJob(variable.first); });
    const auto path = variableIn(order.environment, "PATH");
    overlay(order.environment, run.jobVariables);
    overlay(order.environment, stepVariables(step));
    // The script may have added to the job's.
    if (const auto programs = std::string(split(variableIn(run.jobVariables, "PATH"), ':').front()); !path.empty())
        order.environment["PATH"] = path.find(programs) != std::string::npos ? path : programs + ':' + path;
    order.environment["SLURM_CPUS_PER_TASK"] = std::to_string(request.cpusPerTask);
    order.environment[credentialVariable] = credential;

    Words nodeNames;
    for (const int node : TRY(parsePlaces(step.nodeList, config)).nodes)
        nodeNames.push_back(config.nodes[node].name);
    const TaskPlanner planner(step, request, options, job, run, config);
    if (const auto launch = TRY(launchCommandFor(config.execution.launcher, {&options, step, nodeNames}))) {
        overlay(order.environment, launch->environment);
        order.files = launch->files;
        order.tasks = {planner.task(launch->command, 0, nodeNames.front(), 0, std::nullopt)};
    } else {
        order.tasks = TRY(planner.nativeTasks(nodeNames));
        order.labels = options.has("label");
    }
    return order;
}

} // namespace toroid
