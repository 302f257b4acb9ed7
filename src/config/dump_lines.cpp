// SPDX-License-Identifier: GPL-3.0-only
#include "config/dump_lines.h"

#include "config/setting_values.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {
namespace {

/// Splits a line at its colons, and drops its quotes and its comment.
Result<Words> splitAtColons(std::string_view text)
{
    Words pieces(1);
    char quote = 0;
    for (std::size_t i = 0; i < text.size() && (quote != 0 || text[i] != '#'); ++i) {
        const char c = text[i];
        const auto remainingText = trimmed(text.substr(i + 1));
        // sacctmgr doesn't escape an apostrophe in a description, so a quote closes only at the end of a value.
        if (c == quote
            && (remainingText.empty() || remainingText.front() == ':' || remainingText.front() == '#'
                || remainingText.front() == ','))
            quote = 0;
        else if (quote == 0 && (c == '\'' || c == '"'))
            quote = c;
        else if (quote == 0 && c == ':')
            pieces.emplace_back();
        else
            pieces.back() += c;
    }
    if (quote != 0)
        return fail("a quote is never closed");
    return pieces;
}

/// Returns whether the colon before `piece` was part of a value, as in `MaxWall=2:00:00` or `GrpTRES=gres/gpu:a100=4`.
bool continuesValue(const Setting& setting, std::string_view piece)
{
    const auto lastItem = split(setting.value, ',').back();
    if (lowered(lastItem).starts_with("gres/") && lastItem.find('=') == std::string_view::npos)
        return true;
    return piece.find('=') == std::string_view::npos && isDigit(piece.front());
}

Result<std::vector<Setting>> parseDumpLine(std::string_view text)
{
    const auto pieces = TRY(splitAtColons(text));
    const std::string_view head = pieces.front();
    const auto dash = head.find('-');
    const auto name = dash == std::string_view::npos ? "" : trimmed(head.substr(dash + 1));
    if (name.empty() || std::ranges::any_of(name, [](char c) { return isBlank(c) || c == '=' || c == ','; }))
        return fail("expected a title and a name, found '{}'; write lines such as Account - 'physics':Fairshare=10",
                    excerpt(text));

    std::vector<Setting> settings{{std::string(trimmed(head.substr(0, dash))), std::string(name)}};
    for (const auto& untrimmed : std::span(pieces).subspan(1)) {
        const auto piece = trimmed(untrimmed);
        const auto parts = splitKeyValue(piece);
        if (piece.empty())
            continue;
        if (settings.size() > 1 && continuesValue(settings.back(), piece))
            settings.back().value += ':' + std::string(piece);
        else if (!parts.hasEquals)
            return fail("expected Key=value, found '{}'", excerpt(piece));
        else
            settings.push_back({std::string(trimmed(parts.key)), std::string(trimmed(parts.value))});
    }
    return settings;
}

bool meansNoLimit(std::string_view value)
{
    return value.empty() || value == "-1" || meansUnlimited(value);
}

Result<std::optional<int>> parseJobLimit(std::string_view value)
{
    if (meansNoLimit(value))
        return std::optional<int>();
    return std::optional(TRY(parseCount(value)));
}

/// Rewrites a limit from before Slurm had TRES, such as `GrpCPUs=8`, as `GrpTRES=cpu=8`.
Setting inTresForm(const Setting& setting)
{
    constexpr auto oldKeys = std::to_array<std::array<std::string_view, 3>>({
        {"GrpCPUs", "GrpTRES", "cpu"},
        {"GrpMemory", "GrpTRES", "mem"},
        {"GrpNodes", "GrpTRES", "node"},
        {"MaxCPUsPerJob", "MaxTRES", "cpu"},
        {"MaxNodesPerJob", "MaxTRES", "node"},
        {"MaxCPUsPerUser", "MaxTRESPerUser", "cpu"},
        {"MaxNodesPerUser", "MaxTRESPerUser", "node"},
    });
    for (const auto& [oldKey, key, resource] : oldKeys) {
        if (setting.is(oldKey))
            return {std::string(key), fmt::format("{}={}", resource, setting.value)};
    }
    return setting;
}

} // namespace

std::vector<ConfigLine> readDumpLines(const ConfigFile& file, Diagnostics& diagnostics)
{
    std::vector<ConfigLine> lines;
    Location where{file.path};
    for (const auto physicalLine : splitLines(file.text)) {
        ++where.line;
        const auto text = trimmed(physicalLine);
        if (text.empty() || text.starts_with('#'))
            continue;
        if (auto settings = parseDumpLine(text); diagnostics.reportIfFailed(where, settings))
            lines.push_back({where, std::move(*settings)});
    }
    return lines;
}

Result<bool> readLimitSetting(const Setting& setting, Limits& limits)
{
    const auto limit = inTresForm(setting);
    const auto& value = limit.value;
    if (limit.isAnyOf({"MaxJobs", "MaxJobsPerUser", "MaxJobsPU"})) {
        limits.perUser.runningJobs = TRY(parseJobLimit(value));
    } else if (limit.isAnyOf({"MaxSubmit", "MaxSubmitJobs", "MaxSubmitJobsPerUser", "MaxSubmitJobsPU"})) {
        limits.perUser.submittedJobs = TRY(parseJobLimit(value));
    } else if (limit.isAnyOf({"MaxTRESPerUser", "MaxTRESPU"})) {
        limits.perUser.tres = TRY(parseTresLimits(value, limits.perUser.tres));
    } else if (limit.isAnyOf({"MaxTRES", "MaxTRESPerJob"})) {
        limits.tresPerJob = TRY(parseTresLimits(value, limits.tresPerJob));
    } else if (limit.isAnyOf({"MaxWall", "MaxWallDurationPerJob"})) {
        const auto wall = meansNoLimit(value) ? unlimited : TRY(parseTimeLimit(value));
        limits.wallPerJob = wall == unlimited ? std::nullopt : std::optional(wall);
    } else if (limit.is("GrpJobs")) {
        limits.group.runningJobs = TRY(parseJobLimit(value));
    } else if (limit.isAnyOf({"GrpSubmit", "GrpSubmitJobs"})) {
        limits.group.submittedJobs = TRY(parseJobLimit(value));
    } else if (limit.is("GrpTRES")) {
        limits.group.tres = TRY(parseTresLimits(value, limits.group.tres));
    } else {
        return false;
    }
    return true;
}

} // namespace toroid
