// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/node_swatch.h"

#include "gui/session/theme.h"

namespace toroid {

Swatch backgroundOf(NodeCondition condition)
{
    const auto& theme = Theme::instance();
    // These two use no line hatching, because they must be recognisable on the smallest tiles.
    if (condition.phase == NodeCondition::Phase::Booting)
        return {theme.surface(), theme.booting(), Qt::Dense6Pattern, Qt::SolidLine};
    if (condition.phase == NodeCondition::Phase::PoweredDown)
        return {Qt::transparent, theme.colourOf(NodeState::Idle), Qt::NoBrush, Qt::SolidLine};

    const auto colour = theme.colourOf(condition.state);
    const auto hatched = [&](Qt::BrushStyle hatching) {
        return Swatch{Theme::blend(theme.surface(), colour, 0.2F), Theme::blend(theme.surface(), colour, 0.65F),
                      hatching, Qt::SolidLine};
    };
    switch (condition.state) {
    case NodeState::Draining:
    case NodeState::Drained: return hatched(Qt::BDiagPattern);
    case NodeState::Down:
    case NodeState::Invalid: return hatched(Qt::DiagCrossPattern);
    case NodeState::Reserved: return hatched(Qt::FDiagPattern);
    case NodeState::Maintenance: return hatched(Qt::CrossPattern);
    case NodeState::Future: return {Qt::transparent, theme.mutedText(), Qt::NoBrush, Qt::DotLine};
    default: return {theme.raised()};
    }
}

} // namespace toroid
