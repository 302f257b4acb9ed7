// SPDX-License-Identifier: GPL-3.0-only
#include "backends/status_commands.h"

#include "backends/attention.h"
#include "backends/history_commands.h"
#include "backends/impact_report.h"
#include "base/fraction.h"
#include "base/shell_words.h"
#include "cluster/tracked_resources.h"
#include "forecast/idle_resources.h"
#include "forecast/limit_use.h"
#include "slurmtext/units.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using StatusJson = nlohmann::ordered_json;

constexpr OptionSpec statusJsonOption{"json", 0, "", "print one JSON object"};
constexpr auto attentionOptions = std::to_array<OptionSpec>(
    {{"since", 0, "TIME", "report what has happened from then on, and not in the last day"}, statusJsonOption});
constexpr std::array onlyJsonOption{statusJsonOption};

Words labelsOf(const std::vector<JobId>& jobs, const ClusterState& state)
{
    Words labels;
    std::ranges::transform(jobs, std::back_inserter(labels), [&](JobId id) { return state.job(id).label(); });
    return labels;
}

Result<> reportConcerns(Invocation& invocation, const Options& options)
{
    constexpr auto urgencies = std::to_array<std::string_view>({"fault", "warning", "notice"});
    TRY(options.refuseOperands());
    const auto& state = invocation.state();
    const auto since = TRY(timeOption(invocation, options, "since")).value_or(state.now - usualLookBack);
    if (since > state.now)
        return fail("--since: {} is in the future", formatTime(since));
    auto& history = *TRY(committedHistory(invocation));
    const auto concerns = TRY(findConcerns(history, state, since));
    auto list = StatusJson::array();
    for (const auto& concern : concerns) {
        const auto urgency = urgencies.at(static_cast<std::size_t>(concern.urgency));
        if (options.has("json")) {
            list.push_back({{"kind", nameOf(concern.kind)},
                            {"urgency", urgency},
                            {"title", concern.title},
                            {"detail", concern.detail},
                            {"since", concern.since ? StatusJson(unixSeconds(*concern.since)) : StatusJson()},
                            {"nodes", state.config->nodes.format(concern.nodes)},
                            {"jobs", labelsOf(concern.jobs, state)},
                            {"command", concern.command}});
            continue;
        }
        const auto age = concern.since ? fmt::format(" (since {}, {} ago)", formatTime(*concern.since),
                                                     formatRoughDuration(state.now - *concern.since))
                                       : "";
        invocation.printLine(withoutLineBreaks(fmt::format("{}: {}{}", urgency, concern.title, age)));
        invocation.printLine("  " + withoutLineBreaks(concern.detail));
        if (!concern.command.empty())
            invocation.printLine("  > " + withoutLineBreaks(quotedLine(concern.command)));
    }
    if (options.has("json"))
        printJson(invocation, {{"concerns", list}});
    else if (concerns.empty())
        invocation.printLine("Nothing needs attention.");
    return {};
}

Result<> reportLimits(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto& state = invocation.state();
    const bool isEnforced = state.config->accounting.enforceLimits;
    auto list = StatusJson::array();
    std::vector<Words> lines{{"LIMIT", "SET_IN", "FOR", "USED", "BOUND", "JOBS_STOPPED"}};
    for (const auto& limit : limitUses(state)) {
        lines.push_back({limit.title(), limit.owner.name(), limit.used ? limit.subject() : "each job",
                         limit.used ? limit.format(*limit.used) : "-", limit.format(limit.bound),
                         std::to_string(limit.stoppedJobs.size())});
        list.push_back({{"key", limit.key},
                        {"tres", limit.tres},
                        {"qos", limit.owner.qos},
                        {"account", limit.account.empty() ? limit.owner.account : limit.account},
                        {"user", limit.user.empty() ? limit.owner.user : limit.user},
                        {"partition", limit.owner.partition},
                        {"bound", limit.bound},
                        {"used", limit.used ? StatusJson(*limit.used) : StatusJson()},
                        {"stopped_jobs", labelsOf(limit.stoppedJobs, state)}});
    }
    if (options.has("json"))
        printJson(invocation, {{"enforced", isEnforced}, {"limits", list}});
    else if (list.empty())
        invocation.printLine("No account, user or QOS has a limit.");
    else
        printAlignedRows(invocation, lines);
    if (!isEnforced && !list.empty())
        invocation.warnings.emplace_back("these limits aren't enforced, as AccountingStorageEnforce lacks 'limits'");
    return {};
}

Result<> reportResources(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto& state = invocation.state();
    auto list = StatusJson::array();
    std::vector<Words> lines{{"RESOURCE", "TOTAL", "IN_USE", "SHARE", "WANTED", "STRANDED"}};
    for (const auto& [name, total] : trackedResourcesOf(*state.config)) {
        const auto busy = busyAmountOf(name, state.index.load);
        const auto wanted = waitingAmountOf(name, state);
        const auto stranded = name.starts_with(gresTresPrefix) ? idlePartsOf(name, state).strandedAmount() : 0;
        const auto amount = [&, isMemory = name == tres::memory](std::int64_t value) {
            return isMemory ? formatRoundedMemory(value) : std::to_string(value);
        };
        lines.push_back({name, amount(total), amount(busy), fmt::format("{:.0f}%", 100 * fractionOf(busy, total)),
                         amount(wanted), name.starts_with(gresTresPrefix) ? amount(stranded) : "-"});
        list.push_back(
            {{"name", name}, {"total", total}, {"in_use", busy}, {"wanted", wanted}, {"stranded", stranded}});
    }
    if (options.has("json"))
        printJson(invocation, {{"resources", list}});
    else
        printAlignedRows(invocation, lines);
    return {};
}

} // namespace

Program attentionProgram()
{
    return {"attention",      "[OPTION]...",      "List what needs an administrator now",
            attentionOptions, Operands::Anywhere, reportConcerns};
}

Program limitsProgram()
{
    return {"limits",       "[--json]",         "Show how much of each limit is in use",
            onlyJsonOption, Operands::Anywhere, reportLimits};
}

Program resourcesProgram()
{
    return {"resources",    "[--json]",         "Show the use of CPUs, memory, GPUs and licences",
            onlyJsonOption, Operands::Anywhere, reportResources};
}

} // namespace toroid
