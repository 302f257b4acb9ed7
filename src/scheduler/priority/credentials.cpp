// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/credentials.h"

namespace toroid {
namespace {

/// Every accounting database has this QOS, even if its dump doesn't list it.
constexpr std::string_view normalQos = "normal";

using UserAssociations = std::span<const Association* const>;

const Association* associationFor(const JobRequest& request, UserAssociations associations)
{
    const Association* found = nullptr;
    for (const auto* candidate : associations) {
        if (request.account.empty() ? found == nullptr || candidate->isDefaultAccount
                                    : found == nullptr && candidate->account == request.account)
            found = candidate;
    }
    return found;
}

Error noAssociation(const JobRequest& request, UserAssociations associations)
{
    Words accounts;
    for (const auto* candidate : associations)
        accounts.push_back(candidate->account);
    const auto cause = accounts.empty() ? fmt::format("no account has the user {}", request.user)
                                        : fmt::format("{} is not in account {}; choose from {}", request.user,
                                                      request.account, joined(accounts, ", "));
    return {"Invalid account or account/partition combination specified", cause};
}

std::string defaultQosOf(const Association* association)
{
    if (association != nullptr && !association->defaultQos.empty())
        return association->defaultQos;
    return association != nullptr && association->qos.size() == 1 ? association->qos.front() : std::string(normalQos);
}

Result<> checkQos(const Credentials& credentials, const Association* association, const Accounting& accounting)
{
    if (credentials.qos != normalQos && accounting.findQos(credentials.qos) == nullptr)
        return failBecause("Invalid qos specification", "there is no QOS {}", credentials.qos);
    if (association == nullptr)
        return {};
    const auto allowed = association->qos.empty() ? Words{defaultQosOf(association)} : association->qos;
    if (!contains(allowed, credentials.qos)) {
        return failBecause("Invalid qos specification", "{} may not use {} in account {}; choose from {}",
                           association->user, credentials.qos, credentials.account, joined(allowed, ", "));
    }
    return {};
}

} // namespace

UserDirectory::UserDirectory(const Accounting& accounting)
    : m_accounting(accounting)
{
    for (const auto& association : accounting.associations)
        m_associationsByUser[association.user].push_back(&association);
}

Result<Credentials> UserDirectory::credentialsFor(const JobRequest& request) const
{
    const auto& accounting = m_accounting;
    if (accounting.associations.empty() && accounting.qos.empty())
        return Credentials{request.account, request.qos};

    const auto user = m_associationsByUser.find(request.user);
    const auto associations = user != m_associationsByUser.end() ? UserAssociations(user->second) : UserAssociations();
    const auto* association = associationFor(request, associations);
    // Like the normal QOS, root's association with the root account always exists.
    const bool isRootInRootAccount = request.user == "root" && (request.account.empty() || request.account == "root");
    if (association == nullptr && accounting.enforceAssociations && !isRootInRootAccount)
        return tl::unexpected(noAssociation(request, associations));

    Credentials credentials{request.account, request.qos.empty() ? defaultQosOf(association) : request.qos};
    if (association != nullptr || isRootInRootAccount)
        credentials.account = association != nullptr ? association->account : "root";
    if (accounting.enforceQos)
        TRY(checkQos(credentials, association, accounting));
    return credentials;
}

} // namespace toroid
