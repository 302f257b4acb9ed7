// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/history/runs_model.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

constexpr int loadedRowCount = 600;
constexpr int prefetchMargin = loadedRowCount / 3;

using Order = JobSearch::Order;

} // namespace

RunsModel::RunsModel(Session& session, QObject* parent)
    : TableModel(parent)
    , m_session(session)
    , m_task(session.worker())
{
    // The columns are in the order of JobSearch::Order.
    setHeadings({
        {"id", tr("Job"), 8, Heading::Number},
        {"name", tr("Name"), 12},
        {"user", tr("User"), 8},
        {"account", tr("Account"), 9},
        {"partition", tr("Partition"), 8, Heading::Text, false},
        {"state", tr("State"), 11},
        {"nodes", tr("Nodes"), 6, Heading::Number},
        {"cpus", tr("CPUs"), 7, Heading::Number},
        {"submitted", tr("Submitted"), 12, Heading::Text, false},
        {"wait", tr("Waited"), 10, Heading::Number},
        {"elapsed", tr("Ran"), 10, Heading::Number},
        {"limit", tr("Limit"), 10, Heading::Number, false},
        {"ended", tr("Ended"), 11},
    });
}

void RunsModel::search(JobSearch search)
{
    search.order = m_search.order;
    search.descending = m_search.descending;
    m_search = std::move(search);
    load(/*recount=*/true);
}

void RunsModel::sort(int column, Qt::SortOrder order)
{
    m_search.order = static_cast<Order>(std::max(column, 0));
    m_search.descending = order == Qt::DescendingOrder;
    if (m_loadedRange.total > 0)
        load(/*recount=*/true);
}

void RunsModel::loadAround(int row)
{
    const int first = std::max(0, row - prefetchMargin);
    if (std::abs(first - m_firstRequestedRow) < prefetchMargin / 2)
        return;
    m_firstRequestedRow = first;
    load(/*recount=*/m_search != m_loadedRange.search);
}

void RunsModel::load(bool recount)
{
    const auto readRange =
        m_session.reading<RunRange>([recount, range = RunRange{m_search, m_loadedRange.total, m_firstRequestedRow}](
                                        Database& history) mutable -> Result<RunRange> {
            if (recount)
                range.total = static_cast<int>(TRY(countRuns(history, range.search)));
            range.first = std::clamp(range.total - loadedRowCount, 0, range.first);
            range.runs = TRY(readRuns(history, range.search, range.first, loadedRowCount));
            return range;
        });
    m_task.runAfterCurrent(readRange, std::bind_front(&RunsModel::applyRange, this));
}

/// Rows are added and removed at the end instead of resetting the model, so that the view keeps its scroll position
/// while the clock runs.
void RunsModel::applyRange(const Result<RunRange>& range)
{
    if (!range) {
        emit failed(toQString(range.error().message()));
        return;
    }
    const int oldRowCount = m_loadedRange.total;
    if (range->total > oldRowCount)
        beginInsertRows({}, oldRowCount, range->total - 1);
    else if (range->total < oldRowCount)
        beginRemoveRows({}, range->total, oldRowCount - 1);
    m_loadedRange = *range;
    if (m_loadedRange.total > oldRowCount)
        endInsertRows();
    else if (m_loadedRange.total < oldRowCount)
        endRemoveRows();
    // Repaint the rows. Their data has been replaced above, so there is nothing left to change.
    update(/*sameRows=*/true, [] {});
    emit loaded();
}

const JobRecord* RunsModel::runAt(int row) const
{
    const int index = row - m_loadedRange.first;
    return index >= 0 && index < std::ssize(m_loadedRange.runs) ? &m_loadedRange.runs[index] : nullptr;
}

std::optional<int> RunsModel::rowOf(const JobReference& job, int preferredRow) const
{
    if (const auto* run = runAt(preferredRow); run != nullptr && run->userFacingId() == job)
        return preferredRow;
    const auto matchingRun = std::ranges::find(m_loadedRange.runs, job, &JobRecord::userFacingId);
    if (matchingRun == m_loadedRange.runs.end())
        return std::nullopt;
    return m_loadedRange.first + static_cast<int>(matchingRun - m_loadedRange.runs.begin());
}

QString RunsModel::text(int row, int column) const
{
    const auto* run = runAt(row);
    if (run == nullptr)
        return {};
    // A finished run's times don't depend on the present.
    const Time unusedNow{};
    switch (static_cast<Order>(column)) {
    case Order::Id: return toQString(run->label());
    case Order::Name: return toQString(run->name);
    case Order::User: return toQString(run->user);
    case Order::Account: return toQString(run->account);
    case Order::Partition: return toQString(run->partition);
    case Order::State: return Wording::state(run->state);
    case Order::Nodes: return Wording::number(run->computeNodes);
    case Order::Cpus: return Wording::number(run->cpus);
    case Order::Submitted: return Wording::moment(run->submitted);
    case Order::Wait: return Wording::duration(run->waited(unusedNow));
    case Order::Elapsed: return run->started ? Wording::duration(run->elapsed(unusedNow)) : QString();
    case Order::Limit: return Wording::duration(run->timeLimit);
    case Order::Ended: return Wording::moment(run->ended);
    }
    return {};
}

QColor RunsModel::badgeColour(int row, int column) const
{
    const auto* run = static_cast<Order>(column) == Order::State ? runAt(row) : nullptr;
    return run != nullptr ? Theme::instance().colourOf(run->state) : QColor();
}

} // namespace toroid
