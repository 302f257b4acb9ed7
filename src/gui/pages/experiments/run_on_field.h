// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/array/array_setup.h"

#include <QWidget>

namespace Ui {
class RunOnField;
}

namespace toroid {

struct SlurmStatus;

/// A form's choice between this computer and a job array on a Slurm cluster.
class RunOnField : public QWidget {
    Q_OBJECT

public:
    explicit RunOnField(QWidget* parent = nullptr);
    ~RunOnField() override;

    /// Proposes the cluster that the window is connected to, unless an earlier choice is remembered.
    void suggest(const SlurmStatus& connection);

    /// Returns nothing for this computer, and an error while the entries are incomplete or wrong.
    [[nodiscard]] Result<std::optional<ArraySetup>> setup() const;
    /// Adds the same choice to a command line that begins with `toroidctl`.
    void addOptionsTo(Words& command) const;
    /// Saves the entries for the next form. That still begins with this computer, so that nothing is submitted unasked.
    void remember() const;

    static QString statusText(const ArrayStatus& status);

signals:
    void changed();

private:
    [[nodiscard]] bool usesCluster() const;
    [[nodiscard]] int maxTasks() const;
    [[nodiscard]] SlurmAddress address() const;
    void showFieldsOfChoice();

    std::unique_ptr<Ui::RunOnField> m_ui;
    /// The cluster that the window is connected to, whose commands may be outside the PATH.
    SlurmAddress m_connected;
};

} // namespace toroid
