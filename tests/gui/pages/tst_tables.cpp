// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/actions/submit_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/support/desk.h"
#include "support/test_registry.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <QToolButton>

namespace toroid::testing::tables_test {

namespace {

/// Returns three nodes whose CPUs are shared between jobs. One of them has GPUs.
std::unique_ptr<Timeline> sharedNodes()
{
    const std::vector<ConfigFile> files{
        {"slurm.conf", "ClusterName=lab\nSelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\n"
                       "GresTypes=gpu\nDefMemPerCPU=512\nNodeName=n[1-2] CPUs=4 RealMemory=8192\n"
                       "NodeName=n3 CPUs=8 RealMemory=8192 Gres=gpu:2\n"
                       "PartitionName=main Nodes=ALL Default=YES\nPartitionName=small Nodes=n1\n"},
    };
    const auto config = required(loadConfig(files)).config;
    return std::make_unique<Timeline>(required(EmulatedBackend::create({config, smallTorusStart}, "")), "");
}

void pickRow(Desk& desk, const QString& page, int row, Qt::KeyboardModifiers modifiers = {})
{
    const auto* table = desk.find<QTableView>(page);
    QTRY_VERIFY(table->isVisible() && table->model()->rowCount() > row);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                      table->visualRect(table->model()->index(row, 0)).center());
    desk.settle();
}

QStringList itemsOf(QMenu* menu)
{
    emit menu->aboutToShow();
    QStringList texts;
    for (const auto* action : menu->actions())
        texts.append(action->text());
    return texts;
}

void choose(Desk& desk, QMenu* menu, const QString& text)
{
    const auto position = itemsOf(menu).indexOf(text);
    if (position < 0)
        qFatal("the menu has no %s", qPrintable(text));
    menu->actions().at(position)->trigger();
    desk.settle();
}

QMenu* actionsOf(Desk& desk, const QString& page)
{
    return desk.find<QPushButton>(page, "actions")->menu();
}

QPushButton* okButton(Desk& desk)
{
    return desk.find<QDialogButtonBox>("CommandDialog")->button(QDialogButtonBox::Ok);
}

void confirm(Desk& desk)
{
    desk.click(okButton(desk));
    QTRY_VERIFY(desk.window.findChild<CommandDialog*>() == nullptr);
}

QString textOf(Desk& desk, const QString& panel, const QString& label)
{
    return desk.find<QLabel>(panel, label)->text();
}

void search(Desk& desk, const QString& text)
{
    desk.fill("search", text, "header");
    QTest::keyClick(desk.find<QLineEdit>("header", "search"), Qt::Key_Return);
    desk.settle();
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCoreApplication::setApplicationName("tables");
        chooseGraphicsApi();
        style::install();
    }

    void init() { QSettings().clear(); }

    void loadIsCountedInCpusWhereNodesAreShared()
    {
        Desk desk(sharedNodes(), "overview");
        desk.type("sbatch -n 2 -w n3 --gres=gpu:1 --wrap=work");
        QCOMPARE(textOf(desk, "OverviewPage", "useNote"), "2 of 16 CPUs");
        desk.window.showPage("nodes");
        QTRY_COMPARE(desk.tableRow(2, "NodesPage"),
                     (QStringList{"n3", "Partly allocated", "2 of 8", "1 GB of 8 GB", "1 of 2 gpu", "1", "main", ""}));
    }

    void settingSeveralNodesDownNamesTheirJobsFirst()
    {
        Desk desk(sharedNodes(), "nodes");
        desk.type("sbatch -J victim -w n2 --wrap=work");
        pickRow(desk, "NodesPage", 0);
        pickRow(desk, "NodesPage", 1, Qt::ControlModifier);
        choose(desk, actionsOf(desk, "NodesPage"), "Set Down…");
        QVERIFY(textOf(desk, "CommandDialog", "verdict").contains("victim"));
        QVERIFY(desk.session.state().job(1).isRunning());
        confirm(desk);
        QVERIFY(desk.consoleText().contains("NodeName='n[1-2]'"));
        QCOMPARE(desk.session.state().index.unavailable, (Bitset{0, 1}));

        choose(desk, actionsOf(desk, "NodesPage"), "Resume");
        QVERIFY(desk.session.state().index.unavailable.empty());
    }

    void aJobThatArrivesWhileTheFormIsOpenIsNamedToo()
    {
        Desk desk(sharedNodes(), "nodes");
        pickRow(desk, "NodesPage", 0);
        choose(desk, actionsOf(desk, "NodesPage"), "Set Down…");
        desk.session.run({"sbatch", "-J", "late", "-w", "n1", "--wrap=work"});
        desk.settle();
        desk.click(okButton(desk));
        QVERIFY(textOf(desk, "CommandDialog", "verdict").contains("late"));
        QVERIFY(desk.session.state().job(1).isRunning());
    }

    void nodesAreEdited()
    {
        Desk desk(sharedNodes(), "nodes");
        pickRow(desk, "NodesPage", 2);
        choose(desk, actionsOf(desk, "NodesPage"), "Edit…");
        desk.fill("AvailableFeatures", "fast,new", "CommandDialog");
        desk.fill("Gres", "gpu:1", "CommandDialog");
        confirm(desk);
        QCOMPARE(desk.session.state().config->nodes[2].features, (Words{"fast", "new"}));
        QCOMPARE(desk.session.state().config->nodes[2].gres["gpu"], 1);
    }

    void aPartitionFormChecksAsItIsTyped()
    {
        Desk desk(sharedNodes(), "partitions");
        desk.click(desk.find<QPushButton>("PartitionsPage", "create"));
        QVERIFY(!okButton(desk)->isEnabled());
        desk.fill("PartitionName", "pair", "CommandDialog");
        desk.fill("Nodes", "n[3-4]", "CommandDialog");
        QVERIFY(textOf(desk, "CommandDialog", "verdict").contains("n4"));
        QVERIFY(!okButton(desk)->isEnabled());
        desk.fill("Nodes", "n[2-3]", "CommandDialog");
        QVERIFY(desk.session.state().findPartition("pair") == nullptr);
        confirm(desk);
        QCOMPARE(desk.session.state().findPartition("pair")->nodes, (Bitset{1, 2}));

        search(desk, "pair");
        QTRY_VERIFY(itemsOf(actionsOf(desk, "PartitionsPage")).contains("Go to Nodes"));
        choose(desk, actionsOf(desk, "PartitionsPage"), "Go to Nodes");
        QTRY_COMPARE(textOf(desk, "NodesPage", "count"), "2 of 3");
    }

    void arrayTasksAreSuspendedSignalledAndFoundInTheHistory()
    {
        Desk desk(sharedNodes(), "jobs");
        desk.type("sbatch --array=3-4 -t 10 --wrap=work");
        pickRow(desk, "JobsPage", 1);
        choose(desk, actionsOf(desk, "JobsPage"), "Suspend");
        QVERIFY(desk.consoleText().endsWith("scontrol suspend 1_4"));
        QTRY_VERIFY(desk.tableRow(1).contains("Suspended"));
        choose(desk, actionsOf(desk, "JobsPage"), "Resume");
        choose(desk, actionsOf(desk, "JobsPage"), "Signal…");
        desk.fill("signal", "KILL", "CommandDialog");
        QVERIFY(textOf(desk, "CommandDialog", "verdict").contains("1_4"));
        confirm(desk);

        desk.type("advance 1h");
        QCOMPARE(textOf(desk, "Inspector", "title"), "Job 1_4");
        search(desk, "1_3");
        QCOMPARE(textOf(desk, "Inspector", "title"), "Job 1_3");
        QCOMPARE(textOf(desk, "Inspector", "stateBadge"), "Completed");
    }

    void ordinaryUsersAreOfferedOnlyTheirOwnJobs()
    {
        Desk desk(sharedNodes(), "jobs");
        desk.type("sbatch --uid=ada --wrap=work");
        desk.type("sbatch --uid=bob --wrap=work");
        desk.session.actAs({"bob"});
        pickRow(desk, "JobsPage", 0);
        QCOMPARE(itemsOf(actionsOf(desk, "JobsPage")), (QStringList{"Go to Nodes", "Go to Partition main"}));
        pickRow(desk, "JobsPage", 1);
        QVERIFY(!itemsOf(actionsOf(desk, "JobsPage")).contains("Suspend"));
        choose(desk, actionsOf(desk, "JobsPage"), "Edit…");
        desk.fill("JobName", "<b>mine</b>", "CommandDialog");
        confirm(desk);
        QCOMPARE(desk.session.state().job(2).request->name, "<b>mine</b>");

        search(desk, "ada");
        QTRY_COMPARE(textOf(desk, "JobsPage", "count"), "1 of 2");
    }

    void chosenColumnsAreRemembered()
    {
        {
            Desk desk(sharedNodes(), "nodes");
            choose(desk, desk.find<QToolButton>("NodesPage", "columns")->menu(), "Partitions");
        }
        Desk desk(sharedNodes(), "nodes");
        QCOMPARE(desk.tableRow(0, "NodesPage").front(), "n1");
        QVERIFY(!desk.tableRow(0, "NodesPage").contains("main, small"));
        choose(desk, desk.find<QToolButton>("NodesPage", "columns")->menu(), "The Usual Columns");
        desk.fill("filter", "SMALL idle", "NodesPage");
        QCOMPARE(textOf(desk, "NodesPage", "count"), "1 of 3");
    }

    void aWaitingJobLinksToTheJobThatBlocksIt()
    {
        Desk desk(sharedNodes(), "jobs");
        desk.type("sbatch -J hog --gres=gpu:2 -t 30 --wrap=work");
        desk.type("sbatch --gres=gpu:1 -t 30 --wrap=work");
        search(desk, "2");
        QTRY_VERIFY(textOf(desk, "Inspector", "note").contains("in 30 min"));
        const auto buttons = desk.find<QWidget>("Inspector", "content")->findChildren<QPushButton*>();
        const auto link = std::ranges::find(buttons, QString("1  hog, of root"), &QPushButton::text);
        QVERIFY(link != buttons.end());
        desk.click(*link);
        QCOMPARE(textOf(desk, "Inspector", "title"), "Job 1");
    }

    void theScriptFillsTheFormAndATemplateBringsBothBack()
    {
        const QString script = "#!/bin/sh\n#SBATCH --gres=gpu:2 -t 20\n./train\n";
        {
            Desk desk(sharedNodes(), "jobs");
            desk.click(desk.find<QPushButton>("header", "submitButton"));
            QVERIFY(desk.window.findChild<SubmitDialog*>()->height() < 660);
            QVERIFY(desk.find<QComboBox>("SubmitDialog", "licences")->isHidden());
            desk.find<QPlainTextEdit>("SubmitDialog", "script")->setPlainText(script);
            QCOMPARE(desk.find<QComboBox>("SubmitDialog", "gres")->currentText(), "gpu:2");
            desk.fill("timeLimit", "40");
            desk.fill("templates", "training/big");
            desk.click(desk.find<QPushButton>("SubmitDialog", "saveTemplate"));
        }
        Desk desk(sharedNodes(), "jobs");
        desk.type("sbatch --gres=gpu:1 -t 30 --wrap=work");
        desk.click(desk.find<QPushButton>("header", "submitButton"));
        QTest::keyClick(desk.find<QComboBox>("SubmitDialog", "templates"), Qt::Key_Down);
        desk.settle();
        const auto preview = textOf(desk, "SubmitDialog", "verdict");
        QVERIFY2(preview.contains("in 30 min") && preview.contains("n3"), qPrintable(preview));
        desk.click(desk.submitButton());
        QVERIFY(desk.consoleText().contains("sbatch --time=40 <<'END'\n" + script + "END"));
        QCOMPARE(desk.session.state().job(2).terms.timeLimit, std::chrono::minutes(40));
        QCOMPARE(desk.session.state().job(2).request->script, SharedText(script.toStdString()));
    }
};

TOROID_TEST(TablesTest)

} // namespace toroid::testing::tables_test

#include "tst_tables.moc"
