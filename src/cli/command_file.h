// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <deque>
#include <optional>

namespace toroid::cli {

/// The lines of a file, or of standard input as they arrive.
class CommandFile {
public:
    /// `-` is standard input.
    static Result<CommandFile> open(const std::string& path);

    std::optional<std::string> nextLine();
    /// Whether no whole line has arrived yet.
    [[nodiscard]] bool wouldWait() const { return m_lines.empty() && m_moreMayCome; }
    /// `FILE:LINE` of the line last given.
    [[nodiscard]] std::string position() const { return fmt::format("{}:{}", m_path, m_lineNumber); }

private:
    void addLines(std::string_view text);
    void receive();

    std::string m_path;
    std::deque<std::string> m_lines;
    std::string m_unfinishedLine;
    bool m_moreMayCome = false;
    int m_lineNumber = 0;
};

} // namespace toroid::cli
