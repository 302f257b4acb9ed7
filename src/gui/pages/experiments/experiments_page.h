// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/listing.h"
#include "gui/kit/page.h"
#include "gui/session/long_task.h"

namespace Ui {
class ExperimentsPage;
}

namespace toroid {

struct Experiment;

/// Runs forks in the background, and sets their results side by side. They stay when another cluster is opened.
class ExperimentsPage : public Page {
    Q_OBJECT

public:
    explicit ExperimentsPage(Session& session);
    ~ExperimentsPage() override;

    /// Opens the form, for the moment on the time bar.
    void planExperiment();
    void compare(const QStringList& paths);

signals:
    void started();
    void openRequested(const QString& path);

protected:
    void refresh() override {}

private:
    struct Outcome {
        Comparison comparison;
        Words warnings;
    };

    void run(const Experiment& experiment);
    void chooseFiles();
    void takeAsBaseline();
    void showActivity(const QString& activity);
    void showOutcome(const Result<Outcome>& outcome);
    void showRun(int row);

    std::unique_ptr<Ui::ExperimentsPage> m_ui;
    Comparison m_comparison;
    ListingModel m_runs;
    ListingModel m_shifts;
    LongTask m_task;
};

} // namespace toroid
