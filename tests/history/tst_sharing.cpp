// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "base/cancellation.h"
#include "history/file/draft_file.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "history/queries/extract.h"
#include "launch/spool.h"
#include "support/local_cluster.h"
#include "support/qt_test.h"
#include "support/sql_reader.h"

#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace toroid::testing::sharing_test {

using namespace std::chrono_literals;

namespace {

constexpr const char* fourNodes = "NodeName=n[1-4]\nPartitionName=main Nodes=ALL Default=YES\n";

std::unique_ptr<EmulatedBackend> busyCluster(const std::string& path)
{
    auto cluster = must(EmulatedBackend::create({configOf(fourNodes), newYear}, path));
    outputOf(*cluster, "sbatch -a 1-40 -t 10 --wrap a");
    must(cluster->commit());
    return cluster;
}

std::string filesIn(const Scratch& scratch)
{
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(scratch.folder()))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return joined(names, " ");
}

/// Switches to an ordinary user for its lifetime, because root ignores file permissions.
class Unprivileged {
public:
    Unprivileged() { std::ignore = m_isRoot && seteuid(65'534) == 0; }
    Unprivileged(const Unprivileged&) = delete;
    Unprivileged& operator=(const Unprivileged&) = delete;
    ~Unprivileged() { std::ignore = m_isRoot && seteuid(0) == 0; }

private:
    bool m_isRoot = geteuid() == 0;
};

} // namespace

/// Tests sharing one file among several programs, users and computers.
class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        if (detectDiskKind(Scratch().folder()) != Disk::Local)
            QSKIP("the folder for temporary files is not on a local disk");
    }

    void aReaderInATransactionStallsNoWriter()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        busyCluster(path);
        QCOMPARE(filesIn(scratch), "c.toroid");
        {
            SqlReader reader(path);
            QCOMPARE(reader.query("BEGIN; SELECT count(*) FROM jobs"), "0\n");
            const auto writer = must(openBackend(path));
            outputOf(*writer, "advance 1d");
            must(writer->commit());
            QCOMPARE(reader.query("SELECT count(*) FROM jobs"), "0\n");
            QCOMPARE(reader.query("COMMIT; SELECT count(*) FROM jobs"), "40\n");
        }
        scratch.write("copy", bytesOf(path));
        QCOMPARE(outputOf(*must(openBackend(scratch.path("copy"))), "sacct -XnP -j 1_40 -o State"), "COMPLETED\n");
        // A read-only program can't remove the log when it closes last. The next writer removes it.
        must(openBackend(path));
        QCOMPARE(filesIn(scratch), "c.toroid copy");
    }

    void aReaderInATransactionStallsNoRealJob()
    {
        LocalCluster cluster;
        cluster.start();
        SqlReader reader(cluster.file());
        QCOMPARE(reader.query("BEGIN; SELECT count(*) FROM jobs"), "0\n");
        QCOMPARE(cluster.shell("sbatch -Q --wait --wrap true"), "");
    }

    void aWriterStallsNoReader()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        const auto writer = busyCluster(path);
        // Write more than SQLite's cache holds. With a rollback journal, that would lock out all readers.
        must(writer->history().beginWrite());
        must(writeNote(writer->history(), Note::Change, std::string(8 << 20, 'x')));
        QCOMPARE(must(openBackend(path))->state().jobs.size(), 40);
    }

    void aCopyOfAnOpenFileIsComplete()
    {
        const Scratch scratch;
        const auto cluster = busyCluster(scratch.path("c.toroid"));
        scratch.write("copy", bytesOf(scratch.path("c.toroid")));
        QCOMPARE(must(openBackend(scratch.path("copy")))->state().jobs.size(), 40);
    }

    /// Closing any descriptor of a file drops the locks that SQLite has on it.
    void readingTheBytesOfAnOpenFileLosesNoChange()
    {
        const LocalCluster local;
        const auto cluster = busyCluster(local.file());
        bytesOf(local.file());
        QCOMPARE(local.shell("sbatch -Q -H --wrap a; ls cluster.toroid-wal"), "cluster.toroid-wal\n");
        outputOf(*cluster, "sbatch -H --wrap b");
        must(cluster->commit());
        QCOMPARE(local.shell("squeue -h -o %j -n wrap -t PD | wc -l"), "3\n");
    }

    void aLongAdvanceCommitsAsItGoes()
    {
        const Scratch scratch;
        const auto whole = busyCluster(scratch.path("whole"));
        outputOf(*whole, "advance 1d");
        must(whole->commit());

        auto cut = busyCluster(scratch.path("cut"));
        cut->setCommitInterval(0ms);
        outputOf(*cut, "advance 1d");
        // Drop the backend without a commit, as if it had been killed just before the end.
        cut.reset();
        const auto survivor = must(openBackend(scratch.path("cut")));
        const auto* runs = "sacct -XnP -o JobID,Start,End,NodeList";
        QCOMPARE(outputOf(*survivor, runs), outputOf(*whole, runs));
        QCOMPARE(journalOf(survivor->history()).size(), journalOf(whole->history()).size());
    }

    void aCancelledAdvanceKeepsWhatItHasDone()
    {
        const Scratch scratch;
        const auto cluster = busyCluster(scratch.path("c"));
        const std::stop_source stop;
        stop.request_stop();
        const CancellationScope scope(stop.get_token());
        VERIFY_CONTAINS(runLine(*cluster, "advance 1d").messages, "cancelled at");
        QVERIFY(cluster->state().now > newYear && cluster->state().now < newYear + 1h);
        QVERIFY(must(openBackend(scratch.path("c")))->state().now == cluster->state().now);
    }

    void aReadOnlyFileOpensUntouched_data()
    {
        QTest::addColumn<bool>("isOld");
        QTest::addColumn<int>("fileMode");
        QTest::addColumn<int>("folderMode");
        QTest::newRow("read-only file") << false << 0444 << 0777;
        QTest::newRow("read-only folder") << false << 0666 << 0555;
        QTest::newRow("read-only file of format 2") << true << 0444 << 0777;
        QTest::newRow("format 2 in a read-only folder") << true << 0666 << 0555;
    }

    void aReadOnlyFileOpensUntouched()
    {
        QFETCH(const bool, isOld);
        QFETCH(const int, fileMode);
        QFETCH(const int, folderMode);
        const Scratch scratch;
        const auto path = scratch.path("c?#%.toroid");
        if (isOld)
            writeBytes(path, bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/torus.toroid"));
        else
            busyCluster(path);
        chmod(path.c_str(), fileMode);
        chmod(scratch.folder().c_str(), folderMode);
        const auto before = scratch.fingerprint();
        const auto answers = [&] {
            const Unprivileged user;
            const auto cluster = must(openBackend(path));
            return outputOf(*cluster, "squeue -h -o %T") + runLine(*cluster, "sbatch --wrap a").messages;
        }();
        chmod(scratch.folder().c_str(), 0700);
        VERIFY_CONTAINS(answers, "RUNNING");
        VERIFY_CONTAINS(answers, "read-only");
        QCOMPARE(scratch.fingerprint(), before);
    }

    void aReadersLeftoversDoNotLockTheOwnerOut_data()
    {
        QTest::addColumn<int>("folderMode");
        QTest::newRow("they can be removed") << 0777;
        QTest::newRow("they may have to stay") << 01777;
    }

    void aReadersLeftoversDoNotLockTheOwnerOut()
    {
        QFETCH(const int, folderMode);
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        busyCluster(path);
        chmod(scratch.folder().c_str(), folderMode);
        chmod(path.c_str(), 0444);
        QCOMPARE(query(path, "SELECT count(*) FROM jobs"), "0\n");
        QCOMPARE(filesIn(scratch), "c.toroid c.toroid-shm c.toroid-wal");
        chmod(path.c_str(), 0666);
        const Unprivileged user;
        for (const int jobs : {41, 42}) {
            const auto cluster = must(openBackend(path));
            outputOf(*cluster, "sbatch --wrap a");
            must(cluster->commit());
            QCOMPARE(cluster->state().jobs.size(), jobs);
        }
    }

    void whoMayOnlyReadSeesLaterChanges()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        busyCluster(path);
        chmod(scratch.folder().c_str(), 0755);
        chmod(path.c_str(), 0444);
        const auto reader = [&] {
            const Unprivileged user;
            return must(openBackend(path));
        }();
        chmod(path.c_str(), 0644);
        std::filesystem::last_write_time(path, {});
        const auto writer = must(openBackend(path));
        outputOf(*writer, "sbatch --wrap a");
        must(writer->commit());
        must(reader->refresh());
        QCOMPARE(reader->state().jobs.size(), 41);
    }

    void onASharedDiskThereIsNoLog()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        const auto openShared = [&] { return openToroidFile(path, FileAccess::Write, Disk::Shared); };
        {
            const auto onTheServer = busyCluster(path);
            VERIFY_CONTAINS(errorOf(openShared()), "open on another computer");
        }
        auto first = must(openShared());
        auto second = must(openShared());
        must(setBookmark(first, {"one", newYear}));
        must(setBookmark(second, {"two", newYear}));
        QCOMPARE(filesIn(scratch), "c.toroid");
        QCOMPARE(query(path, "PRAGMA journal_mode; SELECT count(*) FROM bookmarks"), "delete\n2\n");

        const auto onTheServer = must(openBackend(path));
        QVERIFY(!setBookmark(first, {"three", newYear}));
        QCOMPARE(must(readBookmarks(onTheServer->history())).size(), 2U);
        QVERIFY(detectDiskKind("/proc") == Disk::Shared);
    }

    void aFileThatWasReplacedTakesNoMoreChanges()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        const auto cluster = busyCluster(path);
        const auto other = must(EmulatedBackend::create({configOf(fourNodes), newYear}));
        must(writeExtract(other->history(), {.span = other->span(), .replacesFile = true}, path));
        VERIFY_CONTAINS(runLine(*cluster, "sbatch --wrap a").messages, "replaced");
        // The old file's log is still open, and must not be applied to the new file.
        QCOMPARE(must(openBackend(path))->state().jobs.size(), 0);
    }

    void aDraftHasNoName()
    {
        const Scratch scratch;
        const auto draft = must(DraftFile::create(scratch.path("c.toroid")));
        must(writeNote(draft->database(), Note::Change, std::string(8 << 20, 'x')));
        QCOMPARE(filesIn(scratch), "");
        must(draft->publish());
        QCOMPARE(filesIn(scratch), "c.toroid");
        QCOMPARE(query(scratch.path("c.toroid"), "SELECT length(text) FROM notes"), "8388608\n");
    }

    void newFilesAreForTheirOwnerAlone()
    {
        LocalCluster cluster;
        cluster.scratch().write("t.swf", "; MaxProcs: 4\n1 0 5 100 3 -1 -1 3 100\n");
        const auto before = umask(0);
        cluster.start();
        umask(before);
        QCOMPARE(
            cluster.shell("umask 0; toroidctl extract e.toroid; toroidctl fork f.toroid; "
                          "toroidctl --db s.toroid simulate t.swf >/dev/null; "
                          "toroidctl --db i.toroid import t.swf >/dev/null; stat -c '%a %n' *.toroid* | LC_ALL=C sort"),
            "600 cluster.toroid\n600 cluster.toroid-shm\n600 cluster.toroid-wal\n600 e.toroid\n600 f.toroid\n"
            "600 i.toroid\n600 s.toroid\n700 cluster.toroid.run\n");

        const auto path = cluster.scratch().path("e.toroid");
        chmod(path.c_str(), 0640);
        const auto source = must(openBackend(cluster.scratch().path("s.toroid")));
        must(writeExtract(source->history(), {.span = source->span(), .replacesFile = true}, path));
        QCOMPARE(cluster.shell("toroidctl --db e.toroid advance 1; stat -c %a e.toroid"), "640\n");
    }

    void atChangesNothing_data()
    {
        addRows({{"prune +60", "read-only"},
                 {"run commands", "read-only"},
                 {"import t.swf", "read-only"},
                 {"simulate t.swf", "read-only"},
                 {"scancel 1", "read-only"},
                 {"squeue -h -o %T", "RUNNING"}});
    }

    void atChangesNothing()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const LocalCluster local;
        local.scratch().write("t.swf", "; MaxProcs: 4\n1 0 5 100 3 -1 -1 3 100\n");
        local.scratch().write("commands", "prune +60\n");
        busyCluster(local.file());
        QCOMPARE(local.shell("toroidctl advance 1h"), "");
        const auto before = bytesOf(local.file());
        VERIFY_CONTAINS(local.shell("toroidctl --at +600 " + input), expected);
        QVERIFY(bytesOf(local.file()) == before);
    }

    void aFileIsNotMigratedUnderAnOlderServer()
    {
        const Scratch scratch;
        const auto path = scratch.path("c.toroid");
        writeBytes(path, bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/local.toroid"));
        must(Spool::of(path).create());
        const auto lock = must(Spool::of(path).lock());
        VERIFY_CONTAINS(errorOf(openBackend(path)), "an older Toroid still runs");
        QCOMPARE(query(path, "PRAGMA user_version"), "2\n");
    }
};

TOROID_TEST(SharingTest)

} // namespace toroid::testing::sharing_test

#include "tst_sharing.moc"
