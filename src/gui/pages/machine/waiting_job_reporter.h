// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/session/session.h"
#include "gui/torus/torus_model.h"

namespace toroid {

/// Keeps a TorusModel supplied with a WaitingJobReport on its jobToExplain(). The work runs off the GUI thread.
class WaitingJobReporter : public QObject {
    Q_OBJECT

public:
    WaitingJobReporter(Session& session, Selection& selection, TorusModel& torus);

    /// Call this for each snapshot that the torus is given. Until stop(), a change of selection also starts a report at
    /// once.
    void follow();
    void stop() { m_isFollowing = false; }

private:
    void request();

    struct Request {
        std::weak_ptr<const Snapshot> snapshot;
        JobId job = 0;
        /// Whether to search for places where the job could run. That is done only for a selected job.
        bool findsPlaces = false;
    };

    Session& m_session;
    Selection& m_selection;
    TorusModel& m_torus;
    bool m_isFollowing = false;
    Request m_lastRequest;
    BackgroundTask m_task;
    Throttle m_throttle;
};

} // namespace toroid
