// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/importer.h"

#include "backends/recorded/inferred_machine.h"
#include "backends/recorded/machine_events.h"
#include "backends/recorded/observed_history.h"
#include "backends/recorded/run_counter.h"
#include "backends/recorded/run_facts.h"
#include "backends/recorded/stored_runs.h"
#include "history/codec/codec.h"
#include "history/file/draft_file.h"
#include "history/file/import_tables.h"
#include "history/file/job_history.h"
#include "history/file/journal_edits.h"
#include "history/file/load_history.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "history/file/toroid_file.h"
#include "history/import/machine_log.h"
#include "slurmtext/time_text.h"

#include <filesystem>
#include <numeric>

namespace toroid {
namespace {

/// Where on the progress bar reading the files ends, and where counting the runs does. The rest is for the journal.
constexpr double progressAfterReading = 0.3;
constexpr double progressAfterCounting = 0.45;

/// Totals are stored after this many runs, or after as many as there are nodes if that is more.
constexpr int runsBetweenStoredTotals = 1024;

bool isSameConfig(const ClusterConfig& first, const ClusterConfig& second)
{
    return codec::encode(first) == codec::encode(second);
}

class Import {
public:
    Import(Database& database, const ImportSetup& setup, StagedRuns staged)
        : m_database(database)
        , m_setup(setup)
        , m_hints(setup.hints)
        , m_stored(database)
        , m_staged(std::move(staged))
    {
    }

    Result<ImportSummary> run()
    {
        TRY(readEarlierImports());
        const auto earlierEnd = m_end;
        const auto earlierSize = m_sizeFromTraceHeader;
        TRY(readSources());
        TRY(checkConsistent());

        // A stored run that a new one repeats or replaces can't have ended before the new one was submitted.
        TRY(stageStoredRuns(m_firstNewSubmit));
        const auto changes = TRY(m_staged.merge());
        m_summary.added = changes.added;
        m_summary.updated = changes.updated;
        m_summary.total = m_stored.count();
        if (m_summary.total + changes.added == 0)
            return fail("there are no jobs; import them first, or together with the node events and reservations");
        const auto machineChangesFrom = mergeMachineLogs(m_machineLog, m_newMachineLog);
        m_summary.nodeEvents = std::ssize(m_machineLog.nodeEvents);
        m_summary.reservations = std::ssize(m_machineLog.reservations);
        if (changes.added + changes.updated > 0 || machineChangesFrom < endOfTime || m_setup.config
            || m_end > earlierEnd || (!m_hasUsersConfig && m_sizeFromTraceHeader > earlierSize))
            TRY(rewrite(m_stored.canBeContinued() ? std::min({changes.from, earlierEnd, machineChangesFrom}) : Time()));
        m_summary.span = TRY(recordedSpan(m_database));
        m_summary.machine = m_config;
        m_summary.isInferred = !m_hasUsersConfig;
        return m_summary;
    }

private:
    Result<> readEarlierImports()
    {
        const bool hasEvents = TRY(m_database.integer("SELECT min(chunk) FROM journal")).has_value();
        if (!hasEvents)
            return {};
        if (TRY(readBackendKind(m_database)) != BackendKind::Imported)
            return fail("{}: it holds a cluster of its own, which imported jobs can't join; name a new file",
                        m_database.name());
        const auto span = TRY(recordedSpan(m_database));
        Replay replay(m_database);
        TRY(replay.seek(span.from));
        m_config = replay.state().config;
        m_end = span.until;
        m_stored = TRY(StoredRuns::open(m_database));
        m_machineLog = m_stored.machineLog();
        const auto inferred = TRY(readNote(m_database, Note::InferredMachine));
        m_hasUsersConfig = !inferred;
        m_sizeFromTraceHeader = parseInteger(inferred.value_or("")).value_or(0);

        // The earlier zone is the default, because in another zone the same jobs would look like new ones.
        m_earlierZone = TRY(readNote(m_database, Note::Zone)).value_or("");
        m_hints.zone = m_hints.zone.empty() ? m_earlierZone : m_hints.zone;
        return {};
    }

    Result<> readSources()
    {
        const auto progress = m_setup.progress.part(0, progressAfterReading);
        const double sharePerFile = 1 / std::max(1.0, static_cast<double>(m_setup.files.size()));
        for (double from = 0; const auto& path : m_setup.files) {
            const auto text = TRY(JobListText::open(path));
            TRY(readText(text, progress.part(from, from + sharePerFile)));
            from += sharePerFile;
        }
        if (m_setup.fetch) {
            const auto until =
                TRY(m_setup.fetch([this](const JobListText& text) { return readText(text, {}); }, progress));
            m_end = std::max(m_end, until);
        }
        return {};
    }

    Result<> readText(const JobListText& text, const Progress& progress)
    {
        if (looksLikeMachineLog(text.start()))
            return readMachineLog(text, m_hints, m_newMachineLog, m_summary.warnings);
        auto log = TRY(readJobLog(text, m_hints, progress, [&](JobRecord&& run) { return stageNewRun(run); }));

        m_sizeFromTraceHeader = std::max(m_sizeFromTraceHeader, log.machineSize);
        m_end = std::max(m_end, log.end);
        std::ranges::move(log.warnings, std::back_inserter(m_summary.warnings));
        m_summary.rows += log.rows;
        m_summary.zone = log.zone.empty() ? m_summary.zone : log.zone;
        for (const auto& [reason, count] : log.skippedByReason)
            m_summary.skippedByReason[reason] += count;
        return {};
    }

    Result<> stageNewRun(const JobRecord& run)
    {
        m_hasReadNodeNames = m_hasReadNodeNames || !run.nodeList.empty();
        if (TRY(m_stored.hasSuperseding(RunKey::of(run))))
            return {};
        m_firstNewSubmit = std::min(m_firstNewSubmit, run.submitted);
        return m_staged.add(run, StagedRuns::Origin::New);
    }

    Result<> stageStoredRuns(Time endedFrom)
    {
        return m_stored.readBackTo(endedFrom, [&](JobRecord&& run) -> Result<> {
            TRY(m_setup.progress.report(m_progressSoFar));
            return m_staged.add(run, StagedRuns::Origin::Stored);
        });
    }

    Result<> checkConsistent()
    {
        if (!m_earlierZone.empty() && m_hints.zone != m_earlierZone) {
            TRY(stageStoredRuns(m_firstNewSubmit - StagedRuns::largestZoneShift));
            if (const auto duplicate = TRY(m_staged.findShiftedDuplicate()))
                return fail(
                    "{}: it has job {} already, with times read in {}; to correct the zone, import into a new file",
                    m_database.name(), duplicate->label(), m_earlierZone);
        }
        if (!m_hasUsersConfig && !m_setup.config && m_hasReadNodeNames && TRY(m_stored.lacksNodeNames()))
            return fail(
                "{}: its jobs name no nodes and these do, so no one machine can be inferred; give it with --conf, "
                "or import into a new file",
                m_database.name());
        return {};
    }

    /// Writes the history again from this time on, or from its start if the machine's change affects earlier events.
    Result<> rewrite(Time from)
    {
        const auto earlierConfig = m_config;
        if (m_setup.config && !(m_hasUsersConfig && isSameConfig(*m_setup.config, *earlierConfig))) {
            m_config = m_setup.config;
            m_hasUsersConfig = true;
            from = Time();
        }
        TRY(createImportTables(m_database));
        const auto totals = TRY(updateTotals(from));
        if (!m_hasUsersConfig)
            m_config = TRY(inferMachine(totals, clusterName(), m_sizeFromTraceHeader));

        const bool hasNewMachine =
            from > Time() && m_config != earlierConfig && !isSameConfig(*m_config, *earlierConfig);
        if (hasNewMachine && m_machineLog.reservations.empty()
            && giveSameFacts(*earlierConfig, *m_config, m_stored.demands()))
            TRY(replaceConfiguration(m_database, m_config));
        else if (hasNewMachine)
            from = Time();
        TRY(writeHistory(from, totals));
        m_summary.total = totals.runCount;
        m_summary.overfill = TRY(updateOverfill(m_database, *m_config, hasNewMachine ? Time() : from));
        TRY(writeNotes());
        return addWarnings(totals);
    }

    /// Continues the stored totals from before `from`, and returns those of all runs.
    Result<RunTotals> updateTotals(Time from)
    {
        auto earlier = TRY(rewindRunTotals(m_database, from)).value_or(RunTotals());
        auto totals = TRY(countRunsAfter(std::move(earlier)));
        if (const auto counting = m_hasUsersConfig ? std::nullopt : correctedCounting(totals, m_sizeFromTraceHeader)) {
            TRY(rewindRunTotals(m_database, Time()));
            totals = TRY(countRunsAfter({.counting = *counting}));
        }
        m_progressSoFar = progressAfterCounting;
        return totals;
    }

    Result<RunTotals> countRunsAfter(RunTotals earlier)
    {
        const auto from = earlier.until;
        TRY(stageStoredRuns(from));
        RunCounter counter(std::move(earlier), m_hasUsersConfig ? m_config.get() : nullptr);
        auto lastSubmit = from;
        int runsSinceStoring = 0;
        const auto progress = m_setup.progress.part(progressAfterReading, progressAfterCounting);
        TRY(m_staged.forEach(progress, [&](JobRecord&& run) -> Result<> {
            if (run.submitted > lastSubmit
                && runsSinceStoring >= std::max(runsBetweenStoredTotals, counter.nodeCount())) {
                TRY(addRunTotals(m_database, counter.totalsBefore(run.submitted)));
                runsSinceStoring = 0;
            }
            lastSubmit = std::max(lastSubmit, run.submitted);
            runsSinceStoring += run.submitted >= from ? 1 : 0;
            return counter.add(run);
        }));
        return counter.totalsBefore(endOfTime);
    }

    Result<> writeHistory(Time from, const RunTotals& totals)
    {
        TRY(stageStoredRuns(from));
        // When a run enters the queue depends on whether the run just before it has the same id, so no run between two
        // such may be missing.
        if (const auto submitted = TRY(m_staged.firstSubmitOfSharedId(from)))
            TRY(stageStoredRuns(*submitted));
        const ObservedHistory history{m_config,
                                      m_hasUsersConfig,
                                      {from, m_end},
                                      from > Time() ? m_stored.demands() : NodeSizeDemands(),
                                      m_machineLog};
        auto state =
            TRY(writeObservedHistory(m_database, history, m_staged, m_setup.progress.part(progressAfterCounting, 1)));
        const auto finishedCount = TRY(m_database.integer("SELECT max(rowid) FROM job_runs")).value_or(0);
        if (state.runCount != totals.runCount || state.runCount != finishedCount + std::ssize(state.unfinishedRuns))
            return fail("{}: the file is damaged: its journal and its job history differ", m_database.name());
        return writeImportState(m_database, std::move(state));
    }

    Result<> writeNotes()
    {
        TRY(setBackend(m_database, BackendKind::Imported));
        if (!m_summary.zone.empty())
            TRY(writeNote(m_database, Note::Zone, m_summary.zone));
        return writeNote(m_database, Note::InferredMachine,
                         m_hasUsersConfig ? std::nullopt : std::optional(std::to_string(m_sizeFromTraceHeader)));
    }

    [[nodiscard]] std::string clusterName() const
    {
        const std::string file = std::filesystem::path(m_setup.files.front()).filename();
        return m_config ? m_config->name : file.substr(0, file.find('.', 1));
    }

    Result<> addWarnings(const RunTotals& totals)
    {
        if (totals.clusters.size() > 1)
            m_summary.warnings.push_back(
                fmt::format("the clusters {} are drawn as one machine; --cluster takes only one",
                            excerpt(joined(totals.clusters, ", "))));
        if (totals.runsOnUnknownNodes > 0)
            m_summary.warnings.push_back(
                fmt::format("{} of the jobs ran on nodes that the configuration doesn't have, such as {}",
                            totals.runsOnUnknownNodes, excerpt(totals.unknownNodeList)));
        constexpr std::int64_t minRunsToJudgePeak = 1000;
        const bool isSizedByPeak = !m_hasUsersConfig && m_sizeFromTraceHeader == 0 && !totals.hasNodeLists;
        return isSizedByPeak && totals.runCount >= minRunsToJudgePeak ? warnOfBriefPeak() : Result<>();
    }

    /// Warns if the peak use is very brief, which suggests wrong times. An inferred machine is as large as the peak, so
    /// wrong times never show up as an Overfill.
    Result<> warnOfBriefPeak()
    {
        const auto span = TRY(recordedSpan(m_database));
        const auto size = m_config->unitCount();
        Seconds timeAboveHalfOfPeak{};
        TRY(forEachLoad(m_database, span, [&](const Load& load, TimeSpan lasted) {
            timeAboveHalfOfPeak += 2 * load.busyUnits > size ? lasted.length() : Seconds();
        }));
        if (20 * timeAboveHalfOfPeak < span.length()) {
            m_summary.warnings.push_back(fmt::format(
                "the history may be impossible: it needs {} nodes at its peak, but even half of that for only {}; "
                "give the real machine with --conf to check it",
                m_config->computeNodeCount(), formatDuration(timeAboveHalfOfPeak)));
        }
        return {};
    }

    Database& m_database;
    const ImportSetup& m_setup;
    ReadingHints m_hints;
    StoredRuns m_stored;
    StagedRuns m_staged;
    ImportSummary m_summary;
    double m_progressSoFar = progressAfterReading;

    std::shared_ptr<const ClusterConfig> m_config;
    bool m_hasUsersConfig = false;
    /// The latest time in the file or in any row.
    Time m_end;
    std::string m_earlierZone;
    /// The most processors that any trace's header has stated, or 0.
    std::int64_t m_sizeFromTraceHeader = 0;
    /// The file's own, and what this import has read.
    MachineLog m_machineLog;
    MachineLog m_newMachineLog;
    Time m_firstNewSubmit = endOfTime;
    bool m_hasReadNodeNames = false;
};

} // namespace

Result<ImportSummary> importInto(Database& database, const ImportSetup& setup)
{
    ImportSummary summary;
    TRY(database.transact([&]() -> Result<> {
        auto staged = TRY(StagedRuns::create(database));
        summary = TRY(Import(database, setup, std::move(staged)).run());
        return {};
    }));
    return summary;
}

int ImportSummary::skipped() const
{
    return std::transform_reduce(skippedByReason.begin(), skippedByReason.end(), 0, std::plus(),
                                 [](const auto& entry) { return entry.second; });
}

Result<ImportSummary> importJobs(const ImportSetup& setup)
{
    if (setup.config && setup.config->nodes.count() == 0)
        return fail("the configuration has no nodes; add those that the jobs ran on, or leave it out");
    if (setup.path.empty()) {
        auto database = TRY(Database::openTemporary());
        TRY(createTables(database));
        return importInto(database, setup);
    }
    if (existsAndIsNotEmpty(setup.path)) {
        auto database = TRY(openToroidFile(setup.path));
        return importInto(database, setup);
    }
    const auto draft = TRY(DraftFile::create(setup.path));
    auto summary = TRY(importInto(draft->database(), setup));
    TRY(draft->publish());
    return summary;
}

Result<std::vector<JobRecord>> readAllRuns(Database& database, const ClusterState& state)
{
    std::vector<JobRecord> runs;
    TRY(forEachRun(database, {.ended = {Time(), state.now}}, [&](JobRecord run) -> Result<> {
        runs.push_back(std::move(run));
        return {};
    }));
    std::ranges::move(unfinishedRunsOf(state), std::back_inserter(runs));
    return runs;
}

} // namespace toroid
