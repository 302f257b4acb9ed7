// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <optional>

namespace toroid::cli {

/// The lines of a file, or of standard input as they arrive.
class CommandFile {
public:
    /// `-` is standard input.
    static Result<CommandFile> open(const std::string& path);

    /// Nothing at the end.
    Result<std::optional<std::string>> nextLine();
    /// Whether no whole line has arrived yet.
    [[nodiscard]] bool wouldWait() const { return m_moreMayCome && m_text.find('\n', m_next) == std::string::npos; }
    /// `FILE:LINE` of the line last given.
    [[nodiscard]] std::string position() const { return fmt::format("{}:{}", m_path, m_lineNumber); }

private:
    void receive();
    void chooseLineEnd();

    std::string m_path;
    std::string m_text;
    /// Where the next line begins.
    std::size_t m_next = 0;
    char m_lineEnd = '\n';
    bool m_moreMayCome = false;
    int m_lineNumber = 0;
};

} // namespace toroid::cli
