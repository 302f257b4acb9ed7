// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/account_rows.h"

#include "cluster/accounting_keys.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

using Keys = std::span<const std::string_view>;

/// Returns the columns that identify a row, and then every setting that affects a job. sacctmgr has the same name for a
/// setting's column and for its key in a dump.
template <class Record>
Keys columnsOf(const Words& identifying)
{
    static const auto names = [&] {
        auto all = identifying;
        for (const auto& key : accountingKeys<Record>()) {
            if (key.content != KeyContent::OneTres && key.content != KeyContent::FreeText && key.name() != "Parent")
                all.push_back(key.name());
        }
        return all;
    }();
    static const std::vector<std::string_view> views(names.begin(), names.end());
    return views;
}

Keys qosKeys()
{
    return columnsOf<Qos>({"Name"});
}

Keys associationKeys()
{
    return columnsOf<Association>({"Account", "User", "ParentName", "Partition"});
}

/// The index of the first of `associationKeys` that a dump writes as `Key=value`. Account, User and ParentName follow
/// from a line's name and from the `Parent` line above it.
constexpr std::size_t firstAssociationSetting = 3;
constexpr auto userKeys = std::to_array<std::string_view>({"User", "DefaultAccount", "Coordinator"});
constexpr auto sshareKeys = std::to_array<std::string_view>({"Account", "User", "RawUsage"});

std::string columnList(Keys keys)
{
    return joined(Words(keys.begin(), keys.end()), ",");
}

/// Parses the output of sacctmgr or sshare. Only administrators choose the names in it, so it is safe to split at lines
/// and `|`. A row with the wrong number of columns is left out.
std::vector<Fields> parseAccountingRows(std::string_view text, Keys keys)
{
    std::vector<Fields> rows;
    for (const auto line : splitLines(text)) {
        auto row = parseRows(line, "|", keys).value_or(std::vector<Fields>());
        std::ranges::move(row, std::back_inserter(rows));
    }
    return rows;
}

std::string dumpLine(std::string_view title, std::string_view name, const Fields& row, std::size_t firstSetting)
{
    auto line = fmt::format("{} - '{}'", title, name);
    for (const auto& [key, value] : std::span(row.items).subspan(firstSetting))
        line += value.empty() ? "" : fmt::format(":{}='{}'", key, value);
    return line + '\n';
}

/// Adds each user's own settings to the user's associations, which is where a dump has them.
void addUserSettings(const std::vector<Fields>& users, std::vector<Fields>& associations)
{
    std::map<std::string_view, const Fields*> usersByName;
    for (const auto& user : users)
        usersByName.emplace(user.raw("User"), &user);
    for (auto& association : associations) {
        if (const auto found = usersByName.find(association.raw("User")); found != usersByName.end())
            std::ranges::copy(std::span(found->second->items).subspan(1), std::back_inserter(association.items));
    }
}

/// sacctmgr shows inherited values too. Leaving them out lets a change of an account in a twin reach its members.
void dropInheritedValues(std::vector<Fields>& associations)
{
    std::map<std::string, Fields, std::less<>> accounts;
    for (const auto& row : associations) {
        if (row.raw("User").empty())
            accounts.emplace(row.raw("Account"), row);
    }
    for (auto& row : associations) {
        const auto parent = accounts.find(row.raw(row.raw("User").empty() ? "ParentName" : "Account"));
        if (parent == accounts.end())
            continue;
        for (auto& [key, value] : std::span(row.items).subspan(firstAssociationSetting + 1)) {
            if (!key.starts_with("Grp") && key != "Fairshare" && value == parent->second.raw(key))
                value = {};
        }
    }
}

/// The associations by the name of the account that they are directly below.
using Children = std::multimap<std::string_view, const Fields*>;

/// Writes the associations below an account, parents first, and removes them from `children`.
void writeChildAssociations(std::string_view account, Children& children, std::string& text)
{
    std::vector<const Fields*> rows;
    for (auto child = children.lower_bound(account); child != children.end() && child->first == account;
         child = children.erase(child))
        rows.push_back(child->second);
    text += rows.empty() ? "" : fmt::format("Parent - '{}'\n", account);
    for (const auto* row : rows)
        text += row->raw("User").empty() ? dumpLine("Account", row->raw("Account"), *row, firstAssociationSetting)
                                         : dumpLine("User", row->raw("User"), *row, firstAssociationSetting);
    for (const auto* row : rows) {
        if (row->raw("User").empty())
            writeChildAssociations(row->raw("Account"), children, text);
    }
}

} // namespace

Words qosCommand()
{
    return {"sacctmgr", "--noheader", "--parsable", "show", "qos", "format=" + columnList(qosKeys())};
}

Words associationsCommand(const std::string& cluster)
{
    return {"sacctmgr",
            "--noheader",
            "--parsable",
            "show",
            "associations",
            "cluster=" + cluster,
            "format=" + columnList(associationKeys())};
}

Words usersCommand()
{
    return {"sacctmgr", "--noheader", "--parsable", "show", "users", "withcoord", "format=" + columnList(userKeys)};
}

std::string accountsFileOf(std::string_view qos, std::string_view associations, std::string_view users)
{
    std::string text;
    for (const auto& row : parseAccountingRows(qos, qosKeys()))
        text += dumpLine("QOS", row.raw("Name"), row, /*firstSetting=*/1);

    auto rows = parseAccountingRows(associations, associationKeys());
    dropInheritedValues(rows);
    addUserSettings(parseAccountingRows(users, userKeys), rows);
    Children children;
    for (const auto& row : rows) {
        const auto parent = row.raw(row.raw("User").empty() ? "ParentName" : "Account");
        if (parent.empty())
            text += dumpLine("Cluster", "cluster", row, firstAssociationSetting);
        else
            children.emplace(parent, &row);
    }
    writeChildAssociations("root", children, text);
    // With PrivateData, users see their own associations but not the accounts above them. Those accounts are put
    // directly below root.
    while (!children.empty()) {
        text += fmt::format("Parent - 'root'\nAccount - '{}'\n", children.begin()->first);
        writeChildAssociations(children.begin()->first, children, text);
    }
    return rows.empty() ? "" : text;
}

Words sshareCommand()
{
    return {"sshare", "--all", "--noheader", "--parsable", "--format=" + columnList(sshareKeys)};
}

std::vector<Usage> parseSshare(std::string_view text, Time now)
{
    std::vector<Usage> usage;
    for (const auto& row : parseAccountingRows(text, sshareKeys)) {
        if (const auto amount = row.number("RawUsage").value_or(0); amount > 0 && !row.raw("User").empty())
            usage.push_back({row.text("Account"), row.text("User"), static_cast<double>(amount), now});
    }
    return usage;
}

} // namespace toroid
