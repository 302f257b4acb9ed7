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

/// Slurm's commands, with history and completion. Those that forms and buttons give are echoed here too.
class Console : public QFrame {
    Q_OBJECT

public:
    explicit Console(Session& session, QWidget* parent = nullptr);
    ~Console() override;

    void showWarnings(const Words& warnings);
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    /// There are this many pixels more to read than fit.
    void needsRoom(int pixels);

private:
    enum class Kind : std::uint8_t { Echo, Output, Warning, Error };

    void submit();
    void complete();
    void replaceLastWord(const QString& word);
    void recall(int step);
    void showTranscript(const QString& line, const CommandResult& transcript);
    void append(const QString& text, Kind kind);
    void colourBlocks(int first);

    std::unique_ptr<Ui::Console> m_ui;
    Session& m_session;
    QStringListModel m_choices;
    QCompleter* m_completer;
    QStringList m_history;
    qsizetype m_recalled = 0;
};

} // namespace toroid
