// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/table_page.h"

#include "gui/kit/cell_delegate.h"
#include "gui/kit/column_settings.h"
#include "gui/kit/column_sizer.h"
#include "gui/kit/incremental_sort_filter_model.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "ui_table_page.h"

#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QSplitter>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr auto maxFilterTime = 25ms;

} // namespace

TablePage::TablePage(const QString& name, const QString& title, std::unique_ptr<TableModel> model,
                     const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::TablePage>())
    , m_model(std::move(model))
    , m_proxy(std::make_unique<IncrementalSortFilterModel>(*m_model, TableModel::SortRole,
                                                           std::bind_front(&TablePage::acceptsRow, this)))
    , m_throttle(250ms, [this] { readRowsUnlessFiltering(); })
{
    setObjectName(name);
    m_ui->setupUi(this);
    m_ui->pageTitle->setText(title);
    m_ui->table->setAccessibleName(title);
    m_ui->scope->hide();
    m_ui->filterBar->hide();
    m_ui->columns->setIcon(style::icon(QStringLiteral("columns")));
    setUpTable();

    auto* columnMenu = new QMenu(this);
    // fillColumnMenu() finds this submenu as the only child menu.
    new QMenu(tr("Sort By"), columnMenu);
    auto* actionMenu = new QMenu(this);
    m_ui->columns->setMenu(columnMenu);
    m_ui->actions->setMenu(actionMenu);
    connect(columnMenu, &QMenu::aboutToShow, this, [this, columnMenu] { fillColumnMenu(*columnMenu); });
    connect(actionMenu, &QMenu::aboutToShow, this, [this, actionMenu] { fillActionMenu(*actionMenu); });
    connect(m_ui->table->horizontalHeader(), &QWidget::customContextMenuRequested, this,
            [this, columnMenu](QPoint position) {
                columnMenu->popup(m_ui->table->horizontalHeader()->mapToGlobal(position));
            });
    connect(m_ui->table, &QWidget::customContextMenuRequested, this,
            [this, actionMenu](QPoint position) { actionMenu->popup(m_ui->table->viewport()->mapToGlobal(position)); });

    connect(m_ui->filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_filterWords = text.split(u' ', Qt::SkipEmptyParts);
        refilter();
    });
    connect(m_ui->showAll, &QToolButton::clicked, this, [this] { setTableFilter({}); });
    connect(m_ui->table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &TablePage::updateWindowSelection);
    new QShortcut(
        Qt::Key_Return, m_ui->table, this,
        [this] {
            if (const auto index = m_ui->table->currentIndex(); index.isValid())
                activate(m_proxy->mapToSource(index).row());
        },
        Qt::WidgetShortcut);
    connect(m_ui->table, &QTableView::doubleClicked, this,
            [this](const QModelIndex& index) { activate(m_proxy->mapToSource(index).row()); });
    connect(&selection(), &Selection::changed, this, &TablePage::showSelection);
    connect(m_model.get(), &TableModel::headerDataChanged, this, &TablePage::showColumns);
    connect(m_proxy.get(), &IncrementalSortFilterModel::modelReset, this, &TablePage::showColumns);
    connect(m_proxy.get(), &IncrementalSortFilterModel::outdated, this, [this] {
        if (!m_isUpdating)
            updateRows([] {});
    });
    m_filterTimer.setSingleShot(true);
    connect(&m_filterTimer, &QTimer::timeout, this, [this] {
        updateRows([] {});
        if (m_isRefreshPending && m_proxy->isUpToDate())
            refresh();
    });
    // A TableFilter holds node numbers, which are meaningless in another cluster.
    connect(&session(), &Session::clusterChanged, this, [this] { setTableFilter({}); });
}

TablePage::~TablePage()
{
    // Keep the window's selection, even if the table's selection changes while the table is destroyed.
    m_isUpdating = true;
}

void TablePage::setUpTable()
{
    auto* table = m_ui->table;
    table->setFont(style::literalFont());
    table->setModel(m_proxy.get());
    table->setItemDelegate(new CellDelegate(table));
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    m_columnSettings = new ColumnSettings(objectName(), *table, *m_model);
    m_sizer = new ColumnSizer(*table, *m_model, /*minPadding=*/12);
    sortBy(0);
    showColumns();
}

void TablePage::showColumns()
{
    for (int column = 0; column < m_model->columnCount(); ++column)
        m_ui->table->setColumnHidden(column, !m_columnSettings->isShown(column));
    m_sizer->reset();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (const auto savedWidth = m_columnSettings->widthOf(column))
            m_ui->table->setColumnWidth(column, *savedWidth);
    }
}

void TablePage::fillColumnMenu(QMenu& menu)
{
    const auto applyColumns = [this] {
        showColumns();
        refilter();
    };
    menu.clear();
    // The first column identifies the row, so it can't be hidden.
    for (int column = 1; column < m_model->columnCount(); ++column) {
        auto* action =
            menu.addAction(m_model->headings()[column].title, this, [this, column, applyColumns](bool shown) {
                m_columnSettings->setShown(column, shown);
                applyColumns();
            });
        action->setCheckable(true);
        action->setChecked(!m_ui->table->isColumnHidden(column));
    }
    menu.addSeparator();
    // Offer sorting here too, because the keyboard can't reach the header.
    auto* sortMenu = menu.findChild<QMenu*>();
    fillSortMenu(*sortMenu);
    menu.addMenu(sortMenu);
    menu.addAction(tr("The Usual Columns"), this, [this, applyColumns] {
        m_columnSettings->clear();
        applyColumns();
    });
}

void TablePage::fillSortMenu(QMenu& menu)
{
    menu.clear();
    const auto* header = m_ui->table->horizontalHeader();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const bool isSortColumn = column == header->sortIndicatorSection();
        const auto order = isSortColumn && header->sortIndicatorOrder() == Qt::AscendingOrder ? Qt::DescendingOrder
                                                                                              : Qt::AscendingOrder;
        auto* action = menu.addAction(m_model->headings()[column].title, this,
                                      [this, column, order] { m_columnSettings->sortBy(column, order); });
        action->setCheckable(true);
        action->setChecked(isSortColumn);
        action->setVisible(!header->isSectionHidden(column));
    }
}

void TablePage::fillActionMenu(QMenu& menu)
{
    menu.clear();
    const auto rows = selectedRows();
    if (!rows.empty())
        ClusterActions::fill(menu, actionsFor(rows));
    if (menu.isEmpty())
        menu.addAction(rows.empty() ? tr("Select some rows first") : tr("Nothing can be done with these"))
            ->setEnabled(false);
}

QAbstractButton* TablePage::addScope(const QString& name, const QString& title)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(title);
    button->setProperty("role", QStringLiteral("segment"));
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(m_ui->scopeLayout->count() == 0);
    m_ui->scopeLayout->addWidget(button);
    m_ui->scope->show();
    connect(button, &QToolButton::clicked, this, [this] {
        readRows();
        refilter();
    });
    return button;
}

QPushButton* TablePage::addButton(const QString& name, const QString& title)
{
    auto* button = new QPushButton(title);
    button->setObjectName(name);
    m_ui->toolLayout->addWidget(button);
    return button;
}

QPushButton* TablePage::addCreateButton(const QString& title)
{
    m_createButton = addButton(QStringLiteral("create"), title);
    connect(&session(), &Session::actorChanged, this, &TablePage::refresh);
    return m_createButton;
}

void TablePage::addPicture(QWidget* picture)
{
    auto* tableArea = new QWidget;
    auto* column = new QVBoxLayout(tableArea);
    column->setContentsMargins({});
    column->addWidget(m_ui->table);
    column->addWidget(m_ui->emptyHint);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setObjectName("pictureSplitter");
    splitter->setHandleWidth(m_ui->pageLayout->spacing());
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(picture);
    splitter->addWidget(tableArea);
    // QSplitter scales these down to the page's height, so the picture gets 60% of it.
    splitter->setSizes({6000, 4000});
    m_ui->pageLayout->addWidget(splitter, 1);
}

void TablePage::sortBy(int column, Qt::SortOrder order)
{
    m_ui->table->sortByColumn(column, order);
}

void TablePage::setTableFilter(const TableFilter& filter)
{
    m_tableFilter = filter;
    m_ui->filterTitle->setText(m_tableFilter.title);
    m_ui->filterBar->setVisible(!m_tableFilter.title.isEmpty());
    m_ui->filter->clear();
    // The first scope lists the most rows, so it hides the fewest of those that the filter asks for.
    if (auto* scope = filter.scope.isEmpty() ? nullptr : m_ui->scope->findChild<QToolButton*>(filter.scope))
        scope->click();
    else if (!m_tableFilter.title.isEmpty() && m_ui->scopeLayout->count() > 0)
        qobject_cast<QToolButton*>(m_ui->scopeLayout->itemAt(0)->widget())->click();
    else if (m_hasReadRows && isVisible())
        readRows();
    refilter();
}

bool TablePage::acceptsRow(int row) const
{
    const auto isInRow = [&](const QString& word) {
        for (int column = 0; column < m_model->columnCount(); ++column) {
            if (!m_ui->table->isColumnHidden(column) && m_model->text(row, column).contains(word, Qt::CaseInsensitive))
                return true;
        }
        return false;
    };
    return isInScope(row) && (m_tableFilter.title.isEmpty() || m_model->matchesFilter(row, m_tableFilter))
           && std::ranges::all_of(m_filterWords, isInRow);
}

void TablePage::refilter()
{
    updateRows([this] { m_proxy->invalidate(); });
}

/// New rows restart the filtering, so read them only after it has finished. Otherwise a long table would never be
/// filtered to its end while the clock runs.
void TablePage::readRowsUnlessFiltering()
{
    m_isRefreshPending = m_filterTimer.isActive();
    if (m_isRefreshPending)
        return;
    if (m_createButton != nullptr) {
        m_createButton->setEnabled(session().mayAdminister());
        m_createButton->setToolTip(session().administrationObstacle());
    }
    readRows();
    // Restore the sort order after the first read, because only then does the table have all its columns.
    if (!std::exchange(m_hasReadRows, true))
        m_columnSettings->restoreSorting();
}

void TablePage::updateRows(const std::function<void()>& change)
{
    const QScopedValueRollback updating(m_isUpdating, true);
    change();
    m_proxy->update(QDeadlineTimer(maxFilterTime));
    if (!m_proxy->isUpToDate()) {
        m_filterTimer.start();
        return;
    }
    m_sizer->update();
    showSelection();
    showCount();
    rowsUpdated();
}

QString TablePage::describeTotal(int rows) const
{
    return Wording::number(rows);
}

void TablePage::showCount()
{
    const int shownRows = m_proxy->rowCount();
    const int totalRows = m_model->rowCount();
    m_ui->count->setText(shownRows < totalRows
                             ? tr("%1 of %2").arg(Wording::number(shownRows), describeTotal(totalRows))
                             : describeTotal(totalRows));
    m_ui->table->setVisible(shownRows > 0);
    m_ui->emptyHint->setVisible(shownRows == 0);
    m_ui->emptyHint->setText(totalRows > 0 ? tr("Nothing matches.\nLoosen the filter to see more.") : emptyHint());
}

std::vector<int> TablePage::listedRows() const
{
    std::vector<int> rows(m_proxy->rowCount());
    for (int row = 0; row < std::ssize(rows); ++row)
        rows[row] = m_proxy->mapToSource(m_proxy->index(row, 0)).row();
    return rows;
}

std::vector<int> TablePage::selectedRows() const
{
    std::vector<int> rows;
    for (const auto& range : m_ui->table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(m_proxy->mapToSource(m_proxy->index(row, 0)).row());
    }
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

void TablePage::updateWindowSelection()
{
    const auto* selectionModel = m_ui->table->selectionModel();
    if (m_isUpdating || !selectionModel->hasSelection())
        return;
    const auto current = selectionModel->currentIndex();
    const QModelIndex index =
        selectionModel->isSelected(current) ? current : QModelIndex(selectionModel->selection().last().topLeft());
    const auto rows = selectedRows();
    m_model->select(m_proxy->mapToSource(index).row(), selection());
    if (rows.size() > 1)
        m_model->selectSeveral(rows, selection());
}

void TablePage::showSelection()
{
    auto* selectionModel = m_ui->table->selectionModel();
    QModelIndex targetIndex;
    for (const int row : m_model->rowsOf(selection())) {
        targetIndex = m_proxy->mapFromSource(m_model->index(row, 0));
        if (selectionModel->isSelected(targetIndex))
            return;
    }
    // If one of several selected rows has disappeared, keep the others selected.
    if (m_isUpdating && !targetIndex.isValid() && selectedRows().size() > 1)
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    selectionModel->clearSelection();
    if (targetIndex.isValid()) {
        selectionModel->setCurrentIndex(targetIndex, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        m_ui->table->scrollTo(targetIndex);
    }
}

} // namespace toroid
