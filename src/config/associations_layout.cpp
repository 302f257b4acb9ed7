// SPDX-License-Identifier: GPL-3.0-only
#include "config/associations_layout.h"

#include "config/accounts_file.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

constexpr std::string_view roleKey = "Role";
/// The Account::order of an account that a user's DefaultAccount names. It is the lowest, so that account is chosen.
constexpr int explicitDefaultOrder = -1;

/// Turns the layout's accounts and users into the lines that an accounts file would have for them.
class AssociationLines {
public:
    AssociationLines(const LayoutFile& file, Diagnostics& diagnostics)
        : m_file(file)
        , m_layout(file.layout)
        , m_diagnostics(diagnostics)
    {
        for (int key = 0; key < std::ssize(m_layout.keys()); ++key) {
            if (isAssociationKey(m_layout.keys()[key].name))
                m_settingKeys.push_back(key);
        }
    }

    std::vector<ConfigLine> lines()
    {
        addMembers({"root"}, m_layout.roots());
        for (auto& line : m_lines) {
            if (line.beginsWith("User"))
                line.settings.push_back({"DefaultAccount", m_defaultAccounts.at(line.settings.front().value).name});
        }
        return std::move(m_lines);
    }

private:
    struct Account {
        std::string name;
        /// The account's place in the file. Of a user's accounts, the one with the lowest order is their default.
        int order = 0;
    };

    void addMembers(const Account& account, const std::vector<int>& entities)
    {
        const auto isMember = [this](int entity) {
            return m_file.hasType(entity, "account") || m_file.hasType(entity, "user");
        };
        for (const int member : m_file.nearestEntities(entities, isMember)) {
            if (m_file.hasType(member, "user"))
                addUser(member, account);
            else
                addAccount(member, account);
        }
    }

    void addAccount(int entity, const Account& parent)
    {
        const Account account{lowered(m_file.nameOf(entity)), m_file.lines[entity].order};
        if (const auto [earlier, isNew] = m_parents.emplace(entity, parent.name); !isNew) {
            m_diagnostics.error(m_file.lines[entity].where,
                                fmt::format("account {} is in both {} and {}; keep it in one", excerpt(account.name),
                                            excerpt(earlier->second), excerpt(parent.name)));
            return;
        }
        const bool isRoot = account.name == "root" && parent.name == "root";
        addLine(entity, parent, {isRoot ? "Cluster" : "Account", account.name});
        // The Cluster line holds the root's settings, which the others inherit, so it and its Parent line move to the
        // front.
        if (isRoot)
            std::ranges::rotate(m_lines, m_lines.end() - 2);
        addMembers(account, m_layout.entities()[entity].children);
    }

    void addUser(int entity, const Account& account)
    {
        // `ann@physics` is ann in physics alone, so that her settings can differ between her accounts.
        auto name = m_file.nameOf(entity);
        if (const auto suffix = '@' + account.name; name.size() > suffix.size() && lowered(name).ends_with(suffix))
            name.resize(name.size() - suffix.size());
        auto& line = addLine(entity, account, {"User", name});

        const auto* explicitDefault = line.find("DefaultAccount");
        const auto candidate =
            explicitDefault != nullptr ? Account{explicitDefault->value, explicitDefaultOrder} : account;
        if (auto& userDefault = m_defaultAccounts.try_emplace(name, candidate).first->second;
            candidate.order < userDefault.order)
            userDefault = candidate;

        const auto key = m_layout.findKey(roleKey);
        if (const auto* role = key ? m_layout.get(entity, *key) : nullptr;
            role != nullptr && equalsIgnoringCase(formatValue(*role), "coordinator"))
            line.settings.push_back({"Coordinator", account.name});
    }

    ConfigLine& addLine(int entity, const Account& parent, Setting lineKind)
    {
        const auto& where = m_file.lines[entity].where;
        m_lines.push_back({where, {{"Parent", parent.name}}});
        auto& line = m_lines.emplace_back(ConfigLine{where, {std::move(lineKind)}});
        for (const int key : m_settingKeys) {
            if (const auto* value = m_layout.get(entity, key))
                line.settings.push_back({m_layout.keys()[key].name, formatValue(*value)});
        }
        return line;
    }

    const LayoutFile& m_file;
    const Layout& m_layout;
    Diagnostics& m_diagnostics;
    std::vector<int> m_settingKeys;
    std::vector<ConfigLine> m_lines;
    /// The parent of each account that has been added, by its entity.
    std::map<int, std::string> m_parents;
    /// The default account of each user.
    std::map<std::string, Account> m_defaultAccounts;
};

/// A leaf that is neither an account nor a user is probably a user whose type is missing or misspelt.
void warnOfUnusedLeaves(const LayoutFile& file, Diagnostics& diagnostics)
{
    const auto isUserOrLeaf = [&](int entity) {
        return file.hasType(entity, "user") || file.layout.entities()[entity].children.empty();
    };
    auto leaves = file.nearestEntities(file.layout.roots(), isUserOrLeaf);
    std::erase_if(leaves, [&](int entity) { return file.hasType(entity, "user") || file.hasType(entity, "account"); });
    if (leaves.empty())
        return;
    Words names;
    for (const int entity : leaves)
        names.push_back(file.nameOf(entity));
    diagnostics.warning(
        file.lines[leaves.front()].where,
        fmt::format("the accounts leave out {}; give each Type=user or Type=account", excerpt(foldHosts(names))));
}

} // namespace

void readAssociationsLayout(const LayoutFile& file, ClusterConfig& config, Diagnostics& diagnostics)
{
    warnOfUnusedLeaves(file, diagnostics);
    const auto lines = AssociationLines(file, diagnostics).lines();
    if (lines.empty())
        return;
    readAccountLines(lines, config.accounting, diagnostics);
    markReadOnlyKeys(config, file.layout.name(),
                     [](const std::string& key) { return isAssociationKey(key) || equalsIgnoringCase(key, roleKey); });
}

} // namespace toroid
