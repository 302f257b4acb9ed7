// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/figure_chart.h"

#include "gui/charts/figure_drawing.h"
#include "gui/kit/picture.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"

#include <qcustomplot.h>

namespace toroid {
namespace {

constexpr int swatchWidth = 38;

/// Returns the maximum width of each name that lets all fit side by side, or nothing if they fit without shortening.
std::optional<int> maxNameWidth(const QStringList& names, const QFontMetrics& metrics, int width)
{
    std::vector<int> widths;
    for (const auto& name : names)
        widths.push_back(metrics.horizontalAdvance(name));
    std::ranges::sort(widths);
    int remainingNames = static_cast<int>(widths.size());
    int remainingWidth = width - remainingNames * swatchWidth;
    for (const int nameWidth : widths) {
        if (nameWidth * remainingNames > remainingWidth)
            return std::max(remainingWidth / remainingNames, swatchWidth);
        remainingWidth -= nameWidth;
        --remainingNames;
    }
    return std::nullopt;
}

/// Shortens the series' names until they fit side by side. A sweep's runs have names such as `bf_window=720`, so the
/// part up to the `=` is dropped first. Then the longest names are elided.
QStringList legendLabels(const Figure& figure, const QFontMetrics& metrics, int width)
{
    QStringList names;
    for (const auto& series : figure.series)
        names.append(series.name);
    if (!maxNameWidth(names, metrics, width))
        return names;
    for (auto& name : names)
        name = name.section(u'=', -1);
    const int maxWidth = maxNameWidth(names, metrics, width).value_or(width);
    for (auto& name : names)
        name = metrics.elidedText(name, Qt::ElideLeft, maxWidth);
    return names;
}

} // namespace

FigureChart::FigureChart(QWidget* parent)
    : QFrame(parent)
    , m_title(new QLabel)
    , m_legend(new PictureLegend)
    , m_plot(new QCustomPlot)
{
    style::setRole(this, "card");
    style::setRole(m_title, "heading");
    m_title->setTextFormat(Qt::PlainText);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_plot->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 4, 6);
    layout->setSpacing(2);
    layout->addWidget(m_title);
    layout->addWidget(m_legend);
    layout->addWidget(m_plot, 1);
    connect(&Theme::instance(), &Theme::changed, this, &FigureChart::redraw);
}

void FigureChart::display(Figure figure)
{
    m_figure = std::move(figure);
    setAccessibleName(m_figure.title);
    m_title->setText(m_figure.title);
    redraw();
}

void FigureChart::redraw()
{
    const auto colours = PlotColours::ofTheme();
    std::vector<PictureLegend::Entry> entries;
    for (const auto& name : legendLabels(m_figure, fontMetrics(), width()))
        entries.push_back({name, {colours.ofSeries(std::ssize(entries))}});
    m_legend->setVisible(entries.size() > 1);
    m_legend->setEntries(std::move(entries));
    drawFigure(*m_plot, m_figure, colours);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace toroid
