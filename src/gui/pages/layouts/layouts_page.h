// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/pages/layouts/entity_editor.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"

namespace Ui {
class LayoutsPage;
}

namespace toroid {

class PowerPanel;

/// Shows one of the cluster's layouts, and the cluster's power use against its cap.
class LayoutsPage : public Page {
    Q_OBJECT

public:
    explicit LayoutsPage(const PageContext& context);
    ~LayoutsPage() override;

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void readLayouts();
    void showContent(const LayoutContentPtr& content);

    std::unique_ptr<Ui::LayoutsPage> m_ui;
    PowerPanel* m_power;
    LayoutTree m_tree;
    EditReview m_review;
    EntityEditor m_editor;
    std::map<QString, LayoutContent::Choice> m_choiceByLayout;
    /// The snapshot that `m_pool` was built from. The pool is reused if only the chosen layout, key or total has
    /// changed.
    SnapshotPtr m_poolSnapshot;
    std::shared_ptr<const EntityPool> m_pool;
    BackgroundTask m_task;
    Throttle m_throttle;
};

PageInfo layoutsPageInfo();

} // namespace toroid
