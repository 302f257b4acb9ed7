// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on nodes.
#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

namespace toroid {

ClusterActions::Actions ClusterActions::forNodes(const Bitset& nodes)
{
    const auto& table = m_session.state().config->nodes;
    const auto known = nodes & Bitset::filled(table.count());
    if (known.empty())
        return {};
    const auto names = toQString(table.format(known));
    Actions actions;
    addNodeChanges(actions, known, false);
    if (m_session.offersAdministration() && m_session.state().config->terms().canRebootNodes) {
        addModeActions(actions, known);
        addBootActions(actions, known);
        addPowerSavingActions(actions, known);
    }
    if (m_session.offersAdministration())
        actions.push_back(adminAction(tr("Reserve…"), [this, known] { createReservation({known}); }));
    if (m_session.state().config->torus)
        addTorusActions(actions, known);
    actions.push_back(jumpAction(tr("Go to Jobs"), pageId::jobs, {tr("Jobs on %1").arg(names), known}));
    actions.push_back(
        jumpAction(tr("Go to Partitions"), pageId::partitions, {tr("Partitions with %1").arg(names), known}));
    addReservationJumps(actions, known);
    return actions;
}

void ClusterActions::addNodeChanges(Actions& actions, const Bitset& nodes, bool ofPartition)
{
    if (!m_session.offersAdministration() || nodes.empty())
        return;
    const auto& state = m_session.state();
    const auto unavailable = nodes & state.index.unavailable;
    Bitset drained;
    Bitset down;
    for (const int node : unavailable) {
        if (state.statusOf(node).drain)
            drained.insert(node);
        if (state.statusOf(node).down)
            down.insert(node);
    }
    const auto mainKind = ofPartition ? Action::Kind::Rare : Action::Kind::Common;
    const auto update = [&](const Bitset& subset, const char* setting) {
        return Words{"scontrol", "update", "NodeName=" + state.config->nodes.format(subset), setting};
    };
    if (const auto subset = nodes - drained; !subset.empty())
        actions.push_back(formAction(ofPartition ? tr("Drain Its Nodes…") : tr("Drain…"),
                                     CommandForm::changeNodes(subset, NodeAction::Drain, state), mainKind));
    if (!unavailable.empty())
        actions.push_back(runAction(ofPartition ? tr("Resume Its Nodes") : tr("Resume"),
                                    {update(unavailable, "State=RESUME")}, mainKind));
    if (!drained.empty())
        actions.push_back(runAction(ofPartition ? tr("Undrain Its Nodes") : tr("Undrain"),
                                    {update(drained, "State=UNDRAIN")}, Action::Kind::Rare));
    if (const auto subset = nodes - down; !subset.empty())
        actions.push_back(formAction(ofPartition ? tr("Set Its Nodes Down…") : tr("Set Down…"),
                                     CommandForm::changeNodes(subset, NodeAction::Down, state), mainKind));
    if (!unavailable.empty())
        actions.push_back(formAction(ofPartition ? tr("Make Its Nodes Idle…") : tr("Make Idle…"),
                                     CommandForm::changeNodes(unavailable, NodeAction::Idle, state),
                                     Action::Kind::Rare));
    actions.push_back(formAction(ofPartition ? tr("Edit Its Nodes…") : tr("Edit…"), nodeEditor(nodes), mainKind));
}

CommandForm ClusterActions::nodeEditor(const Bitset& nodes) const
{
    auto form = CommandForm::editNodes(nodes, m_session.state());
    // Slurm refuses to take away a feature that is still active.
    if (const auto& live = m_session.snapshot()->live; live && !live->site.hasFeaturePlugin)
        form.fields.front().secondKey = QStringLiteral("ActiveFeatures=");
    return form;
}

} // namespace toroid
