// SPDX-License-Identifier: GPL-3.0-only
#include "studies/comparison.h"

#include "backends/open/open_backend.h"
#include "history/file/job_history.h"
#include "history/file/notes.h"

#include <filesystem>
#include <numeric>

namespace toroid {
namespace {

constexpr int loadChartBinCount = 200;

struct JobTimes {
    /// The job id, the array task, and the number of earlier jobs that had the same id.
    std::tuple<JobId, std::optional<int>, int> key;
    std::string user;
    /// For a requeued job, these are the sums over all of its runs.
    Seconds wait{};
    Seconds runTime{};
};

/// Returns the jobs that started at or after `from`, sorted by key.
Result<std::vector<JobTimes>> jobTimesIn(Backend& cluster, Time from)
{
    std::vector<JobTimes> jobs;
    // Maps a job id and task to its latest position in `jobs`, and to whether its last run was requeued.
    std::map<std::pair<JobId, std::optional<int>>, std::pair<std::size_t, bool>> latestByJob;
    const auto addRun = [&](const JobRecord& run) -> Result<> {
        if (!run.started || *run.started < from)
            return {};
        const auto [latestEntry, isNew] = latestByJob.try_emplace({run.id, run.details.arrayIndex});
        auto& [position, wasRequeued] = latestEntry->second;
        if (!wasRequeued) {
            const int earlierWithSameId = isNew ? 0 : std::get<2>(jobs[position].key) + 1;
            position = jobs.size();
            jobs.push_back({{run.id, run.details.arrayIndex, earlierWithSameId}, run.user});
        }
        jobs[position].wait += run.waited(cluster.state().now);
        jobs[position].runTime += run.elapsed(cluster.state().now);
        wasRequeued =
            run.state == JobState::Requeued || run.state == JobState::NodeFail || run.state == JobState::Preempted;
        return {};
    };
    TRY(forEachRun(cluster.history(), {.ended = {from, endOfTime}}, addRun));
    for (const auto* job : cluster.state().jobs.all()) {
        if (!job->isFinished())
            TRY(addRun(recordOf(*job, cluster.state())));
    }
    std::ranges::sort(jobs, {}, &JobTimes::key);
    return jobs;
}

void keepCommonJobs(std::vector<JobTimes>& jobs, const std::vector<JobTimes>& otherJobs)
{
    std::erase_if(
        jobs, [&](const JobTimes& job) { return !std::ranges::binary_search(otherJobs, job.key, {}, &JobTimes::key); });
}

/// `jobs` and `baseline` must list the same jobs in the same order.
void measureWaits(Comparison::Run& run, const std::vector<JobTimes>& jobs, const std::vector<JobTimes>& baseline)
{
    if (jobs.empty())
        return;
    const auto count = static_cast<double>(jobs.size());
    std::vector<Seconds> waits;
    std::map<std::string, Comparison::WaitChange> changesByUser;
    for (const auto& job : jobs) {
        const auto& baselineJob = baseline[waits.size()];
        const auto change = (job.wait - baselineJob.wait).count();
        waits.push_back(job.wait);
        run.meanBoundedSlowdown +=
            std::max(1.0, std::chrono::duration<double>(job.wait + job.runTime) / std::max(job.runTime, slowdownFloor));
        auto& userChange = changesByUser[job.user];
        ++userChange.jobs;
        userChange.earlier += change < 0 ? 1 : 0;
        userChange.later += change > 0 ? 1 : 0;
        userChange.meanWaitChangeSeconds += static_cast<double>(change);
    }
    std::ranges::sort(waits);
    run.meanBoundedSlowdown /= count;
    run.meanWaitSeconds = static_cast<double>(std::reduce(waits.begin(), waits.end()).count()) / count;
    run.medianWait = waits[(waits.size() - 1) / 2];
    const auto percentile95Rank = (waits.size() * 95 + 99) / 100; // Rounded up
    run.percentile95Wait = waits[percentile95Rank - 1];
    for (auto& [user, userChange] : changesByUser) {
        run.earlier += userChange.earlier;
        run.later += userChange.later;
        userChange.user = user;
        userChange.meanWaitChangeSeconds /= userChange.jobs;
        if (userChange.earlier + userChange.later > 0)
            run.waitChangesByUser.push_back(userChange);
    }
    std::ranges::stable_sort(run.waitChangesByUser, {}, &Comparison::WaitChange::meanWaitChangeSeconds);
}

Result<> measureLoad(Comparison::Run& run, Database& history, TimeSpan span)
{
    const auto capacity = static_cast<double>(run.unitCount) * static_cast<double>(span.length().count());
    TRY(forEachLoad(history, span, [&](const Load& load, TimeSpan lasted) {
        const auto seconds = static_cast<double>(lasted.length().count());
        const auto wastedUnits =
            std::clamp<std::int64_t>(run.unitCount - load.busyUnits, 0, std::max<std::int64_t>(0, load.waitingUnits));
        run.utilization += static_cast<double>(load.busyUnits) * seconds / capacity;
        run.fragmentation += static_cast<double>(wastedUnits) * seconds / capacity;
        run.joules += static_cast<double>(load.watts) * seconds;
    }));
    run.load = TRY(readLoad(history, span, loadChartBinCount));
    return {};
}

} // namespace

Result<Comparison> compareRuns(const Words& paths)
{
    Comparison comparison{.span = {Time(), endOfTime}};
    auto& span = comparison.span;
    std::vector<std::unique_ptr<Backend>> clusters;
    for (const auto& path : paths) {
        clusters.push_back(TRY(openBackend(path, FileAccess::Read)));
        const auto clusterSpan = clusters.back()->span();
        span = {std::max(span.from, clusterSpan.from), std::min(span.until, clusterSpan.until)};
        if (span.length() <= Seconds())
            return fail("{}: {}", path,
                        clusterSpan.length() > Seconds()
                            ? "its history has no time in common with the others'"
                            : "no time has passed in it; it needs jobs, and a fork also needs --run or `advance`");
    }
    std::vector<std::vector<JobTimes>> jobs;
    for (const auto& cluster : clusters) {
        const auto& path = paths[jobs.size()];
        jobs.push_back(TRY(jobTimesIn(*cluster, span.from)));
        const auto label = TRY(readNote(cluster->history(), Note::Change)).value_or(std::filesystem::path(path).stem());
        comparison.runs.push_back(
            {path, label, cluster->state().config->unitCount(), static_cast<int>(jobs.back().size())});
        TRY(measureLoad(comparison.runs.back(), cluster->history(), span));
    }
    for (const auto& otherJobs : std::span(jobs).subspan(1))
        keepCommonJobs(jobs.front(), otherJobs);
    for (std::size_t run = 0; run < jobs.size(); ++run) {
        if (run > 0)
            keepCommonJobs(jobs[run], jobs.front());
        measureWaits(comparison.runs[run], jobs[run], jobs.front());
    }
    comparison.cluster = clusters.front()->state().config->name;
    comparison.commonJobs = static_cast<int>(jobs.front().size());
    return comparison;
}

} // namespace toroid
