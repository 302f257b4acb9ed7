// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QPlainTextEdit>

#include <map>

namespace toroid {

/// Edits one of Slurm's files, with highlighting, line numbers and marks on the lines that have findings.
class ConfigEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ConfigEditor(QWidget* parent = nullptr);

    /// Unlike toPlainText(), these leave every character as it is.
    [[nodiscard]] QStringList lines() const;
    /// Lines count from 1.
    void setMarks(std::map<int, QColor> marks);
    void goToLine(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitGutter();
    void paintGutter();

    QWidget* m_gutter;
    std::map<int, QColor> m_marks;
};

} // namespace toroid
