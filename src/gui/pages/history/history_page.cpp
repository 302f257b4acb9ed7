// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/history/history_page.h"

#include "gui/kit/page_ids.h"
#include "gui/session/selection.h"
#include "gui/session/wording.h"
#include "ui_history_page.h"

#include <QMenu>
#include <QScrollBar>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr int maxListedRows = 2000;
constexpr std::array finalStates{JobState::Completed, JobState::Failed,      JobState::Cancelled, JobState::Timeout,
                                 JobState::NodeFail,  JobState::OutOfMemory, JobState::Preempted, JobState::Requeued,
                                 JobState::Deadline,  JobState::BootFail,    JobState::Unknown};

} // namespace

PageInfo historyPageInfo()
{
    return {
        .id = pageId::history,
        .title = HistoryPage::tr("History"),
        .icon = "history",
        .create = createPage<HistoryPage>,
    };
}

HistoryPage::HistoryPage(const PageContext& context)
    : Page(context)
    , m_ui(setUpForm<Ui::HistoryPage>(this))
    , m_spanSelector(m_ui->span, unlimited)
    , m_runs(session())
    , m_export(session(), this)
    , m_figuresTask(session().worker())
    , m_tableTask(session().worker())
    , m_throttle(700ms, [this] { readCurrentTab(); })
{
    for (const auto state : finalStates)
        m_ui->state->addItem(Wording::state(state));
    setUpTables();
    setUpExports();
    connect(&session(), &Session::clusterChanged, this, &HistoryPage::clearSearch);
    for (const auto* tab : m_ui->tabs->findChildren<QToolButton*>())
        connect(tab, &QToolButton::clicked, this, &HistoryPage::readCurrentTab);
    for (const auto* edit : {m_ui->search, m_ui->user, m_ui->account, m_ui->partition})
        connect(edit, &QLineEdit::textChanged, this, &HistoryPage::readCurrentTab);
    for (const auto* box : {m_ui->span, m_ui->state})
        connect(box, &QComboBox::currentIndexChanged, this, &HistoryPage::readCurrentTab);
}

HistoryPage::~HistoryPage() = default;

void HistoryPage::setTableFilter(const TableFilter& filter)
{
    if (auto* tab = m_ui->tabs->findChild<QToolButton*>(filter.scope))
        tab->click();
}

void HistoryPage::setUpTables()
{
    auto* runs = m_ui->runs;
    // Clear the selection before the view handles the removal, because the view would select a neighbouring row.
    connect(&m_runs, &RunsModel::rowsAboutToBeRemoved, runs, [runs] { runs->selectionModel()->clear(); });
    runs->display(&m_runs);
    runs->enableColumnMenu();
    runs->sortByColumn(static_cast<int>(JobSearch::Order::Ended), Qt::DescendingOrder);
    runs->setSortingEnabled(true);
    connect(runs->verticalScrollBar(), &QScrollBar::valueChanged, &m_runs, &RunsModel::loadAround);
    connect(&m_runs, &RunsModel::loaded, this, &HistoryPage::showRuns);
    connect(&m_runs, &RunsModel::failed, this, context().showError);
    connect(&selection(), &Selection::changed, this, &HistoryPage::showSelection);
    connect(runs->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selectedRows) {
                const auto* run = selectedRows.isEmpty() ? nullptr : m_runs.runAt(selectedRows.front().top());
                if (run != nullptr && run->userFacingId() != selection().reference(session().state()))
                    selection().selectJob(run->userFacingId(), session().state());
            });
    connect(runs, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const auto* run = m_runs.runAt(index.row()))
            pauseAndSeek(run->started.value_or(run->submitted));
    });

    m_ui->list->display(&m_textTable);
    connect(m_ui->list, &QTableView::activated, this,
            [this](const QModelIndex& index) { pauseAndSeek(m_textTable.table().rows[index.row()].time); });
}

void HistoryPage::setUpExports()
{
    using enum HistoryExport::Kind;
    auto* menu = new QMenu(this);
    for (const auto kind : {Csv, Swf, Png, Pdf, Report})
        menu->addAction(tr("%1…").arg(HistoryExport::titleOf(kind)), this,
                        [this, kind] { m_export.askAndWrite(kind, search()); });
    m_ui->actions->setMenu(menu);
    connect(&m_export, &HistoryExport::finished, this, [this](const QString& message, bool succeeded) {
        if (succeeded)
            m_ui->summary->setText(message);
        else
            context().showError(message);
    });
}

JobSearch HistoryPage::search() const
{
    const auto trimmedText = [](const QLineEdit* edit) { return edit->text().trimmed().toStdString(); };
    // The first item stands for any state.
    const int stateItem = m_ui->state->currentIndex();
    return {m_spanSelector.spanIn(*session().snapshot()),
            trimmedText(m_ui->search),
            trimmedText(m_ui->user),
            trimmedText(m_ui->account),
            trimmedText(m_ui->partition),
            stateItem > 0 ? std::optional(finalStates.at(stateItem - 1)) : std::nullopt};
}

void HistoryPage::readCurrentTab()
{
    m_spanSelector.setBookmarkItems(session().snapshot()->bookmarks);
    const bool isAboutJobs = m_ui->jobsTab->isChecked() || m_ui->chartsTab->isChecked();
    for (auto* filter : std::initializer_list<QWidget*>{m_ui->user, m_ui->account, m_ui->partition, m_ui->state})
        filter->setVisible(isAboutJobs);
    const auto jobSearch = search();
    if (m_ui->jobsTab->isChecked()) {
        m_runs.search(jobSearch);
    } else if (m_ui->chartsTab->isChecked()) {
        const auto readFigures = [jobSearch, config = session().state().config](Database& history) {
            return HistoryFigures::read(history, jobSearch, *config);
        };
        m_figuresTask.runAfterCurrent(session().reading<HistoryFigures>(readFigures),
                                      std::bind_front(&HistoryPage::showFigures, this));
    } else {
        const auto readRows = m_ui->eventsTab->isChecked()  ? TextTable::ofStateChanges
                              : m_ui->auditTab->isChecked() ? TextTable::ofAuditLog
                                                            : TextTable::ofDifferences;
        const auto readTable = [readRows, jobSearch](Database& history) {
            return readRows(history, {jobSearch.ended, jobSearch.text, maxListedRows});
        };
        m_tableTask.runAfterCurrent(session().reading<TextTable>(readTable),
                                    std::bind_front(&HistoryPage::showTextTable, this));
    }
}

void HistoryPage::showView(QWidget* view, bool isEmpty, const QString& summary)
{
    m_ui->emptyHint->setText(m_ui->changesTab->isChecked()
                                 ? tr("Nothing differs between the two moments. Choose a longer span, or a bookmark.")
                                 : tr("Nothing is found up to the moment on the time bar. Choose a longer span or a "
                                      "later moment, or clear the search."));
    m_ui->views->setCurrentWidget(isEmpty ? m_ui->emptyHint : view);
    m_ui->summary->setText(isEmpty ? QString() : summary);
}

void HistoryPage::clearSearch()
{
    for (auto* edit : {m_ui->search, m_ui->user, m_ui->account, m_ui->partition})
        edit->clear();
    m_ui->state->setCurrentIndex(0);
}

/// Highlights the selected job's row. This is needed after each load too, because sorting and loading move the rows.
void HistoryPage::showSelection()
{
    auto* runs = m_ui->runs;
    const auto job = selection().reference(session().state());
    const auto row = job ? m_runs.rowOf(*job, runs->currentIndex().row()) : std::nullopt;
    if (!row) {
        runs->clearSelection();
    } else if (!runs->selectionModel()->isRowSelected(*row)) {
        runs->setAutoScroll(false);
        runs->selectRow(*row);
        runs->setAutoScroll(true);
    }
}

void HistoryPage::showRuns()
{
    showSelection();
    if (m_ui->jobsTab->isChecked())
        showView(m_ui->runs, m_runs.rowCount() == 0,
                 tr("%Ln finished job(s). Double-click one to go to its start.", nullptr, m_runs.rowCount()));
}

void HistoryPage::showFigures(const Result<HistoryFigures>& figures)
{
    if (!figures) {
        context().showError(toQString(figures.error().message()));
    } else if (m_ui->chartsTab->isChecked()) {
        showView(m_ui->charts, /*isEmpty=*/false, figures->summary);
        for (int position = 0; auto* chart : {m_ui->utilisation, m_ui->waitBySize, m_ui->byUser, m_ui->queue,
                                              m_ui->timeUse, m_ui->byAccount})
            chart->display(figures->figures.at(position++));
    }
}

void HistoryPage::showTextTable(const Result<TextTable>& table)
{
    if (!table) {
        context().showError(toQString(table.error().message()));
    } else if (!m_ui->jobsTab->isChecked() && !m_ui->chartsTab->isChecked()) {
        m_textTable.display(*table);
        const int count = m_textTable.rowCount();
        showView(
            m_ui->list, count == 0,
            count == maxListedRows
                ? tr("Only %Ln row(s) are shown. Search, or choose a shorter span, for the others.", nullptr, count)
            : m_ui->changesTab->isChecked() ? tr("%Ln difference(s).", nullptr, count)
                                            : tr("%Ln row(s). Double-click one to go to its moment.", nullptr, count));
    }
}

void HistoryPage::pauseAndSeek(std::optional<Time> time)
{
    if (!time)
        return;
    session().setPlaying(false);
    session().seek(*time);
}

} // namespace toroid
