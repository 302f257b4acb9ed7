// SPDX-License-Identifier: GPL-3.0-only
#include "backends/inspect_command.h"

#include "backends/backend.h"
#include "backends/history_commands.h"
#include "backends/impact_report.h"
#include "backends/job_inspection.h"
#include "base/fraction.h"
#include "base/shell_words.h"
#include "cluster/run_usage.h"
#include "forecast/run_ending.h"
#include "slurmtext/units.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using InspectionJson = nlohmann::ordered_json;

constexpr auto inspectOptions = std::to_array<OptionSpec>({
    {"script", 0, "", "print only the script"},
    {"follow", 'f', "", "print again every ten seconds, while the job runs"},
    {"json", 0, "", "print one JSON object"},
});
constexpr std::size_t printedTailLines = 20;

std::string stepNameOf(const Step& step)
{
    return step.number == batchStep ? "batch" : std::to_string(step.number);
}

/// A job's text mustn't be able to send escape sequences to the reader's terminal.
std::vector<std::string_view> linesWithoutLastBreak(std::string_view text)
{
    auto lines = splitLines(text);
    if (lines.back().empty())
        lines.pop_back();
    return lines;
}

void printIndented(Invocation& invocation, std::span<const std::string_view> lines)
{
    for (const auto line : lines) {
        std::string text(line);
        std::ranges::replace_if(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, '?');
        invocation.printLine("  " + text);
    }
}

void printUse(Invocation& invocation, const JobRecord& run)
{
    const auto elapsed = run.elapsed(invocation.state().now);
    if (run.started)
        invocation.printLine(fmt::format("Time: {} of {}, on {}", formatDuration(elapsed),
                                         formatDuration(run.timeLimit),
                                         run.nodeList.empty() ? "nodes that weren't recorded" : run.nodeList));
    if (const auto used = cpuMillisecondsOf(run))
        invocation.printLine(fmt::format("CPU time: {}, {:.0f}% of what it had", formatDuration(Seconds(*used / 1000)),
                                         fractionOf(*used, run.cpus * elapsed.count()) / 10));
    if (const auto peak = peakMemoryMbOf(run)) {
        const auto given = run.details.tres["mem"];
        invocation.printLine(
            fmt::format("Peak memory: {}{}", formatMemory(*peak), given > 0 ? " of " + formatMemory(given) : ""));
    }
    for (const auto& step : run.details.steps)
        invocation.printLine(
            withoutLineBreaks(fmt::format("Step {} ({}): {}{}", stepNameOf(step), step.name, nameOf(step.state),
                                          step.ended ? ", " + describeExit(step.exitCode, step.measured.signal) : "")));
}

void printInspection(Invocation& invocation, const JobInspection& inspection)
{
    const auto& run = inspection.run;
    invocation.printLine(
        withoutLineBreaks(fmt::format("Job {} ({}) of {} is {}.", run.label(), run.name, run.user, nameOf(run.state))));
    if (!inspection.ending.empty())
        invocation.printLine(withoutLineBreaks(inspection.ending));
    printUse(invocation, run);
    if (!inspection.script.empty() || !inspection.scriptNote.empty())
        invocation.printLine(withoutLineBreaks("Script: " + inspection.scriptNote));
    printIndented(invocation, linesWithoutLastBreak(inspection.script));
    for (const auto* file : {&inspection.output, &inspection.errors}) {
        if (file->path.empty())
            continue;
        invocation.printLine(withoutLineBreaks(fmt::format("The end of {}: {}", file->path, file->problem)));
        const auto lines = linesWithoutLastBreak(file->tail);
        printIndented(invocation, std::span(lines).last(std::min(lines.size(), printedTailLines)));
    }
    if (!inspection.options.empty())
        invocation.printLine(
            withoutLineBreaks(fmt::format("To submit it again: sbatch {} SCRIPT {}", quotedLine(inspection.options),
                                          quotedLine(inspection.arguments))));
}

InspectionJson inspectionJson(const JobInspection& inspection, Time now)
{
    const auto& run = inspection.run;
    const auto orNull = [](std::optional<std::int64_t> value) {
        return value ? InspectionJson(*value) : InspectionJson();
    };
    const auto fileJson = [](const JobInspection::File& file) {
        return file.path.empty() ? InspectionJson()
                                 : InspectionJson{{"path", file.path}, {"tail", file.tail}, {"problem", file.problem}};
    };
    auto steps = InspectionJson::array();
    for (const auto& step : run.details.steps)
        steps.push_back({{"step", stepNameOf(step)},
                         {"name", step.name},
                         {"state", nameOf(step.state)},
                         {"exit_code", step.exitCode},
                         {"signal", step.measured.signal}});
    return {{"job", run.label()},
            {"state", nameOf(run.state)},
            {"ending", inspection.ending},
            {"exit_code", run.exitCode},
            {"signal", run.details.measured.signal},
            {"elapsed_s", run.elapsed(now).count()},
            {"cpus", run.cpus},
            {"cpu_time_ms", orNull(cpuMillisecondsOf(run))},
            {"memory_mb", run.details.tres["mem"]},
            {"peak_memory_mb", orNull(peakMemoryMbOf(run))},
            {"steps", steps},
            {"script", inspection.script},
            {"script_note", inspection.scriptNote},
            {"sbatch_options", inspection.options},
            {"arguments", inspection.arguments},
            {"output", fileJson(inspection.output)},
            {"errors", fileJson(inspection.errors)}};
}

Result<> inspect(Invocation& invocation, const Options& options)
{
    if (options.operands().size() != 1)
        return fail("give one job, such as 7 or 7_3");
    auto& history = *TRY(committedHistory(invocation));
    auto& backend = dynamic_cast<Backend&>(invocation.cluster);
    const auto reference = TRY(parseJobReference(options.operands().front()));
    auto run = TRY(backend.findRun(reference));
    auto inspection = TRY(inspectJob(history, invocation.state(), std::move(run)));
    backend.completeInspection(inspection);
    if (options.has("script") && inspection.script.empty())
        return fail("the script of job {} isn't known", inspection.run.label());
    if (options.has("script"))
        invocation.output += inspection.script;
    else if (options.has("json"))
        printJson(invocation, inspectionJson(inspection, invocation.state().now));
    else
        printInspection(invocation, inspection);
    if (options.has("follow") && !inspection.run.ended && backend.isRunning())
        invocation.repeatAfter = Seconds(10);
    return {};
}

} // namespace

Program inspectProgram()
{
    return {"inspect",      "[OPTION]... JOB",  "Show how a job has ended, with its use, steps, script and output",
            inspectOptions, Operands::Anywhere, inspect};
}

} // namespace toroid
