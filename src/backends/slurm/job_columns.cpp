// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/job_columns.h"

#include <algorithm>
#include <fmt/chrono.h>

namespace toroid {
namespace {

/// A column's key in Fields, and its names in squeue and sacct. A name is empty if that command isn't asked for the
/// column. `Label` is the id that users see, such as `7_3`.
struct Column {
    std::string_view key;
    std::string_view squeue;
    std::string_view sacct;
};

/// Every release from 20.11 on has these columns.
constexpr auto commonColumns = std::to_array<Column>({
    {"JobId", "JobID", "JobIDRaw"},
    {"Label", "", "JobID"},
    {"ArrayJobId", "ArrayJobID", ""},
    {"ArrayTaskId", "ArrayTaskID", ""},
    {"JobName", "Name", "JobName"},
    {"UserId", "UserName", "User"},
    {"GroupId", "GroupName", "Group"},
    {"Account", "Account", "Account"},
    {"QOS", "QOS", "QOS"},
    {"Partition", "Partition", "Partition"},
    {"JobState", "State", "State"},
    {"Reason", "Reason", ""},
    {"SubmitTime", "SubmitTime", "Submit"},
    {"EligibleTime", "EligibleTime", "Eligible"},
    {"StartTime", "StartTime", "Start"},
    {"EndTime", "EndTime", "End"},
    {"TimeLimit", "TimeLimit", "Timelimit"},
    {"NumNodes", "NumNodes", "NNodes"},
    {"NumCPUs", "NumCPUs", "NCPUS"},
    {"NumTasks", "NumTasks", ""},
    {"CPUs/Task", "cpus-per-task", ""},
    {"NtasksPerN:B:S:C", "NTPerNode", ""},
    {"MinMemoryNode", "MinMemory", ""},
    {"MinTmpDiskNode", "MinTmpDisk", ""},
    {"ReqTRES", "", "ReqTRES"},
    {"AllocTRES", "tres-alloc", "AllocTRES"},
    {"TresPerNode", "tres-per-node", ""},
    {"TresPerJob", "tres-per-job", ""},
    {"TresPerTask", "tres-per-task", ""},
    {"TresPerSocket", "tres-per-socket", ""},
    {"CpusPerTres", "cpus-per-tres", ""},
    {"MemPerTres", "mem-per-tres", ""},
    {"NtasksPerSocket", "NTPerSocket", ""},
    {"NtasksPerCore", "NTPerCore", ""},
    {"SocketsPerNode", "Sockets", ""},
    {"CoresPerSocket", "Cores", ""},
    {"ThreadsPerCore", "Threads", ""},
    {"CoreSpec", "CoreSpec", ""},
    {"Contiguous", "Contiguous", ""},
    {"Deadline", "Deadline", ""},
    {"MCS_label", "MCSLabel", ""},
    {"WCKey", "WCKey", ""},
    {"NodeList", "NodeList", "NodeList"},
    {"SchedNodeList", "SchedNodes", ""},
    {"ReqNodeList", "ReqNodes", ""},
    {"Features", "Feature", "Constraints"},
    {"Licenses", "Licenses", ""},
    {"Reservation", "Reservation", "Reservation"},
    {"Dependency", "Dependency", ""},
    {"Priority", "PriorityLong", "Priority"},
    {"Nice", "Nice", ""},
    {"Restarts", "RestartCnt", ""},
    {"Requeue", "Requeue", ""},
    {"BatchFlag", "BatchFlag", ""},
    {"OverSubscribe", "OverSubscribe", ""},
    {"ExitCode", "exit_code", "ExitCode"},
    {"WorkDir", "WorkDir", ""},
    {"Comment", "Comment", ""},
});

/// Only later releases have these columns.
constexpr auto newerReleaseColumns = std::to_array<Column>({
    {"Exclusive", "Exclusive", "Exclusive"},
    {"OverSubscribe", "", "OverSubscribe"},
    {"ExcNodeList", "ExcNodes", ""},
    {"Prefer", "Prefer", ""},
    {"SegmentSize", "SegmentSize", ""},
    {"Licenses", "", "Licenses"},
    {"Restarts", "", "Restarts"},
});

bool listsName(std::string_view help, std::string_view name)
{
    return !name.empty() && std::ranges::any_of(splitLines(help), [&](std::string_view line) {
        return std::ranges::count(split(line, ' '), name) > 0;
    });
}

} // namespace

JobColumns JobColumns::ofSqueue(std::string_view help)
{
    JobColumns columns;
    for (const auto& column : commonColumns)
        columns.add(column.key, column.squeue);
    for (const auto& column : newerReleaseColumns)
        columns.add(column.key, listsName(help, column.squeue) ? column.squeue : "");
    columns.m_hasArrayUniqueOption = listsName(help, "--array-unique");
    return columns;
}

JobColumns JobColumns::ofSacct(std::string_view help)
{
    JobColumns columns;
    for (const auto& column : commonColumns)
        columns.add(column.key, column.sacct);
    for (const auto& column : newerReleaseColumns)
        columns.add(column.key, listsName(help, column.sacct) ? column.sacct : "");
    return columns;
}

void JobColumns::add(std::string_view key, std::string_view name)
{
    if (name.empty())
        return;
    m_keys.push_back(key);
    m_names.emplace_back(name);
}

Words JobColumns::squeueCommand(const std::string& separator) const
{
    Words command{"squeue", "--all", "--noheader", "--states=all"};
    if (m_hasArrayUniqueOption)
        command.emplace_back("--array-unique");
    // `Name:TEXT` makes squeue print the cell unpadded, with TEXT after it.
    command.push_back(fmt::format("--Format={}:{}", joined(m_names, fmt::format(":{},", separator)), separator));
    return command;
}

Words JobColumns::sacctCommand(const std::string& separator, Time since, const Words& ids) const
{
    Words command{"sacct",
                  "--allusers",
                  "--allocations",
                  "--duplicates",
                  "--noheader",
                  "--parsable",
                  "--delimiter=" + separator,
                  fmt::format("--starttime={:%FT%T}", fmt::gmtime(unixSeconds(since))),
                  "--format=" + joined(m_names, ",")};
    if (!ids.empty())
        command.push_back("--jobs=" + joined(ids, ","));
    return command;
}

Result<std::vector<Fields>> JobColumns::parse(std::string_view text, std::string_view separator) const
{
    return parseRows(text, separator, m_keys);
}

} // namespace toroid
