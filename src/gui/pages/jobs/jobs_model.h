// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "gui/kit/table_model.h"

namespace toroid {

/// Jobs as rows, in order of id. A new snapshot inserts and removes rows rather than resetting them, so a view keeps
/// its selection and its place while the clock runs.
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

    explicit JobsModel(QObject* parent = nullptr);

    /// The snapshot's jobs that are in one of these states.
    void showJobs(SnapshotPtr snapshot, const std::vector<JobState>& states);

    /// Runs from the job history.
    void showRecords(SnapshotPtr snapshot, std::vector<JobRecord> records);

    /// Null for a run from the history.
    [[nodiscard]] const Job* jobAt(int row) const { return m_rows[row].job; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    [[nodiscard]] bool isWithin(int row, const TableFilter& focus) const override;
    void select(int row, Selection& selection) const override;
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    struct Row {
        /// The id and the array index. A requeued job has several runs, told apart by when each was submitted.
        std::pair<std::pair<JobId, std::optional<int>>, Time> key;
        const Job* job = nullptr;
        /// Only for a run from the history.
        std::shared_ptr<const JobRecord> record;
    };

    void nameColumns(const ClusterConfig& config);
    void replaceRows(SnapshotPtr snapshot, std::vector<Row> rows);
    /// Valid until it is asked for another row.
    [[nodiscard]] const JobRecord& recordAt(int row) const;
    [[nodiscard]] std::optional<Time> startAt(int row) const;

    SnapshotPtr m_snapshot;
    std::vector<Row> m_rows;
    /// Rows are read one after another, and a record for each of a long queue would double the memory.
    mutable const Job* m_recordedJob = nullptr;
    mutable JobRecord m_record;
};

} // namespace toroid
