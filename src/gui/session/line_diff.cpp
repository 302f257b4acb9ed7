// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/line_diff.h"

#include <algorithm>

namespace toroid {
namespace {

using Change = DiffLine::Change;

constexpr int maxDiffChanges = 1000;
constexpr int contextLines = 2;

/// For one number of changes, `frontier[additions]` is the furthest line of the old text that can be reached if
/// `additions` of those changes are additions and the rest are removals.
using Frontier = std::vector<int>;

bool lastChangeIsAddition(const Frontier& previousFrontier, int additions)
{
    return additions == std::ssize(previousFrontier)
           || (additions > 0 && previousFrontier[additions] < previousFrontier[additions - 1]);
}

std::vector<DiffLine> traceBack(const std::vector<Frontier>& frontiers, int before, int after)
{
    std::vector<DiffLine> lines;
    const auto addKeptLinesDownTo = [&](int line) {
        while (before > line)
            lines.push_back({Change::Kept, --before, --after});
    };
    for (auto changes = static_cast<int>(frontiers.size()) - 1; changes > 0; --changes) {
        const auto& previousFrontier = frontiers[changes - 1];
        const int additions = (changes + after - before) / 2;
        if (lastChangeIsAddition(previousFrontier, additions)) {
            addKeptLinesDownTo(previousFrontier[additions - 1]);
            lines.push_back({Change::Added, before, --after});
        } else {
            addKeptLinesDownTo(previousFrontier[additions] + 1);
            lines.push_back({Change::Removed, --before, after});
        }
    }
    addKeptLinesDownTo(0);
    std::ranges::reverse(lines);
    return lines;
}

} // namespace

std::vector<DiffLine> diffLines(const QStringList& before, const QStringList& after)
{
    const auto beforeCount = static_cast<int>(before.size());
    const auto afterCount = static_cast<int>(after.size());
    std::vector<Frontier> frontiers;
    for (int changes = 0; changes <= maxDiffChanges; ++changes) {
        frontiers.emplace_back(changes + 1);
        for (int additions = 0; additions <= changes; ++additions) {
            int beforeLine = 0;
            if (changes > 0) {
                const auto& previousFrontier = frontiers[changes - 1];
                beforeLine = lastChangeIsAddition(previousFrontier, additions) ? previousFrontier[additions - 1]
                                                                               : previousFrontier[additions] + 1;
            }
            const int removals = changes - additions;
            int afterLine = beforeLine + additions - removals;
            for (; beforeLine < beforeCount && afterLine < afterCount && before[beforeLine] == after[afterLine];
                 ++afterLine)
                ++beforeLine;
            frontiers[changes][additions] = beforeLine;
            if (beforeLine == beforeCount && afterLine == afterCount)
                return traceBack(frontiers, beforeLine, afterLine);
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
    for (int position = 0; position < count; ++position) {
        const bool isShown = std::any_of(lines.begin() + std::max(position - contextLines, 0),
                                         lines.begin() + std::min(position + contextLines + 1, count),
                                         [](const DiffLine& nearbyLine) { return nearbyLine.change != Change::Kept; });
        const auto& line = lines[position];
        if (isShown && !inHunk)
            text.append(QStringLiteral("@@ -%1 +%2 @@").arg(line.before + 1).arg(line.after + 1));
        inHunk = isShown;
        if (isShown && line.change == Change::Added)
            text.append(u'+' + after[line.after]);
        else if (isShown)
            text.append((line.change == Change::Removed ? u'-' : u' ') + before[line.before]);
    }
    return text;
}

} // namespace toroid
