// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/job_log.h"
#include "history/import/table_rows.h"
#include "history/import/table_survey.h"

namespace toroid {
namespace {

constexpr std::size_t maxRowWarnings = 20;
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

/// Counts faults of rows, and keeps the first few.
struct RowFaults {
    /// Each has the form `LINE: cause`.
    Words first;
    std::size_t count = 0;

    void add(std::string lineAndCause)
    {
        if (++count <= maxRowWarnings)
            first.push_back(std::move(lineAndCause));
    }
};

/// Converts rows to runs, and holds only the one whose steps may still follow.
class TableReader {
public:
    TableReader(const JobListText& text, const TableLayout& layout, const ReadingHints& hints, TimeZone zone,
                const RunVisitor& visit)
        : m_text(text)
        , m_layout(layout)
        , m_hints(hints)
        , m_zone(std::move(zone))
        , m_visit(visit)
        , m_dateOrder(hints.dateOrder.value_or(DateOrder::MonthFirst))
    {
    }

    Result<JobLog> read(const Progress& progress)
    {
        TRY(forEachTableRow(m_text, m_layout, progress, [&](RowOutcome& outcome) -> Result<> {
            if (!outcome.problem.empty())
                m_textFaults.add(outcome.problem + (outcome.row ? "; the first is taken" : ""));
            if (!outcome.row) {
                ++m_unreadableRows;
                return {};
            }
            if (!m_hints.selects(*outcome.row))
                return {};
            if (!m_survey && TableSurvey::isNeededFor(*outcome.row, m_hints)) {
                m_survey = TRY(TableSurvey::of(m_text, m_layout, m_hints, progress.part(0, 0)));
                m_dateOrder = m_survey->dateOrder;
            }
            return addRow(*outcome.row);
        }));
        TRY(releaseLastRun());
        m_log.rows += m_unreadableRows;
        if (m_unreadableRows > 0)
            m_log.skippedByReason["unreadable"] += m_unreadableRows;
        addWarnings();
        return std::move(m_log);
    }

private:
    [[nodiscard]] bool hasSerialDates() const { return m_survey && m_survey->hasSerialDates; }

    void addWarnings()
    {
        const auto& path = m_text.path();
        auto& warnings = m_log.warnings;
        for (const auto& fault : m_textFaults.first)
            warnings.push_back(fmt::format("{}:{}", path, fault));
        if (hasSerialDates())
            warnings.push_back(path + ": the times are read as a spreadsheet's numbers of days");
        m_timeFaults.first.resize(std::min(m_timeFaults.first.size(), maxRowWarnings - m_textFaults.first.size()));
        for (const auto& fault : m_timeFaults.first)
            warnings.push_back(fmt::format("{}:{}", path, fault));
        if (const auto count = m_textFaults.count + m_timeFaults.count; count > maxRowWarnings)
            warnings.push_back(fmt::format("{}: and {} more rows have such faults", path, count - maxRowWarnings));
        if (!m_layout.columns.contains(JobField::Start) && !m_layout.columns.contains(JobField::Wait)
            && !m_layout.columns.contains(JobField::Planned)
            && !(m_layout.columns.contains(JobField::End) && m_layout.columns.contains(JobField::Elapsed)))
            warnings.push_back(path + ": no column says when jobs started, so they are taken to have started at once");
    }

    void skipRow(const std::string& reason)
    {
        ++m_log.rows;
        ++m_log.skippedByReason[reason];
        m_lastLabel.clear();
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

    OptionalTime eligibleTimeOf(const JobRow& row)
    {
        const auto times = possibleTimes(row.eligible);
        return times.empty() ? std::nullopt : times.front();
    }

    /// Derives the times that the file has no column for.
    void deriveMissingTimes(JobTimes& times, const JobRow& row)
    {
        auto& [submit, start, end] = times;
        if (!m_layout.columns.contains(JobField::Start) && row.state != JobState::Pending) {
            if (submit && row.wait)
                start = *submit + *row.wait;
            else if (submit && row.planned && !(end && row.elapsed))
                start = std::max(*submit, eligibleTimeOf(row).value_or(*submit)) + *row.planned;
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
        const bool isNamedStep =
            row.step == "batch" || row.step == "extern" || row.step == "interactive" || row.step.ends_with('+');
        const bool isSacctDump = !m_layout.dialect.hasQuotes;
        return isNamedStep || (parseInteger(row.step) && (row.label == m_lastLabel || isSacctDump));
    }

    void addStep(const JobRow& row, const JobTimes& times)
    {
        // Without -P, sacct may have cut the step's name short.
        const bool isBatch = row.step == "batch" || (row.step.ends_with('+') && row.record.name == "batch");
        const auto number = isBatch ? Result<int>(batchStep) : parseCount(row.step);
        if (!number || row.label != m_lastLabel || !times.start || !m_lastRun)
            return;
        m_lastRun->details.steps.push_back({.number = *number,
                                            .name = row.record.name,
                                            .state = row.state.value_or(JobState::Completed),
                                            .exitCode = row.record.exitCode,
                                            .started = *times.start,
                                            .ended = times.end,
                                            .nodeList = row.record.nodeList,
                                            .computeNodes = row.record.computeNodes,
                                            .tasks = row.taskCount,
                                            .cpus = row.record.cpus,
                                            .measured = row.record.details.measured,
                                            .totalCpuMilliseconds = row.record.details.totalCpuMilliseconds});
    }

    Result<> addRow(JobRow& row)
    {
        if (hasSerialDates()) {
            for (auto* time : {&row.submit, &row.eligible, &row.start, &row.end})
                *time = *time ? (*time)->asSerialDate() : std::nullopt;
        }
        auto times = resolveTimes(row);
        if (times)
            deriveMissingTimes(*times, row);
        if (isStep(row)) {
            addStep(row, times.value_or(JobTimes()));
        } else if (!times || !times->submit) {
            m_timeFaults.add(
                fmt::format("{}: {}", row.line, times ? "the job has no submit time" : "a date doesn't exist"));
            skipRow(times ? "no submit time" : "unreadable");
        } else if (m_runCount + row.tasks.size() > maxImportedRuns) {
            return fail("{}:{}: an import is limited to {} jobs", m_text.path(), row.line, maxImportedRuns);
        } else {
            return addRuns(row, *times->submit, *times);
        }
        return {};
    }

    /// Adds the row's run, or one run for each array task that the row lists.
    Result<> addRuns(JobRow& row, Time submit, const JobTimes& times)
    {
        auto& run = row.record;
        const int negativeDurations = std::get<0>(times.mismatch({}));
        if (negativeDurations > 0)
            m_timeFaults.add(fmt::format(
                "{}: the job's times are out of order, and are moved up to each other; is the zone right?", row.line));
        if (run.id == 0 && m_survey)
            run.id = static_cast<JobId>((m_survey->unreadableRows + m_log.rows) % highestJobId + 1);
        run.submitted = submit;
        run.started = times.start ? std::max(times.start, {submit}) : std::nullopt;
        run.ended = times.end ? std::max(times.end, {run.started.value_or(submit)}) : std::nullopt;
        const auto finalState = row.state.value_or(!run.started        ? JobState::Cancelled
                                                   : run.exitCode != 0 ? JobState::Failed
                                                                       : JobState::Completed);
        run.state = run.ended ? finalState : run.started ? JobState::Running : JobState::Pending;
        run.user = run.user.empty() ? "unknown" : run.user;
        auto eligible = eligibleTimeOf(row);
        if (!eligible && run.started && row.planned)
            eligible = *run.started - *row.planned;
        if (eligible)
            run.details.eligible = std::clamp(*eligible, submit, run.started.value_or(run.ended.value_or(endOfTime)));
        if (run.started && run.ended && row.elapsed && row.start && row.end)
            run.details.suspendedFor = std::max(Seconds(), *run.ended - *run.started - *row.elapsed);
        m_log.end =
            std::max(m_log.end, run.ended.value_or(run.started.value_or(submit) + row.elapsed.value_or(Seconds())));

        ++m_log.rows;
        m_lastLabel = row.label;
        m_runCount += std::max<std::size_t>(1, row.tasks.size());
        TRY(releaseLastRun());
        for (const int task : row.tasks) {
            if (run.details.arrayIndex)
                TRY(m_visit(JobRecord(run)));
            run.details.arrayIndex = task;
        }
        m_lastRun = std::move(run);
        return {};
    }

    Result<> releaseLastRun() { return m_lastRun ? m_visit(std::move(*m_lastRun)) : Result<>(); }

    const JobListText& m_text;
    const TableLayout& m_layout;
    const ReadingHints& m_hints;
    TimeZone m_zone;
    const RunVisitor& m_visit;
    std::optional<TableSurvey> m_survey;
    DateOrder m_dateOrder;

    JobLog m_log;
    std::size_t m_runCount = 0;
    int m_unreadableRows = 0;
    RowFaults m_textFaults;
    RowFaults m_timeFaults;
    std::optional<JobRecord> m_lastRun;
    /// The label of the job that the next steps' rows belong to. It is empty after a job without valid times.
    std::string m_lastLabel;
};

} // namespace

Result<JobLog> readJobTable(const JobListText& text, const ReadingHints& hints, const Progress& progress,
                            const RunVisitor& visit)
{
    const auto layout = TRY(withErrorContext(text.path(), TableLayout::of(text.start(), hints)));
    TRY(withErrorContext(fmt::format("{}:{}", text.path(), std::max<std::size_t>(1, layout.linesAbove)),
                         layout.check()));
    auto zone = TRY(TimeZone::named(hints.zone));
    return TableReader(text, layout, hints, std::move(zone), visit).read(progress);
}

} // namespace toroid
