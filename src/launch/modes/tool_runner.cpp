// SPDX-License-Identifier: GPL-3.0-only
#include "launch/modes/tool_runner.h"

#include "base/shell_words.h"
#include "launch/process.h"

#include <condition_variable>
#include <unistd.h>

namespace toroid {

using std::chrono::milliseconds;

Result<> requireTool(std::string_view key, const std::string& path)
{
    if (path.empty())
        return fail("{} is not set, and has no default", key);
    if (!path.starts_with('/'))
        return fail("{}={} is not an absolute path", key, excerpt(path));
    if (access(path.c_str(), X_OK) != 0)
        return systemFailure(fmt::format("{}={} can't be run", key, path));
    return {};
}

Result<std::string> ToolRunner::run(const ToolCall& call) const
{
    TRY(requireTool(call.key, call.command.front()));
    auto output = runOnce(call);
    // The pause before a retry doubles from 50 ms up to 6.4 s.
    constexpr unsigned maxDoublings = 7;
    int tries = 1;
    for (; !output && tries <= call.retries && pause(milliseconds(50) * (1U << std::min(tries - 1U, maxDoublings)));
         ++tries)
        output = runOnce(call);
    if (!output && tries > 1)
        return fail("{} (tried {} times)", output.error().message(), tries);
    return output;
}

Result<std::string> ToolRunner::runOnce(const ToolCall& call) const
{
    auto displayedCommand = call.command;
    displayedCommand.front().erase(0, displayedCommand.front().rfind('/') + 1);
    if (isExpiredOrStopped())
        return fail("there was no time left for {}", quotedLine(displayedCommand));

    ProcessSpec spec{.command = call.command, .environment = ownEnvironment(), .folder = "/"};
    spec.environment["SLURMD_NODENAME"] = call.nodes;
    const auto timeLeft = std::chrono::ceil<milliseconds>(m_deadline - Clock::now());
    auto programRun = TRY(runProgram(std::move(spec), std::min(call.timeout, timeLeft)));
    if (programRun.status.isSuccess())
        return std::move(programRun.output);
    const auto message = trimmed(trimmed(programRun.errors).empty() ? programRun.output : programRun.errors);
    return fail("{} ended with {}{}{}", quotedLine(displayedCommand), programRun.status.text(),
                message.empty() ? "" : ": ", excerpt(message.substr(0, message.find('\n'))));
}

bool ToolRunner::pause(milliseconds length) const
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(
        lock, m_stop, std::min<Clock::time_point>(Clock::now() + length, m_deadline), [] { return false; });
    return !isExpiredOrStopped();
}

} // namespace toroid
