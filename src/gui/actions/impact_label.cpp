// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/impact_label.h"

#include "forecast/impact.h"
#include "gui/actions/verdict.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"

#include <QDeadlineTimer>

namespace toroid {
namespace {

constexpr std::chrono::seconds impactTimeout{3};
constexpr std::size_t maxDelayedJobsNamed = 4;

} // namespace

ImpactLabel::ImpactLabel(QWidget* parent)
    : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    style::setRole(this, "note");
    setAccessibleName(tr("The effect on waiting jobs"));
    hide();
}

void ImpactLabel::clearPreview()
{
    m_task.cancel();
    hide();
}

void ImpactLabel::preview(const ClusterState& before, const ClusterState& after)
{
    if (before.index.queue.empty()) {
        clearPreview();
        return;
    }
    show();
    showVerdict(this, {tr("Working out the effect on the jobs that wait…")});
    m_task.run(
        [before, after](const Progress& progress) {
            const QDeadlineTimer deadline(impactTimeout);
            return impactOf(before, after, [&] { return progress.report(0) && !deadline.hasExpired(); });
        },
        [this, before](const Impact& impact) {
            if (!m_task.isCancelled())
                showVerdict(this, {describeImpact(impact, before),
                                   impact.delays.empty() ? VerdictLevel::Note : VerdictLevel::Warning});
        });
}

QString ImpactLabel::describeImpact(const Impact& impact, const ClusterState& state)
{
    using enum Impact::Delay::Kind;
    const auto count = static_cast<int>(impact.delays.size());
    QStringList lines{count == 0
                          ? tr("No waiting job would start later.")
                          : tr("%Ln waiting job(s) would start later, if all run to their limits:", nullptr, count)};
    for (const auto& [id, kind, length] :
         std::span(impact.delays).first(std::min(maxDelayedJobsNamed, impact.delays.size()))) {
        const auto& job = state.job(id);
        const auto delay =
            kind == ForEver
                ? tr("can't start until this is undone")
                : (kind == AtLeast ? tr("at least %1 later") : tr("%1 later")).arg(Wording::duration(length));
        lines.append(tr("%1 (%2, %3): %4")
                         .arg(toQString(job.label()), toQString(excerpt(job.request->name)),
                              toQString(job.request->user), delay));
    }
    if (const int unlistedCount = count - static_cast<int>(maxDelayedJobsNamed); unlistedCount > 0) {
        lines.append(impact.delays[maxDelayedJobsNamed - 1].kind == ForEver
                         ? tr("And %1 more.").arg(Wording::number(unlistedCount))
                         : tr("%Ln more, by no more than that.", nullptr, unlistedCount));
    }
    if (impact.earlier > 0)
        lines.append(tr("%Ln job(s) would start earlier.", nullptr, impact.earlier));
    if (impact.undecided > 0)
        lines.append(tr("%Ln job(s) are too far back in the queue to tell.", nullptr, impact.undecided));
    return lines.join(u'\n');
}

} // namespace toroid
