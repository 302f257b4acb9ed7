// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "scheduler/priority/credentials.h"
#include "scheduler/priority/fair_share.h"
#include "scheduler/priority/limit_total.h"

#include <cmath>

namespace toroid {
namespace {

constexpr auto sshareOptions = std::to_array<OptionSpec>({
    {"accounts", 'A', "NAMES", "only these accounts"},
    {"users", 'u', "NAMES", "these users rather than yourself"},
    {"all", 'a', "", "all users"},
    {"Users", 'U', "", "only users' lines"},
    {"long", 'l', "", "more columns"},
    {"format", 'o', "FIELDS", "columns by name, as in Account%30,User,FairShare"},
    {"parsable", 'p', "", "a | after each column"},
    {"parsable2", 'P', "", "a | between columns"},
    {"noheader", 'n', "", "no header"},
    {"partition", 'm', "", "add each association's partition"},
    {"helpformat", 'e', "", "list the columns"},
    {"clusters", 'M', "NAME", "must name this cluster"},
    {"verbose", 'v', "", "no effect"},
});

/// One line of sshare.
struct SshareRow : Share {
    /// Null for a user or an account that only jobs name.
    const Association* association = nullptr;
    /// In TRES times seconds: what jobs have used, and what running jobs may still use.
    std::map<std::string, double> usedTres;
    std::map<std::string, double> remainingTres;
    std::size_t indent = 0;
};

struct SshareColumn {
    std::string_view name;
    /// A negative width aligns the column to the left.
    int width = 0;
    std::string (*text)(const SshareRow&, const ClusterConfig&) = nullptr;
};

std::string formatShareValue(double value, bool hasValue = true)
{
    return hasValue ? fmt::format("{:.6f}", value) : std::string();
}

std::string rawShares(const SshareRow& share, const ClusterConfig& /*config*/)
{
    const bool isRootAccount = share.depth == 0;
    if (isRootAccount)
        return {};
    return share.rawShares ? std::to_string(*share.rawShares) : "parent";
}

/// Lists every TRES that accounting tracks, in minutes.
std::string formatTresMinutes(const std::map<std::string, double>& seconds, const ClusterConfig& config)
{
    Words parts{"cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages"};
    std::ranges::copy(config.accounting.trackedTres, std::back_inserter(parts));
    for (auto& part : parts) {
        const auto found = seconds.find(part);
        part += fmt::format("={:.0f}", found != seconds.end() ? std::floor(found->second / 60) : 0);
    }
    return joined(parts, ",");
}

std::string formatBudget(const SshareRow& row, const ClusterConfig& /*config*/)
{
    if (row.association == nullptr)
        return {};
    auto budgets = row.association->limits.groupTresMinutes.items;
    std::ranges::sort(budgets, {}, [](const Count& budget) { return LimitedQuantity(budget.name); });
    Words parts;
    for (const auto& [name, minutes] : budgets)
        parts.push_back(fmt::format("{}={}", name, minutes));
    return joined(parts, ",");
}

/// Toroid has no database, so the id is the association's place in the list of all.
std::string associationId(const SshareRow& row, const ClusterConfig& config)
{
    return row.association != nullptr ? std::to_string(row.association - config.accounting.associations.data() + 1)
                                      : "";
}

// clang-format off
constexpr auto sshareColumns = std::to_array<SshareColumn>({
    {"Account", -20, [](const SshareRow& s, const ClusterConfig&) { return std::string(s.indent, ' ') + s.account; }},
    {"User", 10, [](const SshareRow& s, const ClusterConfig&) { return s.user; }},
    {"RawShares", 10, rawShares},
    {"NormShares", 11, [](const SshareRow& s, const ClusterConfig&) { return formatShareValue(s.normalisedShares); }},
    {"RawUsage", 11, [](const SshareRow& s, const ClusterConfig&) { return fmt::format("{:.0f}", s.rawUsage); }},
    {"NormUsage", 11, [](const SshareRow& s, const ClusterConfig&) { return formatShareValue(s.normalisedUsage, s.depth > 0); }},
    {"EffectvUsage", 13, [](const SshareRow& s, const ClusterConfig&) { return formatShareValue(s.effectiveUsage); }},
    {"FairShare", 10, [](const SshareRow& s, const ClusterConfig&) { return formatShareValue(s.factor, !s.user.empty()); }},
    {"LevelFS", 10, [](const SshareRow& s, const ClusterConfig& c) { return formatShareValue(s.levelFairShare, s.depth > 0 && c.priority.fairTree); }},
    {"Cluster", 10, [](const SshareRow&, const ClusterConfig& c) { return c.name; }},
    {"Partition", 12, [](const SshareRow& s, const ClusterConfig&) { return s.partition; }},
    {"ID", 6, associationId},
    {"GrpTRESMins", 30, formatBudget},
    {"GrpTRESRaw", 30, [](const SshareRow& s, const ClusterConfig& c) { return formatTresMinutes(s.usedTres, c); }},
    {"TRESRunMins", 30, [](const SshareRow& s, const ClusterConfig& c) { return formatTresMinutes(s.remainingTres, c); }},
});
// clang-format on

Result<SshareColumn> parseSshareColumn(std::string_view item)
{
    constexpr int maxWidth = 1000;
    const auto name = item.substr(0, item.find('%'));
    const auto* matchingColumn =
        std::ranges::find_if(sshareColumns, [&](const SshareColumn& column) { return abbreviates(name, column.name); });
    if (matchingColumn == sshareColumns.end()) {
        Words names;
        for (const auto& column : sshareColumns)
            names.emplace_back(column.name);
        return failBecause("Invalid field requested", "\"{}\"; choose from {}", excerpt(name), joined(names, ", "));
    }
    auto column = *matchingColumn;
    if (name.size() < item.size()) {
        const auto width = parseInteger(item.substr(name.size() + 1));
        if (!width || *width == 0 || *width < -maxWidth || *width > maxWidth)
            return failBecause("Invalid field requested", "\"{}\" needs a width from 1 to {} after the %",
                               excerpt(item), maxWidth);
        column.width = static_cast<int>(*width);
    }
    return column;
}

std::string defaultSshareFormat(const Options& options, const PriorityConfig& config)
{
    const bool isLongFormat = options.has("long");
    return fmt::format("Account,User,{}RawShares,NormShares,RawUsage,{}EffectvUsage,FairShare{}{}",
                       options.has("partition") ? "Partition," : "", isLongFormat ? "NormUsage," : "",
                       isLongFormat && config.fairTree ? ",LevelFS" : "",
                       isLongFormat ? ",GrpTRESMins,TRESRunMins" : "");
}

std::string formatSshareLine(const std::vector<SshareColumn>& columns, const Options& options,
                             const auto& textForColumn)
{
    const bool parsable = options.has("parsable") || options.has("parsable2");
    std::string line;
    for (const auto& column : columns) {
        auto text = textForColumn(column);
        const int width = std::abs(column.width);
        if (!parsable && std::ssize(text) > width)
            text = fmt::format("{:.{}}+", text, width - 1);
        line += parsable ? text + '|' : LineFormat::fitToWidth(std::move(text), width, column.width > 0) + ' ';
    }
    if (options.has("parsable2") && !line.empty())
        line.pop_back();
    return line;
}

bool isShareShown(const Share& share, const Options& options, const Actor& actor)
{
    if (!options.allows("accounts", share.account))
        return false;
    if (share.user.empty())
        return !options.has("Users");
    return options.has("users") ? options.allows("users", share.user) : options.has("all") || share.user == actor.name;
}

/// Makes the lines of the whole tree, and adds up the TRES that are used at and below each.
class SshareRows {
public:
    explicit SshareRows(const ClusterState& state)
        : m_state(state)
        , m_users(state.config->accounting)
    {
        std::vector<std::size_t> ancestors;
        for (auto& share : fairShares(state)) {
            ancestors.resize(static_cast<std::size_t>(share.depth));
            m_parents.push_back(ancestors.empty() ? 0 : ancestors.back());
            ancestors.push_back(m_rows.size());
            m_positions[{share.account, share.user, share.partition}] = m_rows.size();
            const auto* association = m_users.find(share.user, share.account, share.partition);
            m_rows.push_back({std::move(share), association});
        }
        addRecordedUsage();
        for (const auto* ids : {&state.index.running, &state.index.suspended}) {
            for (const JobId id : *ids)
                addRun(state.job(id));
        }
    }

    [[nodiscard]] const std::vector<SshareRow>& rows() const { return m_rows; }

private:
    void addRecordedUsage()
    {
        const auto halfLife = m_state.config->priority.decayHalfLife;
        for (const auto& usage : m_state.usage) {
            for (auto* row : rowsCharged({usage.account, usage.user, usage.partition})) {
                for (const auto& [name, seconds] : usage.tres)
                    row->usedTres[name] += decayed(seconds, m_state.now - usage.asOf, halfLife);
            }
        }
    }

    void addRun(const Job& job)
    {
        const auto& config = *m_state.config;
        const double factor = usageFactorOf(job.terms, config);
        const auto elapsed = job.elapsed(m_state.now);
        const double used = accrued(factor, elapsed - job.elapsedAtUsageReset, config.priority.decayHalfLife);
        const auto left = std::max(countedTimeLimit(job.terms.timeLimit) - elapsed, Seconds());
        const auto tres = tresOf(*job.request, job.size(), job.terms.billing, config);
        for (auto* row : rowsCharged({job.terms.account, job.request->user, job.terms.partition})) {
            for (const auto& [name, amount] : tres.items) {
                row->usedTres[name] += static_cast<double>(amount) * used;
                row->remainingTres[name] += static_cast<double>(amount) * factor * static_cast<double>(left.count());
            }
        }
    }

    std::vector<SshareRow*> rowsCharged(AssociationId id)
    {
        const auto* association = m_users.find(id.user, id.account, id.partition);
        id.account = std::string(shareAccountOf(id.account));
        id.partition = association != nullptr ? association->partition : "";
        std::vector<SshareRow*> charged{&m_rows.front()};
        const auto found = m_positions.find(id);
        for (auto row = found != m_positions.end() ? found->second : 0; row != 0; row = m_parents[row])
            charged.push_back(&m_rows[row]);
        return charged;
    }

    const ClusterState& m_state;
    UserDirectory m_users;
    std::vector<SshareRow> m_rows;
    std::vector<std::size_t> m_parents;
    std::map<AssociationId, std::size_t> m_positions;
};

Result<> sshare(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("helpformat")) {
        for (const auto& column : sshareColumns)
            invocation.printLine(column.name);
        return {};
    }
    const auto& config = *invocation.state().config;
    if (!options.allows("clusters", config.name) && !options.allows("clusters", "all"))
        return failBecause("Invalid cluster name", "this cluster is {}", config.name);
    if (!config.priority.multifactor)
        return failBecause("You are not running a supported priority plugin (priority/basic)",
                           "set PriorityType=priority/multifactor");
    std::vector<SshareColumn> columns;
    for (const auto& item : listItems(options.value("format").value_or(defaultSshareFormat(options, config.priority))))
        columns.push_back(TRY(parseSshareColumn(item)));

    if (!options.has("noheader")) {
        invocation.printLine(
            formatSshareLine(columns, options, [](const SshareColumn& column) { return std::string(column.name); }));
        if (!options.has("parsable") && !options.has("parsable2"))
            invocation.printLine(formatSshareLine(
                columns, options, [](const SshareColumn& column) { return std::string(std::abs(column.width), '-'); }));
    }
    const SshareRows tree(invocation.state());
    // A line is indented only under a parent that is shown.
    std::vector<std::size_t> indentAtDepth{0};
    for (auto share : tree.rows()) {
        const bool isShown = isShareShown(share, options, invocation.caller.actor);
        indentAtDepth.resize(static_cast<std::size_t>(share.depth) + 1);
        share.indent = indentAtDepth.back();
        indentAtDepth.push_back(isShown ? share.indent + 1 : 0);
        if (isShown)
            invocation.printLine(formatSshareLine(
                columns, options, [&](const SshareColumn& column) { return column.text(share, config); }));
    }
    return {};
}

} // namespace

Program sshareProgram()
{
    return {.name = "sshare",
            .synopsis = "[OPTION]...",
            .summary = "Show the shares and usage of accounts and users",
            .options = sshareOptions,
            .run = sshare};
}

} // namespace toroid
