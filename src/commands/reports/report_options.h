// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

/// What the options of squeue, sinfo and sacct have in common.
namespace toroid {

/// An environment variable that gives an option its default.
struct OptionVariable {
    std::string_view variable;
    std::string_view option;
};

/// Adds the options that the caller's variables set and the command line doesn't. An empty variable sets nothing.
Options withVariables(Options options, const Caller& caller, std::span<const OptionVariable> variables);

bool asksForJsonOrYaml(const Options& options);

/// Acts on `--clusters` and `--iterate`, and prints the lines that Slurm puts above the header for them and for
/// `--long`.
Result<> beginListing(Invocation& invocation, const Options& options);

/// Whether squeue and sinfo show a partition that the user didn't name. Without `--all`, an ordinary user sees neither
/// hidden partitions nor those of other groups.
bool showsPartition(const Partition& partition, const Invocation& invocation, const Options& options);

} // namespace toroid
