// SPDX-License-Identifier: GPL-3.0-only
#include "app/figure_chart.h"

#include "app/figure_drawing.h"
#include "app/look.h"
#include "app/picture.h"
#include "models/theme.h"

#include <qcustomplot.h>

namespace toroid {

FigureChart::FigureChart(QWidget* parent)
    : QFrame(parent)
    , m_title(new QLabel)
    , m_legend(new PictureLegend)
    , m_plot(new QCustomPlot)
{
    look::setRole(this, "card");
    look::setRole(m_title, "heading");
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
    for (const auto& series : std::as_const(m_figure.series)) {
        // The runs of a sweep differ at the end of their names.
        const int room = std::max(40, static_cast<int>(width() / m_figure.series.size()) - 40);
        entries.push_back(
            {fontMetrics().elidedText(series.name, Qt::ElideLeft, room), {colours.ink(std::ssize(entries))}});
    }
    m_legend->setVisible(entries.size() > 1);
    m_legend->setEntries(std::move(entries));
    drawFigure(*m_plot, m_figure, colours);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace toroid
