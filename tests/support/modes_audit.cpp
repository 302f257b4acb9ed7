// SPDX-License-Identifier: GPL-3.0-only
#include "modes_audit.h"

#include <algorithm>

namespace toroid::testing {
namespace {

constexpr std::int64_t gigabyte = std::int64_t{1} << 30U;

class ModesAuditor : public Auditor {
public:
    void onEvent(const Event& event) override
    {
        const auto& fact = event.fact;
        if (const auto* boot = std::get_if<BootStarted>(&fact)) {
            checkIdle(boot->boot.nodes, "rebooted");
            m_booting |= boot->boot.nodes;
        } else if (const auto* ended = std::get_if<BootEnded>(&fact)) {
            countCase("failed boots", !ended->failed.empty());
            m_booting -= ended->nodes;
        } else if (const auto* off = std::get_if<NodesPoweredDown>(&fact)) {
            checkIdle(off->nodes, "powered down");
        }

        apply(m_state, event);
        const auto* start = std::get_if<JobStarted>(&fact);
        if (start != nullptr)
            countCase("starts in the mode",
                      !m_state.job(start->id).request->constraint.empty() && start->allocation.reboots.empty());
        if (start != nullptr || std::holds_alternative<JobResumed>(fact) || std::holds_alternative<ModesChanged>(fact)
            || std::holds_alternative<OverheadChanged>(fact))
            checkRunningJobs();
    }

private:
    void checkIdle(const Bitset& nodes, const std::string& verb)
    {
        countCase(verb, !nodes.empty());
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
            countCase("HBM");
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

    Bitset m_booting;
};

} // namespace

Audit auditModes(const std::vector<Event>& journal)
{
    return ModesAuditor().run(journal);
}

} // namespace toroid::testing
