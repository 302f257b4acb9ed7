// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers of the configuration. See stored_fields.h for the rules.
namespace toroid::stored {

void fields(auto& field, Is<TresWeight> auto& weight)
{
    field(1, weight.name);
    field(2, weight.weight);
}

void fields(auto& field, Is<SlurmVersion> auto& version)
{
    field(1, version.year);
    field(2, version.month);
}

void fields(auto& field, Is<UsageLimits> auto& limits)
{
    field(1, limits.runningJobs);
    field(2, limits.submittedJobs);
    field(3, limits.tres);
    field(4, limits.tresRunMinutes);
    field(5, limits.accruingJobs);
}

void fields(auto& field, Is<Limits> auto& limits)
{
    field(1, limits.wallPerJob);
    field(2, limits.tresPerJob);
    field(3, limits.perUser);
    field(4, limits.group);
    field(5, limits.perAccount);
    field(6, limits.tresPerNode);
    field(7, limits.minTresPerJob);
    field(8, limits.tresMinutesPerJob);
    field(9, limits.groupTresMinutes);
    field(10, limits.groupWall);
    field(11, limits.minPriorityToPlan);
}

void fields(auto& field, Is<Association> auto& association)
{
    field(1, association.account);
    field(2, association.user);
    field(3, association.parent);
    field(4, association.shares);
    field(5, association.isDefaultAccount);
    field(6, association.qos);
    field(7, association.defaultQos);
    field(8, association.limits);
    field(9, association.coordinators);
    field(10, association.partition);
    field(11, association.priority);
    field(12, association.description);
    field(13, association.organization);
    field(14, association.comment);
}

void fields(auto& field, Is<QosFlags> auto& flags)
{
    field(1, flags.enforceUsageThreshold);
    field(2, flags.noDecay);
    field(3, flags.noReserve);
    field(4, flags.overPartitionQos);
    field(5, flags.partitionMaxNodes);
    field(6, flags.partitionMinNodes);
    field(7, flags.partitionTimeLimit);
    field(8, flags.relative);
    field(9, flags.requiresReservation);
    field(10, flags.usageFactorSafe);
}

void fields(auto& field, Is<Qos> auto& qos)
{
    field(1, qos.name);
    field(2, qos.priority);
    field(3, qos.preempts);
    field(4, qos.preemptMode);
    field(5, qos.usageFactor);
    field(6, qos.denyOnLimit);
    field(7, qos.limits);
    field(8, qos.flags);
    field(9, qos.graceTime);
    field(10, qos.preemptExemptTime);
    field(11, qos.preemptsWithin);
    field(12, qos.limitFactor);
    field(13, qos.usageThreshold);
    field(14, qos.description);
}

void fields(auto& field, Is<AccountingUser> auto& user)
{
    field(1, user.name);
    field(2, user.defaultAccount);
    field(3, user.adminLevel);
}

void fields(auto& field, Is<AccountRecords> auto& records)
{
    field(1, records.associations);
    field(2, records.qos);
    field(3, records.users);
}

void fields(auto& field, Is<Enforcement> auto& enforcement)
{
    field(1, enforcement.associations);
    field(2, enforcement.limits);
    field(3, enforcement.qos);
}

void fields(auto& field, Is<Accounting> auto& accounting)
{
    field(1, accounting.associations);
    field(2, accounting.qos);
    field(3, accounting.enforceAssociations);
    field(4, accounting.enforceLimits);
    field(5, accounting.enforceQos);
    field(6, accounting.trackedTres);
    field(7, accounting.enforceSafe);
    field(8, accounting.records);
    field(9, accounting.recordsAsRead);
    field(10, accounting.postponedEnforcement);
}

void fields(auto& field, Is<PriorityConfig> auto& priority)
{
    field(1, priority.multifactor);
    field(2, priority.ageWeight);
    field(3, priority.fairShareWeight);
    field(4, priority.jobSizeWeight);
    field(5, priority.partitionWeight);
    field(6, priority.qosWeight);
    field(7, priority.tresWeights);
    field(8, priority.maxAge);
    field(9, priority.decayHalfLife);
    field(10, priority.calculationPeriod);
    field(11, priority.favorSmall);
    field(12, priority.billsLargestTres);
    field(13, priority.fairTree);
    field(14, priority.associationWeight);
    field(15, priority.usageResetPeriod);
    field(16, priority.dampeningFactor);
    field(17, priority.accruesAlways);
    field(18, priority.sizeIsRelativeToTime);
    field(19, priority.calculatesRunningJobs);
    field(20, priority.isDepthOblivious);
    field(21, priority.onlyIncreases);
    field(22, priority.billsLargestTresPlusGres);
    field(23, priority.weighsPlainAssociation);
    field(24, priority.weighsPlainPartition);
    field(25, priority.weighsPlainQos);
    field(26, priority.weighsPlainTres);
}

void fields(auto& field, Is<PreemptionRules> auto& rules)
{
    field(1, rules.exemptTime);
    field(2, rules.preemptsWithinQos);
    field(3, rules.needsHigherPriority);
    field(4, rules.youngestFirst);
    field(5, rules.reclaimsLicences);
    field(6, rules.minExemptPriority);
}

void fields(auto& field, Is<OverSubscribe> auto& overSubscribe)
{
    field(1, overSubscribe.mode);
    field(2, overSubscribe.jobs);
}

void fields(auto& field, Is<MemoryRule> auto& rule)
{
    field(1, rule.megabytes);
    field(2, rule.perCpu);
}

void fields(auto& field, Is<Access> auto& access)
{
    field(1, access.allowAccounts);
    field(2, access.denyAccounts);
    field(3, access.allowGroups);
    field(4, access.allowQos);
    field(5, access.denyQos);
}

void fields(auto& field, Is<GpuDefaults> auto& defaults)
{
    field(1, defaults.cpus);
    field(2, defaults.memoryMb);
}

void fields(auto& field, Is<SelectConfig> auto& select)
{
    field(1, select.plugin);
    field(2, select.unit);
    field(3, select.tracksMemory);
    field(4, select.leastLoadedFirst);
    field(5, select.defaultMemory);
    field(6, select.maxMemory);
    field(7, select.gpuDefaults);
    field(8, select.hasOneTaskPerCore);
    field(9, select.enforcesGresBinding);
    field(10, select.sharesMaySpanGpus);
    field(11, select.leastLoadedGpuFirst);
    field(12, select.jobsMaySpecialise);
    field(13, select.packsTasks);
    field(14, select.packsSerialJobsAtEnd);
}

void fields(auto& field, Is<McsConfig> auto& mcs)
{
    field(1, mcs.plugin);
    field(2, mcs.select);
    field(3, mcs.isEnforced);
    field(4, mcs.groups);
}

void fields(auto& field, Is<Switch> auto& networkSwitch)
{
    field(1, networkSwitch.name);
    field(2, networkSwitch.nodes);
    field(3, networkSwitch.switches);
    field(4, networkSwitch.level);
    field(5, networkSwitch.linkSpeed);
}

void fields(auto& field, Is<Triple> auto& triple)
{
    field(1, triple.x);
    field(2, triple.y);
    field(3, triple.z);
}

void fields(auto& field, Is<Placement> auto& placement)
{
    field(1, placement.size);
    field(2, placement.seed);
    field(3, placement.spacing);
}

void fields(auto& field, Is<Domain> auto& domain)
{
    field(1, domain.name);
    field(2, domain.nodes);
    field(3, domain.size);
    field(4, domain.placements);
}

void fields(auto& field, Is<Topology> auto& topology)
{
    field(1, topology.name);
    field(2, topology.kind);
    field(3, topology.isDefault);
    field(4, topology.switches);
    field(5, topology.domains);
    field(6, topology.blockSizes);
}

void fields(auto& field, Is<UserGroup> auto& group)
{
    field(1, group.name);
    field(2, group.members);
}

void fields(auto& field, Is<ConfigValue> auto& setting)
{
    field(1, setting.key);
    field(2, setting.value);
}

void fields(auto& field, Is<NodeStatus> auto& status)
{
    field(1, status.down);
    field(2, status.drain);
    field(3, status.future);
    field(4, status.reason);
    field(5, status.setBy);
    field(6, status.since);
    field(7, status.invalid);
    field(8, status.fail);
}

void fields(auto& field, Is<FrontEndSettings> auto& frontEnd)
{
    field(1, frontEnd.name);
    field(2, frontEnd.initialStatus);
    field(3, frontEnd.allowUsers);
    field(4, frontEnd.denyUsers);
    field(5, frontEnd.allowGroups);
    field(6, frontEnd.denyGroups);
}

void fields(auto& field, Is<GpuDevice> auto& device)
{
    field(1, device.gres);
    field(2, device.sockets);
    field(3, device.sharedGres);
    field(4, device.shares);
}

void fields(auto& field, Is<NodeConfig> auto& node)
{
    field(1, node.name);
    field(2, node.cpus);
    field(3, node.sockets);
    field(4, node.coresPerSocket);
    field(5, node.threadsPerCore);
    field(6, node.memoryMb);
    field(7, node.weight);
    field(8, node.features);
    field(9, node.gres);
    field(10, node.tmpDiskMb);
    field(11, node.unconsumedGres);
    field(12, node.gpuDevices);
    field(13, node.specialisedCores);
    field(14, node.specialisedMemoryMb);
    field(15, node.isCloud);
    field(16, node.dynamicSettings);
}

void fields(auto& field, Is<PowerSavingTimes> auto& times)
{
    field(1, times.suspendTime);
    field(2, times.suspendTimeout);
    field(3, times.resumeTimeout);
}

template <Is<Partition, PartitionSettings> T>
void fields(auto& field, T& partition)
{
    if constexpr (Is<T, Partition>)
        field(1, partition.name);
    field(2, partition.nodes);
    field(3, partition.state);
    field(4, partition.isDefault);
    field(5, partition.hidden);
    field(6, partition.maxTime);
    field(7, partition.defaultTime);
    field(8, partition.minNodes);
    field(9, partition.maxNodes);
    field(10, partition.priorityTier);
    field(11, partition.priorityJobFactor);
    field(12, partition.overSubscribe);
    field(13, partition.rootOnly);
    field(14, partition.qos);
    field(15, partition.billingWeights);
    field(16, partition.disableRootJobs);
    field(17, partition.overTimeLimit);
    field(18, partition.preemptMode);
    field(19, partition.defaultMemory);
    field(20, partition.maxMemory);
    field(27, partition.topology);
    field(28, partition.billingWeightsText);
    field(29, partition.exclusiveUser);
    field(30, partition.exclusiveTopology);
    field(31, partition.leastLoadedFirst);
    field(32, partition.maxCpusPerNode);
    field(33, partition.maxCpusPerSocket);
    field(34, partition.powerSaving);
    field(35, partition.graceTime);
    if constexpr (Is<T, Partition>) {
        field(21, partition.access);
        field(36, partition.gpuDefaults);
    } else {
        field(22, partition.allowAccounts);
        field(23, partition.denyAccounts);
        field(24, partition.allowGroups);
        field(25, partition.allowQos);
        field(26, partition.denyQos);
        field(37, partition.defaultCpusPerGpu);
        field(38, partition.defaultMemoryPerGpuMb);
        field(39, partition.exclusiveNode);
    }
}

void fields(auto& field, Is<SchedulerConfig> auto& scheduler)
{
    field(1, scheduler.policy);
    field(2, scheduler.backfill);
    field(3, scheduler.defer);
    field(4, scheduler.quickDepth);
    field(5, scheduler.mainInterval);
    field(6, scheduler.mainMaxStarts);
    field(7, scheduler.backfillInterval);
    field(8, scheduler.backfillWindow);
    field(9, scheduler.backfillResolution);
    field(10, scheduler.backfillDepth);
    field(11, scheduler.backfillMaxStarts);
    field(12, scheduler.holdsNewJobs);
    field(13, scheduler.partitionDepth);
    field(14, scheduler.batchDelay);
    field(15, scheduler.minIntervalMicroseconds);
    field(16, scheduler.backfillDepthPerPartition);
    field(17, scheduler.backfillDepthPerUser);
    field(18, scheduler.backfillMinAgeToReserve);
    field(19, scheduler.maxSwitchWait);
    field(20, scheduler.killsInvalidDependencies);
    field(21, scheduler.runsMainPass);
    field(22, scheduler.defersBatchJobs);
    field(23, scheduler.stopsAtAssociationLimit);
    field(24, scheduler.maxArrayTasks);
    field(25, scheduler.backfillDepthPerUserAndPartition);
    field(26, scheduler.backfillDepthPerAssociation);
    field(27, scheduler.backfillPlansPerPartition);
    field(28, scheduler.backfillMinPriorityToPlan);
    field(29, scheduler.backfillPlansPerArray);
    field(30, scheduler.backfillPlansLicences);
    field(31, scheduler.backfillPlansInFirstPartition);
    field(32, scheduler.backfillPrefersBusyNodes);
    field(33, scheduler.hetJobPriority);
    field(34, scheduler.actsOnWholeHetJob);
    field(35, scheduler.gangScheduling);
    field(36, scheduler.timeSlice);
    field(37, scheduler.plansByCount);
}

void fields(auto& field, Is<AlternativeImage> auto& alternative)
{
    field(1, alternative.image);
    field(2, alternative.groups);
}

void fields(auto& field, Is<BlockDefinition> auto& definition)
{
    field(1, definition.footprint);
    field(2, definition.images);
    field(3, definition.isImplicit);
}

void fields(auto& field, Is<ControlSystemConfig> auto& control)
{
    field(1, control.bootTime);
    field(2, control.prologTime);
    field(3, control.epilogTime);
    field(4, control.bootFailurePercent);
    field(5, control.reusesBlocks);
    field(6, control.missingBoards);
}

void fields(auto& field, Is<TorusConfig> auto& torus)
{
    field(1, torus.shape.size);
    field(2, torus.computeNodesPerMidplane);
    field(3, torus.computeNodesPerBoard);
    field(4, torus.ioNodesPerMidplane);
    field(5, torus.defaultConnections);
    field(6, torus.denyPassthrough);
    field(8, torus.dimensions);
    field(9, torus.coresPerComputeNode);
    field(10, torus.layout);
    field(11, torus.allowsSubBlocks);
    field(12, torus.isSubMidplaneSystem);
    field(13, torus.maxFailedPercent);
    field(14, torus.rebootQos);
    field(15, torus.defaultImages);
    field(16, torus.alternativeImages);
    field(17, torus.blocks);
    field(18, torus.bridgeLogFile);
    field(19, torus.bridgeLogLevel);
    field(20, torus.controlSystem);
}

void fields(auto& field, Is<HwlocFile> auto& file)
{
    field(1, file.nodes);
    field(2, file.path);
}

void fields(auto& field, Is<ConfigFile> auto& file)
{
    field(1, file.path);
    field(2, file.text);
}

void fields(auto& field, Is<InitialStatus, NodesChanged> auto& change)
{
    field(1, change.nodes);
    field(2, change.status);
}

void fields(auto& field, Is<ClusterConfig> auto& config)
{
    field(1, config.name);
    field(2, config.slurmUser);
    field(3, config.firstJobId);
    field(4, config.maxJobCount);
    field(5, config.minJobAge);
    field(6, config.enforcePartitionLimits);
    field(7, config.scheduler);
    field(8, config.nodes);
    field(9, config.initialStatuses);
    field(10, config.partitions);
    field(11, config.torus);
    field(12, config.files);
    field(13, config.anyPartitionSuffices);
    field(14, config.maxArraySize);
    field(15, config.disableRootJobs);
    field(16, config.requeuesJobs);
    field(17, config.overTimeLimit);
    field(18, config.select);
    field(19, config.priority);
    field(20, config.preemptType);
    field(21, config.preemptMode);
    field(22, config.accounting);
    field(23, config.gresTypes);
    field(24, config.licences);
    field(25, config.switches);
    field(26, config.groups);
    field(27, config.frontEnds);
    field(28, config.values);
    field(29, config.modes);
    field(30, config.isDragonfly);
    field(31, config.sortsMemory);
    field(32, config.hwlocFiles);
    field(33, config.layouts);
    field(34, config.forwardingWidth);
    field(35, config.power);
    field(36, config.execution);
    field(37, config.adapters);
    field(38, config.topologies);
    field(39, config.unmodelled);
    field(40, config.frontEndSettings);
    field(41, config.slurmVersion);
    field(42, config.mcs);
    field(43, config.maxNodeCount);
    field(44, config.reservationOverrun);
    field(45, config.epilogTime);
    field(46, config.completeWait);
    field(47, config.preemption);
}

} // namespace toroid::stored
