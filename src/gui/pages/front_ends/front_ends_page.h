// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/front_ends/front_ends_model.h"
#include "gui/pages/table_page.h"

namespace toroid {

/// Lists the front ends, which run the jobs' scripts on machines whose nodes can't.
class FrontEndsPage : public TablePage {
    Q_OBJECT

public:
    explicit FrontEndsPage(const PageContext& context);

protected:
    void readRows() override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override { return tr("The configuration has no front ends."); }

private:
    [[nodiscard]] FrontEndsModel& frontEnds() const { return static_cast<FrontEndsModel&>(model()); }
};

PageInfo frontEndsPageInfo();

} // namespace toroid
