// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <chrono>
#include <stop_token>

namespace toroid {

/// One run of a program that the configuration names.
struct ToolCall {
    /// The setting that gives the path.
    std::string_view key;
    Words command;
    /// For SLURMD_NODENAME.
    std::string nodes;
    std::chrono::milliseconds timeout{};
    int retries = 0;
};

/// Refuses all but the absolute path of a program, so that none is ever found by default or through PATH.
Result<> requireTool(std::string_view key, const std::string& path);

/// Runs programs and pauses between them, until a deadline or until it is told to stop.
class ToolRunner {
public:
    using Clock = std::chrono::system_clock;

    explicit ToolRunner(Clock::time_point deadline, std::stop_token stop = {})
        : m_deadline(deadline)
        , m_stop(std::move(stop))
    {
    }

    /// What the program printed. The error names the command, and says how its last try ended.
    [[nodiscard]] Result<std::string> run(const ToolCall& call) const;
    /// False if it was cut short.
    [[nodiscard]] bool pause(std::chrono::milliseconds length) const;
    [[nodiscard]] bool isOver() const { return m_stop.stop_requested() || Clock::now() >= m_deadline; }

private:
    [[nodiscard]] Result<std::string> runOnce(const ToolCall& call) const;

    Clock::time_point m_deadline;
    std::stop_token m_stop;
};

} // namespace toroid
