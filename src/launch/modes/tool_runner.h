// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <chrono>
#include <stop_token>

namespace toroid {

/// One call of a program that the configuration names.
struct ToolCall {
    /// The configuration key that names the program, for error messages.
    std::string_view key;
    Words command;
    /// The host list of the nodes that the call is for. The program gets it as SLURMD_NODENAME.
    std::string nodes;
    std::chrono::milliseconds timeout{};
    int retries = 0;
};

/// Fails unless the path is absolute and executable, so that only a program that the configuration names in full is
/// ever run.
Result<> requireTool(std::string_view key, const std::string& path);

/// Runs programs, with retries and pauses, until a deadline passes or a stop is requested.
class ToolRunner {
public:
    using Clock = std::chrono::system_clock;

    explicit ToolRunner(Clock::time_point deadline, std::stop_token stop = {})
        : m_deadline(deadline)
        , m_stop(std::move(stop))
    {
    }

    /// Returns the program's output. The error names the command and says how its last attempt ended.
    [[nodiscard]] Result<std::string> run(const ToolCall& call) const;
    /// Sleeps. Returns false if the deadline or a stop request cut the pause short.
    [[nodiscard]] bool pause(std::chrono::milliseconds length) const;
    /// Whether the deadline has passed or a stop was requested.
    [[nodiscard]] bool isExpiredOrStopped() const { return m_stop.stop_requested() || Clock::now() >= m_deadline; }

private:
    [[nodiscard]] Result<std::string> runOnce(const ToolCall& call) const;

    Clock::time_point m_deadline;
    std::stop_token m_stop;
};

} // namespace toroid
