// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/table_layout.h"

#include "slurmtext/key_value.h"

namespace toroid {
namespace {

constexpr std::size_t sampleCount = 20;

/// The usual headings for each field, the likeliest first, in lower case and without punctuation.
constexpr auto knownHeadings = std::to_array<Keyword<JobField>>({
    {JobField::Id, "jobid job id jobnumber jobno idjob jobidraw"},
    {JobField::Submit, "submit submittime submitted submissiontime submission submitdate submittedat timesubmit queued "
                       "queuedtimestamp arrival arrivaltime"},
    {JobField::Start, "start starttime started startdate startedat timestart starttimestamp begin begintime"},
    {JobField::Wait, "waittime wait waits waitingtime waitseconds queuewait"},
    {JobField::End, "end endtime ended enddate endedat timeend endtimestamp finish finishtime finished"},
    {JobField::Elapsed, "elapsed elapsedraw elapseds runtime runtimeseconds elapsedtime duration executiontime"},
    {JobField::Nodes, "nnodes allocnodes nodes nodenum numnodes nodecount nodesalloc nodesused reqnodes"},
    {JobField::Cpus, "ncpus alloccpus cpus cpunum numcpus cpucount cores numcores ncores processors procs reqcpus"},
    {JobField::Limit, "timelimit limit limits walltime walltimeseconds requestedtime reqtime"},
    {JobField::LimitMinutes, "timelimitraw limitminutes"},
    {JobField::State, "state status jobstate jobstatus newstatus"},
    {JobField::Name, "jobname name"},
    {JobField::User, "user username owner userid uid"},
    {JobField::Account, "account project projectname group"},
    {JobField::Partition, "partition queue queuename"},
    {JobField::NodeList, "nodelist hosts hostlist nodes"},
    {JobField::Eligible, "eligible eligibletime"},
    {JobField::ExitCode, "exitcode exitstatus"},
    {JobField::Qos, "qos"},
    {JobField::Reservation, "reservation"},
    {JobField::Comment, "comment"},
    {JobField::Memory, "reqmem"},
    {JobField::Tres, "alloctres reqtres"},
    {JobField::Flags, "flags"},
    {JobField::RawId, "jobidraw"},
    {JobField::Cluster, "cluster"},
    {JobField::TotalCpu, "totalcpu"},
    {JobField::RequestedCpus, "reqcpus"},
    {JobField::RequestedTres, "reqtres"},
});

/// Turns `Submit Time (s)`, `submit_time` and `SubmitTime%20` alike into `submittime`.
std::string normalizedHeading(std::string_view heading)
{
    auto normalized = lowered(heading.substr(0, heading.find_first_of("%(")));
    std::erase_if(normalized, [](char c) { return !isDigit(c) && (c < 'a' || c > 'z'); });
    return normalized;
}

bool isListed(std::string_view list, const std::string& word)
{
    return std::ranges::count(split(list, ' '), word) > 0;
}

Dialect guessDialect(std::string_view line)
{
    const char separator =
        std::ranges::max(std::string_view("|\t;,"), {}, [&](char c) { return std::ranges::count(line, c); });
    return {.separator = separator, .hasQuotes = separator != '|' || line.starts_with('"')};
}

/// Scores a line as a header: 0 if it can't be one, 1 if it has only words, and 1 more for each known heading.
std::ptrdiff_t headerScore(const Words& cells)
{
    const auto isNumberOrTime = [](const std::string& cell) { return WrittenTime::parse(trimmed(cell)).has_value(); };
    const auto filledCells = std::ssize(cells) - std::ranges::count(cells, "");
    if (filledCells < 2 || std::ranges::any_of(cells, isNumberOrTime))
        return 0;
    return 1 + std::ranges::count_if(cells, [](const std::string& cell) {
               return std::ranges::any_of(knownHeadings, [normalized = normalizedHeading(cell)](const auto& entry) {
                   return isListed(entry.word, normalized);
               });
           });
}

/// A title may stand above the header, so of two lines without known headings, the lower one is taken.
Result<> findHeader(const std::vector<std::string_view>& lines, TableLayout& layout)
{
    std::ptrdiff_t bestSoFar = 0;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const auto dialect = guessDialect(lines[line]);
        auto cells = dialect.cellsOf(lines[line]).value_or(Words());
        const auto score = headerScore(cells);
        const bool isRowBelowKnownHeadings = score == 0 && bestSoFar > 1 && cells.size() >= layout.headings.size();
        if (isRowBelowKnownHeadings)
            break;
        if (score > bestSoFar || (score == 1 && bestSoFar == 1)) {
            bestSoFar = score;
            layout = {dialect, std::move(cells), line + 1};
        }
    }
    if (bestSoFar == 0)
        return fail("it has no header, and isn't SWF; name its columns with --columns, as sacct's --format named them");
    return {};
}

void useGivenHeadings(const std::vector<std::string_view>& lines, const Words& headings, TableLayout& layout)
{
    layout.headings = headings;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (const char separator : {'|', '\t', ';', ','}) {
            const Dialect dialect{.separator = separator, .hasQuotes = separator != '|'};
            const auto cells = dialect.cellsOf(lines[line]).value_or(Words());
            if (cells.size() < headings.size())
                continue;
            layout.dialect = dialect;
            const bool hasSeveralKnownHeadings = headerScore(cells) > 2;
            layout.linesAbove = line + (hasSeveralKnownHeadings ? 1 : 0);
            // `sacct -p` ends each row with a separator, which gives one more empty column.
            if (cells.size() > headings.size() && cells.back().empty())
                layout.headings.emplace_back();
            return;
        }
    }
}

/// Chooses among the columns with one of these headings. It prefers a column whose values parse, and then one that
/// isn't empty.
std::optional<std::size_t> guessColumn(JobField field, std::string_view names, const TableLayout& layout)
{
    std::optional<std::size_t> bestSoFar;
    int bestScore = -1;
    for (const auto name : split(names, ' ')) {
        const auto column = static_cast<std::size_t>(std::ranges::find(layout.headings, name, normalizedHeading)
                                                     - layout.headings.begin());
        const bool isAlreadyMapped =
            field != JobField::RawId
            && std::ranges::count(layout.columns, column, [](const auto& entry) { return entry.second; }) > 0;
        if (column == layout.headings.size() || isAlreadyMapped)
            continue;
        const auto parsableCount = std::ranges::count_if(
            layout.samples, [&](const Words& row) { return JobRow().read(field, row[column]).has_value(); });
        const bool hasValues =
            std::ranges::any_of(layout.samples, [&](const Words& row) { return !row[column].empty(); });
        const bool mostValuesFail = 2 * parsableCount < std::ssize(layout.samples);
        const int score = mostValuesFail ? 0 : hasValues ? 2 : 1;
        // Other schedulers may use headings such as `status` and `nodes` for something else, so their values must
        // parse.
        const bool isAmbiguous =
            (field == JobField::State && name != "state") || (field == JobField::Nodes && name == "nodes");
        if (score > bestScore && (score > 0 || !isAmbiguous)) {
            bestSoFar = column;
            bestScore = score;
        }
    }
    return bestSoFar;
}

Result<std::size_t> columnNamed(const std::string& name, const Words& headings)
{
    const auto found = std::ranges::find_if(
        headings, [&](const std::string& heading) { return equalsIgnoringCase(trimmed(heading), name); });
    if (found != headings.end())
        return static_cast<std::size_t>(found - headings.begin());
    if (const auto number = parseInteger(name); number && *number >= 1 && *number <= std::ssize(headings))
        return static_cast<std::size_t>(*number - 1);
    return fail("it has no column '{}'; it has {}", excerpt(name), excerpt(joined(headings, ", ")));
}

} // namespace

Result<std::map<JobField, std::string>> parseMapping(std::string_view text)
{
    std::map<JobField, std::string> mapping;
    for (const auto& item : splitKeyValueList(text)) {
        if (!item.hasEquals)
            return fail("'{}' is not FIELD=COLUMN", excerpt(item.key));
        mapping[TRY(parseKeyword(jobFields, item.key))] = item.value;
    }
    return mapping;
}

Result<TableLayout> TableLayout::of(std::string_view text, const ReadingHints& hints)
{
    const auto lines = firstLines(text);
    TableLayout layout;
    if (hints.columns.empty())
        TRY(findHeader(lines, layout));
    else
        useGivenHeadings(lines, hints.columns, layout);
    for (const auto line : std::span(lines).subspan(layout.linesAbove)) {
        auto cells = layout.dialect.cellsOf(line).value_or(Words());
        if (cells.size() == layout.headings.size() && layout.samples.size() < sampleCount
            && std::ranges::count(cells, "") < std::ssize(cells))
            layout.samples.push_back(std::move(cells));
    }
    for (const auto& [field, name] : hints.mapping) {
        if (!name.empty())
            layout.columns[field] = TRY(columnNamed(name, layout.headings));
    }
    for (const auto& [field, names] : knownHeadings) {
        const bool isDecided = hints.mapping.contains(field)
                               || (field == JobField::LimitMinutes && layout.columns.contains(JobField::Limit));
        if (const auto column = isDecided ? std::nullopt : guessColumn(field, names, layout))
            layout.columns[field] = *column;
    }
    return layout;
}

Result<> TableLayout::check() const
{
    const auto lacksFields = [this](auto... fields) { return (!columns.contains(fields) && ...); };
    const auto* missingInformation = lacksFields(JobField::Submit, JobField::Start)
                                         ? "when jobs were submitted; say which with --map submit=COLUMN"
                                     : lacksFields(JobField::End, JobField::Elapsed)
                                         ? "how long jobs ran; say which with --map elapsed=COLUMN, or end=COLUMN"
                                         : nullptr;
    return missingInformation == nullptr ? Result<>() : fail("no column is known to say {}", missingInformation);
}

bool TableLayout::isNumeric(std::size_t column) const
{
    return isListed(
        "jobid jobidraw exitcode derivedexitcode uid gid priority associd wckeyid dbindex ntasks alloccpus reqcpus "
        "elapsedraw suspended systemcpu usercpu totalcpu cputime cputimeraw",
        normalizedHeading(headings[column]));
}

bool TableLayout::isFreeText(std::size_t column) const
{
    const auto holdsField = [&](JobField field) { return columns.contains(field) && columns.at(field) == column; };
    return holdsField(JobField::Name) || holdsField(JobField::Comment)
           || isListed("admincomment systemcomment constraints submitline workdir extra stdin stdout stderr licenses",
                       normalizedHeading(headings[column]));
}

} // namespace toroid
