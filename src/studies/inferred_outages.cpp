// SPDX-License-Identifier: GPL-3.0-only
// Finds the hours in which idle nodes must have been out of service.
#include "studies/site_facts.h"

#include <map>

namespace toroid {
namespace {

constexpr Seconds outageSlot = std::chrono::hours(1);
constexpr std::int64_t fewestOutageSlots = 2;
/// One user's jobs may wait for a limit of their own. So several users must be stuck, and many more than those whose
/// jobs start at about that time.
constexpr std::size_t fewestStuckUsers = 2;
constexpr std::size_t stuckUsersPerStartingUser = 3;

class OutageFinder {
public:
    OutageFinder(const PastRuns& past, const ClusterConfig& config)
        : m_past(past)
        , m_capacity(config.unitCount())
        , m_nodeCount(config.nodes.count())
        , m_origin(std::chrono::floor<std::chrono::hours>(past.span.from))
        // Where nodes differ, idle ones may not suit the jobs that wait. Only an empty machine then proves anything.
        , m_needsEmptyMachine(past.namesNodes || !past.hasInferredMachine)
    {
    }

    std::vector<SiteFacts::Outage> find()
    {
        findIdleUnits();
        for (const auto& run : m_past.runs) {
            m_startingUsers[slotOf(run.started)].insert(userOf(run));
            if (run.isPlain)
                addIfStuck(run);
        }
        std::vector<SiteFacts::Outage> outages;
        for (const auto& [slot, unitsByUser] : m_unusedUnits) {
            const auto nodes = static_cast<int>(unitsOutIn(slot, unitsByUser) * m_nodeCount / m_capacity);
            const auto from = m_origin + slot * outageSlot;
            if (!outages.empty() && outages.back().span.until == from && outages.back().nodes == nodes)
                outages.back().span.until += outageSlot;
            else if (nodes > 0)
                outages.push_back({{from, from + outageSlot}, nodes});
        }
        return outages;
    }

private:
    using UnitsByUser = std::map<std::int64_t, std::int64_t>;

    [[nodiscard]] std::int64_t slotOf(Time time) const { return std::max(Seconds(), time - m_origin) / outageSlot; }

    /// In a history without users, each job stands for one.
    [[nodiscard]] std::int64_t userOf(const PastRun& run) const
    {
        return m_past.users[run.user] == "unknown" ? -std::int64_t{run.id} : run.user;
    }

    /// Finds how many units stayed idle throughout each slot.
    void findIdleUnits()
    {
        std::vector<std::pair<Time, std::int64_t>> changes;
        for (const auto& run : m_past.runs) {
            changes.emplace_back(run.started, run.units);
            changes.emplace_back(run.ended, -run.units);
        }
        std::ranges::sort(changes);
        m_idleUnits.assign(slotOf(changes.back().first) + 1, m_capacity);
        std::int64_t busy = 0;
        for (auto previous = m_origin; const auto& [time, change] : changes) {
            for (auto slot = slotOf(previous); busy > 0 && time > previous && slot <= slotOf(time - Seconds(1)); ++slot)
                m_idleUnits[slot] = std::min(m_idleUnits[slot], m_needsEmptyMachine ? 0 : m_capacity - busy);
            busy += change;
            previous = time;
        }
    }

    /// A job is stuck if it waited through a time in which it could have run to its limit on units that nobody used.
    void addIfStuck(const PastRun& run)
    {
        const auto slotCount =
            std::max(fewestOutageSlots, (run.plannedLength() + outageSlot - Seconds(1)) / outageSlot);
        for (auto first = slotOf(run.eligible + outageSlot - Seconds(1)); first + slotCount <= slotOf(run.started);
             ++first) {
            const auto window = std::span(m_idleUnits).subspan(first, slotCount);
            if (window.front() < run.units || window.back() < run.units)
                continue;
            const auto idle = std::ranges::min(window);
            for (auto slot = first; idle >= run.units && slot < first + slotCount; ++slot) {
                auto& units = m_unusedUnits[slot][userOf(run)];
                units = std::max(units, idle);
            }
        }
    }

    std::int64_t unitsOutIn(std::int64_t slot, const UnitsByUser& unitsByUser)
    {
        std::set<std::int64_t> starting;
        for (const auto nearby : {slot - 1, slot, slot + 1})
            starting.insert(m_startingUsers[nearby].begin(), m_startingUsers[nearby].end());
        std::vector<std::int64_t> amounts;
        for (const auto& [user, units] : unitsByUser)
            amounts.push_back(units);
        std::ranges::sort(amounts, std::greater());
        const auto needed = std::max(fewestStuckUsers, stuckUsersPerStartingUser * starting.size() + 1);
        return amounts.size() >= needed ? amounts[needed - 1] : 0;
    }

    const PastRuns& m_past;
    std::int64_t m_capacity;
    int m_nodeCount;
    Time m_origin;
    bool m_needsEmptyMachine;
    std::vector<std::int64_t> m_idleUnits;
    /// For each slot, the units that each stuck user's jobs could have had.
    std::map<std::int64_t, UnitsByUser> m_unusedUnits;
    std::map<std::int64_t, std::set<std::int64_t>> m_startingUsers;
};

} // namespace

std::vector<SiteFacts::Outage> inferOutages(const PastRuns& past, const ClusterConfig& config)
{
    return OutageFinder(past, config).find();
}

} // namespace toroid
