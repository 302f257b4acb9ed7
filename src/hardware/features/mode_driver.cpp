// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/features/mode_driver.h"

#include <random>

namespace toroid {

Seconds EmulatedModeDriver::bootTime() const
{
    return std::min(m_config.modes.rebootTime, m_config.modes.bootTimeout.value_or(unlimited));
}

std::optional<Words> EmulatedModeDriver::modesAfter(const Boot& boot, int node) const
{
    const auto& modes = m_config.modes;
    if (modes.unbootable.contains(node) || bootTime() < modes.rebootTime)
        return std::nullopt;
    if (modes.bootFailurePercent == 0)
        return boot.modes;

    // The standard fixes this sequence's output, so a history repeats itself on any computer.
    const auto attempt = fmt::format("{} {} {}", m_config.nodes[node].name, unixSeconds(boot.span.from), boot.job);
    std::array<std::uint32_t, 1> draw{};
    std::seed_seq(attempt.begin(), attempt.end()).generate(draw.begin(), draw.end());
    const bool fails = draw.front() % 1'000'000 < modes.bootFailurePercent * 10'000;
    return fails ? std::nullopt : std::optional(boot.modes);
}

} // namespace toroid
