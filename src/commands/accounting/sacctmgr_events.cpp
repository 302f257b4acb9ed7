// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/accounting_table.h"
#include "commands/accounting/node_outages.h"
#include "commands/accounting/sacctmgr_request.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {

Result<> sacctmgrShowEvents(Invocation& invocation, const Options& options, Arguments words)
{
    const auto now = invocation.state().now;
    const auto cluster = invocation.state().config->name;
    TimeSpan span{TRY(parseTime("today", now)) - std::chrono::days(1), endOfTime};
    Words nodes;
    auto format = listItems("Cluster,NodeName,TimeStart,TimeEnd,State,Reason,User");
    for (const auto& text : words) {
        const AccountingWord word(text);
        if (word.isKey("F|ormat"))
            format = listItems(word.value);
        else if (word.isKey("S|tart E|nd"))
            (word.is("S|tart") ? span.from : span.until) = TRY(parseTime(word.value, now, DayOfBareTime::Today));
        else if (word.isKey("N|odes"))
            nodes = TRY(expandHosts(word.value));
        else if (word.isFlag("All_T|ime"))
            span.from = Time();
        else if (!word.isFlag("where All_C|lusters"))
            return fail("Unknown condition: {}", excerpt(text));
    }
    auto outages = TRY(readNodeOutages(invocation.cluster));
    std::erase_if(outages, [&](const NodeOutage& outage) {
        return outage.from > span.until || outage.until.value_or(endOfTime) < span.from
               || (!nodes.empty() && !contains(nodes, outage.node.name));
    });
    using Row = const NodeOutage&;
    // clang-format off
    const std::vector<AccountingField<NodeOutage>> fields{
        {"Cl|uster", {"Cluster", 10}, [&](Row) { return std::string(cluster); }},
        {"N|odeName", {"NodeName", -15}, [](Row row) { return row.node.name; }},
        {"TimeS|tart Star|t", {"TimeStart", 19}, [](Row row) { return formatTime(row.from); }},
        {"TimeE|nd End", {"TimeEnd", 19}, [](Row row) { return row.until ? formatTime(*row.until) : "Unknown"; }},
        {"Du|ration", {"Duration", 13}, [&](Row row) { return formatPaddedDuration(row.until.value_or(now) - row.from); }},
        {"Stat|e", {"State", 6}, [](Row row) { return row.status.down ? "DOWN" : row.status.fail ? "FAIL" : "DRAIN"; }},
        {"R|eason", {"Reason", 30}, [](Row row) { return row.status.reason; }},
        {"U|ser", {"User", 10}, [](Row row) { return row.status.setBy; }},
    };
    // clang-format on
    return printAccountingTable(invocation, options, fields, format, outages);
}

} // namespace toroid
