// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "launch/spool.h"

namespace toroid {

/// Keeps each job's environment in the spool from its submission until it has finished. Environments may hold secrets,
/// so they never go into the history.
class EnvironmentStore {
public:
    struct Submitted {
        /// The variables that the job's `--export` lets through.
        Environment exported;
        std::string submitFolder;
    };

    /// A job has no stored environment if the .toroid file was copied after its submission. It then gets the
    /// environment of this process.
    static Submitted read(const Spool& spool, const Job& job);

    explicit EnvironmentStore(Spool spool)
        : m_spool(std::move(spool))
    {
    }

    /// Writes the draft, which is the environment of a job that has no id yet. Consecutive jobs with the same
    /// environment share one file.
    Result<> writeDraft(Environment environment, const JobRequest& request);
    /// Stores the last draft as the environment of this job.
    void keepDraftFor(JobId id) const;
    void discardDraft();

    /// Removes the environments of finished jobs. It checks only every few seconds.
    void removeUnneeded(const ClusterState& state);
    void removeAll() const;

private:
    Spool m_spool;
    std::optional<Environment> m_draft;
    std::chrono::steady_clock::time_point m_nextCleanup;
};

} // namespace toroid
