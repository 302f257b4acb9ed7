// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/core/options.h"

namespace toroid {

/// One of the commands that the console and toroidctl share.
struct Program {
    std::string_view name;
    /// What follows the name in the help's first line.
    std::string_view synopsis;
    std::string_view summary;
    std::span<const OptionSpec> options;
    Operands operands = Operands::Anywhere;
    Result<> (*run)(Invocation&, const Options&) = nullptr;
    /// More help, after the options.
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

/// The states that an option lists; nothing if it is absent.
Result<std::optional<std::vector<JobState>>> jobStatesIn(const Options& options, std::string_view name);

/// Whether a job passes the filters that squeue, scancel and sacct have in common. `partition` may be a list.
bool passesFilters(const Options& options, std::string_view user, std::string_view account, std::string_view partition,
                   std::string_view name);

/// All that squeue's and scancel's options ask of a job. The invocation and the options must outlive it.
struct JobFilter {
    const Options* options = nullptr;
    const Actor* actor = nullptr;
    std::optional<std::vector<JobState>> states;
    Bitset nodes;

    static Result<JobFilter> of(const Invocation& invocation, const Options& options, std::string_view statesOption);
    [[nodiscard]] bool passes(const Job& job) const;
};

/// Carries out commands that don't depend on each other, or none of them if one would be refused.
Result<> executeAll(Invocation& invocation, std::vector<Command> commands);

} // namespace toroid
