// SPDX-License-Identifier: GPL-3.0-only
#include "config/unmodelled_settings.h"

#include <algorithm>

namespace toroid {
namespace {

struct UnmodelledSetting {
    std::string_view key;
    std::string_view effect;
    /// For a setting that can't be turned off, Slurm's default, which isn't worth a warning.
    std::string_view defaultValue;
};

/// The most important come first. Settings that only pace the controller, such as bf_continue and max_rpc_cnt, are left
/// out, because a pass takes no time on Toroid's clock.
constexpr auto settingsThatChangeSchedules = std::to_array<UnmodelledSetting>({
    {"JobSubmitPlugins", "it may change or refuse any job"},
    {"CliFilterPlugins", "it may change or refuse any job's options"},
    {"PrioritySiteFactorPlugin", "it adds to the priority of jobs"},
    {"FederationParameters", "jobs may run on other clusters"},
    {"BurstBufferType", "jobs wait for their burst buffers"},
    {"ReqResv", "the partition takes only jobs that have a reservation"},
    {"Alternate", "jobs go to that partition while this one is drained or inactive"},
    {"SelectTypeParameters", "the partition allocates by another unit than the cluster"},
    {"RestrictedCoresPerGPU", "only jobs with GPUs may use those cores"},
    {"Flags=explicit", "an exclusive job gets this GRES only if it asks for it"},
    {"AllocNodes", "jobs from other hosts are refused"},
    {"AccountingStorageEnforce=wckeys", "jobs without a valid WCKey are refused"},
    {"SchedulerParameters=time_min_as_soft_limit", "backfill expects jobs to end at their --time-min"},
    {"SchedulerParameters=bf_topopt_enable", "backfill may delay a job to fragment the topology less"},
    {"SchedulerParameters=bf_node_space_size", "backfill stops when its table of planned starts is full"},
    {"SchedulerParameters=bf_allow_magnetic_slot", "backfill also plans jobs inside magnetic reservations"},
    {"SchedulerParameters=extra_constraints", "--extra chooses among nodes"},
    {"SchedulerParameters=requeue_delay", "it sets how long a requeued job waits"},
    {"SchedulerParameters=reduce_completing_frag", "CompleteWait holds only the partitions of completing jobs"},
    {"SchedulerParameters=delay_boot", "jobs wait that long before nodes reboot for them"},
    {"SchedulerParameters=spec_cores_first", "the first cores are specialised, and not the last"},
    {"SelectTypeParameters=ONE_TASK_PER_SHARING_GRES", "tasks with shards need a GPU each"},
    {"SelectTypeParameters=CR_NO_DIST_TOPO_BLOCK", "tasks are divided differently among a job's nodes"},
    {"TopologyParam=TopoOptional", "only jobs with --switches are placed by the topology"},
    {"TopologyParam=SwitchAsNodeRank", "nodes are taken in the order of their switches"},
    {"TopologyParam=BlockAsNodeRank", "nodes are taken in the order of their blocks"},
    {"Topology", "it places the node in the network"},
    {"PowerDownOnIdle", "the partition's nodes power down as soon as they are idle"},
    {"SlurmctldParameters=max_powered_nodes", "it limits how many nodes are powered up"},
    {"SlurmctldParameters=power_save_interval", "it sets how soon nodes power up and down"},
    {"SlurmctldParameters=power_save_min_interval", "it sets how soon nodes power up and down"},
    {"SlurmctldParameters=enable_expedited_requeue", "jobs may be requeued ahead of all others"},
    {"SlurmctldParameters=user_resv_delete", "users may delete the reservations that admit them"},
    {"PreemptParameters=suspend_grace_time", "jobs run on for that long before they are suspended"},
    {"SchedulerParameters=enable_user_top", "users may reorder their own jobs"},
    {"SchedulerParameters=disable_job_shrink", "running jobs can't give up nodes"},
    {"SchedulerParameters=allow_zero_lic", "jobs may ask for more licences than exist, and wait"},
    {"SchedulerParameters=ignore_prefer_validation", "--prefer may name features that no node has"},
    {"SchedulerParameters=ignore_constraint_validation", "--constraint may name features that no node has"},
    {"SchedulerParameters=requeue_on_resume_failure", "jobs are always requeued if their nodes fail to power up"},
    {"SchedulerParameters=nohold_on_prolog_fail", "a job whose prolog fails isn't held"},
    {"LicenseParameters", "jobs may name a remote licence without its server"},
    {"PlugStackConfig", "its plugins may add options and refuse jobs"},
    // The reader of slurm.conf handles these three, but a twin leaves them out.
    {"NodeFeaturesPlugins", "nodes reboot to change their features"},
    {"Prolog", "jobs wait for it to finish"},
    {"Epilog", "nodes stay busy until it finishes"},
    {"HealthCheckProgram", "it may drain nodes"},
    {"PrologSlurmctld", "jobs wait for it to finish"},
    {"EpilogSlurmctld", "nodes stay busy until it finishes"},
    {"RequeueExit", "jobs with these exit codes run again"},
    {"RequeueExitHold", "jobs with these exit codes are requeued and held"},
    {"MaxBatchRequeue", "a job that fails to launch that often is held", "5"},
    {"MaxTasksPerNode", "steps with more tasks on a node are refused", "512"},
    {"InactiveLimit", "it ends allocations whose srun or salloc doesn't answer"},
});

} // namespace

std::optional<ScheduleEffect> scheduleEffectOf(std::string_view key)
{
    const auto* row = std::ranges::find_if(settingsThatChangeSchedules, [&](const UnmodelledSetting& setting) {
        return equalsIgnoringCase(setting.key, key);
    });
    if (row == settingsThatChangeSchedules.end())
        return std::nullopt;
    return ScheduleEffect{static_cast<int>(row - settingsThatChangeSchedules.begin()), row->effect};
}

std::optional<ScheduleEffect> scheduleEffectOf(std::string_view key, std::string_view value)
{
    const auto isDefault = [&](const UnmodelledSetting& setting) {
        return equalsIgnoringCase(setting.key, key) && setting.defaultValue == value;
    };
    return turnsSettingOn(value) && std::ranges::none_of(settingsThatChangeSchedules, isDefault) ? scheduleEffectOf(key)
                                                                                                 : std::nullopt;
}

bool turnsSettingOn(std::string_view value)
{
    const Words offValues{"",       "0",           "0 sec", "00:00:00",  "no",      "none",
                          "(null)", "(null type)", "n/a",   "unlimited", "infinite"};
    return !contains(offValues, lowered(value)) && !value.ends_with("/none");
}

void markScheduleEffects(const GeneralSettings& general, Diagnostics& diagnostics)
{
    for (auto& finding : diagnostics.findings()) {
        if (finding.severity != Finding::Severity::NotModelled)
            continue;
        const auto value = general.valueOf(finding.key);
        const auto effect = value.empty() ? scheduleEffectOf(finding.key) : scheduleEffectOf(finding.key, value);
        // notModelled() is given a description only for a part of a setting that changes schedules.
        const bool hasDescription = finding.unmodelledPart != finding.key;
        if (effect) {
            finding.rank = effect->rank;
            finding.suggestion = fmt::format("under Slurm, {}", effect->text);
        } else if (hasDescription) {
            finding.rank = std::ssize(settingsThatChangeSchedules);
        } else {
            finding.severity = Finding::Severity::Harmless;
        }
    }
}

} // namespace toroid
