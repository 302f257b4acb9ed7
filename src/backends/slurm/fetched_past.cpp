// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/fetched_past.h"

#include "backends/recorded/importer.h"
#include "backends/slurm/slurm_poller.h"
#include "history/file/draft_file.h"
#include "history/file/notes.h"
#include "history/file/toroid_file.h"
#include "slurmtext/time_text.h"

#include <fmt/chrono.h>
#include <thread>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// A release that lacks one of these is asked for the others.
constexpr std::string_view fetchedFields =
    "JobID,JobIDRaw,User,Account,Partition,QOS,Cluster,Submit,Eligible,Start,End,Elapsed,Timelimit,JobName,State,"
    "ExitCode,NNodes,NCPUS,NTasks,ReqCPUS,ReqMem,ReqTRES,AllocTRES,NodeList,Reservation,Constraints,Priority,Flags,"
    "SubmitLine,TotalCPU,MaxRSS";

/// A slice grows while slurmdbd answers quickly, and shrinks when it doesn't.
constexpr Seconds firstSlice = 6h;
constexpr Seconds shortestSlice = 10min;
constexpr Seconds longestSlice = std::chrono::days(7);
constexpr auto quickAnswer = 1s;
constexpr auto slowAnswer = 5s;

/// Queries run with TZ set to UTC.
std::string queryTime(Time time)
{
    return fmt::format("{:%FT%T}", fmt::gmtime(unixSeconds(time)));
}

class PastFetcher {
public:
    PastFetcher(SlurmLink& link, TimeSpan span, std::string cluster)
        : m_link(link)
        , m_span(span)
        , m_cluster(std::move(cluster))
    {
    }

    Result<Time> fetch(const ImportSetup::TextReader& read, const Progress& progress)
    {
        const auto fields = TRY(knownFields());
        auto slice = firstSlice;
        for (auto from = m_span.from; from < m_span.until;) {
            const auto began = std::chrono::steady_clock::now();
            const auto until = std::min(from + slice, m_span.until);
            auto rows = askForJobs({from, until}, fields);
            const auto took = std::chrono::steady_clock::now() - began;
            if (!rows && (slice <= shortestSlice || took < slowAnswer))
                return tl::make_unexpected(rows.error());
            if (rows) {
                TRY(readJobs(std::move(*rows), read, from));
                from = until;
            }
            slice = std::clamp(took < quickAnswer  ? slice * 2
                               : took > slowAnswer ? slice / 2
                                                   : slice,
                               shortestSlice, longestSlice);
            // slurmdbd gets as much rest as it has worked.
            TRY(rest(std::min<std::chrono::steady_clock::duration>(took, slowAnswer), progress, from));
        }
        m_isComplete = true;
        TRY(fetchMachineLog(read));
        return m_span.until;
    }

    [[nodiscard]] bool foundNoJobs() const { return m_isComplete && !m_hasJobs; }

private:
    Result<std::string> knownFields()
    {
        auto known = TRY(m_link.runQueries({{{"sacct", "--helpformat"}}})).front();
        std::ranges::replace_if(known, isBlank, ',');
        auto fields = listItems(fetchedFields);
        std::erase_if(fields, [names = listItems(known)](const std::string& field) { return !contains(names, field); });
        return joined(fields, ",");
    }

    /// The last slice has no end, so that it has all jobs that wait or run by now.
    Result<std::string> askForJobs(TimeSpan slice, const std::string& fields)
    {
        Words command{"sacct",       "--allusers",       "--duplicates",       "--parsable2",
                      "--noconvert", "--delimiter=\x1F", "--format=" + fields, "--starttime=" + queryTime(slice.from)};
        if (slice.until < m_span.until)
            command.push_back("--endtime=" + queryTime(slice.until));
        return std::move(TRY(m_link.runQueries({{command}})).front());
    }

    Result<> readJobs(std::string rows, const ImportSetup::TextReader& read, Time from)
    {
        const bool hasOnlyHeader = trimmed(rows).find('\n') == std::string_view::npos;
        m_hasJobs = m_hasJobs || !hasOnlyHeader;
        return hasOnlyHeader ? Result<>() : read(JobListText(std::move(rows), "sacct from " + formatTime(from)));
    }

    Result<> rest(std::chrono::steady_clock::duration length, const Progress& progress, Time reached) const
    {
        const auto end = std::chrono::steady_clock::now() + length;
        do {
            TRY(progress.report(std::chrono::duration<double>(reached - m_span.from) / m_span.length()));
            std::this_thread::sleep_until(std::min(end, std::chrono::steady_clock::now() + 100ms));
        } while (std::chrono::steady_clock::now() < end);
        return {};
    }

    /// PrivateData may keep both lists from ordinary users, and the jobs are worth having without them.
    Result<> fetchMachineLog(const ImportSetup::TextReader& read)
    {
        const auto query = [&](const char* entity, const char* format) {
            return SlurmLink::Query{{"sacctmgr", "--parsable2", "show", entity, "Clusters=" + m_cluster,
                                     "Start=" + queryTime(m_span.from), format},
                                    /*isRequired=*/false};
        };
        for (auto& rows :
             TRY(m_link.runQueries({query("event", "format=Cluster,NodeName,Start,End,State,User,Reason"),
                                    query("reservation", "format=Cluster,Name,Start,End,NodeNames,TRES,Flags")}))) {
            if (trimmed(rows).find('\n') != std::string_view::npos)
                TRY(read(JobListText(std::move(rows), "sacctmgr")));
        }
        return {};
    }

    SlurmLink& m_link;
    TimeSpan m_span;
    std::string m_cluster;
    bool m_hasJobs = false;
    bool m_isComplete = false;
};

} // namespace

Result<FetchedPast> fetchPastInto(Database& database, SlurmLink& link, Time since, const Progress& progress)
{
    SlurmPoller poller(link, std::nullopt);
    const auto now = TRY(poller.poll());
    if (!poller.site().hasAccounting)
        return FetchedPast{.warnings = {"this cluster has no slurmdbd, so the recording begins now"}};
    if (since >= now.time)
        return fail("{} is not in the past", formatTime(since));

    TRY(progress.report(0));
    PastFetcher fetcher(link, {since, now.time}, now.config->name);
    const auto imported = importInto(database, {.hints = {.zone = "UTC"},
                                                .config = now.config,
                                                .progress = progress,
                                                .fetch = std::bind_front(&PastFetcher::fetch, &fetcher)});
    if (fetcher.foundNoJobs())
        return FetchedPast{.warnings = {"slurmdbd has no jobs of that time, so the recording begins now"}};
    const auto summary = TRY(Result<ImportSummary>(imported));
    TRY(database.transact([&]() -> Result<> {
        TRY(setBackend(database, BackendKind::Slurm));
        TRY(database.execute("DROP TABLE import_state; DROP TABLE import_totals"));
        return writeNote(database, Note::FetchedUntil, std::to_string(unixSeconds(summary.span.until)));
    }));
    return FetchedPast{/*hasJobs=*/true, summary.warnings};
}

Result<Words> fetchPast(SlurmLink& link, const std::string& path, Time since, const Progress& progress)
{
    TRY(requireNewFile(path));
    const auto draft = TRY(DraftFile::create(path));
    auto fetched = TRY(fetchPastInto(draft->database(), link, since, progress));
    if (fetched.hasJobs)
        TRY(draft->publish());
    return std::move(fetched.warnings);
}

} // namespace toroid
