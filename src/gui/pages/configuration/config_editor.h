// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QPlainTextEdit>

#include <map>

namespace toroid {

/// An editor for a Slurm configuration file, with syntax highlighting, line numbers and marks on lines that have
/// problems.
class ConfigEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ConfigEditor(QWidget* parent = nullptr);

    /// Returns the lines with every character unchanged. toPlainText() would replace some, such as non-breaking spaces.
    [[nodiscard]] QStringList lines() const;
    /// Highlights each line in its colour. Line numbers start at 1.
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
