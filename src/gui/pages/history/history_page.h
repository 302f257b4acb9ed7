// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"
#include "gui/kit/listing.h"
#include "gui/kit/page.h"
#include "gui/kit/span_choice.h"
#include "gui/kit/throttle.h"
#include "gui/pages/history/history_export.h"
#include "gui/pages/history/runs_model.h"

namespace Ui {
class HistoryPage;
}

namespace toroid {

class Selection;

/// What has happened up to the moment on the time bar: jobs, charts of them, events, who did what, and what changed.
class HistoryPage : public Page {
    Q_OBJECT

public:
    HistoryPage(Session& session, Selection& selection);
    ~HistoryPage() override;

    [[nodiscard]] JobSearch search() const;

signals:
    void failed(const QString& message);

protected:
    void refresh() override { m_throttle.request(); }

private:
    void setUpTables();
    void setUpExports();
    void read();
    void clearSearch();
    void showRuns();
    void showSelection();
    void showFigures(const Result<HistoryFigures>& figures);
    void showListing(const Result<Listing>& listing);
    void showView(QWidget* view, bool isEmpty, const QString& summary);
    void goTo(std::optional<Time> time);

    std::unique_ptr<Ui::HistoryPage> m_ui;
    Selection& m_selection;
    SpanChoice m_span;
    RunsModel m_runs;
    ListingModel m_listing;
    HistoryExport m_export;
    Inquiry<Result<HistoryFigures>> m_figures;
    Inquiry<Result<Listing>> m_listings;
    Throttle m_throttle;
};

} // namespace toroid
