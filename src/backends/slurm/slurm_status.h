// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"
#include "launch/ssh_connection.h"

namespace toroid {

/// What a real cluster is and can do.
struct SlurmSite {
    std::string version;
    /// The login there.
    std::string user;
    bool hasAccounting = false;
    bool canReboot = false;
    /// With a plugin, a node's active features may be fewer than its available ones.
    bool hasFeaturePlugin = false;
    /// Rows of the last poll that could not be read.
    Words complaints;
};

/// A connection to a real cluster, as it stands.
struct SlurmStatus {
    /// Empty for this computer.
    std::string host;
    SlurmSite site;
    /// Why the last poll failed; empty if it didn't.
    std::string trouble;
    SshLogin login = SshLogin::Allowed;
    /// When the last one succeeded, by this computer's clock.
    Time seenAt;
    /// Until the next poll. It is longer than the interval while Toroid backs off.
    Seconds pause{};
    bool isUnlocked = false;

    [[nodiscard]] bool isConnected() const { return trouble.empty(); }
    [[nodiscard]] bool isRefused() const { return login != SshLogin::Allowed; }
};

} // namespace toroid
