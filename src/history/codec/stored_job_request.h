// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers of job options. See stored_fields.h for the rules.
namespace toroid::stored {

void fields(auto& field, Is<GresRequest> auto& gres)
{
    field(1, gres.name);
    field(2, gres.type);
    field(3, gres.count);
    field(4, gres.per);
}

void fields(auto& field, Is<GresRequestList> auto& list)
{
    field(1, list.items);
}

void fields(auto& field, Is<TaskOutcome> auto& outcome)
{
    field(1, outcome.index);
    field(2, outcome.runTime);
    field(3, outcome.exitCode);
}

void fields(auto& field, Is<HetComponent> auto& component)
{
    field(1, component.offset);
    field(2, component.count);
}

/// Add a new member at the end, with the next number.
void fields(auto& field, Is<JobRequest> auto& request)
{
    field(1, request.name);
    field(2, request.user);
    field(3, request.account);
    field(4, request.partition);
    field(5, request.comment);
    field(6, request.script);
    field(7, request.workDirectory);
    field(8, request.outputPattern);
    field(9, request.errorPattern);
    field(10, request.minNodes);
    field(11, request.maxNodes);
    field(12, request.tasks);
    field(13, request.tasksPerNode);
    field(14, request.cpusPerTask);
    field(15, request.overcommit);
    field(16, request.memoryPerNodeMb);
    field(17, request.memoryPerCpuMb);
    field(18, request.requiredNodes);
    field(19, request.excludedNodes);
    field(20, request.geometry);
    field(21, request.rotate);
    field(22, request.connections);
    field(23, request.timeLimit);
    field(24, request.begin);
    field(25, request.hold);
    field(26, request.requeue);
    field(27, request.emulatedRunTime);
    field(28, request.emulatedExitCode);
    field(29, request.kind);
    field(30, request.group);
    field(31, request.qos);
    field(32, request.reservation);
    field(33, request.constraint);
    field(34, request.allMemory);
    field(35, request.exclusive);
    field(36, request.oversubscribe);
    field(37, request.minCpusPerNode);
    field(38, request.socketsPerNode);
    field(39, request.coresPerSocket);
    field(40, request.threadsPerCore);
    field(41, request.gres);
    field(42, request.licences);
    field(43, request.switches);
    field(44, request.switchWait);
    field(45, request.minTime);
    field(46, request.nice);
    field(47, request.array);
    field(48, request.dependency);
    field(49, request.killOnInvalidDependency);
    field(50, request.images);
    field(51, request.reboot);
    field(52, request.sortsMemory);
    field(53, request.minKilohertz);
    field(54, request.maxKilohertz);
    field(55, request.network);
    field(56, request.arguments);
    field(57, request.inputPattern);
    field(58, request.appendsOutput);
    field(59, request.exports);
    field(60, request.taskOutcomes);
    field(61, request.tmpDiskMb);
    field(62, request.tasksPerSocket);
    field(63, request.tasksPerCore);
    field(64, request.specialisedCores);
    field(65, request.specialisedThreads);
    field(66, request.cpusPerGpu);
    field(67, request.tasksPerGpu);
    field(68, request.memoryPerGpuMb);
    field(69, request.gresBinding);
    field(70, request.nodeCounts);
    field(71, request.usesMinNodes);
    field(72, request.isContiguous);
    field(73, request.isSpread);
    field(74, request.segmentSize);
    field(75, request.exclusiveTo);
    field(76, request.preferredFeatures);
    field(77, request.deadline);
    field(78, request.wckey);
    field(79, request.mcsLabel);
    field(80, request.extra);
    field(81, request.isCpusPerTaskGiven);
    field(82, request.hasOneTaskPerSharedGpu);
    field(83, request.packsTasks);
    field(84, request.hetComponent);
    field(85, request.priority);
    field(86, request.mailEvents);
    field(87, request.mailUser);
    field(88, request.warningSignal);
    field(89, request.warningTime);
    field(90, request.warnsBatchShell);
    field(91, request.survivesNodeFailure);
    field(92, request.batchFeatures);
    field(93, request.licenceChoices);
    field(94, request.submittedReservation);
    fieldUnlessEmpty(field, 95, request.emulatedMemoryMb);
    fieldUnlessEmpty(field, 96, request.emulatedCpuPercent);
}

void fields(auto& field, Is<UpdateJob> auto& command)
{
    field(1, command.id);
    field(2, command.name);
    field(3, command.comment);
    field(4, command.partition);
    field(5, command.timeLimit);
    field(6, command.minNodes);
    field(7, command.maxNodes);
    field(8, command.priority);
    field(9, command.account);
    field(10, command.qos);
    field(11, command.reservation);
    field(12, command.constraint);
    field(13, command.dependency);
    field(14, command.requiredNodes);
    field(15, command.excludedNodes);
    field(16, command.begin);
    field(17, command.minTime);
    field(18, command.nice);
    field(19, command.arrayThrottle);
    field(20, command.requeue);
    field(21, command.tmpDiskMb);
    field(22, command.gresPerJob);
    field(23, command.gresPerNode);
    field(24, command.gresPerSocket);
    field(25, command.gresPerTask);
    field(26, command.cpusPerGpu);
    field(27, command.memoryPerGpuMb);
    field(28, command.specialisedCores);
    field(29, command.specialisedThreads);
    field(30, command.nodeCounts);
    field(31, command.isContiguous);
    field(32, command.preferredFeatures);
    field(33, command.mcsLabel);
    field(34, command.deadline);
    field(35, command.wckey);
    field(36, command.extra);
    field(37, command.mailEvents);
    field(38, command.mailUser);
}

} // namespace toroid::stored
