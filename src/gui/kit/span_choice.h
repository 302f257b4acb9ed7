// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/snapshot.h"

#include <QCoreApplication>

class QComboBox;

namespace toroid {

/// Makes a combo box choose how far back from the moment on the time bar: a length of time, or to a bookmark.
class SpanChoice {
    Q_DECLARE_TR_FUNCTIONS(SpanChoice)

public:
    /// The item with `usual` for its length is chosen at first; 0 adds one for the moment alone.
    SpanChoice(QComboBox* box, Seconds usual);

    void offerBookmarks(const std::vector<Bookmark>& bookmarks);
    [[nodiscard]] TimeSpan spanIn(const Snapshot& snapshot) const;

private:
    QComboBox* m_box;
    std::vector<Seconds> m_lengths;
    std::vector<Bookmark> m_bookmarks;
};

} // namespace toroid
