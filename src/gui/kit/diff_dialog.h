// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QDialog>

namespace Ui {
class DiffDialog;
}

namespace toroid {

struct DryRunResult;

/// Shows the changes that are about to be made to some files, and asks for confirmation. The dialog deletes itself when
/// closed.
class DiffDialog : public QDialog {
    Q_OBJECT

public:
    DiffDialog(const QString& title, const QString& okButtonText, QWidget* parent);
    ~DiffDialog() override;

    static DiffDialog* forReconfiguring(const DryRunResult& dryRunResult, QWidget* parent);

    /// If `isWarning` is true, Cancel becomes the default button.
    void setSummary(const QString& text, bool isWarning);
    void addFile(const QString& name, std::string_view before, std::string_view after);

private:
    std::unique_ptr<Ui::DiffDialog> m_ui;
};

} // namespace toroid
