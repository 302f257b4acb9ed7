// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"
#include "cluster/priority_config.h"
#include "slurmtext/counts.h"

#include <memory>

namespace toroid {

enum class PreemptMode : std::uint8_t { Off = 0, Cancel = 1, Requeue = 2, Suspend = 3 };
enum class PreemptType : std::uint8_t { None = 0, Partition = 1, Qos = 2 };

/// Limits on the total of a set of jobs. A limit that is absent is unlimited.
struct UsageLimits {
    std::optional<int> runningJobs;
    /// Counts both waiting and running jobs.
    std::optional<int> submittedJobs;
    Counts tres;
    /// GrpTRESRunMins and its relatives: each running job counts with its TRES times the minutes that it has left.
    Counts tresRunMinutes;
    /// How many waiting jobs may gain priority from their age at once.
    std::optional<int> accruingJobs;

    bool operator==(const UsageLimits&) const = default;
};

struct Limits {
    std::optional<Seconds> wallPerJob;
    Counts tresPerJob;
    /// sacctmgr's Max... limits, and a QOS's ...PerUser.
    UsageLimits perUser;
    /// sacctmgr's Grp... limits: for all jobs of the QOS, or of the association and those below it.
    UsageLimits group;
    /// A QOS's ...PerAccount limits.
    UsageLimits perAccount;
    Counts tresPerNode;
    Counts minTresPerJob;
    /// MaxTRESMinsPerJob: a job's TRES times its time limit.
    Counts tresMinutesPerJob;
    /// GrpTRESMins and GrpWall: the budgets that past and present runs use up.
    Counts groupTresMinutes;
    std::optional<Seconds> groupWall;
    /// MinPrioThreshold: backfill plans a start only for jobs with at least this priority.
    std::optional<int> minPriorityToPlan;

    bool operator==(const Limits&) const = default;
};

/// An account, or a user within one.
struct Association {
    std::string account;
    /// Empty for the account itself.
    std::string user;
    /// The parent account. Empty for `root` and for users.
    std::string parent;
    /// Absent for `Fairshare=parent`.
    std::optional<int> shares;
    /// Whether `account` is the user's DefaultAccount.
    bool isDefaultAccount = false;
    /// `qos`, `defaultQos` and all of `limits` except `limits.group` already include what is inherited from parent
    /// accounts.
    Words qos;
    std::string defaultQos;
    Limits limits;
    /// The users who may act on all jobs of this account, and of those below it, as on their own.
    Words coordinators;
    /// Set for a user's association that holds in one partition only.
    std::string partition;
    /// What PriorityWeightAssoc weighs. It already includes what is inherited.
    int priority = 0;
    /// These two are set only for an account.
    std::string description;
    std::string organization;
    std::string comment;

    bool operator==(const Association&) const = default;
};

/// A QOS's `Flags`, under sacctmgr's names. DenyOnLimit is a member of Qos itself.
struct QosFlags {
    bool enforceUsageThreshold = false;
    bool noDecay = false;
    bool noReserve = false;
    bool overPartitionQos = false;
    bool partitionMaxNodes = false;
    bool partitionMinNodes = false;
    bool partitionTimeLimit = false;
    bool relative = false;
    bool requiresReservation = false;
    bool usageFactorSafe = false;

    bool operator==(const QosFlags&) const = default;
};

struct Qos {
    std::string name;
    int priority = 0;
    Words preempts;
    std::optional<PreemptMode> preemptMode;
    double usageFactor = 1;
    bool denyOnLimit = false;
    Limits limits;
    QosFlags flags;
    /// How long a job of this QOS goes on after it is chosen for preemption.
    Seconds graceTime{};
    /// How long a job must have run before it may be preempted. If absent, the cluster's setting applies.
    std::optional<Seconds> preemptExemptTime;
    /// PreemptMode=WITHIN: jobs of this QOS may preempt each other.
    bool preemptsWithin = false;
    /// Multiplies the association's TRES limits for jobs of this QOS.
    std::optional<double> limitFactor;
    /// With EnforceUsageThreshold, a job waits while its user's fair-share factor is below this.
    std::optional<double> usageThreshold;
    std::string description;

    bool operator==(const Qos&) const = default;
};

enum class AdminLevel : std::uint8_t { None = 0, Operator = 1, Administrator = 2 };

/// What holds for a user in all of their accounts.
struct AccountingUser {
    std::string name;
    std::string defaultAccount;
    AdminLevel adminLevel = AdminLevel::None;

    bool operator==(const AccountingUser&) const = default;
};

/// In AccountRecords, this value takes an inherited limit or priority away.
constexpr int liftedLimit = -1;

/// The accounts, users and QOS as sacctmgr edits them. Here an association has only what it sets itself: a limit that
/// is absent is inherited, and its `qos` may be changes such as `+high` and `-normal`.
struct AccountRecords {
    /// Each account comes before its users and subaccounts.
    std::vector<Association> associations;
    std::vector<Qos> qos;
    /// Sorted by name.
    std::vector<AccountingUser> users;

    [[nodiscard]] const AccountingUser* findUser(std::string_view name) const;
};

/// What AccountingStorageEnforce asks for.
struct Enforcement {
    bool associations = false;
    bool limits = false;
    bool qos = false;
};

/// The associations and QOS that slurmdbd would hold, and which of them are enforced. Both lists are empty until a file
/// or sacctmgr fills them.
struct Accounting {
    /// Each account comes before its users and subaccounts.
    std::vector<Association> associations;
    std::vector<Qos> qos;
    bool enforceAssociations = false;
    bool enforceLimits = false;
    bool enforceQos = false;
    /// AccountingStorageTRES, without the resources that are always tracked: for example `gres/gpu`, `license/matlab`.
    Words trackedTres;
    /// AccountingStorageEnforce=safe: a job starts only if its budgets cover its whole time limit.
    bool enforceSafe = false;
    /// What `associations` and `qos` follow from; see account_records.h. Older files don't have it.
    std::optional<std::shared_ptr<const AccountRecords>> records;
    /// The records as the configuration gave them. Set only once sacctmgr has changed something.
    std::optional<std::shared_ptr<const AccountRecords>> recordsAsRead;
    /// Set if the configuration has no accounts. Enforcing begins when sacctmgr adds some.
    std::optional<Enforcement> postponedEnforcement;

    [[nodiscard]] AdminLevel adminLevelOf(std::string_view user) const;
    /// An empty `user` finds the account itself.
    [[nodiscard]] const Association* find(std::string_view account, std::string_view user) const;
    /// Returns the user's association for the partition, or else the one for all partitions. May be null.
    [[nodiscard]] const Association* findForJob(std::string_view account, std::string_view user,
                                                std::string_view partition) const;
    [[nodiscard]] bool isCoordinator(std::string_view user, std::string_view account) const;
    [[nodiscard]] const Qos* findQos(std::string_view name) const;
};

} // namespace toroid
