// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cli/terminal.h"
#include "studies/comparison.h"

// The options that fork, sweep, compare, backtest and tune share.
namespace toroid::cli {

constexpr OptionSpec dropOption{"drop", 0, "FACTS",
                                "leave out inferred facts: outages, turnover, caps, policy, or all"};
constexpr OptionSpec repeatsOption{"repeats", 0, "COUNT",
                                   "disturbed runs for the noise; 5 unless given, and 0 for none"};
constexpr OptionSpec htmlOption{"html", 0, "FILE", "also write the comparison as a page"};
constexpr OptionSpec jsonOption{"json", 0, "", "print the results as one JSON object"};
constexpr OptionSpec helpOption{"help", 0, "", "show this"};

Result<ForkPoint::FactKinds> parseDroppedFacts(const Options& options);
Result<int> parseRepeats(const Options& options);

/// Opens the file of --db for reading, or the cluster of --slurm.
Result<std::unique_ptr<Backend>> openSource(const GlobalOptions& global);

/// Returns the span from --at to --until. By default it is the whole history.
Result<TimeSpan> parseStudiedSpan(const GlobalOptions& global, const Options& options, Backend& source);

/// Returns the output of `compare` for these files. `sweep` prints it too.
Result<CommandResult> comparisonOf(const Words& paths, const Options& options, const Progress& progress,
                                   Runner& runner);

} // namespace toroid::cli
