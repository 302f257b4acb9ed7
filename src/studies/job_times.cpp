// SPDX-License-Identifier: GPL-3.0-only
#include "studies/job_times.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"

namespace toroid {
namespace {

std::string sizeGroupOf(std::int64_t units, bool countsCpus)
{
    constexpr std::int64_t ratio = 8;
    std::int64_t largest = 1;
    while (largest < units)
        largest *= ratio;
    const auto* noun = countsCpus ? "CPU" : "node";
    return largest == 1 ? fmt::format("1 {}", noun) : fmt::format("{}-{} {}s", largest / ratio + 1, largest, noun);
}

} // namespace

void RunTimesCollector::onEvent(const Event& event, const ClusterState& state)
{
    const auto* ended = std::get_if<JobEnded>(&event.fact);
    if (const auto* job = ended != nullptr ? state.jobs.find(ended->id) : nullptr) {
        const bool isRequeued = ended->state == JobState::Requeued || ended->state == JobState::NodeFail
                                || ended->state == JobState::Preempted;
        add(*job, event.time, isRequeued, *state.config);
    }
}

void RunTimesCollector::add(const Job& job, Time end, bool isRequeued, const ClusterConfig& config)
{
    if (!job.started)
        return;
    const auto units = config.unitsOf(job.size());
    const auto gpus = gpuCountIn(job.size().gres);
    const auto held = std::min(end, m_span.until) - std::max(*job.started, m_span.from);
    const auto seconds =
        static_cast<double>(std::clamp(held, Seconds(), std::max(Seconds(), job.elapsed(end))).count());
    m_unitSeconds += seconds * static_cast<double>(units);
    m_gpuSeconds += seconds * static_cast<double>(gpus);
    if (*job.started < m_span.from)
        return;

    const auto reference = job.userFacingId();
    const auto wait = *job.started - job.submitted;
    const auto [latest, isNew] = m_latestByJob.try_emplace({reference.id, reference.arrayIndex});
    auto& [position, wasRequeued] = latest->second;
    if (!wasRequeued) {
        const int earlierWithSameId = isNew ? 0 : std::get<2>(m_jobs[position].key) + 1;
        position = m_jobs.size();
        m_jobs.push_back({{reference.id, reference.arrayIndex, earlierWithSameId},
                          job.request->user,
                          job.terms.account,
                          job.terms.partition,
                          units,
                          gpus > 0,
                          job.submitted,
                          wait});
    }
    m_jobs[position].wait += wait;
    m_jobs[position].runTime += job.elapsed(end);
    wasRequeued = isRequeued;
}

void RunTimesCollector::addWaitingJobs(const ClusterState& state)
{
    for (const JobId id : state.index.queue) {
        auto job = state.job(id);
        job.started = state.now;
        job.allocation.size = job.terms.size;
        if (job.hold == Hold::None)
            add(job, state.now, /*isRequeued=*/false, *state.config);
    }
}

RunTimes RunTimesCollector::finish(const ClusterState& last) &&
{
    const auto& config = *last.config;
    for (const auto* job : last.jobs.all()) {
        if (!job->isFinished())
            add(*job, last.now, /*isRequeued=*/false, config);
    }
    std::ranges::sort(m_jobs, {}, &JobTimes::key);
    std::int64_t gpus = 0;
    for (const auto& node : config.nodes.list())
        gpus += gpuCountIn(node.gres);
    const auto usedPartOf = [this](double used, std::int64_t capacity) {
        return fractionOf(used, static_cast<double>(capacity) * static_cast<double>(m_span.length().count()));
    };
    return {std::move(m_jobs), usedPartOf(m_unitSeconds, config.unitCount()),
            gpus > 0 ? std::optional(usedPartOf(m_gpuSeconds, gpus)) : std::nullopt, config.select.sharesNodes()};
}

const JobTimes* findSameJob(std::span<const JobTimes> jobs, const JobTimes& job)
{
    const auto found = std::ranges::lower_bound(jobs, job.key, {}, &JobTimes::key);
    return found != jobs.end() && found->key == job.key ? &*found : nullptr;
}

std::string groupOf(const JobTimes& job, Grouping grouping, bool countsCpus)
{
    switch (grouping) {
    case Grouping::User: return job.user;
    case Grouping::Account: return job.account.empty() ? "no account" : job.account;
    case Grouping::Partition: return job.partition;
    case Grouping::Size: return sizeGroupOf(job.units, countsCpus);
    case Grouping::Gpus: break;
    }
    return job.hasGpus ? "with GPUs" : "without GPUs";
}

} // namespace toroid
