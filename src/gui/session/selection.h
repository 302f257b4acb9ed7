// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QObject>

namespace toroid {

/// Holds the selection that all pages share: a job, a node, a job together with one of its nodes, a partition, a
/// reservation, a front end, a block or an area of a torus. Each new selection replaces the previous one.
class Selection : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    [[nodiscard]] std::optional<JobId> job() const { return m_items.job; }
    [[nodiscard]] std::optional<int> node() const { return m_items.node; }
    [[nodiscard]] std::optional<std::string> partition() const { return m_items.partition; }
    [[nodiscard]] std::optional<std::string> reservation() const { return m_items.reservation; }
    [[nodiscard]] std::optional<std::string> block() const { return m_items.block; }
    [[nodiscard]] std::optional<std::string> frontEnd() const { return m_items.frontEnd; }
    /// These two are empty unless several jobs or nodes are selected. job() or node() is then the last one picked.
    [[nodiscard]] const std::vector<JobId>& severalJobs() const { return m_items.severalJobs; }
    [[nodiscard]] const Bitset& severalNodes() const { return m_items.severalNodes; }
    [[nodiscard]] const Places& area() const { return m_items.area; }

    /// Returns the selected job's id as users write it, such as `7` or `9_2`, even if the job has left the state.
    [[nodiscard]] std::optional<JobReference> reference(const ClusterState& state) const
    {
        if (const auto* selectedJob = m_items.job ? state.jobs.find(*m_items.job) : nullptr)
            return selectedJob->userFacingId();
        // Outside arrays, the internal id is the one that users see.
        if (m_items.job && *m_items.job < firstArrayTaskId)
            return JobReference{*m_items.job};
        return m_items.reference;
    }

    /// Selects a job, or the first task of an array. An array task that has left the state no longer has an internal
    /// id, so only its reference is stored.
    void selectJob(const JobReference& reference, const ClusterState& state)
    {
        if (const auto jobs = state.jobsNamed(reference); !jobs.empty())
            replace({.job = jobs.front()->id, .reference = jobs.front()->userFacingId()});
        else
            replace({.job = reference.arrayIndex ? std::nullopt : std::optional(reference.id), .reference = reference});
    }

    void select(std::optional<JobId> job, std::optional<int> node = std::nullopt) { replace({job, node}); }
    void extendTo(std::vector<JobId> jobs, Bitset nodes)
    {
        auto items = m_items;
        items.severalJobs = std::move(jobs);
        items.severalNodes = std::move(nodes);
        replace(std::move(items));
    }
    void selectPartition(const std::string& name) { replace({.partition = name}); }
    void selectReservation(const std::string& name) { replace({.reservation = name}); }
    void selectBlock(const std::string& name) { replace({.block = name}); }
    void selectFrontEnd(const std::string& name) { replace({.frontEnd = name}); }
    void selectArea(const Places& area) { replace({.area = area}); }
    void clear() { replace({}); }

signals:
    void changed();

private:
    struct Items {
        std::optional<JobId> job;
        std::optional<int> node;
        std::optional<std::string> partition;
        std::optional<std::string> reservation;
        /// The id as users write it, which stays valid after an array task has left the state.
        std::optional<JobReference> reference;
        std::optional<std::string> block;
        std::optional<std::string> frontEnd;
        Places area;
        std::vector<JobId> severalJobs;
        Bitset severalNodes;

        friend bool operator==(const Items&, const Items&) = default;
    };

    void replace(Items items)
    {
        if (items == m_items)
            return;
        m_items = std::move(items);
        emit changed();
    }

    Items m_items;
};

} // namespace toroid
