// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/network/network_steps_model.h"
#include "gui/pages/page.h"

namespace Ui {
class NetworkPage;
}

namespace toroid {

class WindowMap;

/// Shows each adapter's switch windows, the steps that hold them, and the steps that wait for them.
class NetworkPage : public Page {
    Q_DECLARE_TR_FUNCTIONS(NetworkPage)

public:
    explicit NetworkPage(const PageContext& context);
    ~NetworkPage() override;

protected:
    void refresh() override;

private:
    void setUpTable();
    void showSelection();

    std::unique_ptr<Ui::NetworkPage> m_ui;
    NetworkStepsModel m_steps;
    WindowMap* m_map;
    /// True while the table is being updated from the main window's selection, so that it doesn't change the selection
    /// in turn.
    bool m_isShowingSelection = false;
};

PageInfo networkPageInfo();

} // namespace toroid
