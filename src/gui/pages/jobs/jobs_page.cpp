// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/jobs/jobs_page.h"

#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

#include <QApplication>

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
    m_failedButton = addScope(QStringLiteral("failed"), tr("Failed"));

    sortBy(JobsModel::State);
    for (const auto* button : {m_finishedButton, m_failedButton})
        connect(button, &QAbstractButton::toggled, this, [this] {
            sortBy(listsHistory() ? JobsModel::Id : JobsModel::State,
                   listsHistory() ? Qt::DescendingOrder : Qt::AscendingOrder);
        });

    const auto showActiveJobs = [this] { m_scopes.front().first->click(); };
    connect(&session(), &Session::clusterChanged, this, showActiveJobs);
    // A job that was searched for, or has just been submitted, must not be hidden behind the finished ones.
    connect(&context.selection, &Selection::changed, this, [this, showActiveJobs, &selection = context.selection] {
        const auto* job = session().state().jobs.find(selection.job().value_or(0));
        if (listsHistory() && job != nullptr && !job->isFinished() && !isAncestorOf(QApplication::focusWidget()))
            showActiveJobs();
    });
}

bool JobsPage::listsHistory() const
{
    return m_finishedButton->isChecked() || m_failedButton->isChecked();
}

void JobsPage::activate(int row)
{
    if (!jobs().isFolded(row))
        return;
    auto tasks = jobs().jobsAt(row);
    std::ranges::sort(tasks);
    setTableFilter({.title = tr("The tasks of array %1").arg(jobs().jobAt(row)->userFacingId().id), .jobs = tasks});
}

void JobsPage::readRows()
{
    if (listsHistory()) {
        const JobQuery query{.limit = maxFinishedJobs, .onlyFailures = m_failedButton->isChecked()};
        session().readFinishedJobs(query, this, [this](std::vector<JobRecord> records) {
            if (listsHistory())
                updateRows([&] { jobs().showRecords(session().snapshot(), std::move(records)); });
        });
    }
    // A filter may pass only some of an array's tasks.
    const auto arrays = tableFilter().title.isEmpty() ? JobsModel::Arrays::Folded : JobsModel::Arrays::TaskByTask;
    for (const auto& scope : m_scopes) {
        if (scope.first->isChecked())
            updateRows([&] { jobs().showJobs(session().snapshot(), scope.second, arrays); });
    }
}

ClusterActions::Actions JobsPage::actionsFor(const std::vector<int>& rows)
{
    std::vector<JobId> ids;
    for (const int row : rows)
        std::ranges::copy(jobs().jobsAt(row), std::back_inserter(ids));
    return clusterActions().forJobs(ids);
}

QString JobsPage::emptyHint() const
{
    if (m_failedButton->isChecked())
        return tr("No job has failed up to this moment.");
    return m_finishedButton->isChecked()
               ? tr("No job has finished up to this moment.")
               : tr("There are no such jobs at this moment.\nSubmit one, or move the time bar.");
}

QString JobsPage::describeTotal(int rows) const
{
    const bool isTruncated = listsHistory() && rows == maxFinishedJobs;
    return isTruncated ? tr("the last %1").arg(Wording::number(rows)) : Wording::number(rows);
}

} // namespace toroid
