// SPDX-License-Identifier: GPL-3.0-only
// This file has the actions for power saving, and the form for the power cap.
#include "gui/actions/cluster_actions.h"
#include "gui/session/wording.h"

namespace toroid {

void ClusterActions::addPowerSavingActions(Actions& actions, const Bitset& nodes)
{
    const auto& state = m_session.state();
    const auto& config = *state.config;
    const auto addAction = [&](const QString& text, const Bitset& targetNodes, const char* setting, Action::Kind kind) {
        if (config.savesPower() && !targetNodes.empty())
            actions.push_back(commandAction(
                text, {{"scontrol", "update", "NodeName=" + config.nodes.format(targetNodes), setting}}, kind));
    };
    const auto& poweredDownNodes = state.activity.poweredDown;
    addAction(tr("Power Up"), nodes & poweredDownNodes, "State=POWER_UP", Action::Kind::Common);
    addAction(tr("Power Down"), nodes - poweredDownNodes - state.occupiedNodes() - state.activity.booting(),
              "State=POWER_DOWN", Action::Kind::Rare);
}

void ClusterActions::setPowerCap()
{
    if (m_session.state().power)
        openForm(CommandForm::setPowerCap(m_session.state()));
}

CommandForm CommandForm::setPowerCap(const ClusterState& state)
{
    const auto& power = *state.power;
    QStringList caps;
    for (const int percent : {90, 75, 50, 25}) {
        const auto watts = power.floorWatts + (power.maxWatts - power.floorWatts) * percent / 100;
        caps.append(watts >= 10'000 ? QString::number(watts / 1000) + u'k' : QString::number(watts));
    }
    caps.removeDuplicates();
    return {
        tr("Set the Power Cap"),
        tr("The nodes draw %1 when idle, and %2 at most. Running jobs go on; others are slowed or wait until they fit "
           "under the cap.")
            .arg(Wording::watts(power.floorWatts), Wording::watts(power.maxWatts)),
        tr("Set Cap"),
        {"scontrol", "update"},
        {{"PowerCap=", tr("Cap in watts"), state.powerCap > 0 ? QString::number(state.powerCap) : "INFINITE",
          caps << "INFINITE", tr("Such as 900, 40k or 1.5M")}},
    };
}

} // namespace toroid
