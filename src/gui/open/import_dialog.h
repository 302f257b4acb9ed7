// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/recorded/importer.h"
#include "gui/session/background_task.h"

#include <QDialog>

namespace Ui {
class ImportDialog;
}

namespace toroid {

/// The form for `toroidctl import`. It shows the guessed meaning of each column, and lets the user correct it.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `target`, if not empty, is suggested as the file to import into.
    ImportDialog(const QString& source, const QString& target, QWidget* parent = nullptr);
    ~ImportDialog() override;

    void accept() override;
    void reject() override;

signals:
    void openRequested(const QString& path);

private:
    /// The layout is empty for an SWF file, whose columns are fixed.
    using Preview = Result<std::optional<TableLayout>>;

    void sourceChanged();
    [[nodiscard]] ReadingHints hints() const;
    [[nodiscard]] Words commandLine() const;
    void preview();
    void showPreview(const Preview& preview);
    void showColumns(const TableLayout& layout);
    void remapColumn(std::size_t column, std::optional<JobField> from, std::optional<JobField> to);
    void showSummary(const Result<ImportSummary>& summary);

    std::unique_ptr<Ui::ImportDialog> m_ui;
    /// The user's corrections, as for `--map`: each field's column number from 1, or empty text for no column.
    std::map<JobField, std::string> m_mapping;
    /// True once the user has chosen the output file. Until then, the output is named after the source file.
    bool m_isOutputChosen;
    bool m_isFinished = false;
    BackgroundTask m_previewTask;
    BackgroundTask m_importTask;
};

} // namespace toroid
