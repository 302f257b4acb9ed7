// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/command_form.h"
#include "gui/session/dry_run.h"
#include "gui/session/inquiry.h"

#include <QDialog>

class QLineEdit;

namespace Ui {
class CommandDialog;
}

namespace toroid {

/// Shows a form, tries its command on a copy of the cluster as it is typed, and keeps its input when it is refused.
class CommandDialog : public QDialog {
    Q_OBJECT

public:
    CommandDialog(CommandForm form, Session& session, QWidget* parent = nullptr);
    ~CommandDialog() override;

    void accept() override;

private:
    void addField(const CommandForm::Field& field);
    [[nodiscard]] bool isSent(std::size_t place) const;
    /// Nothing if the field has to be filled in.
    [[nodiscard]] std::optional<QString> valueAt(std::size_t place) const;
    [[nodiscard]] Words commandLine() const;
    /// Why there is nothing to try yet; empty if there is.
    [[nodiscard]] QString whatIsMissing() const;
    void check();
    void showTrial(const DryRunResult& trial);
    void showVerdict(const QString& text, const char* role);

    std::unique_ptr<Ui::CommandDialog> m_ui;
    CommandForm m_form;
    Session& m_session;
    std::vector<QLineEdit*> m_inputs;
    Inquiry<DryRunResult> m_trial;
    /// The jobs that the user has been told will stop.
    std::vector<JobId> m_named;
};

} // namespace toroid
