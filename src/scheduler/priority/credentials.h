// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting.h"
#include "cluster/job_request.h"

#include <unordered_map>

namespace toroid {

/// Credentials are the account and QOS that a job runs under: those that it names, or else its user's defaults.
struct Credentials {
    std::string account;
    /// `--qos` may name several. They are sorted by priority, highest first.
    Words qos;
};

/// Finds a user's associations without reading everyone else's. The accounting must outlive it.
class UserDirectory {
public:
    explicit UserDirectory(const Accounting& accounting);

    /// Refuses an account or QOS that the user may not use, if AccountingStorageEnforce says so.
    [[nodiscard]] Result<Credentials> credentialsFor(const JobRequest& request, std::string_view partition) const;

    /// Returns the association that a job is charged to, or null.
    [[nodiscard]] const Association* find(const std::string& user, std::string_view account,
                                          std::string_view partition) const;

private:
    const Accounting& m_accounting;
    std::unordered_map<std::string_view, std::vector<const Association*>> m_associationsByUser;
};

} // namespace toroid
