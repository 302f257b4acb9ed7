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

/// A temporary folder in which `toroidctl serve` runs real jobs. The destructor ends the jobs and the server.
class LocalCluster {
public:
    /// More files can be written to `scratch()` before start(). Without a slurm.conf, the cluster is this computer.
    explicit LocalCluster(const std::string& slurmConf = twoVirtualNodes);
    LocalCluster(const LocalCluster&) = delete;
    LocalCluster& operator=(const LocalCluster&) = delete;
    ~LocalCluster();

    [[nodiscard]] const Scratch& scratch() const { return m_scratch; }
    [[nodiscard]] std::string file() const { return m_scratch.path("cluster.toroid"); }

    /// Starts the server, and returns once it accepts connections.
    void start(const Words& options = {});
    void killServer();

    /// Runs a line with shellOutput() in the scratch folder, where Slurm's command names lead to toroidctl.
    [[nodiscard]] std::string shell(const std::string& line) const;
    /// Repeats the line until it prints `expected` or 100 seconds have passed. Returns its last output.
    [[nodiscard]] std::string await(const std::string& line, const std::string& expected) const;
    /// Waits until no job is pending or running, and returns these sacct fields for all jobs.
    [[nodiscard]] std::string outcomes(const std::string& fields = "JobID,State,ExitCode") const;

private:
    [[nodiscard]] Environment environment() const;

    Scratch m_scratch;
    pid_t m_server = 0;
};

} // namespace toroid::testing
