// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/toroid_file.h"
#include "support/qt_test.h"
#include "support/schedule_checker.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <list>
#include <set>

namespace toroid::testing::toroidctl_test {

namespace {

constexpr int timeoutMs = 120'000;

/// Job 2 waits 90 s for job 1, and job 3 fits beside job 1 and is cut at its limit.
constexpr const char* smallTrace = "; MaxProcs: 4\n; UnixStartTime: 1577836800\n"
                                   "1 0 -1 100 3 -1 -1 3 100\n2 10 -1 100 4 -1 -1 4 200\n3 20 -1 80 1 -1 -1 1 50\n";

struct Outcome {
    int status = 0;
    std::string output;
    std::string messages;
};

QString toroidctlPath()
{
    return qEnvironmentVariable("TOROID_BIN") + "/toroidctl";
}

/// A folder with a configuration of four nodes and a small trace, in which toroidctl is run.
class WorkFolder : public Scratch {
public:
    WorkFolder()
    {
        write("slurm.conf", "NodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n");
        write("t.swf", smallTrace);
    }

    void start(QProcess& process, const std::string& arguments, const QString& program = toroidctlPath()) const
    {
        process.setWorkingDirectory(QString::fromStdString(folder()));
        process.start(program, QProcess::splitCommand(QString::fromStdString(arguments)));
    }

    static Outcome finish(QProcess& process)
    {
        process.closeWriteChannel();
        if (process.state() != QProcess::NotRunning)
            process.waitForFinished(timeoutMs);
        if (process.error() != QProcess::UnknownError)
            throw std::runtime_error(process.errorString().toStdString()
                                     + process.readAllStandardError().toStdString());
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    [[nodiscard]] Outcome run(const std::string& arguments, const std::string& input = {}) const
    {
        QProcess process;
        start(process, arguments);
        process.write(input.c_str());
        return finish(process);
    }

    /// Returns the output of a command that must succeed without a message.
    [[nodiscard]] std::string output(const std::string& arguments, const std::string& input = {}) const
    {
        const auto outcome = run(arguments, input);
        if (outcome.status != 0 || !outcome.messages.empty())
            throw std::runtime_error(arguments + ": " + outcome.messages);
        return outcome.output;
    }

    void prepare(const std::string& arguments) const { std::ignore = output(arguments); }

    /// Writes a copy of c.toroid and changes it with SQL.
    void writeAlteredCopy(const std::string& name, const std::string& sql) const
    {
        write(name, bytesOf(path("c.toroid")));
        must(must(Database::open(path(name), name)).execute(sql));
    }
};

std::unique_ptr<WorkFolder> folderWithBadFiles()
{
    auto work = std::make_unique<WorkFolder>();
    work->prepare("--db c.toroid simulate t.swf");
    work->write("bad.conf", "NodeName=n[1-4]\nPartitionName=p Nodes=n[1-5]\n");
    work->write("bad.swf", std::string(smallTrace) + "4 soon\n");
    work->write("wide.txt", std::string_view("s\0i\0n\0f\0o\0", 10));
    const auto bytes = bytesOf(work->path("c.toroid"));
    work->write("cut.toroid", bytes.substr(0, bytes.size() / 2));
    work->write("shaved.toroid", bytes.substr(0, bytes.size() - 100));
    work->writeAlteredCopy("foreign.db", "PRAGMA application_id = 0");
    work->writeAlteredCopy("newer.toroid", fmt::format("PRAGMA user_version = {}", formatVersion + 1));
    work->writeAlteredCopy("unversioned.toroid", "PRAGMA user_version = 0");
    work->writeAlteredCopy("garbled.toroid", "UPDATE journal SET events = substr(events, 1, 40)");
    work->writeAlteredCopy("emptied.toroid", "DELETE FROM journal");
    work->writeAlteredCopy("tableless.toroid", "DROP TABLE agenda");
    return work;
}

QJsonObject jsonOf(const std::string& text)
{
    return QJsonDocument::fromJson(text.c_str()).object();
}

} // namespace

/// Runs the toroidctl program as a shell would.
class ToroidctlTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        qunsetenv("TOROID_DB");
        qunsetenv("SLURM_TIME_FORMAT");
    }

    void simulateReportsItsResults()
    {
        const WorkFolder work;
        const auto before = work.fingerprint();
        const auto json = jsonOf(work.output("simulate t.swf --json"));
        QCOMPARE(json["policy"].toString(), "easy");
        QCOMPARE(json["jobs"].toInt(), 3);
        QCOMPARE(json["skipped"].toInt(-1), 0);
        QCOMPARE(json["backfilled"].toInt(), 1);
        QCOMPARE(json["cut_at_limit"].toInt(), 1);
        QCOMPARE(json["mean_wait_s"].toDouble(), 30.0);
        QCOMPARE(json["mean_bounded_slowdown"].toDouble(), (1 + 1.9 + 1) / 3);
        QCOMPARE(json["utilization"].toDouble(), (300 + 400 + 50) / 800.0);
        QCOMPARE(json["makespan_s"].toInt(), 200);
        QCOMPARE(jsonOf(work.output("simulate t.swf --json --policy fcfs"))["mean_wait_s"].toDouble(), 90.0);
        QCOMPARE(jsonOf(work.output("--conf . simulate t.swf --json"))["policy"].toString(), "slurm");
        VERIFY_CONTAINS(work.output("simulate t.swf"), "Mean wait              30.0 s (0:30)\n");
        QCOMPARE(work.fingerprint(), before);
    }

    void simulateExplainsSkippedRows()
    {
        const WorkFolder work;
        work.write("t.swf", std::string(smallTrace)
                                + "4 30 -1 -1 1 -1 -1 1 9\n5 30 -1 9 -1 -1 -1 -1 9\n6 30 -1 9 5 -1 -1 5 9\n"
                                  "7 30 -1 9 6 -1 -1 6 9\n8 -1 -1 9 1 -1 -1 1 9\n");
        const auto outcome = work.run("simulate t.swf --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(jsonOf(outcome.output)["jobs"].toInt(), 3);
        QCOMPARE(jsonOf(outcome.output)["skipped"].toInt(), 5);
        QCOMPARE(outcome.messages, "simulate: warning: 2 skipped: larger than the machine\n"
                                   "simulate: warning: 1 skipped: negative run time\n"
                                   "simulate: warning: 1 skipped: no size\n"
                                   "simulate: warning: 1 skipped: no submit time\n");
    }

    void simulateRaisesSizesThatNoBlockHas()
    {
        const WorkFolder work;
        work.write("slurm.conf", torusConf("bgq[0000x0013]"));
        work.write("bluegene.conf", dynamicLayout);
        work.write("t.swf", "; MaxProcs: 4096\n; MaxNodes: 4096\n"
                            "1 0 -1 9 1 -1 -1 512 9\n2 0 -1 9 1 -1 -1 100 9\n3 0 -1 9 1 -1 -1 2560 9\n");
        QCOMPARE(jsonOf(work.output("--conf . --db c.toroid simulate t.swf --json"))["raised"].toInt(), 2);
        QCOMPARE(work.output("--db c.toroid sacct -XnP -o NNodes"), "512\n128\n3072\n");
        work.prepare("--conf . --db cpus.toroid simulate t.swf --unit cpu");
        QCOMPARE(work.output("--db cpus.toroid sacct -XnP -o NNodes"), "128\n128\n256\n");
    }

    void atShowsThePast()
    {
        const WorkFolder work;
        work.prepare("--db c.toroid simulate t.swf");
        const auto before = work.fingerprint();
        QCOMPARE(work.output("--db c.toroid --at +0 squeue -h -o %i%t"), "1R\n");
        QCOMPARE(work.output("--db c.toroid --at +20 squeue -h -S i -o %i%t"), "1R\n2PD\n3R\n");
        QCOMPARE(work.output("--db c.toroid --at 2020-01-01T00:01:10 sacct -XnP -o State"),
                 "RUNNING\nPENDING\nTIMEOUT\n");
        QCOMPARE(work.output("--db c.toroid --at 2020-01-01T01:01:40+01:00 squeue -h -o %i%t"), "2R\n");
        QCOMPARE(work.output("--db c.toroid squeue -h"), "");
        QCOMPARE(work.fingerprint(), before);
    }

    void runsAFileOrStandardInput()
    {
        const WorkFolder work;
        const std::string script =
            "# A remark\r\nsbatch -N 4 --wrap 'sleep 60'\r\n\r\nadvance 1m\r\nsacct -XnP -o State";
        work.write("script", "\xEF\xBB\xBF" + script);
        QCOMPARE(work.output("--conf . run script"), "Submitted batch job 1\nCOMPLETED\n");
        QCOMPARE(work.output("--conf . run -", script), "Submitted batch job 1\nCOMPLETED\n");
    }

    void sdiagCountsAcrossCallsUntilReset()
    {
        const WorkFolder work;
        work.prepare("--conf . --db c.toroid sbatch -N 3 -t 10 --wrap a");
        work.prepare("--db c.toroid sbatch -N 4 -t 10 --wrap a");
        work.prepare("--db c.toroid advance 2m");
        const auto report = work.output("--db c.toroid sdiag");
        QVERIFY2(report.find("Jobs submitted: 2\nJobs started:   1\n") != std::string::npos, report.c_str());
        QVERIFY2(report.find("\tLast depth cycle: 1\n", report.find("Backfilling")) != std::string::npos,
                 report.c_str());

        QCOMPARE(work.run("--db c.toroid --user nobody-in-charge sdiag -r").status, 1);
        QCOMPARE(work.output("--db c.toroid sdiag"), report);
        QCOMPARE(work.output("--db c.toroid sdiag -r"), "Reset scheduling statistics\n");
        QVERIFY(work.output("--db c.toroid sdiag").find("Jobs submitted: 0\n") != std::string::npos);
    }

    void testOnlyAnswersOnStandardErrorAndSubmitsNothing()
    {
        const WorkFolder work;
        const auto outcome = work.run("--conf . --db c.toroid sbatch --test-only -N 2 --wrap a");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.output, "");
        QVERIFY2(outcome.messages.ends_with("on nodes n[1-2] in partition main\n"), outcome.messages.c_str());
        QCOMPARE(work.output("--db c.toroid squeue -h"), "");
    }

    void completesWhatTheClusterHas()
    {
        const auto cluster = must(EmulatedBackend::create(
            {configOf("Licenses=matlab\nNodeName=n[1-2] Features=ssd\nPartitionName=main Nodes=ALL Default=YES\n"),
             newYear}));
        outputOf(*cluster,
                 "scontrol create reservation ReservationName=fix StartTime=now Duration=9 Users=root Nodes=n2");
        outputOf(*cluster, "sbatch --array=4-9 -t 5 --wrap a");
        const auto after = [&](std::string_view line) { return joined(completions(line, cluster->state()), " "); };
        QCOMPARE(after("sr"), "srun sreport");
        QCOMPARE(after("sbatch --rese"), "--reservation=");
        QCOMPARE(after("sbatch --reservation="), "--reservation=fix");
        QCOMPARE(after("sbatch -C "), "ssd");
        QCOMPARE(after("srun -L m"), "matlab");
        QCOMPARE(after("scancel "), "1 1_4");
        QCOMPARE(after("scontrol su"), "suspend");
        QCOMPARE(after("scontrol show reservation "), "fix");
        QCOMPARE(after("scontrol update JobId="), "JobId=1 JobId=1_4");
        QCOMPARE(after("scontrol update JobId=1 Nice=5 Dep"), "Dependency=");
        QCOMPARE(after("scontrol create reservation Users=root Flags=M"), "Flags=MAINT");
    }

    void runStopsAtTheFirstFailure()
    {
        const WorkFolder work;
        work.write("script", "sbatch --wrap a\nsbatch -p none --wrap b\nsbatch --wrap c\n");
        const auto outcome = work.run("--conf . --db c.toroid run script");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.output, "Submitted batch job 1\n");
        VERIFY_CONTAINS(outcome.messages, "run: error: script:2: stopped here");
        QCOMPARE(work.output("--db c.toroid squeue -h -o %i"), "1\n");
    }

    void runAnswersEachLineAndLetsOthersWrite()
    {
        const WorkFolder work;
        QProcess session;
        work.start(session, "--conf . --db c.toroid run -");
        session.write("sbatch --parsable --wrap a\nsbatch --parsable");
        QVERIFY(session.waitForReadyRead(timeoutMs));
        QCOMPARE(session.readAllStandardOutput(), "1\n");
        QCOMPARE(work.output("--db c.toroid sbatch --parsable --wrap b"), "2\n");
        session.write(" --wrap c\n");
        QCOMPARE(WorkFolder::finish(session).output, "3\n");
    }

    void sbatchReadsStandardInput()
    {
        const WorkFolder work;
        QCOMPARE(work.output("--conf . --db c.toroid --user alice sbatch", "#!/bin/sh\n#SBATCH -N 2\ntouch made\n"),
                 "Submitted batch job 1\n");
        QCOMPARE(work.output("--db c.toroid squeue -h -o %u,%D"), "alice,2\n");
        QVERIFY(!QFile::exists(work.path("made").c_str()));
    }

    void worksUnderSlurmsNamesWithTheDatabaseFromTheEnvironment()
    {
        const WorkFolder work;
        qputenv("TOROID_DB", "c.toroid");
        work.prepare("--conf . sbatch -J linked --wrap a");
        const auto link = QString::fromStdString(work.path("squeue"));
        QVERIFY(QFile::link(toroidctlPath(), link));
        QProcess process;
        work.start(process, "-h -o %j", link);
        QCOMPARE(WorkFolder::finish(process).output, "linked\n");
        QCOMPARE(work.output("--conf . --db other.toroid squeue -h"), "");
    }

    void processesShareOneFile()
    {
        constexpr int processCount = 12;
        const WorkFolder work;
        std::list<QProcess> processes(processCount);
        for (auto& process : processes)
            work.start(process, "--conf . --db c.toroid sbatch --parsable -t 1 --wrap a");
        std::set<std::string> ids;
        for (auto& process : processes) {
            const auto outcome = WorkFolder::finish(process);
            QCOMPARE(outcome.messages, "");
            ids.insert(outcome.output);
        }
        QCOMPARE(std::ssize(ids), processCount);
        work.prepare("--db c.toroid advance 1h");
        const auto verdict = checker::check(work.output(std::string("--db c.toroid ") + checker::sacctCommand));
        QCOMPARE(verdict.faults, "");
        QCOMPARE(verdict.startedRuns, processCount);
        QVERIFY(work.fingerprint().find("draft") == std::string::npos);
    }

    void badInputChangesNothing_data()
    {
        addRows({
            {"--conf bad.conf --db new.toroid sinfo", "/bad.conf:2: partition p: there is no node n5"},
            {"--conf bad.conf --db new.toroid simulate t.swf", "/bad.conf:2: partition p: there is no node n5"},
            {"--conf bad.conf --db c.toroid scontrol reconfigure", "/bad.conf:2: partition p: there is no node n5"},
            {"--conf gone --db new.toroid sinfo", "/gone: No such file or directory"},
            {"--conf . --db new.toroid run gone", "cannot read gone: No such file or directory"},
            {"--conf . --db new.toroid run wide.txt", "wide.txt is not plain text"},
            {"--conf . --db gone/new.toroid sinfo", "gone/new.toroid: cannot create it: No such file or directory"},
            {"--conf . --db new.toroid frobnicate", "there is no command 'frobnicate'"},
            {"--db new.toroid sinfo", "new.toroid: there is no such file"},
            {"sinfo", "no cluster is named"},
            {"--db new.toroid simulate bad.swf", "simulate: error: bad.swf:6: field 2 is 'soon'"},
            {"--db new.toroid simulate gone.swf", "cannot read gone.swf: No such file or directory"},
            {"--db new.toroid simulate t.swf --policy best", "'best' is not one of fcfs, easy, conservative, slurm"},
            {"--db c.toroid simulate t.swf", "c.toroid: the file exists already"},
            {"--db c.toroid --at +201 squeue", "2020-01-01T00:03:21 is outside the history"},
            {"--db c.toroid --at 2019-12-31 squeue", "2019-12-31T00:00:00 is outside the history"},
            {"--db c.toroid --at soon squeue", "--at: 'soon' is not a time"},
            {"--db c.toroid --at +20 scancel 1", "the past is read-only"},
            {"--db c.toroid --at +20 advance 1", "the past is read-only"},
            {"--db c.toroid sbatch -p none --wrap a", "there is no partition 'none'"},
            {"--conf . --db t.swf advance 1", "t.swf: not a Toroid file: it is no SQLite database"},
            {"--db foreign.db advance 1", "foreign.db: not a Toroid file: it is another program's database"},
            {"--db newer.toroid advance 1",
             "newer.toroid: written by a newer Toroid: its format is " + std::to_string(formatVersion + 1)},
            {"--db unversioned.toroid advance 1",
             "unversioned.toroid: the file is damaged: no release has written its format"},
            {"--db cut.toroid advance 1", "cut.toroid: the file is damaged"},
            {"--db shaved.toroid advance 1", "shaved.toroid: the file is damaged"},
            {"--db garbled.toroid advance 1", "garbled.toroid: the file is damaged: a row of its table journal fails"},
            {"--db emptied.toroid advance 1", "emptied.toroid: the file is damaged: its journal is empty"},
            {"--db tableless.toroid advance 1", "tableless.toroid: the file is damaged: no such table: agenda"},
        });
    }
    void badInputChangesNothing()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        static const auto work = folderWithBadFiles();
        const auto before = work->fingerprint();
        const auto outcome = work->run(input);
        VERIFY_CONTAINS(outcome.messages, expected);
        VERIFY_CONTAINS(outcome.messages, ": error: ");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.output, "");
        QCOMPARE(work->fingerprint(), before);
    }

    /// Never regenerate the sample file: it represents the files that users already have.
    void gpusKeepTheirTypesThroughExportAndImport()
    {
        const WorkFolder work;
        work.write("gpus/slurm.conf", "SelectType=select/cons_tres\nGresTypes=gpu\nNodeName=a1 CPUs=2 Gres=gpu:a100:2\n"
                                      "NodeName=t1 CPUs=2 Gres=gpu:t4:2\nPartitionName=main Nodes=ALL Default=YES\n");
        std::ignore =
            work.output("--conf gpus --db c.toroid run -", "sbatch -c 2 --gres=gpu:a100:2 -t 10 --wrap a\n"
                                                           "sbatch -c 2 --gres=gpu:t4:2 -t 20 --wrap a\nadvance 1h\n");
        const auto csv = work.output("--db c.toroid export csv");
        work.write("jobs.csv", csv);
        std::ignore = work.output("--db i.toroid import jobs.csv");
        QCOMPARE(work.output("--db i.toroid export csv"), csv);
        work.write("sheet.csv", "job;user;submit_time;start_time;end_time;cpus;gpus;memory_mb\n"
                                "1;ann;1700000000;1700000000;1700000060;1;2.0;512\n"
                                "2;ann;1700000000;1700000000;1700000060;1;1;8,192\n");
        const auto sheet = work.run("--db s.toroid import sheet.csv");
        QVERIFY2((sheet.output + sheet.messages).find("thousands separator") != std::string::npos,
                 sheet.output.c_str());
        QVERIFY(work.output("--db s.toroid export csv").ends_with(",2,,512,,\n"));
        for (const std::string file : {"c.toroid", "i.toroid"}) {
            const auto resources =
                jsonOf(work.output("--db " + file + " --at +900 resources --json"))["resources"].toArray();
            QString gpus;
            for (const QJsonValue row : resources) {
                if (row["name"].toString().startsWith("gres/"))
                    gpus += QString("%1 %2 %3;")
                                .arg(row["name"].toString())
                                .arg(row["in_use"].toInt())
                                .arg(row["stranded"].toInt());
            }
            QCOMPARE(gpus, "gres/gpu 2 0;gres/gpu:a100 0 0;gres/gpu:t4 2 0;");
        }
    }

    void maintainRebootsTheFreeNodeFirstAndWaitsForJobs()
    {
        const WorkFolder work;
        work.write("lab/slurm.conf",
                   "RebootProgram=/bin/true\nNodeName=n[1-2]\nPartitionName=main Nodes=ALL Default=YES\n");
        work.prepare("--conf lab --db c.toroid sbatch -w n1 --sim-runtime=50m --wrap a");
        const auto log = work.output("--db c.toroid maintain --reboot 1 ALL");
        QVERIFY2(log.find(" n2\n") < log.find(" n1\n") && log.ends_with("Back in service: n[1-2]\n"), log.c_str());
        QCOMPARE(work.output("--db c.toroid sacct -XnP -S now-1days -o State"), "COMPLETED\n");
        QCOMPARE(work.output("--db c.toroid sinfo -h -o %T"), "idle\n");
    }

    void aReleasedFileOpensReplaysAndContinues()
    {
        const WorkFolder work;
        work.write("c.toroid", bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/torus.toroid"));
        const std::string sacct = " sacct -XnP -S 2020-01-01T06:00 -o JobID,JobName,User,State,NodeList,ConnType";
        QCOMPARE(work.output("--db c.toroid --at +30 squeue -h -o %i,%t,%N"), "1,R,bgq[0000x0010]\n");
        QCOMPARE(work.output("--db c.toroid sinfo -h -R -o %N,%E"), "bgq0013,fan\n");
        QCOMPARE(work.output("--db c.toroid" + sacct), "2|ring|alice|RUNNING|bgq[0000x0003]|T,T,T,T\n"
                                                       "3|mesh|bob|RUNNING|bgq[0010x0011]|T,T,T,M\n"
                                                       "4|next|alice|PENDING|None assigned|\n"
                                                       "5|held|bob|PENDING|None assigned|\n");
        QCOMPARE(work.output("--db c.toroid run -", "scontrol release 5\nadvance 1d\nsbatch --parsable --wrap a\n"),
                 "6\n");
        QCOMPARE(work.output("--db c.toroid sacct -XnP -o State"),
                 "COMPLETED\nCOMPLETED\nTIMEOUT\nCOMPLETED\nFAILED\nRUNNING\n");
        const auto history = work.output(std::string("--db c.toroid ") + checker::sacctCommand);
        QCOMPARE(checker::check(history, checker::Shape{1, 1, 2, 4}).faults, "");
    }
};

TOROID_TEST(ToroidctlTest)

} // namespace toroid::testing::toroidctl_test

#include "tst_toroidctl.moc"
