// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/choices.h"
#include "gui/actions/submit_dialog.h"
#include "gui/inspector/details.h"
#include "gui/kit/accelerators.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"

#include "gui/support/cluster_of.h"
#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QScreen>
#include <QSettings>

namespace toroid::testing::submit_form_test {
namespace {

std::unique_ptr<Timeline> torusWithImages()
{
    return idleCluster({{"slurm.conf", "SelectType=select/bluegene\nNodeName=bgq[0000x1013]\n"
                                       "PartitionName=main Nodes=ALL Default=YES\n"},
                        {"bluegene.conf", "MloaderImage=/standard\nAltMloaderImage=/debug\n"
                                          "AltMloaderImage=/private Groups=alice\nAltMloaderImage=* Groups=carol\n"
                                          "LayoutMode=DYNAMIC\nIONodesPerMP=4\n"}});
}

std::unique_ptr<Timeline> gpuSite()
{
    return idleCluster({{"slurm.conf", "SelectType=select/cons_tres\nGresTypes=gpu\nTopologyPlugin=topology/tree\n"
                                       "SchedulerParameters=max_switch_wait=1200\n"
                                       "NodeName=c[1-4] CPUs=8 RealMemory=8000 Features=plain\n"
                                       "NodeName=g[1-2] CPUs=2 RealMemory=8000 Gres=gpu:a100:1,gpu:v100:1\n"
                                       "PartitionName=cpu Nodes=c[1-4] Default=YES\n"
                                       "PartitionName=gpu Nodes=g[1-2] MaxTime=2:00:00\n"},
                        {"topology.conf", "SwitchName=a Nodes=c[1-2]\nSwitchName=b Nodes=c[3-4]\n"
                                          "SwitchName=c Nodes=g[1-2]\nSwitchName=top Switches=a,b,c\n"}});
}

std::unique_ptr<Timeline> clusterWithAdapters()
{
    return idleCluster({{"slurm.conf", "SwitchType=switch/nrt\nNodeName=n[1-2] CPUs=4\n"
                                       "PartitionName=main Nodes=ALL Default=YES\n"}});
}

void openForm(TestApp& app)
{
    app.click(app.find<QPushButton>("header", "submitButton"));
}

QStringList itemsOf(TestApp& app, const QString& field)
{
    const auto* box = app.find<QComboBox>("SubmitDialog", field);
    QStringList items;
    for (int index = 0; index < box->count(); ++index)
        items.append(box->itemText(index));
    return items;
}

QString commandOf(TestApp& app)
{
    return app.find<QPlainTextEdit>("SubmitDialog", "commandLine")->toPlainText().section(u'\n', 0, 0);
}

} // namespace

class SubmitFormTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
    }

    void cleanup() { QSettings().remove("jobTemplates"); }

    void eachMachineGetsItsOwnFieldsWithUniqueAccelerators()
    {
        for (const auto& [cluster, expected] : {std::pair(&torusWithImages, "geometry rotate image"),
                                                {&gpuSite, "gpus switches switchWait"},
                                                {&clusterWithAdapters, "network"}}) {
            TestApp app(cluster(), "jobs");
            openForm(app);
            QStringList shown;
            for (const auto* name : {"geometry", "rotate", "image", "gpus", "switches", "switchWait", "network"}) {
                const auto* field = app.find<QWidget>("SubmitDialog", name);
                if (field->isVisibleTo(field->parentWidget()))
                    shown.append(name);
            }
            QCOMPARE(shown.join(u' '), expected);

            const auto* dialog = app.window.findChild<SubmitDialog*>();
            QVERIFY(dialog->height() <= 690 && dialog->width() <= 1280);
            QList<QKeySequence> keys;
            for (const auto* widget : dialog->findChildren<QWidget*>()) {
                if (!widget->isVisible() || !(widget->inherits("QCheckBox") || widget->objectName().endsWith("Label")))
                    continue;
                const auto key = QKeySequence::mnemonic(widget->property("text").toString());
                QVERIFY2(!key.isEmpty() && !keys.contains(key), qPrintable(widget->objectName()));
                keys.append(key);
            }
        }
    }

    void clashingAcceleratorsMove()
    {
        QCOMPARE(withUniqueAccelerators({"&Name", "&Nodes", "No", "n", "Q && &A"}),
                 QStringList({"&Name", "No&des", "N&o", "n (&B)", "Q && &A"}));
    }

    void imagesFollowTheActingUser()
    {
        TestApp app(torusWithImages(), "jobs");
        openForm(app);
        QCOMPARE(itemsOf(app, "image"), QStringList({"/standard", "/debug"}));
        app.session.actAs({"alice"});
        QCOMPARE(itemsOf(app, "image"), QStringList({"/standard", "/debug", "/private"}));
        app.fill("image", "/private");
        app.click(app.submitButton());
        QCOMPARE(app.session.state().job(1).request->images.at(0).path, "/private");

        QCOMPARE(choices::mloaderImages(*app.session.state().config, "carol"), QStringList({"/standard", "/debug"}));
        QVERIFY(choices::mloaderImages(*smallTorus()->snapshot()->state.config, "root").isEmpty());
    }

    void aGeometryRotatesUnlessTheBoxOrTheScriptForbidsIt()
    {
        TestApp app(torusWithImages(), "jobs");
        openForm(app);
        auto* rotate = app.find<QCheckBox>("SubmitDialog", "rotate");
        app.fill("geometry", "4x1x1x1");
        QVERIFY(app.submitButton()->isEnabled());
        rotate->setChecked(false);
        app.waitUntilIdle();
        QVERIFY(commandOf(app).contains("--no-rotate"));
        QVERIFY(!app.submitButton()->isEnabled());

        rotate->setChecked(true);
        auto* script = app.find<QPlainTextEdit>("SubmitDialog", "script");
        script->setPlainText("#!/bin/sh\n#SBATCH -R\nwork\n");
        QVERIFY(!rotate->isChecked() && !rotate->isEnabled());
        QVERIFY(!commandOf(app).contains("--no-rotate"));
        script->setPlainText("#!/bin/sh\nwork\n");
        QVERIFY(rotate->isChecked() && rotate->isEnabled());
    }

    void theSizeFollowsTheGeometryAndBothAreSent()
    {
        TestApp app(torusWithImages(), "jobs");
        openForm(app);
        app.fill("geometry", "1x1x2x4");
        QCOMPARE(app.find<QComboBox>("SubmitDialog", "nodes")->currentText(), "4096");
        QVERIFY2(commandOf(app).contains("--nodes=4096 --geometry=1x1x2x4"), qPrintable(commandOf(app)));
        QVERIFY(app.submitButton()->isEnabled());
        app.fill("nodes", "512");
        QVERIFY(commandOf(app).contains("--nodes=512") && !commandOf(app).contains("--geometry"));
    }

    void switchesAndTheirWaitMakeOneOption()
    {
        TestApp app(gpuSite(), "jobs");
        openForm(app);
        QCOMPARE(itemsOf(app, "switches"), QStringList({"1", "2"}));
        QCOMPARE(itemsOf(app, "switchWait"), QStringList({"0:01:00", "0:05:00", "0:15:00", "0:20:00"}));
        app.fill("switchWait", "30");
        QVERIFY(!app.submitButton()->isEnabled());
        app.fill("switches", "1");
        QVERIFY(commandOf(app).contains("--switches=1@30 "));
        QVERIFY(app.find<QLabel>("SubmitDialog", "verdict")->text().contains("at most 20 min"));

        app.find<QPlainTextEdit>("SubmitDialog", "script")->setPlainText("#!/bin/sh\n#SBATCH --switches=2@5\nwork\n");
        QCOMPARE(app.find<QComboBox>("SubmitDialog", "switchWait")->currentText(), "5");
        QVERIFY(!commandOf(app).contains("--switches"));
        app.fill("switchWait", "10");
        app.click(app.submitButton());
        QCOMPARE(app.session.state().job(1).request->switches, 2);
        QCOMPARE(app.session.state().job(1).request->switchWait, std::chrono::minutes(10));
    }

    void thePartitionNarrowsTheChoices()
    {
        TestApp app(gpuSite(), "jobs");
        openForm(app);
        QCOMPARE(itemsOf(app, "cpus").last(), "8");
        app.fill("partition", "gpu");
        QCOMPARE(itemsOf(app, "cpus").last(), "2");
        QCOMPARE(itemsOf(app, "timeLimit").last(), "2:00:00");
        QCOMPARE(itemsOf(app, "features"), QStringList());
        QCOMPARE(itemsOf(app, "gres"), QStringList({"gpu:1", "gpu:2", "gpu:a100:1", "gpu:v100:1"}));
        QCOMPARE(itemsOf(app, "gpus"), QStringList({"1", "2", "4"}));
        QCOMPARE(itemsOf(app, "gpuType"), QStringList({"a100", "v100"}));
        app.fill("gpus", "4");
        app.click(app.submitButton());
        QCOMPARE(app.session.state().job(1).allocation.resources.nodes.count(), 2);
    }

    void theUnitOfAnAmountChoosesItsOption()
    {
        TestApp app(gpuSite(), "jobs");
        openForm(app);
        app.fill("gpuType", "a100");
        QVERIFY(!app.submitButton()->isEnabled());
        app.fill("gpus", "1");
        app.fill("cpus", "2");
        app.fill("memory", "1G");
        for (const auto* unit : {"cpusUnit", "memoryUnit"})
            app.find<QComboBox>("SubmitDialog", unit)->setCurrentText("per GPU");
        auto* gpusUnit = app.find<QComboBox>("SubmitDialog", "gpusUnit");
        gpusUnit->setCurrentText("per node");
        QCOMPARE(itemsOf(app, "gpus"), QStringList({"1"}));
        QVERIFY2(commandOf(app).contains("--cpus-per-gpu=2 --mem-per-gpu=1G --gpus-per-node=a100:1 "),
                 qPrintable(commandOf(app)));
        QVERIFY(app.find<QComboBox>("SubmitDialog", "sockets")->isHidden());
        gpusUnit->setCurrentText("per socket");
        app.fill("sockets", "1");
        QVERIFY(commandOf(app).contains("--gpus-per-socket=a100:1 --sockets-per-node=1 "));
    }

    void theScriptSetsTheUnitAndTheSectionsCountWhatItFills()
    {
        TestApp app(gpuSite(), "jobs");
        openForm(app);
        app.find<QPlainTextEdit>("SubmitDialog", "script")
            ->setPlainText("#!/bin/sh\n#SBATCH --gpus-per-node=v100:1 --exclusive\n#PBS -l proc=plain\nwork\n");
        const auto* unit = app.find<QComboBox>("SubmitDialog", "gpusUnit");
        QVERIFY(unit->currentText() == "per node" && !unit->isEnabled());
        QCOMPARE(app.find<QComboBox>("SubmitDialog", "gpuType")->currentText(), "v100");
        QCOMPARE(app.find<QAbstractButton>("SubmitDialog", "placementSection")->text(), "Placement (2)");
        QVERIFY(!commandOf(app).contains("--gpus"));
        app.fill("gpuType", "a100");
        QVERIFY(commandOf(app).contains("--gpus-per-node=a100:1 "));
    }

    void aJobThatCanNeverStartGetsAWarning()
    {
        TestApp app(
            idleCluster({{"slurm.conf", "AccountingStorageEnforce=limits\nNodeName=n[1-2]\n"
                                        "PartitionName=main Nodes=ALL Default=YES\n"},
                         {"toroid.conf", "Accounts=accounts.cfg\n"},
                         {"accounts.cfg", "Cluster - 'cluster'\nParent - 'root'\nAccount - 'lab'\nParent - 'lab'\n"
                                          "User - 'ann':DefaultAccount='lab':MaxTRESPerJob=node=1\n"}}),
            "jobs");
        app.session.actAs({"ann"});
        openForm(app);
        const auto* verdict = app.find<QLabel>("SubmitDialog", "verdict");
        app.fill("nodes", "2");
        QVERIFY2(verdict->text().contains("never start"), qPrintable(verdict->text()));
        QCOMPARE(verdict->property("role").toString(), "warning");
        QVERIFY(app.submitButton()->isEnabled());
        app.fill("nodes", "1");
        app.find<QCheckBox>("SubmitDialog", "hold")->setChecked(true);
        app.waitUntilIdle();
        QCOMPARE(verdict->property("role").toString(), "note");
    }

    void aLongVerdictLeavesTheButtonsOnTheScreen()
    {
        TestApp app(gpuSite(), "jobs");
        openForm(app);
        auto* verdict = app.find<QLabel>("SubmitDialog", "verdict");
        showVerdict(verdict, {QString("It has reached a limit. ").repeated(400) + "Last."});
        const auto* dialog = verdict->window();
        QVERIFY(dialog->frameGeometry().bottom() <= dialog->screen()->availableGeometry().bottom());
        QVERIFY(verdict->text().endsWith(u'…') && verdict->toolTip().contains("Last."));
        showVerdict(verdict, {"Short."});
        QVERIFY(verdict->text() == "Short." && verdict->toolTip().isEmpty());
    }

    void theInspectorSaysHowGpusWereAskedFor()
    {
        TestApp app(gpuSite(), "jobs");
        app.type("sbatch -H -p gpu -n 2 --gpus-per-task=a100:1 --signal=B:USR1@120 --wrap a");
        const auto& state = app.session.state();
        const auto facts = Details::ofJob(state.job(1), state).facts;
        QVERIFY(facts.contains(std::pair<QString, QString>("Asked for", "1 gpu:a100 per task")));
        QVERIFY(facts.contains(std::pair<QString, QString>("Warning", "signal USR1, 2 min before its limit")));
    }

    void temporaryDiskChoosesTheNode()
    {
        TestApp app(idleCluster({{"slurm.conf", "NodeName=n1\nNodeName=n2 TmpDisk=4096\n"
                                                "PartitionName=main Nodes=ALL Default=YES\n"}}),
                    "jobs");
        openForm(app);
        QCOMPARE(itemsOf(app, "tmpDisk"), QStringList({"1G", "2G", "4G"}));
        app.fill("tmpDisk", "2G");
        app.click(app.submitButton());
        const auto& state = app.session.state();
        QCOMPARE(state.job(1).allocation.resources.nodes, (Bitset{1}));
        QVERIFY(Details::ofNode(1, state).facts.contains(std::pair<QString, QString>("Temporary disk", "4 GB")));
    }

    void aTorusOfNodesOffersItsBoxSizes()
    {
        TestApp app(
            idleCluster({{"slurm.conf", "SelectType=select/cons_tres\nNodeName=t[1-12]\n"
                                        "PartitionName=main Nodes=ALL Default=YES OverSubscribe=EXCLUSIVE\n"},
                         {"topology.yaml", "- topology: pod\n  cluster_default: true\n  torus3d:\n    toruses:\n"
                                           "      - {name: a, dims: {x: 3, y: 2, z: 2}, nodes: 't[1-12]', placements: "
                                           "[{dims: {x: 3, y: 2, z: 1}}, {dims: {x: 3, y: 1, z: 1}}]}\n"}}),
            "jobs");
        openForm(app);
        QCOMPARE(itemsOf(app, "nodes"), QStringList({"3", "6"}));
        QVERIFY(app.find<QCheckBox>("SubmitDialog", "exclusive")->isHidden());
        QVERIFY(app.find<QLabel>("SubmitDialog", "verdict")->text().startsWith("It would start now"));
    }

    void everyOfferedNetworkIsAccepted()
    {
        TestApp app(clusterWithAdapters(), "jobs");
        openForm(app);
        const auto networks = itemsOf(app, "network");
        QVERIFY(networks.contains("us") && networks.contains("ip"));
        for (const auto& network : networks) {
            app.fill("network", network);
            QVERIFY(commandOf(app).contains("--network=" + network));
            QVERIFY2(app.submitButton()->isEnabled(), qPrintable(network));
        }
    }

    void aTemplateAndTheNextSubmissionKeepEveryField()
    {
        QString expected;
        {
            TestApp app(torusWithImages(), "jobs");
            openForm(app);
            app.fill("geometry", "1x1x1x2");
            app.fill("image", "/debug");
            app.find<QCheckBox>("SubmitDialog", "rotate")->setChecked(false);
            app.fill("templates", "mine");
            app.click(app.find<QPushButton>("SubmitDialog", "saveTemplate"));
            expected = commandOf(app);
            QVERIFY(expected.contains("--mloader-image=/debug") && expected.contains("--no-rotate"));
            app.click(app.submitButton());
            openForm(app);
            QCOMPARE(commandOf(app), expected);
        }
        TestApp app(torusWithImages(), "jobs");
        openForm(app);
        QTest::keyClick(app.find<QComboBox>("SubmitDialog", "templates"), Qt::Key_Down);
        QCOMPARE(commandOf(app), expected);
    }
};

TOROID_TEST(SubmitFormTest)

} // namespace toroid::testing::submit_form_test

#include "tst_submit_form.moc"
