// SPDX-License-Identifier: GPL-3.0-only
// Finds the site's turnover times, caps and depth of backfill.
#include "backends/recorded/inferred_machine.h"
#include "studies/site_facts.h"

#include <numeric>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr Seconds turnoverStep = 15min;
constexpr auto stepsPerDay = static_cast<std::size_t>(24h / turnoverStep);

/// The use of the machine at each quarter of an hour, added up over weekdays or over weekends.
struct DayProfile {
    std::array<double, stepsPerDay> running{};
    /// The jobs that were waiting then, and started before the next quarter.
    std::array<double, stepsPerDay> released{};

    [[nodiscard]] double meanUse() const { return std::reduce(running.begin(), running.end()) / stepsPerDay; }
    [[nodiscard]] bool isDrainedAt(std::size_t step) const { return running.at(step) <= 0.25 * meanUse(); }

    /// The machine drains toward a turnover, and fills with waiting jobs just after it.
    [[nodiscard]] bool hasTurnoverAt(std::size_t step) const
    {
        return isDrainedAt(step) && released.at(step) > 0.3 * meanUse();
    }
};

struct WeekProfile {
    DayProfile weekdays;
    DayProfile weekends;

    void add(const PastRun& run)
    {
        const auto units = static_cast<double>(run.units);
        const auto addAt = [&](std::int64_t step, auto member) {
            const std::chrono::weekday day{std::chrono::floor<std::chrono::days>(Time(step * turnoverStep))};
            auto& profile = day.iso_encoding() <= 5 ? weekdays : weekends;
            (profile.*member).at(static_cast<std::size_t>(step) % stepsPerDay) += units;
        };
        const auto startStep = run.started.time_since_epoch() / turnoverStep;
        if (run.eligible < Time(startStep * turnoverStep))
            addAt(startStep, &DayProfile::released);
        // Longer runs would only cost time, as a site with turnovers has none.
        const auto end = std::min(run.ended, run.started + std::chrono::days(7));
        for (auto step = startStep + 1; Time(step * turnoverStep) < end; ++step)
            addAt(step, &DayProfile::running);
    }
};

/// A site may suspend its turnovers, as for the holidays. A run counts for the week in which it started.
std::vector<TimeSpan> weeksWithTurnovers(const PastRuns& past, std::span<const Seconds> turnovers)
{
    // 3 January 1970 was a Saturday, so no week's working days are split.
    constexpr Time firstWeek(std::chrono::days(2));
    constexpr Seconds week = std::chrono::weeks(1);
    std::map<std::int64_t, WeekProfile> profiles;
    for (const auto& run : past.runs)
        profiles[(run.started - firstWeek) / week].add(run);
    std::vector<TimeSpan> spans;
    bool heldBefore = false;
    for (const auto& [number, profile] : profiles) {
        const bool holds = std::ranges::all_of(turnovers, [&day = profile.weekdays](Seconds time) {
            return day.isDrainedAt(static_cast<std::size_t>(time / turnoverStep));
        });
        const auto from = number == profiles.begin()->first ? Time() : firstWeek + number * week;
        if (holds && !heldBefore)
            spans.push_back({from, endOfTime});
        else if (!holds && heldBefore)
            spans.back().until = from;
        heldBefore = holds;
    }
    return spans;
}

/// A run's start or end. Ends come first within a second.
struct RunEdge {
    Time time;
    int sign = 0;
    const PastRun* run = nullptr;

    auto operator<=>(const RunEdge&) const = default;
};

std::vector<RunEdge> edgesOf(const PastRuns& past)
{
    std::vector<RunEdge> edges;
    for (const auto& run : past.runs) {
        if (run.ended > run.started)
            edges.insert(edges.end(), {{run.started, 1, &run}, {run.ended, -1, &run}});
    }
    std::ranges::sort(edges);
    return edges;
}

/// The most that any user had at once, and how often a job seems to have waited for that.
struct Plateau {
    std::int64_t level = 0;
    int waitingStarts = 0;
    /// A user who once happens to fill some nodes makes a plateau too, but only a cap makes it again and again.
    std::set<std::chrono::sys_days> days;

    void add(std::int64_t amount, bool waitedBesideRoom, Time time)
    {
        if (amount > level)
            *this = {amount};
        if (amount == level && waitedBesideRoom) {
            ++waitingStarts;
            days.insert(std::chrono::floor<std::chrono::days>(time));
        }
    }

    [[nodiscard]] std::int64_t cap() const
    {
        constexpr int fewestStarts = 10;
        constexpr std::size_t fewestDays = 3;
        return waitingStarts >= fewestStarts && days.size() >= fewestDays ? level : 0;
    }
};

struct PartitionUse {
    const Partition* partition = nullptr;
    std::int64_t idleUnits = 0;
    Plateau jobs;
    Plateau units;
    /// The running jobs and units of each user.
    std::map<int, std::pair<std::int64_t, std::int64_t>> byUser;
};

std::vector<PartitionUse> idlePartitions(const PastRuns& past, const ClusterConfig& config)
{
    std::vector<PartitionUse> uses;
    for (const auto& name : past.partitions) {
        auto& use = uses.emplace_back();
        const auto names = partitionsOf({.partition = name});
        const auto found = std::ranges::find(config.partitions, names.front(), &Partition::name);
        if (found == config.partitions.end() || names.size() > 1)
            continue;
        use.partition = &*found;
        for (const int node : found->nodes)
            use.idleUnits += config.select.sharesNodes() ? config.nodes[node].cpus : 1;
    }
    return uses;
}

} // namespace

void inferTurnovers(const PastRuns& past, SiteFacts& facts)
{
    if (past.span.length() < std::chrono::weeks(4))
        return;
    WeekProfile profile;
    for (const auto& run : past.runs)
        profile.add(run);
    facts.hasTurnoversOnWeekends = true;
    for (std::size_t step = 0; step < stepsPerDay; ++step) {
        if (!profile.weekdays.hasTurnoverAt(step))
            continue;
        facts.turnovers.push_back(static_cast<std::int64_t>(step) * turnoverStep);
        facts.hasTurnoversOnWeekends = facts.hasTurnoversOnWeekends && profile.weekends.hasTurnoverAt(step);
    }
    // A job that fits between no two turnovers would never start in the twin.
    const auto isTooLong = [&](const PastRun& run) { return run.plannedLength() > facts.longestRun(); };
    if (!facts.turnovers.empty() && std::ranges::any_of(past.runs, isTooLong))
        facts.turnovers.clear();
    if (!facts.turnovers.empty())
        facts.turnoverSpans = weeksWithTurnovers(past, facts.turnovers);
}

/// At a cap, a user's next job starts just when one of theirs ends, although the machine had room for it before.
std::vector<SiteFacts::Cap> inferCaps(const PastRuns& past, const ClusterConfig& config)
{
    auto uses = idlePartitions(past, config);
    auto idleUnits = config.unitCount();
    for (const auto& [time, sign, run] : edgesOf(past)) {
        auto& use = uses[run->partition];
        auto& [jobs, units] = use.byUser[run->user];
        jobs += sign;
        units += sign * run->units;
        idleUnits -= sign * run->units;
        use.idleUnits -= sign * run->units;
        const bool waitedBesideRoom = sign > 0 && run->isPlain && time - run->eligible >= 10min
                                      && std::min(idleUnits, use.idleUnits) >= run->units;
        use.jobs.add(jobs, waitedBesideRoom, time);
        // One job that is the largest of its partition shows no cap on the sum.
        use.units.add(units, waitedBesideRoom && jobs > 1, time);
    }
    std::vector<SiteFacts::Cap> caps;
    for (const auto& use : uses) {
        if (use.partition != nullptr && use.jobs.cap() + use.units.cap() > 0)
            caps.push_back({use.partition->name, use.jobs.cap(), use.units.cap()});
    }
    return caps;
}

/// Looks at how many older jobs each start passed. A depth shows only if the queue was often much longer.
std::optional<int> inferBackfillDepth(const PastRuns& past)
{
    constexpr int fewestStarts = 200;
    std::vector<std::pair<Time, const PastRun*>> arrivals;
    std::vector<std::pair<Time, const PastRun*>> starts;
    for (const auto& run : past.runs) {
        arrivals.emplace_back(run.eligible, &run);
        starts.emplace_back(run.started, &run);
    }
    std::ranges::sort(arrivals);
    std::ranges::sort(starts);

    // The runs lie in order of submit time, so their addresses give their age.
    std::vector<const PastRun*> queue;
    std::vector<std::ptrdiff_t> queueLengths;
    std::ptrdiff_t deepest = 0;
    auto arrival = arrivals.begin();
    for (const auto& [time, run] : starts) {
        for (; arrival != arrivals.end() && arrival->first <= time; ++arrival)
            queue.insert(std::ranges::upper_bound(queue, arrival->second), arrival->second);
        const auto position = std::ranges::lower_bound(queue, run);
        if (position == queue.end() || *position != run)
            continue;
        deepest = std::max(deepest, position - queue.begin());
        if (time - run->eligible >= 10min)
            queueLengths.push_back(std::ssize(queue));
        queue.erase(position);
    }
    const auto longQueues =
        std::ranges::count_if(queueLengths, [&](auto length) { return length > 2 * (deepest + 1); });
    if (longQueues < fewestStarts || deepest >= SchedulerConfig().backfillDepth)
        return std::nullopt;
    return deepest == 0 ? 0 : static_cast<int>(deepest) + 1;
}

} // namespace toroid
