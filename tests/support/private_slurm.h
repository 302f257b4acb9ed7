// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

namespace toroid::testing {

/// Four nodes that jobs share, with a scheduler that reacts quickly.
constexpr const char* fourSharedNodes =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nDefMemPerCPU=100\n"
    "SchedulerParameters=batch_sched_delay=0,bf_interval=1,bf_continue\nMessageTimeout=5\nKillWait=1\n"
    "Licenses=matlab:3\nNodeName=n[1-4] CPUs=4 RealMemory=4000 Features=old\n"
    "PartitionName=main Nodes=ALL Default=YES MaxTime=120\n";

/// Runs Debian's Slurm on loopback. While it exists, this process's SLURM_CONF points to it, and `ssh` is a wrapper
/// that knows only the host `cluster` and logs its arguments to ssh.log.
class PrivateSlurm {
public:
    enum class Accounting : std::uint8_t { Without, With };

    explicit PrivateSlurm(const std::string& slurmConf = fourSharedNodes, Accounting accounting = Accounting::Without);
    PrivateSlurm(const PrivateSlurm&) = delete;
    PrivateSlurm& operator=(const PrivateSlurm&) = delete;
    ~PrivateSlurm();

    [[nodiscard]] const Scratch& scratch() const { return m_scratch; }

    /// `verb` is `stop-controller`, `start-controller` or `start-sshd`.
    void control(const std::string& verb) const;

    /// Runs a line with shellOutput() in the scratch folder.
    [[nodiscard]] std::string shell(const std::string& line) const;
    /// Repeats the line until it prints `expected` or 100 seconds have passed. Returns its last output.
    [[nodiscard]] std::string await(const std::string& line, const std::string& expected) const;
    /// Runs sbatch with these options, and returns the job id.
    [[nodiscard]] std::string submit(const std::string& options) const;
    /// Returns a folder of Slurm's commands in which `command` is replaced by a script that runs in the scratch folder.
    [[nodiscard]] std::string standIn(const std::string& command, const std::string& script) const;
    /// Ends all jobs, and undoes drains and reservations.
    void tidy() const;

private:
    Scratch m_scratch;
    std::string m_pathBefore;
};

} // namespace toroid::testing
