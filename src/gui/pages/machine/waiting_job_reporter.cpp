// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/waiting_job_reporter.h"

namespace toroid {

WaitingJobReporter::WaitingJobReporter(Session& session, Selection& selection, TorusModel& torus)
    : m_session(session)
    , m_selection(selection)
    , m_torus(torus)
    , m_task(session.worker())
    , m_throttle(std::chrono::seconds(1), [this] { request(); })
{
    connect(&selection, &Selection::changed, this, &WaitingJobReporter::request);
}

void WaitingJobReporter::follow()
{
    m_isFollowing = true;
    m_throttle.request();
}

void WaitingJobReporter::request()
{
    const auto snapshot = m_session.snapshot();
    const auto* shownJob = m_isFollowing ? m_torus.jobToExplain() : nullptr;
    const auto* job = shownJob != nullptr ? snapshot->state.jobs.find(shownJob->id) : nullptr;
    if (job == nullptr)
        return;
    const bool findsPlaces = m_selection.job() == job->id;
    if (m_lastRequest.snapshot.lock() == snapshot && m_lastRequest.job == job->id
        && m_lastRequest.findsPlaces == findsPlaces)
        return;
    m_lastRequest = {snapshot, job->id, findsPlaces};
    m_task.runAfterCurrent(
        [snapshot, job, findsPlaces] { return WaitingJobReport::of(*job, snapshot->state, findsPlaces); },
        [this, config = snapshot->state.config](WaitingJobReport report) {
            // Drop the report if another cluster or configuration has been loaded meanwhile.
            if (config == m_session.state().config)
                m_torus.setReport(std::move(report));
        });
}

} // namespace toroid
