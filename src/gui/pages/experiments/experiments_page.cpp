// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/experiments/experiments_page.h"

#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/open/file_actions.h"
#include "gui/pages/experiments/experiment_dialog.h"
#include "gui/session/wording.h"
#include "ui_experiments_page.h"

#include <QAction>
#include <QFileDialog>
#include <QHeaderView>

namespace toroid {

PageInfo experimentsPageInfo()
{
    return {
        .id = pageId::experiments,
        .title = ExperimentsPage::tr("Experiments"),
        .icon = "experiments",
        .create = createPage<ExperimentsPage>,
    };
}

ExperimentsPage::ExperimentsPage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::ExperimentsPage>())
{
    m_ui->setupUi(this);
    m_ui->runs->display(&m_runs, /*stretchColumn=*/0);
    m_ui->waitChanges->display(&m_waitChanges, /*stretchColumn=*/0);
    m_ui->verdict->hide();
    m_ui->openRun->setEnabled(false);
    showActivity({});

    const auto openRun = [this] {
        this->context().fileActions.openFile(
            toQString(m_comparison.runs.at(std::max(0, m_ui->runs->currentIndex().row())).path));
    };
    connect(m_ui->openRun, &QPushButton::clicked, this, openRun);
    connect(m_ui->newExperiment, &QPushButton::clicked, this, &ExperimentsPage::planExperiment);
    connect(&context.experimentAction, &QAction::triggered, this, &ExperimentsPage::planExperiment);
    connect(m_ui->cancel, &QPushButton::clicked, &m_task, &BackgroundTask::cancel);
    connect(&m_task, &BackgroundTask::progressChanged, m_ui->progress, &QProgressBar::setValue);
    connect(m_ui->compareFiles, &QPushButton::clicked, this, &ExperimentsPage::chooseFiles);
    m_ui->runs->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_ui->runs->addAction(tr("Compare the Others with This Run"), this, &ExperimentsPage::useCurrentRunAsBaseline);
    connect(m_ui->runs->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { showWaitChangesOfRun(index.row()); });
}

ExperimentsPage::~ExperimentsPage() = default;

void ExperimentsPage::planExperiment()
{
    const bool isBusy = !m_ui->newExperiment->isEnabled();
    if (isBusy) {
        context().showPage(pageId::experiments);
        return;
    }
    session().setPlaying(false);
    auto* dialog = new ExperimentDialog(session(), window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ExperimentDialog::planned, this, &ExperimentsPage::run);
    dialog->open();
}

void ExperimentsPage::run(const Experiment& experiment)
{
    using ForkPointPtr = std::shared_ptr<ForkPoint>;
    showActivity(tr("Forking…"));
    context().showPage(pageId::experiments);
    const auto readForkPoint = session().reading<ForkPointPtr>(
        [experiment](Database& history) { return ForkPoint::of(history, experiment.moment, experiment.future); });
    session().compute<Result<ForkPointPtr>>(
        readForkPoint, this, [this, plans = experiment.plans](const Result<ForkPointPtr>& point) {
            const auto computeOutcome = [point, plans](const Progress& progress) -> Result<Outcome> {
                const auto forkPoint = TRY(Result<ForkPointPtr>(point));
                auto warnings = TRY(makeForks(*forkPoint, plans, progress));
                warnings.insert(warnings.begin(), forkPoint->warnings().begin(), forkPoint->warnings().end());
                Words paths;
                std::ranges::transform(plans, std::back_inserter(paths), &ForkPlan::path);
                auto comparison = TRY(compareRuns(paths));
                return Outcome{std::move(comparison), std::move(warnings)};
            };
            m_task.run(computeOutcome, std::bind_front(&ExperimentsPage::showOutcome, this));
            showActivity(tr("Running %n fork(s)…", nullptr, static_cast<int>(plans.size())));
        });
}

void ExperimentsPage::chooseFiles()
{
    const auto folder =
        m_comparison.runs.empty() ? QString() : QFileInfo(toQString(m_comparison.runs.front().path)).path();
    auto paths =
        QFileDialog::getOpenFileNames(this, tr("Choose Runs to Compare"), folder, tr("Toroid files (*.toroid)"));
    // The first run is the baseline of the comparison.
    std::ranges::stable_partition(paths, [](const QString& path) { return path.endsWith(u"/unchanged.toroid"); });
    if (!paths.isEmpty())
        compare(paths);
}

void ExperimentsPage::useCurrentRunAsBaseline()
{
    const int row = m_ui->runs->currentIndex().row();
    const bool isBusy = !m_ui->compareFiles->isEnabled();
    if (row < 1 || isBusy)
        return;
    QStringList paths;
    for (const auto& run : m_comparison.runs)
        paths.append(toQString(run.path));
    paths.move(row, 0);
    compare(paths);
}

/// A single file is added to the current comparison. Several files replace it.
void ExperimentsPage::compare(const QStringList& paths)
{
    Words runPaths;
    if (paths.size() == 1)
        std::ranges::transform(m_comparison.runs, std::back_inserter(runPaths), &Comparison::Run::path);
    std::ranges::transform(paths, std::back_inserter(runPaths), [](const QString& path) { return path.toStdString(); });
    const auto computeOutcome = [runPaths]() -> Result<Outcome> {
        auto comparison = TRY(compareRuns(runPaths));
        return Outcome{std::move(comparison)};
    };
    showActivity(tr("Comparing…"));
    m_task.run(computeOutcome, std::bind_front(&ExperimentsPage::showOutcome, this));
}

void ExperimentsPage::showActivity(const QString& activity)
{
    m_ui->activity->setText(activity);
    m_ui->progressRow->setVisible(!activity.isEmpty());
    m_ui->cancel->setEnabled(m_task.isBusy());
    m_ui->newExperiment->setEnabled(activity.isEmpty());
    m_ui->compareFiles->setEnabled(activity.isEmpty());
}

void ExperimentsPage::showOutcome(const Result<Outcome>& outcome)
{
    constexpr std::size_t maxWarnings = 3;
    constexpr int maxRows = 6;
    showActivity({});
    auto messages = outcome ? outcome->warnings : m_task.isCancelled() ? Words() : Words{outcome.error().message()};
    m_ui->verdict->setToolTip(
        messages.size() > maxWarnings ? Qt::convertFromPlainText(toQString(joined(messages, "\n"))) : QString());
    messages.resize(std::min(messages.size(), maxWarnings));
    m_ui->verdict->setText(toQString(joined(messages, "\n")));
    m_ui->verdict->setVisible(!messages.empty());
    style::setRole(m_ui->verdict, outcome ? "warning" : "error");
    if (!outcome)
        return;

    m_comparison = outcome->comparison;
    m_runs.display(TextTable::ofRuns(m_comparison));
    auto* runs = m_ui->runs;
    runs->setFixedHeight(runs->horizontalHeader()->sizeHint().height()
                         + std::min(m_runs.rowCount(), maxRows) * runs->verticalHeader()->defaultSectionSize() + 8);
    runs->selectRow(std::min(1, m_runs.rowCount() - 1));
    showWaitChangesOfRun(runs->currentIndex().row());
    m_ui->queue->display(Figure::ofQueues(m_comparison));
    m_ui->summary->setText(tr("%1, from %2 to %3. Waits are those of the %Ln job(s) that started in every run.",
                              nullptr, m_comparison.commonJobs)
                               .arg(toQString(m_comparison.cluster), Wording::moment(m_comparison.span.from),
                                    Wording::moment(m_comparison.span.until)));
    m_ui->views->setCurrentWidget(m_ui->results);
    m_ui->openRun->setEnabled(true);
}

void ExperimentsPage::showWaitChangesOfRun(int row)
{
    if (row < 0)
        return;
    const auto& run = m_comparison.runs.at(row);
    m_waitChanges.display(TextTable::ofWaitChanges(run));
    const bool isBaseline = row == 0;
    const auto baselineName = fontMetrics().elidedText(m_runs.text(0, 0), Qt::ElideLeft, 110);
    m_ui->waitChangesTitle->setText(
        isBaseline ? tr("Select another run, to see who gains and who loses")
                   : tr("%1 jobs wait less than in %3, and %2 longer")
                         .arg(Wording::number(run.earlier), Wording::number(run.later), baselineName));
}

} // namespace toroid
