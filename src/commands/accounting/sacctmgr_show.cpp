// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_editor.h"
#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "commands/accounting/accounting_table.h"
#include "commands/accounting/sacctmgr_request.h"

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

/// Any of the records may be null.
struct ShownRow {
    const Association* association = nullptr;
    const Association* account = nullptr;
    const AccountingUser* user = nullptr;
    const Qos* qos = nullptr;
    int depth = 0;
};

class AccountsListing {
public:
    AccountsListing(SacctmgrEntity entity, const ClusterConfig& config, const Options& options)
        : m_entity(entity)
        , m_config(config)
        , m_request(entity, config)
        , m_records(accountRecordsOf(config.accounting))
        , m_effective(effectiveAssociations(*m_records))
        , m_withAssociations(options.has("associations"))
    {
        for (const auto& association : m_effective) {
            if (association.user.empty())
                m_accounts.emplace(association.account, &association);
        }
    }

    Result<> read(const AccountingWord& word)
    {
        if (word.isKey("Fo|rmat F"))
            std::ranges::copy(listItems(word.value), std::back_inserter(m_format));
        else if (word.isFlag("Tree"))
            m_isTree = true;
        else if (word.isFlag("WithA|ssociations"))
            m_withAssociations = true;
        else if (word.isFlag("WithC|oordinators"))
            m_withCoordinators = true;
        else if (word.isFlag("WithS|ubAccounts"))
            m_withSubaccounts = true;
        else if (word.isFlag("WithR|awQOSLevel"))
            m_showsOwnQos = true;
        else if (word.isFlag("OnlyD|efaults"))
            m_onlyDefaults = true;
        else if (word.isFlag("WOL|imits"))
            m_withLimits = false;
        else if (word.isFlag("WOPL|imits WOPI|nfo"))
            m_showsOwnLimits = true;
        else if (!word.isFlag("where WithD|eleted"))
            return m_request.readCondition(word);
        return {};
    }

    Result<> print(Invocation& invocation, const Options& options)
    {
        return printAccountingTable(invocation, options, fields(),
                                    m_format.empty() ? listItems(defaultFormat()) : m_format,
                                    m_request.isForOtherCluster ? std::vector<ShownRow>() : rows());
    }

private:
    using Fields = std::vector<AccountingField<ShownRow>>;

    [[nodiscard]] std::string defaultFormat() const
    {
        const std::string coordinators = m_withCoordinators ? ",Coordinators" : "";
        const std::string limits = "MaxJobs,MaxNodes,MaxCPUs,MaxSubmit,MaxWall,MaxCPUMins,QOS,DefaultQOS";
        if (m_entity == SacctmgrEntity::Qos)
            return "Name,Priority,GraceTime,Preempt,PreemptExemptTime,PreemptMode,Flags,UsageThres,UsageFactor,GrpTRES,"
                   "GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpSubmit,GrpWall,MaxTRES,MaxTRESPerNode,MaxTRESMins,MaxWall,"
                   "MaxTRESPU,MaxJobsPU,MaxSubmitPU,MaxTRESPA,MaxJobsPA,MaxSubmitPA,MinTRES";
        if (m_entity == SacctmgrEntity::User)
            return "User,DefaultAccount,AdminLevel"
                   + (m_withAssociations ? ",Cluster,Account,Partition,Share,Priority," + limits : "") + coordinators;
        if (m_entity == SacctmgrEntity::Account)
            return "Account,Description,Organization"
                   + (m_withAssociations ? ",Cluster,ParentName,User,Share,Priority,GrpJobs,GrpNodes,GrpCPUs,GrpMem,"
                                           "GrpSubmit,GrpWall,GrpCPUMins,"
                                               + limits
                                         : "")
                   + coordinators;
        if (m_entity == SacctmgrEntity::Cluster)
            return std::string("Cluster,ControlHost,ControlPort,RPC")
                   + (m_withLimits ? ",Share,GrpJobs,GrpTRES,GrpSubmit,MaxJobs,MaxTRES,MaxSubmit,MaxWall,QOS,DefaultQOS"
                                   : "");
        return std::string("Cluster,Account,User,Partition")
               + (m_withLimits ? ",Share,Priority,GrpJobs,GrpTRES,GrpSubmit,GrpWall,GrpTRESMins,MaxJobs,MaxTRES,"
                                 "MaxTRESPerNode,MaxSubmit,MaxWall,MaxTRESMins,QOS,DefaultQOS,GrpTRESRunMins"
                               : "");
    }

    [[nodiscard]] std::vector<ShownRow> associationRows() const
    {
        auto filter = m_request.edit.where;
        if (m_withSubaccounts) {
            for (const auto& association : m_effective) {
                if (contains(filter.accounts, association.parent))
                    filter.accounts.push_back(association.account);
            }
        }
        std::vector<ShownRow> found;
        for (const auto& [association, depth] : inTreeOrder(m_effective)) {
            if (passesFilter(*association, filter) && (!m_onlyDefaults || association->isDefaultAccount))
                found.push_back({association, m_accounts.at(association->account),
                                 m_records->findUser(association->user), nullptr, depth});
        }
        return found;
    }

    [[nodiscard]] std::vector<ShownRow> rows() const
    {
        const auto& filter = m_request.edit.where;
        std::vector<ShownRow> found;
        if (m_entity == SacctmgrEntity::Qos) {
            for (const auto& qos : m_records->qos) {
                if (passesFilter(qos, filter))
                    found.push_back({.qos = &qos});
            }
            return found;
        }
        found = associationRows();
        if (m_entity == SacctmgrEntity::Association)
            return found;
        const bool listsUsers = m_entity == SacctmgrEntity::User;
        const auto nameOfRow = [&](const ShownRow& row) {
            return std::string_view(listsUsers ? row.association->user : row.association->account);
        };
        if (listsUsers)
            std::erase_if(found,
                          [&](const ShownRow& row) { return row.user == nullptr || !passesFilter(*row.user, filter); });
        std::ranges::stable_sort(found, {}, nameOfRow);
        if (!m_withAssociations || m_entity == SacctmgrEntity::Cluster) {
            found.erase(std::ranges::unique(found, {}, nameOfRow).begin(), found.end());
            for (auto& row : found) {
                row = listsUsers ? ShownRow{.user = row.user}
                                 : ShownRow{m_entity == SacctmgrEntity::Cluster ? row.account : nullptr, row.account};
            }
        }
        return found;
    }

    /// Lists the accounts that a user coordinates, or an account's coordinators.
    [[nodiscard]] std::string coordinatorsText(const ShownRow& row) const
    {
        std::set<std::string> names;
        for (const auto& [name, account] : m_accounts) {
            const bool listsAccounts = m_entity == SacctmgrEntity::User;
            if (!listsAccounts && account != row.account)
                continue;
            for (auto above = m_accounts.find(name); above != m_accounts.end();
                 above = m_accounts.find(above->second->parent)) {
                const auto& users = above->second->coordinators;
                if (!listsAccounts)
                    names.insert(users.begin(), users.end());
                else if (contains(users, row.user->name))
                    names.insert(name);
            }
        }
        return joined(Words(names.begin(), names.end()), ",");
    }

    template <class Record>
    static void addKeyFields(Fields& all, const auto& recordOfRow)
    {
        for (const auto& key : accountingKeys<Record>()) {
            all.push_back(
                {key.spellings, {std::string(key.header), key.width}, [&key, recordOfRow](const ShownRow& row) {
                     const Record* record = recordOfRow(row, key);
                     return record != nullptr ? key.format(*record, ValueSyntax::CommandLine) : "";
                 }});
        }
    }

    [[nodiscard]] const Association* associationFor(const ShownRow& row, const AccountingKeyInfo& key) const
    {
        if (key.header == "Descr" || key.header == "Org")
            return row.account;
        // The effective associations are in the order of the records.
        const bool showsOwn = m_showsOwnLimits || (m_showsOwnQos && key.content == KeyContent::QosNames);
        return row.association != nullptr && showsOwn ? &m_records->associations[row.association - m_effective.data()]
                                                      : row.association;
    }

    [[nodiscard]] Fields fields() const
    {
        using Row = const ShownRow&;
        if (m_entity == SacctmgrEntity::Qos) {
            Fields all{{"N|ame", {"Name", 10}, [](Row row) { return row.qos->name; }}};
            addKeyFields<Qos>(all, [](Row row, const auto& /*key*/) { return row.qos; });
            return all;
        }
        // clang-format off
        Fields all{
            {"Cl|usters", {"Cluster", 10}, [this](Row) { return m_config.name; }},
            {"Ac|counts Acct", {"Account", m_isTree ? -20 : 10}, [this](Row row) { return row.account != nullptr ? std::string(m_isTree ? row.depth : 0, ' ') + row.account->account : ""; }},
            {"U|sers", {"User", 10}, [](Row row) { return row.user != nullptr ? row.user->name : ""; }},
            {"Part|itions", {"Partition", 10}, [](Row row) { return row.association != nullptr ? row.association->partition : ""; }},
            {"Coo|rdinators", {"Coord Accounts", 20}, [this](Row row) { return m_withCoordinators ? coordinatorsText(row) : ""; }},
            {"DefaultW|CKey", {"Def WCKey", 10}, [](Row) { return ""; }},
            {"ControlH|ost", {"ControlHost", 15}, [](Row) { return ""; }},
            {"ControlP|ort", {"ControlPort", 12}, [](Row) { return "0"; }},
            {"RPC", {"RPC", 5}, [](Row) { return "0"; }},
        };
        // clang-format on
        addKeyFields<Association>(all, [this](Row row, const auto& key) { return associationFor(row, key); });
        addKeyFields<AccountingUser>(all, [](Row row, const auto& /*key*/) { return row.user; });
        return all;
    }

    SacctmgrEntity m_entity;
    const ClusterConfig& m_config;
    SacctmgrRequest m_request;
    std::shared_ptr<const AccountRecords> m_records;
    std::vector<Association> m_effective;
    std::map<std::string, const Association*> m_accounts;
    Words m_format;
    bool m_withAssociations;
    bool m_withCoordinators = false;
    bool m_withSubaccounts = false;
    bool m_withLimits = true;
    bool m_isTree = false;
    bool m_onlyDefaults = false;
    bool m_showsOwnLimits = false;
    bool m_showsOwnQos = false;
};

Result<> showTres(Invocation& invocation, const Options& options, Arguments words)
{
    auto format = listItems("Type,Name,ID");
    for (const auto& text : words) {
        if (const AccountingWord word(text); word.isKey("F|ormat"))
            format = listItems(word.value);
        else
            return fail("Unknown condition: {}", excerpt(text));
    }
    // Slurm numbers its own TRES from 1, and a site's from 1001.
    const auto builtInCount = knownTresNames({}).size();
    std::vector<Words> rows;
    for (const auto& name : knownTresNames(invocation.state().config->accounting)) {
        const auto type = name.substr(0, name.find('/'));
        const auto id = rows.size() < builtInCount ? rows.size() + 1 : rows.size() - builtInCount + 1001;
        rows.push_back({type, name.substr(std::min(type.size() + 1, name.size())), std::to_string(id)});
    }
    const std::vector<AccountingField<Words>> fields{{"T|ype", {"Type", 8}, [](const Words& row) { return row[0]; }},
                                                     {"N|ame", {"Name", 15}, [](const Words& row) { return row[1]; }},
                                                     {"I|D", {"ID", 6}, [](const Words& row) { return row[2]; }}};
    return printAccountingTable(invocation, options, fields, format, rows);
}

} // namespace

Result<> sacctmgrShow(Invocation& invocation, const Options& options, Arguments words)
{
    const auto entity = words.empty() ? std::nullopt : findSacctmgrEntity(words.front());
    if (!entity || entity == SacctmgrEntity::Coordinator)
        return failBecause("No valid entity in list command",
                           "use account, association, cluster, event, qos, tres or user");
    if (entity == SacctmgrEntity::Tres)
        return showTres(invocation, options, words.subspan(1));
    if (entity == SacctmgrEntity::Event)
        return sacctmgrShowEvents(invocation, options, words.subspan(1));
    AccountsListing listing(*entity, *invocation.state().config, options);
    for (const auto& word : words.subspan(1))
        TRY(listing.read(AccountingWord(word)));
    return listing.print(invocation, options);
}

} // namespace toroid
