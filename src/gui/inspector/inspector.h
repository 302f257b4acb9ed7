// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/inspector/details.h"
#include "gui/inspector/node_topology_source.h"
#include "gui/kit/throttle.h"
#include "gui/session/selection.h"

#include <QScrollArea>

namespace Ui {
class Inspector;
}

namespace toroid {

class RunPanel;

/// The side panel that shows the selected item's details and actions.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent = nullptr);
    ~Inspector() override;

    [[nodiscard]] const ClusterActions::Actions& offeredActions() const { return m_actions; }
    /// The window then gives the inspector no room.
    [[nodiscard]] bool isEmpty() const { return m_isEmpty; }

signals:
    void emptinessChanged();

private:
    using Actions = ClusterActions::Actions;
    using JobExplanation = std::pair<JobId, Explanation>;

    void refresh();
    void showJob(const Job& job, std::optional<int> node);
    void showJobFromHistory(const JobReference& reference);
    /// Adds what the run panel has found out about the job.
    void displayRun(const JobRecord& record, Details details, Actions actions);
    void requestExplanation();
    void showNodeTopology(std::optional<int> node);
    [[nodiscard]] Actions goToStartActions(std::optional<Time> started);
    void display(const Details& details, Actions actions);
    void displayFacts(const Details& details);
    void displayLinks(const Details& details);
    void displayActions();

    std::unique_ptr<Ui::Inspector> m_ui;
    Session& m_session;
    Selection& m_selection;
    ClusterActions& m_clusterActions;
    RunPanel* m_runPanel;
    Actions m_actions;
    bool m_isEmpty = true;
    QList<Details::Link> m_links;
    BackgroundTask m_explainTask;
    Throttle m_explainThrottle;
    BackgroundTask m_topologyTask;
    /// The node whose topology is shown or being loaded.
    std::optional<NodeTopologySource> m_topologySource;
    /// The latest explanation of a pending job. It stays on screen until the next one arrives.
    std::optional<JobExplanation> m_explanation;
    /// The snapshot and job of the last request for an explanation, so that showing its result doesn't start another
    /// request.
    std::pair<SnapshotPtr, JobId> m_lastExplainRequest;
    /// The selected job's id as users write it. It is kept because an array task's internal id is useless once the task
    /// leaves the state.
    std::optional<JobReference> m_jobReference;
};

} // namespace toroid
