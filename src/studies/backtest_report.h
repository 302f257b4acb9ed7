// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/backtest.h"

namespace toroid {

/// Returns one line, which begins with the verdict.
std::string verdictText(const Backtest& backtest);
std::string backtestText(const Backtest& backtest);

/// This is what `backtest --json` prints, and what a fork stores.
std::string backtestJson(const Backtest& backtest);
std::optional<Backtest> parseBacktestJson(std::string_view text);

/// Formats a number of seconds without its sign.
std::string formatSeconds(double seconds);

} // namespace toroid
