// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/blocks/block_designer.h"
#include "gui/pages/machine/midplane_view.h"
#include "gui/support/desk.h"
#include "support/test_registry.h"

#include <QtWidgets>

namespace toroid::testing::torus_test {

namespace {

void dragBox(QWidget* view, const TorusProjection& projection, int from, int to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(view, Qt::LeftButton, modifiers, projection.centreOf(from).toPoint());
    QTest::mouseMove(view, projection.centreOf(to).toPoint());
    QTest::mouseRelease(view, Qt::LeftButton, modifiers, projection.centreOf(to).toPoint());
}

BlockDesigner* openDesigner(Desk& desk)
{
    desk.click(desk.find<QPushButton>("BlocksPage", "design"));
    auto* designer = desk.window.findChild<BlockDesigner*>();
    std::ignore = QTest::qWaitForWindowExposed(designer);
    return designer;
}

QString titleOf(Desk& desk)
{
    return desk.find<QLabel>("Inspector", "title")->text();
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
        Desk desk(smallTorus(), "blocks");
        auto* designer = openDesigner(desk);
        auto* view = desk.find<QQuickWidget>("BlockDesigner");
        auto* save = desk.find<QPushButton>("BlockDesigner", "save");
        const auto* verdict = desk.find<QLabel>("BlockDesigner", "verdict");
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
        desk.find<QCheckBox>("BlockDesigner", "meshZ")->click();
        dragBox(view, designer->projection(), 0, 0);
        desk.find<QCheckBox>("BlockDesigner", "meshZ")->click();
        QVERIFY(!torus.isFaulty(thirdInZ));
        desk.click(desk.find<QPushButton>("BlockDesigner", "undo"));
        QVERIFY(torus.isFaulty(thirdInZ));
        desk.click(desk.find<QPushButton>("BlockDesigner", "redo"));

        dragBox(view, designer->projection(), 15, 8);
        dragBox(view, designer->projection(), 4, 4);
        QTest::keyClick(desk.find<QComboBox>("BlockDesigner", "split"), Qt::Key_Down);

        const QTemporaryDir folder;
        desk.click(save);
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
        slurmConf.write(QByteArray::fromStdString(desk.session.state().config->files.front().text));
        slurmConf.close();
        desk.session.open(
            [path = folder.path().toStdString()] { return sources::fromConfig(required(loadConfig(path)).config); });
        desk.settle();
        desk.type("sbatch -N 4k --wrap a");
        desk.type("sbatch -N 200 --wrap a");
        desk.type("squeue -h -S i -o '%T %N'");
        QVERIFY2(desk.consoleText().contains("RUNNING bgq[1000x1013]\nRUNNING bgq0010[00000x31331]"),
                 qPrintable(desk.consoleText()));
        QTRY_COMPARE(desk.find<QTableView>("BlocksPage")->model()->rowCount(), 6);
    }

    void applyingADesignNamesTheJobsThatItStops()
    {
        Desk desk(smallTorus(), "blocks");
        desk.type("sbatch -w bgq[0000x0003] --wrap kept");
        desk.type("sbatch -w bgq1000 --wrap stopped");
        openDesigner(desk);
        auto* view = desk.find<QQuickWidget>("BlockDesigner");
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(view, Qt::Key_Z, Qt::ShiftModifier);
        QTest::keyClick(view, Qt::Key_Return);
        desk.click(desk.find<QPushButton>("BlockDesigner", "apply"));
        QVERIFY(desk.find<QLabel>("DiffDialog", "summary")->text().endsWith("It stops these jobs: 2"));
        desk.confirm<DiffDialog>();
        QVERIFY(desk.session.state().job(1).isRunning() && desk.session.state().job(2).isPending());
        QCOMPARE(desk.session.state().blocks.size(), 2U);
    }

    void settingABlockToErrorShrinksTheLargestFreeBlock()
    {
        Desk desk(smallTorus(), "blocks");
        const auto* largestFreeBlock = desk.find<QPushButton>("FreeBlockCard");
        QTRY_COMPARE(largestFreeBlock->text().remove(u','), "8192 c-node(s)");
        desk.type("sbatch -J victim -N 4k --wrap a");
        auto* table = desk.find<QTableView>("BlocksPage");
        QTRY_COMPARE(table->model()->rowCount(), 1);
        table->selectRow(0);
        desk.click(desk.inspectorButton("Set to Error…"));
        QVERIFY(desk.find<QLabel>("CommandDialog", "verdict")->text().contains("victim"));
        desk.confirm<CommandDialog>();
        QTRY_COMPARE(desk.tableRow(0, "BlocksPage").at(1), "Error");
        QTRY_COMPARE(largestFreeBlock->text().remove(u','), "4096 c-node(s)");
    }

    void aBoxAndANodeBoardAreReservedFromTheTorus()
    {
        Desk desk(smallTorus(), "machine");
        auto* view = desk.find<QQuickWidget>("MachinePage");
        dragBox(view, desk.projection(), 2, 7, Qt::ControlModifier);
        QCOMPARE(titleOf(desk), "4 midplane(s)");
        desk.click(desk.inspectorButton("Reserve…"));
        desk.confirm<ReservationDialog>();

        QTest::mouseClick(view, Qt::LeftButton, {}, desk.projection().centreOf(8).toPoint());
        QTest::keyClick(view, Qt::Key_Return);
        auto* inside = desk.find<MidplaneView>("MachinePage");
        QTRY_VERIFY(inside->isVisible() && inside->rectOfBoard(1).width() > 100);
        QTest::mouseClick(inside, Qt::LeftButton, {}, inside->rectOfBoard(1).topLeft() + QPoint(20, 8));
        QCOMPARE(titleOf(desk), "Node board 1");
        desk.click(desk.inspectorButton("Reserve…"));
        desk.confirm<ReservationDialog>();
        desk.type("sinfo -T");
        QVERIFY(desk.consoleText().contains("bgq[0002x0013]") && desk.consoleText().contains("bgq1000[00200x11311]"));

        QTest::mouseDClick(inside, Qt::LeftButton, {}, inside->rectOfComputeNode(511).center());
        QCOMPARE(inside->board(), 15);
        QTest::keyClick(inside, Qt::Key_Escape);
        QTest::keyClick(inside, Qt::Key_Escape);
        QVERIFY(view->isVisible() && !inside->isVisible());
    }

    void eachColouringHasItsOwnLegend()
    {
        Desk desk(smallTorus(), "machine");
        desk.type("sbatch --uid=alice -N 128 --wrap a");
        desk.type("scontrol create reservation ReservationName=lab StartTime=now Duration=60 Users=bob NodeCnt=1k");
        QStringList firstEntries;
        auto* colouring = desk.find<QComboBox>("MachinePage", "colouring");
        for (int index = 0; index < colouring->count(); ++index) {
            colouring->setCurrentIndex(index);
            firstEntries.append(desk.projection().torus()->legend().front().toMap()["text"].toString().left(7).remove(
                QRegularExpression("(?<=RMP).*")));
        }
        QCOMPARE(firstEntries, QStringList({"1", "Running", "RMP", "alice", "lab"}));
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
