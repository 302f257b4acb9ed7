// SPDX-License-Identifier: GPL-3.0-only
#include "support/qt_test.h"

namespace toroid::testing::report_names_test {
namespace {

// The names that Slurm 24.11 and 26.05 document.
constexpr std::string_view squeueOptionNames =
    "--account --all --array --clusters --expand-patterns --federation --Format --format "
    "--help --hide --iterate --jobs --json --licenses --local --long --me --name --noconvert --nodelist "
    "--noheader --notme --only-job-state --partition --priority --qos --reservation --running-over "
    "--running-under --sibling --sort --start --states --steps --usage --user --verbose --version --yaml "
    "-A -a -h -i -j -L -l -M -n -O -o -P -p -q -R -r -S -s -t -u -V -v -w";
constexpr std::string_view sinfoOptionNames =
    "--all --clusters --dead --exact --federation --Format --format --future --help --hide --iterate "
    "--json --list-reasons --local --long --noconvert --Node --nodes --noheader --partition --reservation "
    "--responding --sort --states --summarize --usage --verbose --version --yaml -a -d -e -F -h -i -l -M "
    "-N -n -O -o -p -R -r -S -s -T -t -V -v";
constexpr std::string_view sacctOptionNames =
    "--accounts --allclusters --allocations --allusers --array --associations --batch-script --brief "
    "--clusters --completion --constraints --delimiter --duplicates --endtime --env-vars "
    "--expand-patterns --federation --file --flags --format --gid --group --help --helpformat --jobs "
    "--json --local --long --name --ncpus --nnodes --noconvert --nodelist --noheader --parsable "
    "--parsable2 --partition --qos --reason --starttime --state --timelimit-max --timelimit-min "
    "--truncate --uid --units --usage --use-local-uid --user --verbose --version --wckeys --whole-hetjob "
    "--yaml -A -a -B -b -C -c -D -E -e -F -f -g -h -I -i -j -K -k -L -l -M -N -n -o -P -p -q -R -r -S -s "
    "-T -u -V -v -W -X -x";

constexpr std::string_view squeueLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZacdefghijklmnopqrstuvwxyz";
constexpr std::string_view sinfoLetters = "ABCDEFGHILMNOPRSTUVXYZabcdefghilmnoprstuvwz";
constexpr std::string_view squeueFieldNames =
    "Account AccrueTime admin_comment AllocNodes AllocSID ArrayJobID ArrayTaskID AssocID BatchFlag "
    "BatchHost BoardsPerNode BurstBuffer BurstBufferState Cluster ClusterFeature Command Comment "
    "Contiguous Container ContainerID ContainerType Cores CoreSpec cpus-per-task cpus-per-tres CronJob "
    "Deadline DelayBoot Dependency DerivedEC EligibleTime EndTime Exclusive ExcNodes exit_code Feature "
    "GroupID GroupName HetJobID HetJobIDSet HetJobOffset JobArrayID JobID LastSchedEval Licenses "
    "LicensesAlloc MaxCPUs MaxNodes MCSLabel mem-per-tres MinCpus MinMemory MinTime MinTmpDisk Name "
    "Network Nice NodeList NTPerBoard NTPerCore NTPerNode NTPerSocket NumCPUs NumNodes NumTasks Origin "
    "OriginRaw OverSubscribe Partition PendingTime PreemptTime Prefer Priority PriorityLong Profile QOS "
    "Reason ReasonList Reboot ReqNodes ReqSwitch Requeue Reservation ResizeTime RestartCnt SchedNodes SCT "
    "SegmentSize SiblingsActive SiblingsActiveRaw SiblingsViable SiblingsViableRaw Sluid Sockets "
    "SPerBoard StartTime State StateCompact STDERR STDIN STDOUT SubmitTime system_comment Threads "
    "TimeLeft TimeLimit TimeUsed tres-alloc tres-bind tres-freq tres-per-job tres-per-node "
    "tres-per-socket tres-per-task UserID UserName Wait4Switch WCKey WorkDir";
constexpr std::string_view stepFieldNames = "CPUFreq Nodes ResvPort StepID StepName StepState tres-per-step";
constexpr std::string_view sinfoFieldNames =
    "All AllocMem AllocNodes Available Cluster Comment Cores CPUs CPUsLoad CPUsState DefaultTime Disk "
    "Extra Features features_act FreeMem Gres GresUsed Groups MaxCPUsPerNode Memory NodeAddr NodeAI "
    "NodeAIOT NodeHost NodeList Nodes OverSubscribe Partition PartitionName Port PreemptMode "
    "PriorityJobFactor Reason Root Size SocketCoreThread Sockets StateCompact StateLong StateComplete "
    "Threads Time TimeStamp User UserLong Version Weight";
constexpr std::string_view sacctFieldNames =
    "Account AdminComment AllocCPUS AllocNodes AllocTRES AssocID AveCPU AveCPUFreq AveDiskRead "
    "AveDiskWrite AvePages AveRSS AveVMSize BlockID Cluster Comment Constraints ConsumedEnergy "
    "ConsumedEnergyRaw Container CPUTime CPUTimeRAW DBIndex DerivedExitCode Elapsed ElapsedRaw Eligible "
    "End Exclusive ExitCode Extra FailedNode Flags GID Group JobID JobIDRaw JobName Layout Licenses "
    "MaxDiskRead MaxDiskReadNode MaxDiskReadTask MaxDiskWrite MaxDiskWriteNode MaxDiskWriteTask MaxPages "
    "MaxPagesNode MaxPagesTask MaxRSS MaxRSSNode MaxRSSTask MaxVMSize MaxVMSizeNode MaxVMSizeTask "
    "McsLabel MinCPU MinCPUNode MinCPUTask NCPUS NNodes NodeList NTasks OriginalSLUID OverSubscribe "
    "Partition Planned PlannedCPU PlannedCPURAW Priority QOS QOSRAW QOSREQ Reason ReqCPUFreq "
    "ReqCPUFreqGov ReqCPUFreqMax ReqCPUFreqMin ReqCPUS ReqMem ReqNodes ReqTRES Reservation ReservationId "
    "ReqReservation Restarts SegmentSize SLUID Start State StdErr StdIn StdOut Submit SubmitLine "
    "Suspended SystemComment SystemCPU Timelimit TimelimitRaw TotalCPU TRESUsageInAve TRESUsageInMax "
    "TRESUsageInMaxNode TRESUsageInMaxTask TRESUsageInMin TRESUsageInMinNode TRESUsageInMinTask "
    "TRESUsageInTot TRESUsageOutAve TRESUsageOutMax TRESUsageOutMaxNode TRESUsageOutMaxTask "
    "TRESUsageOutMin TRESUsageOutMinNode TRESUsageOutMinTask TRESUsageOutTot UID User UserCPU WCKey "
    "WCKeyID WorkDir";

/// A cluster with a running, a waiting and a finished job.
std::unique_ptr<EmulatedBackend> busyCluster()
{
    auto cluster = must(EmulatedBackend::create(
        {configOf("NodeName=n[1-2] CPUs=4\nPartitionName=main Nodes=ALL Default=YES\n"), newYear}));
    for (const auto* line :
         {"sbatch --wrap 'exit 1'", "sbatch --wrap 'sleep 99'", "sbatch -H -a 1-3 --wrap a", "advance 5"})
        outputOf(*cluster, line);
    return cluster;
}

} // namespace

/// Scripts depend on the names of options and fields, so none of Slurm's may be unknown. The scenarios test what they
/// do.
class ReportNamesTest : public QObject {
    Q_OBJECT

private slots:
    void everyOptionIsKnown()
    {
        for (const auto& [command, names] :
             {std::pair("squeue", squeueOptionNames), std::pair("sinfo", sinfoOptionNames),
              std::pair("sacct", sacctOptionNames)}) {
            const auto& program = *findProgram(command);
            for (const auto name : split(names, ' ')) {
                // The second word is the value of an option that needs one, and otherwise an operand.
                const auto options = parseArguments(program, Words{std::string(name), "1"});
                QVERIFY2(options.has_value(), fmt::format("{} {}: {}", command, name, errorOf(options)).c_str());
            }
        }
    }

    void everyFieldPrints()
    {
        const auto cluster = busyCluster();
        Words lines;
        for (const auto& [command, names] :
             {std::pair("squeue -t all -O", squeueFieldNames), std::pair("squeue -s -O", stepFieldNames),
              std::pair("sinfo -O", sinfoFieldNames),
              std::pair("sinfo -t down -O partition,", sinfoFieldNames.substr(4)),
              std::pair("sacct -o", sacctFieldNames)}) {
            for (const auto name : split(names, ' '))
                lines.push_back(fmt::format("{}{}", command, name));
        }
        for (const auto& [command, letters] : {std::pair("squeue", squeueLetters), std::pair("sinfo", sinfoLetters)}) {
            for (const char letter : letters)
                lines.push_back(fmt::format("{0} -o %{1} -S -{1}", command, letter));
        }
        for (const auto& line : lines) {
            const auto result = runLine(*cluster, line);
            QVERIFY2(result.succeeded && std::ranges::count(result.output, '\n') >= 2,
                     (line + result.messages).c_str());
        }
    }

    void slurmCommandsTellTheirVersion()
    {
        const auto cluster = busyCluster();
        for (const std::string command : {"sacct", "salloc", "sbatch", "scancel", "scontrol", "sdiag", "sinfo", "smap",
                                          "sprio", "squeue", "srun", "sshare"}) {
            QCOMPARE(outputOf(*cluster, command + " --version"), "slurm 26.05.0\n");
            QCOMPARE(outputOf(*cluster, command + " -V"), "slurm 26.05.0\n");
            QVERIFY(outputOf(*cluster, command + " --usage").starts_with("Usage: " + command));
            QVERIFY(!needsCluster({command, "--version"}));
        }
        QCOMPARE(outputOf(*cluster, "scontrol version"), "slurm 26.05.0\n");
        QCOMPARE(outputOf(*cluster, "sacct -X --help"), outputOf(*cluster, "sacct -h"));
        QVERIFY(!runLine(*cluster, "advance --version").succeeded);
        QVERIFY(needsCluster({"srun", "hostname", "--version"}));
    }
};

TOROID_TEST(ReportNamesTest)

} // namespace toroid::testing::report_names_test

#include "tst_report_names.moc"
