// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on partitions.
#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

namespace toroid {

ClusterActions::Actions ClusterActions::forPartitions(const Words& names)
{
    const auto& state = m_session.state();
    std::vector<const Partition*> partitions;
    Bitset nodes;
    for (const auto& name : names) {
        if (const auto* partition = state.findPartition(name)) {
            partitions.push_back(partition);
            nodes |= partition->nodes;
        }
    }
    Actions actions;
    const auto* onlyPartition = partitions.size() == 1 ? partitions.front() : nullptr;
    if (onlyPartition != nullptr && m_session.offersAdministration()) {
        actions.push_back(
            formAction(tr("Edit…"), CommandForm::editPartition(*onlyPartition, state, m_session.isLive())));
        actions.push_back(formAction(tr("Remove…"), CommandForm::removePartition(*onlyPartition)));
    }
    // These are in the order of PartitionState.
    const std::array stateActionTexts{tr("Set Up"), tr("Set Down: Start No Jobs"), tr("Drain: Take No New Jobs"),
                                      tr("Set Inactive: Do Neither")};
    for (const auto& [targetState, stateName] : partitionStates) {
        std::vector<Words> commands;
        for (const auto* partition : partitions) {
            if (partition->state != targetState && m_session.offersAdministration())
                commands.push_back(
                    {"scontrol", "update", "PartitionName=" + partition->name, fmt::format("State={}", stateName)});
        }
        if (!commands.empty())
            actions.push_back(
                commandAction(stateActionTexts[static_cast<std::size_t>(targetState)], commands,
                              targetState == PartitionState::Up ? Action::Kind::Common : Action::Kind::Rare));
    }
    addNodeChanges(actions, nodes, /*isForPartition=*/true);
    if (onlyPartition != nullptr)
        actions.push_back(jumpAction(tr("Go to Jobs"), pageId::jobs,
                                     {.title = tr("Jobs in partition %1").arg(toQString(onlyPartition->name)),
                                      .partition = onlyPartition->name}));
    actions.push_back(
        jumpAction(tr("Go to Nodes"), pageId::nodes, {tr("The nodes of %1").arg(Wording::list(names)), nodes}));
    addReservationNavigation(actions, nodes);
    return actions;
}

void ClusterActions::createPartition()
{
    openForm(CommandForm::createPartition(m_session.state(), m_session.isLive()));
}

} // namespace toroid
