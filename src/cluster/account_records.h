// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"

namespace toroid {

constexpr const char* rootAccountName = "root";
constexpr const char* normalQosName = "normal";

AssociationId idOf(const Association& association);
/// Names an association in a message, as in `user ann in physics`.
std::string describeAssociation(const AssociationId& id);
/// The account that an association inherits from. Empty for root.
const std::string& accountAbove(const Association& association);
/// Removes the `+` or `-` from an item of a list.
std::string_view withoutSign(std::string_view item);

/// What a new database has: the account root, its user root and the QOS normal.
AccountRecords initialAccountRecords();

/// Returns the records, or the initial ones if there are no accounts. For a file that has only effective values, a
/// value counts as inherited if it equals the parent's.
std::shared_ptr<const AccountRecords> accountRecordsOf(const Accounting& accounting);

/// Returns the associations in the same order, each with all that it inherits.
std::vector<Association> effectiveAssociations(const AccountRecords& records);

/// Whether an association has a higher limit than its parent, or a QOS that the parent lacks. Both are effective ones.
bool allowsMoreThan(const Association& association, const Association& parent);

/// Moves associations only as far as is needed to put each after its account. Removes and returns those that have no
/// way up to root.
std::vector<Association> putParentsFirst(std::vector<Association>& associations);

/// Takes a QOS out of every list that names it.
void removeQosFromLists(AccountRecords& records, std::string_view name);

/// Stores the records, and works out from them what the scheduler reads.
void setAccountRecords(Accounting& accounting, AccountRecords records);

/// Turns enforcement off until there are accounts, because it would refuse every job.
void postponeEnforcement(Accounting& accounting);

AccountingChanged changesBetween(const AccountRecords& before, const AccountRecords& after);
void applyAccountingChange(Accounting& accounting, const AccountingChanged& change);

} // namespace toroid
