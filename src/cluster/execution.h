// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"

namespace toroid {

/// LaunchType: what starts a step's tasks.
enum class Launcher : std::uint8_t { Native = 0, Poe = 1, Runjob = 2 };

/// The settings of cgroup.conf that the plugins chosen in slurm.conf act on.
struct Confinement {
    static constexpr int maxGpus = 64;

    /// False with CgroupPlugin=disabled, or if no plugin asks for cgroups.
    bool usesCgroups = false;
    /// Set by task/affinity.
    bool bindsTasks = false;
    /// ConstrainCores, ConstrainRAMSpace, ConstrainSwapSpace and ConstrainDevices.
    bool cores = false;
    bool memory = false;
    bool swap = false;
    bool devices = false;
    /// AllowedRAMSpace and AllowedSwapSpace, as percentages of the job's memory.
    double ramPercent = 100;
    double swapPercent = 0;
    /// MinRAMSpace.
    std::int64_t leastRamMb = 30;
    /// With ConstrainDevices, the device file that gres.conf gives for each of the computer's GPUs, or empty text.
    Words gpuFiles;
};

/// Settings that apply only when jobs run as real processes.
struct ExecutionConfig {
    /// Whether jobs really run, and whether nodes are really rebooted into other modes and powered down. Only the Local
    /// backend sets these two. No configuration file can, so opening a file never runs anything.
    bool isReal = false;
    bool drivesModes = false;
    Launcher launcher = Launcher::Native;
    /// The time between SIGTERM and SIGKILL.
    Seconds killWait{30};
    std::string prolog;
    std::string epilog;
    Confinement confinement;
};

/// What the processes of a real job or step have used, and how they ended.
struct Measurement {
    std::int64_t userMilliseconds = 0;
    std::int64_t systemMilliseconds = 0;
    std::int64_t peakBytes = 0;
    /// The signal that ended the job or step, or 0.
    int signal = 0;
    /// Why the job or step could not be launched. Empty if it was.
    std::string failure;

    [[nodiscard]] std::int64_t cpuMilliseconds() const { return userMilliseconds + systemMilliseconds; }
    bool operator==(const Measurement&) const = default;
};

} // namespace toroid
