// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/programs.h"

#include <algorithm>
#include <array>

/// What the options of squeue, sinfo and sacct have in common.
namespace toroid {

constexpr auto optionsOfEveryReport = std::to_array<OptionSpec>({
    {"json", 0, "[PARSER]", "print JSON, as Slurm does"},
    {"yaml", 0, "[PARSER]", "print YAML"},
    {"local", 0, "", "no effect: there are no federations"},
    {"federation", 0, "", "no effect"},
    {"verbose", 'v', "", "no effect"},
});

constexpr auto optionsOfSqueueAndSinfo = std::to_array<OptionSpec>({
    {"hide", 0, "", "undo --all"},
    {"iterate", 'i', "SECONDS", "print again and again, with this pause"},
    {"helpformat", 0, "", "list the letters of -o"},
    {"helpFormat", 0, "", "list the fields of -O"},
    {"helpstate", 0, "", "list the states of -t"},
    {"clusters", 'M', "NAME", "no effect, if it names this cluster"},
});

template <std::size_t... sizes>
constexpr auto joinedOptions(const std::array<OptionSpec, sizes>&... lists)
{
    std::array<OptionSpec, (sizes + ...)> all;
    auto next = all.begin();
    ((next = std::ranges::copy(lists, next).out), ...);
    return all;
}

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
