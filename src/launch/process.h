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
    /// The program and its arguments. A program without a slash is looked up in the PATH of `environment`.
    Words command;
    Environment environment;
    /// The working directory. If empty, it is inherited.
    std::string folder;
    /// Standard input, output and error; -1 means /dev/null.
    std::array<int, 3> streams{-1, -1, -1};
    /// A descriptor that the program gets as descriptor 3, or -1 for none.
    int extraDescriptor = -1;
    /// Starts a new session, so that the terminal's signals don't reach the process.
    bool startsSession = false;
    /// Runs in the child between fork and exec. If the caller has threads, it may only make system calls.
    std::function<void()> prepare;
};

/// Returns the null-terminated array that exec takes. It points into `words`.
std::vector<char*> pointersTo(Words& words);

/// Starts a process. If exec fails, the error has ErrorCode::CannotExecute, and its detail is the system's reason.
Result<pid_t> startProcess(const ProcessSpec& spec);

struct ExitStatus {
    int code = 0;
    int signal = 0;

    static ExitStatus ofWait(int status);
    [[nodiscard]] bool isSuccess() const { return code == 0 && signal == 0; }
    /// The status as a shell reports it in `$?`.
    [[nodiscard]] int number() const { return signal != 0 ? 128 + signal : code; }
    /// Returns text such as `exit code 2` or `signal 9`.
    [[nodiscard]] std::string text() const;
};

ExitStatus waitFor(pid_t process);

struct ProgramRun {
    ExitStatus status;
    /// Standard output and standard error, each cut off at RunLimits::maxBytes.
    std::string output;
    std::string errors;
};

/// Returns the last lines of the program's standard error, or its exit status if it wrote none.
std::string errorTextOf(const ProgramRun& run);

struct RunLimits {
    std::size_t maxBytes = std::size_t{1} << 20U;
    /// The program is killed as soon as this descriptor becomes readable.
    int interrupt = -1;
};

/// Runs a short program and captures its output. If it times out, its process group is killed and the call fails. Only
/// the standard input of `spec.streams` is used.
Result<ProgramRun> runProgram(ProcessSpec spec, std::chrono::milliseconds timeout, RunLimits limits = {});

/// Returns the path of toroidctl, which is looked for next to this program and then in TOROID_BIN.
Result<std::string> toroidctlProgram();

} // namespace toroid
