// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/keyboard_navigation.h"

#include "gui/kit/tab_order.h"
#include "gui/session/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <array>

namespace toroid {
namespace {

/// Draws an outline over the edge of its parent widget.
class FocusRing final : public QWidget {
public:
    explicit FocusRing(QWidget* parent)
        : QWidget(parent)
    {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(parent->size());
        show();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(Theme::instance().accent(), 2));
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 7, 7);
    }
};

/// Fields and buttons show their focus through the style sheet, and most QML scenes mark their focused item themselves,
/// so they need no ring. TorusView is the scene that does need one.
bool needsRing(const QWidget& widget)
{
    constexpr std::array typesThatShowFocus{"QLineEdit",        "QAbstractButton", "QComboBox",
                                            "QAbstractSpinBox", "QTabBar",         "QQuickWidget"};
    return widget.inherits("toroid::TorusView")
           || (!widget.isWindow()
               && std::ranges::none_of(typesThatShowFocus, [&](const char* type) { return widget.inherits(type); }));
}

} // namespace

KeyboardNavigation::KeyboardNavigation(QObject* parent)
    : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool KeyboardNavigation::eventFilter(QObject* watched, QEvent* event)
{
    if (!watched->isWidgetType())
        return false;
    auto& widget = *static_cast<QWidget*>(watched);
    if (event->type() == QEvent::KeyPress)
        return handleKey(widget, *static_cast<QKeyEvent*>(event));
    if (event->type() == QEvent::FocusIn)
        updateFocusRing(widget, static_cast<QFocusEvent*>(event)->reason());
    else if (event->type() == QEvent::Resize && m_ring != nullptr && m_ring->parent() == watched)
        m_ring->resize(widget.size());
    return false;
}

bool KeyboardNavigation::handleKey(QWidget& widget, const QKeyEvent& event)
{
    // Widgets appear and disappear with the selection, so set the tab order just before Tab is handled.
    if (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab)
        orderNextTabStop(*widget.window(),
                         event.key() == Qt::Key_Backtab || event.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    if (event.keyCombination() != (Qt::SHIFT | Qt::Key_F10))
        return false;
    // The real Menu key sends both a key press and a context menu event.
    QKeyEvent press(QEvent::KeyPress, Qt::Key_Menu, {});
    QCoreApplication::sendEvent(&widget, &press);
    const auto centre = (widget.inputMethodQuery(Qt::ImCursorRectangle).toRect() & widget.rect()).center();
    QContextMenuEvent request(QContextMenuEvent::Keyboard, centre, widget.mapToGlobal(centre));
    QCoreApplication::sendEvent(&widget, &request);
    return true;
}

void KeyboardNavigation::updateFocusRing(QWidget& widget, Qt::FocusReason reason)
{
    if (m_ring != nullptr && m_ring->parent() == &widget)
        return;
    delete m_ring;
    if ((reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) && needsRing(widget))
        m_ring = new FocusRing(&widget);
}

} // namespace toroid
