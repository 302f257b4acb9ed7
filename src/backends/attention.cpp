// SPDX-License-Identifier: GPL-3.0-only
#include "backends/attention.h"

#include "base/fraction.h"
#include "cluster/job_reservations.h"
#include "cluster/tracked_resources.h"
#include "forecast/idle_resources.h"
#include "forecast/limit_use.h"
#include "forecast/obstacles.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

using Concerns = std::vector<Concern>;
using ConcernKind = Concern::Kind;
using Urgency = Concern::Urgency;

constexpr Seconds nearReservation = std::chrono::hours(24);
constexpr Seconds unusedReservation = std::chrono::minutes(30);
/// A few CPUs are always idle between jobs.
constexpr double notableIdleFraction = 0.1;
constexpr double notableIdleGpuFraction = 0.03;

/// Returns `1 job waits` or `2 jobs wait`.
std::string countWithVerb(std::int64_t count, std::string_view noun, std::string_view singular, std::string_view plural)
{
    return fmt::format("{} {}", countInWords(count, noun), count == 1 ? singular : plural);
}

void addNodesOutOfService(Concerns& concerns, const ClusterState& state)
{
    const auto& table = state.config->nodes;
    std::map<std::pair<bool, std::string>, Concern> byCause;
    for (const int node : state.index.unavailable - state.activity.booting()) {
        const auto& status = state.statusOf(node);
        if (status.future)
            continue;
        auto& concern = byCause[{status.down, status.reason}];
        concern.nodes.insert(node);
        concern.since = concern.since && status.since ? std::min(concern.since, status.since)
                                                      : std::max(concern.since, status.since);
    }
    const auto first = concerns.size();
    for (auto& [cause, concern] : byCause) {
        const auto& [isDown, reason] = cause;
        const auto busyCount = (concern.nodes & state.index.busy.nodes).count();
        const auto& setBy = state.statusOf(concern.nodes.next(0)).setBy;
        concern.urgency = isDown ? Urgency::Fault : Urgency::Warning;
        concern.title =
            fmt::format("{} {} {}", excerpt(table.format(concern.nodes)), concern.nodes.count() == 1 ? "is" : "are",
                        isDown          ? "down"
                        : busyCount > 0 ? "draining"
                                        : "drained");
        concern.detail = fmt::format(
            "{}{}{}", reason.empty() ? "No reason was given" : reason,
            setBy.empty() ? "." : fmt::format(" (by {}).", setBy),
            busyCount > 0 ? fmt::format(" {} still busy.", countWithVerb(busyCount, "node", "is", "are")) : "");
        concern.command = {"scontrol", "update", "NodeName=" + table.format(concern.nodes), "State=RESUME"};
        concerns.push_back(std::move(concern));
    }
    std::ranges::stable_sort(std::span(concerns).subspan(first), std::greater(), &Concern::since);
}

void addPendingReboots(Concerns& concerns, const ClusterState& state)
{
    Bitset nodes;
    for (const auto& request : state.activity.requests)
        nodes |= request.nodes;
    if (!nodes.empty())
        concerns.push_back(
            {.kind = ConcernKind::RebootPending,
             .title = countWithVerb(nodes.count(), "node", "waits", "wait") + " to reboot",
             .detail = excerpt(state.config->nodes.format(nodes)) + " will reboot once no job runs there.",
             .nodes = nodes});
}

/// Returns empty text for a job that only has to wait.
std::string_view whyNeverStarts(const Job& job)
{
    switch (job.reason) {
    case WaitReason::DependencyNeverSatisfied: return "A dependency can no longer be met";
    case WaitReason::PartitionTimeLimit: return "The time limit is longer than the partition allows";
    case WaitReason::PartitionNodeLimit: return "The partition doesn't allow that number of nodes";
    case WaitReason::BadConstraints: return "No nodes meet the constraints";
    case WaitReason::AccountNotAllowed: return "The partition doesn't admit the account";
    case WaitReason::QosNotAllowed: return "The partition doesn't admit the QOS";
    case WaitReason::ReservationDeleted: return "The reservation is gone";
    default: break;
    }
    const auto name = reasonNameOf(job);
    return name == "PartitionConfig"                          ? "No nodes of the partition are large enough"
           : name == "InvalidAccount" || name == "InvalidQOS" ? "The user has lost the account or the QOS"
                                                              : "";
}

Concern neverStartingJobs(std::vector<JobId> jobs, std::string_view cause, const ClusterState& state)
{
    Words users;
    auto since = state.now;
    for (const JobId id : jobs) {
        since = std::min(since, state.job(id).submitted);
        if (!contains(users, state.job(id).request->user))
            users.push_back(state.job(id).request->user);
    }
    return {.kind = ConcernKind::NeverStarts,
            .urgency = Urgency::Warning,
            .title = countInWords(std::ssize(jobs), "job") + " can never start",
            .detail = fmt::format("{}: {}, of {}.", cause, jobsInWords(jobs, state), excerpt(joined(users, ", "))),
            .since = since,
            .jobs = jobs,
            .command = {"why", state.job(jobs.front()).label()}};
}

void addNeverStartingJobs(Concerns& concerns, const ClusterState& state)
{
    std::map<std::string_view, std::vector<JobId>> jobsByCause;
    for (const JobId id : state.index.queue) {
        if (const auto cause = whyNeverStarts(state.job(id)); !cause.empty())
            jobsByCause[cause].push_back(id);
    }
    for (auto& [cause, jobs] : jobsByCause)
        concerns.push_back(neverStartingJobs(std::move(jobs), cause, state));
}

/// Returns the jobs that limits stop.
std::set<JobId> addLimits(Concerns& concerns, const ClusterState& state)
{
    std::set<JobId> stoppedJobs;
    for (const auto& limit : limitUses(state)) {
        stoppedJobs.insert(limit.stoppedJobs.begin(), limit.stoppedJobs.end());
        const auto setting =
            fmt::format("{} of {} is {}", limit.title(), limit.owner.name(), limit.format(limit.bound));
        if (!limit.jobsThatNeverFit.empty())
            concerns.push_back(neverStartingJobs(limit.jobsThatNeverFit, setting, state));
        if (limit.stoppedJobs.size() > limit.jobsThatNeverFit.size())
            concerns.push_back(
                {.kind = ConcernKind::AtLimit,
                 .urgency = Urgency::Warning,
                 .title = fmt::format("{} is at a limit, and {}", limit.subject(),
                                      countWithVerb(std::ssize(limit.stoppedJobs), "job", "waits", "wait")),
                 .detail = fmt::format("{}, with {} in use.", setting, limit.format(limit.used.value_or(0))),
                 .jobs = limit.stoppedJobs,
                 .limit = limit,
                 .command = {"limits"}});
    }
    return stoppedJobs;
}

std::string describeIdleParts(const IdleResource& idle, const ClusterState& state)
{
    // These are in the order of IdleResource::Cause.
    constexpr auto causes =
        std::to_array<std::string_view>({"on nodes with no CPU left", "on nodes with no memory left", "reserved",
                                         "kept for a job that backfill has planned", "free"});
    Words parts;
    for (const auto& [cause, part] : idle.parts)
        parts.push_back(fmt::format("{} {} ({})", part.amount, causes.at(static_cast<std::size_t>(cause)),
                                    excerpt(state.config->nodes.format(part.nodes))));
    return joined(parts, "; ");
}

std::string describeWaitingJobs(const IdleResource& idle)
{
    // These are in the order of IdleResource::Obstacle.
    constexpr auto obstacles = std::to_array<std::string_view>(
        {"at a limit of a user, an account or a QOS", "held, deferred, throttled or waiting for other jobs",
         "for a partition or a type that has none idle", "too large for what any node has left",
         "kept off by a reservation", "waiting for enough nodes at once, or for their turn",
         "waiting for other reasons"});
    std::vector<std::pair<std::size_t, std::string_view>> counts;
    counts.reserve(idle.waitingJobs.size());
    for (const auto& [obstacle, jobs] : idle.waitingJobs)
        counts.emplace_back(jobs.size(), obstacles.at(static_cast<std::size_t>(obstacle)));
    std::ranges::stable_sort(counts, std::greater(), [](const auto& count) { return count.first; });
    Words parts;
    for (const auto& [count, obstacle] : counts)
        parts.push_back(fmt::format("{} {}", count, obstacle));
    return joined(parts, "; ");
}

void addIfIdle(Concerns& concerns, const Count& resource, const ClusterState& state,
               const std::set<JobId>& jobsAtLimits)
{
    const bool isGpus = resource.name == tres::gpus;
    const auto idle = explainIdle(resource.name, state, jobsAtLimits);
    std::vector<JobId> jobs;
    for (const auto& [obstacle, ids] : idle.waitingJobs)
        jobs.insert(jobs.end(), ids.begin(), ids.end());
    const bool anyJobCouldRun = std::ranges::any_of(idle.waitingJobs, [&](const auto& group) {
        return group.first != IdleResource::Obstacle::NotEligible
               && std::ranges::any_of(group.second, [&](JobId id) { return whyNeverStarts(state.job(id)).empty(); });
    });
    const auto isNotable = [&](std::int64_t amount) {
        return fractionOf(amount, resource.amount) >= (isGpus ? notableIdleGpuFraction : notableIdleFraction);
    };
    const std::string_view unit = isGpus                        ? "GPU"
                                  : resource.name == tres::cpus ? "CPU"
                                                                : state.config->traits().computeNodeName;
    if (anyJobCouldRun && isNotable(idle.idleAmount()))
        concerns.push_back(
            {.kind = ConcernKind::IdleBesideQueue,
             .urgency = Urgency::Warning,
             .title = fmt::format("{} idle while {}", countWithVerb(idle.idleAmount(), unit, "is", "are"),
                                  countWithVerb(std::ssize(jobs), "job", "waits", "wait")),
             .detail = fmt::format("The jobs: {}. The {}s: {}.", describeWaitingJobs(idle), unit,
                                   describeIdleParts(idle, state)),
             .nodes = idle.nodes(),
             .jobs = jobs});
    else if (isGpus && isNotable(idle.strandedAmount()))
        concerns.push_back({.kind = ConcernKind::StrandedGpus,
                            .title = fmt::format("{} can't be used, as the rest of {} is taken",
                                                 countInWords(idle.strandedAmount(), unit),
                                                 idle.strandedAmount() == 1 ? "its node" : "their nodes"),
                            .detail = fmt::format("The idle GPUs: {}.", describeIdleParts(idle, state)),
                            .nodes = idle.nodes()});
}

void addReservation(Concerns& concerns, const Reservation& reservation, const ClusterState& state)
{
    const auto occurrence = reservation.occurrenceAfter(state.now);
    if (!occurrence || reservation.flags.isTimeFloat || occurrence->from > state.now + nearReservation)
        return;
    const auto size = countInWords(reservation.nodes.count(), "node");
    Concern concern{.nodes = reservation.nodes, .reservation = reservation.name};
    if (occurrence->from > state.now) {
        std::ranges::copy_if(state.index.running, std::back_inserter(concern.jobs), [&](JobId id) {
            const auto& job = state.job(id);
            return job.deadline() > occurrence->from && job.allocation.resources.nodes.intersects(reservation.nodes);
        });
        concern.kind = ConcernKind::ReservationNear;
        concern.urgency = concern.jobs.empty() ? Urgency::Notice : Urgency::Warning;
        concern.title = fmt::format("Reservation {} begins in {}", reservation.name,
                                    formatRoughDuration(occurrence->from - state.now));
        concern.detail = fmt::format(
            "It takes {} for {}.{}", size, formatRoughDuration(occurrence->length()),
            concern.jobs.empty() ? "" : fmt::format(" Running into it: {}.", jobsInWords(concern.jobs, state)));
        concerns.push_back(std::move(concern));
        return;
    }
    const bool isUsed = std::ranges::any_of(state.jobs.all(), [&](const Job* job) {
        return job->started && namesReservation(*job->request, reservation.name);
    });
    if (isUsed || reservation.flags.maintenance || reservation.nodes.empty()
        || state.now - occurrence->from < unusedReservation)
        return;
    concern.kind = ConcernKind::ReservationUnused;
    concern.urgency = Urgency::Warning;
    concern.title = fmt::format("Reservation {} has no jobs", reservation.name);
    concern.detail =
        fmt::format("It keeps {} for another {}.", size, formatRoughDuration(occurrence->until - state.now));
    concern.command = {"scontrol", "delete", "ReservationName=" + reservation.name};
    concerns.push_back(std::move(concern));
}

} // namespace

std::string_view nameOf(Concern::Kind kind)
{
    constexpr auto names = std::to_array<std::string_view>(
        {"nodes_out", "failing_nodes", "recent_faults", "recent_failures", "never_starts", "idle_beside_queue",
         "at_limit", "stranded_gpus", "reservation_unused", "reservation_near", "reboot_pending", "recent_commands"});
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Concern> concernsOfState(const ClusterState& state)
{
    Concerns concerns;
    addNodesOutOfService(concerns, state);
    addPendingReboots(concerns, state);
    addNeverStartingJobs(concerns, state);
    const auto jobsAtLimits = addLimits(concerns, state);
    const auto resources = trackedResourcesOf(*state.config);
    if (const auto gpus = std::ranges::find(resources, tres::gpus, &Count::name); gpus != resources.end())
        addIfIdle(concerns, *gpus, state, jobsAtLimits);
    addIfIdle(concerns, resources.front(), state, jobsAtLimits);
    for (const auto& reservation : state.reservations)
        addReservation(concerns, reservation, state);
    return concerns;
}

Result<std::vector<Concern>> findConcerns(Database& history, const ClusterState& state, Time since)
{
    auto concerns = concernsOfState(state);
    std::ranges::move(TRY(concernsOfHistory(history, state, since)), std::back_inserter(concerns));
    std::ranges::stable_sort(concerns, {},
                             [](const Concern& concern) { return std::pair(concern.urgency, concern.kind); });
    return concerns;
}

} // namespace toroid
