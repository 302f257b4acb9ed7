// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/queries/jump_targets.h"

#include <QObject>

class QAction;
class QMenu;

namespace toroid {

class Session;

/// The actions that move through the history. The Time menu and the time bar share them.
class TimeActions : public QObject {
    Q_OBJECT

public:
    TimeActions(Session& session, QWidget* window);

    [[nodiscard]] QAction* previousEvent() const { return m_previousEvent; }
    [[nodiscard]] QAction* nextEvent() const { return m_nextEvent; }
    [[nodiscard]] QMenu* bookmarkMenu() const { return m_bookmarkMenu; }
    void addTo(QMenu& menu) const;

signals:
    void refused(const QString& message);

private:
    QAction* makeJumpAction(const QString& text, const QKeySequence& key, JumpTarget target, TimeDirection direction);
    void fillBookmarks();
    void addBookmark();
    void run(const std::vector<std::string>& words);

    Session& m_session;
    QWidget* m_window;
    QAction* m_previousEvent;
    QAction* m_nextEvent;
    QAction* m_previousFault;
    QAction* m_nextFault;
    QAction* m_addBookmark;
    QMenu* m_bookmarkMenu;
};

} // namespace toroid
