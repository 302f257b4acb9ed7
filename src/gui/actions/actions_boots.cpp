// SPDX-License-Identifier: GPL-3.0-only
// This file has the actions and the form that reboot nodes.
#include "gui/actions/cluster_actions.h"
#include "gui/session/wording.h"

namespace toroid {

void ClusterActions::addBootActions(Actions& actions, const Bitset& nodes)
{
    const auto& state = m_session.state();
    actions.push_back(formAction(tr("Reboot…"), CommandForm::rebootNodes(nodes, state), Action::Kind::Rare));

    Bitset nodesAwaitingReboot;
    for (const auto& request : state.activity.requests)
        nodesAwaitingReboot |= request.nodes & nodes;
    if (!nodesAwaitingReboot.empty())
        actions.push_back(commandAction(
            tr("Cancel Reboot"), {{"scontrol", "cancel_reboot", state.config->nodes.format(nodesAwaitingReboot)}},
            Action::Kind::Rare));
}

CommandForm CommandForm::rebootNodes(const Bitset& nodes, const ClusterState& state)
{
    const auto& config = *state.config;
    auto explanation = tr("A node reboots once it is idle.");
    if (const int busyCount = (nodes & state.occupiedNodes()).count(); busyCount > 0)
        explanation += u' ' + tr("Jobs are running on %1.").arg(Wording::size(busyCount, config));
    return {
        tr("Reboot %n Node(s)", nullptr, nodes.count()),
        explanation,
        tr("Reboot"),
        {"scontrol", "reboot"},
        {{{}, tr("Urgency"), {}, {"ASAP"}, tr("None: busy nodes go on taking jobs")},
         {"nextstate=", tr("Afterwards"), {}, {"RESUME", "DOWN"}, tr("In the state that they had")},
         {"reason=", tr("Reason"), {}, {}, tr("Optional")}},
        {config.nodes.format(nodes)},
    };
}

} // namespace toroid
