// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/blocks/block_designer.h"
#include "gui/pages/machine/midplane_view.h"
#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QQuickItem>
#include <QtWidgets>

namespace toroid::testing::torus_test {

namespace {

void dragBox(QWidget* view, const TorusProjection& projection, int from, int to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(view, Qt::LeftButton, modifiers, projection.centreOf(from).toPoint());
    // QTest::mouseMove() sends no modifiers.
    const auto end = projection.centreOf(to);
    QMouseEvent move(QEvent::MouseMove, end, view->mapToGlobal(end), Qt::NoButton, Qt::LeftButton, modifiers);
    QCoreApplication::sendEvent(view, &move);
    QTest::mouseRelease(view, Qt::LeftButton, modifiers, projection.centreOf(to).toPoint());
}

BlockDesigner* openDesigner(TestApp& app)
{
    app.click(app.find<QPushButton>("BlocksPage", "design"));
    auto* designer = app.window.findChild<BlockDesigner*>();
    std::ignore = QTest::qWaitForWindowExposed(designer);
    return designer;
}

QString titleOf(TestApp& app)
{
    return app.find<QLabel>("Inspector", "title")->text();
}

} // namespace

class TorusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        chooseGraphicsApi();
        style::install();
    }

    void blocksAreDrawnSavedLoadedAndRunIn()
    {
        TestApp app(smallTorus(), "blocks");
        auto* designer = openDesigner(app);
        auto* view = app.find<QQuickWidget>("BlockDesigner");
        auto* save = app.find<QPushButton>("BlockDesigner", "save");
        const auto* verdict = app.find<QLabel>("BlockDesigner", "verdict");
        const auto& torus = *designer->projection().torus();
        const Cable thirdInZ{2, 3};

        // Two torus-connected blocks on one line need the same cables.
        dragBox(view, designer->projection(), 0, 1);
        dragBox(view, designer->projection(), 2, 3);

        QVERIFY(torus.isFaulty(thirdInZ));
        QVERIFY2(
            verdict->text().startsWith("block bgq[0002x0003] shares cable bgq[0000x0003]:Z with block bgq[0000x0001]"),
            qPrintable(verdict->text()));
        QVERIFY(!save->isEnabled());
        app.find<QCheckBox>("BlockDesigner", "meshZ")->click();
        dragBox(view, designer->projection(), 0, 0);
        app.find<QCheckBox>("BlockDesigner", "meshZ")->click();
        QVERIFY(!torus.isFaulty(thirdInZ));
        app.click(app.find<QPushButton>("BlockDesigner", "undo"));
        QVERIFY(torus.isFaulty(thirdInZ));
        app.click(app.find<QPushButton>("BlockDesigner", "redo"));

        dragBox(view, designer->projection(), 15, 8);
        dragBox(view, designer->projection(), 4, 4);
        QVERIFY(!app.find<QSpinBox>("BlockDesigner", "blocksOf64")->isEnabled());
        QTest::keyClick(app.find<QSpinBox>("BlockDesigner", "blocksOf256"), Qt::Key_Up);
        QCOMPARE(app.find<QLabel>("BlockDesigner", "remainder")->text(), "256 of 512 c-nodes left");
        QVERIFY(!save->isEnabled());
        QCOMPARE(torus.areas().size(), 4U);
        app.click(app.find<QPushButton>("BlockDesigner", "fill"));
        QCOMPARE(torus.areas().size(), 5U);
        QCOMPARE(torus.areas().back().places.computeNodes.count(), 256);

        const QTemporaryDir folder;
        app.click(save);
        auto* chooser = designer->findChild<QFileDialog*>();
        chooser->findChild<QLineEdit*>("fileNameEdit")->setText(folder.filePath("bluegene.conf"));
        static_cast<QDialog*>(chooser)->accept();
        QFile saved(folder.filePath("bluegene.conf"));
        QVERIFY(saved.open(QIODevice::ReadOnly));
        QCOMPARE(
            saved.readAll(),
            "MloaderImage=/image\nLayoutMode=STATIC\nIONodesPerMP=4\nMPs=[0000x0001] Type=T,T,T,M\nMPs=[0002x0003] "
            "Type=T,T,T,M\nMPs=[1000x1013] Type=T,T,T,T\nMPs=0010 Type=SMALL 256CNBlocks=2\n");
        designer->reject();

        QFile slurmConf(folder.filePath("slurm.conf"));
        QVERIFY(slurmConf.open(QIODevice::WriteOnly));
        slurmConf.write(QByteArray::fromStdString(app.session.state().config->files.front().text));
        slurmConf.close();
        app.session.open(
            [path = folder.path().toStdString()] { return sources::fromConfig(required(loadConfig(path)).config); });
        app.waitUntilIdle();
        app.type("sbatch -N 4k --wrap a");
        app.type("sbatch -N 200 --wrap a");
        app.type("squeue -h -S i -o '%T %N'");
        QVERIFY2(app.consoleText().contains("RUNNING bgq[1000x1013]\nRUNNING bgq0010[00000x31331]"),
                 qPrintable(app.consoleText()));
        QTRY_COMPARE(app.find<QTableView>("BlocksPage")->model()->rowCount(), 6);
    }

    void escapeDropsTheBoxAndThenClosesTheDesigner()
    {
        TestApp app(smallTorus(), "blocks");
        const QPointer designer(openDesigner(app));
        designer->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(designer.data()));
        auto* view = app.find<QQuickWidget>("BlockDesigner");
        const auto& scene = designer->projection().torus()->scene();
        QTest::keyClick(view, Qt::Key_Z, Qt::ShiftModifier);
        QVERIFY(!scene.frames.empty());
        QTest::keyClick(view, Qt::Key_Escape);
        QVERIFY(designer && designer->isVisible() && scene.frames.empty());
        QTest::keyClick(view, Qt::Key_Escape);
        QTRY_VERIFY(designer.isNull() || !designer->isVisible());
    }

    void applyingADesignNamesTheJobsThatItStops()
    {
        TestApp app(smallTorus(), "blocks");
        app.type("sbatch -w bgq[0000x0003] --wrap kept");
        app.type("sbatch -w bgq1000 --wrap stopped");
        openDesigner(app);
        auto* view = app.find<QQuickWidget>("BlockDesigner");
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(view, Qt::Key_Z, Qt::ShiftModifier);
        QTest::keyClick(view, Qt::Key_Return);
        app.click(app.find<QPushButton>("BlockDesigner", "apply"));
        QVERIFY(app.find<QLabel>("DiffDialog", "summary")->text().endsWith("It stops these jobs: 2"));
        app.confirm<DiffDialog>();
        QVERIFY(app.session.state().job(1).isRunning() && app.session.state().job(2).isPending());
        QCOMPARE(app.session.state().blocks.size(), 2U);
    }

    void settingABlockToErrorShrinksTheLargestFreeBlock()
    {
        TestApp app(smallTorus(), "blocks");
        const auto* largestFreeBlock = app.find<QPushButton>("FreeBlockCard");
        QTRY_COMPARE(largestFreeBlock->text().remove(u','), "8192 c-node(s)");
        app.type("sbatch -J victim -N 4k --wrap a");
        auto* table = app.find<QTableView>("BlocksPage");
        QTRY_COMPARE(table->model()->rowCount(), 1);
        table->selectRow(0);
        app.click(app.inspectorButton("Set to Error…"));
        QVERIFY(app.find<QLabel>("CommandDialog", "verdict")->text().contains("victim"));
        app.confirm<CommandDialog>();
        QTRY_COMPARE(app.tableRow(0, "BlocksPage").at(1), "Error");
        QTRY_COMPARE(largestFreeBlock->text().remove(u','), "4096 c-node(s)");
    }

    void aBoxAndANodeBoardAreReservedFromTheTorus()
    {
        TestApp app(smallTorus(), "machine");
        auto* view = app.find<QQuickWidget>("MachinePage");
        dragBox(view, app.projection(), 2, 7, Qt::ControlModifier);
        QCOMPARE(titleOf(app), "4 midplane(s)");
        app.click(app.inspectorButton("Reserve…"));
        app.confirm<ReservationDialog>();

        QTest::mouseClick(view, Qt::LeftButton, {}, app.projection().centreOf(8).toPoint());
        QTest::keyClick(view, Qt::Key_Return);
        auto* inside = app.find<MidplaneView>("MachinePage");
        QTRY_VERIFY(inside->isVisible() && inside->rectOfBoard(1).width() > 100);
        QTest::mouseClick(inside, Qt::LeftButton, {}, inside->rectOfBoard(1).topLeft() + QPoint(20, 8));
        QCOMPARE(titleOf(app), "Node board 1");
        app.click(app.inspectorButton("Reserve…"));
        app.confirm<ReservationDialog>();
        app.type("sinfo -T");
        QVERIFY(app.consoleText().contains("bgq[0002x0013]") && app.consoleText().contains("bgq1000[00200x11311]"));

        QTest::mouseDClick(inside, Qt::LeftButton, {}, inside->rectOfComputeNode(511).center());
        QCOMPARE(inside->board(), 15);
        QTest::keyClick(inside, Qt::Key_Escape);
        QTest::keyClick(inside, Qt::Key_Escape);
        QVERIFY(view->isVisible() && !inside->isVisible());
    }

    void theFirstWaitingJobIsExplainedAndOneKeyShowsItsPlaces()
    {
        TestApp app(smallTorus(), "machine");
        app.type("sbatch -N 4k -t 10 --wrap a");
        app.type("sbatch -N 4k -t 20 --wrap b");
        app.type("sbatch -N 4k -t 30 --wrap c");
        const auto& torus = *app.projection().torus();
        QTRY_VERIFY(torus.noteTitle().startsWith("First in the queue: job 3"));
        QVERIFY2(torus.noteText().contains("waits for midplanes"), qPrintable(torus.noteText()));

        auto* view = app.find<QQuickWidget>("MachinePage");
        view->setFocus();
        QTest::keyClick(view, Qt::Key_W);
        QCOMPARE(titleOf(app), "Job 3");
        QTRY_VERIFY2(torus.noteText().contains("job 1 holds midplanes"), qPrintable(torus.noteText()));
        QTest::keyClick(view, Qt::Key_W);
        QVERIFY2(torus.noteTitle().contains("place 2 of"), qPrintable(torus.noteTitle()));
        QTest::keyClick(view, Qt::Key_W, Qt::ShiftModifier);
        QVERIFY(torus.noteTitle().contains("place 1 of"));
    }

    void aDraggedBoxShowsItsClashesAndBecomesAReservationOrABlock()
    {
        TestApp app(smallTorus(), "machine");
        app.type("sbatch -w bgq[0000x0001] -t 10 --wrap a");
        app.click(app.find<QToolButton>("MachinePage", "drawBox"));
        auto* view = app.find<QQuickWidget>("MachinePage");
        const auto& torus = *app.projection().torus();
        const auto end = app.projection().centreOf(3).toPoint();
        const auto* viewport = view->rootObject()->findChild<QQuickItem*>("viewport");
        const auto corner = viewport->position().toPoint();
        QTest::mousePress(view, Qt::LeftButton, {}, corner + app.projection().centreOf(2).toPoint());
        QTest::mouseMove(view, corner + end);
        QTRY_COMPARE(torus.noteText(), "Jobs on its cables: 1.");
        QCOMPARE(torus.scene().blockedCables.count(), 4);
        QTest::mouseRelease(view, Qt::LeftButton, {}, corner + end);

        QTest::keyClick(view, Qt::Key_R);
        app.confirm<ReservationDialog>();
        QCOMPARE(app.session.state().reservations.at(0).nodes, (Bitset{2, 3}));

        QTest::mouseClick(view, Qt::LeftButton, {},
                          viewport->position().toPoint() + app.projection().centreOf(6).toPoint());
        QTest::keyClick(view, Qt::Key_Z, Qt::ShiftModifier);
        QCOMPARE(torus.noteText(), "Nothing clashes with this box now.");
        QTest::keyClick(view, Qt::Key_B);
        auto* designer = app.window.findChild<BlockDesigner*>();
        QVERIFY(designer != nullptr);
        QCOMPARE(designer->projection().torus()->areas().at(0).places.nodes, (Bitset{6, 7}));
    }

    void aDragWithShiftWrapsAround()
    {
        TestApp app(smallTorus(), "blocks");
        auto* designer = openDesigner(app);
        auto* view = app.find<QQuickWidget>("BlockDesigner");
        dragBox(view, designer->projection(), 3, 4, Qt::ShiftModifier);
        QCOMPARE(designer->projection().torus()->areas().at(0).places.nodes, (Bitset{0, 3, 4, 7}));
    }

    void aWaitingJobsPlacesAreShownOnWhicheverTorusHasThem()
    {
        const std::string torus = "dims: {x: 2, y: 2, z: 1}, placements: [{dims: {x: 2, y: 2, z: 1}}]}\n";
        const std::vector<ConfigFile> files{
            {"slurm.conf", "NodeName=n[1-8]\nPartitionName=main Nodes=ALL Default=YES\n"},
            {"topology.yaml", "- topology: t\n  cluster_default: true\n  torus3d:\n    toruses:\n"
                              "      - {name: a, nodes: 'n[1-4]', "
                                  + torus + "      - {name: b, nodes: 'n[5-8]', " + torus}};
        const auto config = required(loadConfig(files)).config;
        TestApp app(std::make_unique<Timeline>(required(EmulatedBackend::create({config, smallTorusStart}, {})), ""),
                    "machine");
        app.type("sbatch -N 4 -t 20 --wrap a");
        app.type("sbatch -N 4 -t 10 --wrap b");
        app.type("sbatch -N 4 -t 30 --wrap c");
        auto& model = *app.projection().torus();
        const auto* topology = app.find<QComboBox>("MachinePage", "topology");
        model.stepPlace(1);
        QTRY_VERIFY2(model.noteText().contains("of b, job 2 holds nodes"), qPrintable(model.noteText()));
        QTRY_COMPARE(topology->currentText(), "t/b (torus)");
        QVERIFY(!model.scene().frames.empty());
        model.stepPlace(1);
        QVERIFY2(model.noteText().contains("of a, job 1 holds nodes"), qPrintable(model.noteText()));
        QTRY_COMPARE(topology->currentText(), "t/a (torus)");

        app.type("scontrol create reservation ReservationName=lab StartTime=now+2hours Duration=60 Users=bob Nodes=n1");
        app.find<QComboBox>("MachinePage", "colouring")->setCurrentText("Reservation");
        QCOMPARE(model.areas().at(0).reservation, "lab");
    }

    void eachColouringHasItsOwnLegend()
    {
        TestApp app(smallTorus(), "machine");
        app.type("sbatch --uid=alice -N 128 --wrap a");
        app.type("scontrol create reservation ReservationName=lab StartTime=now Duration=60 Users=bob NodeCnt=1k");
        QStringList firstEntries;
        auto* colouring = app.find<QComboBox>("MachinePage", "colouring");
        for (int index = 0; index < colouring->count(); ++index) {
            colouring->setCurrentIndex(index);
            firstEntries.append(app.projection().torus()->legend().front().toMap()["text"].toString().left(7).remove(
                QRegularExpression("(?<=RMP).*")));
        }
        QCOMPARE(firstEntries, QStringList({"Job 1", "Running", "RMP", "alice", "lab"}));
    }

    void theExamplesRunJobsSmallerThanAMidplane()
    {
        for (const auto* name : {"sequoia", "rack"}) {
            const auto timeline = required(sources::fromExample(name));
            const auto history = timeline->run({"sacct", "-XnP", "-o", "NodeList"}, administrator()).output;
            QVERIFY2(QString::fromStdString(history).contains(QRegularExpression("bgq\\w{4}\\[")), name);
        }
    }
};

TOROID_TEST(TorusTest)

} // namespace toroid::testing::torus_test

#include "tst_torus.moc"
