// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/live_rules.h"

#include "backends/slurm/own_jobs.h"
#include "commands/accounting/sacctmgr.h"
#include "commands/core/dry_run_cluster.h"
#include "commands/shell.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns scontrol's subcommand in lower case. It is empty unless only options without values come before it, because
/// the word after any other option, such as `-M`, might be that option's value.
std::string scontrolVerb(const Words& words)
{
    const auto isFlag = [](const std::string& word) {
        return contains({"--all", "--details", "--oneliner", "--json", "--yaml", "--quiet", "--verbose"}, word)
               || (word.starts_with('-') && word.find_first_not_of("adoQv", 1) == std::string::npos);
    };
    const auto verb = std::find_if_not(words.begin() + 1, words.end(), isFlag);
    return verb == words.end() || verb->starts_with('-') ? "" : lowered(*verb);
}

/// Returns no ids for a command that changes anything but jobs, or that only administrators may give, such as a
/// suspend.
std::vector<JobId> jobsChangedBy(const Command& command)
{
    return std::visit(
        []<class Kind>(const Kind& typedCommand) -> std::vector<JobId> {
            if constexpr (std::same_as<Kind, UpdateJob> || std::same_as<Kind, CancelStep>)
                return {typedCommand.id};
            else if constexpr (requires { typedCommand.ids; } && !std::same_as<Kind, SuspendJobs>)
                return typedCommand.ids;
            else
                return {};
        },
        command);
}

} // namespace

bool isSlurmCommand(const Words& words)
{
    return !words.empty()
           && contains({"sbatch", "srun", "salloc", "scancel", "squeue", "sinfo", "scontrol", "sacct", "sdiag", "sprio",
                        "sshare", "sacctmgr", "sreport"},
                       words.front());
}

bool isReadOnlyCommand(const Words& words)
{
    const auto& name = words.front();
    if (words.size() == 2 && contains({"--help", "--usage", "--version", "-V"}, words.back()))
        return true;
    if (name == "scontrol")
        return contains({"sho", "show", "ping", "version", "help", "completing"}, scontrolVerb(words));
    if (name == "sdiag")
        return std::ranges::all_of(std::span(words).subspan(1), [](const std::string& word) {
            return contains({"-a", "-i", "-t", "-T", "--all", "--json", "--yaml"}, word) || word.starts_with("--sort");
        });
    if (name == "sacctmgr")
        return effectOfSacctmgr(words) == SacctmgrEffect::Reads;
    return contains({"squeue", "sinfo", "sacct", "sprio", "sshare", "sreport"}, name);
}

CommandScope scopeOf(const Words& words, const ClusterState& state, const std::string& user)
{
    if (isReadOnlyCommand(words))
        return CommandScope::Reads;
    if (contains({"sbatch", "srun", "salloc"}, words.front()))
        return CommandScope::OwnJobs;
    if (words.front() == "sacctmgr" || !canBeConfined(words, user))
        return CommandScope::Administers;

    // A job that isn't in the state yet causes a warning. Such a job may belong to anyone, so a command that prints any
    // message counts as Administers.
    bool touchesOwnJobs = false;
    DryRunCluster dryRun(
        state, [&](const Actor& /*actor*/, const Command& command, ClusterState& /*state*/) -> Result<> {
            const auto ids = jobsChangedBy(command);
            touchesOwnJobs =
                !ids.empty() && std::ranges::all_of(ids, [&](JobId id) { return state.job(id).request->user == user; });
            return touchesOwnJobs ? Result<>() : fail("not the user's");
        });
    const auto result = runCommand(words, dryRun, {Actor{.name = user, .ownsCluster = true}});
    return touchesOwnJobs && result.succeeded && result.messages.empty() ? CommandScope::OwnJobs
                                                                         : CommandScope::Administers;
}

std::string whyCannotSend(CommandScope scope, const SlurmStatus& status)
{
    if (status.isRefused())
        return "the login was refused, so nothing is sent";
    if (!status.isConnected())
        return "the cluster can't be reached, so nothing is sent";
    if (scope == CommandScope::Administers && !status.isUnlocked)
        return "this connection is locked for all but your own jobs, given by id or with --me; choose Unlock to "
               "administer the cluster";
    return {};
}

CommandJudgement judgeCommand(const Words& words, const ClusterState& state, const SlurmStatus& status)
{
    const auto scope = scopeOf(words, state, status.site.user);
    if (scope != CommandScope::Reads && contains({"srun", "salloc"}, words.front()))
        return {scope, "it needs a terminal; use sbatch here, or toroidctl --slurm there"};
    if (scope != CommandScope::Reads && words.front() == "sacctmgr"
        && effectOfSacctmgr(words) == SacctmgrEffect::Prompts)
        return {scope, "sacctmgr would wait for an answer; give it a command, and -i to confirm a change"};
    if (words.front() == "scontrol" && abbreviates(scontrolVerb(words), "reboot_nodes", 3) && !status.site.canReboot)
        return {scope, "the cluster has no RebootProgram, so Slurm can't reboot its nodes"};
    auto obstacle = whyCannotSend(scope, status);
    const bool needsUnlocking = !obstacle.empty() && status.isConnected() && !status.isRefused();
    return {scope, std::move(obstacle), needsUnlocking};
}

} // namespace toroid
