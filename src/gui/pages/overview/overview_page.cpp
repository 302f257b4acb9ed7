// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/overview/overview_page.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "forecast/idle_resources.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/settings.h"
#include "gui/session/theme.h"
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
    , m_concernThrottle(1s, [this] { findConcernsInBackground(); })
    , m_concernTask(session().worker())
{
    m_ui->setupUi(this);
    m_ui->queueChart->setMeasure(LoadChart::Measure::JobsWaiting);
    connect(m_ui->utilisationChart, &LoadChart::readoutChanged, m_ui->utilisationReadout, &QLabel::setText);
    connect(m_ui->queueChart, &LoadChart::readoutChanged, m_ui->queueReadout, &QLabel::setText);
    for (const auto* chart : {m_ui->utilisationChart, m_ui->queueChart})
        connect(chart, &LoadChart::momentPicked, &session(), &Session::seek);
    for (const auto* button : {m_ui->day, m_ui->week, m_ui->month, m_ui->all})
        connect(button, &QToolButton::clicked, this, &OverviewPage::reloadChartData);
    connect(m_ui->resources, &ResourceBars::chosen, &session(), &Session::showResource);
    connect(m_ui->since, &QComboBox::activated, this, &OverviewPage::findConcernsInBackground);
    connect(&session(), &Session::shownResourceChanged, this, &OverviewPage::refreshIfVisible);
    connect(&session(), &Session::actorChanged, this, &OverviewPage::refreshIfVisible);
    connect(&Theme::instance(), &Theme::changed, this, &OverviewPage::refreshIfVisible);
    connect(&session(), &Session::clusterChanged, this, [this] {
        m_ui->concerns->display({}, {}, clusterActions());
        fillSinceBox();
        findConcernsInBackground();
    });
    fillSinceBox();
}

OverviewPage::~OverviewPage() = default;

void OverviewPage::refresh()
{
    showTiles();
    m_chartThrottle.request();
    m_concernThrottle.request();
}

void OverviewPage::fillSinceBox()
{
    auto* box = m_ui->since;
    box->clear();
    // A shorter absence, such as a restart of the program, would hide what has happened overnight.
    const auto& snapshot = *session().snapshot();
    if (const auto lastLook = settings::lastLook(snapshot.identity());
        lastLook && *lastLook < snapshot.present.now - 1h)
        box->addItem(tr("Since I last looked, %1").arg(Wording::moment(*lastLook)), Wording::dateTime(*lastLook));
    for (const std::chrono::hours length : {std::chrono::duration_cast<std::chrono::hours>(usualLookBack), 12h})
        box->addItem(tr("The last %n hour(s)", nullptr, static_cast<int>(length.count())),
                     qlonglong{Seconds(length).count()});
    for (const int count : {3, 7})
        box->addItem(tr("The last %n day(s)", nullptr, count), qlonglong{Seconds(days(count)).count()});
}

void OverviewPage::findConcernsInBackground()
{
    if (!isVisible())
        return;
    const auto snapshot = session().snapshot();
    const auto choice = m_ui->since->currentData();
    auto since = choice.typeId() == QMetaType::QDateTime ? fromUnixSeconds(choice.toDateTime().toSecsSinceEpoch())
                                                         : snapshot->state.now - Seconds(choice.toLongLong());
    if (since > snapshot->state.now)
        since = snapshot->state.now - usualLookBack;
    m_concernTask.runAfterCurrent(session().reading<std::vector<Concern>>([snapshot, since](Database& history) {
        return findConcerns(history, snapshot->state, since);
    }),
                                  [this, snapshot](const Result<std::vector<Concern>>& concerns) {
                                      // The concerns name nodes by their numbers.
                                      if (snapshot->state.config->nodes.count()
                                              != session().state().config->nodes.count()
                                          || snapshot->beginning != session().snapshot()->beginning)
                                          return;
                                      if (concerns)
                                          m_ui->concerns->display(*concerns, snapshot->state.now, clusterActions());
                                      else
                                          context().showError(toQString(concerns.error().message()));
                                      if (!snapshot->isReplay && window()->isActiveWindow())
                                          settings::setLastLook(snapshot->identity(), snapshot->state.now);
                                  });
}

void OverviewPage::showTiles()
{
    const auto& state = session().state();
    const auto& config = *state.config;
    const auto& load = state.index.load;
    const auto [resource, total] = session().shownResource();
    const auto busy = busyAmountOf(resource, load);
    m_ui->policy->setText(session().snapshot()->kind == BackendKind::Imported ? tr("As it was recorded")
                                                                              : Wording::policy(config));

    const auto resourceName = Wording::resource(resource, config);
    m_ui->useTitle->setText(tr("%1 in use").arg(resourceName));
    m_ui->useValue->setText(Wording::percent(fractionOf(busy, total)));
    const auto share = Wording::resourceShare(resource, busy, total);
    const auto stranded = resource.starts_with(tres::gpus) ? idlePartsOf(resource, state).strandedAmount() : 0;
    m_ui->useNote->setText(stranded > 0 ? tr("%1, and %2 stranded").arg(share, Wording::number(stranded)) : share);
    m_ui->utilisationChartTitle->setText(m_ui->useTitle->text());
    m_ui->resources->display(state, resource);

    m_ui->runningValue->setText(Wording::number(load.runningJobs));
    const auto backfilledCount =
        std::ranges::count_if(state.index.running, [&](JobId id) { return state.job(id).backfilled; });
    const auto& suspendedJobs = state.index.suspended;
    const auto backfilledText = tr("%n backfilled", nullptr, static_cast<int>(backfilledCount));
    m_ui->runningNote->setText(
        suspendedJobs.empty() ? backfilledText
                              : tr("%1, %2 suspended").arg(backfilledText, Wording::number(std::ssize(suspendedJobs))));

    m_ui->waitingValue->setText(Wording::number(load.waitingJobs));
    const auto waitingUnits = Wording::units(load.waitingUnits, config);
    const auto waitingGpus = contains(config.gresTypes, "gpu") ? waitingAmountOf(tres::gpus, state) : 0;
    m_ui->waitingNote->setText(
        waitingGpus > 0 ? tr("for %1 and %Ln GPU(s)", nullptr, static_cast<int>(waitingGpus)).arg(waitingUnits)
                        : tr("for %1").arg(waitingUnits));

    const auto& unavailableNodes = state.index.unavailable;
    m_ui->outValue->setText(Wording::number(std::int64_t{unavailableNodes.count()} * config.computeNodesPerNode()));
    m_ui->outNote->setText(unavailableNodes.empty() ? tr("all nodes are up")
                                                    : toQString(config.nodes.format(unavailableNodes)));
}

void OverviewPage::reloadChartData()
{
    const Seconds length = m_ui->day->isChecked() ? days(1) : m_ui->week->isChecked() ? days(7) : days(30);
    const auto span = session().snapshot()->historyAround(m_ui->all->isChecked() ? unlimited : length);
    session().readLoad(span, chartBins, this, [this](const LoadSeries& series) {
        for (auto* chart : {m_ui->utilisationChart, m_ui->queueChart}) {
            chart->setSeries(series, session().shownResource());
            chart->setMoment(session().state().now);
        }
    });
}

} // namespace toroid
