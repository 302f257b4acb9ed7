// SPDX-License-Identifier: GPL-3.0-only
#include "studies/fork.h"

#include "backends/emulated/emulated_backend.h"
#include "base/shell_words.h"
#include "commands/shell.h"
#include "config/config_edit.h"
#include "config/dynamic_nodes.h"
#include "config/slurm_conf.h"
#include "history/file/draft_file.h"
#include "history/file/export_values.h"
#include "history/file/notes.h"
#include "scheduler/priority/basic_priority.h"
#include "slurmtext/key_value.h"
#include "studies/give_up_time.h"

#include <atomic>
#include <filesystem>
#include <numeric>
#include <thread>

namespace toroid {
namespace {

/// Returns the user who runs Toroid, who administers every emulated cluster.
Actor administrator()
{
    return actorNamed({});
}

/// Returns the scontrol command for a key such as `Partition.batch.MaxTime` or `Node.n[1-4].State`, or else no words.
Words scontrolCommandFor(const Setting& setting)
{
    const auto first = setting.key.find('.');
    const auto last = setting.key.rfind('.');
    const auto kind = lowered(setting.key.substr(0, first));
    if (first == last || (kind != "partition" && kind != "node"))
        return {};
    const Setting objectSetting{setting.key.substr(last + 1), setting.value};
    Words words{"scontrol", "update", kind + "name=" + setting.key.substr(first + 1, last - first - 1),
                objectSetting.key + '=' + objectSetting.value};
    if (kind == "node" && objectSetting.is("State"))
        words.emplace_back("Reason=what if");
    return words;
}

bool isConfigurationKey(const Setting& setting)
{
    return !setting.is("Policy") && scontrolCommandFor(setting).empty();
}

Result<std::shared_ptr<const ClusterConfig>> changedConfig(std::shared_ptr<const ClusterConfig> config,
                                                           const Variation& variation)
{
    // The new files are read for the cluster's release, so that only what they change makes a difference.
    if (variation.config && variation.config->slurmVersion != config->slurmVersion)
        config = TRY(loadConfig(variation.config->files, config->slurmVersion)).config;
    else if (variation.config)
        config = variation.config;
    for (const auto& setting : variation.settings) {
        if (isConfigurationKey(setting))
            config = TRY(withSetting(*config, setting));
    }
    return config;
}

/// Changes the policy by editing the state directly, because the policy isn't a configuration key and no command
/// changes it.
Result<> changePolicy(EmulatedBackend& cluster, Policy policy)
{
    return cluster.edit([policy](Emulator& emulator) {
        const auto& state = emulator.state();
        if (state.config->scheduler.policy == policy)
            return;
        auto config = std::make_shared<ClusterConfig>(*state.config);
        config->scheduler.policy = policy;
        auto facts = renumberPrioritiesFor(*config, state);
        // Drop the starts that the old policy planned.
        for (const JobId id : state.index.queue)
            facts.emplace_back(JobPlanned{id, std::nullopt});
        // `changesOnlyNodeAttributes` keeps the partitions and the node states as they are.
        facts.emplace_back(Configured{.config = config, .changesOnlyNodeAttributes = true});
        facts.emplace_back(PassTimers{.requestedPass = state.now});
        for (auto& fact : facts)
            emulator.applyObservation({state.now, std::move(fact)});
    });
}

Result<> changeConfig(EmulatedBackend& cluster, const Variation& variation)
{
    auto config = std::make_shared<ClusterConfig>(*TRY(changedConfig(cluster.state().config, variation)));
    if (const auto dynamicNodes = dynamicNodesOf(*cluster.state().config);
        !variation.config && dynamicNodes != dynamicNodesOf(*config))
        config = TRY(withDynamicNodes(*config, dynamicNodes));
    // Keep the partitions as they are now. A reconfiguration would otherwise undo the changes made with scontrol.
    if (!variation.config && config->nodes.count() == cluster.state().config->nodes.count())
        config->partitions = cluster.state().partitions;
    TRY(cluster.execute(administrator(), Reconfigure{config}));
    return editFutureCommands(cluster.history(), [&](TimedCommand& input) -> Result<bool> {
        auto* laterReconfigure = std::get_if<Reconfigure>(&input.command);
        if (laterReconfigure != nullptr)
            laterReconfigure->config = TRY(changedConfig(laterReconfigure->config, variation));
        return laterReconfigure != nullptr;
    });
}

Result<> applyChanges(EmulatedBackend& cluster, const Variation& variation)
{
    std::vector<Words> commands;
    for (const auto& setting : variation.settings) {
        if (setting.is("Policy")) {
            const auto policy = TRY(withErrorContext("Policy", parseKeyword(policies, setting.value)));
            TRY(changePolicy(cluster, policy));
        }
        commands.push_back(scontrolCommandFor(setting));
    }
    if (variation.config || std::ranges::any_of(variation.settings, isConfigurationKey))
        TRY(changeConfig(cluster, variation));
    commands.insert(commands.end(), variation.commands.begin(), variation.commands.end());
    for (const auto& words : commands) {
        if (const auto result = runCommand(words, cluster, {administrator()}); !result.succeeded)
            return fail("{}", trimmed(result.messages));
    }
    // Advancing by no time runs whatever the changes have made due.
    TRY(cluster.advance({}));
    TRY(writeNote(cluster.history(), Note::Change, variation.text()));
    TRY(cluster.commit());
    return cluster.reload();
}

Result<> runRemainingJobs(EmulatedBackend& cluster, const Progress& progress)
{
    const auto jobsLeft = [&] {
        const auto& index = cluster.state().index;
        return static_cast<double>(index.queue.size() + index.running.size() + index.suspended.size());
    };
    const auto total = jobsLeft();
    auto remainingJobs = total;
    auto lastProgress = cluster.state().now;
    auto giveUpAt = lastProgress;
    for (auto wake = cluster.nextWake(); wake && remainingJobs > 0; wake = cluster.nextWake()) {
        giveUpAt = *wake > giveUpAt ? giveUpTime(cluster.state(), lastProgress) : giveUpAt;
        if (*wake > giveUpAt)
            break;
        TRY(cluster.advance(std::max(Seconds(), *wake - cluster.state().now)));
        lastProgress = std::exchange(remainingJobs, jobsLeft()) != jobsLeft() ? cluster.state().now : lastProgress;
        TRY(progress.report(1 - remainingJobs / total));
    }
    return {};
}

Result<> runUntil(EmulatedBackend& cluster, TimeSpan recorded, Time until, const Progress& progress)
{
    // The clock advances in slices, so that progress can be reported and the user can cancel.
    constexpr int sliceCount = 2000;
    const bool runsToEnd = until == endOfTime;
    const auto from = cluster.state().now;
    const auto lastInput = TRY(endOfFutureCommands(cluster.history())).value_or(from);
    const auto length = std::max(from, runsToEnd ? std::max(recorded.until, lastInput) : until) - from;
    // This is the part of the progress bar that the slices fill. The rest is for the jobs that are left after them.
    const double slicesFraction = !runsToEnd ? 1 : length > Seconds() ? 0.95 : 0;
    for (int slice = 1; slice <= sliceCount; ++slice) {
        TRY(cluster.advance(from + length * slice / sliceCount - cluster.state().now));
        TRY(progress.report(slicesFraction * slice / sliceCount));
    }
    if (runsToEnd)
        TRY(runRemainingJobs(cluster, progress.part(slicesFraction, 1)));
    return cluster.commit();
}

} // namespace

std::string Variation::text() const
{
    Words parts;
    if (config)
        parts.push_back(config->files.empty() ? "another configuration" : config->files.front().path);
    for (const auto& [key, value] : settings)
        parts.push_back(fmt::format("{}={}", key, value));
    for (const auto& words : commands)
        parts.push_back(withoutExportValues(quotedLine(words)));
    return parts.empty() ? "unchanged" : joined(parts, "; ");
}

Result<Setting> parseSetting(std::string_view text)
{
    const auto [key, value, hasEquals] = splitKeyValue(text);
    if (!hasEquals)
        return fail("'{}' is not KEY=VALUE", excerpt(text));
    return Setting{std::string(trimmed(key)), std::string(trimmed(value))};
}

Result<> checkVariation(ForkPoint& point, const Variation& variation)
{
    auto database = TRY(Database::openInMemory());
    TRY(point.copyTo(database));
    const auto cluster = TRY(EmulatedBackend::adopt(std::move(database)));
    return applyChanges(*cluster, variation);
}

Result<Words> makeFork(ForkPoint& point, const ForkPlan& plan, const Progress& progress)
{
    TRY(requireNewFile(plan.path));
    const auto draft = TRY(DraftFile::create(plan.path));
    TRY(point.copyTo(draft->database()));
    const auto cluster = TRY(EmulatedBackend::adopt(std::move(draft->database())));
    TRY(applyChanges(*cluster, plan.variation));
    if (plan.until)
        TRY(runUntil(*cluster, point.span(), *plan.until, progress));
    TRY(draft->publish());
    Words warnings;
    for (const auto& [reason, count] : cluster->refusals())
        warnings.push_back(
            fmt::format("{}: {} of the later inputs were refused: {}", plan.variation.text(), count, reason));
    return warnings;
}

Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress)
{
    for (const auto& plan : plans) {
        std::error_code ignored;
        std::filesystem::create_directories(std::filesystem::path(plan.path).parent_path(), ignored);
    }
    std::mutex mutex;
    std::vector<double> fractionsDone(plans.size());
    std::vector<std::optional<Words>> warnings(plans.size());
    std::optional<Error> error;
    std::atomic<std::size_t> next = 0;
    const auto makeNextForks = [&] {
        for (auto index = next++; index < plans.size(); index = next++) {
            const auto report = [&](double fractionDone) {
                const std::scoped_lock lock(mutex);
                fractionsDone[index] = fractionDone;
                const double mean =
                    std::reduce(fractionsDone.begin(), fractionsDone.end()) / static_cast<double>(fractionsDone.size());
                return !error && progress.report(mean).has_value();
            };
            auto forkResult = report(0) ? makeFork(point, plans[index], {report}) : fail("cancelled");
            const std::scoped_lock lock(mutex);
            if (forkResult)
                warnings[index] = std::move(*forkResult);
            else if (!error)
                error = forkResult.error();
        }
    };
    {
        std::vector<std::jthread> threads(
            std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, std::max<std::size_t>(1, plans.size())));
        for (auto& thread : threads)
            thread = std::jthread(makeNextForks);
    }
    Words allWarnings;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        const bool wasMade = warnings[index].has_value();
        if (std::error_code ignored; error && wasMade)
            std::filesystem::remove(plans[index].path, ignored);
        std::ranges::copy(warnings[index].value_or(Words()), std::back_inserter(allWarnings));
    }
    return error ? tl::make_unexpected(*error) : Result<Words>(allWarnings);
}

Result<std::vector<ForkPlan>> planSweep(const ForkPlan& basePlan, const std::string& folder, const std::string& key,
                                        const Words& values)
{
    constexpr std::size_t maxFileStemLength = 120;
    std::vector<ForkPlan> plans;
    for (const auto& value : values) {
        auto name = fmt::format("{}={}", key, value).substr(0, maxFileStemLength);
        std::ranges::replace_if(
            name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '=' && c != '-' && c != '.'; }, '_');
        auto plan = basePlan;
        plan.variation.settings.push_back({key, value});
        plan.path = std::filesystem::path(folder) / (name + ".toroid");
        if (std::ranges::count(plans, plan.path, &ForkPlan::path) > 0)
            return fail("'{}' is given twice, or differs from another value only in its punctuation", excerpt(value));
        TRY(requireNewFile(plan.path));
        plans.push_back(std::move(plan));
    }
    return plans;
}

} // namespace toroid
