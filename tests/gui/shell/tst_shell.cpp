// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/action_list.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/machine/node_map.h"
#include "gui/pages/network/window_map.h"
#include "gui/pages/schedule/schedule_chart.h"
#include "gui/session/theme.h"
#include "gui/shell/command_palette.h"
#include "gui/shell/fuzzy.h"
#include "gui/shell/page_list.h"
#include "gui/shell/screenshot.h"
#include "gui/shell/shortcuts_dialog.h"
#include "gui/shell/window_settings.h"

#include "gui/kit/home_path.h"
#include "gui/support/access_audit.h"
#include "gui/support/scene.h"
#include "support/test_registry.h"

#include <QHeaderView>
#include <QMenu>
#include <QMenuBar>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>
#include <QTreeWidget>

namespace toroid::testing::shell_test {

namespace {

void clickRow(TestApp& app, const QString& listName, const QString& start)
{
    auto* list = app.find<ActionList>("WelcomePage", listName);
    const auto rows = list->findItems(start, Qt::MatchStartsWith);
    QCOMPARE(rows.size(), 1);
    list->scrollToItem(rows.front());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(rows.front()).center());
    app.waitUntilIdle();
}

QDialog* openDialog(const TestApp& app)
{
    const auto dialogs = app.window.findChildren<QDialog*>();
    const auto found = std::ranges::find_if(dialogs, &QDialog::isVisible);
    return found != dialogs.end() ? *found : nullptr;
}

QString inspectorTitle(TestApp& app)
{
    return app.find<QLabel>("Inspector", "title")->text();
}

std::unique_ptr<Timeline> manyNodes()
{
    return emulated({{"slurm.conf", "NodeName=n[1-60] CPUs=4\nPartitionName=main Nodes=ALL Default=YES\n"}});
}

} // namespace

/// Tests what surrounds the pages: the welcome page, the command palette, saved settings, keyboard use and
/// accessibility.
class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
        watchQmlWarnings();
        QVERIFY(QSettings().fileName().startsWith(QDir::tempPath()));
    }

    void init() { QSettings().clear(); }
    void cleanup() { QCOMPARE(qmlWarningCount(), 0); }

    void aNewcomerIsLedToTheWelcomePageAndOnToAnExample()
    {
        TestApp app(smallTorus(), "machine");
        app.window.showGreeting();
        app.click(app.find<QPushButton>("greeting", "greetingShow"));
        QCOMPARE(app.window.currentPage(), "welcome");
        QVERIFY(!app.find<QPushButton>("greeting")->isVisible());
        QCOMPARE(app.find<ActionList>("WelcomePage", "examples")->count(), QDir(":/examples").entryList().size());

        clickRow(app, "examples", "Rack");
        QCOMPARE(app.window.currentPage(), "blocks");
        QCOMPARE(app.session.state().config->nodes.count(), 2);
        QVERIFY(settings::recentFiles().isEmpty());

        app.window.showPage("welcome");
        clickRow(app, "openActions", "Connect to Slurm");
        QVERIFY(app.window.findChild<QDialog*>("ConnectDialog")->isVisible());
    }

    void aRecentFileOpensAgainAndOneThatHasGoneIsReported()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("R&D <b>.toroid");
        {
            TestApp app(smallTorus(path.toStdString()), "jobs");
            app.type("sbatch -N 1k --wrap=work");
        }
        settings::addRecentFile(folder.filePath("gone.toroid"));
        TestApp app(smallTorus(), "welcome");
        clickRow(app, "recent", "gone.toroid");
        QVERIFY(app.find<QLabel>("banner")->text().contains("No such file"));
        QCOMPARE(app.window.currentPage(), "welcome");

        clickRow(app, "recent", "R&D <b>.toroid");
        QCOMPARE(app.window.currentPage(), "machine");
        QVERIFY(app.session.state().job(1).isRunning());
        QCOMPARE(settings::recentFiles(), QStringList({path, folder.filePath("gone.toroid")}));
        app.runFromPalette("forget recent");
        QVERIFY(settings::recentFiles().isEmpty());
    }

    void theWindowLayoutIsRestored()
    {
        QList<int> sizes;
        {
            TestApp app(smallTorus(), "nodes");
            const WindowSettings windowSettings(app.window);
            app.window.resize(1300, 700);
            auto* splitter = app.find<QSplitter>("central", "consoleSplitter");
            auto* handle = splitter->handle(1);
            QTest::mousePress(handle, Qt::LeftButton);
            QTest::mouseMove(handle, handle->rect().center() - QPoint(0, 60));
            QTest::mouseRelease(handle, Qt::LeftButton);
            sizes = splitter->sizes();
            QVERIFY(sizes[1] > 120);
            app.runFromPalette("inspector");
            app.runFromPalette("light");
            QVERIFY(app.window.close());
        }
        QVERIFY(!Theme::instance().isDark());
        QVERIFY(!settings::isDark());
        Theme::instance().setDark(true);
        QCOMPARE(WindowSettings::lastPage(), "nodes");

        TestApp app(smallTorus(), "nodes");
        const WindowSettings windowSettings(app.window);
        QTRY_COMPARE(app.window.height(), 700);
        QTRY_COMPARE(app.find<QSplitter>("central", "consoleSplitter")->sizes(), sizes);
        QVERIFY(!app.find<QWidget>("central", "Inspector")->isVisible());
    }

    void aTableKeepsItsWidthsAndItsOrder()
    {
        int width = 0;
        {
            TestApp app(smallTorus(), "nodes");
            auto* header = app.find<QTableView>("NodesPage")->horizontalHeader();
            const QPoint edge(header->sectionSize(0) - 1, 8);
            width = header->sectionSize(0) + 40;
            QTest::mousePress(header->viewport(), Qt::LeftButton, {}, edge);
            QTest::mouseMove(header->viewport(), edge + QPoint(40, 0));
            QTest::mouseRelease(header->viewport(), Qt::LeftButton, {}, edge + QPoint(40, 0));
            auto* menu = app.find<QToolButton>("NodesPage", "columns")->menu();
            emit menu->aboutToShow();
            menu->findChild<QMenu*>()->actions().front()->trigger();
        }
        TestApp app(smallTorus(), "nodes");
        QTRY_COMPARE(app.tableRow(0, "NodesPage").front(), "bgq1013");
        QCOMPARE(app.find<QTableView>("NodesPage")->columnWidth(0), width);
    }

    void columnsTakeTheRoomThatTheirCellsNeed()
    {
        const QString name = "a-rather-long-name-of-a-job";
        TestApp app(manyNodes(), "jobs");
        app.type("sbatch --wrap=work -J " + name);
        const auto* table = app.find<QTableView>("JobsPage");
        QTRY_VERIFY(table->isVisible());
        QVERIFY(table->horizontalHeader()->length() <= table->viewport()->width());
        const int narrow = table->columnWidth(0);
        app.window.resize(1920, 1080);
        QTRY_VERIFY(table->columnWidth(0) > narrow);
        QVERIFY(table->columnWidth(1) > table->fontMetrics().horizontalAdvance(name));
    }

    void thePaletteReachesPagesButtonsAndTheSelection()
    {
        TestApp app(smallTorus(), "overview");
        app.runFromPalette("blcks");
        QCOMPARE(app.window.currentPage(), "blocks");
        app.runFromPalette("design");
        QTRY_VERIFY(app.window.findChild<QDialog*>("BlockDesigner") != nullptr);
        app.window.findChild<QDialog*>("BlockDesigner")->reject();

        app.type("sbatch --hold -N 1k --wrap=work");
        app.window.showPage("machine");
        app.projection().torus()->selectJob(1);
        app.runFromPalette("release");
        QVERIFY(app.session.state().job(1).isRunning());
    }

    void thePaletteSearchesStatusTips()
    {
        for (const auto& [word, name] : {std::pair("fork", "ExperimentDialog"),
                                         {"what if", "ExperimentDialog"},
                                         {"maintenance", "ReservationDialog"}}) {
            TestApp app(smallTorus(), "overview");
            app.runFromPalette(word);
            QTRY_VERIFY(app.window.findChild<QDialog*>(name) != nullptr);
        }
    }

    void theFocusStaysInTheInspectorWhenItsButtonGoes()
    {
        TestApp app(smallTorus(), "machine");
        app.activate();
        app.type("sbatch --hold -N 1k --wrap=work");
        app.projection().torus()->selectJob(1);
        app.inspectorButton("Release")->setFocus();
        app.press(Qt::Key_Space);
        QVERIFY(app.session.state().job(1).isRunning());
        QCOMPARE(QApplication::focusWidget()->objectName(), "Inspector");
    }

    void onlyALeadingTildeStandsForHome()
    {
        QCOMPARE(expandHome("~/a~.toroid"), QDir::homePath() + "/a~.toroid");
        QCOMPARE(expandHome("~"), QDir::homePath());
        QCOMPARE(expandHome("~a/b"), "~a/b");
    }

    void thePaletteDoesNothingWithoutAMatch()
    {
        TestApp app(smallTorus(), "overview");
        app.activate();
        app.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* input = app.find<QLineEdit>("CommandPalette");
        QTest::keyClicks(input, "zzzz");
        for (const auto key : {Qt::Key_Down, Qt::Key_PageDown, Qt::Key_Return})
            QTest::keyClick(input, key);
        QCOMPARE(labelsOf(app, "CommandPalette"), "Nothing matches.");
        QTest::keyClick(input, Qt::Key_Escape);
        QTRY_VERIFY(app.window.findChild<CommandPalette*>() == nullptr);
        QCOMPARE(app.window.currentPage(), "overview");
    }

    void abbreviationsPreferTheStartsOfWords()
    {
        QVERIFY(fuzzyScore("sj", "Submit Job") > fuzzyScore("sj", "Sees Major"));
        QVERIFY(fuzzyScore("job sub", "Submit Job").has_value());
        QVERIFY(fuzzyScore("uber", "Übersicht").has_value());
        QVERIFY(!fuzzyScore("js", "Submit Job").has_value());
        QVERIFY(fuzzyScore("subjb", "Submit Job").has_value());
        QVERIFY(!fuzzyScore("unlock", "Sequoia: 98,304 nodes in blocks").has_value());
        QVERIFY(!fuzzyScore("2d", "Theta: 4,392 nodes").has_value());
    }

    void everyShortcutIsListedAndNoneIsUsedTwice()
    {
        TestApp app(smallTorus(), "overview");
        app.activate();
        app.press(Qt::Key_2, Qt::ControlModifier);
        QCOMPARE(app.window.currentPage(), app.window.pageIds().at(2));
        app.press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(app.window.currentPage(), app.window.pageIds().at(3));
        app.press(Qt::Key_Home, Qt::AltModifier);
        QCOMPARE(app.window.currentPage(), "welcome");

        app.press(Qt::Key_F1);
        const auto* list = app.window.findChild<ShortcutsDialog*>()->findChild<QTreeWidget*>();
        for (const auto& entry : collectVisibleActions(*app.window.menuBar())) {
            const auto keys = entry.action->shortcut().toString(QKeySequence::NativeText);
            QVERIFY2(keys.isEmpty() || list->findItems(keys, Qt::MatchRecursive, 1).size() == 1, qPrintable(keys));
        }
        QCOMPARE(list->findItems("Ctrl+N", Qt::MatchRecursive, 1).front()->text(0), "Submit Job");
    }

    void everyPageHasAUniqueIdATitleAndAnIcon()
    {
        QStringList ids;
        for (const auto& page : allPages()) {
            QVERIFY2(!page.id.isEmpty() && !ids.contains(page.id) && !page.title.isEmpty(), qPrintable(page.id));
            QVERIFY2(QFile::exists(":/icons/" + page.icon + ".svg"), qPrintable(page.icon));
            ids.append(page.id);
        }
    }

    void everyPageIsNamedReachableAndFits_data()
    {
        QTest::addColumn<QString>("example");
        for (const auto* example : {"rack", "capped", "pe", "theta"})
            QTest::newRow(example) << example;
    }

    void everyPageIsNamedReachableAndFits()
    {
        QFETCH(const QString, example);
        LongTextTranslator words;
        QCoreApplication::installTranslator(&words);
        TestApp app(required(sources::fromExample(example)), "overview");
        QStringList problems;
        for (const auto& page : app.window.pageIds()) {
            app.window.showPage(page);
            app.waitUntilIdle();
            problems += accessibilityProblems(app.window);
        }
        problems.removeDuplicates();
        QVERIFY2(problems.isEmpty(), qPrintable(problems.join(u'\n')));
    }

    void everyDialogIsNamedReachableAndFits()
    {
        LongTextTranslator words;
        QCoreApplication::installTranslator(&words);
        TestApp app(smallTorus(), "overview");
        app.type("advance 1h");
        QStringList problems;
        const auto examine = [&] {
            app.waitUntilIdle();
            QTRY_VERIFY(openDialog(app) != nullptr);
            auto* dialog = openDialog(app);
            problems += accessibilityProblems(*dialog);
            dialog->close();
            QTRY_VERIFY2(openDialog(app) == nullptr, qPrintable(pathOf(openDialog(app))));
        };
        for (const auto* name :
             {"slurm", "import", "simulate", "extract", "prune", "submit", "experiment", "shortcuts"}) {
            app.window.findChild<QAction*>(name + QString("Action"))->trigger();
            examine();
        }
        for (const auto& [page, form] : {std::pair("blocks", "BlocksPage"),
                                         {"partitions", "PartitionsPage"},
                                         {"reservations", "ReservationsPage"}}) {
            app.window.showPage(page);
            for (auto* button : app.window.findChild<QWidget*>(form)->findChildren<QPushButton*>()) {
                if (button->menu() == nullptr && button->isVisible()) {
                    button->click();
                    examine();
                }
            }
        }
        (new DiffDialog("Changes", "Apply", &app.window))->open();
        examine();
        QVERIFY2(problems.isEmpty(), qPrintable(problems.join(u'\n')));
    }

    void f6CyclesThroughTheAreasWithAFocusRing()
    {
        TestApp app(manyNodes(), "machine");
        app.activate();
        app.find<QWidget>("central", "navigation")->setFocus();
        const auto cycleThrough = [&](std::initializer_list<const char*> areas) {
            for (const auto* area : areas) {
                app.press(Qt::Key_F6);
                QVERIFY2(pathOf(QApplication::focusWidget()).contains(area), area);
            }
        };
        cycleThrough({"pages", "Console", "TimeBar", "header", "navigation"});
        app.search("n7");
        app.find<QWidget>("central", "navigation")->setFocus();
        QTRY_VERIFY(app.window.findChild<QWidget*>("Inspector")->isVisible());
        cycleThrough({"pages", "Inspector", "Console", "TimeBar", "header", "navigation"});
        QVERIFY(app.find<QWidget>("navigation", "focusRing")->isVisible());
    }

    void theNodeMapSelectsNodesAndJobsAndOffersTheirActions()
    {
        TestApp app(manyNodes(), "machine");
        app.type("sbatch -w n1 --wrap=work");
        app.activate();
        auto* map = app.window.findChild<NodeMap*>();
        map->setFocus();
        app.press(Qt::Key_Down);
        QCOMPARE(inspectorTitle(app), "n1");
        app.press(Qt::Key_Down);
        const auto below = map->tileOf(inspectorTitle(app).mid(1).toInt() - 1);
        QCOMPARE(below.topLeft(), map->tileOf(0).bottomLeft() + QPoint(0, 1));
        app.press(Qt::Key_Up);
        app.press(Qt::Key_Return);
        QCOMPARE(inspectorTitle(app), "Job 1");

        app.press(Qt::Key_F10, Qt::ShiftModifier);
        auto* menu = app.window.findChild<QMenu*>("selectionMenu");
        QVERIFY(menu->isVisible());
        QCOMPARE(std::ranges::count(collectVisibleActions(*menu), QString("Cancel"), &MenuEntry::title), 1);
        menu->close();
    }

    void theScheduleGoesThroughJobsAndReservations()
    {
        TestApp app(manyNodes(), "schedule");
        app.type("sbatch -t 60 --wrap=first");
        app.type("advance 1m");
        app.type("sbatch -t 60 --wrap=second");
        app.type("scontrol create reservation ReservationName=far Nodes=n9 StartTime=now+9days Duration=60 Users=root");
        auto* chart = app.window.findChild<ScheduleChart*>();
        QTRY_COMPARE(chart->schedule().runs.size(), 2U);
        app.activate();
        chart->setFocus();
        app.press(Qt::Key_J);
        QCOMPARE(inspectorTitle(app), "Job 1");
        app.press(Qt::Key_J, Qt::ShiftModifier);
        QCOMPARE(inspectorTitle(app), "Job 2");
        app.press(Qt::Key_R);
        QVERIFY(inspectorTitle(app).contains("far"));
        QVERIFY(chart->span().from > smallTorusStart + std::chrono::days(8));
        app.press(Qt::Key_Return);
        QCOMPARE(openDialog(app)->objectName(), "ReservationDialog");
    }

    void theSwitchWindowsSelectNodesAndJobs()
    {
        TestApp app(required(sources::fromExample("pe")), "network");
        app.activate();
        WindowMap* map = nullptr;
        for (auto* area : app.window.findChildren<QAbstractScrollArea*>())
            map = map != nullptr ? map : dynamic_cast<WindowMap*>(area);
        map->setFocus();
        const auto& uses = map->uses();
        const int busy = std::ranges::find_if(uses, [](const AdapterUse& use) { return !use.holdings.empty(); })->node;
        for (int node = 0; node <= busy; ++node)
            app.press(Qt::Key_Right);
        QCOMPARE(inspectorTitle(app).toStdString(), app.session.state().config->nodes[busy].name);
        app.press(Qt::Key_Return);
        QVERIFY(inspectorTitle(app).startsWith("Job"));
    }

    void theTreemapGoesDownAndUp()
    {
        TestApp app(smallTorus(), "layouts");
        const QmlScene scene(app, "LayoutsPage");
        app.click(app.find<QAbstractButton>("LayoutsPage", "showTreemap"));
        auto* map = scene.item("treemap");
        scene.view->setFocus();
        map->forceActiveFocus();
        app.press(Qt::Key_Right);
        const auto first = map->property("currentArea").toRectF();
        app.press(Qt::Key_Right);
        QVERIFY(map->property("currentArea").toRectF().left() >= first.right());
        app.press(Qt::Key_Return);
        QCOMPARE(map->property("path").toStringList().size(), 2);
        app.press(Qt::Key_Backspace);
        QCOMPARE(map->property("path").toStringList().size(), 1);
    }
};

TOROID_TEST(ShellTest)

} // namespace toroid::testing::shell_test

#include "tst_shell.moc"
