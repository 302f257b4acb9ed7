// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/network/network_page.h"

#include "gui/kit/cell_delegate.h"
#include "gui/kit/column_sizer.h"
#include "gui/kit/page_ids.h"
#include "gui/pages/network/window_map.h"
#include "gui/session/wording.h"
#include "ui_network_page.h"

#include <QScopedValueRollback>

namespace toroid {

PageInfo networkPageInfo()
{
    return {
        .id = pageId::network,
        .title = NetworkPage::tr("Network"),
        .icon = "network",
        .create = createPage<NetworkPage>,
        .appliesTo = [](const ClusterConfig& config) { return !config.adapters.empty(); },
    };
}

NetworkPage::NetworkPage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::NetworkPage>())
    , m_map(new WindowMap(selection()))
{
    m_ui->setupUi(this);
    m_ui->mapLayout->addWidget(m_map);
    setUpTable();
    connect(&selection(), &Selection::changed, this, [this] {
        showSelection();
        if (const auto rows = m_steps.rowsOf(selection()); !rows.empty() && !m_ui->table->hasFocus())
            m_ui->table->scrollTo(m_steps.index(rows.front(), 0));
    });
}

NetworkPage::~NetworkPage() = default;

void NetworkPage::setUpTable()
{
    auto* table = m_ui->table;
    table->setModel(&m_steps);
    table->setItemDelegate(new CellDelegate(table));
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setHighlightSections(false);
    auto* sizer = new ColumnSizer(*table, m_steps, /*minPadding=*/12);
    sizer->reset();
    connect(&m_steps, &QAbstractItemModel::modelReset, sizer, &ColumnSizer::update);
    connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!m_isShowingSelection && !rows.isEmpty())
            m_steps.select(rows.front().top(), selection());
    });
}

void NetworkPage::refresh()
{
    m_map->setSnapshot(session().snapshot());
    m_steps.setSnapshot(session().snapshot());
    showSelection();

    std::int64_t heldWindows = 0;
    std::int64_t totalWindows = 0;
    for (const auto& use : m_map->uses()) {
        heldWindows += use.held(&AdapterAllocation::windows);
        totalWindows += use.adapter->windows;
    }
    m_ui->summary->setText(
        tr("Windows held: %1 · Steps waiting: %2")
            .arg(Wording::share(heldWindows, totalWindows), Wording::number(m_steps.waitingCount())));
    m_ui->table->setVisible(m_steps.rowCount() > 0);
    m_ui->empty->setVisible(m_steps.rowCount() == 0);
}

void NetworkPage::showSelection()
{
    const QScopedValueRollback showing(m_isShowingSelection, true);
    QItemSelection rows;
    for (const int row : m_steps.rowsOf(selection()))
        rows.select(m_steps.index(row, 0), m_steps.index(row, m_steps.columnCount() - 1));
    m_ui->table->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

} // namespace toroid
