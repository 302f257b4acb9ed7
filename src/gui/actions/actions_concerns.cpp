// SPDX-License-Identifier: GPL-3.0-only
// This file builds the links of the Overview's list of what needs attention.
#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

namespace toroid {

ClusterActions::Action ClusterActions::showAction(const Concern& concern)
{
    using enum Concern::Kind;
    auto jobs = concern.jobs;
    std::ranges::sort(jobs);
    const auto title = Wording::withMoments(concern.title);
    const auto show = tr("Show");
    const auto showAndSelect = [&](const char* page, const TableFilter& filter, const std::function<void()>& select) {
        return Action{show, [this, page, filter, select] {
                          emit tableRequested(QString::fromLatin1(page), filter);
                          select();
                      }};
    };
    switch (concern.kind) {
    case RecentFaults: return jumpAction(show, pageId::history, {.scope = "eventsTab"});
    case RecentCommands: return jumpAction(show, pageId::history, {.scope = "auditTab"});
    case RecentFailures: return jumpAction(show, pageId::jobs, {.scope = "failed"});
    case FailingNodes:
        return jumpAction(show, pageId::jobs, {.title = title, .nodes = concern.nodes, .scope = "failed"});
    case AtLimit: return jumpAction(show, pageId::accounts, {});
    case ReservationNear:
    case ReservationUnused: return {show, [this, name = concern.reservation] { emit reservationRequested(name); }};
    case NeverStarts:
    case IdleBesideQueue:
        return showAndSelect(pageId::jobs, {.title = title, .jobs = jobs},
                             [this, id = jobs.front()] { m_selection.select(id); });
    default:
        return showAndSelect(pageId::nodes, {title, concern.nodes},
                             [this, node = concern.nodes.next(0)] { m_selection.select(std::nullopt, node); });
    }
}

ClusterActions::Actions ClusterActions::forConcern(const Concern& concern)
{
    using enum Concern::Kind;
    Actions actions{showAction(concern)};
    const auto& state = m_session.state();
    if (concern.kind == IdleBesideQueue)
        actions.push_back(jumpAction(tr("Nodes"), pageId::nodes, {Wording::withMoments(concern.title), concern.nodes}));
    if (!m_session.offersAdministration())
        return actions;
    if (concern.kind == NodesOut) {
        actions.push_back(confirmAction(
            tr("Resume…"), tr("Return %1 to service?").arg(toQString(state.config->nodes.format(concern.nodes))),
            tr("Resume"), {concern.command}));
    } else if (concern.kind == FailingNodes) {
        auto form = CommandForm::changeNodes(concern.nodes, NodeAction::Drain, state);
        form.fields.front().value = tr("jobs keep failing");
        actions.push_back(formAction(tr("Drain…"), form));
    } else if (concern.kind == RebootPending) {
        actions.push_back({tr("Maintenance…"), [this, nodes = concern.nodes] { maintain(nodes); }});
    } else if (concern.limit) {
        actions.push_back(forLimit(*concern.limit).front());
    } else if (concern.kind == NeverStarts) {
        Jobs jobs;
        for (const JobId id : concern.jobs) {
            if (const auto* job = state.jobs.find(id))
                jobs.push_back(job);
        }
        const int count = static_cast<int>(jobs.size());
        if (count > 0)
            actions.push_back(confirmJobsAction(tr("Cancel…"), tr("Cancel %n job(s)?", nullptr, count),
                                                tr("Cancel %n Job(s)", nullptr, count), jobs, {"scancel"}));
    }
    return actions;
}

} // namespace toroid
