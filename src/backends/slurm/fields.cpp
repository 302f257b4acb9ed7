// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/fields.h"

#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns whether the text begins with a key such as `Nodes=`, `CPUs/Task=` or `ReqB:S:C:T=`.
bool beginsField(std::string_view text)
{
    const auto* const end = std::ranges::find_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '/' && c != ':'; });
    return end != text.end() && *end == '=' && text.front() >= 'A' && text.front() <= 'Z';
}

Fields parseFieldLine(std::string_view line)
{
    Fields fields;
    while (!line.empty()) {
        auto end = line.find(' ');
        while (end != std::string_view::npos && !beginsField(line.substr(end + 1)))
            end = line.find(' ', end + 1);
        const auto field = line.substr(0, end);
        const auto parts = splitKeyValue(field);
        fields.items.emplace_back(parts.key, trimmed(parts.value));
        line.remove_prefix(std::min(field.size() + 1, line.size()));
    }
    return fields;
}

} // namespace

std::string_view Fields::raw(std::string_view key) const
{
    const auto found = std::ranges::find(items, key, &decltype(items)::value_type::first);
    return found != items.end() ? found->second : std::string_view();
}

std::string Fields::text(std::string_view key) const
{
    const auto value = raw(key);
    return std::string(value == "(null)" || value == "N/A" ? "" : value);
}

int Fields::count(std::string_view key, int fallback) const
{
    return static_cast<int>(std::clamp<std::int64_t>(number(key).value_or(fallback), 0, 1'000'000'000));
}

std::optional<Time> Fields::time(std::string_view key) const
{
    const auto seconds = number(key);
    const auto found = seconds ? fromUnixSeconds(*seconds) : parseIsoTime(raw(key)).value_or(Time());
    return found > Time() && found < endOfTime ? std::optional(found) : std::nullopt;
}

std::vector<Fields> parseRecords(std::string_view text, std::string_view firstKey)
{
    std::vector<Fields> records;
    for (const auto line : split(text, '\n')) {
        if (line.starts_with(firstKey) && line.substr(firstKey.size()).starts_with('='))
            records.push_back(parseFieldLine(line));
    }
    return records;
}

Result<std::vector<Fields>> parseRows(std::string_view text, std::string_view separator,
                                      std::span<const std::string_view> keys)
{
    const auto cells = splitAt(text, separator);
    std::vector<Fields> rows(cells.size() / keys.size());
    // Whole rows leave one blank piece after the last separator.
    if (cells.size() % keys.size() != 1 || !trimmed(cells.back()).empty())
        return fail("its answer doesn't have the {} columns that were asked for", keys.size());
    for (std::size_t index = 0; index + 1 < cells.size(); ++index) {
        const auto column = index % keys.size();
        if (column == 0 && index > 0 && !cells[index].starts_with('\n'))
            return fail("row {} of its answer doesn't have the {} columns that were asked for", index / keys.size(),
                        keys.size());
        rows[index / keys.size()].items.emplace_back(keys[column], column == 0 ? trimmed(cells[index]) : cells[index]);
    }
    return rows;
}

Fields parseSettings(std::string_view text)
{
    Fields settings;
    // The settings of other files follow after an empty line.
    for (const auto line : split(text.substr(0, text.find("\n\n")), '\n')) {
        if (const auto equals = line.find(" ="); equals != std::string_view::npos)
            settings.items.emplace_back(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 2)));
    }
    return settings;
}

bool meansUnset(std::string_view value)
{
    constexpr std::array words{"", "(null)", "(null type)", "N/A", "NONE", "UNLIMITED", "INFINITE"};
    return std::ranges::any_of(words, [&](const char* word) { return equalsIgnoringCase(value, word); });
}

} // namespace toroid
