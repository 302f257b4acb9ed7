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

private:
    void readLayouts();
    void showLayouts(const LayoutTree::Source& source);
    void showLayout();

    std::unique_ptr<Ui::LayoutsPage> m_ui;
    PowerPanel* m_power;
    LayoutTree m_tree;
    EntityEditor m_editor;
    LayoutTree::Source m_source;
    /// The colour key that the user has chosen for each layout. An empty key colours by type.
    std::map<QString, QString> m_keyByLayout;
    BackgroundTask m_task;
    Throttle m_throttle;
};

PageInfo layoutsPageInfo();

} // namespace toroid
