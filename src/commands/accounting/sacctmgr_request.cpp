// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/sacctmgr_request.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "slurmtext/key_value.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

struct EntityName {
    SacctmgrEntity entity;
    std::string_view name;
    std::string_view spellings;
};

constexpr auto entityNames = std::to_array<EntityName>({
    {SacctmgrEntity::Account, "account", "A|ccounts Acct"},
    {SacctmgrEntity::Association, "association", "As|sociations"},
    {SacctmgrEntity::Cluster, "cluster", "Cl|usters"},
    {SacctmgrEntity::Coordinator, "coordinator", "Coo|rdinators"},
    {SacctmgrEntity::Event, "event", "E|vents"},
    {SacctmgrEntity::Qos, "qos", "Q|OS"},
    {SacctmgrEntity::Tres, "tres", "Tre|s"},
    {SacctmgrEntity::User, "user", "U|sers"},
});

void appendNames(Words& list, const Words& names)
{
    for (const auto& name : names) {
        if (!contains(list, name))
            list.push_back(name);
    }
}

/// Tries the value on a blank record, so that a bad one is refused even if nothing is selected.
template <class Record>
Result<AccountingSetting> checkedSetting(const AccountingKey<Record>& key, const AccountingWord& word, bool isCondition)
{
    // Like Slurm, this keeps descriptions in lower case.
    const bool isLowered =
        key.content == KeyContent::AccountName || (key.content == KeyContent::FreeText && key.name() != "Comment");
    auto setting = TRY(settingFor(key, word.sign, isLowered ? lowered(word.value) : std::string(word.value)));
    const bool isTime = key.header.ends_with("Wall") || key.header.ends_with("Time");
    const auto summary = fmt::format("Bad {} {}: {}", key.header, isTime ? "time format" : "value", excerpt(word.text));
    for (const auto& value : isCondition ? listItems(setting.value) : Words{setting.value}) {
        Record sample;
        TRY(withErrorContext(summary, key.parse(sample, value, ValueSyntax::CommandLine)));
    }
    return setting;
}

} // namespace

std::optional<SacctmgrEntity> findSacctmgrEntity(std::string_view word)
{
    for (const auto& name : entityNames) {
        if (matchesSpelling(word, name.spellings))
            return name.entity;
    }
    return std::nullopt;
}

Words sacctmgrEntityNames()
{
    Words names;
    for (const auto& entity : entityNames)
        names.emplace_back(entity.name);
    return names;
}

AccountingWord::AccountingWord(std::string_view word)
    : text(word)
    , key(splitKeyValue(word).key)
    , value(splitKeyValue(word).value)
    , hasValue(splitKeyValue(word).hasEquals)
{
    if (hasValue)
        sign = takeSign(key);
    if (value.size() >= 2 && (value.front() == '\'' || value.front() == '"') && value.back() == value.front())
        value = value.substr(1, value.size() - 2);
}

bool AccountingWord::is(std::string_view spellings) const
{
    return matchesSpelling(key, spellings);
}

Words AccountingWord::names() const
{
    // An empty name must select nothing, whereas an empty list would select everything.
    const auto items = listItems(lowered(hasValue ? value : text));
    return items.empty() ? Words{""} : items;
}

SacctmgrRequest::SacctmgrRequest(SacctmgrEntity entity, const ClusterConfig& config)
    : m_entity(entity)
    , m_config(config)
{
    using Entity = AccountingEdit::Entity;
    edit.entity = entity == SacctmgrEntity::User          ? Entity::User
                  : entity == SacctmgrEntity::Qos         ? Entity::Qos
                  : entity == SacctmgrEntity::Coordinator ? Entity::Coordinator
                                                          : Entity::Account;
    // A cluster's settings are those of its root account.
    if (entity == SacctmgrEntity::Cluster)
        edit.where.accounts = {rootAccountName};
}

/// An accounts file may have users with capitals, and those keep their spelling.
void SacctmgrRequest::addUsers(const AccountingWord& word)
{
    const auto records = accountRecordsOf(m_config.accounting);
    auto names = word.names();
    for (auto& name : names) {
        const auto known = std::ranges::find_if(
            records->users, [&](const AccountingUser& user) { return equalsIgnoringCase(user.name, name); });
        if (known != records->users.end() && records->findUser(name) == nullptr)
            name = known->name;
    }
    appendNames(edit.where.users, names);
}

bool SacctmgrRequest::readNames(const AccountingWord& word)
{
    using enum SacctmgrEntity;
    const bool isName = !word.hasValue || word.is("N|ames");
    if (m_entity == Qos) {
        if (!isName && !word.is("Q|OSLevel"))
            return false;
        appendNames(edit.where.qos, word.names());
    } else if ((isName && m_entity == Cluster) || word.isKey("Cl|usters")) {
        isForOtherCluster = !contains(word.names(), lowered(m_config.name));
    } else if ((isName && (m_entity == User || m_entity == Coordinator)) || word.isKey("U|sers")) {
        addUsers(word);
    } else if (m_entity != Cluster && (isName || word.is("A|ccounts Acct"))) {
        appendNames(edit.where.accounts, word.names());
    } else if (word.is(m_entity == Account ? "Part|itions" : "Part|itions Par Pa")) {
        // Partitions keep their case in slurm.conf, and jobs are matched by that name.
        const auto names = listItems(word.value);
        appendNames(edit.where.partitions, names.empty() ? Words{""} : names);
    } else {
        return false;
    }
    hasCondition = true;
    return true;
}

Result<AccountingSetting> SacctmgrRequest::settingOf(const AccountingWord& word, bool isCondition) const
{
    if (word.hasValue && m_entity == SacctmgrEntity::Qos) {
        if (const auto* key = findAccountingKey<Qos>(word.key))
            return checkedSetting(*key, word, isCondition);
    } else if (word.hasValue && m_entity != SacctmgrEntity::Coordinator) {
        const bool isUser = m_entity == SacctmgrEntity::User;
        if (const auto* key = findAccountingKey<AccountingUser>(word.key); key != nullptr && isUser)
            return checkedSetting(*key, word, isCondition);
        if (const auto* key = findAccountingKey<Association>(word.key);
            key != nullptr && !(isUser && isKeyOfAccountsOnly(*key)))
            return checkedSetting(*key, word, isCondition);
    }
    if (word.isKey("DefaultW|CKey W|CKeys NewN|ame Fl|ags Fed|eration Fea|tures"))
        return fail("{} is not modelled", excerpt(word.key));
    return fail("Unknown {}: {}", isCondition ? "condition" : "option", excerpt(word.text));
}

Result<> SacctmgrRequest::readCondition(const AccountingWord& word)
{
    if (!readNames(word))
        edit.where.values.push_back(TRY(settingOf(word, /*isCondition=*/true)));
    hasCondition = true;
    return {};
}

Result<> SacctmgrRequest::readSetting(const AccountingWord& word)
{
    if (edit.action == AccountingEdit::Action::Modify && word.isKey("Raw|Usage")) {
        edit.rawUsage = parseDecimal(word.value);
        if (!edit.rawUsage || *edit.rawUsage < 0 || (*edit.rawUsage > 0 && m_entity != SacctmgrEntity::Qos))
            return failBecause("Bad RawUsage value", "give 0, or for a QOS any number of seconds");
        return {};
    }
    edit.settings.push_back(TRY(settingOf(word, /*isCondition=*/false)));
    return {};
}

} // namespace toroid
