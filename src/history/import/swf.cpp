// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/swf.h"

#include "base/text.h"
#include "history/import/table_text.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int fieldsInFormat = 18;
/// A row must reach the time limit, which is the ninth field.
constexpr int fieldsNeeded = 9;
constexpr int highestSwfStatus = 5;
constexpr int highestSwfPartition = 9999;

/// The positions of the fields in an SWF row, counted from 0.
enum Field : std::uint8_t {
    Number = 0,
    Submit = 1,
    Wait = 2,
    Run = 3,
    Allocated = 4,
    Requested = 7,
    Limit = 8,
    Status = 10,
    User = 11,
    Group = 12,
    Queue = 14,
    PartitionNumber = 15
};

struct SwfRow {
    std::array<std::int64_t, fieldsInFormat> values{};
    int count = 0;

    [[nodiscard]] std::int64_t operator[](Field field) const { return field < count ? values[field] : -1; }
};

/// Parses a number and drops its fraction, as some traces give fractions of a second.
std::optional<std::int64_t> parseNumber(std::string_view text)
{
    if (const auto integerValue = parseInteger(text))
        return integerValue;
    const auto value = parseDecimalOrComma(text);
    return value ? std::optional(static_cast<std::int64_t>(*value)) : std::nullopt;
}

/// Removes a short whole number from the front of the line. This is the fast path, as nearly every field is one.
std::optional<std::int64_t> takePlainNumber(std::string_view& line)
{
    constexpr std::size_t maxDigits = 18;
    const std::size_t first = line.front() == '-' ? 1 : 0;
    auto end = first;
    std::int64_t value = 0;
    for (; end < std::min(line.size(), maxDigits) && isDigit(line[end]); ++end)
        value = value * 10 + (line[end] - '0');
    if (end == first || (end < line.size() && !isBlank(line[end])))
        return std::nullopt;
    line.remove_prefix(end);
    return first == 0 ? value : -value;
}

Result<SwfRow> parseRow(std::string_view line)
{
    SwfRow row;
    const auto skipBlanks = [&] {
        while (!line.empty() && isBlank(line.front()))
            line.remove_prefix(1);
    };
    for (; !line.empty() && line.front() != ';' && row.count < fieldsInFormat; skipBlanks()) {
        if (const auto plainNumber = takePlainNumber(line)) {
            row.values[row.count++] = *plainNumber;
            continue;
        }
        const auto word = line.substr(0, std::ranges::find_if(line, isBlank) - line.begin());
        const auto value = parseNumber(word);
        if (!value)
            return fail("field {} is '{}', not a number; SWF rows are numbers separated by blanks", row.count + 1,
                        excerpt(word));
        row.values[row.count++] = *value;
        line.remove_prefix(word.size());
    }
    for (const auto field : {Submit, Wait, Run, Limit}) {
        if (row[field] > longestDuration.count())
            return fail("field {} is {} seconds, which is more than a century", field + 1, row[field]);
    }
    return row;
}

class SwfParser {
public:
    explicit SwfParser(Trace& trace)
        : m_trace(trace)
    {
    }

    Result<> readLine(std::string_view line)
    {
        if (line.empty())
            return {};
        return line.front() == ';' ? readHeader(line.substr(1)) : readJob(line);
    }

    [[nodiscard]] Seconds startTime() const { return Seconds(m_startTime.value_or(0)); }

private:
    /// Takes `3 batch`. Anything longer is a description.
    void readPartitionName(std::string_view text)
    {
        const auto blank = std::min(text.find_first_of(" \t"), text.size());
        const auto name = trimmed(text.substr(blank));
        if (const auto number = parseInteger(text.substr(0, blank));
            number && !name.empty() && std::ranges::none_of(name, isBlank))
            m_trace.partitionNames[*number] = name;
    }

    Result<> readHeader(std::string_view comment)
    {
        const auto colon = comment.find(':');
        const auto key = trimmed(comment.substr(0, colon));
        if (equalsIgnoringCase(key, "Partition") && colon != std::string_view::npos)
            readPartitionName(trimmed(comment.substr(colon + 1)));
        auto* target = equalsIgnoringCase(key, "MaxProcs")        ? &m_trace.maxProcessors
                       : equalsIgnoringCase(key, "MaxNodes")      ? &m_trace.maxNodes
                       : equalsIgnoringCase(key, "UnixStartTime") ? &m_startTime
                                                                  : nullptr;
        if (target == nullptr || target->has_value() || colon == std::string_view::npos)
            return {};
        // A remark may follow, as in "MaxNodes: 5544 (5040 thin and 504 fat)".
        const auto text = trimmed(comment.substr(colon + 1));
        const auto value = parseNumber(text.substr(0, text.find_first_of(" \t")));
        // The largest of these values is the start time, and two centuries from 1970 is enough for it.
        if (!text.empty() && (!value || *value > 2 * longestDuration.count()))
            return fail("{} is '{}', not a plausible number", key, excerpt(text));
        if (value > 0)
            *target = value;
        return {};
    }

    Result<> readJob(std::string_view line)
    {
        const auto row = TRY(parseRow(line));
        if (row.count < m_minFieldCount)
            return fail("the row has {} fields where {} are expected; is it cut short?", row.count,
                        m_minFieldCount > fieldsNeeded ? m_minFieldCount : fieldsInFormat);
        m_minFieldCount = row.count;
        if (row[Submit] < 0) {
            ++m_trace.skippedByReason["no submit time"];
            return {};
        }
        m_trace.jobs.push_back({
            .number = row[Number],
            .submitted = fromUnixSeconds(row[Submit]),
            .runTime = Seconds(row[Run]),
            .processors = row[Requested] > 0 ? row[Requested] : row[Allocated],
            .timeLimit = Seconds(row[Limit] > 0 ? row[Limit] : row[Run]),
            .user = row[User],
            .group = row[Group],
            .wait = Seconds(row[Wait]),
            .allocatedProcessors = row[Allocated],
            .status = static_cast<int>(std::clamp<std::int64_t>(row[Status], -1, highestSwfStatus)),
            .partition = static_cast<int>(std::clamp<std::int64_t>(row[PartitionNumber], -1, highestSwfPartition)),
            .queue = static_cast<int>(std::clamp<std::int64_t>(row[Queue], -1, highestSwfPartition)),
        });
        return {};
    }

    Trace& m_trace;
    std::optional<std::int64_t> m_startTime;
    /// No row may have fewer fields than an earlier one.
    int m_minFieldCount = fieldsNeeded;
};

} // namespace

bool looksLikeSwf(std::string_view text)
{
    return std::ranges::any_of(firstLines(text), [](std::string_view line) {
        const auto row = parseRow(trimmed(line));
        return (row && row->count >= fieldsNeeded)
               || (line.starts_with(';') && lowered(line).find("maxprocs") != std::string::npos);
    });
}

Result<Trace> readSwf(const std::string& path)
{
    return parseSwf(TRY(readJobListText(path)), path);
}

Result<Trace> parseSwf(std::string_view text, const std::string& path)
{
    if (text.find('\0') != std::string_view::npos)
        return fail("{}: not a text file; a trace is SWF in ASCII or UTF-8, plain or gzip", path);

    Trace trace{.path = path};
    SwfParser parser(trace);
    int lineNumber = 0;
    const auto lines = splitLines(text);
    // Any text above the header is a title, and is skipped.
    const auto first = std::ranges::find_if(
        lines, [](std::string_view line) { return trimmed(line).find_first_of(";0123456789") == 0; });
    const auto titleLines = first != lines.end() && trimmed(*first).starts_with(';') ? first - lines.begin() : 0;
    trace.jobs.reserve(
        std::ranges::count_if(lines, [](std::string_view line) { return trimmed(line).size() > fieldsNeeded; }));
    for (const auto line : lines) {
        if (++lineNumber <= titleLines)
            continue;
        if (const auto readResult = parser.readLine(trimmed(line)); !readResult)
            return fail("{}:{}: {}", path, lineNumber, readResult.error().message());
    }
    if (trace.jobs.empty())
        return fail("{}: the trace has no jobs", path);

    for (auto& job : trace.jobs)
        job.submitted += parser.startTime();
    std::ranges::stable_sort(trace.jobs, {}, [](const TraceJob& job) { return std::pair(job.submitted, job.number); });
    return trace;
}

} // namespace toroid
