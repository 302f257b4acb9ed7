// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/job_rows.h"

#include "backends/slurm/machine_rows.h"
#include "cluster/job_option_parsers.h"
#include "config/partition_settings.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace toroid {
namespace {

std::string_view textBeforeAny(std::string_view text, std::string_view delimiters)
{
    return text.substr(0, text.find_first_of(delimiters));
}

constexpr std::int64_t maxJobMemoryMb = 1'000'000'000'000;

/// An allocated amount replaces the requested one.
Counts readJobTres(const Fields& fields)
{
    Counts tres;
    for (const auto* key : {"TRES", "ReqTRES", "AllocTRES"}) {
        for (const auto& [name, amount] : parseReportedTres(fields.text(key)).items)
            tres.set(name, std::min(amount, name == "mem" ? maxJobMemoryMb : largestAmount));
    }
    return tres;
}

Result<> readIdentity(const Fields& fields, ObservedJob& job)
{
    const auto rawId = fields.number("JobId").value_or(0);
    if (rawId < 1 || std::cmp_greater(rawId, highestJobId))
        return fail("'{}' is no job id, or one of a federation", excerpt(fields.raw("JobId")));
    job.id = job.rawId = static_cast<JobId>(rawId);

    auto array = fields.raw("ArrayJobId");
    auto tasks = fields.text("ArrayTaskId");
    // sacct has no array columns, but its JobID looks like `7_3` or `7_[4-9]`.
    if (const auto label = fields.raw("Label"); label.find('_') != std::string_view::npos) {
        array = textBeforeAny(label, "_");
        tasks = label.substr(array.size() + 1);
        std::erase_if(tasks, [](char c) { return c == '[' || c == ']'; });
    }
    if (!tasks.empty()) {
        job.id = TRY(parseJobReference(array)).id;
        job.tasks = TRY(parseArraySpec(tasks));
    }
    return {};
}

void readPendingDetails(const Fields& fields, ObservedJob& job)
{
    // `ReqNodeNotAvail, UnavailableNodes:n[1-4]` has its details after the comma.
    const auto reasonText = fields.text("Reason");
    job.reason = parseWaitReason(reasonText)
                     .value_or(parseWaitReason(textBeforeAny(reasonText, ",")).value_or(WaitReason::Other));
    if (reasonText.empty())
        job.reason = WaitReason::None;
    else if (reasonText.starts_with("Nodes required for job are DOWN"))
        job.reason = WaitReason::NodesUnavailable;
    job.otherReason = job.reason == WaitReason::Other ? reasonText : "";
    if (job.reason == WaitReason::HeldByUser)
        job.hold = Hold::User;
    else if (job.reason == WaitReason::HeldByAdmin || fields.number("Priority") == 0)
        job.hold = Hold::Admin;

    const auto list = fields.text("Dependency");
    job.dependencies.anyOf = list.find('?') != std::string::npos;
    for (const auto item : split(list, job.dependencies.anyOf ? '?' : ',')) {
        std::string condition(textBeforeAny(item, "("));
        if (const auto wildcardPosition = condition.find("_*"); wildcardPosition != std::string::npos)
            condition.erase(wildcardPosition, 2);
        for (auto dependency : parseDependencies(condition).value_or(Dependencies()).list) {
            dependency.failed = item.ends_with("(failed)");
            job.dependencies.list.push_back(dependency);
        }
    }
}

/// sacct and later releases of squeue print `3:0`. Earlier releases print the status that wait() returns, which is 256
/// times the exit code plus the signal.
void readExitCode(const Fields& fields, ObservedJob& job)
{
    const auto text = fields.raw("ExitCode");
    const auto status = fields.number("ExitCode");
    job.exitCode = status ? static_cast<int>(*status / 256 % 256) : parseCount(textBeforeAny(text, ":")).value_or(0);
    job.signal = status ? static_cast<int>(*status % 128) : parseCount(split(text, ':').back()).value_or(0);
    // slurmctld gives status 1 to a job that it fails itself, which decodes as signal 1. Accounting reports it as exit
    // code 1, so do the same.
    if (job.signal == 1)
        job.exitCode = std::exchange(job.signal, 0);
    // Accounting also reports no signal for a job that Slurm cancelled or timed out.
    if (job.state != JobState::Failed)
        job.signal = 0;
}

Result<> readStateAndTimes(const Fields& fields, StateSource source, const ClusterConfig& config, ObservedJob& job)
{
    // sacct may print `CANCELLED by 1000` or `CANCELLED+`.
    const auto state = textBeforeAny(fields.raw("JobState"), " +");
    job.state = parseReportedState(state, source).value_or(JobState::Unknown);
    job.isCompleting = state == "COMPLETING";
    const auto submitted = fields.time("SubmitTime");
    if (!submitted || job.state == JobState::Unknown)
        return fail("job {} has no submit time, or a state that isn't known: {}", job.id, excerpt(state));
    job.submitted = *submitted;
    if (fields.number("Restarts"))
        job.restarts = fields.count("Restarts");

    const bool isPending = job.state == JobState::Pending;
    const bool hasEnded = !isPending && job.state != JobState::Running && job.state != JobState::Suspended;
    const auto list = fields.text(isPending ? "SchedNodeList" : "NodeList");
    job.nodes = nodesAmong(list, config.nodes);
    // For a job that was cancelled while pending, Slurm prints the end time as the start time.
    if (!hasEnded || (!list.empty() && list != "None assigned"))
        job.start = fields.time("StartTime");
    if (hasEnded)
        job.ended = fields.time("EndTime").value_or(job.submitted);
    if (isPending)
        readPendingDetails(fields, job);
    readExitCode(fields, job);
    return {};
}

/// Returns whether DefMemPerGPU gives the job its memory. A job that hasn't been tried yet shows no memory of its own,
/// like one with `--mem=0`.
bool hasDefaultMemoryPerGpu(const Fields& fields, const ClusterConfig& config)
{
    if (fields.raw("MemPerTres").starts_with("gpu"))
        return true;
    const auto asksForGpus = [&](const char* key) { return fields.raw(key).find("gpu") != std::string_view::npos; };
    if (fields.raw("MinMemoryNode") != "0"
        || std::ranges::none_of(std::array{"TresPerNode", "TresPerJob", "TresPerTask", "TresPerSocket"}, asksForGpus))
        return false;
    const auto partition =
        std::ranges::find(config.partitions, textBeforeAny(fields.raw("Partition"), ","), &Partition::name);
    return config.select.gpuDefaults.memoryMb > 0
           || (partition != config.partitions.end() && partition->gpuDefaults.memoryMb > 0);
}

/// For a pending job, NumNodes is the most nodes that it asked for, or Slurm's estimate if it asked for no number. The
/// `node` in its TRES is the fewest.
void readSize(const Fields& fields, const Counts& tres, bool hasStarted, JobRequest& request, JobSize& size)
{
    const auto parseClampedCount = [](std::string_view text) {
        return static_cast<int>(std::clamp<std::int64_t>(parseReportedAmount(text), 1, 1'000'000'000));
    };
    const int reportedNodes = parseClampedCount(split(fields.raw("NumNodes"), '-').back());
    const int minNodeCount = hasStarted || tres["node"] < 1
                                 ? reportedNodes
                                 : static_cast<int>(std::min<std::int64_t>(tres["node"], reportedNodes));
    const bool isNodeCountEstimated = minNodeCount == 1 && reportedNodes > 1;
    request.minNodes = isNodeCountEstimated ? 0 : minNodeCount;
    request.maxNodes = isNodeCountEstimated ? 0 : reportedNodes;
    size.nodes = size.computeNodes = isNodeCountEstimated ? reportedNodes : minNodeCount;
    // From 23.02.5 on, sacct counts no CPUs for a job that hasn't started.
    const auto cpus = textBeforeAny(fields.raw("NumCPUs"), "-");
    size.cpus = std::max(size.nodes, parseClampedCount(cpus == "0" ? std::to_string(tres["cpu"]) : std::string(cpus)));

    request.cpusPerTask = std::max(1, fields.count("CPUs/Task"));
    request.tasksPerNode = parseCount(textBeforeAny(fields.raw("NtasksPerN:B:S:C"), ":")).value_or(0);
    const int tasks =
        fields.count("NumTasks") > 0 ? fields.count("NumTasks") : static_cast<int>(size.cpus / request.cpusPerTask);
    // A task count that follows from the node count is left unset.
    request.tasks = request.tasksPerNode == 0 && tasks > request.minNodes ? tasks : 0;

    // squeue doesn't say whether its memory is per node or per CPU, so assume whichever comes closer to the job's total
    // memory.
    size.memoryMb = tres["mem"];
    const bool hasMinMemory = !fields.raw("MinMemoryNode").empty();
    const auto minMemoryMb =
        hasMinMemory ? std::min(parseReportedAmount(fields.raw("MinMemoryNode"), BinaryUnit::Mega), maxJobMemoryMb)
                     : size.memoryMb / minNodeCount;
    const auto differenceFromTotal = [&](std::int64_t multiplier) {
        return std::abs(static_cast<double>(size.memoryMb)
                        - static_cast<double>(minMemoryMb) * static_cast<double>(multiplier));
    };
    if (request.memoryPerGpuMb > 0)
        return;
    // sacct doesn't show --mem-per-gpu, with which neither gives the total.
    if (minMemoryMb > 0 && tres.has("gres/gpu")
        && std::min(differenceFromTotal(size.cpus), differenceFromTotal(minNodeCount)) > 0)
        request.memoryPerNodeMb = size.memoryMb / minNodeCount;
    else
        (differenceFromTotal(size.cpus) < differenceFromTotal(minNodeCount) ? request.memoryPerCpuMb
                                                                            : request.memoryPerNodeMb) = minMemoryMb;
    request.allMemory = hasMinMemory && minMemoryMb == 0 && size.memoryMb > 0;
}

/// Reads the options that shape a job within its nodes and that choose among nodes. squeue prints `N/A` or `*` for one
/// that wasn't given.
void readPlacementOptions(const Fields& fields, JobRequest& request)
{
    // The amount comes last, in `gres:gpu:2` as in `gres/gpu=2`. Without `gres`, it is the cluster's or the
    // partition's default, which the job didn't ask for.
    const auto amountPerGpu = [&](std::string_view key) {
        const auto text = fields.raw(key);
        return text.starts_with("gres") ? parseCount(text.substr(text.find_last_of(":=") + 1)).value_or(0) : 0;
    };
    request.cpusPerGpu = amountPerGpu("CpusPerTres");
    request.memoryPerGpuMb = amountPerGpu("MemPerTres");
    request.tasksPerSocket = fields.count("NtasksPerSocket");
    request.tasksPerCore = fields.count("NtasksPerCore");
    request.socketsPerNode = fields.count("SocketsPerNode");
    request.coresPerSocket = fields.count("CoresPerSocket");
    request.threadsPerCore = fields.count("ThreadsPerCore");
    const auto specialised = fields.raw("CoreSpec");
    if (const auto count = parseCount(textBeforeAny(specialised, " ")))
        (specialised.ends_with("Threads") ? request.specialisedThreads : request.specialisedCores) = *count;
    request.isContiguous = fields.number("Contiguous") == 1;
    request.segmentSize = fields.count("SegmentSize");
    request.preferredFeatures = fields.text("Prefer");
    const auto sharing = fields.raw(fields.raw("Exclusive").empty() ? "OverSubscribe" : "Exclusive");
    request.exclusiveTo = sharing == "USER"   ? ExclusiveTo::User
                          : sharing == "MCS"  ? ExclusiveTo::McsLabel
                          : sharing == "TOPO" ? ExclusiveTo::Topology
                                              : ExclusiveTo::Nobody;
}

void readResources(const Fields& fields, const Counts& tres, const ClusterConfig& config, JobRequest& request,
                   JobSize& size)
{
    using enum GresRequest::Per;
    for (const auto& [key, per] :
         {std::pair("TresPerNode", Node), {"TresPerJob", Job}, {"TresPerTask", Task}, {"TresPerSocket", Socket}}) {
        auto list = fields.text(key);
        std::ranges::replace(list, '=', ':');
        std::ranges::move(parseGres(list, per).value_or(std::vector<GresRequest>()), std::back_inserter(request.gres));
    }
    for (const auto& kind : config.gresTypes) {
        if (const auto total = tres["gres/" + kind];
            total > 0 && std::ranges::count(request.gres, kind, &GresRequest::name) == 0)
            request.gres.push_back({kind, "", dividedRoundingUp(total, size.nodes)});
    }
    std::erase_if(request.gres, [&](const GresRequest& gres) { return !contains(config.gresTypes, gres.name); });
    // Several options for one GRES, such as --gpus with --gpus-per-node, describe the same devices.
    for (const auto& [name, type, count, per] : request.gres) {
        const int tasks = std::max(request.tasks, size.nodes * std::max(1, request.tasksPerNode));
        const int sockets = size.nodes * std::max(1, request.socketsPerNode);
        const int multiplier = per == Job ? 1 : per == Node ? size.nodes : per == Socket ? sockets : tasks;
        const auto typedName = type.empty() ? name : fmt::format("{}:{}", name, type);
        size.gres.set(typedName, std::max(size.gres[typedName], count * multiplier));
    }
    // A count without a type includes the devices that are asked for by type. An exclusive job is given more.
    for (const auto& kind : config.gresTypes) {
        std::int64_t typedCount = 0;
        for (const auto& [name, amount] : size.gres.items)
            typedCount += name != kind && gresKind(name) == kind ? amount : 0;
        size.gres.set(kind, std::max({size.gres[kind], tres["gres/" + kind], typedCount}) - typedCount);
    }
    std::erase_if(size.gres.items, [](const Count& item) { return item.amount == 0; });
    request.licences = parseLicenceCounts(fields.text("Licenses")).value_or(Counts());
    std::erase_if(request.licences.items, [&](const Count& licence) { return !config.licences.has(licence.name); });
}

JobRequest readJobRequest(const Fields& fields, const ObservedJob& job)
{
    JobRequest request;
    request.name = std::string(fields.raw("JobName"));
    request.user = std::string(textBeforeAny(fields.raw("UserId"), "("));
    for (const auto& [key, member] :
         {std::pair<const char*, std::string JobRequest::*>("Account", &JobRequest::account),
          {"Partition", &JobRequest::partition},
          {"Comment", &JobRequest::comment},
          {"WorkDir", &JobRequest::workDirectory},
          {"ReqNodeList", &JobRequest::requiredNodes},
          {"ExcNodeList", &JobRequest::excludedNodes},
          {"QOS", &JobRequest::qos},
          {"Reservation", &JobRequest::reservation},
          {"Features", &JobRequest::constraint}})
        request.*member = fields.text(key);
    request.group = textBeforeAny(fields.raw("GroupId"), "(");
    request.timeLimit = parseExactTimeLimit(fields.raw("TimeLimit")).value_or(unlimited);
    request.tmpDiskMb = parseReportedAmount(fields.raw("MinTmpDiskNode"), BinaryUnit::Mega);
    request.deadline = fields.time("Deadline");
    request.mcsLabel = fields.text("MCS_label");
    // An asterisk marks the user's default.
    request.wckey = fields.raw("WCKey").starts_with('*') ? "" : fields.text("WCKey");
    readPlacementOptions(fields, request);
    request.hold = job.hold != Hold::None;
    request.requeue = fields.number("Requeue") != 0;
    request.kind = fields.number("BatchFlag") == 0 ? JobKind::Allocation : JobKind::Batch;
    // In releases that have an Exclusive column, every ordinary job has OverSubscribe=NO. Only in earlier ones does NO
    // mean `--exclusive`.
    const auto exclusive = fields.raw("Exclusive");
    request.exclusive = exclusive.empty() ? fields.raw("OverSubscribe") == "NO" || fields.raw("OverSubscribe") == "TOPO"
                                          : exclusive == "NODE" || exclusive == "TOPO";
    request.oversubscribe = fields.raw("OverSubscribe") == "YES";
    constexpr auto maxNice = std::numeric_limits<int>::max();
    request.nice = static_cast<int>(std::clamp<std::int64_t>(fields.number("Nice").value_or(0), -maxNice, maxNice));

    // A started job that became eligible after its submission gets that time as its begin time, whatever delayed it.
    const auto eligible = fields.time("EligibleTime");
    if (job.reason == WaitReason::BeginTime || (job.hasStarted() && eligible > job.submitted + Seconds(1)))
        request.begin = eligible;
    // If a pending job shows a reason other than BeginTime, its begin time appears as an expected start without nodes.
    const bool isDelayed = job.hold != Hold::None || !job.dependencies.list.empty() || job.start == eligible;
    if (!request.begin && job.state == JobState::Pending && isDelayed && job.nodes.empty()
        && job.start > job.submitted + Seconds(1))
        request.begin = job.start;
    // Rebuild the text of `--dependency`, by dropping each `(unfulfilled)` and `(failed)`.
    const auto dependencies = formatDependencies(job.dependencies);
    for (const auto part : job.dependencies.list.empty() ? std::vector<std::string_view>() : split(dependencies, ')'))
        request.dependency += textBeforeAny(part, "(");
    return request;
}

} // namespace

Result<ObservedJob> readJob(const Fields& fields, StateSource source, const ClusterConfig& config)
{
    ObservedJob job;
    TRY(readIdentity(fields, job));
    TRY(readStateAndTimes(fields, source, config, job));

    const auto tres = readJobTres(fields);
    auto request = readJobRequest(fields, job);
    auto& terms = job.terms;
    readSize(fields, tres, job.hasStarted(), request, terms.size);
    if (hasDefaultMemoryPerGpu(fields, config)) {
        request.memoryPerNodeMb = request.memoryPerCpuMb = 0;
        request.allMemory = false;
    }
    readResources(fields, tres, config, request, terms.size);
    terms.partition = request.partition;
    terms.timeLimit = request.timeLimit.value_or(unlimited);
    terms.priority = static_cast<std::uint32_t>(fields.number("Priority").value_or(0));
    terms.account = request.account;
    terms.qos = request.qos;
    terms.billing = tres.has("billing") ? tres["billing"] : terms.size.cpus;
    if (const auto partitions = listItems(request.partition); partitions.size() > 1) {
        for (const auto& partition : partitions)
            terms.candidatePartitions.push_back({partition, terms.size, terms.timeLimit});
    }
    job.request = std::make_shared<const JobRequest>(std::move(request));
    return job;
}

} // namespace toroid
