// SPDX-License-Identifier: GPL-3.0-only
#include "config/accounts_file.h"

#include "config/dump_lines.h"
#include "config/known_keys.h"
#include "config/setting_values.h"

#include <algorithm>
#include <utility>

namespace toroid {
namespace {

constexpr const char* rootName = "root";
constexpr const char* normalQos = "normal";

/// `a,b` replaces the inherited list; `+a,-b`, `QOS+=a` and `QOS-=b` change it.
Words listAfterSetting(Words list, const Setting& setting)
{
    const auto isSign = [](char c) { return c == '+' || c == '-'; };
    bool isCleared = false;
    for (auto name : listItems(lowered(setting.value))) {
        const char sign = isSign(name.front()) ? name.front() : setting.key.back();
        name.erase(0, isSign(name.front()) ? 1 : 0);
        if (!isSign(sign) && !std::exchange(isCleared, true))
            list.clear();
        std::erase(list, name);
        if (sign != '-' && !name.empty())
            list.push_back(name);
    }
    std::ranges::sort(list);
    return list;
}

/// Returns false if the key is not modelled, as does the overload for a QOS.
Result<bool> readSetting(const Setting& setting, Association& association)
{
    const auto& value = setting.value;
    const bool isShare = setting.isAnyOf({"Fairshare", "Share", "Shares"});
    // Slurm dumps `Fairshare=parent` as 2147483647.
    if (isShare && (equalsIgnoringCase(value, "parent") || value == "2147483647"))
        association.shares.reset();
    else if (isShare)
        association.shares = TRY(parseCount(value));
    else if (setting.is("QOS") || setting.is("QOS+") || setting.is("QOS-") || setting.is("QOSLevel"))
        association.qos = listAfterSetting(association.qos, setting);
    else if (setting.is("DefaultQOS"))
        association.defaultQos = lowered(value);
    else if (!setting.isAnyOf({"DefaultAccount", "Coordinator"}))
        return readLimitSetting(setting, association.limits);
    return true;
}

Result<bool> readSetting(const Setting& setting, Qos& qos)
{
    const auto& value = setting.value;
    if (setting.is("Priority")) {
        qos.priority = TRY(parseCount(value));
    } else if (setting.is("Preempt")) {
        qos.preempts = listAfterSetting(qos.preempts, setting);
    } else if (setting.is("PreemptMode")) {
        // For sacctmgr, both `cluster` and `OFF` mean that the cluster's PreemptMode applies.
        const auto mode = equalsIgnoringCase(value, "cluster") ? PreemptMode::Off : TRY(parsePreemptMode(value));
        qos.preemptMode = mode == PreemptMode::Off ? std::nullopt : std::optional(mode);
    } else if (setting.is("UsageFactor")) {
        const auto factor = parseDecimal(value);
        if (!factor || *factor < 0)
            return fail("'{}' is not a factor such as 0.5", excerpt(value));
        qos.usageFactor = *factor;
    } else if (setting.is("Flags")) {
        const auto flags = listItems(lowered(value));
        qos.denyOnLimit = contains(flags, "denyonlimit");
        const bool hasOnlyModelledFlags = flags.size() == (qos.denyOnLimit ? 1U : 0U);
        return hasOnlyModelledFlags;
    } else {
        return readLimitSetting(setting, qos.limits);
    }
    return true;
}

class AccountsReader {
public:
    AccountsReader(Accounting& accounting, Diagnostics& diagnostics)
        : m_accounting(accounting)
        , m_diagnostics(diagnostics)
    {
        m_accounting.qos.push_back({.name = normalQos});
        addAssociation({}, {.account = rootName, .shares = 1, .qos = {normalQos}});
    }

    Result<> readLine(const ConfigLine& line)
    {
        const auto& lineKind = line.settings.front();
        if (lineKind.is("Account") || lineKind.is("User"))
            return readAssociation(line);
        if (lineKind.is("Parent"))
            return readParent(lowered(lineKind.value));
        if (lineKind.is("QOS"))
            return readQos(line);
        if (!lineKind.is("Cluster"))
            return fail("there is no title '{}'{}", excerpt(lineKind.key),
                        didYouMean(lineKind.key, Words{"Cluster", "Parent", "Account", "User", "QOS"},
                                   "use Cluster, Parent, Account, User or QOS"));
        const bool hasMoreThanRootAccount = m_associationLines.size() > 1;
        if (hasMoreThanRootAccount)
            return fail("the Cluster line comes too late to be inherited; put it above all accounts and users");
        m_associationLines.front() = line.where;
        readSettings(line, m_accounting.associations.front());
        return {};
    }

    void finish()
    {
        const bool hasRootUser = m_associationIndexes.contains({rootName, rootName});
        if (!hasRootUser) {
            m_parentIndex = 0;
            addAssociation(m_associationLines.front(), inheritedAssociation(rootName, rootName));
        }
        markDefaultAccounts();
        addCoordinators();
        for (std::size_t index = 0; index < m_associationLines.size(); ++index)
            defineMissingQos(m_associationLines[index], m_accounting.associations[index]);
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
    struct DefaultAccount {
        Location where;
        std::string account;
    };

    void addAssociation(const Location& where, Association association)
    {
        m_associationIndexes[{association.account, association.user}] = m_associationLines.size();
        m_associationLines.push_back(where);
        m_accounting.associations.push_back(std::move(association));
    }

    [[nodiscard]] Association inheritedAssociation(const std::string& account, const std::string& user) const
    {
        auto association = m_accounting.associations[m_parentIndex];
        association.parent = user.empty() ? association.account : "";
        association.account = account;
        association.user = user;
        association.shares = 1;
        association.limits.group = {};
        return association;
    }

    void readSettings(const ConfigLine& line, auto& target)
    {
        for (const auto& setting : line.settingsAfterFirst()) {
            const auto wasRead = withErrorContext(setting.key, readSetting(setting, target));
            if (!m_diagnostics.reportIfFailed(line.where, wasRead) || *wasRead)
                continue;
            if (setting.is("Flags"))
                m_diagnostics.notModelled(line.where, {}, "any flag but DenyOnLimit");
            else
                reportUnreadKey(KeyPlace::Accounts, line.where, setting.key, m_diagnostics);
        }
    }

    Result<> readParent(const std::string& name)
    {
        if (const auto found = m_associationIndexes.find({name, ""}); found != m_associationIndexes.end()) {
            m_parentIndex = found->second;
            return {};
        }
        const auto hint = didYouMean(name, accountNamesOf(m_accounting), "put its Account line above this one");
        // A placeholder is added for the missing account, so that the lines below it cause no further errors.
        addAssociation({}, inheritedAssociation(name, ""));
        m_parentIndex = m_associationLines.size() - 1;
        return fail("there is no account {} so far{}", excerpt(name), hint);
    }

    Result<> readAssociation(const ConfigLine& line)
    {
        const auto& lineKind = line.settings.front();
        auto association = lineKind.is("User")
                               ? inheritedAssociation(m_accounting.associations[m_parentIndex].account, lineKind.value)
                               : inheritedAssociation(lowered(lineKind.value), "");
        readSettings(line, association);
        if (const auto* defaultAccountSetting = line.find("DefaultAccount");
            defaultAccountSetting != nullptr && lineKind.is("User"))
            m_defaultAccounts.try_emplace(lineKind.value,
                                          DefaultAccount{line.where, lowered(defaultAccountSetting->value)});

        for (const auto& setting : line.settingsAfterFirst()) {
            for (const auto& account :
                 lineKind.is("User") && setting.is("Coordinator") ? listItems(setting.value) : Words())
                m_coordinators.try_emplace({lowered(account), lineKind.value}, line.where);
        }

        // A user may have a line for each partition, but Toroid keeps one association: that of the line without a
        // partition, or else that of the first line.
        const bool isForAllPartitions = line.find("Partition") == nullptr;
        const auto earlierEntry = m_associationIndexes.find({association.account, association.user});
        if (earlierEntry == m_associationIndexes.end()) {
            if (!isForAllPartitions)
                m_indexesFromPartitionLines.insert(static_cast<int>(m_associationLines.size()));
            addAssociation(line.where, std::move(association));
        } else if (isForAllPartitions && m_indexesFromPartitionLines.contains(static_cast<int>(earlierEntry->second))) {
            m_indexesFromPartitionLines.erase(static_cast<int>(earlierEntry->second));
            m_accounting.associations[earlierEntry->second] = std::move(association);
        } else if (isForAllPartitions) {
            return fail("{} {} is already defined; remove one of the two lines", lowered(lineKind.key),
                        excerpt(lineKind.value));
        }
        return {};
    }

    Result<> readQos(const ConfigLine& line)
    {
        Qos qos{.name = lowered(line.settings.front().value)};
        if (const auto [earlierEntry, isNew] = m_qosLines.emplace(qos.name, line.where); !isNew)
            return fail("QOS {} is already defined at {}; remove one of the two", excerpt(qos.name),
                        earlierEntry->second.text());
        readSettings(line, qos);
        if (qos.name == normalQos)
            m_accounting.qos.front() = std::move(qos);
        else
            m_accounting.qos.push_back(std::move(qos));
        return {};
    }

    /// A user without a DefaultAccount gets their first account as the default.
    void markDefaultAccounts()
    {
        for (auto& association : m_accounting.associations) {
            if (association.user.empty())
                continue;
            auto& userDefault = m_defaultAccounts[association.user];
            if (!m_associationIndexes.contains({userDefault.account, association.user})) {
                if (!userDefault.account.empty())
                    m_diagnostics.warning(userDefault.where,
                                          fmt::format("{} is not in the account {}, so {} is their default; add a User "
                                                      "line below that account",
                                                      association.user, excerpt(userDefault.account),
                                                      association.account));
                userDefault.account = association.account;
            }
            association.isDefaultAccount = association.account == userDefault.account;
        }
    }

    /// Runs last, because `Coordinator=` on a user's line may name accounts that come later in the file.
    void addCoordinators()
    {
        for (const auto& [names, where] : m_coordinators) {
            const auto& [account, user] = names;
            if (const auto found = m_associationIndexes.find({account, ""}); found != m_associationIndexes.end())
                m_accounting.associations[found->second].coordinators.push_back(user);
            else
                m_diagnostics.warning(where, fmt::format("Coordinator: there is no account {}{}", excerpt(account),
                                                         didYouMean(account, accountNamesOf(m_accounting), "add it")));
        }
    }

    /// Defines any QOS that the association names and the file doesn't, as older dumps have no QOS lines.
    void defineMissingQos(const Location& where, const Association& association)
    {
        for (const auto& name : association.qos) {
            if (m_accounting.findQos(name) != nullptr)
                continue;
            m_diagnostics.warning(where,
                                  fmt::format("QOS {} is not defined, so it has no priority or limits{}", excerpt(name),
                                              didYouMean(name, qosNamesOf(m_accounting), "add a QOS line for it")));
            m_accounting.qos.push_back({.name = name});
        }
        const auto& defaultQosName = association.defaultQos;
        if (!association.user.empty() && !defaultQosName.empty() && !contains(association.qos, defaultQosName))
            m_diagnostics.warning(where, fmt::format("{} may not use their DefaultQOS, {}; add it to their QOS list",
                                                     association.user, excerpt(defaultQosName)));
    }

    Accounting& m_accounting;
    Diagnostics& m_diagnostics;
    /// Maps an account and a user to the index of their association.
    std::map<std::pair<std::string, std::string>, std::size_t> m_associationIndexes;
    /// By the index of the association.
    std::vector<Location> m_associationLines;
    /// The associations that come from a line with `Partition=`.
    Bitset m_indexesFromPartitionLines;
    /// The index of the account that the last Parent line named.
    std::size_t m_parentIndex = 0;
    std::map<std::string, DefaultAccount> m_defaultAccounts;
    /// Maps an account and its coordinator to the line that names them.
    std::map<std::pair<std::string, std::string>, Location> m_coordinators;
    std::map<std::string, Location> m_qosLines;
};

} // namespace

void readAccountsFile(const ConfigFile& file, Accounting& accounting, Diagnostics& diagnostics)
{
    readAccountLines(readDumpLines(file, diagnostics), accounting, diagnostics);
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
    // readSetting() returns false for a key that it ignores. An error means that it knows the key, but refuses "1".
    Association association;
    return readSetting({key, "1"}, association).value_or(true);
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
