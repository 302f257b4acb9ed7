// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/overview/resource_bars.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "forecast/idle_resources.h"
#include "gui/kit/cell_delegate.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QAbstractButton>
#include <QPainter>
#include <QVBoxLayout>

namespace toroid {
namespace {

/// More would leave the charts no room. `resources` in the console lists them all.
constexpr std::size_t maxResourceBars = 8;

} // namespace

class ResourceBars::Bar : public QAbstractButton {
public:
    std::string resource;
    QString amounts;
    double busyFraction = 0;
    double strandedFraction = 0;

    [[nodiscard]] QSize sizeHint() const override { return {260, fontMetrics().height() + 5}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const auto& theme = Theme::instance();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(theme.accent()) : QPen(Qt::NoPen));
        painter.setBrush(isChecked() ? QBrush(theme.raised()) : QBrush());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);

        const auto area = rect().adjusted(6, 0, -6, 0);
        const int nameWidth = area.width() / 4;
        const int amountsWidth = area.width() * 2 / 5;
        painter.setPen(theme.text());
        painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, nameWidth - 4));
        painter.setPen(theme.mutedText());
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight,
                         fontMetrics().elidedText(amounts, Qt::ElideRight, amountsWidth - 6));
        const QRectF track(area.left() + nameWidth, area.center().y() - 2, area.width() - nameWidth - amountsWidth, 6);
        paintLoadBar(painter, track, busyFraction, theme.accent());
        painter.fillRect(QRectF(track.left() + track.width() * std::min(1.0, busyFraction), track.top(),
                                track.width() * strandedFraction, track.height()),
                         theme.warning());
    }
};

ResourceBars::ResourceBars(QWidget* parent)
    : QWidget(parent)
    , m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
}

void ResourceBars::display(const ClusterState& state, const std::string& chosenResource)
{
    auto resources = trackedResourcesOf(*state.config);
    // A GPU's only type repeats the line above it.
    const auto isGpuType = [](const Count& resource) { return resource.name.starts_with("gres/gpu:"); };
    if (std::ranges::count_if(resources, isGpuType) == 1)
        std::erase_if(resources, isGpuType);
    resources.resize(std::min(resources.size(), maxResourceBars));

    for (; m_bars.size() > resources.size(); m_bars.pop_back())
        delete m_bars.back();
    while (m_bars.size() < resources.size()) {
        auto* bar = m_bars.emplace_back(new Bar);
        bar->setCheckable(true);
        bar->setAutoExclusive(true);
        bar->setCursor(Qt::PointingHandCursor);
        connect(bar, &Bar::clicked, this, [this, bar] { emit chosen(bar->resource); });
        m_layout->addWidget(bar);
    }
    for (auto bar = m_bars.begin(); const auto& [name, total] : resources) {
        auto& row = **bar++;
        const auto busy = busyAmountOf(name, state.index.load);
        const auto stranded = name.starts_with(tres::gpus) ? idlePartsOf(name, state).strandedAmount() : 0;
        row.resource = name;
        row.setObjectName(toQString(name));
        row.setText(Wording::resource(name, *state.config));
        row.busyFraction = fractionOf(busy, total);
        row.strandedFraction = fractionOf(stranded, total);
        row.amounts = tr("%1, %2").arg(Wording::percent(row.busyFraction), Wording::resourceShare(name, busy, total));
        row.setAccessibleDescription(row.amounts);
        row.setToolTip(stranded > 0 ? tr("%n more can't be used, as the CPUs or the memory of their nodes are taken.",
                                         nullptr, static_cast<int>(stranded))
                                    : QString());
        row.setChecked(name == chosenResource);
        row.update();
    }
}

} // namespace toroid
