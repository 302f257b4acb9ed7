// SPDX-License-Identifier: GPL-3.0-only
#include "app/jobs_page.h"

#include "app/badge.h"
#include "app/look.h"
#include "models/theme.h"
#include "models/wording.h"
#include "ui_jobs_page.h"

#include <QMenu>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr int mostFinishedJobs = 5000;

class StateDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        const auto state = static_cast<JobState>(index.data(JobsModel::JobStateRole).toInt());
        Badge::paint(*painter, option.rect.adjusted(3, 0, 0, 0), index.data().toString(),
                     Theme::instance().colourOf(state));
    }
};

JobId jobAt(const QModelIndex& index)
{
    return index.data(JobsModel::JobIdRole).toUInt();
}

} // namespace

JobsPage::JobsPage(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent)
    : Page(session, parent)
    , m_ui(std::make_unique<Ui::JobsPage>())
    , m_selection(selection)
    , m_actions(actions)
    , m_throttle(250ms, [this] { readRows(); })
{
    m_ui->setupUi(this);
    setUpTable();
    for (const auto* button : {m_ui->active, m_ui->running, m_ui->waiting, m_ui->finished})
        connect(button, &QToolButton::clicked, this, &JobsPage::changeScope);
    connect(m_ui->filter, &QLineEdit::textChanged, this,
            [this](const QString& text) { updateRows([&] { m_sorted.setFilterFixedString(text); }); });
    connect(m_ui->table, &QTableView::customContextMenuRequested, this, &JobsPage::showMenu);
    connect(m_ui->table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const auto* selected = m_ui->table->selectionModel();
        if (!m_updating && selected->hasSelection())
            m_selection.select(jobAt(selected->selection().last().topLeft()));
    });
    connect(&selection, &Selection::changed, this, &JobsPage::showSelection);
}

JobsPage::~JobsPage() = default;

void JobsPage::setUpTable()
{
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(JobsModel::SortRole);
    m_sorted.setFilterKeyColumn(-1);
    m_sorted.setFilterCaseSensitivity(Qt::CaseInsensitive);

    auto* table = m_ui->table;
    table->setFont(look::literalFont());
    table->setModel(&m_sorted);
    table->setItemDelegateForColumn(JobsModel::State, new StateDelegate(table));
    table->sortByColumn(JobsModel::State, Qt::AscendingOrder);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setHighlightSections(false);

    // Fitting columns to their contents would read every row.
    constexpr std::array digitsByColumn{5, 11, 8, 9, 7, 9, 9, 9};
    for (int column = 0; column < std::ssize(digitsByColumn); ++column)
        table->setColumnWidth(column, digitsByColumn[column] * fontMetrics().horizontalAdvance(u'0') + 16);
}

void JobsPage::changeScope()
{
    if (m_ui->finished->isChecked())
        m_ui->table->sortByColumn(JobsModel::Id, Qt::DescendingOrder);
    else
        m_ui->table->sortByColumn(JobsModel::State, Qt::AscendingOrder);
    readRows();
}

void JobsPage::readRows()
{
    if (m_ui->finished->isChecked()) {
        session().readFinishedJobs({.limit = mostFinishedJobs}, this, [this](std::vector<JobRecord> records) {
            if (m_ui->finished->isChecked())
                updateRows([&] { m_model.showRecords(session().snapshot(), std::move(records)); });
        });
        return;
    }
    std::vector<JobState> states;
    if (!m_ui->waiting->isChecked())
        states.push_back(JobState::Running);
    if (!m_ui->running->isChecked())
        states.push_back(JobState::Pending);
    updateRows([&] { m_model.showJobs(session().snapshot(), states); });
}

void JobsPage::updateRows(const std::function<void()>& change)
{
    const QScopedValueRollback updating(m_updating, true);
    change();
    showSelection();
    showCount();
}

void JobsPage::showCount()
{
    const int shown = m_sorted.rowCount();
    const int all = m_model.rowCount();
    const bool cutOff = m_ui->finished->isChecked() && all == mostFinishedJobs;
    const auto total = cutOff ? tr("the last %1").arg(Wording::number(all)) : Wording::number(all);
    m_ui->count->setText(shown < all ? tr("%1 of %2").arg(Wording::number(shown), total) : total);

    m_ui->table->setVisible(shown > 0);
    m_ui->emptyHint->setVisible(shown == 0);
    if (all > 0)
        m_ui->emptyHint->setText(tr("No job matches the filter."));
    else if (m_ui->finished->isChecked())
        m_ui->emptyHint->setText(tr("No job has finished yet.\nPress play to let time pass."));
    else
        m_ui->emptyHint->setText(tr("There are no such jobs at this moment.\nSubmit one, or move the time bar."));
}

void JobsPage::showSelection()
{
    const auto job = m_selection.job();
    const auto rows = m_ui->table->selectionModel()->selectedRows();
    if (job && std::ranges::count(rows, *job, jobAt) > 0)
        return;
    const QScopedValueRollback updating(m_updating, true);
    m_ui->table->clearSelection();
    if (const auto index = job ? m_sorted.mapFromSource(m_model.indexOf(*job)) : QModelIndex(); index.isValid())
        m_ui->table->selectionModel()->setCurrentIndex(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
}

void JobsPage::showMenu(QPoint at)
{
    std::vector<JobId> ids;
    std::ranges::transform(m_ui->table->selectionModel()->selectedRows(), std::back_inserter(ids), jobAt);
    const auto actions = m_actions.forJobs(ids);
    if (actions.empty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& action : actions)
        menu->addAction(action.text, this, action.trigger);
    menu->popup(m_ui->table->viewport()->mapToGlobal(at));
}

} // namespace toroid
