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

void clickRow(Desk& desk, const QString& listName, const QString& start)
{
    auto* list = desk.find<ActionList>("WelcomePage", listName);
    const auto rows = list->findItems(start, Qt::MatchStartsWith);
    QCOMPARE(rows.size(), 1);
    list->scrollToItem(rows.front());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(rows.front()).center());
    desk.settle();
}

void runFromPalette(Desk& desk, const QString& typed)
{
    desk.activate();
    desk.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    auto* input = desk.find<QLineEdit>("CommandPalette");
    QTest::keyClicks(input, typed);
    QTest::keyClick(input, Qt::Key_Return);
    QTRY_VERIFY(desk.window.findChild<CommandPalette*>() == nullptr);
    desk.settle();
}

QDialog* openDialog(const Desk& desk)
{
    const auto dialogs = desk.window.findChildren<QDialog*>();
    const auto found = std::ranges::find_if(dialogs, &QDialog::isVisible);
    return found != dialogs.end() ? *found : nullptr;
}

QString inspectorTitle(Desk& desk)
{
    return desk.find<QLabel>("Inspector", "title")->text();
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
        Desk desk(smallTorus(), "machine");
        desk.window.showGreeting();
        QVERIFY(!settings::hasSeenWelcome());
        desk.click(desk.find<QPushButton>("greeting"));
        QCOMPARE(desk.window.currentPage(), "welcome");
        QVERIFY(settings::hasSeenWelcome());
        QVERIFY(!desk.find<QPushButton>("greeting")->isVisible());
        QCOMPARE(desk.find<ActionList>("WelcomePage", "examples")->count(), QDir(":/examples").entryList().size());

        clickRow(desk, "examples", "Rack");
        QCOMPARE(desk.window.currentPage(), "blocks");
        QCOMPARE(desk.session.state().config->nodes.count(), 2);
        QVERIFY(settings::recentFiles().isEmpty());

        desk.window.showPage("welcome");
        clickRow(desk, "openActions", "Connect to Slurm");
        QVERIFY(desk.window.findChild<QDialog*>("ConnectDialog")->isVisible());
    }

    void aRecentFileOpensAgainAndOneThatHasGoneIsReported()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("R&D <b>.toroid");
        {
            Desk desk(smallTorus(path.toStdString()), "jobs");
            desk.type("sbatch -N 1k --wrap=work");
        }
        settings::addRecentFile(folder.filePath("gone.toroid"));
        Desk desk(smallTorus(), "welcome");
        clickRow(desk, "recent", "gone.toroid");
        QVERIFY(desk.find<QLabel>("banner")->text().contains("No such file"));
        QCOMPARE(desk.window.currentPage(), "welcome");

        clickRow(desk, "recent", "R&D <b>.toroid");
        QCOMPARE(desk.window.currentPage(), "machine");
        QVERIFY(desk.session.state().job(1).isRunning());
        QCOMPARE(settings::recentFiles(), QStringList({path, folder.filePath("gone.toroid")}));
        runFromPalette(desk, "forget recent");
        QVERIFY(settings::recentFiles().isEmpty());
    }

    void theWindowLayoutIsRestored()
    {
        QList<int> sizes;
        {
            Desk desk(smallTorus(), "nodes");
            const WindowSettings windowSettings(desk.window);
            desk.window.resize(1300, 700);
            auto* splitter = desk.find<QSplitter>("central", "consoleSplitter");
            auto* handle = splitter->handle(1);
            QTest::mousePress(handle, Qt::LeftButton);
            QTest::mouseMove(handle, handle->rect().center() - QPoint(0, 60));
            QTest::mouseRelease(handle, Qt::LeftButton);
            sizes = splitter->sizes();
            QVERIFY(sizes[1] > 120);
            runFromPalette(desk, "inspector");
            runFromPalette(desk, "light");
            QVERIFY(desk.window.close());
        }
        QVERIFY(!Theme::instance().isDark());
        QVERIFY(!settings::isDark());
        Theme::instance().setDark(true);
        QCOMPARE(WindowSettings::lastPage(), "nodes");

        Desk desk(smallTorus(), "nodes");
        const WindowSettings windowSettings(desk.window);
        QTRY_COMPARE(desk.window.height(), 700);
        QTRY_COMPARE(desk.find<QSplitter>("central", "consoleSplitter")->sizes(), sizes);
        QVERIFY(!desk.find<QWidget>("central", "Inspector")->isVisible());
    }

    void aTableKeepsItsWidthsAndItsOrder()
    {
        int width = 0;
        {
            Desk desk(smallTorus(), "nodes");
            auto* header = desk.find<QTableView>("NodesPage")->horizontalHeader();
            const QPoint edge(header->sectionSize(0) - 1, 8);
            width = header->sectionSize(0) + 40;
            QTest::mousePress(header->viewport(), Qt::LeftButton, {}, edge);
            QTest::mouseMove(header->viewport(), edge + QPoint(40, 0));
            QTest::mouseRelease(header->viewport(), Qt::LeftButton, {}, edge + QPoint(40, 0));
            auto* menu = desk.find<QToolButton>("NodesPage", "columns")->menu();
            emit menu->aboutToShow();
            menu->findChild<QMenu*>()->actions().front()->trigger();
        }
        Desk desk(smallTorus(), "nodes");
        QTRY_COMPARE(desk.tableRow(0, "NodesPage").front(), "bgq1013");
        QCOMPARE(desk.find<QTableView>("NodesPage")->columnWidth(0), width);
    }

    void columnsTakeTheRoomThatTheirCellsNeed()
    {
        const QString name = "a-rather-long-name-of-a-job";
        Desk desk(manyNodes(), "jobs");
        desk.type("sbatch --wrap=work -J " + name);
        const auto* table = desk.find<QTableView>("JobsPage");
        QTRY_VERIFY(table->isVisible());
        QVERIFY(table->horizontalHeader()->length() <= table->viewport()->width());
        const int narrow = table->columnWidth(0);
        desk.window.resize(1920, 1080);
        QTRY_VERIFY(table->columnWidth(0) > narrow);
        QVERIFY(table->columnWidth(1) > table->fontMetrics().horizontalAdvance(name));
    }

    void thePaletteReachesPagesButtonsAndTheSelection()
    {
        Desk desk(smallTorus(), "overview");
        runFromPalette(desk, "blcks");
        QCOMPARE(desk.window.currentPage(), "blocks");
        runFromPalette(desk, "design");
        QTRY_VERIFY(desk.window.findChild<QDialog*>("BlockDesigner") != nullptr);
        desk.window.findChild<QDialog*>("BlockDesigner")->reject();

        desk.type("sbatch --hold -N 1k --wrap=work");
        desk.window.showPage("machine");
        desk.projection().torus()->selectJob(1);
        runFromPalette(desk, "release");
        QVERIFY(desk.session.state().job(1).isRunning());
    }

    void thePaletteSearchesStatusTips()
    {
        for (const auto& [word, name] : {std::pair("fork", "ExperimentDialog"),
                                         {"what if", "ExperimentDialog"},
                                         {"maintenance", "ReservationDialog"}}) {
            Desk desk(smallTorus(), "overview");
            runFromPalette(desk, word);
            QTRY_VERIFY(desk.window.findChild<QDialog*>(name) != nullptr);
        }
    }

    void theFocusStaysInTheInspectorWhenItsButtonGoes()
    {
        Desk desk(smallTorus(), "machine");
        desk.activate();
        desk.type("sbatch --hold -N 1k --wrap=work");
        desk.projection().torus()->selectJob(1);
        desk.inspectorButton("Release")->setFocus();
        desk.press(Qt::Key_Space);
        QVERIFY(desk.session.state().job(1).isRunning());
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
        Desk desk(smallTorus(), "overview");
        desk.activate();
        desk.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* input = desk.find<QLineEdit>("CommandPalette");
        QTest::keyClicks(input, "zzzz");
        for (const auto key : {Qt::Key_Down, Qt::Key_PageDown, Qt::Key_Return})
            QTest::keyClick(input, key);
        QCOMPARE(labelsOf(desk, "CommandPalette"), "Nothing matches.");
        QTest::keyClick(input, Qt::Key_Escape);
        QTRY_VERIFY(desk.window.findChild<CommandPalette*>() == nullptr);
        QCOMPARE(desk.window.currentPage(), "overview");
    }

    void abbreviationsPreferTheStartsOfWords()
    {
        QVERIFY(fuzzyScore("sj", "Submit Job") > fuzzyScore("sj", "Sees Major"));
        QVERIFY(fuzzyScore("job sub", "Submit Job").has_value());
        QVERIFY(fuzzyScore("uber", "Übersicht").has_value());
        QVERIFY(!fuzzyScore("js", "Submit Job").has_value());
    }

    void everyShortcutIsListedAndNoneIsUsedTwice()
    {
        Desk desk(smallTorus(), "overview");
        desk.activate();
        desk.press(Qt::Key_2, Qt::ControlModifier);
        QCOMPARE(desk.window.currentPage(), desk.window.pageIds().at(2));
        desk.press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(desk.window.currentPage(), desk.window.pageIds().at(3));
        desk.press(Qt::Key_Home, Qt::AltModifier);
        QCOMPARE(desk.window.currentPage(), "welcome");

        desk.press(Qt::Key_F1);
        const auto* list = desk.window.findChild<ShortcutsDialog*>()->findChild<QTreeWidget*>();
        for (const auto& entry : entriesOf(*desk.window.menuBar())) {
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
        Desk desk(required(sources::fromExample(example)), "overview");
        QStringList problems;
        for (const auto& page : desk.window.pageIds()) {
            desk.window.showPage(page);
            desk.settle();
            problems += accessibilityProblems(desk.window);
        }
        problems.removeDuplicates();
        QVERIFY2(problems.isEmpty(), qPrintable(problems.join(u'\n')));
    }

    void everyDialogIsNamedReachableAndFits()
    {
        LongTextTranslator words;
        QCoreApplication::installTranslator(&words);
        Desk desk(smallTorus(), "overview");
        desk.type("advance 1h");
        QStringList problems;
        const auto examine = [&] {
            desk.settle();
            QTRY_VERIFY(openDialog(desk) != nullptr);
            auto* dialog = openDialog(desk);
            problems += accessibilityProblems(*dialog);
            dialog->close();
            QTRY_VERIFY2(openDialog(desk) == nullptr, qPrintable(pathOf(openDialog(desk))));
        };
        for (const auto* name :
             {"slurm", "import", "simulate", "extract", "prune", "submit", "experiment", "shortcuts"}) {
            desk.window.findChild<QAction*>(name + QString("Action"))->trigger();
            examine();
        }
        for (const auto& [page, form] : {std::pair("blocks", "BlocksPage"),
                                         {"partitions", "PartitionsPage"},
                                         {"reservations", "ReservationsPage"}}) {
            desk.window.showPage(page);
            for (auto* button : desk.window.findChild<QWidget*>(form)->findChildren<QPushButton*>()) {
                if (button->menu() == nullptr && button->isVisible()) {
                    button->click();
                    examine();
                }
            }
        }
        (new DiffDialog("Changes", "Apply", &desk.window))->open();
        examine();
        QVERIFY2(problems.isEmpty(), qPrintable(problems.join(u'\n')));
    }

    void f6CyclesThroughTheAreasWithAFocusRing()
    {
        Desk desk(manyNodes(), "machine");
        desk.activate();
        desk.find<QWidget>("central", "navigation")->setFocus();
        for (const auto* area : {"pages", "Inspector", "Console", "TimeBar", "header", "navigation"}) {
            desk.press(Qt::Key_F6);
            QVERIFY2(pathOf(QApplication::focusWidget()).contains(area), area);
        }
        QVERIFY(desk.find<QWidget>("navigation", "focusRing")->isVisible());
    }

    void theNodeMapSelectsNodesAndJobsAndOffersTheirActions()
    {
        Desk desk(manyNodes(), "machine");
        desk.type("sbatch -w n1 --wrap=work");
        desk.activate();
        auto* map = desk.window.findChild<NodeMap*>();
        map->setFocus();
        desk.press(Qt::Key_Down);
        QCOMPARE(inspectorTitle(desk), "n1");
        desk.press(Qt::Key_Down);
        const auto below = map->tileOf(inspectorTitle(desk).mid(1).toInt() - 1);
        QCOMPARE(below.topLeft(), map->tileOf(0).bottomLeft() + QPoint(0, 1));
        desk.press(Qt::Key_Up);
        desk.press(Qt::Key_Return);
        QCOMPARE(inspectorTitle(desk), "Job 1");

        desk.press(Qt::Key_F10, Qt::ShiftModifier);
        auto* menu = desk.window.findChild<QMenu*>("selectionMenu");
        QVERIFY(menu->isVisible());
        QCOMPARE(std::ranges::count(entriesOf(*menu), QString("Cancel"), &MenuEntry::title), 1);
        menu->close();
    }

    void theScheduleGoesThroughJobsAndReservations()
    {
        Desk desk(manyNodes(), "schedule");
        desk.type("sbatch -t 60 --wrap=first");
        desk.type("advance 1m");
        desk.type("sbatch -t 60 --wrap=second");
        desk.type(
            "scontrol create reservation ReservationName=far Nodes=n9 StartTime=now+9days Duration=60 Users=root");
        auto* chart = desk.window.findChild<ScheduleChart*>();
        QTRY_COMPARE(chart->schedule().runs.size(), 2U);
        desk.activate();
        chart->setFocus();
        desk.press(Qt::Key_J);
        QCOMPARE(inspectorTitle(desk), "Job 1");
        desk.press(Qt::Key_J, Qt::ShiftModifier);
        QCOMPARE(inspectorTitle(desk), "Job 2");
        desk.press(Qt::Key_R);
        QVERIFY(inspectorTitle(desk).contains("far"));
        QVERIFY(chart->span().from > smallTorusStart + std::chrono::days(8));
        desk.press(Qt::Key_Return);
        QCOMPARE(openDialog(desk)->objectName(), "ReservationDialog");
    }

    void theSwitchWindowsSelectNodesAndJobs()
    {
        Desk desk(required(sources::fromExample("pe")), "network");
        desk.activate();
        WindowMap* map = nullptr;
        for (auto* area : desk.window.findChildren<QAbstractScrollArea*>())
            map = map != nullptr ? map : dynamic_cast<WindowMap*>(area);
        map->setFocus();
        const auto& uses = map->uses();
        const int busy = std::ranges::find_if(uses, [](const AdapterUse& use) { return !use.holdings.empty(); })->node;
        for (int node = 0; node <= busy; ++node)
            desk.press(Qt::Key_Right);
        QCOMPARE(inspectorTitle(desk).toStdString(), desk.session.state().config->nodes[busy].name);
        desk.press(Qt::Key_Return);
        QVERIFY(inspectorTitle(desk).startsWith("Job"));
    }

    void theTreemapGoesDownAndUp()
    {
        Desk desk(smallTorus(), "layouts");
        const QmlScene scene(desk, "LayoutsPage");
        auto* map = scene.item("treemap");
        scene.view->setFocus();
        map->forceActiveFocus();
        desk.press(Qt::Key_Right);
        const auto first = map->property("currentArea").toRectF();
        desk.press(Qt::Key_Down);
        QVERIFY(map->property("currentArea").toRectF().top() >= first.bottom());
        desk.press(Qt::Key_Return);
        QCOMPARE(map->property("path").toStringList().size(), 2);
        desk.press(Qt::Key_Backspace);
        QCOMPARE(map->property("path").toStringList().size(), 1);
    }
};

TOROID_TEST(ShellTest)

} // namespace toroid::testing::shell_test

#include "tst_shell.moc"
