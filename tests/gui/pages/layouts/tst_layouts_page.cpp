// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/live_layouts.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/charts/load_chart.h"
#include "gui/inspector/details.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/pages/layouts/entity_editor.h"
#include "gui/pages/layouts/tree_item.h"
#include "gui/pages/layouts/treemap_item.h"
#include "gui/pages/schedule/schedule_chart.h"
#include "gui/session/wording.h"
#include "gui/shell/screenshot.h"

#include "gui/support/scene.h"
#include "support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QToolButton>

namespace toroid::testing::layouts_page_test {

using namespace std::chrono_literals;

namespace {

/// Returns four nodes that draw 100 W when idle, 300 W when busy, and 200 W at half speed.
std::unique_ptr<Timeline> cappedCluster()
{
    return emulated({
        {"slurm.conf",
         "ClusterName=site\nLayouts=power/default\nNodeName=n[1-4]\nPartitionName=p Nodes=ALL Default=YES\n"},
        {"layouts.d/power.conf", "Priority=10\nRoot=hall\n"
                                 "Entity=hall Type=Center MaxSumWatts=0 Enclosed=rack[1-2]\n"
                                 "Entity=rack1 Type=Rack Cooling=air Enclosed=n[1-3]\n"
                                 "Entity=rack2 Type=Rack Cooling=water Enclosed=n4\n"
                                 "Entity=n[1-4] Type=Node IdleWatts=100 MaxWatts=300 Fans=2\n"
                                 "Cpufreq1=1000000 Cpufreq1Watts=200 Cpufreq2=2000000 Cpufreq2Watts=300\n"},
    });
}

int entityOf(const Layout& layout, const std::string& name)
{
    return layout.findEntity(name).value_or(-1);
}

std::string valueOf(const TestApp& app, const std::string& entity, const char* key)
{
    app.waitUntilIdle();
    const auto& layout = app.session.state().layouts.front();
    const auto* value = layout.get(entityOf(layout, entity), required(layout.requireKey(key)));
    return value != nullptr ? formatValue(*value) : "none";
}

void choose(QComboBox* box, const QString& text)
{
    box->setCurrentText(text);
    emit box->activated(box->currentIndex());
}

/// The Layouts page of the capped cluster.
struct LayoutsApp : TestApp {
    QmlScene scene{*this, "LayoutsPage"};
    TreeItem* picture = qobject_cast<TreeItem*>(scene.item("tree"));
    LayoutTree& tree = scene.model<LayoutTree>("tree");

    LayoutsApp()
        : TestApp(cappedCluster(), "layouts")
    {
    }

    void clickEntity(const std::string& name) const
    {
        waitUntilIdle();
        scene.view->setFocus();
        const auto area = picture->areaOf(entityOf(*tree.layout(), name));
        QTest::mouseClick(scene.view, Qt::LeftButton, {}, picture->mapToScene(area.center()).toPoint());
    }

    [[nodiscard]] QString entitiesWhere(const std::function<bool(int)>& isListed) const
    {
        QStringList names;
        for (const int entity : depthFirst(tree.layout()->entities(), tree.layout()->roots())) {
            if (isListed(entity))
                names.append(toQString(tree.layout()->entities()[entity].name));
        }
        return names.join(u' ');
    }

    [[nodiscard]] QString shownEntities() const
    {
        return entitiesWhere([this](int entity) { return !picture->areaOf(entity).isEmpty(); });
    }

    [[nodiscard]] QString litEntities() const
    {
        return entitiesWhere([this](int entity) { return tree.isOnMarkedPath(entity); });
    }

    [[nodiscard]] std::string current() const { return tree.layout()->entities()[tree.current()].name; }
};

QString textOfRows(const QVariantList& rows)
{
    QStringList lines;
    for (const auto& row : rows) {
        const auto fields = row.toMap();
        lines.append(QStringList{fields["label"].toString(), fields["detail"].toString(), fields["change"].toString()}
                         .join(u' ')
                         .trimmed());
    }
    return lines.join(u'\n');
}

} // namespace

class LayoutsPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
        watchQmlWarnings();
    }

    void cleanup() { QCOMPARE(qmlWarningCount(), 0); }

    void tilesAreInProportionAndDontOverlap()
    {
        const std::vector<double> weights{1, 6, 2, 6, 4, 3, 2};
        const QRectF area(10, 20, 600, 400);
        const auto tiles = squarified(weights, area);
        for (std::size_t one = 0; one < tiles.size(); ++one) {
            const auto& tile = tiles[one];
            QCOMPARE(qRound(tile.width() * tile.height()), qRound(weights[one] * 10'000));
            QVERIFY(std::max(tile.width() / tile.height(), tile.height() / tile.width()) < 3);
            const auto inner = tile.adjusted(0.01, 0.01, -0.01, -0.01);
            QVERIFY(area.contains(inner));
            QCOMPARE(std::ranges::count_if(tiles, [&](const QRectF& other) { return other.intersects(inner); }), 1);
        }
    }

    void treeFoldsSearchesAndFollowsTheSelection()
    {
        LayoutsApp app;
        QCOMPARE(app.shownEntities(), "hall rack1 n1 n2 n3 rack2 n4");
        auto* search = app.find<QLineEdit>("LayoutsPage", "search");
        search->setText("N2");
        QCOMPARE(app.shownEntities(), "hall rack1 n2");
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(app.current(), "n2");
        search->setText("n[3-4]");
        QCOMPARE(app.shownEntities(), "hall rack1 n3 rack2 n4");
        search->clear();

        app.clickEntity("n2");
        app.press(Qt::Key_Down);
        QCOMPARE(app.current(), "n3");
        app.press(Qt::Key_Left);
        app.press(Qt::Key_Left);
        QCOMPARE(app.shownEntities(), "hall rack1 rack2 n4");
        app.press(Qt::Key_Down);
        app.press(Qt::Key_Right);
        QCOMPARE(app.current(), "n4");
        app.press(Qt::Key_Asterisk);
        QCOMPARE(app.shownEntities(), "hall rack1 n1 n2 n3 rack2 n4");

        const double height = app.picture->contentSize().height();
        app.press(Qt::Key_Minus);
        app.press(Qt::Key_Minus);
        QVERIFY(app.picture->contentSize().height() < height);
        app.press(Qt::Key_Home);
        QCOMPARE(app.picture->contentSize().height(), height);
    }

    void treeNamesTheLargestBranchAndLightsTheSelectedJob()
    {
        const auto timeline = cappedCluster();
        timeline->run({"sbatch", "-w", "n4", "--wrap=a"}, administrator());
        timeline->run({"scontrol", "update", "layouts=power", "entity=n4", "MaxWatts=500"}, administrator());
        const auto state = timeline->snapshot()->state;
        Selection selection;
        LayoutTree tree(selection);
        tree.show(std::make_shared<LayoutContent>(state, std::make_shared<EntityPool>(buildLayouts(state)), "power",
                                                  LayoutContent::Choice()));
        const auto entity = [&](const char* name) { return entityOf(*tree.layout(), name); };
        QCOMPARE(tree.headline(), "▲ Most Watts: rack2 with 500 W");
        QCOMPARE(tree.content().shareOfLargest(entity("rack1")), 0.6);

        selection.select(1);
        QCOMPARE(tree.marked(), Bitset{entity("n4")});
        QVERIFY(tree.isOnMarkedPath(entity("hall")) && tree.isOnMarkedPath(entity("rack2")));
        QVERIFY(tree.isDimmed(entity("rack1")));
        tree.pickEntity(entity("n4"));
        QCOMPARE(selection.job(), 1);

        tree.setUnfolded(entity("rack1"), false);
        selection.select(std::nullopt, 1);
        QVERIFY(tree.unfolded().contains(entity("rack1")) && tree.marked().empty());
        QCOMPARE(tree.current(), entity("n2"));
    }

    void coloursByAKeyOfAnyLayout()
    {
        const auto timeline = cappedCluster();
        timeline->run({"sbatch", "-w", "n1", "--wrap=a"}, administrator());
        const auto pool = buildLayouts(timeline->snapshot()->state);
        const auto& layout = pool.layouts().front();
        const auto colourOf = [&](const char* key, const char* entity) {
            return LayoutColouring(pool, layout, key).colourOf(entityOf(layout, entity));
        };
        QVERIFY(LayoutColouring::keysFor(pool, layout).contains("Watts"));
        QCOMPARE(colourOf("Watts", "n1"), LayoutColouring::ramp(1));
        QCOMPARE(colourOf("Watts", "n2"), LayoutColouring::ramp(0));
        QCOMPARE(colourOf("Cooling", "n2"), colourOf("Cooling", "rack1"));
        QVERIFY(colourOf("Cooling", "n2") != colourOf("Cooling", "n4"));
    }

    void anEditIsPreviewedAppliedAndUndone()
    {
        LayoutsApp app;
        const auto& scene = app.scene;
        const QAbstractItemModelTester tester(&scene.model<EntityEditor>("editor"));
        const auto& review = scene.model<EditReview>("review");
        app.clickEntity("n2");
        QVERIFY(labelsOf(app, "Inspector").contains("Power\n100 W"));

        scene.enter("value:MaxWatts", "+=50");
        QVERIFY(scene.text("reviewTitle").startsWith("2 value"));
        QCOMPARE(textOfRows(review.changeRows()), "n2 MaxWatts 300 → 350\nhall MaxSumWatts 1,200 → 1,250");
        QCOMPARE(textOfRows(review.powerRows()), "All busy 1,200 → 1,250 W");
        QCOMPARE(app.litEntities(), "hall rack1 n2");
        app.press(Qt::Key_Escape);
        QCOMPARE(valueOf(app, "n2", "MaxWatts"), "300");
        QCOMPARE(scene.text("value:MaxWatts"), "+=50");
        app.press(Qt::Key_Return);
        app.press(Qt::Key_Return);
        QCOMPARE(valueOf(app, "hall", "MaxSumWatts"), "1250");
        QTRY_COMPARE(scene.text("value:MaxWatts"), "350");

        scene.enter("value:MaxWatts", "lots");
        QTRY_VERIFY(scene.text("remark").contains("Refused: MaxWatts: 'lots' is not"));
        QCOMPARE(scene.text("value:MaxWatts"), "lots");

        scene.enter("value:Fans", "5");
        QVERIFY(scene.text("reviewTitle").startsWith("1 value"));
        scene.click("Up");
        QTRY_VERIFY(scene.text("reviewTitle").startsWith("3 value"));
        scene.click("apply");
        QCOMPARE(valueOf(app, "rack1", "Fans"), "9");
        QVERIFY(app.consoleText().contains("layouts=power entity=n2 Fans=5 Direction=Up Consolidation=Sum"));

        scene.click("undo");
        scene.click("apply");
        QCOMPARE(valueOf(app, "rack1", "Fans"), "none");
        QCOMPARE(valueOf(app, "n2", "Fans"), "2");
        QVERIFY(app.consoleText().contains("layout undo power"));
        app.clickEntity("hall");
        app.press(Qt::Key_Z, Qt::ControlModifier);
        app.press(Qt::Key_Return);
        QCOMPARE(valueOf(app, "hall", "MaxSumWatts"), "1200");
        QVERIFY(!review.canUndo());
    }

    void anUndoTakesBackATypedEditInOneCommand()
    {
        LayoutsApp app;
        const auto& scene = app.scene;
        // Neither key could get its old value back while the other keeps its new one.
        app.type("scontrol update layouts=power entity=n[1-2] IdleWatts=[10,20] MaxWatts=[50,60]");
        app.type("scontrol update layouts=power entity=n3 Fans=7");
        app.type("layout undo power");
        scene.click("undo");
        QVERIFY(scene.text("reviewOrigin").startsWith("This undoes the edit that "));
        QCOMPARE(scene.text("reviewCommand"), "layout undo power");

        // An edit that arrives during the review is the one that the command would undo, so it needs a review too.
        app.session.run({"scontrol", "update", "layouts=power", "entity=n4", "Fans=9"});
        app.waitUntilIdle();
        scene.click("apply");
        QCOMPARE(valueOf(app, "n4", "Fans"), "9");
        QVERIFY(scene.text("reviewWarning").contains("nothing was applied"));
        QCOMPARE(scene.text("reviewImpact"), "No job depends on these values.");
        scene.click("apply");
        QCOMPARE(valueOf(app, "n4", "Fans"), "2");

        scene.click("undo");
        scene.click("apply");
        QCOMPARE(valueOf(app, "n1", "IdleWatts"), "100");
        QCOMPARE(valueOf(app, "n2", "MaxWatts"), "300");
    }

    void theTreeSaysHowManyLinksItLeavesOut()
    {
        // The 40 nodes have 780 links, and 39 of them are those of n1.
        TestApp app(emulated({{"slurm.conf", "Layouts=mesh\nNodeName=n[1-40]\nPartitionName=p Nodes=ALL\n"},
                              {"layouts.d/mesh.conf", "Root=all\nEntity=all Type=Hall Enclosed=n[1-40]\n"
                                                      "Entity=n[1-40] Type=Node Linked=n[1-40]\n"}}),
                    "layouts");
        const QmlScene scene(app, "LayoutsPage");
        QTRY_VERIFY2(scene.text("omitted").startsWith("480 more link"), qPrintable(scene.text("omitted")));
        auto& tree = scene.model<LayoutTree>("tree");
        tree.pickEntity(entityOf(*tree.layout(), "n1"));
        QTRY_VERIFY(scene.text("omitted").startsWith("441 more link"));
        tree.search("n[1-5]");
        QTRY_COMPARE(scene.item("tree")->property("omittedText").toString(), QString());
    }

    void aPreviewWarnsOfTheCapAndIsCheckedAgain()
    {
        LayoutsApp app;
        const auto& scene = app.scene;
        app.type("scontrol update PowerCap=800");
        app.type("sbatch -N2 -t 60 --wrap='sleep 3600'");
        app.type("sbatch -N2 -t 60 --wrap='sleep 3600'");
        app.clickEntity("n4");
        scene.enter("value:IdleWatts", "250");
        QTRY_VERIFY(scene.text("remark").contains("Cpufreq1Watts"));
        scene.enter("value:IdleWatts", "200");
        QCOMPARE(scene.text("reviewWarning"), "The draw would exceed the cap of 800 W. Running jobs go on.");
        QVERIFY(textOfRows(scene.model<EditReview>("review").powerRows()).contains("Cap left 0 → -100 W"));
        QTRY_VERIFY(scene.text("reviewImpact").contains("would start later"));

        app.session.run({"scontrol", "update", "layouts=power", "entity=n4", "IdleWatts=120"});
        app.waitUntilIdle();
        scene.click("apply");
        QCOMPARE(valueOf(app, "n4", "IdleWatts"), "120");
        QVERIFY(scene.text("reviewWarning").contains("nothing was applied"));
        scene.click("apply");
        QCOMPARE(valueOf(app, "n4", "IdleWatts"), "200");
    }

    void liveLayoutsAndOtherUsersCantEdit()
    {
        LayoutsApp app;
        const auto& scene = app.scene;
        app.clickEntity("rack1");
        QVERIFY(scene.item("value:Cooling")->isEnabled());
        app.session.actAs({"ann"});
        QVERIFY(!scene.item("value:Cooling")->isEnabled());
        QVERIFY(!app.find<QToolButton>("PowerPanel", "setCap")->isEnabled());

        app.session.actAs(administrator().actor);
        choose(app.find<QComboBox>("LayoutsPage", "layouts"), "base");
        app.clickEntity("n1");
        QVERIFY(!scene.item("value:CPUs")->isEnabled());
        QVERIFY(scene.text("remark").contains("live layout"));
        app.type("sbatch -w n1 --wrap=a");
        QTRY_COMPARE(scene.text("value:Watts"), "300");
    }

    void treemapGoesDownAndBack()
    {
        LayoutsApp app;
        app.click(app.find<QToolButton>("LayoutsPage", "showTreemap"));
        auto* map = qobject_cast<TreemapItem*>(app.scene.item("treemap"));
        const auto areaOf = [&](const char* name) { return map->areaOf(entityOf(*app.tree.layout(), name)); };
        map->zoomInAt(areaOf("n1").center());
        QCOMPARE(map->path(), QStringList({"hall", "rack1"}));
        QVERIFY(areaOf("n4").isEmpty());
        app.scene.click("crumb0");
        QCOMPARE(map->path(), QStringList({"hall"}));

        map->zoomInAt(areaOf("n1").center());
        app.tree.pickEntity(entityOf(*app.tree.layout(), "rack2"));
        QCOMPARE(map->path(), QStringList({"hall"}));
    }

    void capIsSetChartedAndExplained()
    {
        TestApp app(cappedCluster(), "layouts");
        app.type("advance 1h");
        app.click(app.find<QToolButton>("PowerPanel", "setCap"));
        app.fill("PowerCap", "0.6k", "CommandDialog");
        app.confirm<CommandDialog>();
        QCOMPARE(app.session.state().powerCap, 600);
        app.type("sbatch -N2 -t 600 --wrap=a");
        app.type("sbatch -N2 -t 600 --wrap=a");
        app.type("advance 1h");

        const auto* chart = app.find<LoadChart>("PowerPanel");
        QTRY_COMPARE(chart->caps().value(300), 600.0);
        QVERIFY(std::isnan(chart->caps().front()));
        QCOMPARE(chart->values().front(), 400.0);
        QCOMPARE(chart->values().back(), 600.0);

        const auto& state = app.session.state();
        const auto facts = Details::ofJob(state.job(1), state).facts;
        QVERIFY(facts.contains(std::pair<QString, QString>("Frequency", "1 GHz")));
        QVERIFY(facts.contains(std::pair<QString, QString>("Energy", "400 Wh, modelled")));
        QCOMPARE(Details::ofJob(state.job(2), state).note, "Not enough power under the cap.");
    }

    void reservesWattsWithoutNodes()
    {
        TestApp app(cappedCluster(), "reservations");
        app.type("scontrol update PowerCap=1000");
        app.click(app.find<QPushButton>("ReservationsPage", "create"));
        app.click(app.find<QToolButton>("ReservationDialog", "withoutNodes"));
        QVERIFY(!app.okButton<ReservationDialog>()->isEnabled());
        app.fill("watts", "250", "ReservationDialog");
        app.confirm<ReservationDialog>();
        const auto made = app.session.state().reservations.at(0);
        QVERIFY(made.nodes.empty());
        QTRY_VERIFY(app.tableRow(0, "ReservationsPage").contains("250 W"));

        // The reservation's lane is below the last node's row. Dragging it up must not give it nodes.
        app.window.showPage("schedule");
        auto* chart = app.find<ScheduleChart>("SchedulePage");
        QCoreApplication::processEvents();
        const auto inLane = [&](Seconds later) {
            return chart->pointOf(made.span.from + later, 4).toPoint() + QPoint(0, 10);
        };
        QTest::mousePress(chart, Qt::LeftButton, {}, inLane(30min));
        QTest::mouseMove(chart, inLane(210min) - QPoint(0, 60));
        QTest::mouseRelease(chart, Qt::LeftButton, {}, inLane(210min) - QPoint(0, 60));
        app.confirm<ReservationDialog>();
        const auto moved = app.session.state().reservations.at(0);
        QCOMPARE(moved.span.from, made.span.from + 3h);
        QVERIFY(moved.nodes.empty() && moved.watts == 250);
    }

    void powerIsFormattedWithThreeDigits()
    {
        QCOMPARE(Wording::watts(999), "999 W");
        QCOMPARE(Wording::watts(96'040), "96 kW");
        QCOMPARE(Wording::watts(999'600), "1 MW");
        QCOMPARE(Wording::energy(5'400'000), "1.5 kWh");
    }
};

TOROID_TEST(LayoutsPageTest)

} // namespace toroid::testing::layouts_page_test

#include "tst_layouts_page.moc"
