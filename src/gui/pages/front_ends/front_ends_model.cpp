// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/front_ends/front_ends_model.h"

#include "gui/session/wording.h"

namespace toroid {

FrontEndsModel::FrontEndsModel(QObject* parent)
    : TableModel(parent)
{
    using enum Heading::Kind;
    setHeadings({
        {"name", tr("Front end"), 11},
        {"state", tr("State"), 11},
        {"since", tr("Since"), 11},
        {"setBy", tr("Set by"), 8, Text, false},
        {"jobCount", tr("Jobs"), 4, Number},
        {"reason", tr("Reason"), 18},
        {"jobs", tr("Job ids"), 12},
    });
}

void FrontEndsModel::show(SnapshotPtr snapshot)
{
    const bool sameRows = m_snapshot && m_snapshot->state.config->frontEnds == snapshot->state.config->frontEnds;
    update(sameRows, [&] {
        m_snapshot = std::move(snapshot);
        m_rows.clear();
        for (const auto& name : m_snapshot->state.config->frontEnds)
            m_rows.push_back(FrontEndCondition::of(name, m_snapshot->state));
    });
}

int FrontEndsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QString FrontEndsModel::text(int row, int column) const
{
    const auto& state = m_snapshot->state;
    const auto& status = state.statusOfFrontEnd(nameAt(row));
    switch (column) {
    case Name: return toQString(nameAt(row));
    case State: return m_rows[row].condition.name();
    case JobCount: return Wording::number(std::ssize(m_rows[row].jobs));
    case Jobs: {
        std::vector<const Job*> jobs;
        for (const JobId id : m_rows[row].jobs)
            jobs.push_back(&state.job(id));
        return Wording::jobLabels(jobs);
    }
    case Since: return Wording::moment(status.since);
    case SetBy: return toQString(status.setBy);
    default: return toQString(status.reason);
    }
}

QVariant FrontEndsModel::sortKey(int row, int column) const
{
    const auto& jobs = m_rows[row].jobs;
    switch (column) {
    case Name: return row;
    case State: return static_cast<int>(m_rows[row].condition.state);
    case JobCount: return static_cast<qlonglong>(jobs.size());
    case Jobs: return static_cast<qlonglong>(jobs.empty() ? 0 : jobs.front());
    case Since:
        return static_cast<qlonglong>(
            unixSeconds(m_snapshot->state.statusOfFrontEnd(nameAt(row)).since.value_or(Time())));
    default: return text(row, column);
    }
}

QColor FrontEndsModel::badgeColour(int row, int column) const
{
    return column == State ? m_rows[row].condition.colour() : QColor();
}

std::vector<int> FrontEndsModel::rowsOf(const Selection& selection) const
{
    return rowsWhere([&](int row) { return nameAt(row) == selection.frontEnd(); });
}

} // namespace toroid
