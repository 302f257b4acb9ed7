// SPDX-License-Identifier: GPL-3.0-only
#include "models/jobs_model.h"

#include "models/wording.h"

namespace toroid {
namespace {

/// Beyond this many separate changes, as after a jump in time, one reset is quicker.
constexpr int mostRowChanges = 64;

bool isNumeric(int column)
{
    return column == JobsModel::Id || (column >= JobsModel::Size && column <= JobsModel::Limit);
}

int alignmentOf(int column)
{
    return (Qt::AlignVCenter | (isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

void JobsModel::showJobs(SnapshotPtr snapshot, const std::vector<JobState>& states)
{
    std::vector<Row> rows;
    for (const auto* job : snapshot->state.jobs.all()) {
        if (std::ranges::count(states, job->state) > 0)
            rows.push_back({{job->id, job->submitted}, job, std::nullopt});
    }
    replaceRows(std::move(snapshot), std::move(rows));
}

void JobsModel::showRecords(SnapshotPtr snapshot, std::vector<JobRecord> records)
{
    std::vector<Row> rows;
    rows.reserve(records.size());
    for (auto& record : records)
        rows.push_back({{record.id, record.submitted}, nullptr, std::move(record)});
    std::ranges::stable_sort(rows, {}, &Row::key);
    replaceRows(std::move(snapshot), std::move(rows));
}

void JobsModel::replaceRows(SnapshotPtr snapshot, std::vector<Row> rows)
{
    // Old rows point into the old snapshot, and views read them until the last has gone.
    const auto oldSnapshot = std::exchange(m_snapshot, std::move(snapshot));
    const auto oldEnd = [&] { return static_cast<int>(m_rows.size()); };
    const int newEnd = static_cast<int>(rows.size());

    int changes = 0;
    for (int row = 0; (row < oldEnd() || row < newEnd) && changes < mostRowChanges;) {
        int gone = row;
        while (gone < oldEnd() && (row == newEnd || m_rows[gone].key < rows[row].key))
            ++gone;
        int come = row;
        while (come < newEnd && (row == oldEnd() || rows[come].key < m_rows[row].key))
            ++come;

        if (gone > row) {
            beginRemoveRows({}, row, gone - 1);
            m_rows.erase(m_rows.begin() + row, m_rows.begin() + gone);
            endRemoveRows();
        } else if (come > row) {
            beginInsertRows({}, row, come - 1);
            m_rows.insert(m_rows.begin() + row, rows.begin() + row, rows.begin() + come);
            endInsertRows();
        }
        changes += gone > row || come > row ? 1 : 0;
        row = gone > row ? row : std::max(come, row + 1);
    }

    const bool resets = changes >= mostRowChanges;
    if (resets)
        beginResetModel();
    m_rows = std::move(rows);
    if (resets)
        endResetModel();
    else if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(newEnd - 1, ColumnCount - 1));
    emit headerDataChanged(Qt::Horizontal, Size, Size);
}

QModelIndex JobsModel::indexOf(JobId id) const
{
    const auto after = std::ranges::upper_bound(m_rows, id, {}, [](const Row& row) { return row.key.first; });
    const bool found = after != m_rows.begin() && std::prev(after)->key.first == id;
    return found ? index(static_cast<int>(after - m_rows.begin()) - 1, 0) : QModelIndex();
}

int JobsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int JobsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

const JobRecord& JobsModel::recordAt(int row) const
{
    auto& record = m_rows[row].record;
    return record ? *record : record.emplace(recordOf(*m_rows[row].job, m_snapshot->state));
}

QString JobsModel::text(int row, Column column) const
{
    const auto& record = recordAt(row);
    const auto now = m_snapshot->state.now;
    switch (column) {
    case Id: return QString::number(record.id);
    case Name: return toQString(record.name);
    case User: return toQString(record.user);
    case State: return Wording::state(record.state);
    case Size: return Wording::number(record.computeNodes);
    case Waited: return Wording::duration(record.waited(now));
    case Ran: return record.started ? Wording::duration(record.elapsed(now)) : QString();
    case Limit: return Wording::duration(record.timeLimit);
    default: break;
    }
    const auto* job = m_rows[row].job;
    return job != nullptr && job->isPending() ? Wording::shortReason(job->reason) : toQString(record.nodeList);
}

QVariant JobsModel::sortKey(int row, Column column) const
{
    const auto& record = recordAt(row);
    const auto now = m_snapshot->state.now;
    switch (column) {
    case Id: return record.id;
    case State: return record.state == JobState::Running ? -1 : static_cast<int>(record.state);
    case Size: return record.computeNodes;
    case Waited: return static_cast<qlonglong>(record.waited(now).count());
    case Ran: return static_cast<qlonglong>(record.elapsed(now).count());
    case Limit: return static_cast<qlonglong>(record.timeLimit.count());
    default: return text(row, column);
    }
}

QVariant JobsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto column = static_cast<Column>(index.column());
    switch (role) {
    case Qt::DisplayRole: return text(index.row(), column);
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case SortRole: return sortKey(index.row(), column);
    case JobIdRole: return m_rows[index.row()].key.first;
    case JobStateRole: return static_cast<int>(recordAt(index.row()).state);
    default: return {};
    }
}

QVariant JobsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const QStringList titles{tr("Job"),
                             tr("Name"),
                             tr("User"),
                             tr("State"),
                             m_snapshot ? Wording::sizeUnit(*m_snapshot->state.config) : tr("Size"),
                             tr("Waited"),
                             tr("Ran"),
                             tr("Limit"),
                             tr("Nodes or reason")};
    return titles.value(section);
}

} // namespace toroid
