// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"
#include "launch/process.h"

#include <thread>

namespace toroid::testing {

/// A line for sh. Gives its output and errors together, and then any exit status but 0 as `[N]`.
inline std::string shellOutput(const std::string& line, const Environment& variables, const std::string& folder)
{
    const auto run =
        must(runProgram({{"/bin/sh", "-c", "exec 2>&1\n" + line}, variables, folder}, std::chrono::minutes(4)));
    return run.output + (run.status.isSuccess() ? "" : fmt::format("[{}]", run.status.number()));
}

/// Until `look` gives that, or 100 seconds have passed. Gives what it gave last.
inline std::string awaitText(const std::function<std::string()>& look, const std::string& expected)
{
    auto found = look();
    for (const auto until = std::chrono::steady_clock::now() + Seconds(100);
         found != expected && std::chrono::steady_clock::now() < until;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        found = look();
    }
    return found;
}

} // namespace toroid::testing
