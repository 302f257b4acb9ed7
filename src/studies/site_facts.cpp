// SPDX-License-Identifier: GPL-3.0-only
#include "studies/site_facts.h"

namespace toroid {
namespace {

std::string describeOutages(std::span<const SiteFacts::Outage> outages, const ClusterConfig& config)
{
    int count = 0;
    std::int64_t hours = 0;
    std::int64_t nodeHours = 0;
    for (Time previousEnd; const auto& [span, nodes] : outages) {
        count += std::exchange(previousEnd, span.until) != span.from ? 1 : 0;
        hours += span.length() / std::chrono::hours(1);
        nodeHours += span.length() / std::chrono::hours(1) * nodes;
    }
    return fmt::format("nodes stood idle {} time(s) while jobs that fitted waited: {} hours in all, with {}% of the "
                       "machine out on average",
                       count, hours, 100 * nodeHours / std::max<std::int64_t>(1, hours * config.nodes.count()));
}

std::string describeTurnovers(const SiteFacts& facts)
{
    const auto& spans = facts.turnoverSpans;
    const bool holdsThroughout = spans.size() == 1 && spans.front().from == Time() && spans.front().until == endOfTime;
    Words times;
    for (const auto time : facts.turnovers)
        times.push_back(fmt::format("{:02}:{:02}", time.count() / 3600, time.count() / 60 % 60));
    return fmt::format("no job runs across {} UTC{}{}", joined(times, " or "),
                       facts.hasTurnoversOnWeekends ? "" : " on weekdays",
                       holdsThroughout ? "" : ", in the weeks that show it");
}

std::string describeCaps(std::span<const SiteFacts::Cap> caps, const ClusterConfig& config)
{
    Words parts;
    for (const auto& [partition, jobs, units] : caps) {
        Words limits;
        if (jobs > 0)
            limits.push_back(fmt::format("{} job(s)", jobs));
        if (units > 0)
            limits.push_back(fmt::format("{} {}", units, config.select.sharesNodes() ? "CPUs" : "nodes"));
        parts.push_back(fmt::format("{} in {}", joined(limits, " and "), partition));
    }
    return "a user runs at most " + joined(parts, "; ");
}

} // namespace

SiteFacts SiteFacts::inferredFrom(const PastRuns& past, const ClusterConfig& config)
{
    SiteFacts facts;
    if (past.runs.empty())
        return facts;
    if (!past.hasNodeEvents)
        facts.outages = inferOutages(past, config);
    if (past.hasInferredMachine) {
        inferTurnovers(past, facts);
        facts.backfillDepth = inferBackfillDepth(past);
        // Without full backfill, jobs wait beside idle nodes even where there is no cap.
        if (!facts.backfillDepth)
            facts.caps = inferCaps(past, config);
    }
    return facts;
}

Seconds SiteFacts::longestRun() const
{
    Seconds longest = std::chrono::days(hasTurnoversOnWeekends ? 1 : 3) - (turnovers.back() - turnovers.front());
    for (std::size_t index = 1; index < turnovers.size(); ++index)
        longest = std::max(longest, turnovers[index] - turnovers[index - 1]);
    return longest - std::chrono::minutes(10);
}

void SiteFacts::drop(Kind kind)
{
    switch (kind) {
    case Kind::Outages: outages.clear(); break;
    case Kind::Turnover: turnovers.clear(); break;
    case Kind::Caps: caps.clear(); break;
    case Kind::Policy: backfillDepth.reset(); break;
    }
}

std::vector<SiteFacts::Description> SiteFacts::describe(const ClusterConfig& config) const
{
    std::vector<Description> descriptions;
    if (!outages.empty())
        descriptions.push_back({Kind::Outages, describeOutages(outages, config)});
    if (!turnovers.empty())
        descriptions.push_back({Kind::Turnover, describeTurnovers(*this)});
    if (!caps.empty())
        descriptions.push_back({Kind::Caps, describeCaps(caps, config)});
    if (backfillDepth)
        descriptions.push_back(
            {Kind::Policy, backfillDepth == 0
                               ? "jobs start in the order of their submission, without backfill"
                               : fmt::format("backfill looks at the first {} waiting jobs", *backfillDepth)});
    return descriptions;
}

} // namespace toroid
