// SPDX-License-Identifier: GPL-3.0-only
#include "config/known_keys.h"

#include <algorithm>
#include <array>
#include <map>

namespace toroid {
namespace {

struct KeyList {
    KeyPlace place;
    std::string_view placeName;
    /// `current` has all keys of Slurm 22.05 and later, modelled or not, and `obsolete` has those of earlier releases.
    /// Blanks separate the keys.
    std::string_view current;
    std::string_view obsolete;
};

constexpr auto keyLists = std::to_array<KeyList>({
    {KeyPlace::General, "slurm.conf",
     "AccountingStorageBackupHost AccountingStorageEnforce AccountingStorageExternalHost AccountingStorageHost "
     "AccountingStorageParameters AccountingStoragePass AccountingStoragePort AccountingStorageTRES "
     "AccountingStorageType AccountingStorageUser AccountingStoreFlags AcctGatherEnergyType "
     "AcctGatherFilesystemType AcctGatherInterconnectType AcctGatherNodeFreq AcctGatherProfileType "
     "AllowSpecResourcesUsage AuthAltParameters AuthAltTypes AuthInfo AuthType BackupAddr BackupController "
     "BatchStartTimeout BcastExclude BcastParameters BurstBufferType CertgenParameters CertgenType "
     "CertmgrParameters CertmgrType CliFilterParameters CliFilterPlugins ClusterName CommunicationParameters "
     "CompleteWait "
     "ControlAddr ControlMachine CoreSpecPlugin CpuFreqDef CpuFreqGovernors CredType DataParserParameters "
     "DebugFlags DefCpuPerGPU DefMemPerCPU DefMemPerGPU DefMemPerNode DependencyParameters DisableRootJobs "
     "DownNodes EioTimeout EnforcePartLimits Epilog EpilogMsgTime EpilogSlurmctld EpilogTimeout ExtSensorsFreq "
     "ExtSensorsType FairShareDampeningFactor FederationParameters FirstJobId FrontendName GetEnvTimeout "
     "GpuFreqDef GresTypes GroupUpdateForce GroupUpdateTime HashPlugin HealthCheckInterval "
     "HealthCheckNodeState HealthCheckProgram HealthCheckTimeout HttpParserType InactiveLimit InteractiveStepOptions "
     "JobAcctGatherFrequency JobAcctGatherParams JobAcctGatherType JobCompHost JobCompLoc JobCompParams "
     "JobCompPass JobCompPassScript JobCompPort JobCompType JobCompUser JobContainerType JobFileAppend JobRequeue "
     "JobSubmitPlugins KillOnBadExit KillWait LaunchParameters LaunchType Layouts LicenseParameters Licenses "
     "LogTimeFormat MailDomain "
     "MailProg MaxArraySize MaxBatchRequeue MaxDBDMsgs MaxJobCount MaxJobId MaxMemPerCPU MaxMemPerNode "
     "MaxNodeCount MaxStepCount MaxTasksPerNode MCSParameters MCSPlugin MessageTimeout MetricsAuthUsers "
     "MetricsParameters MetricsType MinJobAge "
     "MpiDefault MpiParams NamespaceType NodeFeaturesPlugins NodeName NodeSet OverTimeLimit PartitionName "
     "PluginDir PlugStackConfig PowerAction PowerParameters PowerPlugin PreemptExemptTime PreemptMode "
     "PreemptParameters "
     "PreemptType PrEpParameters PrEpPlugins PriorityCalcPeriod PriorityDecayHalfLife PriorityFavorSmall "
     "PriorityFlags PriorityMaxAge PriorityParameters PrioritySiteFactorParameters PrioritySiteFactorPlugin "
     "PriorityType PriorityUsageResetPeriod PriorityWeightAge PriorityWeightAssoc PriorityWeightFairshare "
     "PriorityWeightJobSize PriorityWeightPartition PriorityWeightQOS PriorityWeightTRES PrivateData "
     "ProctrackType Prolog PrologEpilogTimeout PrologFlags PrologSlurmctld PrologTimeout PropagatePrioProcess "
     "PropagateResourceLimits PropagateResourceLimitsExcept RebootProgram ReconfigFlags RequeueExit "
     "RequeueExitHold ResumeFailProgram ResumeProgram ResumeRate ResumeTimeout ResvEpilog ResvOverRun "
     "ResvProlog ReturnToService RoutePlugin SchedulerParameters SchedulerTimeSlice SchedulerType "
     "ScronParameters SelectType SelectTypeParameters SlurmctldAddr SlurmctldDebug SlurmctldHost "
     "SlurmctldHttpAuthParameters SlurmctldLogFile SlurmctldParameters SlurmctldPidFile SlurmctldPlugstack "
     "SlurmctldPort "
     "SlurmctldPrimaryOffProg SlurmctldPrimaryOnProg SlurmctldSyslogDebug SlurmctldTimeout SlurmdDebug "
     "SlurmdHttpAuthParameters SlurmdLogFile SlurmdParameters SlurmdPidFile SlurmdPort SlurmdSpoolDir "
     "SlurmdSyslogDebug SlurmdTimeout "
     "SlurmdUser SlurmSchedLogFile SlurmSchedLogLevel SlurmUser SrunEpilog SrunPortRange SrunProlog "
     "StateSaveLocation SuspendExcNodes SuspendExcParts SuspendExcStates SuspendProgram SuspendRate "
     "SuspendTime SuspendTimeout SwitchParameters SwitchType TaskEpilog TaskPlugin TaskPluginParam TaskProlog "
     "TCPTimeout TLSParameters TLSType TmpFS TopologyParam TopologyPlugin TrackWCKey TreeWidth "
     "UnkillableStepProgram UnkillableStepTimeout UrlParserType UsePAM VSizeFactor WaitTime X11Parameters",
     "AccountingStorageLoc AccountingStoreJobComment AcctGatherInfinibandType CacheGroups CheckpointType "
     "ChosLoc CryptoType DefaultStorageHost DefaultStorageLoc DefaultStoragePass DefaultStoragePort "
     "DefaultStorageType DefaultStorageUser DynAllocPort FastSchedule HashBase HeartbeatInterval "
     "JobAcctFrequency JobAcctLoc JobAcctLogFile JobAcctParameters JobAcctType JobCheckpointDir "
     "JobCredentialPrivateKey JobCredentialPublicCertificate KeepAliveTime KillTree MaxMemPerTask "
     "MemLimitEnforce MpichGmDirectSupport MsgAggregationParams Prioritize SallocDefaultCommand "
     "SbcastParameters SchedulerAuth SchedulerPort SchedulerRootFilter"},
    {KeyPlace::Node, "a NodeName line",
     "BcastAddr Boards CoresPerSocket CoreSpecCount CpuBind CPUs CpuSpecList Feature Features Gres "
     "MemSpecLimit NodeAddr NodeHostname Parameters Port Procs RealMemory Reason RestrictedCoresPerGPU Sockets "
     "SocketsPerBoard State ThreadsPerCore TmpDisk Topology TRESWeights Weight",
     ""},
    {KeyPlace::NodeSet, "a NodeSet line", "Feature Nodes", ""},
    {KeyPlace::FrontEnd, "a FrontendName line",
     "AllowGroups AllowUsers DenyGroups DenyUsers FrontendAddr Port Reason State", ""},
    {KeyPlace::Partition, "a PartitionName line",
     "AllocNodes AllowAccounts AllowGroups AllowQos Alternate CpuBind Default DefaultTime DefCpuPerGPU "
     "DefMemPerCPU DefMemPerGPU DefMemPerNode DenyAccounts DenyQos DisableRootJobs Exclusive ExclusiveTopo "
     "ExclusiveUser "
     "GraceTime Hidden LLN MaxCPUsPerNode MaxCPUsPerSocket MaxMemPerCPU MaxMemPerNode MaxNodes MaxTime "
     "MinNodes Nodes OverSubscribe OverTimeLimit PowerDownOnIdle PreemptMode Priority PriorityJobFactor "
     "PriorityTier QOS ReqResv ResumeTimeout RootOnly SelectTypeParameters Shared State SuspendTime "
     "SuspendTimeout Topology TRESBillingWeights",
     ""},
    {KeyPlace::SchedulerParameters, "SchedulerParameters",
     "allow_zero_lic assoc_limit_stop batch_sched_delay bb_array_stage_cnt bf_allow_magnetic_slot "
     "bf_busy_nodes bf_continue bf_hetjob_immediate bf_hetjob_prio bf_interval bf_job_part_count_reserve "
     "bf_licenses bf_max_job_array_resv bf_max_job_assoc bf_max_job_part bf_max_job_start bf_max_job_test "
     "bf_max_job_user bf_max_job_user_part bf_max_time bf_min_age_reserve bf_min_prio_reserve "
     "bf_node_space_size bf_one_resv_per_job bf_resolution bf_running_job_reserve bf_topopt_enable "
     "bf_topopt_iterations bf_window bf_window_linear bf_yield_interval bf_yield_rpc_cnt bf_yield_sleep "
     "build_queue_timeout "
     "correspond_after_task_cnt default_queue_depth defer defer_batch delay_boot disable_hetjob_steps "
     "disable_job_shrink enable_hetjob_steps enable_job_state_cache enable_user_top extra_constraints "
     "Ignore_NUMA ignore_constraint_validation ignore_prefer_validation kill_invalid_depend max_array_tasks "
     "max_depend_depth max_rpc_cnt "
     "max_sched_time max_script_size max_submit_line_size max_switch_wait no_backup_scheduling no_env_cache "
     "nohold_on_prolog_fail pack_serial_at_end partition_job_depth preempt_reorder_count preempt_strict_order "
     "preempt_youngest_first reduce_completing_frag requeue_delay requeue_on_resume_failure "
     "requeue_setup_env_fail salloc_wait_nodes sbatch_wait_nodes sched_interval sched_max_job_start "
     "sched_min_interval spec_cores_first step_retry_count step_retry_time time_min_as_soft_limit whole_hetjob",
     "disable_user_top max_job_bf pack_job_limit"},
    {KeyPlace::SelectTypeParameters, "SelectTypeParameters",
     "CR_Core CR_CORE_DEFAULT_DIST_BLOCK CR_Core_Memory CR_CPU CR_CPU_Memory CR_LLN CR_Memory "
     "CR_NO_DIST_TOPO_BLOCK CR_ONE_TASK_PER_CORE CR_Pack_Nodes CR_Socket CR_Socket_Memory ENFORCE_BINDING_GRES "
     "LL_SHARED_GRES "
     "MULTIPLE_SHARING_GRES_PJ ONE_TASK_PER_SHARING_GRES OTHER_CONS_RES OTHER_CONS_TRES",
     "CR_ALLOCATE_FULL_SOCKET NHC_ABSOLUTELY_NO NHC_NO NHC_NO_STEPS"},
    {KeyPlace::DependencyParameters, "DependencyParameters",
     "disable_remote_singleton kill_invalid_depend max_depend_depth", ""},
    {KeyPlace::PriorityFlags, "PriorityFlags",
     "ACCRUE_ALWAYS CALCULATE_RUNNING DEPTH_OBLIVIOUS FAIR_TREE INCR_ONLY MAX_TRES MAX_TRES_GRES NO_FAIR_TREE "
     "NO_NORMAL_ALL NO_NORMAL_ASSOC NO_NORMAL_PART NO_NORMAL_QOS NO_NORMAL_TRES SMALL_RELATIVE_TO_TIME",
     "TICKET_BASED"},
    {KeyPlace::AccountingStorageEnforce, "AccountingStorageEnforce",
     "all associations limits nojobs nosteps qos safe wckeys", ""},
    {KeyPlace::Gres, "gres.conf",
     "AutoDetect Cores Count CPUs File Files Flags Link Links MultipleFiles Name NodeName Type", ""},
    {KeyPlace::Topology, "topology.conf", "LinkSpeed Nodes Switches SwitchName", ""},
    {KeyPlace::Cgroup, "cgroup.conf",
     "AllowedKmemSpace AllowedRAMSpace AllowedSwapSpace CgroupAutomount CgroupMountpoint CgroupPlugin "
     "CgroupSlice ConstrainCores ConstrainDevices ConstrainKmemSpace ConstrainRAMSpace ConstrainSwapSpace "
     "EnableControllers EnableExtraControllers IgnoreSystemd IgnoreSystemdOnFailure MaxKmemPercent "
     "MaxRAMPercent MaxSwapPercent MemorySwappiness MinKmemSpace MinRAMSpace SignalChildrenProcesses "
     "SystemdTimeout",
     "AllowedDevicesFile CgroupReleaseAgentDir TaskAffinity"},
    {KeyPlace::Knl, "a KNL plugin's file",
     "AllowMCDRAM AllowNUMA AllowUserBoot BootTime CapmcPath CapmcPollFreq CapmcRetries CapmcTimeout CnselectPath "
     "DefaultMCDRAM DefaultNUMA Force LogFile McPath NodeRebootWeight SyscfgPath SyscfgTimeout SystemType "
     "UmeCheckInterval ValidateMode",
     ""},
    {KeyPlace::Helpers, "helpers.conf",
     "AllowUserBoot BootTime ExecTime Feature Flags Helper MutuallyExclusive NodeName", ""},
    {KeyPlace::Toroid, "toroid.conf",
     "Accounts Adapters AddNodes PlanByCount "
     "AvailableFeatures BlockBootTime BootFailureRate CpuBoundShare CPUs EpilogTime FailsToBoot Gres "
     "GroupName InitialFeatures McdramSize Members MissingNodeBoards ModeAware NodeName NodeRebootTime PrologTime "
     "RealMemory ReuseBlocks SlurmVersion TmpDisk Topology",
     ""},
    {KeyPlace::Accounts, "an accounts file",
     "AdminLevel Comment Coordinator DefaultAccount DefaultQOS DefaultWCKey Description Fairshare Flags "
     "GraceTime GrpCPUMins GrpCPURunMins GrpCPUs GrpJobs GrpJobsAccrue GrpMemory GrpNodes GrpSubmitJobs "
     "GrpTRES GrpTRESMins GrpTRESRunMins GrpWall LimitFactor MaxCPUMinsPerJob MaxCPUsPerJob MaxJobs "
     "MaxJobsAccrue MaxJobsAccruePerAccount MaxJobsAccruePerUser MaxJobsPerAccount MaxJobsPerUser "
     "MaxNodesPerJob MaxSubmitJobs MaxSubmitJobsPerAccount MaxSubmitJobsPerUser MaxTRESMinsPerJob "
     "MaxTRESPerAccount MaxTRESPerJob MaxTRESPerNode MaxTRESPerUser MaxTRESRunMins MaxTRESRunMinsPerAccount "
     "MaxTRESRunMinsPerUser MaxWallDurationPerJob MinPrioThreshold MinTRESPerJob Organization Partition "
     "Preempt PreemptExemptTime PreemptMode Priority QOS UsageFactor UsageThreshold WCKeys",
     ""},
});

struct Keys {
    std::string_view placeName;
    Words current;
    Words obsolete;
};

const Keys& keysOf(KeyPlace place)
{
    static const auto keysByPlace = [] {
        const auto wordsOf = [](std::string_view text) {
            const auto words = split(text, ' ');
            return Words(words.begin(), words.end());
        };
        std::map<KeyPlace, Keys> keys;
        for (const auto& row : keyLists)
            keys[row.place] = {row.placeName, wordsOf(row.current), wordsOf(row.obsolete)};
        return keys;
    }();
    return keysByPlace.at(place);
}

const std::string* findKey(const Words& keys, std::string_view key)
{
    const auto found =
        std::ranges::find_if(keys, [&](const auto& knownKey) { return equalsIgnoringCase(knownKey, key); });
    return key.empty() || found == keys.end() ? nullptr : &*found;
}

/// For a key that is unknown among slurm.conf's general settings, returns the keys of the place where it is valid, or
/// null.
const Keys* properPlaceOf(std::string_view key)
{
    for (const auto place :
         {KeyPlace::Node, KeyPlace::Partition, KeyPlace::SchedulerParameters, KeyPlace::Cgroup, KeyPlace::Accounts}) {
        if (findKey(keysOf(place).current, key) != nullptr)
            return &keysOf(place);
    }
    return nullptr;
}

} // namespace

void reportUnreadKey(KeyPlace place, const Location& where, std::string_view key, Diagnostics& diagnostics)
{
    const auto& keys = keysOf(place);
    // If the place is itself a key of slurm.conf, as SchedulerParameters is, `key` is an item in that key's value.
    const bool isListItem = findKey(keysOf(KeyPlace::General).current, keys.placeName) != nullptr;
    const auto fullKey = (isListItem ? fmt::format("{}=", keys.placeName) : "") + standardSpelling(place, key);
    const auto unknownKeyMessage = fmt::format("{} is unknown in {}, and ignored", excerpt(key), keys.placeName);
    if (findKey(keys.current, key) != nullptr)
        diagnostics.notModelled(where, fullKey);
    else if (findKey(keys.obsolete, key) != nullptr)
        diagnostics.warning(where, fmt::format("{} is obsolete, and ignored; remove it", key),
                            Finding::Kind::ObsoleteKey, fullKey);
    else if (const auto* properPlace = place == KeyPlace::General ? properPlaceOf(key) : nullptr)
        diagnostics.warning(where, fmt::format("{}; it belongs in {}", unknownKeyMessage, properPlace->placeName),
                            Finding::Kind::UnknownKey, fullKey);
    else
        diagnostics.warning(where,
                            unknownKeyMessage + didYouMean(key, keys.current, "check its spelling, or remove it"),
                            unknownKeyKind(key, keys.current), fullKey);
}

void reportReadResult(KeyPlace place, const Location& where, std::string_view key, const Result<bool>& wasRead,
                      Diagnostics& diagnostics)
{
    if (diagnostics.reportIfFailed(where, withErrorContext(key, wasRead)) && !*wasRead)
        reportUnreadKey(place, where, key, diagnostics);
}

std::string standardSpelling(KeyPlace place, std::string_view key)
{
    const auto* knownKey = findKey(keysOf(place).current, key);
    return knownKey != nullptr ? *knownKey : std::string(key);
}

} // namespace toroid
