// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

#include <QFrame>
#include <QStringListModel>

class QCompleter;

namespace Ui {
class Console;
}

namespace toroid {

/// A command line for Slurm's commands, with history and completion. It also echoes the commands that forms and buttons
/// run.
class Console : public QFrame {
    Q_OBJECT

public:
    explicit Console(Session& session, QWidget* parent = nullptr);
    ~Console() override;

    void showWarnings(const Words& warnings);
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    /// Emitted when a command's output is taller than the console by this many pixels.
    void heightNeeded(int pixels);

private:
    enum class Kind : std::uint8_t { Echo, Output, Warning, Error };

    void submit();
    void complete();
    void replaceLastWord(const QString& word);
    void stepThroughHistory(int step);
    void showResult(const QString& line, const CommandResult& result);
    void append(const QString& text, Kind kind);
    void colourLinesFrom(int firstLine);

    std::unique_ptr<Ui::Console> m_ui;
    Session& m_session;
    QStringListModel m_completions;
    QCompleter* m_completer;
    QStringList m_history;
    qsizetype m_historyIndex = 0;
};

} // namespace toroid
