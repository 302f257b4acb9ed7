// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/environment.h"
#include "launch/job_events.h"

#include <sys/types.h>

namespace toroid {

/// What libpermapi does for poe, by running `toroidctl pe`.
class ResourceManager {
public:
    struct Host {
        std::string name;
        /// All nodes are on this computer, so each gets a loopback address of its own.
        std::string address;
        std::vector<int> tasks;
    };

    struct NetworkTable {
        std::string protocol;
        std::string mode;
        std::string adapter;
        int instance = 0;
    };

    explicit ResourceManager(JobEventQueue events);
    ResourceManager(const ResourceManager&) = delete;
    ResourceManager& operator=(const ResourceManager&) = delete;
    ~ResourceManager();

    [[nodiscard]] static bool isWithinStep();
    /// Replaces this process by `toroidctl pe run`, with these MP_* variables. `taskHosts` has a host for each task, or
    /// is empty.
    [[nodiscard]] static Result<> restartWithinStep(const Environment& variables, const Words& taskHosts);
    [[nodiscard]] static Result<std::vector<Host>> hosts();
    [[nodiscard]] static Result<std::vector<NetworkTable>> networkTables();

    /// Waits for the next event, and returns nothing if the timeout passes first. A negative timeout is endless.
    [[nodiscard]] std::optional<JobEvent> takeEvent(int timeoutSeconds) const;
    /// Starts the daemon on these hosts, given by name or address. Returns a socket for each.
    Result<std::vector<Descriptor>> connect(const Words& machines, const std::string& daemon, int timeoutSeconds);

private:
    Result<Descriptor> startDaemon(const std::string& node, const std::string& daemon, int timeoutSeconds);

    JobEventQueue m_events;
    /// The ids of the `toroidctl pe connect` processes, one for each daemon.
    std::vector<pid_t> m_children;
};

} // namespace toroid
