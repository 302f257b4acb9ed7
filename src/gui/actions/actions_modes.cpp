// SPDX-License-Identifier: GPL-3.0-only
// This file has the action and the form that reboot nodes into other modes.
#include "gui/actions/cluster_actions.h"
#include "gui/session/wording.h"

#include <set>

namespace toroid {

void ClusterActions::addModeActions(Actions& actions, const Bitset& nodes)
{
    if (!CommandForm::modeFields(nodes, m_session.state()).empty())
        actions.push_back({tr("Change Modes…"), [this, nodes] { changeModes(nodes); }});
}

void ClusterActions::changeModes(const Bitset& nodes, const Words& modes)
{
    const auto& state = m_session.state();
    const auto configuredNodes = nodes & Bitset::filled(state.config->nodes.count());
    if (configuredNodes.empty())
        return;
    auto form = CommandForm::changeModes(configuredNodes, state);
    for (auto& field : form.fields) {
        for (const auto& mode : modes) {
            if (field.key == u"Features=" && field.choices.contains(toQString(mode))) {
                field.value = toQString(mode);
                field.required = true;
            }
        }
    }
    openForm(form);
}

std::vector<CommandForm::Field> CommandForm::modeFields(const Bitset& nodes, const ClusterState& state)
{
    std::vector<Field> fields;
    for (const auto& group : state.config->modes.groups) {
        Field field{"Features=", Wording::modeGroup(group), {}, {}, tr("As each node has it")};
        for (const auto& mode : group.modes) {
            if (const auto* nodesWithMode = state.config->nodes.withFeature(mode);
                nodesWithMode != nullptr && (nodes - *nodesWithMode).empty())
                field.choices.append(toQString(mode));
        }
        std::set<std::string> currentModes;
        for (const auto& [groupNodes, modes] : state.activity.modesAfterBoots()) {
            const auto mode = std::ranges::find_first_of(modes, group.modes);
            if (groupNodes.intersects(nodes))
                currentModes.insert(mode != modes.end() ? *mode : std::string());
        }
        // Slurm would use the default mode of a group that the command omits, so always send one: the nodes'
        // mode if they all have the same, and otherwise the default.
        const auto initialMode = toQString(currentModes.size() == 1 ? *currentModes.begin() : group.fallback);
        field.required = field.choices.contains(initialMode);
        field.value = field.required ? initialMode : QString();
        if (!field.choices.isEmpty())
            fields.push_back(field);
    }
    return fields;
}

CommandForm CommandForm::changeModes(const Bitset& nodes, const ClusterState& state)
{
    auto form = rebootNodes(nodes, state);
    const auto modes = modeFields(nodes, state);
    form.title = tr("Change the Modes of %n Node(s)", nullptr, nodes.count());
    form.fields.insert(form.fields.begin(), modes.begin(), modes.end());
    return form;
}

} // namespace toroid
