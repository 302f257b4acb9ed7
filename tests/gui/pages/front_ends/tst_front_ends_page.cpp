// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"

#include "gui/support/access_audit.h"
#include "gui/support/cluster_of.h"
#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QMenu>

namespace toroid::testing::front_ends_page_test {
namespace {

std::unique_ptr<Timeline> rackWithFrontEnds()
{
    return idleCluster({{"slurm.conf", "SelectType=select/bluegene\nFrontendName=fe[1-2]\nNodeName=bgq[0000x0003]\n"
                                       "PartitionName=main Nodes=ALL Default=YES\n"},
                        {"bluegene.conf", "MloaderImage=/image\nLayoutMode=DYNAMIC\nIONodesPerMP=4\n"}});
}

} // namespace

class FrontEndsPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
    }

    void thePageIsHiddenWithoutFrontEnds()
    {
        const TestApp app(smallTorus(), "frontends");
        QVERIFY(app.window.currentPage() != "frontends");
    }

    void aFrontEndIsDrainedSetDownAndResumed()
    {
        TestApp app(rackWithFrontEnds(), "frontends");
        auto* table = app.find<QTableView>("FrontEndsPage");
        const QAbstractItemModelTester tester(table->model());
        const auto firstRow = [&] {
            const auto cells = app.tableRow(0, "FrontEndsPage");
            return QStringList{cells[0], cells[1], cells[3]}.join(u' ');
        };
        for (const auto* name : {"first", "second", "third"})
            app.type(QString("sbatch -N 512 -t 60 --no-requeue -J %1 --wrap=work").arg(name));
        QTRY_COMPARE(firstRow(), "fe1 Allocated 2");
        table->selectRow(0);
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "fe1");
        QCOMPARE(accessibilityProblems(app.window), QStringList());

        app.click(app.inspectorButton("Drain…"));
        app.confirm<CommandDialog>();
        QTRY_COMPARE(firstRow(), "fe1 Draining 2");
        QCOMPARE(app.tableRow(0, "FrontEndsPage").mid(4), QStringList({"maintenance", "1, 3"}));

        app.click(app.inspectorButton("Set Down…"));
        const auto verdict = app.find<QLabel>("CommandDialog", "verdict")->text();
        QVERIFY2(verdict.contains("first") && verdict.contains("third") && !verdict.contains("second"),
                 qPrintable(verdict));
        app.confirm<CommandDialog>();
        QTRY_COMPARE(firstRow(), "fe1 Down 0");

        app.click(app.inspectorButton("Resume"));
        QTRY_COMPARE(firstRow(), "fe1 Idle 0");
        QVERIFY(app.consoleText().contains("scontrol update FrontendName=fe1 State=RESUME"));
    }

    void jobsAndFrontEndsLinkToEachOther()
    {
        TestApp app(rackWithFrontEnds(), "frontends");
        app.type("sbatch -N 512 -t 60 -J first --wrap=work");
        app.type("sbatch -N 512 -t 60 -J second --wrap=work");
        auto* table = app.find<QTableView>("FrontEndsPage");
        table->selectRow(1);
        app.click(app.inspectorButton("2  second, of root"));
        QVERIFY(!table->selectionModel()->hasSelection());
        app.click(app.inspectorButton("Front end fe2"));
        QVERIFY(table->selectionModel()->isRowSelected(1));

        app.session.actAs({"alice"});
        auto* menu = app.find<QPushButton>("FrontEndsPage", "actions")->menu();
        emit menu->aboutToShow();
        QCOMPARE(menu->actions().size(), 1);
        menu->actions().front()->trigger();
        QTRY_COMPARE(app.find<QTableView>("JobsPage")->model()->rowCount(), 1);
        QVERIFY(app.tableRow(0).contains("second"));
    }
};

TOROID_TEST(FrontEndsPageTest)

} // namespace toroid::testing::front_ends_page_test

#include "tst_front_ends_page.moc"
