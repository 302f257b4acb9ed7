// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/accounting_table.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "commands/core/report.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace toroid {

void printAccountingCells(Invocation& invocation, const Options& options, const std::vector<AccountingColumn>& columns,
                          const std::vector<Words>& rows)
{
    const bool isParsable = options.has("parsable") || options.has("parsable2");
    const auto print = [&](const Words& cells, bool marksCut) {
        std::string line;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const int width = std::abs(columns[i].width);
            const bool isCut = marksCut && width > 1 && std::ssize(cells[i]) > width;
            line += isParsable ? cells[i] + '|'
                    : isCut    ? LineFormat::fitToWidth(cells[i], width - 1, /*alignRight=*/false) + "+ "
                               : LineFormat::fitToWidth(cells[i], width, columns[i].width > 0) + ' ';
        }
        if (options.has("parsable2") && !line.empty())
            line.pop_back();
        invocation.printLine(line);
    };
    Words headers;
    Words rules;
    for (const auto& column : columns) {
        headers.push_back(column.header);
        rules.emplace_back(std::abs(column.width), '-');
    }
    if (!options.has("noheader"))
        print(headers, /*marksCut=*/false);
    if (!options.has("noheader") && !isParsable)
        print(rules, /*marksCut=*/false);
    for (const auto& row : rows)
        print(row, /*marksCut=*/true);
}

Result<std::size_t> parseFormatItem(std::string_view item, std::span<const std::string_view> spellings,
                                    std::optional<int>& width)
{
    constexpr int widestColumn = 10'000;
    const auto name = item.substr(0, item.find('%'));
    if (name.size() < item.size()) {
        const auto number = parseInteger(item.substr(name.size() + 1));
        if (!number || *number < -widestColumn || *number > widestColumn)
            return fail("'{}' has no width such as %20 or %-20", excerpt(item));
        width = static_cast<int>(*number);
    }
    for (const bool mayAbbreviate : {false, true}) {
        for (std::size_t index = 0; index < spellings.size(); ++index) {
            if (matchesSpelling(name, spellings[index], mayAbbreviate))
                return index;
        }
    }
    return fail("Unknown field '{}'", excerpt(lowered(name)));
}

std::vector<AssociationAtDepth> inTreeOrder(const std::vector<Association>& associations)
{
    std::map<std::string_view, std::vector<const Association*>> members;
    for (const auto& association : associations)
        members[accountAbove(association)].push_back(&association);
    std::vector<AssociationAtDepth> ordered;
    std::vector<AssociationAtDepth> stack;
    const auto pushMembers = [&](std::string_view account, int depth) {
        auto list = std::exchange(members[account], {});
        std::ranges::sort(list, std::greater<>(),
                          [](const Association* member) { return std::tuple(member->user.empty(), idOf(*member)); });
        for (const auto* member : list)
            stack.push_back({member, depth});
    };
    pushMembers("", 0);
    while (!stack.empty()) {
        const auto next = ordered.emplace_back(stack.back());
        stack.pop_back();
        if (next.association->user.empty())
            pushMembers(next.association->account, next.depth + 1);
    }
    return ordered;
}

} // namespace toroid
