// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/process.h"
#include "launch/spool.h"

namespace toroid {

/// A running step, as poe sees it through its resource manager.
class PoeStep {
public:
    struct Task {
        int number = 0;
        std::string node;
        /// As `adapter:window`.
        Words windows;
    };

    /// The step whose credential is among the variables. It is refused unless this cluster has signed it, and the
    /// variables are those of its job.
    static Result<PoeStep> of(const Environment& variables, const Spool& spool);

    [[nodiscard]] const Words& nodes() const { return m_credential.nodes; }
    [[nodiscard]] std::vector<Task> tasksOn(const std::string& node) const;

    /// Runs the command once for each of these nodes, side by side, and gives the worst of their ends. It starts none
    /// if a node isn't the step's, or has had its daemon.
    [[nodiscard]] Result<ExitStatus> runDaemons(const Words& hosts, const Words& command) const;

private:
    PoeStep(StepCredential credential, GuardedFolder folder, RunOrder order, Environment variables);

    [[nodiscard]] std::ptrdiff_t indexOf(const std::string& node) const;
    [[nodiscard]] Result<> claim(const Words& hosts) const;
    [[nodiscard]] Environment variablesOn(const std::string& node) const;

    StepCredential m_credential;
    GuardedFolder m_folder;
    RunOrder m_order;
    Environment m_variables;
};

} // namespace toroid
