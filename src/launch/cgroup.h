// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/records.h"

#include <sys/types.h>

namespace toroid {

/// Finds a process's cgroups from the text of its /proc/PID/cgroup and /proc/PID/mountinfo. If both cgroup versions are
/// mounted, version 1 is used, because it then has the controllers.
CgroupParents parseCgroups(std::string_view memberships, std::string_view mounts);

/// Returns this process's cgroups in which it may create child groups. In cgroup v2, a group that has processes can't
/// enable controllers for its children, so this process first moves to a leaf group if it is alone in its group.
CgroupParents prepareCgroups();

/// Returns the limits that cgroup.conf asks for but that can't be enforced under these parent groups.
Words unenforcedLimits(const Confinement& confinement, const CgroupParents& parents);

/// The cgroups of one job. This class never changes any other cgroup.
class JobCgroup {
public:
    /// Works out the groups' paths without creating them.
    explicit JobCgroup(const RunSpec& spec);

    /// Creates the groups. `cpus` has the operating system's CPU numbers, and `deviceFolder` the `nvidiaN` files of the
    /// GPUs for which gres.conf names none. Returns the limits that aren't enforced.
    Words create(const std::vector<int>& cpus, const std::string& deviceFolder = "/dev");
    /// Moves the calling process into the groups. Call it between fork and exec.
    void join() const;
    /// CUDA and ROCm count only the GPUs that a process may open, so a confined job's GPUs are numbered from 0.
    void renumberVisibleGpus(Environment& environment) const;
    /// Removes the groups, which must have no processes left.
    void remove() const;

    [[nodiscard]] std::vector<pid_t> processes() const;
    [[nodiscard]] bool ranOutOfMemory() const;
    /// Raises the CPU time and peak memory to the kernel's counts, where those are higher.
    void addUsageTo(Measurement& measurement) const;

private:
    [[nodiscard]] std::string readControlFile(const std::string& controller, std::string_view file) const;
    [[nodiscard]] bool writeControlFile(const std::string& controller, std::string_view file,
                                        std::string_view value) const;
    [[nodiscard]] bool confineCores(const std::vector<int>& cpus) const;
    [[nodiscard]] std::vector<int> gpusOfJob() const;
    [[nodiscard]] std::vector<dev_t> devicesOfOtherGpus(const std::string& deviceFolder) const;
    [[nodiscard]] bool confineDevices(const std::vector<dev_t>& otherGpus) const;
    void confineMemory(Words& unenforced) const;

    const RunSpec& m_spec;
    /// The path of the job's group for each controller.
    std::map<std::string, std::string> m_folders;
    /// The open cgroup.procs file of each group.
    std::vector<Descriptor> m_procsFiles;
    bool m_hidesOtherGpus = false;
};

} // namespace toroid
