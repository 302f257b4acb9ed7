// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"
#include "launch/process.h"

namespace toroid::testing {

/// Two virtual nodes of two CPUs each, in cgroups where that is possible.
constexpr const char* twoVirtualNodes =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU_Memory\nDefMemPerCPU=500\n"
    "ProctrackType=proctrack/cgroup\nTaskPlugin=task/affinity,task/cgroup\nKillWait=1\n"
    "NodeName=n[1-2] CPUs=2 RealMemory=4000\nPartitionName=main Nodes=ALL Default=YES\n";

/// A scratch folder in which `toroidctl serve` runs real jobs. It ends them, and itself, when it goes.
class LocalCluster {
public:
    /// More files can be written to `scratch()` before start(). Without a slurm.conf, the cluster is this computer.
    explicit LocalCluster(const std::string& slurmConf = twoVirtualNodes);
    LocalCluster(const LocalCluster&) = delete;
    LocalCluster& operator=(const LocalCluster&) = delete;
    ~LocalCluster();

    [[nodiscard]] const Scratch& scratch() const { return m_scratch; }
    [[nodiscard]] std::string file() const { return m_scratch.path("cluster.toroid"); }

    /// Returns once the owner answers.
    void start(const Words& options = {});
    void killOwner();

    /// A line for sh, in the scratch folder, where Slurm's command names are Toroid's. Gives its output and errors
    /// together, and then any exit status but 0 as `[N]`.
    [[nodiscard]] std::string shell(const std::string& line) const;
    /// Until the line gives that, or 100 seconds have passed. Gives what it gave last.
    [[nodiscard]] std::string await(const std::string& line, const std::string& expected) const;
    /// Until no job waits or runs. Gives those fields of all jobs.
    [[nodiscard]] std::string outcomes(const std::string& fields = "JobID,State,ExitCode") const;

private:
    [[nodiscard]] Environment environment() const;

    Scratch m_scratch;
    pid_t m_owner = 0;
};

} // namespace toroid::testing
