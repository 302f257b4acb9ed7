// SPDX-License-Identifier: GPL-3.0-only
#include "cli/array_options.h"

#include "backends/slurm/job_array.h"
#include "base/shell_words.h"
#include "cli/progress_bar.h"

namespace toroid::cli {
namespace {

constexpr auto arrayOptions = std::to_array<OptionSpec>({
    {"shared-folder", 0, "DIR", "run as a job array on a Slurm cluster, through this folder that its nodes share"},
    {"submit-host", 0, "SSH_HOST",
     "submit over ssh, as in ann@login; otherwise to the cluster of --slurm, or from here"},
    {"sbatch", 0, "OPTIONS", "more options for sbatch, as in --sbatch='-p short -A ops --mem=8G'; may be repeated"},
    {"max-tasks", 0, "COUNT", "how many tasks may run at once, with one CPU each; 32 unless given"},
    {"task-program", 0, "FILE", "the toroidctl to copy for the tasks, if this one can't run on the nodes"},
});

std::string statusText(const ArrayStatus& status)
{
    if (!status.outage.empty())
        return "no answer: " + excerpt(status.outage);
    auto text = fmt::format("tasks: {} running", status.runningTasks);
    if (status.pendingTasks > 0)
        text += fmt::format(", {} pending", status.pendingTasks);
    return status.reason.empty() ? text : fmt::format("{} ({})", text, status.reason);
}

} // namespace

std::vector<OptionSpec> withArrayOptions(std::span<const OptionSpec> commandOptions)
{
    std::vector<OptionSpec> specs(commandOptions.begin(), commandOptions.end());
    specs.insert(std::ranges::find(specs, "help", &OptionSpec::name), arrayOptions.begin(), arrayOptions.end());
    return specs;
}

Result<std::optional<ArraySetup>> parseArraySetup(const GlobalOptions& global, const Options& options)
{
    const auto folder = options.value("shared-folder").value_or("");
    if (folder.empty()) {
        for (const auto& option : arrayOptions) {
            if (options.has(option.name))
                return fail("to run on a cluster, name a folder that its nodes share, with --shared-folder DIR");
        }
        return std::nullopt;
    }
    // This link leads to the running program even after its file has been renamed or replaced.
    ArraySetup setup{.sharedFolder = folder, .ownProgram = "/proc/self/exe"};
    setup.cluster = {options.value("submit-host").value_or(global.slurm ? global.slurm->host : ""),
                     global.slurmCommandFolder};
    setup.taskProgram = options.value("task-program").value_or("");
    for (const auto& line : options.values("sbatch"))
        std::ranges::move(TRY(withErrorContext("--sbatch", splitWords(line))), std::back_inserter(setup.sbatchOptions));
    TRY(withErrorContext("--sbatch", checkSbatchOptions(setup.sbatchOptions)));
    if (const auto text = options.value("max-tasks")) {
        setup.maxTasks = static_cast<int>(parseCountUpTo(*text, ArraySetup::highestMaxTasks).value_or(0));
        if (setup.maxTasks == 0)
            return fail("--max-tasks: give from 1 to {}", ArraySetup::highestMaxTasks);
    }
    return setup;
}

void showArrayStatus(std::optional<ArraySetup>& setup, std::string_view command, ProgressBar& bar)
{
    if (!setup)
        return;
    setup->onStatus = [command, &bar, jobId = std::string()](const ArrayStatus& status) mutable {
        bar.setStatus(statusText(status));
        if (std::exchange(jobId, status.jobId) != status.jobId)
            show({.messages = fmt::format("{}: note: submitted job array {}_[0-{}]\n", command, jobId,
                                          status.pendingTasks - 1)});
    };
}

} // namespace toroid::cli
