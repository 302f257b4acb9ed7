// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"
#include "base/time.h"

#include <cstdint>
#include <vector>

namespace toroid {

using JobId = std::uint32_t;

/// Slurm's default MaxJobId.
constexpr JobId highestJobId = 67'043'328;

/// An array uses one job id however many tasks it has. Its tasks get internal ids from this value up, which users never
/// see.
constexpr JobId firstArrayTaskId = 1U << 26U;

/// The most components that Slurm allows a heterogeneous job.
constexpr int maxHetComponents = 128;

/// A job as users name it: `7`, which may be a whole array, `7_3` or `7+1`.
struct JobReference {
    JobId id = 0;
    std::optional<int> arrayIndex;
    /// Set for a component of a heterogeneous job. `id` is then the component's own, so `7+1` has the id 8.
    std::optional<int> hetOffset;

    bool operator==(const JobReference&) const = default;
};

Result<JobReference> parseJobReference(std::string_view text);
std::string formatJobReference(const JobReference& reference);

/// The indexes of an array, as in `0-15:4,20%2`.
struct ArraySpec {
    /// The highest allowed value of MaxArraySize. Every index is below it.
    static constexpr int largest = 4'000'001;

    /// Sorted and without duplicates. Empty for a job that isn't an array.
    std::vector<int> indexes;
    /// How many tasks may run at once; 0 for no limit.
    int throttle = 0;
};

Result<ArraySpec> parseArraySpec(std::string_view text);

/// Formats indexes as squeue does, such as `0-3,7`.
std::string formatArrayIndexes(const std::vector<int>& indexes);

enum class DependencyType : std::uint8_t {
    After = 0,
    AfterAny = 1,
    AfterOk = 2,
    AfterNotOk = 3,
    AfterCorresponding = 4,
    Singleton = 5
};

struct Dependency {
    DependencyType type = DependencyType::AfterAny;
    JobReference job;
    /// The `+minutes` of `after:7+10`.
    Seconds delay{};
    /// Whether the dependency can never be met.
    bool failed = false;

    bool operator==(const Dependency&) const = default;
};

/// A job's dependencies that are not yet satisfied.
struct Dependencies {
    std::vector<Dependency> list;
    /// Whether one satisfied dependency is enough, as when they are joined by `?`.
    bool anyOf = false;

    [[nodiscard]] bool canNeverBeMet() const;
    bool operator==(const Dependencies&) const = default;
};

/// Parses a list such as `afterok:1:2,afterany:3`. Empty text gives an empty list.
Result<Dependencies> parseDependencies(std::string_view text);

/// Formats the list as scontrol does, such as `afterok:1(unfulfilled),afterok:2(failed)`.
std::string formatDependencies(const Dependencies& dependencies);

} // namespace toroid
