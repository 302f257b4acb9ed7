// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/run_statistics.h"

#include <bit>
#include <map>

namespace toroid {
namespace {

using UsageByName = std::map<std::string, double, std::less<>>;

void add(UsageByName& usage, std::string_view name, double amount)
{
    auto known = usage.find(name);
    (known != usage.end() ? known : usage.emplace(name, 0).first)->second += amount;
}

std::vector<RunStatistics::Share> ranked(const UsageByName& usage)
{
    std::vector<RunStatistics::Share> shares;
    for (const auto& [name, amount] : usage)
        shares.push_back({name, amount});
    std::ranges::stable_sort(shares, std::greater(), &RunStatistics::Share::unitHours);
    return shares;
}

/// Keeps every nth item, and doubles n whenever it holds too many.
class EvenSample {
public:
    void add(RunStatistics::TimeUse item)
    {
        if (m_offered++ % m_stride == 0)
            m_items.push_back(item);
        if (m_items.size() < maxItems)
            return;
        for (std::size_t place = 0; place < maxItems / 2; ++place)
            m_items[place] = m_items[2 * place];
        m_items.resize(maxItems / 2);
        m_stride *= 2;
    }

    [[nodiscard]] const std::vector<RunStatistics::TimeUse>& items() const { return m_items; }

private:
    static constexpr std::size_t maxItems = 3000;

    std::vector<RunStatistics::TimeUse> m_items;
    std::int64_t m_offered = 0;
    std::int64_t m_stride = 1;
};

} // namespace

Result<RunStatistics> readRunStatistics(Database& database, const JobSearch& search, bool countsCpus)
{
    auto rows =
        TRY(selectRuns(database, "start_time - submit_time, elapsed, time_limit, nodes, cpus, user, account", search));
    RunStatistics figures;
    std::map<std::int64_t, RunStatistics::SizeClass> classes;
    UsageByName users;
    UsageByName accounts;
    EvenSample sample;
    double requested = 0;
    double used = 0;
    for (; TRY(rows.step()); ++figures.runs) {
        if (rows.isNull(0))
            continue;
        const auto wait = static_cast<double>(rows.integer(0));
        const auto elapsed = static_cast<double>(rows.integer(1));
        const auto size = std::max<std::int64_t>(1, rows.integer(countsCpus ? 4 : 3));
        const double hours = elapsed * static_cast<double>(size) / 3600;
        auto& sizeClass = classes[static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size)))];
        sizeClass.meanWaitSeconds += (wait - sizeClass.meanWaitSeconds) / static_cast<double>(++sizeClass.runs);
        figures.meanWaitSeconds += (wait - figures.meanWaitSeconds) / static_cast<double>(++figures.started);
        figures.unitHours += hours;
        add(users, rows.bytes(5), hours);
        add(accounts, rows.bytes(6), hours);
        if (!rows.isNull(2)) {
            sample.add({Seconds(rows.integer(2)), Seconds(rows.integer(1))});
            requested += static_cast<double>(rows.integer(2));
            used += elapsed;
        }
    }
    for (const auto& [smallest, sizeClass] : classes)
        figures.bySize.push_back({smallest, sizeClass.runs, sizeClass.meanWaitSeconds});
    figures.byUser = ranked(users);
    figures.byAccount = ranked(accounts);
    figures.timeUse = sample.items();
    figures.usedShare = requested > 0 ? used / requested : 0;
    return figures;
}

} // namespace toroid
