// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/block_condition.h"

#include "gui/session/theme.h"

namespace toroid {

QString BlockCondition::name(const Block& block, const ClusterState& state)
{
    if (block.error)
        return tr("Error");
    if (block.state != BlockState::Ready)
        return block.isActive() ? tr("Booting") : tr("Free");
    return !block.failedComputeNodes.empty() ? tr("Faulty") : state.jobsIn(block).empty() ? tr("Ready") : tr("In use");
}

QColor BlockCondition::colour(const Block& block, const ClusterState& state)
{
    const auto& theme = Theme::instance();
    if (block.error || !block.failedComputeNodes.empty())
        return theme.danger();
    if (block.state != BlockState::Ready)
        return block.isActive() ? theme.colourOf(JobState::Configuring) : theme.mutedText();
    return state.jobsIn(block).empty() ? theme.success() : theme.accent();
}

} // namespace toroid
