// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layout_content.h"

#include "gui/session/wording.h"
#include "layouts/layout_shape.h"
#include "slurmtext/host_list.h"

#include <cmath>

namespace toroid {
namespace {

constexpr qsizetype maxHeadlineLevels = 2;
constexpr std::size_t maxHeadlineNameLength = 18;

/// Without a choice, this prefers a key that changes over time, such as Watts or State.
QString keyToColourBy(const Layout& layout, const QStringList& keys, const std::optional<QString>& choice)
{
    if (choice && (choice->isEmpty() || keys.contains(*choice)))
        return *choice;
    if (PowerModel::isReadFrom(layout) && keys.contains(u"Watts"))
        return QStringLiteral("Watts");
    for (const auto* key : {"State", "FairShare"}) {
        if (layout.isLive() && layout.findKey(key))
            return QString::fromLatin1(key);
    }
    return keys.value(0);
}

/// A sum of frequencies or of fair-share factors means nothing, so those keys get the mean.
LayoutColouring::Total usualTotalOf(const QString& key)
{
    const bool isFrequency = key.contains(u"freq", Qt::CaseInsensitive) && !key.endsWith(u"watts", Qt::CaseInsensitive);
    return isFrequency || key == u"FairShare" ? LayoutColouring::Total::Mean : LayoutColouring::Total::Sum;
}

} // namespace

LayoutContent::LayoutContent(ClusterState state, std::shared_ptr<const EntityPool> pool, const std::string& layoutName,
                             const Choice& choice)
    : m_state(std::move(state))
    , m_pool(std::move(pool))
    , m_layout(m_pool->find(layoutName).value_or(&m_pool->layouts().front()))
    , m_keys(LayoutColouring::keysFor(*m_pool, *m_layout))
    , m_key(keyToColourBy(*m_layout, m_keys, choice.key))
    , m_total(choice.total.value_or(usualTotalOf(m_key)))
    , m_colouring(*m_pool, *m_layout, m_key.toStdString(), m_total)
    , m_levels(m_layout->depth() + 1)
{
    measureLevels();
    if (m_colouring.isNumeric())
        findLargestBranches();
}

void LayoutContent::measureLevels()
{
    const auto& entities = m_layout->entities();
    for (int entity = 0; entity < std::ssize(entities); ++entity) {
        auto& level = m_levels[m_layout->shape().places[entity].depth];
        int& longest = entities[entity].children.empty() ? level.leafWithLongestName : level.branchWithLongestName;
        if (longest < 0 || entities[entity].name.size() > entities[longest].name.size())
            longest = entity;
        level.largestAmount = std::max(level.largestAmount, std::abs(m_colouring.amountOf(entity).value_or(0)));
        m_hasLinks = m_hasLinks || !entities[entity].links.empty();
    }
}

void LayoutContent::findLargestBranches()
{
    struct Ranking {
        std::vector<int> largest;
        double amount = 0;
        std::size_t branchCount = 0;
    };
    std::vector<Ranking> rankings(m_levels.size());
    for (int entity = 0; entity < std::ssize(m_layout->entities()); ++entity) {
        const auto amount = m_colouring.amountOf(entity);
        if (!amount || m_layout->entities()[entity].children.empty())
            continue;
        auto& ranking = rankings[m_layout->shape().places[entity].depth];
        if (ranking.branchCount++ == 0 || *amount > ranking.amount) {
            ranking.largest.clear();
            ranking.amount = *amount;
        }
        if (*amount == ranking.amount)
            ranking.largest.push_back(entity);
    }

    QStringList parts;
    for (const auto& ranking : rankings) {
        if (ranking.largest.size() == ranking.branchCount)
            continue;
        const bool areAtMostHalf = 2 * ranking.largest.size() <= ranking.branchCount + 1;
        // Marking most of a level's branches as the largest would single out nothing.
        if (areAtMostHalf) {
            for (const int entity : ranking.largest)
                m_largestBranches.insert(entity);
        }
        if (parts.size() < maxHeadlineLevels)
            parts.append(describeLargest(ranking.largest));
    }
    if (!parts.isEmpty()) {
        m_headline = (m_total == LayoutColouring::Total::Mean ? tr("Highest %1: %2") : tr("Most %1: %2"))
                         .arg(m_key, parts.join(QStringLiteral("  ·  ")));
    }
}

QString LayoutContent::describeLargest(const std::vector<int>& branches) const
{
    Words names;
    for (const int entity : branches)
        names.push_back(m_layout->entities()[entity].name);
    const auto amount = m_colouring.labelOf(branches.front());
    if (names.size() == 1)
        return tr("%1 with %2").arg(toQString(names.front()), amount);
    const auto hostList = foldHosts(names);
    return tr("%1 with %2 each")
        .arg(hostList.size() <= maxHeadlineNameLength
                 ? toQString(hostList)
                 : tr("%1 and %2 more").arg(toQString(names.front()), Wording::number(std::ssize(names) - 1)),
             amount);
}

double LayoutContent::shareOfLargest(int entity) const
{
    const double largest = m_levels[m_layout->shape().places[entity].depth].largestAmount;
    return largest > 0 ? std::abs(m_colouring.amountOf(entity).value_or(0)) / largest : 0;
}

} // namespace toroid
