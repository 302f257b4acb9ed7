// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"
#include "launch/ssh_connection.h"

namespace toroid {

/// The version and abilities of a real cluster.
struct SlurmSite {
    std::string version;
    /// The user's name on the cluster.
    std::string user;
    bool hasAccounting = false;
    bool canReboot = false;
    /// With a node features plugin, a node's active features may be fewer than its available ones.
    bool hasFeaturePlugin = false;
    /// Warnings about rows of the last poll that could not be read.
    Words rowErrors;
};

/// The current state of a connection to a real cluster.
struct SlurmStatus {
    /// The host is empty if Slurm's commands run on this computer.
    std::string host;
    /// These two are as they were given when connecting.
    std::string commandFolder;
    Seconds interval{};
    SlurmSite site;
    /// Why the last poll failed, or empty if it succeeded.
    std::string pollError;
    SshLogin login = SshLogin::Allowed;
    /// When a poll last succeeded, by this computer's clock.
    Time lastPollAt;
    /// The wait until the next poll. It is longer than the interval while Toroid backs off.
    Seconds pause{};
    /// Whether the user has chosen Unlock, which allows commands that change more than their own jobs.
    bool isUnlocked = false;

    [[nodiscard]] bool isConnected() const { return pollError.empty(); }
    /// Whether the ssh login was refused.
    [[nodiscard]] bool isRefused() const { return login != SshLogin::Allowed; }
};

} // namespace toroid
