// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/apply_facility.h"

#include <algorithm>

namespace toroid {

void FacilityApplier::operator()(const ModesChanged& fact) const
{
    assignModes(m_state.activity.modes, fact.change);
}

void FacilityApplier::operator()(const BootStarted& fact) const
{
    const bool wakes = fact.boot.nodes.intersects(m_state.activity.poweredDown);
    m_state.activity.begin(fact.boot);
    if (wakes)
        measureRestingPower();
}

void FacilityApplier::operator()(const BootReported& fact) const
{
    for (auto& boot : m_state.activity.boots) {
        if (!boot.nodes.intersects(fact.nodes))
            continue;
        boot.span.until = m_state.now;
        boot.reported = fact.reported;
        boot.failure = fact.failure;
    }
}

void FacilityApplier::operator()(const BootEnded& fact) const
{
    removeNodes(m_state.activity.boots, fact.nodes);
    noteUse(fact.nodes);
}

void FacilityApplier::operator()(const RebootRequested& fact) const
{
    removeNodes(m_state.activity.requests, fact.request.nodes);
    m_state.activity.requests.push_back(fact.request);
}

void FacilityApplier::operator()(const RebootCancelled& fact) const
{
    removeNodes(m_state.activity.requests, fact.nodes);
}

void FacilityApplier::operator()(const NodesKept& fact) const
{
    removeNodes(m_state.activity.kept, fact.kept.nodes);
    m_state.activity.kept.push_back(fact.kept);
}

/// Nodes that were due but are in use come up again when that use ends.
void FacilityApplier::operator()(const NodesPoweredDown& fact) const
{
    const auto idleTime = m_state.config->modes.suspendTime.value_or(Seconds());
    std::erase_if(m_state.activity.lastUses, [&](const LastUse& use) { return use.time + idleTime <= m_state.now; });
    m_state.activity.poweredDown |= fact.nodes;
    measureRestingPower();
}

void FacilityApplier::operator()(const LayoutChanged& fact) const
{
    if (fact.layout < 0 || fact.layout >= std::ssize(m_state.layouts))
        return;
    auto& layout = m_state.layouts[fact.layout];
    auto& edits = m_state.layoutEdits[fact.layout].entities;
    bool changesPower = false;
    for (const auto& change : fact.changes) {
        if (change.entity < 0 || change.entity >= std::ssize(layout.entities()) || change.key < 0
            || change.key >= std::ssize(layout.keys()))
            continue;
        layout.write(change);
        auto& values =
            (edits.find(change.entity) != nullptr ? *edits.edit(change.entity) : edits.put(change.entity, {})).values;
        std::erase_if(values, [&](const KeyValue& known) { return known.key == change.key; });
        values.push_back({change.key, change.value});
        changesPower = changesPower || PowerModel::dependsOn(layout.keys()[change.key].name);
    }
    if (changesPower && PowerModel::isReadFrom(layout)) {
        readPowerModel();
        repriceJobs();
    }
}

void FacilityApplier::operator()(const PowerCapChanged& fact) const
{
    m_state.powerCap = fact.watts;
}

void FacilityApplier::adoptConfig(const ClusterConfig* earlier) const
{
    const auto& config = *m_state.config;
    auto& activity = m_state.activity;
    m_state.layoutEdits.clear();
    if (earlier == nullptr || earlier->power.capWatts != config.power.capWatts)
        m_state.powerCap = config.power.capWatts;

    const auto earlierModes = std::exchange(activity.modes, config.modes.initial);
    if (earlier != nullptr) {
        const auto renumbered = [&](const Bitset& nodes) { return config.nodes.renumbered(nodes, earlier->nodes); };
        const auto renumber = [&](auto& list) {
            for (auto& item : list)
                item.nodes = renumbered(item.nodes);
            removeNodes(list, {});
        };
        for (const auto& [nodes, modes] : earlierModes) {
            for (const auto& initial : config.modes.initial)
                assignModes(activity.modes,
                            {renumbered(nodes) & initial.nodes, config.modes.overlaid(initial.modes, modes)});
        }
        renumber(activity.boots);
        renumber(activity.requests);
        renumber(activity.kept);
        activity.poweredDown = config.modes.suspendTime ? renumbered(activity.poweredDown) : Bitset();
    }
    activity.lastUses.clear();
    noteUse(Bitset::filled(config.nodes.count()));
}

void FacilityApplier::noteUse(const Bitset& nodes) const
{
    if (!m_state.config->modes.suspendTime || nodes.empty())
        return;
    removeNodes(m_state.activity.lastUses, nodes);
    m_state.activity.lastUses.push_back({nodes, m_state.now});
}

void FacilityApplier::releaseKeptNodes(JobId job) const
{
    std::erase_if(m_state.activity.kept, [&](const KeptNodes& kept) { return kept.job == job; });
}

void FacilityApplier::rebuild() const
{
    m_state.layouts = m_state.config->layouts;
    m_state.layoutEdits.resize(std::max(m_state.layoutEdits.size(), m_state.layouts.size()));
    for (std::size_t layout = 0; layout < m_state.layouts.size(); ++layout) {
        m_state.layoutEdits[layout].entities.forEach([&](std::uint32_t entity, const LayoutEdits::Entity& edited) {
            for (const auto& [key, value] : edited.values)
                m_state.layouts[layout].write({static_cast<int>(entity), key, value});
        });
    }
    readPowerModel();
    measurePower();
}

void FacilityApplier::readPowerModel() const
{
    const auto layout = std::ranges::find_if(m_state.layouts, PowerModel::isReadFrom);
    auto model = layout != m_state.layouts.end() ? PowerModel::of(*layout, m_state.config->nodes) : PowerModel();
    m_state.power = model.maxWatts > 0 ? std::make_shared<const PowerModel>(std::move(model)) : nullptr;
    measureRestingPower();
}

void FacilityApplier::measureRestingPower() const
{
    m_state.index.restingWatts = 0;
    if (!m_state.power)
        return;
    Bitset down;
    for (const int node : m_state.index.unavailable) {
        if (m_state.statusOf(node).down || m_state.statusOf(node).future)
            down.insert(node);
    }
    m_state.index.restingWatts = m_state.power->restingWatts(down, m_state.activity.poweredDown);
}

void FacilityApplier::repriceJobs() const
{
    auto& index = m_state.index;
    index.busy.watts = 0;
    for (const auto* ids : {&index.running, &index.suspended}) {
        for (const JobId id : *ids) {
            auto& allocation = m_state.jobs.edit(id)->allocation;
            const auto draw = m_state.power ? m_state.power->drawOf(allocation.resources, m_state.config->nodes,
                                                                    allocation.power.kilohertz)
                                            : PowerModel::Draw();
            allocation.resources.watts = draw.extra;
            allocation.power.watts = draw.total;
            index.busy.watts += ids == &index.running ? draw.extra : 0;
        }
    }
}

void FacilityApplier::measurePower() const
{
    auto& index = m_state.index;
    index.load.watts = index.restingWatts + index.busy.watts;
    index.load.capWatts = m_state.power ? m_state.powerCap : 0;
}

} // namespace toroid
