// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_checks.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "slurmtext/key_value.h"

#include <algorithm>
#include <set>

namespace toroid {
namespace {

bool preemptsItself(const AccountRecords& records, const std::string& name)
{
    std::set<std::string> reached;
    for (Words waiting{name}; !waiting.empty();) {
        const auto qos = std::ranges::find(records.qos, waiting.back(), &Qos::name);
        waiting.pop_back();
        for (const auto& victim : qos != records.qos.end() ? qos->preempts : Words()) {
            if (reached.insert(victim).second)
                waiting.push_back(victim);
        }
    }
    return reached.contains(name);
}

std::set<AssociationId> withoutAccessToDefaultQos(const AccountRecords& records)
{
    std::set<AssociationId> ids;
    for (const auto& association : effectiveAssociations(records)) {
        if (!association.defaultQos.empty() && !contains(association.qos, association.defaultQos))
            ids.insert(idOf(association));
    }
    return ids;
}

} // namespace

Result<> checkAccountingName(std::string_view name)
{
    const auto isForbidden = [](unsigned char c) {
        return c <= ' ' || std::string_view("'\",:=|#").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (name.empty() || withoutSign(name) != name || std::ranges::any_of(name, isForbidden))
        return failBecause("Invalid name", "'{}' is empty, begins with a sign, or has a blank, a quote or one of ,:=|#",
                           excerpt(name));
    return {};
}

Result<> checkTresAreKnown(const AccountingEdit& edit, const Accounting& accounting)
{
    const auto known = knownTresNames(accounting);
    for (const auto& setting : edit.settings) {
        if (contentOfAccountingKey(setting.key) != KeyContent::Tres)
            continue;
        for (auto item : splitKeyValueList(setting.value)) {
            takeSign(item.key);
            const auto isNamed = [&](const std::string& name) { return equalsIgnoringCase(name, item.key); };
            // An accounts file may limit a TRES that isn't tracked, and such a limit can still be cleared.
            if (item.hasEquals && item.value != "-1" && std::ranges::none_of(known, isNamed))
                return failBecause(fmt::format("no TRES known by type {}", excerpt(item.key)),
                                   "choose from {}, or add it to AccountingStorageTRES", joined(known, ", "));
        }
    }
    return {};
}

Result<> checkQosAreKnown(const AccountingEdit& edit, const AccountRecords& records)
{
    for (const auto& setting : edit.settings) {
        const auto content = contentOfAccountingKey(setting.key);
        if ((content != KeyContent::QosName && content != KeyContent::QosNames) || setting.value == "-1")
            continue;
        for (const auto& item : listItems(lowered(setting.value))) {
            if (std::ranges::find(records.qos, withoutSign(item), &Qos::name) == records.qos.end())
                return failBecause(fmt::format("You gave a bad qos '{}'", excerpt(withoutSign(item))),
                                   "'sacctmgr show qos' lists them");
        }
    }
    return {};
}

Result<> checkNoPreemptionLoop(const AccountRecords& before, const AccountRecords& after)
{
    if (before.qos == after.qos)
        return {};
    for (const auto& qos : after.qos) {
        if (preemptsItself(after, qos.name) && !preemptsItself(before, qos.name))
            return failBecause("QOS Preemption loop detected", "{} would preempt itself, or a QOS that preempts it",
                               qos.name);
    }
    return {};
}

Result<> checkDefaultsAreUsable(const AccountRecords& before, const AccountRecords& after, bool checksQos)
{
    std::set<std::string_view> usersInTheirDefault;
    for (const auto& association : after.associations) {
        if (const auto* user = after.findUser(association.user);
            user != nullptr && user->defaultAccount == association.account)
            usersInTheirDefault.insert(user->name);
    }
    for (const auto& user : after.users) {
        if (usersInTheirDefault.contains(user.name))
            continue;
        if (const auto* earlier = before.findUser(user.name);
            earlier != nullptr && earlier->defaultAccount == user.defaultAccount)
            return failBecause("You can not remove the default account of a user",
                               "{} has other accounts than {}; make one of them the DefaultAccount first", user.name,
                               user.defaultAccount);
        return failBecause("Can't modify because these users aren't associated with new default account",
                           "add {} to '{}' first", user.name, excerpt(user.defaultAccount));
    }
    const auto faulty = checksQos ? withoutAccessToDefaultQos(after) : std::set<AssociationId>();
    const auto faultyBefore = faulty.empty() ? faulty : withoutAccessToDefaultQos(before);
    for (const auto& id : faulty) {
        if (!faultyBefore.contains(id))
            return failBecause("These associations don't have access to their default qos",
                               "{}; change its QOS list or its DefaultQOS", describeAssociation(id));
    }
    return {};
}

} // namespace toroid
