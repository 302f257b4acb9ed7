// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"
#include "history/file/event_log.h"
#include "studies/comparison.h"

#include <QCoreApplication>

namespace toroid {

/// A table whose cells are put into words once: what has happened, or how runs compare.
struct Listing {
    Q_DECLARE_TR_FUNCTIONS(Listing)

public:
    struct Row {
        QStringList cells;
        std::optional<Time> time;
        /// For its second cell.
        QColor badge;
    };

    std::vector<TableModel::Heading> headings;
    std::vector<Row> rows;

    static Result<Listing> ofIncidents(Database& history, const EventLogQuery& query);
    static Result<Listing> ofActions(Database& history, const EventLogQuery& query);
    static Result<Listing> ofDifferences(Database& history, const EventLogQuery& query);
    static Listing ofRuns(const Comparison& comparison);
    static Listing ofShifts(const Comparison::Run& run);
};

class ListingModel : public TableModel {
    Q_OBJECT

public:
    using TableModel::TableModel;

    void display(Listing listing);
    [[nodiscard]] const Listing& listing() const { return m_listing; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_listing.rows.size());
    }
    [[nodiscard]] QString text(int row, int column) const override { return m_listing.rows[row].cells.value(column); }

protected:
    [[nodiscard]] QColor badgeColour(int row, int column) const override
    {
        return column == 1 ? m_listing.rows[row].badge : QColor();
    }

private:
    Listing m_listing;
};

} // namespace toroid
