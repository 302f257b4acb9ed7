// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QAbstractTableModel>
#include <QColor>

namespace toroid {

/// Limits a table to the rows related to something else, such as the jobs on some nodes.
struct TableFilter {
    /// The title is shown above the table. If it is empty, the filter is off.
    QString title;
    std::optional<Bitset> nodes;
    /// These four apply only to jobs, and are ignored when empty.
    std::string partition;
    std::string reservation;
    std::string user;
    Words frontEnds;
    /// If this isn't empty, only these jobs pass. They are sorted.
    std::vector<JobId> jobs;
    /// The object name of the button that chooses what the page lists, if not its first.
    QString scope;
};

/// The base class of the window's table models.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Role : std::uint16_t { SortRole = Qt::UserRole, BadgeColourRole, BarRole };

    struct Heading {
        enum Kind : std::uint8_t { Text, Number };

        /// Identifies the column in the saved settings.
        const char* key = nullptr;
        QString title;
        /// The minimum width, in digits. Sizing columns by their contents would have to read every row.
        int digits = 8;
        Kind kind = Text;
        /// Whether the column is visible by default.
        bool shown = true;
    };

    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const std::vector<Heading>& headings() const { return m_headings; }
    [[nodiscard]] virtual QString text(int row, int column) const = 0;
    /// True if the row passes the filter.
    [[nodiscard]] virtual bool matchesFilter(int /*row*/, const TableFilter& /*filter*/) const { return true; }
    virtual void select(int /*row*/, Selection& /*selection*/) const {}
    /// Called after select() if several rows are selected.
    virtual void selectSeveral(const std::vector<int>& /*rows*/, Selection& /*selection*/) const {}
    /// Returns the rows that show the selected item. A requeued job has one row for each run.
    [[nodiscard]] virtual std::vector<int> rowsOf(const Selection& /*selection*/) const { return {}; }

    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    [[nodiscard]] virtual QVariant sortKey(int row, int column) const { return text(row, column); }
    /// Returns an invalid colour for a cell that is plain text.
    [[nodiscard]] virtual QColor badgeColour(int row, int column) const = 0;

    /// Returns how full the bar under a cell's text is, if it has one. A badge colour then colours the bar.
    [[nodiscard]] virtual std::optional<double> barFraction(int /*row*/, int /*column*/) const { return std::nullopt; }

    /// The number of columns may change only during a model reset.
    void setHeadings(std::vector<Heading> headings);
    /// Runs `change` and notifies the views. The model is reset unless `sameRows` says that each row still shows the
    /// same item.
    void update(bool sameRows, const std::function<void()>& change);
    [[nodiscard]] std::vector<int> rowsWhere(const std::function<bool(int row)>& predicate) const;

private:
    [[nodiscard]] int alignmentOf(int column) const;

    std::vector<Heading> m_headings;
};

} // namespace toroid
