// SPDX-License-Identifier: GPL-3.0-only
#include "launch/launcher.h"

namespace toroid {

Result<std::optional<LaunchCommand>> launchCommandFor(Launcher launcher, const StepPlan& /*plan*/)
{
    if (launcher != Launcher::Native)
        return fail("this launcher is not supported");
    return std::nullopt;
}

} // namespace toroid
