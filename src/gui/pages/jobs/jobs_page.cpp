// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/jobs/jobs_page.h"

#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

#include <QAbstractButton>

namespace toroid {
namespace {

constexpr int maxFinishedJobs = 5000;

} // namespace

PageInfo jobsPageInfo()
{
    return {
        .id = pageId::jobs,
        .title = JobsPage::tr("Jobs"),
        .icon = "jobs",
        .create = createPage<JobsPage>,
    };
}

JobsPage::JobsPage(const PageContext& context)
    : TablePage(QStringLiteral("JobsPage"), tr("Jobs"), std::make_unique<JobsModel>(), context)
{
    using enum JobState;
    m_scopes = {
        {addScope(QStringLiteral("active"), tr("Active")), {Running, Suspended, Pending}},
        {addScope(QStringLiteral("running"), tr("Running")), {Running}},
        {addScope(QStringLiteral("waiting"), tr("Waiting")), {Pending}},
        {addScope(QStringLiteral("suspended"), tr("Suspended")), {Suspended}},
    };
    m_finishedButton = addScope(QStringLiteral("finished"), tr("Finished"));
    sortBy(JobsModel::State);
    connect(m_finishedButton, &QAbstractButton::toggled, this, [this](bool finished) {
        sortBy(finished ? JobsModel::Id : JobsModel::State, finished ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
}

void JobsPage::readRows()
{
    if (m_finishedButton->isChecked()) {
        session().readFinishedJobs({.limit = maxFinishedJobs}, this, [this](std::vector<JobRecord> records) {
            if (m_finishedButton->isChecked())
                updateRows([&] { jobs().showRecords(session().snapshot(), std::move(records)); });
        });
    }
    for (const auto& scope : m_scopes) {
        if (scope.first->isChecked())
            updateRows([&] { jobs().showJobs(session().snapshot(), scope.second); });
    }
}

ClusterActions::Actions JobsPage::actionsFor(const std::vector<int>& rows)
{
    std::vector<JobId> ids;
    for (const int row : rows) {
        if (const auto* job = jobs().jobAt(row))
            ids.push_back(job->id);
    }
    return clusterActions().forJobs(ids);
}

QString JobsPage::emptyHint() const
{
    return m_finishedButton->isChecked()
               ? tr("No job has finished yet.\nPress play to let time pass.")
               : tr("There are no such jobs at this moment.\nSubmit one, or move the time bar.");
}

QString JobsPage::describeTotal(int rows) const
{
    const bool isTruncated = m_finishedButton->isChecked() && rows == maxFinishedJobs;
    return isTruncated ? tr("the last %1").arg(Wording::number(rows)) : Wording::number(rows);
}

} // namespace toroid
