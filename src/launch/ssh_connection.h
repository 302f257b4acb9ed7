// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/process.h"

#include <mutex>

namespace toroid {

/// Where logging in to a host stands.
enum class SshLogin : std::uint8_t {
    Allowed,
    /// The host has refused, and isn't asked again until the user says so.
    Refused,
    /// The same, but the user's ssh has a ControlPath, so a connection that they open will be taken up.
    AwaitsUsersConnection,
};

/// Whether an ssh that never got to its command was turned away, rather than failed to reach the host.
bool isRefusedLogin(const ProgramRun& run);

/// One shared ssh connection to a host, which is made when it is first needed. Any thread may use it.
class SshConnection {
public:
    /// `interrupt` is as in RunLimits.
    SshConnection(std::string host, int interrupt);
    SshConnection(const SshConnection&) = delete;
    SshConnection& operator=(const SshConnection&) = delete;
    ~SshConnection();

    /// The command line that has sh run the script there. Fails while a refusal stands.
    Result<Words> commandFor(std::string_view script, bool wantsTerminal);

    /// Sites ban accounts and addresses that keep failing to log in, so one refusal stops all attempts.
    void noteRefusal(const std::string& complaint);
    void allowLogin();
    [[nodiscard]] SshLogin login() const;

private:
    Result<Words> sshWithOptions();
    Result<> checkLoginIsAllowed(Words ssh);

    std::string m_host;
    int m_interrupt;
    mutable std::mutex m_mutex;
    Words m_ssh;
    /// Has the shared connection's socket, unless the user's configuration names one.
    std::string m_socketFolder;
    std::optional<std::string> m_refusal;
    /// What `ssh -O check` said of the user's connection that was last taken up.
    std::string m_triedConnection;
};

/// The last lines of its errors, or else how it ended.
std::string complaintIn(const ProgramRun& run);

} // namespace toroid
