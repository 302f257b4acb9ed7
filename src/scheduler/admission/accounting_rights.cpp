// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/accounting_rights.h"

#include "cluster/account_records.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::string_view accessDenied = "Access/permission denied";

bool managesAllAccounts(const Actor& actor, const ClusterConfig& config)
{
    return actor.administers(config) || config.accounting.adminLevelOf(actor.name) == AdminLevel::Operator;
}

const Association* findAssociation(const std::vector<Association>& associations, const AssociationId& id)
{
    const auto found = std::ranges::find(associations, id, idOf);
    return found != associations.end() ? &*found : nullptr;
}

Result<> checkCoordinatorsChange(const AccountingChanged& change, const AccountRecords& after, const std::string& actor,
                                 const Accounting& accounting)
{
    const auto require = [&](const std::string& account, const AssociationId& subject) -> Result<> {
        if (!accounting.isCoordinator(actor, account))
            return failBecause(accessDenied, "{} isn't below an account that {} coordinates",
                               describeAssociation(subject), actor);
        return {};
    };
    const auto before = accountRecordsOf(accounting);
    const auto effective = effectiveAssociations(after);
    for (const auto& id : change.deletedAssociations) {
        if (const auto* deleted = findAssociation(before->associations, id))
            TRY(require(accountAbove(*deleted), id));
    }
    for (auto association : change.changed.associations) {
        const auto id = idOf(association);
        const auto* earlier = findAssociation(before->associations, id);
        if (earlier != nullptr) {
            // An account's own coordinators may appoint others, but may not change its shares or limits.
            association.coordinators = earlier->coordinators;
            TRY(require(association == *earlier ? association.account : accountAbove(*earlier), id));
            if (association == *earlier)
                continue;
        }
        TRY(require(accountAbove(association), id));
        const auto* changed = findAssociation(effective, id);
        const auto* parent = findAssociation(effective, {accountAbove(association)});
        if (changed != nullptr && parent != nullptr && allowsMoreThan(*changed, *parent))
            return failBecause("Coordinators can not increase job limits beyond the parent ones",
                               "{} would have a higher limit or more QOS than {}", describeAssociation(id),
                               parent->account);
    }
    for (const auto& user : change.changed.users) {
        if (const auto* earlier = before->findUser(user.name))
            TRY(require(earlier->defaultAccount, {earlier->defaultAccount, user.name}));
        TRY(require(user.defaultAccount, {user.defaultAccount, user.name}));
    }
    return {};
}

} // namespace

Result<> checkMayUseSacctmgr(const ChangeAccounting& command, const Actor& actor, const ClusterConfig& config)
{
    if (managesAllAccounts(actor, config))
        return {};
    const auto isCoordinated = [&](const Association& account) { return contains(account.coordinators, actor.name); };
    if (std::ranges::none_of(config.accounting.associations, isCoordinated))
        return failBecause(accessDenied, "only administrators, operators and coordinators may change accounts");
    const auto needsOperator = [](const AccountingEdit& edit) {
        return edit.entity == AccountingEdit::Entity::Qos || edit.action == AccountingEdit::Action::Load
               || edit.rawUsage;
    };
    if (command.startsClean || std::ranges::any_of(command.edits, needsOperator))
        return failBecause(accessDenied, "a coordinator may not change a QOS or usage, or load a dump");
    return {};
}

Result<> checkMayChangeRecords(const AccountingChanged& change, const AccountRecords& after, const Actor& actor,
                               const ClusterConfig& config)
{
    if (actor.administers(config))
        return {};
    const auto& accounting = config.accounting;
    const auto changesLevel = [&](const AccountingUser& user) {
        return user.adminLevel != accounting.adminLevelOf(user.name);
    };
    const auto hasLevel = [&](const std::string& user) { return accounting.adminLevelOf(user) != AdminLevel::None; };
    if (std::ranges::any_of(change.changed.users, changesLevel) || std::ranges::any_of(change.deletedUsers, hasLevel))
        return failBecause(accessDenied, "only an administrator may give or take an AdminLevel");
    return managesAllAccounts(actor, config) ? Result<>()
                                             : checkCoordinatorsChange(change, after, actor.name, accounting);
}

} // namespace toroid
