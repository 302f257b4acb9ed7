// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol_gpus.h"

#include "commands/core/resource_text.h"

namespace toroid {

std::string formatGpuDefaults(const GpuDefaults& defaults)
{
    Words items;
    if (defaults.cpus > 0)
        items.push_back(fmt::format("DefCpuPerGPU={}", defaults.cpus));
    if (defaults.memoryMb > 0)
        items.push_back(fmt::format("DefMemPerGPU={}", defaults.memoryMb));
    return items.empty() ? "(null)" : joined(items, ",");
}

std::string formatSpecialisation(const NodeConfig& node)
{
    Words ranges;
    node.specialisedCores.forEachRange([&](int firstCore, int endCore) {
        const int first = firstCore * node.cpusPerCore();
        const int last = endCore * node.cpusPerCore() - 1;
        ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    });
    Words settings;
    if (!ranges.empty())
        settings.push_back(fmt::format("CPUEfctv={} CoreSpecCount={} CPUSpecList={}", node.effectiveCpus(),
                                       node.specialisedCores.count(), joined(ranges, ",")));
    if (node.specialisedMemoryMb > 0)
        settings.push_back(fmt::format("MemSpecLimit={}", node.specialisedMemoryMb));
    return joined(settings, " ");
}

std::string formatInsideNodeFlags(const SelectConfig& select)
{
    return fmt::format("{}{}{}{}", select.hasOneTaskPerCore ? ",CR_ONE_TASK_PER_CORE" : "",
                       select.sharesMaySpanGpus ? ",MULTIPLE_SHARING_GRES_PJ" : "",
                       select.enforcesGresBinding ? ",ENFORCE_BINDING_GRES" : "",
                       select.leastLoadedGpuFirst ? ",LL_SHARED_GRES" : "");
}

Words linesAboutInsideOfNode(const JobRequest& request)
{
    Words lines;
    if (request.tasksPerSocket > 0 || request.tasksPerCore > 0)
        lines.push_back(fmt::format("NtasksPerN:B:S:C={}:0:{}:{}", request.tasksPerNode,
                                    countOrAny(request.tasksPerSocket), countOrAny(request.tasksPerCore)));
    if (request.gresBinding != GresBinding::Preferred)
        lines.push_back(fmt::format("GresEnforceBind={}", request.gresBinding == GresBinding::Enforced ? "Yes" : "No"));
    if (request.hasOneTaskPerSharedGpu)
        lines.emplace_back("GresOneTaskPerSharing=Yes");
    if (request.cpusPerGpu > 0)
        lines.push_back(fmt::format("CpusPerTres=gres/gpu:{}", request.cpusPerGpu));
    if (request.memoryPerGpuMb > 0)
        lines.push_back(fmt::format("MemPerTres=gres/gpu:{}", request.memoryPerGpuMb));
    return lines;
}

} // namespace toroid
