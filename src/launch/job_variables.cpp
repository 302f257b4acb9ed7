// SPDX-License-Identifier: GPL-3.0-only
#include "launch/job_variables.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unistd.h>

namespace toroid {
namespace {

/// Collects variables whose names begin with `SLURM_`.
class Variables {
public:
    /// Sets SLURM_NAME for each of the names, unless the value is empty or 0.
    void setIfGiven(std::initializer_list<std::string_view> names, const auto& value)
    {
        if (value != std::remove_cvref_t<decltype(value)>())
            set(names, value);
    }

    void set(std::initializer_list<std::string_view> names, const auto& value)
    {
        for (const auto name : names)
            m_variables[fmt::format("SLURM_{}", name)] = fmt::format("{}", value);
    }

    [[nodiscard]] Environment take() { return std::move(m_variables); }

private:
    Environment m_variables;
};

int tasksThatFit(const JobRequest& request, const NodeSlots& node)
{
    const auto tasksForCpus = std::ssize(node.cpus) / request.cpusPerTask;
    std::int64_t gpusPerTask = 0;
    for (const auto& gres : request.gres)
        gpusPerTask += gres.per == GresRequest::Per::Task && isGpu(gres.name) ? gres.count : 0;
    const auto tasksForGpus = gpusPerTask > 0           ? std::ssize(node.gpus) / gpusPerTask
                              : request.tasksPerGpu > 0 ? std::ssize(node.gpus) * request.tasksPerGpu
                                                        : tasksForCpus;
    return static_cast<int>(std::min(tasksForCpus, tasksForGpus));
}

/// Gives each node one task, and then fills the nodes in order as far as their CPUs allow.
std::vector<int> tasksOnNodes(const JobRequest& request, const std::vector<NodeSlots>& nodeSlots)
{
    std::vector<int> counts;
    int tasksLeft = request.tasks - static_cast<int>(nodeSlots.size());
    for (const auto& node : nodeSlots) {
        const int maxTasks = request.tasksPerNode > 0 ? request.tasksPerNode : std::max(1, tasksThatFit(request, node));
        const int extraTasks = request.tasks > 0 ? std::clamp(tasksLeft, 0, maxTasks - 1) : maxTasks - 1;
        counts.push_back(1 + extraTasks);
        tasksLeft -= extraTasks;
    }
    return counts;
}

void addArray(Variables& variables, const ArrayTask& task, const Job& job)
{
    variables.set({"ARRAY_JOB_ID"}, task.arrayId);
    variables.set({"ARRAY_TASK_ID"}, task.index);
    const auto indexes = parseArraySpec(job.request->array).value_or(ArraySpec{{task.index}}).indexes;
    variables.set({"ARRAY_TASK_COUNT"}, indexes.size());
    variables.set({"ARRAY_TASK_MIN"}, indexes.front());
    variables.set({"ARRAY_TASK_MAX"}, indexes.back());
    const int stride = indexes.size() > 1 ? indexes[1] - indexes[0] : 1;
    const bool isEvenlySpaced =
        std::ranges::adjacent_find(indexes, [&](int previous, int next) { return next - previous != stride; })
        == indexes.end();
    variables.set({"ARRAY_TASK_STEP"}, isEvenlySpaced ? stride : 1);
}

void addGpuOptions(Variables& variables, const JobRequest& request)
{
    const auto gpusPer = [&](GresRequest::Per per) {
        Words items;
        for (const auto& gres : request.gres) {
            if (gres.per == per && isGpu(gres.name))
                items.push_back(fmt::format("{}{}{}", gres.type, gres.type.empty() ? "" : ":", gres.count));
        }
        return joined(items, ",");
    };
    variables.setIfGiven({"GPUS"}, gpusPer(GresRequest::Per::Job));
    variables.setIfGiven({"GPUS_PER_NODE"}, gpusPer(GresRequest::Per::Node));
    variables.setIfGiven({"GPUS_PER_SOCKET"}, gpusPer(GresRequest::Per::Socket));
    variables.setIfGiven({"GPUS_PER_TASK"}, gpusPer(GresRequest::Per::Task));
    variables.setIfGiven({"CPUS_PER_GPU"}, request.cpusPerGpu);
    variables.setIfGiven({"MEM_PER_GPU"}, request.memoryPerGpuMb);
    variables.setIfGiven({"NTASKS_PER_GPU"}, request.tasksPerGpu);
    variables.setIfGiven({"NTASKS_PER_SOCKET"}, request.tasksPerSocket);
    variables.setIfGiven({"NTASKS_PER_CORE"}, request.tasksPerCore);
}

/// Sets the variables for the shards or MPS shares that a job has on its first node.
void addGpuShares(Environment& environment, const NodeShare& share, const NodeConfig& node)
{
    std::int64_t shards = 0;
    for (std::size_t device = 0; device < std::min(share.parts.size(), node.gpuDevices.size()); ++device) {
        const auto& gpu = node.gpuDevices[device];
        const int shares = share.parts[device] % NodeShare::wholeGpu;
        if (shares > 0 && gpu.sharedGres.starts_with("mps"))
            environment["CUDA_MPS_ACTIVE_THREAD_PERCENTAGE"] =
                std::to_string(std::max(1, 100 * shares / std::max(1, gpu.shares)));
        else
            shards += shares;
    }
    if (shards > 0)
        environment["SLURM_SHARDS_ON_NODE"] = std::to_string(shards);
}

} // namespace

std::string foldCounts(const std::vector<int>& counts)
{
    Words groups;
    for (auto first = counts.begin(); first != counts.end();) {
        const auto end = std::find_if(first, counts.end(), [&](int count) { return count != *first; });
        groups.push_back(end - first > 1 ? fmt::format("{}(x{})", *first, end - first) : std::to_string(*first));
        first = end;
    }
    return joined(groups, ",");
}

Environment jobVariables(const Job& job, const ClusterState& state, const std::vector<NodeSlots>& nodeSlots)
{
    const auto& config = *state.config;
    const auto& request = *job.request;
    std::vector<int> cpus;
    std::ranges::transform(nodeSlots, std::back_inserter(cpus),
                           [](const NodeSlots& node) { return static_cast<int>(node.cpus.size()); });

    Variables variables;
    variables.set({"JOB_ID", "JOBID"}, job.arrayTask ? job.arrayTask->rawId : job.id);
    variables.set({"JOB_NAME"}, request.name);
    variables.set({"JOB_USER"}, request.user);
    variables.set({"JOB_UID"}, geteuid());
    variables.set({"JOB_GID"}, getegid());
    variables.set({"JOB_PARTITION"}, job.terms.partition);
    variables.set({"CLUSTER_NAME"}, config.name);

    variables.set({"JOB_NODELIST", "NODELIST"}, config.nodes.format(job.allocation.resources.nodes));
    variables.set({"JOB_NUM_NODES", "NNODES"}, job.size().computeNodes);
    variables.set({"JOB_CPUS_PER_NODE"}, foldCounts(cpus));
    variables.set({"TASKS_PER_NODE"}, foldCounts(tasksOnNodes(request, nodeSlots)));
    variables.setIfGiven({"NTASKS", "NPROCS"},
                         request.tasks > 0 ? request.tasks : request.tasksPerNode * job.size().computeNodes);
    variables.setIfGiven({"NTASKS_PER_NODE"}, request.tasksPerNode);
    variables.setIfGiven({"CPUS_PER_TASK"}, request.cpusPerTask);
    variables.setIfGiven({"MEM_PER_NODE"}, request.memoryPerNodeMb);
    variables.setIfGiven({"MEM_PER_CPU"}, request.memoryPerCpuMb);
    variables.setIfGiven({"JOB_ACCOUNT"}, job.terms.account);
    variables.setIfGiven({"JOB_QOS"}, job.terms.qos);
    variables.setIfGiven({"JOB_RESERVATION"}, request.reservation);
    variables.setIfGiven({"JOB_DEPENDENCY"}, request.dependency);
    variables.setIfGiven({"NETWORK"}, request.network);
    variables.setIfGiven({"RESTART_COUNT"}, job.restarts);
    addGpuOptions(variables, request);
    if (job.arrayTask)
        addArray(variables, *job.arrayTask, job);
    if (request.kind == JobKind::Batch)
        variables.set({"PROCID", "LOCALID"}, 0);

    auto environment = variables.take();
    environment["TOROID_JOB"] = job.label();
    if (!nodeSlots.empty())
        overlay(environment, nodeVariables(nodeSlots.front(), 0, config));
    if (const auto& shares = job.allocation.resources.shares; !shares.empty())
        addGpuShares(environment, shares.front(), config.nodes[shares.front().node]);
    return environment;
}

Environment stepVariables(const Step& step)
{
    Variables variables;
    variables.set({"STEP_ID", "STEPID"}, step.number);
    variables.set({"STEP_NODELIST"}, step.nodeList);
    variables.set({"STEP_NUM_NODES", "NNODES"}, step.computeNodes);
    variables.set({"STEP_NUM_TASKS", "NTASKS", "NPROCS"}, step.tasks);
    variables.setIfGiven({"STEP_TASKS_PER_NODE", "TASKS_PER_NODE"}, foldCounts(step.tasksPerNode));
    variables.setIfGiven({"NETWORK"}, step.network);
    return variables.take();
}

Environment nodeVariables(const NodeSlots& node, int nodeId, const ClusterConfig& config)
{
    Variables variables;
    variables.set({"NODEID"}, nodeId);
    variables.set({"CPUS_ON_NODE"}, node.cpus.size());
    variables.setIfGiven({"GPUS_ON_NODE"}, node.gpus.size());
    const auto gpus = fmt::format("{}", fmt::join(node.gpus, ","));
    variables.setIfGiven({"JOB_GPUS"}, gpus);
    auto environment = variables.take();
    environment["SLURMD_NODENAME"] = node.node;
    // An empty value hides the GPUs from a job that asked for none.
    if (contains(config.gresTypes, "gpu"))
        environment["CUDA_VISIBLE_DEVICES"] = environment["ROCR_VISIBLE_DEVICES"] = gpus;
    return environment;
}

bool isJobVariable(std::string_view name)
{
    return (name.starts_with("SLURM_") && name != "SLURM_CONF" && name != "SLURM_UMASK" && name != "SLURM_TIME_FORMAT")
           || name == "SLURMD_NODENAME" || name == "TOROID_JOB" || name.starts_with("TOROID_STEP");
}

} // namespace toroid
