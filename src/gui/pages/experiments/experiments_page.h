// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/text_table.h"
#include "gui/pages/experiments/study_dialog.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"
#include "studies/comparison.h"

namespace Ui {
class ExperimentsPage;
}

namespace toroid {

struct Experiment;

/// Runs forks in the background and compares their results. The results stay when another cluster is opened.
class ExperimentsPage : public Page {
    Q_OBJECT

public:
    explicit ExperimentsPage(const PageContext& context);
    ~ExperimentsPage() override;

    /// Opens the dialog for an experiment that starts at the displayed moment.
    void planExperiment();
    void compare(const QStringList& paths);

protected:
    void refresh() override;

private:
    struct Outcome {
        Comparison comparison;
        Words warnings;
    };

    void run(const Experiment& experiment);
    void openStudy(StudyDialog::Kind kind);
    void listKeptExperiments();
    void compareRunsAt(const Words& paths);
    void exportPage();
    void chooseFiles();
    void useCurrentRunAsBaseline();
    /// Shows what is under way beside the progress bar. An empty text means that the page is idle.
    void showActivity(const QString& activity);
    void showOutcome(const Result<Outcome>& outcome);
    void showWaitChangesOfRun(int row);

    std::unique_ptr<Ui::ExperimentsPage> m_ui;
    Comparison m_comparison;
    TextTableModel m_runs;
    TextTableModel m_waitChanges;
    std::vector<KeptExperiment> m_kept;
    BackgroundTask m_task;
    BackgroundTask m_listingTask;
};

PageInfo experimentsPageInfo();

} // namespace toroid
