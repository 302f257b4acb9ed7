// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on nodes.
#include "gui/actions/cluster_actions.h"
#include "gui/actions/maintenance_dialog.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

Bitset nodesWithFlag(const Bitset& nodes, bool NodeStatus::* flag, const ClusterState& state)
{
    Bitset flagged;
    for (const int node : nodes) {
        if (state.statusOf(node).*flag)
            flagged.insert(node);
    }
    return flagged;
}

} // namespace

ClusterActions::Actions ClusterActions::forNodes(const Bitset& nodes)
{
    const auto& nodeTable = m_session.state().config->nodes;
    const auto configuredNodes = nodes & Bitset::filled(nodeTable.count());
    if (configuredNodes.empty())
        return {};
    const auto names = toQString(nodeTable.format(configuredNodes));
    Actions actions;
    addNodeChanges(actions, configuredNodes, /*isForPartition=*/false);
    if (m_session.offersAdministration() && m_session.state().config->traits().canRebootNodes) {
        addModeActions(actions, configuredNodes);
        addBootActions(actions, configuredNodes);
        addPowerSavingActions(actions, configuredNodes);
    }
    if (m_session.offersAdministration())
        actions.push_back(
            adminAction(tr("Reserve…"), [this, configuredNodes] { createReservation({configuredNodes}); }));
    if (m_session.state().config->torus)
        addTorusActions(actions, configuredNodes);
    actions.push_back(jumpAction(tr("Go to Jobs"), pageId::jobs, {tr("Jobs on %1").arg(names), configuredNodes}));
    actions.push_back(
        jumpAction(tr("Go to Partitions"), pageId::partitions, {tr("Partitions with %1").arg(names), configuredNodes}));
    addReservationNavigation(actions, configuredNodes);
    return actions;
}

void ClusterActions::addNodeChanges(Actions& actions, const Bitset& nodes, bool isForPartition)
{
    if (!m_session.offersAdministration() || nodes.empty())
        return;
    const auto& state = m_session.state();
    const auto unavailable = nodes & state.index.unavailable;
    const auto drained = nodesWithFlag(unavailable, &NodeStatus::drain, state);
    const auto down = nodesWithFlag(unavailable, &NodeStatus::down, state);
    const auto failing = nodesWithFlag(unavailable, &NodeStatus::fail, state);
    const auto kindOfMainActions = isForPartition ? Action::Kind::Rare : Action::Kind::Common;
    const auto updateCommand = [&](const Bitset& targetNodes, const char* setting) {
        return Words{"scontrol", "update", "NodeName=" + state.config->nodes.format(targetNodes), setting};
    };
    actions.push_back({tr("Maintenance…"), [this, nodes] { maintain(nodes); }});
    if (const auto targetNodes = nodes - drained; !targetNodes.empty())
        actions.push_back(formAction(isForPartition ? tr("Drain Its Nodes…") : tr("Drain…"),
                                     CommandForm::changeNodes(targetNodes, NodeAction::Drain, state),
                                     kindOfMainActions));
    if (!unavailable.empty())
        actions.push_back(commandAction(isForPartition ? tr("Resume Its Nodes") : tr("Resume"),
                                        {updateCommand(unavailable, "State=RESUME")}, kindOfMainActions));
    if (!drained.empty())
        actions.push_back(commandAction(isForPartition ? tr("Undrain Its Nodes") : tr("Undrain"),
                                        {updateCommand(drained, "State=UNDRAIN")}, Action::Kind::Rare));
    if (const auto targetNodes = nodes - down; !targetNodes.empty())
        actions.push_back(formAction(isForPartition ? tr("Set Its Nodes Down…") : tr("Set Down…"),
                                     CommandForm::changeNodes(targetNodes, NodeAction::Down, state),
                                     kindOfMainActions));
    if (const auto targetNodes = nodes - failing - down; !targetNodes.empty())
        actions.push_back(formAction(isForPartition ? tr("Mark Its Nodes as Failing…") : tr("Mark as Failing…"),
                                     CommandForm::changeNodes(targetNodes, NodeAction::Fail, state),
                                     Action::Kind::Rare));
    if (!unavailable.empty())
        actions.push_back(formAction(isForPartition ? tr("Make Its Nodes Idle…") : tr("Make Idle…"),
                                     CommandForm::changeNodes(unavailable, NodeAction::Idle, state),
                                     Action::Kind::Rare));
    actions.push_back(
        formAction(isForPartition ? tr("Edit Its Nodes…") : tr("Edit…"), editNodesForm(nodes), kindOfMainActions));
}

void ClusterActions::maintain(const Bitset& nodes)
{
    auto* dialog = new MaintenanceDialog(nodes, m_session, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &MaintenanceDialog::interrupted, this, &ClusterActions::refused);
    connect(dialog, &MaintenanceDialog::confirmationRequested, this, &ClusterActions::confirm);
    dialog->show();
}

CommandForm ClusterActions::editNodesForm(const Bitset& nodes) const
{
    auto form = CommandForm::editNodes(nodes, m_session.state());
    // Slurm refuses to take away an available feature that is still active, so set the active features too.
    if (const auto& live = m_session.snapshot()->live; live && !live->site.hasFeaturePlugin) {
        auto& availableFeatures = form.fields.front();
        availableFeatures.additionalKey = QStringLiteral("ActiveFeatures=");
    }
    return form;
}

} // namespace toroid
