// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/submit_dialog.h"
#include "gui/charts/load_chart.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/machine/machine_page.h"
#include "gui/shell/main_window.h"
#include "gui/shell/screenshot.h"

#include "gui/support/test_app.h"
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
    return drawn.value() > 110 && drawn.hsvSaturation() > 70 && std::abs(drawn.hsvHue() - colour.hsvHue()) < 12;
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
            TestApp app(smallTorus(path), "machine");
            const int corner = 7;
            const auto idle = app.colourDrawnAt(corner);
            app.click(app.find<QPushButton>("header", "submitButton"));
            app.fill("name", "<b>ocean</b> 'model'");
            app.fill("nodes", "4k");
            app.fill("geometry", "1x1x2x4");
            app.fill("timeLimit", "30");
            app.fill("runTime", "10m");
            app.click(app.submitButton());

            QVERIFY(!app.window.findChild<SubmitDialog*>()->isVisible());
            QVERIFY(app.consoleText().contains("--geometry=1x1x2x4"));
            QVERIFY(app.consoleText().endsWith("Submitted batch job 1"));
            const auto& cells = app.projection().torus()->cells();
            QCOMPARE(std::ranges::count(cells, JobId{1}, &TorusModel::Cell::job), 8);
            const auto jobColour = cells[corner].fill;
            QVERIFY(!looksLike(idle, jobColour));
            QTRY_VERIFY(looksLike(app.colourDrawnAt(corner), jobColour));
            QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "Job 1");
            app.type("advance 1h");
        }

        TestApp app(required(sources::fromFile(path)), "jobs");
        app.click(app.find<QAbstractButton>("JobsPage", "finished"));
        const QStringList expected{"1",      "<b>ocean</b> 'model'", "root", "Completed", "4,096", "0 s", "10 min",
                                   "30 min", "bgq[0000x0013]"};
        QTRY_COMPARE(app.tableRow(0), expected);
        for (const auto* label : app.window.findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }

    void theFormSaysWhatIsWrongAndKeepsItsInput()
    {
        TestApp app(smallTorus(), "overview");
        app.click(app.find<QPushButton>("header", "submitButton"));
        const auto* verdict = app.find<QLabel>("SubmitDialog", "verdict");
        app.fill("nodes", "2560");
        QVERIFY2(verdict->text().contains("the next size is 3072"), qPrintable(verdict->text()));
        QVERIFY(!app.submitButton()->isEnabled());

        // The backend still refuses a job if the cluster changes after the form has checked it.
        app.fill("nodes", "3072");
        app.session.run({"scontrol", "update", "PartitionName=main", "State=DRAIN"});
        app.click(app.submitButton());
        QVERIFY(verdict->isVisible());
        QVERIFY(verdict->text().contains("Required partition not available"));
        QCOMPARE(app.find<QComboBox>("SubmitDialog", "nodes")->currentText(), "3072");
    }

    void scrubbingShowsTheReadOnlyPast()
    {
        TestApp app(smallTorus(), "overview");
        app.type("sbatch -N 4k -t 60 --wrap=work");
        app.type("advance 4h");
        const auto* inUse = app.find<QLabel>("OverviewPage", "useValue");
        QCOMPARE(inUse->text(), "0%");
        const auto& values = app.find<LoadChart>("OverviewPage", "utilisationChart")->values();
        QTRY_VERIFY(!values.isEmpty() && qFuzzyCompare(values.front(), 0.5) && values.back() == 0);

        auto* slider = app.find<QSlider>("TimeBar");
        QTest::mouseClick(slider, Qt::LeftButton, {}, {slider->width() / 8, 10});
        QTRY_COMPARE(inUse->text(), "50%");
        QCOMPARE(app.find<QLabel>("header", "modeBadge")->text(), "REPLAY");
        app.type("scancel 1");
        QVERIFY(app.consoleText().contains("the past is read-only"));

        app.click(app.find<QPushButton>("TimeBar", "now"));
        QCOMPARE(app.session.state().now, smallTorusStart + 4h);
    }

    void aJobPickedInTheTableLightsUpInTheTorusAndCanBeCancelled()
    {
        TestApp app(smallTorus(), "jobs");
        app.type("sbatch -J first -N 1k --wrap=work");
        auto* table = app.find<QTableView>("JobsPage");
        QTRY_VERIFY(table->isVisible());
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 1)).center());
        app.window.showPage("machine");
        QCOMPARE(std::ranges::count(app.projection().torus()->cells(), TorusModel::Relation::Member,
                                    &TorusModel::Cell::relation),
                 2);

        const auto buttons = app.find<QWidget>("Inspector", "content")->findChildren<QPushButton*>();
        const auto cancel = std::ranges::find(buttons, QString("Cancel…"), &QPushButton::text);
        QVERIFY(cancel != buttons.end());
        app.click(*cancel);
        const auto* question = app.window.findChild<QMessageBox*>();
        QVERIFY(question->text().contains("first"));
        QVERIFY(app.session.state().job(1).isRunning());
        const auto answers = question->buttons();
        app.click(*std::ranges::find(answers, QMessageBox::AcceptRole,
                                     [&](auto* answer) { return question->buttonRole(answer); }));
        QCOMPARE(app.session.state().job(1).state, JobState::Cancelled);
    }

    void theConsoleCompletesAndRemembers()
    {
        TestApp app(smallTorus(), "jobs");
        auto* input = app.find<QLineEdit>("Console", "input");
        for (const auto* start : {"sin", "--summ", "-p m"}) {
            QTest::keyClicks(input, start);
            QTest::keyClick(input, Qt::Key_Tab);
        }
        QCOMPARE(input->text(), "sinfo --summarize -p main ");
        app.type({});
        QVERIFY(app.consoleText().contains("0/8K/0/8K"));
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
