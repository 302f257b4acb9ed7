// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/accounting_table.h"
#include "commands/accounting/node_outages.h"
#include "commands/accounting/sreport_request.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// TRES times seconds.
struct Utilization {
    std::string tres;
    double allocated = 0;
    double down = 0;
    double planned = 0;
    double overcommitted = 0;
    double reported = 0;
};

/// Works hour by hour as slurmdbd does, so that a queue in one hour can't claim the idle time of another.
Utilization utilizationOf(const std::string& tres, const SreportRequest& request,
                          const std::vector<NodeOutage>& outages)
{
    constexpr std::chrono::hours hour(1);
    const auto& state = request.invocation.state();
    const auto period = request.recordedPeriod();
    std::map<Time, Utilization> hours;
    const auto forEachHour = [&](Time from, Time until, const auto& add) {
        until = std::min(until, period.until);
        for (from = std::max(from, period.from); from < until;) {
            const auto next = roundedUp(from + Seconds(1), hour, request.period.from);
            const TimeSpan part{from, std::min(next, until)};
            add(hours[next], part, static_cast<double>(part.length().count()));
            from = next;
        }
    };
    for (const auto& run : request.runs) {
        const auto end = run.ended.value_or(state.now);
        forEachHour(run.started.value_or(end), end, [&](Utilization& sums, TimeSpan part, double /*seconds*/) {
            sums.allocated += request.usedBy(run, tres, part);
        });
        forEachHour(run.details.eligible.value_or(end), run.started.value_or(end),
                    [&](Utilization& sums, TimeSpan /*part*/, double seconds) {
                        sums.planned += seconds * static_cast<double>(tresOfRun(run, tres));
                    });
    }
    for (const auto& outage : outages) {
        forEachHour(outage.from, outage.until.value_or(state.now),
                    [&](Utilization& sums, TimeSpan /*part*/, double seconds) {
                        sums.down += seconds * static_cast<double>(tresOfNode(outage.node, tres, *state.config));
                    });
    }
    const auto capacity = static_cast<double>(request.capacityOf(tres));
    Utilization total{tres};
    forEachHour(period.from, period.until, [&](const Utilization& sums, TimeSpan /*part*/, double seconds) {
        const auto unused = std::max(capacity * seconds - sums.allocated, 0.0);
        // A draining node's jobs count as allocated, and not as down too.
        const auto down = std::min(sums.down, unused);
        const auto planned = std::min(sums.planned, unused - down);
        total.reported += capacity * seconds;
        total.allocated += sums.allocated;
        total.down += down;
        total.planned += planned;
        total.overcommitted += sums.planned - planned;
    });
    return total;
}

} // namespace

Result<> reportUtilization(const SreportRequest& request)
{
    std::vector<Utilization> rows;
    if (request.recordedPeriod().length() > Seconds()) {
        const auto outages = TRY(readNodeOutages(request.invocation.cluster));
        for (const auto& tres : request.tres)
            rows.push_back(utilizationOf(tres, request, outages));
    }
    using Row = const Utilization&;
    const auto share = [&](double Utilization::* part) {
        return [&request, part](Row row) { return request.formatUsage(row.*part, row.reported); };
    };
    const int width = request.usageWidth();
    // clang-format off
    const std::vector<AccountingField<Utilization>> fields{
        {"Cl|usters", {"Cluster", 9}, [&](Row) { return request.invocation.state().config->name; }},
        {"T|resName", {"TRES Name", 14}, [](Row row) { return row.tres; }},
        {"TresC|ount", {"TRES Count", 10}, [&](Row row) { return std::to_string(request.capacityOf(row.tres)); }},
        {"Al|located", {"Allocated", width}, share(&Utilization::allocated)},
        {"D|own", {"Down", width}, share(&Utilization::down)},
        {"PlannedD|own", {"PLND Down", width}, [&](Row row) { return request.formatUsage(0, row.reported); }},
        {"I|dle", {"Idle", width}, [&](Row row) { return request.formatUsage(std::max(row.reported - row.allocated - row.down - row.planned, 0.0), row.reported); }},
        {"Pl|anned Res|erved", {"Planned", width}, share(&Utilization::planned)},
        {"O|verCommitted", {"Over Comm", width}, share(&Utilization::overcommitted)},
        {"Rep|orted", {"Reported", width}, share(&Utilization::reported)},
    };
    // clang-format on
    const auto standard = fmt::format("Cluster,{}Allocated,Down,PlannedDown,Idle,Planned,Reported",
                                      request.options.has("tres") ? "TresName," : "");
    request.printTitle("Cluster Utilization", request.usageUnitLine(), /*withLength=*/false);
    return printAccountingTable(request.invocation, request.options, fields,
                                request.format.empty() ? listItems(standard) : request.format, rows);
}

} // namespace toroid
