// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "forecast/explanation.h"
#include "history/codec/codec.h"
#include "history/file/replay.h"
#include "scheduler/passes/scheduler.h"
#include "scheduler/plan/demand.h"
#include "scheduler/tables/scheduler_tables.h"
#include "slurmtext/time_text.h"
#include "support/journal_audit.h"
#include "support/qt_test.h"
#include "support/random_commands.h"
#include "support/schedule_checker.h"

namespace toroid::testing::properties_test {

namespace {

constexpr int steps = 500;
constexpr auto allPolicies = {Policy::Fcfs, Policy::Easy, Policy::Conservative, Policy::Slurm};

struct Machine {
    std::string name;
    std::string slurmConf;
    std::string blueGeneLines;
    std::optional<checker::Shape> shape;
    /// If there are files, they are the whole configuration.
    std::vector<ConfigFile> files;
};

std::vector<Machine> machines()
{
    const std::string main = "PartitionName=main Nodes=ALL Default=YES\n";
    return {
        {"flat", "NodeName=n[1-12] CPUs=8 RealMemory=16384\n" + main},
        {"mixed", "NodeName=thin[1-5] CPUs=4 RealMemory=8192\nNodeName=wide[1-3] CPUs=16 RealMemory=2048 Weight=2\n"
                  "NodeName=fat[08-11] CPUs=8 RealMemory=16384 Weight=3\n"
                      + main + "PartitionName=side Nodes=thin[4-5],fat[08-11] PriorityTier=2\n"},
        {"torus", torusConf("bgq[0000x0133]"), "", checker::Shape{1, 2, 4, 4}},
        {"long-torus", torusConf("bgq[0000x0025]") + "PartitionName=side Nodes=bgq[0001x0014]\n", "DenyPassthrough=Y\n",
         checker::Shape{1, 1, 3, 6}},
    };
}

struct Case {
    Machine machine;
    Policy policy = Policy::Slurm;
    int seed = 0;

    [[nodiscard]] std::unique_ptr<EmulatedBackend> create(const std::string& path = {}) const
    {
        auto config = std::make_shared<ClusterConfig>(
            machine.files.empty() ? *configOf(machine.slurmConf, policy, dynamicLayout + machine.blueGeneLines)
                                  : *must(loadConfig(machine.files)).config);
        config->scheduler.policy = policy;
        return must(EmulatedBackend::create({config, newYear}, path));
    }

    /// Runs random commands, and calls `afterEach(line)` after each.
    void play(EmulatedBackend& cluster, Disruptions disruptions,
              const std::function<void(const std::string&)>& afterEach = {}) const
    {
        Random random(seed);
        for (int step = 0; step < steps; ++step) {
            const auto line = randomCommand(random, cluster.state(), disruptions);
            runLine(cluster, line);
            must(cluster.commit());
            if (afterEach)
                afterEach(line);
        }
    }
};

/// TOROID_SEEDS sets the number of seeds, for a longer search.
void addRows(const Machine& machine, Policy policy)
{
    const int seeds = parseCount(environment("TOROID_SEEDS")).value_or(2);
    for (int seed = 1; seed <= seeds; ++seed) {
        const auto name = fmt::format("{}/{}/{}", machine.name, keywordFor(policies, policy), seed);
        QTest::newRow(name.c_str()) << Case{machine, policy, seed};
    }
}

void addCases(std::initializer_list<Policy> chosen = allPolicies)
{
    QTest::addColumn<Case>("run");
    for (const auto& machine : machines()) {
        for (const auto policy : chosen)
            addRows(machine, policy);
    }
}

void addSharedRows()
{
    for (const auto& [name, files] : sharedClusters())
        addRows({.name = name, .files = files}, Policy::Slurm);
}

void addAllCases()
{
    addCases();
    addSharedRows();
}

Machine plainSharedMachine()
{
    const auto cluster = sharedClusters().front();
    return {.name = cluster.name, .files = cluster.files};
}

bool same(const ClusterState& left, const ClusterState& right)
{
    return codec::encode(left) == codec::encode(right) && left.index == right.index;
}

/// Lists the jobs that started while held, before their begin time, or on nodes that they may not use.
std::string wrongStarts(const std::vector<Event>& journal)
{
    std::string faults;
    ClusterState state;
    for (const auto& event : journal) {
        if (const auto* start = std::get_if<JobStarted>(&event.fact)) {
            const auto& job = state.job(start->id);
            const auto& nodes = start->allocation.resources.nodes;
            const auto& table = state.config->nodes;
            if (!job.isPending() || job.hold != Hold::None || job.request->begin > event.time
                || nodes.intersects(state.index.unavailable | must(table.parse(job.request->excludedNodes)))
                || !nodes.containsAll(must(table.parse(job.request->requiredNodes)))
                || !state.findPartition(job.terms.partition)->nodes.containsAll(nodes)
                || start->allocation.size.computeNodes < job.request->minNodes)
                faults += fmt::format("job {} at {}\n", job.id, formatTime(event.time));
        }
        apply(state, event);
    }
    return faults;
}

/// Tracks each job's promised start, and reports one that moves later.
class PromiseChecker {
public:
    explicit PromiseChecker(Policy policy)
        : m_policy(policy)
    {
    }

    void onEvent(const Event& event)
    {
        std::visit([&](const auto& fact) { note(fact, event.time); }, event.fact);
    }

    [[nodiscard]] int kept() const { return m_kept; }
    [[nodiscard]] const std::string& faults() const { return m_faults; }

private:
    void note(const auto& /*fact*/, Time /*now*/) {}
    void note(const JobEnded& fact, Time /*now*/) { m_promises.erase(fact.id); }
    void note(const JobSubmitted& fact, Time /*now*/) { dropPromisesIf(fact.terms.partition != "main"); }
    void note(const JobEligible& /*fact*/, Time /*now*/) { dropPromisesIf(true); }

    void note(const JobHeld& fact, Time /*now*/)
    {
        m_promises.erase(fact.id);
        dropPromisesIf(fact.hold == Hold::None);
    }

    void note(const JobPlanned& fact, Time now) { move(fact.id, fact.start ? fact.start->time : endOfTime, now); }

    void note(const JobStarted& fact, Time now)
    {
        m_kept += m_promises.contains(fact.id) ? 1 : 0;
        move(fact.id, now, now);
    }

    void move(JobId id, Time start, Time now)
    {
        if (const auto promise = m_promises.find(id); promise != m_promises.end() && promise->second < start) {
            m_faults += fmt::format("at {} job {} moved from {} to {}\n", formatTime(now), id,
                                    formatTime(promise->second), formatTime(start));
        }
        m_promises[id] = start;
    }

    /// EASY protects only the first waiting job, so its promises lapse when another job may have become the first.
    void dropPromisesIf(bool mayGoAhead)
    {
        if (mayGoAhead && m_policy == Policy::Easy)
            m_promises.clear();
    }

    Policy m_policy;
    std::map<JobId, Time> m_promises;
    int m_kept = 0;
    std::string m_faults;
};

} // namespace

/// Tests the invariants of a cluster under random commands. Each row has a fixed seed, so its name reproduces a
/// failure.
class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void scheduleIsSoundAndEveryJobRuns_data() { addCases(); }
    void scheduleIsSoundAndEveryJobRuns()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        run.play(*cluster, Disruptions::Some);
        outputOf(*cluster, "scontrol update NodeName=ALL State=IDLE");
        outputOf(*cluster, "scontrol update PartitionName=main MaxTime=UNLIMITED");
        outputOf(*cluster, "advance 7d");
        must(cluster->commit());

        const auto& state = cluster->state();
        const auto hardware = Hardware::of(state.config);
        for (const auto* job : state.jobs.all()) {
            // A job that is submitted on hold, or is too large for its partition, is accepted although it doesn't fit.
            const auto demand =
                demandOf(*job->request, job->terms, *state.findPartition(job->terms.partition), *state.config);
            QVERIFY2(job->hold != Hold::None || !hardware->place(demand, {}), outputOf(*cluster, "squeue").c_str());
        }
        const auto verdict = checker::check(outputOf(*cluster, checker::sacctCommand), run.machine.shape);
        QCOMPARE(verdict.faults, "");
        QVERIFY(verdict.startedRuns > 40);
        QCOMPARE(wrongStarts(journalOf(cluster->history())), "");
    }

    void sharedNodesAreNeverOverAllocated_data()
    {
        QTest::addColumn<Case>("run");
        addSharedRows();
        for (const auto policy : {Policy::Fcfs, Policy::Easy, Policy::Conservative})
            addRows(plainSharedMachine(), policy);
    }
    void sharedNodesAreNeverOverAllocated()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        run.play(*cluster, Disruptions::Some);
        const auto audit = auditStarts(journalOf(cluster->history()));
        QCOMPARE(audit.faults, "");
        QVERIFY(audit.seen.at("starts") > 20);
        QVERIFY(audit.seen.at("shared nodes") > 0);
    }

    /// No single seed has to exercise every check, but together they must.
    void randomCommandsReachEveryCheck()
    {
        std::map<std::string, int> seen;
        for (const auto& [name, files] : sharedClusters()) {
            for (const int seed : {1, 2}) {
                const Case run{{.files = files}, Policy::Slurm, seed};
                const auto cluster = run.create();
                run.play(*cluster, Disruptions::Some);
                for (const auto& [kind, count] : auditStarts(journalOf(cluster->history())).seen)
                    seen[kind] += count;
            }
        }
        for (const auto* kind : {"GRES", "licences", "dependencies", "throttled tasks", "resumptions", "preemptions",
                                 "starts in reservations", "starts before reservations"})
            QVERIFY2(seen[kind] > 0, kind);
    }

    void backfillNeverDelaysTheFirstJob_data()
    {
        addCases({Policy::Slurm});
        addRows(plainSharedMachine(), Policy::Slurm);
    }
    void backfillNeverDelaysTheFirstJob()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        run.play(*cluster, Disruptions::None);
        auto audit = auditBackfill(journalOf(cluster->history()));
        QCOMPARE(audit.faults, "");
        QVERIFY(audit.seen["backfills"] > 0);
    }

    void everyWaitingJobIsExplained_data()
    {
        addCases({Policy::Slurm});
        addSharedRows();
    }
    void everyWaitingJobIsExplained()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        Random random(run.seed);
        run.play(*cluster, Disruptions::Some, [&](const std::string& /*line*/) {
            const auto& state = cluster->state();
            if (state.index.queue.empty() || !random.oneIn(20))
                return;
            const auto& job = state.job(state.index.queue[random.below(static_cast<int>(state.index.queue.size()))]);
            const auto found = explain(job, state);
            QVERIFY2(found.obstacle.ends_with('.') && found.obstacle.find("other jobs") == std::string::npos,
                     found.obstacle.c_str());
            QVERIFY(!job.planned || found.expectedStart == job.planned->time);
            QVERIFY2(!found.expectedStart || !found.obstacle.starts_with("It can never"), found.obstacle.c_str());
        });
    }

    void replayAndIndexMatchTheLiveState_data() { addAllCases(); }
    void replayAndIndexMatchTheLiveState()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        std::vector<ClusterState> moments;
        run.play(*cluster, Disruptions::Some, [&](const std::string& /*line*/) {
            auto rebuilt = cluster->state();
            rebuildIndex(rebuilt);
            QVERIFY(rebuilt.index == cluster->state().index);
            if (!moments.empty() && moments.back().now == rebuilt.now)
                moments.pop_back();
            moments.push_back(cluster->state());
        });
        QVERIFY(must(cluster->history().integer("SELECT count(*) FROM checkpoints")) >= 2);

        Replay replay(cluster->history());
        Random random(run.seed);
        const int count = static_cast<int>(moments.size());
        for (int jump = 0, index = 0; jump < 60; ++jump) {
            index = (index + random.below(random.oneIn(2) ? 4 : count)) % count;
            must(replay.seek(moments[index].now));
            QVERIFY2(same(replay.state(), moments[index]), formatTime(moments[index].now).c_str());
        }
    }

    void reopeningChangesNothing_data() { addAllCases(); }
    void reopeningChangesNothing()
    {
        QFETCH(const Case, run);
        const Scratch scratch;
        const auto path = scratch.path("cluster.toroid");
        const auto unbroken = run.create();
        auto reopened = run.create(path);
        Random random(run.seed);
        run.play(*unbroken, Disruptions::Some, [&](const std::string& line) {
            runLine(*reopened, line);
            if (random.oneIn(25)) {
                must(reopened->commit());
                reopened = must(EmulatedBackend::open(path));
            }
        });
        must(reopened->commit());
        QCOMPARE(outputOf(*reopened, checker::sacctCommand), outputOf(*unbroken, checker::sacctCommand));
        QVERIFY(journalBytes(journalOf(reopened->history())) == journalBytes(journalOf(unbroken->history())));
        QVERIFY(same(reopened->state(), unbroken->state()));
    }

    void cachesChangeNothing_data()
    {
        addCases();
        for (const auto& [name, files] : sharedClusters()) {
            for (const auto policy : allPolicies)
                addRows({.name = name, .files = files}, policy);
        }
    }

    void cachesChangeNothing()
    {
        QFETCH(const Case, run);
        const auto journalOfRun = [&] {
            const auto cluster = run.create();
            const auto& nodes = cluster->state().config->nodes;
            Random random(run.seed);
            for (int step = 0; step < steps / 2; ++step) {
                const auto line = randomCommand(random, cluster->state(), Disruptions::Some);
                // Jobs that are equal, or differ in one option only, are the ones that a cache could confuse.
                if (line.starts_with("sbatch")) {
                    const auto& node = nodes[random.below(nodes.count())].name;
                    runLine(*cluster, fmt::format("{} -{} {}", line, random.oneIn(2) ? 'w' : 'x', node));
                    runLine(*cluster, fmt::format("{} -t {}", line, random.between(1, 20)));
                }
                runLine(*cluster, line);
            }
            must(cluster->commit());
            return journalBytes(journalOf(cluster->history()));
        };
        const auto withCaches = journalOfRun();
        const CachesOffScope cachesOff;
        QVERIFY(!Hardware::of(run.create()->state().config)->usesCaches());
        QVERIFY(journalOfRun() == withCaches);
    }

    void easyDecidesTheSameAfterAFullReview_data() { addCases({Policy::Easy}); }
    void easyDecidesTheSameAfterAFullReview()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        const auto hardware = Hardware::of(cluster->state().config);
        const auto decisions = [&](const ClusterState& state, Trigger trigger) {
            codec::ChunkWriter chunk;
            SchedulerTables tables(state, *hardware);
            for (auto& fact : schedule(tables, trigger))
                chunk.append({state.now, std::move(fact)});
            return chunk.take();
        };
        run.play(*cluster, Disruptions::None);

        int compared = 0;
        ClusterState state;
        for (const auto& event : journalOf(cluster->history())) {
            apply(state, event);
            const auto* ended = std::get_if<JobEnded>(&event.fact);
            const bool completed = ended != nullptr && ended->state == JobState::Completed;
            if (!completed && !std::holds_alternative<JobSubmitted>(event.fact))
                continue;
            QVERIFY(decisions(state, completed ? Trigger::JobEnded : Trigger::JobSubmitted)
                    == decisions(state, Trigger::OtherChange));
            compared += state.index.queue.size() > 2 ? 1 : 0;
        }
        QVERIFY(compared > 20);
    }

    void promisesNeverMoveLater_data() { addCases({Policy::Easy, Policy::Conservative}); }
    void promisesNeverMoveLater()
    {
        QFETCH(const Case, run);
        const auto cluster = run.create();
        run.play(*cluster, Disruptions::None);
        PromiseChecker promises(run.policy);
        for (const auto& event : journalOf(cluster->history()))
            promises.onEvent(event);
        QCOMPARE(promises.faults(), "");
        QVERIFY(promises.kept() > 10);
    }
};

TOROID_TEST(PropertiesTest)

} // namespace toroid::testing::properties_test

#include "tst_properties.moc"
