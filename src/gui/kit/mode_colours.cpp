// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/mode_colours.h"

#include "gui/kit/job_colours.h"
#include "gui/session/mode_counts.h"
#include "gui/session/theme.h"

#include <array>

namespace toroid {
namespace {

/// How far each shade is blended towards white, or towards black if negative. Neighbours in this list differ strongly,
/// because combinations of modes that share a hue get neighbouring shades.
constexpr std::array modeShades{0.0F, -0.3F, 0.45F, -0.5F, 0.25F};

} // namespace

QColor colourOfModes(const Words& modes, const ClusterConfig& config)
{
    std::optional<std::size_t> hueIndex;
    std::size_t shadeIndex = 0;
    std::size_t indexAmongAllModes = 0;
    for (const auto& group : offeredModes(config)) {
        for (std::size_t index = 0; index < group.modes.size(); ++index, ++indexAmongAllModes) {
            if (!contains(modes, group.modes[index]))
                continue;
            if (!hueIndex)
                hueIndex = indexAmongAllModes;
            else if (config.modes.isKnl && group.modes.size() > 1)
                shadeIndex +=
                    group.modes.size() - 1 - index; // The usual NUMA mode, quad, is last and gets the pure hue.
            else
                shadeIndex += indexAmongAllModes - *hueIndex;
        }
    }
    if (!hueIndex)
        return Theme::instance().mutedText();
    const float blend = modeShades.at(shadeIndex % modeShades.size());
    return Theme::blend(JobColours::nth(*hueIndex), blend > 0 ? Qt::white : Qt::black, std::abs(blend));
}

} // namespace toroid
