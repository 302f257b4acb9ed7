// SPDX-License-Identifier: GPL-3.0-only
#include "cli/command_file.h"

#include "base/descriptor.h"
#include "base/files.h"
#include "base/text.h"

#include <unistd.h>
#include <utility>

namespace toroid::cli {

Result<CommandFile> CommandFile::open(const std::string& path)
{
    CommandFile file;
    file.m_path = path;
    file.m_isInputOpen = path == "-";
    if (!file.m_isInputOpen) {
        const auto maxFileBytes = 64 * largestTextFile;
        file.m_text = TRY(withErrorContext("cannot read " + path, readFile(path, maxFileBytes)));
        if (file.m_text.find('\0') != std::string::npos)
            return fail("{} is not plain text; if it is UTF-16, save it as UTF-8", path);
        file.chooseLineEnd();
    }
    return file;
}

Result<std::optional<std::string>> CommandFile::nextLine()
{
    while (wouldWait() && m_text.size() - m_nextLineOffset <= largestTextFile)
        readMoreInput();
    if (m_nextLineOffset >= m_text.size())
        return std::nullopt;
    ++m_lineNumber;
    auto line =
        std::string_view(m_text).substr(m_nextLineOffset, m_text.find(m_lineEnd, m_nextLineOffset) - m_nextLineOffset);
    if (line.size() > largestTextFile)
        return fail("the line is longer than the limit of {} MiB", largestTextFile >> 20U);
    m_nextLineOffset += line.size() + 1;
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return std::string(withoutByteOrderMark(line));
}

/// Takes CR as the line end if the rest of the text has no LF.
void CommandFile::chooseLineEnd()
{
    m_lineEnd = m_text.find('\n', m_nextLineOffset) == std::string::npos ? '\r' : '\n';
}

void CommandFile::readMoreInput()
{
    m_text.erase(0, std::exchange(m_nextLineOffset, 0));
    const auto bytes = readSome(STDIN_FILENO);
    m_text += bytes;
    m_isInputOpen = !bytes.empty();
    if (!m_isInputOpen)
        chooseLineEnd();
}

} // namespace toroid::cli
