// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/line_diff.h"

#include <algorithm>

namespace toroid {
namespace {

using Change = DiffLine::Change;

constexpr int mostChanges = 1000;
constexpr int contextLines = 2;

/// How far into the first text so many changes reach: `reach[added]`, where the rest of the changes are removals.
using Frontier = std::vector<int>;

bool comesByAdding(const Frontier& earlier, int added)
{
    return added == std::ssize(earlier) || (added > 0 && earlier[added] < earlier[added - 1]);
}

std::vector<DiffLine> traceBack(const std::vector<Frontier>& reaches, int before, int after)
{
    std::vector<DiffLine> lines;
    const auto keepDownTo = [&](int line) {
        while (before > line)
            lines.push_back({Change::Kept, --before, --after});
    };
    for (auto changes = static_cast<int>(reaches.size()) - 1; changes > 0; --changes) {
        const auto& earlier = reaches[changes - 1];
        const int added = (changes + after - before) / 2;
        if (comesByAdding(earlier, added)) {
            keepDownTo(earlier[added - 1]);
            lines.push_back({Change::Added, before, --after});
        } else {
            keepDownTo(earlier[added] + 1);
            lines.push_back({Change::Removed, --before, after});
        }
    }
    keepDownTo(0);
    std::ranges::reverse(lines);
    return lines;
}

} // namespace

std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after)
{
    const auto beforeCount = static_cast<int>(before.size());
    const auto afterCount = static_cast<int>(after.size());
    std::vector<Frontier> reaches;
    for (int changes = 0; changes <= mostChanges; ++changes) {
        reaches.emplace_back(changes + 1);
        for (int added = 0; added <= changes; ++added) {
            int x = 0;
            if (changes > 0) {
                const auto& earlier = reaches[changes - 1];
                x = comesByAdding(earlier, added) ? earlier[added - 1] : earlier[added] + 1;
            }
            int y = x + 2 * added - changes;
            for (; x < beforeCount && y < afterCount && before[x] == after[y]; ++y)
                ++x;
            reaches[changes][added] = x;
            if (x == beforeCount && y == afterCount)
                return traceBack(reaches, x, y);
        }
    }

    std::vector<DiffLine> lines;
    lines.reserve(before.size() + after.size());
    for (int line = 0; line < beforeCount; ++line)
        lines.push_back({Change::Removed, line, 0});
    for (int line = 0; line < afterCount; ++line)
        lines.push_back({Change::Added, beforeCount, line});
    return lines;
}

QStringList unifiedDiff(const QStringList& before, const QStringList& after)
{
    const auto lines = diffLines(before, after);
    const auto count = static_cast<int>(lines.size());
    QStringList text;
    bool inHunk = false;
    for (int place = 0; place < count; ++place) {
        const bool shown = std::any_of(lines.begin() + std::max(place - contextLines, 0),
                                       lines.begin() + std::min(place + contextLines + 1, count),
                                       [](const DiffLine& near) { return near.change != Change::Kept; });
        const auto& line = lines[place];
        if (shown && !inHunk)
            text.append(QStringLiteral("@@ -%1 +%2 @@").arg(line.before + 1).arg(line.after + 1));
        inHunk = shown;
        if (shown && line.change == Change::Added)
            text.append(u'+' + after[line.after]);
        else if (shown)
            text.append((line.change == Change::Removed ? u'-' : u' ') + before[line.before]);
    }
    return text;
}

} // namespace toroid
