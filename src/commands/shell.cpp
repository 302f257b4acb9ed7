// SPDX-License-Identifier: GPL-3.0-only
#include "commands/shell.h"

#include "commands/accounting/sacctmgr.h"
#include "commands/accounting/sreport.h"
#include "commands/core/job_names.h"
#include "commands/core/report.h"
#include "commands/scontrol/scontrol.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"

#include <set>

namespace toroid {
namespace {

Result<> advance(Invocation& invocation, const Options& options)
{
    if (options.operands().size() != 1)
        return fail("give one duration, such as 90, 10m, 2h or 1d");
    return invocation.cluster.advance(TRY(parseDuration(options.operands().front())));
}

/// Prints the last line of the help. dispatch() prints the list of commands, because only it has the `extraPrograms`.
Result<> help(Invocation& invocation, const Options& /*options*/)
{
    invocation.printLine("Each takes --help.");
    return {};
}

std::vector<Program> programsIncluding(std::span<const Program> extraPrograms)
{
    std::vector allPrograms(programs().begin(), programs().end());
    const auto helpPosition = allPrograms.end() - 1;
    allPrograms.insert(helpPosition, extraPrograms.begin(), extraPrograms.end());
    return allPrograms;
}

Result<> dispatch(const Words& words, Invocation& invocation, std::span<const Program> extraPrograms)
{
    const auto* program = findProgram(words.front(), extraPrograms);
    if (program == nullptr)
        return fail("there is no such command; 'help' lists them");
    const auto options = TRY(parseArguments(*program, Arguments(words).subspan(1)));
    if (auto text = helpOrVersion(*program, options, invocation.state().config->slurmVersion)) {
        invocation.output = std::move(*text);
        return {};
    }
    for (const auto& listedProgram : program->run == help ? programsIncluding(extraPrograms) : std::vector<Program>())
        invocation.printLine(fmt::format("  {:10} {}", listedProgram.name, listedProgram.summary));
    return program->run(invocation, options);
}

Words objectNames(const auto& objects)
{
    Words names;
    for (const auto& object : objects)
        names.push_back(object.name);
    return names;
}

/// Returns the names that may follow an option or keyword such as `-p`, `--qos=` or `nodename=`, or nothing if it takes
/// no name.
std::optional<Words> namesForKeyword(std::string_view keyword, const ClusterState& state)
{
    const auto isOneOf = [&](std::initializer_list<std::string_view> choices) {
        return std::ranges::count(choices, keyword) > 0;
    };
    const auto& config = *state.config;
    if (isOneOf({"-p", "--partition=", "partitionname=", "partition=", "partition"}))
        return objectNames(state.partitions);
    if (isOneOf({"-w", "-x", "--nodelist=", "--exclude=", "nodename=", "nodes=", "node"}))
        return objectNames(config.nodes.list());
    if (isOneOf({"--reservation=", "reservationname="}))
        return objectNames(state.reservations);
    if (isOneOf({"-q", "--qos=", "qos="}))
        return objectNames(config.accounting.qos);
    if (isOneOf({"-L", "--licenses=", "licenses"}))
        return objectNames(config.licences.items);
    if (isOneOf({"--gres=", "gres="}))
        return config.gresTypes;
    if (isOneOf({"blockname=", "block"}))
        return objectNames(state.blocks);
    if (keyword == "flags=")
        return Words{"MAINT", "OVERLAP", "IGNORE_JOBS", "DAILY", "WEEKLY"};

    std::set<std::string> names;
    if (isOneOf({"-C", "--constraint=", "features="})) {
        for (const auto& node : config.nodes.list())
            names.insert(node.features.begin(), node.features.end());
    } else if (isOneOf({"-A", "--account=", "account=", "accounts="})) {
        for (const auto& association : config.accounting.associations)
            names.insert(association.account);
    } else {
        return std::nullopt;
    }
    return Words(names.begin(), names.end());
}

/// Returns the ids of all jobs and arrays, and the labels of running or suspended array tasks.
Words jobLabels(const ClusterState& state)
{
    Words labels;
    JobId previousId = 0;
    for (const auto* job : selectedJobs({}, state)) {
        if (std::exchange(previousId, job->userFacingId().id) != job->userFacingId().id)
            labels.push_back(std::to_string(previousId));
        if (job->arrayTask && job->started && !job->isFinished())
            labels.push_back(job->label());
    }
    return labels;
}

Words scontrolKeywords(const std::vector<std::string_view>& words)
{
    if (words.size() > 2 && words[1] == "create" && words[2] == "reservation") {
        auto keywords = scontrolWordsAfter("ReservationName=");
        keywords.insert(keywords.begin(), "ReservationName=");
        return keywords;
    }
    const bool hasFirstSetting = words.size() > 2 && splitKeyValue(words[2]).hasEquals;
    return scontrolWordsAfter(hasFirstSetting ? words[2] : words.back());
}

/// `words` are the complete words of the line, and `word` is the one being typed after them.
Words completionCandidates(const Program& program, const std::vector<std::string_view>& words, std::string_view word,
                           const ClusterState& state)
{
    // The part of `word` up to and including its `=`, or empty if it has none.
    const std::string key(word.substr(0, word.find('=') + 1));
    const bool isScontrol = program.name == "scontrol";
    const bool showsReservation = isScontrol && words.back() == "reservation" && words[words.size() - 2] != "create";
    const auto keyword =
        !key.empty() ? lowered(key) : std::string(showsReservation ? "reservationname=" : words.back());

    Words candidates;
    if (auto names = namesForKeyword(keyword, state)) {
        candidates = std::move(*names);
    } else if (word.starts_with('-') && keyword != "--jobid=" && keyword != "--jobs=") {
        for (const auto& option : program.options)
            candidates.push_back(fmt::format("--{}{}", option.name, option.needsValue() ? "=" : ""));
        return candidates;
    } else if (program.name == "sacctmgr") {
        return sacctmgrWordsAfter(words);
    } else if (auto keywords = scontrolKeywords(words); isScontrol && keyword != "jobid=" && !keywords.empty()) {
        return keywords;
    } else if (program.name == "scancel" || program.name == "why" || isScontrol || keyword == "-j"
               || keyword.starts_with("--job")) {
        candidates = jobLabels(state);
    }
    for (auto& candidate : candidates)
        candidate.insert(0, key);
    return candidates;
}

} // namespace

std::span<const Program> programs()
{
    static const std::array allPrograms{
        sbatchProgram(),
        srunProgram(),
        sallocProgram(),
        squeueProgram(),
        sinfoProgram(),
        sdiagProgram(),
        scancelProgram(),
        scontrolProgram(),
        sacctProgram(),
        sacctmgrProgram(),
        sreportProgram(),
        sprioProgram(),
        sshareProgram(),
        smapProgram(),
        whyProgram(),
        Program{.name = "advance",
                .synopsis = "DURATION",
                .summary = "Move the emulated clock on by seconds, or by 10m, 2h or 1d",
                .run = advance},
        Program{.name = "help", .summary = "List the commands", .run = help},
    };
    return allPrograms;
}

const Program* findProgram(std::string_view name, std::span<const Program> extraPrograms)
{
    for (const auto list : {programs(), extraPrograms}) {
        if (const auto found = std::ranges::find(list, name, &Program::name); found != list.end())
            return &*found;
    }
    return nullptr;
}

void CommandResult::addWarnings(std::string_view command, const Words& warnings)
{
    for (const auto& warning : warnings)
        messages += fmt::format("{}: warning: {}\n", command, warning);
}

void CommandResult::addError(std::string_view command, const Error& cause)
{
    succeeded = false;
    error = cause;
    const auto text = cause.message();
    for (const auto line : split(text, '\n'))
        messages += fmt::format("{}: error: {}\n", excerpt(command), line);
}

CommandResult runCommand(const Words& words, Controller& cluster, const Caller& caller,
                         std::span<const Program> extraPrograms)
{
    if (words.empty())
        return {};
    Invocation invocation{cluster, caller};
    const TimeFormatScope timeFormat(caller.variable("SLURM_TIME_FORMAT"), cluster.state().now);
    const auto result = dispatch(words, invocation, extraPrograms);
    CommandResult commandResult{.output = std::move(invocation.output),
                                .jobWait = std::move(invocation.jobWait),
                                .reply = std::move(invocation.reply),
                                .repeatAfter = invocation.repeatAfter};
    for (const auto& note : invocation.notes)
        commandResult.messages += fmt::format("{}: {}\n", words.front(), note);
    commandResult.addWarnings(words.front(), invocation.warnings);
    if (!result)
        commandResult.addError(words.front(), result.error());
    return commandResult;
}

bool needsCluster(const Words& words)
{
    const bool isHostListCommand =
        words.size() > 2 && words[0] == "scontrol" && words[1] == "show" && words[2].starts_with("host");
    const auto* program = findProgram(words.front());
    const auto options = program != nullptr ? parseArguments(*program, Arguments(words).subspan(1)) : Options();
    const bool asksForHelpOrVersion = program != nullptr ? options && helpOrVersion(*program, *options, {})
                                                         : words.size() == 2 && words.back() == "--help";
    return words.front() != "help" && !asksForHelpOrVersion && !isHostListCommand;
}

Words completions(std::string_view line, const ClusterState& state, std::span<const Program> extraPrograms)
{
    auto words = split(line, ' ');
    const auto word = words.back();
    words.pop_back();
    std::erase(words, "");

    Words candidates;
    if (words.empty()) {
        for (const auto& program : programsIncluding(extraPrograms))
            candidates.emplace_back(program.name);
    } else if (const auto* program = findProgram(words.front(), extraPrograms)) {
        candidates = completionCandidates(*program, words, word, state);
    }
    std::erase_if(candidates, [&](const std::string& candidate) { return !abbreviates(word, candidate, 0); });
    return candidates;
}

} // namespace toroid
