// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"
#include "gui/kit/text_table.h"
#include "gui/kit/throttle.h"
#include "gui/kit/time_span_selector.h"
#include "gui/pages/history/history_export.h"
#include "gui/pages/history/runs_model.h"
#include "gui/pages/page.h"

namespace Ui {
class HistoryPage;
}

namespace toroid {

/// Shows the history up to the displayed moment: finished jobs, charts, events, the audit log, and what differs between
/// the span's two ends.
class HistoryPage : public Page {
    Q_OBJECT

public:
    explicit HistoryPage(const PageContext& context);
    ~HistoryPage() override;

    [[nodiscard]] JobSearch search() const;

    void setTableFilter(const TableFilter& filter) override;

protected:
    void refresh() override { m_throttle.request(); }

private:
    void setUpTables();
    void setUpExports();
    void readCurrentTab();
    void clearSearch();
    void showRuns();
    void showSelection();
    void showFigures(const Result<HistoryFigures>& figures);
    void showTextTable(const Result<TextTable>& table);
    void showView(QWidget* view, bool isEmpty, const QString& summary);
    void pauseAndSeek(std::optional<Time> time);

    std::unique_ptr<Ui::HistoryPage> m_ui;
    TimeSpanSelector m_spanSelector;
    RunsModel m_runs;
    TextTableModel m_textTable;
    HistoryExport m_export;
    BackgroundTask m_figuresTask;
    BackgroundTask m_tableTask;
    Throttle m_throttle;
};

PageInfo historyPageInfo();

} // namespace toroid
