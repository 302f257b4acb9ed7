// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "backends/recorded/importer.h"
#include "slurmtext/time_text.h"
#include "studies/simulation.h"
#include "studies/workload_source.h"
#include "support/qt_test.h"

#include <QByteArray>
#include <QStringEncoder>

namespace toroid::testing::import_test {

namespace {

constexpr const char* fields = "JobID,JobName,User,State,Submit,Start,End,Timelimit,NNodes";

constexpr const char* clean =
    "job,name,user,state,submit,start,end,limit,nodes\n"
    "1,café,ann,COMPLETED,2019-07-31T22:29:00,2019-07-31T22:30:00,2019-08-01T02:00:00,18000,2\n"
    "2,b,bob,FAILED,2019-08-01T00:35:00,2019-08-01T02:00:00,2019-08-01T13:05:00,86400,4\n";

constexpr const char* cleanRuns =
    "1|café|ann|COMPLETED|2019-07-31T22:29:00|2019-07-31T22:30:00|2019-08-01T02:00:00|05:00:00|2\n"
    "2|b|bob|FAILED|2019-08-01T00:35:00|2019-08-01T02:00:00|2019-08-01T13:05:00|1-00:00:00|4\n";

constexpr const char* header = "JobID|JobName|Submit|Start|End|State\n";

std::string edited(const std::string& text, std::initializer_list<std::pair<const char*, const char*>> changes)
{
    auto bytes = QByteArray::fromStdString(text);
    for (const auto& [from, to] : changes)
        bytes.replace(from, to);
    return bytes.toStdString();
}

/// moc can't read raw strings, so JSON is written with apostrophes.
std::string json(const std::string& text)
{
    return edited(text, {{"'", "\""}});
}

/// Returns a row such as `1|a|…`. The times are hours after the start of 1 January 2020.
std::string row(const std::string& idAndName, int submit, int start, int end, const std::string& state = "COMPLETED")
{
    const auto at = [](int hour) { return hour < 0 ? "Unknown" : formatTime(newYear + std::chrono::hours(hour)); };
    return fmt::format("{}|{}|{}|{}|{}\n", idAndName, at(submit), at(start), at(end), state);
}

struct Archive : Scratch {
    Result<ImportSummary> import(const std::string& text, ImportSetup setup = {}) const
    {
        write("jobs", text);
        setup.files = {path("jobs")};
        setup.path = path("a.toroid");
        return importJobs(setup);
    }

    [[nodiscard]] std::string ask(const std::string& line) const
    {
        return outputOf(*must(openBackend(path("a.toroid"))), line);
    }
    [[nodiscard]] std::string runs(const std::string& wanted = fields) const
    {
        return ask("sacct -XnP --array -o " + wanted);
    }
};

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatGivesTheSameJob_data()
    {
        const std::string dump =
            json("{'meta': {'jobs': []}, 'jobs': [{'job_id': 7, 'name': 'a {b', 'user': 'ann', 'nodes': 'n1', 'state': "
                 "{'current': STATE}, "
                 "'time': {'submission': 1577836800, 'start': 1577840400, 'end': 1577844000, 'limit': LIMIT}}]}");
        addRows({
            {"JobID@@JobName@@User@@Submit@@Start@@End@@Timelimit@@NodeList@@State\nsacct: error: slow\n"
             "7@@a {b@@ann@@2020-01-01T00:00:00@@2020-01-01T01:00:00@@2020-01-01T02:00:00@@02:00:00@@n1@@FAILED\n",
             ""},
            {"JobIDxyxJobNamexyxUserxyxSubmitxyxStartxyxEndxyxTimelimitxyxNodeListxyxState\n"
             "7xyxa {bxyxannxyx1577836800xyx1577840400xyx1577844000xyx02:00:00xyxn1xyxFAILED\n",
             ""},
            {"JobID JobName User     Submit      Start        End Timelimit NodeList  State\n"
             "----- ------- ---- ---------- ---------- ---------- --------- -------- ------\n"
             "7        a {b  ann 1577836800 1577840400 1577844000  02:00:00       n1 FAILED\n",
             ""},
            {"JobId=7 UserId=ann(1) GroupId=g(1) Name=a {b JobState=FAILED Partition=p TimeLimit=120 "
             "StartTime=2020-01-01T01:00:00 EndTime=2020-01-01T02:00:00 NodeList=n1 NodeCnt=1 ProcCnt=1 WorkDir=/a b "
             "SubmitTime=2020-01-01T00:00:00\n",
             ""},
            {json(edited(dump, {{"STATE", "'FAILED'"}, {"LIMIT", "120"}})), ""},
            {json(edited(
                 dump,
                 {{"STATE", "['FAILED']"}, {"LIMIT", "{'set': true, 'number': 120}"}, {"}}]}", "}}, {'job_id': 8"}})),
             ""},
        });
    }

    void everyFormatGivesTheSameJob()
    {
        QFETCH(const std::string, input);
        const Archive archive;
        must(archive.import(input));
        QCOMPARE(archive.runs("JobID,JobName,User,Submit,Start,End,Timelimit,NodeList,State"),
                 "7|a {b|ann|2020-01-01T00:00:00|2020-01-01T01:00:00|2020-01-01T02:00:00|02:00:00|n1|FAILED\n");
    }

    void stepsOfJsonKeepTheirNumbers_data()
    {
        addRows({{"3", ""}, {json("'7.3'"), ""}, {json("{'job_id': 7, 'step_id': 3}"), ""}});
    }

    void stepsOfJsonKeepTheirNumbers()
    {
        QFETCH(const std::string, input);
        const Archive archive;
        must(archive.import(
            json("{'jobs': [{'job_id': 7, 'time': {'submission': 1577836800, 'start': 1577836800, 'end': 1577836900}, "
                 "'steps': [{'time': {'start': 1577836800, 'end': 1577836900, 'total': {'seconds': 61, 'microseconds': "
                 "5000}}, "
                 "'tres': {'requested': {'max': [{'type': 'mem', 'count': 2048}]}}, 'step': {'id': ")
            + input + "}}]}]}"));
        QCOMPARE(archive.ask("sacct -nP -j 7.3 -o JobID,TotalCPU,MaxRSS"), "7||\n7.3|01:01.005|2K\n");
    }

    void theInferredMachineHasFeaturesAndTypesOfGpu()
    {
        const Archive archive;
        must(archive.import("JobID|Submit|Start|End|NodeList|AllocTRES|Constraints\n"
                            "1|1577836800|1577836800|1577836900|g1|cpu=1,gres/gpu=1,gres/gpu:t4=1|(x|y)&ib\n"
                            "2|1577836800|1577836800|1577836900|g1|cpu=1,gres/gpu=1|a&b|c\n"));
        QCOMPARE(archive.ask("sinfo -h -o '%N %G %f'"), "g1 gpu:t4:2 ib\n");
    }

    void outcomesAreKeptAndNoneIsInvented()
    {
        const Archive archive;
        const std::string times = "2020-01-01T00:00:00|2020-01-01T00:00:00|2020-01-01T01:00:00";
        must(archive.import(fmt::format("JobID|State|ExitCode|TotalCPU|AllocTRES|Submit|Start|End\n"
                                        "1|DEADLINE|0:0|1-02:03:04|cpu=1,gres/hbm=16G|{0}\n2|BOOT_FAIL|0:0||cpu=1|{0}\n"
                                        "3|FAILED|0:9|01:02.500|cpu=1,gres/x=3000000000|{0}\n",
                                        times)));
        QCOMPARE(archive.runs("State,ExitCode,TotalCPU,UserCPU,ConsumedEnergyRaw,AllocTRES"),
                 "DEADLINE|0:0|1-02:03:04|||cpu=1,gres/hbm=17179869184,node=1\nBOOT_FAIL|0:0||||cpu=1,node=1\n"
                 "FAILED|0:9|01:02.500|||cpu=1,gres/x=3000000000,node=1\n");
        QCOMPARE(archive.ask("sacct -XnP -s DL -o JobID"), "1\n");
    }

    /// The rows are what sacct prints in Slurm 24.11 and 26.05.
    void aJobThatNeverStartedHasTheSizeThatItAskedFor_data()
    {
        addRows({{"ReqCPUS", "3"}, {"ReqTRES", "billing=3,cpu=3,mem=600M,node=2"}});
    }

    void aJobThatNeverStartedHasTheSizeThatItAskedFor()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const Archive archive;
        must(archive.import(fmt::format("JobID|State|Submit|Start|End|NNodes|NCPUS|AllocTRES|{}\n"
                                        "1|COMPLETED|1798863099|1798863099|1798863100|2|8|cpu=8,node=2|\n"
                                        "2|CANCELLED by 0|1798863099|None|1798863105|2|0||{}\n",
                                        input, expected)));
        QCOMPARE(archive.runs("NNodes,NCPUS"), "2|8\n2|3\n");
    }

    void simulatedJobsKeepTheirGpusAndMemory_data()
    {
        const std::string site = "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nGresTypes=gpu\n"
                                 "PartitionName=main Nodes=ALL Default=YES\nNodeName=g1 CPUs=8 ";
        addRows({{site + "RealMemory=64000 Gres=gpu:4\n", "0"},
                 {site + "RealMemory=64000 Gres=gpu:2\n", "3600"},
                 {site + "RealMemory=20000 Gres=gpu:4\n", "3600"},
                 // An empty configuration means the inferred machine, which has enough CPUs for both jobs at once.
                 {"", "3600"}});
    }

    void simulatedJobsKeepTheirGpusAndMemory()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const Scratch scratch;
        scratch.write(
            "jobs",
            "JobID|NodeList|AllocTRES|Submit|Start|End\n"
            "1|g1|cpu=2,mem=16G,node=1,gres/gpu=2,gres/"
            "gpu:a100=2|2020-01-01T00:00:00|2020-01-01T00:00:00|2020-01-01T01:00:00\n"
            "2|g1|cpu=2,mem=16G,node=1,gres/gpu:a100=2|2020-01-01T00:00:00|2020-01-01T01:00:00|2020-01-01T02:00:00\n"
            "3|g1|cpu=8,mem=1G,node=1|2020-01-01T05:00:00|2020-01-01T05:00:00|2020-01-01T06:00:00\n");
        const auto source = must(readWorkload(scratch.path("jobs"), {}));
        const auto summary = must(simulate(source.trace, {input.empty() ? nullptr : configOf(input), Policy::Fcfs}));
        QCOMPARE(summary.jobs, 3);
        QCOMPARE(std::to_string(summary.longestWait.count()), expected);
    }

    void aRequeuedJobIsSimulatedOnce()
    {
        const Scratch scratch;
        scratch.write("jobs", header + row("1|a", 0, 0, 1, "REQUEUED") + row("1|a", 1, 2, 3, "NODE_FAIL")
                                  + row("1|a", 3, 4, 9) + row("2|b", 20, 20, 21, "NODE_FAIL")
                                  + row("2|b", 20, 20, 21, "NODE_FAIL") + row("2|much later", 900, 900, 901));
        const auto trace = must(readWorkload(scratch.path("jobs"), {})).trace;
        QCOMPARE(trace.jobs.size(), 3U);
        QVERIFY(trace.jobs.front().submitted == newYear && trace.jobs.front().runTime == std::chrono::hours(5));
        QCOMPARE(must(simulate(trace, {})).jobs, 3);
    }

    void nothingIsAssumedOfUnrecordedNodesAndCpus()
    {
        const Archive archive;
        must(archive.import("JobID|NNodes|NCPUS|Submit|Start|End|State\n" + row("1|2|16", 0, 0, -1, "RUNNING")
                            + row("2|1|3", 0, 0, -1, "RUNNING") + row("3|1|0", 1, -1, -1, "PENDING")));
        QCOMPARE(archive.ask("squeue -h -j 3 -o %C"), "1\n");
        QCOMPARE(archive.ask("sinfo -h -o '%T %t %F'"), "unknown unk 0/0/3/3\n");
        QCOMPARE(archive.ask("sinfo -h -t idle -o %N") + archive.ask("sinfo -h -t unknown -o %N"), "n[1-3]\n");
    }

    void thePartsOfAResizedJobAddUp()
    {
        const Scratch scratch;
        scratch.write("jobs", header + row("1|a", 0, 0, 10, "RESIZING") + row("1|a", 10, 10, 11));
        const auto trace = must(readWorkload(scratch.path("jobs"), {})).trace;
        QCOMPARE(trace.jobs.size(), 1U);
        QVERIFY(trace.jobs.front().runTime == std::chrono::hours(11));
    }

    void jobsWithUnevenSharesOfTheirNodesAreSimulated()
    {
        const Scratch scratch;
        const std::string times = "2020-01-01T00:00:00|2020-01-01T00:00:00|2020-01-01T01:00:00";
        scratch.write("jobs", fmt::format("JobID|AllocTRES|Submit|Start|End\n1|cpu=4,mem=2G,node=2,gres/gpu=3|{0}\n"
                                          "2|cpu=4,mem=72000M,node=2|{0}\n",
                                          times));
        const auto config =
            configOf("SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nGresTypes=gpu\n"
                     "NodeName=a CPUs=8 RealMemory=64000 Gres=gpu:2\nNodeName=b CPUs=8 RealMemory=8000 Gres=gpu:1\n"
                     "PartitionName=main Nodes=ALL Default=YES\n");
        QCOMPARE(must(simulate(must(readWorkload(scratch.path("jobs"), {})).trace, {config})).jobs, 2);
    }

    void aJobThatTheSimulationPreemptsCountsOnce()
    {
        const Scratch scratch;
        scratch.write("jobs",
                      "JobID|Partition|Submit|Start|End|State\n" + row("1|low", 0, 0, 2) + row("2|high", 1, 2, 3));
        const auto config =
            configOf("PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\nNodeName=n1\n"
                     "PartitionName=low Nodes=ALL Default=YES\nPartitionName=high Nodes=ALL PriorityTier=2\n");
        const auto summary = must(simulate(must(readWorkload(scratch.path("jobs"), {})).trace, {config}));
        QCOMPARE(summary.jobs, 2);
        QVERIFY(summary.makespan >= std::chrono::hours(4));
    }

    void spellingDoesNotMatter_data()
    {
        QTest::addColumn<std::string>("text");
        const auto add = [](const char* name, const std::string& text) { QTest::newRow(name) << text; };
        const auto dated = [](const char* july, const char* august) {
            return edited(clean, {{"2019-07-31T", july}, {"2019-08-01T", august}});
        };
        add("clean", clean);
        add("CRLF and BOM", "\xEF\xBB\xBF" + edited(clean, {{"\n", "\r\n"}}));
        add("CR", edited(clean, {{"\n", "\r"}}));
        add("semicolons and decimal commas", edited(clean, {{",", ";"}, {"18000;2", "18000,0;2,0"}}));
        add("tabs", edited(clean, {{",", "\t"}}));
        add("sacct -P", edited(clean, {{",", "|"}}));
        add("sacct -p", edited(clean, {{",", "|"}, {"\n", "|\n"}}));
        add("quotes", '"' + edited(clean, {{",", "\",\""}, {"\n", "\"\n\""}}) + '"');
        add("a title and blank rows",
            "sep=,\nOur jobs, by user and name\n,,,\n" + edited(clean, {{"\n", "\n\n,,,,\n"}}));
        add("the header twice", clean + std::string(clean));
        add("other letters",
            edited(clean, {{"job,name", "JOB ID,Job Name"}, {"submit", " Submit_Time (UTC)"}, {"FAILED", "failed"}}));
        add("a spreadsheet's ids", edited(clean, {{"\n1,", "\n1.0,"}, {"\n2,", "\n2.0,"}}));
        add("German dates", dated("31.07.2019 ", "01.08.2019 "));
        add("British dates", dated("31/07/2019 ", "01/08/2019 "));
        add("American dates",
            edited(dated("7/31/19 ", "8/1/19 "), {{"22:29:00", "10:29 PM"}, {"00:35:00", "12:35 AM"}}));
        add("named months", dated("31-Jul-2019 ", "Thu August 1 2019 "));
        add("zones",
            edited(clean, {{"2019-07-31T22:29:00", "2019-08-01 00:29:00.5+02:00"}, {"22:30:00", "22:30:00Z"}}));
        add("Unix times",
            edited(clean, {{"2019-07-31T22:29:00", "1564612140"}, {"2019-07-31T22:30:00", "1564612200000"}}));
        add("Windows-1252", edited(clean, {{"é", "\xE9"}}));
        add("UTF-16",
            QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(QString(clean)))
                .toStdString());
    }

    void spellingDoesNotMatter()
    {
        QFETCH(const std::string, text);
        const Archive archive;
        const auto summary = must(archive.import(text));
        QCOMPARE(joined(summary.warnings, "\n"), "");
        QCOMPARE(archive.runs(), cleanRuns);
    }

    void aLargeFileIsReadLikeASmallOne_data()
    {
        QTest::addColumn<std::string>("bytes");
        std::string text = header;
        for (int id = 1; text.size() < 800'000; ++id)
            text += row(fmt::format("{}|{}\nx", id, std::string(id % 2000, 'a')), 0, 1, 2);
        // Only the last row tells the encoding.
        text += row("9999|é", 0, 1, 2);
        QTest::newRow("UTF-8") << text;
        QTest::newRow("CRLF and BOM") << "\xEF\xBB\xBF" + edited(text, {{"\n", "\r\n"}});
        QTest::newRow("CR") << edited(text, {{"\n", "\r"}});
        QTest::newRow("Windows-1252") << edited(text, {{"é", "\xE9"}});
        QTest::newRow("a stray byte") << edited(text, {{"\n1|a", "\n1|\xE9"}});
    }

    void aLargeFileIsReadLikeASmallOne()
    {
        QFETCH(const std::string, bytes);
        const Scratch scratch;
        scratch.write("jobs", bytes);
        const auto text = must(JobListText::open(scratch.path("jobs")));
        QVERIFY(text.start().size() < bytes.size() - 100'000);
        std::vector<JobRecord> runs;
        must(readJobLog(text, {}, {}, [&](JobRecord&& run) {
            runs.push_back(std::move(run));
            return Result<>();
        }));
        QCOMPARE(runs.back().name, "é");
        QVERIFY(runs == must(parseJobLog(must(decodeToUtf8(bytes)), "jobs", {})).runs);
    }

    void aLateRowSettlesTheOrderOfEarlierDates()
    {
        std::string text = "job,submit,runtime\n";
        for (int id = 1; id < 700; ++id)
            text += fmt::format("{},03/04/2019 10:00,5\n", id);
        const auto log = must(parseJobLog(text + "700,13/04/2019 10:00,5\n", "jobs", {.zone = "UTC"}));
        QCOMPARE(formatTime(log.runs.front().submitted), "2019-04-03T10:00:00");
    }

    void rowsAreKeptWhole_data()
    {
        const std::string times = "2020-01-01T00:00:00|2020-01-01T01:00:00|2020-01-01T02:00:00";
        addRows({
            {header + row("1|a|b||c", 0, 1, 2), "1|a|b||c|COMPLETED\n"},
            {header + row("1|two\nlines", 0, 1, 2) + row("2|b", 0, 1, 2), "1|two\nlines|COMPLETED\n2|b|COMPLETED\n"},
            {"JobID|SubmitLine|Submit|Start|End\n1|a | b\n\n c|" + times + "\n2||" + times,
             "1||COMPLETED\n2||COMPLETED\n"},
            {"JobID|Submit|Start|End|JobName\n1|" + times + "|a\nb | c\n2|" + times + "|d\n",
             "1|a\nb | c|COMPLETED\n2|d|COMPLETED\n"},
            {header + row("5|old", 0, 1, 2) + row("5|new", 60'000, 60'001, 60'002),
             "5|old|COMPLETED\n5|new|COMPLETED\n"},
            {header + row("7_[1-3%2]|t", 0, -1, -1, "PENDING"), "7_1|t|PENDING\n7_2|t|PENDING\n7_3|t|PENDING\n"},
            {header + row("8+0|h", 0, 1, 2) + row("8+1|h", 0, 1, 2, "CANCELLED by 123"),
             "8|h|COMPLETED\n9|h|CANCELLED\n"},
            {header + row("3|'; rm x", 0, 1, -1, "RUNNING") + row("3.batch|batch", 1, 1, -1, "RUNNING"),
             "3|'; rm x|RUNNING\n"},
        });
    }

    void rowsAreKeptWhole()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const Archive archive;
        QCOMPARE(joined(must(archive.import(input)).warnings, "\n"), "");
        QCOMPARE(archive.runs("JobID,JobName,State"), expected);
        const auto before = archive.fingerprint();
        QCOMPARE(must(archive.import(input)).added, 0);
        QCOMPARE(archive.fingerprint(), before);
    }

    void understandsSacctsValues()
    {
        const Archive archive;
        must(archive.import(
            "JobID|Submit|Start|End|State|Timelimit|NNodes|NCPUS|ReqMem\n"
            "1|2020-01-01T00:00:00|None|2020-01-01T00:05:00|CANCELLED by 123|Partition_Limit|1.5K|3072|4Gn\n"
            "2|2020-01-01T00:00:00|2020-01-01T00:01:00|Unknown|RUNNING|1-12:00:00|1|2|2000Mc\n"));
        QCOMPARE(archive.runs("State,Start,Timelimit,NNodes,ReqMem"),
                 "CANCELLED|None|UNLIMITED|1536|6T\nRUNNING|2020-01-01T00:01:00|1-12:00:00|1|4000M\n");
    }

    void keepsBothRunsOfARequeuedJob()
    {
        for (const int resubmitted : {0, 2}) {
            const Archive archive;
            must(archive.import(header + row("9|a", 0, 1, 2, "REQUEUED") + row("9|a", resubmitted, 3, 4)));
            QCOMPARE(archive.ask("sacct -XnPD -o JobID,State,Elapsed"), "9|REQUEUED|01:00:00\n9|COMPLETED|01:00:00\n");
            QCOMPARE(archive.runs("State"), "COMPLETED\n");
        }
    }

    void theClusterIsPartOfTheKey()
    {
        const Archive archive;
        const auto summary =
            must(archive.import("Cluster|" + (header + row("east|5|a", 0, 1, 2)) + row("west|5|b", 0, 1, 3)));
        QCOMPARE(archive.runs("Cluster,JobID"), "east|5\nwest|5\n");
        VERIFY_CONTAINS(summary.warnings.at(0), "--cluster");
    }

    void aLaterDumpCompletesAnEarlierOne()
    {
        const Archive archive;
        must(archive.import(header + row("2|a", 5, 6, -1, "RUNNING") + row("3|b", 5, -1, -1, "PENDING")));
        std::ignore = archive.ask("bookmark kept");
        const auto summary =
            must(archive.import(header + row("1|early", 0, 1, 2) + row("2|a", 5, 6, 7) + row("3|b", 5, 7, 8)));
        QCOMPARE(std::tuple(summary.added, summary.updated, summary.total), std::tuple(1, 2, 3));
        QCOMPARE(archive.runs("JobID,State"), "1|COMPLETED\n2|COMPLETED\n3|COMPLETED\n");
        QCOMPARE(archive.ask("bookmark"), "2020-01-01T06:00:00 kept\n");
    }

    void theRepeatedHourGivesNoNegativeWait()
    {
        const Archive archive;
        const auto summary = must(archive.import(
            "JobID|Submit|Start|End|Elapsed\n1|2019-10-27T02:50:00|2019-10-27T02:10:00|2019-10-27T02:40:00|00:30:00\n"
            "2|2019-10-27T01:00:00|2019-10-27T02:10:00|2019-10-27T02:40:00|01:30:00\n",
            {.hints = {.zone = "Europe/Paris"}}));
        QCOMPARE(summary.zone, "Europe/Paris");
        QCOMPARE(archive.runs("Submit,Start,End"), "2019-10-27T00:50:00|2019-10-27T01:10:00|2019-10-27T01:40:00\n"
                                                   "2019-10-26T23:00:00|2019-10-27T00:10:00|2019-10-27T01:40:00\n");
        QCOMPARE(must(archive.import(bytesOf(archive.path("jobs")))).added, 0);
    }

    void textDoesNotSwallowNumbersToExplainAStraySeparator()
    {
        const auto log =
            must(parseJobLog("AdminComment|AllocCPUS|Reservation|Constraints|JobID|Submit|Start|End|State\n"
                             "x|2|||a||"
                                 + row("1", 0, 1, 2),
                             "jobs", {.zone = "UTC"}));
        QCOMPARE(log.runs.size(), 1U);
        QCOMPARE(log.runs.front().cpus, 2);
    }

    void badRowsGiveWarnings_data()
    {
        const auto good = header + row("1|a", 0, 1, 2);
        addRows({
            {good + "2|cut|2020-01-01T00:00:00\n" + row("3|c", 0, 1, 2),
             "jobs:3: the row has 3 fields where 6 are expected"},
            {good + "2|b|yesterday|Unknown|Unknown|PENDING\n", "jobs:3: Submit is 'yesterday', not a time"},
            {good + "2|b|2020-02-30T00:00:00|Unknown|Unknown|PENDING\n", "jobs:3: a date doesn't exist"},
            {good + row("2|b", 3, 1, 2), "jobs:3: the job's times are out of order"},
            {"JobID|JobName|Comment|Submit|Start|End|State\n" + row("1|a|b|c", 0, 1, 2),
             "jobs:2: a stray | leaves it open whether JobName is 'a|b' or 'a'"},
            {"job;submit;wait;runtime;nodes\n1;5;0;5;1\n2;5;0;5;1,000\n",
             "jobs:3: nodes is '1,000', which could have a decimal mark"},
        });
    }

    void badRowsGiveWarnings()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(joined(must(Archive().import(input)).warnings, "\n"), expected);
    }

    void aFailureLeavesTheFileAsItWas_data()
    {
        addRows({
            {"", "the file is empty"},
            {"1|2|3\n", "it has no header"},
            {"job,when,runtime\n1,5,5\n", "jobs:1: no column is known to say when jobs were submitted"},
            {"job,submit,runtime\n1,03/04/2019 10:00,5\n", "jobs:2: the date could have its day or its month first"},
            {"job,submit,runtime\n1,13/04/2019 10:00,5\n2,04/13/2019 10:00,5\n",
             "jobs:2: the day comes first here, but the month does on line 3"},
            {"; MaxProcs: 4\n1 0 0 5 1 -1 -1 1 x\n", "jobs:2: field 9 is 'x'"},
            {std::string("a\0b", 3), "not a text file"},
        });
    }

    void aFailureLeavesTheFileAsItWas()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const Archive archive;
        VERIFY_CONTAINS(errorOf(archive.import(input)), expected);
        QVERIFY(!existsAndIsNotEmpty(archive.path("a.toroid")));
        must(archive.import(clean));
        const auto before = bytesOf(archive.path("a.toroid"));
        VERIFY_CONTAINS(errorOf(archive.import(input)), expected);
        QVERIFY(bytesOf(archive.path("a.toroid")) == before);
    }

    void cancellingLeavesTheFileAsItWas()
    {
        const Archive archive;
        must(archive.import(clean));
        const auto before = bytesOf(archive.path("a.toroid"));
        for (const double limit : {0.1, 0.9})
            QCOMPARE(errorOf(archive.import(header + row("7|a", 0, 1, 2),
                                            {.progress = {[limit](double share) { return share < limit; }}})),
                     "cancelled");
        QVERIFY(bytesOf(archive.path("a.toroid")) == before);
    }

    void serialDatesAreToldFromSeconds()
    {
        const Archive dates;
        must(dates.import("id,submit,start,end\n1,45365.25,45365.5,45366\n", {.hints = {.zone = "Europe/Paris"}}));
        QCOMPARE(dates.runs("Submit,Elapsed"), "2024-03-14T05:00:00|12:00:00\n");
        const Archive seconds;
        must(seconds.import("id,submit,start,end\n1,10.25,45365.5,45366\n"));
        QCOMPARE(seconds.runs("Submit,Elapsed"), "1970-01-01T00:00:10|00:00:01\n");
    }

    void aLaterImportMustAgreeWithTheFile()
    {
        const Archive archive;
        must(archive.import(clean, {.hints = {.zone = "UTC"}}));
        VERIFY_CONTAINS(errorOf(archive.import(clean, {.hints = {.zone = "Europe/Paris"}})),
                        "it has job 1 already, with times read in UTC");
        const std::string placed = "JobID|Submit|Start|End|NodeList\n7|100|100|200|x[1-2]\n";
        VERIFY_CONTAINS(errorOf(archive.import(placed)), "no one machine can be inferred");
        QCOMPARE(archive.runs(), cleanRuns);
        QCOMPARE(must(archive.import(placed, {.config = configOf("NodeName=n[1-8]\n")})).warnings.at(0),
                 "1 of the jobs ran on nodes that the configuration doesn't have, such as x[1-2]");
    }

    void hintsResolveAmbiguities()
    {
        const Archive archive;
        must(archive.import("7,03/04/2019 10:00,90,x\n", {.hints = {{"job", "when", "a", "user"},
                                                                    must(parseMapping("submit=when,elapsed=3,user=")),
                                                                    "UTC",
                                                                    DateOrder::DayFirst}}));
        QCOMPARE(archive.runs("JobID,User,Submit,Elapsed"), "7|unknown|2019-04-03T10:00:00|00:01:30\n");
    }

    void infersTheMachineOrReportsThatItOverflows()
    {
        const std::string dump =
            "JobID|Partition|Submit|Start|End|NCPUS|NodeList\n1|a|100|100|200|8|n[1-2]\n2|b b|100|150|300|2|n2\n";
        const Archive archive;
        QVERIFY(must(archive.import(dump)).isInferred);
        QCOMPARE(archive.ask("sinfo -hN -o %N,%P,%c"), "n1,a*,4\nn2,a*,6\nn2,b_b,6\n");
        VERIFY_CONTAINS(runLine(*must(openBackend(archive.path("a.toroid"))), "sbatch --wrap a").messages, "read-only");

        const auto summary =
            must(archive.import(dump, {.config = configOf("NodeName=n[1-2]\nPartitionName=a Nodes=ALL\n")}));
        QVERIFY(!summary.isInferred);
        VERIFY_CONTAINS(summary.overfill.value_or(Overfill()).text(),
                        "at 1970-01-01T00:02:30, 3 nodes are in use and 2 exist");
        VERIFY_CONTAINS(archive.ask("events --faults"), "overfilled");
    }

    void exportsComeBackAndKeepTextAsText()
    {
        const Archive first;
        must(first.import(header + row("1|=1+1", 0, 1, 2) + row("2_4|a,\"b\"\nc", 1, 2, 3, "TIMEOUT")
                          + row("3|'=x", 2, -1, 3, "CANCELLED")));
        const auto csv = first.ask("export csv");
        VERIFY_CONTAINS(csv, "\n1,'=1+1,");
        const Archive second;
        must(second.import(csv));
        QCOMPARE(second.runs(), first.runs());
        const Archive third;
        must(third.import(first.ask("export swf")));
        QCOMPARE(third.runs("Submit,Start,End"), first.runs("Submit,Start,End"));
    }

    void everyFormatIsTheSameWorkload()
    {
        const Archive archive;
        archive.write(
            "t.swf",
            "Title\n; MaxProcs: 4\n1 0 0 100,0 3 -1 -1 3 100\n2 10 90 100 4 -1 -1 4 200\n3 20 200 50 1 -1 -1 1 50\n");
        must(archive.import(bytesOf(archive.path("t.swf"))));
        archive.write("t.csv", archive.ask("export csv"));
        for (const char* name : {"t.swf", "t.csv", "a.toroid"}) {
            const auto summary = must(simulate(must(readWorkload(archive.path(name))).trace, {}));
            QCOMPARE(std::pair(summary.jobs, summary.meanWaitSeconds), std::pair(3, 30.0));
        }
    }

    void publicDataHasItsCounts_data()
    {
        addRows({
            {"workloads/mira-2018.csv.gz", "22508 may be impossible"},
            {"workloads/mira-2018.swf.gz", "22508 22508 jobs have no recorded wait"},
            {"workloads/ALCF-Theta-2022.swf.gz", "23911 5084 nodes are in use and 4360 exist"},
            {"workloads/CEA-Curie-2011-2.1-cln.swf.gz", "312826 19 jobs have no size"},
            {"workloads/KTH-SP2-1996-2.swf.gz", "28489 "},
            {"workloads/KTH-SP2.easy.swf.gz", "28481 "},
            {"workloads/SDSC-SP2.easy.swf.gz", "54006 "},
            {"workloads/LLNL-Atlas-2006-2.1-cln.swf.gz", "43778 4571 jobs have no size"},
            {"workloads/UniLu-Gaia-2014-1.swf.gz", "51987 127 jobs have a negative run time"},
            {"sacct/xdmod-2016-noheader.txt.gz", "11704 "},
            {"sacct/aalto-2019-steps.txt", "2 "},
            {"sacct/ub-2021-01-allcolumns.txt", "12 :16: the row has 74 fields"},
            {"sacct/ub-2021-10-multiline-submitline.txt", "2 "},
        });
    }

    void publicDataHasItsCounts()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        ImportSetup setup{{environment("TOROID_TRACES") + "/../" + input}};
        if (!existsAndIsNotEmpty(setup.files.front()))
            QSKIP("TOROID_TRACES doesn't have the public data beside it");
        if (input.starts_with("sacct/xdmod"))
            setup.hints.columns = listItems(
                "jobid,jobidraw,cluster,partition,qos,account,group,gid,user,uid,submit,eligible,start,end,"
                "elapsed,exitcode,state,nnodes,ncpus,reqcpus,reqmem,reqtres,alloctres,timelimit,nodelist,jobname");
        const auto summary = must(importJobs(setup));
        const auto blank = expected.find(' ');
        QCOMPARE(std::to_string(summary.total), expected.substr(0, blank));
        QCOMPARE(summary.skipped(), input.starts_with("sacct/ub-2021-01") ? 1 : 0);
        VERIFY_CONTAINS(joined(summary.warnings, "\n") + (summary.overfill ? summary.overfill->text() : ""),
                        expected.substr(blank + 1));
    }
};

TOROID_TEST(ImportTest)

} // namespace toroid::testing::import_test

#include "tst_import.moc"
