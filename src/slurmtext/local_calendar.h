// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <ctime>

namespace toroid {

std::tm toLocalCalendar(Time time);
/// Fields that are out of range carry over, so the 32nd of a month is a day of the next.
Time fromLocalCalendar(std::tm calendar);

} // namespace toroid
