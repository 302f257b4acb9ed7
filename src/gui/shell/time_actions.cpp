// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/time_actions.h"

#include "gui/kit/menu_entries.h"
#include "gui/kit/style.h"
#include "gui/session/session.h"
#include "gui/session/wording.h"

#include <QInputDialog>
#include <QMenu>

namespace toroid {

TimeActions::TimeActions(Session& session, QWidget* window)
    : m_session(session)
    , m_window(window)
    , m_previousEvent(
          makeJumpAction(tr("Pre&vious Event"), Qt::ALT | Qt::Key_Left, JumpTarget::Event, TimeDirection::Past))
    , m_nextEvent(makeJumpAction(tr("Next &Event"), Qt::ALT | Qt::Key_Right, JumpTarget::Event, TimeDirection::Future))
    , m_previousFault(makeJumpAction(tr("Previous Faul&t"), Qt::ALT | Qt::SHIFT | Qt::Key_Left, JumpTarget::Fault,
                                     TimeDirection::Past))
    , m_nextFault(makeJumpAction(tr("Next &Fault"), Qt::ALT | Qt::SHIFT | Qt::Key_Right, JumpTarget::Fault,
                                 TimeDirection::Future))
    , m_addBookmark(new QAction(tr("&Bookmark This Moment…"), this))
    , m_bookmarkMenu(new QMenu(tr("Book&marks"), window))
{
    m_previousEvent->setIcon(style::icon(QStringLiteral("step-back")));
    m_nextEvent->setIcon(style::icon(QStringLiteral("step-forward")));
    m_previousEvent->setStatusTip(tr("Rewind to the last thing that happened"));
    m_previousEvent->setIconVisibleInMenu(false);
    m_nextEvent->setIconVisibleInMenu(false);
    m_addBookmark->setShortcut(Qt::CTRL | Qt::Key_B);
    connect(m_addBookmark, &QAction::triggered, this, &TimeActions::addBookmark);
    connect(m_bookmarkMenu, &QMenu::aboutToShow, this, &TimeActions::fillBookmarks);
    fillBookmarks();
}

void TimeActions::addTo(QMenu& menu) const
{
    menu.addSeparator();
    menu.addActions({m_previousEvent, m_nextEvent, m_previousFault, m_nextFault});
    menu.addSeparator();
    menu.addMenu(m_bookmarkMenu);
}

QAction* TimeActions::makeJumpAction(const QString& text, const QKeySequence& key, JumpTarget target,
                                     TimeDirection direction)
{
    auto* action = new QAction(text, this);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, [this, target, direction] { m_session.jump(target, direction); });
    return action;
}

void TimeActions::fillBookmarks()
{
    m_bookmarkMenu->clear();
    m_bookmarkMenu->addAction(m_addBookmark);
    const auto snapshot = m_session.snapshot();
    for (const auto& bookmark : snapshot->bookmarks) {
        const auto name = menuText(toQString(bookmark.name));
        if (&bookmark == &snapshot->bookmarks.front())
            m_bookmarkMenu->addSeparator();
        if (bookmark.time == snapshot->state.now) {
            m_bookmarkMenu->addAction(tr("Remove %1").arg(name), this,
                                      [this, bookmark] { run({"bookmark", "--delete", "--", bookmark.name}); });
            continue;
        }
        m_bookmarkMenu->addAction(name + u'\t' + Wording::moment(bookmark.time), this, [this, time = bookmark.time] {
            m_session.setPlaying(false);
            m_session.seek(time);
        });
    }
}

void TimeActions::addBookmark()
{
    m_session.setPlaying(false);
    auto* dialog = new QInputDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Bookmark"));
    dialog->setLabelText(tr("A name for %1:").arg(Wording::fullMoment(m_session.state().now)));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this](const QString& name) { run({"bookmark", "--", name.trimmed().toStdString()}); });
    dialog->open();
}

void TimeActions::run(const Words& words)
{
    m_session.run(words, this, [this](const CommandResult& result) {
        if (!result.succeeded)
            emit refused(toQString(result.messages).trimmed());
    });
}

} // namespace toroid
