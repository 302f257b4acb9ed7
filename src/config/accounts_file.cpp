// SPDX-License-Identifier: GPL-3.0-only
#include "config/accounts_file.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "config/dump_lines.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

class AccountsReader {
public:
    AccountsReader(Accounting& accounting, Diagnostics& diagnostics)
        : m_accounting(accounting)
        , m_diagnostics(diagnostics)
    {
        const auto initial = initialAccountRecords();
        m_records.qos = initial.qos;
        addAssociation({}, initial.associations.front());
    }

    Result<> readLine(const ConfigLine& line)
    {
        TRY(checkDumpTitle(line));
        if (line.beginsWith("Account") || line.beginsWith("User"))
            return readAssociation(line);
        if (line.beginsWith("Parent"))
            return readParent(lowered(line.settings.front().value));
        if (line.beginsWith("QOS"))
            return readQos(line);
        const bool hasMoreThanRootAccount = m_associationLines.size() > 1;
        if (hasMoreThanRootAccount)
            return fail("the Cluster line comes too late to be inherited; put it above all accounts and users");
        m_associationLines.front() = line.where;
        setValues(m_records.associations.front(), readDumpSettings(line, m_diagnostics), line.where);
        return {};
    }

    void finish()
    {
        if (!m_associationIndexes.contains({rootAccountName, "root"}))
            addAssociation(m_associationLines.front(), initialAccountRecords().associations.back());
        addUsers();
        addCoordinators();
        for (std::size_t index = 0; const auto& association : effectiveAssociations(m_records))
            defineMissingQos(m_associationLines[index++], association);
        setAccountRecords(m_accounting, std::move(m_records));
        for (const auto& qos : m_accounting.qos) {
            for (const auto& preemptedQos : qos.preempts) {
                if (m_accounting.findQos(preemptedQos) == nullptr)
                    m_diagnostics.error(
                        m_qosLines[qos.name],
                        fmt::format("Preempt: there is no QOS {}{}", excerpt(preemptedQos),
                                    didYouMean(preemptedQos, qosNamesOf(m_accounting), "add a QOS line for it")));
            }
        }
    }

private:
    struct UserLines {
        AccountingUser user;
        /// The line that gave the default account.
        Location where;
        Words accounts;
    };

    template <class Record>
    void setValues(Record& record, const std::vector<AccountingSetting>& settings, const Location& where)
    {
        for (const auto& [name, value] : settings) {
            if (const auto* key = findAccountingKey<Record>(name))
                m_diagnostics.reportIfFailed(where, key->parse(record, value, ValueSyntax::Dump));
        }
    }

    void addAssociation(const Location& where, Association association)
    {
        m_associationIndexes[idOf(association)] = m_associationLines.size();
        m_associationLines.push_back(where);
        if (association.user.empty())
            m_accountNames.push_back(association.account);
        else
            m_users[association.user].accounts.push_back(association.account);
        m_records.associations.push_back(std::move(association));
    }

    [[nodiscard]] Association newAccount(const std::string& name) const
    {
        return {.account = name,
                .parent = m_parent,
                .shares = 1,
                .description = name,
                .organization = m_parent == rootAccountName ? name : m_parent};
    }

    Result<> readParent(const std::string& name)
    {
        if (m_associationIndexes.contains({name})) {
            m_parent = name;
            return {};
        }
        const auto hint = didYouMean(name, m_accountNames, "put its Account line above this one");
        // A placeholder is added for the missing account, so that the lines below it cause no further errors.
        addAssociation({}, newAccount(name));
        m_parent = name;
        return fail("there is no account {} so far{}", excerpt(name), hint);
    }

    Result<> readAssociation(const ConfigLine& line)
    {
        const auto& [title, name] = line.settings.front();
        const auto settings = readDumpSettings(line, m_diagnostics);
        auto association = line.beginsWith("User") ? Association{.account = m_parent, .user = name, .shares = 1}
                                                   : newAccount(lowered(name));
        setValues(association, settings, line.where);
        if (line.beginsWith("User")) {
            if (const auto* partition = line.find("Partition"))
                association.partition = partition->value;
            readUser(m_users[name], settings, line.where);
        }
        for (const auto& account : coordinatedAccountsOf(line))
            m_coordinators.try_emplace({account, name}, line.where);
        if (m_associationIndexes.contains(idOf(association)))
            return fail("{} {} is already defined; remove one of the two lines", lowered(title), excerpt(name));
        addAssociation(line.where, std::move(association));
        return {};
    }

    /// The first DefaultAccount holds.
    void readUser(UserLines& lines, const std::vector<AccountingSetting>& settings, const Location& where)
    {
        const auto earlierDefault = lines.user.defaultAccount;
        setValues(lines.user, settings, where);
        if (earlierDefault.empty())
            lines.where = where;
        else
            lines.user.defaultAccount = earlierDefault;
    }

    Result<> readQos(const ConfigLine& line)
    {
        const auto name = lowered(line.settings.front().value);
        if (const auto [earlierEntry, isNew] = m_qosLines.emplace(name, line.where); !isNew)
            return fail("QOS {} is already defined at {}; remove one of the two", excerpt(name),
                        earlierEntry->second.text());
        auto& qos = name == normalQosName ? m_records.qos.front()
                                          : m_records.qos.emplace_back(Qos{.name = name, .description = name});
        setValues(qos, readDumpSettings(line, m_diagnostics), line.where);
        return {};
    }

    /// A user without a DefaultAccount gets their first account as the default.
    void addUsers()
    {
        m_users["root"].user.adminLevel = AdminLevel::Administrator;
        for (auto& [name, lines] : m_users) {
            auto& user = lines.user;
            user.name = name;
            if (!contains(lines.accounts, user.defaultAccount)) {
                if (!user.defaultAccount.empty())
                    m_diagnostics.warning(lines.where,
                                          fmt::format("{} is not in the account {}, so {} is their default; add a User "
                                                      "line below that account",
                                                      name, excerpt(user.defaultAccount), lines.accounts.front()));
                user.defaultAccount = lines.accounts.front();
            }
            m_records.users.push_back(user);
        }
    }

    /// Runs last, because `Coordinator=` on a user's line may name accounts that come later in the file.
    void addCoordinators()
    {
        for (const auto& [names, where] : m_coordinators) {
            const auto& [account, user] = names;
            if (const auto found = m_associationIndexes.find({account}); found != m_associationIndexes.end())
                m_records.associations[found->second].coordinators.push_back(user);
            else
                m_diagnostics.warning(where, fmt::format("Coordinator: there is no account {}{}", excerpt(account),
                                                         didYouMean(account, m_accountNames, "add it")));
        }
    }

    /// Defines any QOS that the association names and the file doesn't, as older dumps have no QOS lines.
    void defineMissingQos(const Location& where, const Association& association)
    {
        for (const auto& name : association.qos) {
            if (std::ranges::find(m_records.qos, name, &Qos::name) != m_records.qos.end())
                continue;
            m_diagnostics.warning(
                where, fmt::format("QOS {} is not defined, so it has no priority or limits{}", excerpt(name),
                                   didYouMean(name, qosNamesOf({.qos = m_records.qos}), "add a QOS line for it")));
            m_records.qos.push_back({.name = name, .description = name});
        }
        const auto& defaultQosName = association.defaultQos;
        if (!association.user.empty() && !defaultQosName.empty() && !contains(association.qos, defaultQosName))
            m_diagnostics.warning(where, fmt::format("{} may not use their DefaultQOS, {}; add it to their QOS list",
                                                     association.user, excerpt(defaultQosName)));
    }

    Accounting& m_accounting;
    Diagnostics& m_diagnostics;
    AccountRecords m_records;
    std::map<AssociationId, std::size_t> m_associationIndexes;
    /// By the index of the association.
    std::vector<Location> m_associationLines;
    Words m_accountNames;
    /// The account that the last Parent line named.
    std::string m_parent = rootAccountName;
    std::map<std::string, UserLines> m_users;
    /// Maps an account and its coordinator to the line that names them.
    std::map<std::pair<std::string, std::string>, Location> m_coordinators;
    std::map<std::string, Location> m_qosLines;
};

} // namespace

void readAccountsFile(const ConfigFile& file, Accounting& accounting, Diagnostics& diagnostics)
{
    const auto lines = readDumpLines(file, diagnostics);
    if (lines.empty() && !diagnostics.hasErrors())
        diagnostics.warning({file.path}, "the file has no accounts, users or QOS; write it with `sacctmgr dump`");
    readAccountLines(lines, accounting, diagnostics);
}

void readAccountLines(const std::vector<ConfigLine>& lines, Accounting& accounting, Diagnostics& diagnostics)
{
    AccountsReader reader(accounting, diagnostics);
    for (const auto& line : lines)
        diagnostics.reportIfFailed(line.where, reader.readLine(line));
    reader.finish();
}

bool isAssociationKey(const std::string& key)
{
    // A layout has keys of its own too, so an abbreviation doesn't count.
    const auto* found = findAccountingKey<Association>(key);
    return matchesSpelling(key, "DefaultAccount Coordinator MaxSubmit GrpSubmit MaxTRES MaxWall Share QOS+ QOS-")
           || (found != nullptr && matchesSpelling(key, found->spellings, /*mayAbbreviate=*/false)
               && found->content != KeyContent::FreeText && !isKeyOfAccountsOnly(*found));
}

Words accountNamesOf(const Accounting& accounting)
{
    Words names;
    for (const auto& association : accounting.associations) {
        if (association.user.empty())
            names.push_back(association.account);
    }
    return names;
}

Words qosNamesOf(const Accounting& accounting)
{
    Words names;
    std::ranges::transform(accounting.qos, std::back_inserter(names), &Qos::name);
    return names;
}

} // namespace toroid
