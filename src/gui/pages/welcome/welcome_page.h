// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/page.h"

class QMenu;

namespace Ui {
class WelcomePage;
}

namespace toroid {

/// The ways to a cluster, which are the File menu's actions with their status tips.
class WelcomePage : public Page {
    Q_OBJECT

public:
    WelcomePage(Session& session, const QList<QAction*>& beginnings, QMenu& recent, const QMenu& examples);
    ~WelcomePage() override;

protected:
    void refresh() override {}
    void showEvent(QShowEvent* event) override;

private:
    void showRecent();

    std::unique_ptr<Ui::WelcomePage> m_ui;
    QMenu& m_recent;
};

} // namespace toroid
