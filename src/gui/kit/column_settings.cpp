// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/column_settings.h"

#include "gui/kit/table_model.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QSettings>
#include <QTableView>

namespace toroid {

ColumnSettings::ColumnSettings(const QString& name, QTableView& table, const TableModel& model)
    : QObject(&table)
    , m_settingsGroup(QStringLiteral("columns/%1/").arg(name))
    , m_table(table)
    , m_model(model)
{
    const auto* header = table.horizontalHeader();
    header->viewport()->installEventFilter(this);
    connect(header, &QHeaderView::sectionResized, this, &ColumnSettings::saveWidth);
    connect(header, &QHeaderView::sectionClicked, this, &ColumnSettings::saveSorting);
}

QString ColumnSettings::columnKey(int column) const
{
    return QString::fromLatin1(m_model.headings()[column].key);
}

bool ColumnSettings::isShown(int column) const
{
    return QSettings().value(m_settingsGroup + columnKey(column), m_model.headings()[column].shown).toBool();
}

void ColumnSettings::setShown(int column, bool shown)
{
    QSettings().setValue(m_settingsGroup + columnKey(column), shown);
}

std::optional<int> ColumnSettings::widthOf(int column) const
{
    const int width = QSettings().value(m_settingsGroup + "widths/" + columnKey(column)).toInt();
    return width > 0 ? std::optional(width) : std::nullopt;
}

void ColumnSettings::saveWidth(int column, int /*before*/, int width)
{
    if (column == m_draggedColumn && width > 0)
        QSettings().setValue(m_settingsGroup + "widths/" + columnKey(column), width);
}

void ColumnSettings::sortBy(int column, Qt::SortOrder order)
{
    m_table.sortByColumn(column, order);
    saveSorting();
}

void ColumnSettings::saveSorting()
{
    const auto* header = m_table.horizontalHeader();
    const int column = header->sortIndicatorSection();
    if (column < 0 || column >= m_model.columnCount())
        return;
    QSettings settings;
    settings.setValue(m_settingsGroup + "sorting/key", columnKey(column));
    settings.setValue(m_settingsGroup + "sorting/descends", header->sortIndicatorOrder() == Qt::DescendingOrder);
}

void ColumnSettings::restoreSorting()
{
    const QSettings settings;
    const auto key = settings.value(m_settingsGroup + "sorting/key").toString();
    const bool isDescending = settings.value(m_settingsGroup + "sorting/descends").toBool();
    for (int column = 0; column < m_model.columnCount(); ++column) {
        if (columnKey(column) == key)
            m_table.sortByColumn(column, isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    }
}

void ColumnSettings::clear()
{
    QSettings().remove(m_settingsGroup);
}

bool ColumnSettings::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        const auto* header = m_table.horizontalHeader();
        const int grip = header->style()->pixelMetric(QStyle::PM_HeaderGripMargin);
        // The grip reaches into the next column, but dragging it resizes the column on its left.
        m_draggedColumn = header->logicalIndexAt(static_cast<QMouseEvent*>(event)->position().toPoint().x() - grip - 1);
    } else if (event->type() == QEvent::MouseButtonRelease) {
        m_draggedColumn = -1;
    }
    return false;
}

} // namespace toroid
