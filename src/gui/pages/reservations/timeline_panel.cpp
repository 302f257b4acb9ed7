// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reservations/timeline_panel.h"

#include "gui/kit/style.h"
#include "gui/pages/reservations/reservation_timeline.h"
#include "gui/session/theme.h"
#include "ui_timeline_panel.h"

#include <array>
#include <cmath>

namespace toroid {

TimelinePanel::TimelinePanel(Selection& selection, QWidget* parent)
    : QWidget(parent)
    , m_ui(std::make_unique<Ui::TimelinePanel>())
    , m_timeline(new ReservationTimeline(selection, this))
{
    m_ui->setupUi(this);
    m_ui->panelLayout->insertWidget(0, m_timeline, 1);
    m_ui->resetView->setIcon(style::icon(QStringLiteral("reset")));
    m_ui->legend->setEntries(ReservationTimeline::legend());
    connect(&Theme::instance(), &Theme::changed, this,
            [this] { m_ui->legend->setEntries(ReservationTimeline::legend()); });
    connect(m_ui->resetView, &QToolButton::clicked, m_timeline, &ReservationTimeline::resetView);

    using std::chrono::days;
    const auto zoomButtons = std::to_array<std::pair<QToolButton*, Seconds>>(
        {{m_ui->day, days(1)}, {m_ui->week, days(7)}, {m_ui->month, days(31)}, {m_ui->quarter, days(92)}});
    for (const auto& [button, length] : zoomButtons)
        connect(button, &QToolButton::clicked, this, [this, chosen = length] { m_timeline->showLength(chosen); });
    connect(m_timeline, &ReservationTimeline::spanChanged, this, [this, zoomButtons] {
        // Check the button whose length is closest, by ratio, to the length shown.
        const std::chrono::duration<double> shown = m_timeline->span().length();
        const auto zoomDistance = [&](const auto& entry) { return std::abs(std::log(shown / entry.second)); };
        std::ranges::min(zoomButtons, {}, zoomDistance).first->setChecked(true);
    });
}

TimelinePanel::~TimelinePanel() = default;

void TimelinePanel::setEditable(bool editable)
{
    m_timeline->setEditable(editable);
    m_ui->hint->setVisible(editable);
}

} // namespace toroid
