// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/environment.h"
#include "launch/ssh_connection.h"

namespace toroid {

struct SlurmAddress {
    /// The host as ssh takes it. If empty, Slurm is on this computer.
    std::string host;
    /// The folder with Slurm's commands. PATH is used only if this is empty.
    std::string commandFolder;
    /// SSH_ASKPASS and its relatives. Without them, ssh fails where it would need a password.
    Environment askpassVariables;
};

/// Returns a random word that won't occur in a job's name or comment. It starts with a letter, so that Slurm's format
/// options don't read it as a field width.
std::string randomSeparator();

/// Runs Slurm's own commands, on this computer or through one shared ssh connection. It is thread-safe.
class SlurmLink {
public:
    struct Query {
        Words command;
        /// If a required command fails, the later ones aren't run and the whole call fails.
        bool isRequired = true;
    };

    explicit SlurmLink(SlurmAddress address);

    [[nodiscard]] const SlurmAddress& address() const { return m_address; }

    /// Runs the commands in one shell, with Unix timestamps and without the user's format and filter variables. Returns
    /// each command's output, which is empty if an optional command failed.
    Result<Words> runQueries(const std::vector<Query>& queries);

    /// Runs a command as the user would, with `input` as its standard input. After an error it is unknown whether the
    /// command ran. `folder` is the working directory, and is ignored over ssh.
    Result<ProgramRun> run(const Words& command, const std::string& input, const std::string& folder);

    /// Runs a command with this process's standard streams and no timeout.
    Result<ExitStatus> runInteractively(const Words& command);

    /// Aborts the running calls and makes all later ones fail.
    void interrupt();

    /// Returns whether ssh may try to log in. After a refusal it may not, and every call fails until allowLogin().
    [[nodiscard]] SshLogin loginState() const { return m_ssh.loginState(); }
    void allowLogin() { m_ssh.allowLogin(); }

private:
    Result<ProcessSpec> processFor(const std::string& script, bool wantsTerminal = false);
    [[nodiscard]] Words withFullPath(Words command) const;
    [[nodiscard]] std::string scriptFor(const Words& command, std::string_view input, std::string_view prefix) const;
    Result<std::vector<ProgramRun>> runAndSplitOutput(const std::string& script, const std::string& separator,
                                                      int input, const std::string& folder);

    SlurmAddress m_address;
    Descriptor m_interrupt;
    SshConnection m_ssh;
};

} // namespace toroid
