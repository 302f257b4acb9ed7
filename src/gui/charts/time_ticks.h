// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <QString>

#include <vector>

namespace toroid {

struct TimeTick {
    Time time;
    QString label;
};

/// Returns ticks at round local times within the span, as many as have room for their labels in `pixels`.
std::vector<TimeTick> timeTicks(TimeSpan span, int pixels);

} // namespace toroid
