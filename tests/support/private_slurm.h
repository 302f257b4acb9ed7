// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

namespace toroid::testing {

/// Four nodes that jobs share, with a scheduler that doesn't dawdle.
constexpr const char* fourSharedNodes =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nDefMemPerCPU=100\n"
    "SchedulerParameters=batch_sched_delay=0,bf_interval=1,bf_continue\nMessageTimeout=5\nKillWait=1\n"
    "Licenses=matlab:3\nNodeName=n[1-4] CPUs=4 RealMemory=4000 Features=old\n"
    "PartitionName=main Nodes=ALL Default=YES MaxTime=120\n";

/// Debian's Slurm on loopback. While it lives, this process's SLURM_CONF names it, and its `ssh` knows only the host
/// `cluster`, and notes its arguments in ssh.log.
class PrivateSlurm {
public:
    enum class Accounting : std::uint8_t { Without, With };

    explicit PrivateSlurm(const std::string& slurmConf = fourSharedNodes, Accounting accounting = Accounting::Without);
    PrivateSlurm(const PrivateSlurm&) = delete;
    PrivateSlurm& operator=(const PrivateSlurm&) = delete;
    ~PrivateSlurm();

    [[nodiscard]] const Scratch& scratch() const { return m_scratch; }

    /// `stop-controller`, `start-controller` or `start-sshd`.
    void control(const std::string& verb) const;

    /// A line for sh, in the scratch folder. Gives its output and errors together, and any exit status but 0 as `[N]`.
    [[nodiscard]] std::string shell(const std::string& line) const;
    /// Until the line gives that, or 100 seconds have passed. Gives what it gave last.
    [[nodiscard]] std::string await(const std::string& line, const std::string& expected) const;
    /// Submits with these options, and gives the id.
    [[nodiscard]] std::string submit(const std::string& options) const;
    /// A folder of Slurm's commands in which this one is a script for sh, which runs in the scratch folder.
    [[nodiscard]] std::string standIn(const std::string& command, const std::string& script) const;
    /// Ends all jobs, and undoes drains and reservations.
    void tidy() const;

private:
    Scratch m_scratch;
    std::string m_pathBefore;
};

} // namespace toroid::testing
