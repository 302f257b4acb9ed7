// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/site_facts.h"

#include <mutex>

namespace toroid {

/// A history's state at one moment, as an emulated cluster whose future inputs are the history's later commands. Any
/// number of forks can be made from it, on any thread.
class ForkPoint {
public:
    /// Says whether forks replay the commands that came after their moment.
    enum class Future : std::uint8_t { Kept, Dropped };
    using FactKinds = std::vector<SiteFacts::Kind>;

    /// How the point came from its history.
    struct Origin {
        /// The time from the fork's moment to the end of the history.
        TimeSpan span;
        /// Describes what could not be carried over exactly.
        Words warnings;
        /// What really happened. It is null for an emulated history.
        std::shared_ptr<const PastRuns> past;
        /// The inferred facts that the forks have.
        std::vector<SiteFacts::Description> facts;
    };

    static Result<std::shared_ptr<ForkPoint>> of(Database& source, Time moment, Future future,
                                                 const FactKinds& droppedFacts = {});

    /// `state` must be the last one of `database`.
    ForkPoint(Database database, ClusterState state, Origin origin)
        : m_database(std::move(database))
        , m_state(std::move(state))
        , m_origin(std::move(origin))
    {
    }

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const Origin& origin() const { return m_origin; }
    [[nodiscard]] TimeSpan span() const { return m_origin.span; }
    [[nodiscard]] const Words& warnings() const { return m_origin.warnings; }
    Result<> copyTo(Database& target);
    /// Returns the database as Database::toBytes() does. It lacks the origin.
    Result<std::string> toBytes();

private:
    std::mutex m_mutex;
    Database m_database;
    ClusterState m_state;
    Origin m_origin;
};

} // namespace toroid
