// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/ssh_connection.h"

namespace toroid {

struct SlurmAddress {
    /// As ssh takes it; empty for this computer.
    std::string host;
    /// Where Slurm's commands are. The PATH counts only if this is empty.
    std::string commandFolder;
};

/// A word that no name or comment will have, and that a format doesn't take for a width.
std::string randomSeparator();

/// Runs Slurm's own commands, here or through one shared ssh connection. Any thread may use it.
class SlurmLink {
public:
    struct Question {
        Words command;
        /// If it fails, so does the whole, and the later ones aren't asked.
        bool isRequired = true;
    };

    explicit SlurmLink(SlurmAddress address);

    [[nodiscard]] const SlurmAddress& address() const { return m_address; }

    /// In one visit, with times as numbers and without the user's own formats and filters. Gives what each printed,
    /// which is nothing for one that failed.
    Result<Words> ask(const std::vector<Question>& questions);

    /// As the user would run it. After an error, nobody knows whether it has run. `folder` counts only here.
    Result<ProgramRun> run(const Words& command, const std::string& input, const std::string& folder);

    /// The same with this process's standard streams, and for as long as it takes.
    Result<ExitStatus> attach(const Words& command);

    /// Gives up what is under way, and all that is asked later.
    void interrupt();

    /// After a refused login, all that is asked fails without another attempt, until allowLogin().
    [[nodiscard]] SshLogin login() const { return m_ssh.login(); }
    void allowLogin() { m_ssh.allowLogin(); }

private:
    Result<ProcessSpec> processFor(const std::string& script, bool wantsTerminal = false);
    [[nodiscard]] Words located(Words command) const;
    [[nodiscard]] std::string scriptFor(const Words& command, std::string_view input, std::string_view prefix) const;
    Result<std::vector<ProgramRun>> runMarked(const std::string& script, const std::string& mark, int input,
                                              const std::string& folder);

    SlurmAddress m_address;
    Descriptor m_interrupt;
    SshConnection m_ssh;
};

} // namespace toroid
