// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_option_parsers.h"

#include "base/keywords.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/signal_names.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

/// Returns kHz. `low` and `high` give values beyond any real frequency, which placement replaces with the nearest one
/// that the nodes have.
Result<std::int64_t> parseCpuFrequency(std::string_view text)
{
    if (equalsIgnoringCase(text, "low"))
        return 1;
    // checkOptionsForCluster() refuses the last two wherever frequencies count.
    if (contains({"high", "highm1", "medium"}, lowered(text)))
        return std::numeric_limits<int>::max();
    if (const auto kilohertz = parsePositiveCount(text))
        return *kilohertz;
    return fail("'{}' is not low, high, or a frequency in kHz", excerpt(text));
}

} // namespace

Result<NodeRange> parseNodeRange(std::string_view text)
{
    const auto dash = text.find('-');
    const auto minimum = parseNodeCount(text.substr(0, dash));
    const auto maximum = dash == std::string_view::npos ? minimum : parseNodeCount(text.substr(dash + 1));
    if (!minimum || !maximum || *maximum < 1 || *maximum < *minimum)
        return fail("invalid node count '{}': give a count such as 4 or 2k, or a rising range such as 2-8",
                    excerpt(text));
    // Slurm refuses 0, but lets a range begin there.
    return NodeRange{std::max(1, *minimum), *maximum};
}

Result<std::vector<GresRequest>> parseGres(std::string_view list, GresRequest::Per per)
{
    std::vector<GresRequest> requests;
    for (const auto& item : equalsIgnoringCase(list, "none") ? Words() : listItems(list)) {
        constexpr std::size_t prefixLength = 5;
        const bool hasPrefix = item.starts_with("gres:") || item.starts_with("gres/");
        auto parts = split(std::string_view(item).substr(hasPrefix ? prefixLength : 0), ':');
        std::int64_t count = 1;
        if (const auto amount = parseAmount(parts.back()); amount && parts.size() > 1) {
            count = *amount;
            parts.pop_back();
        }
        if (parts.size() > 2 || std::ranges::count(parts, "") > 0)
            return failBecause("Invalid generic resource (gres) specification", "'{}' is not NAME[:TYPE][:COUNT]",
                               excerpt(item));
        if (count > 0)
            requests.push_back({std::string(parts.front()), std::string(parts.size() > 1 ? parts[1] : ""), count, per});
    }
    return requests;
}

Result<std::vector<GresRequest>> parseGpus(std::string_view list, GresRequest::Per per)
{
    auto items = listItems(list);
    for (auto& item : items)
        item.insert(0, "gpu:");
    return parseGres(joined(items, ","), per);
}

Result<int> parsePositiveCount(std::string_view text)
{
    return parseCount(text, 1);
}

Result<std::string> parseLowerCaseName(std::string_view text)
{
    return lowered(text);
}

Result<int> parseNice(std::string_view text)
{
    // This is Slurm's own limit.
    constexpr int maxNice = 2'147'483'645;
    const auto nice = text.empty() ? 100 : parseInteger(text);
    if (!nice || *nice < -maxNice || *nice > maxNice)
        return fail("'{}' is not a whole number between -{} and {}", excerpt(text), maxNice, maxNice);
    return static_cast<int>(*nice);
}

Result<std::uint32_t> parseJobPriority(std::string_view text)
{
    const auto priority = parseInteger(text).value_or(-1);
    if (!std::in_range<std::uint32_t>(priority))
        return fail("'{}' is not a whole number below 2^32", excerpt(text));
    return static_cast<std::uint32_t>(priority);
}

Result<std::uint32_t> parseRequestedPriority(std::string_view text)
{
    // Slurm reserves the two highest numbers.
    constexpr auto topPriority = std::numeric_limits<std::uint32_t>::max() - 2;
    return equalsIgnoringCase(text, "TOP") ? topPriority : std::min(TRY(parseJobPriority(text)), topPriority);
}

Result<bool> parseNoKill(std::string_view text)
{
    constexpr auto words = std::to_array<Keyword<bool>>({{true, "set"}, {false, "off"}, {false, "no"}});
    return text.empty() ? true : parseKeyword(words, text);
}

Result<std::string> parseMailEvents(std::string_view text)
{
    const Words eventsOfAll{"INVALID_DEPEND", "BEGIN", "END", "FAIL", "REQUEUE", "STAGE_OUT"};
    auto events = eventsOfAll;
    events.insert(events.end(), {"TIME_LIMIT", "TIME_LIMIT_90", "TIME_LIMIT_80", "TIME_LIMIT_50", "ARRAY_TASKS"});
    const auto items = listItems(uppered(text));
    if (contains(items, "NONE"))
        return "";
    // Slurm skips what it doesn't know, as long as it knows something.
    Words chosen;
    std::ranges::copy_if(events, std::back_inserter(chosen), [&](const std::string& event) {
        return contains(items, event) || (contains(items, "ALL") && contains(eventsOfAll, event));
    });
    if (chosen.empty())
        return fail("'{}' is not NONE, ALL or a list of {}", excerpt(text), joined(events, ", "));
    return joined(chosen, ",");
}

Result<Time> parseBeginTime(std::string_view text, Time now)
{
    return parseTime(text, now);
}

Result<int> parseThreadsHint(std::string_view text)
{
    constexpr auto hints = std::to_array<Keyword<int>>(
        {{1, "nomultithread"}, {1, "compute_bound"}, {1, "memory_bound"}, {0, "multithread"}});
    int threads = 0;
    for (const auto hint : split(text, ','))
        threads = TRY(parseKeyword(hints, hint));
    return threads;
}

Result<> readLicenceRequest(std::string_view text, JobRequest& request)
{
    const auto choices = split(text, '|');
    request.licences = {};
    request.licenceChoices.clear();
    for (const auto choice : choices) {
        const auto licences = TRY(withErrorContext("Invalid license specification", parseLicenceCounts(choice)));
        request.licences.raiseToMax(licences);
        if (choices.size() > 1 && licences.items.size() != 1)
            return failBecause("Invalid license specification", "give one licence on each side of |, and no comma");
        if (choices.size() > 1)
            request.licenceChoices.push_back(licences.items.front());
    }
    return {};
}

Result<bool> parseAppendMode(std::string_view text)
{
    const auto letter = lowered(text.substr(0, 1));
    if (letter != "a" && letter != "t")
        return fail("'{}' is not append or truncate", excerpt(text));
    return letter == "a";
}

Result<std::string> parseArrayOption(std::string_view text)
{
    if (text.empty())
        return failBecause("Invalid job array specification", "--array is empty");
    return std::string(text);
}

Result<> readExtraNodeInfo(std::string_view text, JobRequest& request)
{
    const auto parts = split(text, ':');
    const std::array targets{&request.socketsPerNode, &request.coresPerSocket, &request.threadsPerCore};
    if (parts.size() > targets.size())
        return fail("'{}' is not SOCKETS[:CORES[:THREADS]]", excerpt(text));
    for (std::size_t i = 0; i < parts.size(); ++i)
        *targets[i] = parts[i] == "*" ? 0 : TRY(parsePositiveCount(parts[i]));
    return {};
}

Result<> readMemoryPerNode(std::string_view text, JobRequest& request)
{
    request.memoryPerNodeMb = TRY(parseMemoryMb(text));
    request.allMemory = request.memoryPerNodeMb == 0;
    return {};
}

Result<> readMemoryBinding(std::string_view text, JobRequest& request)
{
    for (const auto& item : listItems(text)) {
        if (item == "sort" || item == "nosort")
            request.sortsMemory = item == "sort";
    }
    return {};
}

Result<> readFrequencies(std::string_view text, JobRequest& request)
{
    const Words governors{"conservative", "ondemand", "performance", "powersave", "schedutil", "userspace"};
    if (contains(governors, lowered(text)))
        return {};
    const auto bounds = split(text.substr(0, text.find(':')), '-');
    request.minKilohertz = TRY(parseCpuFrequency(bounds.front()));
    request.maxKilohertz = TRY(parseCpuFrequency(bounds.back()));
    if (bounds.size() > 2 || request.minKilohertz > request.maxKilohertz)
        return fail("'{}' is not a frequency or a rising range of two", excerpt(text));
    return {};
}

Result<> readWarningSignal(std::string_view text, JobRequest& request)
{
    const auto colon = text.find(':');
    const auto targets = colon < text.find('@') ? uppered(text.substr(0, colon)) : std::string();
    if (!contains({"", "B", "R", "BR", "RB"}, targets))
        return fail("'{}' is not [B:]SIGNAL[@SECONDS]", excerpt(text));
    text.remove_prefix(targets.empty() ? 0 : colon + 1);
    const auto at = text.find('@');
    const auto name = text.substr(0, at);
    request.warningSignal = TRY(parseInteger(name) ? parsePositiveCount(name) : parseSignalName(name));

    constexpr int longestWarning = 65'535;
    const auto secondsText = at == std::string_view::npos ? "60" : text.substr(at + 1);
    const auto seconds = secondsText.empty() ? 0 : parseCount(secondsText).value_or(-1);
    if (seconds < 0 || seconds > longestWarning)
        return fail("'{}' is not a number of seconds up to {}", excerpt(secondsText), longestWarning);
    request.warningTime = Seconds(seconds);
    request.warnsBatchShell = targets.find('B') != std::string::npos;
    return {};
}

Result<> readSwitchLimit(std::string_view text, JobRequest& request)
{
    const auto at = text.find('@');
    request.switches = TRY(parseCount(text.substr(0, at)));
    if (at == std::string_view::npos)
        return {};
    // Unlike a time limit, the wait isn't rounded up to minutes, and 0 doesn't mean unlimited.
    const std::string wait(text.substr(at + 1));
    const bool hasColon = wait.find(':') != std::string::npos;
    const bool hasDays = wait.find('-') != std::string::npos;
    const auto length = parseDuration(wait + (hasColon ? "" : hasDays ? ":0" : "m"));
    if (!length)
        return fail("'{}' is not minutes, M:S, H:M:S or D-H:M:S", excerpt(wait));
    request.switchWait = *length;
    return {};
}

Result<> readWorkDirectory(std::string_view text, JobRequest& request)
{
    auto& directory = request.workDirectory;
    directory = text.starts_with('/') || directory.empty() ? std::string(text) : fmt::format("{}/{}", directory, text);
    return {};
}

Result<int> parsePercentage(std::string_view text)
{
    return static_cast<int>(TRY(parseCountUpTo(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)), 100)));
}

} // namespace toroid
