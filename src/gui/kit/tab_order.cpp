// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/tab_order.h"

#include <QApplication>
#include <QFormLayout>
#include <QGridLayout>

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// Returns the row and column of a layout's item.
std::pair<int, int> cellInLayout(const QLayout& layout, int index)
{
    std::pair position(0, index);
    if (const auto* grid = qobject_cast<const QGridLayout*>(&layout)) {
        int span = 0;
        grid->getItemPosition(index, &position.first, &position.second, &span, &span);
    } else if (const auto* form = qobject_cast<const QFormLayout*>(&layout)) {
        auto role = QFormLayout::LabelRole;
        form->getItemPosition(index, &position.first, &role);
        position.second = role;
    }
    return position;
}

QWidgetList widgetsIn(const QLayout& layout)
{
    std::multimap<std::pair<int, int>, QLayoutItem*> items;
    for (int index = 0; index < layout.count(); ++index)
        items.emplace(cellInLayout(layout, index), layout.itemAt(index));
    QWidgetList widgets;
    for (const auto& [position, item] : items) {
        if (item->widget() != nullptr)
            widgets.append(item->widget());
        else if (item->layout() != nullptr)
            widgets.append(widgetsIn(*item->layout()));
    }
    return widgets;
}

QWidgetList childrenInReadingOrder(const QWidget& widget)
{
    if (widget.layout() != nullptr)
        return widgetsIn(*widget.layout());
    auto children = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    std::ranges::stable_sort(children, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    return children;
}

} // namespace

QWidgetList tabStopsOf(QWidget& area)
{
    if (!area.isVisible() || !area.isEnabled())
        return {};
    QWidgetList tabStops;
    if ((area.focusPolicy() & Qt::TabFocus) != 0 && area.focusProxy() == nullptr)
        tabStops.append(&area);
    for (auto* child : childrenInReadingOrder(area)) {
        if (!child->isWindow())
            tabStops.append(tabStopsOf(*child));
    }
    return tabStops;
}

void orderNextTabStop(QWidget& window, int direction)
{
    const auto tabStops = tabStopsOf(window);
    const auto position = tabStops.indexOf(window.focusWidget());
    if (position < 0 || tabStops.size() < 2)
        return;
    // Link only these two widgets. A full chain would end in containers that pass the focus to a child, and Tab would
    // then return to that child instead of wrapping to the first widget.
    const auto first = direction > 0 ? position : (position + tabStops.size() - 1) % tabStops.size();
    QWidget::setTabOrder(tabStops[first], tabStops[(first + 1) % tabStops.size()]);
}

void focusNextArea(const QWidgetList& areas, int direction)
{
    const auto* focusedWidget = QApplication::focusWidget();
    const auto hasFocus = [&](const QWidget* area) {
        return area == focusedWidget || area->isAncestorOf(focusedWidget);
    };
    auto position = std::ranges::find_if(areas, hasFocus) - areas.begin();
    for (qsizetype tries = 0; tries < areas.size(); ++tries) {
        position = (position + direction + areas.size()) % areas.size();
        auto* area = areas[position];
        const auto tabStops = tabStopsOf(*area);
        if (tabStops.isEmpty())
            continue;
        // Prefer the area's focus proxy, and otherwise the widget in it that last had the focus.
        auto* preferredWidget = tabStops.contains(area->focusProxy()) ? area->focusProxy() : area->focusWidget();
        (tabStops.contains(preferredWidget) ? preferredWidget : tabStops.front())->setFocus(Qt::TabFocusReason);
        return;
    }
}

} // namespace toroid
