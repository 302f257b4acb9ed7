// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on jobs.
#include "gui/actions/cluster_actions.h"
#include "gui/kit/menu_entries.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

#include <set>

namespace toroid {
namespace {

Words withJobIds(Words words, const std::vector<const Job*>& jobs)
{
    std::ranges::transform(jobs, std::back_inserter(words), &Job::label);
    return words;
}

std::vector<const Job*> jobsWhere(const std::vector<const Job*>& jobs, const auto& predicate)
{
    std::vector<const Job*> matchingJobs;
    std::ranges::copy_if(jobs, std::back_inserter(matchingJobs),
                         [&](const Job* job) { return std::invoke(predicate, *job); });
    return matchingJobs;
}

} // namespace

ClusterActions::Actions ClusterActions::forJobs(const std::vector<JobId>& ids)
{
    Jobs jobs;
    for (const JobId id : ids) {
        if (const auto* job = m_session.state().jobs.find(id))
            jobs.push_back(job);
    }
    Actions actions;
    if (!m_session.snapshot()->isReadOnly()) {
        addJobChanges(actions, jobsWhere(jobs, [this](const Job& job) {
                          return !job.isFinished()
                                 && (m_session.offersAdministration()
                                     || job.request->user == m_session.caller().actor.name);
                      }));
    }
    addJobNavigation(actions, jobs);
    return actions;
}

ClusterActions::Actions ClusterActions::forInspection(const JobInspection& inspection)
{
    const auto& snapshot = *m_session.snapshot();
    if (snapshot.cannotBeContinued() || inspection.script.empty() || inspection.run.details.hetComponent)
        return {};
    const auto& user = inspection.run.user;
    const bool isReal = snapshot.live || snapshot.present.config->execution.isReal;
    const auto obstacle = isReal && user != m_session.caller().actor.name
                              ? tr("The script is %1's, and would run with your rights.").arg(toQString(user))
                              : QString();
    return {{tr("Submit Again…"), [this, inspection] { emit submissionRequested(inspection); }, Action::Kind::Common,
             obstacle}};
}

void ClusterActions::addJobChanges(Actions& actions, const Jobs& jobs)
{
    if (jobs.empty())
        return;
    const bool isAdministrator = m_session.offersAdministration();
    const auto addAction = [&](const QString& text, const char* verb, const auto& predicate) {
        if (const auto eligibleJobs = jobsWhere(jobs, predicate); !eligibleJobs.empty())
            actions.push_back(commandAction(text, {withJobIds({"scontrol", verb}, eligibleJobs)}));
    };
    addAction(tr("Hold"), "hold", [](const Job& job) { return job.isPending() && job.hold == Hold::None; });
    addAction(tr("Release"), "release",
              [&](const Job& job) { return job.hold == Hold::User || (job.hold == Hold::Admin && isAdministrator); });
    if (isAdministrator && m_session.state().config->traits().canSuspendJobs) {
        addAction(tr("Suspend"), "suspend", &Job::isRunning);
        addAction(tr("Resume"), "resume", &Job::isSuspended);
    }
    if (jobs.size() == 1)
        actions.push_back(
            formAction(tr("Edit…"), CommandForm::editJob(*jobs.front(), m_session.state(), isAdministrator)));
    const auto isOfSameArray = [&](const Job* job) {
        return job->userFacingId().id == jobs.front()->userFacingId().id;
    };
    if (const auto& task = jobs.front()->arrayTask; task && std::ranges::all_of(jobs, isOfSameArray))
        actions.push_back(formAction(tr("Throttle Array…"), CommandForm::throttleArray(*task), Action::Kind::Rare));

    const auto canRequeue = [](const Job& job) {
        return !job.isPending() && job.request->requeue && job.request->kind == JobKind::Batch;
    };
    if (const auto eligibleJobs = jobsWhere(jobs, canRequeue); !eligibleJobs.empty()) {
        const auto question =
            tr("Stop %n job(s), to run again from the beginning?", nullptr, static_cast<int>(eligibleJobs.size()));
        actions.push_back(
            confirmJobsAction(tr("Requeue…"), question, tr("Requeue"), eligibleJobs, {"scontrol", "requeue"}));
        actions.back().kind = Action::Kind::Rare;
    }
    if (const auto eligibleJobs = jobsWhere(jobs, &Job::isRunning); !eligibleJobs.empty())
        actions.push_back(
            formAction(tr("Signal…"), CommandForm::signalJobs(withJobIds({}, eligibleJobs)), Action::Kind::Rare));
    const int count = static_cast<int>(jobs.size());
    actions.push_back(confirmJobsAction(tr("Cancel…"), tr("Cancel %n job(s)?", nullptr, count),
                                        tr("Cancel %n Job(s)", nullptr, count), jobs, {"scancel"}));
}

void ClusterActions::addJobNavigation(Actions& actions, const Jobs& jobs)
{
    const auto& state = m_session.state();
    Bitset nodes;
    std::set<std::string> partitions;
    std::set<std::string> reservations;
    for (const auto* job : jobs) {
        nodes |= job->allocation.resources.nodes;
        for (const auto& name : listItems(job->terms.partition))
            partitions.insert(name);
        if (state.findReservation(job->request->reservation) != nullptr)
            reservations.insert(job->request->reservation);
    }
    if (const auto task = jobs.size() > 1 ? jobs.front()->arrayTask : std::nullopt) {
        auto tasks = state.index.arrays.at(task->arrayId);
        std::ranges::sort(tasks);
        actions.push_back(jumpAction(tr("List Its Tasks"), pageId::jobs,
                                     {.title = tr("The tasks of array %1").arg(task->arrayId), .jobs = tasks}));
    }
    if (!nodes.empty()) {
        const auto title = jobs.size() == 1 ? tr("The nodes of job %1").arg(toQString(jobs.front()->label()))
                                            : tr("The nodes of %1 jobs").arg(jobs.size());
        actions.push_back(jumpAction(tr("Go to Nodes"), pageId::nodes, {title, nodes}));
    }
    for (const auto& name : partitions)
        actions.push_back({tr("Go to Partition %1").arg(menuText(toQString(name))),
                           [this, name] { emit partitionRequested(name); }, Action::Kind::Jump});
    for (const auto& name : reservations)
        actions.push_back(reservationJumpAction(name));
}

ClusterActions::Action ClusterActions::confirmJobsAction(const QString& text, const QString& question,
                                                         const QString& verb, const Jobs& jobs, const Words& command)
{
    std::vector<JobId> ids;
    std::ranges::transform(jobs, std::back_inserter(ids), &Job::id);
    const QString message = question + QStringLiteral("\n\n") + Wording::jobs(ids, m_session.state());
    return confirmAction(text, message, verb, {withJobIds(command, jobs)});
}

} // namespace toroid
