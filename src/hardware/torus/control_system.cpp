// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/control_system.h"

#include <bit>
#include <random>

namespace toroid {

/// Each doubling of the size adds half of one midplane's boot time: 200 s for one midplane gives 15 minutes for 128.
Seconds ControlSystem::bootTime(int midplanes) const
{
    const int doublings = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(midplanes, 1) - 1)));
    return m_config.bootTime + m_config.bootTime * doublings / 2;
}

bool ControlSystem::bootSucceeds(const Block& block) const
{
    if (m_config.bootFailurePercent == 0)
        return true;
    // The C++ standard fixes the output of seed_seq, so the same boots fail on every computer.
    const auto seedText = fmt::format("{} {}", block.name, block.boots);
    std::array<std::uint32_t, 1> randomNumber{};
    std::seed_seq(seedText.begin(), seedText.end()).generate(randomNumber.begin(), randomNumber.end());
    return std::cmp_greater_equal(randomNumber.front() % 100, m_config.bootFailurePercent);
}

} // namespace toroid
