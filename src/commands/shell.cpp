// SPDX-License-Identifier: GPL-3.0-only
#include "commands/shell.h"

#include "commands/scontrol.h"

namespace toroid {
namespace {

Result<> advance(Invocation& invocation, const Options& options)
{
    if (options.operands().size() != 1)
        return fail("give one duration, such as 90, 10m, 2h or 1d");
    return invocation.cluster.advance(TRY(parseDuration(options.operands().front())));
}

Result<> help(Invocation& invocation, const Options& /*options*/)
{
    for (const auto& program : programs())
        invocation.printLine(fmt::format("  {:10} {}", program.name, program.summary));
    invocation.printLine("Each takes --help.");
    return {};
}

bool asksForHelp(const Words& words)
{
    return words.size() == 2 && words.back() == "--help";
}

Result<> dispatch(const Words& words, Invocation& invocation)
{
    const auto* program = findProgram(words.front());
    if (program == nullptr)
        return fail("there is no such command; 'help' lists them");
    if (asksForHelp(words)) {
        invocation.output = fmt::format("Usage: {} {}\n{}.\n\n{}{}", program->name, program->synopsis, program->summary,
                                        describeOptions(program->options), program->details);
        return {};
    }
    return program->run(invocation,
                        TRY(Options::parse(Arguments(words).subspan(1), program->options, program->operands)));
}

Words candidatesFor(const Program& program, std::string_view before, std::string_view word, const ClusterState& state)
{
    Words candidates;
    const auto key = lowered(word.substr(0, word.find('=') + 1));
    const std::string typedKey(word.substr(0, key.size()));
    if (before == "-p" || key == "--partition=" || key == "partitionname=" || key == "partition=") {
        for (const auto& partition : state.partitions)
            candidates.push_back(typedKey + partition.name);
    } else if (before == "-w" || key == "--nodelist=" || key == "nodename=" || before == "node") {
        for (const auto& node : state.config->nodes.list())
            candidates.push_back(typedKey + node.name);
    } else if (word.starts_with('-')) {
        for (const auto& option : program.options)
            candidates.push_back(fmt::format("--{}{}", option.name, option.value.empty() ? "" : "="));
    } else if (auto keywords = scontrolWordsAfter(before);
               program.name == "scontrol" && key.empty() && !keywords.empty()) {
        candidates = std::move(keywords);
    } else if (program.name == "scancel" || program.name == "scontrol" || before == "-j") {
        for (const auto* job : state.jobs.all())
            candidates.push_back(typedKey + std::to_string(job->id));
    }
    return candidates;
}

} // namespace

std::span<const Program> programs()
{
    static const std::array all{
        sbatchProgram(),
        squeueProgram(),
        sinfoProgram(),
        scancelProgram(),
        scontrolProgram(),
        sacctProgram(),
        sprioProgram(),
        sshareProgram(),
        whyProgram(),
        Program{.name = "advance",
                .synopsis = "DURATION",
                .summary = "Move the emulated clock on by seconds, or by 10m, 2h or 1d",
                .run = advance},
        Program{.name = "help", .summary = "List the commands", .run = help},
    };
    return all;
}

const Program* findProgram(std::string_view name)
{
    const auto found = std::ranges::find(programs(), name, &Program::name);
    return found == programs().end() ? nullptr : &*found;
}

void Transcript::addWarnings(std::string_view command, const Words& warnings)
{
    for (const auto& warning : warnings)
        messages += fmt::format("{}: warning: {}\n", command, warning);
}

void Transcript::addError(std::string_view command, const Error& error)
{
    succeeded = false;
    for (const auto line : split(error.message, '\n'))
        messages += fmt::format("{}: error: {}\n", excerpt(command), line);
}

Transcript runCommand(const Words& words, Controller& cluster, const Caller& caller)
{
    if (words.empty())
        return {};
    Invocation invocation{cluster, caller};
    const auto result = dispatch(words, invocation);
    Transcript transcript{std::move(invocation.output)};
    transcript.addWarnings(words.front(), invocation.warnings);
    if (!result)
        transcript.addError(words.front(), result.error());
    return transcript;
}

bool needsCluster(const Words& words)
{
    const bool foldsHosts =
        words.size() > 2 && words[0] == "scontrol" && words[1] == "show" && words[2].starts_with("host");
    return findProgram(words.front()) != nullptr && words.front() != "help" && !asksForHelp(words) && !foldsHosts;
}

Words completions(std::string_view line, const ClusterState& state)
{
    auto words = split(line, ' ');
    const auto word = words.back();
    words.pop_back();
    std::erase(words, "");

    Words candidates;
    if (words.empty()) {
        for (const auto& program : programs())
            candidates.emplace_back(program.name);
    } else if (const auto* program = findProgram(words.front())) {
        candidates = candidatesFor(*program, words.back(), word, state);
    }
    std::erase_if(candidates, [&](const std::string& candidate) { return !abbreviates(word, candidate, 0); });
    return candidates;
}

} // namespace toroid
