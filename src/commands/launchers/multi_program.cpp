// SPDX-License-Identifier: GPL-3.0-only
#include "commands/launchers/multi_program.h"

#include "base/bitset.h"
#include "base/files.h"
#include "base/shell_words.h"

#include <algorithm>
#include <filesystem>

namespace toroid {
namespace {

/// Parses task numbers such as `0-3,7`. `*` means all tasks that have no command yet.
Result<std::vector<int>> parseRanks(std::string_view list, const std::vector<Words>& commands)
{
    std::vector<int> ranks;
    const auto taskCount = static_cast<int>(commands.size());
    for (int rank = 0; list == "*" && rank < taskCount; ++rank) {
        if (commands[rank].empty())
            ranks.push_back(rank);
    }
    Bitset listedRanks;
    for (const auto& range : list == "*" ? Words() : listItems(list)) {
        const auto bounds = split(range, '-');
        const int first = TRY(parseCount(bounds.front()));
        const int last = TRY(parseCount(bounds.back()));
        if (bounds.size() > 2 || first > last)
            return fail("'{}' is not a task's number or a rising range of two", excerpt(range));
        for (int rank = first; rank <= std::min(last, taskCount - 1); ++rank) {
            if (!commands[rank].empty() || listedRanks.contains(rank))
                return fail("task {} has a program already", rank);
            listedRanks.insert(rank);
            ranks.push_back(rank);
        }
    }
    return ranks;
}

std::string withPlaceholderReplaced(std::string word, std::string_view placeholder, std::size_t number)
{
    for (auto position = word.find(placeholder); position != std::string::npos;
         position = word.find(placeholder, position))
        word.replace(position, placeholder.size(), std::to_string(number));
    return word;
}

Result<> readProgramLine(std::string_view line, std::vector<Words>& commands)
{
    const auto words = TRY(splitWords(line));
    if (words.size() == 1)
        return fail("give the tasks' numbers, and then a program");
    const auto ranks = words.empty() ? std::vector<int>() : TRY(parseRanks(words.front(), commands));
    // As in Slurm, `%t` is the task's number, and `%o` is its position among this line's tasks.
    for (std::size_t offset = 0; offset < ranks.size(); ++offset) {
        for (const auto& word : std::span(words).subspan(1))
            commands[ranks[offset]].push_back(
                withPlaceholderReplaced(withPlaceholderReplaced(word, "%t", ranks[offset]), "%o", offset));
    }
    return {};
}

} // namespace

Result<std::vector<Words>> readMultiProgram(std::string_view text, const std::string& path, int tasks)
{
    std::vector<Words> commands(tasks);
    int lineNumber = 0;
    for (const auto line : splitLines(withoutByteOrderMark(text)))
        TRY(withErrorContext(fmt::format("{}:{}", path, ++lineNumber), readProgramLine(line, commands)));
    if (const auto missing = std::ranges::find_if(commands, &Words::empty); missing != commands.end())
        return fail("{}: no line gives task {} a program; one that begins with * serves all the rest", path,
                    missing - commands.begin());
    return commands;
}

Result<std::vector<Words>> multiProgramCommands(const Words& operands, int tasks, const std::string& folder)
{
    const auto& path = operands.front();
    const auto text = TRY(withErrorContext("cannot read " + path, readFile(std::filesystem::path(folder) / path)));
    auto commands = TRY(readMultiProgram(text, path, tasks));
    for (auto& command : commands)
        command.insert(command.end(), operands.begin() + 1, operands.end());
    return commands;
}

} // namespace toroid
