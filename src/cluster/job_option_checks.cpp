// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_option_checks.h"

#include "base/text.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {
namespace {

Result<> requireOneOf(std::string_view text, const Words& choices)
{
    if (!contains(choices, text))
        return fail("'{}' is not one of {}", excerpt(text), joined(choices, ", "));
    return {};
}

/// Tests an entry of a map or a list of masks, such as `3`, `0x0f` or `1*4`.
bool isBindingEntry(std::string_view text)
{
    return !text.empty() && text.find_first_not_of("0123456789abcdefx*") == std::string_view::npos
           && !text.starts_with('x');
}

} // namespace

Result<> checkAccountingFrequency(std::string_view text)
{
    for (const auto& item : listItems(lowered(text))) {
        const auto [type, seconds, hasType] = splitKeyValue(item);
        if (hasType)
            TRY(requireOneOf(type, {"task", "energy", "network", "filesystem"}));
        TRY(parseCount(hasType ? seconds : type));
    }
    return {};
}

Result<> checkBootDelay(std::string_view text)
{
    TRY(parseTimeLimit(text));
    return {};
}

Result<> checkGpuBinding(std::string_view text)
{
    const auto lowerCase = lowered(text);
    constexpr std::string_view verbose = "verbose,";
    const auto binding = std::string_view(lowerCase).substr(lowerCase.starts_with(verbose) ? verbose.size() : 0);
    const auto colon = binding.find(':');
    if (colon == std::string_view::npos)
        return requireOneOf(binding, {"closest", "none"});
    TRY(requireOneOf(binding.substr(0, colon), {"map_gpu", "mask_gpu", "per_task", "single"}));
    if (!std::ranges::all_of(split(binding.substr(colon + 1), ','), isBindingEntry))
        return fail("'{}' is not a list of numbers", excerpt(binding.substr(colon + 1)));
    return {};
}

Result<> checkGpuFrequency(std::string_view text)
{
    for (const auto& item : listItems(lowered(text))) {
        const auto [type, value, hasType] = splitKeyValue(item);
        if (hasType)
            TRY(requireOneOf(type, {"graphics", "memory"}));
        if (const auto frequency = hasType ? value : type; !parseCount(frequency))
            TRY(requireOneOf(frequency, {"low", "medium", "high", "highm1", "verbose"}));
    }
    return {};
}

Result<> checkLoginEnvironmentMode(std::string_view text)
{
    const auto mode = text.substr(std::min(text.find_first_not_of("0123456789"), text.size()));
    if (!contains({"", "s", "l"}, lowered(mode)))
        return fail("'{}' is not [SECONDS][S|L]", excerpt(text));
    return {};
}

Result<> checkMemoryBinding(std::string_view text)
{
    const Words shortForms{"q", "v", "p", "no", "mapmem", "maskmem"};
    bool isInMap = false;
    for (const auto& item : listItems(lowered(text))) {
        if (isInMap && isBindingEntry(item))
            continue;
        const auto type = item.substr(0, item.find_first_of(":="));
        isInMap = type != item;
        if (!contains(shortForms, type))
            TRY(requireOneOf(type, {"local", "none", "rank", "map_mem", "mask_mem", "prefer", "sort", "nosort", "quiet",
                                    "verbose"}));
    }
    return {};
}

Result<> checkProfile(std::string_view text)
{
    // Slurm skips what it doesn't know, as long as it knows something.
    const Words types{"all", "none", "energy", "task", "lustre", "network"};
    const auto items = listItems(lowered(text));
    return std::ranges::find_first_of(items, types) != items.end() ? Result<>() : requireOneOf(text, types);
}

Result<> checkPropagatedLimits(std::string_view text)
{
    constexpr std::string_view prefix = "RLIMIT_";
    for (const auto& item : listItems(text))
        TRY(requireOneOf(
            std::string_view(item).substr(item.starts_with(prefix) ? prefix.size() : 0),
            {"ALL", "NONE", "AS", "CORE", "CPU", "DATA", "FSIZE", "MEMLOCK", "NOFILE", "NPROC", "RSS", "STACK"}));
    return {};
}

Result<> checkRequeueMode(std::string_view text)
{
    if (text.empty())
        return {};
    TRY(requireOneOf(lowered(text), {"expedite"}));
    return fail("Toroid has no expedited requeue");
}

Result<> checkTresBinding(std::string_view text)
{
    for (const auto item : split(text, '+')) {
        const auto colon = item.find(':');
        if (!item.starts_with("gres/") || colon == std::string_view::npos)
            return fail("'{}' is not gres/NAME:TYPE", excerpt(item));
        // Without `_gpu`, the two lists apply to any GRES.
        auto binding = std::string(item.substr(colon + 1));
        for (const std::string list : {"map", "mask"}) {
            if (const auto at = binding.find(list + ':'); at != std::string::npos)
                binding.insert(at + list.size(), "_gpu");
        }
        TRY(checkGpuBinding(binding));
    }
    return {};
}

Result<> checkOptionalCount(std::string_view text)
{
    if (!text.empty())
        TRY(parseCount(text));
    return {};
}

Result<> checkZeroOrOne(std::string_view text)
{
    return text.empty() ? Result<>() : requireOneOf(text, {"0", "1"});
}

} // namespace toroid
