// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/job_row.h"

#include "history/import/table_text.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <cmath>
#include <utility>

namespace toroid {
namespace {

/// Other schedulers' names for states, and OUT_OF_MEMORY as sacct's default width cuts it.
constexpr auto stateAliases = std::to_array<Keyword<JobState>>({
    {JobState::Completed, "PASS"},
    {JobState::Completed, "DONE"},
    {JobState::Completed, "SUCCESS"},
    {JobState::Completed, "FINISHED"},
    {JobState::Failed, "EXIT"},
    {JobState::Failed, "ERROR"},
    {JobState::Cancelled, "KILLED"},
    {JobState::Cancelled, "CANCELED"},
    {JobState::OutOfMemory, "OUT_OF_ME"},
});

constexpr std::int64_t maxNodeOrCpuCount = 1'000'000'000;
constexpr std::int64_t maxCellMemoryMb = 999'999'999'999;

/// A spreadsheet may have saved numbers with a decimal comma.
std::string withDecimalPoint(std::string_view text)
{
    std::string number(text);
    std::ranges::replace(number, ',', '.');
    return number;
}

/// Returns 0, which means missing, for an amount above `limit`, so that sums of amounts can't overflow.
std::int64_t zeroIfAbove(std::int64_t amount, std::int64_t limit)
{
    return amount <= limit ? amount : 0;
}

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return equalsIgnoringCase(text, word); });
}

bool isMissingValue(std::string_view text)
{
    return text.empty() || isOneOf(text, {"Unknown", "None", "N/A", "NA", "NaN", "NULL", "INVALID", "-1", "-1.0", "-"});
}

Result<> readTime(std::string_view text, std::optional<WrittenTime>& time)
{
    time = WrittenTime::parse(text);
    return time ? Result<>() : fail("not a time such as 2018-09-14T09:30:00");
}

/// Parses a number of `unit`s, `[D-]H:M:S`, `M:S`, or a number with its own unit.
Result<Seconds> parseDurationCell(std::string_view text, Seconds unit)
{
    if (const auto number = parseDecimalOrComma(text)) {
        const double seconds = *number * static_cast<double>(unit.count());
        if (seconds >= 0 && seconds <= static_cast<double>(longestDuration.count()))
            return Seconds(static_cast<std::int64_t>(seconds));
    }
    const bool isClock = text.find(':') != std::string_view::npos;
    const auto duration = parseDuration(isClock ? text.substr(0, text.find_first_of(".,")) : text);
    if (!duration || *duration > longestDuration)
        return fail("not a duration such as 5400 or 01:30:00");
    return *duration;
}

Result<Seconds> parseLimitCell(std::string_view text, Seconds unit)
{
    if (isOneOf(text, {"UNLIMITED", "INFINITE", "Partition_Limit", "Partition+"}))
        return unlimited;
    const auto limit = TRY(parseDurationCell(text, unit));
    return limit > Seconds() ? limit : unlimited;
}

/// Parses a count of nodes or CPUs, where `1.5K` is 1,536.
Result<> refuseThousandsSeparator(std::string_view text)
{
    // This matches `1,024` to `999,999`, with a comma or a point.
    if (text.size() >= 5 && text.size() <= 7 && text.find_first_of(".,") == text.size() - 4)
        return fail("which could have a decimal mark or a thousands separator; save the file without separators");
    return {};
}

Result<double> parseAmountCell(std::string_view text)
{
    constexpr double largestAmount = 1e12;
    const auto amount = parseDecimal(withDecimalPoint(text)).value_or(-1);
    if (amount >= 0 && amount < largestAmount)
        return amount;
    return fail("not a plain number; save the file without units or thousands separators");
}

Result<std::int64_t> parseMegabytesCell(std::string_view text)
{
    TRY(refuseThousandsSeparator(text));
    return zeroIfAbove(std::llround(TRY(parseAmountCell(text))), maxCellMemoryMb);
}

Result<int> parseCountCell(std::string_view text)
{
    const auto count =
        parseNumberWithUnit(withDecimalPoint(text), {.largest = BinaryUnit::Mega, .allowsFraction = true}).value_or(-1);
    const bool hasUnit = text.find_first_of("kmKM") == text.size() - 1;
    if (!hasUnit)
        TRY(refuseThousandsSeparator(text));
    if (count < 0 || count > maxNodeOrCpuCount || (!hasUnit && count != std::floor(count)))
        return fail("not a count");
    return static_cast<int>(std::lround(count));
}

/// Also accepts `CANCELLED by 123` and `CANCELLED+`.
Result<JobState> parseStateCell(std::string_view text)
{
    const auto word = text.substr(0, text.find_first_of(" +"));
    if (const auto state = parseReportedState(word, StateSource::Accounting))
        return *state;
    if (const auto alias = parseKeyword(stateAliases, word))
        return *alias;
    return fail("not a job's state");
}

/// Parses a CPU time such as `1-02:03:04` or `03:04.567`, and returns milliseconds.
std::optional<std::int64_t> parseCpuTimeCell(std::string_view text)
{
    const auto wholeSeconds = parseDurationCell(text, Seconds(1));
    if (!wholeSeconds)
        return std::nullopt;
    const auto separatorIndex = text.find_first_of(".,");
    const auto millisecondDigits =
        separatorIndex != std::string_view::npos ? fmt::format("{:0<3.3}", text.substr(separatorIndex + 1)) : "0";
    return wholeSeconds->count() * 1000 + parseCount(millisecondDigits).value_or(0);
}

Counts parseTresCell(std::string_view text)
{
    auto tres = parseReportedTres(text);
    for (auto& [name, amount] : tres.items) {
        if (name == "cpu" || name == "node" || name == "mem")
            amount = zeroIfAbove(amount, name == "mem" ? maxCellMemoryMb : maxNodeOrCpuCount);
    }
    return tres;
}

/// Parses `gpu:2,gpu:a100:1`. A database that lacks a GRES's name gives a number in its place, which is left out.
Counts parseGresCell(std::string_view text)
{
    Counts tres;
    for (const auto& item : listItems(text)) {
        auto parts = split(std::string_view(item).substr(0, item.find('(')), ':');
        const auto count = parts.size() > 1 ? parseInteger(parts.back()) : std::nullopt;
        parts.resize(parts.size() - (count ? 1 : 0));
        if (parts.front().empty() || isDigit(parts.front().front()) || parts.size() > 2)
            continue;
        const auto amount = zeroIfAbove(std::max<std::int64_t>(0, count.value_or(1)), maxNodeOrCpuCount);
        const auto kind = fmt::format("{}{}", gresTresPrefix, parts.front());
        tres.add(kind, amount);
        if (parts.size() == 2)
            tres.add(fmt::format("{}:{}", kind, parts.back()), amount);
    }
    return tres;
}

/// Parses MaxRSS, such as `3950331K` or `1.5G`.
std::int64_t parseBytesCell(std::string_view text)
{
    const auto bytes = parseNumberWithUnit(withDecimalPoint(text), {.allowsFraction = true}).value_or(0);
    return bytes > 0 && bytes < 1e18 ? std::llround(bytes) : 0;
}

/// Another scheduler's id may be any text. Such an id is hashed, so that each import gives it the same number.
JobId jobIdFor(std::string_view label)
{
    if (const auto number = parseInteger(label); number && *number > 0 && std::cmp_less_equal(*number, highestJobId))
        return static_cast<JobId>(*number);
    constexpr std::uint64_t fnvOffsetBasis = 0xCBF29CE484222325;
    constexpr std::uint64_t fnvPrime = 0x100000001B3;
    std::uint64_t hash = fnvOffsetBasis;
    for (const unsigned char c : label)
        hash = (hash ^ c) * fnvPrime;
    return static_cast<JobId>(hash % highestJobId) + 1;
}

/// Parses `7`, `7.batch`, `7_3`, `7_[1-9%2]` or `8+1`.
Result<> readId(std::string_view text, JobRow& row)
{
    if (text.find_first_of(" \n|") != std::string_view::npos)
        return fail("not a job's id");
    const auto dot = text.find('.');
    row.label = text.substr(0, dot);
    row.step = dot != std::string_view::npos ? text.substr(dot + 1) : "";
    const std::string_view label = row.label;
    const auto separatorIndex = label.find_first_of("_+");
    if (separatorIndex == std::string_view::npos || !parseInteger(label.substr(0, separatorIndex))) {
        row.record.id = jobIdFor(label);
        return {};
    }
    row.record.id = jobIdFor(label.substr(0, separatorIndex));
    const auto idSuffix = label.substr(separatorIndex + 1);
    if (label[separatorIndex] == '+') {
        // The parts of a heterogeneous job have consecutive ids.
        const auto part = parseCount(idSuffix);
        row.record.id = jobIdFor(std::to_string(std::int64_t{row.record.id} + part.value_or(0)));
        return part ? Result<>() : fail("not a job's id");
    }
    auto array = parseArraySpec(
        idSuffix.starts_with('[') && idSuffix.ends_with(']') ? idSuffix.substr(1, idSuffix.size() - 2) : idSuffix);
    if (!array)
        return fail("not a job's id; if sacct has cut it short, set SLURM_BITSTR_LEN=0");
    row.tasks = std::move(array->indexes);
    return {};
}

/// Removes the apostrophe that an export adds to keep spreadsheets from running a cell as a formula.
std::string unescapedCell(std::string_view text)
{
    const auto first = text.find_first_not_of('\'');
    const bool isEscaped =
        first != 0 && first != std::string_view::npos && text.find_first_of("=+-@\t\r", first) == first;
    return std::string(text.substr(isEscaped ? 1 : 0));
}

/// Returns the member that holds a text field, or null for a field that must be parsed.
std::string* textMemberFor(JobField field, JobRow& row)
{
    switch (field) {
    case JobField::Name: return &row.record.name;
    case JobField::User: return &row.record.user;
    case JobField::Account: return &row.record.account;
    case JobField::Partition: return &row.record.partition;
    case JobField::Qos: return &row.record.details.qos;
    case JobField::Reservation: return &row.record.details.reservation;
    case JobField::Comment: return &row.record.comment;
    case JobField::Constraints: return &row.record.details.constraint;
    case JobField::SubmitLine: return &row.record.details.submitLine;
    case JobField::Memory: return &row.memory;
    case JobField::Cluster: return &row.record.details.cluster;
    default: return nullptr;
    }
}

Result<> assignIfParsed(auto parsed, auto& target)
{
    target = TRY(std::move(parsed));
    return {};
}

} // namespace

Result<> JobRow::read(JobField field, std::string_view text)
{
    if (auto* target = textMemberFor(field, *this)) {
        *target = unescapedCell(field == JobField::Name || field == JobField::Comment ? text : trimmed(text));
        return {};
    }
    text = trimmed(text);
    if (isMissingValue(text))
        return field == JobField::Id ? fail("not a job's id") : Result<>();
    switch (field) {
    case JobField::Id: return readId(text, *this);
    case JobField::Submit: return readTime(text, submit);
    case JobField::Eligible: return readTime(text, eligible);
    case JobField::Start: return readTime(text, start);
    case JobField::End: return readTime(text, end);
    case JobField::Wait: return assignIfParsed(parseDurationCell(text, Seconds(1)), wait);
    case JobField::Planned: planned = parseDurationCell(text, Seconds(1)).value_or(Seconds()); break;
    case JobField::Elapsed: return assignIfParsed(parseDurationCell(text, Seconds(1)), elapsed);
    case JobField::Limit: return assignIfParsed(parseLimitCell(text, Seconds(1)), record.timeLimit);
    case JobField::LimitMinutes: return assignIfParsed(parseLimitCell(text, Seconds(60)), record.timeLimit);
    case JobField::Nodes: return assignIfParsed(parseCountCell(text), record.computeNodes);
    case JobField::Cpus: return assignIfParsed(parseCountCell(text), record.cpus);
    case JobField::State:
        record.details.endsInResize = equalsIgnoringCase(text, "RESIZING");
        return assignIfParsed(parseStateCell(text), state);
    case JobField::ExitCode: {
        const auto parts = split(text, ':');
        record.exitCode = parseCountCell("0" + std::string(parts.front())).value_or(0);
        record.details.measured.signal = parts.size() == 2 ? parseCount(parts.back()).value_or(0) : 0;
        break;
    }
    case JobField::TotalCpu: record.details.totalCpuMilliseconds = parseCpuTimeCell(text); break;
    case JobField::RawId: record.details.rawId = jobIdFor(split(text, '.').front()); break;
    case JobField::Tres: record.details.tres = parseTresCell(text); break;
    case JobField::RequestedCpus: requestedCpus = parseCountCell(text).value_or(0); break;
    case JobField::RequestedTres: record.details.requestedTres = parseTresCell(text); break;
    case JobField::Gres: gres = parseGresCell(text); break;
    case JobField::RequestedGres: requestedGresPerNode = parseGresCell(text); break;
    case JobField::MaxRss: record.details.measured.peakBytes = parseBytesCell(text); break;
    case JobField::Gpus: gres.raiseToMax(parseGresCell(fmt::format("gpu:{}", TRY(parseCountCell(text))))); break;
    case JobField::GpuTypes: gres.raiseToMax(parseGresCell("gpu:" + joined(listItems(text), ",gpu:"))); break;
    case JobField::MemoryMb: totalMemoryMb = TRY(parseMegabytesCell(text)); break;
    case JobField::CpuSeconds:
        record.details.totalCpuMilliseconds = std::llround(1000 * TRY(parseAmountCell(text)));
        break;
    case JobField::PeakMemoryMb: record.details.measured.peakBytes = TRY(parseMegabytesCell(text)) << 20; break;
    case JobField::Tasks: taskCount = parseCountCell(text).value_or(0); break;
    case JobField::Priority:
        record.details.priority = static_cast<std::uint32_t>(parseCountUpTo(text, largestWeight).value_or(0));
        break;
    case JobField::Flags: record.backfilled = text.find("SchedBackfill") != std::string_view::npos; break;
    case JobField::NodeList:
        hadNoNodes = isOneOf(text, {"None assigned", "(null)"});
        record.nodeList = hadNoNodes ? "" : text;
        break;
    default: break;
    }
    return {};
}

void JobRow::completeSize()
{
    // For a job that never started, sacct reports only the request, and from 23.02.5 on no CPUs.
    auto& tres = record.details.tres;
    if (tres.empty())
        tres = record.details.requestedTres;
    record.computeNodes = record.computeNodes > 0 ? record.computeNodes : static_cast<int>(tres["node"]);
    record.cpus = record.cpus > 0 ? record.cpus : tres.has("cpu") ? tres["cpu"] : requestedCpus;
    addGresToTres();
    if (!tres.has("mem"))
        tres.add("mem", totalMemoryMb);
    addMemoryToTres();
    completeRequestedTres();
}

void JobRow::addGresToTres()
{
    const std::int64_t factor = gres.empty() ? std::max(1, record.computeNodes) : 1;
    for (const auto& [name, amount] : (gres.empty() ? requestedGresPerNode : gres).items) {
        if (!record.details.tres.has(name))
            record.details.tres.set(name, amount * factor);
    }
}

void JobRow::completeRequestedTres()
{
    const auto& tres = record.details.tres;
    auto& requested = record.details.requestedTres;
    if (requested.empty() && requestedCpus > 0 && requestedCpus != record.cpus && record.computeNodes > 0) {
        requested = tres;
        requested.set("cpu", requestedCpus);
        requested.set("node", record.computeNodes);
    }
    if (!requested.empty() && !requested.has("mem") && tres.has("mem"))
        requested.set("mem", tres["mem"]);
}

void JobRow::addMemoryToTres()
{
    auto& tres = record.details.tres;
    if (memory.empty())
        return;
    // `4Gn` is memory per node, and `2000Mc` is memory per CPU.
    const bool isPerCpu = memory.ends_with('c');
    const bool isPerNode = memory.ends_with('n');
    const auto amount = withDecimalPoint(memory.substr(0, memory.size() - (isPerCpu || isPerNode ? 1 : 0)));
    const auto memoryPerUnit = zeroIfAbove(parseReportedAmount(amount, BinaryUnit::Mega), maxCellMemoryMb);
    record.details.memoryPerCpuMb = isPerCpu ? memoryPerUnit : 0;
    if (tres.has("mem"))
        return;
    const std::int64_t count = isPerCpu ? record.cpus : isPerNode ? record.computeNodes : 1;
    // The count is capped so that the product can't overflow.
    tres.add("mem", memoryPerUnit * std::clamp<std::int64_t>(count, 1, 1'000'000));
}

} // namespace toroid
