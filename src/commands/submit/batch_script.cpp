// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/batch_script.h"

#include "base/shell_words.h"
#include "commands/submit/foreign_directives.h"
#include "commands/submit/job_options.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

bool isCommand(std::string_view line)
{
    return !trimmed(line).empty() && !trimmed(line).starts_with('#');
}

/// Splits what follows `#SBATCH`. Slurm drops a backslash at the end of the line, and stops at an empty word.
Result<Words> splitDirective(std::string_view text)
{
    text.remove_suffix(text.ends_with('\\') && !text.ends_with("\\\\") ? 1 : 0);
    auto words = TRY(splitWords(text, Comments::Anywhere));
    words.erase(std::ranges::find(words, std::string()), words.end());
    return words;
}

Result<Options> parseDirective(const Words& words)
{
    auto options = TRY(Options::parse(words, sbatchOptions()));
    if (!options.operands().empty())
        return failBecause("Invalid directive found in batch script", "{}", excerpt(options.operands().front()));
    return options;
}

bool lacksOnlyLastValue(Words words)
{
    words.emplace_back("value");
    return parseDirective(words).has_value();
}

/// Returns the words of all lines that begin with `marker`.
Result<Words> foreignDirectiveWords(std::string_view script, std::string_view marker)
{
    // Slurm gives up after this many lines of commands, so that it skips what a long script writes for other jobs.
    constexpr int maxCommandLines = 100;
    Words words;
    int commandLines = 0;
    for (const auto line : split(script, '\n')) {
        if (line.starts_with(marker))
            std::ranges::move(TRY(splitDirective(line.substr(marker.size()))), std::back_inserter(words));
        else if (!line.starts_with('#') && ++commandLines > maxCommandLines)
            break;
    }
    return words;
}

/// Parses sleep's argument. Fractions round up, because the clock counts whole seconds.
std::optional<Seconds> parseSleep(std::string_view text)
{
    if (text == "infinity")
        return longestDuration;
    const auto decimalPoint = text.find('.');
    const auto fraction = decimalPoint == std::string_view::npos ? "" : text.substr(decimalPoint + 1);
    const auto wholeSeconds = parseDuration(decimalPoint == 0 ? "0" : text.substr(0, decimalPoint));
    if (!wholeSeconds || !std::ranges::all_of(fraction, isDigit))
        return std::nullopt;
    return *wholeSeconds + Seconds(fraction.find_first_not_of('0') == std::string_view::npos ? 0 : 1);
}

} // namespace

Result<> checkScript(std::string_view script)
{
    if (trimmed(script).empty())
        return fail("Batch script is empty!");
    if (withoutByteOrderMark(script) != script)
        return fail(
            "This does not look like a batch script: it begins with a byte order mark; save it as UTF-8 without one");
    if (!script.starts_with("#!"))
        return fail("This does not look like a batch script. Begin it with a line such as #!/bin/sh");
    if (script.find('\0') != std::string_view::npos)
        return fail("Batch script contains a NUL character; is it a program rather than a script?");
    if (script.find("\r\n") != std::string_view::npos)
        return fail("Batch script contains DOS line breaks (\\r\\n); save it with Unix ones, or run dos2unix on it");
    if (script.find('\r') < script.find('\n'))
        return fail("Batch script ends its lines with a carriage return (\\r); save it with Unix line breaks");
    return {};
}

Result<Options> readDirectives(std::string_view script, std::string_view name)
{
    Options options;
    // An option at the end of a line takes its value from the next directive.
    Words unfinished;
    std::string position;
    int lineNumber = 0;
    for (const auto line : split(script, '\n')) {
        ++lineNumber;
        if (isCommand(line))
            break;
        // #SLURM is an old spelling that Slurm still reads.
        const std::string_view marker = line.starts_with("#SLURM") ? "#SLURM" : "#SBATCH";
        if (!line.starts_with(marker))
            continue;
        position = fmt::format("{}:{}", name, lineNumber);
        std::ranges::move(TRY(withErrorContext(position, splitDirective(line.substr(marker.size())))),
                          std::back_inserter(unfinished));
        if (auto parsed = parseDirective(unfinished); parsed || !lacksOnlyLastValue(unfinished)) {
            options.append(TRY(withErrorContext(position, std::move(parsed))));
            unfinished.clear();
        }
    }
    TRY(withErrorContext(position, parseDirective(unfinished)));
    return options;
}

Result<Options> readForeignDirectives(std::string_view script, std::string_view name)
{
    const auto bsubWords = foreignDirectiveWords(script, "#BSUB");
    const std::string_view marker = bsubWords && bsubWords->empty() ? "#PBS" : "#BSUB";
    const auto context = fmt::format("{}: in its {} lines, which --ignore-pbs would skip", name, marker);
    const auto translate = marker == "#PBS" ? translatePbsDirectives : translateBsubDirectives;
    const auto words = TRY(withErrorContext(context, foreignDirectiveWords(script, marker)));
    return parseDirective(TRY(withErrorContext(context, translate(words))));
}

std::optional<ScriptedOutcome> outcomeOf(std::string_view script)
{
    auto commands = split(script, '\n');
    std::erase_if(commands, std::not_fn(isCommand));
    const auto words = commands.size() == 1 ? splitWords(commands.front()).value_or(Words()) : Words();
    if (words.size() != 2)
        return std::nullopt;
    if (const auto length = parseSleep(words[1]); length && words[0] == "sleep")
        return ScriptedOutcome{.runTime = *length};
    if (const auto code = parseCount(words[1]); code && words[0] == "exit")
        return ScriptedOutcome{.exitCode = *code % 256}; // An exit status has eight bits.
    return std::nullopt;
}

} // namespace toroid
