// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/network/network_steps_model.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "hardware/network/allocation_text.h"

namespace toroid {

NetworkStepsModel::NetworkStepsModel(QObject* parent)
    : TableModel(parent)
{
    setHeadings({{"step", tr("Step"), 5},
                 {"state", tr("State"), 10},
                 {"for", tr("For"), 8, Heading::Number},
                 {"network", tr("Network"), 19},
                 {"nodes", tr("Nodes"), 12},
                 {"detail", tr("Lacks or holds"), 20}});
}

void NetworkStepsModel::setSnapshot(SnapshotPtr snapshot)
{
    auto rows = stepWaits(snapshot->state);
    m_waitingCount = static_cast<int>(rows.size());
    for (const auto& holder : stepsUsingAdapters(snapshot->state))
        rows.push_back({holder});
    const auto identity = [](const StepWait& row) { return std::pair(row.waiter.job->id, row.waiter.step->number); };
    const bool sameSteps = std::ranges::equal(rows, m_rows, {}, identity, identity);
    update(sameSteps, [&] {
        m_rows = std::move(rows);
        m_snapshot = std::move(snapshot);
    });
}

int NetworkStepsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant NetworkStepsModel::data(const QModelIndex& index, int role) const
{
    const bool mayBeElided = index.column() >= Network;
    return TableModel::data(index, role == Qt::ToolTipRole && mayBeElided ? Qt::DisplayRole : role);
}

JobState NetworkStepsModel::stateOf(int row) const
{
    const auto& [job, step] = m_rows[row].waiter;
    return step->state == JobState::Running && job->isSuspended() ? JobState::Preempted : step->state;
}

QString NetworkStepsModel::text(int row, int column) const
{
    const auto& step = *m_rows[row].waiter.step;
    switch (column) {
    case Label: return toQString(m_rows[row].waiter.label());
    case State: return Wording::state(stateOf(row));
    case TimeInState: return Wording::duration(m_snapshot->state.now - step.started);
    case Network: return toQString(step.network);
    case Nodes: return toQString(step.nodeList);
    default: break;
    }
    if (step.state == JobState::Pending)
        return toQString(m_rows[row].shortage);
    const auto windows = windowCountOf(step.adapterAllocations);
    return windows > 0 ? tr("Windows: %1").arg(Wording::number(windows)) : tr("IP takes no windows");
}

QColor NetworkStepsModel::badgeColour(int row, int column) const
{
    return column == State ? Theme::instance().colourOf(stateOf(row)) : QColor();
}

void NetworkStepsModel::select(int row, Selection& selection) const
{
    selection.select(m_rows[row].waiter.job->id);
}

std::vector<int> NetworkStepsModel::rowsOf(const Selection& selection) const
{
    return rowsWhere([&](int row) { return m_rows[row].waiter.job->id == selection.job(); });
}

} // namespace toroid
