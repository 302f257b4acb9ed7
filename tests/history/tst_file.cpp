// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "backends/recorded/importer.h"
#include "config/slurm_conf.h"
#include "history/codec/codec.h"
#include "history/file/export_values.h"
#include "history/file/load_history.h"
#include "history/file/replay.h"
#include "history/queries/extract.h"
#include "history/queries/jump_targets.h"
#include "slurmtext/time_text.h"
#include "studies/fork.h"
#include "support/qt_test.h"
#include "support/random_commands.h"
#include "support/sql_reader.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <zstd.h>

namespace toroid::testing::file_test {

using namespace std::chrono_literals;

namespace {

constexpr const char* fourNodes = "NodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n";

std::unique_ptr<EmulatedBackend> randomHistory(int seed, const std::string& path = {})
{
    auto cluster =
        must(EmulatedBackend::create({must(loadConfig(sharedClusters().back().files)).config, newYear}, path));
    Random random(seed);
    for (int turn = 0; turn < 500; ++turn) {
        runLine(*cluster, randomCommand(random, cluster->state(), Disruptions::Some));
        must(random.oneIn(10) ? cluster->commit() : Result<>());
    }
    must(cluster->commit());
    return cluster;
}

/// Returns the encoded state and the mean load at evenly spaced times in the span.
Words samplesOf(Database& history, TimeSpan span)
{
    Words samples;
    Replay replay(history);
    for (int part = 20; part >= 0; --part) {
        must(replay.seek(span.from + span.length() * part / 20));
        samples.push_back(codec::encode(replay.state()));
    }
    for (const auto& bin : must(readLoad(history, span, 20)).bins)
        samples.push_back(fmt::format("{:.6f}", bin.busyUnits));
    return samples;
}

/// Returns the file's bytes, followed by the decompressed content of all of its blobs.
std::string everythingIn(const std::string& path)
{
    auto text = bytesOf(path);
    auto database = must(openToroidFile(path));
    auto rows = must(database.prepare("SELECT events FROM journal UNION ALL SELECT state FROM checkpoints UNION ALL "
                                      "SELECT configuration FROM configurations UNION ALL SELECT input FROM agenda"));
    while (must(rows.step())) {
        const auto packed = rows.bytes(0);
        std::string bytes(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        text += bytes;
    }
    return text;
}

/// Submits jobs for ever, and acknowledges each by writing its id.
[[noreturn]] void keepSubmitting(const std::string& path, int acknowledgements)
{
    const auto cluster = must(openBackend(path));
    for (;;) {
        const auto id = outputOf(*cluster, "sbatch --parsable --wrap 'sleep 5'");
        outputOf(*cluster, "advance 100");
        must(cluster->commit());
        if (write(acknowledgements, id.data(), id.size()) < 0)
            _exit(1);
    }
}

class FileSizeLimit {
public:
    explicit FileSizeLimit(std::size_t bytes)
    {
        std::ignore = std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &m_before); }

private:
    rlimit m_before{};
};

} // namespace

class FileTest : public QObject {
    Q_OBJECT

private slots:
    void killingWritersLosesNothingAcknowledged()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        must(EmulatedBackend::create({configOf(fourNodes), newYear}, path));
        Random random(1);
        std::set<std::string> acknowledged;
        int interruptedCommits = 0;
        for (int round = 0; round < 200; ++round) {
            std::array<int, 2> ends{};
            QCOMPARE(pipe(ends.data()), 0);
            const pid_t writer = fork();
            QVERIFY(writer >= 0);
            if (writer == 0)
                keepSubmitting(path, ends[1]);
            close(ends[1]);
            std::string ids(1 << 16, '\0');
            auto filled = read(ends[0], ids.data(), ids.size());
            std::this_thread::sleep_for(std::chrono::microseconds(random.below(8000)));
            kill(writer, SIGKILL);
            waitpid(writer, nullptr, 0);
            QVERIFY(filled > 0);
            filled += read(ends[0], &ids[filled], ids.size() - filled);
            close(ends[0]);
            ids.resize(filled);
            // An id that came twice would mean that its first job had been lost.
            for (const auto id : splitLines(trimmed(ids)))
                QVERIFY(acknowledged.emplace(id).second);
            interruptedCommits += existsAndIsNotEmpty(path + "-wal") ? 1 : 0;
        }
        QVERIFY2(interruptedCommits >= 10, std::to_string(interruptedCommits).c_str());
        const auto listed = outputOf(*must(openBackend(path)), "sacct -XnP -s CD -o JobID");
        for (const auto id : splitLines(listed))
            acknowledged.erase(std::string(id));
        QCOMPARE(acknowledged.size(), 0U);
        QCOMPARE(query(path, "PRAGMA integrity_check"), "ok\n");
    }

    void aFullDiskLosesNothingAcknowledged()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        const auto cluster = must(EmulatedBackend::create({configOf(fourNodes), newYear}, path));
        JobId acknowledged = 0;
        {
            const FileSizeLimit limit(bytesOf(path).size() + 20'000);
            for (; acknowledged < 10'000 && runLine(*cluster, "sbatch -H --wrap a").succeeded && cluster->commit();
                 ++acknowledged) {}
        }
        QVERIFY(acknowledged > 5 && acknowledged < 10'000);
        QCOMPARE(cluster->state().lastJobId, acknowledged);
        QCOMPARE(must(openBackend(path))->state().lastJobId, acknowledged);
        outputOf(*cluster, "sbatch --wrap a");
        must(cluster->commit());
        QCOMPARE(query(path, "PRAGMA integrity_check"), "ok\n");
    }

    void extractsAndPrunedFilesKeepTheirSpan()
    {
        for (const int seed : {1, 2, 3}) {
            const Scratch scratch;
            const auto cluster = randomHistory(seed, scratch.path("c.toroid"));
            auto& history = cluster->history();
            const auto length = cluster->span().length();
            const TimeSpan part{newYear + length * seed / 5, newYear + length * 4 / 5};
            const auto expected = samplesOf(history, part);
            const auto jobs = outputOf(*cluster, "sacct -DnP -S " + formatTime(part.from));

            must(writeExtract(history, {part}, scratch.path("part.toroid")));
            const auto extract = must(openBackend(scratch.path("part.toroid")));
            QVERIFY(extract->span() == part);
            QVERIFY(samplesOf(extract->history(), part) == expected);

            const auto size = bytesOf(scratch.path("c.toroid")).size();
            Replay otherReader(history);
            must(otherReader.seek(newYear));
            must(prune(history, newYear));
            must(prune(history, part.from));
            must(otherReader.seek(part.until));
            QVERIFY(codec::encode(otherReader.state()) == expected.front());
            QVERIFY(cluster->span().from == part.from && bytesOf(scratch.path("c.toroid")).size() < size);
            QVERIFY(samplesOf(history, part) == expected);
            QCOMPARE(outputOf(*cluster, "sacct -DnP"), jobs);

            must(prune(history, cluster->state().now));
            outputOf(*cluster, "advance 1d");
            must(cluster->commit());
            QVERIFY(codec::encode(must(openBackend(scratch.path("c.toroid")))->state())
                    == codec::encode(cluster->state()));
        }
    }

    void anonymisingLeavesNoTraceOfPeople()
    {
        const Scratch scratch;
        const auto cluster = must(EmulatedBackend::create(
            {configOf("ClusterName=secret\nProlog=/secret\nSlurmUser=secretadm\nPriorityType=priority/"
                      "multifactor\nNodeName=n[1-4]\n"
                      "PartitionName=main Nodes=ALL Default=YES DenyAccounts=secretno\n"),
             newYear}));
        for (const int round : {1, 2}) {
            for (const auto& line :
                 {"scontrol create reservation ReservationName=secret{0} StartTime=now Duration=90 Nodes=n{0} "
                  "Users=secretann",
                  "sbatch -J secret --uid secretann -A secretlab --comment secret -D /secret -o secret -e secret -t 20 "
                  "--reservation secret{0} --export=A=secret --wrap secret",
                  "srun --jobid {0} -J secret secret", "scontrol update JobId={0} Name=secret2 Comment=secret2",
                  "scontrol update NodeName=n4 State=DRAIN Reason=secret{0}",
                  "scontrol update PartitionName=main AllowGroups=secretann", "bookmark secret{0}", "advance 1h"})
                QCOMPARE(runLine(*cluster, fmt::format(fmt::runtime(line), round), "secretadm").messages, "");
        }
        must(cluster->commit());
        const TimeSpan span{newYear + 10min, cluster->state().now};
        must(writeExtract(cluster->history(), {span, false}, scratch.path("plain")));
        must(writeExtract(cluster->history(), {span, true}, scratch.path("hidden")));
        QVERIFY(everythingIn(scratch.path("plain")).find("secret") != std::string::npos);
        const auto hidden = everythingIn(scratch.path("hidden"));
        QVERIFY2(hidden.find("secret") == std::string::npos,
                 excerpt(hidden.substr(std::min(hidden.size(), hidden.find("secret")))).c_str());
        QCOMPARE(outputOf(*must(openBackend(scratch.path("hidden"))), "sacct -XnP -o JobID,User,Elapsed"),
                 "1|user2|00:20:00\n2|user2|00:20:00\n");
    }

    void anonymisingKeepsOnlyWhatIsListed_data()
    {
        QTest::addColumn<std::vector<ConfigFile>>("files");
        QTest::addColumn<std::string>("command");
        const std::string nodes = fourNodes;
        QTest::newRow("front ends") << std::vector<ConfigFile>{{"c/slurm.conf", "FrontendName=secret[1-2]\n" + nodes}}
                                    << std::string("scontrol update FrontendName=secret[2] State=DRAIN Reason=secret");
        QTest::newRow("switches")
            << std::vector<ConfigFile>{{"c/slurm.conf", "TopologyPlugin=topology/tree\n" + nodes},
                                       {"c/topology.conf",
                                        "SwitchName=secret1 Nodes=n[1-2]\nSwitchName=secret2 Nodes=n[3-4]\n"
                                        "SwitchName=secret Switches=secret[1-2]\n"}}
            << std::string("sinfo");
        QTest::newRow("blocks") << std::vector<
            ConfigFile>{{"c/slurm.conf", "TopologyPlugin=topology/block\n" + nodes},
                        {"c/topology.conf",
                         "BlockName=secret1 Nodes=n[1-2]\nBlockName=secret2 Nodes=n[3-4]\nBlockSizes=2\n"}}
                                << std::string("sinfo");
        QTest::newRow("layouts")
            << std::vector<ConfigFile>{{"c/slurm.conf", "Layouts=racks\n" + nodes},
                                       {"c/layouts.d/racks.conf",
                                        "Priority=1\nRoot=secretroom\n"
                                        "Entity=secretroom Type=secrethall Owner=secretann Enclosed=n[1-4]\n"
                                        "Entity=n[1-4] Type=Node Owner=secretbob\n"}}
            << std::string("scontrol update layouts=racks entity=secretroom Owner=secretcarl");
    }

    void anonymisingKeepsOnlyWhatIsListed()
    {
        QFETCH(const std::vector<ConfigFile>, files);
        QFETCH(const std::string, command);
        const Scratch scratch;
        const auto cluster = must(EmulatedBackend::create({must(loadConfig(files)).config, newYear}));
        for (const auto& line : {std::string("sbatch -t 30 --wrap a"), std::string("advance 10m"), command,
                                 std::string("sbatch -t 30 --wrap a"), std::string("advance 25m")})
            outputOf(*cluster, line);
        must(cluster->commit());
        must(writeExtract(cluster->history(), {cluster->span(), false}, scratch.path("plain")));
        must(writeExtract(cluster->history(), {cluster->span(), true}, scratch.path("hidden")));
        QVERIFY(everythingIn(scratch.path("plain")).find("secret") != std::string::npos);
        QCOMPARE(everythingIn(scratch.path("hidden")).find("secret"), std::string::npos);
        const auto hidden = must(openBackend(scratch.path("hidden")));
        for (auto* copy : {hidden.get(), static_cast<Backend*>(cluster.get())})
            outputOf(*copy, "advance 1h");
        const auto* runs = "sacct -XnP -o JobID,Start,End,NodeList";
        QCOMPARE(outputOf(*hidden, runs), outputOf(*cluster, runs));
    }

    void exportedValuesStayOutOfEveryFile()
    {
        const Scratch scratch;
        const auto cluster = must(EmulatedBackend::create({configOf(fourNodes), newYear}, scratch.path("new")));
        for (const auto* line : {"sbatch --export=ALL,A=hunter2 --wrap a", "sbatch -H --export=A=x,hunter2 --wrap a",
                                 "srun --jobid 1 --export=A=hunter2 a", "scontrol update JobId=2 Comment=b"})
            outputOf(*cluster, line);
        scratch.write("job", "#!/bin/sh\n#SBATCH --export=A=hunter2 -J named\nwork\n");
        outputOf(*cluster, "sbatch " + scratch.path("job"));
        QCOMPARE(cluster->state().job(3).request->script.view(), "#!/bin/sh\n#SBATCH --export=A=... -J named\nwork\n");
        must(cluster->commit());

        // Files of format 2 contain the values.
        scratch.write("old", bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/flat.toroid"));
        QVERIFY(everythingIn(scratch.path("old")).find("hunter2") != std::string::npos);
        const auto old = must(openBackend(scratch.path("old")));
        must(writeExtract(old->history(), {old->span()}, scratch.path("extract")));
        const auto point = must(ForkPoint::of(old->history(), old->span().from, ForkPoint::Future::Kept));
        ForkPlan plan{.path = scratch.path("fork")};
        plan.variation.commands = {{"sbatch", "--export=A=hunter2", "--wrap", "a"}};
        must(makeFork(*point, plan, {}));
        for (const auto* name : {"new", "extract", "fork"})
            QCOMPARE(everythingIn(scratch.path(name)).find("hunter2"), std::string::npos);
    }

    void commandLinesLoseTheirExportedValues_data()
    {
        addRows({{"sbatch --export=ALL,A=1,B=2 -t 5", "sbatch --export=ALL,A=... -t 5"},
                 {"sbatch --exp A='x y' job", "sbatch --exp A=... job"},
                 {R"(sbatch '--export=A=it'\''s so' job)", "sbatch --export=A=... job"},
                 {"sbatch --export=A,B --exclude=n1 --comment a=b", "sbatch --export=A,B --exclude=n1 --comment a=b"}});
    }

    void commandLinesLoseTheirExportedValues()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(withoutExportValues(input), expected);
    }

    void anExtractOfARecordingKeepsTheCommandsThatWereSent()
    {
        const Scratch scratch;
        scratch.write("c", bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/slurm.toroid"));
        const auto recording = must(openBackend(scratch.path("c")));
        must(EventLogWriter(recording->history()).add(AuditEntry{recording->state().now, "ann", "scancel 7"}));
        for (const bool anonymises : {false, true}) {
            must(writeExtract(recording->history(), {recording->span(), anonymises, true}, scratch.path("part")));
            QCOMPARE(query(scratch.path("part"), "SELECT user, action FROM audit"),
                     anonymises ? "" : "ann|scancel 7\n");
        }
    }

    void landmarksAreFoundBothWays()
    {
        const auto cluster = randomHistory(4);
        std::set<Time> expected;
        for (const auto& event : journalOf(cluster->history())) {
            if (std::holds_alternative<JobStarted>(event.fact) || std::holds_alternative<JobEnded>(event.fact))
                expected.insert(event.time);
        }
        std::map<TimeDirection, std::set<Time>> found;
        for (auto [towards, from] : {std::pair(TimeDirection::Future, Time()), {TimeDirection::Past, endOfTime}}) {
            while (const auto time = must(findJumpTarget(cluster->history(), JumpTarget::Event, from, towards)))
                found[towards].insert(from = *time);
        }
        QVERIFY(expected.size() > 50 && std::ranges::includes(found[TimeDirection::Future], expected));
        QVERIFY(found[TimeDirection::Past] == found[TimeDirection::Future]);
    }
};

TOROID_TEST(FileTest)

} // namespace toroid::testing::file_test

#include "tst_file.moc"
