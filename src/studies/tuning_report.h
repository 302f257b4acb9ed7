// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/tuning.h"

namespace toroid {

std::string tuningText(const Tuning& tuning);
std::string tuningJson(const Tuning& tuning);

} // namespace toroid
