// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/snapshot.h"

#include <QCoreApplication>

class QComboBox;

namespace toroid {

/// Fills a combo box with time spans that end at the displayed moment: fixed lengths, and one for each bookmark.
class TimeSpanSelector {
    Q_DECLARE_TR_FUNCTIONS(TimeSpanSelector)

public:
    /// The item of length `defaultLength` is selected first. A `defaultLength` of 0 adds an item for the displayed
    /// moment only.
    TimeSpanSelector(QComboBox* box, Seconds defaultLength);

    void setBookmarkItems(const std::vector<Bookmark>& bookmarks);
    [[nodiscard]] TimeSpan spanIn(const Snapshot& snapshot) const;

private:
    QComboBox* m_box;
    std::vector<Seconds> m_lengths;
    std::vector<Bookmark> m_bookmarks;
};

} // namespace toroid
