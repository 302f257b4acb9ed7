// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/live_rules.h"

#include "backends/slurm/own_jobs.h"
#include "commands/core/dry_run_cluster.h"
#include "commands/shell.h"

#include <algorithm>

namespace toroid {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

/// Empty if an option that might take a value comes first.
std::string scontrolVerb(const Words& words)
{
    const auto isFlag = [](const std::string& word) {
        return isOneOf(word, {"--all", "--details", "--oneliner", "--json", "--yaml", "--quiet", "--verbose"})
               || (word.starts_with('-') && word.find_first_not_of("adoQv", 1) == std::string::npos);
    };
    const auto verb = std::find_if_not(words.begin() + 1, words.end(), isFlag);
    return verb == words.end() || verb->starts_with('-') ? "" : lowered(*verb);
}

bool onlyReads(const Words& words)
{
    const auto& name = words.front();
    if (words.size() == 2 && isOneOf(words.back(), {"--help", "--usage", "--version", "-V"}))
        return true;
    if (name == "scontrol")
        return isOneOf(scontrolVerb(words), {"sho", "show", "ping", "version", "help", "completing"});
    if (name == "sdiag")
        return std::ranges::all_of(std::span(words).subspan(1), [](const std::string& word) {
            return isOneOf(word, {"-a", "-i", "-t", "-T", "--all", "--json", "--yaml"}) || word.starts_with("--sort");
        });
    return isOneOf(name, {"squeue", "sinfo", "sacct", "sprio", "sshare"});
}

std::vector<JobId> jobsOf(const Command& command)
{
    return std::visit(
        []<class Kind>(const Kind& known) -> std::vector<JobId> {
            if constexpr (std::same_as<Kind, UpdateJob> || std::same_as<Kind, CancelStep>)
                return {known.id};
            else if constexpr (requires { known.ids; } && !std::same_as<Kind, SuspendJobs>)
                return known.ids;
            else
                return {};
        },
        command);
}

} // namespace

bool isSlurmCommand(const Words& words)
{
    return !words.empty()
           && isOneOf(words.front(), {"sbatch", "srun", "salloc", "scancel", "squeue", "sinfo", "scontrol", "sacct",
                                      "sdiag", "sprio", "sshare"});
}

CommandScope scopeOf(const Words& words, const ClusterState& state, const std::string& user)
{
    if (onlyReads(words))
        return CommandScope::Reads;
    if (isOneOf(words.front(), {"sbatch", "srun", "salloc"}))
        return CommandScope::OwnJobs;
    if (!canBeConfined(words, user))
        return CommandScope::Administers;

    // A job that the state doesn't know yet draws a warning, and may be anyone's.
    bool touchesOwnJobs = false;
    DryRunCluster stage(
        state, [&](const Actor& /*actor*/, const Command& command, ClusterState& /*state*/) -> Result<> {
            const auto ids = jobsOf(command);
            touchesOwnJobs =
                !ids.empty() && std::ranges::all_of(ids, [&](JobId id) { return state.job(id).request->user == user; });
            return touchesOwnJobs ? Result<>() : fail("not the user's");
        });
    const auto transcript = runCommand(words, stage, {{user, true}});
    return touchesOwnJobs && transcript.succeeded && transcript.messages.empty() ? CommandScope::OwnJobs
                                                                                 : CommandScope::Administers;
}

std::string obstacleTo(CommandScope reach, const SlurmStatus& status)
{
    if (status.isRefused())
        return "the login was refused, so nothing is sent";
    if (!status.isConnected())
        return "the cluster can't be reached, so nothing is sent";
    if (reach == CommandScope::Administers && !status.isUnlocked)
        return "this connection is locked for all but your own jobs, given by id or with --me; choose Unlock to "
               "administer the cluster";
    return {};
}

std::string obstacleTo(const Words& words, const ClusterState& state, const SlurmStatus& status)
{
    const auto reach = scopeOf(words, state, status.site.user);
    if (reach != CommandScope::Reads && isOneOf(words.front(), {"srun", "salloc"}))
        return "it needs a terminal; use sbatch here, or toroidctl --slurm there";
    if (words.front() == "scontrol" && abbreviates(scontrolVerb(words), "reboot_nodes", 3) && !status.site.canReboot)
        return "the cluster has no RebootProgram, so Slurm can't reboot its nodes";
    return obstacleTo(reach, status);
}

} // namespace toroid
