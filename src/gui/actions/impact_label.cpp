// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/impact_label.h"

#include "gui/actions/verdict.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"

#include <QDeadlineTimer>
#include <QTextDocument>

namespace toroid {
namespace {

constexpr std::chrono::seconds impactTimeout{3};
constexpr std::size_t maxShiftsInToolTip = 15;
constexpr qsizetype maxUsersNamed = 5;

QString describeUsers(std::vector<UserImpact> users)
{
    const auto list = [&](int UserImpact::* count) {
        std::ranges::stable_sort(users, std::greater(), count);
        QStringList names;
        for (const auto& user : users) {
            if (user.*count > 0 && names.size() <= maxUsersNamed)
                names.append(names.size() < maxUsersNamed
                                 ? QStringLiteral("%1 (%2)").arg(toQString(user.user), Wording::number(user.*count))
                                 : QStringLiteral("…"));
        }
        return names.isEmpty() ? ImpactLabel::tr("nobody") : names.join(QStringLiteral(", "));
    };
    return ImpactLabel::tr("Who gains, by jobs: %1. Who loses: %2.")
        .arg(list(&UserImpact::earlierJobs), list(&UserImpact::laterJobs));
}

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
    setToolTip({});
    showVerdict(this, {tr("Working out the effect on the jobs that wait…")});
    m_task.run(
        [before, after](const Progress& progress) {
            const QDeadlineTimer deadline(impactTimeout);
            // Reporting progress fails once the task is cancelled.
            const auto shouldContinue = [&] { return progress.report(0) && !deadline.hasExpired(); };
            return impactOf(before, after, shouldContinue);
        },
        [this, before](const Impact& impact) {
            if (!m_task.isCancelled())
                showImpact(impact, before);
        });
}

void ImpactLabel::showImpact(const Impact& impact, const ClusterState& state)
{
    auto summary = describeImpact(impact, maxShiftsInLabel, state);
    if (impact.gains.size() > maxShiftsInLabel || impact.delays.size() > maxShiftsInLabel)
        summary += u'\n' + describeUsers(impactByUser(impact, state));
    showVerdict(this,
                {summary, impact.delays.empty() && impact.undecided == 0 ? VerdictLevel::Note : VerdictLevel::Warning});
    if (const auto details = describeImpact(impact, maxShiftsInToolTip, state); details != summary)
        setToolTip(Qt::convertFromPlainText(details));
}

QString ImpactLabel::describeImpact(const Impact& impact, std::size_t maxNamed, const ClusterState& state)
{
    const auto delayedCount = static_cast<int>(impact.delays.size());
    QStringList lines;
    if (delayedCount > 0)
        lines.append(tr("%Ln waiting job(s) would start later, if all run to their limits:", nullptr, delayedCount));
    else if (impact.undecided == 0)
        lines.append(tr("No waiting job would start later."));
    lines += describeShifts(impact.delays, /*areGains=*/false, maxNamed, state);
    if (!impact.gains.empty())
        lines.append(tr("%Ln job(s) would start earlier:", nullptr, static_cast<int>(impact.gains.size())));
    lines += describeShifts(impact.gains, /*areGains=*/true, maxNamed, state);
    if (impact.undecided > 0) {
        lines.append(tr("%Ln waiting job(s) may start earlier or later: the preview ran out of time after looking %1 "
                        "ahead.",
                        nullptr, impact.undecided)
                         .arg(Wording::duration(impact.simulatedTime)));
        if (delayedCount == 0)
            lines.append(tr("No other waiting job would start later."));
    }
    return lines.join(u'\n');
}

QStringList ImpactLabel::describeShifts(const std::vector<Impact::Shift>& shifts, bool areGains, std::size_t maxNamed,
                                        const ClusterState& state)
{
    using enum Impact::Shift::Kind;
    const auto exactly = areGains ? tr("%1 earlier") : tr("%1 later");
    const auto atLeast = areGains ? tr("at least %1 earlier") : tr("at least %1 later");
    const auto forEver = areGains ? tr("can't start without this") : tr("can't start until this is undone");
    QStringList lines;
    for (const auto& [id, kind, length] : std::span(shifts).first(std::min(maxNamed, shifts.size()))) {
        const auto& job = state.job(id);
        const auto amount =
            kind == ForEver ? forEver : (kind == AtLeast ? atLeast : exactly).arg(Wording::duration(length));
        lines.append(tr("%1 (%2, %3): %4")
                         .arg(toQString(job.label()), toQString(excerpt(job.request->name)),
                              toQString(job.request->user), amount));
    }
    if (shifts.size() > maxNamed)
        lines.back() = tr("%1; and %2 more")
                           .arg(lines.back(), Wording::number(static_cast<std::int64_t>(shifts.size() - maxNamed)));
    for (auto& line : lines)
        line.prepend(QStringLiteral("    "));
    return lines;
}

} // namespace toroid
