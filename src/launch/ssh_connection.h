// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/process.h"

#include <mutex>

namespace toroid {

/// Whether ssh may try to log in to the host.
enum class SshLogin : std::uint8_t {
    Allowed,
    /// The host refused the login, and no further attempt is made until the user asks for one.
    Refused,
    /// Like Refused, but the user's ssh configuration has a ControlPath, so a connection that they open will be used.
    AwaitsUsersConnection,
};

/// For an ssh that never ran its command: whether the host refused the login, as opposed to being unreachable.
bool isRefusedLogin(const ProgramRun& run);

/// One shared ssh connection to a host, opened when it is first needed. It is thread-safe.
class SshConnection {
public:
    /// When the descriptor `interrupt` becomes readable, any ssh that this object is running is killed. With `mayAsk`,
    /// ssh may ask for a password.
    SshConnection(std::string host, int interrupt, bool mayAsk);
    SshConnection(const SshConnection&) = delete;
    SshConnection& operator=(const SshConnection&) = delete;
    ~SshConnection();

    /// Returns the ssh command line that runs the script on the host. Fails after a refused login.
    Result<Words> commandFor(std::string_view script, bool wantsTerminal);

    /// Stops all login attempts, because sites ban accounts and addresses that keep failing to log in.
    void recordRefusal(const std::string& message);
    void allowLogin();
    [[nodiscard]] SshLogin loginState() const;

private:
    Result<Words> sshWithOptions();
    Result<> checkLoginIsAllowed(Words ssh);

    std::string m_host;
    int m_interrupt;
    bool m_mayAsk;
    mutable std::mutex m_mutex;
    Words m_sshWithOptions;
    /// The folder of the control socket. It is empty if the user's configuration has a ControlPath.
    std::string m_socketFolder;
    std::optional<std::string> m_refusal;
    /// Identifies the user's own ssh connection that was tried last, by the output of `ssh -O check`, which has its
    /// process id.
    std::string m_triedConnection;
};

} // namespace toroid
