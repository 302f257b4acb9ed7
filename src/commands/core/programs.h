// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// A command such as sbatch or squeue. The window's console and toroidctl run the same ones.
struct Program {
    std::string_view name;
    /// The arguments, as the usage line of `--help` shows them.
    std::string_view synopsis;
    std::string_view summary;
    std::span<const OptionSpec> options;
    Operands operands = Operands::Anywhere;
    Result<> (*run)(Invocation&, const Options&) = nullptr;
    /// Extra text that `--help` prints after the options.
    std::string_view details;
};

Program sbatchProgram();
Program srunProgram();
Program sallocProgram();
Program squeueProgram();
Program sinfoProgram();
Program sdiagProgram();
Program scancelProgram();
Program scontrolProgram();
Program sacctProgram();
Program sprioProgram();
Program sshareProgram();
Program smapProgram();
Program whyProgram();

/// Parses a program's arguments. Every program also takes `--help` and `--usage`, and Slurm's take `--version`. These
/// give way to the program's own options in abbreviations and letters.
Result<Options> parseArguments(const Program& program, Arguments arguments);
/// Returns the answer to `--help`, `--usage`, `--version` or `scontrol version`, or nothing if none was asked for.
std::optional<std::string> helpOrVersion(const Program& program, const Options& options, SlurmVersion version);
/// Returns `26.05.0`.
std::string formatRelease(SlurmVersion version);

/// Returns 0 for root, and the number for a name that is one. Other users and groups have no numeric id.
std::optional<std::int64_t> numericIdOf(std::string_view name);
/// Tests a filter such as `--user`, whose list may have names and numeric ids.
bool allowsNameOrId(const Options& options, std::string_view option, std::string_view name);

/// Parses the job states in the named option. Returns nothing if the option is absent.
Result<std::optional<std::vector<JobState>>> parseJobStatesOption(const Options& options, std::string_view name);

/// Tests a job's values against --user, --account, --partition and --name, which squeue, scancel and sacct share. The
/// job's `partition` may be a comma-separated list.
bool passesCommonFilters(const Options& options, std::string_view user, std::string_view account,
                         std::string_view partition, std::string_view name);

/// All of the job filters of squeue and scancel. The invocation and the options must outlive this object.
struct JobFilter {
    const Options* options = nullptr;
    const Actor* actor = nullptr;
    std::optional<std::vector<JobState>> states;
    Bitset nodes;

    /// `statesOption` is the name of the option that lists states: `states` for squeue and `state` for scancel.
    static Result<JobFilter> of(const Invocation& invocation, const Options& options, std::string_view statesOption);
    [[nodiscard]] bool passes(const Job& job) const;
};

/// Returns the job's present run or else its last one. Of an array, it is a task that has failed, if there is one.
Result<JobRecord> findRun(Controller& cluster, const JobReference& reference);

/// Checks the `--clusters` option of a command that acts on one cluster: it must name this one, or `all`.
Result<> checkClustersOption(const Options& options, const ClusterConfig& config);

/// Executes all of the commands, or none if any would be refused. No command may depend on another's reply.
Result<> executeAll(Invocation& invocation, std::vector<Command> commands);

} // namespace toroid
