// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/page.h"
#include "gui/pages/network/network_steps_model.h"

namespace Ui {
class NetworkPage;
}

namespace toroid {

class WindowMap;

/// The switch windows of each adapter, who holds them, and which steps wait.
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
    /// While the table follows the selection, and so must not set it.
    bool m_isFollowing = false;
};

} // namespace toroid
