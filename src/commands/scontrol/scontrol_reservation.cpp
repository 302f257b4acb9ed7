// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol.h"
#include "config/setting_values.h"
#include "slurmtext/key_value.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include "slurmtext/local_calendar.h"

#include <ctime>

namespace toroid {
namespace {

// In this file, the number after a key is the length of its shortest abbreviation.

using Change = Settings::Change;

bool hasSign(std::string_view item)
{
    return item.starts_with('-') || item.starts_with('+');
}

/// `Users-=a,b` is short for `Users=-a,-b`.
Words signedItems(const Change& change)
{
    auto items = listItems(change.value);
    for (auto& item : items)
        item.insert(0, change.sign != 0 ? 1 : 0, change.sign);
    return items;
}

/// Names without signs replace the list. Names with signs edit it: a minus denies access, and a plus grants it. The
/// list is either of allowed names (`a,b`) or of denied ones (`-a,-b`).
Result<std::string> changedList(const Change& change, Words list)
{
    const auto items = signedItems(change);
    if (std::ranges::none_of(items, hasSign))
        return change.sign == 0 ? change.value : joined(list, ",");
    const bool isDenyList = (list.empty() ? items : list).front().starts_with('-');
    for (const auto& item : items) {
        if (!hasSign(item) || item.size() == 1 || hasSign(item.substr(1)))
            return fail("give every name one sign, or none of them");
        const auto entry = (isDenyList ? "-" : "") + item.substr(1);
        const bool wasListed = std::erase(list, entry) > 0;
        if (item.starts_with('-') == isDenyList)
            list.push_back(entry);
        else if (!wasListed && !isDenyList)
            return fail("{} is not on its list", excerpt(entry));
    }
    return joined(list, ",");
}

/// An update adds flags, unless they have a minus. As in Slurm, a sign applies to all flags up to the next sign.
Result<ReservationFlags> changedFlags(const std::vector<Change>& changes, const ReservationFlags& current, bool create)
{
    auto names = listItems(formatReservationFlags(current));
    for (const auto& change : changes) {
        bool removesFlag = false;
        for (const auto& item : signedItems(change)) {
            removesFlag = hasSign(item) ? item.starts_with('-') : removesFlag;
            const auto flag = TRY(parseReservationFlags(item.substr(hasSign(item) ? 1 : 0)));
            const auto name = formatReservationFlags(flag);
            if (flag.overlap && removesFlag)
                return fail("OVERLAP can't be taken away; delete the reservation, and create it anew");
            if (flag.isTimeFloat && !create)
                return fail("TIME_FLOAT is settled when a reservation is created");
            std::erase_if(names,
                          [&](const auto& other) { return splitKeyValue(other).key == splitKeyValue(name).key; });
            if (!removesFlag)
                names.push_back(name);
        }
    }
    return parseReservationFlags(joined(names, ","));
}

Result<Seconds> changedDuration(const Change& change, Seconds current)
{
    // parseTimeLimit() reads 0 as unlimited, but a reservation with a duration of 0 must be refused.
    const bool isZero = change.value.find_first_not_of("0:-") == std::string::npos;
    const auto parsedDuration = TRY(parseTimeLimit(change.value));
    // As in Slurm, an unlimited reservation lasts a year.
    const Seconds amount = isZero ? Seconds() : parsedDuration >= unlimited ? std::chrono::days(365) : parsedDuration;
    const auto duration = change.sign == 0 ? amount : change.sign == '+' ? current + amount : current - amount;
    if (duration <= Seconds())
        return fail("a reservation lasts at least a minute");
    return duration;
}

Result<std::string> changedNodes(const Change& change, const Places& current, const ClusterConfig& config)
{
    if (change.sign == 0)
        return change.value;
    const auto places = TRY(parsePlaces(change.value, config));
    return formatPlaces(change.sign == '+' ? current | places : current - places, config);
}

Result<std::vector<int>> parseNodeCounts(std::string_view list)
{
    std::vector<int> counts;
    for (const auto item : split(list, ','))
        counts.push_back(TRY(parseNodeCount(item)));
    return counts;
}

/// Moves nodes and licences into their own settings, and leaves cores and GRES in `amounts`.
Result<> readTres(std::string_view text, Counts& amounts, ReservationSettings& result, const ClusterConfig& config)
{
    for (const auto& item : listItems(text)) {
        // Slurm also takes `gres/gpu:2`.
        const auto separator = item.find('=') != std::string::npos ? item.find('=') : item.rfind(':');
        if (separator == std::string::npos)
            return fail("'{}' is not name=count", excerpt(item));
        const auto name = lowered(item.substr(0, item.find_first_of("/=:")));
        const auto detail = item.substr(0, separator).substr(std::min(separator, name.size() + 1));
        const auto count = item.substr(separator + 1);
        if (name == "node" && &amounts == &result.tres)
            result.nodeCounts = {TRY(parseNodeCount(count))};
        else if (name == "license" && &amounts == &result.tres)
            result.licences.emplace(result.licences.value_or(Counts())).set(detail, TRY(parseCount(count, 1)));
        else if (name == "cpu" && detail.empty())
            amounts.set(name, TRY(parseCount(count, 1)));
        else if (name == "gres" && contains(config.gresTypes, gresKind(detail)))
            amounts.add("gres/" + detail, TRY(parseAmount(count)));
        else
            return fail(
                "{} can't be reserved; give cpu or a gres/NAME of GresTypes, and in TRES also node or license/NAME",
                excerpt(item.substr(0, separator)));
    }
    return {};
}

Result<> readResources(Settings& settings, ReservationSettings& result, const ClusterConfig& config)
{
    constexpr std::string_view invalidTres = "Invalid Trackable RESource (TRES) specification";
    TRY(settings.read("NodeCnt", 5, result.nodeCounts, parseNodeCounts));
    TRY(settings.read("NodeCount", 5, result.nodeCounts, parseNodeCounts));
    TRY(settings.read("Watts", 1, result.watts, parseWatts));
    TRY(settings.read("Licenses", 1, result.licences, parseLicenceCounts));
    for (const char* key : {"CoreCnt", "CoreCount", "CPUCnt", "CPUCount"}) {
        if (const auto count = settings.take(key, 5))
            result.tres.set("cpu", TRY(withErrorContext("Invalid core count", parseCount(*count, 1))));
    }
    if (const auto text = settings.take("TRES", 1))
        TRY(withErrorContext(invalidTres, readTres(*text, result.tres, result, config)));
    if (const auto text = settings.take("TRESPerNode", 5))
        TRY(withErrorContext(invalidTres, readTres(*text, result.tresPerNode, result, config)));
    result.features = settings.take("Features", 2);
    result.partition = settings.take("PartitionName", 1);
    return {};
}

Result<> readAccess(Settings& settings, const Reservation& current, ReservationSettings& result)
{
    if (const auto change = settings.takeChange("Users", 1))
        result.users = TRY(withErrorContext("Invalid user id", changedList(*change, current.users)));
    if (const auto change = settings.takeChange("Groups", 1))
        result.groups = TRY(withErrorContext("Invalid group id", changedList(*change, current.groups)));
    if (const auto change = settings.takeChange("Accounts", 1))
        result.accounts = TRY(
            withErrorContext("Invalid account", changedList({change->sign, lowered(change->value)}, current.accounts)));
    if (const auto change = settings.takeChange("QOS", 1))
        result.qos = TRY(withErrorContext("Invalid qos specification",
                                          changedList({change->sign, lowered(change->value)}, current.qos)));
    if (const auto change = settings.takeChange("AllowedPartitions", 2))
        result.allowedPartitions =
            TRY(withErrorContext("Invalid partition name specified", changedList(*change, current.allowedPartitions)));
    return {};
}

Seconds utcOffsetAt(Time time)
{
    return Seconds(toLocalCalendar(time).tm_gmtoff);
}

Result<ReservationSettings> readSettings(Settings& settings, const Reservation& current, const ClusterState& state)
{
    ReservationSettings result;
    const auto parseTimeValue = [&](std::string_view text) { return parseTime(text, state.now); };
    TRY(settings.read("StartTime", 1, result.start, parseTimeValue));
    TRY(settings.read("EndTime", 1, result.end, parseTimeValue));
    TRY(readResources(settings, result, *state.config));
    TRY(readAccess(settings, current, result));
    result.skipsOccurrence = settings.take("Skip", 2).has_value();
    if (const auto change = settings.takeChange("Duration", 1))
        result.duration = TRY(withErrorContext("Invalid duration", changedDuration(*change, current.span.length())));
    if (const auto change = settings.takeChange("Nodes", 4))
        result.nodes = TRY(
            withErrorContext("Invalid node name specified", changedNodes(*change, current.places(), *state.config)));
    const bool isNewReservation = current.name.empty();
    if (const auto changes = settings.takeChanges("Flags", 2); !changes.empty())
        result.flags =
            TRY(withErrorContext("Error parsing flags", changedFlags(changes, current.flags, isNewReservation)));
    if (result.flags.value_or(current.flags).repeatDays != RepeatDays::All)
        result.utcOffset = utcOffsetAt(result.start.value_or(current.span.from));
    TRY(settings.refuseUnknownKeys());
    return result;
}

} // namespace

Result<> changeReservation(Invocation& invocation, const std::string& name, Settings settings, bool create)
{
    const auto& state = invocation.state();
    const auto* current = create ? nullptr : state.findReservation(name);
    auto changes = TRY(readSettings(settings, current != nullptr ? *current : Reservation(), state));
    const UpdateReservation command{name, create, std::move(changes)};
    TRY(withErrorContext(create ? "Error creating the reservation" : "Error updating the reservation",
                         invocation.execute(command)));
    invocation.printLine(create ? "Reservation created: " + invocation.reply.reservation : "Reservation updated.");
    return {};
}

} // namespace toroid
