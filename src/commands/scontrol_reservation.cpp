// SPDX-License-Identifier: GPL-3.0-only
#include "base/units.h"
#include "commands/settings.h"
#include "config/setting_values.h"

namespace toroid {
namespace {

using Change = Settings::Change;

/// `Users+=carol` and its like, applied to the present list.
std::string changedList(const Change& change, Words list)
{
    if (change.sign == 0)
        return change.value;
    for (const auto& item : listItems(change.value)) {
        std::erase(list, item);
        if (change.sign == '+')
            list.push_back(item);
    }
    return joined(list, ",");
}

/// As in Slurm, an update adds flags, and only a minus takes them away.
Result<ReservationFlags> changedFlags(const Change& change, const ReservationFlags& present)
{
    auto names = listItems(formatReservationFlags(present));
    for (const auto& item : listItems(change.value)) {
        const bool hasSign = item.starts_with('-') || item.starts_with('+');
        const auto name = formatReservationFlags(TRY(parseReservationFlags(item.substr(hasSign ? 1 : 0))));
        std::erase(names, name);
        if (change.sign != '-' && !item.starts_with('-'))
            names.push_back(name);
    }
    return parseReservationFlags(joined(names, ","));
}

Result<Seconds> changedDuration(const Change& change, Seconds present)
{
    // A job's limit of 0 is no limit; a reservation of no length is a mistake.
    const bool isZero = change.value.find_first_not_of("0:-") == std::string::npos;
    const auto given = TRY(parseTimeLimit(change.value));
    const Seconds amount = isZero ? Seconds() : given >= unlimited ? std::chrono::days(365) : given;
    const auto duration = change.sign == 0 ? amount : change.sign == '+' ? present + amount : present - amount;
    if (duration <= Seconds())
        return fail("a reservation lasts at least a minute");
    return duration;
}

Result<std::string> changedNodes(const Change& change, const Places& present, const ClusterConfig& config)
{
    if (change.sign == 0)
        return change.value;
    const auto places = TRY(parsePlaces(change.value, config));
    return formatPlaces(change.sign == '+' ? present | places : present - places, config);
}

Result<std::vector<int>> parseNodeCounts(std::string_view list)
{
    std::vector<int> counts;
    for (const auto item : split(list, ','))
        counts.push_back(TRY(parseNodeCount(item)));
    return counts;
}

Result<ReservationSettings> readSettings(Settings& settings, const Reservation& present, const ClusterState& state)
{
    ReservationSettings result;
    const auto parseMoment = [&](std::string_view text) { return parseTime(text, state.now); };
    TRY(settings.read("StartTime", 1, result.start, parseMoment));
    TRY(settings.read("EndTime", 1, result.end, parseMoment));
    TRY(settings.read("NodeCnt", 5, result.nodeCounts, parseNodeCounts));
    TRY(settings.read("NodeCount", 5, result.nodeCounts, parseNodeCounts));
    TRY(settings.read("Watts", 1, result.watts, parseWatts));
    result.partition = settings.take("PartitionName", 1);
    if (const auto change = settings.takeChange("Duration", 1))
        result.duration = TRY(within("Invalid duration", changedDuration(*change, present.span.length())));
    if (const auto change = settings.takeChange("Nodes", 4))
        result.nodes =
            TRY(within("Invalid node name specified", changedNodes(*change, present.places(), *state.config)));
    if (const auto change = settings.takeChange("Users", 1))
        result.users = changedList(*change, present.users);
    if (const auto change = settings.takeChange("Accounts", 1))
        result.accounts = changedList({change->sign, lowered(change->value)}, present.accounts);
    for (const auto& change : settings.takeChanges("Flags", 2))
        result.flags = TRY(within("Error parsing flags", changedFlags(change, result.flags.value_or(present.flags))));
    TRY(settings.refuseRest());
    return result;
}

} // namespace

Result<> changeReservation(Invocation& invocation, const std::string& name, Settings settings, bool create)
{
    const auto& state = invocation.state();
    const auto* present = create ? nullptr : state.findReservation(name);
    auto changes = TRY(readSettings(settings, present != nullptr ? *present : Reservation(), state));
    const UpdateReservation command{name, create, std::move(changes)};
    const auto reply = TRY(within(create ? "Error creating the reservation" : "Error updating the reservation",
                                  invocation.cluster.execute(invocation.caller.actor, command)));
    invocation.printLine(create ? "Reservation created: " + reply.reservation : "Reservation updated.");
    return {};
}

} // namespace toroid
