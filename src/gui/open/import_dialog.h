// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/recorded/importer.h"
#include "gui/session/long_task.h"

#include <QDialog>

namespace Ui {
class ImportDialog;
}

namespace toroid {

/// `toroidctl import` as a form, which shows what the columns were taken to mean and lets that be corrected.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `target` is offered as the file to import into, if it isn't empty.
    ImportDialog(const QString& source, const QString& target, QWidget* parent = nullptr);
    ~ImportDialog() override;

    void accept() override;
    void reject() override;

signals:
    void openRequested(const QString& path);

private:
    /// Nothing for SWF, whose columns are fixed.
    using Preview = Result<std::optional<TableLayout>>;

    void connectBrowsing();
    void takeSource();
    [[nodiscard]] ReadingHints hints() const;
    [[nodiscard]] Words commandLine() const;
    void preview();
    void showPreview(const Preview& preview);
    void showColumns(const TableLayout& layout);
    void remap(std::size_t column, std::optional<JobField> from, std::optional<JobField> to);
    void finish(const Result<ImportSummary>& summary);
    void showVerdict(const QString& text, const char* role);

    std::unique_ptr<Ui::ImportDialog> m_ui;
    std::map<JobField, std::string> m_mapping;
    /// Once the user has named the output, it no longer follows the source.
    bool m_isOutputChosen;
    bool m_isFinished = false;
    Background m_previewer;
    LongTask m_task;
};

} // namespace toroid
