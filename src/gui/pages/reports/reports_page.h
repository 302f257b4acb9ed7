// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/cell_table.h"
#include "gui/kit/throttle.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"
#include "history/queries/usage_report.h"

class QLabel;

namespace Ui {
class ReportsPage;
}

namespace toroid {

/// Shows usage, waits, failures and efficiency for a period that ends no later than the moment that is shown.
class ReportsPage : public Page {
    Q_OBJECT

public:
    enum class Format : std::uint8_t { Csv, Pdf };

    explicit ReportsPage(const PageContext& context);
    ~ReportsPage() override;

    /// Saves the report that is shown.
    void save(Format format, const QString& path);

protected:
    void refresh() override { m_throttle.request(); }

private:
    struct Tile {
        QWidget* card = nullptr;
        QLabel* title = nullptr;
        QLabel* value = nullptr;
        QLabel* change = nullptr;
    };

    void addTile();
    void readReport();
    void display();
    void askAndSave(Format format);
    [[nodiscard]] TimeSpan chosenPeriod() const;
    [[nodiscard]] ReportGrouping chosenGrouping() const;

    std::unique_ptr<Ui::ReportsPage> m_ui;
    std::vector<Tile> m_tiles;
    CellTable m_table;
    std::optional<UsageReport> m_report;
    BackgroundTask m_task;
    Throttle m_throttle;
};

PageInfo reportsPageInfo();

} // namespace toroid
