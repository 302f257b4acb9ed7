// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/qml_view.h"

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QtQml/qqmlextensionplugin.h>

Q_IMPORT_QML_PLUGIN(ToroidPlugin)
Q_IMPORT_QML_PLUGIN(Toroid_ModelsPlugin)

namespace toroid {
namespace {

void collectTabStops(QQuickItem* item, QList<QQuickItem*>& tabStops)
{
    if (item == nullptr || !item->isVisible() || !item->isEnabled())
        return;
    if (item->activeFocusOnTab())
        tabStops.append(item);
    for (auto* child : item->childItems())
        collectTabStops(child, tabStops);
}

} // namespace

QmlView::QmlView(QWidget* parent)
    : QQuickWidget(parent)
{
    setResizeMode(SizeRootObjectToView);
    setFocusPolicy(Qt::StrongFocus);
    // The main window handles dropped files.
    setAcceptDrops(false);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void QmlView::load(const QString& file, const QVariantMap& properties)
{
    if (!source().isEmpty())
        return;
    // QQuickWidget::setSource() can't set required properties, so create the component here.
    const QUrl url(QStringLiteral("qrc:/Toroid/") + file);
    engine()->addImportPath(QStringLiteral("qrc:/"));
    auto* component = new QQmlComponent(engine(), url, this);
    setContent(url, component, component->createWithInitialProperties(properties));
}

QQuickItem* QmlView::endOfTabChain(bool last) const
{
    QList<QQuickItem*> tabStops;
    collectTabStops(rootObject(), tabStops);
    return tabStops.value(last ? tabStops.size() - 1 : 0);
}

bool QmlView::focusNextPrevChild(bool next)
{
    const auto* endItem = endOfTabChain(next);
    // NOLINTNEXTLINE(bugprone-parent-virtual-call)
    return endItem != nullptr && endItem->hasActiveFocus() ? QWidget::focusNextPrevChild(next)
                                                           : QQuickWidget::focusNextPrevChild(next);
}

void QmlView::focusInEvent(QFocusEvent* event)
{
    // For Tab, later releases of Qt take the focus from a scene that has no tab stops, which then gets no keys.
    QFocusEvent withoutReason(QEvent::FocusIn);
    QQuickWidget::focusInEvent(&withoutReason);
    const bool backwards = event->reason() == Qt::BacktabFocusReason;
    if (auto* endItem = endOfTabChain(backwards);
        endItem != nullptr && (backwards || event->reason() == Qt::TabFocusReason))
        endItem->forceActiveFocus(event->reason());
}

} // namespace toroid
