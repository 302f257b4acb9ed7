// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/command_form.h"
#include "gui/actions/form_controller.h"

#include <QDialog>

#include <span>

class QLineEdit;
class QToolButton;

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
    void addSection(std::span<const CommandForm::Field> fields);
    void addSectionButton(const QString& title);
    /// Returns the field's widget.
    QWidget* addInput(const CommandForm::Field& field);
    void handleEdit(std::size_t index);
    /// Counts in each section's title the fields that are sent, because they may be out of sight.
    void updateSectionTitles();
    [[nodiscard]] std::size_t indexOfField(const QString& key) const;
    [[nodiscard]] bool isFieldSent(std::size_t index) const;
    /// Returns nothing if the field is empty and must be filled in.
    [[nodiscard]] std::optional<QString> fieldValue(std::size_t index) const;
    [[nodiscard]] Words commandLine() const;
    [[nodiscard]] FormCommand command() const;

    std::unique_ptr<Ui::CommandDialog> m_ui;
    CommandForm m_form;
    FormController* m_controller = nullptr;
    std::vector<QLineEdit*> m_inputs;
    /// Each section's title and button.
    std::vector<std::pair<QString, QToolButton*>> m_sections;
};

} // namespace toroid
