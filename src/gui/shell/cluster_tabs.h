// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

#include <QTabBar>

namespace toroid {

class FileActions;

/// Has a tab for each open cluster, with its state. It is hidden while only one is open.
class ClusterTabs : public QTabBar {
    Q_OBJECT

public:
    ClusterTabs(Session& session, FileActions& files, QWidget* parent = nullptr);

private:
    void refresh();

    Session& m_session;
};

} // namespace toroid
