// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"
#include "gui/session/inquiry.h"
#include "history/file/job_history.h"

namespace toroid {

/// The finished runs that a search finds. It holds only those around the rows in view, however many there are.
class RunsModel : public TableModel {
    Q_OBJECT

public:
    explicit RunsModel(Session& session, QObject* parent = nullptr);

    /// Its order is left to sort().
    void search(JobSearch search);
    void lookAt(int row);
    /// Null while the row is on its way.
    [[nodiscard]] const JobRecord* runAt(int row) const;
    /// Among the rows that are held. Of a job with several runs, the `preferred` row if that is one.
    [[nodiscard]] std::optional<int> rowOf(const JobReference& job, int preferred) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : m_held.total;
    }
    [[nodiscard]] QString text(int row, int column) const override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    void answered();
    void failed(const QString& message);

protected:
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    struct Stretch {
        JobSearch search;
        int total = 0;
        int first = 0;
        std::vector<JobRecord> runs;
    };

    void ask(bool counts);
    void take(const Result<Stretch>& stretch);

    Session& m_session;
    JobSearch m_wanted;
    int m_wantedFirst = 0;
    Stretch m_held;
    Inquiry<Result<Stretch>> m_inquiry;
};

} // namespace toroid
