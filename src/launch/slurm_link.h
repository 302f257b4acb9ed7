// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"
#include "launch/process.h"

#include <mutex>

namespace toroid {

struct SlurmAddress {
    /// As ssh takes it; empty for this computer.
    std::string host;
    /// Where Slurm's commands are, if not on the PATH.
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
    SlurmLink(const SlurmLink&) = delete;
    SlurmLink& operator=(const SlurmLink&) = delete;
    ~SlurmLink();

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

private:
    Result<ProcessSpec> processFor(const std::string& script, bool wantsTerminal = false);
    Result<Words> sshCommand();
    [[nodiscard]] std::string scriptFor(const Words& command) const;
    Result<std::vector<ProgramRun>> runMarked(const std::string& script, const std::string& mark, int input,
                                              const std::string& folder);

    SlurmAddress m_address;
    Descriptor m_interrupt;
    std::mutex m_mutex;
    Words m_ssh;
    /// Has the shared connection's socket, unless the user's configuration names one.
    std::string m_socketFolder;
};

} // namespace toroid
