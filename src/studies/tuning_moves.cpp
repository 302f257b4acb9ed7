// SPDX-License-Identifier: GPL-3.0-only
#include "studies/tuning_moves.h"

namespace toroid {
namespace {

/// A number to tune, and the values to try. They stay within what sites use, because an emulated pass takes no time and
/// so can't show what a deeper one costs.
struct Knob {
    const char* key;
    std::int64_t current = 0;
    /// The first is the one that helps most often.
    std::vector<std::int64_t> values;
};

std::vector<Knob> schedulerKnobs(const SchedulerConfig& scheduler)
{
    const auto minutes = [](Seconds duration) { return duration.count() / 60; };
    std::vector<Knob> knobs;
    if (scheduler.backfill) {
        const auto addIfSet = [&](const char* key, int current) {
            if (current > 0)
                knobs.push_back({key, current, {0, std::int64_t{current} * 4}});
        };
        knobs.push_back({"bf_max_job_test", scheduler.backfillDepth, {2000, 500, 10'000}});
        addIfSet("bf_max_job_user", scheduler.backfillDepthPerUser);
        addIfSet("bf_max_job_part", scheduler.backfillDepthPerPartition);
        addIfSet("bf_max_job_user_part", scheduler.backfillDepthPerUserAndPartition);
        addIfSet("bf_max_job_assoc", scheduler.backfillDepthPerAssociation);
        addIfSet("bf_max_job_start", scheduler.backfillMaxStarts);
        knobs.push_back({"bf_interval", scheduler.backfillInterval.count(), {30, 15}});
        knobs.push_back({"bf_window", minutes(scheduler.backfillWindow), {1440, 4320, 10'080}});
        knobs.push_back({"bf_resolution", scheduler.backfillResolution.count(), {60, 300}});
    }
    knobs.push_back({"default_queue_depth", scheduler.quickDepth, {1000, 100}});
    knobs.push_back({"sched_interval", scheduler.mainInterval.count(), {60}});
    return knobs;
}

std::vector<Knob> weightKnobs(const PriorityConfig& priority)
{
    const auto largest =
        std::max({priority.ageWeight, priority.fairShareWeight, priority.jobSizeWeight, std::int64_t{1000}});
    const auto knobFor = [&](const char* key, std::int64_t weight) {
        return weight > 0 ? Knob{key, weight, {weight / 4, std::min(weight * 4, largestWeight / 8)}}
                          : Knob{key, weight, {largest / 4}};
    };
    return {knobFor("PriorityWeightAge", priority.ageWeight), knobFor("PriorityWeightJobSize", priority.jobSizeWeight),
            knobFor("PriorityWeightFairshare", priority.fairShareWeight)};
}

} // namespace

std::vector<Setting> tuningMovesFrom(const ClusterConfig& config)
{
    std::vector<Setting> moves;
    auto knobs = config.scheduler.policy == Policy::Slurm ? schedulerKnobs(config.scheduler) : std::vector<Knob>();
    if (config.scheduler.policy == Policy::Slurm && !config.scheduler.backfill)
        moves.push_back({"SchedulerType", "sched/backfill"});
    if (config.priority.multifactor)
        std::ranges::move(weightKnobs(config.priority), std::back_inserter(knobs));
    // Each knob gets its first try before any gets a second, as the time may run out.
    for (std::size_t choice = 0; choice < 3; ++choice) {
        for (const auto& [key, current, values] : knobs) {
            if (choice < values.size() && values[choice] != current)
                moves.push_back({key, std::to_string(values[choice])});
        }
        if (choice == 0 && config.priority.multifactor && config.priority.jobSizeWeight > 0)
            moves.push_back({"PriorityFavorSmall", config.priority.favorSmall ? "NO" : "YES"});
    }
    return moves;
}

} // namespace toroid
