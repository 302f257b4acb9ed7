// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers for real jobs, network adapters and the programs that change node modes. See stored_fields.h for
/// the rules.
namespace toroid::stored {

void fields(auto& field, Is<Confinement> auto& confinement)
{
    field(1, confinement.usesCgroups);
    field(2, confinement.bindsTasks);
    field(3, confinement.cores);
    field(4, confinement.memory);
    field(5, confinement.swap);
    field(6, confinement.devices);
    field(7, confinement.ramPercent);
    field(8, confinement.swapPercent);
    field(9, confinement.leastRamMb);
    field(10, confinement.gpuFiles);
}

void fields(auto& field, Is<ExecutionConfig> auto& execution)
{
    field(1, execution.isReal);
    field(2, execution.drivesModes);
    field(3, execution.launcher);
    field(4, execution.killWait);
    field(5, execution.prolog);
    field(6, execution.epilog);
    field(7, execution.confinement);
}

void fields(auto& field, Is<Measurement> auto& measurement)
{
    field(1, measurement.userMilliseconds);
    field(2, measurement.systemMilliseconds);
    field(3, measurement.peakBytes);
    field(4, measurement.signal);
    field(5, measurement.failure);
}

void fields(auto& field, Is<RunMeasured> auto& fact)
{
    field(1, fact.id);
    field(2, fact.measurement);
}

void fields(auto& field, Is<Adapter> auto& adapter)
{
    field(1, adapter.name);
    field(2, adapter.type);
    field(3, adapter.windows);
    field(4, adapter.caus);
    field(5, adapter.immediateSlots);
}

void fields(auto& field, Is<NodeAdapters> auto& nodeAdapters)
{
    field(1, nodeAdapters.nodes);
    field(2, nodeAdapters.adapters);
}

void fields(auto& field, Is<AdapterAllocation> auto& adapterAllocation)
{
    field(1, adapterAllocation.node);
    field(2, adapterAllocation.adapter);
    field(3, adapterAllocation.windows);
    field(4, adapterAllocation.caus);
    field(5, adapterAllocation.immediateSlots);
}

void fields(auto& field, Is<HelperProgram> auto& helper)
{
    field(1, helper.nodes);
    field(2, helper.features);
    field(3, helper.path);
}

void fields(auto& field, Is<ModePrograms> auto& programs)
{
    field(1, programs.knlTool);
    field(2, programs.toolPath);
    field(3, programs.toolTimeoutMilliseconds);
    field(4, programs.retries);
    field(5, programs.pollInterval);
    field(6, programs.rebootProgram);
    field(7, programs.helpers);
    field(8, programs.helperTimeout);
}

void fields(auto& field, Is<BootReported> auto& fact)
{
    field(1, fact.nodes);
    field(2, fact.reported);
    field(3, fact.failure);
}

} // namespace toroid::stored
