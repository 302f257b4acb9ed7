// SPDX-License-Identifier: GPL-3.0-only
#include "commands/launchers/launcher.h"
#include "slurmtext/key_value.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <bit>

namespace toroid {
namespace {

/// A c-node has 16 cores of 4 threads.
constexpr int maxRanksPerNode = 64;

void append(Words& words, const Words& extraWords)
{
    words.insert(words.end(), extraWords.begin(), extraWords.end());
}

/// Rounds up to a power of two, because runjob accepts no other count.
Result<int> ranksPerNode(const StepPlan& plan)
{
    const auto& step = plan.step;
    const auto requestedRanks = parseInteger(plan.options->value("ntasks-per-node").value_or(""));
    const auto minRanks = step.computeNodes > 0 ? dividedRoundingUp(step.tasks, step.computeNodes) : 1;
    const auto ranks = std::max<std::int64_t>(minRanks, requestedRanks.value_or(1));
    if (ranks > maxRanksPerNode)
        return fail("runjob can't start {} tasks on a c-node; the most is {}", ranks, maxRanksPerNode);
    return static_cast<int>(std::bit_ceil<std::uint64_t>(ranks));
}

Result<> checkLauncherOptions(const Words& words)
{
    constexpr std::size_t shortestAbbreviation = 3; // Two dashes and a letter
    const Words nodeSelectionOptions{"--block", "--corner", "--shape"};
    for (const auto& word : words) {
        // An abbreviation such as `--blo` would choose nodes too.
        if (std::ranges::any_of(nodeSelectionOptions, [&](const std::string& option) {
                return abbreviates(splitKeyValue(word).key, option, shortestAbbreviation);
            }))
            return fail("--launcher-opts can't have {}, as the step's nodes are chosen for it", excerpt(word));
    }
    if (!words.empty() && !words.front().starts_with("--"))
        return fail("runjob's options need two dashes, as in --launcher-opts='--mapping TEDCBA'");
    return {};
}

/// Translates the items of srun's `--export` into runjob's options.
Words runjobExportOptions(const Words& items)
{
    Words names{"--exp-env", "SLURM_JOB_ID", "SLURM_STEP_ID"};
    Words values;
    bool exportsAll = items.empty();
    for (const auto& item : items) {
        if (equalsIgnoringCase(item, "ALL"))
            exportsAll = true;
        else if (splitKeyValue(item).hasEquals)
            append(values, {"--envs", item});
        else if (!equalsIgnoringCase(item, "NONE"))
            names.push_back(item);
    }
    auto words = exportsAll ? Words{"--env-all"} : names;
    append(words, values);
    return words;
}

} // namespace

Result<LaunchCommand> runjobCommand(const StepPlan& plan, const Words& extraArguments)
{
    const auto& options = *plan.options;
    if (options.has("multi-prog"))
        return fail("--multi-prog is not supported with launch/runjob");
    TRY(checkLauncherOptions(extraArguments));
    const int ranks = TRY(ranksPerNode(plan));

    Words words{"runjob", "-p", std::to_string(ranks), "--np", std::to_string(plan.step.tasks)};
    if (!plan.block.empty())
        append(words, {"--block", plan.block});
    if (!plan.corner.empty())
        append(words, {"--corner", plan.corner, "--shape", plan.shape});
    if (const auto folder = options.value("chdir"))
        append(words, {"--cwd", *folder});
    if (options.has("label"))
        append(words, {"--label", "short"});
    if (options.has("quiet"))
        append(words, {"--verbose", "OFF"});
    else if (options.has("verbose"))
        append(words, {"--verbose", std::to_string(options.count("verbose"))});
    if (const auto input = options.value("input"); input && parseCount(*input))
        append(words, {"--stdinrank", *input});
    append(words, extraArguments);
    append(words, runjobExportOptions(options.list("export")));
    words.emplace_back(":");
    append(words, options.operands());
    return LaunchCommand{std::move(words)};
}

} // namespace toroid
