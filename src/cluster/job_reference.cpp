// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_reference.h"

#include "base/bitset.h"
#include "base/keywords.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr auto dependencyTypes = std::to_array<Keyword<DependencyType>>({
    {DependencyType::After, "after"},
    {DependencyType::AfterAny, "afterany"},
    {DependencyType::AfterOk, "afterok"},
    {DependencyType::AfterNotOk, "afternotok"},
    {DependencyType::AfterCorresponding, "aftercorr"},
    {DependencyType::Singleton, "singleton"},
});

/// Truncates `text` at the separator, and returns what followed the separator.
std::optional<std::string_view> splitOffSuffix(std::string_view& text, char separator)
{
    const auto position = text.find(separator);
    if (position == npos)
        return std::nullopt;
    const auto suffix = text.substr(position + 1);
    text = text.substr(0, position);
    return suffix;
}

/// Adds the indexes of one item of `--array`: `7`, `0-15` or `0-15:4`.
Result<> addIndexes(std::string_view item, Bitset& indexes)
{
    const auto stepText = splitOffSuffix(item, ':');
    const auto lastText = splitOffSuffix(item, '-');
    const int step = TRY(parseCount(stepText.value_or("1"), 1));
    const int first = TRY(parseCount(item));
    const int last = TRY(parseCount(lastText.value_or(item), first));
    if (last >= ArraySpec::largest)
        return fail("no index may be above {}", ArraySpec::largest - 1);
    for (int index = first; index <= last; index += step)
        indexes.insert(index);
    return {};
}

/// Adds the dependencies of one item of `--dependency`, such as `afterok:1:2`.
Result<> addDependencies(std::string_view item, std::vector<Dependency>& list)
{
    // A bare id is the old way to say afterany.
    const auto ids =
        !item.empty() && isDigit(item.front()) ? std::exchange(item, "afterany") : splitOffSuffix(item, ':');
    const auto type = TRY(parseKeyword(dependencyTypes, item));
    const bool needsIds = type != DependencyType::Singleton;
    if (ids.has_value() != needsIds)
        return fail("write singleton alone, and any other with job ids, as in afterok:7");
    if (!ids)
        list.push_back({type});
    for (auto id : ids ? split(*ids, ':') : std::vector<std::string_view>()) {
        const auto delay = std::chrono::minutes(TRY(parseCount(splitOffSuffix(id, '+').value_or("0"))));
        list.push_back({type, TRY(parseJobReference(id)), type == DependencyType::After ? delay : Seconds()});
    }
    return {};
}

} // namespace

Result<JobReference> parseJobReference(std::string_view text)
{
    if (const auto offsetText = splitOffSuffix(text, '+')) {
        const int offset = TRY(parseCount(*offsetText));
        if (offset >= maxHetComponents)
            return fail("a heterogeneous job has at most {} components", maxHetComponents);
        return JobReference{static_cast<JobId>(TRY(parseCount(text, 1))) + static_cast<JobId>(offset), std::nullopt,
                            offset};
    }
    const auto task = splitOffSuffix(text, '_');
    JobReference reference{static_cast<JobId>(TRY(parseCount(text, 1)))};
    if (task && *task != "*")
        reference.arrayIndex = TRY(parseCount(*task));
    return reference;
}

std::string formatJobReference(const JobReference& reference)
{
    if (const auto offset = reference.hetOffset)
        return fmt::format("{}+{}", reference.id - static_cast<JobId>(*offset), *offset);
    return reference.arrayIndex ? fmt::format("{}_{}", reference.id, *reference.arrayIndex)
                                : std::to_string(reference.id);
}

Result<ArraySpec> parseArraySpec(std::string_view text)
{
    ArraySpec spec{.throttle = TRY(parseCount(splitOffSuffix(text, '%').value_or("0")))};
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    Bitset indexes;
    for (const auto item : split(text, ','))
        TRY(addIndexes(item, indexes));
    spec.indexes.assign(indexes.begin(), indexes.end());
    return spec;
}

std::string formatArrayIndexes(const std::vector<int>& indexes)
{
    Bitset set;
    for (const int index : indexes)
        set.insert(index);
    Words ranges;
    set.forEachRange([&](int first, int end) {
        ranges.push_back(end - first > 1 ? fmt::format("{}-{}", first, end - 1) : std::to_string(first));
    });
    return joined(ranges, ",");
}

bool Dependencies::canNeverBeMet() const
{
    const auto failures = std::ranges::count_if(list, &Dependency::failed);
    return failures > 0 && (!anyOf || failures == std::ssize(list));
}

Result<Dependencies> parseDependencies(std::string_view text)
{
    Dependencies dependencies{.anyOf = text.find('?') != npos};
    if (dependencies.anyOf && text.find(',') != npos)
        return fail("commas (all of) and question marks (any of) can't be mixed");
    if (text.empty() || text == "0")
        return dependencies;
    for (const auto item : split(text, dependencies.anyOf ? '?' : ','))
        TRY(addDependencies(item, dependencies.list));
    return dependencies;
}

std::string formatDependencies(const Dependencies& dependencies)
{
    Words items;
    for (const auto& [type, job, delay, failed] : dependencies.list) {
        auto item = std::string(keywordFor(dependencyTypes, type));
        if (type != DependencyType::Singleton)
            item += ':' + formatJobReference(job);
        if (delay > Seconds())
            item += fmt::format("+{}", delay / std::chrono::minutes(1));
        items.push_back(item + (failed ? "(failed)" : "(unfulfilled)"));
    }
    return joined(items, dependencies.anyOf ? "?" : ",");
}

} // namespace toroid
