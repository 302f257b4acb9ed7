// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QWidget>

class QVBoxLayout;

namespace toroid {

/// Shows a bar for each tracked resource. The bars are buttons, of which one is chosen.
class ResourceBars : public QWidget {
    Q_OBJECT

public:
    explicit ResourceBars(QWidget* parent = nullptr);

    void display(const ClusterState& state, const std::string& chosenResource);

signals:
    void chosen(const std::string& resource);

private:
    class Bar;

    QVBoxLayout* m_layout;
    std::vector<Bar*> m_bars;
};

} // namespace toroid
