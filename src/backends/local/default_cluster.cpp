// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/default_cluster.h"

#include "hardware/hwloc/hwloc_reader.h"
#include "hardware/hwloc/node_line.h"

#include <filesystem>

namespace toroid {
namespace {

/// The placeholders are the megabytes per CPU, a GresTypes line if one is needed, and the node's line.
constexpr std::string_view slurmConf = R"(# Made from what this computer has. After a change, run: scontrol reconfigure
ClusterName=local
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU={}
{}ProctrackType=proctrack/cgroup
TaskPlugin=task/affinity,task/cgroup
SchedulerParameters=bf_interval=10
PriorityType=priority/basic
MaxJobCount=100000

{}
PartitionName=main Nodes=ALL Default=YES
)";

constexpr std::string_view cgroupConf =
    "ConstrainCores=yes\nConstrainRAMSpace=yes\nConstrainSwapSpace=yes\nConstrainDevices=yes\n";

} // namespace

Result<std::string> writeDefaultConfig(const Spool& spool)
{
    const LockableFolder folder(spool.file("conf"));
    TRY(folder.create());
    if (folder.has("slurm.conf"))
        return folder.path();
    const auto topology = TRY(readThisComputer());
    const auto counts = topology.counts();
    const auto memoryPerCpu = counts.memoryBytes / bytesPerMb / std::max(1, counts.threads);
    const auto* gresTypes = counts.hbmBytes > 0 ? "GresTypes=gpu,hbm\n" : counts.gpus > 0 ? "GresTypes=gpu\n" : "";
    TRY(replaceFile(folder.file("cgroup.conf"), cgroupConf));
    TRY(replaceFile(folder.file("slurm.conf"),
                    fmt::format(slurmConf, memoryPerCpu, gresTypes, nodeLineOf(topology, "localhost").text)));
    return folder.path();
}

Result<std::string> defaultLocalFile()
{
    const auto environment = ownEnvironment();
    const auto dataHome = variableIn(environment, "XDG_DATA_HOME");
    const auto folder = (dataHome.empty() ? variableIn(environment, "HOME") + "/.local/share" : dataHome) + "/toroid";
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
        return fail("cannot create {}: {}", folder, error.message());
    return folder + "/local.toroid";
}

} // namespace toroid
