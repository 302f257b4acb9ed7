// SPDX-License-Identifier: GPL-3.0-only
#include "backends/impact_report.h"

#include "slurmtext/time_text.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

constexpr Seconds impactReportTimeout{30};

nlohmann::ordered_json shiftsJson(const std::vector<Impact::Shift>& shifts, const ClusterState& state)
{
    using enum Impact::Shift::Kind;
    auto list = nlohmann::ordered_json::array();
    for (const auto& [id, kind, length] : shifts)
        list.push_back(
            {{"job", state.job(id).label()},
             {"user", state.job(id).request->user},
             {"seconds", kind == ForEver ? nlohmann::ordered_json() : nlohmann::ordered_json(length.count())},
             {"exact", kind == Exactly}});
    return list;
}

} // namespace

Impact impactForReport(const ClusterState& before, const ClusterState& after)
{
    const auto deadline = std::chrono::steady_clock::now() + impactReportTimeout;
    return impactOf(before, after, [&] { return std::chrono::steady_clock::now() < deadline; });
}

void printImpact(Invocation& invocation, const Impact& impact, const ClusterState& state)
{
    using enum Impact::Shift::Kind;
    std::vector<Words> rows{{"JOBID", "USER", "WOULD_RUN"}};
    const auto addRows = [&](const std::vector<Impact::Shift>& shifts, const char* direction, const char* forEver) {
        for (const auto& [id, kind, length] : shifts) {
            const auto& job = state.job(id);
            const auto amount = (kind == AtLeast ? "at least " : "") + formatDuration(length) + ' ' + direction;
            rows.push_back({job.label(), excerpt(job.request->user), kind == ForEver ? forEver : amount});
        }
    };
    addRows(impact.gains, "earlier", "only with this change");
    addRows(impact.delays, "later", "never");
    if (rows.size() > 1)
        printAlignedRows(invocation, rows);
    invocation.printLine(fmt::format("If all jobs run to their limits: {} gain, {} lose, {} undecided.",
                                     impact.gains.size(), impact.delays.size(), impact.undecided));
    if (impact.undecided > 0)
        invocation.printLine(fmt::format("The simulation stopped after {} seconds, when it had looked {} ahead. The "
                                         "undecided jobs had no start yet, and may gain or lose too.",
                                         impactReportTimeout.count(), formatDuration(impact.simulatedTime)));
}

nlohmann::ordered_json impactJson(const Impact& impact, const ClusterState& state)
{
    return {{"earlier", shiftsJson(impact.gains, state)},
            {"later", shiftsJson(impact.delays, state)},
            {"undecided", impact.undecided}};
}

void printAlignedRows(Invocation& invocation, const std::vector<Words>& rows)
{
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    for (const auto& row : rows) {
        auto line = fmt::format("{:{}}", row.front(), widths.front());
        for (std::size_t column = 1; column < row.size(); ++column)
            line += fmt::format("  {:>{}}", row[column], widths[column]);
        invocation.printLine(line);
    }
}

void printJson(Invocation& invocation, const nlohmann::ordered_json& object)
{
    invocation.printLine(object.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

} // namespace toroid
