// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/impact_label.h"
#include "gui/inspector/node_topology_source.h"
#include "gui/inspector/topology_view.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/pages/features/mode_summary.h"
#include "gui/pages/features/mode_table.h"
#include "gui/pages/machine/node_map.h"
#include "gui/session/config_draft.h"
#include "gui/shell/screenshot.h"

#include "gui/support/scene.h"
#include "support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QRegularExpression>

namespace toroid::testing::features_page_test {

namespace {

using Mark = ModeTable::Mark;

constexpr const char* twoCores = R"(<topology version="2.0">
<object type="Machine" cpuset="0x7" nodeset="0x1">
<object type="NUMANode" os_index="0" cpuset="0x7" nodeset="0x1" local_memory="1073741824"/>
<object type="Core" os_index="0" cpuset="0x3" nodeset="0x1">
<object type="PU" os_index="0" cpuset="0x1" nodeset="0x1"/>
<object type="PU" os_index="1" cpuset="0x2" nodeset="0x1"/>
</object>
<object type="Core" os_index="1" cpuset="0x4" nodeset="0x1">
<object type="PU" os_index="2" cpuset="0x4" nodeset="0x1"/>
</object>
</object>
</topology>
)";

/// Returns KNL nodes in the cache and quad modes. A reboot into other modes takes ten minutes.
std::unique_ptr<Timeline> knlCluster(const std::string& nodes = "k[1-6]")
{
    return emulated({
        {"slurm.conf", "NodeFeaturesPlugins=knl_cray\nLicenses=solver:1\nGresTypes=hbm\nSuspendTime="
                       "86400\nResumeTimeout=1800\nNodeName="
                           + nodes + " Sockets=1 CoresPerSocket=68 ThreadsPerCore=4 RealMemory=96000 Features=knl\n"
                           + "SlurmdParameters=config_overrides\nPartitionName=main Nodes=ALL Default=YES\n"},
        {"knl_cray.conf", "DefaultMCDRAM=cache\nDefaultNUMA=quad\n"},
        {"toroid.conf", "NodeRebootTime=600\n"},
    });
}

void run(Timeline& timeline, const QString& line)
{
    const auto result = timeline.run(required(splitWords(line.toStdString())), administrator());
    QVERIFY2(result.succeeded, result.messages.c_str());
}

QVariantMap balanceOf(const ModeSummary& summary, const QString& name)
{
    for (const auto& row : summary.property("rows").toList()) {
        if (row.toMap()["name"] == name)
            return row.toMap();
    }
    return {};
}

QString column(const ModeTable& table, int role)
{
    QStringList cells;
    for (int row = 0; row < table.rowCount(); ++row)
        cells.append(table.index(row).data(role).toStringList().join(QStringLiteral(", ")));
    return cells.join(u'|');
}

} // namespace

class FeaturesPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
        watchQmlWarnings();
    }

    void cleanup() { QCOMPARE(qmlWarningCount(), 0); }

    void tableFollowsABootFromRequestToReadiness()
    {
        const auto timeline = knlCluster("k[1-3]");
        Selection selection;
        ModeTable table(selection);
        const QAbstractItemModelTester tester(&table);
        run(*timeline, "sbatch -w k1 -t 5 --wrap=a");
        run(*timeline, "scontrol reboot Features=flat,snc4 k[1-2]");
        run(*timeline, "advance 4m");
        table.show(timeline->snapshot(), {});
        QCOMPARE(column(table, ModeTable::NameRole), "cache, quad|flat, snc4");
        QCOMPARE(column(table, ModeTable::HostsRole), "k[1,3]|k2");
        QCOMPARE(column(table, ModeTable::StatesRole), "Idle 1, Allocated 1, Waiting to reboot 1|Booting, 6 min left");
        QCOMPARE(table.markOf({0}, "cache"), Mark::Active);
        QCOMPARE(table.markOf({0, 2}, "flat"), Mark::Requested);
        QCOMPARE(table.markOf({1}, "flat"), Mark::Booting);
        QCOMPARE(table.markOf({1}, "cache"), Mark::Available);

        table.setOpen(0, true);
        table.show(timeline->snapshot(), {.scope = FeatureFilter::Scope::Changing});
        QCOMPARE(column(table, ModeTable::NameRole), "cache, quad|k1|flat, snc4");
        run(*timeline, "advance 7m");
        table.show(timeline->snapshot(), {.words = {"flat"}});
        QCOMPARE(column(table, ModeTable::HostsRole), "k2");
        QCOMPARE(column(table, ModeTable::HbmRole), "0 of 16 GB");
        table.show(timeline->snapshot(), {.words = {"k[2-3]", "idle"}});
        QCOMPARE(table.shown(), Bitset({1, 2}));
    }

    void groupsArePickedWholeAndFollowTheSelection()
    {
        const auto timeline = knlCluster();
        run(*timeline, "scontrol reboot Features=flat,quad k[4-6]");
        Selection selection;
        ModeTable table(selection);
        const QAbstractItemModelTester tester(&table);
        table.show(timeline->snapshot(), {});
        table.pick(1, 0);
        QCOMPARE(table.picked(), Bitset({3, 4, 5}));
        QVERIFY(!selection.node());
        table.copyPicked();
        QCOMPARE(QGuiApplication::clipboard()->text(), "k[4-6]");

        selection.select(std::nullopt, 2);
        QCOMPARE(column(table, ModeTable::NameRole), "cache, quad|k1|k2|k3|flat, quad");
        QCOMPARE(table.currentRow(), 3);
        table.setOpen(4, true);
        table.pick(5, Qt::ShiftModifier);
        QCOMPARE(table.picked(), Bitset({2, 3}));
        table.setOpen(5, false);
        QCOMPARE(table.currentRow(), 4);
        QCOMPARE(column(table, ModeTable::CountRole), "1 of 3||||1 of 3");
    }

    void summaryCountsSupplyDemandAndHbm()
    {
        const auto timeline = knlCluster();
        run(*timeline, "sbatch -N2 -C flat,quad --gres=hbm:4g -t 60 --wrap=a");
        run(*timeline, "scontrol reboot Features=equal,quad k6");
        run(*timeline, "sbatch -N6 -C equal,snc2 -t 60 --wrap=a");
        run(*timeline, "sbatch -N5 -C flat -t 600 --wrap=a");
        ModeSummary summary;
        summary.show(timeline->snapshot()->state, true);
        QCOMPARE(balanceOf(summary, "flat, quad")["nodes"], "2");
        QCOMPARE(balanceOf(summary, "flat, quad")["wanted"], "0");
        QCOMPARE(balanceOf(summary, "equal, snc2")["wanted"], "6");
        QCOMPARE(balanceOf(summary, "flat")["nodes"], "2");
        QCOMPARE(balanceOf(summary, "flat")["wanted"], "5");
        QCOMPARE(summary.property("headline"), QStringLiteral("Mode “equal, snc2” is short"));
        QCOMPARE(summary.remedy(), (NodeModes{{2, 3, 4}, {"equal", "snc2"}}));
        const auto explanation = summary.property("explanation").toString();
        QVERIFY2(explanation.contains("its share is 3, and it lacks 3."), qPrintable(explanation));

        run(*timeline, "advance 11m");
        summary.show(timeline->snapshot()->state, false);
        QCOMPARE(summary.property("totals").toList().last().toMap()["value"], "32 GB of 40 GB");
        QCOMPARE(summary.property("remedyText"), "");
    }

    void aPreviewThatRanOutOfTimeDoesNotPromiseThatNoJobLoses()
    {
        const auto text = ImpactLabel::describeImpact({.undecided = 60, .simulatedTime = std::chrono::hours(4)}, 3, {});
        QVERIFY2(text.startsWith("60 waiting job") && text.contains("4 h ahead"), qPrintable(text));
        QVERIFY(!text.contains("No waiting job"));
    }

    void relievesAShortageAndShowsWhoGains()
    {
        TestApp app(knlCluster(), "features");
        const QmlScene scene(app, "FeaturesPage");
        app.type("sbatch -N4 -t 60 --licenses=solver --wrap=a");
        app.type("sbatch -N2 -C flat,quad -t 60 --licenses=solver -J fft --wrap=a");
        QTRY_COMPARE(scene.text("headline"), QStringLiteral("Mode “flat, quad” is short"));
        scene.click("remedy");
        app.waitUntilIdle();
        QTRY_VERIFY(app.find<QLabel>("CommandDialog", "impact")
                        ->text()
                        .contains(QRegularExpression(R"(2 \(fft, .*\): 10 min earlier)")));
        app.confirm<CommandDialog>();
        QVERIFY2(app.consoleText().contains("scontrol reboot Features=flat,quad 'k[5-6]'"),
                 qPrintable(app.consoleText()));

        app.type("advance 30m");
        QTRY_VERIFY(scene.text("cost").startsWith("Reboots cost 0.3 node-hours"));
        scene.click("supply");
        app.waitUntilIdle();
        QVERIFY(app.session.snapshot()->isReplay);
    }

    void pageIsOnlyForClustersWithFeatures()
    {
        const TestApp plain(
            emulated({{"slurm.conf", "PriorityType=priority/basic\nNodeName=n1\nPartitionName=p Nodes=ALL\n"}}),
            "overview");
        QVERIFY(!plain.window.pageIds().contains("features"));
        QVERIFY(!plain.window.pageIds().contains("layouts"));
    }

    void groupsNodesByTheirStaticFeatures()
    {
        TestApp app(emulated({{"slurm.conf", "NodeName=a[1-2] Features=amd,ib\nNodeName=b1 Features=ib,amd\n"
                                             "NodeName=c1\nPartitionName=p Nodes=ALL\n"}}),
                    "features");
        const QmlScene scene(app, "FeaturesPage");
        const auto& table = scene.model<ModeTable>("table");
        QCOMPARE(column(table, ModeTable::NameRole), "No features|amd, ib");
        QCOMPARE(column(table, ModeTable::HostsRole), "c1|a[1-2],b1");
        QVERIFY(!app.find<QPushButton>("FeaturesPage", "change")->isVisible());
    }

    void showsTheModesOfHelpers()
    {
        TestApp app(emulated({{"slurm.conf", "NodeFeaturesPlugins=helpers\nNodeName=g[1-2] Features=whole,sliced\n"
                                             "PartitionName=p Nodes=ALL Default=YES\n"},
                              {"helpers.conf", "Feature=whole,sliced Helper=/nowhere/gpu_mode\n"}}),
                    "features");
        const QmlScene scene(app, "FeaturesPage");
        QVERIFY(scene.item("balance No mode active")->width() > 0);
        QCOMPARE(scene.model<ModeTable>("table").property("columns").toList().size(), 2);
    }

    void changesTheModesOfPickedNodes()
    {
        TestApp app(knlCluster(), "features");
        const QmlScene scene(app, "FeaturesPage");
        auto* change = app.find<QPushButton>("FeaturesPage", "change");
        QVERIFY(!change->isEnabled());
        scene.click("open cache, quad");
        scene.click("k2");
        scene.click("k4", Qt::ShiftModifier);
        scene.click("k3", Qt::ControlModifier);
        app.click(change);
        app.window.findChild<CommandDialog*>()->findChildren<QComboBox*>().front()->setCurrentText("flat");
        app.waitUntilIdle();
        app.confirm<CommandDialog>();
        QVERIFY2(app.consoleText().contains("scontrol reboot Features=flat,quad 'k[2,4]'"),
                 qPrintable(app.consoleText()));

        const auto& table = scene.model<ModeTable>("table");
        scene.click("balance flat, quad");
        QCOMPARE(column(table, ModeTable::HostsRole), "k[2,4]");
        scene.click("open flat, quad");
        scene.click("k4");
        QVERIFY(labelsOf(app, "Inspector").contains("It is booting into flat, quad, with 10 min left."));

        app.session.actAs({"ann"});
        QVERIFY(!change->isEnabled());
    }

    void tabGoesThroughTheSceneAndLeavesIt()
    {
        TestApp app(knlCluster(), "features");
        const QmlScene scene(app, "FeaturesPage");
        scene.click("cache, quad");
        QTest::keyClick(scene.view, Qt::Key_Right);
        QCOMPARE(scene.model<ModeTable>("table").rowCount(), 7);
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(scene.view, Qt::Key_Backtab, Qt::ShiftModifier);
        QTest::keyClick(scene.view, Qt::Key_Down);
        QCOMPARE(scene.model<ModeSummary>("summary").chosen(), "cache, quad");
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(scene.view, Qt::Key_Tab);
        QVERIFY(scene.item("nodes")->hasActiveFocus());
        QTest::keyClick(scene.view, Qt::Key_Tab);
        QVERIFY(!scene.view->hasFocus());
    }

    void createsOnlyTheVisibleRows()
    {
        TestApp app(knlCluster("nid[0000-4391]"), "features");
        const QmlScene scene(app, "FeaturesPage");
        scene.click("open cache, quad");
        scene.click("nid0001");
        QTest::keyClick(scene.view, Qt::Key_End, Qt::ShiftModifier);
        QCOMPARE(scene.model<ModeTable>("table").picked().count(), 4391);
        QVERIFY(scene.item("nid4391")->parentItem()->childItems().size() < 100);
    }

    void submitsWithModesHbmAndAReboot()
    {
        TestApp app(knlCluster(), "overview");
        app.click(app.window.findChild<QPushButton*>("submitButton"));
        app.fill("features", "knl");
        app.fill("modes", "flat,snc2");
        app.fill("hbm", "8G");
        app.find<QCheckBox>("SubmitDialog", "reboot")->setChecked(true);
        QVERIFY(labelsOf(app, "SubmitDialog").contains("would reboot into flat, snc2."));
        app.click(app.submitButton());

        const auto& request = *app.session.state().job(1).request;
        QCOMPARE(request.constraint, "knl&flat&snc2");
        QCOMPARE(request.gres.at(0).count, std::int64_t{8} << 30U);
        QVERIFY(request.reboot);
        const auto facts = labelsOf(app, "Inspector");
        QVERIFY2(facts.contains("Its nodes are booting") && facts.contains("Boot wait\n10 min")
                     && facts.contains("Modes\nflat, snc2") && facts.contains("16 GB hbm"),
                 qPrintable(facts));
    }

    void nodeMapMarksBootingAndPoweredDownNodes()
    {
        TestApp app(knlCluster(), "machine");
        app.type("scontrol reboot k1");
        app.type("scontrol update NodeName=k[2-3] State=POWER_DOWN");
        auto* map = app.window.findChild<NodeMap*>();
        const auto legend = map->legend();
        QCOMPARE(legend.size(), 3U);
        QCOMPARE(legend[1].text, "Booting (1)");
        QCOMPARE(legend[2].text, "Powered down (2)");
        QVERIFY(legend[0].swatch != legend[1].swatch && legend[0].swatch != legend[2].swatch);

        QTest::mouseClick(map->viewport(), Qt::LeftButton, {}, map->tileOf(1).center());
        app.click(app.inspectorButton("Power Up"));
        QVERIFY(app.session.state().activity.booting().contains(1));
    }

    void nodeMapHasTheColoursOfTheFeaturesPage()
    {
        TestApp app(knlCluster(), "machine");
        app.type("scontrol update NodeName=k1 ActiveFeatures=flat,snc4");
        app.type("scontrol update NodeName=k2 ActiveFeatures=flat,quad");
        app.find<QComboBox>("MachinePage", "colouring")->setCurrentText("Mode");
        auto* map = app.window.findChild<NodeMap*>();
        ModeSummary summary;
        summary.show(app.session.state(), true);
        const auto legend = map->legend();
        QCOMPARE(legend.size(), 3U);
        QCOMPARE(legend[2].text, "flat, snc4 (1)");
        const auto colour = balanceOf(summary, "flat, snc4")["colour"].value<QColor>();
        QCOMPARE(legend[2].swatch.fill, colour);
        QVERIFY(legend[0].swatch.fill != colour && legend[1].swatch.fill != colour);
        const auto picture = map->viewport()->grab().toImage();
        QCOMPARE(picture.pixel(map->tileOf(0).bottomLeft() + QPoint(6, -8)), colour.rgb());
    }

    void inspectorDrawsANodeInItsPresentModes()
    {
        TestApp app(knlCluster(), "features");
        const QmlScene scene(app, "FeaturesPage");
        const auto* view = app.find<TopologyView>("Inspector");
        QVERIFY(!view->isVisible());
        scene.click("open cache, quad");
        scene.click("k1");
        QTRY_VERIFY(view->isVisible());
        QCOMPARE(view->topology().counts().cores, 68);
        QCOMPARE(view->topology().counts().memorySideCacheBytes, std::int64_t{16} << 30U);

        app.type("scontrol reboot Features=equal,snc4 k1");
        app.type("advance 10m");
        QTRY_COMPARE(view->topology().counts().mcdramNodes, 4);
        QCOMPARE(view->topology().knl.value_or(KnlModes()).mcdram.word, "equal");
        QCOMPARE(view->topology().counts().hbmBytes, std::int64_t{8} << 30U);
        QTRY_COMPARE(view->height(), view->heightForWidth(view->width()));
        QVERIFY(!view->toolTipAt(view->rect().center()).isEmpty());
    }

    void aNodesTopologyComesFromItsHwlocFile()
    {
        const auto timeline = emulated({
            {"slurm.conf", "NodeName=n[1-2] CPUs=3\nNodeName=bare\nPartitionName=p Nodes=ALL\n"},
            {"toroid.conf", "NodeName=n1 Topology=n1.xml\n"},
            {"n1.xml", twoCores},
        });
        const auto state = timeline->snapshot()->state;
        const auto coresOf = [&](const std::string& name) {
            const auto inside = NodeTopologySource::of(state.config->nodes.find(name).value_or(0), state);
            return inside ? inside->topology().counts().cores : 0;
        };
        QCOMPARE(coresOf("n1"), 2);
        QCOMPARE(coresOf("n2"), 3);
        QCOMPARE(coresOf("bare"), 0);
    }

    void coresDoNotOverlap()
    {
        const NodeConfig node{.name = "n", .sockets = 1, .coresPerSocket = 68, .threadsPerCore = 4};
        const auto topology = topologyOf(node, "snc4", 8192, 8192);
        for (const int width : {160, 232, 500}) {
            const TopologyLayout layout(topology, width, QFontMetrics(QFont()));
            QList<QRect> cores;
            for (const auto& box : layout.boxes()) {
                QVERIFY(QRect(0, 0, width, layout.height()).contains(box.area));
                if (box.shape != TopologyBox::Shape::Core)
                    continue;
                QVERIFY(std::ranges::none_of(cores, [&](const QRect& other) { return other.intersects(box.area); }));
                cores.append(box.area);
            }
            QCOMPARE(cores.size(), 68);
        }
    }

    void onlyLayoutFilesMayBeAddedInASubfolder()
    {
        ConfigDraft draft;
        draft.follow({{"/site/slurm.conf", ""}});
        QCOMPARE(draft.files()[required(draft.add("layouts.d/power.conf"))].path, "/site/layouts.d/power.conf");
        for (const auto* name : {"layouts.d/", "layouts.d/../x.conf", "other/x.conf"})
            QVERIFY2(!draft.add(name), name);
    }
};

TOROID_TEST(FeaturesPageTest)

} // namespace toroid::testing::features_page_test

#include "tst_features_page.moc"
