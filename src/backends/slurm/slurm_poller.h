// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/config_text.h"
#include "backends/slurm/job_columns.h"
#include "backends/slurm/job_rows.h"
#include "backends/slurm/machine_rows.h"
#include "backends/slurm/removed_nodes.h"
#include "backends/slurm/slurm_status.h"
#include "launch/slurm_link.h"

#include <set>

namespace toroid {

/// Polls a real cluster. Settings, usage and accounting are read only when they are needed.
class SlurmPoller {
public:
    /// `recordedUntil` is the end of a recording that is being continued.
    SlurmPoller(SlurmLink& link, std::optional<Time> recordedUntil)
        : m_link(link)
        , m_recordedUntil(recordedUntil)
    {
    }

    Result<Observation> poll();
    /// Makes the next poll read the settings, limits and usage too.
    void rereadSettings()
    {
        m_settingsReadAt.reset();
        m_usageReadAt = {};
    }

    [[nodiscard]] const SlurmSite& site() const { return m_site; }

private:
    Result<> readSettings(Observation& observation);
    Result<> readMachine(const MachineRows& machine, Observation& observation);
    Result<> readAccounting(Observation& observation);
    void readMeasurements(Observation& observation);
    Result<> readRuns(Time since, const Words& ids, Observation& observation);

    SlurmLink& m_link;
    SlurmSite m_site;
    JobColumns m_squeueColumns;
    JobColumns m_sacctColumns;
    SinfoFormat m_sinfoFormat = SinfoFormat::Letters;
    bool m_hasPrivateJobs = false;
    /// The id and restart count of each requeued job in the last poll.
    std::set<std::pair<JobId, int>> m_seenRestarts;
    /// The jobs that ended up to this time have been measured.
    std::optional<Time> m_measuredUntil;
    RemovedNodes m_removedNodes;
    SiteText m_siteText;
    ConfigText m_configText;
    std::shared_ptr<const ClusterConfig> m_config;
    std::optional<Time> m_recordedUntil;
    std::optional<std::chrono::steady_clock::time_point> m_settingsReadAt;
    Time m_usageReadAt;
    Seconds m_minJobAge = unlimited;
};

} // namespace toroid
