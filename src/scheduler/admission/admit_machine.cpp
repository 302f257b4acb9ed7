// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_merge.h"
#include "cluster/batch_host.h"
#include "cluster/gpu_devices.h"
#include "scheduler/admission/admission_context.h"
#include "scheduler/admission/job_admission.h"
#include "scheduler/machine/block_manager.h"
#include "scheduler/machine/reserved_cables.h"
#include "scheduler/machine/step_manager.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/basic_priority.h"
#include "scheduler/priority/preemption.h"
#include "scheduler/tables/usage_changes.h"

namespace toroid {
namespace {

Result<NodeStatus> statusAfter(const UpdateNodes& command, int node, const Admission& admission)
{
    const auto& state = admission.state;
    const auto& name = admission.config.nodes[node].name;
    auto status = state.statusOf(node);
    const auto action = command.action;
    if (action == NodeAction::Future) {
        if (state.occupiedNodes().contains(node))
            return failBecause("Requested nodes are busy", "jobs run on {}; drain it first", name);
        return NodeStatus{.future = true};
    }
    if (takesOutOfService(action)) {
        // As in Slurm, DRAIN and FAIL replace each other. An invalid node stays drained.
        return NodeStatus{.down = status.down || action == NodeAction::Down,
                          .drain = action == NodeAction::Drain
                                   || (status.drain && (action == NodeAction::Down || status.invalid)),
                          .reason = command.reason,
                          .setBy = admission.actor.name,
                          .since = state.now,
                          .invalid = status.invalid,
                          .fail = action == NodeAction::Fail || (status.fail && action == NodeAction::Down)};
    }
    if (status.invalid)
        return failBecause("Invalid node state specified",
                           "{} has less than is configured; mend the files and reconfigure", name);
    if ((action == NodeAction::Resume && status.takesJobs())
        || (action == NodeAction::Undrain && !status.drain && !status.fail))
        return failBecause("Invalid node state specified", "{} is {}, so there is nothing to undo", name,
                           nameOf(state.stateOf(node)));
    status.drain = status.fail = false;
    const bool staysDown = action == NodeAction::Undrain && status.down;
    return staysDown ? status : NodeStatus();
}

Result<> checkJobSurvivesReconfigure(const Job& job, const ClusterConfig& before, const ClusterConfig& after)
{
    const auto shapeOf = [](const ClusterConfig& config) {
        return std::pair(config.torus ? config.torus->shape : TorusShape(), config.computeNodesPerNode());
    };
    const auto& nodes = job.allocation.resources.nodes;
    if (shapeOf(after) != shapeOf(before))
        return fail("the torus can't change its shape while job {} waits or runs", job.label());
    if (std::ranges::none_of(after.partitions, [&](const Partition& partition) { return job.isIn(partition.name); }))
        return failBecause("Partition is in use", "the new configuration drops {}, which job {} is in",
                           job.terms.partition, job.label());
    if (after.nodes.renumbered(nodes, before.nodes).count() != nodes.count())
        return fail("the new configuration drops some of {}, where job {} runs", before.nodes.format(nodes),
                    job.label());
    return {};
}

/// Replaces the modes among `features` with the node's own, because only the node features plugin may change those.
Words withModesOf(const NodeConfig& node, Words features, const ModeConfig& modes)
{
    const auto isMode = [&](const std::string& feature) { return modes.groupOf(feature) != nullptr; };
    std::erase_if(features, isMode);
    std::ranges::copy_if(node.features, std::back_inserter(features), isMode);
    return features;
}

/// Refuses a change that would leave a shared node with less than its jobs hold.
Result<> checkSharedNodesKeepEnough(const ClusterState& state, const NodeTable& after)
{
    for (const auto& share : state.index.busy.shares) {
        const auto& oldNode = state.config->nodes[share.node];
        // The node exists in `after`, because a change that drops a job's node has been refused already.
        const auto& node = after[after.find(oldNode.name).value_or(0)];
        const auto hasEnoughGres = [&](const Count& gres) { return gres.amount <= node.gres[gres.name]; };
        if (node.effectiveCpus() < share.cpus
            || node.effectiveMemoryMb() < std::min(share.memoryMb, oldNode.effectiveMemoryMb())
            || !std::ranges::all_of(share.gres.items, hasEnoughGres))
            return failBecause("Requested nodes are busy", "the jobs on {} use more than it would have; drain it first",
                               oldNode.name);
    }
    return {};
}

JobResized billedResize(const Bitset& failedNodes, const Job& job, const ClusterState& state)
{
    auto fact = resizeWithout(failedNodes, job, *state.config);
    if (const auto* partition = state.findPartition(job.terms.partition))
        fact.billing = std::min(fact.billing, billingOf(*job.request, fact.size, *partition, *state.config));
    return fact;
}

} // namespace

void failJobsOn(const Bitset& nodes, Admission& admission)
{
    const auto& state = admission.state;
    for (const auto* list : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *list) {
            const auto& job = state.job(id);
            const auto* block = state.findBlock(job.allocation.block);
            if (!nodes.intersects(block != nullptr ? block->footprint.midplanes : job.allocation.resources.nodes))
                continue;
            if (survivesFailureOf(nodes, job, state))
                admission.facts.emplace_back(billedResize(nodes, job, state));
            else
                addFailure(admission.facts, job, JobState::NodeFail, state.now);
        }
    }
    for (auto block : state.blocks) {
        if (block.isActive() && block.footprint.midplanes.intersects(nodes)) {
            block.setFree();
            admission.facts.emplace_back(BlockChanged{std::move(block)});
        }
    }
}

void resizeWaitingJobs(const std::vector<Partition>& partitions, const ClusterConfig& config, const Hardware& hardware,
                       Admission& admission)
{
    for (const JobId id : admission.state.index.queue) {
        const auto& job = admission.state.job(id);
        auto terms = job.terms;
        bool sizeChanged = false;
        const auto resize = [&](const std::string& name, JobSize& size) {
            if (const auto partition = std::ranges::find(partitions, name, &Partition::name);
                partition != partitions.end()) {
                const auto newSize = sizeFor(*job.request, *partition, config, hardware).value_or(size);
                sizeChanged = std::exchange(size, newSize) != newSize || sizeChanged;
            }
        };
        resize(terms.candidatePartitions.empty() ? terms.partition : terms.candidatePartitions.front().partition,
               terms.size);
        for (auto& option : terms.candidatePartitions)
            resize(option.partition, option.size);
        if (sizeChanged)
            admission.facts.emplace_back(JobChanged{id, job.request, std::move(terms)});
    }
}

Result<> admitCommand(const UpdateNodes& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change nodes"));
    const auto nodes =
        TRY(withErrorContext("Invalid node name specified", admission.config.nodes.parse(command.nodes)));
    if (takesOutOfService(command.action) && trimmed(command.reason).empty())
        return fail("You must specify a reason when DOWNING or DRAINING a node. Request denied");

    std::vector<NodesChanged> changes;
    for (const int node : nodes) {
        const auto status = TRY(statusAfter(command, node, admission));
        if (changes.empty() || changes.back().status != status)
            changes.push_back({{}, status});
        changes.back().nodes.insert(node);
    }
    admission.facts.assign(changes.begin(), changes.end());
    if (command.action == NodeAction::Down)
        failJobsOn(nodes, admission);
    if (const auto& requests = admission.state.activity.powerDownRequests;
        command.action == NodeAction::Resume && requests.intersects(nodes))
        admission.facts.emplace_back(PowerDownRequested{requests - nodes});
    return {};
}

Result<> admitCommand(const EditNodes& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change nodes"));
    const auto& table = admission.config.nodes;
    for (const auto& gres : command.gres.value_or(Counts()).items) {
        if (const auto name = gres.name.substr(0, gres.name.find(':')); !contains(admission.config.gresTypes, name))
            return failBecause("Invalid generic resource (gres) specification", "{} is not in GresTypes",
                               excerpt(name));
        if (gres.name == hbmGres && admission.config.modes.isKnl)
            return failBecause("Invalid generic resource (gres) specification", "hbm follows the MCDRAM mode");
    }
    auto list = table.list();
    for (const int node : TRY(withErrorContext("Invalid node name specified", table.parse(command.nodes)))) {
        if (command.features)
            list[node].features = withModesOf(list[node], listItems(*command.features), admission.config.modes);
        list[node].gres = command.gres.value_or(list[node].gres);
        if (admission.config.modes.isKnl && table[node].gres.has(hbmGres))
            list[node].gres.set(hbmGres, table[node].gres[hbmGres]);
        listGpuDevices(list[node], table[node].gpuDevices);
        list[node].weight = command.weight.value_or(list[node].weight);
    }
    const auto config = std::make_shared<ClusterConfig>(admission.config);
    config->nodes = NodeTable(std::move(list), table.coordinateDigits());
    TRY(checkSharedNodesKeepEnough(admission.state, config->nodes));
    admission.facts.emplace_back(Configured{.config = config, .changesOnlyNodeAttributes = true});
    resizeWaitingJobs(admission.state.partitions, *config, *Hardware::of(config), admission);
    return {};
}

Result<> admitCommand(const UpdatePartition& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change partitions"));
    const auto* existing = admission.state.findPartition(command.name);
    const bool isDuplicateOrMissing = command.create ? existing != nullptr : existing == nullptr;
    if (command.name.empty() || command.name.find(',') != std::string::npos || isDuplicateOrMissing) {
        return failBecause("Invalid partition name specified", "'{}' {}", excerpt(command.name),
                           existing != nullptr ? "exists already"
                           : command.create    ? "is empty or has a comma"
                                               : "doesn't exist");
    }
    const auto before = existing != nullptr ? *existing : Partition{.name = command.name};
    auto partition = TRY(
        withErrorContext("Invalid node name specified", command.settings.appliedTo(before, admission.config.nodes)));
    if (!partition.topology.empty() && admission.config.findTopology(partition.topology) == nullptr)
        return failBecause("Requested topology configuration is not available", "topology.yaml has no '{}'",
                           excerpt(partition.topology));
    const auto& accounting = admission.config.accounting;
    if (partition.qos != before.qos && !partition.qos.empty() && !accounting.qos.empty()
        && accounting.findQos(partition.qos) == nullptr)
        return failBecause("Invalid qos specification", "there is no QOS {}", excerpt(partition.qos));
    resizeWaitingJobs({partition}, admission.config, admission.hardware, admission);
    admission.facts.emplace_back(PartitionChanged{std::move(partition)});
    return {};
}

Result<> admitCommand(const DeletePartition& command, Admission& admission)
{
    TRY(admission.requireAdministrator("delete partitions"));
    if (admission.state.findPartition(command.name) == nullptr)
        return failBecause("Invalid partition name specified", "'{}' doesn't exist", excerpt(command.name));
    for (const auto* job : admission.state.jobs.all()) {
        if (!job->isFinished() && job->isIn(command.name))
            return failBecause("Partition is in use", "job {} is in it", job->label());
    }
    admission.facts.emplace_back(PartitionDeleted{command.name});
    return {};
}

Result<> admitCommand(const Reconfigure& command, Admission& admission)
{
    TRY(admission.requireAdministrator("reconfigure"));
    const auto config = TRY(keepDynamicNodes(*command.config, admission));
    // No configuration file sets these three, so they keep their present values.
    config->scheduler.policy = admission.config.scheduler.policy;
    config->execution.isReal = admission.config.execution.isReal;
    config->execution.drivesModes = admission.config.execution.drivesModes;
    config->accounting = keepSacctmgrChanges(admission.config.accounting, config->accounting).accounting;
    for (const auto* job : admission.state.jobs.all()) {
        if (!job->isFinished())
            TRY(checkJobSurvivesReconfigure(*job, admission.config, *config));
    }
    TRY(checkSharedNodesKeepEnough(admission.state, config->nodes));
    TRY(checkHeldSwitchResourcesRemain(admission.state, *config));
    const auto hardware = Hardware::of(config);
    admission.facts.emplace_back(Configured{config});
    Bitset dynamicNodes;
    for (int node = 0; node < config->nodes.count(); ++node) {
        if (!config->nodes[node].dynamicSettings.empty())
            dynamicNodes.insert(node);
    }
    keepNodeStatuses(dynamicNodes, *config, admission);
    syncBlocksWithConfig(*config, *hardware, admission.state, admission.facts);
    syncReservationsWithConfig(*config, *hardware, admission.state, admission.facts);
    TRY(keepLayoutEdits(*config, admission));
    resizeWaitingJobs(config->partitions, *config, *hardware, admission);
    applyResetPeriodOf(*config, admission.state, admission.facts);
    std::ranges::move(renumberPrioritiesFor(*config, admission.state), std::back_inserter(admission.facts));
    return {};
}

} // namespace toroid
