// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/history/runs_model.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

constexpr int heldRows = 600;
constexpr int prefetchMargin = heldRows / 3;

using Order = JobSearch::Order;

} // namespace

RunsModel::RunsModel(Session& session, QObject* parent)
    : TableModel(parent)
    , m_session(session)
    , m_inquiry(session, [this](const Result<Stretch>& stretch) { take(stretch); })
{
    // One for each JobSearch::Order.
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
    search.order = m_wanted.order;
    search.descending = m_wanted.descending;
    m_wanted = std::move(search);
    ask(true);
}

void RunsModel::sort(int column, Qt::SortOrder order)
{
    m_wanted.order = static_cast<Order>(std::max(column, 0));
    m_wanted.descending = order == Qt::DescendingOrder;
    if (m_held.total > 0)
        ask(true);
}

void RunsModel::lookAt(int row)
{
    const int first = std::max(0, row - prefetchMargin);
    if (std::abs(first - m_wantedFirst) < prefetchMargin / 2)
        return;
    m_wantedFirst = first;
    ask(m_wanted != m_held.search);
}

void RunsModel::ask(bool counts)
{
    m_inquiry.ask(m_session.reading<Stretch>([counts, stretch = Stretch{m_wanted, m_held.total, m_wantedFirst}](
                                                 Database& history) mutable -> Result<Stretch> {
        if (counts)
            stretch.total = static_cast<int>(TRY(countRuns(history, stretch.search)));
        stretch.first = std::clamp(stretch.total - heldRows, 0, stretch.first);
        stretch.runs = TRY(readRuns(history, stretch.search, stretch.first, heldRows));
        return stretch;
    }));
}

/// Rows are added and removed at the end, so that a playing clock doesn't throw the view back to the top.
void RunsModel::take(const Result<Stretch>& stretch)
{
    if (!stretch) {
        emit failed(toQString(stretch.error().message()));
        return;
    }
    const int before = m_held.total;
    if (stretch->total > before)
        beginInsertRows({}, before, stretch->total - 1);
    else if (stretch->total < before)
        beginRemoveRows({}, stretch->total, before - 1);
    m_held = *stretch;
    if (m_held.total > before)
        endInsertRows();
    else if (m_held.total < before)
        endRemoveRows();
    update(true, [] {});
    emit answered();
}

const JobRecord* RunsModel::runAt(int row) const
{
    const int place = row - m_held.first;
    return place >= 0 && place < std::ssize(m_held.runs) ? &m_held.runs[place] : nullptr;
}

std::optional<int> RunsModel::rowOf(const JobReference& job, int preferred) const
{
    if (const auto* run = runAt(preferred); run != nullptr && run->reference() == job)
        return preferred;
    const auto found = std::ranges::find(m_held.runs, job, &JobRecord::reference);
    if (found == m_held.runs.end())
        return std::nullopt;
    return m_held.first + static_cast<int>(found - m_held.runs.begin());
}

QString RunsModel::text(int row, int column) const
{
    const auto* run = runAt(row);
    if (run == nullptr)
        return {};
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
    case Order::Wait: return Wording::duration(run->waited({}));
    case Order::Elapsed: return run->started ? Wording::duration(run->elapsed({})) : QString();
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
