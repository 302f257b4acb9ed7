// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol.h"

#include "commands/job_options.h"
#include "commands/programs.h"
#include "config/partition_settings.h"
#include "config/slurm_conf.h"

namespace toroid {
namespace {

constexpr auto specs = std::to_array<OptionSpec>({
    {"oneliner", 'o', "", "each record on one line"},
    {"all", 'a', "", "no effect: hidden partitions are always shown"},
    {"details", 'd', "", "no effect"},
});

constexpr std::string_view verbs = R"(
  show job|node|partition [NAME], show config
  show hostnames|hostlist|hostlistsorted HOSTS
  hold|uhold|release|requeue|requeuehold JOB...
  update JobId=ID [TimeLimit=[+|-]LIMIT] [NumNodes=] [Partition=] [Priority=] [Name=] [Comment=]
  update NodeName=HOSTS State=DRAIN|DOWN|RESUME|UNDRAIN|IDLE [Reason=TEXT]
  update|create PartitionName=NAME [Nodes=] [State=] [Default=] [Hidden=] [MaxTime=] [DefaultTime=]
                                   [MinNodes=] [MaxNodes=] [PriorityTier=]
  delete PartitionName=NAME
  reconfigure
)";

using Settings = std::vector<Setting>;

/// `Key=value` words. `job 7` may stand for `job=7` at the front.
Result<Settings> parseSettings(Arguments words)
{
    Settings settings;
    for (; !words.empty(); words = words.subspan(1)) {
        const auto& word = words.front();
        if (const auto equals = word.find('='); equals != std::string::npos) {
            settings.push_back({word.substr(0, equals), word.substr(equals + 1)});
        } else if (settings.empty() && words.size() > 1 && words[1].find('=') == std::string::npos) {
            settings.push_back({word, words[1]});
            words = words.subspan(1);
        } else if (!settings.empty() || words.size() == 1) {
            return fail("Invalid input: '{}' is not Key=value", excerpt(word));
        }
    }
    return settings;
}

/// Takes the setting whose key is an abbreviation of `key` out of the list.
std::optional<std::string> take(Settings& settings, std::string_view key, std::size_t shortest)
{
    const auto found =
        std::ranges::find_if(settings, [&](const Setting& setting) { return abbreviates(setting.key, key, shortest); });
    if (found == settings.end())
        return std::nullopt;
    auto value = std::move(found->value);
    settings.erase(found);
    return value;
}

Result<> refuseRest(const Settings& settings)
{
    if (!settings.empty())
        return fail("Update of this parameter is not supported: {}; see scontrol --help",
                    excerpt(settings.front().key));
    return {};
}

Result<Seconds> newTimeLimit(std::string_view text, const Job* job)
{
    if (job == nullptr || (!text.starts_with('+') && !text.starts_with('-')))
        return parseTimeLimit(text);
    const auto change = TRY(parseTimeLimit(text.substr(1)));
    const auto limit = job->terms.timeLimit + (text.front() == '+' ? change : -change);
    if (change >= unlimited || job->terms.timeLimit >= unlimited || limit <= Seconds())
        return fail("{} can't be applied to a limit of {}", text, formatDuration(job->terms.timeLimit));
    return limit;
}

Result<Command> jobUpdate(const std::string& id, Settings settings, const ClusterState& state)
{
    UpdateJob command{.id = static_cast<JobId>(TRY(within("Invalid job id specified", parseCount(id, 1))))};
    command.name = take(settings, "JobName", 4);
    command.name = command.name ? command.name : take(settings, "Name", 2);
    command.comment = take(settings, "Comment", 3);
    command.partition = take(settings, "Partition", 2);
    if (const auto text = take(settings, "TimeLimit", 4))
        command.timeLimit = TRY(within("Invalid TimeLimit value", newTimeLimit(*text, state.jobs.find(command.id))));
    if (const auto text = take(settings, "NumNodes", 4)) {
        const auto range = TRY(parseNodeRange(*text));
        command.minNodes = range.least;
        command.maxNodes = range.most;
    }
    if (const auto text = take(settings, "Priority", 2)) {
        const auto priority = parseInteger(*text).value_or(-1);
        if (!std::in_range<std::uint32_t>(priority))
            return fail("Invalid Priority value: '{}' is not a whole number below 2^32", excerpt(*text));
        command.priority = static_cast<std::uint32_t>(priority);
    }
    TRY(refuseRest(settings));
    return command;
}

Result<Command> nodeUpdate(const std::string& nodes, Settings settings)
{
    constexpr auto actions = std::to_array<Keyword<NodeAction>>({
        {NodeAction::Drain, "DRAIN"},
        {NodeAction::Down, "DOWN"},
        {NodeAction::Resume, "RESUME"},
        {NodeAction::Undrain, "UNDRAIN"},
        {NodeAction::Idle, "IDLE"},
    });
    const auto state = take(settings, "State", 1);
    const auto reason = take(settings, "Reason", 1);
    TRY(refuseRest(settings));
    if (!state)
        return fail("No changes specified: give State=");
    return UpdateNodes{nodes, TRY(within("Invalid input: State", parseKeyword(actions, *state))), reason.value_or("")};
}

Result<Command> partitionUpdate(const std::string& name, const Settings& settings, bool create)
{
    UpdatePartition command{.name = name, .create = create};
    for (const auto& setting : settings) {
        if (!TRY(within("Invalid input: " + setting.key, readPartitionSetting(setting, command.settings))))
            TRY(refuseRest({setting}));
    }
    return command;
}

Result<Command> parseChange(std::string_view verb, Arguments words, const ClusterState& state)
{
    auto settings = TRY(parseSettings(words));
    const auto job = verb == "update" ? take(settings, "JobId", 3) : std::nullopt;
    if (job)
        return jobUpdate(*job, settings, state);
    if (const auto partition = take(settings, "PartitionName", 3)) {
        if (verb != "delete")
            return partitionUpdate(*partition, settings, verb == "create");
        TRY(refuseRest(settings));
        return DeletePartition{*partition};
    }
    if (const auto nodes = take(settings, "NodeName", 3); nodes && verb == "update")
        return nodeUpdate(*nodes, settings);
    return fail("No valid entity in {} command: give {}PartitionName=", verb,
                verb == "update" ? "JobId=, NodeName= or " : "");
}

Result<> reconfigure(Invocation& invocation)
{
    const auto& files = invocation.state().config->files;
    if (invocation.caller.configPath.empty() && files.empty())
        return fail("this cluster wasn't read from a slurm.conf; name one with --conf");
    auto loaded =
        TRY(loadConfig(invocation.caller.configPath.empty() ? files.front().path : invocation.caller.configPath));
    invocation.warnings = std::move(loaded.warnings);
    return invocation.execute(Reconfigure{std::move(loaded.config)});
}

Result<Command> parseJobAction(std::string_view verb, Arguments words)
{
    Words items(words.begin(), words.end());
    for (auto& item : items)
        item.erase(0, lowered(item).starts_with("job") ? item.find('=') + 1 : 0);
    auto ids = TRY(parseJobIds(items));
    if (ids.empty())
        return fail("too few arguments for keyword:{}", verb);
    if (verb.starts_with("requeue"))
        return RequeueJobs{std::move(ids), verb == "requeuehold"};
    return HoldJobs{std::move(ids), verb == "hold" ? Hold::Admin : verb == "uhold" ? Hold::User : Hold::None};
}

Result<> scontrol(Invocation& invocation, const Options& options)
{
    if (options.operands().empty())
        return fail("give a command, such as 'show job'; --help lists them");
    const auto& typed = options.operands().front();
    const auto known = scontrolWordsAfter("scontrol");
    const auto verb = std::ranges::find_if(known, [&](const std::string& word) { return abbreviates(typed, word, 2); });
    if (verb == known.end())
        return fail("invalid keyword: {}; --help lists those that are supported", excerpt(typed));

    const auto rest = Arguments(options.operands()).subspan(1);
    if (*verb == "show")
        return scontrolShow(invocation, rest, options.has("oneliner"));
    if (*verb == "reconfigure")
        return reconfigure(invocation);
    const bool changes = *verb == "update" || *verb == "create" || *verb == "delete";
    return invocation.execute(
        TRY(changes ? parseChange(*verb, rest, invocation.state()) : parseJobAction(*verb, rest)));
}

} // namespace

Words scontrolWordsAfter(std::string_view word)
{
    if (word == "scontrol" || word == "-o")
        return {"show",  "update",  "create",  "delete",      "hold",
                "uhold", "release", "requeue", "requeuehold", "reconfigure"};
    if (word == "show")
        return {"job", "node", "partition", "config", "hostnames", "hostlist", "hostlistsorted"};
    if (word == "update")
        return {"JobId=", "NodeName=", "PartitionName="};
    if (word == "create" || word == "delete")
        return {"PartitionName="};
    if (abbreviates("NodeName=", word))
        return {"State=DRAIN", "State=DOWN", "State=RESUME", "Reason="};
    if (abbreviates("JobId=", word))
        return {"TimeLimit=", "NumNodes=", "Partition=", "Priority=", "Name=", "Comment="};
    if (abbreviates("PartitionName=", word))
        return {"State=", "Nodes=", "Default=", "MaxTime=", "DefaultTime=", "MinNodes=", "MaxNodes="};
    return {};
}

Program scontrolProgram()
{
    return {
        .name = "scontrol",
        .synopsis = "[OPTION]... COMMAND",
        .summary = "Show or change jobs, nodes and partitions",
        .options = specs,
        .run = scontrol,
        .details = verbs,
    };
}

} // namespace toroid
