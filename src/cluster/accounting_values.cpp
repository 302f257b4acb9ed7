// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/accounting_values.h"

#include "base/keywords.h"
#include "cluster/account_records.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <array>
#include <utility>

namespace toroid::accountingValues {
namespace {

/// Slurm dumps `Fairshare=parent` as this number.
constexpr std::string_view sharesOfParent = "2147483647";

constexpr auto adminLevels = std::to_array<Keyword<AdminLevel>>({
    {AdminLevel::None, "None"},
    {AdminLevel::Operator, "Operator"},
    {AdminLevel::Administrator, "Administrator"},
    {AdminLevel::Administrator, "SuperUser"},
});

/// For sacctmgr, both `cluster` and `off` mean that the cluster's PreemptMode applies.
constexpr auto qosPreemptModes = std::to_array<Keyword<PreemptMode>>({
    {PreemptMode::Off, "cluster"},
    {PreemptMode::Off, "off"},
    {PreemptMode::Cancel, "cancel"},
    {PreemptMode::Requeue, "requeue"},
    {PreemptMode::Requeue, "checkpoint"},
    {PreemptMode::Suspend, "suspend"},
});

auto flagsOf(auto& qos)
{
    using Flag = std::pair<std::string_view, decltype(&qos.denyOnLimit)>;
    return std::to_array<Flag>({
        {"DenyOnLimit", &qos.denyOnLimit},
        {"EnforceUsageThreshold", &qos.flags.enforceUsageThreshold},
        {"NoDecay", &qos.flags.noDecay},
        {"NoReserve", &qos.flags.noReserve},
        {"OverPartQOS", &qos.flags.overPartitionQos},
        {"PartitionMaxNodes", &qos.flags.partitionMaxNodes},
        {"PartitionMinNodes", &qos.flags.partitionMinNodes},
        {"PartitionTimeLimit", &qos.flags.partitionTimeLimit},
        {"Relative", &qos.flags.relative},
        {"RequiresReservation", &qos.flags.requiresReservation},
        {"UsageFactorSafe", &qos.flags.usageFactorSafe},
    });
}

bool clearsValue(std::string_view text)
{
    return text.empty() || text == "-1" || meansUnlimited(text);
}

bool hasSign(std::string_view item)
{
    return withoutSign(item) != item;
}

/// `a,b` replaces the list, `+a,-b` changes it, and an empty text clears it.
void changeList(Words& list, std::string_view text)
{
    const auto items = text == "-1" ? Words() : listItems(lowered(text));
    if (items.empty() || !std::ranges::all_of(items, hasSign))
        list.clear();
    for (const auto& item : items) {
        std::erase(list, withoutSign(item));
        if (!item.starts_with('-') && !withoutSign(item).empty())
            list.emplace_back(withoutSign(item));
    }
    std::ranges::sort(list);
}

/// Parses a time in the form of `--time`, without rounding it up to minutes.
Result<Seconds> parseExactTime(std::string_view text)
{
    const auto colons = std::ranges::count(text, ':');
    const bool hasDays = text.find('-') != std::string_view::npos;
    if (colons == 2 || (colons == 1 && !hasDays))
        return parseDuration(colons == 2 ? std::string(text) : "0:" + std::string(text));
    const auto time = TRY(parseTimeLimit(text));
    return time == unlimited ? Seconds() : time;
}

} // namespace

std::string JobCount::format(const std::optional<int>& count, Syntax /*syntax*/)
{
    return count ? std::to_string(*count) : "";
}

Result<> JobCount::parse(std::optional<int>& count, std::string_view text, Syntax syntax)
{
    if (clearsValue(text))
        count = syntax.lifts ? std::optional(liftedLimit) : std::nullopt;
    else
        count = TRY(parseCount(text));
    return {};
}

std::string WallTime::format(const std::optional<Seconds>& time, Syntax syntax)
{
    if (!time || time == Seconds(liftedLimit))
        return time ? "-1" : "";
    return syntax.isDump ? std::to_string(std::chrono::ceil<std::chrono::minutes>(*time).count())
                         : formatPaddedDuration(*time);
}

Result<> WallTime::parse(std::optional<Seconds>& time, std::string_view text, Syntax syntax)
{
    time = clearsValue(text) ? unlimited : TRY(parseTimeLimit(text));
    if (time == unlimited)
        time = syntax.lifts ? std::optional(Seconds(liftedLimit)) : std::nullopt;
    return {};
}

std::string TresLimits::format(const Counts& limits, Syntax syntax)
{
    Words items;
    for (const auto& [name, amount] : limits.items) {
        // Slurm's short form may round, so a dump has it only where it is exact.
        const bool isShort = name == "mem" && amount > 0
                             && (!syntax.isDump || parseMemoryMb(formatMemory(amount)).value_or(0) == amount);
        items.push_back(name + '=' + (isShort ? formatMemory(amount) : std::to_string(amount)));
    }
    return joined(items, ",");
}

Result<> TresLimits::parse(Counts& limits, std::string_view text, Syntax syntax)
{
    if (text.empty() || text == "-1")
        limits = {};
    for (auto [key, value, hasEquals] : splitKeyValueList(text == "-1" ? "" : text)) {
        if (!hasEquals)
            return fail("'{}' has no amount; write it as in cpu=8", excerpt(key));
        const char sign = takeSign(key);
        const auto slash = std::min(key.find('/'), key.size());
        const auto name = lowered(key.substr(0, slash)) + std::string(key.substr(slash));
        if (value == "-1" && syntax.lifts) {
            limits.set(name, liftedLimit);
        } else if (value == "-1") {
            std::erase_if(limits.items, [&](const Count& limit) { return limit.name == name; });
        } else {
            // sacctmgr shows memory with fractions, as in 1.50G.
            const auto megabytes = parseNumberWithUnit(value, {.base = BinaryUnit::Mega, .allowsFraction = true});
            const auto amount = name == "mem" && megabytes && *megabytes <= static_cast<double>(largestAmount)
                                    ? parseReportedAmount(value, BinaryUnit::Mega)
                                    : TRY(name == "mem" ? parseMemoryMb(value) : parseAmount(value));
            const auto before = sign == 0 ? 0 : std::max<std::int64_t>(limits[name], 0);
            limits.set(name,
                       std::clamp<std::int64_t>(sign == '-' ? before - amount : before + amount, 0, largestAmount));
        }
    }
    return {};
}

std::string Shares::format(const std::optional<int>& shares, Syntax syntax)
{
    return shares ? std::to_string(*shares) : std::string(syntax.isDump ? sharesOfParent : "parent");
}

Result<> Shares::parse(std::optional<int>& shares, std::string_view text, Syntax /*syntax*/)
{
    if (equalsIgnoringCase(text, "parent") || text == sharesOfParent)
        shares.reset();
    else
        shares = text == "-1" ? 1 : TRY(parseCount(text));
    return {};
}

std::string AssociationPriority::format(int priority, Syntax /*syntax*/)
{
    return priority == 0 ? "" : std::to_string(std::max(priority, 0));
}

Result<> AssociationPriority::parse(int& priority, std::string_view text, Syntax /*syntax*/)
{
    priority = clearsValue(text) ? 0 : TRY(parseCount(text));
    if (priority == 0 && !clearsValue(text))
        priority = liftedLimit;
    return {};
}

std::string QosPriority::format(int priority, Syntax syntax)
{
    return syntax.isDump && priority == 0 ? "" : std::to_string(priority);
}

Result<> QosPriority::parse(int& priority, std::string_view text, Syntax /*syntax*/)
{
    priority = clearsValue(text) ? 0 : TRY(parseCount(text));
    return {};
}

std::string GraceTime::format(Seconds time, Syntax syntax)
{
    if (syntax.isDump)
        return time == Seconds() ? "" : std::to_string(time.count());
    return formatPaddedDuration(time);
}

Result<> GraceTime::parse(Seconds& time, std::string_view text, Syntax /*syntax*/)
{
    time = clearsValue(text) ? Seconds() : TRY(parseDuration(text));
    return {};
}

std::string ExemptTime::format(const std::optional<Seconds>& time, Syntax /*syntax*/)
{
    // Slurm dumps seconds and loads them as minutes. Hours, minutes and seconds mean the same to both programs.
    return time ? formatPaddedDuration(*time) : "";
}

Result<> ExemptTime::parse(std::optional<Seconds>& time, std::string_view text, Syntax syntax)
{
    if (clearsValue(text))
        time.reset();
    else
        time = TRY(syntax.isDump && parseInteger(text) ? parseDuration(text) : parseExactTime(text));
    return {};
}

std::string Factor::format(const std::optional<double>& factor, Syntax /*syntax*/)
{
    return factor ? fmt::format("{:f}", *factor) : "";
}

Result<> Factor::parse(std::optional<double>& factor, std::string_view text, Syntax /*syntax*/)
{
    factor = clearsValue(text) ? std::nullopt : parseDecimal(text);
    if (!clearsValue(text) && (!factor || *factor < 0))
        return fail("'{}' is not a factor such as 0.5", excerpt(text));
    return {};
}

std::string UsageFactor::format(double factor, Syntax syntax)
{
    return syntax.isDump && factor == 1 ? "" : Factor::format(factor, syntax);
}

Result<> UsageFactor::parse(double& factor, std::string_view text, Syntax syntax)
{
    std::optional<double> given;
    TRY(Factor::parse(given, text, syntax));
    factor = given.value_or(1);
    return {};
}

Result<> FreeText::parse(std::string& value, std::string_view text, Syntax syntax)
{
    const bool hasBothQuotes = text.find('\'') != std::string_view::npos && text.find('"') != std::string_view::npos;
    const bool hasControl = std::ranges::any_of(text, [](unsigned char c) { return c < ' '; });
    if (!syntax.isDump && (hasBothQuotes || hasControl))
        return fail("a dump can't hold a control character, or both kinds of quote");
    value = text;
    return {};
}

Result<> InheritedQosList::parse(Words& names, std::string_view text, Syntax /*syntax*/)
{
    const auto items = text == "-1" ? Words() : listItems(lowered(text));
    if (items.empty() || !std::ranges::all_of(items, hasSign) || !std::ranges::all_of(names, hasSign)) {
        changeList(names, text);
        return {};
    }
    for (const auto& item : items) {
        std::erase_if(names, [&](const std::string& name) { return withoutSign(name) == withoutSign(item); });
        if (!withoutSign(item).empty())
            names.push_back(item);
    }
    std::ranges::sort(names);
    return {};
}

Result<> QosList::parse(Words& names, std::string_view text, Syntax /*syntax*/)
{
    changeList(names, text);
    return {};
}

std::string Level::format(AdminLevel level, Syntax syntax)
{
    return std::string(syntax.isDump && level == AdminLevel::None ? "" : keywordFor(adminLevels, level));
}

Result<> Level::parse(AdminLevel& level, std::string_view text, Syntax /*syntax*/)
{
    const auto* named =
        std::ranges::find_if(adminLevels, [&](const auto& choice) { return abbreviates(text, choice.word); });
    level = named != adminLevels.end() ? named->value : TRY(parseKeyword(adminLevels, text));
    return {};
}

std::string formatFlags(const Qos& qos, ValueSyntax /*syntax*/)
{
    Words names;
    for (const auto& [name, isSet] : flagsOf(qos)) {
        if (*isSet)
            names.emplace_back(name);
    }
    return joined(names, ",");
}

Result<> parseFlags(Qos& qos, std::string_view text, ValueSyntax /*syntax*/)
{
    const auto flags = flagsOf(qos);
    const auto items = text == "-1" ? Words() : listItems(text);
    if (items.empty() || !std::ranges::all_of(items, hasSign)) {
        for (const auto& flag : flags)
            *flag.second = false;
    }
    for (const auto& item : items) {
        const auto* flag = std::ranges::find_if(
            flags, [&](const auto& candidate) { return equalsIgnoringCase(withoutSign(item), candidate.first); });
        if (flag == flags.end()) {
            Words names;
            for (const auto& candidate : flags)
                names.emplace_back(candidate.first);
            return fail("'{}' is not one of {}", excerpt(item), joined(names, ", "));
        }
        *flag->second = !item.starts_with('-');
    }
    return {};
}

std::string formatPreemption(const Qos& qos, ValueSyntax syntax)
{
    Words modes;
    if (qos.preemptsWithin)
        modes.emplace_back("within");
    if (qos.preemptMode || (modes.empty() && syntax != ValueSyntax::Dump))
        modes.emplace_back(keywordFor(qosPreemptModes, qos.preemptMode.value_or(PreemptMode::Off)));
    return joined(modes, ",");
}

Result<> parsePreemption(Qos& qos, std::string_view text, ValueSyntax /*syntax*/)
{
    auto words = listItems(lowered(text));
    qos.preemptsWithin = std::erase(words, "within") > 0;
    std::erase(words, "gang");
    if (words.size() > 1)
        return fail("'{}' names several modes; keep one", excerpt(text));
    const auto mode = TRY(parseKeyword(qosPreemptModes, words.empty() ? "cluster" : words.front()));
    qos.preemptMode = mode == PreemptMode::Off ? std::nullopt : std::optional(mode);
    return {};
}

} // namespace toroid::accountingValues
