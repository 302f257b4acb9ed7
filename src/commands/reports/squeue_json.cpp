// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/squeue_json.h"

#include "commands/core/programs.h"
#include "commands/core/resource_text.h"
#include "commands/reports/job_streams.h"
#include "commands/reports/json_report.h"
#include "scheduler/priority/preemption.h"

namespace toroid {
namespace {

void addJobIdentity(ReportJson& object, const SqueueRow& row)
{
    const auto& job = row.job;
    const auto& request = row.request;
    const bool isSingleTask = job.arrayTask && row.jobs.indexes.empty();
    object["job_id"] = row.jobs.rawId();
    object["name"] = request.name;
    object["array_job_id"] = numberObject(job.arrayTask ? job.arrayTask->arrayId : 0);
    object["array_task_id"] = isSingleTask ? numberObject(job.arrayTask->index) : numberObject(std::nullopt);
    object["array_max_tasks"] = numberObject(job.arrayTask ? job.arrayTask->throttle : 0);
    object["array_task_string"] = row.jobs.indexes.empty() ? "" : row.jobs.taskText();
    object["het_job_id"] = numberObject(job.isHetComponent() ? job.hetLeaderId() : 0);
    object["het_job_id_set"] = job.hetIdSet();
    object["het_job_offset"] = numberObject(job.id - job.hetLeaderId());
    object["cluster"] = row.state.config->name;
    object["partition"] = row.partition;
    object["account"] = job.terms.account;
    object["qos"] = job.terms.qos;
    object["user_name"] = request.user;
    if (const auto id = numericIdOf(request.user))
        object["user_id"] = *id;
    object["group_name"] = row.groupName();
    if (const auto id = numericIdOf(row.groupName()))
        object["group_id"] = *id;
    object["comment"] = request.comment;
    object["extra"] = request.extra;
    object["wckey"] = request.wckey;
    object["mcs_label"] = request.mcsLabel;
}

void addJobProgress(ReportJson& object, const SqueueRow& row)
{
    const auto& job = row.job;
    const auto& request = row.request;
    object["job_state"] = job.isConfiguring() ? Words{"RUNNING", "CONFIGURING"} : Words{std::string(nameOf(job.state))};
    const auto reason = reasonNameOf(job);
    const auto comma = reason.find(", ");
    object["state_reason"] = reason.substr(0, comma);
    object["state_description"] = comma != std::string_view::npos ? reason : "";
    object["hold"] = job.hold != Hold::None;
    object["priority"] = numberObject(row.priority());
    object["nice"] = request.nice;
    object["dependency"] = formatDependencies(job.dependencies);
    object["requeue"] = request.requeue;
    object["restart_cnt"] = job.restarts;
    object["exit_code"] = exitCodeObject(job.exitCode, job.measured.signal);
    object["derived_exit_code"] = exitCodeObject(row.derivedExitCode(), 0);
    object["submit_time"] = timeObject(job.submitted);
    object["eligible_time"] = timeObject(row.eligible());
    object["accrue_time"] = timeObject(job.eligibleSince);
    object["start_time"] = timeObject(job.expectedStart());
    object["end_time"] = timeObject(expectedEndOf(job, row.state));
    object["suspend_time"] = timeObject(job.suspendedSince);
    object["pre_sus_time"] = numberObject(job.suspendedSince ? job.elapsed(row.state.now).count() : 0);
    object["preempt_time"] = timeObject(preemptTimeOf(job, row.state));
    object["deadline"] = timeObject(request.deadline);
    object["time_limit"] = minutesObject(job.terms.timeLimit);
    object["time_minimum"] = minutesObject(request.minTime.value_or(Seconds()));
}

void addJobRequest(ReportJson& object, const SqueueRow& row)
{
    const auto& request = row.request;
    const auto version = row.state.config->slurmVersion;
    const auto countOrInfinite = [](int count) { return count > 0 ? numberObject(count) : infiniteObject(); };
    const auto memory = memoryRuleOf(row.job, row.state);
    object["node_count"] = numberObject(row.job.size().computeNodes);
    object["max_nodes"] = numberObject(row.job.started ? 0 : request.maxNodes);
    object["cpus"] = numberObject(row.job.size().cpus);
    object["tasks"] = numberObject(taskCountOf(row.job));
    object["cpus_per_task"] = numberObject(request.cpusPerTask);
    object["tasks_per_node"] = numberObject(request.tasksPerNode);
    object["tasks_per_socket"] = countOrInfinite(request.tasksPerSocket);
    object["tasks_per_core"] = countOrInfinite(request.tasksPerCore);
    object["tasks_per_tres"] = numberObject(request.tasksPerGpu);
    object["sockets_per_node"] = positiveNumberObject(request.socketsPerNode);
    object["cores_per_socket"] = positiveNumberObject(request.coresPerSocket);
    object["threads_per_core"] = positiveNumberObject(request.threadsPerCore);
    object["core_spec"] = request.specialisedCores.value_or(0);
    object["minimum_cpus_per_node"] = numberObject(minCpusOnEachNode(request));
    object["minimum_tmp_disk_per_node"] = numberObject(request.tmpDiskMb);
    object["memory_per_cpu"] = positiveNumberObject(memory.perCpu ? memory.megabytes : 0);
    object["memory_per_node"] =
        request.allMemory ? numberObject(0) : positiveNumberObject(memory.perCpu ? 0 : memory.megabytes);
    object["cpus_per_tres"] = formatAmountPerGpu(request.cpusPerGpu, version);
    object["memory_per_tres"] = formatAmountPerGpu(request.memoryPerGpuMb, version);
    object["tres_per_job"] = row.gresPer(GresRequest::Per::Job);
    object["tres_per_node"] = row.gresPer(GresRequest::Per::Node);
    object["tres_per_socket"] = row.gresPer(GresRequest::Per::Socket);
    object["tres_per_task"] = row.gresPer(GresRequest::Per::Task);
    object["tres_req_str"] = formatTres(requestedTresOf(row.job, row.state));
    object["licenses"] = formatLicences(request);
    object["features"] = request.constraint;
    object["prefer"] = request.preferredFeatures;
    object["required_nodes"] = request.requiredNodes;
    object["excluded_nodes"] = request.excludedNodes;
    object["contiguous"] = request.isContiguous;
    object["segment_size"] = request.segmentSize;
    object["required_switches"] = request.switches;
    object["maximum_switch_wait_time"] = row.switchWait().count();
    object["resv_name"] = request.reservation;
    object["network"] = request.network;
    object["reboot"] = request.reboot;
}

void addJobFiles(ReportJson& object, const SqueueRow& row)
{
    const auto firstNode = row.batchHost();
    object["batch_flag"] = row.request.kind == JobKind::Batch;
    object["current_working_directory"] = row.request.workDirectory;
    object["standard_input"] = streamPattern(row.job, JobStream::Input);
    object["standard_output"] = streamPattern(row.job, JobStream::Output);
    object["standard_error"] = streamPattern(row.job, JobStream::Error);
    object["stdin_expanded"] = streamPath(row.job, JobStream::Input, firstNode);
    object["stdout_expanded"] = streamPath(row.job, JobStream::Output, firstNode);
    object["stderr_expanded"] = streamPath(row.job, JobStream::Error, firstNode);
}

void addJobAllocation(ReportJson& object, const SqueueRow& row)
{
    const auto& job = row.job;
    const auto& resources = job.allocation.resources;
    object["nodes"] = row.nodeList();
    object["scheduled_nodes"] = row.plannedNodeList();
    object["batch_host"] = row.batchHost();
    object["tres_alloc_str"] = job.started ? formatTres(row.tres()) : "";
    object["billable_tres"] = job.started ? numberObject(job.terms.billing) : numberObject(std::nullopt);
    object["licenses_allocated"] = formatLicences(resources.licences);

    Words gresOfNodes;
    auto nodes = ReportJson::array();
    for (const int node : resources.nodes) {
        const auto& config = row.state.config->nodes[node];
        const auto* share = resources.shareOf(node);
        const auto cpus = share != nullptr ? share->cpus + share->oversubscribedCpus : config.cpus;
        const auto memoryMb = share != nullptr ? share->memoryMb : job.size().memoryMb / std::max(1, job.size().nodes);
        nodes.push_back({{"index", nodes.size()},
                         {"name", config.name},
                         {"cpus", {{"count", cpus}}},
                         {"memory", {{"allocated", memoryMb}}}});
        if (!job.size().gres.empty())
            gresOfNodes.push_back(formatGres(share != nullptr ? share->gres : config.gres));
    }
    object["gres_detail"] = gresOfNodes;
    object["job_resources"] = nullptr;
    if (job.started) {
        object["job_resources"] = {
            {"nodes",
             {{"count", job.size().nodes},
              {"list", row.nodeList()},
              {"whole", exclusivityOf(job, row.state) != Exclusivity::None},
              {"allocation", nodes}}},
            {"cpus", job.size().cpus},
        };
    }
}

ReportJson queuedJobObject(const SqueueRow& row)
{
    ReportJson object;
    addJobIdentity(object, row);
    addJobProgress(object, row);
    addJobRequest(object, row);
    addJobAllocation(object, row);
    addJobFiles(object, row);
    return object;
}

ReportJson jobStateObject(const SqueueRow& row)
{
    return {{"job_id", row.job.label()}, {"state", ReportJson::array({nameOf(row.job.state)})}};
}

ReportJson runningStepObject(const StepRow& row)
{
    const auto& [job, step, state, position] = row;
    constexpr std::int64_t noTaskId = 4'294'967'294;
    const auto task = job.details.arrayIndex;
    return {
        {"id", rawStepLabel(job, step)},
        {"name", step.name},
        {"array", {{"job_id", task ? job.id : 0}, {"task_id", task ? *task : noTaskId}}},
        {"cluster", state.config->name},
        {"partition", job.partition},
        {"user", job.user},
        {"state", ReportJson::array({nameOf(unfinishedStepState(step, job))})},
        {"network", step.network},
        {"nodes", step.nodeList},
        {"number_cpus", step.cpus},
        {"number_tasks", step.tasks},
        {"time",
         {{"running", numberObject(stepElapsedTime(step, job, state.now).count())},
          {"start", timeObject(step.started)},
          {"limit", infiniteObject()}}},
    };
}

} // namespace

Result<> printJobsAsJson(Invocation& invocation, const Options& options, std::span<const SqueueRow> rows)
{
    auto report = TRY(JsonReport::begin(invocation, options, "jobs"));
    if (!report)
        return {};
    const auto objectOf = options.has("only-job-state") ? jobStateObject : queuedJobObject;
    for (const auto& row : rows)
        TRY(report->add(objectOf(row)));
    report->finish("squeue", {{"last_update", timeObject(invocation.state().now)}});
    return {};
}

Result<> printStepsAsJson(Invocation& invocation, const Options& options, std::span<const StepRow> rows)
{
    auto report = TRY(JsonReport::begin(invocation, options, "steps"));
    if (!report)
        return {};
    for (const auto& row : rows)
        TRY(report->add(runningStepObject(row)));
    report->finish("squeue", {{"last_update", timeObject(invocation.state().now)}});
    return {};
}

} // namespace toroid
