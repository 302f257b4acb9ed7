// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/session.h"

#include <QDialog>

namespace Ui {
class ReservationDialog;
}

namespace toroid {

/// Makes or changes a reservation, by way of an scontrol command that is tried out as it is typed.
class ReservationDialog : public QDialog {
    Q_OBJECT

public:
    /// Filled in from `draft`, which changes the reservation of its name, or without a name is a new one.
    static void openFor(const Reservation& draft, Session& session, Selection& selection, QWidget* parent);

    ReservationDialog(const Reservation& draft, Session& session, Selection& selection, QWidget* parent);
    ~ReservationDialog() override;

    void accept() override;

private:
    void offerChoices();
    void fillIn(const Reservation& draft);
    void takeNamesForList(const QString& count);
    void check();
    void showRefusal(const QString& refusal);
    void showVerdict(const QString& text, bool acceptable);
    [[nodiscard]] Words commandLine() const;
    [[nodiscard]] std::string changedFlags() const;
    [[nodiscard]] std::string users() const;
    /// Why no command can say what the form does; empty if one can.
    [[nodiscard]] QString whatIsAmiss() const;
    [[nodiscard]] const Reservation* madeIn(const ClusterState& after, const ClusterState& before) const;
    [[nodiscard]] QString describe(const Reservation& made) const;

    std::unique_ptr<Ui::ReservationDialog> m_ui;
    Session& m_session;
    Selection& m_selection;
    /// Absent for a new one.
    std::optional<Reservation> m_original;
};

} // namespace toroid
