// SPDX-License-Identifier: GPL-3.0-only
#include "config/setting_values.h"

#include "slurmtext/key_value.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <cmath>

namespace toroid {

Result<std::string> parseTresName(std::string_view text)
{
    const Words plainTresNames{"cpu", "mem", "node", "billing", "energy", "pages", "vmem"};
    const Words tresFamilies{"gres", "license", "bb", "fs", "ic"};
    const auto slash = std::min(text.find('/'), text.size());
    const auto kind = lowered(text.substr(0, slash));
    const bool hasSubName = slash + 1 < text.size();
    if (!contains(hasSubName ? tresFamilies : plainTresNames, kind))
        return fail("'{}' is not a trackable resource{}", excerpt(text),
                    didYouMean(kind, hasSubName ? tresFamilies : plainTresNames,
                               "use cpu, mem, node, gres/NAME or license/NAME"));
    return hasSubName ? kind + std::string(text.substr(slash)) : kind;
}

Result<std::vector<TresWeight>> parseTresWeights(std::string_view text)
{
    // `unit` is the suffix's exponent of 1024: 1 for K, 2 for M. Weights are stored per megabyte of memory, and per
    // single item of any other TRES.
    constexpr int megabyteUnit = 2;
    std::vector<TresWeight> weights;
    for (const auto& item : parameterItems(text)) {
        const auto name = TRY(parseTresName(item.key));
        std::string_view number = item.value;
        const int unit = static_cast<int>(takeUnit(number));
        const auto perUnit = parseDecimal(number);
        if (!perUnit)
            return fail("'{}' is not a weight for {}; write it as in CPU=1.0,Mem=0.25G", excerpt(item.value), name);
        const int powersOf1024 = unit == 0 ? 0 : (name == "mem" ? megabyteUnit : 0) - unit;
        std::erase_if(weights, [&](const TresWeight& earlier) { return earlier.name == name; });
        weights.push_back({name, std::ldexp(*perUnit, powersOf1024 * 10)});
    }
    return weights;
}

Result<MemoryRule> parseMemoryRule(const Setting& setting)
{
    if (meansUnlimited(setting.value))
        return MemoryRule();
    const auto megabytes = parseCount(setting.value);
    if (!megabytes)
        return fail("{}; give megabytes, without a unit", megabytes.error().message());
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
    for (const auto& item : splitKeyValueList(text))
        items.push_back({std::string(item.key), std::string(item.value)});
    return items;
}

} // namespace toroid
