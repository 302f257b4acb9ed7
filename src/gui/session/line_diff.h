// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

#include <vector>

namespace toroid {

struct DiffLine {
    enum class Change : std::uint8_t { Kept, Removed, Added };

    Change change = Change::Kept;
    /// The line's index in the old and the new text. In a text that lacks the line, this is where it would be.
    int before = 0;
    int after = 0;
};

/// Finds the fewest removals and additions that turn one text into the other, with Myers's algorithm. If more than
/// 1,000 lines differ, the whole text is reported as replaced.
std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after);

/// Formats the changed lines and their context as a unified diff. The result is empty if the texts are equal.
QStringList unifiedDiff(const QStringList& before, const QStringList& after);

} // namespace toroid
