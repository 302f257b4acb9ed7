// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "backends/recorded/importer.h"
#include "config/slurm_conf.h"
#include "slurmtext/time_text.h"
#include "studies/backtest_report.h"
#include "studies/busy_days.h"
#include "studies/comparison_report.h"
#include "studies/tuning_report.h"
#include "support/qt_test.h"

namespace toroid::testing::twin_test {

using namespace std::chrono_literals;

namespace {

constexpr const char* sacctHeader = "JobID|User|Account|Partition|Submit|Start|End|Timelimit|NNodes|NCPUS|State\n";
constexpr const char* fourPlainNodes = "NodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n";

/// Writes the rows of a history whose times count from a Monday.
struct Rows {
    static constexpr Time monday = newYear + std::chrono::days(5);

    std::string text = sacctHeader;
    int lastId = 0;

    void add(const std::string& user, Seconds submit, Seconds start, Seconds length, int nodes)
    {
        text += fmt::format("{0}|{1}|{1}s|main|{2}|{3}|{4}|{5}|{6}|{6}|COMPLETED\n", ++lastId, user,
                            formatTime(monday + submit), formatTime(monday + start),
                            formatTime(monday + start + length), formatPaddedDuration(length), nodes);
    }
};

struct History : Scratch {
    std::unique_ptr<Backend> source;
    int forkCount = 0;

    History(const Words& texts, const std::shared_ptr<const ClusterConfig>& config = nullptr)
    {
        for (const auto& text : texts) {
            write("list.txt", text);
            must(importJobs({{path("list.txt")}, {}, config, path("h.toroid")}));
        }
        source = must(openBackend(path("h.toroid"), FileAccess::Read));
    }

    /// Emulates the commands, each at its time.
    History(const std::string& slurmConf, const FutureCommands& inputs)
        : source(must(EmulatedBackend::create({configOf(slurmConf), newYear, inputs})))
    {
        must(source->advance(inputs.back().time - newYear));
        must(source->commit());
    }

    [[nodiscard]] std::shared_ptr<ForkPoint> start(const ForkPoint::FactKinds& dropped = {}) const
    {
        return must(ForkPoint::of(source->history(), source->span().from, ForkPoint::Future::Kept, dropped));
    }

    [[nodiscard]] Backtest backtest(const ForkPoint::FactKinds& dropped = {}) const
    {
        return must(runBacktest(*start(dropped), endOfTime, 0, {}));
    }

    std::string forkFile(const std::vector<Setting>& settings, const std::string& name = {})
    {
        const auto file = path(fmt::format("{}.toroid", ++forkCount));
        const auto begin =
            must(ExperimentStart::of(source->history(), source->span().from, ForkPoint::Future::Kept, {}));
        must(runExperiment(begin, {{{.settings = settings}, file, endOfTime, name}}, {}));
        return file;
    }

    std::string inFork(const std::string& line, const std::vector<Setting>& settings = {})
    {
        return outputOf(*must(openBackend(forkFile(settings))), line);
    }
};

std::string factsOf(const Backtest& backtest)
{
    Words texts;
    for (const auto& fact : backtest.facts)
        texts.push_back(fact.text);
    return joined(texts, "; ");
}

constexpr const char* sixteenNodes = "NodeName=n[1-16]\nPartitionName=main Nodes=ALL Default=YES\n";

} // namespace

class TwinTest : public QObject {
    Q_OBJECT

private slots:
    void theVerdictFollowsTheError_data()
    {
        QTest::addColumn<int>("realStartMinute");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("exact") << 60 << "good: unchanged, its mean wait is 0% above";
        QTest::newRow("a fifth") << 75 << "rough: unchanged, its mean wait is 20% below";
        QTest::newRow("half") << 120 << "poor: unchanged, its mean wait is 50% below";
    }

    void theVerdictFollowsTheError()
    {
        QFETCH(const int, realStartMinute);
        QFETCH(const QString, verdict);
        Rows rows;
        rows.add("ann", 0s, 0s, 1h, 4);
        rows.add("bob", 0s, std::chrono::minutes(realStartMinute), 1h, 4);
        History history({rows.text}, configOf(fourPlainNodes));
        const auto backtest = history.backtest();
        QCOMPARE(std::tuple(backtest.jobs, backtest.twinMeanWaitSeconds), std::tuple(2, 1800.0));
        QVERIFY(verdictText(backtest).starts_with("the twin is " + verdict.toStdString()));
        for (const auto& cause : backtest.causes)
            QCOMPARE(cause.error, backtest.error());
        QCOMPARE(backtest.causes.size(), realStartMinute == 60 ? 0U : 3U);

        const auto comparison = must(compareRuns({history.forkFile({}), history.forkFile({{"bf_window", "60"}})}));
        QVERIFY(comparisonText(comparison).starts_with("The twin is " + verdict.toStdString()));
    }

    void anOutageNeedsSeveralStuckUsers()
    {
        const auto historyWith = [](const char* secondUser) {
            Rows rows;
            rows.add("ann", 0s, 0s, 1h, 4);
            rows.add("ann", 1h, 9h, 1h, 2);
            rows.add(secondUser, 1h, 9h, 1h, 2);
            return rows.text;
        };
        QCOMPARE(factsOf(History({historyWith("ann")}).backtest()), "");
        const History history({historyWith("bob")});
        QCOMPARE(factsOf(history.backtest()),
                 "nodes stood idle 1 time(s) while jobs that fitted waited: 6 hours in all, "
                 "with 100% of the machine out on average");
        QCOMPARE(history.backtest({SiteFacts::Kind::Outages}).twinMeanWaitSeconds, 0.0);
    }

    void aCapIsInferredAndLifted()
    {
        Rows rows;
        rows.add("bob", 0s, 0s, 1h, 10);
        for (int day = 1; day <= 4; ++day) {
            for (int job = 0; job < 12; ++job)
                rows.add("ann", day * 24h, day * 24h + job / 2 * 1h, 1h, 1 + job % 2 * (day % 2));
        }
        History history({rows.text});
        const auto backtest = history.backtest();
        QCOMPARE(factsOf(backtest), "a user runs at most 2 job(s) in main");
        QCOMPARE(backtest.error(), 0.0);
        const auto lifted =
            must(compareRuns({history.forkFile({}), history.forkFile({{"QOS.inferred-main.MaxJobsPerUser", "-1"}})}));
        QCOMPARE_LT(lifted.runs.back().figures.meanWaitSeconds, 0.2 * backtest.realMeanWaitSeconds);
    }

    void aTurnoverIsInferred()
    {
        // Jobs that are submitted at noon are too long for the day, and start at 18:00.
        Rows rows;
        for (int day = 0; day < 35; ++day) {
            rows.add("ann", day * 24h + 9h, day * 24h + 9h, 2h, 4);
            rows.add("ann", day * 24h + 12h, day * 24h + 18h + 1min, 14h, 4);
        }
        const auto backtest = History({rows.text}).backtest();
        QCOMPARE(factsOf(backtest), "no job runs across 18:00 UTC");
        QCOMPARE(backtest.error(), 0.0);
    }

    void aSiteWithoutBackfillIsRecognised()
    {
        Rows rows;
        for (int job = 0; job < 300; ++job)
            rows.add("ann", 0s, job * 1h, 1h, job % 2 == 0 ? 4 : 1);
        const auto backtest = History({rows.text}).backtest();
        QCOMPARE(factsOf(backtest), "jobs start in the order of their submission, without backfill");
        QCOMPARE(backtest.error(), 0.0);
    }

    void jobsKeepWhatTheyAskedFor()
    {
        const auto config =
            configOf("SelectType=select/cons_tres\nGresTypes=gpu\nNodeName=a1 CPUs=4 Features=old Gres=gpu:t4:1\n"
                     "NodeName=b1 CPUs=4 Features=new Gres=gpu:a100:1\nPartitionName=main Nodes=ALL Default=YES\n");
        const auto row = [](int id, const char* rest) {
            return fmt::format("{0}|ann|2020-01-0{0}T08:00:00|2020-01-0{0}T08:00:00|2020-01-0{0}T09:00:00|1|1|{1}\n",
                               id, rest);
        };
        History history({"JobID|User|Submit|Start|End|NNodes|NCPUS|Partition|Constraints|ReqTRES|SubmitLine\n"
                         + row(1, "main|||") + row(2, "main|new||") + row(3, "main|||sbatch -C new run.sh")
                         + row(4, "main||gres/gpu=1,gres/gpu:a100=1|") + row(5, "main|gone||") + row(6, "gone|new||")},
                        config);
        QCOMPARE(history.inFork("sacct -aXnP -o NodeList"), "a1\nb1\nb1\nb1\na1\nb1\n");
        QCOMPARE(joined(history.start()->warnings(), "\n"),
                 "1 of the jobs run without their constraint, which the configuration doesn't allow\n"
                 "1 of the jobs run without their partition, which the configuration doesn't allow");
    }

    /// Job 1 keeps the others waiting. Only job 3 asked for its two nodes.
    void aJobsSizeFactorFollowsItsSubmitLine()
    {
        const auto config = configOf("SelectType=select/cons_res\nPriorityType=priority/multifactor\n"
                                     "PriorityWeightJobSize=1000\nNodeName=n[1-2] CPUs=2\nPartitionName=p Nodes=ALL\n");
        const auto row = [](int id, int hour, const char* options) {
            return fmt::format(
                "{}|ann|2020-01-01T08:00:0{}|2020-01-01T{}:00:00|2020-01-01T{}:00:00|2|4|p|sbatch {} a\n", id, id, hour,
                hour + 1, options);
        };
        History history({"JobID|User|Submit|Start|End|NNodes|NCPUS|Partition|SubmitLine\n" + row(1, 10, "-N2")
                         + row(2, 11, "-n4 --ntasks-per-node=2") + row(3, 12, "-N2 -n4")},
                        config);
        QCOMPARE(history.inFork("sacct -aXnP -o Start,NNodes"),
                 "2020-01-01T08:00:01|2\n2020-01-01T10:00:01|2\n2020-01-01T09:00:01|2\n");
    }

    void nodeEventsAndReservationsReachTheFork()
    {
        Rows rows;
        rows.add("ann", 0s, 0s, 10min, 1);
        rows.add("ann", 90min, 3h, 1h, 4);
        rows.add("bob", 270min, 6h, 1h, 4);
        const std::string events = "Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User\n"
                                   "c||2020-01-01T00:00:00|Unknown||Cluster Registered TRES|\n"
                                   "c|n2|2020-01-06T01:00:00|2020-01-06T03:00:00|DOWN*|fan|noise|root(0)\n";
        const std::string reservations = "Cluster|Name|TimeStart|TimeEnd|NodeName|TRES|Flags\nc|course|2020-01-06T05:"
                                         "00:00|2020-01-06T06:00:00|n[1-2]|cpu=2|\n";
        Rows later{.lastId = 3};
        later.add("bob", 8h, 8h, 1h, 1);
        History history({rows.text, events, reservations, events, later.text}, configOf(fourPlainNodes));
        QCOMPARE(history.backtest().error(), 0.0);
        QCOMPARE(must(history.source->history().integer("SELECT count(*) FROM incidents WHERE reason = 'fan|noise'")),
                 1);
    }

    void addedNodesAreLikeTheirModel()
    {
        History history("NodeName=a[1-2] Features=fast\nNodeName=z1\nPartitionName=main Nodes=ALL "
                        "Default=YES\nPartitionName=z Nodes=z1\n",
                        busyDays(newYear, 1));
        QCOMPARE(
            history.inFork("sinfo -h -o '%R %N %f'", {{"AddNodes.a1", "2"}, {"bf_window", "60"}, {"AddNodes.z1", "1"}}),
            "main a1,a1-new[1-2],a2 fast\nmain z1,z1-new1 (null)\nz z1,z1-new1 (null)\n");
        QVERIFY(errorOf(withChanges(*history.start(), {.settings = {{"AddNodes.b7", "1"}}})).find("there is no node b7")
                != std::string::npos);
    }

    void loadScalesTheWork()
    {
        History history("NodeName=n[1-200]\nPartitionName=main Nodes=ALL Default=YES\n", busyDays(newYear, 1));
        const auto comparison = must(compareRuns(
            {history.forkFile({}), history.forkFile({{"Load", "1.5"}}), history.forkFile({{"Load", "0.5"}})}, 0));
        const auto ratioOf = [&](int run) {
            return comparison.runs.at(run).figures.utilization / comparison.runs.front().figures.utilization;
        };
        QCOMPARE_LT(std::abs(ratioOf(1) - 1.5), 0.05);
        QCOMPARE_LT(std::abs(ratioOf(2) - 0.5), 0.05);
    }

    void onlyDifferencesBeyondTheNoiseAreClear()
    {
        History history(sixteenNodes, busyDays(newYear, 1));
        const auto comparison =
            must(compareRuns({history.forkFile({}, "<b>Less & less</b>"), history.forkFile({{"bf_interval", "31"}}),
                              history.forkFile({{"AddNodes.n1", "16"}})}));
        const auto slight = comparison.differenceOf(comparison.runs.at(1), &RunFigures::meanWaitSeconds);
        QVERIFY(slight.amount != 0 && !slight.isClear());
        QVERIFY(comparison.differenceOf(comparison.runs.at(2), &RunFigures::meanWaitSeconds).isClear());
        QVERIFY(
            differenceRows(comparison, comparison.runs.at(1)).front().cells.front().starts_with("no clear difference"));
        QVERIFY(comparisonPage(comparison).find("<h1>&lt;b&gt;Less &amp; less&lt;/b&gt;</h1>") != std::string::npos);
    }

    void tuningMendsAPoorSettingAndLeavesAGoodOne()
    {
        const auto tuned = [](const std::string& parameters) {
            const History history(std::string(sixteenNodes) + parameters, busyDays(newYear, 2));
            const auto periods = must(TuningPeriods::of(history.source->history(), {newYear, endOfTime}, {}));
            return must(tune(periods, {.budget = 1h}, {}));
        };
        const auto poor = tuned("SchedulerParameters=bf_max_job_test=1\n");
        QCOMPARE(poor.outcome, Tuning::Outcome::Found);
        QCOMPARE(poor.settings.front().key, "bf_max_job_test");
        QCOMPARE(poor.search.span.until, poor.proof.value_or(poor.search).span.from);
        QVERIFY(tuningText(poor).find("\n-SchedulerParameters=bf_max_job_test=1\n") != std::string::npos);
        QVERIFY(tuningText(tuned("")).starts_with("Found none."));
    }
};

TOROID_TEST(TwinTest)

} // namespace toroid::testing::twin_test

#include "tst_twin.moc"
