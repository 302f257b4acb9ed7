// SPDX-License-Identifier: GPL-3.0-only
#include "config/cgroup_conf.h"

#include "config/known_keys.h"
#include "config/setting_values.h"

#include <algorithm>

namespace toroid {
namespace {

Result<> checkValue(const Setting& setting)
{
    const Words switches{"cgroupautomount",        "constraincores",         "constraindevices",  "constrainkmemspace",
                         "constrainramspace",      "constrainswapspace",     "enablecontrollers", "ignoresystemd",
                         "ignoresystemdonfailure", "signalchildrenprocesses"};
    const Words numbers{"allowedkmemspace", "allowedramspace",  "allowedswapspace", "maxkmempercent", "maxrampercent",
                        "maxswappercent",   "memoryswappiness", "minkmemspace",     "minramspace",    "systemdtimeout"};
    const Words plugins{"autodetect", "cgroup/v1", "cgroup/v2", "disabled"};
    const auto key = lowered(setting.key);
    if (std::ranges::count(switches, key) > 0)
        TRY(parseYesNo(setting.value));
    if (std::ranges::count(numbers, key) > 0 && parseDecimal(setting.value).value_or(-1) < 0)
        return fail("'{}' is not a number from 0 up; leave out any unit", excerpt(setting.value));
    if (setting.is("CgroupPlugin") && std::ranges::count(plugins, lowered(setting.value)) == 0)
        return fail("'{}' is not one of {}{}", excerpt(setting.value), joined(plugins, ", "),
                    didYouMean(setting.value, plugins));
    return {};
}

} // namespace

void checkCgroupConf(const std::vector<ConfigLine>& lines, const GeneralSettings& general, Diagnostics& diagnostics)
{
    const auto tasks = general.valueOf("TaskPlugin");
    const bool isStacked = tasks.find("cgroup") != std::string::npos && tasks.find("affinity") != std::string::npos;
    for (const auto& line : lines) {
        for (const auto& setting : line.settings) {
            if (setting.value.empty() || diagnostics.accept(line.where, within(setting.key, checkValue(setting))))
                reportUnreadKey(KeyPlace::Cgroup, line.where, setting.key, diagnostics);
            if (setting.is("ConstrainCores") && parseYesNo(setting.value).value_or(false) && !isStacked)
                diagnostics.advice(line.where, "confining jobs to cores and binding their tasks takes two plugins; set "
                                               "TaskPlugin=task/affinity,task/cgroup in slurm.conf");
        }
    }
}

} // namespace toroid
