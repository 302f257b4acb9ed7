// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/het_job_options.h"

#include "base/shell_words.h"
#include "cluster/job_reference.h"
#include "commands/submit/batch_script.h"
#include "commands/submit/job_options.h"

namespace toroid {
namespace {

bool separatesComponents(std::string_view line)
{
    constexpr std::string_view prefix = "#SBATCH";
    if (!line.starts_with(prefix))
        return false;
    const auto word = trimmed(line.substr(prefix.size(), line.find('#', prefix.size()) - prefix.size()));
    return equalsIgnoringCase(word, "hetjob") || equalsIgnoringCase(word, "packjob");
}

/// Cuts a script at its `#SBATCH hetjob` lines. Blank lines stand in for the earlier parts, so that errors have the
/// right line numbers.
Result<Words> splitAtHetJobLines(std::string_view script)
{
    Words parts(1);
    std::size_t lineCount = 0;
    for (const auto line : split(script, '\n')) {
        ++lineCount;
        if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) {
            parts.back() += script.substr(static_cast<std::size_t>(line.data() - script.data()));
            break;
        }
        if (separatesComponents(line))
            parts.emplace_back(lineCount, '\n');
        else
            parts.back().append(line).push_back('\n');
        if (std::ssize(parts) > maxHetComponents)
            return fail("a heterogeneous job may have at most {} components", maxHetComponents);
    }
    return parts;
}

/// Returns what a component takes over from the one before it: everything but its partition and most of its size.
JobRequest carriedOver(JobRequest request, const Options& own)
{
    const auto previous = std::exchange(static_cast<PlacementOptions&>(request), {});
    request.partition.clear();
    request.excludedNodes = previous.excludedNodes;
    request.reservation = previous.reservation;
    request.reboot = previous.reboot;
    request.exclusive = previous.exclusive && !own.has("oversubscribe");
    if (!own.has("mem") && !own.has("mem-per-cpu") && !own.has("mem-per-gpu")) {
        request.memoryPerNodeMb = previous.memoryPerNodeMb;
        request.allMemory = previous.allMemory;
    }
    return request;
}

} // namespace

Result<CommandLineSections> splitAtColons(const Options& commandLine, std::span<const OptionSpec> specs,
                                          bool eachHasCommand)
{
    CommandLineSections result{{commandLine}};
    for (;;) {
        const auto& operands = result.sections.back().operands();
        const auto colon = std::ranges::find(operands, ":");
        if (colon == operands.end() || (colon != operands.begin() && !eachHasCommand))
            break;
        if (std::ssize(result.sections) == maxHetComponents)
            return fail("a heterogeneous job may have at most {} components", maxHetComponents);
        auto next = TRY(Options::parse({colon + 1, operands.end()}, specs, Operands::EndOptions));
        result.sections.push_back(std::move(next));
    }
    result.whole = result.sections.back();
    for (const auto& section : std::span(result.sections).first(result.sections.size() - 1))
        result.whole.append(section);
    return result;
}

Result<std::vector<ComponentSource>> componentSourcesOf(std::string_view script, std::span<const Options> sections)
{
    auto parts = TRY(splitAtHetJobLines(script));
    parts.resize(std::max(parts.size(), sections.size()));
    std::vector<ComponentSource> sources;
    sources.reserve(parts.size());
    for (auto& part : parts)
        sources.push_back({std::move(part), sections[std::min(sources.size(), sections.size() - 1)]});
    return sources;
}

Result<LaterComponents> readLaterComponents(const JobRequest& first, std::span<const Options> options, Time now,
                                            SlurmVersion version)
{
    LaterComponents components;
    for (const auto& own : options.subspan(1)) {
        auto request = carriedOver(components.empty() ? first : *components.back(), own);
        TRY(withErrorContext(fmt::format("component {}", components.size() + 1),
                             readJobOptions(own, now, version, request)));
        // There is one script, so all components run for as long as it does.
        request.emulatedRunTime = first.emulatedRunTime;
        components.push_back(std::make_shared<const JobRequest>(std::move(request)));
    }
    return components;
}

void setOutcomeFromCommands(JobRequest& first, std::span<const Options> sections)
{
    ScriptedOutcome whole;
    for (const auto& section : sections) {
        const Words command(section.operands().begin(), std::ranges::find(section.operands(), ":"));
        const auto outcome = command.empty() ? ScriptedOutcome() : outcomeOf(quotedLine(command));
        if (!outcome)
            return;
        whole = {std::max(whole.runTime, outcome->runTime), std::max(whole.exitCode, outcome->exitCode)};
    }
    first.emulatedRunTime = whole.runTime;
    first.emulatedExitCode = whole.exitCode;
}

} // namespace toroid
