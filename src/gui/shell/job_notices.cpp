// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/job_notices.h"

#include "gui/session/wording.h"

namespace toroid {

QList<JobNotice> JobNotice::between(const ClusterState& before, const ClusterState& after, const std::string& user)
{
    std::vector<const Job*> startedJobs;
    std::vector<const Job*> endedJobs;
    for (const auto* job : after.jobs.all()) {
        const auto* oldJob = before.jobs.find(job->id);
        // States share the jobs that haven't changed.
        if (job == oldJob || job->request->user != user || !job->started)
            continue;
        if (job->isFinished() && (oldJob == nullptr || !oldJob->isFinished()))
            endedJobs.push_back(job);
        else if (!job->isFinished() && (oldJob == nullptr || oldJob->started != job->started))
            startedJobs.push_back(job);
    }

    QList<JobNotice> notices;
    const auto shortName = [](const Job& job) { return toQString(excerpt(job.request->name)); };
    if (startedJobs.size() == 1) {
        const auto& job = *startedJobs.front();
        notices.append(
            {tr("Job %1 has started").arg(toQString(job.label())),
             tr("%1, on %2")
                 .arg(shortName(job), toQString(excerpt(after.config->nodes.format(job.allocation.resources.nodes))))});
    } else if (!startedJobs.empty()) {
        notices.append({tr("%1 jobs have started").arg(Wording::number(std::ssize(startedJobs))),
                        Wording::jobLabels(startedJobs)});
    }
    if (endedJobs.size() == 1) {
        const auto& job = *endedJobs.front();
        notices.append(
            {tr("Job %1 has ended").arg(toQString(job.label())),
             tr("%1: %2, after %3")
                 .arg(shortName(job), Wording::state(job.state), Wording::duration(job.elapsed(after.now)))});
    } else if (!endedJobs.empty()) {
        const auto completedCount = std::ranges::count(endedJobs, JobState::Completed, &Job::state);
        notices.append({tr("%1 jobs have ended").arg(Wording::number(std::ssize(endedJobs))),
                        tr("%1; %2 completed").arg(Wording::jobLabels(endedJobs), Wording::number(completedCount))});
    }
    return notices;
}

} // namespace toroid
