// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting.h"

namespace toroid {

/// One of sacctmgr's `Key=value`. `key` is a name from accounting_keys.h, and `QOS+=a` is the value `+a`.
struct AccountingSetting {
    std::string key;
    std::string value;
};

/// sacctmgr's `where`, or the names to add. An empty list allows any name.
struct AccountingFilter {
    Words accounts;
    Words users;
    /// An empty name stands for the association without a partition.
    Words partitions;
    Words qos;
    std::vector<AccountingSetting> values;
};

struct AccountingEdit {
    /// `Load` is a line of a dump. It adds its subject, or modifies it if it exists.
    enum class Action : std::uint8_t { Add = 0, Modify = 1, Delete = 2, Load = 3 };
    enum class Entity : std::uint8_t { Account = 0, User = 1, Coordinator = 2, Qos = 3 };

    Action action = Action::Add;
    Entity entity = Entity::Account;
    AccountingFilter where;
    std::vector<AccountingSetting> settings;
    /// `set RawUsage=`, which changes the usage and no record.
    std::optional<double> rawUsage;
};

/// One sacctmgr command. Only `load` has more than one edit.
struct ChangeAccounting {
    std::vector<AccountingEdit> edits;
    /// `load ... clean`: the edits start from a new database.
    bool startsClean = false;
};

struct AssociationId {
    std::string account;
    std::string user;
    std::string partition;

    auto operator<=>(const AssociationId&) const = default;
};

/// The entries of AccountRecords that are new, changed or deleted. It doesn't list those that only inherit a change.
struct AccountingChanged {
    AccountRecords changed;
    std::vector<AssociationId> deletedAssociations;
    Words deletedQos;
    Words deletedUsers;

    [[nodiscard]] bool empty() const
    {
        return changed.associations.empty() && changed.qos.empty() && changed.users.empty()
               && deletedAssociations.empty() && deletedQos.empty() && deletedUsers.empty();
    }
};

} // namespace toroid
