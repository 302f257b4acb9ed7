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

/// Gives each node one task, and then fills the nodes in order as far as their CPUs allow.
std::vector<int> tasksOnNodes(const JobRequest& request, const std::vector<NodeSlots>& nodeSlots)
{
    std::vector<int> counts;
    int tasksLeft = request.tasks - static_cast<int>(nodeSlots.size());
    for (const auto& node : nodeSlots) {
        const int maxTasks = request.tasksPerNode > 0
                                 ? request.tasksPerNode
                                 : std::max(1, static_cast<int>(node.cpus.size()) / request.cpusPerTask);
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
    if (job.arrayTask)
        addArray(variables, *job.arrayTask, job);
    if (request.kind == JobKind::Batch)
        variables.set({"PROCID", "LOCALID"}, 0);

    auto environment = variables.take();
    environment["TOROID_JOB"] = job.label();
    if (!nodeSlots.empty())
        overlay(environment, nodeVariables(nodeSlots.front(), 0, config));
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
