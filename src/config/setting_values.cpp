// SPDX-License-Identifier: GPL-3.0-only
#include "config/setting_values.h"

#include "slurmtext/units.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace toroid {
namespace {

constexpr int bitsPerUnit = 10;

/// 1 for a text that ends in K, 2 for M and so on, and 0 for any other. The letter is removed.
int takeUnit(std::string_view& text)
{
    const auto place = text.empty() ? std::string_view::npos : std::string_view("kmgtp").find(lowered(text).back());
    if (place == std::string_view::npos)
        return 0;
    text.remove_suffix(1);
    return static_cast<int>(place) + 1;
}

/// Drops what is in round brackets: the sockets that a GRES is near.
Result<std::string> withoutBrackets(std::string_view text)
{
    std::string rest;
    for (auto open = text.find('('); open != std::string_view::npos; open = text.find('(')) {
        const auto close = text.find(')', open);
        if (close == std::string_view::npos)
            return fail("a bracket is never closed");
        rest += text.substr(0, open);
        text.remove_prefix(close + 1);
    }
    return rest += text;
}

bool isResourceName(std::string_view name)
{
    return !name.empty() && std::ranges::none_of(name, [](char c) { return isBlank(c) || c == '=' || c == ')'; });
}

/// A type may begin with a digit too, as in `gpu:2080ti`.
bool looksLikeAmount(std::string_view text)
{
    takeUnit(text);
    return !text.empty() && text.find_first_not_of("-.0123456789") == std::string_view::npos;
}

Result<> addAmount(Counts& counts, const std::string& name, std::int64_t amount)
{
    counts.add(name, amount);
    TRY(within(excerpt(name), parseAmount(std::to_string(counts[name]))));
    return {};
}

} // namespace

bool meansUnlimited(std::string_view text)
{
    return equalsIgnoringCase(text, "UNLIMITED") || equalsIgnoringCase(text, "INFINITE");
}

std::optional<double> parseDecimal(std::string_view text)
{
    constexpr double largest = 1e12;
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || std::isnan(number) || std::abs(number) > largest)
        return std::nullopt;
    return number;
}

Result<std::int64_t> parseAmount(std::string_view text)
{
    auto digits = text;
    const int shift = takeUnit(digits) * bitsPerUnit;
    const auto number = parseInteger(digits);
    if (!number || *number < 0 || *number > (largestAmount >> shift))
        return fail("'{}' is not a count such as 4 or 16K, of 4P at most", excerpt(text));
    return *number << shift;
}

Result<std::int64_t> parseWatts(std::string_view text)
{
    const auto word = lowered(text);
    const double unit = word.ends_with('k') ? 1e3 : word.ends_with('m') ? 1e6 : 1;
    const auto watts = parseDecimal(text.substr(0, text.size() - (unit > 1 ? 1 : 0))).value_or(-1) * unit;
    if (watts < 0 || watts > 1e12)
        return fail("'{}' is not a number of watts, such as 900, 40k or 1.5M", excerpt(text));
    return std::llround(watts);
}

Result<Counts> parseNodeGres(std::string_view text)
{
    Counts gres;
    for (const auto& item : listItems(TRY(withoutBrackets(text)))) {
        auto parts = split(item, ':');
        std::erase_if(parts, [](std::string_view part) { return equalsIgnoringCase(part, "no_consume"); });
        std::int64_t amount = 1;
        if (parts.size() == 3 || (parts.size() == 2 && looksLikeAmount(parts.back()))) {
            amount = TRY(parseAmount(parts.back()));
            parts.pop_back();
        }
        if (parts.empty() || parts.size() > 2 || !std::ranges::all_of(parts, isResourceName))
            return fail("'{}' is not name[:type][:count]; write it as in gpu:a100:4", excerpt(item));
        TRY(addAmount(gres, joined(Words(parts.begin(), parts.end()), ":"), amount));
    }
    return gres;
}

std::string gresKind(std::string_view name)
{
    return std::string(name.substr(0, name.find(':')));
}

Result<Counts> parseLicenceCounts(std::string_view text)
{
    // Old files separate with `;` and count with `*`.
    std::string list(text);
    std::ranges::replace(list, ';', ',');
    Counts licences;
    for (const auto& item : listItems(list)) {
        const auto mark = item.find_first_of(":*");
        const auto name = item.substr(0, mark);
        if (!isResourceName(name))
            return fail("'{}' is not name[:count]; write it as in matlab:2", excerpt(item));
        licences.set(name, licences[name] + (mark == std::string::npos ? 1 : TRY(parseCount(item.substr(mark + 1)))));
    }
    return licences;
}

Result<std::string> parseTresName(std::string_view text)
{
    const Words plain{"cpu", "mem", "node", "billing", "energy", "pages", "vmem"};
    const Words families{"gres", "license", "bb", "fs", "ic"};
    const auto slash = std::min(text.find('/'), text.size());
    const auto kind = lowered(text.substr(0, slash));
    const bool named = slash + 1 < text.size();
    if (std::ranges::count(named ? families : plain, kind) == 0)
        return fail("'{}' is not a trackable resource{}", excerpt(text),
                    didYouMean(kind, named ? families : plain, "use cpu, mem, node, gres/NAME or license/NAME"));
    return named ? kind + std::string(text.substr(slash)) : kind;
}

Result<std::vector<TresWeight>> parseTresWeights(std::string_view text)
{
    constexpr int megabyteUnit = 2;
    std::vector<TresWeight> weights;
    for (const auto& item : parameterItems(text)) {
        const auto name = TRY(parseTresName(item.key));
        std::string_view number = item.value;
        const int unit = takeUnit(number);
        const auto perUnit = parseDecimal(number);
        if (!perUnit)
            return fail("'{}' is not a weight for {}; write it as in CPU=1.0,Mem=0.25G", excerpt(item.value), name);
        const int scale = unit == 0 ? 0 : (name == "mem" ? megabyteUnit : 0) - unit;
        std::erase_if(weights, [&](const TresWeight& earlier) { return earlier.name == name; });
        weights.push_back({name, std::ldexp(*perUnit, scale * bitsPerUnit)});
    }
    return weights;
}

Result<Counts> parseTresLimits(std::string_view text, Counts limits)
{
    for (const auto& item : parameterItems(text)) {
        const auto name = TRY(parseTresName(item.key));
        if (item.value == "-1")
            limits.add(name, -limits[name]);
        else
            limits.set(name, TRY(name == "mem" ? parseMemoryMb(item.value) : parseAmount(item.value)));
    }
    return limits;
}

Result<MemoryRule> parseMemoryRule(const Setting& setting)
{
    if (meansUnlimited(setting.value))
        return MemoryRule();
    const auto megabytes = parseCount(setting.value);
    if (!megabytes)
        return fail("{}; give megabytes, without a unit", megabytes.error().message);
    return MemoryRule{*megabytes, lowered(setting.key).ends_with("cpu")};
}

Result<Seconds> parseOverTimeLimit(std::string_view text)
{
    if (meansUnlimited(text))
        return unlimited;
    return Seconds(std::chrono::minutes(TRY(parseCount(text))));
}

Result<PreemptMode> parsePreemptMode(std::string_view text)
{
    constexpr auto modes = std::to_array<Keyword<PreemptMode>>({
        {PreemptMode::Off, "OFF"},
        {PreemptMode::Cancel, "CANCEL"},
        {PreemptMode::Requeue, "REQUEUE"},
        {PreemptMode::Requeue, "CHECKPOINT"},
        {PreemptMode::Suspend, "SUSPEND"},
    });
    auto words = listItems(uppered(text));
    std::erase_if(words, [](const std::string& word) { return word == "GANG" || word == "WITHIN"; });
    if (words.size() > 1)
        return fail("'{}' names several modes; keep one", excerpt(text));
    return parseKeyword(modes, words.empty() ? "OFF" : words.front());
}

std::vector<Setting> parameterItems(std::string_view text)
{
    std::vector<Setting> items;
    for (const auto& item : listItems(text)) {
        const auto equals = item.find('=');
        items.push_back({item.substr(0, equals), equals == std::string::npos ? "" : item.substr(equals + 1)});
    }
    return items;
}

} // namespace toroid
