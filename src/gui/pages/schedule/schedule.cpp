// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/schedule/schedule.h"

namespace toroid {
namespace {

struct PlacedRun {
    Schedule::Run run;
    Places places;
};

/// The part of a row that a job occupies until it ends. `top` and `bottom` are fractions of the row's height.
struct RowPart {
    double top = 0;
    double bottom = 0;
    Time until;
};

/// Allocates the first gap in the row that is tall enough, or else the tallest gap. `takenParts` is sorted from the
/// top.
RowPart allocateRowPart(std::vector<RowPart>& takenParts, TimeSpan span, double height)
{
    constexpr double tolerance = 1e-6;
    std::erase_if(takenParts, [&](const RowPart& part) { return part.until <= span.from; });
    RowPart best{0, 0, span.until};
    double top = 0;
    for (std::size_t next = 0; next <= takenParts.size() && best.bottom - best.top < height - tolerance; ++next) {
        const double bottom = std::min(next < takenParts.size() ? takenParts[next].top : 1, top + height);
        if (bottom - top > best.bottom - best.top)
            best = {top, bottom, span.until};
        top = next < takenParts.size() ? takenParts[next].bottom : 1;
    }
    // The node is full, so it is oversubscribed. Draw this job over the others.
    if (best.bottom - best.top < tolerance)
        return {0, height, span.until};
    takenParts.insert(std::ranges::upper_bound(takenParts, best.top, {}, &RowPart::top), best);
    return best;
}

std::vector<PlacedRun> collectRuns(const ClusterState& state, const std::vector<JobRecord>& finishedJobs)
{
    std::vector<PlacedRun> runs;
    for (const auto& record : finishedJobs) {
        if (!record.started || !record.ended)
            continue;
        const bool failed = record.state == JobState::Failed || record.state == JobState::Timeout
                            || record.state == JobState::NodeFail || record.state == JobState::BootFail
                            || record.state == JobState::Deadline || record.state == JobState::OutOfMemory;
        runs.push_back(
            {{failed ? Schedule::Kind::Failed : Schedule::Kind::Ended, {*record.started, *record.ended}, record},
             parsePlaces(record.nodeList, *state.config).value_or(Places())});
    }
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        const TimeSpan span{job.started.value_or(state.now), std::clamp(job.deadline(), state.now, endOfTime)};
        runs.push_back({{Schedule::Kind::Running, span, recordOf(job, state)}, job.allocation.resources.places()});
    }
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        if (!job.planned)
            continue;
        const auto start = std::max(job.planned->time, state.now);
        auto record = recordOf(job, state);
        record.nodeList = formatPlaces(job.planned->resources.places(), *state.config);
        // A planned job whose resources list no shares takes whole nodes, so give it enough CPUs to fill its rows.
        if (job.planned->resources.shares.empty() && state.config->select.sharesNodes())
            record.cpus = std::numeric_limits<int>::max();
        runs.push_back(
            {{Schedule::Kind::Planned, {start, std::min(start + job.terms.timeLimit, endOfTime)}, std::move(record)},
             job.planned->resources.places()});
    }
    std::ranges::stable_sort(runs, {}, [](const PlacedRun& placedRun) {
        return std::tuple(placedRun.run.span.from, placedRun.run.record.id, placedRun.run.record.details.arrayIndex);
    });
    return runs;
}

/// Returns the fraction of each node that the job uses. The history stores only its total CPUs, so assume an even
/// spread.
double fractionOfEachNode(const PlacedRun& placedRun, const ClusterConfig& config)
{
    if (const auto& computeNodes = placedRun.places.computeNodes; !computeNodes.empty())
        return std::min(static_cast<double>(computeNodes.count()) / config.computeNodesPerNode(), 1.0);
    if (!config.select.sharesNodes())
        return 1;
    double cpus = 0;
    for (const int node : placedRun.places.nodes& Bitset::filled(config.nodes.count()))
        cpus += config.nodes[node].cpus;
    return std::min(static_cast<double>(placedRun.run.record.cpus) / std::max(cpus, 1.0), 1.0);
}

} // namespace

Bitset ScheduleRows::rowsOf(const Bitset& nodes) const
{
    Bitset rows;
    (nodes & m_nodeSet).forEachRange([&](int first, int end) {
        const auto row = static_cast<int>(std::ranges::lower_bound(m_nodeByRow, first) - m_nodeByRow.begin());
        rows.insertRange(row, row + end - first);
    });
    return rows;
}

Bitset ScheduleRows::nodesIn(const Bitset& rows) const
{
    Bitset nodes;
    for (const int row : rows& Bitset::filled(count()))
        nodes.insert(m_nodeByRow[row]);
    return nodes;
}

Schedule layOutSchedule(const ClusterState& state, const std::vector<JobRecord>& finishedJobs, const ScheduleRows& rows)
{
    Schedule schedule;
    std::vector<std::vector<RowPart>> takenParts(rows.count());
    for (auto& placedRun : collectRuns(state, finishedJobs)) {
        schedule.runsWithoutNodes += placedRun.places.nodes.empty() ? 1 : 0;
        const auto jobRows = rows.rowsOf(placedRun.places.nodes);
        if (jobRows.empty())
            continue;
        const auto run = static_cast<int>(schedule.runs.size());
        if (const double fraction = fractionOfEachNode(placedRun, *state.config); fraction < 1) {
            for (const int row : jobRows) {
                const auto part = allocateRowPart(takenParts[row], placedRun.run.span, fraction);
                schedule.bars.push_back({run, row + part.top, row + part.bottom});
            }
        } else {
            jobRows.forEachRange([&](double first, double end) { schedule.bars.push_back({run, first, end}); });
        }
        schedule.runs.push_back(std::move(placedRun.run));
    }
    return schedule;
}

} // namespace toroid
