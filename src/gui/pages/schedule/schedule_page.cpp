// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/schedule/schedule_page.h"

#include "gui/actions/reservation_dialog.h"
#include "gui/kit/style.h"
#include "gui/pages/schedule/schedule_chart.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_schedule_page.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr int maxFinishedBars = 20'000;

/// The history is searched by end time. To find the jobs that start within the chart but end after it, the search
/// extends this far past the chart's end: the longest time limit of any partition, but at most two weeks.
Seconds endTimeSearchMargin(const ClusterState& state)
{
    Seconds longestLimit{};
    for (const auto& partition : state.partitions)
        longestLimit = std::max(longestLimit, partition.maxTime);
    return std::min<Seconds>(longestLimit, std::chrono::days(14));
}

} // namespace

PageInfo schedulePageInfo()
{
    return {
        .id = "schedule",
        .title = SchedulePage::tr("Schedule"),
        .icon = "schedule",
        .create = createPage<SchedulePage>,
    };
}

SchedulePage::SchedulePage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::SchedulePage>())
    , m_chart(new ScheduleChart(selection(), this))
    , m_throttle(200ms, [this] { readJobs(); })
{
    m_ui->setupUi(this);
    m_ui->pageLayout->insertWidget(1, m_chart, 1);
    m_ui->zoomIn->setIcon(style::icon(QStringLiteral("zoom-in")));
    m_ui->zoomOut->setIcon(style::icon(QStringLiteral("zoom-out")));
    m_ui->resetView->setIcon(style::icon(QStringLiteral("reset")));
    m_ui->legend->setEntries(ScheduleChart::legend());

    connect(m_ui->zoomIn, &QToolButton::clicked, this, [this] { m_chart->zoom(1.5); });
    connect(m_ui->zoomOut, &QToolButton::clicked, this, [this] { m_chart->zoom(1 / 1.5); });
    connect(m_ui->resetView, &QToolButton::clicked, m_chart, &ScheduleChart::resetView);
    connect(m_ui->partition, &QComboBox::currentIndexChanged, this, &SchedulePage::refresh);
    connect(m_chart, &ScheduleChart::spanChanged, this, [this] { m_throttle.request(); });
    connect(m_chart, &ScheduleChart::reservationDrawn, this, [this](const Reservation& reservation) {
        ReservationDialog::openFor(reservation, session(), selection(), this);
    });
    connect(&session(), &Session::actorChanged, this, &SchedulePage::refreshIfVisible);
    connect(&Theme::instance(), &Theme::changed, this, [this] { m_ui->legend->setEntries(ScheduleChart::legend()); });
}

SchedulePage::~SchedulePage() = default;

void SchedulePage::refresh()
{
    fillPartitionBox();
    const auto& state = session().state();
    const auto* partition = state.findPartition(m_ui->partition->currentData().toString().toStdString());
    const bool editable = session().mayAdminister();
    m_chart->setEditable(editable);
    m_chart->setSnapshot(session().snapshot(),
                         partition != nullptr ? partition->nodes : Bitset::filled(state.config->nodes.count()));
    m_ui->hint->setText(editable ? tr("Drag on free time to reserve it") : QString());
    m_throttle.request();
}

void SchedulePage::fillPartitionBox()
{
    QStringList names;
    for (const auto& partition : session().state().partitions)
        names.append(toQString(partition.name));
    auto* box = m_ui->partition;
    QStringList currentNames;
    for (int item = 1; item < box->count(); ++item)
        currentNames.append(box->itemText(item));
    if (box->count() > 0 && currentNames == names)
        return;
    const QSignalBlocker blocker(box);
    const auto selectedPartition = box->currentData();
    box->clear();
    box->addItem(tr("All nodes"));
    for (const auto& name : names)
        box->addItem(name, name);
    box->setCurrentIndex(std::max(box->findData(selectedPartition), 0));
}

void SchedulePage::readJobs()
{
    m_needsRereading = std::exchange(m_isReading, true);
    if (m_needsRereading)
        return;
    const auto span = m_chart->span();
    const TimeSpan endTimeRange{span.from - span.length() / 4, span.until + endTimeSearchMargin(session().state())};
    session().readFinishedJobs({.ended = endTimeRange, .limit = maxFinishedBars}, this,
                               [this](std::vector<JobRecord> finishedJobs) { layOut(std::move(finishedJobs)); });
}

void SchedulePage::layOut(std::vector<JobRecord> finishedJobs)
{
    const bool isTruncated = std::ssize(finishedJobs) >= maxFinishedBars;
    m_layoutTask.run([snapshot = session().snapshot(), finishedJobs = std::move(finishedJobs),
                      rows = m_chart->rows()] { return layOutSchedule(snapshot->state, finishedJobs, rows); },
                     [this, isTruncated, nodes = m_chart->rows().nodes()](Schedule schedule) {
                         QStringList notes;
                         if (isTruncated)
                             notes.append(tr("Of the jobs that have ended, only the last %1 are drawn.")
                                              .arg(Wording::number(maxFinishedBars)));
                         if (schedule.runsWithoutNodes > 0)
                             notes.append(tr("Not drawn: %n job(s) without named nodes on this machine.", nullptr,
                                             schedule.runsWithoutNodes));
                         m_ui->omissions->setText(notes.join(u' '));
                         m_ui->omissions->setVisible(!notes.isEmpty());
                         if (nodes == m_chart->rows().nodes())
                             m_chart->setSchedule(std::move(schedule));
                         m_isReading = false;
                         if (m_needsRereading)
                             m_throttle.request();
                     });
}

} // namespace toroid
