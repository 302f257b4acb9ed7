// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/accounting_keys.h"

#include "cluster/accounting_values.h"
#include "slurmtext/key_value.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace accountingValues {
namespace {

template <auto Member>
constexpr bool isGroupMember()
{
    const auto is = [](auto other) {
        if constexpr (std::same_as<decltype(Member), decltype(other)>)
            return Member == other;
        else
            return false;
    };
    return is(&Limits::group) || is(&Limits::groupTresMinutes) || is(&Limits::groupWall);
}

/// Makes the key for the member that `Path` leads to, such as `limits.group.tres`.
template <class Record, class Value, auto... Path>
constexpr AccountingKey<Record> keyFor(std::string_view spellings, std::string_view header, int width)
{
    return {
        {spellings, header, width, Value::content},
        [](const Record& record, ValueSyntax syntax) {
            return Value::format((record.*....*Path), {.isDump = syntax == ValueSyntax::Dump});
        },
        [](Record& record, std::string_view text, ValueSyntax syntax) {
            const bool isDump = syntax == ValueSyntax::Dump;
            constexpr bool isGroupLimit = (isGroupMember<Path>() || ...);
            return Value::parse(
                (record.*....*Path), text,
                {.isDump = isDump, .lifts = isDump && std::same_as<Record, Association> && !isGroupLimit});
        },
        [](Record& to, const Record& from) { (to.*....*Path) = (from.*....*Path); },
    };
}

using Cpus = OneTres<OldTres::Cpus>;
using Memory = OneTres<OldTres::Memory>;
using Nodes = OneTres<OldTres::Nodes>;

template <class Record, class Value, auto... Path>
constexpr AccountingKey<Record> limitKey(std::string_view spellings, std::string_view header, int width)
{
    return keyFor<Record, Value, &Record::limits, Path...>(spellings, header, width);
}

// clang-format off
/// The limits that associations and QOS have under the same names.
template <class R>
constexpr auto commonLimitKeys()
{
    return std::array{
        limitKey<R, JobCount, &Limits::group, &UsageLimits::runningJobs>("GrpJ|obs", "GrpJobs", 7),
        limitKey<R, JobCount, &Limits::group, &UsageLimits::accruingJobs>("GrpJobsA|ccrue", "GrpJobsAccrue", 13),
        limitKey<R, JobCount, &Limits::group, &UsageLimits::submittedJobs>("GrpS|ubmitJobs", "GrpSubmit", 9),
        limitKey<R, TresLimits, &Limits::group, &UsageLimits::tres>("GrpTRES", "GrpTRES", 13),
        limitKey<R, TresLimits, &Limits::groupTresMinutes>("GrpTRESM|ins", "GrpTRESMins", 13),
        limitKey<R, TresLimits, &Limits::group, &UsageLimits::tresRunMinutes>("GrpTRESR|unMins", "GrpTRESRunMins", 13),
        limitKey<R, WallTime, &Limits::groupWall>("GrpW|all", "GrpWall", 11),
        limitKey<R, TresLimits, &Limits::tresPerJob>("MaxTRES|PerJob MaxTRESPJ", "MaxTRES", 13),
        limitKey<R, TresLimits, &Limits::tresPerNode>("MaxTRESPerN|ode MaxTRESPN", "MaxTRESPerNode", 14),
        limitKey<R, TresLimits, &Limits::perUser, &UsageLimits::tres>("MaxTRESPerU|ser MaxTRESPU", "MaxTRESPU", 13),
        limitKey<R, TresLimits, &Limits::tresMinutesPerJob>("MaxTRESM|insPerJob MaxTRESMinsPJ", "MaxTRESMins", 13),
        limitKey<R, WallTime, &Limits::wallPerJob>("MaxW|allDurationPerJob", "MaxWall", 11),
        limitKey<R, JobCount, &Limits::minPriorityToPlan>("MinP|rioThreshold", "MinPrioThres", 12),
        limitKey<R, Cpus, &Limits::group, &UsageLimits::tres>("GrpC|PUs", "GrpCPUs", 8),
        limitKey<R, Memory, &Limits::group, &UsageLimits::tres>("GrpM|emory", "GrpMem", 7),
        limitKey<R, Nodes, &Limits::group, &UsageLimits::tres>("GrpN|odes", "GrpNodes", 8),
        limitKey<R, Cpus, &Limits::groupTresMinutes>("GrpCPUM|ins", "GrpCPUMins", 11),
        limitKey<R, Cpus, &Limits::group, &UsageLimits::tresRunMinutes>("GrpCPUR|unMins", "GrpCPURunMins", 13),
        limitKey<R, Cpus, &Limits::tresPerJob>("MaxC|PUsPerJob", "MaxCPUs", 8),
        limitKey<R, Nodes, &Limits::tresPerJob>("MaxN|odesPerJob", "MaxNodes", 8),
        limitKey<R, Cpus, &Limits::tresMinutesPerJob>("MaxCPUM|insPerJob", "MaxCPUMins", 11),
        limitKey<R, Cpus, &Limits::perUser, &UsageLimits::tresRunMinutes>("MaxCPUR|unMinsPerUser MaxCPURunMinsPU", "MaxCPURunMinsPU", 15),
        limitKey<R, Cpus, &Limits::perUser, &UsageLimits::tres>("MaxCPUsPerU|ser MaxCPUsPU", "MaxCPUsPU", 9),
        limitKey<R, Nodes, &Limits::perUser, &UsageLimits::tres>("MaxNodesPerU|ser MaxNodesPU", "MaxNodesPU", 10),
    };
}

constexpr auto ownAssociationKeys()
{
    using A = Association;
    return std::array{
        keyFor<A, Name<KeyContent::AccountName>, &A::parent>("Par|ent ParentN|ame", "ParentName", 10),
        keyFor<A, FreeText, &A::description>("Des|cription", "Descr", 20),
        keyFor<A, FreeText, &A::organization>("O|rganization", "Org", 20),
        keyFor<A, FreeText, &A::comment>("Com|ment", "Comment", 20),
        keyFor<A, Shares, &A::shares>("Fa|irshare Sh|ares", "Share", 9),
        keyFor<A, AssociationPriority, &A::priority>("Pr|iority", "Priority", 10),
        keyFor<A, InheritedQosList, &A::qos>("Q|OS QOSL|evel", "QOS", 20),
        keyFor<A, Name<KeyContent::QosName>, &A::defaultQos>("DefaultQ|OS DefQOS", "Def QOS", 9),
        limitKey<A, JobCount, &Limits::perUser, &UsageLimits::runningJobs>("MaxJ|obs MaxJobsPerUser MaxJobsPU", "MaxJobs", 7),
        limitKey<A, JobCount, &Limits::perUser, &UsageLimits::accruingJobs>("MaxJobsA|ccrue", "MaxJobsAccrue", 13),
        limitKey<A, JobCount, &Limits::perUser, &UsageLimits::submittedJobs>("MaxS|ubmitJobs MaxSubmitJobsPerUser MaxSubmitJobsPU", "MaxSubmit", 9),
        limitKey<A, TresLimits, &Limits::perUser, &UsageLimits::tresRunMinutes>("MaxTRESR|unMins", "MaxTRESRunMins", 15),
    };
}

constexpr auto ownQosKeys()
{
    using Q = Qos;
    return std::array{
        keyFor<Q, FreeText, &Q::description>("D|escription", "Descr", 20),
        keyFor<Q, QosPriority, &Q::priority>("Pri|ority", "Priority", 10),
        AccountingKey<Q>{{"Fl|ags", "Flags", 40, KeyContent::Keywords}, formatFlags, parseFlags,
                         [](Q& to, const Q& from) { to.flags = from.flags; to.denyOnLimit = from.denyOnLimit; }},
        keyFor<Q, QosList, &Q::preempts>("Pre|empt", "Preempt", 10),
        AccountingKey<Q>{{"PreemptM|ode", "PreemptMode", 11, KeyContent::Keyword}, formatPreemption, parsePreemption,
                         [](Q& to, const Q& from) { to.preemptMode = from.preemptMode; to.preemptsWithin = from.preemptsWithin; }},
        keyFor<Q, ExemptTime, &Q::preemptExemptTime>("PreemptE|xemptTime", "PreemptExemptTime", 19),
        keyFor<Q, GraceTime, &Q::graceTime>("Gra|ceTime", "GraceTime", 10),
        keyFor<Q, UsageFactor, &Q::usageFactor>("UsageF|actor", "UsageFactor", 11),
        keyFor<Q, Factor, &Q::usageThreshold>("UsageT|hreshold", "UsageThres", 10),
        keyFor<Q, Factor, &Q::limitFactor>("LimitF|actor", "LimitFactor", 11),
        limitKey<Q, JobCount, &Limits::perUser, &UsageLimits::runningJobs>("MaxJ|obsPerUser MaxJobsPU", "MaxJobsPU", 9),
        limitKey<Q, JobCount, &Limits::perAccount, &UsageLimits::runningJobs>("MaxJobsPerA|ccount MaxJobsPerAcct MaxJobsPA", "MaxJobsPA", 9),
        limitKey<Q, JobCount, &Limits::perUser, &UsageLimits::accruingJobs>("MaxJobsA|ccruePerUser MaxJobsAccruePU", "MaxJobsAccruePU", 15),
        limitKey<Q, JobCount, &Limits::perAccount, &UsageLimits::accruingJobs>("MaxJobsAccruePerA|ccount MaxJobsAccruePerAcct MaxJobsAccruePA", "MaxJobsAccruePA", 15),
        limitKey<Q, JobCount, &Limits::perUser, &UsageLimits::submittedJobs>("MaxS|ubmitJobsPerUser MaxSubmitJobsPU MaxSubmitPU", "MaxSubmitPU", 11),
        limitKey<Q, JobCount, &Limits::perAccount, &UsageLimits::submittedJobs>("MaxSubmitJobsPerA|ccount MaxSubmitJobsPerAcct MaxSubmitJobsPA MaxSubmitPA", "MaxSubmitPA", 11),
        limitKey<Q, TresLimits, &Limits::perAccount, &UsageLimits::tres>("MaxTRESPerA|ccount MaxTRESPerAcct MaxTRESPA", "MaxTRESPA", 13),
        limitKey<Q, TresLimits, &Limits::perUser, &UsageLimits::tresRunMinutes>("MaxTRESR|unMinsPerUser MaxTRESRunMinsPU", "MaxTRESRunMinsPU", 22),
        limitKey<Q, TresLimits, &Limits::perAccount, &UsageLimits::tresRunMinutes>("MaxTRESRunMinsPerA|ccount MaxTRESRunMinsPerAcct MaxTRESRunMinsPA", "MaxTRESRunMinsPA", 22),
        limitKey<Q, TresLimits, &Limits::minTresPerJob>("MinT|RESPerJob", "MinTRES", 13),
        limitKey<Q, Cpus, &Limits::minTresPerJob>("MinC|PUsPerJob", "MinCPUs", 8),
    };
}

constexpr std::array userKeys{
    keyFor<AccountingUser, Name<KeyContent::AccountName>, &AccountingUser::defaultAccount>("DefaultA|ccount", "Def Acct", 10),
    keyFor<AccountingUser, Level, &AccountingUser::adminLevel>("Ad|minLevel", "Admin", 9),
};
// clang-format on

template <class Record, std::size_t Size>
constexpr auto withCommonLimitKeys(const std::array<AccountingKey<Record>, Size>& own)
{
    constexpr auto common = commonLimitKeys<Record>();
    std::array<AccountingKey<Record>, Size + common.size()> keys{};
    std::ranges::copy(common, std::ranges::copy(own, keys.begin()).out);
    return keys;
}

constexpr auto associationKeys = withCommonLimitKeys(ownAssociationKeys());
constexpr auto qosKeys = withCommonLimitKeys(ownQosKeys());

} // namespace
} // namespace accountingValues

template <>
std::span<const AccountingKey<Association>> accountingKeys()
{
    return accountingValues::associationKeys;
}

template <>
std::span<const AccountingKey<Qos>> accountingKeys()
{
    return accountingValues::qosKeys;
}

template <>
std::span<const AccountingKey<AccountingUser>> accountingKeys()
{
    return accountingValues::userKeys;
}

std::string AccountingKeyInfo::name() const
{
    std::string first(spellings.substr(0, spellings.find(' ')));
    std::erase(first, '|');
    return first;
}

bool matchesSpelling(std::string_view word, std::string_view spellings, bool mayAbbreviate)
{
    while (!spellings.empty()) {
        const auto spelling = spellings.substr(0, spellings.find(' '));
        spellings.remove_prefix(std::min(spelling.size() + 1, spellings.size()));
        const auto required = spelling.substr(0, spelling.find('|'));
        if (!equalsIgnoringCase(word.substr(0, required.size()), required))
            continue;
        const auto optional = spelling.substr(std::min(required.size() + 1, spelling.size()));
        const auto rest = word.substr(required.size());
        if (equalsIgnoringCase(rest, mayAbbreviate ? optional.substr(0, rest.size()) : optional))
            return true;
    }
    return false;
}

KeyContent contentOfAccountingKey(std::string_view name)
{
    const AccountingKeyInfo* key = findAccountingKey<AccountingUser>(name);
    if (key == nullptr)
        key = findAccountingKey<Association>(name);
    if (key == nullptr)
        key = findAccountingKey<Qos>(name);
    return key != nullptr ? key->content : KeyContent::FreeText;
}

bool isKeyOfAccountsOnly(const AccountingKeyInfo& key)
{
    return contains({"Parent", "Description", "Organization"}, key.name());
}

Result<AccountingSetting> settingFor(const AccountingKeyInfo& key, char sign, std::string_view value)
{
    const bool isList = key.content == KeyContent::QosNames || key.content == KeyContent::Keywords;
    if (sign == 0)
        return AccountingSetting{key.name(), std::string(value)};
    if (!isList && key.content != KeyContent::Tres)
        return fail("{} takes no {}=", key.name(), sign);
    Words items;
    for (const auto& item : splitKeyValueList(value))
        items.push_back(isList ? sign + std::string(item.key) : fmt::format("{}{}={}", item.key, sign, item.value));
    if (items.empty())
        return fail("{}{}= needs a value", key.name(), sign);
    return AccountingSetting{key.name(), joined(items, ",")};
}

char takeSign(std::string_view& key)
{
    if (!key.ends_with('+') && !key.ends_with('-'))
        return 0;
    const char sign = key.back();
    key.remove_suffix(1);
    return sign;
}

Words knownTresNames(const Accounting& accounting)
{
    Words names{"cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages"};
    for (const auto& name : accounting.trackedTres) {
        if (!contains(names, name))
            names.push_back(name);
    }
    return names;
}

} // namespace toroid
