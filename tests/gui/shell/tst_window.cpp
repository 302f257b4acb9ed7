// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/submit_dialog.h"
#include "gui/charts/load_chart.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/machine/machine_page.h"
#include "gui/shell/main_window.h"
#include "gui/shell/screenshot.h"

#include "gui/support/desk.h"
#include "support/test_registry.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QQuickWidget>
#include <QSettings>
#include <QSlider>
#include <QTableView>
#include <QTemporaryDir>
#include <QTest>

namespace toroid::testing::window_test {

using namespace std::chrono_literals;

namespace {

/// Compares hues, because 3D lighting changes a face's brightness but not its hue.
bool looksLike(const QColor& drawn, const QColor& colour)
{
    return drawn.hsvSaturation() > 70 && std::abs(drawn.hsvHue() - colour.hsvHue()) < 12;
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QSettings().clear();
        chooseGraphicsApi();
        style::install();
        watchQmlWarnings();
        QCOMPARE(canDraw3D(), QGuiApplication::platformName() != "offscreen");
    }

    void cleanup() { QCOMPARE(qmlWarningCount(), 0); }

    void aJobFromTheFormIsOnTheTorusAndThenInTheReopenedHistory()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("cluster.toroid").toStdString();
        {
            Desk desk(smallTorus(path), "machine");
            const int corner = 7;
            const auto idle = desk.colourDrawnAt(corner);
            desk.click(desk.find<QPushButton>("header", "submitButton"));
            desk.fill("name", "<b>ocean</b> 'model'");
            desk.fill("nodes", "4k");
            desk.fill("geometry", "1x1x2x4");
            desk.fill("timeLimit", "30");
            desk.fill("runTime", "10m");
            desk.click(desk.submitButton());

            QVERIFY(!desk.window.findChild<SubmitDialog*>()->isVisible());
            QVERIFY(desk.consoleText().contains("--geometry=1x1x2x4"));
            QVERIFY(desk.consoleText().endsWith("Submitted batch job 1"));
            const auto& cells = desk.projection().torus()->cells();
            QCOMPARE(std::ranges::count(cells, JobId{1}, &TorusModel::Cell::job), 8);
            const auto jobColour = cells[corner].fill;
            QVERIFY(!looksLike(idle, jobColour));
            QTRY_VERIFY(looksLike(desk.colourDrawnAt(corner), jobColour));
            QCOMPARE(desk.find<QLabel>("Inspector", "title")->text(), "Job 1");
            desk.type("advance 1h");
        }

        Desk desk(required(sources::fromFile(path)), "jobs");
        desk.click(desk.find<QAbstractButton>("JobsPage", "finished"));
        const QStringList expected{"1",      "<b>ocean</b> 'model'", "root", "Completed", "4,096", "0 s", "10 min",
                                   "30 min", "bgq[0000x0013]"};
        QTRY_COMPARE(desk.tableRow(0), expected);
        for (const auto* label : desk.window.findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }

    void theFormSaysWhatIsWrongAndKeepsItsInput()
    {
        Desk desk(smallTorus(), "overview");
        desk.click(desk.find<QPushButton>("header", "submitButton"));
        const auto* verdict = desk.find<QLabel>("SubmitDialog", "verdict");
        desk.fill("nodes", "2560");
        QVERIFY2(verdict->text().contains("the next size is 3072"), qPrintable(verdict->text()));
        QVERIFY(!desk.submitButton()->isEnabled());

        // The backend still refuses a job if the cluster changes after the form has checked it.
        desk.fill("nodes", "3072");
        desk.session.run({"scontrol", "update", "PartitionName=main", "State=DRAIN"});
        desk.click(desk.submitButton());
        QVERIFY(verdict->isVisible());
        QVERIFY(verdict->text().contains("Required partition not available"));
        QCOMPARE(desk.find<QComboBox>("SubmitDialog", "nodes")->currentText(), "3072");
    }

    void scrubbingShowsTheReadOnlyPast()
    {
        Desk desk(smallTorus(), "overview");
        desk.type("sbatch -N 4k -t 60 --wrap=work");
        desk.type("advance 4h");
        const auto* inUse = desk.find<QLabel>("OverviewPage", "useValue");
        QCOMPARE(inUse->text(), "0%");
        const auto& values = desk.find<LoadChart>("OverviewPage", "utilisationChart")->values();
        QTRY_VERIFY(!values.isEmpty() && qFuzzyCompare(values.front(), 0.5) && values.back() == 0);

        auto* slider = desk.find<QSlider>("TimeBar");
        QTest::mouseClick(slider, Qt::LeftButton, {}, {slider->width() / 8, 10});
        QTRY_COMPARE(inUse->text(), "50%");
        QCOMPARE(desk.find<QLabel>("header", "modeBadge")->text(), "REPLAY");
        desk.type("scancel 1");
        QVERIFY(desk.consoleText().contains("the past is read-only"));

        desk.click(desk.find<QPushButton>("TimeBar", "now"));
        QCOMPARE(desk.session.state().now, smallTorusStart + 4h);
    }

    void aJobPickedInTheTableLightsUpInTheTorusAndCanBeCancelled()
    {
        Desk desk(smallTorus(), "jobs");
        desk.type("sbatch -J first -N 1k --wrap=work");
        auto* table = desk.find<QTableView>("JobsPage");
        QTRY_VERIFY(table->isVisible());
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 1)).center());
        desk.window.showPage("machine");
        QCOMPARE(
            std::ranges::count(desk.projection().torus()->cells(), TorusModel::Part::Member, &TorusModel::Cell::part),
            2);

        const auto buttons = desk.find<QWidget>("Inspector", "content")->findChildren<QPushButton*>();
        const auto cancel = std::ranges::find(buttons, QString("Cancel…"), &QPushButton::text);
        QVERIFY(cancel != buttons.end());
        desk.click(*cancel);
        const auto* question = desk.window.findChild<QMessageBox*>();
        QVERIFY(question->text().contains("first"));
        QVERIFY(desk.session.state().job(1).isRunning());
        const auto answers = question->buttons();
        desk.click(*std::ranges::find(answers, QMessageBox::AcceptRole,
                                      [&](auto* answer) { return question->buttonRole(answer); }));
        QCOMPARE(desk.session.state().job(1).state, JobState::Cancelled);
    }

    void theConsoleCompletesAndRemembers()
    {
        Desk desk(smallTorus(), "jobs");
        auto* input = desk.find<QLineEdit>("Console", "input");
        for (const auto* start : {"sin", "--summ", "-p m"}) {
            QTest::keyClicks(input, start);
            QTest::keyClick(input, Qt::Key_Tab);
        }
        QCOMPARE(input->text(), "sinfo --summarize -p main ");
        desk.type({});
        QVERIFY(desk.consoleText().contains("0/8K/0/8K"));
        QTest::keyClick(input, Qt::Key_Up);
        QCOMPARE(input->text(), "sinfo --summarize -p main");
    }

    void theExampleIsBusyAndHasFutureSubmissions()
    {
        const auto timeline = required(sources::fromExample(sources::defaultExample));
        const auto before = timeline->snapshot();
        QCOMPARE(before->state.config->computeNodeCount(), 49'152);
        QVERIFY(before->state.index.load.busyUnits > 49'152 / 2);
        QVERIFY(before->state.index.load.waitingJobs > 0);
        QVERIFY(timeline->play(6h));
        QVERIFY(timeline->snapshot()->state.submissionCount > before->state.submissionCount);
    }
};

TOROID_TEST(WindowTest)

} // namespace toroid::testing::window_test

#include "tst_window.moc"
