// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "models/session.h"

class QWidget;

namespace toroid {

/// What can be done to jobs and nodes, for buttons and menus alike. Each action is a Slurm command line, so the
/// console shows it and the backend decides on it.
class ClusterActions : public QObject {
    Q_OBJECT

public:
    struct Action {
        QString text;
        std::function<void()> trigger;
    };

    ClusterActions(Session& session, QWidget* window);

    /// Those that apply to at least one of the jobs. There are none in a replay.
    [[nodiscard]] std::vector<Action> forJobs(const std::vector<JobId>& ids);
    [[nodiscard]] std::vector<Action> forNode(int node);

    void run(const Words& words);

signals:
    void refused(const QString& message);

private:
    /// Whatever ends jobs names them first.
    void confirmAndRun(const QString& question, const QString& verb, const std::vector<const Job*>& jobs,
                       const Words& words);
    void askReasonAndDrain(const std::string& node);

    Session& m_session;
    QWidget* m_window;
};

} // namespace toroid
