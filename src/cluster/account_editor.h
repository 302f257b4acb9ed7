// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"

namespace toroid {

/// What a sacctmgr command leads to, and what it added, selected or deleted. A record is listed even if it had the
/// new values already.
struct EditedAccounts {
    AccountRecords records;
    std::vector<AssociationId> associations;
    Words users;
    Words qos;

    [[nodiscard]] bool touchesNothing() const { return associations.empty() && users.empty() && qos.empty(); }
};

/// Carries out a command on a copy of the records, or says why the result would be inconsistent. It checks neither
/// permissions nor jobs.
Result<EditedAccounts> editAccounts(const Accounting& accounting, const ChangeAccounting& command);

/// Each of these tests only the conditions that its kind of record has. The association is an effective one.
bool passesFilter(const Association& association, const AccountingFilter& filter);
bool passesFilter(const AccountingUser& user, const AccountingFilter& filter);
bool passesFilter(const Qos& qos, const AccountingFilter& filter);

/// Whether a filter on users picks some of their associations, and not whole users.
bool selectsAssociations(const AccountingFilter& filter);

} // namespace toroid
