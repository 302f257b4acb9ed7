// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Edits one `Key=value` line of a file in place, with its continuation lines. Everything outside the edited setting is
/// kept: comments, blanks, the keys' spelling and line endings. An edit may renumber the lines below it.
class LineEditor {
public:
    /// Lines count from 1. `fileText` must outlive the editor.
    LineEditor(std::string& fileText, int lineNumber);

    /// Changes the last setting that has one of these keys, or appends a setting with the first key.
    void set(const Words& keys, std::string_view value);
    void remove(const Words& keys);
    /// Removes the line, with the comment beside it.
    void removeLine();
    /// Adds lines below this one and its comment.
    void insertBelow(const Words& newLines);

private:
    /// The parts of a setting, as positions in m_content.
    struct SettingRange {
        std::size_t begin = 0;
        std::size_t valueBegin = 0;
        std::size_t end = 0;
    };

    void parseLine();
    [[nodiscard]] std::vector<SettingRange> settingsWith(const Words& keys) const;
    void replace(std::size_t begin, std::size_t end, std::string_view text);

    std::string& m_fileText;
    /// The line's range in the file. If the line has a comment beside it, the range includes the indented comment lines
    /// directly below, which continue that comment.
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
    /// The line without comments and line breaks, and the file offset of each of its characters.
    std::string m_content;
    std::vector<std::size_t> m_offsets;
};

/// Adds lines to the end of a file, with the file's own line ending.
void appendLines(std::string& fileText, const Words& newLines);

} // namespace toroid
