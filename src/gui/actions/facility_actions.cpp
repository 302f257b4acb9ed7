// SPDX-License-Identifier: GPL-3.0-only
// ClusterActions for reboots, power saving and the power cap.
#include "gui/actions/cluster_actions.h"

namespace toroid {

void ClusterActions::addBootActions(Actions& actions, const Bitset& nodes)
{
    const auto& state = m_session.state();
    const auto& config = *state.config;
    if (!m_session.offersAdministration() || config.torus)
        return;
    if (!CommandForm::modeFields(nodes, state).empty())
        actions.push_back({tr("Change Modes…"), [this, nodes] { changeModes(nodes); }});
    actions.push_back(asking(tr("Reboot…"), CommandForm::rebootNodes(nodes, state), Action::Kind::Rare));

    Bitset requested;
    for (const auto& request : state.activity.requests)
        requested |= request.nodes & nodes;
    if (!requested.empty())
        actions.push_back(running(tr("Cancel Reboot"), {"scontrol", "cancel_reboot", config.nodes.format(requested)},
                                  Action::Kind::Rare));

    const auto offer = [&](const QString& text, const Bitset& some, const char* setting, Action::Kind kind) {
        if (config.modes.suspendTime && !some.empty())
            actions.push_back(
                running(text, {"scontrol", "update", "NodeName=" + config.nodes.format(some), setting}, kind));
    };
    const auto& off = state.activity.poweredDown;
    offer(tr("Power Up"), nodes & off, "State=POWER_UP", Action::Kind::Common);
    offer(tr("Power Down"), nodes - off - state.occupiedNodes() - state.activity.booting(), "State=POWER_DOWN",
          Action::Kind::Rare);
}

void ClusterActions::changeModes(const Bitset& nodes)
{
    const auto& state = m_session.state();
    if (const auto known = nodes & Bitset::filled(state.config->nodes.count()); !known.empty())
        ask(CommandForm::changeModes(known, state));
}

void ClusterActions::setPowerCap()
{
    if (m_session.state().power)
        ask(CommandForm::setPowerCap(m_session.state()));
}

} // namespace toroid
