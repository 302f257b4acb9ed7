// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "forecast/impact.h"
#include "support/fixtures.h"
#include "support/journal_audit.h"
#include "support/qt_test.h"

namespace toroid::testing::scheduler_tables_test {
namespace {

/// There are more nodes than one block of the room index holds, and their kinds differ in every way that matters.
constexpr std::string_view machine = R"(SelectType=select/cons_tres
DefMemPerCPU=1000
GresTypes=gpu,scratch
Licenses=matlab:4,octave:2
AccountingStorageTRES=gres/gpu
NodeName=c[01-10] Sockets=2 CoresPerSocket=4 RealMemory=16384 Features=intel,ib
NodeName=d[1-4] Sockets=2 CoresPerSocket=6 RealMemory=12000 Features=intel Gres=scratch:100
NodeName=t[1-3] Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=8192 Features=intel Weight=2
NodeName=g[1-3] Sockets=2 CoresPerSocket=4 RealMemory=32768 Features=amd Gres=gpu:a100:2,gpu:v100:1 Weight=3
PartitionName=main Nodes=ALL Default=YES
)";

constexpr std::string_view gres = R"(NodeName=g[1-3] Name=gpu Type=a100 File=/dev/nvidia[0-1] Cores=0-3
NodeName=g[1-3] Name=gpu Type=v100 File=/dev/nvidia2 Cores=4-7
NodeName=d[1-4] Name=scratch Count=100
)";

constexpr std::string_view switches = R"(SwitchName=a Nodes=c[01-05]
SwitchName=b Nodes=c[06-10]
SwitchName=e Nodes=d[1-4],t[1-3]
SwitchName=f Nodes=g[1-3]
SwitchName=top Switches=a,b,e,f
)";

constexpr std::string_view accounts =
    R"(QOS - 'normal':MaxTRESPerUser=cpu=70,gres/gpu=4:MaxSubmitJobsPerUser=40:MaxJobsAccruePerUser=4:MaxTRESPerAccount=node=12
QOS - 'urgent':Priority=10:Preempt='normal,spare':MaxJobsPerUser=2:UsageFactor=1.5:GrpTRESMins=cpu=700
QOS - 'spare':GraceTime=45:PreemptExemptTime=1:MaxTRESPerUser=node=2:UsageThreshold=0.3:Flags=EnforceUsageThreshold
QOS - 'side':GrpTRES=cpu=60,node=9
Cluster - 'cluster':QOS='normal,urgent,spare':DefaultQOS='normal'
Parent - 'root'
Account - 'physics':Fairshare=3:GrpTRES=mem=150G
Account - 'biology':Fairshare=1:GrpJobs=25:GrpTRESRunMins=cpu=600
Parent - 'physics'
Account - 'optics':Fairshare=parent
User - 'u0':DefaultAccount='physics':MaxTRESPerJob=cpu=30
User - 'u1':DefaultAccount='physics':MaxWallDurationPerJob=18
Parent - 'optics'
User - 'u2':DefaultAccount='optics'
User - 'u3':DefaultAccount='optics':Fairshare=2:GrpWall=150
Parent - 'biology'
User - 'u4':DefaultAccount='biology'
User - 'u5':DefaultAccount='biology':MaxJobs=6
)";

/// Makes a site, and commands for it, from one seed.
class RandomSite {
public:
    explicit RandomSite(int seed)
        : m_random(seed)
        , m_seed(seed)
    {
    }

    /// The settings that take turns with the seed are all covered by a few seeds.
    std::shared_ptr<const ClusterConfig> config()
    {
        std::string conf(machine);
        conf += inTurn({"SelectTypeParameters=CR_Core_Memory\n", "SelectTypeParameters=CR_Core_Memory,CR_LLN\n",
                        "SelectTypeParameters=CR_Core_Memory\n", "SelectTypeParameters=CR_CPU\n",
                        "SelectTypeParameters=CR_Socket_Memory\n"});
        conf += inTurn({"", "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\n", "",
                        "PreemptType=preempt/partition_prio\nPreemptMode=SUSPEND,GANG\n", "",
                        "PreemptType=preempt/qos\nPreemptMode=CANCEL\n", ""});
        conf += inTurn({"AccountingStorageEnforce=limits,qos\n", "AccountingStorageEnforce=safe,qos\n", ""});
        conf += inTurn({"", "PriorityFlags=NO_FAIR_TREE\n", "", ""});
        conf += "PriorityType=priority/multifactor PriorityWeightAge=1000 PriorityWeightFairshare=20000 "
                "PriorityWeightQOS=3000 PriorityMaxAge=60 TopologyPlugin=topology/tree\n";
        conf += "PriorityDecayHalfLife=" + anyOf({"0", "120", "7-0"});
        conf += "\nOverTimeLimit=" + anyOf({"0", "0", "2"});
        conf += "\nPartitionName=side Nodes=c[07-10],d[1-4],g[1-3] PriorityTier=2" + anyOf({"", " QOS=side"});
        conf += "\nPriorityCalcPeriod=" + anyOf({"1", "5"});
        conf += "\nPartitionName=crowded Nodes=c[01-02],t1 OverSubscribe=" + anyOf({"NO", "YES:2", "FORCE:2"});
        conf += "\nSchedulerParameters=bf_window=" + anyOf({"20", "1440"});
        conf += anyOf({",bf_resolution=1", ",bf_resolution=300"});
        conf += anyOf({"", ",bf_max_job_test=8", ",bf_max_job_user=4"});
        conf += anyOf({"", ",default_queue_depth=5", ",partition_job_depth=3"});
        conf +=
            inTurn({",bf_licenses", ",bf_busy_nodes,bf_max_job_array_resv=2,bf_hetjob_prio=avg",
                    ",bf_licenses,bf_one_resv_per_job,bf_max_job_user_part=3", ",assoc_limit_stop,bf_max_job_assoc=5",
                    ",bf_job_part_count_reserve=3,bf_min_prio_reserve=9000,bf_hetjob_immediate", ""});
        conf += inTurn({"", "", "\nSuspendTime=60 SuspendProgram=off ResumeProgram=on SuspendRate=5 ResumeRate=8"});
        conf += inTurn({"", "\nResvOverRun=3 CompleteWait=5"});
        const std::vector<ConfigFile> files{
            {"/c/slurm.conf", conf + '\n'},
            {"/c/gres.conf", std::string(gres)},
            {"/c/topology.conf", std::string(switches)},
            {"/c/toroid.conf", "Accounts=accounts.cfg\n" + inTurn({"", "", "", "EpilogTime=0:20\n"})},
            {"/c/accounts.cfg", std::string(accounts)}};
        auto loaded = std::make_shared<ClusterConfig>(*must(loadConfig(files)).config);
        constexpr std::array policiesInTurn{Policy::Slurm, Policy::Slurm,        Policy::Slurm, Policy::Easy,
                                            Policy::Slurm, Policy::Conservative, Policy::Slurm, Policy::Slurm};
        loaded->scheduler.policy = policiesInTurn[m_seed % policiesInTurn.size()];
        return loaded;
    }

    std::string command(const ClusterState& state)
    {
        m_job = std::to_string(std::max(1, static_cast<int>(state.lastJobId) - m_random.below(12)));
        m_node = state.config->nodes[m_random.below(state.config->nodes.count())].name;
        const int kind = m_random.below(20);
        return kind < 11 ? submission() : kind < 13 ? change() : "advance " + anyOf({"7", "30", "30", "60", "90"});
    }

    std::string submission()
    {
        const int minutes = m_random.between(1, 20);
        const auto nodes = upTo(4);
        auto line = fmt::format("sbatch -t {} --uid=u{} -p ", minutes, m_random.below(6));
        line += anyOf({"main", "main", "side", "crowded", "main,side", "main -q urgent", "main -q spare",
                       "main -q spare,urgent"});
        line += m_random.oneIn(2)
                    ? " -c " + upTo(8)
                    : anyOf({" -N " + nodes, " -n " + upTo(30), " -N 1 -n " + upTo(10), " -N 2-4", " -N 2 -n 12",
                             " --ntasks-per-node=3 -N " + nodes, " --exclusive -N " + nodes, " -N 3 --switches=1@2",
                             " -N 1,3 --contiguous", " --spread-job -n 5", " --exclusive=user --prefer=amd"});
        line += sometimes({"--mem=" + upTo(12) + 'G', "--mem-per-cpu=" + upTo(3000)});
        line += sometimes({"--gres=gpu:" + upTo(3), "--gres=gpu:a100:1", "--gpus=" + upTo(4), "--gres=scratch:40",
                           "--gpus=2 --mem-per-gpu=9G", "--gres=gpu:1 --gres-flags=enforce-binding",
                           "--ntasks-per-socket=2", "-L matlab:" + upTo(3), "-L 'matlab:2|octave'", "-C intel",
                           "-C '[intel|amd]'", "-s", "-w " + m_node, "-x " + m_node});
        line += sometimes({"-a 1-" + upTo(9), "-a 1-" + upTo(9) + "%2", "--time-min=1", "--begin=now+120",
                           "--reservation=r" + upTo(2), "--reservation=r2,r1", "--deadline=now+1500",
                           "--deadline=now+400 --time-min=1", ": -n " + upTo(12),
                           ": -p side --gres=gpu:1 -L matlab:2 : -N " + upTo(2)});
        const auto type = anyOf({"afterok", "afterany", "afternotok", "after", "aftercorr"});
        line += sometimes({fmt::format("-d {}:{}", type, m_job), "-d singleton -J n" + upTo(2), "-J n" + upTo(2)});
        const int seconds = 30 * m_random.below(2 * minutes + 4);
        return line + fmt::format(" --wrap 'sleep {}; exit {}'", seconds, m_random.oneIn(7) ? 1 : 0);
    }

private:
    [[nodiscard]] std::string inTurn(const Words& choices) const { return choices[m_seed % choices.size()]; }
    std::string anyOf(const Words& choices) { return choices[m_random.below(static_cast<int>(choices.size()))]; }
    std::string sometimes(const Words& choices) { return m_random.oneIn(2) ? ' ' + anyOf(choices) : ""; }
    std::string upTo(int highest) { return std::to_string(m_random.between(1, highest)); }

    std::string change()
    {
        if (m_random.oneIn(4)) {
            const auto line = "scontrol create reservation Users=u0,u1,u4 Duration=30 ReservationName=r" + upTo(2);
            return line
                   + anyOf({" StartTime=now NodeCnt=4 Flags=IGNORE_JOBS", " StartTime=now+600 NodeCnt=3 Flags=DAILY",
                            " StartTime=now+900 Nodes=ALL Flags=MAINT,IGNORE_JOBS",
                            " StartTime=now NodeCnt=3 Flags=IGNORE_JOBS,MAGNETIC",
                            " StartTime=now+300 NodeCnt=2 Flags=IGNORE_JOBS,FLEX",
                            " StartTime=now CoreCnt=6 Licenses=matlab Flags=IGNORE_JOBS"});
        }
        return anyOf(
            {"scancel " + m_job, "scancel " + m_job + "_3", "scontrol hold " + m_job + "_2", "scancel " + m_job + "+1",
             "scontrol hold " + m_job + "+1", "scontrol release " + m_job, "scontrol requeue " + m_job,
             "scontrol suspend " + m_job, "scontrol resume " + m_job, "scontrol update JobId=" + m_job + " TimeLimit=9",
             "scontrol update JobId=" + m_job + "_4 Nice=50", "scontrol update JobId=" + m_job + " ArrayTaskThrottle=1",
             "scontrol update NodeName=" + m_node + " State=DRAIN Reason=test",
             "scontrol update NodeName=ALL State=IDLE", "scontrol update PartitionName=side MaxTime=15",
             "sacctmgr -i modify qos urgent set RawUsage=0", "scontrol reboot " + m_node});
    }

    Random m_random;
    int m_seed;
    std::string m_job = "1";
    std::string m_node = "c01";
};

std::vector<Event> journalOfSite(int seed)
{
    RandomSite site(seed);
    const auto cluster = must(EmulatedBackend::create({site.config(), newYear}));
    for (int step = 0; step < 250; ++step)
        runLine(*cluster, site.command(cluster->state()));
    // Maintenance may have kept the whole machine idle for most of that time.
    runLine(*cluster, "advance 20m");
    must(cluster->commit());
    return journalOf(cluster->history());
}

template <class Kind>
std::ptrdiff_t countOf(const std::vector<Event>& journal)
{
    return std::ranges::count_if(journal, [](const Event& event) { return std::holds_alternative<Kind>(event.fact); });
}

} // namespace

/// Without caches, the scheduler builds its tables afresh after every event, searches a Plan and not a NodePlan, treats
/// each task of an array alone, and adds up all usage for each priority.
class SchedulerTablesTest : public QObject {
    Q_OBJECT

private slots:
    void keptTablesChangeNothing_data()
    {
        QTest::addColumn<int>("seed");
        const int seeds = std::max(14, parseCount(environment("TOROID_SEEDS")).value_or(0));
        for (int seed = 0; seed < seeds; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void keptTablesChangeNothing()
    {
        QFETCH(const int, seed);
        const auto withTables = journalOfSite(seed);
        const CachesOffScope cachesOff;
        QVERIFY(journalBytes(journalOfSite(seed)) == journalBytes(withTables));
        QVERIFY(countOf<JobStarted>(withTables) > 30);
        QVERIFY(countOf<JobPlanned>(withTables) > 0);
        QVERIFY(countOf<DependenciesChanged>(withTables) > 0);
    }

    /// The two simulations run on a thread each, and may be stopped at any point.
    void aStoppedPreviewOfNoChangeShiftsNoJob()
    {
        RandomSite site(0);
        const auto cluster = must(EmulatedBackend::create({site.config(), newYear}));
        for (int job = 0; job < 200; ++job)
            runLine(*cluster, site.submission());
        const auto& state = cluster->state();
        QVERIFY(state.index.queue.size() > 50);
        for (const int allowedSteps : {0, 1, 2, 5, 10, 20, 50, 100}) {
            int steps = 0;
            const auto impact = impactOf(state, state, [&] { return steps++ < allowedSteps; });
            QCOMPARE(impact.delays.size() + impact.gains.size(), 0U);
        }
    }
};

TOROID_TEST(SchedulerTablesTest)

} // namespace toroid::testing::scheduler_tables_test

#include "tst_scheduler_tables.moc"
