// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"
#include "slurmtext/counts.h"

namespace toroid {

enum class PreemptMode : std::uint8_t { Off = 0, Cancel = 1, Requeue = 2, Suspend = 3 };
enum class PreemptType : std::uint8_t { None = 0, Partition = 1, Qos = 2 };

/// Limits on the total of a set of jobs. A limit that is absent is unlimited.
struct UsageLimits {
    std::optional<int> runningJobs;
    /// Counts both waiting and running jobs.
    std::optional<int> submittedJobs;
    Counts tres;
};

struct Limits {
    std::optional<Seconds> wallPerJob;
    Counts tresPerJob;
    /// sacctmgr's Max... limits, and a QOS's ...PerUser.
    UsageLimits perUser;
    /// sacctmgr's Grp... limits: for all jobs of the QOS, or of the association and those below it.
    UsageLimits group;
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
};

struct Qos {
    std::string name;
    int priority = 0;
    Words preempts;
    std::optional<PreemptMode> preemptMode;
    double usageFactor = 1;
    bool denyOnLimit = false;
    Limits limits;
};

/// The associations and QOS that slurmdbd would hold, read from a `sacctmgr dump` file, and which of them are enforced.
struct Accounting {
    /// Each account comes before its users and subaccounts.
    std::vector<Association> associations;
    std::vector<Qos> qos;
    bool enforceAssociations = false;
    bool enforceLimits = false;
    bool enforceQos = false;
    /// AccountingStorageTRES, without the resources that are always tracked: for example `gres/gpu`, `license/matlab`.
    Words trackedTres;

    /// An empty `user` finds the account itself.
    [[nodiscard]] const Association* find(std::string_view account, std::string_view user) const;
    [[nodiscard]] bool isCoordinator(std::string_view user, std::string_view account) const;
    [[nodiscard]] const Qos* findQos(std::string_view name) const;
};

/// The weight of one unit of a trackable resource. The unit of memory is the megabyte.
struct TresWeight {
    std::string name;
    double weight = 0;
};

struct PriorityConfig {
    bool multifactor = false;
    int ageWeight = 0;
    int fairShareWeight = 0;
    int jobSizeWeight = 0;
    int partitionWeight = 0;
    int qosWeight = 0;
    std::vector<TresWeight> tresWeights;
    Seconds maxAge = std::chrono::days(7);
    /// 0 for no decay.
    Seconds decayHalfLife = std::chrono::days(7);
    Seconds calculationPeriod{300};
    bool favorSmall = false;
    /// PriorityFlags=MAX_TRES.
    bool billsLargestTres = false;
    /// False with PriorityFlags=NO_FAIR_TREE.
    bool fairTree = true;
};

/// The fair-share usage of a user's finished runs in one account, in billing TRES times seconds, decayed up to `asOf`.
struct Usage {
    std::string account;
    std::string user;
    double amount = 0;
    Time asOf;
};

/// Returns what is left of `amount` after it has decayed for `age`.
double decayed(double amount, Seconds age, Seconds halfLife);

/// Returns the usage from a constant `rate` over the last `length` seconds, with its older part decayed.
double accrued(double rate, Seconds length, Seconds halfLife);

} // namespace toroid
