// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/mode_trend.h"

#include "gui/pages/features/mode_summary.h"
#include "gui/session/mode_counts.h"
#include "gui/session/wording.h"

#include <QDeadlineTimer>
#include <QLocale>

namespace toroid {
namespace {

constexpr int maxTrendSamples = 100;
/// Commands wait for the same thread, so a read stops after this long and continues in a later request.
constexpr std::chrono::milliseconds maxTrendReadTime{200};

} // namespace

ModeTrend::ModeTrend(Session& session)
    : m_session(session)
    , m_task(session.worker())
{
    connect(&session, &Session::clusterChanged, this, [this] {
        m_history = std::make_shared<ModeHistory>();
        showSeries(ModeSeries());
    });
}

void ModeTrend::update()
{
    const auto& snapshot = *m_session.snapshot();
    if (snapshot.state.config->modes.groups.empty())
        return;
    auto span =
        m_range == u"all" ? snapshot.history() : snapshot.historyAround(std::chrono::days(m_range == u"day" ? 1 : 7));
    const auto step = roundStepFor(span.length(), maxTrendSamples);
    // Begin at a whole step, so that the first sample stays the same while the clock runs.
    span.from = std::max(roundedUp(span.from + Seconds(1), step, Time()) - step, snapshot.beginning);
    const auto read = [history = m_history, span, step](Database& database) {
        const QDeadlineTimer deadline(maxTrendReadTime);
        return history->read(database, span, step, [&] { return !deadline.hasExpired(); });
    };
    m_task.runAfterCurrent(m_session.reading<ModeSeries>(read),
                           [this, history = m_history](const Result<ModeSeries>& series) {
                               const bool isSameCluster = history == m_history;
                               if (isSameCluster)
                                   showSeries(series);
                           });
}

void ModeTrend::showSeries(const Result<ModeSeries>& series)
{
    m_series = series.value_or(ModeSeries());
    m_costText = !series                  ? Wording::sentence(series.error().message())
                 : !m_series.isComplete() ? tr("Reading the history…")
                                          : QString();
    m_costDetails = m_costText;
    if (m_costText.isEmpty() && !m_series.samples.empty())
        describeCost();
    emit changed();
    if (!m_series.isComplete())
        emit incompleteSeriesRead();
}

void ModeTrend::describeCost()
{
    const auto cost = m_series.cost();
    if (cost.total() == Seconds()) {
        m_costText = tr("No node booted in this time");
        return;
    }
    const auto hours = [](Seconds time) { return fractionalNumber(fractionalHours(time)); };
    m_costText = tr("Reboots cost %1 node-hours, %2% of all")
                     .arg(hours(cost.total()), QLocale().toString(100 * cost.shareOfCapacity(), 'f', 1));
    QStringList lines{
        tr("Node boots since %1: %2").arg(Wording::moment(m_series.span.from), Wording::number(cost.nodeBoots))};
    for (const auto& [modes, time] : cost.intoModes)
        lines.append(tr("Booting into %1: %2 node-hours").arg(FeatureGroup::nameOfModes(modes), hours(time)));
    lines.append(tr("Booting in the same modes: %1 node-hours").arg(hours(cost.inSameModes)));
    lines.append(tr("Waiting for a job's other nodes: %1 node-hours").arg(hours(cost.waiting)));
    m_costDetails = lines.join(u'\n');
}

} // namespace toroid
