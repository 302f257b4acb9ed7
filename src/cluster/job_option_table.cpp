// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/gres_options.h"
#include "cluster/job_option_checks.h"
#include "cluster/job_option_parsers.h"
#include "cluster/job_option_row.h"
#include "cluster/placement_option_parsers.h"
#include "slurmtext/units.h"

// The options of sbatch, srun and salloc, and the keys of `scontrol update JobId=...`. To add an option:
//
// 1. Add a member to the right group in job_request.h.
// 2. Add a row below, with verbatim(), flag() or parsed(). If the option is listed as ignored(), remove that row.
// 3. Give the member the next free number in history/codec/stored_job_request.h.
//
// Add shownAs() to the row for a line in `scontrol show job`. Add updatedAs() to let scontrol change the option; that
// also needs a std::optional member in UpdateJob (command.h), with its number in stored_job_request.h. Anonymised
// extracts clear a new text member, unless it is listed in history/queries/anonymiser_allowlist.h.
namespace toroid::option_rows {
namespace {

/// An option that names one of the images that a BlueGene block boots.
Row<> image(JobOption option, const char* kind)
{
    return custom(std::move(option), [kind](std::string_view path, JobRequest& request) {
        request.images.push_back({kind, std::string(path)});
        return Result<>();
    });
}

Row<> gresList(JobOption option, decltype(&parseGres) parse, GresRequest::Per per)
{
    const auto append = [parse, per](std::string_view list, JobRequest& request) -> Result<> {
        std::ranges::move(TRY(parse(list, per)), std::back_inserter(request.gres));
        return {};
    };
    return custom(std::move(option), append).errorsWithoutPrefix();
}

/// NumNodes is the only key that sets two members.
JobOptionUpdate nodeRangeUpdate()
{
    auto update = updateOf({"NumNodes", 4}, &UpdateJob::minNodes, Changeable::WhilePendingWithRecheck, Parser<int>());
    update.read = [](std::string_view text, Time /*now*/, UpdateJob& command) { return readNodeCounts(text, command); };
    update.describe = [](const UpdateJob& command) {
        return std::string(
            trimmed(formatSetting("MinNodes", command.minNodes) + ' ' + formatSetting("MaxNodes", command.maxNodes)));
    };
    update.apply = [](const UpdateJob& command, JobRequest& request) {
        request.minNodes = command.minNodes.value_or(request.minNodes);
        request.maxNodes = command.maxNodes.value_or(request.maxNodes);
        if (command.minNodes) {
            request.geometry.reset();
            request.nodeCounts = command.nodeCounts;
        }
    };
    return update;
}

std::vector<JobOption> allRows()
{
    using enum Changeable;
    using Per = GresRequest::Per;
    // clang-format off
    return {
        verbatim({"job-name", 'J', "NAME", "name of the job"}, &JobRequest::name)
            .updatedAs({"Name", 2}, &UpdateJob::name, Always, {"JobName", 4}),
        verbatim({"partition", 'p', "NAMES", "partition to run in, or the first free one of several"}, &JobRequest::partition)
            .updatedAs({"Partition", 2}, &UpdateJob::partition, WhilePendingWithRecheck),
        parsed({"account", 'A', "NAME", "account to charge"}, &JobRequest::account, parseLowerCaseName)
            .updatedAs({"Account", 1}, &UpdateJob::account, WhilePendingWithRecheck),
        parsed({"qos", 'q', "NAME", "quality of service"}, &JobRequest::qos, parseLowerCaseName)
            .updatedAs({"QOS", 1}, &UpdateJob::qos, WhilePendingWithRecheck),
        verbatim({"reservation", 0, "NAME", "reservation to run in"}, &JobRequest::reservation)
            .updatedAs({"ReservationName", 3}, &UpdateJob::reservation, WhilePendingWithRecheck),
        verbatim({"comment", 0, "TEXT", "any remark"}, &JobRequest::comment)
            .updatedAs({"Comment", 3}, &UpdateJob::comment, Always),

        // scontrol reads TimeLimit itself, because a value with + or - depends on each job's current limit.
        parsed({"time", 't', "LIMIT", "minutes, H:M:S or D-H:M:S"}, &JobRequest::timeLimit, parseTimeLimit)
            .updatedAs({"TimeLimit", 4}, &UpdateJob::timeLimit, Always),
        parsed({"time-min", 0, "LIMIT", "let backfill cut the limit down to this"}, &JobRequest::minTime, parseTimeLimit)
            .updatedAs({"TimeMin", 5}, &UpdateJob::minTime, WhilePendingWithRecheck),
        verbatim({"dependency", 'd', "LIST", "wait for other jobs, as in afterok:7:8 or singleton"}, &JobRequest::dependency)
            .updatedAs({"Dependency", 1}, &UpdateJob::dependency, WhilePending),
        parsed({"nice", 0, "[AMOUNT]", "lower the priority, by 100 unless given"}, &JobRequest::nice, parseNice)
            .updatedAs({"Nice", 2}, &UpdateJob::nice, AffectsQueueOnly),
        parsed({"begin", 'b', "TIME", "start no earlier, as in now+1hour or 16:00"}, &JobRequest::begin, parseBeginTime)
            .updatedAs({"StartTime", 2}, &UpdateJob::begin, WhilePending, {"EligibleTime", 2}),
        parsed({"deadline", 0, "TIME", "remove the job once it can't end by this time"}, &JobRequest::deadline, parseBeginTime)
            .shownAs("Deadline").updatedAs({"Deadline", 3}, &UpdateJob::deadline, WhilePending),
        flag({"hold", 'H', "", "wait until released"}, &JobRequest::hold),

        custom({"nodes", 'N', "MIN[-MAX]", "nodes, or c-nodes on a BlueGene; 2k is 2048; 2,4,8 or 2-8:2 lists the sizes"}, readNodeCounts<JobRequest>)
            .errorsWithoutPrefix().updatedBy(nodeRangeUpdate()),
        parsed({"ntasks", 'n', "COUNT", "tasks in all"}, &JobRequest::tasks, parsePositiveCount),
        parsed({"ntasks-per-node", 0, "COUNT", "tasks on each node"}, &JobRequest::tasksPerNode, parsePositiveCount).alias("tasks-per-node"),
        custom({"cpus-per-task", 'c', "COUNT", "CPUs for each task"}, readCpusPerTask),
        parsed({"ntasks-per-socket", 0, "COUNT", "the most tasks on each socket"}, &JobRequest::tasksPerSocket, parsePositiveCount),
        parsed({"ntasks-per-core", 0, "COUNT", "the most tasks on each core"}, &JobRequest::tasksPerCore, parsePositiveCount),
        parsed({"core-spec", 'S', "COUNT", "take whole nodes, and leave this many cores to the system"}, &JobRequest::specialisedCores, parseSpecialisedCount)
            .shownAs("CoreSpec").updatedAs({"CoreSpec", 4}, &UpdateJob::specialisedCores, WhilePendingWithRecheck),
        parsed({"thread-spec", 0, "COUNT", "likewise, in threads"}, &JobRequest::specialisedThreads, parseSpecialisedCount)
            .shownAs("ThreadSpec").updatedAs({"ThreadSpec", 7}, &UpdateJob::specialisedThreads, WhilePendingWithRecheck),
        flag({"overcommit", 'O', "", "allow more tasks than CPUs"}, &JobRequest::overcommit),
        custom({"exclusive", 0, "[user|mcs|topo]", "take whole nodes; or share them only with the user's or label's jobs; or share no block"}, readExclusivity).opposite("oversubscribe"),
        flag({"oversubscribe", 's', "", "share CPUs, where the partition allows it"}, &JobRequest::oversubscribe).opposite("exclusive"),
        parsed({"mincpus", 0, "COUNT", "the least CPUs on each node"}, &JobRequest::minCpusPerNode, parsePositiveCount),
        parsed({"sockets-per-node", 0, "COUNT", "only nodes with this many sockets or more"}, &JobRequest::socketsPerNode, parsePositiveCount),
        parsed({"cores-per-socket", 0, "COUNT", "only nodes with this many cores a socket or more"}, &JobRequest::coresPerSocket, parsePositiveCount),
        parsed({"threads-per-core", 0, "COUNT", "threads to use of each core"}, &JobRequest::threadsPerCore, parsePositiveCount),
        custom({"extra-node-info", 'B', "S[:C[:T]]", "those three at once; * for any"}, readExtraNodeInfo).precedence(-1),
        parsed({"hint", 0, "HINT", "nomultithread, compute_bound and memory_bound use one thread a core"}, &JobRequest::threadsPerCore, parseThreadsHint)
            .precedence(-2),

        custom({"mem", 0, "SIZE", "memory on each node; 0 for all of it"}, readMemoryPerNode),
        parsed({"mem-per-cpu", 0, "SIZE", "memory for each CPU"}, &JobRequest::memoryPerCpuMb, parseMemoryMb),
        parsed({"tmp", 0, "SIZE", "only nodes with this much temporary disk or more"}, &JobRequest::tmpDiskMb, parseMemoryMb)
            .updatedAs({"MinTmpDiskNode", 4}, &UpdateJob::tmpDiskMb, WhilePendingWithRecheck),
        gresList({"gres", 0, "LIST", "generic resources on each node, as in gpu:a100:2"}, parseGres, Per::Node).updatedBy(gresUpdate(Per::Node)),
        gresList({"gpus", 'G', "[TYPE:]COUNT", "GPUs in all"}, parseGpus, Per::Job).updatedBy(gresUpdate(Per::Job)),
        gresList({"gpus-per-node", 0, "[TYPE:]COUNT", "GPUs on each node"}, parseGpus, Per::Node).precedence(-1),
        gresList({"gpus-per-socket", 0, "[TYPE:]COUNT", "GPUs on each of --sockets-per-node sockets"}, parseGpus, Per::Socket).updatedBy(gresUpdate(Per::Socket)),
        gresList({"gpus-per-task", 0, "[TYPE:]COUNT", "GPUs for each task"}, parseGpus, Per::Task).updatedBy(gresUpdate(Per::Task)),
        custom({"tres-per-task", 0, "LIST", "what each task needs, as in cpu=4,gres/gpu=1"}, readTresPerTask).precedence(1),
        parsed({"cpus-per-gpu", 0, "COUNT", "CPUs for each GPU"}, &JobRequest::cpusPerGpu, parseCpusPerGpu)
            .updatedAs({"CpusPerTres"}, &UpdateJob::cpusPerGpu, WhilePendingWithRecheck),
        parsed({"mem-per-gpu", 0, "SIZE", "memory for each GPU"}, &JobRequest::memoryPerGpuMb, parseMemoryPerGpu)
            .updatedAs({"MemPerTres"}, &UpdateJob::memoryPerGpuMb, WhilePendingWithRecheck),
        parsed({"ntasks-per-gpu", 0, "COUNT", "tasks for each GPU"}, &JobRequest::tasksPerGpu, parsePositiveCount).alias("ntasks-per-tres").shownAs("NtasksPerTRES"),
        custom({"gres-flags", 0, "LIST", "enforce-binding: only CPUs on the GPUs' sockets; disable-binding; one-task-per-sharing"}, readGresFlags),
        custom({"licenses", 'L', "LIST", "licences, as in matlab:2,fluent, or one of matlab|octave"}, readLicenceRequest).errorsWithoutPrefix(),

        verbatim({"constraint", 'C', "FEATURES", "what the nodes must have, as in intel&[rack1|rack2]"}, &JobRequest::constraint)
            .opposite("constraints").updatedAs({"Features", 1}, &UpdateJob::constraint, WhilePendingWithRecheck),
        flag({"reboot", 0, "", "reboot the nodes first, even if they are in the right modes"}, &JobRequest::reboot).shownAs("Reboot"),
        custom({"mem-bind", 0, "LIST", "local: real tasks use the memory beside their CPUs; sort or nosort: whether steps sort the free cache pages"}, readMemoryBinding).checkedBy(checkMemoryBinding),
        custom({"cpu-freq", 0, "[MIN-]MAX", "in kHz, or low, high; a power cap may slow the job down to MIN"}, readFrequencies),
        custom({"switches", 0, "COUNT[@TIME]", "the most leaf switches, and how long to wait for that"}, readSwitchLimit),
        verbatim({"nodelist", 'w', "HOSTS", "nodes that the job must get"}, &JobRequest::requiredNodes)
            .updatedAs({"ReqNodeList", 8}, &UpdateJob::requiredNodes, WhilePendingWithRecheck),
        custom({"nodefile", 'F', "FILE", "likewise, from a file"}, readNodeFile).precedence(-1),
        verbatim({"prefer", 0, "FEATURES", "a constraint that is tried first, and dropped if its nodes are busy"}, &JobRequest::preferredFeatures)
            .shownAs("Prefer").updatedAs({"Prefer", 3}, &UpdateJob::preferredFeatures, WhilePendingWithRecheck),
        flag({"contiguous", 0, "", "only consecutive nodes"}, &JobRequest::isContiguous)
            .shownAs("Contiguous").updatedAs({"Contiguous", 3}, &UpdateJob::isContiguous, WhilePendingWithRecheck),
        flag({"spread-job", 0, "", "use as many nodes as possible"}, &JobRequest::isSpread).shownAs("SpreadJob", "Yes"),
        flag({"use-min-nodes", 0, "", "take the fewest nodes of a range"}, &JobRequest::usesMinNodes),
        parsed({"segment", 0, "COUNT", "take nodes in groups of this size, each within one block or ring"}, &JobRequest::segmentSize, parsePositiveCount)
            .shownAs("SegmentSize"),
        verbatim({"mcs-label", 0, "LABEL", "the label for --exclusive=mcs"}, &JobRequest::mcsLabel)
            .updatedAs({"MCSLabel", 3}, &UpdateJob::mcsLabel, WhilePendingWithRecheck),
        parsed({"distribution", 'm', "METHOD", "Pack fills one node after another with a step's tasks; NoPack spreads them"}, &JobRequest::packsTasks, parseTaskPacking),
        verbatim({"exclude", 'x', "HOSTS", "nodes that it must not get"}, &JobRequest::excludedNodes)
            .updatedAs({"ExcNodeList", 3}, &UpdateJob::excludedNodes, WhilePendingWithRecheck),

        parsed({"geometry", 'g', "AxXxYxZ", "shape of the block, in midplanes"}, &JobRequest::geometry, parseGeometry).errorsWithoutPrefix(),
        flag({"no-rotate", 'R', "", "keep the geometry's dimensions as given"}, &JobRequest::rotate, false),
        parsed({"conn-type", 0, "TYPE", "TORUS, MESH, or one letter a dimension: TTMT"}, &JobRequest::connections, parseConnections),
        image({"mloader-image", 0, "PATH", "boot the block with this image of bluegene.conf"}, "MloaderImage"),
        image({"blrts-image", 0, "PATH", "likewise, on a BlueGene/L"}, "BlrtsImage"),
        image({"linux-image", 0, "PATH", "likewise, on a BlueGene/L"}, "LinuxImage"),
        image({"ramdisk-image", 0, "PATH", "likewise, on a BlueGene/L"}, "RamDiskImage"),
        image({"cnload-image", 0, "PATH", "likewise, on a BlueGene/P"}, "CnloadImage"),
        image({"ioload-image", 0, "PATH", "likewise, on a BlueGene/P"}, "IoloadImage"),
        verbatim({"network", 0, "LIST", "what steps need of the switch, as in us,mpi,instances=2"}, &JobRequest::network),

        verbatim({"uid", 0, "USER", "submit as this user"}, &JobRequest::user),
        verbatim({"gid", 0, "GROUP", "submit in this group"}, &JobRequest::group),
        parsed({"sim-runtime", 0, "DURATION", "how long the emulated job runs: 90, 10m, 2h"}, &JobRequest::emulatedRunTime, parseDuration),
        parsed({"sim-memory", 0, "SIZE", "the emulated job's peak memory; it runs out of memory if it has less"}, &JobRequest::emulatedMemoryMb, parseMemoryMb),
        parsed({"sim-cpu-use", 0, "PERCENT", "how busy the emulated job keeps its CPUs"}, &JobRequest::emulatedCpuPercent, parsePercentage),
        custom({"chdir", 'D', "FOLDER", "working directory"}, readWorkDirectory),
        verbatim({"output", 'o', "PATTERN", "file for output; %j is the job's id, %x its name, %A and %a an array's id and index"}, &JobRequest::outputPattern),
        verbatim({"error", 'e', "PATTERN", "file for errors, if not the same"}, &JobRequest::errorPattern),
        verbatim({"input", 'i', "PATTERN", "file to read from"}, &JobRequest::inputPattern),
        parsed({"open-mode", 0, "append|truncate", "what happens to files that exist"}, &JobRequest::appendsOutput, parseAppendMode),
        verbatim({"export", 0, "NAMES", "the variables that it gets: ALL, NONE, names, or NAME=value"}, &JobRequest::exports),
        forCommand({"quiet", 'Q', "", "print nothing"}),

        custom({"signal", 0, "[B:]SIGNAL[@SECONDS]", "signal a real job's steps, or with B: its script, 60 s or so many before its limit"}, readWarningSignal),
        parsed({"no-kill", 'k', "[off]", "go on when a node other than the batch host fails"}, &JobRequest::survivesNodeFailure, parseNoKill),
        parsed({"priority", 0, "NUMBER|TOP", "a fixed priority, if an administrator submits it; 0 holds it"}, &JobRequest::priority, parseRequestedPriority),
        verbatim({"wckey", 0, "KEY", "a label, which scontrol shows"}, &JobRequest::wckey)
            .shownAs("WCKey").updatedAs({"WCKey", 2}, &UpdateJob::wckey, Always),
        verbatim({"extra", 0, "TEXT", "likewise"}, &JobRequest::extra)
            .shownAs("Extra").updatedAs({"Extra", 3}, &UpdateJob::extra, Always),
        parsed({"mail-type", 0, "EVENTS", "likewise; no mail is sent"}, &JobRequest::mailEvents, parseMailEvents)
            .accumulates().shownAs("MailType").updatedAs({"MailType", 5}, &UpdateJob::mailEvents, Always),
        verbatim({"mail-user", 0, "ADDRESS", "likewise"}, &JobRequest::mailUser)
            .shownAs("MailUser").updatedAs({"MailUser", 5}, &UpdateJob::mailUser, Always),
        // checkOptionsForCluster() decides whether the cluster takes these three.
        forCommand({"clusters", 'M', "NAMES", "all, or a list that has this cluster's name"}).alias("cluster"),
        forCommand({"container", 0, "BUNDLE", "no effect on an emulated job; refused for a real one"}),
        verbatim({"constraints", 0, "FEATURES", "--constraint as Slurm's KNL guide spells it, where nodes have modes"}, &JobRequest::constraint)
            .opposite("constraint"),

        forCommand({"wrap", 0, "COMMAND", "submit this command instead of a script"}).sbatchOnly(),
        parsed({"array", 'a', "INDEXES", "one task for each, as in 0-15:4,20; %2 runs two at a time"}, &JobRequest::array, parseArrayOption)
            .sbatchOnly().errorsWithoutPrefix(),
        parsed({"kill-on-invalid-dep", 0, "yes|no", "cancel it if its dependency can never be met"}, &JobRequest::killOnInvalidDependency, parseYesNo)
            .sbatchOnly(),
        flag({"requeue", 0, "[MODE]", "run again after a node failure (JobRequeue's default)"}, &JobRequest::requeue).checkedBy(checkRequeueMode)
            .sbatchOnly().opposite("no-requeue").updatedAs({"Requeue", 4}, &UpdateJob::requeue, Always),
        flag({"no-requeue", 0, "", "never run again"}, &JobRequest::requeue, false).sbatchOnly().opposite("requeue"),
        forCommand({"test-only", 0, "", "say when it would start, and submit nothing"}).sbatchOnly(),
        forCommand({"wait", 'W', "", "return when the job has ended, with its exit code"}).sbatchOnly(),
        forCommand({"parsable", 0, "", "print the job id alone"}).sbatchOnly(),
        forCommand({"ignore-pbs", 0, "", "skip the script's #PBS and #BSUB lines"}).sbatchOnly(),
        forCommand({"export-file", 0, "FILE|FD", "give it the variables in this file, each ending in a NUL"}).sbatchOnly(),
        verbatim({"batch", 0, "FEATURES", "which of --constraint's features the batch host should have"}, &JobRequest::batchFeatures)
            .sbatchOnly().shownAs("BatchFeatures"),

        scontrolOnly({"Priority", 2}, &UpdateJob::priority, parseJobPriority, AffectsQueueOnly),
        scontrolOnly({"ArrayTaskThrottle", 2}, &UpdateJob::arrayThrottle, [](std::string_view text) { return parseCount(text); }, Always),

        refused("autocomplete", "WORD", "not supported: Toroid completes words only in its console"),
        refused("external", "", "not supported: Toroid has no partitions for external jobs"),
        refused("mem-update", "MARGIN@DELAY", "not supported: Toroid can't reduce the memory of a running job"),
        refused("resources", "LIST", "not supported: Toroid has no hierarchical resources"),

        ignored("bb", 0, "SPEC"),
        ignored("bbf", 0, "FILE"),
        ignored("cluster-constraint", 0, "FEATURES"),
        ignored("consolidate-segments", 0, ""),
        ignored("container-id", 0, "ID"),
        ignored("container-type", 0, "TYPE"),
        ignored("context", 0, "TEXT"),
        ignored("delay-boot", 0, "MINUTES").checkedBy(checkBootDelay),
        ignored("gpu-freq", 0, "LIST").checkedBy(checkGpuFrequency),
        ignored("oom-kill-step", 0, "[0|1]").checkedBy(checkZeroOrOne),
        ignored("resv-ports", 0, "[COUNT]").checkedBy(checkOptionalCount),
        ignored("spread-segments", 0, ""),
        ignored("stepmgr", 0, ""),
        ignored("tres-bind", 0, "LIST").checkedBy(checkTresBinding),
        ignored("acctg-freq", 0, "LIST").checkedBy(checkAccountingFrequency),
        ignored("get-user-env", 0, "[MODE]").checkedBy(checkLoginEnvironmentMode),
        ignored("gpu-bind", 0, "TYPE").checkedBy(checkGpuBinding),
        ignored("profile", 0, "TYPES").checkedBy(checkProfile),
        ignored("propagate", 0, "[LIMITS]").checkedBy(checkPropagatedLimits),
        ignored("verbose", 'v', ""),
        ignored("wait-all-nodes", 0, "0|1").checkedBy(checkZeroOrOne),
    };
    // clang-format on
}

} // namespace
} // namespace toroid::option_rows

namespace toroid {

std::span<const JobOption> jobOptionTable()
{
    static const auto table = option_rows::allRows();
    return table;
}

} // namespace toroid
