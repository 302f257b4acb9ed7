// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/accounts/accounts_page.h"

#include "gui/kit/page_ids.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_accounts_page.h"

#include <QHeaderView>
#include <QMenu>

namespace toroid {
namespace {

std::optional<int> selectedRowOf(const QTableView& view)
{
    const auto rows = view.selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional(rows.front().row());
}

/// Selects the same row again if the new rows have reset the view.
void displayKeepingSelection(QTableView& view, CellTable& table, std::vector<TableModel::Heading> headings,
                             std::vector<CellTable::Row> rows)
{
    const auto selected = selectedRowOf(view);
    const auto key = selected ? table.keyOf(*selected) : QString();
    table.display(std::move(headings), std::move(rows));
    if (const auto row = selected && !selectedRowOf(view) ? table.rowWithKey(key) : std::nullopt)
        view.selectRow(*row);
}

void triggerFirst(const ClusterActions::Actions& actions)
{
    if (!actions.empty() && actions.front().obstacle.isEmpty())
        actions.front().trigger();
}

} // namespace

PageInfo accountsPageInfo()
{
    return {.id = pageId::accounts,
            .title = AccountsPage::tr("Accounts"),
            .icon = "accounts",
            .create = createPage<AccountsPage>};
}

AccountsPage::AccountsPage(const PageContext& context)
    : Page(context)
    , m_ui(setUpForm<Ui::AccountsPage>(this))
    , m_throttle(std::chrono::milliseconds(500), [this] {
        m_task.runAfterCurrent([snapshot = session().snapshot()] { return AccountTables::of(snapshot->state); },
                               [this](AccountTables tables) {
                                   m_tables = std::move(tables);
                                   showOwners();
                               });
    })
{
    m_ui->emptyHint->hide();
    m_ui->owners->display(&m_owners);
    m_ui->limits->display(&m_limits);
    m_ui->limits->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    m_ui->limits->setSortingEnabled(true);
    m_ui->splitter->setSizes({5500, 4500});
    setUpMenus();

    for (const auto* tab : {m_ui->accountsTab, m_ui->qosTab})
        connect(tab, &QToolButton::clicked, this, [this] {
            m_ui->owners->clearSelection();
            showOwners();
        });
    connect(m_ui->filter, &QLineEdit::textChanged, this, &AccountsPage::showOwners);
    connect(m_ui->owners->selectionModel(), &QItemSelectionModel::selectionChanged, this, &AccountsPage::showLimits);
    connect(m_ui->limits->selectionModel(), &QItemSelectionModel::selectionChanged, this, &AccountsPage::updateButtons);
    connect(m_ui->allLimits, &QPushButton::clicked, m_ui->owners, &QTableView::clearSelection);
    connect(m_ui->owners, &QTableView::doubleClicked, this, [this] { triggerFirst(ownerActions()); });
    connect(m_ui->limits, &QTableView::doubleClicked, this, [this] { triggerFirst(limitActions()); });
    connect(m_ui->changeLimit, &QPushButton::clicked, this, [this] { triggerFirst(limitActions()); });
    connect(&session(), &Session::actorChanged, this, &AccountsPage::updateButtons);
    connect(&Theme::instance(), &Theme::changed, this, &AccountsPage::refreshIfVisible);
}

AccountsPage::~AccountsPage()
{
    // The views are destroyed after the models and the form, and mustn't call back meanwhile.
    for (const auto* view : {m_ui->owners, m_ui->limits})
        view->selectionModel()->disconnect(this);
}

void AccountsPage::setUpMenus()
{
    const auto menuOf = [this](const std::function<ClusterActions::Actions()>& actions, const QString& hint) {
        auto* menu = new QMenu(this);
        connect(menu, &QMenu::aboutToShow, this, [menu, actions, hint] {
            menu->clear();
            ClusterActions::fill(*menu, actions());
            if (menu->isEmpty())
                menu->addAction(hint)->setEnabled(false);
        });
        return menu;
    };
    const auto hint = tr("Select a row that can be changed");
    auto* ownerMenu = menuOf([this] { return ownerActions(); }, hint);
    m_ui->actions->setMenu(ownerMenu);
    m_ui->add->setMenu(menuOf(
        [this] {
            return clusterActions().accountingAdditions(selectedShare() != nullptr ? selectedShare()->account : "");
        },
        hint));
    for (const auto& [view, menu] :
         {std::pair(m_ui->owners, ownerMenu), {m_ui->limits, menuOf([this] { return limitActions(); }, hint)}}) {
        view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(view, &QWidget::customContextMenuRequested, this, [table = view, popup = menu](QPoint position) {
            popup->popup(table->viewport()->mapToGlobal(position));
        });
    }
}

void AccountsPage::setTableFilter(const TableFilter& /*filter*/)
{
    m_ui->filter->clear();
    m_ui->owners->clearSelection();
}

bool AccountsPage::passesFilter(const CellTable::Row& row) const
{
    return row.key.contains(m_ui->filter->text().trimmed(), Qt::CaseInsensitive);
}

void AccountsPage::showOwners()
{
    if (!m_tables.config)
        return;
    const bool listsQos = m_ui->qosTab->isChecked();
    const auto& qos = m_tables.config->accounting.qos;
    std::vector<CellTable::Row> rows;
    m_listedOwners.clear();
    for (std::size_t index = 0; index < (listsQos ? qos.size() : m_tables.shares.size()); ++index) {
        if (auto row = listsQos ? m_tables.qosRow(qos[index]) : m_tables.shareRow(index); passesFilter(row)) {
            rows.push_back(std::move(row));
            m_listedOwners.push_back(index);
        }
    }
    const bool hasNothing = m_tables.shares.size() <= 1 && qos.empty();
    m_ui->emptyHint->setText(tr("This cluster has no accounts, and no jobs whose users could be listed."));
    m_ui->emptyHint->setVisible(hasNothing);
    m_ui->splitter->setVisible(!hasNothing);
    displayKeepingSelection(*m_ui->owners, m_owners, listsQos ? m_tables.qosHeadings() : m_tables.shareHeadings(),
                            std::move(rows));
    showLimits();
}

void AccountsPage::showLimits()
{
    const auto* share = selectedShare();
    const auto* qos = selectedQos();
    std::vector<CellTable::Row> rows;
    m_listedLimits.clear();
    for (std::size_t index = 0; index < m_tables.limits.size(); ++index) {
        const auto& limit = m_tables.limits[index];
        auto row = AccountTables::limitRow(limit);
        if (share != nullptr ? AccountTables::concerns(limit, *share)
            : qos != nullptr ? limit.owner.qos == qos->name
                             : passesFilter(row)) {
            rows.push_back(std::move(row));
            m_listedLimits.push_back(index);
        }
    }
    const auto owner = share != nullptr ? (share->user.empty() ? share->account : share->user)
                       : qos != nullptr ? qos->name
                                        : "";
    m_ui->limitsTitle->setText(owner.empty() ? tr("Limits") : tr("Limits of %1").arg(toQString(owner)));
    const bool isEnforced = m_tables.config && m_tables.config->accounting.enforceLimits;
    m_ui->limitsNote->setText(rows.empty() ? tr("There are none.")
                              : isEnforced ? QString()
                                           : tr("AccountingStorageEnforce doesn't enforce them."));
    m_ui->allLimits->setVisible(!owner.empty());
    displayKeepingSelection(*m_ui->limits, m_limits, AccountTables::limitHeadings(), std::move(rows));
    updateButtons();
}

void AccountsPage::updateButtons()
{
    const bool offersChanges = session().offersAdministration();
    for (auto* button : {m_ui->add, m_ui->changeLimit})
        button->setVisible(offersChanges);
    const auto actions = limitActions();
    const auto obstacle = actions.empty() ? QString() : actions.front().obstacle;
    m_ui->changeLimit->setEnabled(!actions.empty() && obstacle.isEmpty());
    m_ui->changeLimit->setToolTip(obstacle);
}

const Share* AccountsPage::selectedShare() const
{
    const auto row = m_ui->qosTab->isChecked() ? std::nullopt : selectedRowOf(*m_ui->owners);
    return row ? &m_tables.shares.at(m_listedOwners.at(m_owners.sourceOf(*row))) : nullptr;
}

const Qos* AccountsPage::selectedQos() const
{
    const auto row = m_ui->qosTab->isChecked() ? selectedRowOf(*m_ui->owners) : std::nullopt;
    return row ? &m_tables.config->accounting.qos.at(m_listedOwners.at(m_owners.sourceOf(*row))) : nullptr;
}

const LimitUse* AccountsPage::selectedLimit() const
{
    const auto row = selectedRowOf(*m_ui->limits);
    return row ? &m_tables.limits.at(m_listedLimits.at(m_limits.sourceOf(*row))) : nullptr;
}

ClusterActions::Actions AccountsPage::ownerActions() const
{
    if (const auto* share = selectedShare())
        return clusterActions().forAssociation(
            {.account = share->account, .user = share->user, .partition = share->partition});
    return selectedQos() != nullptr ? clusterActions().forQos(*selectedQos()) : ClusterActions::Actions();
}

ClusterActions::Actions AccountsPage::limitActions() const
{
    return selectedLimit() != nullptr ? clusterActions().forLimit(*selectedLimit()) : ClusterActions::Actions();
}

} // namespace toroid
