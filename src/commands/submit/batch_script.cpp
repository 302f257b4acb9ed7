// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/batch_script.h"

#include "base/shell_words.h"
#include "commands/submit/job_options.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr std::string_view directive = "#SBATCH";

bool isCommand(std::string_view line)
{
    return !trimmed(line).empty() && !trimmed(line).starts_with('#');
}

Result<Options> readDirective(std::string_view text)
{
    const auto words = TRY(splitWords(text, Comments::Anywhere));
    auto options = TRY(Options::parse(words, sbatchOptions()));
    if (!options.operands().empty())
        return failBecause("Invalid directive found in batch script", "{}", excerpt(options.operands().front()));
    return options;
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
    int lineNumber = 0;
    for (const auto line : split(script, '\n')) {
        ++lineNumber;
        if (isCommand(line))
            break;
        if (line.starts_with(directive))
            options.append(TRY(withErrorContext(fmt::format("{}:{}", name, lineNumber),
                                                readDirective(line.substr(directive.size())))));
    }
    return options;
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
