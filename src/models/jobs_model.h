// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "models/snapshot.h"

#include <QAbstractTableModel>

namespace toroid {

/// Jobs as rows, in order of id. A new snapshot inserts and removes rows rather than resetting them, so a view keeps
/// its selection and its place while the clock runs.
class JobsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Id, Name, User, State, Size, Waited, Ran, Limit, Where, ColumnCount };
    enum Role : std::uint16_t { SortRole = Qt::UserRole, JobIdRole, JobStateRole };

    using QAbstractTableModel::QAbstractTableModel;

    /// The snapshot's jobs that are in one of these states.
    void showJobs(SnapshotPtr snapshot, const std::vector<JobState>& states);

    /// Runs from the job history.
    void showRecords(SnapshotPtr snapshot, std::vector<JobRecord> records);

    /// Invalid if the job has no row.
    [[nodiscard]] QModelIndex indexOf(JobId id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        /// A requeued job has several runs, told apart by when each was submitted.
        std::pair<JobId, Time> key;
        /// Null for a run from the history.
        const Job* job = nullptr;
        /// Made from the job when first needed.
        mutable std::optional<JobRecord> record;
    };

    void replaceRows(SnapshotPtr snapshot, std::vector<Row> rows);
    [[nodiscard]] const JobRecord& recordAt(int row) const;
    [[nodiscard]] QString text(int row, Column column) const;
    [[nodiscard]] QVariant sortKey(int row, Column column) const;

    SnapshotPtr m_snapshot;
    std::vector<Row> m_rows;
};

} // namespace toroid
