// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/job_array.h"

#include "launch/slurm_link.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {
namespace {

struct SbatchOptionName {
    std::string_view name;
    /// The length of the shortest abbreviation that sbatch takes for it.
    std::size_t shortest = 0;
    char letter = 0;
};

/// Returns the value of the option's last occurrence. Toroid's own parser of sbatch lines would refuse the options that
/// a site's plugins add.
std::optional<std::string> sbatchOptionValue(const Words& words, const SbatchOptionName& option)
{
    std::optional<std::string> value;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto& word = words[index];
        const auto next = index + 1 < words.size() ? words[index + 1] : "";
        const auto equals = word.find('=');
        if (word.starts_with("--") && abbreviates(word.substr(0, equals).substr(2), option.name, option.shortest))
            value = equals == std::string::npos ? next : word.substr(equals + 1);
        else if (word.size() > 1 && word[0] == '-' && word[1] == option.letter)
            value = word.size() == 2 ? next : word.substr(2);
    }
    return value;
}

/// Returns the number after `key` and `=`, in the output of `scontrol show config`.
std::optional<std::int64_t> numberInConfig(std::string_view config, std::string_view key)
{
    const auto position = config.find(key);
    const auto equals = config.find('=', position);
    if (equals == std::string_view::npos)
        return std::nullopt;
    const auto rest = trimmed(config.substr(equals + 1));
    return parseInteger(rest.substr(0, rest.find_first_not_of("0123456789")));
}

/// Returns the pattern for --output that stands for exactly this text.
std::string literalFilePattern(std::string_view text)
{
    std::string pattern;
    for (const char c : text)
        pattern.append(c == '%' ? 2 : 1, c);
    return pattern;
}

Result<> runScancel(SlurmLink& link, Words arguments)
{
    // --quiet, because tasks that have ended are no fault.
    arguments.insert(arguments.begin(), {"scancel", "--quiet"});
    const auto run = TRY(link.run(arguments, {}, {}));
    return run.status.isSuccess() ? Result<>() : fail("{}", errorTextOf(run));
}

} // namespace

bool ListedTask::hasEnded() const
{
    return contains({"", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY",
                     "PREEMPTED", "TIMEOUT"},
                    state);
}

bool ListedTask::canNeverStart() const
{
    return isPending()
           && (contains({"BadConstraints", "DependencyNeverSatisfied", "PartitionTimeLimit"}, reason)
               || reason.ends_with("PerJob") || reason.ends_with("PerJobLimit"));
}

Result<> checkSbatchOptions(const Words& options)
{
    if (sbatchOptionValue(options, {"array", 2, 'a'}))
        return fail("Toroid sets --array itself; limit the tasks with --max-tasks");
    for (const auto& option : std::to_array<SbatchOptionName>({{"chdir", 2, 'D'},
                                                               {"clusters", 7, 'M'},
                                                               {"error", 2, 'e'},
                                                               {"job-name", 3, 'J'},
                                                               {"output", 2, 'o'},
                                                               {"quiet", 3, 'Q'},
                                                               {"test-only", 2},
                                                               {"wait", 4, 'W'},
                                                               {"wrap", 2}})) {
        if (sbatchOptionValue(options, option))
            return fail("--{} can't be given, because Toroid couldn't follow the tasks then", option.name);
    }
    // sbatch would take such a word for the script.
    for (std::size_t index = 0; index < options.size(); ++index) {
        const auto before = index > 0 ? options[index - 1] : "";
        const bool mayBeValue =
            before.starts_with("--") ? before.find('=') == std::string::npos : before.size() == 2 && before[0] == '-';
        if (options[index] == "--" || (!options[index].starts_with('-') && !mayBeValue))
            return fail("'{}' is not an option of sbatch", excerpt(options[index]));
    }
    return {};
}

Result<ArrayResources> fitToCluster(ArrayResources wanted, const Words& sbatchOptions, SlurmLink& link)
{
    const auto answers = TRY(
        link.runQueries({{{"scontrol", "show", "config"}},
                         {{"sinfo", "--noheader", "--all", "--exact", "--format=%P|%l|%m"}, /*isRequired=*/false}}));
    for (const auto* key : {"\nMaxArraySize", "max_array_tasks"})
        wanted.tasks = static_cast<int>(
            std::min<std::int64_t>(wanted.tasks, numberInConfig(answers[0], key).value_or(wanted.tasks)));
    if (wanted.tasks == 0)
        return fail("this cluster takes no job arrays: its MaxArraySize is 0");

    const auto partitions = listItems(sbatchOptionValue(sbatchOptions, {"partition", 4, 'p'}).value_or(""));
    std::int64_t largestMemoryMb = 0;
    for (const auto line : splitLines(answers[1])) {
        const auto cells = split(line, '|');
        const bool isDefault = cells.size() == 3 && cells[0].ends_with('*');
        if (cells.size() != 3
            || !(partitions.empty() ? isDefault : contains(partitions, cells[0].substr(0, cells[0].find('*')))))
            continue;
        wanted.timeLimit = std::min(wanted.timeLimit, parseTimeLimit(cells[1]).value_or(unlimited));
        largestMemoryMb = std::max(largestMemoryMb, parseInteger(cells[2]).value_or(0));
    }
    if (largestMemoryMb > 0)
        wanted.memoryMb = std::min(wanted.memoryMb, largestMemoryMb);
    return wanted;
}

Result<JobArray> JobArray::submit(const Request& request, SlurmLink& link)
{
    // A backslash turns all of a pattern's symbols off, and can't be escaped.
    if (request.logFolder.find('\\') != std::string::npos)
        return fail("Slurm can't write the tasks' output to a path with a backslash; choose another shared folder");
    const auto& options = request.sbatchOptions;
    const auto output = literalFilePattern(request.logFolder) + "/%A_%a";
    Words command{
        "sbatch",
        "--parsable",
        "--job-name=" + request.name,
        fmt::format("--array=0-{}", request.resources.tasks - 1),
        "--chdir=" + request.logFolder,
        "--output=" + output,
        "--error=" + output,
        "--open-mode=append",
        "--ntasks=1",
        fmt::format("--time={}", std::chrono::ceil<std::chrono::minutes>(request.resources.timeLimit).count())};
    // A later --time replaces the earlier one, but the options for memory exclude each other.
    if (!sbatchOptionValue(options, {"mem-per-cpu", 9}) && !sbatchOptionValue(options, {"mem-per-gpu", 9}))
        command.push_back(fmt::format("--mem={}M", request.resources.memoryMb));
    command.insert(command.end(), options.begin(), options.end());

    const auto run = link.run(command, request.script, {});
    // A site's wrapper may print more lines.
    const auto lines = run ? splitLines(run->output) : std::vector<std::string_view>();
    for (const auto line : lines) {
        if (const auto id = line.substr(0, line.find(';')); run->status.isSuccess() && parseInteger(id))
            return JobArray(std::string(id), request.resources.tasks, link);
    }
    // Slurm may have taken the job although its answer got lost.
    std::ignore = runScancel(link, {"--name=" + request.name});
    return failBecause("the job array wasn't submitted", "{}",
                       !run                      ? run.error().message()
                       : run->status.isSuccess() ? "sbatch printed no job id"
                                                 : errorTextOf(*run));
}

Result<std::vector<ListedTask>> JobArray::readTasks() const
{
    const auto answers = m_link->runQueries(
        {{{"squeue", "--noheader", "--array", "--states=all", "--jobs=" + m_id, "--format=%K|%T|%r"}}});
    const bool isForgotten = !answers && answers.error().summary.find("Invalid job id") != std::string::npos;
    if (!answers && !isForgotten)
        return tl::make_unexpected(answers.error());
    std::vector<ListedTask> tasks(m_taskCount);
    for (std::size_t index = 0; index < tasks.size(); ++index)
        tasks[index].id = fmt::format("{}_{}", m_id, index);
    for (const auto line : isForgotten ? std::vector<std::string_view>() : splitLines(answers->front())) {
        const auto cells = split(line, '|');
        if (const auto index = cells.size() >= 3 ? parseCountUpTo(cells[0], m_taskCount - 1).value_or(-1) : -1;
            index >= 0) {
            tasks[index].state = cells[1];
            tasks[index].reason = cells[2];
        }
    }
    return tasks;
}

Result<> JobArray::cancel() const
{
    return runScancel(*m_link, {m_id});
}

Result<> JobArray::cancelPendingTasks() const
{
    return runScancel(*m_link, {"--state=PENDING", m_id});
}

} // namespace toroid
