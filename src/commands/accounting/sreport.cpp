// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/sreport.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "commands/accounting/sacctmgr_request.h"
#include "commands/accounting/sreport_request.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

constexpr auto sreportOptions = std::to_array<OptionSpec>({
    {"all_clusters", 'a', "", "accepted, as there is one cluster"},
    {"cluster", 'M', "NAME", "must be this cluster"},
    {"local", 0, "", "accepted, as there is one cluster"},
    {"noheader", 'n', "", "leave out the title and the header"},
    {"parsable", 'p', "", "end each field with |"},
    {"parsable2", 'P', "", "separate the fields with |"},
    {"quiet", 'Q', "", "accepted and ignored"},
    {"time", 't', "UNIT", "Seconds, Minutes, Hours, Percent, SecPer, MinPer or HourPer"},
    {"tres", 'T', "LIST", "the resources to report, or ALL; cpu by default"},
    {"verbose", 'v', "", "accepted and ignored"},
});

constexpr std::string_view sreportHelp = R"(
  cluster AccountUtilizationByUser [Accounts=] [Users=] [Tree]
  cluster UserUtilizationByAccount [Accounts=] [Users=]
  cluster Utilization
  user TopUsage [Accounts=] [Users=] [TopCount=] [Group]
  job SizesByAccount [Accounts=] [Users=] [Partitions=] [Grouping=] [FlatView] [AcctAsParent] [PrintJobCount]

Each takes Start= and End=, which are yesterday's by default. All but the last take format=FIELD[%WIDTH],...
)";

struct SreportKind {
    std::string_view type;
    std::string_view name;
    Result<> (*print)(const SreportRequest&);
};

constexpr auto sreportKinds = std::to_array<SreportKind>({
    {"C|luster", "A|ccountUtilizationByUser", reportAccountsByUser},
    {"C|luster", "Us|erUtilizationByAccount UA", reportUsersByAccount},
    {"C|luster", "Ut|ilization", reportUtilization},
    {"U|ser", "T|opUsage TopUser|s", reportTopUsers},
    {"J|ob", "S|izesByAccount", reportJobSizes},
});

struct SreportUnit {
    std::string_view spellings;
    std::string_view name;
    int seconds;
    bool showsPercent;
};

constexpr auto sreportUnits = std::to_array<SreportUnit>({
    {"S|econds", "Seconds", 1, false},
    {"M|inutes", "Minutes", 60, false},
    {"H|ours", "Hours", 3600, false},
    {"P|ercent", "Percentage of Total", 0, true},
    {"SecP|er", "Seconds/Percentage of Total", 1, true},
    {"MinP|er", "Minutes/Percentage of Total", 60, true},
    {"HourP|er", "Hours/Percentage of Total", 3600, true},
});

Result<> checkIsThisCluster(const Words& names, const ClusterConfig& config)
{
    if (!names.empty() && !contains(names, lowered(config.name)) && !contains(names, "all"))
        return failBecause("This cluster doesn't exist", "the only one is {}", config.name);
    return {};
}

Result<> readSreportOptions(SreportRequest& request)
{
    const auto& config = *request.invocation.state().config;
    TRY(checkIsThisCluster(listItems(lowered(request.options.value("cluster").value_or(""))), config));
    const auto unitText = request.options.value("time").value_or("Minutes");
    const auto* unit =
        std::ranges::find_if(sreportUnits, [&](const auto& u) { return matchesSpelling(unitText, u.spellings); });
    if (unit == sreportUnits.end())
        return fail("unknown time format {}", excerpt(unitText));
    request.secondsPerUnit = unit->seconds;
    request.showsPercent = unit->showsPercent;
    request.unitName = unit->name;
    if (!request.options.has("tres"))
        return {};
    // An import may have TRES that its configuration doesn't list.
    auto known = knownTresNames(config.accounting);
    for (const auto& run : request.runs) {
        for (const auto& item : run.details.tres.items) {
            if (!contains(known, item.name))
                known.push_back(item.name);
        }
    }
    request.tres.clear();
    for (const auto& name : request.options.list("tres")) {
        const auto isNamed = [&](const std::string& candidate) {
            return equalsIgnoringCase(name, "ALL") || equalsIgnoringCase(name, candidate);
        };
        std::ranges::copy_if(known, std::back_inserter(request.tres), isNamed);
        if (std::ranges::none_of(known, isNamed))
            return failBecause("No valid TRES given", "'{}' is not one of {}", excerpt(name), joined(known, ", "));
    }
    return request.tres.empty() ? fail("No valid TRES given") : Result<>();
}

Result<std::vector<std::int64_t>> parseSizeBounds(const AccountingWord& word)
{
    std::vector<std::int64_t> bounds;
    for (const auto& bound : equalsIgnoringCase(word.value, "individual") ? Words() : word.names())
        bounds.push_back(TRY(parseCount(bound, 1)));
    if (std::ranges::adjacent_find(bounds, std::greater_equal<>()) != bounds.end())
        return fail("give the sizes in rising order");
    return bounds;
}

Result<> readSreportWord(SreportRequest& request, const AccountingWord& word)
{
    const auto& state = request.invocation.state();
    if (word.isKey("S|tart E|nd")) {
        (word.is("S|tart") ? request.period.from : request.period.until) =
            TRY(parseTime(word.value, state.now, DayOfBareTime::Today));
    } else if (word.isKey("F|ormat")) {
        std::ranges::copy(listItems(word.value), std::back_inserter(request.format));
    } else if (word.isKey("A|ccounts U|sers")) {
        std::ranges::copy(word.names(), std::back_inserter(word.is("U|sers") ? request.users : request.accounts));
    } else if (word.isKey("P|artitions")) {
        request.partitions = listItems(word.value);
    } else if (word.isKey("C|lusters")) {
        return checkIsThisCluster(word.names(), *state.config);
    } else if (word.isKey("T|opCount")) {
        request.topCount = TRY(withErrorContext("TopCount", parseCount(word.value, 1)));
    } else if (word.isKey("G|rouping")) {
        request.sizeBounds = TRY(withErrorContext("Grouping", parseSizeBounds(word)));
    } else if (word.isFlag("T|ree G|roup")) {
        (word.is("T|ree") ? request.isTree : request.groupsAccounts) = true;
    } else if (word.isFlag("F|latView AcctAs|Parent")) {
        (word.is("F|latView") ? request.isFlat : request.listsSubaccounts) = true;
    } else if (word.isFlag("P|rintJobCount")) {
        request.countsJobs = true;
    } else if (!word.isFlag("All_C|lusters where")) {
        return fail("Unknown condition: {}", excerpt(word.text));
    }
    return {};
}

Result<> readSreportRuns(SreportRequest& request)
{
    auto& runs = request.runs;
    runs = TRY(request.invocation.cluster.finishedJobs({.ended = {request.period.from, endOfTime}}));
    const auto& state = request.invocation.state();
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished())
            runs.push_back(recordOf(*job, state));
    }
    std::erase_if(runs, [&](const JobRecord& run) { return run.submitted >= request.period.until; });
    for (auto& run : runs)
        run.account = run.account.empty() ? rootAccountName : lowered(run.account);
    return {};
}

Result<> sreport(Invocation& invocation, const Options& options)
{
    const Arguments words = options.operands();
    const auto* kind = std::ranges::find_if(sreportKinds, [&](const SreportKind& candidate) {
        return words.size() >= 2 && matchesSpelling(words[0], candidate.type)
               && matchesSpelling(words[1], candidate.name);
    });
    if (kind == sreportKinds.end())
        return failBecause("Not valid report", "'sreport --help' lists those that Toroid has");
    constexpr std::chrono::hours hour(1);
    const auto today = TRY(parseTime("today", invocation.state().now));
    const auto yesterday = TRY(parseTime("today", today - hour));
    SreportRequest request{invocation, options, {yesterday, today}};
    for (const auto& word : words.subspan(2))
        TRY(readSreportWord(request, AccountingWord(word)));
    // Slurm sums usage by the hour. Hours are counted from a local midnight, for zones that are half an hour off.
    auto& [from, until] = request.period;
    const auto firstHour = Time(today.time_since_epoch() % hour) - hour;
    from = roundedUp(from, hour, firstHour);
    until = std::max(roundedUp(until - hour + Seconds(1), hour, firstHour), from + hour);
    TRY(readSreportRuns(request));
    TRY(readSreportOptions(request));
    return kind->print(request);
}

} // namespace

std::int64_t tresOfRun(const JobRecord& run, const std::string& name)
{
    return name == "cpu"      ? run.cpus
           : name == "node"   ? run.computeNodes
           : name == "energy" ? run.details.watts
                              : run.details.tres[name];
}

std::int64_t tresOfNode(const NodeConfig& node, const std::string& name, const ClusterConfig& config)
{
    if (name == "cpu" || name == "billing")
        return node.cpus;
    if (name == "mem" || name == "node")
        return name == "mem" ? node.memoryMb : config.computeNodesPerNode();
    std::int64_t amount = 0;
    for (const auto& gres : node.gres.items)
        amount += name == "gres/" + gres.name || name == "gres/" + gresKind(gres.name) ? gres.amount : 0;
    return amount;
}

TimeSpan SreportRequest::recordedPeriod() const
{
    const auto from = std::max(period.from, invocation.state().origin);
    return {from, std::max(from, std::min(period.until, invocation.state().now))};
}

double SreportRequest::usedBy(const JobRecord& run, const std::string& name, TimeSpan span) const
{
    const auto now = invocation.state().now;
    const auto start = run.started.value_or(now);
    const auto end = run.ended.value_or(now);
    const auto overlap = std::min(end, span.until) - std::max(start, span.from);
    if (overlap <= Seconds())
        return 0;
    // The history says how long a run was suspended but not when, so that time is spread over the run.
    return static_cast<double>(tresOfRun(run, name)) * static_cast<double>(overlap.count())
           * (std::chrono::duration<double>(run.elapsed(now)) / (end - start));
}

std::int64_t SreportRequest::capacityOf(const std::string& name) const
{
    const auto& config = *invocation.state().config;
    std::int64_t amount = name.starts_with("license/") ? config.licences[name.substr(name.find('/') + 1)] : 0;
    for (int node = 0; node < config.nodes.count(); ++node)
        amount += invocation.state().statusOf(node).future ? 0 : tresOfNode(config.nodes[node], name, config);
    return amount;
}

std::string SreportRequest::formatUsage(double seconds, double total) const
{
    auto percent = fmt::format("{:.2f}%", total > 0 ? 100 * seconds / total : 0);
    if (secondsPerUnit == 0)
        return percent;
    return fmt::format("{:.0f}{}", seconds / secondsPerUnit, showsPercent ? '(' + percent + ')' : "");
}

int SreportRequest::usageWidth() const
{
    const auto total = static_cast<double>(recordedPeriod().length().count());
    int width = showsPercent && secondsPerUnit > 0 ? 17 : 8;
    for (const auto& name : tres) {
        const auto most = total * static_cast<double>(capacityOf(name));
        width = std::max(width, static_cast<int>(formatUsage(most, most).size()));
    }
    return width;
}

std::string SreportRequest::usageUnitLine() const
{
    return fmt::format("Usage reported in {}{}",
                       secondsPerUnit == 0   ? ""
                       : options.has("tres") ? "TRES "
                                             : "CPU ",
                       unitName);
}

void SreportRequest::printTitle(std::string_view title, std::string_view unitLine, bool withLength) const
{
    if (options.has("noheader"))
        return;
    const std::string rule(80, '-');
    invocation.printLine(fmt::format(
        "{}\n{} {} - {}{}\n{}\n{}", rule, title, formatTime(period.from), formatTime(period.until - Seconds(1)),
        withLength ? fmt::format(" ({} secs)", period.length().count()) : "", unitLine, rule));
}

Program sreportProgram()
{
    return {.name = "sreport",
            .synopsis = "[OPTION]... TYPE REPORT [KEY=VALUE]...",
            .summary = "Sum up past usage by account, user or job size",
            .options = sreportOptions,
            .run = sreport,
            .details = sreportHelp};
}

} // namespace toroid
