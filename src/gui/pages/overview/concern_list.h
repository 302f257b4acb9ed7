// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/attention.h"
#include "gui/actions/cluster_actions.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace toroid {

/// Lists what needs attention. Each entry has a link to its cause, and one for the usual remedy.
class ConcernList : public QScrollArea {
    Q_OBJECT

public:
    explicit ConcernList(QWidget* parent = nullptr);

    /// `now` is the time of the state in which the concerns were found.
    void display(const std::vector<Concern>& concerns, Time now, ClusterActions& actions);

private:
    class Entry;

    QVBoxLayout* m_layout;
    QLabel* m_footer;
    std::vector<Entry*> m_entries;
};

} // namespace toroid
