// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/tab_order.h"

#include <QApplication>
#include <QFormLayout>
#include <QGridLayout>

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// The row and the column.
std::pair<int, int> placeOf(const QLayout& layout, int index)
{
    std::pair place(0, index);
    if (const auto* grid = qobject_cast<const QGridLayout*>(&layout)) {
        int span = 0;
        grid->getItemPosition(index, &place.first, &place.second, &span, &span);
    } else if (const auto* form = qobject_cast<const QFormLayout*>(&layout)) {
        auto role = QFormLayout::LabelRole;
        form->getItemPosition(index, &place.first, &role);
        place.second = role;
    }
    return place;
}

QWidgetList widgetsIn(const QLayout& layout)
{
    std::multimap<std::pair<int, int>, QLayoutItem*> items;
    for (int index = 0; index < layout.count(); ++index)
        items.emplace(placeOf(layout, index), layout.itemAt(index));
    QWidgetList widgets;
    for (const auto& [place, item] : items) {
        if (item->widget() != nullptr)
            widgets.append(item->widget());
        else if (item->layout() != nullptr)
            widgets.append(widgetsIn(*item->layout()));
    }
    return widgets;
}

QWidgetList partsOf(const QWidget& widget)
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
    QWidgetList stops;
    if ((area.focusPolicy() & Qt::TabFocus) != 0 && area.focusProxy() == nullptr)
        stops.append(&area);
    for (auto* part : partsOf(area)) {
        if (!part->isWindow())
            stops.append(tabStopsOf(*part));
    }
    return stops;
}

void prepareTab(QWidget& window, int direction)
{
    const auto stops = tabStopsOf(window);
    const auto place = stops.indexOf(window.focusWidget());
    if (place < 0 || stops.size() < 2)
        return;
    // Only this one link is made. A whole chain would end in the containers that pass their focus on to a child, and
    // from there Tab would go back to that child and not round to the first stop.
    const auto first = direction > 0 ? place : (place + stops.size() - 1) % stops.size();
    QWidget::setTabOrder(stops[first], stops[(first + 1) % stops.size()]);
}

void focusNextArea(const QWidgetList& areas, int direction)
{
    const auto* focused = QApplication::focusWidget();
    const auto hasFocus = [&](const QWidget* area) { return area == focused || area->isAncestorOf(focused); };
    auto place = std::ranges::find_if(areas, hasFocus) - areas.begin();
    for (qsizetype tries = 0; tries < areas.size(); ++tries) {
        place = (place + direction + areas.size()) % areas.size();
        auto* area = areas[place];
        const auto stops = tabStopsOf(*area);
        if (stops.isEmpty())
            continue;
        // An area may name its main widget, and keeps the one that was used last.
        auto* chosen = stops.contains(area->focusProxy()) ? area->focusProxy() : area->focusWidget();
        (stops.contains(chosen) ? chosen : stops.front())->setFocus(Qt::TabFocusReason);
        return;
    }
}

} // namespace toroid
