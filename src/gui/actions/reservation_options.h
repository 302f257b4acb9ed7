// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/reservation.h"

#include <QWidget>

namespace Ui {
class ReservationOptions;
}

namespace toroid {

/// The less common fields of the reservation form: parts of nodes, licences, further access lists and flags.
class ReservationOptions : public QWidget {
    Q_OBJECT

public:
    explicit ReservationOptions(QWidget* parent = nullptr);
    ~ReservationOptions() override;

    /// Shows the reservation's values, and disables the fields for what the cluster doesn't have.
    void fill(const Reservation& reservation, const ClusterConfig& config);

    /// Returns scontrol's `Key=value` for each field that differs from what fill() showed.
    [[nodiscard]] Words changedSettings() const;
    /// Returns the names of `flags` together with the flags that are chosen here.
    [[nodiscard]] Words flagNamesWith(ReservationFlags flags) const;

    /// Returns whether any field is set.
    [[nodiscard]] bool isInUse() const;
    [[nodiscard]] bool hasCores() const { return !tresSetting().empty(); }
    [[nodiscard]] bool hasNewCores() const { return hasCores() && !contains(m_filledSettings, tresSetting()); }
    [[nodiscard]] bool hasLicences() const;
    [[nodiscard]] bool limitsAccess() const;
    [[nodiscard]] bool followsPartition() const;

signals:
    void changed();

private:
    [[nodiscard]] Words settings() const;
    /// Returns `TRES=` or `TRESPerNode=` with the cores and GRES, or empty text.
    [[nodiscard]] std::string tresSetting() const;

    std::unique_ptr<Ui::ReservationOptions> m_ui;
    Words m_filledSettings;
};

} // namespace toroid
