// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_slurm_version.h"

#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

struct ChangedDefault {
    std::string_view key;
    SlurmVersion since;
    std::string_view before;
    std::string_view after;
    std::string_view consequence;
};

constexpr auto changedDefaults = std::to_array<ChangedDefault>({
    {"SelectType", {23, 11}, "select/linear", "select/cons_tres", "whether jobs share nodes"},
    {"PriorityType", {23, 11}, "priority/basic", "priority/multifactor", "how jobs get their priority"},
});

/// Toroid follows these plugins as the releases up to 22.05 had them.
bool usesOldPlugin(const GeneralSettings& general)
{
    return general.valueOf("SelectType") == "select/cons_res" || general.valueOf("SwitchType") == "switch/nrt"
           || general.valueOf("LaunchType") == "launch/poe"
           || general.valueOf("NodeFeaturesPlugins").find("knl_") != std::string::npos;
}

void adviseOnDefaults(const GeneralSettings& general, SlurmVersion version, Diagnostics& diagnostics)
{
    for (const auto& [key, since, before, after, consequence] : changedDefaults) {
        if (!general.valueOf(key).empty())
            continue;
        const bool isNew = version >= since;
        diagnostics.advice(general.lineOf(key),
                           fmt::format("{} isn't set, so the release of Slurm decides {}: Toroid uses {} as {} does, "
                                       "and releases {} {} use {}; set {}, or SlurmVersion in toroid.conf",
                                       key, consequence, isNew ? after : before, formatSlurmVersion(version),
                                       isNew ? "before" : "from", formatSlurmVersion(since), isNew ? before : after,
                                       key));
    }
}

} // namespace

std::string formatSlurmVersion(SlurmVersion version)
{
    return fmt::format("{}.{:02}", version.year, version.month);
}

Result<SlurmVersion> parseSlurmVersion(std::string_view text)
{
    const auto parts = split(text, '.');
    const auto numberAt = [&](std::size_t index) { return parseCount(parts[index]).value_or(-1); };
    constexpr int lastMonth = 12;
    constexpr int lastYear = 99;
    if (parts.size() < 2 || parts.size() > 3 || numberAt(0) < 1 || numberAt(0) > lastYear || numberAt(1) < 1
        || numberAt(1) > lastMonth)
        return fail("'{}' is not a release of Slurm such as 24.11", excerpt(text));
    return SlurmVersion{numberAt(0), numberAt(1)};
}

SlurmVersion readSlurmVersion(const std::vector<ConfigLine>& toroidConf, const GeneralSettings& general,
                              bool isBlueGene, SlurmVersion fallback, Diagnostics& diagnostics)
{
    std::optional<SlurmVersion> stated;
    for (const auto& line : toroidConf) {
        for (const auto& setting : line.settings) {
            if (!setting.is("SlurmVersion") || setting.value.empty())
                continue;
            const auto version = withErrorContext(setting.key, parseSlurmVersion(setting.value));
            if (diagnostics.reportIfFailed(line.where, version))
                stated = *version;
        }
    }
    if (stated)
        return *stated;
    if (isBlueGene || usesOldPlugin(general))
        return {};
    adviseOnDefaults(general, fallback, diagnostics);
    return fallback;
}

std::string_view defaultPluginOf(std::string_view key, SlurmVersion version)
{
    const auto* row = std::ranges::find(changedDefaults, key, &ChangedDefault::key);
    if (row == changedDefaults.end())
        return {};
    return version >= row->since ? row->after : row->before;
}

} // namespace toroid
