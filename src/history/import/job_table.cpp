// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/job_log.h"
#include "history/import/row_reader.h"

#include <cmath>
#include <deque>

namespace toroid {
namespace {

constexpr int maxRowWarnings = 20;
constexpr std::size_t maxImportedRuns = 20'000'000;

using OptionalTime = std::optional<Time>;

struct JobTimes {
    OptionalTime submit;
    OptionalTime start;
    OptionalTime end;

    /// Measures how badly the times agree with each other and with Elapsed. The lowest result is the likeliest reading.
    /// Its parts are how many of the wait and the run time are negative, how far the run time is from Elapsed, and the
    /// two durations' total length.
    [[nodiscard]] std::tuple<int, Seconds, Seconds> mismatch(std::optional<Seconds> elapsed) const
    {
        const auto wait = submit && start ? *start - *submit : submit && end ? *end - *submit : Seconds();
        const auto run = start && end ? *end - *start : elapsed.value_or(Seconds());
        return {(wait < Seconds() ? 1 : 0) + (run < Seconds() ? 1 : 0), abs(run - elapsed.value_or(run)),
                abs(wait) + abs(run)};
    }
};

bool isFinishedState(JobState state)
{
    return state != JobState::Pending && state != JobState::Running && state != JobState::Suspended;
}

/// Returns whether the times are a spreadsheet's serial dates, which count days. Seconds since the start of a trace
/// look the same, but as days they wouldn't all fall in the years 1990 to 2099.
bool hasSerialDates(const std::deque<JobRow>& rows)
{
    bool hasFraction = false;
    for (const auto& row : rows) {
        for (const auto& time : {row.submit, row.start, row.end}) {
            if (time && !time->asSerialDate())
                return false;
            hasFraction = hasFraction || (time && std::fmod(time->number.value_or(0), 1) > 0);
        }
    }
    return hasFraction;
}

void readAsSerialDates(std::deque<JobRow>& rows)
{
    for (auto& row : rows) {
        for (auto* time : {&row.submit, &row.eligible, &row.start, &row.end})
            *time = *time ? (*time)->asSerialDate() : std::nullopt;
    }
}

/// Converts rows to runs. It reads all rows first, because together they show the format of their dates.
class TableReader {
public:
    TableReader(const std::string& path, const TableLayout& layout, TimeZone zone)
        : m_log{.path = path}
        , m_layout(layout)
        , m_zone(std::move(zone))
    {
    }

    Result<JobLog> read(std::string_view text, const ReadingHints& hints, const Progress& progress)
    {
        RowReader reader(text, m_layout);
        std::deque<JobRow> rows;
        while (auto outcome = reader.next()) {
            if (!outcome->problem.empty())
                warn(outcome->problem + (outcome->row ? "; the first is taken" : ""));
            if (!outcome->row)
                skipRow("unreadable");
            else if (hints.cluster.empty() || outcome->row->record.details.cluster == hints.cluster)
                rows.push_back(std::move(*outcome->row));
            TRY(progress.report(reader.fractionRead()));
        }

        if (hasSerialDates(rows)) {
            readAsSerialDates(rows);
            m_log.warnings.push_back(m_log.path + ": the times are read as a spreadsheet's numbers of days");
        }
        m_dateOrder = hints.dateOrder ? *hints.dateOrder : TRY(inferDateOrder(rows));
        for (; !rows.empty(); rows.pop_front())
            TRY(addRow(rows.front()));
        if (m_problemCount > maxRowWarnings)
            m_log.warnings.push_back(
                fmt::format("{}: and {} more rows have such faults", m_log.path, m_problemCount - maxRowWarnings));
        if (!m_layout.columns.contains(JobField::Start) && !m_layout.columns.contains(JobField::Wait)
            && !(m_layout.columns.contains(JobField::End) && m_layout.columns.contains(JobField::Elapsed)))
            m_log.warnings.push_back(m_log.path
                                     + ": no column says when jobs started, so they are taken to have started at once");
        return std::move(m_log);
    }

private:
    void warn(const std::string& lineAndCause)
    {
        if (++m_problemCount <= maxRowWarnings)
            m_log.warnings.push_back(m_log.path + ':' + lineAndCause);
    }

    void skipRow(const std::string& reason)
    {
        ++m_log.rows;
        ++m_log.skippedByReason[reason];
        m_lastLabel.clear();
    }

    /// Infers the order of day and month from the dates that can be read in only one way.
    Result<DateOrder> inferDateOrder(const std::deque<JobRow>& rows) const
    {
        // A date that can be read in both ways is listed under std::nullopt.
        std::map<std::optional<DateOrder>, int> firstLineByOrder;
        for (const auto& row : rows) {
            for (const auto& time : {row.submit, row.start, row.end}) {
                if (time && time->hasAmbiguousOrder && time->month != time->day)
                    firstLineByOrder.emplace(time->impliedOrder(), row.line);
            }
        }
        const bool isDayFirst = firstLineByOrder.contains(DateOrder::DayFirst);
        if (firstLineByOrder.empty() || isDayFirst != firstLineByOrder.contains(DateOrder::MonthFirst))
            return isDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (isDayFirst)
            return fail("{}:{}: the day comes first here, but the month does on line {}", m_log.path,
                        firstLineByOrder[DateOrder::DayFirst], firstLineByOrder[DateOrder::MonthFirst]);
        return fail("{}:{}: the date could have its day or its month first; say which with --dates dmy or --dates mdy",
                    m_log.path, firstLineByOrder.begin()->second);
    }

    std::vector<OptionalTime> possibleTimes(const std::optional<WrittenTime>& time)
    {
        if (!time)
            return {std::nullopt};
        m_log.zone = time->offset ? m_log.zone : m_zone.name();
        const auto candidateTimes = m_zone.possibleTimes(*time, m_dateOrder);
        return {candidateTimes.begin(), candidateTimes.end()};
    }

    /// Converts the row's times. Returns nothing if one of the dates doesn't exist.
    std::optional<JobTimes> resolveTimes(const JobRow& row)
    {
        std::optional<JobTimes> bestTimes;
        for (const auto submit : possibleTimes(row.submit)) {
            for (const auto start : possibleTimes(row.start)) {
                for (const auto end : possibleTimes(row.end)) {
                    // Slurm's database stores 0 for a start or an end that hasn't happened.
                    const auto unsetIfZero = [&](OptionalTime time) {
                        return time == Time() && submit > Time() ? std::nullopt : time;
                    };
                    const JobTimes times{submit, unsetIfZero(start), unsetIfZero(end)};
                    if (!bestTimes || times.mismatch(row.elapsed) < bestTimes->mismatch(row.elapsed))
                        bestTimes = times;
                }
            }
        }
        return bestTimes;
    }

    /// Derives the times that the file has no column for.
    void deriveMissingTimes(JobTimes& times, const JobRow& row) const
    {
        auto& [submit, start, end] = times;
        if (!m_layout.columns.contains(JobField::Start) && row.state != JobState::Pending) {
            if (submit && row.wait)
                start = *submit + *row.wait;
            else
                start = end && row.elapsed ? *end - *row.elapsed : submit;
        }
        if (!submit && start)
            submit = std::max(Time(), *start - row.wait.value_or(Seconds()));
        const bool hasEnded = row.state ? isFinishedState(*row.state) : !m_layout.columns.contains(JobField::End);
        if (!end && hasEnded)
            end = start ? *start + row.elapsed.value_or(Seconds()) : submit;
        if (row.hadNoNodes || row.state == JobState::Pending)
            start.reset();
        if (row.state && !isFinishedState(*row.state))
            end.reset();
    }

    /// An id with a dot is not always a step: a spreadsheet writes job 7 as `7.0`, and another scheduler as `7.server`.
    [[nodiscard]] bool isStep(const JobRow& row) const
    {
        const bool isNamedStep = row.step == "batch" || row.step == "extern" || row.step == "interactive";
        const bool isSacctDump = !m_layout.dialect.hasQuotes;
        return isNamedStep || (parseInteger(row.step) && (row.label == m_lastLabel || isSacctDump));
    }

    void addStep(const JobRow& row, const JobTimes& times)
    {
        const auto number = parseCount(row.step);
        if (!number || row.label != m_lastLabel || !times.start)
            return;
        m_log.runs.back().details.steps.push_back({.number = *number,
                                                   .name = row.record.name,
                                                   .state = row.state.value_or(JobState::Completed),
                                                   .exitCode = row.record.exitCode,
                                                   .started = *times.start,
                                                   .ended = times.end,
                                                   .nodeList = row.record.nodeList,
                                                   .computeNodes = row.record.computeNodes,
                                                   .cpus = row.record.cpus,
                                                   .measured = row.record.details.measured});
    }

    Result<> addRow(JobRow& row)
    {
        auto times = resolveTimes(row);
        if (times)
            deriveMissingTimes(*times, row);
        if (isStep(row)) {
            addStep(row, times.value_or(JobTimes()));
        } else if (!times || !times->submit) {
            warn(fmt::format("{}: {}", row.line, times ? "the job has no submit time" : "a date doesn't exist"));
            skipRow(times ? "no submit time" : "unreadable");
        } else if (m_log.runs.size() + row.tasks.size() > maxImportedRuns) {
            return fail("{}:{}: an import is limited to {} jobs", m_log.path, row.line, maxImportedRuns);
        } else {
            addRuns(row, *times->submit, *times);
        }
        return {};
    }

    /// Adds the row's run to the log, or one run for each array task that the row lists.
    void addRuns(JobRow& row, Time submit, const JobTimes& times)
    {
        auto& run = row.record;
        const int negativeDurations = std::get<0>(times.mismatch({}));
        if (negativeDurations > 0)
            warn(fmt::format("{}: the job's times are out of order, and are moved up to each other; is the zone right?",
                             row.line));
        run.id = run.id > 0 ? run.id : static_cast<JobId>(m_log.rows % highestJobId + 1);
        run.submitted = submit;
        run.started = times.start ? std::max(times.start, {submit}) : std::nullopt;
        run.ended = times.end ? std::max(times.end, {run.started.value_or(submit)}) : std::nullopt;
        const auto finalState = row.state.value_or(!run.started        ? JobState::Cancelled
                                                   : run.exitCode != 0 ? JobState::Failed
                                                                       : JobState::Completed);
        run.state = run.ended ? finalState : run.started ? JobState::Running : JobState::Pending;
        run.user = run.user.empty() ? "unknown" : run.user;
        if (const auto eligible = possibleTimes(row.eligible); !eligible.empty() && eligible.front())
            run.details.eligible =
                std::clamp(*eligible.front(), submit, run.started.value_or(run.ended.value_or(endOfTime)));
        if (run.started && run.ended && row.elapsed && row.start && row.end)
            run.details.suspendedFor = std::max(Seconds(), *run.ended - *run.started - *row.elapsed);
        m_log.end =
            std::max(m_log.end, run.ended.value_or(run.started.value_or(submit) + row.elapsed.value_or(Seconds())));

        ++m_log.rows;
        m_lastLabel = row.label;
        if (row.tasks.empty())
            m_log.runs.push_back(run);
        for (const int task : row.tasks) {
            run.details.arrayIndex = task;
            m_log.runs.push_back(run);
        }
    }

    JobLog m_log;
    const TableLayout& m_layout;
    TimeZone m_zone;
    DateOrder m_dateOrder = DateOrder::MonthFirst;
    /// The label of the job that the next steps' rows belong to. It is empty after a skipped row.
    std::string m_lastLabel;
    int m_problemCount = 0;
};

} // namespace

Result<JobLog> parseJobTable(std::string_view text, const std::string& path, const ReadingHints& hints,
                             const Progress& progress)
{
    const auto layout = TRY(withErrorContext(path, TableLayout::of(text, hints)));
    TRY(withErrorContext(fmt::format("{}:{}", path, std::max<std::size_t>(1, layout.linesAbove)), layout.check()));
    auto zone = TRY(TimeZone::named(hints.zone));
    return TableReader(path, layout, std::move(zone)).read(text, hints, progress);
}

} // namespace toroid
