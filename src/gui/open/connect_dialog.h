// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/background.h"
#include "gui/session/session.h"

#include <QDialog>

namespace Ui {
class ConnectDialog;
}

namespace toroid {

class SlurmLink;

/// Chooses a real Slurm cluster, tests it and connects to it. It remembers addresses, and never a credential.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    explicit ConnectDialog(QWidget* parent = nullptr);
    ~ConnectDialog() override;

    void accept() override;

signals:
    void connected(const toroid::Session::Opener& opener);

private:
    void offerSaved();
    void load(const QString& name);
    void save();
    void forget();
    void showCommand();
    void test();
    /// For a new attempt, which ends the one under way.
    std::shared_ptr<SlurmLink> beginAttempt();
    void showVerdict(const QString& text, const char* role);

    std::unique_ptr<Ui::ConnectDialog> m_ui;
    std::weak_ptr<SlurmLink> m_attempt;
    Background m_thread;
};

} // namespace toroid
