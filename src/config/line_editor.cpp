// SPDX-License-Identifier: GPL-3.0-only
#include "config/line_editor.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::string_view blankCharacters = " \t\v\f\r";

/// Returns the line ending that the file uses (LF, CRLF or CR), judging by its first line.
std::string_view lineEndingOf(std::string_view text)
{
    const auto lineFeed = text.find('\n');
    if (lineFeed == std::string_view::npos)
        return text.find('\r') == std::string_view::npos ? "\n" : "\r";
    return text.substr(0, lineFeed).ends_with('\r') ? "\r\n" : "\n";
}

/// Returns the line that begins at `offset`, with its ending.
std::string_view physicalLineAt(std::string_view text, std::size_t offset)
{
    const auto end = text.find(lineEndingOf(text).back(), offset);
    return text.substr(offset, end == std::string_view::npos ? end : end + 1 - offset);
}

/// Returns the part before the comment, without trailing blanks. `\#` begins no comment.
std::string_view beforeComment(std::string_view line)
{
    auto hash = line.find('#');
    while (hash != std::string_view::npos && hash > 0 && line[hash - 1] == '\\')
        hash = line.find('#', hash + 1);
    line = line.substr(0, hash);
    while (!line.empty() && isBlank(line.back()))
        line.remove_suffix(1);
    return line;
}

bool isIndentedComment(std::string_view line)
{
    return trimmed(line).starts_with('#') && !line.starts_with('#');
}

void insertLines(std::string& fileText, std::size_t offset, const Words& newLines)
{
    if (newLines.empty())
        return;
    const std::string ending(lineEndingOf(fileText));
    const auto linesAbove = splitLines(withoutByteOrderMark(std::string_view(fileText).substr(0, offset)));
    const bool lacksEnding = !linesAbove.back().empty();
    std::string text = lacksEnding ? ending : "";
    // A backslash at the end of the file would join the first new line to the last old one.
    if (const auto count = linesAbove.size() - (lacksEnding ? 0 : 1);
        count > 0 && beforeComment(linesAbove[count - 1]).ends_with('\\'))
        text += ending;
    fileText.insert(offset, text + joined(newLines, ending) + ending);
}

} // namespace

LineEditor::LineEditor(std::string& fileText, int lineNumber)
    : m_fileText(fileText)
    , m_begin(fileText.size() - withoutByteOrderMark(fileText).size())
{
    for (int number = 1; number < lineNumber; ++number)
        m_begin += physicalLineAt(m_fileText, m_begin).size();
    parseLine();
}

void LineEditor::parseLine()
{
    m_content.clear();
    m_offsets.clear();
    m_end = m_begin;
    bool hasComment = false;
    for (bool continues = true; continues && m_end < m_fileText.size();) {
        const auto line = physicalLineAt(m_fileText, m_end);
        auto content = beforeComment(line);
        hasComment = !trimmed(line.substr(content.size())).empty();
        continues = content.ends_with('\\');
        content.remove_suffix(continues ? 1 : 0);
        m_content += content;
        for (std::size_t column = 0; column < content.size(); ++column)
            m_offsets.push_back(m_end + column);
        m_end += line.size();
    }
    while (hasComment && isIndentedComment(physicalLineAt(m_fileText, m_end)))
        m_end += physicalLineAt(m_fileText, m_end).size();
}

std::vector<LineEditor::SettingRange> LineEditor::settingsWith(const Words& keys) const
{
    const auto skipBlanks = [this](std::size_t from) {
        return std::min(m_content.find_first_not_of(blankCharacters, from), m_content.size());
    };
    std::vector<SettingRange> found;
    for (auto begin = skipBlanks(0); m_content.find('=', begin) != std::string::npos;) {
        const auto equals = m_content.find('=', begin);
        const auto key = trimmed(std::string_view(m_content).substr(begin, equals - begin));
        const auto valueBegin = skipBlanks(equals + 1);
        // A quoted value may contain blanks, so the search for its end starts at the closing quote.
        const auto endSearchStart = m_content[valueBegin] == '"' ? m_content.find('"', valueBegin + 1) : valueBegin;
        auto end = std::min(m_content.find_first_of(blankCharacters, endSearchStart), m_content.size());
        // In `Groups= LayoutMode=STATIC`, the first value is empty.
        if (valueBegin > equals + 1 && endSearchStart == valueBegin && m_content.find('=', valueBegin) < end)
            end = equals + 1;
        if (std::ranges::any_of(keys, [&](const std::string& wanted) { return equalsIgnoringCase(wanted, key); }))
            found.push_back({begin, std::min(valueBegin, end), end});
        begin = skipBlanks(end);
    }
    return found;
}

/// `begin` and `end` are positions in m_content. The characters are erased one by one, because in the file a line break
/// and a comment may lie between two of them.
void LineEditor::replace(std::size_t begin, std::size_t end, std::string_view text)
{
    const auto offset = begin < end ? m_offsets[begin] : m_offsets[begin - 1] + 1;
    for (auto position = end; position-- > begin;)
        m_fileText.erase(m_offsets[position], 1);
    m_fileText.insert(offset, text);
    parseLine();
}

void LineEditor::set(const Words& keys, std::string_view value)
{
    const auto end = m_content.find_last_not_of(blankCharacters) + 1;
    if (const auto settings = settingsWith(keys); settings.empty())
        replace(end, end, fmt::format(" {}={}", keys.front(), value));
    else
        replace(settings.back().valueBegin, settings.back().end, value);
}

void LineEditor::remove(const Words& keys)
{
    for (auto settings = settingsWith(keys); !settings.empty(); settings.pop_back()) {
        // The blanks before the setting go with it.
        const auto before = std::string_view(m_content).substr(0, settings.back().begin);
        replace(before.find_last_not_of(blankCharacters) + 1, settings.back().end, "");
    }
}

void LineEditor::removeLine()
{
    m_fileText.erase(m_begin, m_end - m_begin);
    parseLine();
}

void LineEditor::insertBelow(const Words& newLines)
{
    insertLines(m_fileText, m_end, newLines);
}

void appendLines(std::string& fileText, const Words& newLines)
{
    insertLines(fileText, fileText.size(), newLines);
}

} // namespace toroid
