// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/page.h"

namespace Ui {
class WelcomePage;
}

namespace toroid {

/// Lists the ways to open a cluster. They are the File menu's actions, described by their status tips.
class WelcomePage : public Page {
    Q_OBJECT

public:
    explicit WelcomePage(const PageContext& context);
    ~WelcomePage() override;

protected:
    void refresh() override {}
    void showEvent(QShowEvent* event) override;

private:
    void showRecent();

    std::unique_ptr<Ui::WelcomePage> m_ui;
};

PageInfo welcomePageInfo();

} // namespace toroid
