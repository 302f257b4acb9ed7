// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/features/mode_driver.h"

#include <algorithm>
#include <random>

namespace toroid {
namespace {

/// Emulates boots with the times and failure rate in toroid.conf.
class EmulatedModeDriver final : public ModeDriver {
public:
    explicit EmulatedModeDriver(const ClusterConfig& config)
        : m_config(config)
    {
    }

    [[nodiscard]] Seconds bootTime() const override
    {
        return std::min(m_config.modes.rebootTime, m_config.modes.bootTimeout.value_or(unlimited));
    }

    [[nodiscard]] std::optional<Words> modesAfter(const Boot& boot, int node) const override
    {
        const auto& modes = m_config.modes;
        const bool timesOut = bootTime() < modes.rebootTime;
        if (modes.unbootable.contains(node) || timesOut)
            return std::nullopt;
        if (modes.bootFailurePercent == 0)
            return boot.modes;

        // The C++ standard fixes the output of seed_seq, so the same boots fail on every computer.
        const auto seedText = fmt::format("{} {} {}", m_config.nodes[node].name, unixSeconds(boot.span.from), boot.job);
        std::array<std::uint32_t, 1> randomNumber{};
        std::seed_seq(seedText.begin(), seedText.end()).generate(randomNumber.begin(), randomNumber.end());
        const auto failuresPerMillion = modes.bootFailurePercent * 10'000;
        const bool fails = randomNumber.front() % 1'000'000 < failuresPerMillion;
        return fails ? std::nullopt : std::optional(boot.modes);
    }

private:
    const ClusterConfig& m_config;
};

/// Describes real boots, which ModeRunner carries out. A boot lasts until its time-out, unless the boot programs report
/// a result sooner.
class RealModeDriver final : public ModeDriver {
public:
    explicit RealModeDriver(const ModeConfig& modes)
        : m_timeout(modes.bootTimeout.value_or(std::max<Seconds>(modes.expectedBootTime, minDefaultTimeout)))
    {
    }

    [[nodiscard]] Seconds bootTime() const override { return m_timeout; }

    [[nodiscard]] std::optional<Words> modesAfter(const Boot& boot, int node) const override
    {
        const auto found = std::ranges::find_if(
            boot.reported, [&](const NodeModes& nodeGroup) { return nodeGroup.nodes.contains(node); });
        return found != boot.reported.end() ? std::optional(found->modes) : std::nullopt;
    }

private:
    static constexpr std::chrono::minutes minDefaultTimeout{45};

    Seconds m_timeout;
};

} // namespace

std::unique_ptr<ModeDriver> ModeDriver::of(const ClusterConfig& config)
{
    if (config.execution.drivesModes)
        return std::make_unique<RealModeDriver>(config.modes);
    return std::make_unique<EmulatedModeDriver>(config);
}

} // namespace toroid
