// SPDX-License-Identifier: GPL-3.0-only
#include "backends/history_commands.h"

#include "backends/differences.h"
#include "backends/inspect_command.h"
#include "backends/layout_command.h"
#include "backends/mode_report.h"
#include "backends/preview_command.h"
#include "backends/report_command.h"
#include "backends/status_commands.h"
#include "history/file/event_log.h"
#include "history/file/notes.h"
#include "history/queries/extract.h"
#include "history/queries/job_export.h"
#include "slurmtext/time_text.h"

#include <filesystem>
#include <ranges>

namespace toroid {
namespace {

constexpr OptionSpec fromOption{"from", 0, "TIME", "only from this moment on"};
constexpr OptionSpec searchOption{"search", 0, "TEXT", "only those that have this text"};
constexpr auto bookmarkOptions = std::to_array<OptionSpec>({{"delete", 0, "", "remove the bookmark"}});
constexpr auto eventOptions =
    std::to_array<OptionSpec>({fromOption, searchOption, {"faults", 0, "", "only failures and drains"}});
constexpr auto auditOptions = std::to_array<OptionSpec>({fromOption, searchOption});
constexpr auto exportOptions = std::to_array<OptionSpec>({fromOption,
                                                          searchOption,
                                                          {"user", 'u', "NAME", "only this user's"},
                                                          {"account", 'A', "NAME", "only this account's"},
                                                          {"partition", 'r', "NAME", "only this partition's"}});
constexpr auto extractOptions =
    std::to_array<OptionSpec>({{"from", 0, "TIME", "begin here, and not at the same moment as it ends"},
                               {"anonymise", 0, "", "leave out names, scripts, paths and comments"}});

/// Returns the span from --from, or else from `defaultStart`, to the time of the cluster's state, which `--at` may have
/// moved back.
Result<TimeSpan> spanOf(const Invocation& invocation, const Options& options, Time defaultStart = {})
{
    const auto text = options.value("from");
    auto& history = *TRY(committedHistory(invocation));
    const auto from = text ? TRY(withErrorContext("--from", parseMoment(*text, history))) : defaultStart;
    return TimeSpan{from, invocation.state().now};
}

Result<> bookmark(Invocation& invocation, const Options& options)
{
    auto& history = *TRY(committedHistory(invocation));
    const auto& operands = options.operands();
    if (operands.size() > 1 || (operands.empty() && options.has("delete")))
        return fail("give one name, in quotes if it has blanks");
    if (!operands.empty())
        return options.has("delete") ? deleteBookmark(history, operands.front())
                                     : setBookmark(history, {operands.front(), invocation.state().now});
    for (const auto& [name, time] : TRY(readBookmarks(history)))
        invocation.printLine(withoutLineBreaks(formatTime(time) + ' ' + name));
    return {};
}

Result<> changes(Invocation& invocation, const Options& options)
{
    auto& history = *TRY(committedHistory(invocation));
    const auto& operands = options.operands();
    if (operands.empty() || operands.size() > 2)
        return fail("give the moment to compare with, and perhaps a second");
    const auto first = TRY(parseMoment(operands.front(), history));
    const auto second = operands.size() > 1 ? TRY(parseMoment(operands.back(), history)) : invocation.state().now;
    for (const auto& [subject, before, after] :
         TRY(differencesBetween(history, {std::min(first, second), std::max(first, second)})))
        invocation.printLine(withoutLineBreaks(fmt::format("{}: {} -> {}", subject, before.empty() ? "(none)" : before,
                                                           after.empty() ? "(none)" : after)));
    return {};
}

Result<> events(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto span = TRY(spanOf(invocation, options));
    auto& history = *TRY(committedHistory(invocation));
    const auto machineEvents = TRY(readMachineEvents(history, {span, options.value("search").value_or("")}));
    for (const auto& [time, kind, subject, state, reason, isFault] : std::views::reverse(machineEvents)) {
        if (isFault || !options.has("faults"))
            invocation.printLine(withoutLineBreaks(fmt::format("{} {} {} {}{}{}", formatTime(time), kind, subject,
                                                               state, reason.empty() ? "" : ": ", reason)));
    }
    return {};
}

Result<> audit(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto span = TRY(spanOf(invocation, options));
    auto& history = *TRY(committedHistory(invocation));
    const auto entries = TRY(readAuditEntries(history, {span, options.value("search").value_or("")}));
    for (const auto& [time, user, text] : std::views::reverse(entries))
        invocation.printLine(withoutLineBreaks(fmt::format("{} {} {}", formatTime(time), user, text)));
    return {};
}

Result<> exportJobs(Invocation& invocation, const Options& options)
{
    if (options.operands().size() != 1)
        return fail("name the format: csv or swf");
    const auto format = TRY(parseKeyword(exportFormats, options.operands().front()));
    const auto span = TRY(spanOf(invocation, options));
    const auto text = [&](std::string_view name) { return options.value(name).value_or(""); };
    auto& history = *TRY(committedHistory(invocation));
    invocation.output +=
        TRY(exportRuns(history, {span, text("search"), text("user"), text("account"), text("partition")}, format,
                       *invocation.state().config));
    return {};
}

Result<> extract(Invocation& invocation, const Options& options)
{
    if (options.operands().size() != 1)
        return fail("name one new file");
    const auto span = TRY(spanOf(invocation, options, invocation.state().now));
    auto& history = *TRY(committedHistory(invocation));
    return writeExtract(history, {span, options.has("anonymise")},
                        std::filesystem::path(invocation.caller.workDirectory) / options.operands().front());
}

Result<> reportModes(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("test-reboot"))
        return printRebootPreview(invocation, options);
    const auto span = TRY(spanOf(invocation, options, invocation.state().now - std::chrono::weeks(1)));
    auto& history = *TRY(committedHistory(invocation));
    return printModeReport(invocation, options, history, span);
}

Result<> pruneHistory(Invocation& invocation, const Options& options)
{
    auto& history = *TRY(committedHistory(invocation));
    if (options.operands().size() != 1)
        return fail("give the moment before which all is to be forgotten");
    if (!invocation.caller.actor.administers(*invocation.state().config))
        return fail("Access/permission denied: only an administrator may prune the history");
    if (dynamic_cast<const Backend&>(invocation.cluster).isReplay())
        return fail("the past is read-only: this is a replay of {}; go to the present to prune",
                    formatTime(invocation.state().now));
    const auto time = TRY(parseMoment(options.operands().front(), history));
    return prune(history, time);
}

} // namespace

Result<Database*> committedHistory(const Invocation& invocation)
{
    auto& backend = dynamic_cast<Backend&>(invocation.cluster);
    TRY(backend.commit());
    return &backend.history();
}

Result<std::optional<Time>> timeOption(const Invocation& invocation, const Options& options, std::string_view name)
{
    const auto text = options.value(name);
    if (!text)
        return std::nullopt;
    auto& history = *TRY(committedHistory(invocation));
    if (const auto moment = parseMoment(*text, history))
        return *moment;
    if (const auto time = parseIsoTime(*text))
        return *time;
    if (text->starts_with('+'))
        return TRY(recordedSpan(history)).from
               + TRY(withErrorContext(fmt::format("--{}", name), parseDuration(text->substr(1))));
    return TRY(
        withErrorContext(fmt::format("--{}", name), parseTime(*text, invocation.state().now, DayOfBareTime::Today)));
}

std::string withoutLineBreaks(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return std::string(trimmed(text));
}

std::span<const Program> clusterHistoryPrograms()
{
    static const std::array programList{
        attentionProgram(),
        Program{"audit", "[OPTION]...", "List who did what", auditOptions, Operands::Anywhere, audit},
        Program{"bookmark", "[--delete] [NAME]", "Name this moment, for --at, or list the names", bookmarkOptions,
                Operands::Anywhere, bookmark},
        Program{"changes", "TIME [TIME]", "Show what differs between two moments", {}, Operands::Anywhere, changes},
        Program{"events", "[OPTION]...", "List what happened to nodes and blocks", eventOptions, Operands::Anywhere,
                events},
        Program{"export", "csv|swf [OPTION]...", "Print the finished jobs as CSV or SWF", exportOptions,
                Operands::Anywhere, exportJobs},
        Program{"extract", "NEW_FILE [OPTION]...", "Save this moment, or a span up to it, as a file of its own",
                extractOptions, Operands::Anywhere, extract},
        inspectProgram(),
        layoutProgram(),
        limitsProgram(),
        Program{"modes", "[OPTION]...", "Say which modes are short, and what reboots have cost", modeReportOptions,
                Operands::Anywhere, reportModes},
        previewProgram(),
        Program{"prune", "TIME", "Forget the history before a moment", {}, Operands::Anywhere, pruneHistory},
        reportProgram(),
        resourcesProgram(),
    };
    return programList;
}

} // namespace toroid
