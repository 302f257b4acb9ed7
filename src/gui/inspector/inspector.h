// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/inspector/details.h"
#include "gui/inspector/node_inside.h"
#include "gui/kit/throttle.h"
#include "gui/session/inquiry.h"
#include "gui/session/selection.h"

#include <QScrollArea>

namespace Ui {
class Inspector;
}

namespace toroid {

class RunPanel;

/// The selection's details and actions.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent = nullptr);
    ~Inspector() override;

    [[nodiscard]] const ClusterActions::Actions& offeredActions() const { return m_actions; }

private:
    using Actions = ClusterActions::Actions;
    using Explained = std::pair<JobId, Explanation>;

    void refresh();
    void showJob(const Job& job, std::optional<int> node);
    void showJobFromHistory(const JobReference& reference);
    void askWhy();
    void showInside(std::optional<int> node);
    [[nodiscard]] Actions timeActions(std::optional<Time> started);
    void display(const Details& details, Actions actions);
    void displayFacts(const Details& details);
    void displayLinks(const Details& details);
    void displayActions();

    std::unique_ptr<Ui::Inspector> m_ui;
    Session& m_session;
    Selection& m_selection;
    ClusterActions& m_clusterActions;
    RunPanel* m_run;
    Actions m_actions;
    QList<Details::Link> m_links;
    Inquiry<Explained> m_why;
    Throttle m_whyThrottle;
    Inquiry<NodeTopology> m_topology;
    /// What is drawn, or is about to be.
    std::optional<NodeInside> m_inside;
    /// The last answer, which stands until the next has come.
    std::optional<Explained> m_explained;
    /// What it was asked about, so that showing the answer doesn't ask again.
    std::pair<SnapshotPtr, JobId> m_asked;
    /// The selected job's name, for when it has left the state: a task's id says nothing then.
    std::optional<JobReference> m_reference;
};

} // namespace toroid
