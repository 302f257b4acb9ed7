// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/session/session.h"

#include <QFrame>

namespace Ui {
class TimeBar;
}

namespace toroid {

class TimeActions;

/// Play, pause, speed and scrubbing, over the past and on into the emulated future.
class TimeBar : public QFrame {
    Q_OBJECT

public:
    TimeBar(Session& session, const TimeActions& actions, QWidget* parent = nullptr);
    ~TimeBar() override;

signals:
    void experimentWanted();

private:
    void refresh();
    void readLoad();
    void showPlaying(bool playing);

    std::unique_ptr<Ui::TimeBar> m_ui;
    Session& m_session;
    /// The history whose load the strip shows.
    TimeSpan m_loaded;
    Throttle m_loadThrottle;
};

} // namespace toroid
