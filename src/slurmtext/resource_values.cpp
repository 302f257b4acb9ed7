// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/resource_values.h"

#include "slurmtext/key_value.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

/// Removes each part such as `(S:0,2)`, which names the sockets that a GRES is near.
Result<std::string> withoutSocketLists(std::string_view text)
{
    std::string keptText;
    for (auto open = text.find('('); open != std::string_view::npos; open = text.find('(')) {
        const auto close = text.find(')', open);
        if (close == std::string_view::npos)
            return fail("a bracket is never closed");
        keptText += text.substr(0, open);
        text.remove_prefix(close + 1);
    }
    return keptText += text;
}

bool isResourceName(std::string_view name)
{
    return !name.empty() && std::ranges::none_of(name, [](char c) { return isBlank(c) || c == '=' || c == ')'; });
}

/// Returns whether the text is a GRES count rather than a type. A type may begin with a digit too, as in `gpu:2080ti`.
bool looksLikeAmount(std::string_view text)
{
    takeUnit(text);
    return !text.empty() && text.find_first_not_of("-.0123456789") == std::string_view::npos;
}

Result<> addAmount(Counts& counts, const std::string& name, std::int64_t amount)
{
    counts.add(name, amount);
    // The total must obey the same limit as a single amount, so it goes through the same parser.
    TRY(withErrorContext(excerpt(name), parseAmount(std::to_string(counts[name]))));
    return {};
}

} // namespace

Result<Counts> parseNodeGres(std::string_view text)
{
    Counts gres;
    for (const auto& item : listItems(TRY(withoutSocketLists(text)))) {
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
    // Older versions of slurm.conf write `matlab*2;ansys`.
    std::string list(text);
    std::ranges::replace(list, ';', ',');
    Counts licences;
    for (const auto& item : listItems(list)) {
        const auto separator = item.find_first_of(":*");
        const auto name = item.substr(0, separator);
        if (!isResourceName(name))
            return fail("'{}' is not name[:count]; write it as in matlab:2", excerpt(item));
        licences.set(name, licences[name]
                               + (separator == std::string::npos ? 1 : TRY(parseCount(item.substr(separator + 1)))));
    }
    return licences;
}

Counts parseReportedTres(std::string_view text)
{
    Counts tres;
    for (const auto& item : splitKeyValueList(text)) {
        if (!item.value.empty())
            tres.set(item.key,
                     parseReportedAmount(item.value, item.key == "mem" ? BinaryUnit::Mega : BinaryUnit::None));
    }
    return tres;
}

} // namespace toroid
