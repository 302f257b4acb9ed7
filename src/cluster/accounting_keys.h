// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"

namespace toroid {

/// Where a value is written. In a dump, times are bare numbers, and -1 takes an inherited limit away.
enum class ValueSyntax : std::uint8_t { CommandLine, Dump };

enum class KeyContent : std::uint8_t {
    Number,
    Keyword,
    Keywords,
    QosName,
    QosNames,
    AccountName,
    FreeText,
    Tres,
    /// A key from before Slurm had TRES, such as GrpCPUs. It stands for one item of another key.
    OneTres,
};

/// How sacctmgr names and shows a setting.
struct AccountingKeyInfo {
    /// Separated by blanks. The first is the one that dumps and the journal have. A `|` marks the shortest
    /// abbreviation.
    std::string_view spellings;
    std::string_view header;
    /// Negative for a column that is aligned left.
    int width = 0;
    KeyContent content = KeyContent::Number;

    [[nodiscard]] std::string name() const;
};

/// One setting of an Association, a Qos or an AccountingUser.
template <class Record>
struct AccountingKey : AccountingKeyInfo {
    /// Returns no text for a value that isn't set.
    std::string (*format)(const Record&, ValueSyntax) = nullptr;
    Result<> (*parse)(Record&, std::string_view value, ValueSyntax) = nullptr;
    void (*copy)(Record& to, const Record& from) = nullptr;
};

/// All keys of a kind of record, in the order of a dump.
template <class Record>
std::span<const AccountingKey<Record>> accountingKeys();
template <>
std::span<const AccountingKey<Association>> accountingKeys();
template <>
std::span<const AccountingKey<Qos>> accountingKeys();
template <>
std::span<const AccountingKey<AccountingUser>> accountingKeys();

/// Tests a word against spellings such as `Fa|irshare Sh|ares`, ignoring case.
bool matchesSpelling(std::string_view word, std::string_view spellings, bool mayAbbreviate = true);

/// Finds a key by any spelling or abbreviation. May be null.
template <class Record>
const AccountingKey<Record>* findAccountingKey(std::string_view word)
{
    for (const bool mayAbbreviate : {false, true}) {
        for (const auto& key : accountingKeys<Record>()) {
            if (matchesSpelling(word, key.spellings, mayAbbreviate))
                return &key;
        }
    }
    return nullptr;
}

/// An unknown key counts as free text.
KeyContent contentOfAccountingKey(std::string_view name);

/// Whether only an account's association has this setting, and no user's.
bool isKeyOfAccountsOnly(const AccountingKeyInfo& key);

/// Gives a setting its key's full name, and moves the `sign` of `+=` or `-=` into its value. `sign` is 0 for `=`.
Result<AccountingSetting> settingFor(const AccountingKeyInfo& key, char sign, std::string_view value);

/// Removes the `+` or `-` from the end of a key, and returns it. Returns 0 if there is none.
char takeSign(std::string_view& key);

/// The names that `sacctmgr show tres` lists, in the order of their ids.
Words knownTresNames(const Accounting& accounting);

} // namespace toroid
