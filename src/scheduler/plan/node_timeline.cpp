// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/node_timeline.h"

#include "base/assert.h"

namespace toroid {

NodeTimeline::NodeTimeline(int node, const NodeConfig& config)
    : m_steps(1)
    , m_entryCount(config.gres.items.size() + config.partCount())
    , m_gres(m_entryCount)
    , m_gresCount(config.gres.items.size())
    , m_config(&config)
    , m_node(node)
{
    for (std::size_t index = 0; index < m_gresCount; ++index) {
        if (isGpu(config.gres.items[index].name))
            m_gpus = {hasGpus() ? m_gpus.first : index, index + 1};
    }
}

void NodeTimeline::add(const NodeShare* share, TimeSpan span, int sign)
{
    const auto first = splitAt(span.from);
    const auto end = splitAt(span.until);
    for (auto& step : std::span(m_steps).subspan(first, end - first)) {
        step.cpus += sign * (share != nullptr ? share->cpus : m_config->cpus);
        step.oversubscribedCpus += share != nullptr ? sign * share->oversubscribedCpus : 0;
        step.memoryMb += share != nullptr ? sign * share->memoryMb : 0;
        TOROID_ASSERT(step.cpus >= 0 && step.oversubscribedCpus >= 0);
    }
    if (share == nullptr)
        return;
    const auto addToEntry = [&](std::size_t index, std::int64_t amount) {
        for (auto step = first; step < end && amount != 0; ++step)
            m_gres[step * m_entryCount + index] += sign * amount;
    };
    for (std::size_t index = 0; index < m_gresCount && !share->gres.empty(); ++index)
        addToEntry(index, share->gres[m_config->gres.items[index].name]);
    for (std::size_t part = 0; part < std::min(share->parts.size(), m_entryCount - m_gresCount); ++part)
        addToEntry(m_gresCount + part, share->parts[part]);
}

void NodeTimeline::joinAt(Time time)
{
    const auto step = stepAt(time);
    if (step == 0)
        return;
    auto earlier = m_steps[step - 1];
    earlier.start = time;
    if (earlier != m_steps[step] || !std::equal(gresOf(step - 1), gresOf(step), gresOf(step)))
        return;
    m_steps.erase(m_steps.begin() + static_cast<std::ptrdiff_t>(step));
    const auto gres = m_gres.begin() + static_cast<std::ptrdiff_t>(step * m_entryCount);
    m_gres.erase(gres, gres + static_cast<std::ptrdiff_t>(m_entryCount));
}

bool NodeTimeline::isWithin(const MaxUse& maxUse, std::size_t step) const
{
    return m_steps[step].cpus <= maxUse.cpus && m_steps[step].memoryMb <= maxUse.memoryMb
           && (maxUse.gres.empty() || maxUse.allowsGres(gresOf(step)));
}

std::optional<Time> NodeTimeline::firstStartWithin(const MaxUse& maxUse, TimeSpan starts,
                                                   const PlannedLength& length) const
{
    for (auto step = stepAt(starts.from); step < m_steps.size() && m_steps[step].start <= starts.until; ++step) {
        if (!isWithin(maxUse, step))
            continue;
        const auto start = std::max(m_steps[step].start, starts.from);
        ++step;
        while (step < m_steps.size() && isWithin(maxUse, step))
            ++step;
        // The first comparison spares most gaps the division in endFor().
        if (step == m_steps.size()
            || (start + length.length <= m_steps[step].start && length.endFor(start) <= m_steps[step].start))
            return start;
    }
    return std::nullopt;
}

bool NodeTimeline::staysWithin(const MaxUse& maxUse, TimeSpan span) const
{
    for (auto step = stepAt(span.from); step < m_steps.size() && m_steps[step].start < span.until; ++step) {
        if (!isWithin(maxUse, step))
            return false;
    }
    return true;
}

bool NodeTimeline::isIdleDuring(TimeSpan span) const
{
    for (auto step = stepAt(span.from); step < m_steps.size() && m_steps[step].start < span.until; ++step) {
        if (m_steps[step].cpus + m_steps[step].oversubscribedCpus > 0)
            return false;
    }
    return true;
}

NodeShare NodeTimeline::peakDuring(TimeSpan span) const
{
    NodeShare peak;
    peak.node = m_node;
    const auto first = stepAt(span.from);
    auto end = first;
    for (; end < m_steps.size() && m_steps[end].start < span.until; ++end) {
        peak.cpus = std::max(peak.cpus, m_steps[end].cpus);
        peak.oversubscribedCpus = std::max(peak.oversubscribedCpus, m_steps[end].oversubscribedCpus);
        peak.memoryMb = std::max(peak.memoryMb, m_steps[end].memoryMb);
    }
    for (std::size_t index = 0; index < m_entryCount; ++index) {
        std::int64_t amount = 0;
        for (auto step = first; step < end; ++step)
            amount = std::max(amount, gresOf(step)[index]);
        if (amount > 0 && index < m_gresCount) {
            peak.gres.items.push_back({m_config->gres.items[index].name, amount});
        } else if (amount > 0) {
            peak.parts.reserve(m_entryCount - m_gresCount);
            peak.parts.resize(index - m_gresCount);
            peak.parts.push_back(static_cast<int>(amount));
        }
    }
    return peak;
}

Time NodeTimeline::nextChangeAfter(Time time) const
{
    const auto next = stepAt(time) + 1;
    return next < m_steps.size() ? m_steps[next].start : Time::max();
}

std::int64_t NodeTimeline::freeGpusDuring(std::size_t step) const
{
    std::int64_t free = 0;
    for (auto index = m_gpus.first; index < m_gpus.second; ++index)
        free += std::clamp<std::int64_t>(m_config->gres.items[index].amount - gresOf(step)[index], 0, anyNodeCount);
    return free;
}

/// A node has few steps, and most times that are asked for lie near the first, so a linear search is quickest.
std::size_t NodeTimeline::stepAt(Time time) const
{
    std::size_t next = 1;
    while (next < m_steps.size() && m_steps[next].start <= time)
        ++next;
    return next - 1;
}

/// Returns the step that starts at this time, and creates it if there is none.
std::size_t NodeTimeline::splitAt(Time time)
{
    const auto step = stepAt(time);
    auto copy = m_steps[step];
    if (std::exchange(copy.start, time) == time)
        return step;
    m_steps.insert(m_steps.begin() + static_cast<std::ptrdiff_t>(step) + 1, copy);
    if (m_entryCount > 0) {
        m_gres.resize(m_gres.size() + m_entryCount);
        std::copy_backward(m_gres.begin() + static_cast<std::ptrdiff_t>(step * m_entryCount),
                           m_gres.end() - static_cast<std::ptrdiff_t>(m_entryCount), m_gres.end());
    }
    return step + 1;
}

} // namespace toroid
