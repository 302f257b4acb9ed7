// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/placement_option_parsers.h"

#include "base/files.h"
#include "base/keywords.h"
#include "cluster/job_option_parsers.h"
#include "slurmtext/host_list.h"

#include <set>

namespace toroid {

Result<NodeCounts> parseNodeCounts(std::string_view text)
{
    if (text.find_first_of(",:") == std::string_view::npos) {
        const auto range = TRY(parseNodeRange(text));
        return NodeCounts{range.least, range.most};
    }
    constexpr int maxSizes = 16'384;
    int sizeCount = 0;
    std::set<int> sizes;
    for (const auto item : split(text, ',')) {
        const auto colon = item.find(':');
        const auto range = parseNodeRange(item.substr(0, colon));
        const auto step = colon == std::string_view::npos ? Result<int>(1) : parsePositiveCount(item.substr(colon + 1));
        // A step counts from the first size, which therefore can't be rounded up from 0.
        if (!range || !step || parseInteger(item.substr(0, item.find('-'))) == 0)
            return fail("invalid node count '{}': give a list such as 2,4,8, or a range with a step such as 2-16:2",
                        excerpt(text));
        for (std::int64_t size = range->least; size <= range->most; size += *step) {
            if (++sizeCount > maxSizes)
                return fail("invalid node count '{}': it lists more than {} sizes", excerpt(text), maxSizes);
            sizes.insert(static_cast<int>(size));
        }
    }
    return NodeCounts{*sizes.begin(), *sizes.rbegin(), {sizes.begin(), sizes.end()}};
}

Result<> readExclusivity(std::string_view text, JobRequest& request)
{
    constexpr auto scopes = std::to_array<Keyword<ExclusiveTo>>(
        {{ExclusiveTo::User, "user"}, {ExclusiveTo::McsLabel, "mcs"}, {ExclusiveTo::Topology, "topo"}});
    request.exclusive = text.empty() || equalsIgnoringCase(text, "exclusive");
    request.exclusiveTo = request.exclusive ? ExclusiveTo::Nobody : TRY(parseKeyword(scopes, text));
    return {};
}

Result<> readNodeFile(std::string_view path, JobRequest& request)
{
    constexpr std::size_t maxBytes = 1 << 20;
    const bool isRelative = !path.starts_with('/') && !request.workDirectory.empty();
    const auto text = TRY(readFile(fmt::format("{}{}", isRelative ? request.workDirectory + '/' : "", path), maxBytes));
    Words lists;
    for (const auto line : split(text, '\n')) {
        if (const auto list = trimmed(line.substr(0, line.find('#'))); !list.empty())
            lists.emplace_back(list);
    }
    if (lists.empty())
        return fail("{} names no nodes", excerpt(path));
    const auto listedHosts = TRY(expandHosts(joined(lists, ",")));
    const std::set hosts(listedHosts.begin(), listedHosts.end());
    request.requiredNodes = sortAndFoldHosts(Words(hosts.begin(), hosts.end()));
    return {};
}

Result<std::optional<bool>> parseTaskPacking(std::string_view text)
{
    const auto isMethod = [](std::string_view name) {
        return contains(Words{"", "*", "block", "cyclic", "fcyclic", "arbitrary", "hostfile"}, std::string(name))
               || name.starts_with("plane");
    };
    std::optional<bool> packs;
    for (const auto& item : listItems(lowered(text))) {
        if (item == "pack" || item == "nopack")
            packs = item == "pack";
        else if (!std::ranges::all_of(split(item, ':'), isMethod))
            return fail("'{}' is not block, cyclic, plane=SIZE, arbitrary, Pack or NoPack", excerpt(item));
    }
    return packs;
}

} // namespace toroid
