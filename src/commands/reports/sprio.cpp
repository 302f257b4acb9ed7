// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "scheduler/priority/limit_rules.h"
#include "scheduler/priority/priority.h"

#include <cmath>

namespace toroid {
namespace {

constexpr auto sprioOptions = std::to_array<OptionSpec>({
    {"jobs", 'j', "IDS", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"users", 0, "NAMES", "the same as --user"},
    {"partition", 'p', "NAMES", "only jobs in these partitions"},
    {"long", 'l', "", "all factors, with or without a weight"},
    {"norm", 'n', "", "factors from 0 to 1, before their weights"},
    {"weights", 'w', "", "the weights instead of jobs"},
    {"format", 'o', "FORMAT", "columns by letter, as in \"%.8i %.10Y %.10F\""},
    {"sort", 'S', "LETTERS", "sort keys, as in u,-y"},
    {"noheader", 'h', "", "no header"},
    {"clusters", 'M', "NAME", "must name this cluster"},
    {"federation", 0, "", "no effect, as there is one cluster"},
    {"local", 0, "", "no effect"},
    {"sibling", 0, "", "add the cluster's name"},
    {"verbose", 'v', "", "no effect"},
});

/// One line of sprio: a job in one of its partitions, with one of its QOS. The line of `--weights` has no job, and all
/// of its factors are 1.
struct SprioRow {
    const Job* job = nullptr;
    std::string partition;
    PriorityFactors factors;
    const PriorityConfig* config = nullptr;
    std::string qos;
    std::string_view cluster;

    [[nodiscard]] std::uint32_t priority() const
    {
        const auto& terms = job->terms;
        return terms.priorityIsFixed ? terms.priority
                                     : std::max(factors.priority(*config), config->onlyIncreases ? terms.priority : 0);
    }
};

Cell weightedCell(double factor, std::int64_t weight)
{
    return Cell::number(std::llrint(factor * static_cast<double>(weight)));
}

Cell normalisedCell(const SprioRow& row, double factor, std::int64_t weight)
{
    // Cell::rank is an integer, so scale the factor to keep its decimals.
    constexpr double rankScale = 1e9;
    return row.job != nullptr ? Cell(fmt::format("{:.7f}", factor), std::llrint(factor * rankScale))
                              : Cell::number(weight);
}

Cell tresCell(const SprioRow& row, bool appliesWeights)
{
    Words parts;
    for (std::size_t i = 0; i < row.factors.tres.size(); ++i) {
        const auto& [name, weight] = row.config->tresWeights[i];
        if (const double factor = row.factors.tres[i]; factor > 0)
            parts.push_back(appliesWeights || row.job == nullptr ? fmt::format("{}={:.0f}", name, factor * weight)
                                                                 : fmt::format("{}={:.2f}", name, factor));
    }
    return joined(parts, ",");
}

Cell idCell(const SprioRow& row)
{
    if (row.job == nullptr)
        return "Weights";
    const auto reference = row.job->userFacingId();
    const auto rankByIdThenIndex =
        static_cast<std::int64_t>(reference.id) * ArraySpec::largest + reference.arrayIndex.value_or(0);
    return {row.job->label(), rankByIdThenIndex};
}

Cell normalisedPriority(const SprioRow& row)
{
    return row.job != nullptr
               ? Cell(fmt::format("{:.14f}", static_cast<double>(row.priority()) / priorityScale), row.priority())
               : "";
}

// clang-format off
constexpr auto sprioFields = std::to_array<Field<SprioRow>>({
    {{'i', "", "JOBID"}, idCell},
    {{'r', "", "PARTITION"}, [](const SprioRow& r) -> Cell { return r.partition; }},
    {{'u', "", "USER"}, [](const SprioRow& r) -> Cell { return r.job != nullptr ? r.job->request->user : ""; }},
    {{'o', "", "ACCOUNT"}, [](const SprioRow& r) -> Cell { return r.job != nullptr ? r.job->terms.account : ""; }},
    {{'n', "", "QOSNAME"}, [](const SprioRow& r) -> Cell { return r.qos; }},
    {{'c', "", "CLUSTER"}, [](const SprioRow& r) -> Cell { return r.cluster; }},
    {{'Y', "", "PRIORITY"}, [](const SprioRow& r) { return r.job != nullptr ? Cell::number(r.priority()) : ""; }},
    {{'y', "", "PRIORITY"}, normalisedPriority},
    {{'S', "", "SITE"}, [](const SprioRow& r) { return Cell::number(r.job != nullptr ? 0 : 1); }},
    {{'A', "", "AGE"}, [](const SprioRow& r) { return weightedCell(r.factors.age, r.config->ageWeight); }},
    {{'a', "", "AGE"}, [](const SprioRow& r) { return normalisedCell(r, r.factors.age, r.config->ageWeight); }},
    {{'B', "", "ASSOC"}, [](const SprioRow& r) { return weightedCell(r.factors.association, r.config->associationWeight); }},
    {{'b', "", "ASSOC"}, [](const SprioRow& r) { return normalisedCell(r, r.factors.association, r.config->associationWeight); }},
    {{'F', "", "FAIRSHARE"}, [](const SprioRow& r) { return weightedCell(r.factors.fairShare, r.config->fairShareWeight); }},
    {{'f', "", "FAIRSHARE"}, [](const SprioRow& r) { return normalisedCell(r, r.factors.fairShare, r.config->fairShareWeight); }},
    {{'J', "", "JOBSIZE"}, [](const SprioRow& r) { return weightedCell(r.factors.jobSize, r.config->jobSizeWeight); }},
    {{'j', "", "JOBSIZE"}, [](const SprioRow& r) { return normalisedCell(r, r.factors.jobSize, r.config->jobSizeWeight); }},
    {{'P', "", "PARTITION"}, [](const SprioRow& r) { return weightedCell(r.factors.partition, r.config->partitionWeight); }},
    {{'p', "", "PARTITION"}, [](const SprioRow& r) { return normalisedCell(r, r.factors.partition, r.config->partitionWeight); }},
    {{'Q', "", "QOS"}, [](const SprioRow& r) { return weightedCell(r.factors.qos, r.config->qosWeight); }},
    {{'q', "", "QOS"}, [](const SprioRow& r) { return normalisedCell(r, r.factors.qos, r.config->qosWeight); }},
    {{'N', "", "NICE"}, [](const SprioRow& r) { return r.job != nullptr ? Cell::number(r.factors.nice) : ""; }},
    {{'T', "", "TRES"}, [](const SprioRow& r) { return tresCell(r, true); }},
    {{'t', "", "TRES"}, [](const SprioRow& r) { return tresCell(r, false); }},
});
// clang-format on

std::string defaultSprioFormat(const Options& options, const ClusterConfig& cluster)
{
    const auto& config = cluster.priority;
    const bool showsNames = options.has("long") && cluster.slurmVersion >= SlurmVersion{23, 2};
    const bool showsAllFactors = options.has("long");
    const bool isNormalised = options.has("norm");
    std::string format = "%.15i %9r";
    const auto addColumn = [&](bool isShownByDefault, std::string_view weightedFormat,
                               std::string_view normalisedFormat) {
        if (isShownByDefault || showsAllFactors)
            format += fmt::format(" %{}", isNormalised ? normalisedFormat : weightedFormat);
    };
    if (options.has("sibling"))
        format += " %.8c";
    addColumn(options.has("user") || options.has("users"), ".8u", ".8u");
    if (showsNames)
        format += " %.8o";
    addColumn(true, ".10Y %.10S", "10y");
    addColumn(config.ageWeight != 0, ".10A", "10a");
    addColumn(config.associationWeight != 0, ".10B", "10b");
    addColumn(config.fairShareWeight != 0, ".10F", "10f");
    addColumn(config.jobSizeWeight != 0, ".10J", "10j");
    addColumn(config.partitionWeight != 0, ".10P", "10p");
    if (showsNames)
        format += isNormalised ? " %10n" : " %.10n";
    addColumn(config.qosWeight != 0, ".10Q", "10q");
    if (showsAllFactors && !isNormalised)
        format += " %.11N";
    addColumn(!config.tresWeights.empty(), ".20T", "20t");
    return format;
}

Result<std::vector<SprioRow>> selectRows(const ClusterState& state, const Options& options)
{
    const auto& config = state.config->priority;
    if (options.has("weights")) {
        const PriorityFactors allOnes{1, 1, 1, 1, 1, 1, std::vector<double>(config.tresWeights.size(), 1)};
        return std::vector{SprioRow{.factors = allOnes, .config = &config}};
    }

    std::vector<JobId> selectedIds;
    for (const auto& item : options.list("jobs"))
        std::ranges::transform(state.jobsNamed(TRY(parseJobReference(item))), std::back_inserter(selectedIds),
                               &Job::id);
    std::ranges::sort(selectedIds);

    PriorityCalculator calculator(state);
    std::vector<SprioRow> rows;
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        const auto& user = job.request->user;
        if ((!job.eligibleSince && !config.accruesAlways) || !options.allows("user", user)
            || !options.allows("users", user) || (options.has("jobs") && !std::ranges::binary_search(selectedIds, id)))
            continue;
        const auto addRow = [&](const Job& rated) {
            if (options.allows("partition", rated.terms.partition))
                rows.push_back({&job, rated.terms.partition, calculator.factorsOf(rated), &config, rated.terms.qos,
                                state.config->name});
        };
        if (job.terms.candidatePartitions.empty())
            addRow(job);
        for (const auto& option : job.terms.candidatePartitions) {
            auto withOption = job;
            withOption.terms = termsIn(job.terms, option);
            addRow(withOption);
        }
    }
    if (rows.empty() && options.has("jobs"))
        return failBecause("Unable to find jobs matching user/id(s) specified",
                           "only jobs that are eligible to start have factors");
    return rows;
}

Result<> sprio(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto& state = invocation.state();
    if (!state.config->priority.multifactor)
        return failBecause("You are not running a supported priority plugin (priority/basic)",
                           "set PriorityType=priority/multifactor");
    if (!options.allows("clusters", state.config->name) && !options.allows("clusters", "all"))
        return failBecause("Invalid cluster name", "this cluster is {}", state.config->name);
    const auto names = namesOf<SprioRow>(sprioFields);
    const auto format = options.value("format").value_or(defaultSprioFormat(options, *state.config));
    const auto lineFormat = TRY(LineFormat::fromLetters(format, names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or("i"), names));
    printReport<SprioRow>(invocation.output, TRY(selectRows(state, options)), sprioFields, lineFormat, keys,
                          !options.has("noheader"));
    return {};
}

} // namespace

Program sprioProgram()
{
    return {.name = "sprio",
            .synopsis = "[OPTION]...",
            .summary = "Show the factors in the priority of waiting jobs",
            .options = sprioOptions,
            .run = sprio};
}

} // namespace toroid
