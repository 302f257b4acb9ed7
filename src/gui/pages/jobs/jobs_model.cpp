// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/jobs/jobs_model.h"

#include "base/fraction.h"
#include "cluster/run_usage.h"
#include "cluster/tracked_resources.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <set>

namespace toroid {
namespace {

/// If more ranges of rows than this are inserted or removed, as after a jump in time, one model reset is faster.
constexpr int maxRowChanges = 64;

/// Sorts running jobs first, then suspended jobs, then the rest.
int stateSortRank(JobState state)
{
    return state == JobState::Running || state == JobState::Configuring ? -2
           : state == JobState::Suspended                               ? -1
                                                                        : static_cast<int>(state);
}

Counts gresIn(const Counts& tres)
{
    Counts gres;
    for (const auto& [name, amount] : tres.items) {
        if (name.starts_with(gresTresPrefix))
            gres.add(name.substr(gresTresPrefix.size()), amount);
    }
    return gres;
}

} // namespace

JobsModel::JobsModel(QObject* parent)
    : TableModel(parent)
{
    updateHeadings({});
}

void JobsModel::updateHeadings(const ClusterConfig& config)
{
    using enum Heading::Kind;
    const bool sharesNodes = config.select.sharesNodes();
    setHeadings({
        {"id", tr("Job"), 6, Number},
        {"name", tr("Name"), 11},
        {"user", tr("User"), 7},
        {"account", tr("Account"), 9, Text, false},
        {"qos", tr("QOS"), 7, Text, false},
        {"partition", tr("Partition"), 8, Text, config.partitions.size() > 1},
        {"state", tr("State"), 9},
        {"priority", tr("Priority"), 11, Number, false},
        {"size", Wording::sizeUnit(config), 6, Number, !sharesNodes},
        {"cpus", tr("CPUs"), 6, Number, sharesNodes},
        {"gpus", tr("GPUs"), 5, Number, contains(config.gresTypes, "gpu")},
        {"memory", tr("Memory"), 8, Number, false},
        {"gres", tr("GRES"), 11, Text, false},
        {"submitted", tr("Submitted"), 11, Number, false},
        {"start", tr("Start"), 11, Number, false},
        {"waited", tr("Waited"), 9, Number, config.partitions.size() <= 1},
        {"ran", tr("Ran"), 9, Number},
        {"limit", tr("Limit"), 9, Number},
        {"reservation", tr("Reservation"), 10, Text, false},
        {"comment", tr("Comment"), 14, Text, false},
        {"where", tr("Nodes or reason"), 14},
    });
}

void JobsModel::showJobs(SnapshotPtr snapshot, const std::vector<JobState>& states, Arrays arrays)
{
    const auto& state = snapshot->state;
    std::vector<Row> rows;
    rows.reserve(state.jobs.size());
    std::set<JobId> foldedArrays;
    for (const auto& [id, tasks] : state.index.arrays) {
        if (arrays != Arrays::Folded || tasks.size() < 2)
            continue;
        auto array = std::make_shared<const FoldedArray>(FoldedArray::of(tasks, states, state));
        if (array->listedTasks.size() < 2)
            continue;
        const auto& task = state.job(std::ranges::min(
            array->listedTasks, {}, [&](JobId taskId) { return stateSortRank(state.job(taskId).state); }));
        rows.push_back({{{id, std::nullopt}, Time()}, &task, nullptr, std::move(array)});
        foldedArrays.insert(id);
    }
    for (const auto* job : state.jobs.all()) {
        if (std::ranges::count(states, job->state) > 0
            && !(job->arrayTask && foldedArrays.contains(job->arrayTask->arrayId)))
            rows.push_back({{{job->userFacingId().id, job->userFacingId().arrayIndex}, job->submitted}, job});
    }
    replaceRows(std::move(snapshot), std::move(rows));
}

void JobsModel::showRecords(SnapshotPtr snapshot, std::vector<JobRecord> records)
{
    std::vector<Row> rows;
    rows.reserve(records.size());
    for (auto& record : records)
        rows.push_back({{{record.id, record.details.arrayIndex}, record.submitted},
                        nullptr,
                        std::make_shared<JobRecord>(std::move(record))});
    replaceRows(std::move(snapshot), std::move(rows));
}

void JobsModel::replaceRows(SnapshotPtr snapshot, std::vector<Row> rows)
{
    if (!std::ranges::is_sorted(rows, {}, &Row::key))
        std::ranges::stable_sort(rows, {}, &Row::key);
    // Keep the old snapshot alive: the old rows point into it, and views read them until all are replaced.
    const auto oldSnapshot = std::exchange(m_snapshot, std::move(snapshot));
    const auto oldRowCount = [&] { return static_cast<int>(m_rows.size()); };
    const int newRowCount = static_cast<int>(rows.size());

    // Both lists are sorted by key, so walk them together, and remove or insert each range of rows that differs.
    int changedRanges = 0;
    for (int row = 0; (row < oldRowCount() || row < newRowCount) && changedRanges < maxRowChanges;) {
        int removedEnd = row;
        while (removedEnd < oldRowCount() && (row == newRowCount || m_rows[removedEnd].key < rows[row].key))
            ++removedEnd;
        int insertedEnd = row;
        while (insertedEnd < newRowCount && (row == oldRowCount() || rows[insertedEnd].key < m_rows[row].key))
            ++insertedEnd;

        if (removedEnd > row) {
            beginRemoveRows({}, row, removedEnd - 1);
            m_rows.erase(m_rows.begin() + row, m_rows.begin() + removedEnd);
            endRemoveRows();
        } else if (insertedEnd > row) {
            beginInsertRows({}, row, insertedEnd - 1);
            m_rows.insert(m_rows.begin() + row, rows.begin() + row, rows.begin() + insertedEnd);
            endInsertRows();
        }
        changedRanges += removedEnd > row || insertedEnd > row ? 1 : 0;
        row = removedEnd > row ? row : std::max(insertedEnd, row + 1);
    }

    const bool rowsNowMatch = changedRanges < maxRowChanges;
    update(rowsNowMatch, [&] {
        m_rows = std::move(rows);
        m_cachedJob = nullptr;
    });
    updateHeadings(*m_snapshot->state.config);
}

void JobsModel::select(int row, Selection& selection) const
{
    selection.selectJob(recordAt(row).userFacingId(), m_snapshot->state);
    if (isFolded(row))
        selection.extendTo(jobsAt(row), {});
}

void JobsModel::selectSeveral(const std::vector<int>& rows, Selection& selection) const
{
    std::vector<JobId> jobs;
    for (const int row : rows)
        std::ranges::copy(jobsAt(row), std::back_inserter(jobs));
    selection.extendTo(std::move(jobs), {});
}

std::vector<JobId> JobsModel::jobsAt(int row) const
{
    return isFolded(row)           ? m_rows[row].array->listedTasks
           : jobAt(row) != nullptr ? std::vector{jobAt(row)->id}
                                   : std::vector<JobId>();
}

std::vector<int> JobsModel::rowsOf(const Selection& selection) const
{
    const auto reference = m_snapshot ? selection.reference(m_snapshot->state) : std::nullopt;
    if (!reference)
        return {};
    std::vector<int> rows;
    const auto jobOfRow = [](const Row& row) { return row.key.first; };
    for (const auto& row :
         std::ranges::equal_range(m_rows, std::pair(reference->id, reference->arrayIndex), {}, jobOfRow))
        rows.push_back(static_cast<int>(&row - m_rows.data()));
    const auto first = std::ranges::lower_bound(m_rows, std::pair(reference->id, std::optional<int>()), {}, jobOfRow);
    if (rows.empty() && first != m_rows.end() && first->array && first->key.first.first == reference->id)
        rows.push_back(static_cast<int>(first - m_rows.begin()));
    return rows;
}

bool JobsModel::matchesFilter(int row, const TableFilter& filter) const
{
    if (!filter.jobs.empty())
        return jobAt(row) != nullptr && std::ranges::binary_search(filter.jobs, jobAt(row)->id);
    const auto& record = recordAt(row);
    if (filter.nodes) {
        const auto* job = jobAt(row);
        const auto nodes = job != nullptr ? job->allocation.resources.nodes
                                          : m_snapshot->state.config->nodes.parse(record.nodeList).value_or(Bitset());
        if (!nodes.intersects(*filter.nodes))
            return false;
    }
    if (!filter.frontEnds.empty()) {
        const auto* job = jobAt(row);
        if (job == nullptr || !contains(filter.frontEnds, job->allocation.frontEnd))
            return false;
    }
    return (filter.user.empty() || filter.user == record.user)
           && (filter.reservation.empty() || filter.reservation == record.details.reservation)
           && (filter.partition.empty() || std::ranges::count(listItems(record.partition), filter.partition) > 0);
}

int JobsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

const JobRecord& JobsModel::recordAt(int row) const
{
    const auto& [key, job, record, array] = m_rows[row];
    if (record)
        return *record;
    if (std::exchange(m_cachedJob, job) != job)
        m_cachedRecord = recordOf(*job, m_snapshot->state);
    return m_cachedRecord;
}

std::optional<Time> JobsModel::startAt(int row) const
{
    return jobAt(row) != nullptr ? jobAt(row)->expectedStart() : recordAt(row).started;
}

QString JobsModel::text(int row, int column) const
{
    const auto& record = recordAt(row);
    const auto* job = jobAt(row);
    const auto now = m_snapshot->state.now;
    if (const auto& array = m_rows[row].array; array && (column == Id || column == Where || column == Ran))
        return column == Id ? QStringLiteral("%1_*").arg(record.id) : column == Where ? array->summary() : QString();
    switch (column) {
    case Id: return toQString(record.label());
    case Name: return toQString(record.name);
    case User: return toQString(record.user);
    case Account: return toQString(record.account);
    case Qos: return toQString(record.details.qos);
    case PartitionName: return toQString(record.partition);
    case State: return Wording::state(record.state);
    case Priority: return job != nullptr ? Wording::number(job->terms.priority) : QString();
    case Size: return Wording::number(record.computeNodes);
    case Cpus: return Wording::number(record.cpus);
    case Gpus: return gpusOf(record).empty() ? QString() : Wording::number(gpuCountIn(gpusOf(record)));
    case Memory: return record.details.tres.has("mem") ? Wording::memory(record.details.tres["mem"]) : QString();
    case Gres: return Wording::counts(job != nullptr ? job->size().gres : gresIn(record.details.tres));
    case Submitted: return Wording::moment(record.submitted);
    case Start: return Wording::moment(startAt(row));
    case Waited: return Wording::duration(record.waited(now));
    case Ran: return record.started ? Wording::duration(record.elapsed(now)) : QString();
    case Limit: return Wording::duration(record.timeLimit);
    case ReservationName: return toQString(record.details.reservation);
    case Comment: return toQString(record.comment);
    default: return job != nullptr && job->isPending() ? Wording::shortReason(*job) : toQString(record.nodeList);
    }
}

QVariant JobsModel::sortKey(int row, int column) const
{
    const auto* job = jobAt(row);
    const auto now = m_snapshot->state.now;
    const auto number = [](std::int64_t value) { return QVariant::fromValue<qlonglong>(value); };
    const auto& [idAndIndex, submitted] = m_rows[row].key;
    const auto [id, arrayIndex] = idAndIndex;
    switch (column) {
    case Id: return number(std::int64_t{id} * ArraySpec::largest + arrayIndex.value_or(0));
    case State: return stateSortRank(job != nullptr ? job->state : recordAt(row).state);
    case Priority: return number(job != nullptr ? job->terms.priority : 0);
    case Size: return recordAt(row).computeNodes;
    case Cpus: return number(recordAt(row).cpus);
    case Gpus: return number(gpuCountIn(gpusOf(recordAt(row))));
    case Memory: return number(recordAt(row).details.tres["mem"]);
    case Submitted: return number(unixSeconds(job != nullptr ? job->submitted : submitted));
    case Start: return number(unixSeconds(startAt(row).value_or(endOfTime)));
    case Waited: return number(recordAt(row).waited(now).count());
    case Ran: return number(recordAt(row).elapsed(now).count());
    case Limit: return number(recordAt(row).timeLimit.count());
    default: return text(row, column);
    }
}

std::optional<double> JobsModel::barFraction(int row, int column) const
{
    if (const auto& array = m_rows[row].array)
        return column == Where ? std::optional(array->progress()) : std::nullopt;
    const auto* job = jobAt(row);
    if (column != Ran || job == nullptr || !job->started || job->terms.timeLimit >= unlimited)
        return std::nullopt;
    return fractionOf(job->elapsed(m_snapshot->state.now).count(), job->terms.timeLimit.count());
}

QColor JobsModel::badgeColour(int row, int column) const
{
    return column == State ? Theme::instance().colourOf(recordAt(row).state) : QColor();
}

} // namespace toroid
