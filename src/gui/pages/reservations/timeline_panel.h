// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QWidget>

#include <memory>

namespace Ui {
class TimelinePanel;
}

namespace toroid {

class ReservationTimeline;
class Selection;

/// The reservations' timeline, with its legend and the buttons that zoom it.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePanel(Selection& selection, QWidget* parent = nullptr);
    ~TimelinePanel() override;

    [[nodiscard]] ReservationTimeline& timeline() const { return *m_timeline; }
    void setEditable(bool editable);

private:
    std::unique_ptr<Ui::TimelinePanel> m_ui;
    ReservationTimeline* m_timeline;
};

} // namespace toroid
