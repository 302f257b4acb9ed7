// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/importer.h"

#include "backends/recorded/inferred_machine.h"
#include "history/file/job_history.h"
#include "history/file/load_history.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "history/file/toroid_file.h"

#include "cluster/places.h"
#include "history/file/draft_file.h"
#include "slurmtext/time_text.h"
#include <filesystem>
#include <numeric>
#include <set>

namespace toroid {
namespace {

/// The part of the progress bar for reading the files. The rest is for writing the journal.
constexpr double readingShareOfProgress = 0.4;

/// Job ids wrap around, so the submit time is part of a job's key.
auto jobKey(const JobRecord& run)
{
    return std::tuple(run.submitted, run.id, run.details.arrayIndex);
}

/// Returns whether `later`, which sorts after `run`, is a duplicate of it or a newer record of an unfinished run.
bool supersedes(const JobRecord& later, const JobRecord& run)
{
    const auto& [laterCluster, runCluster] = std::tie(later.details.cluster, run.details.cluster);
    return (laterCluster == runCluster || laterCluster.empty() || runCluster.empty())
           && later.userFacingId() == run.userFacingId()
           && (!run.ended || (later.submitted == run.submitted && later.started == run.started));
}

/// Removes duplicate runs, and sorts the rest by submit time. The most complete record is kept, and on a tie the one
/// that was in the file. The first `storedCount` runs come from the file.
std::vector<JobRecord> mergeRuns(std::vector<JobRecord> runs, std::size_t storedCount, ImportSummary& summary)
{
    std::vector<std::size_t> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) {
        const auto& run = runs[index];
        return std::tuple(run.id, run.details.arrayIndex, run.submitted,
                          run.started.value_or(run.ended.value_or(Time())), run.ended.has_value(), index < storedCount,
                          runs.size() - index);
    });
    std::vector<std::size_t> keptIndexes;
    bool replacesStoredRun = false;
    for (std::size_t next = 1; next <= order.size(); ++next) {
        const auto index = order[next - 1];
        if (next < order.size() && supersedes(runs[order[next]], runs[index])) {
            replacesStoredRun = replacesStoredRun || index < storedCount;
            continue;
        }
        (std::exchange(replacesStoredRun, false) ? summary.updated : summary.added) += index < storedCount ? 0 : 1;
        keptIndexes.push_back(index);
    }
    std::ranges::stable_sort(keptIndexes, {}, [&](std::size_t index) { return jobKey(runs[index]); });
    std::vector<JobRecord> result;
    result.reserve(keptIndexes.size());
    for (const auto index : keptIndexes)
        result.push_back(std::move(runs[index]));
    return result;
}

bool namesNodes(std::span<const JobRecord> runs)
{
    return std::ranges::any_of(runs, [](const JobRecord& run) { return !run.nodeList.empty(); });
}

/// Returns a job of `added` that is also in `storedRuns`, with its submit time shifted as if by another time zone.
const JobRecord* findShiftedDuplicate(std::span<const JobRecord> storedRuns, std::span<const JobRecord> added)
{
    using namespace std::chrono_literals;
    std::multimap<std::pair<JobId, std::optional<int>>, Time> submissions;
    for (const auto& run : storedRuns)
        submissions.emplace(std::pair(run.id, run.details.arrayIndex), run.submitted);
    const auto found = std::ranges::find_if(added, [&](const JobRecord& run) {
        const auto [first, last] = submissions.equal_range({run.id, run.details.arrayIndex});
        return std::any_of(first, last, [&](const auto& entry) {
            const auto shift = abs(entry.second - run.submitted);
            // Time zones run from UTC-12 to UTC+14, in steps of a quarter of an hour.
            return shift > 0s && shift <= 26h && shift % 15min == 0s;
        });
    });
    return found != added.end() ? &*found : nullptr;
}

class Import {
public:
    Import(Database& database, const ImportSetup& setup)
        : m_database(database)
        , m_setup(setup)
    {
    }

    Result<ImportSummary> run()
    {
        TRY(readEarlierImports());
        const auto storedCount = m_history.runs.size();
        const double sharePerFile = readingShareOfProgress / static_cast<double>(m_setup.files.size());
        for (double from = 0; const auto& path : m_setup.files) {
            TRY(readFile(path, m_setup.progress.part(from, from + sharePerFile)));
            from += sharePerFile;
        }
        TRY(checkConsistent(std::span(m_history.runs).first(storedCount),
                            std::span(m_history.runs).subspan(storedCount)));
        m_history.runs = mergeRuns(std::move(m_history.runs), storedCount, m_summary);

        const bool needsRewrite = m_summary.added + m_summary.updated > 0 || m_setup.config;
        if (needsRewrite)
            TRY(rewrite());
        m_summary.total = std::ssize(m_history.runs);
        m_summary.span = TRY(recordedSpan(m_database));
        m_summary.machine = m_history.config;
        m_summary.isInferred = !m_history.hasUsersConfig;
        return m_summary;
    }

private:
    Result<> readEarlierImports()
    {
        m_hints = m_setup.hints;
        const bool hasEvents = TRY(m_database.integer("SELECT min(chunk) FROM journal")).has_value();
        if (!hasEvents)
            return {};
        if (TRY(readBackendKind(m_database)) != BackendKind::Imported)
            return fail("{}: it holds a cluster of its own, which imported jobs can't join; name a new file",
                        m_database.name());
        Replay replay(m_database);
        m_history.end = TRY(recordedSpan(m_database)).until;
        TRY(replay.seek(m_history.end));
        m_history.config = replay.state().config;
        m_history.runs = TRY(readAllRuns(m_database, replay.state()));
        const auto inferred = TRY(readNote(m_database, Note::InferredMachine));
        m_history.hasUsersConfig = !inferred;
        m_sizeFromTraceHeader = parseInteger(inferred.value_or("")).value_or(0);

        // The earlier zone is the default, because in another zone the same jobs would look like new ones.
        m_earlierZone = TRY(readNote(m_database, Note::Zone)).value_or("");
        m_hints.zone = m_hints.zone.empty() ? m_earlierZone : m_hints.zone;
        return {};
    }

    [[nodiscard]] Result<> checkConsistent(std::span<const JobRecord> storedRuns,
                                           std::span<const JobRecord> added) const
    {
        const bool changesZone = !m_earlierZone.empty() && m_hints.zone != m_earlierZone;
        if (const auto* duplicate = changesZone ? findShiftedDuplicate(storedRuns, added) : nullptr)
            return fail("{}: it has job {} already, with times read in {}; to correct the zone, import into a new file",
                        m_database.name(), duplicate->label(), m_earlierZone);
        const bool hasStartedRun =
            std::ranges::any_of(storedRuns, [](const JobRecord& run) { return run.started.has_value(); });
        if (!m_history.hasUsersConfig && !m_setup.config && hasStartedRun && !namesNodes(storedRuns)
            && namesNodes(added))
            return fail(
                "{}: its jobs name no nodes and these do, so no one machine can be inferred; give it with --conf, "
                "or import into a new file",
                m_database.name());
        return {};
    }

    void warnOfUnknownNodes()
    {
        std::set<std::string_view> nodeLists;
        for (const auto& run : m_history.runs)
            nodeLists.insert(run.nodeList);
        std::erase_if(nodeLists,
                      [&](std::string_view list) { return list.empty() || parsePlaces(list, *m_history.config); });
        if (const auto count = std::ranges::count_if(
                m_history.runs, [&](const JobRecord& run) { return nodeLists.contains(run.nodeList); });
            count > 0)
            m_summary.warnings.push_back(
                fmt::format("{} of the jobs ran on nodes that the configuration doesn't have, such as {}", count,
                            excerpt(*nodeLists.begin())));
    }

    Result<> readFile(const std::string& path, const Progress& progress)
    {
        auto log = TRY(readJobLog(path, m_hints, progress));

        m_sizeFromTraceHeader = std::max(m_sizeFromTraceHeader, log.machineSize);
        m_history.end = std::max(m_history.end, log.end);
        std::ranges::move(log.runs, std::back_inserter(m_history.runs));
        std::ranges::move(log.warnings, std::back_inserter(m_summary.warnings));
        m_summary.rows += log.rows;
        m_summary.zone = log.zone.empty() ? m_summary.zone : log.zone;
        for (const auto& [reason, count] : log.skippedByReason)
            m_summary.skippedByReason[reason] += count;
        return {};
    }

    [[nodiscard]] std::string clusterName() const
    {
        const std::string file = std::filesystem::path(m_setup.files.front()).filename();
        return m_history.config ? m_history.config->name : file.substr(0, file.find('.', 1));
    }

    /// Warns if the peak use is very brief, which suggests wrong times. An inferred machine is as large as the peak, so
    /// wrong times never show up as an Overfill.
    Result<> warnOfBriefPeak()
    {
        constexpr std::size_t minRuns = 1000;
        const auto span = TRY(recordedSpan(m_database));
        const auto size = m_history.config->unitCount();
        Seconds timeAboveHalfOfPeak{};
        TRY(forEachLoad(m_database, span, [&](const Load& load, TimeSpan lasted) {
            timeAboveHalfOfPeak += 2 * load.busyUnits > size ? lasted.length() : Seconds();
        }));
        const bool isPeakBrief = 20 * timeAboveHalfOfPeak < span.length();
        if (!namesNodes(m_history.runs) && m_history.runs.size() >= minRuns && isPeakBrief) {
            m_summary.warnings.push_back(fmt::format(
                "the history may be impossible: it needs {} nodes at its peak, but even half of that for only {}; "
                "give the real machine with --conf to check it",
                m_history.config->computeNodeCount(), formatDuration(timeAboveHalfOfPeak)));
        }
        return {};
    }

    /// Writes the whole journal again, because new jobs may lie anywhere among the old ones.
    Result<> rewrite()
    {
        m_history.hasUsersConfig = m_history.hasUsersConfig || m_setup.config;
        if (m_setup.config)
            m_history.config = m_setup.config;
        else if (!m_history.hasUsersConfig)
            m_history.config = TRY(inferMachine(m_history.runs, clusterName(), m_sizeFromTraceHeader));
        for (auto& run : m_history.runs)
            completeSize(run, *m_history.config);

        for (const char* table : {"journal", "checkpoints", "configurations", "load", "job_runs", "incidents"})
            TRY(m_database.execute(fmt::format("DELETE FROM {}", table)));
        m_summary.overfill =
            TRY(writeObservedHistory(m_database, m_history, m_setup.progress.part(readingShareOfProgress, 1)));
        TRY(setBackend(m_database, BackendKind::Imported));
        TRY(writeNote(m_database, Note::InferredMachine,
                      m_history.hasUsersConfig ? std::nullopt : std::optional(std::to_string(m_sizeFromTraceHeader))));
        if (const auto clusters = clustersOf(m_history.runs); clusters.size() > 1)
            m_summary.warnings.push_back(fmt::format(
                "the clusters {} are drawn as one machine; --cluster takes only one", excerpt(joined(clusters, ", "))));
        if (m_history.hasUsersConfig)
            warnOfUnknownNodes();
        else if (m_sizeFromTraceHeader == 0)
            TRY(warnOfBriefPeak());
        if (!m_summary.zone.empty())
            TRY(writeNote(m_database, Note::Zone, m_summary.zone));
        return markJournalRewritten(m_database);
    }

    Database& m_database;
    const ImportSetup& m_setup;
    ReadingHints m_hints;
    ObservedHistory m_history;
    ImportSummary m_summary;
    std::string m_earlierZone;
    /// The most processors that any trace's header has stated, or 0.
    std::int64_t m_sizeFromTraceHeader = 0;
};

Result<ImportSummary> importInto(Database& database, const ImportSetup& setup)
{
    ImportSummary summary;
    TRY(database.transact([&]() -> Result<> {
        summary = TRY(Import(database, setup).run());
        return {};
    }));
    return summary;
}

} // namespace

int ImportSummary::skipped() const
{
    return std::transform_reduce(skippedByReason.begin(), skippedByReason.end(), 0, std::plus(),
                                 [](const auto& entry) { return entry.second; });
}

Result<ImportSummary> importJobs(const ImportSetup& setup)
{
    if (setup.path.empty() || existsAndIsNotEmpty(setup.path)) {
        auto database = TRY(setup.path.empty() ? createInMemory() : openToroidFile(setup.path));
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
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished())
            runs.push_back(recordOf(*job, state));
    }
    return runs;
}

} // namespace toroid
