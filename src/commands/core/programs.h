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

/// Executes all of the commands, or none if any would be refused. No command may depend on another's reply.
Result<> executeAll(Invocation& invocation, std::vector<Command> commands);

} // namespace toroid
