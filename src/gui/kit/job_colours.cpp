// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/job_colours.h"

namespace toroid {
namespace {

// These colours vary in blue-yellow and light-dark contrast, which most colour-blind people can see.
constexpr auto jobPalette = std::to_array<QRgb>(
    {0x4C8DF0, 0xEE8866, 0x44BB99, 0xEEDD88, 0x9C7FE8, 0x99DDFF, 0xCC6677, 0xBBCC33, 0x2E7FA8, 0xFFAABB, 0x3E9B5F});

} // namespace

std::vector<JobId> runningBySize(const ClusterState& state)
{
    auto jobs = state.index.running;
    std::ranges::sort(jobs, {}, [&](JobId id) { return std::pair(-state.job(id).size().computeNodes, id); });
    return jobs;
}

void JobColours::update(const ClusterState& state)
{
    std::erase_if(m_colourOfJob, [&](const auto& entry) {
        const auto* job = state.jobs.find(entry.first);
        return job == nullptr || !job->isRunning();
    });
    std::array<int, jobPalette.size()> nodesInColour{};
    for (const auto& [id, colour] : m_colourOfJob)
        nodesInColour[colour] += state.job(id).size().nodes;

    for (const JobId id : runningBySize(state)) {
        const auto leastUsed =
            static_cast<std::size_t>(std::ranges::min_element(nodesInColour) - nodesInColour.begin());
        if (m_colourOfJob.emplace(id, leastUsed).second)
            nodesInColour[leastUsed] += state.job(id).size().nodes;
    }
}

QColor JobColours::of(JobId id) const
{
    return nth(m_colourOfJob.at(id));
}

QColor JobColours::nth(std::size_t position)
{
    return QColor::fromRgb(jobPalette[position % jobPalette.size()]);
}

} // namespace toroid
