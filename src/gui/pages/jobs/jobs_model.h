// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "gui/kit/table_model.h"
#include "gui/pages/jobs/folded_array.h"

namespace toroid {

/// A table of jobs, in order of id. A new snapshot inserts and removes rows instead of resetting the model, so that a
/// view keeps its selection and scroll position while the clock runs.
class JobsModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        Id,
        Name,
        User,
        Account,
        Qos,
        PartitionName,
        State,
        Priority,
        Size,
        Cpus,
        Gpus,
        Memory,
        Gres,
        Submitted,
        Start,
        Waited,
        Ran,
        Limit,
        ReservationName,
        Comment,
        Where
    };

    enum class Arrays : std::uint8_t { TaskByTask, Folded };

    explicit JobsModel(QObject* parent = nullptr);

    /// Shows the snapshot's jobs that are in one of these states.
    void showJobs(SnapshotPtr snapshot, const std::vector<JobState>& states, Arrays arrays = Arrays::TaskByTask);

    /// Shows finished runs from the job history.
    void showRecords(SnapshotPtr snapshot, std::vector<JobRecord> records);

    /// Returns null for a run from the history.
    [[nodiscard]] const Job* jobAt(int row) const { return m_rows[row].job; }

    /// Returns the row's job, or the listed tasks of a folded array. A run from the history has none.
    [[nodiscard]] std::vector<JobId> jobsAt(int row) const;
    [[nodiscard]] bool isFolded(int row) const { return m_rows[row].array != nullptr; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    [[nodiscard]] bool matchesFilter(int row, const TableFilter& filter) const override;
    void select(int row, Selection& selection) const override;
    void selectSeveral(const std::vector<int>& rows, Selection& selection) const override;
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] std::optional<double> barFraction(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    struct Row {
        /// The job id, the array index and the submit time. The time distinguishes the runs of a requeued job.
        std::pair<std::pair<JobId, std::optional<int>>, Time> key;
        const Job* job = nullptr;
        /// This is set only for a run from the history.
        std::shared_ptr<const JobRecord> record;
        /// This is set only for a folded array. `job` is then the task that stands for the others.
        std::shared_ptr<const FoldedArray> array;
    };

    void updateHeadings(const ClusterConfig& config);
    void replaceRows(SnapshotPtr snapshot, std::vector<Row> rows);
    /// The reference is valid until the next call for another row.
    [[nodiscard]] const JobRecord& recordAt(int row) const;
    [[nodiscard]] std::optional<Time> startAt(int row) const;

    SnapshotPtr m_snapshot;
    std::vector<Row> m_rows;
    /// Only the record of the job that was last read is cached. Views read row by row, and a record for every job of a
    /// long queue would double the memory.
    mutable const Job* m_cachedJob = nullptr;
    mutable JobRecord m_cachedRecord;
};

} // namespace toroid
