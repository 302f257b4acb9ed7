// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/nodes/node_selection.h"

#include "base/count_ceiling.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

/// Collects nodes until they reach a goal. Required nodes are taken at once.
class Selection {
public:
    Selection(std::span<const NodeSpan> spans, const SelectionGoal& goal)
        : m_goal(goal)
        , m_missing(goal.room)
    {
        for (const auto& span : spans) {
            if (span.isRequired)
                add(span);
        }
    }

    [[nodiscard]] int missingWantedNodes() const { return m_goal.wantedNodes - m_count; }
    /// Returns whether the job could start if it also got this many nodes with this much room in all.
    [[nodiscard]] bool sufficesWith(int nodeCount, const NodeFit::Room& room) const
    {
        return m_count + nodeCount >= m_goal.minNodes && room.tasks >= m_missing.tasks
               && room.jobGres >= m_missing.jobGres;
    }
    [[nodiscard]] bool takesNoMore() const
    {
        return m_count >= m_goal.maxNodes || (missingWantedNodes() <= 0 && sufficesWith(0, {}));
    }

    void add(const NodeSpan& span)
    {
        m_taken.push_back(span);
        m_count += span.count;
        m_missing.tasks -= std::min(m_missing.tasks, span.room.tasks * span.count);
        m_missing.jobGres -= std::min(m_missing.jobGres, cappedProduct(span.room.jobGres, span.count));
    }

    /// Takes as many of the span's nodes as the job still needs.
    void takeFrom(NodeSpan span, bool fromItsEnd = false)
    {
        if (span.isRequired || takesNoMore())
            return;
        const auto needed =
            std::max({std::int64_t{missingWantedNodes()}, dividedRoundingUp(m_missing.tasks, span.room.tasks),
                      dividedRoundingUp(m_missing.jobGres, std::max<std::int64_t>(1, span.room.jobGres))});
        const auto count = static_cast<int>(std::min<std::int64_t>({needed, span.count, m_goal.maxNodes - m_count}));
        span.first = fromItsEnd ? span.end() - count : span.first;
        span.count = count;
        add(span);
    }

    /// Likewise, but leaves the job's last node to a later span unless one of these would complete the job.
    void takeUnlessTooSmall(NodeSpan span)
    {
        const int nodesLeft = m_goal.maxNodes - m_count;
        if (span.count >= nodesLeft
            && !sufficesWith(nodesLeft, {span.room.tasks * nodesLeft, cappedProduct(span.room.jobGres, nodesLeft)}))
            span.count = nodesLeft - 1;
        if (span.count > 0)
            takeFrom(span);
    }

    [[nodiscard]] std::vector<NodeSpan> result() &&
    {
        return sufficesWith(0, {}) && m_count <= m_goal.maxNodes ? std::move(m_taken) : std::vector<NodeSpan>();
    }

private:
    const SelectionGoal& m_goal;
    NodeFit::Room m_missing;
    std::vector<NodeSpan> m_taken;
    int m_count = 0;
};

/// Spans without a gap between them. The totals leave out required nodes, which the job has already.
struct NodeRun {
    std::span<const NodeSpan> spans;
    int count = 0;
    NodeFit::Room room;
    bool hasRequiredNode = false;
};

std::vector<NodeRun> nodeRunsOf(std::span<const NodeSpan> spans, bool splitsByRank)
{
    std::vector<NodeRun> runs;
    const NodeSpan* previous = nullptr;
    for (const auto& span : spans) {
        if (previous == nullptr || previous->end() != span.first || (splitsByRank && previous->rank != span.rank))
            runs.push_back({{&span, 0}});
        previous = &span;
        auto& run = runs.back();
        run.spans = {run.spans.data(), run.spans.size() + 1};
        run.hasRequiredNode = run.hasRequiredNode || span.isRequired;
        if (span.isRequired)
            continue;
        run.count += span.count;
        run.room.tasks += span.room.tasks * span.count;
        run.room.jobGres = std::min(countCeiling, run.room.jobGres + cappedProduct(span.room.jobGres, span.count));
    }
    return runs;
}

/// Works outwards from the required nodes. Without any, it takes the fullest node that completes the job, or else
/// starts at the lowest.
void takeFromRun(const NodeRun& run, Selection& selection, bool mayLeaveGaps)
{
    const auto start = run.hasRequiredNode ? std::ranges::find_if(run.spans, &NodeSpan::isRequired) : run.spans.begin();
    const NodeSpan* fullest = nullptr;
    if (!run.hasRequiredNode && selection.missingWantedNodes() <= 1) {
        for (const auto& span : run.spans) {
            if (selection.sufficesWith(1, span.room) && (fullest == nullptr || span.room.tasks < fullest->room.tasks))
                fullest = &span;
        }
    }
    if (fullest != nullptr) {
        selection.takeFrom(*fullest);
        return;
    }
    for (const auto& span : std::span(start, run.spans.end())) {
        if (mayLeaveGaps && !run.hasRequiredNode)
            selection.takeUnlessTooSmall(span);
        else
            selection.takeFrom(span);
    }
    for (const auto& span : std::span(run.spans.begin(), start) | std::views::reverse)
        selection.takeFrom(span, true);
}

/// Takes the smallest run that completes the job. While there is none, it takes the largest.
void selectBestFit(std::span<const NodeSpan> spans, Selection& selection)
{
    auto runs = nodeRunsOf(spans, true);
    while (!runs.empty() && !selection.takesNoMore()) {
        const auto best = std::ranges::min_element(runs, {}, [&](const NodeRun& run) {
            const bool suffices = selection.sufficesWith(run.count, run.room);
            return std::tuple(run.spans.front().rank, !run.hasRequiredNode, !suffices,
                              suffices ? run.room.tasks : -run.room.tasks);
        });
        takeFromRun(*best, selection, true);
        runs.erase(best);
    }
}

/// Returns false if no one run holds the job and all its required nodes.
bool selectContiguous(std::span<const NodeSpan> spans, Selection& selection)
{
    auto runs = nodeRunsOf(spans, false);
    const auto runsWithRequiredNodes = std::ranges::count_if(runs, &NodeRun::hasRequiredNode);
    std::erase_if(runs, [&](const NodeRun& run) {
        return !selection.sufficesWith(run.count, run.room) || (runsWithRequiredNodes > 0 && !run.hasRequiredNode);
    });
    if (runs.empty() || runsWithRequiredNodes > 1)
        return false;
    auto run = std::ranges::min(runs, {}, [&](const NodeRun& candidate) {
        return std::tuple(candidate.spans.front().rank, -std::min(candidate.count, selection.missingWantedNodes()),
                          candidate.room.tasks);
    });
    if (!run.hasRequiredNode) {
        takeFromRun(run, selection, false);
        return true;
    }
    // The nodes between two required ones are required too.
    std::vector closedSpans(run.spans.begin(), run.spans.end());
    const auto end = std::ranges::find_if(std::views::reverse(closedSpans), &NodeSpan::isRequired).base();
    for (auto& span : std::span(std::ranges::find_if(closedSpans, &NodeSpan::isRequired), end)) {
        if (!std::exchange(span.isRequired, true))
            selection.add(span);
    }
    run.spans = closedSpans;
    takeFromRun(run, selection, false);
    return true;
}

void selectInOrder(NodeOrder order, std::vector<NodeSpan> spans, Selection& selection)
{
    std::ranges::sort(spans, {}, [&](const NodeSpan& span) {
        return std::tuple(span.rank, order == NodeOrder::LeastLoaded ? span.load : 0,
                          order == NodeOrder::HighestFirst ? -span.first : span.first);
    });
    for (const auto& span : spans)
        selection.takeFrom(span, order == NodeOrder::HighestFirst);
}

/// Removes the nodes with the least room, and returns false if there are none to remove.
bool dropSmallestNodes(std::vector<NodeSpan>& spans)
{
    const auto sizeOf = [](const NodeSpan& span) {
        return std::pair(span.isRequired, span.room.tasks + span.room.jobGres);
    };
    if (spans.empty())
        return false;
    const auto smallest = sizeOf(std::ranges::min(spans, {}, sizeOf));
    return std::erase_if(spans, [&](const NodeSpan& span) { return !span.isRequired && sizeOf(span) == smallest; }) > 0;
}

} // namespace

/// The first nodes in the order may be too small to hold the job within its node limit. Then it tries again without
/// the smallest.
std::vector<NodeSpan> selectNodes(NodeOrder order, std::vector<NodeSpan> spans, const SelectionGoal& goal)
{
    do {
        Selection selection(spans, goal);
        if (order == NodeOrder::BestFit)
            selectBestFit(spans, selection);
        else if (order != NodeOrder::Contiguous)
            selectInOrder(order, spans, selection);
        else if (!selectContiguous(spans, selection))
            return {};
        if (auto selected = std::move(selection).result(); !selected.empty())
            return selected;
    } while (dropSmallestNodes(spans));
    return {};
}

void levelDown(std::vector<std::int64_t>& counts, std::int64_t total)
{
    const auto sumUpTo = [&](std::int64_t level) {
        std::int64_t sum = 0;
        for (const auto count : counts)
            sum += std::min(count, level);
        return sum;
    };
    // This is the highest level that all may keep.
    std::int64_t level = 0;
    for (auto highest = total; level < highest;) {
        const auto middle = highest - (highest - level) / 2;
        if (sumUpTo(middle) <= total)
            level = middle;
        else
            highest = middle - 1;
    }
    auto spare = total - sumUpTo(level);
    for (auto& count : counts) {
        if (count > level)
            count = level + (spare-- > 0 ? 1 : 0);
    }
}

} // namespace toroid
