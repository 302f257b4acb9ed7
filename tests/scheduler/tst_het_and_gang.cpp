// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "config/slurm_conf.h"
#include "history/codec/codec.h"
#include "studies/fork.h"
#include "support/fixtures.h"
#include "support/journal_audit.h"
#include "support/qt_test.h"

namespace toroid::testing::het_and_gang_test {

using namespace std::chrono_literals;

namespace {

constexpr std::string_view machine = R"(SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=100
Licenses=lic:3
PreemptType=preempt/partition_prio
SchedulerTimeSlice=40
NodeName=n[1-4] CPUs=4 RealMemory=1000
NodeName=g[1-2] CPUs=4 RealMemory=1000
PartitionName=main Nodes=n[1-4] Default=YES
PartitionName=gang Nodes=g[1-2] OverSubscribe=FORCE:3
PartitionName=urgent Nodes=n1,g1 PriorityTier=2
)";

std::string randomCommand(Random& random, const ClusterState& state)
{
    const auto anyOf = [&](const Words& choices) { return choices[random.below(static_cast<int>(choices.size()))]; };
    const auto size = [&] {
        return anyOf({" -c 1", " -c 3", " -N 2", " --exclusive", " -w n2", " -L lic:1", " -p gang -c 4",
                      " -p gang -c 2", " -p gang -N 2 -n 4"});
    };
    const auto job = std::to_string(std::max(1, static_cast<int>(state.lastJobId) - random.below(8)));
    const int kind = random.below(20);
    if (kind < 8)
        return "advance " + anyOf({"7", "60", "200"});
    if (kind < 11)
        return anyOf({"scancel " + job, "scontrol hold " + job, "scontrol requeue " + job, "scontrol suspend " + job,
                      "scontrol resume " + job, "scontrol release " + job, "sbatch -p urgent -c 3 -t 2 --wrap a",
                      "scontrol update NodeName=n3,g2 State=DOWN Reason=test",
                      "scontrol update NodeName=ALL State=IDLE"});
    auto line = fmt::format("sbatch -t {}", random.between(2, 8));
    line += size();
    line += random.oneIn(4) ? anyOf({" --deadline=now+500", " --deadline=now+200 --time-min=1"}) : "";
    for (int count = random.oneIn(2) ? random.between(1, 2) : 0; count > 0; --count)
        line += " :" + size();
    return line + fmt::format(" --wrap 'sleep {}'", 20 * random.between(1, 20));
}

std::unique_ptr<EmulatedBackend> clusterAfterRandomWork(int seed)
{
    constexpr std::array policiesInTurn{Policy::Slurm, Policy::Fcfs, Policy::Easy, Policy::Conservative};
    const auto conf =
        std::string(machine) + (seed % 3 == 0 ? "PreemptMode=REQUEUE,GANG\n" : "PreemptMode=SUSPEND,GANG\n");
    auto cluster =
        must(EmulatedBackend::create({configOf(conf, policiesInTurn[seed % policiesInTurn.size()]), newYear}));
    Random random(seed);
    for (int step = 0; step < 150; ++step)
        runLine(*cluster, randomCommand(random, cluster->state()));
    must(cluster->commit());
    return cluster;
}

/// Checks the state whenever the clock moves on, with its own sums and its own count of each job's running time.
class TurnAuditor : public Auditor {
public:
    void onEvent(const Event& event) override
    {
        if (m_state.config && event.time > m_state.now) {
            checkComponents();
            checkNodes(event.time - m_state.now);
        }
        if (const auto* ended = std::get_if<JobEnded>(&event.fact))
            checkEnd(*ended);
        apply(m_state, event);
        if (const auto* started = std::get_if<JobStarted>(&event.fact)) {
            const auto& job = m_state.job(started->id);
            m_runningTime[job.id] = {};
            if (job.request->deadline && m_state.now + job.terms.timeLimit > *job.request->deadline)
                report(job, "starts too late for its deadline");
        }
    }

private:
    void checkEnd(const JobEnded& ended)
    {
        const auto& job = m_state.job(ended.id);
        countCase("missed deadline", ended.state == JobState::Deadline);
        if (ended.state == JobState::Completed
            && m_runningTime[job.id] != job.request->emulatedRunTime.value_or(job.terms.timeLimit))
            report(job, "completes after the wrong running time");
        if (ended.state == JobState::Timeout && m_runningTime[job.id] != job.terms.timeLimit)
            report(job, "times out after the wrong running time");
    }

    void checkComponents()
    {
        for (const auto* job : m_state.jobs.all()) {
            const auto& component = job->request->hetComponent;
            if (!component || component->offset == 0 || job->isFinished())
                continue;
            const auto& leader = m_state.job(job->id - component->offset);
            countCase("running component", job->isRunning());
            if (job->state != leader.state || job->started != leader.started)
                report(*job, "doesn't follow its leader");
            if (job->allocation.resources.nodes.intersects(leader.allocation.resources.nodes))
                report(*job, "shares a node with its leader");
            if (job->planned && leader.planned && job->planned->time != leader.planned->time)
                report(*job, "is planned apart from its leader");
        }
    }

    void checkNodes(Seconds length)
    {
        std::map<int, std::pair<int, std::int64_t>> cpusAndMemory;
        std::int64_t licences = 0;
        bool someJobWaitsForSlice = false;
        for (const auto* job : m_state.jobs.all()) {
            if (!job->isRunning() && !job->waitsForTimeSlice)
                continue;
            m_runningTime[job->id] += job->isRunning() ? length : 0s;
            someJobWaitsForSlice = someJobWaitsForSlice || job->waitsForTimeSlice;
            licences += job->request->licences["lic"];
            for (const auto& share : job->allocation.resources.shares) {
                const bool countsCpus = job->isRunning() && !job->request->hetComponent;
                cpusAndMemory[share.node].first += countsCpus ? share.cpus + share.oversubscribedCpus : 0;
                cpusAndMemory[share.node].second += share.memoryMb;
            }
        }
        countCase("time slice", someJobWaitsForSlice);
        if (someJobWaitsForSlice != m_state.timers.timeSlice.has_value())
            report("the timer for time slices doesn't match the jobs");
        for (const auto& [node, used] : cpusAndMemory) {
            if (used.first > 4 || used.second > 1000 || licences > 3)
                report(fmt::format("node {} or the licences are overused", node));
        }
    }

    std::map<JobId, Seconds> m_runningTime;
};

} // namespace

class HetAndGangTest : public QObject {
    Q_OBJECT

private slots:
    void randomWorkKeepsTheRules()
    {
        std::map<std::string, int> seen;
        for (int seed = 0; seed < std::max(8, parseCount(environment("TOROID_SEEDS")).value_or(0)); ++seed) {
            const auto journal = journalOf(clusterAfterRandomWork(seed)->history());
            const auto audit = TurnAuditor().run(journal);
            QCOMPARE(audit.faults, "");
            for (const auto& [kind, count] : audit.seen)
                seen[kind] += count;
            const CachesOffScope cachesOff;
            QVERIFY(journalBytes(journalOf(clusterAfterRandomWork(seed)->history())) == journalBytes(journal));
        }
        for (const auto* kind : {"missed deadline", "running component", "time slice"})
            QVERIFY2(seen[kind] > 5, kind);
    }

    void aForkRepeatsTheFuture()
    {
        const Scratch scratch;
        const auto source = clusterAfterRandomWork(4);
        const auto point = must(ForkPoint::of(source->history(), newYear + 20min, ForkPoint::Future::Kept));
        must(makeFork(*point, {{}, scratch.path("fork.toroid"), source->state().now}));
        QVERIFY(codec::encode(must(openBackend(scratch.path("fork.toroid")))->state())
                == codec::encode(source->state()));
    }

    void aQosCanGoWithoutPlannedStarts_data()
    {
        QTest::addColumn<bool>("noReserve");
        QTest::addColumn<int>("threshold");
        QTest::addColumn<bool>("isPlanned");
        QTest::newRow("plain") << false << 0 << true;
        QTest::newRow("NoReserve") << true << 0 << false;
        QTest::newRow("below MinPrioThreshold") << false << 101 << false;
        QTest::newRow("at MinPrioThreshold") << false << 100 << true;
    }

    void aQosCanGoWithoutPlannedStarts()
    {
        QFETCH(const bool, noReserve);
        QFETCH(const int, threshold);
        QFETCH(const bool, isPlanned);
        auto config = std::make_shared<ClusterConfig>(
            *must(loadConfig(std::vector<ConfigFile>{
                      {"/c/slurm.conf", "AccountingStorageEnforce=limits,qos\nNodeName=n[1-2]\nPartitionName=main "
                                        "Nodes=ALL Default=YES\n"},
                      {"/c/toroid.conf", "Accounts=accounts.cfg\n"},
                      {"/c/accounts.cfg",
                       "QOS - 'normal'\nCluster - 'cluster':QOS='normal':DefaultQOS='normal'\nParent - 'root'\n"
                       "Account - 'a'\nParent - 'a'\nUser - 'admin':DefaultAccount='a'\n"}}))
                 .config);
        config->accounting.qos.front().flags.noReserve = noReserve;
        config->accounting.qos.front().limits.minPriorityToPlan = threshold;
        const auto cluster = must(EmulatedBackend::create({config, newYear}));
        for (const auto* line : {"sbatch --exclusive -t 10 --wrap a", "sbatch -N 2 --exclusive -t 10 --wrap a",
                                 "scontrol update JobId=2 Priority=100", "sbatch -H -t 60 --wrap a",
                                 "scontrol update JobId=3 Priority=50", "scontrol release 3", "advance 30"})
            outputOf(*cluster, line);
        QCOMPARE(cluster->state().job(2).planned.has_value(), isPlanned);
        QCOMPARE(cluster->state().job(3).isRunning(), !isPlanned);
    }
};

TOROID_TEST(HetAndGangTest)

} // namespace toroid::testing::het_and_gang_test

#include "tst_het_and_gang.moc"
