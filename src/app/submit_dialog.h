// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"
#include "models/session.h"

#include <QDialog>

namespace Ui {
class SubmitDialog;
}

namespace toroid {

/// Builds an sbatch command line, checks it as it is typed, and keeps its input when the cluster refuses it.
class SubmitDialog : public QDialog {
    Q_OBJECT

public:
    explicit SubmitDialog(Session& session, QWidget* parent = nullptr);
    ~SubmitDialog() override;

    void accept() override;

signals:
    void submitted(toroid::JobId id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void offerChoices();
    void offerGeometries();
    [[nodiscard]] Words commandLine() const;
    [[nodiscard]] Result<QString> preview(const Words& words) const;
    void check();
    void showVerdict(const QString& text, bool acceptable);

    std::unique_ptr<Ui::SubmitDialog> m_ui;
    Session& m_session;
    /// What the choices and the hardware were made from.
    std::shared_ptr<const ClusterConfig> m_config;
    std::unique_ptr<Hardware> m_hardware;
};

} // namespace toroid
