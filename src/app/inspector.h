// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cluster_actions.h"
#include "models/details.h"
#include "models/selection.h"

#include <QScrollArea>

namespace Ui {
class Inspector;
}

namespace toroid {

/// The selection's details and actions.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent = nullptr);
    ~Inspector() override;

private:
    using Actions = std::vector<ClusterActions::Action>;

    void refresh();
    void showJobFromHistory(JobId id);
    [[nodiscard]] Actions timeActions(std::optional<Time> started);
    void display(const Details& details, Actions actions);
    void displayFacts(const Details& details);
    void displayActions();

    std::unique_ptr<Ui::Inspector> m_ui;
    Session& m_session;
    Selection& m_selection;
    ClusterActions& m_clusterActions;
    Actions m_actions;
};

} // namespace toroid
