// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/background.h"
#include "studies/fork.h"

#include <QDialog>

namespace Ui {
class ExperimentDialog;
}

namespace toroid {

class Session;

struct Experiment {
    Time moment;
    ForkPoint::Future future = ForkPoint::Future::Kept;
    /// The first changes nothing.
    std::vector<ForkPlan> plans;
};

/// `fork` and `sweep` as a form, for the moment on the time bar. Each change is tried on a copy as it is typed.
class ExperimentDialog : public QDialog {
    Q_OBJECT

public:
    ExperimentDialog(Session& session, QWidget* parent = nullptr);
    ~ExperimentDialog() override;

    void accept() override;

signals:
    void planned(const toroid::Experiment& experiment);

private:
    struct Entries;

    void offerChoices(const Session& session);
    void suggestValues();
    [[nodiscard]] Entries entries() const;
    void check();
    void showVerdict(const QString& text, const char* role);

    std::unique_ptr<Ui::ExperimentDialog> m_ui;
    std::string m_source;
    Time m_moment;
    std::vector<Time> m_ends;
    std::shared_ptr<ForkPoint> m_rehearsal;
    Experiment m_checked;
    Background m_checker;
};

} // namespace toroid
