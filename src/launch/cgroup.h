// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/records.h"

#include <sys/types.h>

namespace toroid {

/// The groups that a process is in, from the text of its /proc/PID/cgroup and mountinfo. Version 1 wins where both
/// are mounted, as it then has the controllers.
CgroupHomes cgroupsNamedIn(std::string_view memberships, std::string_view mounts);

/// Those of this process's groups that it may make others below. Under version 2 a group with processes can't hand
/// controllers down, so if this process is alone in its own, it moves into a leaf first.
CgroupHomes prepareCgroups();

/// The limits that cgroup.conf asks for, and that can't be enforced below these groups.
Words unenforcedLimits(const Confinement& confinement, const CgroupHomes& homes);

/// A job's own groups. It touches no others.
class JobCgroup {
public:
    /// Only names them.
    explicit JobCgroup(const RunOrder& order);

    /// Makes them, with these of the operating system's CPUs. Gives the limits that aren't enforced.
    Words create(const std::vector<int>& cpus);
    /// For a new process to call, between fork and exec.
    void join() const;
    /// Its processes must have gone.
    void remove() const;

    [[nodiscard]] std::vector<pid_t> processes() const;
    [[nodiscard]] bool ranOutOfMemory() const;
    /// Raises the figures to what the kernel has counted.
    void complete(Measurement& measurement) const;

private:
    [[nodiscard]] std::string textOf(const std::string& controller, std::string_view file) const;
    [[nodiscard]] bool set(const std::string& controller, std::string_view file, std::string_view value) const;
    [[nodiscard]] bool confineCores(const std::vector<int>& cpus) const;
    [[nodiscard]] bool confineDevices() const;
    void confineMemory(Words& unenforced) const;

    const RunOrder& m_order;
    /// By controller.
    std::map<std::string, std::string> m_folders;
    std::vector<Descriptor> m_entrances;
};

} // namespace toroid
