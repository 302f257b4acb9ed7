// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"

#include <QObject>

namespace toroid {

/// The one selection that all pages share: a job, a node, or a node and the job that was on it.
class Selection : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    [[nodiscard]] std::optional<JobId> job() const { return m_job; }
    [[nodiscard]] std::optional<int> node() const { return m_node; }

    void select(std::optional<JobId> job, std::optional<int> node = std::nullopt)
    {
        if (job == m_job && node == m_node)
            return;
        m_job = job;
        m_node = node;
        emit changed();
    }

    void clear() { select(std::nullopt); }

signals:
    void changed();

private:
    std::optional<JobId> m_job;
    std::optional<int> m_node;
};

} // namespace toroid
