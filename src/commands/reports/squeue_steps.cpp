// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/squeue_steps.h"

#include "commands/core/report.h"
#include "commands/core/steps.h"
#include "hardware/network/grant_text.h"

namespace toroid {
namespace {

struct StepRow {
    const JobRecord& job;
    const Step& step;
    Time now;
    std::int64_t place = 0;
};

// clang-format off
constexpr auto stepFields = std::to_array<Field<StepRow>>({
    {{'i', "StepID", "STEPID"}, [](const StepRow& r) { return Cell(stepLabel(r.job, r.step), r.place); }},
    {{'j', "StepName", "NAME"}, [](const StepRow& r) -> Cell { return r.step.name; }},
    {{'P', "Partition", "PARTITION"}, [](const StepRow& r) -> Cell { return r.job.partition; }},
    {{'u', "UserName", "USER"}, [](const StepRow& r) -> Cell { return r.job.user; }},
    {{'M', "TimeUsed", "TIME"}, [](const StepRow& r) { return Cell::duration(elapsedOf(r.step, r.job, r.now)); }},
    {{'S', "StartTime", "START_TIME"}, [](const StepRow& r) { return Cell::time(r.step.started, ""); }},
    {{'N', "Nodes", "NODELIST"}, [](const StepRow& r) -> Cell { return r.step.state == JobState::Pending ? "(InterconnectBusy)" : r.step.nodeList; }},
    {{'A', "NumTasks", "TASKS"}, [](const StepRow& r) { return Cell::number(r.step.tasks); }},
    {{0, "NumCPUs", "NUM_CPUS"}, [](const StepRow& r) { return Cell::number(r.step.cpus); }},
    {{0, "JobID", "JOB_ID"}, [](const StepRow& r) { return Cell::number(r.job.details.rawId); }},
    {{0, "StepState", "STATE"}, [](const StepRow& r) -> Cell { return nameOf(liveStateOf(r.step, r.job)); }},
    {{0, "Network", "NETWORK"}, [](const StepRow& r) -> Cell { return r.step.network; }},
    {{0, "Windows", "WINDOWS"}, [](const StepRow& r) { return Cell::number(windowCountOf(r.step.grants)); }},
    {{0, "Grants", "GRANTS"}, [](const StepRow& r) -> Cell { return joined(formatGrants(r.step.grants), "; "); }},
});
// clang-format on

} // namespace

Result<> listSteps(Invocation& invocation, const Options& options, const std::vector<const Job*>& jobs,
                   const std::vector<JobSelector>& selectors)
{
    const auto names = namesOf<StepRow>(stepFields);
    const auto layout = TRY(LineFormat::fromOptions(options, "%.15i %.8j %.9P %.8u %.9M %N", names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or("P,i"), names));

    const auto steps = liveSteps(jobs, selectors, invocation.state());
    std::vector<StepRow> rows;
    rows.reserve(steps.size());
    for (const auto& [job, step] : steps)
        rows.push_back({job, step, invocation.state().now, std::ssize(rows)});
    printReport<StepRow>(invocation.output, rows, stepFields, layout, keys, !options.has("noheader"));
    return {};
}

} // namespace toroid
