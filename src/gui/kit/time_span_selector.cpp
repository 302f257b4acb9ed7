// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/time_span_selector.h"

#include "gui/session/wording.h"

#include <QComboBox>

namespace toroid {

TimeSpanSelector::TimeSpanSelector(QComboBox* box, Seconds defaultLength)
    : m_box(box)
{
    using namespace std::chrono_literals;
    using std::chrono::days;
    for (const auto& [length, title] : {std::pair<Seconds, QString>(0s, tr("Only this moment")),
                                        {1h, tr("The last hour")},
                                        {days(1), tr("The last day")},
                                        {days(7), tr("The last week")},
                                        {days(30), tr("The last 30 days")},
                                        {days(365), tr("The last year")},
                                        {unlimited, tr("Since the start")}}) {
        if (length == 0s && defaultLength != 0s)
            continue;
        m_lengths.push_back(length);
        box->addItem(title);
    }
    box->setCurrentIndex(static_cast<int>(std::ranges::find(m_lengths, defaultLength) - m_lengths.begin()));
}

void TimeSpanSelector::setBookmarkItems(const std::vector<Bookmark>& bookmarks)
{
    if (bookmarks == m_bookmarks)
        return;
    const QSignalBlocker blocker(m_box);
    const auto selectedText = m_box->currentText();
    m_bookmarks = bookmarks;
    while (m_box->count() > std::ssize(m_lengths))
        m_box->removeItem(m_box->count() - 1);
    for (const auto& bookmark : bookmarks)
        m_box->addItem(tr("Since %1").arg(toQString(bookmark.name)));
    m_box->setCurrentText(selectedText);
}

TimeSpan TimeSpanSelector::spanIn(const Snapshot& snapshot) const
{
    const auto now = snapshot.state.now;
    const auto index = static_cast<std::size_t>(m_box->currentIndex());
    const auto chosenTime =
        index < m_lengths.size() ? now - m_lengths[index] : m_bookmarks[index - m_lengths.size()].time;
    return {std::clamp(chosenTime, snapshot.history().from, now), std::max(chosenTime, now)};
}

} // namespace toroid
