// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/experiments/experiments_page.h"

#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/open/file_actions.h"
#include "gui/pages/experiments/experiment_dialog.h"
#include "gui/pages/experiments/result_wording.h"
#include "gui/pages/experiments/run_on_field.h"
#include "gui/session/wording.h"
#include "studies/array/array_runner.h"
#include "studies/comparison_report.h"
#include "ui_experiments_page.h"

#include <QAction>
#include <QFileDialog>
#include <QHeaderView>
#include <QSaveFile>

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
    m_ui->runs->enableColumnMenu();
    m_ui->waitChanges->display(&m_waitChanges, /*stretchColumn=*/0);
    m_ui->verdict->hide();
    m_ui->twinVerdict->hide();
    m_ui->openRun->setEnabled(false);
    m_ui->exportPage->setEnabled(false);
    for (const auto& grouping : groupings)
        m_ui->grouping->addItem(ResultWording::title(grouping.value));
    listKeptExperiments();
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
    connect(m_ui->backtest, &QPushButton::clicked, this, [this] { openStudy(StudyDialog::Kind::Backtest); });
    connect(m_ui->tune, &QPushButton::clicked, this, [this] { openStudy(StudyDialog::Kind::Tuning); });
    connect(m_ui->exportPage, &QPushButton::clicked, this, &ExperimentsPage::exportPage);
    connect(m_ui->kept, &QComboBox::activated, this, [this](int index) { compareRunsAt(m_kept.at(index).paths); });
    connect(m_ui->grouping, &QComboBox::currentIndexChanged, this,
            [this] { showWaitChangesOfRun(m_ui->runs->currentIndex().row()); });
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

void ExperimentsPage::refresh()
{
    const auto& snapshot = *session().snapshot();
    m_ui->backtest->setVisible(snapshot.kind != BackendKind::Emulated);
}

void ExperimentsPage::openStudy(StudyDialog::Kind kind)
{
    session().setPlaying(false);
    auto* dialog = new StudyDialog(kind, session(), window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void ExperimentsPage::run(const Experiment& experiment)
{
    auto array = experiment.array;
    // The page outlives the work, because destroying m_task waits for it.
    if (array)
        array->onStatus = [this](const ArrayStatus& status) {
            QMetaObject::invokeMethod(this,
                                      [this, status] { m_ui->activity->setText(RunOnField::statusText(status)); });
        };
    showActivity(tr("Forking…"));
    context().showPage(pageId::experiments);
    const auto readStart = session().reading<ExperimentStart>([experiment](Database& history) {
        return ExperimentStart::of(history, experiment.moment, experiment.future, experiment.droppedFacts);
    });
    session().compute<Result<ExperimentStart>>(
        readStart, this, [this, array, plans = experiment.plans](const Result<ExperimentStart>& start) {
            const auto computeOutcome = [start, plans, array](const Progress& progress) -> Result<Outcome> {
                // The disturbed runs for the noise take most of the time.
                constexpr double shareOfForks = 0.35;
                if (!start)
                    return tl::make_unexpected(start.error());
                Words paths;
                std::ranges::transform(plans, std::back_inserter(paths), &ForkPlan::path);
                Outcome outcome;
                const auto sweep = [&](Runner& runner) -> Result<> {
                    outcome.warnings =
                        TRY(runExperiment(*start, plans, progress.part(0, shareOfForks), runner)).warnings;
                    outcome.comparison =
                        TRY(compareRuns(paths, defaultRepeats, progress.part(shareOfForks, 1), runner));
                    return {};
                };
                const auto messages =
                    TRY(runStudy(array, resourcesForSweep(plans.size(), defaultRepeats), progress, sweep));
                outcome.warnings.insert(outcome.warnings.begin(), messages.warnings.begin(), messages.warnings.end());
                return outcome;
            };
            m_task.run(computeOutcome, std::bind_front(&ExperimentsPage::showOutcome, this));
            showActivity(tr("Running %n fork(s)…", nullptr, static_cast<int>(plans.size())));
        });
}

void ExperimentsPage::listKeptExperiments()
{
    m_listingTask.run([folder = experimentsFolder().toStdString()] { return findExperiments(folder); },
                      [this](std::vector<KeptExperiment> experiments) {
                          m_kept = std::move(experiments);
                          m_ui->kept->clear();
                          for (const auto& experiment : m_kept) {
                              m_ui->kept->addItem(QStringLiteral("%1 (%2)").arg(toQString(experiment.name),
                                                                                Wording::moment(experiment.madeAt)));
                              if (!m_comparison.runs.empty()
                                  && contains(experiment.paths, m_comparison.runs.front().path))
                                  m_ui->kept->setCurrentIndex(m_ui->kept->count() - 1);
                          }
                      });
}

void ExperimentsPage::exportPage()
{
    const auto path = QFileDialog::getSaveFileName(this, tr("Export the Comparison"), QStringLiteral("experiment.html"),
                                                   tr("Web pages (*.html)"));
    if (path.isEmpty())
        return;
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(comparisonPage(m_comparison))) < 0
        || !file.commit())
        showOutcome(fail("{}: {}", path.toStdString(), file.errorString().toStdString()));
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
    compareRunsAt(runPaths);
}

void ExperimentsPage::compareRunsAt(const Words& paths)
{
    const auto computeOutcome = [paths](const Progress& progress) -> Result<Outcome> {
        auto comparison = TRY(compareRuns(paths, defaultRepeats, progress));
        return Outcome{std::move(comparison)};
    };
    m_task.run(computeOutcome, std::bind_front(&ExperimentsPage::showOutcome, this));
    showActivity(tr("Comparing…"));
}

void ExperimentsPage::showActivity(const QString& activity)
{
    m_ui->activity->setText(activity);
    m_ui->progressRow->setVisible(!activity.isEmpty());
    m_ui->cancel->setEnabled(m_task.isBusy());
    m_ui->newExperiment->setEnabled(activity.isEmpty());
    m_ui->compareFiles->setEnabled(activity.isEmpty());
    m_ui->kept->setEnabled(activity.isEmpty());
}

void ExperimentsPage::showOutcome(const Result<Outcome>& outcome)
{
    constexpr std::size_t maxWarnings = 3;
    constexpr int maxRows = 6;
    showActivity({});
    // A cancelled job array may leave something to report, such as finished forks.
    const bool isSimplyCancelled =
        !outcome && m_task.isCancelled() && outcome.error().message().find('\n') == std::string::npos;
    auto messages = outcome ? outcome->warnings : isSimplyCancelled ? Words() : Words{outcome.error().message()};
    m_ui->verdict->setToolTip(
        messages.size() > maxWarnings ? Qt::convertFromPlainText(toQString(joined(messages, "\n"))) : QString());
    messages.resize(std::min(messages.size(), maxWarnings));
    m_ui->verdict->setText(toQString(joined(messages, "\n")));
    m_ui->verdict->setVisible(!messages.empty());
    style::setRole(m_ui->verdict, outcome ? "warning" : "error");
    if (!outcome)
        return;

    m_comparison = outcome->comparison;
    listKeptExperiments();
    m_ui->twinVerdict->setVisible(m_comparison.backtest.has_value());
    if (m_comparison.backtest) {
        const auto verdict = ResultWording::twinVerdict(*m_comparison.backtest);
        m_ui->twinVerdict->setText(verdict.text);
        style::setRole(m_ui->twinVerdict, verdict.level == VerdictLevel::Error     ? "error"
                                          : verdict.level == VerdictLevel::Warning ? "warning"
                                                                                   : "note");
    }
    m_ui->notes->setText(toQString(m_comparison.notes));
    m_ui->notes->setVisible(!m_comparison.notes.empty());
    m_runs.display(ResultWording::runs(m_comparison));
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
    m_ui->exportPage->setEnabled(true);
}

void ExperimentsPage::showWaitChangesOfRun(int row)
{
    if (row < 0)
        return;
    const auto& run = m_comparison.runs.at(row);
    m_waitChanges.display(ResultWording::waitChanges(run, groupings.at(m_ui->grouping->currentIndex()).value));
    const bool isBaseline = row == 0;
    m_ui->differences->setText(isBaseline ? QString() : ResultWording::differences(m_comparison, run));
    const auto baselineName = fontMetrics().elidedText(m_runs.text(0, 0), Qt::ElideLeft, 110);
    m_ui->waitChangesTitle->setText(
        isBaseline ? tr("Select another run, to see who gains and who loses")
                   : tr("%1 jobs wait less than in %3, and %2 longer")
                         .arg(Wording::number(run.earlier), Wording::number(run.later), baselineName));
}

} // namespace toroid
