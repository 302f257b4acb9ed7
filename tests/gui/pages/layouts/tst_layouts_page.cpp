// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/live_layouts.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/charts/load_chart.h"
#include "gui/inspector/details.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/pages/layouts/entity_editor.h"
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

QString rowsOf(const LayoutTree& tree)
{
    QStringList names;
    for (int row = 0; row < tree.rowCount(); ++row)
        names.append(tree.index(row).data(LayoutTree::NameRole).toString());
    return names.join(u' ');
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

    void treeOpensSearchesAndFollowsTheSelection()
    {
        const auto state = cappedCluster()->snapshot()->state;
        const auto pool = std::make_shared<EntityPool>(buildLayouts(state));
        Selection selection;
        LayoutTree tree(selection);
        const QAbstractItemModelTester tester(&tree);
        tree.show({pool, state.config}, pool->layouts().front(), "MaxWatts");
        QCOMPARE(rowsOf(tree), "hall rack1 rack2");
        QCOMPARE(tree.index(1).data(LayoutTree::ValueRole), "Σ 900");

        tree.search("N2");
        QCOMPARE(rowsOf(tree), "hall rack1 n2");
        tree.pickNextMatch();
        QCOMPARE(selection.node(), 1);
        tree.search({});
        tree.stepOut();
        tree.stepOut();
        QCOMPARE(rowsOf(tree), "hall rack1 rack2");
        QVERIFY(!selection.node());

        selection.select(std::nullopt, 3);
        QCOMPARE(rowsOf(tree), "hall rack1 rack2 n4");
        QCOMPARE(tree.currentRow(), 3);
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

    void editsAValueInPlace()
    {
        TestApp app(cappedCluster(), "layouts");
        const QmlScene scene(app, "LayoutsPage");
        const QAbstractItemModelTester tester(&scene.model<EntityEditor>("editor"));
        const auto* map = qobject_cast<TreemapItem*>(scene.item("treemap"));
        const auto tile = map->areaOf(entityOf(*map->tree()->layout(), "n2"));
        QTest::mouseClick(scene.view, Qt::LeftButton, {}, map->mapToScene(tile.center()).toPoint());
        QVERIFY(labelsOf(app, "Inspector").contains("Power\n100 W"));

        scene.enter("value:MaxWatts", "+=50");
        QCOMPARE(valueOf(app, "n2", "MaxWatts"), "350");
        QCOMPARE(valueOf(app, "hall", "MaxSumWatts"), "1250");
        QTRY_COMPARE(scene.text("value:MaxWatts"), "350");

        scene.enter("value:MaxWatts", "lots");
        QTRY_VERIFY(scene.text("remark").contains("error"));
        QCOMPARE(scene.text("value:MaxWatts"), "lots");
        QCOMPARE(valueOf(app, "n2", "MaxWatts"), "350");

        scene.click("Up");
        scene.enter("value:Fans", "5");
        QCOMPARE(valueOf(app, "rack1", "Fans"), "9");
        QVERIFY(app.consoleText().contains(
            "scontrol update layouts=power entity=n2 Fans=5 Direction=Up Consolidation=Sum"));
    }

    void liveLayoutsAndOtherUsersCantEdit()
    {
        TestApp app(cappedCluster(), "layouts");
        const QmlScene scene(app, "LayoutsPage");
        scene.click("rack1");
        QVERIFY(scene.item("value:Cooling")->isEnabled());
        app.session.actAs({"ann"});
        QVERIFY(!scene.item("value:Cooling")->isEnabled());
        QVERIFY(!app.find<QToolButton>("PowerPanel", "setCap")->isEnabled());

        app.session.actAs(administrator().actor);
        choose(app.find<QComboBox>("LayoutsPage", "layouts"), "base");
        scene.click("n1");
        QVERIFY(!scene.item("value:CPUs")->isEnabled());
        QVERIFY(scene.text("remark").contains("live layout"));
        app.type("sbatch -w n1 --wrap=a");
        QTRY_COMPARE(scene.text("value:Watts"), "300");
    }

    void treemapGoesDownAndBack()
    {
        TestApp app(cappedCluster(), "layouts");
        const QmlScene scene(app, "LayoutsPage");
        auto* map = qobject_cast<TreemapItem*>(scene.item("treemap"));
        const auto& layout = *map->tree()->layout();
        map->zoomInAt(map->areaOf(entityOf(layout, "n1")).center());
        QCOMPARE(map->path(), QStringList({"hall", "rack1"}));
        QVERIFY(map->areaOf(entityOf(layout, "n4")).isEmpty());
        scene.click("crumb0");
        QCOMPARE(map->path(), QStringList({"hall"}));

        map->zoomInAt(map->areaOf(entityOf(layout, "n1")).center());
        scene.click("rack2");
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
