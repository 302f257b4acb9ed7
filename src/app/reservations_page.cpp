// SPDX-License-Identifier: GPL-3.0-only
#include "app/reservations_page.h"

#include "app/look.h"
#include "app/reservation_dialog.h"
#include "models/wording.h"
#include "ui_reservations_page.h"

#include <QMessageBox>
#include <QScopedValueRollback>

namespace toroid {
namespace {

using namespace std::chrono_literals;

enum Column : std::uint8_t { Name, Begins, Start, Duration, Size, Admits, Flags, Nodes };

constexpr int sortRole = Qt::UserRole;

} // namespace

ReservationsPage::ReservationsPage(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent)
    : Page(session, parent)
    , m_ui(std::make_unique<Ui::ReservationsPage>())
    , m_selection(selection)
    , m_actions(actions)
{
    m_ui->setupUi(this);
    m_ui->add->setIcon(look::icon(QStringLiteral("add")));
    m_model.setHorizontalHeaderLabels(
        {tr("Name"), tr("State"), tr("Start"), tr("Duration"), tr("Size"), tr("For"), tr("Flags"), tr("Nodes")});
    for (int column = Name; column <= Nodes; ++column)
        m_model.horizontalHeaderItem(column)->setTextAlignment(
            Qt::AlignVCenter | (column == Duration || column == Size ? Qt::AlignRight : Qt::AlignLeft));
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(sortRole);

    auto* table = m_ui->table;
    table->setFont(look::literalFont());
    table->setModel(&m_sorted);
    table->sortByColumn(Start, Qt::AscendingOrder);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setMaximumSectionSize(220);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setHighlightSections(false);

    connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!m_updating && !rows.isEmpty())
            m_selection.selectReservation(rows.front().topLeft().siblingAtColumn(Name).data().toString().toStdString());
    });
    connect(table, &QTableView::activated, this, &ReservationsPage::editSelected);
    connect(m_ui->add, &QPushButton::clicked, this, &ReservationsPage::addNew);
    connect(m_ui->edit, &QPushButton::clicked, this, &ReservationsPage::editSelected);
    connect(m_ui->remove, &QPushButton::clicked, this, &ReservationsPage::removeSelected);
    connect(&selection, &Selection::changed, this, &ReservationsPage::showSelection);
    connect(&session, &Session::actorChanged, this, &ReservationsPage::refresh);
}

ReservationsPage::~ReservationsPage() = default;

void ReservationsPage::refresh()
{
    const QScopedValueRollback updating(m_updating, true);
    const auto& reservations = session().state().reservations;
    m_model.setRowCount(static_cast<int>(reservations.size()));
    for (int row = 0; row < m_model.rowCount(); ++row)
        fillRow(row, reservations[row]);

    m_ui->table->setVisible(!reservations.empty());
    m_ui->emptyHint->setVisible(reservations.empty());
    m_ui->emptyHint->setText(ReservationDialog::isAllowed(session())
                                 ? tr("Nothing is reserved.\nChoose New reservation, or draw one on the Schedule page.")
                                 : tr("Nothing is reserved.\nAn administrator can make reservations, in the present."));
    showSelection();
}

void ReservationsPage::fillRow(int row, const Reservation& reservation)
{
    const auto put = [&](Column column, const QString& text, std::optional<qlonglong> order = std::nullopt) {
        const auto cell = m_model.index(row, column);
        m_model.setData(cell, text);
        m_model.setData(cell, order ? QVariant(*order) : QVariant(text), sortRole);
        m_model.setData(cell, m_model.headerData(column, Qt::Horizontal, Qt::TextAlignmentRole), Qt::TextAlignmentRole);
    };
    const auto& state = session().state();
    const auto& span = reservation.span;
    const int size = reservation.nodes.count() * state.config->computeNodesPerNode();
    QStringList admitted;
    if (!reservation.users.empty())
        admitted.append(toQString(joined(reservation.users, ", ")));
    if (!reservation.accounts.empty())
        admitted.append(tr("account %1").arg(toQString(joined(reservation.accounts, ", "))));

    put(Name, toQString(reservation.name));
    put(Begins,
        span.from > state.now    ? tr("In %1").arg(Wording::duration(span.from - state.now))
        : span.until > state.now ? tr("Active, %1 left").arg(Wording::duration(span.until - state.now))
                                 : tr("Over"),
        unixSeconds(span.from));
    put(Start, Wording::moment(span.from), unixSeconds(span.from));
    put(Duration, Wording::duration(span.length()), span.length().count());
    put(Size, Wording::size(size, *state.config), size);
    put(Admits, admitted.join(QStringLiteral("; ")));
    put(Flags, toQString(formatReservationFlags(reservation.flags)));
    put(Nodes, toQString(state.config->nodes.format(reservation.nodes)));
}

const Reservation* ReservationsPage::selected() const
{
    return session().state().findReservation(m_selection.reservation().value_or(""));
}

void ReservationsPage::showSelection()
{
    const QScopedValueRollback updating(m_updating, true);
    const auto* reservation = selected();
    const auto items =
        reservation != nullptr ? m_model.findItems(toQString(reservation->name)) : QList<QStandardItem*>();
    if (items.isEmpty())
        m_ui->table->clearSelection();
    else
        m_ui->table->selectionModel()->select(m_sorted.mapFromSource(items.front()->index()),
                                              QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);

    const bool allowed = ReservationDialog::isAllowed(session());
    m_ui->add->setEnabled(allowed);
    m_ui->edit->setEnabled(allowed && reservation != nullptr);
    m_ui->remove->setEnabled(allowed && reservation != nullptr);
}

void ReservationsPage::addNew()
{
    const auto start = roundedUp(session().state().now + 30min, 1h, Time());
    ReservationDialog::openFor({.span = {start, start + 1h}}, session(), m_selection, this);
}

void ReservationsPage::editSelected()
{
    if (const auto* reservation = selected(); reservation != nullptr && ReservationDialog::isAllowed(session()))
        ReservationDialog::openFor(*reservation, session(), m_selection, this);
}

void ReservationsPage::removeSelected()
{
    const auto* reservation = selected();
    if (reservation == nullptr)
        return;
    std::vector<const Job*> jobs;
    std::ranges::copy_if(session().state().jobs.all(), std::back_inserter(jobs), [&](const Job* job) {
        return job->isPending() && job->request->reservation == reservation->name;
    });
    auto question = tr("Remove the reservation %1?").arg(toQString(reservation->name));
    if (!jobs.empty())
        question += u'\n' + tr("These jobs wait for it, and won't start without it: %1").arg(nameJobs(jobs));

    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("Remove a Reservation"), {}, QMessageBox::NoButton, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    connect(box->addButton(tr("Remove"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this, name = reservation->name] { m_actions.run({"scontrol", "delete", "ReservationName=" + name}); });
    box->setDefaultButton(box->addButton(tr("Leave Alone"), QMessageBox::RejectRole));
    box->open();
}

} // namespace toroid
