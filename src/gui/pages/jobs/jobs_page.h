// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/jobs/jobs_model.h"
#include "gui/pages/table_page.h"

namespace toroid {

/// Lists the active or the finished jobs.
class JobsPage : public TablePage {
    Q_OBJECT

public:
    explicit JobsPage(const PageContext& context);

protected:
    void readRows() override;
    void activate(int row) override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override;
    [[nodiscard]] QString describeTotal(int rows) const override;

private:
    [[nodiscard]] bool listsHistory() const;
    [[nodiscard]] JobsModel& jobs() const { return static_cast<JobsModel&>(model()); }

    /// Each button for unfinished jobs, with the job states that it lists.
    std::vector<std::pair<QAbstractButton*, std::vector<JobState>>> m_scopes;
    QAbstractButton* m_finishedButton = nullptr;
    QAbstractButton* m_failedButton = nullptr;
};

PageInfo jobsPageInfo();

} // namespace toroid
