// SPDX-License-Identifier: GPL-3.0-only
#include "commands/shell.h"

#include "commands/core/job_names.h"
#include "commands/scontrol/scontrol.h"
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

/// dispatch() has listed the programs, as only it knows them all.
Result<> help(Invocation& invocation, const Options& /*options*/)
{
    invocation.printLine("Each takes --help.");
    return {};
}

std::vector<Program> programsWith(std::span<const Program> more)
{
    std::vector all(programs().begin(), programs().end());
    all.insert(all.end() - 1, more.begin(), more.end());
    return all;
}

bool asksForHelp(const Words& words)
{
    return words.size() == 2 && words.back() == "--help";
}

Result<> dispatch(const Words& words, Invocation& invocation, std::span<const Program> more)
{
    const auto* program = findProgram(words.front(), more);
    if (program == nullptr)
        return fail("there is no such command; 'help' lists them");
    if (asksForHelp(words)) {
        invocation.output = fmt::format("Usage: {} {}\n{}.\n\n{}{}", program->name, program->synopsis, program->summary,
                                        describeOptions(program->options), program->details);
        return {};
    }
    for (const auto& listed : program->run == help ? programsWith(more) : std::vector<Program>())
        invocation.printLine(fmt::format("  {:10} {}", listed.name, listed.summary));
    return program->run(invocation,
                        TRY(Options::parse(Arguments(words).subspan(1), program->options, program->operands)));
}

Words namesIn(const auto& things)
{
    Words names;
    for (const auto& thing : things)
        names.push_back(thing.name);
    return names;
}

/// The names that may follow an option or keyword such as `-p`, `--qos=` or `nodename=`; nothing if it takes none.
std::optional<Words> namesAfter(std::string_view lead, const ClusterState& state)
{
    const auto isOneOf = [&](std::initializer_list<std::string_view> leads) {
        return std::ranges::count(leads, lead) > 0;
    };
    const auto& config = *state.config;
    if (isOneOf({"-p", "--partition=", "partitionname=", "partition=", "partition"}))
        return namesIn(state.partitions);
    if (isOneOf({"-w", "-x", "--nodelist=", "--exclude=", "nodename=", "nodes=", "node"}))
        return namesIn(config.nodes.list());
    if (isOneOf({"--reservation=", "reservationname="}))
        return namesIn(state.reservations);
    if (isOneOf({"-q", "--qos=", "qos="}))
        return namesIn(config.accounting.qos);
    if (isOneOf({"-L", "--licenses=", "licenses"}))
        return namesIn(config.licences.items);
    if (isOneOf({"--gres=", "gres="}))
        return config.gresTypes;
    if (isOneOf({"blockname=", "block"}))
        return namesIn(state.blocks);
    if (lead == "flags=")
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

/// Arrays by their own id, and those of their tasks that are under way.
Words jobLabels(const ClusterState& state)
{
    Words labels;
    JobId last = 0;
    for (const auto* job : selectedJobs({}, state)) {
        if (std::exchange(last, job->reference().id) != job->reference().id)
            labels.push_back(std::to_string(last));
        if (job->task && job->started && !job->isFinished())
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
    const bool continues = words.size() > 2 && words[2].find('=') != std::string_view::npos;
    return scontrolWordsAfter(continues ? words[2] : words.back());
}

Words candidatesFor(const Program& program, const std::vector<std::string_view>& words, std::string_view word,
                    const ClusterState& state)
{
    const std::string key(word.substr(0, word.find('=') + 1));
    const bool isScontrol = program.name == "scontrol";
    const bool showsReservation = isScontrol && words.back() == "reservation" && words[words.size() - 2] != "create";
    const auto lead = !key.empty() ? lowered(key) : std::string(showsReservation ? "reservationname=" : words.back());

    Words candidates;
    if (auto names = namesAfter(lead, state)) {
        candidates = std::move(*names);
    } else if (word.starts_with('-') && lead != "--jobid=" && lead != "--jobs=") {
        for (const auto& option : program.options)
            candidates.push_back(fmt::format("--{}{}", option.name, option.needsValue() ? "=" : ""));
        return candidates;
    } else if (auto keywords = scontrolKeywords(words); isScontrol && lead != "jobid=" && !keywords.empty()) {
        return keywords;
    } else if (program.name == "scancel" || program.name == "why" || isScontrol || lead == "-j"
               || lead.starts_with("--job")) {
        candidates = jobLabels(state);
    }
    for (auto& candidate : candidates)
        candidate.insert(0, key);
    return candidates;
}

} // namespace

std::span<const Program> programs()
{
    static const std::array all{
        sbatchProgram(),
        srunProgram(),
        sallocProgram(),
        squeueProgram(),
        sinfoProgram(),
        sdiagProgram(),
        scancelProgram(),
        scontrolProgram(),
        sacctProgram(),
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
    return all;
}

const Program* findProgram(std::string_view name, std::span<const Program> more)
{
    for (const auto list : {programs(), more}) {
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

CommandResult runCommand(const Words& words, Controller& cluster, const Caller& caller, std::span<const Program> more)
{
    if (words.empty())
        return {};
    Invocation invocation{cluster, caller};
    const auto result = dispatch(words, invocation, more);
    CommandResult transcript{.output = std::move(invocation.output),
                             .attendance = std::move(invocation.attendance),
                             .reply = std::move(invocation.reply)};
    for (const auto& note : invocation.notes)
        transcript.messages += fmt::format("{}: {}\n", words.front(), note);
    transcript.addWarnings(words.front(), invocation.warnings);
    if (!result)
        transcript.addError(words.front(), result.error());
    return transcript;
}

bool needsCluster(const Words& words)
{
    const bool foldsHosts =
        words.size() > 2 && words[0] == "scontrol" && words[1] == "show" && words[2].starts_with("host");
    return words.front() != "help" && !asksForHelp(words) && !foldsHosts;
}

Words completions(std::string_view line, const ClusterState& state, std::span<const Program> more)
{
    auto words = split(line, ' ');
    const auto word = words.back();
    words.pop_back();
    std::erase(words, "");

    Words candidates;
    if (words.empty()) {
        for (const auto& program : programsWith(more))
            candidates.emplace_back(program.name);
    } else if (const auto* program = findProgram(words.front(), more)) {
        candidates = candidatesFor(*program, words, word, state);
    }
    std::erase_if(candidates, [&](const std::string& candidate) { return !abbreviates(word, candidate, 0); });
    return candidates;
}

} // namespace toroid
