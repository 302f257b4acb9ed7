// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"
#include "gui/session/background_task.h"
#include "gui/session/session.h"
#include "history/file/job_history.h"

namespace toroid {

/// A table of the finished runs that match a search. It loads only the rows near the visible ones, so it can list
/// any number of runs.
class RunsModel : public TableModel {
    Q_OBJECT

public:
    explicit RunsModel(Session& session, QObject* parent = nullptr);

    /// Lists the runs that match. `search.order` and `search.descending` are ignored, because sort() sets them.
    void search(JobSearch search);
    void loadAround(int row);
    /// Returns null while the row isn't loaded.
    [[nodiscard]] const JobRecord* runAt(int row) const;
    /// Finds the job among the loaded rows. If it has several runs and `preferredRow` is one of them, returns that row.
    [[nodiscard]] std::optional<int> rowOf(const JobReference& job, int preferredRow) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : m_loadedRange.total;
    }
    [[nodiscard]] QString text(int row, int column) const override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    void loaded();
    void failed(const QString& message);

protected:
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    /// The loaded part of the table: `runs` are the rows from `first` on, out of `total` rows that match `search`.
    struct RunRange {
        JobSearch search;
        int total = 0;
        int first = 0;
        std::vector<JobRecord> runs;
    };

    void load(bool recount);
    void applyRange(const Result<RunRange>& range);

    Session& m_session;
    JobSearch m_search;
    int m_firstRequestedRow = 0;
    RunRange m_loadedRange;
    BackgroundTask m_task;
};

} // namespace toroid
