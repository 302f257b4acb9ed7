// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "backends/recorded/importer.h"
#include "history/file/load_history.h"
#include "history/file/toroid_file.h"
#include "history/queries/extract.h"
#include "support/qt_test.h"
#include "support/sql_reader.h"

#include <set>

namespace toroid::testing::import_pieces_test {

namespace {

constexpr const char* header =
    "JobID|Cluster|Partition|State|Submit|Eligible|Start|End|Elapsed|NNodes|NCPUS|AllocTRES|NodeList\n";

constexpr const char* siteConf =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nGresTypes=gpu\n"
    "PriorityType=priority/multifactor\nNodeName=n[1-7] CPUs=8 RealMemory=16000 Gres=gpu:2\n"
    "PartitionName=a Nodes=ALL Default=YES\nPartitionName=b Nodes=ALL\n";

/// What really happened to one run. Times are Unix seconds.
struct TrueRun {
    std::string label;
    std::string cluster;
    std::string partition;
    int submit = 0;
    int eligible = 0;
    std::optional<int> start;
    int end = 0;
    std::string size;
    std::string nodeList;

    /// Returns the row that sacct would have printed at this time.
    [[nodiscard]] std::string rowAt(int now) const
    {
        const bool hasStarted = start && *start <= now;
        const auto* state = end <= now ? (hasStarted ? "COMPLETED" : "CANCELLED") : hasStarted ? "RUNNING" : "PENDING";
        return fmt::format("{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}\n", label, cluster,
                           hasStarted || partition.empty() ? partition : "a,b", state, submit, eligible,
                           hasStarted ? std::to_string(start.value_or(0)) : "None",
                           end <= now ? std::to_string(end) : "Unknown",
                           hasStarted ? std::min(end, now) - start.value_or(0) : 0, size, hasStarted ? nodeList : "");
    }
};

/// Makes a history with arrays, requeues, ids that two clusters share, missing counts and many equal times.
class HistoryMaker {
public:
    explicit HistoryMaker(int seed)
        : m_random(seed)
        , m_namesNodes(seed % 4 != 3)
        , m_hasTwoClusters(seed % 3 == 1)
    {
    }

    std::vector<TrueRun> runs(int count)
    {
        std::vector<TrueRun> result;
        for (int id = 1, now = 1'000'000; std::ssize(result) < count; ++id, now += m_random.below(4)) {
            const int tasks = m_random.oneIn(8) ? m_random.between(1, 4) : 0;
            for (int task = std::min(tasks, 1); task <= tasks; ++task) {
                const auto label = task > 0 ? fmt::format("{}_{}", id, task) : std::to_string(id);
                result.push_back(runOf(label, m_hasTwoClusters ? "east" : "", now, now));
                if (const auto first = result.back(); first.start && first.end > first.start && m_random.oneIn(10)) {
                    const int submit = m_random.oneIn(2) ? now : first.end - m_random.below(2);
                    result.push_back(runOf(label, first.cluster, submit, first.end));
                } else if (m_hasTwoClusters && m_random.oneIn(10)) {
                    const int submit = now + m_random.below(6);
                    result.push_back(runOf(label, "west", submit, submit));
                }
            }
        }
        return result;
    }

private:
    TrueRun runOf(const std::string& label, const std::string& cluster, int submit, int earliestStart)
    {
        TrueRun run{label, cluster, m_random.oneIn(20) ? "" : m_random.oneIn(4) ? "b" : "a", submit};
        run.eligible = earliestStart + (m_random.oneIn(6) ? m_random.below(30) : 0);
        run.end = run.eligible + m_random.below(m_random.oneIn(5) ? 60 : 3);
        if (!m_random.oneIn(8)) {
            run.start = run.end;
            run.end += m_random.below(m_random.oneIn(100) ? 900 : 25);
        }
        const int nodes = m_random.oneIn(4) ? 2 : 1;
        const int cpus = m_random.between(nodes, m_random.oneIn(200) ? 40 : 4);
        run.size = fmt::format("{}|{}|mem={}M", m_random.oneIn(30) ? 0 : nodes, m_random.oneIn(300) ? 0 : cpus,
                               m_random.between(1, m_random.oneIn(200) ? 900 : 20) * 100);
        if (m_random.oneIn(6))
            run.size += fmt::format(",gres/gpu={}", m_random.between(1, 3));
        const int node = m_random.below(8);
        if (m_namesNodes)
            run.nodeList = fmt::format("n{}", node + 1) + (nodes > 1 ? fmt::format(",n{}", (node + 1) % 8 + 1) : "");
        return run;
    }

    Random m_random;
    bool m_namesNodes;
    bool m_hasTwoClusters;
};

/// Returns dumps of periods that overlap, each taken at the end of its period. The last is taken when all has ended.
Words dumpsOf(const std::vector<TrueRun>& runs, Random& random)
{
    std::set<int> times{std::ranges::max(runs, {}, &TrueRun::end).end};
    for (int count = 0; count < 5; ++count)
        times.insert(runs[runs.size() - 1 - random.below(static_cast<int>(runs.size()) / (1 + count % 3))].submit);
    Words dumps;
    for (int from = 0; const int now : times) {
        auto& dump = dumps.emplace_back();
        for (const auto& run : runs) {
            if (run.submit <= now && run.end >= from)
                dump += run.rowAt(now);
        }
        from = now - random.below(40);
    }
    return dumps;
}

/// Moves a few rows into pieces of their own, repeats others, and for some seeds shuffles the pieces.
Words piecesOf(const Words& dumps, Random& random)
{
    Words pieces;
    Words strayRows;
    for (const auto& dump : dumps) {
        auto rows = splitLines(trimmed(dump));
        const auto stray = rows.begin() + random.below(static_cast<int>(rows.size()));
        if (random.oneIn(2)) {
            strayRows.push_back(std::string(*stray) + '\n');
            if (rows.size() > 1 && !random.oneIn(3))
                rows.erase(stray);
        }
        pieces.push_back(joined(Words(rows.begin(), rows.end()), "\n") + '\n');
    }
    pieces.insert(pieces.end(), strayRows.begin(), strayRows.end());
    for (int index = random.oneIn(2) ? static_cast<int>(pieces.size()) : 0; index > 1; --index)
        std::swap(pieces[index - 1], pieces[random.below(index)]);
    return pieces;
}

struct Archive : Scratch {
    [[nodiscard]] std::string file() const { return path("a.toroid"); }

    Result<ImportSummary> import(const std::string& rows, ImportSetup setup = {}) const
    {
        write("jobs", header + rows);
        setup.files = {path("jobs")};
        setup.path = file();
        return importJobs(setup);
    }

    void execute(const std::string& sql) const { must(must(openToroidFile(file())).execute(sql)); }

    /// Returns all that the file says of the history. A row's checksum stands for its contents.
    [[nodiscard]] std::string contents() const
    {
        auto text = query(file(), "SELECT 'chunk', chunk, first_time, last_time, checksum FROM journal;"
                                  "SELECT 'checkpoint', chunk, checksum FROM checkpoints;"
                                  "SELECT 'configuration', hex(configuration) FROM configurations;"
                                  "SELECT 'run', rowid, id, task, checksum FROM job_runs; SELECT * FROM events");
        auto database = must(openToroidFile(file(), FileAccess::Read));
        Load last;
        must(forEachLoad(database, {Time(), endOfTime}, [&](const Load& load, TimeSpan period) {
            if (std::exchange(last, load) != load)
                text += fmt::format("load {} {} {} {} {}\n", unixSeconds(period.from), load.busyUnits,
                                    load.waitingUnits, load.runningJobs, load.waitingJobs);
        }));
        return text;
    }
};

std::string firstDifference(const std::string& left, const std::string& right)
{
    const auto leftLines = splitLines(left);
    const auto rightLines = splitLines(right);
    const auto [first, second] = std::ranges::mismatch(leftLines, rightLines);
    const auto shown = [](auto line, const auto& lines) { return line != lines.end() ? excerpt(*line) : "the end"; };
    return left == right ? "" : shown(first, leftLines) + " against " + shown(second, rightLines);
}

/// Returns rows of jobs that follow each other on the nodes n1 to n4. Job N is submitted at second 10 N.
std::string steadyRows(int first, int last)
{
    std::string rows;
    for (int id = first; id <= last; ++id)
        rows +=
            fmt::format("{0}||a|COMPLETED|{1}|{1}|{1}|{2}|25|1|2|mem=1G|n{3}\n", id, 10 * id, 10 * id + 25, id % 4 + 1);
    return rows;
}

} // namespace

/// Tests that it doesn't matter how a history is cut into imports, and that an import leaves the rest alone.
class ImportPiecesTest : public QObject {
    Q_OBJECT

private slots:
    void piecesGiveTheSameFileAsTheWhole_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("count");
        // Only the long histories have checkpoints and stored totals.
        for (int seed = 0; seed < 48; ++seed)
            QTest::addRow("seed %d", seed) << seed << (seed < 6 ? 2500 : 50);
    }

    void piecesGiveTheSameFileAsTheWhole()
    {
        QFETCH(const int, seed);
        QFETCH(const int, count);
        const auto runs = HistoryMaker(seed).runs(count);
        Random random(seed);
        const auto pieces = piecesOf(dumpsOf(runs, random), random);
        const auto config = seed % 5 < 3 ? nullptr : configOf(siteConf);
        const auto firstWithConfig = random.oneIn(2) ? 0 : random.below(static_cast<int>(pieces.size()));

        const Archive inPieces;
        std::int64_t total = 0;
        for (int index = 0; const auto& piece : pieces) {
            const bool givesConfig = index == firstWithConfig || (index > firstWithConfig && random.oneIn(2));
            total = must(inPieces.import(piece, {.config = givesConfig ? config : nullptr})).total;
            ++index;
            if (index == 3 || index == std::ssize(pieces)) {
                const Archive whole;
                must(whole.import(joined(std::span(pieces).first(index), ""),
                                  {.config = index > firstWithConfig ? config : nullptr}));
                QCOMPARE(firstDifference(inPieces.contents(), whole.contents()), "");
            }
        }

        QCOMPARE(total, std::ssize(runs));
        std::multiset<std::string> expected;
        for (const auto& run : runs)
            expected.insert(fmt::format("{}|{}|{}|{}", run.label, run.submit, run.start.value_or(0), run.end));
        const auto stored =
            query(inPieces.file(), "SELECT job, submit_time, ifnull(start_time, 0), end_time FROM jobs");
        const auto storedRows = splitLines(trimmed(stored));
        QVERIFY(std::multiset<std::string>(storedRows.begin(), storedRows.end()) == expected);
    }

    void onlyTheHistoryAfterAChangeIsWrittenAgain_data()
    {
        QTest::addColumn<std::string>("input");
        const auto add = [](const char* name, const std::string& rows) { QTest::newRow(name) << rows; };
        add("a row at the end", "3001||a|COMPLETED|30010|30010|30040|30050|10|1|2|mem=1G|n1\n");
        add("the end of a job that waited", "9000||a|COMPLETED|29005|29005|30030|30040|10|1|2|mem=1G|n1\n");
        add("a row in the middle", "9001||a|CANCELLED|20005|20005|None|20006|0|1|2|mem=1G|\n");
        add("a row that makes a node larger", "3001||a|COMPLETED|30010|30010|30010|30050|40|1|64|mem=90G|n2\n");
        add("an overlapping dump with one more row", steadyRows(501, 3001));
    }

    void onlyTheHistoryAfterAChangeIsWrittenAgain()
    {
        QFETCH(const std::string, input);
        const auto rows = steadyRows(1, 3000) + "9000||a|PENDING|29005|29005|None|Unknown|0|1|2|mem=1G|\n";
        const Archive archive;
        must(archive.import(rows));
        // An import that wrote these rows again would mend their checksums, and shifting back would then break them.
        const auto shiftChecksums = [&](int change) {
            archive.execute(fmt::format("UPDATE journal SET checksum = checksum + {0} WHERE chunk = 2;"
                                        "UPDATE job_runs SET checksum = checksum + {0} WHERE id = 500",
                                        change));
        };
        shiftChecksums(1);
        const auto summary = must(archive.import(input));
        QCOMPARE(summary.added + summary.updated, 1);
        shiftChecksums(-1);
        const Archive whole;
        must(whole.import(rows + input));
        QCOMPARE(firstDifference(archive.contents(), whole.contents()), "");
    }

    void aRepeatedOrOutdatedRowChangesNothing()
    {
        const Archive archive;
        must(archive.import(steadyRows(1, 500)));
        const auto before = bytesOf(archive.file());
        for (const auto& rows : {steadyRows(7, 7), std::string("7||a|RUNNING|70|70|70|Unknown|5|1|2|mem=1G|n4\n")}) {
            const auto summary = must(archive.import(rows));
            QCOMPARE(std::tuple(summary.added, summary.updated, summary.total), std::tuple(0, 0, 500));
            QVERIFY(bytesOf(archive.file()) == before);
        }
    }

    void cancellingAtAnyPointLeavesTheFileAsItWas()
    {
        const Archive archive;
        must(archive.import(steadyRows(1, 400)));
        const auto before = bytesOf(archive.file());
        for (int allowedReports = 0;; allowedReports += 3) {
            int reports = 0;
            const auto summary = archive.import(
                steadyRows(399, 404), {.progress = {[&](double /*share*/) { return ++reports <= allowedReports; }}});
            if (summary && reports <= allowedReports)
                break;
            QCOMPARE(errorOf(summary), "cancelled");
            QVERIFY(bytesOf(archive.file()) == before);
        }
    }

    void damageIsReportedOrMended()
    {
        const Archive whole;
        must(whole.import(steadyRows(1, 1101)));
        for (const auto& [sql, error] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"UPDATE import_totals SET totals = substr(totals, 1, 30)", "(no error)"},
                 {"UPDATE import_state SET state = substr(state, 1, 12)", "the file is damaged"},
                 {"DELETE FROM job_runs WHERE id = 1099", "row 1099 is missing"},
                 {"UPDATE job_runs SET cpus = 3 WHERE id = 1099", "fails its checksum"}}) {
            const Archive archive;
            must(archive.import(steadyRows(1, 1100)));
            archive.execute(sql);
            const auto summary = archive.import(steadyRows(1101, 1101));
            VERIFY_CONTAINS(errorOf(summary), error);
            QVERIFY(!summary || archive.contents() == whole.contents());
        }
    }

    void aPrunedFileAndAnExtractTakeMoreImports()
    {
        const std::string waiting = "9000||a|PENDING|4005|4005|None|Unknown|0|1|2|mem=1G|\n";
        const std::string later = "9000||a|COMPLETED|4005|4005|6000|6010|10|1|2|mem=1G|n1\n" + steadyRows(500, 510);
        const Archive pruned;
        const Archive extract;
        must(pruned.import(steadyRows(1, 500) + waiting));
        {
            auto database = must(openToroidFile(pruned.file()));
            must(writeExtract(database, {{fromUnixSeconds(3000), fromUnixSeconds(5025)}}, extract.file()));
            must(prune(database, fromUnixSeconds(3000)));
        }
        const Archive whole;
        must(whole.import(steadyRows(298, 511) + later));
        for (const auto* archive : {&pruned, &extract}) {
            const auto summary = must(archive->import(later));
            QCOMPARE(std::tuple(summary.added, summary.updated), std::tuple(10, 1));
            must(archive->import(steadyRows(511, 511)));
            QCOMPARE(firstDifference(archive->contents(), whole.contents()), "");
        }
    }

    void aFileOfFormat2TakesMoreImports()
    {
        const Archive archive;
        archive.write("a.toroid", bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/import.toroid"));
        const auto jobs = [&, releasedColumns = columnsOf(archive.file(), "jobs")] {
            return query(archive.file(), "SELECT " + releasedColumns + " FROM jobs WHERE id < 14 ORDER BY id");
        };
        const auto before = jobs();
        for (const int id : {14, 15}) {
            const auto summary = must(archive.import(
                fmt::format("{0}||cpu|COMPLETED|17724000{0}|17724000{0}|17724000{0}|1772400100||1|1|mem=1G|c1\n", id)));
            QCOMPARE(std::tuple(summary.added, summary.total), std::tuple(1, id - 10));
        }
        QCOMPARE(jobs(), before);
        QCOMPARE(outputOf(*must(openBackend(archive.file())), "sacct -aXnP -S 2000-01-01 -o JobID"),
                 "11\n12_1\n13\n14\n15\n");
    }
};

TOROID_TEST(ImportPiecesTest)

} // namespace toroid::testing::import_pieces_test

#include "tst_import_pieces.moc"
