// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_records.h"
#include "commands/accounting/accounting_table.h"
#include "commands/accounting/sreport_request.h"

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

/// The accounts as they are now. One that only past runs have is put below root.
class ReportedAccounts {
public:
    explicit ReportedAccounts(const SreportRequest& request)
        : m_request(request)
    {
        const auto records = accountRecordsOf(request.invocation.state().config->accounting);
        for (const auto& association : records->associations) {
            if (association.user.empty())
                m_parents.emplace(association.account, association.parent);
        }
    }

    [[nodiscard]] std::string parentOf(const std::string& account) const
    {
        const auto found = m_parents.find(account);
        return found != m_parents.end() ? found->second : rootAccountName;
    }

    /// The account, and then those above it.
    [[nodiscard]] Words lineageOf(std::string account) const
    {
        Words lineage;
        for (; !account.empty(); account = parentOf(account))
            lineage.push_back(account);
        return lineage;
    }

    [[nodiscard]] bool isSelected(const std::string& account) const
    {
        return m_request.accounts.empty()
               || std::ranges::find_first_of(m_request.accounts, lineageOf(account)) != m_request.accounts.end();
    }

    [[nodiscard]] bool isSelected(const JobRecord& run) const
    {
        return isSelected(run.account) && (m_request.users.empty() || contains(m_request.users, lowered(run.user)))
               && (m_request.partitions.empty() || contains(m_request.partitions, run.partition));
    }

private:
    const SreportRequest& m_request;
    std::map<std::string, std::string> m_parents;
};

struct UsageTotal {
    std::string account;
    std::string user;
    /// For each TRES of the request.
    std::vector<double> used;
    double joules = 0;

    void add(const UsageTotal& other)
    {
        used.resize(other.used.size());
        std::ranges::transform(used, other.used, used.begin(), std::plus<>());
        joules += other.joules;
    }
};

std::map<AssociationId, UsageTotal> usageByUser(const SreportRequest& request, const ReportedAccounts& accounts)
{
    std::map<AssociationId, UsageTotal> totals;
    for (const auto& run : request.runs) {
        UsageTotal usage{.joules = request.usedBy(run, "energy", request.period)};
        for (const auto& name : request.tres)
            usage.used.push_back(request.usedBy(run, name, request.period));
        if (std::ranges::max(usage.used) > 0 && accounts.isSelected(run))
            totals.try_emplace({run.account, run.user}, UsageTotal{run.account, run.user}).first->second.add(usage);
    }
    return totals;
}

std::vector<UsageTotal> usersByUsage(const SreportRequest& request)
{
    std::map<AssociationId, UsageTotal> merged;
    for (const auto& [id, usage] : usageByUser(request, ReportedAccounts(request))) {
        const auto [entry, isNew] = merged.try_emplace({request.groupsAccounts ? "" : id.account, id.user}, usage);
        if (!isNew) {
            entry->second.add(usage);
            entry->second.account += ", " + usage.account;
        }
    }
    std::vector<UsageTotal> totals;
    totals.reserve(merged.size());
    for (const auto& entry : merged)
        totals.push_back(entry.second);
    std::ranges::stable_sort(totals, std::greater<>(), [](const UsageTotal& usage) { return usage.used.front(); });
    return totals;
}

Result<> printUsageTotals(const SreportRequest& request, std::string_view title, std::string_view names,
                          const std::vector<UsageTotal>& totals)
{
    struct Line {
        const UsageTotal* usage;
        std::size_t tres;
    };
    std::vector<Line> lines;
    for (const auto& usage : totals) {
        for (std::size_t tres = 0; tres < request.tres.size(); ++tres)
            lines.push_back({&usage, tres});
    }
    std::vector<double> available;
    for (const auto& name : request.tres)
        available.push_back(static_cast<double>(request.capacityOf(name))
                            * static_cast<double>(request.recordedPeriod().length().count()));
    const int width = request.usageWidth();
    // clang-format off
    const std::vector<AccountingField<Line>> fields{
        {"Cl|usters", {"Cluster", 9}, [&](Line) { return request.invocation.state().config->name; }},
        {"A|ccounts", {"Account", request.isTree ? -20 : 15}, [](Line line) { return line.usage->account; }},
        {"L|ogin", {"Login", 9}, [](Line line) { return line.usage->user; }},
        {"P|roper", {"Proper Name", 15}, [](Line) { return ""; }},
        {"T|resName", {"TRES Name", 14}, [&](Line line) { return request.tres[line.tres]; }},
        {"TresC|ount", {"TRES Count", 10}, [&](Line line) { return std::to_string(request.capacityOf(request.tres[line.tres])); }},
        {"U|sed", {"Used", width}, [&](Line line) { return request.formatUsage(line.usage->used[line.tres], available[line.tres]); }},
        {"E|nergy", {"Energy", width}, [&](Line line) { return request.formatUsage(line.usage->joules, 0); }},
    };
    // clang-format on
    const auto standard =
        fmt::format("Cluster,{},{}", names, request.options.has("tres") ? "TresName,Used" : "Used,Energy");
    request.printTitle(title, request.usageUnitLine());
    return printAccountingTable(request.invocation, request.options, fields,
                                request.format.empty() ? listItems(standard) : request.format, lines);
}

/// The line of SizesByAccount that a run of this account counts in.
std::string sizesLineOf(const std::string& account, const SreportRequest& request, const ReportedAccounts& accounts)
{
    const auto lineage = accounts.lineageOf(account);
    const auto top =
        request.accounts.empty() ? lineage.end() - 1 : std::ranges::find_first_of(lineage, request.accounts);
    if (request.isFlat || top == lineage.begin())
        return account;
    return request.listsSubaccounts ? *(top - 1) : *top;
}

std::vector<AccountingColumn> jobSizeColumns(const std::set<std::int64_t>& lowest, const SreportRequest& request)
{
    const bool isIndividual = request.sizeBounds.empty();
    const auto& tres = request.tres.front();
    std::vector<AccountingColumn> columns{{"Cluster", 9}, {"Account", 9}};
    for (const auto size : lowest) {
        const auto next = lowest.upper_bound(size);
        const auto range = isIndividual           ? std::to_string(size)
                           : next == lowest.end() ? fmt::format(">= {}", size)
                                                  : fmt::format("{}-{}", size, *next - 1);
        columns.push_back({range + (tres == "cpu" ? " CPUs" : " TRES"), std::max(13, request.usageWidth())});
    }
    columns.push_back({"% of cluster", 12});
    return columns;
}

} // namespace

Result<> reportAccountsByUser(const SreportRequest& request)
{
    const ReportedAccounts accounts(request);
    auto totals = usageByUser(request, accounts);
    for (const auto& [id, usage] : std::map(totals)) {
        for (const auto& account : accounts.lineageOf(id.account))
            totals.try_emplace({account}, UsageTotal{account}).first->second.add(usage);
    }
    std::vector<Association> tree;
    tree.reserve(totals.size());
    for (const auto& [id, usage] : totals)
        tree.push_back({.account = id.account, .user = id.user, .parent = accounts.parentOf(id.account)});
    std::vector<UsageTotal> lines;
    for (const auto& [association, depth] : inTreeOrder(tree)) {
        if (accounts.isSelected(association->account) && (request.users.empty() || !association->user.empty()))
            lines.emplace_back(totals.at(idOf(*association))).account.insert(0, request.isTree ? depth : 0, ' ');
    }
    return printUsageTotals(request, "Cluster/Account/User Utilization", "Account,Login,Proper", lines);
}

Result<> reportUsersByAccount(const SreportRequest& request)
{
    return printUsageTotals(request, "Cluster/User/Account Utilization", "Login,Proper,Account", usersByUsage(request));
}

Result<> reportTopUsers(const SreportRequest& request)
{
    auto totals = usersByUsage(request);
    totals.resize(std::min<std::size_t>(totals.size(), request.topCount));
    return printUsageTotals(request, fmt::format("Top {} Users", request.topCount), "Login,Proper,Account", totals);
}

Result<> reportJobSizes(const SreportRequest& request)
{
    if (request.tres.size() > 1 || !request.format.empty())
        return fail("a job report takes only one TRES, and no format");
    const auto& tres = request.tres.front();
    const ReportedAccounts accounts(request);
    std::vector<const JobRecord*> runs;
    std::set<std::int64_t> lowest(request.sizeBounds.begin(), request.sizeBounds.end());
    const bool isIndividual = lowest.empty();
    if (!isIndividual)
        lowest.insert(0);
    for (const auto& run : request.runs) {
        if (request.usedBy(run, tres, request.period) > 0 && accounts.isSelected(run))
            runs.push_back(&run);
    }
    for (const auto* run : isIndividual ? runs : std::vector<const JobRecord*>())
        lowest.insert(tresOfRun(*run, tres));

    std::map<std::string, std::map<std::int64_t, double>> cells;
    std::map<std::string, double> usage;
    double total = 0;
    for (const auto* run : runs) {
        const auto line = sizesLineOf(run->account, request, accounts);
        const auto used = request.usedBy(*run, tres, request.period);
        cells[line][*std::prev(lowest.upper_bound(tresOfRun(*run, tres)))] += request.countsJobs ? 1 : used;
        usage[line] += used;
        total += used;
    }
    const auto columns = jobSizeColumns(lowest, request);
    std::vector<Words> rows;
    for (auto& [account, bySize] : cells) {
        auto& row = rows.emplace_back(Words{request.invocation.state().config->name, account});
        for (const auto size : lowest)
            row.push_back(request.countsJobs ? fmt::format("{:.0f}", bySize[size])
                                             : request.formatUsage(bySize[size], usage[account]));
        row.push_back(fmt::format("{:.2f}%", total > 0 ? 100 * usage[account] / total : 0));
    }
    request.printTitle("Job Sizes",
                       request.countsJobs ? "Units are in number of jobs ran" : "Time reported in " + request.unitName);
    printAccountingCells(request.invocation, request.options, columns, rows);
    return {};
}

} // namespace toroid
