// SPDX-License-Identifier: GPL-3.0-only
#include "config/cgroup_conf.h"

#include "config/known_keys.h"
#include "config/setting_values.h"

#include <algorithm>

namespace toroid {
namespace {

Result<> checkValue(const Setting& setting)
{
    const Words booleanKeys{"cgroupautomount",        "constraincores",    "constraindevices",
                            "constrainkmemspace",     "constrainramspace", "constrainswapspace",
                            "enablecontrollers",      "ignoresystemd",     "ignoresystemdonfailure",
                            "signalchildrenprocesses"};
    const Words numericKeys{"allowedkmemspace", "allowedramspace", "allowedswapspace", "maxkmempercent",
                            "maxrampercent",    "maxswappercent",  "memoryswappiness", "minkmemspace",
                            "minramspace",      "systemdtimeout"};
    const Words plugins{"autodetect", "cgroup/v1", "cgroup/v2", "disabled"};
    const auto key = lowered(setting.key);
    if (contains(booleanKeys, key))
        TRY(parseYesNo(setting.value));
    if (contains(numericKeys, key) && parseDecimal(setting.value).value_or(-1) < 0)
        return fail("'{}' is not a number from 0 up; leave out any unit", excerpt(setting.value));
    if (setting.is("CgroupPlugin") && !contains(plugins, lowered(setting.value)))
        return fail("'{}' is not one of {}{}", excerpt(setting.value), joined(plugins, ", "),
                    didYouMean(setting.value, plugins));
    return {};
}

/// Applies a setting that checkValue() has accepted. Returns false if the key has no effect.
bool applyCgroupSetting(const Setting& setting, bool hasTaskCgroup, Confinement& confinement)
{
    constexpr auto booleanKeys = std::to_array<Keyword<bool Confinement::*>>({
        {&Confinement::cores, "ConstrainCores"},
        {&Confinement::memory, "ConstrainRAMSpace"},
        {&Confinement::swap, "ConstrainSwapSpace"},
        {&Confinement::devices, "ConstrainDevices"},
    });
    constexpr double maxAllowedPercent = 10'000;
    const auto number = parseDecimal(setting.value).value_or(0);
    if (setting.is("CgroupPlugin"))
        confinement.usesCgroups &= !equalsIgnoringCase(setting.value, "disabled");
    else if (const auto member = parseKeyword(booleanKeys, setting.key); member && hasTaskCgroup)
        confinement.*(*member) = parseYesNo(setting.value).value_or(false);
    else if (setting.is("AllowedRAMSpace") || setting.is("AllowedSwapSpace"))
        (setting.is("AllowedRAMSpace") ? confinement.ramPercent : confinement.swapPercent) =
            std::min(number, maxAllowedPercent);
    else if (setting.is("MinRAMSpace"))
        confinement.leastRamMb = static_cast<std::int64_t>(number);
    else
        return false;
    return true;
}

} // namespace

void readCgroupConf(const std::vector<ConfigLine>& lines, const GeneralSettings& general, Confinement& confinement,
                    Diagnostics& diagnostics)
{
    const auto taskPlugins = general.valueOf("TaskPlugin");
    const bool hasTaskCgroup = taskPlugins.find("cgroup") != std::string::npos;
    const bool hasBothTaskPlugins = hasTaskCgroup && taskPlugins.find("affinity") != std::string::npos;
    for (const auto& line : lines) {
        for (const auto& setting : line.settings) {
            if (setting.value.empty()
                || (diagnostics.reportIfFailed(line.where, withErrorContext(setting.key, checkValue(setting)))
                    && !applyCgroupSetting(setting, hasTaskCgroup, confinement)))
                reportUnreadKey(KeyPlace::Cgroup, line.where, setting.key, diagnostics);
            if (setting.is("ConstrainCores") && parseYesNo(setting.value).value_or(false) && !hasBothTaskPlugins)
                diagnostics.advice(line.where, "confining jobs to cores and binding their tasks takes two plugins; set "
                                               "TaskPlugin=task/affinity,task/cgroup in slurm.conf");
        }
    }
}

} // namespace toroid
