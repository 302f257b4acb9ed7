// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/process.h"
#include "launch/spool.h"

namespace toroid {

/// A running step, as IBM's poe sees it through its resource manager.
class PoeStep {
public:
    struct Task {
        int number = 0;
        /// Switch windows, each as `adapter:window`.
        Words windows;
    };

    /// Finds the step from the credential in the variables. Fails unless this cluster signed the credential, and the
    /// variables are those of the job that it was made for.
    static Result<PoeStep> of(const Environment& variables, const Spool& spool);

    [[nodiscard]] const Words& nodes() const { return m_credential.nodes; }
    [[nodiscard]] std::vector<Task> tasksOn(const std::string& node) const;

    /// Returns the adapters on which the step has windows.
    [[nodiscard]] Words adapters() const;

    /// Runs the command once for each of the nodes, in parallel, and returns the highest exit status. Starts nothing if
    /// a node isn't part of the step or has already had a daemon. Calls `onStarted` once all are running.
    [[nodiscard]] Result<ExitStatus> runDaemons(const Words& hosts, const Words& command,
                                                const std::function<void()>& onStarted) const;

private:
    PoeStep(StepCredential credential, LockableFolder folder, RunSpec spec, Environment variables);

    [[nodiscard]] std::ptrdiff_t indexOf(const std::string& node) const;
    [[nodiscard]] Result<> reserveNodesForDaemons(const Words& hosts) const;
    [[nodiscard]] Environment variablesOn(const std::string& node) const;
    /// Appends a line to the step's daemon-failures file, which the step supervisor prints if poe fails.
    void recordFailure(const std::string& node, const std::string& daemon, ExitStatus status) const;

    StepCredential m_credential;
    LockableFolder m_folder;
    RunSpec m_spec;
    Environment m_variables;
    StepSlots m_slots;
};

} // namespace toroid
