// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/completion_log.h"

#include <algorithm>
#include <array>
#include <map>

namespace toroid {
namespace {

struct LogKey {
    std::string_view name;
    /// Empty for a value that has no column of its own.
    std::string_view heading;
};

/// In the order in which Slurm writes them. Older releases end after WorkDir, or have Gres in place of Tres.
constexpr auto logKeys = std::to_array<LogKey>({
    {"JobId", "JobIDRaw"},
    {"UserId", "User"},
    {"GroupId", ""},
    {"Name", "JobName"},
    {"JobState", "State"},
    {"Partition", "Partition"},
    {"TimeLimit", "TimelimitRaw"},
    {"StartTime", "Start"},
    {"EndTime", "End"},
    {"NodeList", "NodeList"},
    {"NodeCnt", "NNodes"},
    {"ProcCnt", "NCPUS"},
    {"WorkDir", ""},
    {"ReservationName", "Reservation"},
    {"Gres", "ReqGRES"},
    {"Tres", "AllocTRES"},
    {"Account", "Account"},
    {"QOS", "QOS"},
    {"WcKey", ""},
    {"Cluster", "Cluster"},
    {"SubmitTime", "Submit"},
    {"EligibleTime", "Eligible"},
    {"ArrayJobId", ""},
    {"ArrayTaskId", ""},
    {"HetJobId", ""},
    {"HetJobOffset", ""},
    {"DerivedExitCode", ""},
    {"ExitCode", "ExitCode"},
});

/// Values aren't quoted, and a job's name may hold any text. So the keys are found from the right, where the last of
/// each kind is the true one.
std::map<std::string_view, std::string_view> valuesOfLogLine(std::string_view line)
{
    constexpr std::size_t keysUpToName = 4;
    std::map<std::string_view, std::string_view> values;
    for (auto index = logKeys.size(); index-- > 1;) {
        const auto marker = fmt::format(" {}=", logKeys[index].name);
        const bool followsName = index >= keysUpToName;
        const auto position = followsName ? line.rfind(marker) : line.find(marker);
        if (position == std::string_view::npos || (index > keysUpToName && position < line.rfind(" JobState=")))
            continue;
        values[logKeys[index].name] = trimmed(line.substr(position + marker.size()));
        line = line.substr(0, position);
    }
    values["JobId"] = line.substr(line.find('=') + 1);
    return values;
}

} // namespace

bool isCompletionLogLine(std::string_view line)
{
    return line.starts_with("JobId=") && line.find(" JobState=") != std::string_view::npos
           && line.find(" NodeCnt=") != std::string_view::npos;
}

Words completionLogHeadings()
{
    Words headings{"JobID"};
    for (const auto& key : logKeys) {
        if (!key.heading.empty())
            headings.emplace_back(key.heading);
    }
    return headings;
}

std::optional<Words> completionLogCells(std::string_view line)
{
    if (!isCompletionLogLine(line))
        return std::nullopt;
    auto values = valuesOfLogLine(line);
    // A user is written as `name(uid)`.
    values["UserId"] = values["UserId"].substr(0, values["UserId"].find('('));
    const bool isTask = !values["ArrayJobId"].empty() && !values["ArrayTaskId"].empty();
    Words cells{isTask ? fmt::format("{}_{}", values["ArrayJobId"], values["ArrayTaskId"])
                       : std::string(values["JobId"])};
    for (const auto& key : logKeys) {
        if (!key.heading.empty())
            cells.emplace_back(values[key.name] == "(null)" && key.name != "NodeList" ? "" : values[key.name]);
    }
    return cells;
}

} // namespace toroid
