// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol.h"

#include "cluster/account_merge.h"
#include "cluster/job_update.h"
#include "commands/core/job_names.h"
#include "commands/core/programs.h"
#include "config/reload.h"
#include "slurmtext/key_value.h"

namespace toroid {
namespace {

constexpr auto scontrolOptions = std::to_array<OptionSpec>({
    {"oneliner", 'o', "", "each record on one line"},
    {"all", 'a', "", "no effect: hidden partitions are always shown"},
    {"details", 'd', "", "no effect"},
    {"clusters", 'M', "NAME", "no effect, if it names this cluster"},
    {"local", 0, "", "no effect: there are no federations"},
    {"federation", 0, "", "no effect"},
    {"sibling", 0, "", "no effect"},
    {"quiet", 'Q', "", "no effect"},
    {"verbose", 'v', "", "no effect"},
});

/// scontrolProgram() replaces `{}` with the keys of a job update.
constexpr std::string_view scontrolHelp = R"(
  show job|step|node|partition|reservation|topology|licenses|frontend [NAME], show config
  show hostnames|hostlist|hostlistsorted HOSTS
  hold|uhold|release|requeue|requeuehold|suspend|resume JOB...|Name=NAME
  update JobId=JOB{}
  update NodeName=HOSTS [State=DRAIN|DOWN|FAIL|RESUME|UNDRAIN|IDLE] [Reason=] [Features=] [Gres=] [Weight=]
  update NodeName=HOSTS State=POWER_UP|POWER_DOWN|POWER_DOWN_ASAP|POWER_DOWN_FORCE|FUTURE
  update NodeName=HOSTS ActiveFeatures=                     for modes that were set by other means
  create NodeName=HOSTS State=FUTURE|CLOUD [SETTING=VALUE]..., delete NodeName=HOSTS
  reboot [ASAP] [nextstate=RESUME|DOWN] [reason=] [Features=MODES] HOSTS|ALL, cancel_reboot HOSTS, show featurelog
  show layouts [NAME [entity=LIST|*] [type=] [keys=]]
  update layouts=NAME entity=LIST|Entity_type= [KEY=VALUE]... [Keys=] [Direction=Up|Down] [Consolidation=Sum|Mean|Set]
                                                            a KEY also takes +=, -=, *= and /=
  show powercap, update PowerCap=WATTS|INFINITE
  update|create PartitionName=NAME [SETTING=VALUE]...       with the settings of slurm.conf
  create reservation [ReservationName=] StartTime= Duration=|EndTime= Users=|Groups=|Accounts=|QOS=|AllowedPartitions=
         Nodes=|NodeCnt=|CoreCnt=|TRES=|TRESPerNode=|Licenses=|Watts= [PartitionName=] [Features=]
         [Flags=MAINT,OVERLAP,IGNORE_JOBS,MAGNETIC,FLEX,ANY_NODES,PART_NODES,TIME_FLOAT,STATIC_ALLOC,REPLACE,
                REPLACE_DOWN,PURGE_COMP[=TIME],NO_HOLD_JOBS_AFTER,USER_DELETE,FORCE_START,
                HOURLY|DAILY|WEEKDAY|WEEKEND|WEEKLY]
  update ReservationName=NAME ... [Skip]    the access lists, Nodes, Duration and Flags also take += and -=
  delete PartitionName=NAME|ReservationName=NAME
  reconfigure
  coldstart                                               cancels all jobs, and forgets blocks and reservations
  update FrontendName=HOSTS State=DRAIN|DOWN|FAIL|RESUME [Reason=]
On a BlueGene:
  show block [NAME], show faults, show bridgelog
  update BlockName=NAME State=ERROR|FREE|RECREATE|REMOVE|RESUME [Reason=]
  update SubMPName=bgq0000[0-3] State=ERROR|FREE
  update ComputeNodes=bgq0000[00000x00011]|NodeBoard=bgq0000[5]|Cable=bgq0000:Z State=FAIL|RESUME
A JOB is 7, 7_3 or 7_[1-3,10].
)";

Words jobUpdateKeys()
{
    Words keys;
    for (const auto& option : jobOptionUpdates())
        keys.push_back(fmt::format("{}=", option.key.name));
    return keys;
}

std::string jobUpdateHelp()
{
    constexpr std::size_t keysPerLine = 6;
    std::string text;
    for (std::size_t count = 0; const auto& key : jobUpdateKeys()) {
        text += count > 0 && count % keysPerLine == 0 ? "\n         " : " ";
        text += fmt::format("[{}{}]", key, key == "TimeLimit=" ? "[+|-]LIMIT" : "");
        ++count;
    }
    return text;
}

using Ids = std::vector<JobId>;

struct JobVerb {
    std::string_view name;
    /// Selects the tasks of an array that the verb acts on.
    bool (*appliesToJob)(const Job&);
    Command (*command)(Ids);
};

bool isPending(const Job& job)
{
    return job.isPending();
}
bool isRunningOrSuspended(const Job& job)
{
    return job.isRunning() || job.isSuspended();
}

// clang-format off
constexpr auto jobVerbs = std::to_array<JobVerb>({
    {"hold", isPending, [](Ids ids) -> Command { return HoldJobs{std::move(ids), Hold::Admin}; }},
    {"uhold", isPending, [](Ids ids) -> Command { return HoldJobs{std::move(ids), Hold::User}; }},
    {"release", isPending, [](Ids ids) -> Command { return HoldJobs{std::move(ids), Hold::None}; }},
    {"requeue", isRunningOrSuspended, [](Ids ids) -> Command { return RequeueJobs{.ids = std::move(ids), .hold = false}; }},
    {"requeuehold", isRunningOrSuspended, [](Ids ids) -> Command { return RequeueJobs{.ids = std::move(ids), .hold = true}; }},
    {"suspend", [](const Job& job) { return job.isRunning(); }, [](Ids ids) -> Command { return SuspendJobs{.ids = std::move(ids), .resume = false}; }},
    {"resume", [](const Job& job) { return job.isSuspended(); }, [](Ids ids) -> Command { return SuspendJobs{.ids = std::move(ids), .resume = true}; }},
});
// clang-format on

Result<> reconfigure(Invocation& invocation)
{
    const auto& files = invocation.state().config->files;
    if (invocation.caller.configPath.empty() && files.empty())
        return fail("this cluster wasn't read from a slurm.conf; name one with --conf");
    auto loadedConfig =
        TRY(reloadConfig(invocation.caller.configPath.empty() ? files.front().path : invocation.caller.configPath,
                         *invocation.state().config));
    invocation.warnings = std::move(loadedConfig.warnings);
    const auto merged = keepSacctmgrChanges(invocation.state().config->accounting, loadedConfig.config->accounting);
    invocation.warnings.insert(invocation.warnings.end(), merged.warnings.begin(), merged.warnings.end());
    return invocation.execute(Reconfigure{std::move(loadedConfig.config)});
}

/// Finds jobs by name. For an ordinary user, only their own jobs match.
Result<Words> labelsOfJobsNamed(std::string_view name, const JobVerb& verb, const Invocation& invocation)
{
    const auto& actor = invocation.caller.actor;
    Words labels;
    for (const auto* job : invocation.state().jobs.all()) {
        if (job->request->name == name && verb.appliesToJob(*job)
            && (job->request->user == actor.name || actor.administers(*invocation.state().config)))
            labels.push_back(job->label());
    }
    if (labels.empty())
        return failBecause("Invalid job id specified", "there is no job named '{}' to {}", excerpt(name), verb.name);
    return labels;
}

Result<> actOnJobs(Invocation& invocation, const JobVerb& verb, Arguments words)
{
    Words names;
    for (const auto& word : words) {
        const auto [key, value, hasEquals] = splitKeyValue(word);
        if (hasEquals && (equalsIgnoringCase(key, "Name") || equalsIgnoringCase(key, "JobName")))
            std::ranges::move(TRY(labelsOfJobsNamed(value, verb, invocation)), std::back_inserter(names));
        else
            names.emplace_back(hasEquals && abbreviates(key, "JobId", /*shortest=*/3) ? value : std::string_view(word));
    }
    const auto selectors = TRY(parseJobSelectors(names));
    if (selectors.empty())
        return fail("too few arguments for keyword:{}", verb.name);

    Ids ids;
    for (const auto* job : TRY(jobsForAction(selectors, invocation.state(), verb.appliesToJob)))
        ids.push_back(job->id);
    return invocation.execute(verb.command(std::move(ids)));
}

Result<> scontrol(Invocation& invocation, const Options& options)
{
    if (options.operands().empty())
        return fail("give a command, such as 'show job'; --help lists them");
    const auto& typedVerb = options.operands().front();
    const auto verbNames = scontrolWordsAfter("scontrol");
    const auto verb = std::ranges::find_if(
        verbNames, [&](const std::string& word) { return abbreviates(typedVerb, word, /*shortest=*/2); });
    if (verb == verbNames.end())
        return failBecause("invalid keyword", "{}; --help lists those that are supported", excerpt(typedVerb));

    TRY(checkClustersOption(options, *invocation.state().config));
    const auto verbArguments = Arguments(options.operands()).subspan(1);
    if (*verb == "show")
        return scontrolShow(invocation, verbArguments, options.has("oneliner"));
    if (*verb == "coldstart")
        return equalsIgnoringCase(typedVerb, *verb) && verbArguments.empty()
                   ? invocation.execute(ColdStart())
                   : fail("coldstart ends every job, so it must be spelt out, and stand alone");
    if (*verb == "reconfigure")
        return reconfigure(invocation);
    if (*verb == "reboot_nodes" || *verb == "cancel_reboot")
        return scontrolReboot(invocation, verbArguments, *verb == "cancel_reboot");
    const auto* jobVerb = std::ranges::find(jobVerbs, *verb, &JobVerb::name);
    return jobVerb != jobVerbs.end() ? actOnJobs(invocation, *jobVerb, verbArguments)
                                     : scontrolChange(invocation, *verb, verbArguments);
}

} // namespace

Words scontrolWordsAfter(std::string_view word)
{
    if (word == "scontrol" || word == "-o") {
        Words words{"show", "update", "create", "delete"};
        for (const auto& verb : jobVerbs)
            words.emplace_back(verb.name);
        words.insert(words.end(), {"reconfigure", "coldstart", "reboot_nodes", "cancel_reboot"});
        return words;
    }
    if (word == "show")
        return {"job",       "step",    "node",      "partition",  "reservation",    "topology", "licenses",
                "frontend",  "config",  "hostnames", "hostlist",   "hostlistsorted", "block",    "faults",
                "bridgelog", "layouts", "powercap",  "featurelog", "network"};
    if (abbreviates(word, "reboot_nodes", /*shortest=*/3))
        return {"ASAP", "nextstate=", "reason=", "Features=", "ALL"};
    if (abbreviates("Layouts=", word))
        return {"entity=", "Entity_type=", "Keys=", "Direction=Up", "Direction=Down", "Consolidation="};
    if (word == "update")
        return {"JobId=",     "NodeName=",     "PartitionName=", "ReservationName=", "FrontendName=", "BlockName=",
                "SubMPName=", "ComputeNodes=", "NodeBoard=",     "Cable=",           "Layouts=",      "PowerCap="};
    if (abbreviates("BlockName=", word))
        return {"State=ERROR", "State=FREE", "State=RECREATE", "State=REMOVE", "State=RESUME", "Reason="};
    if (word == "create" || word == "delete")
        return {"NodeName=", "PartitionName=", "ReservationName="};
    if (abbreviates("NodeName=", word))
        return {"State=DRAIN", "State=DOWN", "State=FAIL", "State=RESUME", "Reason=", "Features=", "Gres=", "Weight="};
    if (abbreviates("JobId=", word))
        return jobUpdateKeys();
    if (abbreviates("PartitionName=", word))
        return {"State=",          "Nodes=",           "Default=",       "MaxTime=",       "DefaultTime=",
                "MinNodes=",       "MaxNodes=",        "AllowQos=",      "AllowAccounts=", "AllowGroups=",
                "PriorityTier=",   "OverSubscribe=",   "ExclusiveUser=", "ExclusiveTopo=", "LLN=",
                "MaxCPUsPerNode=", "MaxCPUsPerSocket="};
    if (abbreviates("ReservationName=", word))
        return {"StartTime=", "EndTime=", "Duration=", "Nodes=",       "NodeCnt=",  "Users=",    "Accounts=", "Flags=",
                "Watts=",     "CoreCnt=", "TRES=",     "TRESPerNode=", "Licenses=", "Features=", "Groups=",   "QOS="};
    return {};
}

Program scontrolProgram()
{
    static const auto help = fmt::format(scontrolHelp, jobUpdateHelp());
    return {
        .name = "scontrol",
        .synopsis = "[OPTION]... COMMAND",
        .summary = "Show or change jobs, nodes, partitions and reservations",
        .options = scontrolOptions,
        .run = scontrol,
        .details = help,
    };
}

} // namespace toroid
