// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"
#include "launch/process.h"

#include <thread>

namespace toroid::testing {

/// Runs a line with sh. Returns its output and errors together, followed by `[N]` if the exit status N isn't 0.
inline std::string shellOutput(const std::string& line, const Environment& variables, const std::string& folder)
{
    const auto run =
        must(runProgram({{"/bin/sh", "-c", "exec 2>&1\n" + line}, variables, folder}, std::chrono::minutes(4)));
    return run.output + (run.status.isSuccess() ? "" : fmt::format("[{}]", run.status.number()));
}

/// Calls `read` until it returns `expected` or 100 seconds have passed. Returns its last result.
inline std::string awaitText(const std::function<std::string()>& read, const std::string& expected)
{
    auto found = read();
    for (const auto until = std::chrono::steady_clock::now() + Seconds(100);
         found != expected && std::chrono::steady_clock::now() < until;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        found = read();
    }
    return found;
}

} // namespace toroid::testing
