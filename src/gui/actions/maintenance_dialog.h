// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/maintenance.h"
#include "gui/kit/cell_table.h"
#include "gui/kit/throttle.h"
#include "gui/session/session.h"

#include <QDialog>

namespace Ui {
class MaintenanceDialog;
}

namespace toroid {

/// Takes some nodes through maintenance: it drains them, shows when each will be free, reboots them in rolling batches
/// and resumes them. It isn't modal, and sends further batches only while it is open.
class MaintenanceDialog : public QDialog {
    Q_OBJECT

public:
    MaintenanceDialog(const Bitset& nodes, Session& session, QWidget* parent = nullptr);
    ~MaintenanceDialog() override;

    /// Asks first if nodes still wait for their turn to reboot.
    void reject() override;

signals:
    void confirmationRequested(const QString& message, const QString& verb, const std::vector<toroid::Words>& commands);
    /// Emitted if the reboots stop because another cluster is shown.
    void interrupted(const QString& message);

private:
    void refresh();
    void showStatus(const std::vector<NodeProgress>& nodes);
    void startOrStopReboots();
    void sendNextBatch();
    void confirmUpdate(const Bitset& nodes, const Words& settings, const QString& question, const QString& verb);
    [[nodiscard]] QString stageText(const NodeProgress& progress) const;
    [[nodiscard]] std::string reason() const;
    /// The nodes by their present numbers, without those that have left the cluster.
    [[nodiscard]] Bitset nodes() const;
    /// Those that are out of service for this maintenance, and not for a fault.
    [[nodiscard]] Bitset drainedNodes() const;

    std::unique_ptr<Ui::MaintenanceDialog> m_ui;
    Session& m_session;
    Words m_names;
    CellTable m_table;
    std::optional<RollingReboot> m_reboot;
    bool m_isRolling = false;
    bool m_isSending = false;
    QString m_error;
    Throttle m_throttle;
};

} // namespace toroid
