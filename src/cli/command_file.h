// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <optional>

namespace toroid::cli {

/// Reads the lines of a file, or of standard input as they arrive.
class CommandFile {
public:
    /// The path `-` means standard input.
    static Result<CommandFile> open(const std::string& path);

    /// Returns nothing at the end of the file.
    Result<std::optional<std::string>> nextLine();
    /// Whether nextLine() would block because no complete line has arrived yet.
    [[nodiscard]] bool wouldWait() const
    {
        return m_isInputOpen && m_text.find('\n', m_nextLineOffset) == std::string::npos;
    }
    /// Returns `FILE:LINE` for the line that was read last.
    [[nodiscard]] std::string position() const { return fmt::format("{}:{}", m_path, m_lineNumber); }

private:
    void readMoreInput();
    void chooseLineEnd();

    std::string m_path;
    std::string m_text;
    std::size_t m_nextLineOffset = 0;
    char m_lineEnd = '\n';
    /// True until standard input ends. Always false for a file, which is read whole by open().
    bool m_isInputOpen = false;
    int m_lineNumber = 0;
};

} // namespace toroid::cli
