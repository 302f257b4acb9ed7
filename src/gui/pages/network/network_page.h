// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/page.h"
#include "gui/pages/network/network_steps_model.h"

namespace Ui {
class NetworkPage;
}

namespace toroid {

class WindowMap;

/// Shows each adapter's switch windows, the steps that hold them, and the steps that wait for them.
class NetworkPage : public Page {
    Q_DECLARE_TR_FUNCTIONS(NetworkPage)

public:
    NetworkPage(Session& session, Selection& selection, QWidget* parent = nullptr);
    ~NetworkPage() override;

    [[nodiscard]] bool appliesTo(const ClusterConfig& config) const override { return !config.adapters.empty(); }

protected:
    void refresh() override;

private:
    void setUpTable();
    void showSelection();

    std::unique_ptr<Ui::NetworkPage> m_ui;
    Selection& m_selection;
    NetworkStepsModel m_steps;
    WindowMap* m_map;
    /// True while the table is being updated from the window's selection, so that it doesn't change the selection in
    /// turn.
    bool m_isFollowing = false;
};

} // namespace toroid
