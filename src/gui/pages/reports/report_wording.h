// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/cell_table.h"
#include "history/queries/usage_report.h"

#include <QCoreApplication>

namespace toroid {

/// Puts a usage report into words, for the page and for its PDF.
class ReportWording {
    Q_DECLARE_TR_FUNCTIONS(ReportWording)

public:
    /// One of the totals, with how it compares with the period before.
    struct Headline {
        QString title;
        QString value;
        QString change;
    };

    /// The report must outlive this.
    explicit ReportWording(const UsageReport& report)
        : m_report(report)
    {
    }

    [[nodiscard]] QString period() const;
    [[nodiscard]] QString utilisation(const ClusterConfig& config) const;
    [[nodiscard]] std::vector<Headline> headlines() const;
    [[nodiscard]] std::vector<TableModel::Heading> headings() const;
    [[nodiscard]] std::vector<CellTable::Row> rows() const;

private:
    [[nodiscard]] CellTable::Cell changeCell(double now, double before) const;

    const UsageReport& m_report;
};

} // namespace toroid
