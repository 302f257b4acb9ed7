// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/table_page.h"

namespace toroid {

/// Lists the nodes with their state and use.
class NodesPage : public TablePage {
    Q_OBJECT

public:
    explicit NodesPage(const PageContext& context);

protected:
    void readRows() override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override { return tr("The configuration has no nodes."); }
    [[nodiscard]] bool isInScope(int row) const override { return m_listedNodes.contains(row); }

private:
    QAbstractButton* m_idleButton = nullptr;
    QAbstractButton* m_busyButton = nullptr;
    QAbstractButton* m_outOfServiceButton = nullptr;
    Bitset m_listedNodes;
};

PageInfo nodesPageInfo();

} // namespace toroid
