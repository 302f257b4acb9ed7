// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// How one job fared in one run of a workload.
struct JobTimes {
    /// The job id, the array task, and the number of earlier jobs that had the same id.
    std::tuple<JobId, std::optional<int>, int> key;
    std::string user;
    std::string account;
    std::string partition;
    /// The size, as ClusterConfig::unitsOf() counts it.
    std::int64_t units = 0;
    bool hasGpus = false;
    /// These two are those of the job's first start.
    Time submitted;
    Seconds firstWait{};
    /// For a requeued job, these are the sums over all of its starts.
    Seconds wait{};
    Seconds runTime{};
};

struct RunTimes {
    /// The jobs that started at or after the span's beginning, sorted by key.
    std::vector<JobTimes> jobs;
    /// The fractions of the machine and of its GPUs that jobs held during the span.
    double utilization = 0;
    std::optional<double> gpuUtilization;
    bool countsCpus = false;
};

/// Collects RunTimes from the events of a history or an emulator.
class RunTimesCollector {
public:
    explicit RunTimesCollector(TimeSpan span)
        : m_span(span)
    {
    }

    /// The state may be the one before or after the event.
    void onEvent(const Event& event, const ClusterState& state);
    /// Counts the jobs that wait for the scheduler as if they started now.
    void addWaitingJobs(const ClusterState& state);
    RunTimes finish(const ClusterState& last) &&;

private:
    void add(const Job& job, Time end, bool isRequeued, const ClusterConfig& config);

    TimeSpan m_span;
    std::vector<JobTimes> m_jobs;
    /// Maps a job id and task to its latest position in m_jobs, and to whether its last run was requeued.
    std::map<std::pair<JobId, std::optional<int>>, std::pair<std::size_t, bool>> m_latestByJob;
    double m_unitSeconds = 0;
    double m_gpuSeconds = 0;
};

/// Returns the job with this one's key, or null. `jobs` must be sorted by key.
const JobTimes* findSameJob(std::span<const JobTimes> jobs, const JobTimes& job);

enum class Grouping : std::uint8_t { User, Account, Partition, Size, Gpus };

constexpr auto groupings = std::to_array<Keyword<Grouping>>({
    {Grouping::User, "user"},
    {Grouping::Account, "account"},
    {Grouping::Partition, "partition"},
    {Grouping::Size, "size"},
    {Grouping::Gpus, "gpus"},
});

/// Returns the name of the job's group, such as `physics` or `9-64 CPUs`.
std::string groupOf(const JobTimes& job, Grouping grouping, bool countsCpus);

} // namespace toroid
