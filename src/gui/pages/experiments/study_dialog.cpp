// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/experiments/study_dialog.h"

#include "base/shell_words.h"
#include "gui/kit/style.h"
#include "gui/pages/experiments/result_wording.h"
#include "gui/session/session.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"
#include "studies/backtest_report.h"
#include "studies/tuning_report.h"
#include "ui_study_dialog.h"

#include <QPushButton>

namespace toroid {

StudyDialog::StudyDialog(Kind kind, Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::StudyDialog>())
    , m_kind(kind)
    , m_session(session)
{
    m_ui->setupUi(this);
    const bool isTuning = kind == Kind::Tuning;
    setWindowTitle(isTuning ? tr("Find Better Settings") : tr("Check the Twin"));
    m_ui->title->setText(isTuning ? tr("Would other settings do better?") : tr("How far can a fork be trusted?"));
    for (QWidget* field : std::initializer_list<QWidget*>{m_ui->goal, m_ui->budget, m_ui->largestLoss, m_ui->runOn})
        m_ui->form->setRowVisible(field, isTuning);
    if (const auto& connection = session.snapshot()->live)
        m_ui->runOn->suggest(*connection);
    m_ui->report->setFont(style::fixedFont());
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Run"));
    fillChoices();
    setBusy(false);
    showVerdict(m_ui->verdict,
                {isTuning
                     ? tr("Toroid tries scheduler parameters and priority weights on the first half of these jobs, "
                          "and proves the winner on the second. The cluster itself stays as it is.")
                     : tr("Toroid plays an unchanged fork, and compares its waits with those that really happened.")});

    for (const auto* box : {m_ui->period, m_ui->goal, m_ui->budget, m_ui->largestLoss})
        connect(box, &QComboBox::currentIndexChanged, this, &StudyDialog::showCommand);
    connect(m_ui->runOn, &RunOnField::changed, this, &StudyDialog::showCommand);
    connect(&m_task, &BackgroundTask::progressChanged, m_ui->progress, &QProgressBar::setValue);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &StudyDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &StudyDialog::reject);
    showCommand();
}

StudyDialog::~StudyDialog() = default;

void StudyDialog::fillChoices()
{
    const auto& snapshot = *m_session.snapshot();
    const TimeSpan history{snapshot.beginning, snapshot.present.now};
    const auto addSpan = [this](const QString& title, TimeSpan span) {
        m_ui->period->addItem(title);
        m_spans.push_back(span);
    };
    if (constexpr std::chrono::weeks twoWeeks{2}; history.length() > twoWeeks)
        addSpan(tr("Those of the last two weeks"), {history.until - twoWeeks, endOfTime});
    addSpan(tr("Those of the whole history"), {history.from, endOfTime});
    if (const auto moment = snapshot.state.now; moment > history.from && moment < history.until)
        addSpan(tr("Those from %1 on").arg(Wording::moment(moment)), {moment, endOfTime});

    m_ui->goal->addItems(
        {tr("A shorter mean wait"), tr("A shorter wait for the slowest 5%"), tr("Higher utilisation")});
    for (const int minutes : {1, 5, 15, 60})
        m_ui->budget->addItem(Wording::duration(std::chrono::minutes(minutes)), minutes);
    m_ui->budget->setCurrentIndex(1);
    for (const int percent : {5, 10, 25, 50})
        m_ui->largestLoss->addItem(tr("%1 longer").arg(Wording::percent(percent / 100.0)), percent);
    m_ui->largestLoss->setCurrentIndex(1);
}

TimeSpan StudyDialog::span() const
{
    return m_spans.at(m_ui->period->currentIndex());
}

TuningSetup StudyDialog::tuningSetup() const
{
    return {tuningGoals.at(m_ui->goal->currentIndex()).value, std::chrono::minutes(m_ui->budget->currentData().toInt()),
            m_ui->largestLoss->currentData().toInt() / 100.0};
}

void StudyDialog::showCommand()
{
    const auto& path = m_session.snapshot()->path;
    Words words{"toroidctl",
                "--db",
                path.empty() ? "FILE" : path,
                "--at",
                formatTime(span().from),
                m_kind == Kind::Tuning ? "tune" : "backtest"};
    if (m_kind == Kind::Tuning)
        words.insert(words.end(), {fmt::format("--goal={}", keywordFor(tuningGoals, tuningSetup().goal)),
                                   fmt::format("--budget={}m", m_ui->budget->currentData().toInt()),
                                   fmt::format("--max-loss={}", m_ui->largestLoss->currentData().toInt())});
    m_ui->runOn->addOptionsTo(words);
    m_ui->commandLine->setPlainText(toQString(quotedLine(words)));
}

void StudyDialog::setBusy(bool isBusy)
{
    m_ui->progress->setVisible(isBusy);
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(!isBusy);
    m_ui->buttons->button(QDialogButtonBox::Close)->setText(isBusy ? tr("Cancel") : tr("Close"));
    for (QWidget* field :
         std::initializer_list<QWidget*>{m_ui->period, m_ui->goal, m_ui->budget, m_ui->largestLoss, m_ui->runOn})
        field->setEnabled(!isBusy);
}

template <class T>
bool StudyDialog::hasFailed(const Result<T>& result)
{
    if (!result) {
        setBusy(false);
        showVerdict(m_ui->verdict, {Wording::sentence(result.error().message()), VerdictLevel::Error});
    }
    return !result;
}

void StudyDialog::accept()
{
    using ForkPointPtr = std::shared_ptr<ForkPoint>;
    const auto array = m_ui->runOn->setup();
    if (hasFailed(array))
        return;
    m_array = *array;
    m_ui->runOn->remember();
    setBusy(true);
    m_ui->report->clear();
    showVerdict(m_ui->verdict, {tr("Running…")});
    if (m_kind == Kind::Tuning) {
        const auto read = [studied = span()](Database& history) { return TuningPeriods::of(history, studied, {}); };
        m_session.compute<Result<TuningPeriods>>(m_session.reading<TuningPeriods>(read), this,
                                                 [this](const Result<TuningPeriods>& periods) {
                                                     if (!hasFailed(periods))
                                                         runTuningOn(*periods);
                                                 });
        return;
    }
    const auto read = [from = span().from](Database& history) {
        return ForkPoint::of(history, from, ForkPoint::Future::Kept);
    };
    m_session.compute<Result<ForkPointPtr>>(m_session.reading<ForkPointPtr>(read), this,
                                            [this](const Result<ForkPointPtr>& point) {
                                                if (!hasFailed(point))
                                                    runBacktestFrom(*point);
                                            });
}

void StudyDialog::reject()
{
    if (!m_array || !m_task.isBusy()) {
        QDialog::reject();
        return;
    }
    m_task.cancel();
    showVerdict(m_ui->verdict, {tr("Cancelling the job array…")});
}

void StudyDialog::runBacktestFrom(const std::shared_ptr<ForkPoint>& point)
{
    m_task.run(
        [point, until = span().until](const Progress& progress) {
            return runBacktest(*point, until, defaultRepeats, progress);
        },
        [this, point](const Result<Backtest>& backtest) {
            if (hasFailed(backtest))
                return;
            setBusy(false);
            showVerdict(m_ui->verdict, ResultWording::twinVerdict(*backtest));
            m_ui->report->setPlainText(toQString(backtestText(*backtest) + '\n' + joined(point->warnings(), "\n")));
        });
}

void StudyDialog::runTuningOn(const TuningPeriods& periods)
{
    using Outcome = std::pair<Tuning, StudyMessages>;
    // The dialog outlives the work, because destroying m_task waits for it.
    if (m_array)
        m_array->onStatus = [this](const ArrayStatus& status) {
            QMetaObject::invokeMethod(this,
                                      [this, status] { showVerdict(m_ui->verdict, {RunOnField::statusText(status)}); });
        };
    const auto work = [periods, setup = tuningSetup(), array = m_array](const Progress& progress) -> Result<Outcome> {
        Tuning tuning;
        const auto search = [&](Runner& runner) -> Result<> {
            tuning = TRY(tune(periods, setup, progress, runner));
            return {};
        };
        auto messages = TRY(runStudy(array, resourcesForTuning(periods, setup), progress, search));
        return Outcome{std::move(tuning), std::move(messages)};
    };
    m_task.run(work, [this](const Result<Outcome>& outcome) {
        if (!hasFailed(outcome))
            showTuning(outcome->first, outcome->second);
    });
}

void StudyDialog::showTuning(const Tuning& tuning, const StudyMessages& messages)
{
    setBusy(false);
    auto verdict = tuning.backtest ? ResultWording::twinVerdict(*tuning.backtest) : Verdict();
    verdict.text += verdict.text.isEmpty() ? "" : "\n";
    verdict.text +=
        tuning.outcome == Tuning::Outcome::Found && tuning.proof
            ? tr("The settings below gain %1 on jobs that the search didn't see. The noise is %2.")
                  .arg(Wording::percent(tuning.gainOf(*tuning.proof)), Wording::percent(Tuning::noiseOf(*tuning.proof)))
            : tr("No better settings were found.");
    if (m_array)
        verdict.text += u'\n'
                        + tr("The tasks waited %1 in the queue, which didn't count as work.")
                              .arg(Wording::duration(messages.timeInQueue));
    showVerdict(m_ui->verdict, verdict);
    m_ui->report->setPlainText(toQString(tuningText(tuning) + joined(messages.warnings, "\n")));
}

} // namespace toroid
