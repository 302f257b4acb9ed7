// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/mode_summary.h"

#include "gui/kit/mode_colours.h"
#include "gui/kit/node_condition.h"
#include "gui/session/mode_counts.h"
#include "gui/session/wording.h"

#include <QLocale>

#include <cmath>
#include <numeric>

namespace toroid {
namespace {

QString nameOfBalance(const ModeBalance& balance)
{
    return FeatureGroup::nameOfModes(balance.modes);
}

/// True if the mode's share of the nodes is at least one node less than its jobs want, because other modes compete for
/// the same nodes.
bool getsLessThanWanted(const ModeBalance& balance)
{
    return balance.nodesNeeded + 1 <= balance.demand.nodes;
}

} // namespace

QString fractionalNumber(double amount)
{
    const double tenths = amount > 0 ? std::max(std::round(amount * 10), 1.0) : 0;
    const bool showsDecimal = tenths < 1000 && std::fmod(tenths, 10) > 0;
    return QLocale().toString(tenths / 10, 'f', showsDecimal ? 1 : 0);
}

void ModeSummary::show(const ClusterState& state, bool mayAdminister)
{
    m_balances = modeBalances(state);
    double fullScale = 1;
    for (const auto& balance : m_balances)
        fullScale = std::max({fullScale, balance.demand.nodes, static_cast<double>(balance.nodes.count())});
    m_rows.clear();
    for (const auto& balance : m_balances)
        m_rows.append(rowOf(balance, fullScale, *state.config));
    describeShortages(state, mayAdminister);
    countTotals(state);
    emit changed();
    if (chosenIndex() < 0)
        choose({});
}

QVariantMap ModeSummary::rowOf(const ModeBalance& balance, double fullScale, const ClusterConfig& config)
{
    const int nodes = balance.nodes.count();
    const auto wanted = fractionalNumber(balance.demand.nodes);
    QStringList lines{
        nameOfBalance(balance),
        tr("Nodes: %1, of which %2 in service and %3 idle")
            .arg(Wording::number(nodes), Wording::number(balance.nodesInService), Wording::number(balance.idleNodes)),
        tr("Nodes wanted: %1, by %Ln job(s)", nullptr, balance.demand.jobs).arg(wanted)};
    if (getsLessThanWanted(balance))
        lines.append(tr("Its share of the nodes: %1").arg(Wording::number(balance.nodesNeeded)));
    if (balance.nodesAfterReboots != balance.nodesInService)
        lines.append(tr("After the requested reboots: %1").arg(Wording::number(balance.nodesAfterReboots)));
    return {
        {"name", nameOfBalance(balance)},  {"colour", colourOfModes(balance.modes, config)},
        {"nodes", Wording::number(nodes)}, {"wanted", wanted},
        {"nodesShare", nodes / fullScale}, {"wantedShare", balance.demand.nodes / fullScale},
        {"isShort", balance.isShort()},    {"toolTip", lines.join(u'\n')},
    };
}

void ModeSummary::describeShortages(const ClusterState& state, bool mayAdminister)
{
    auto shortages = modeShortages(m_balances);
    m_hasShortage = !shortages.empty();
    m_remedy = {};
    m_remedyText.clear();
    if (!m_hasShortage) {
        const bool isAnyModeWanted = std::ranges::any_of(m_balances, &ModeBalance::nodesNeeded);
        m_headline = tr("No mode is short");
        m_explanation = isAnyModeWanted ? tr("Each mode has the nodes that waiting jobs want, or its share.")
                                        : tr("No job that could start is waiting for a particular mode.");
        return;
    }
    // The chosen row comes first if it is short. Otherwise the largest shortage does.
    std::ranges::stable_partition(shortages, [&](const auto& other) { return nameOfBalance(other) == m_chosenName; });
    const auto& shortage = shortages.front();
    m_headline = tr("Mode “%1” is short").arg(nameOfBalance(shortage));
    const auto wanted = fractionalNumber(shortage.demand.nodes);
    m_explanation = shortage.nodesInService > 0
                        ? tr("Waiting jobs want it on %1 nodes, but only %Ln usable node(s) have it.", nullptr,
                             shortage.nodesInService)
                              .arg(wanted)
                        : tr("Waiting jobs want it on %1 nodes, but no usable node has it.").arg(wanted);
    if (const int nodesRebootingIntoMode = shortage.nodesAfterReboots - shortage.nodesInService;
        nodesRebootingIntoMode > 0)
        m_explanation += u' ' + tr("%Ln more will reboot into it.", nullptr, nodesRebootingIntoMode);
    if (mayAdminister) {
        m_remedy = {nodesToRebootFor(shortage, m_balances, state), shortage.modes};
        if (const auto reason = explainRemedy(shortage, m_remedy.nodes.count()); !reason.isEmpty())
            m_explanation += u' ' + reason;
    }
    if (!m_remedy.nodes.empty())
        m_remedyText = tr("Reboot %Ln Node(s) into It…", nullptr, m_remedy.nodes.count());
    QStringList otherNames;
    std::ranges::transform(std::span(shortages).subspan(1), std::back_inserter(otherNames), nameOfBalance);
    if (!otherNames.isEmpty())
        m_explanation += u' ' + tr("Also short: %1.").arg(otherNames.join(QStringLiteral("; ")));
}

QString ModeSummary::explainRemedy(const ModeBalance& shortage, int nodeCount)
{
    const int missing = shortage.nodesNeeded - shortage.nodesAfterReboots;
    if (missing <= 0)
        return {};
    auto needSentence = getsLessThanWanted(shortage)
                            ? tr("Other modes are wanted too, so its share is %1, and it lacks %2.")
                                  .arg(Wording::number(shortage.nodesNeeded), Wording::number(missing))
                            : tr("It lacks %1.").arg(Wording::number(missing));
    if (nodeCount >= missing)
        return needSentence;
    return needSentence + u' '
           + (nodeCount > 0 ? tr("Only %Ln node(s) can be spared.", nullptr, nodeCount) : tr("No node can be spared."));
}

void ModeSummary::countTotals(const ClusterState& state)
{
    const auto& activity = state.activity;
    const auto bootingNodes = activity.booting();
    int nodesToReboot = 0;
    for (const auto& request : activity.requests)
        nodesToReboot += request.nodes.count();
    m_totals.clear();
    const auto addTotal = [this](const QString& name, const QString& value) {
        m_totals.append(QVariantMap{{"name", name}, {"value", value}});
    };
    for (const auto& [name, count] : {std::pair(tr("Booting"), bootingNodes.count()),
                                      {tr("Waiting to reboot"), nodesToReboot},
                                      {tr("Powered down"), (activity.poweredDown - state.index.unavailable).count()}}) {
        if (count > 0)
            addTotal(name, Wording::number(count));
    }

    std::int64_t totalHbmBytes = 0;
    for (const auto& [nodes, modes] : activity.modes)
        totalHbmBytes += state.config->modes.hbmBytes(modes).value_or(0) * (nodes - bootingNodes).count();
    if (totalHbmBytes > 0) {
        const auto hbmBytesByNode = hbmInUse(state);
        addTotal(tr("HBM in use"),
                 Wording::hbm(std::reduce(hbmBytesByNode.begin(), hbmBytesByNode.end()), totalHbmBytes));
    }
}

qsizetype ModeSummary::chosenIndex() const
{
    const auto chosenBalance = std::ranges::find(m_balances, m_chosenName, nameOfBalance);
    return chosenBalance != m_balances.end() ? chosenBalance - m_balances.begin() : -1;
}

void ModeSummary::choose(const QString& name)
{
    if (std::exchange(m_chosenName, name) != name)
        emit chosenChanged();
}

void ModeSummary::step(int distance)
{
    const auto index = std::min(chosenIndex() + distance, m_rows.size() - 1);
    choose(index >= 0 ? nameOfBalance(m_balances[index]) : QString());
}

std::optional<Bitset> ModeSummary::chosenNodes() const
{
    const auto index = chosenIndex();
    return index >= 0 ? std::optional(m_balances[index].nodes) : std::nullopt;
}

} // namespace toroid
