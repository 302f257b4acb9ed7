// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "base/shell_words.h"
#include "history/codec/codec.h"
#include "history/file/load_history.h"
#include "history/file/replay.h"
#include "history/queries/extract.h"
#include "slurmtext/time_text.h"
#include "support/qt_test.h"
#include "support/sql_reader.h"

#include <zstd.h>

namespace toroid::testing::readable_test {

namespace {

std::string sample(const std::string& name)
{
    return bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/" + name);
}

/// Runs the `$` lines of a recorded session, and returns each followed by its current output.
std::string answersTo(const std::string& recorded, Controller& cluster)
{
    std::string answers;
    for (const auto line : splitLines(recorded)) {
        if (line.starts_with("$ "))
            answers += fmt::format("{}\n{}", line, outputOf(cluster, line.substr(2)));
    }
    return answers;
}

/// Returns a script of random text, which compresses poorly.
std::string scriptOfSize(std::size_t size)
{
    Random random(1);
    std::string script = "#!/bin/sh\n#";
    while (script.size() < size)
        script += static_cast<char>('a' + random.below(26));
    return script;
}

std::size_t uncompressedSizeOf(Database& database, const std::string& sql)
{
    auto rows = must(database.prepare(sql));
    std::size_t size = 0;
    while (must(rows.step()))
        size += ZSTD_getFrameContentSize(rows.bytes(0).data(), rows.bytes(0).size());
    return size;
}

/// Returns the output of commands that together read every table of the file.
Result<std::string> answersOf(const std::string& path)
{
    const auto cluster = TRY(openBackend(path, FileAccess::Read));
    const auto middle = formatTime(cluster->span().from + cluster->span().length() / 2);
    std::string answers;
    for (const auto& line :
         Words{"sacct -aDnP -o JobID,JobName,User,State,ExitCode,Submit,Start,End,Timelimit,NodeList,AllocTRES",
               "sacct -anP -o JobID -S " + middle, "export csv -u ann", "events", "audit", "bookmark", "squeue"}) {
        const auto result = cluster->run(must(splitWords(line)), {{"admin", true}});
        if (!result.succeeded)
            return fail("{}", result.messages);
        answers += result.output;
    }
    for (const auto& bin : TRY(readLoad(cluster->history(), cluster->span(), 50)).bins)
        answers += fmt::format("{} {} ", bin.busyUnits, bin.waitingJobs);
    return answers;
}

} // namespace

/// Tests that files stay readable, and that a damaged file gives an error rather than a wrong answer.
class ReadableTest : public QObject {
    Q_OBJECT

private slots:
    void releasedFilesAnswerAsTheyDid_data()
    {
        QTest::addColumn<std::string>("name");
        for (const auto* kind : {"flat", "torus", "knl", "local", "import", "slurm"})
            QTest::newRow(kind) << fmt::format("format-2/{}", kind);
    }

    /// Each sample file has a .txt file with the output of the release that wrote it.
    void releasedFilesAnswerAsTheyDid()
    {
        QFETCH(const std::string, name);
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        const auto recorded = sample(name + ".txt");
        scratch.write("c.toroid", sample(name + ".toroid"));
        const auto views = [&, releasedColumns = columnsOf(path, "jobs")] {
            return query(path, "SELECT " + releasedColumns
                                   + " FROM jobs; SELECT * FROM events; SELECT * FROM audit; SELECT * FROM bookmarks");
        };
        const auto viewsBefore = views();
        const auto before = scratch.fingerprint();
        for (const auto access : {FileAccess::Read, FileAccess::Write, FileAccess::Write}) {
            const auto cluster = must(openBackend(path, access));
            QCOMPARE(answersTo(recorded, *cluster), recorded);
            must(readJournal(cluster->history(), endOfTime, {}));
            QCOMPARE(scratch.fingerprint() == before, access == FileAccess::Read);
        }
        QCOMPARE(query(path, "PRAGMA user_version"), fmt::format("{}\n", formatVersion));
        QCOMPARE(views(), viewsBefore);
    }

    /// This file's checkpoint repeats a 1.1 MB script a thousand times. The release that wrote it couldn't read it.
    void aReleasedFileWithAHugeCheckpointOpens()
    {
        const Scratch scratch;
        scratch.write("c.toroid", sample("format-2/big-array.toroid"));
        const auto cluster = must(openBackend(scratch.path("c.toroid")));
        const auto tasks = cluster->state().jobsNamed({2});
        QCOMPARE(tasks.size(), 1000U);
        QCOMPARE(tasks.back()->request->script.view().size(), 1'100'011U);
        QVERIFY(tasks.front()->request == tasks.back()->request);
    }

    void tasksShareTheirScript()
    {
        const Scratch scratch;
        const auto script = scriptOfSize(100'000);
        scratch.write("job", script);
        const auto path = scratch.path("c.toroid");
        const auto cluster = must(EmulatedBackend::create(
            {configOf("NodeName=n1\nPartitionName=main Nodes=ALL Default=YES\n"), newYear}, path));
        // The change gives each task a request of its own.
        for (const auto& line :
             Words{"sbatch -H -a 1-1000 " + scratch.path("job"), "scontrol update JobId=1 Comment=x"}) {
            outputOf(*cluster, line);
            must(cluster->commit());
        }
        auto& history = cluster->history();
        const auto checkpoints = uncompressedSizeOf(history, "SELECT state FROM checkpoints");
        QVERIFY(checkpoints > script.size() && checkpoints < 10 * script.size());
        QVERIFY(uncompressedSizeOf(history, "SELECT events FROM journal") < 10 * script.size());

        const auto reopened = must(openBackend(path));
        QVERIFY(codec::encode(reopened->state()) == codec::encode(cluster->state()));
        const auto tasks = reopened->state().jobsNamed({1});
        QVERIFY(tasks.back()->request->script.view() == script);
        QVERIFY(tasks.front()->request->script.view().data() == tasks.back()->request->script.view().data());
    }

    void aReplaySharesRequestsWithThePresent()
    {
        const auto cluster = must(
            EmulatedBackend::create({configOf("NodeName=n1\nPartitionName=main Nodes=ALL Default=YES\n"), newYear}));
        outputOf(*cluster, "sbatch --wrap a");
        must(cluster->commit());
        Replay replay(cluster->history(), cluster->state().jobs);
        must(replay.seek(newYear));
        QVERIFY(replay.state().job(1).request == cluster->state().job(1).request);
    }

    void aDamagedCheckpointGivesWayToAnEarlierOne()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        const auto cluster = must(EmulatedBackend::create(
            {configOf("NodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n"), newYear}, path));
        auto& history = cluster->history();
        while (must(history.integer("SELECT count(*) FROM checkpoints")) < 3) {
            outputOf(*cluster, "sbatch -t 3 --wrap a");
            outputOf(*cluster, "advance 50");
            must(cluster->commit());
        }
        const auto expected = codec::encode(cluster->state());
        const auto times = query(path, "SELECT time FROM checkpoints ORDER BY chunk DESC");
        for (const auto time : splitLines(trimmed(times))) {
            must(history.run("UPDATE checkpoints SET state = substr(state, 1, 30) WHERE time = ?", parseInteger(time)));
            QVERIFY(codec::encode(must(openBackend(path))->state()) == expected);
        }
        // A pruned history has nothing before its first checkpoint.
        must(prune(history, cluster->state().now));
        must(history.execute("UPDATE checkpoints SET state = substr(state, 1, 30)"));
        VERIFY_CONTAINS(errorOf(openBackend(path)), "the file is damaged");
    }

    void aFlippedBitNeverChangesAnAnswer()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        scratch.write("c.toroid", sample("format-2/flat.toroid"));
        must(must(openToroidFile(path)).execute("VACUUM"));
        const auto bytes = bytesOf(path);
        const auto expected = must(answersOf(path));
        // Skip the schema's pages, where a flipped bit may give another valid schema.
        const auto pages = query(path, "SELECT pageno FROM dbstat WHERE name <> 'sqlite_schema'");
        const auto pageList = splitLines(trimmed(pages));
        Random random(1);
        int noticed = 0;
        for (int attempt = 0; attempt < 600;) {
            const auto page = parseInteger(pageList[random.below(static_cast<int>(pageList.size()))]).value_or(1);
            // The first bytes of a page say how many rows it has.
            const auto place = (page - 1) * 4096 + random.below(random.oneIn(3) ? 12 : 4096);
            // Skip zeros, which are mostly unused space.
            if (bytes[place] == 0)
                continue;
            ++attempt;
            auto damaged = bytes;
            damaged[place] = static_cast<char>(damaged[place] ^ (1U << static_cast<unsigned>(random.below(8))));
            scratch.write("c.toroid", damaged);
            const auto answers = answersOf(path);
            QVERIFY2(!answers || *answers == expected, std::to_string(place).c_str());
            noticed += answers ? 0 : 1;
        }
        QVERIFY2(noticed > 200, std::to_string(noticed).c_str());
    }
};

TOROID_TEST(ReadableTest)

} // namespace toroid::testing::readable_test

#include "tst_readable.moc"
