// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/json_cells.h"

#include "history/import/json_rows.h"
#include "slurmtext/host_list.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using Json = nlohmann::json;

/// Slurm's 32-bit NO_VAL. Its INFINITE is one more.
constexpr std::int64_t slurmNoValue = 0xFFFF'FFFE;

/// Follows a path such as `time/start`. Returns null if there is no such value.
const Json& jsonAt(const Json& object, std::string_view path)
{
    static const Json none;
    const auto* value = &object;
    for (const auto key : split(path, '/')) {
        const auto member = value->find(key);
        if (member == value->end())
            return none;
        value = &*member;
    }
    return *value;
}

/// From 0.0.39 on, a number may be an object that says whether it is set.
std::optional<std::int64_t> numberAt(const Json& object, std::string_view path)
{
    const auto& value = jsonAt(object, path);
    const bool isSet = jsonAt(value, "set") == true && jsonAt(value, "infinite") != true;
    const auto& number = isSet ? jsonAt(value, "number") : value;
    if (!number.is_number_integer())
        return std::nullopt;
    const auto integer = number.get<std::int64_t>();
    return integer < 0 || integer == slurmNoValue || integer == slurmNoValue + 1 ? std::nullopt
                                                                                 : std::optional(integer);
}

/// Returns empty text for 0, which is how Slurm leaves a time or a count open.
std::string positiveAt(const Json& object, std::string_view path)
{
    const auto number = numberAt(object, path);
    return number > 0 ? std::to_string(number.value_or(0)) : "";
}

/// From 0.0.40 on, a state is a list, with any flags after the state itself.
std::string textAt(const Json& object, std::string_view path)
{
    const auto& value = jsonAt(object, path);
    const auto& text = value.is_array() && !value.empty() ? value.front() : value;
    return text.is_string() ? text.get<std::string>() : "";
}

const Json& listAt(const Json& object, std::string_view path)
{
    static const auto empty = Json::array();
    return jsonAt(object, path).is_array() ? jsonAt(object, path) : empty;
}

std::string tresAt(const Json& object, std::string_view path)
{
    Words items;
    for (const auto& tres : listAt(object, path)) {
        const auto name = textAt(tres, "name");
        if (const auto count = numberAt(tres, "count"))
            items.push_back(fmt::format("{}{}{}={}", textAt(tres, "type"), name.empty() ? "" : "/", name, *count));
    }
    return joined(items, ",");
}

std::string exitCodeOfJson(const Json& object)
{
    const auto signal = numberAt(object, "exit_code/signal/id");
    return fmt::format("{}:{}", numberAt(object, "exit_code/return_code").value_or(0),
                       signal.value_or(numberAt(object, "exit_code/signal/signal_id").value_or(0)));
}

/// sacct leaves a job's own total at 0, and then it is the sum of its steps'.
std::string totalCpuOfJson(const Json& object)
{
    constexpr std::int64_t largestPart = 1'000'000'000'000;
    const auto millisecondsOf = [&](const Json& entry) {
        return std::min(numberAt(entry, "time/total/seconds").value_or(0), largestPart) * 1000
               + std::min(numberAt(entry, "time/total/microseconds").value_or(0), largestPart) / 1000;
    };
    if (!numberAt(object, "time/total/seconds"))
        return {};
    std::int64_t ofSteps = 0;
    for (const auto& step : listAt(object, "steps"))
        ofSteps = std::min(ofSteps + millisecondsOf(step), largestPart * 1000);
    const auto milliseconds = std::max(millisecondsOf(object), ofSteps);
    return fmt::format("{}.{:03}", milliseconds / 1000, milliseconds % 1000);
}

/// The tasks that haven't started are a list, or a bit mask such as `0x1E`.
std::string waitingTasksOfJson(const Json& job)
{
    auto text = textAt(job, "array/task");
    if (!text.starts_with("0x"))
        return text;
    Words indexes;
    for (std::size_t bit = 0; bit < 4 * (text.size() - 2); ++bit) {
        const auto digit = base36Value(uppered(text.substr(text.size() - 1 - bit / 4, 1)).front()).value_or(0);
        if ((static_cast<unsigned>(digit) >> (bit % 4) & 1U) != 0)
            indexes.push_back(std::to_string(bit));
    }
    return joined(indexes, ",");
}

std::string labelOfJsonJob(const Json& job)
{
    const auto array = positiveAt(job, "array/job_id");
    if (const auto task = numberAt(job, "array/task_id"); task && !array.empty())
        return fmt::format("{}_{}", array, *task);
    const auto tasks = waitingTasksOfJson(job);
    return array.empty() || tasks.empty() ? positiveAt(job, "job_id") : fmt::format("{}_[{}]", array, tasks);
}

/// A step's id is `7.batch`, `batch`, a number, or an object with `step_id`.
std::string nameOfJsonStep(const Json& step)
{
    for (const auto* path : {"step/id", "step/id/step_id"}) {
        if (const auto number = numberAt(step, path))
            return std::to_string(*number);
    }
    const auto id = textAt(step, "step/id") + textAt(step, "step/id/step_id");
    const auto name = id.substr(id.find('.') + 1);
    return name == "batch" || parseInteger(name) ? name : "extern";
}

/// The API files what a step has used under `requested`.
std::string peakMemoryOfJsonStep(const Json& step)
{
    for (const auto& tres : listAt(step, "tres/requested/max")) {
        if (textAt(tres, "type") == "mem")
            return positiveAt(tres, "count");
    }
    return {};
}

using JsonCells = std::map<std::string_view, std::string>;

JsonCells cellsOfJsonJob(const Json& job)
{
    const auto user = textAt(job, "user");
    const auto& flags = listAt(job, "flags");
    return {
        {"JobID", labelOfJsonJob(job)},
        {"JobIDRaw", positiveAt(job, "job_id")},
        {"JobName", textAt(job, "name")},
        {"User", user.empty() ? textAt(job, "association/user") : user},
        {"Account", textAt(job, "account")},
        {"Partition", textAt(job, "partition")},
        {"QOS", textAt(job, "qos")},
        {"Cluster", textAt(job, "cluster")},
        {"Submit", positiveAt(job, "time/submission")},
        {"Eligible", positiveAt(job, "time/eligible")},
        {"TimelimitRaw", positiveAt(job, "time/limit")},
        {"State", textAt(job, "state/current")},
        {"NodeList", textAt(job, "nodes")},
        {"NNodes", positiveAt(job, "allocation_nodes")},
        {"ReqCPUS", positiveAt(job, "required/CPUs")},
        {"ReqTRES", tresAt(job, "tres/requested")},
        {"Constraints", textAt(job, "constraints")},
        {"Reservation", textAt(job, "reservation/name")},
        {"Comment", textAt(job, "comment/job")},
        {"Priority", positiveAt(job, "priority")},
        {"SubmitLine", textAt(job, "submit_line")},
        {"Flags", std::count(flags.begin(), flags.end(), "STARTED_ON_BACKFILL") > 0 ? "SchedBackfill" : ""},
    };
}

JsonCells cellsOfJsonStep(const Json& step, const Json& job)
{
    return {
        {"JobID", labelOfJsonJob(job) + '.' + nameOfJsonStep(step)},
        {"JobName", textAt(step, "step/name")},
        {"Cluster", textAt(job, "cluster")},
        {"State", textAt(step, "state")},
        {"NodeList", textAt(step, "nodes/range")},
        {"NNodes", positiveAt(step, "nodes/count")},
        {"NTasks", positiveAt(step, "tasks/count")},
        {"MaxRSS", peakMemoryOfJsonStep(step)},
    };
}

/// Adds the values that jobs and steps have alike, and puts all in the order of the headings.
Words jsonRowOf(JsonCells cells, const Json& jobOrStep)
{
    static const auto headings = jsonHeadings();
    cells["Start"] = positiveAt(jobOrStep, "time/start");
    cells["End"] = positiveAt(jobOrStep, "time/end");
    cells["ElapsedRaw"] = positiveAt(jobOrStep, "time/elapsed");
    cells["ExitCode"] = exitCodeOfJson(jobOrStep);
    cells["AllocTRES"] = tresAt(jobOrStep, "tres/allocated");
    cells["TotalCPU"] = totalCpuOfJson(jobOrStep);
    Words row;
    for (const auto& heading : headings)
        row.push_back(std::move(cells[heading]));
    return row;
}

} // namespace

Words jsonHeadings()
{
    return listItems("JobID,JobIDRaw,JobName,User,Account,Partition,QOS,Cluster,Submit,Eligible,Start,End,ElapsedRaw,"
                     "TimelimitRaw,State,ExitCode,NodeList,NNodes,NTasks,ReqCPUS,AllocTRES,ReqTRES,Constraints,"
                     "Reservation,Comment,Priority,SubmitLine,Flags,TotalCPU,MaxRSS");
}

Result<std::vector<Words>> rowsOfJsonJob(std::string_view text)
{
    const auto job = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!job.is_object())
        return fail("the job is not valid JSON");
    std::vector<Words> rows{jsonRowOf(cellsOfJsonJob(job), job)};
    for (const auto& step : listAt(job, "steps"))
        rows.push_back(jsonRowOf(cellsOfJsonStep(step, job), step));
    return rows;
}

} // namespace toroid
