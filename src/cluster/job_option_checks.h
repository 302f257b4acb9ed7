// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <string_view>

// These check the values of job options that have no effect, so that a script which Slurm would refuse is refused too.
namespace toroid {

Result<> checkAccountingFrequency(std::string_view text);
Result<> checkBootDelay(std::string_view text);
Result<> checkGpuBinding(std::string_view text);
Result<> checkGpuFrequency(std::string_view text);
Result<> checkLoginEnvironmentMode(std::string_view text);
Result<> checkMemoryBinding(std::string_view text);
Result<> checkProfile(std::string_view text);
Result<> checkPropagatedLimits(std::string_view text);
Result<> checkRequeueMode(std::string_view text);
Result<> checkTresBinding(std::string_view text);
/// These two also take an empty text, for an option whose value may be left out.
Result<> checkOptionalCount(std::string_view text);
Result<> checkZeroOrOne(std::string_view text);

} // namespace toroid
