// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

#include <QDialog>

namespace Ui {
class ConnectDialog;
}

namespace toroid {

class SlurmLink;

/// Lets the user choose, test and connect to a real Slurm cluster. It saves addresses, but never credentials.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    explicit ConnectDialog(QWidget* parent = nullptr);
    ~ConnectDialog() override;

    void accept() override;

signals:
    void connected(const toroid::Session::Opener& opener);

private:
    void listSavedClusters();
    void loadSavedCluster(const QString& name);
    void saveCluster();
    void forgetCluster();
    void showCommand();
    /// Returns how far back to fetch the past. It is 0 if a recording is continued.
    [[nodiscard]] std::chrono::days pastToFetch() const;
    void testConnection();
    /// Interrupts any attempt in progress, and returns the link for a new one.
    std::shared_ptr<SlurmLink> beginAttempt();

    std::unique_ptr<Ui::ConnectDialog> m_ui;
    std::weak_ptr<SlurmLink> m_attemptLink;
    BackgroundTask m_task;
};

} // namespace toroid
