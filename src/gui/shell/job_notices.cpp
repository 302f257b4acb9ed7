// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/job_notices.h"

#include "gui/session/wording.h"

namespace toroid {

QList<JobNotice> JobNotice::between(const ClusterState& before, const ClusterState& after, const std::string& user)
{
    std::vector<const Job*> started;
    std::vector<const Job*> ended;
    for (const auto* job : after.jobs.all()) {
        const auto* earlier = before.jobs.find(job->id);
        if (job == earlier || job->request->user != user || !job->started)
            continue;
        if (job->isFinished() && (earlier == nullptr || !earlier->isFinished()))
            ended.push_back(job);
        else if (!job->isFinished() && (earlier == nullptr || earlier->started != job->started))
            started.push_back(job);
    }

    QList<JobNotice> notices;
    const auto nameOf = [](const Job& job) { return toQString(excerpt(job.request->name)); };
    if (started.size() == 1) {
        const auto& job = *started.front();
        notices.append(
            {tr("Job %1 has started").arg(toQString(job.label())),
             tr("%1, on %2")
                 .arg(nameOf(job), toQString(excerpt(after.config->nodes.format(job.allocation.resources.nodes))))});
    } else if (!started.empty()) {
        notices.append(
            {tr("%1 jobs have started").arg(Wording::number(std::ssize(started))), Wording::jobLabels(started)});
    }
    if (ended.size() == 1) {
        const auto& job = *ended.front();
        notices.append({tr("Job %1 has ended").arg(toQString(job.label())),
                        tr("%1: %2, after %3")
                            .arg(nameOf(job), Wording::state(job.state), Wording::duration(job.elapsed(after.now)))});
    } else if (!ended.empty()) {
        const auto completed = std::ranges::count(ended, JobState::Completed, &Job::state);
        notices.append({tr("%1 jobs have ended").arg(Wording::number(std::ssize(ended))),
                        tr("%1; %2 completed").arg(Wording::jobLabels(ended), Wording::number(completed))});
    }
    return notices;
}

} // namespace toroid
