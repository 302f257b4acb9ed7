// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/overview/overview_page.h"

#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"
#include "ui_overview_page.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

constexpr int chartBins = 240;

} // namespace

PageInfo overviewPageInfo()
{
    return {
        .id = pageId::overview,
        .title = OverviewPage::tr("Overview"),
        .icon = "overview",
        .create = createPage<OverviewPage>,
    };
}

OverviewPage::OverviewPage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::OverviewPage>())
    , m_chartThrottle(250ms, [this] { reloadChartData(); })
{
    m_ui->setupUi(this);
    m_ui->queueChart->setMeasure(LoadChart::Measure::JobsWaiting);
    connect(m_ui->utilisationChart, &LoadChart::readoutChanged, m_ui->utilisationReadout, &QLabel::setText);
    connect(m_ui->queueChart, &LoadChart::readoutChanged, m_ui->queueReadout, &QLabel::setText);
    for (const auto* chart : {m_ui->utilisationChart, m_ui->queueChart})
        connect(chart, &LoadChart::momentPicked, &session(), &Session::seek);
    for (const auto* button : {m_ui->day, m_ui->week, m_ui->month, m_ui->all})
        connect(button, &QToolButton::clicked, this, &OverviewPage::reloadChartData);
}

OverviewPage::~OverviewPage() = default;

void OverviewPage::refresh()
{
    const auto& state = session().state();
    const auto& config = *state.config;
    const auto& load = state.index.load;
    const auto totalUnits = config.unitCount();
    m_ui->policy->setText(session().snapshot()->kind == BackendKind::Imported ? tr("As it was recorded")
                                                                              : Wording::policy(config));

    m_ui->useValue->setText(
        Wording::percent(static_cast<double>(load.busyUnits) / std::max(1.0, static_cast<double>(totalUnits))));
    m_ui->useNote->setText(tr("%1 of %2").arg(Wording::number(load.busyUnits), Wording::units(totalUnits, config)));

    m_ui->runningValue->setText(Wording::number(load.runningJobs));
    const auto backfilledCount =
        std::ranges::count_if(state.index.running, [&](JobId id) { return state.job(id).backfilled; });
    const auto& suspendedJobs = state.index.suspended;
    const auto backfilledText = tr("%n backfilled", nullptr, static_cast<int>(backfilledCount));
    m_ui->runningNote->setText(
        suspendedJobs.empty() ? backfilledText
                              : tr("%1, %2 suspended").arg(backfilledText, Wording::number(std::ssize(suspendedJobs))));

    m_ui->waitingValue->setText(Wording::number(load.waitingJobs));
    m_ui->waitingNote->setText(tr("for %1").arg(Wording::units(load.waitingUnits, config)));

    const auto& unavailableNodes = state.index.unavailable;
    m_ui->outValue->setText(Wording::number(std::int64_t{unavailableNodes.count()} * config.computeNodesPerNode()));
    const auto names =
        unavailableNodes.empty() ? tr("all nodes are up") : toQString(config.nodes.format(unavailableNodes));
    m_ui->outNote->setText(fontMetrics().elidedText(names, Qt::ElideRight, std::max(m_ui->outNote->width(), 120)));

    m_chartThrottle.request();
}

void OverviewPage::reloadChartData()
{
    const Seconds length = m_ui->day->isChecked() ? days(1) : m_ui->week->isChecked() ? days(7) : days(30);
    const auto span = session().snapshot()->historyAround(m_ui->all->isChecked() ? unlimited : length);
    session().readLoad(span, chartBins, this, [this](const LoadSeries& series) {
        for (auto* chart : {m_ui->utilisationChart, m_ui->queueChart}) {
            chart->setSeries(series, session().state().config->unitCount());
            chart->setMoment(session().state().now);
        }
    });
}

} // namespace toroid
