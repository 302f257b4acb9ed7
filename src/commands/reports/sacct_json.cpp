// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/sacct_json.h"

#include "commands/core/resource_text.h"
#include "commands/reports/job_streams.h"
#include "commands/reports/json_report.h"
#include "commands/reports/sacct_columns.h"
#include "slurmtext/host_list.h"

namespace toroid {
namespace {

/// Only the resources that every Slurm tracks have a fixed `id`. The others get theirs from a site's database.
ReportJson tresArray(const Counts& tres)
{
    constexpr auto typesById = std::to_array<std::string_view>({"cpu", "mem", "energy", "node", "billing"});
    auto array = ReportJson::array();
    for (const auto type : typesById) {
        if (tres.has(type))
            array.push_back({{"type", type},
                             {"name", ""},
                             {"id", std::ranges::find(typesById, type) - typesById.begin() + 1},
                             {"count", tres[type]}});
    }
    for (const auto& [name, amount] : tres.items) {
        if (const auto slash = name.find('/'); slash != std::string::npos)
            array.push_back({{"type", name.substr(0, slash)}, {"name", name.substr(slash + 1)}, {"count", amount}});
    }
    return array;
}

ReportJson cpuTimeObject(std::int64_t milliseconds)
{
    return {{"seconds", milliseconds / 1000}, {"microseconds", milliseconds % 1000 * 1000}};
}

void addCpuTimes(ReportJson& times, const SacctRow& row)
{
    if (!row.isFromRealSlurm) {
        times["system"] = cpuTimeObject(row.measured().systemMilliseconds);
        times["user"] = cpuTimeObject(row.measured().userMilliseconds);
        times["total"] = cpuTimeObject(row.measured().cpuMilliseconds());
    } else if (const auto total = row.job.details.totalCpuMilliseconds; total && row.step == nullptr) {
        times["total"] = cpuTimeObject(*total);
    }
}

ReportJson exitCodeObjectOf(const SacctRow& row)
{
    const auto [code, signal] = row.exitCodeAndSignal();
    return exitCodeObject(code, signal);
}

ReportJson accountedStepObject(const SacctRow& row, const Step& step)
{
    // Slurm files a step's peak memory, in bytes, under `requested`.
    Counts peaks;
    peaks.add("mem", row.measured().peakBytes);
    ReportJson object{
        {"step", {{"id", rawStepLabel(row.job, step)}, {"name", step.name}}},
        {"state", ReportJson::array({nameOf(step.state)})},
        {"exit_code", exitCodeObjectOf(row)},
        {"time",
         {{"elapsed", row.elapsed().count()}, {"start", timeObject(row.started())}, {"end", timeObject(row.ended())}}},
        {"nodes",
         {{"count", row.nodes()}, {"range", step.nodeList}, {"list", expandHosts(step.nodeList).value_or(Words())}}},
        {"tres", {{"requested", {{"max", tresArray(peaks)}}}, {"allocated", tresArray(row.allocatedTres())}}},
    };
    if (step.tasks > 0)
        object["tasks"]["count"] = step.tasks;
    addCpuTimes(object["time"], row);
    return object;
}

/// Adds what is known only of the jobs that Toroid scheduled itself.
void addSubmittedValues(ReportJson& object, const SacctRow& row)
{
    const auto& job = row.job;
    const auto& details = job.details;
    const auto memoryPerNodeMb = details.memoryPerCpuMb > 0 ? 0 : details.tres["mem"] / std::max(1, job.computeNodes);
    object["group"] = row.groupName();
    object["state"]["reason"] = row.reason();
    object["priority"] = numberObject(details.priority);
    object["restart_cnt"] = details.restarts;
    object["qosreq"] = details.requestedQos;
    object["constraints"] = details.constraint;
    object["licenses"] = formatLicences(details.licences);
    object["required"]["memory_per_cpu"] = positiveNumberObject(details.memoryPerCpuMb);
    object["required"]["memory_per_node"] = positiveNumberObject(memoryPerNodeMb);
    object["segment_size"] = details.segmentSize;
    object["exclusive"] = nameOf(details.exclusivity);
    object["oversubscribe"] = nameOf(details.oversubscription);
    object["wckey"] = {{"wckey", details.wckey}, {"flags", ReportJson::array()}};
    object["mcs"]["label"] = details.mcsLabel;
    object["extra"] = details.extra;
    object["working_directory"] = details.workDirectory;
    for (const auto& [stream, key] : {std::pair(JobStream::Input, "stdin"), std::pair(JobStream::Output, "stdout"),
                                      std::pair(JobStream::Error, "stderr")}) {
        object[key] = streamPattern(job, stream);
        object[fmt::format("{}_expanded", key)] = streamPath(job, stream);
    }
}

ReportJson accountedRunObject(const SacctRow& row)
{
    const auto& job = row.job;
    const auto& details = job.details;
    const auto task = details.arrayIndex;
    const auto hetOffset = hetOffsetOf(details.hetComponent);
    ReportJson object{
        {"job_id", row.rawId()},
        {"name", job.name},
        {"array",
         {{"job_id", task ? job.id : 0},
          {"task_id", task ? numberObject(*task) : numberObject(std::nullopt)},
          {"task", ""}}},
        {"het", {{"job_id", hetOffset ? job.id - *hetOffset : 0}, {"job_offset", numberObject(hetOffset)}}},
        {"cluster", row.clusterName()},
        {"partition", job.partition},
        {"account", job.account},
        {"user", job.user},
        {"qos", details.qos},
        {"association", {{"account", job.account}, {"cluster", row.clusterName()}, {"user", job.user}}},
        {"comment", {{"job", job.comment}}},
        {"reservation", {{"name", details.reservation}}},
        {"state",
         {{"current",
           ReportJson::array({nameOf(job.state == JobState::Configuring ? JobState::Running : job.state)})}}},
        {"exit_code", exitCodeObjectOf(row)},
        {"derived_exit_code", exitCodeObject(highestExitCode(details.steps), 0)},
        {"flags", job.started ? Words{job.backfilled ? "STARTED_ON_BACKFILL" : "STARTED_ON_SCHEDULE"} : Words()},
        {"time",
         {{"submission", unixSeconds(job.submitted)},
          {"eligible", unixSecondsOrZero(row.eligible())},
          {"start", unixSecondsOrZero(job.started)},
          {"end", unixSecondsOrZero(job.ended)},
          {"elapsed", row.elapsed().count()},
          {"suspended", details.suspendedFor.count()},
          {"planned", numberObject(row.timeInQueue().count())},
          {"limit", minutesObject(job.timeLimit)}}},
        {"nodes", row.nodeList()},
        {"allocation_nodes", row.countIfStarted(job.computeNodes)},
        {"block", details.block},
        {"required", {{"CPUs", row.requestedCpus()}}},
        {"tres", {{"allocated", tresArray(row.allocatedTres())}, {"requested", tresArray(row.requestedTres())}}},
    };
    addCpuTimes(object["time"], row);
    if (!row.isFromRealSlurm)
        addSubmittedValues(object, row);
    return object;
}

} // namespace

Result<> printRunsAsJson(Invocation& invocation, const Options& options, std::span<const JobRecord> runs,
                         const std::vector<JobSelector>& selectors)
{
    auto report = TRY(JsonReport::begin(invocation, options, "jobs"));
    if (!report)
        return {};
    const auto& state = invocation.state();
    const bool isFromRealSlurm = invocation.cluster.isFromRealSlurm();
    for (const auto& run : runs) {
        auto object = accountedRunObject({run, state, isFromRealSlurm});
        auto& steps = object["steps"] = ReportJson::array();
        for (const auto& step : options.has("allocations") ? std::vector<Step>() : stepsOf(run, *state.config)) {
            if (isSelected(step, run, selectors))
                steps.push_back(accountedStepObject({run, state, isFromRealSlurm, "", &step}, step));
        }
        TRY(report->add(object));
    }
    report->finish("sacct");
    return {};
}

} // namespace toroid
