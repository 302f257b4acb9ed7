// SPDX-License-Identifier: GPL-3.0-only
// The CommandForms for reboots and the power cap.
#include "gui/actions/command_form.h"
#include "gui/session/wording.h"

#include <set>

namespace toroid {

std::vector<CommandForm::Field> CommandForm::modeFields(const Bitset& nodes, const ClusterState& state)
{
    std::vector<Field> fields;
    for (const auto& group : state.config->modes.groups) {
        Field field{"Features=", Wording::modeGroup(group), {}, {}, tr("As each node has it")};
        for (const auto& mode : group.modes) {
            if (const auto* having = state.config->nodes.withFeature(mode);
                having != nullptr && (nodes - *having).empty())
                field.choices.append(toQString(mode));
        }
        std::set<std::string> present;
        for (const auto& [some, modes] : state.activity.modesAhead()) {
            const auto mode = std::ranges::find_first_of(modes, group.modes);
            if (some.intersects(nodes))
                present.insert(mode != modes.end() ? *mode : std::string());
        }
        // A group that goes unnamed falls back, so the form names what the nodes would get.
        const auto usual = toQString(present.size() == 1 ? *present.begin() : group.fallback);
        field.required = field.choices.contains(usual);
        field.value = field.required ? usual : QString();
        if (!field.choices.isEmpty())
            fields.push_back(field);
    }
    return fields;
}

CommandForm CommandForm::rebootNodes(const Bitset& nodes, const ClusterState& state)
{
    const auto& config = *state.config;
    auto explanation =
        tr("A node reboots once it is idle. A boot takes %1.").arg(Wording::duration(config.modes.rebootTime));
    if (const int busy = (nodes & state.occupiedNodes()).count(); busy > 0)
        explanation += u' ' + tr("Jobs are running on %1.").arg(Wording::size(busy, config));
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

CommandForm CommandForm::changeModes(const Bitset& nodes, const ClusterState& state)
{
    auto form = rebootNodes(nodes, state);
    const auto modes = modeFields(nodes, state);
    form.title = tr("Change the Modes of %n Node(s)", nullptr, nodes.count());
    form.fields.insert(form.fields.begin(), modes.begin(), modes.end());
    return form;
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
