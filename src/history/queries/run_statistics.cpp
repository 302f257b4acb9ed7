// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/run_statistics.h"

#include <bit>
#include <map>

namespace toroid {
namespace {

using UsageByName = std::map<std::string, double, std::less<>>;

void addUsage(UsageByName& usage, std::string_view name, double amount)
{
    auto entry = usage.find(name);
    (entry != usage.end() ? entry : usage.emplace(name, 0).first)->second += amount;
}

std::vector<RunStatistics::Share> sortedByUsage(const UsageByName& usage)
{
    std::vector<RunStatistics::Share> shares;
    for (const auto& [name, amount] : usage)
        shares.push_back({name, amount});
    std::ranges::stable_sort(shares, std::greater(), &RunStatistics::Share::unitHours);
    return shares;
}

/// Keeps every nth item, and doubles n whenever it holds `maxItems`.
class EvenSample {
public:
    void add(RunStatistics::TimeUse item)
    {
        if (m_seenCount++ % m_stride == 0)
            m_items.push_back(item);
        if (m_items.size() < maxItems)
            return;
        for (std::size_t index = 0; index < maxItems / 2; ++index)
            m_items[index] = m_items[2 * index];
        m_items.resize(maxItems / 2);
        m_stride *= 2;
    }

    [[nodiscard]] const std::vector<RunStatistics::TimeUse>& items() const { return m_items; }

private:
    static constexpr std::size_t maxItems = 3000;

    std::vector<RunStatistics::TimeUse> m_items;
    std::int64_t m_seenCount = 0;
    std::int64_t m_stride = 1;
};

} // namespace

Result<RunStatistics> readRunStatistics(Database& database, const JobSearch& search, bool countsCpus)
{
    auto rows =
        TRY(selectRuns(database, "start_time - submit_time, elapsed, time_limit, nodes, cpus, user, account", search));
    enum Column : std::uint8_t {
        WaitColumn,
        ElapsedColumn,
        LimitColumn,
        NodesColumn,
        CpusColumn,
        UserColumn,
        AccountColumn
    };
    RunStatistics statistics;
    std::map<std::int64_t, RunStatistics::SizeClass> classes;
    UsageByName users;
    UsageByName accounts;
    EvenSample sample;
    double requestedSeconds = 0;
    double usedSeconds = 0;
    for (; TRY(rows.step()); ++statistics.runs) {
        const bool neverStarted = rows.isNull(WaitColumn);
        if (neverStarted)
            continue;
        const auto wait = static_cast<double>(rows.integer(WaitColumn));
        const auto elapsed = static_cast<double>(rows.integer(ElapsedColumn));
        const auto size = std::max<std::int64_t>(1, rows.integer(countsCpus ? CpusColumn : NodesColumn));
        const double hours = elapsed * static_cast<double>(size) / 3600;
        auto& sizeClass = classes[static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size)))];
        sizeClass.meanWaitSeconds += (wait - sizeClass.meanWaitSeconds) / static_cast<double>(++sizeClass.runs);
        statistics.meanWaitSeconds += (wait - statistics.meanWaitSeconds) / static_cast<double>(++statistics.started);
        statistics.unitHours += hours;
        addUsage(users, rows.bytes(UserColumn), hours);
        addUsage(accounts, rows.bytes(AccountColumn), hours);
        if (!rows.isNull(LimitColumn)) {
            sample.add({Seconds(rows.integer(LimitColumn)), Seconds(rows.integer(ElapsedColumn))});
            requestedSeconds += static_cast<double>(rows.integer(LimitColumn));
            usedSeconds += elapsed;
        }
    }
    for (const auto& [smallest, sizeClass] : classes)
        statistics.bySize.push_back({smallest, sizeClass.runs, sizeClass.meanWaitSeconds});
    statistics.byUser = sortedByUsage(users);
    statistics.byAccount = sortedByUsage(accounts);
    statistics.timeUse = sample.items();
    statistics.usedFractionOfLimits = requestedSeconds > 0 ? usedSeconds / requestedSeconds : 0;
    return statistics;
}

} // namespace toroid
