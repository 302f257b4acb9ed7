// SPDX-License-Identifier: GPL-3.0-only
#include "app/plain_table.h"

#include "app/badge_delegate.h"
#include "app/look.h"

#include <QAction>
#include <QHeaderView>

namespace toroid {

PlainTable::PlainTable(QWidget* parent)
    : QTableView(parent)
{
    setFont(look::literalFont());
    setItemDelegate(new BadgeDelegate(this));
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

void PlainTable::display(TableModel* model, int wide)
{
    setModel(model);
    connect(model, &QAbstractItemModel::modelReset, this, [this, model, wide] { fitColumns(*model, wide); });
    fitColumns(*model, wide);
}

void PlainTable::fitColumns(const TableModel& model, int wide)
{
    std::vector<const char*> keys;
    std::ranges::transform(model.headings(), std::back_inserter(keys), &TableModel::Heading::key);
    // Widths that the user has set stay for as long as the columns do.
    const bool areNew = std::exchange(m_keys, keys) != keys;
    horizontalHeader()->setStretchLastSection(wide < 0);
    for (int column = 0; const auto& heading : model.headings()) {
        setColumnHidden(column, !heading.shown);
        if (areNew)
            setColumnWidth(column, heading.digits * fontMetrics().horizontalAdvance(u'0') + 8);
        horizontalHeader()->setSectionResizeMode(column,
                                                 column == wide ? QHeaderView::Stretch : QHeaderView::Interactive);
        ++column;
    }
}

void PlainTable::offerColumns()
{
    horizontalHeader()->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (int column = 0; column < model()->columnCount(); ++column) {
        auto* action = horizontalHeader()->addAction(model()->headerData(column, Qt::Horizontal).toString());
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        connect(action, &QAction::toggled, this, [this, column](bool shown) { setColumnHidden(column, !shown); });
    }
}

} // namespace toroid
