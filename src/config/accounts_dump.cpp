// SPDX-License-Identifier: GPL-3.0-only
#include "config/accounts_dump.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "config/dump_lines.h"

#include <algorithm>
#include <iterator>
#include <map>

namespace toroid {
namespace {

template <class Record>
std::string dumpSettingsOf(const Record& record)
{
    std::string text;
    for (const auto& key : accountingKeys<Record>()) {
        const auto value = key.format(record, ValueSyntax::Dump);
        if (value.empty() || key.content == KeyContent::OneTres || key.name() == "Parent")
            continue;
        const bool isBare = key.content == KeyContent::Number || key.content == KeyContent::Tres;
        const auto* quote = value.find('\'') != std::string::npos            ? "\""
                            : isBare && value.find(':') == std::string::npos ? ""
                                                                             : "'";
        text += fmt::format(":{}={}{}{}", key.name(), quote, value, quote);
    }
    return text;
}

} // namespace

std::string formatAccountsDump(const AccountRecords& records, std::string_view cluster)
{
    std::string text;
    for (const auto& qos : records.qos)
        text += fmt::format("QOS - '{}'{}\n", qos.name, dumpSettingsOf(qos));
    std::map<std::string, Words> coordinated;
    std::map<std::string, std::vector<const Association*>> members;
    for (const auto& association : records.associations) {
        members[accountAbove(association)].push_back(&association);
        for (const auto& user : association.coordinators)
            coordinated[user].push_back(association.account);
    }
    for (auto account : records.associations) {
        if (!account.user.empty())
            continue;
        if (account.parent.empty()) {
            // Slurm's Cluster line takes neither.
            account.description = account.organization = "";
            text += fmt::format("Cluster - '{}'{}\n", cluster, dumpSettingsOf(account));
        }
        text += members.contains(account.account) ? fmt::format("Parent - '{}'\n", account.account) : "";
        for (const auto* member : members[account.account]) {
            const auto* user = records.findUser(member->user);
            if (user == nullptr) {
                text += fmt::format("Account - '{}'{}\n", member->account, dumpSettingsOf(*member));
                continue;
            }
            const auto& accounts = coordinated[user->name];
            text += fmt::format("User - '{}'{}{}{}{}\n", user->name,
                                member->partition.empty() ? "" : fmt::format(":Partition='{}'", member->partition),
                                dumpSettingsOf(*user),
                                accounts.empty() ? "" : fmt::format(":Coordinator='{}'", joined(accounts, ",")),
                                dumpSettingsOf(*member));
        }
    }
    return text;
}

std::vector<AccountingEdit> editsOfDump(const ConfigFile& file, Diagnostics& diagnostics)
{
    using enum AccountingEdit::Entity;
    std::vector<AccountingEdit> edits;
    // These come last, because they may name accounts further down.
    std::vector<AccountingEdit> coordinators;
    std::string parent = rootAccountName;
    for (const auto& line : readDumpLines(file, diagnostics)) {
        const auto& name = line.settings.front().value;
        if (line.beginsWith("Parent"))
            parent = lowered(name);
        if (line.beginsWith("Parent") || !diagnostics.reportIfFailed(line.where, checkDumpTitle(line)))
            continue;
        AccountingEdit edit{.action = AccountingEdit::Action::Load, .settings = readDumpSettings(line, diagnostics)};
        if (line.beginsWith("QOS")) {
            edit.entity = Qos;
            edit.where.qos = {lowered(name)};
        } else if (line.beginsWith("User")) {
            const auto* partition = line.find("Partition");
            edit.entity = User;
            edit.where = {{parent}, {name}, {partition != nullptr ? partition->value : ""}};
        } else if (line.beginsWith("Account")) {
            edit.where.accounts = {lowered(name)};
            edit.settings.push_back({"Parent", parent});
        } else {
            edit.where.accounts = {rootAccountName};
        }
        if (auto accounts = coordinatedAccountsOf(line); !accounts.empty())
            coordinators.push_back({edit.action, Coordinator, {std::move(accounts), {name}}});
        edits.push_back(std::move(edit));
    }
    std::ranges::move(coordinators, std::back_inserter(edits));
    return edits;
}

} // namespace toroid
