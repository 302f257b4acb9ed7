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

/// The bar that plays, pauses and scrubs through the history, and on into an emulated cluster's future.
class TimeBar : public QFrame {
    Q_OBJECT

public:
    TimeBar(Session& session, const TimeActions& actions, QWidget* parent = nullptr);
    ~TimeBar() override;

signals:
    void experimentRequested();

private:
    void refresh();
    void readLoad();
    void showPlaying(bool playing);

    std::unique_ptr<Ui::TimeBar> m_ui;
    Session& m_session;
    /// The time span for which the cluster's load, which the slider plots, was last requested.
    TimeSpan m_loadSpan;
    Throttle m_loadThrottle;
};

} // namespace toroid
