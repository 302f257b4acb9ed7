// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"
#include "commands/core/options.h"

#include <memory>

// These functions read the components of a heterogeneous job. Any other job has one component.

namespace toroid {

/// A command line of sbatch, srun or salloc, cut at each `:`.
struct CommandLineSections {
    std::vector<Options> sections;
    /// All options, with the operands of the last section. Job-wide ones, such as `--wrap`, are read from here.
    Options whole;
};

/// With `eachHasCommand`, a `:` also ends a section's command, as it does for srun.
Result<CommandLineSections> splitAtColons(const Options& commandLine, std::span<const OptionSpec> specs,
                                          bool eachHasCommand = false);

/// The part of a script, and the section of the command line, that describe one component.
struct ComponentSource {
    std::string script;
    Options commandLine;
};

/// Cuts the script at its `#SBATCH hetjob` lines. If the script has more components than the command line,
/// the extra ones use the command line's last section.
Result<std::vector<ComponentSource>> componentSourcesOf(std::string_view script, std::span<const Options> sections);

using LaterComponents = std::vector<std::shared_ptr<const JobRequest>>;

/// Builds the requests that follow `first`. `options` has an entry for every component, including the first.
Result<LaterComponents> readLaterComponents(const JobRequest& first, std::span<const Options> options, Time now,
                                            SlurmVersion version);

/// srun's job lasts until the commands of all its components have ended, and takes the highest exit code. This sets
/// that outcome in `first` if every command is `sleep N` or `exit N`.
void setOutcomeFromCommands(JobRequest& first, std::span<const Options> sections);

} // namespace toroid
