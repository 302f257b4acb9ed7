// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/environment.h"

#include <array>
#include <chrono>
#include <functional>
#include <sys/types.h>

namespace toroid {

struct ProcessSpec {
    /// The first is looked for in the environment's PATH, unless it has a slash.
    Words command;
    Environment environment;
    /// Empty for this process's.
    std::string folder;
    /// Standard input, output and error; -1 for /dev/null.
    std::array<int, 3> streams{-1, -1, -1};
    /// Left open as descriptor 3, unless -1.
    int handedOver = -1;
    /// A session of its own keeps a terminal's signals away.
    bool leadsSession = false;
    /// Runs in the new process before the program. Where the caller has threads, it may only make system calls.
    std::function<void()> prepare;
};

/// Fails, with the cause, if the program could not be run.
Result<pid_t> startProcess(const ProcessSpec& spec);

struct ExitStatus {
    int code = 0;
    int signal = 0;

    static ExitStatus ofWait(int status);
    [[nodiscard]] bool isSuccess() const { return code == 0 && signal == 0; }
    /// As a shell gives it.
    [[nodiscard]] int number() const { return signal != 0 ? 128 + signal : code; }
    /// `exit code 2`, or `signal 9`.
    [[nodiscard]] std::string text() const;
};

ExitStatus waitFor(pid_t process);

struct ProgramRun {
    ExitStatus status;
    /// As much of each as the limits allow.
    std::string output;
    std::string errors;
};

struct RunLimits {
    std::size_t mostBytes = std::size_t{1} << 20U;
    /// The program is given up as soon as this descriptor can be read.
    int interrupt = -1;
};

/// For a short program. It fails if that can't be run or takes too long, and then its process group is killed.
/// Of the spec's streams, only the input counts.
Result<ProgramRun> runProgram(ProcessSpec spec, std::chrono::milliseconds timeout, RunLimits limits = {});

/// toroidctl: this program, or the one beside it, or the one in TOROID_BIN.
Result<std::string> commandLineProgram();

} // namespace toroid
