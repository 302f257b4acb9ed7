// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/power_panel.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_power_panel.h"

namespace toroid {
namespace {

using std::chrono::days;

constexpr int powerChartBins = 360;

} // namespace

PowerPanel::PowerPanel(Session& session, ClusterActions& actions, QWidget* parent)
    : QFrame(parent)
    , m_ui(std::make_unique<Ui::PowerPanel>())
    , m_session(session)
{
    m_ui->setupUi(this);
    m_ui->chart->setMeasure(LoadChart::Measure::Power);
    connect(m_ui->chart, &LoadChart::readoutChanged, m_ui->readout, &QLabel::setText);
    connect(m_ui->chart, &LoadChart::momentPicked, &session, &Session::seek);
    connect(m_ui->setCap, &QToolButton::clicked, &actions, &ClusterActions::setPowerCap);
    for (const auto* button : {m_ui->day, m_ui->week, m_ui->all})
        connect(button, &QToolButton::clicked, this, &PowerPanel::refresh);
    connect(m_ui->showChart, &QToolButton::clicked, this, [this] { m_hasUserToggledChart = true; });
    connect(m_ui->showChart, &QToolButton::toggled, this, [this](bool isChecked) {
        for (auto* widget : std::initializer_list<QWidget*>{m_ui->chart, m_ui->span})
            widget->setVisible(isChecked);
    });
    connect(&session, &Session::actorChanged, this, [this] { m_ui->setCap->setEnabled(m_session.mayAdminister()); });
    connect(&Theme::instance(), &Theme::changed, this, &PowerPanel::showLegend);
}

PowerPanel::~PowerPanel() = default;

void PowerPanel::refresh()
{
    showLegend();
    m_ui->setCap->setEnabled(m_session.mayAdminister());
    const Seconds length = m_ui->day->isChecked() ? days(1) : m_ui->week->isChecked() ? days(7) : unlimited;
    m_session.readLoad(m_session.snapshot()->historyAround(length), powerChartBins, this,
                       [this](const LoadSeries& series) {
                           m_ui->chart->setSeries(series);
                           m_ui->chart->setMoment(m_session.state().now);
                       });
}

void PowerPanel::setHasRoomForChart(bool hasRoom)
{
    if (!m_hasUserToggledChart)
        m_ui->showChart->setChecked(hasRoom);
}

void PowerPanel::showLegend()
{
    const auto& theme = Theme::instance();
    const auto& state = m_session.state();
    m_ui->legend->setEntries({
        {tr("Drawing %1").arg(Wording::watts(state.index.load.watts)), {theme.accent()}},
        {state.powerCap > 0 ? tr("Cap %1").arg(Wording::watts(state.powerCap)) : tr("No cap"),
         {.ink = theme.danger(), .outline = Qt::DashLine}},
    });
}

} // namespace toroid
