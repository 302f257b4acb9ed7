// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/partitions/partitions_model.h"
#include "gui/pages/table_page.h"

namespace toroid {

/// Lists the partitions with their state and use.
class PartitionsPage : public TablePage {
    Q_OBJECT

public:
    explicit PartitionsPage(const PageContext& context);

protected:
    void readRows() override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override
    {
        return tr("There are no partitions, so no job can run.\nMake one with New Partition.");
    }

private:
    [[nodiscard]] PartitionsModel& partitions() const { return static_cast<PartitionsModel&>(model()); }
};

PageInfo partitionsPageInfo();

} // namespace toroid
