// SPDX-License-Identifier: GPL-3.0-only
#include "cli/command_file.h"

#include "base/files.h"
#include "base/text.h"

#include <array>
#include <unistd.h>
#include <utility>

namespace toroid::cli {

Result<CommandFile> CommandFile::open(const std::string& path)
{
    CommandFile file;
    file.m_path = path;
    file.m_moreMayCome = path == "-";
    if (!file.m_moreMayCome) {
        const auto text = TRY(within("cannot read " + path, readFile(path, 64 * largestTextFile)));
        if (text.find('\0') != std::string::npos)
            return fail("{} is not plain text; if it is UTF-16, save it as UTF-8", path);
        file.addLines(text);
    }
    return file;
}

std::optional<std::string> CommandFile::nextLine()
{
    while (wouldWait())
        receive();
    if (m_lines.empty())
        return std::nullopt;
    ++m_lineNumber;
    std::string line(withoutByteOrderMark(m_lines.front()));
    m_lines.pop_front();
    return line;
}

void CommandFile::addLines(std::string_view text)
{
    for (const auto line : splitLines(text))
        m_lines.emplace_back(line);
}

void CommandFile::receive()
{
    std::array<char, 65'536> block{};
    const auto count = read(STDIN_FILENO, block.data(), block.size());
    m_moreMayCome = count > 0;
    if (!m_moreMayCome) {
        addLines(std::exchange(m_unfinishedLine, {}));
        return;
    }
    m_unfinishedLine.append(block.data(), count);
    if (const auto end = m_unfinishedLine.rfind('\n'); end != std::string::npos) {
        addLines(std::string_view(m_unfinishedLine).substr(0, end + 1));
        m_lines.pop_back(); // The nothing after the last line end.
        m_unfinishedLine.erase(0, end + 1);
    }
}

} // namespace toroid::cli
