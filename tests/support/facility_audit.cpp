// SPDX-License-Identifier: GPL-3.0-only
#include "facility_audit.h"

#include "cluster/cluster_state.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <set>

namespace toroid::testing {
namespace {

constexpr std::int64_t gigabyte = std::int64_t{1} << 30U;

class FacilityAuditor {
public:
    explicit FacilityAuditor(std::function<NodeWatts(const std::string&)> wattsOf)
        : m_wattsOf(std::move(wattsOf))
    {
    }

    void hear(const Event& event)
    {
        if (const auto* boot = std::get_if<BootStarted>(&event.fact))
            checkIdle(boot->boot.nodes, "rebooted");
        if (const auto* off = std::get_if<NodesPoweredDown>(&event.fact))
            checkIdle(off->nodes, "powered down");
        apply(m_state, event);
        std::visit([this](const auto& fact) { this->note(fact); }, event.fact);
    }

    [[nodiscard]] const Audit& audit() const { return m_audit; }

private:
    void note(const auto& /*fact*/) {}
    void note(const BootStarted& fact) { m_booting |= fact.boot.nodes; }
    void note(const PowerCapChanged& fact) { m_cap = fact.watts; }
    void note(const ModesChanged& /*fact*/) { checkRunningJobs(); }
    void note(const OverheadChanged& /*fact*/) { checkRunningJobs(); }

    void note(const JobResumed& fact)
    {
        checkRunningJobs();
        checkCap(m_state.job(fact.id));
    }

    void note(const BootEnded& fact)
    {
        m_booting -= fact.nodes;
        see("failed boots", !fact.failed.empty());
    }

    void note(const JobStarted& fact)
    {
        see("starts");
        see("slowed starts", fact.allocation.power.kilohertz > 0);
        see("starts in the mode", !m_state.job(fact.id).request->constraint.empty() && fact.allocation.reboots.empty());
        checkRunningJobs();
        checkCap(m_state.job(fact.id));
    }

    void see(const std::string& kind, bool there = true) { m_audit.seen[kind] += there ? 1 : 0; }
    void report(const std::string& fault)
    {
        m_audit.faults += fmt::format("at {} {}\n", formatTime(m_state.now), fault);
    }

    void checkIdle(const Bitset& nodes, const std::string& verb)
    {
        see(verb, !nodes.empty());
        for (const auto* job : m_state.jobs.all()) {
            if ((job->isRunning() || job->isSuspended()) && job->allocation.resources.nodes.intersects(nodes))
                report(fmt::format("a node of job {} was {}", job->label(), verb));
        }
    }

    [[nodiscard]] bool isIn(int node, std::string_view feature) const
    {
        return std::ranges::count(m_state.activeFeaturesOf(node), feature) > 0;
    }

    void checkRunningJobs()
    {
        std::map<int, std::int64_t> hbm;
        for (const auto* job : m_state.jobs.all()) {
            if (!job->isRunning() || job->isConfiguring())
                continue;
            for (const int node : job->allocation.resources.nodes) {
                for (const auto& gres : job->request->gres)
                    hbm[node] += gres.count;
                checkModes(*job, node);
            }
        }
        for (const auto& [node, bytes] : hbm) {
            see("HBM");
            if (bytes > (isIn(node, "flat") ? 16 : isIn(node, "equal") ? 8 : 0) * gigabyte)
                report(fmt::format("node {} gives {} bytes of HBM", node, bytes));
        }
    }

    void checkModes(const Job& job, int node)
    {
        const auto& constraint = job.request->constraint;
        const auto isActive = [&](std::string_view feature) { return feature.empty() || isIn(node, feature); };
        const bool isMet =
            constraint.starts_with('[')
            || (constraint.find('|') != std::string::npos ? std::ranges::any_of(split(constraint, '|'), isActive)
                                                          : std::ranges::all_of(split(constraint, ','), isActive));
        if (!isMet || m_booting.contains(node) || m_state.activity.poweredDown.contains(node))
            report(fmt::format("job {} runs on node {}, which isn't up in '{}'", job.label(), node, constraint));
    }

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
        see("starts near the cap", m_cap > 0 && watts > 0.9 * static_cast<double>(m_cap));
        if (m_cap > 0 && watts > static_cast<double>(m_cap))
            report(fmt::format("job {} takes the machine to {} W, above {}", started.label(), watts, m_cap));
    }

    std::function<NodeWatts(const std::string&)> m_wattsOf;
    ClusterState m_state;
    Bitset m_booting;
    std::int64_t m_cap = 0;
    Audit m_audit;
};

} // namespace

Audit auditFacility(const std::vector<Event>& journal, const std::function<NodeWatts(const std::string& node)>& wattsOf)
{
    FacilityAuditor auditor(wattsOf);
    for (const auto& event : journal)
        auditor.hear(event);
    return auditor.audit();
}

} // namespace toroid::testing
