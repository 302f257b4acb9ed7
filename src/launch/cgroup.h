// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/records.h"

#include <sys/types.h>

namespace toroid {

/// Finds a process's cgroups from the text of its /proc/PID/cgroup and /proc/PID/mountinfo. If both cgroup versions are
/// mounted, version 1 is used, because on such systems the controllers are attached to version 1.
CgroupParents parseCgroups(std::string_view memberships, std::string_view mounts);

/// Returns this process's cgroups in which it may create child groups. In cgroup v2, a group that has processes can't
/// enable controllers for its children, so this process first moves to a leaf group if it is alone in its group.
CgroupParents prepareCgroups();

/// Returns the limits that cgroup.conf asks for but that can't be enforced under these parent groups.
Words unenforcedLimits(const Confinement& confinement, const CgroupParents& parents);

/// What a job, a step or a task may use. cgroup.conf says which of these limits apply.
struct CgroupLimits {
    /// The operating system's CPU numbers.
    std::vector<int> cpus;
    /// GPUs numbered as in NodeSlots, and sorted.
    std::vector<int> gpus;
    /// 0 sets no limit beyond that of the parent.
    std::int64_t memoryMb = 0;
};

/// The cgroups of a job, or of a step or task below it, with one for each controller. This class never changes any
/// other cgroup. In cgroup v2 a group that has child groups can have no processes, so call join() only on a leaf.
class Cgroup {
public:
    /// Works out the paths of a job's groups without creating them. A GPU without a File in gres.conf is taken to be
    /// `nvidiaN` in `deviceFolder`.
    explicit Cgroup(const RunSpec& spec, std::string deviceFolder = "/dev");

    /// Creates a job's groups, as far as that is possible.
    void create(const CgroupLimits& limits);
    [[nodiscard]] Result<Cgroup> createChild(std::string_view name, const CgroupLimits& limits) const;
    /// Moves the calling process into the groups. Call it between fork and exec.
    void join() const;
    /// Removes the groups and those below them, which must have no processes left.
    void remove() const;

    /// The limits that cgroup.conf asks for but that these groups don't enforce.
    [[nodiscard]] const Words& unenforced() const { return m_unenforced; }
    /// The only GPUs that processes may open. It is empty if they may open all GPUs, or none.
    [[nodiscard]] const std::vector<int>& openableGpus() const { return m_openableGpus; }

    /// processes() and ranOutOfMemory() cover the child groups too.
    [[nodiscard]] std::vector<pid_t> processes() const;
    [[nodiscard]] bool ranOutOfMemory() const;
    /// Raises the CPU time and peak memory to the kernel's counts, where those are higher.
    void addUsageTo(Measurement& measurement) const;

private:
    [[nodiscard]] std::string readControlFile(const std::string& controller, std::string_view file) const;
    [[nodiscard]] bool writeControlFile(const std::string& controller, std::string_view file,
                                        std::string_view value) const;
    void confine(const CgroupLimits& limits);
    [[nodiscard]] bool confineCores(const std::vector<int>& cpus) const;
    void confineMemory(std::int64_t memoryMb);
    void confineGpus(const std::vector<int>& gpus);
    [[nodiscard]] std::vector<dev_t> devicesOfOtherGpus(const std::vector<int>& ownGpus) const;
    [[nodiscard]] bool confineDevices(const std::vector<dev_t>& otherGpus) const;

    const RunSpec& m_spec;
    std::string m_deviceFolder;
    /// The path of the group for each controller.
    std::map<std::string, std::string> m_folders;
    /// The cgroup.procs file of each group. They aren't kept open, because a step may have thousands of tasks.
    Words m_procsFiles;
    Words m_unenforced;
    std::vector<int> m_openableGpus;
};

} // namespace toroid
