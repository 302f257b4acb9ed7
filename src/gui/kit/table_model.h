// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QAbstractTableModel>
#include <QColor>

namespace toroid {

/// Narrows a table to the rows that have to do with something else, such as the jobs on some nodes.
struct TableFilter {
    /// Empty for a table that isn't narrowed.
    QString title;
    std::optional<Bitset> nodes;
    /// These three narrow jobs only, and only if they aren't empty.
    std::string partition;
    std::string reservation;
    std::string user;
};

/// What the window's tables have in common.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Role : std::uint16_t { SortRole = Qt::UserRole, BadgeColourRole };

    struct Heading {
        enum Kind : std::uint8_t { Text, Number };

        /// Names the column in the settings.
        const char* key = nullptr;
        QString title;
        /// Its width. Fitting columns to their contents would read every row.
        int digits = 8;
        Kind kind = Text;
        /// Until the user chooses.
        bool shown = true;
    };

    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const std::vector<Heading>& headings() const { return m_headings; }
    [[nodiscard]] virtual QString text(int row, int column) const = 0;
    [[nodiscard]] virtual bool isWithin(int /*row*/, const TableFilter& /*focus*/) const { return true; }
    virtual void select(int /*row*/, Selection& /*selection*/) const {}
    /// The rows that stand for what is selected; a requeued job has one for each run.
    [[nodiscard]] virtual std::vector<int> rowsOf(const Selection& /*selection*/) const { return {}; }

    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    [[nodiscard]] virtual QVariant sortKey(int row, int column) const { return text(row, column); }
    /// Invalid for a cell that is plain text.
    [[nodiscard]] virtual QColor badgeColour(int row, int column) const = 0;

    /// The number of columns changes only within a reset.
    void setHeadings(std::vector<Heading> headings);
    /// Runs `change`, which resets the model unless the rows still stand for the same things.
    void update(bool sameRows, const std::function<void()>& change);
    [[nodiscard]] std::vector<int> rowsWhere(const std::function<bool(int row)>& holds) const;

private:
    [[nodiscard]] int alignmentOf(int column) const;

    std::vector<Heading> m_headings;
};

} // namespace toroid
