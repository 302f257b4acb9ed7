// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

#include <vector>

namespace toroid {

struct DiffLine {
    enum class Change : std::uint8_t { Kept, Removed, Added };

    Change change = Change::Kept;
    /// Where the line is in each text, or would be; from 0.
    int before = 0;
    int after = 0;
};

/// The fewest removals and additions that turn one text into the other, by Myers's algorithm. Texts that differ in
/// more than a thousand lines count as replaced.
std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after);

/// The changes and the lines around them, each marked as in a unified diff. Empty for equal texts.
QStringList unifiedDiff(const QStringList& before, const QStringList& after);

} // namespace toroid
