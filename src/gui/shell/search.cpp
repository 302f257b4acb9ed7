// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/search.h"

#include "gui/session/wording.h"

namespace toroid {
namespace {

constexpr int maxHitsPerKind = 5;

} // namespace

std::set<std::string> knownUsers(const ClusterState& state)
{
    std::set<std::string> users;
    for (const auto* job : state.jobs.all())
        users.insert(job->request->user);
    for (const auto& association : state.config->accounting.associations)
        users.insert(association.user);
    return users;
}

std::vector<SearchHit> SearchHit::find(const QString& text, const ClusterState& state)
{
    const auto query = text.trimmed();
    if (query.isEmpty())
        return {};
    std::vector<SearchHit> exactHits;
    std::vector<SearchHit> partialHits;
    std::map<Kind, int> counts;
    const auto addIfMatches = [&](Kind kind, const std::string& name, const auto& describe,
                                  const std::string& otherSearchedText = {}) {
        if (toQString(name).compare(query, Qt::CaseInsensitive) == 0) {
            exactHits.push_back({kind, name, describe()});
        } else if (counts[kind] < maxHitsPerKind
                   && toQString(name + '\n' + otherSearchedText).contains(query, Qt::CaseInsensitive)) {
            ++counts[kind];
            partialHits.push_back({kind, name, describe()});
        }
    };

    for (const auto& user : knownUsers(state))
        addIfMatches(Kind::User, user, [&] { return tr("User %1").arg(toQString(user)); });
    for (const auto& partition : state.partitions)
        addIfMatches(Kind::Partition, partition.name,
                     [&] { return tr("Partition %1").arg(toQString(partition.name)); });
    for (const auto& reservation : state.reservations)
        addIfMatches(Kind::Reservation, reservation.name,
                     [&] { return tr("Reservation %1").arg(toQString(reservation.name)); });
    for (const auto& frontEnd : state.config->frontEnds)
        addIfMatches(Kind::FrontEnd, frontEnd, [&] { return tr("Front end %1").arg(toQString(frontEnd)); });
    for (const auto* job : state.jobs.all()) {
        const auto describe = [&] {
            return tr("Job %1  %2 (%3)")
                .arg(toQString(job->label()), toQString(job->request->name), Wording::state(job->state));
        };
        addIfMatches(Kind::Job, job->label(), describe, job->request->name);
    }
    const auto& nodes = state.config->nodes;
    for (int node = 0; node < nodes.count(); ++node) {
        addIfMatches(Kind::Nodes, nodes[node].name, [&] {
            return tr("Node %1 (%2)").arg(toQString(nodes[node].name), Wording::state(state.stateOf(node)));
        });
    }

    const auto word = query.toStdString();
    if (const auto list = nodes.parse(word); list && list->count() > 1)
        exactHits.push_back({Kind::Nodes, word, tr("Nodes %1").arg(toQString(nodes.format(*list)))});
    if (const auto job = parseJobReference(word); job && job->id <= state.lastJobId && exactHits.empty())
        exactHits.push_back({Kind::Job, word,
                             (state.jobsNamed(*job).empty() ? tr("Job %1, in the history") : tr("Job %1")).arg(query)});
    exactHits.insert(exactHits.end(), partialHits.begin(), partialHits.end());
    return exactHits;
}

} // namespace toroid
