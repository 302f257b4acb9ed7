// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/command_form.h"
#include "gui/actions/form_controller.h"

#include <QDialog>

class QLineEdit;

namespace Ui {
class CommandDialog;
}

namespace toroid {

/// The dialog for a CommandForm. It makes a widget for each field, and builds the command line from their values.
class CommandDialog : public QDialog {
    Q_OBJECT

public:
    CommandDialog(CommandForm form, Session& session, QWidget* parent = nullptr);
    ~CommandDialog() override;

private:
    void addField(const CommandForm::Field& field);
    [[nodiscard]] bool isFieldSent(std::size_t index) const;
    /// Returns nothing if the field is empty and must be filled in.
    [[nodiscard]] std::optional<QString> fieldValue(std::size_t index) const;
    [[nodiscard]] Words commandLine() const;
    [[nodiscard]] FormCommand command() const;

    std::unique_ptr<Ui::CommandDialog> m_ui;
    CommandForm m_form;
    FormController* m_controller = nullptr;
    std::vector<QLineEdit*> m_inputs;
};

} // namespace toroid
