// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/form_controller.h"
#include "gui/session/selection.h"

#include <QDialog>

namespace Ui {
class ReservationDialog;
}

namespace toroid {

/// The form that creates or updates a reservation with scontrol.
class ReservationDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens the form with the values of `draft`. If a reservation has that name, the form updates it.
    static void openFor(const Reservation& draft, Session& session, Selection& selection, QWidget* parent);

    ReservationDialog(const Reservation& draft, Session& session, Selection& selection, QWidget* parent);
    ~ReservationDialog() override;

private:
    void fillChoices();
    void fillFields(const Reservation& draft);
    void switchToNodeListIfNotNumber(const QString& count);
    void fitToOptions();
    void check();
    [[nodiscard]] Words commandLine(bool ignoreJobs) const;
    [[nodiscard]] Words nodeSettings() const;
    [[nodiscard]] bool choosesFromPartition() const;
    [[nodiscard]] std::string changedFlags(bool ignoreJobs) const;
    [[nodiscard]] std::string users() const;
    /// Returns why the fields don't make a valid command, or an empty string if they do.
    [[nodiscard]] QString inputProblem() const;
    [[nodiscard]] FormCommand command() const;

    std::unique_ptr<Ui::ReservationDialog> m_ui;
    Session& m_session;
    FormController* m_controller = nullptr;
    /// The reservation being updated, or empty when creating one.
    std::optional<Reservation> m_original;
};

} // namespace toroid
