// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"

#include <functional>
#include <span>

namespace toroid {

/// When `scontrol update` may change an option. Each value is stricter than the one before it.
enum class Changeable : std::uint8_t {
    Always,
    /// The option only affects the order of the queue. An update of a whole array skips the tasks that have started.
    AffectsQueueOnly,
    WhilePending,
    /// The job must be pending, and admission checks its size and limits again.
    WhilePendingWithRecheck,
};

/// An scontrol key, and the fewest letters that it may be abbreviated to.
struct ScontrolKey {
    std::string_view name;
    std::size_t minLength = name.size();
};

/// How `scontrol update JobId=...` changes one option.
struct JobOptionUpdate {
    ScontrolKey key;
    /// Another key with the same meaning. Its name is empty if there is none.
    ScontrolKey alias;
    Changeable when = Changeable::Always;
    std::function<Result<>(std::string_view text, Time now, UpdateJob&)> read;
    /// Returns `Key=value` for the audit log, or an empty string if the update leaves the option alone.
    std::function<std::string(const UpdateJob&)> describe;
    /// Copies the new value, if there is one, to the request. This is unset for a key that isn't part of the request.
    std::function<void(const UpdateJob&, JobRequest&)> apply;
    /// The offset of the member in UpdateJob. Help and the audit log list the keys in this order.
    std::ptrdiff_t listingOrder = 0;
};

/// One row of the table in job_option_table.cpp.
struct JobOption {
    /// The sections of `--help`. sbatch, srun and salloc all know the common, ignored and refused options.
    enum class Section : std::uint8_t { Common, SbatchOnly, Ignored, ScontrolOnly, Refused };

    /// As in OptionSpec: the long name, the short form or 0, the value's name in `--help`, and the help text.
    std::string_view name;
    char letter = 0;
    std::string_view value;
    std::string_view help;

    Section section = Section::Common;
    /// If two options set the same member, the one with the higher precedence wins.
    int precedence = 0;
    /// An option that cancels this one if it comes later on the command line.
    std::string_view opposite;
    /// Another spelling of `name`.
    std::string_view alias;
    /// Whether the values of several occurrences form one list. Otherwise the last one counts.
    bool accumulates = false;
    /// Whether the errors from `read` are complete messages. Otherwise they get "Invalid --NAME specification" in
    /// front.
    bool hasErrorsWithoutPrefix = false;
    /// Parses the value into the request. This is unset if the command handles the option itself, or ignores it.
    std::function<Result<>(std::string_view text, Time now, JobRequest&)> read;
    /// Returns the option's own line in `scontrol show job`, or an empty string if it has its default value.
    std::function<std::string(const JobRequest&)> show;
    std::optional<JobOptionUpdate> update;
};

/// Returns all job options, in the order of `sbatch --help`.
std::span<const JobOption> jobOptionTable();

} // namespace toroid
