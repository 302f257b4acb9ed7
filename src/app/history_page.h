// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/history_export.h"
#include "app/page.h"
#include "app/span_choice.h"
#include "app/throttle.h"
#include "models/figure.h"
#include "models/listing.h"
#include "models/runs_model.h"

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
