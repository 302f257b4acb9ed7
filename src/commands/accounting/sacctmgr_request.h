// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

enum class SacctmgrEntity : std::uint8_t { Account, Association, Cluster, Coordinator, Event, Qos, Tres, User };

std::optional<SacctmgrEntity> findSacctmgrEntity(std::string_view word);
Words sacctmgrEntityNames();

/// A word of sacctmgr or sreport: `Key=value`, `Key+=value` or a bare word. Quotes around the value are dropped.
struct AccountingWord {
    explicit AccountingWord(std::string_view word);

    /// Tests the key against spellings such as `Acc|ounts Acct`.
    [[nodiscard]] bool is(std::string_view spellings) const;
    [[nodiscard]] bool isFlag(std::string_view spellings) const { return !hasValue && is(spellings); }
    [[nodiscard]] bool isKey(std::string_view spellings) const { return hasValue && is(spellings); }
    /// The items of the value, or of a bare word, in lower case.
    [[nodiscard]] Words names() const;

    std::string_view text;
    std::string_view key;
    std::string_view value;
    char sign = 0;
    bool hasValue = false;
};

/// Reads the names, conditions and settings that sacctmgr's verbs share.
class SacctmgrRequest {
public:
    SacctmgrRequest(SacctmgrEntity entity, const ClusterConfig& config);

    /// Reads a name, or a word of `where`.
    Result<> readCondition(const AccountingWord& word);
    /// Reads a word of `set`.
    Result<> readSetting(const AccountingWord& word);
    /// Returns false if the word isn't a name, or a key for names such as `Account=`.
    bool readNames(const AccountingWord& word);

    AccountingEdit edit;
    /// True if `Cluster=` names only other clusters.
    bool isForOtherCluster = false;
    bool hasCondition = false;

private:
    [[nodiscard]] Result<AccountingSetting> settingOf(const AccountingWord& word, bool isCondition) const;
    void addUsers(const AccountingWord& word);

    SacctmgrEntity m_entity;
    const ClusterConfig& m_config;
};

// The verbs. Each gets the words after the verb.
Result<> sacctmgrAdd(Invocation& invocation, const Options& options, Arguments words);
Result<> sacctmgrModify(Invocation& invocation, const Options& options, Arguments words);
Result<> sacctmgrDelete(Invocation& invocation, const Options& options, Arguments words);
Result<> sacctmgrShow(Invocation& invocation, const Options& options, Arguments words);
Result<> sacctmgrShowEvents(Invocation& invocation, const Options& options, Arguments words);
Result<> sacctmgrDump(Invocation& invocation, const Options& options, Arguments words);
Result<> sacctmgrLoad(Invocation& invocation, const Options& options, Arguments words);

/// Executes the command if `-i` confirms it, and prints `report` unless `-Q` is given.
Result<> commitAccountingChange(Invocation& invocation, const Options& options, ChangeAccounting command,
                                const std::string& report);

} // namespace toroid
