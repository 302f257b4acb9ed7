// SPDX-License-Identifier: GPL-3.0-only
#include "config/unmodelled_settings.h"

#include <algorithm>

namespace toroid {
namespace {

struct UnmodelledSetting {
    std::string_view key;
    std::string_view effect;
};

/// The most important come first.
constexpr auto settingsThatChangeSchedules = std::to_array<UnmodelledSetting>({
    {"JobSubmitPlugins", "it may change or refuse any job"},
    {"CliFilterPlugins", "it may change or refuse any job's options"},
    {"PrioritySiteFactorPlugin", "it adds to the priority of jobs"},
    {"FederationParameters", "jobs may run on other clusters"},
    {"BurstBufferType", "jobs wait for their burst buffers"},
    {"MCSPlugin", "it decides which jobs may share a node"},
    {"PlugStackConfig", "its plugins may add options and refuse jobs"},
    {"HealthCheckProgram", "it may drain nodes"},
    {"PrologSlurmctld", "jobs wait for it to finish"},
    {"EpilogSlurmctld", "nodes stay busy until it finishes"},
    {"RequeueExit", "jobs with these exit codes run again"},
    {"RequeueExitHold", "jobs with these exit codes are requeued and held"},
    {"InactiveLimit", "it ends allocations whose srun or salloc doesn't answer"},
});

} // namespace

std::optional<ScheduleEffect> scheduleEffectOf(std::string_view key)
{
    const auto* row = std::ranges::find_if(settingsThatChangeSchedules, [&](const UnmodelledSetting& setting) {
        return equalsIgnoringCase(setting.key, key);
    });
    if (row == settingsThatChangeSchedules.end())
        return std::nullopt;
    return ScheduleEffect{static_cast<int>(row - settingsThatChangeSchedules.begin()), row->effect};
}

bool turnsSettingOn(std::string_view value)
{
    const Words offValues{"",       "0",           "0 sec", "00:00:00",  "no",      "none",
                          "(null)", "(null type)", "n/a",   "unlimited", "infinite"};
    return !contains(offValues, lowered(value)) && !value.ends_with("/none");
}

void markScheduleEffects(const GeneralSettings& general, Diagnostics& diagnostics)
{
    for (auto& finding : diagnostics.findings()) {
        if (finding.severity != Finding::Severity::NotModelled)
            continue;
        const auto value = general.valueOf(finding.key);
        const auto effect = value.empty() || turnsSettingOn(value) ? scheduleEffectOf(finding.key) : std::nullopt;
        // A reader describes a part of a setting in its own words only if that part matters.
        const bool isDescribed = finding.unmodelledPart != finding.key;
        if (effect) {
            finding.rank = effect->rank;
            finding.suggestion = fmt::format("under Slurm, {}", effect->text);
        } else if (isDescribed) {
            finding.rank = std::ssize(settingsThatChangeSchedules);
        } else {
            finding.severity = Finding::Severity::Harmless;
        }
    }
}

} // namespace toroid
