// SPDX-License-Identifier: GPL-3.0-only
#include "power_audit.h"

namespace toroid::testing {
namespace {

class PowerAuditor : public Auditor {
public:
    explicit PowerAuditor(WattsOfNode wattsOf)
        : m_wattsOf(wattsOf)
    {
    }

    void onEvent(const Event& event) override
    {
        apply(m_state, event);
        if (const auto* cap = std::get_if<PowerCapChanged>(&event.fact)) {
            m_cap = cap->watts;
        } else if (const auto* resumed = std::get_if<JobResumed>(&event.fact)) {
            checkCap(m_state.job(resumed->id));
        } else if (const auto* start = std::get_if<JobStarted>(&event.fact)) {
            countCase("slowed starts", start->allocation.power.kilohertz > 0);
            checkCap(m_state.job(start->id));
        }
    }

private:
    void checkCap(const Job& started)
    {
        const auto& nodes = m_state.config->nodes;
        double watts = 0;
        for (const auto& node : nodes.list())
            watts += static_cast<double>(m_wattsOf(node.name).idle);
        for (const auto* job : m_state.jobs.all()) {
            for (const int node : job->isRunning() ? job->allocation.resources.nodes : Bitset()) {
                const auto rating = m_wattsOf(nodes[node].name);
                const auto* share = job->allocation.resources.shareOf(node);
                const double part =
                    share != nullptr ? 1.0 * (share->cpus + share->oversubscribedCpus) / nodes[node].cpus : 1;
                watts += part * static_cast<double>(rating.busy.at(job->allocation.power.kilohertz) - rating.idle);
            }
        }
        countCase("starts near the cap", m_cap > 0 && watts > 0.9 * static_cast<double>(m_cap));
        if (m_cap > 0 && watts > static_cast<double>(m_cap))
            report(fmt::format("job {} takes the machine to {} W, above {}", started.label(), watts, m_cap));
    }

    WattsOfNode m_wattsOf;
    std::int64_t m_cap = 0;
};

} // namespace

Audit auditPower(const std::vector<Event>& journal, WattsOfNode wattsOf)
{
    return PowerAuditor(wattsOf).run(journal);
}

} // namespace toroid::testing
