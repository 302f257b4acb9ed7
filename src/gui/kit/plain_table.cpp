// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/plain_table.h"

#include "gui/kit/cell_delegate.h"
#include "gui/kit/column_sizer.h"
#include "gui/kit/style.h"

#include <QAction>
#include <QHeaderView>

namespace toroid {

PlainTable::PlainTable(QWidget* parent)
    : QTableView(parent)
{
    setFont(style::literalFont());
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
}

void PlainTable::display(TableModel* model, int stretchColumn)
{
    setModel(model);
    m_sizer = new ColumnSizer(*this, *model, /*minPadding=*/8);
    connect(model, &QAbstractItemModel::dataChanged, m_sizer, &ColumnSizer::update);
    connect(model, &QAbstractItemModel::modelReset, this,
            [this, model, stretchColumn] { fitColumns(*model, stretchColumn); });
    fitColumns(*model, stretchColumn);
}

void PlainTable::fitColumns(const TableModel& model, int stretchColumn)
{
    std::vector<const char*> keys;
    std::ranges::transform(model.headings(), std::back_inserter(keys), &TableModel::Heading::key);
    horizontalHeader()->setStretchLastSection(stretchColumn < 0);
    for (int column = 0; column < std::ssize(keys); ++column) {
        setColumnHidden(column, !model.headings()[column].shown);
        horizontalHeader()->setSectionResizeMode(column, column == stretchColumn ? QHeaderView::Stretch
                                                                                 : QHeaderView::Interactive);
    }
    // Keep the widths that the user has set, unless the set of columns has changed.
    if (std::exchange(m_columnKeys, keys) != keys)
        m_sizer->reset();
    else
        m_sizer->update();
}

void PlainTable::enableColumnMenu()
{
    horizontalHeader()->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (int column = 0; column < model()->columnCount(); ++column) {
        auto* action = horizontalHeader()->addAction(model()->headerData(column, Qt::Horizontal).toString());
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        connect(action, &QAction::toggled, this, [this, column](bool shown) {
            setColumnHidden(column, !shown);
            m_sizer->reset();
        });
    }
}

} // namespace toroid
