// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/job_state.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

struct StateRow {
    std::string_view name;
    std::string_view shortName;
    JobState inQueue;
    JobState inAccounting;

    [[nodiscard]] bool isNamed(std::string_view word) const
    {
        return equalsIgnoringCase(name, word) || (!word.empty() && equalsIgnoringCase(shortName, word));
    }
};

/// Toroid's own states come first, in the order of JobState. The rest are only ever read from a real Slurm.
constexpr auto stateTable = std::to_array<StateRow>({
    {"PENDING", "PD", JobState::Pending, JobState::Pending},
    {"RUNNING", "R", JobState::Running, JobState::Running},
    {"COMPLETED", "CD", JobState::Completed, JobState::Completed},
    {"FAILED", "F", JobState::Failed, JobState::Failed},
    {"CANCELLED", "CA", JobState::Cancelled, JobState::Cancelled},
    {"TIMEOUT", "TO", JobState::Timeout, JobState::Timeout},
    {"NODE_FAIL", "NF", JobState::NodeFail, JobState::NodeFail},
    {"REQUEUED", "RQ", JobState::Pending, JobState::Requeued},
    {"SUSPENDED", "S", JobState::Suspended, JobState::Suspended},
    {"PREEMPTED", "PR", JobState::Preempted, JobState::Preempted},
    {"CONFIGURING", "CF", JobState::Running, JobState::Running},
    {"OUT_OF_MEMORY", "OOM", JobState::OutOfMemory, JobState::OutOfMemory},
    {"UNKNOWN", "UNK", JobState::Unknown, JobState::Unknown},
    {"DEADLINE", "DL", JobState::Deadline, JobState::Deadline},
    {"BOOT_FAIL", "BF", JobState::BootFail, JobState::BootFail},
    {"COMPLETING", "CG", JobState::Running, JobState::Running},
    {"STOPPED", "ST", JobState::Running, JobState::Running},
    {"POWER_UP_NODE", "", JobState::Running, JobState::Running},
    {"STAGE_OUT", "SO", JobState::Running, JobState::Running},
    {"SIGNALING", "SI", JobState::Running, JobState::Running},
    {"RESIZING", "RS", JobState::Running, JobState::Requeued},
    {"REQUEUE_HOLD", "RH", JobState::Pending, JobState::Pending},
    {"REQUEUE_FED", "RF", JobState::Pending, JobState::Pending},
    {"RESV_DEL_HOLD", "RD", JobState::Pending, JobState::Pending},
    {"EXPEDITING", "", JobState::Pending, JobState::Pending},
    {"SPECIAL_EXIT", "SE", JobState::Pending, JobState::Failed},
    {"LAUNCH_FAILED", "", JobState::Failed, JobState::Failed},
    {"REVOKED", "RV", JobState::Cancelled, JobState::Cancelled},
});

constexpr auto toroidStates = std::span(stateTable).first(static_cast<std::size_t>(JobState::BootFail) + 1);
static_assert(toroidStates.back().name == "BOOT_FAIL", "Every JobState needs its row");
constexpr StateRow invalidState{"?", "?", JobState::Unknown, JobState::Unknown};

const StateRow& rowOf(JobState state)
{
    const auto index = static_cast<std::size_t>(state);
    return index < toroidStates.size() ? toroidStates[index] : invalidState;
}

JobState stateOf(const StateRow& toroidRow)
{
    return static_cast<JobState>(&toroidRow - toroidStates.data());
}

} // namespace

std::string_view nameOf(JobState state)
{
    return rowOf(state).name;
}

std::string_view shortNameOf(JobState state)
{
    return rowOf(state).shortName;
}

Result<JobState> parseJobState(std::string_view longName)
{
    Words choices;
    for (const auto& row : toroidStates) {
        if (equalsIgnoringCase(row.name, longName))
            return stateOf(row);
        choices.emplace_back(row.name);
    }
    return fail("'{}' is not one of {}", excerpt(longName), joined(choices, ", "));
}

Result<std::vector<JobState>> parseJobStates(std::string_view list)
{
    const Words namesThatMatchNoJob{"COMPLETING", "CG", "STOPPED", "ST"};
    std::vector<JobState> states;
    for (const auto& item : listItems(uppered(list))) {
        if (item == "ALL")
            std::ranges::transform(toroidStates, std::back_inserter(states), stateOf);
        else if (const auto row = std::ranges::find(toroidStates, item, &StateRow::shortName);
                 row != toroidStates.end())
            states.push_back(stateOf(*row));
        else if (!contains(namesThatMatchNoJob, item))
            states.push_back(TRY(withErrorContext("Invalid job state specified", parseJobState(item))));
    }
    return states;
}

std::optional<JobState> parseReportedState(std::string_view name, StateSource source)
{
    for (const auto& row : stateTable) {
        if (row.isNamed(name))
            return source == StateSource::Queue ? row.inQueue : row.inAccounting;
    }
    return std::nullopt;
}

} // namespace toroid
