// SPDX-License-Identifier: GPL-3.0-only
// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/inspector/details.h"
#include "gui/kit/style.h"

#include "gui/support/cluster_of.h"
#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QCheckBox>
#include <QLabel>
#include <QScreen>
#include <QToolButton>

namespace toroid::testing::admin_forms_test {
namespace {

std::unique_ptr<Timeline> sharedSite()
{
    return idleCluster({{"slurm.conf", "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\n"
                                       "GresTypes=gpu\nPreemptType=preempt/partition_prio\nPreemptMode=CANCEL\n"
                                       "NodeName=c[1-2] CPUs=8 RealMemory=8000\n"
                                       "NodeName=g1 CPUs=8 RealMemory=8000 Gres=gpu:2\n"
                                       "PartitionName=cpu Nodes=c[1-2] Default=YES\n"
                                       "PartitionName=gpu Nodes=g1 DefMemPerNode=500\n"}});
}

void editGpuPartition(TestApp& app)
{
    const auto& state = app.session.state();
    auto* dialog = new CommandDialog(CommandForm::editPartition(*state.findPartition("gpu"), state, /*isLive=*/false),
                                     app.session, &app.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    app.waitUntilIdle();
}

QStringList partitionKeys(const ClusterState& state, bool isLive)
{
    QStringList keys;
    for (const auto& field : CommandForm::createPartition(state, isLive).fields)
        keys.append(field.key);
    return keys;
}

} // namespace

class AdminFormsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { style::install(); }

    void thePartitionFormSendsTheChangesOfAllSections()
    {
        TestApp app(sharedSite(), "partitions");
        editGpuPartition(app);
        for (const auto& [field, text] : {std::pair("GraceTime", "30"),
                                          {"ExclusiveUser", "YES"},
                                          {"LLN", "YES"},
                                          {"MaxCPUsPerNode", "6"},
                                          {"DefCpuPerGPU", "3"},
                                          {"DefMemPerGPU", "1024"}})
            app.fill(field, text, "CommandDialog");
        QStringList titles;
        const auto buttons = app.find<QWidget>("CommandDialog", "sections")->findChildren<QToolButton*>();
        for (const auto* button : buttons)
            titles.append(button->text());
        QCOMPARE(titles, QStringList({"General", "Access", "Scheduling (1)", "Sharing (3)", "Job resources (2)"}));
        QVERIFY(!app.find<QWidget>("CommandDialog", "LLN")->isVisible());
        app.click(buttons[3]);
        QVERIFY(app.find<QWidget>("CommandDialog", "LLN")->isVisible());
        app.confirm<CommandDialog>();

        app.type("sbatch -p gpu -G 1 --wrap a");
        const auto& state = app.session.state();
        QCOMPARE(state.job(1).size().cpus, 3);
        QCOMPARE(state.job(1).size().memoryMb, 1024);
        const auto facts = Details::ofPartition(*state.findPartition("gpu"), state).facts;
        using Fact = std::pair<QString, QString>;
        QVERIFY(facts.contains(Fact("Sharing", "one user per node, least loaded first, 6 CPU(s) of each node")));
        QVERIFY(facts.contains(Fact("Per GPU", "3 CPU(s), 1 GB")));
        QVERIFY(facts.contains(Fact("Grace time", "30 s")));
    }

    void memoryPerCpuReplacesMemoryPerNode()
    {
        TestApp app(sharedSite(), "partitions");
        editGpuPartition(app);
        const auto* command = app.find<QPlainTextEdit>("CommandDialog", "commandLine");
        app.fill("DefMemPerCPU", "100", "CommandDialog");
        QCOMPARE(app.find<QLineEdit>("CommandDialog", "DefMemPerNode")->text(), "");
        QCOMPARE(command->toPlainText(), "scontrol update PartitionName=gpu DefMemPerCPU=100");
        app.find<QLineEdit>("CommandDialog", "DefMemPerCPU")->clear();
        QCOMPARE(command->toPlainText(), "scontrol update PartitionName=gpu DefMemPerNode=0");
    }

    void thePartitionFormLeavesOutWhatWouldNotWork()
    {
        const auto shared = sharedSite()->snapshot();
        const auto torusKeys = partitionKeys(smallTorus()->snapshot()->state, /*isLive=*/false);
        for (const auto* key : {"LLN=", "MaxCPUsPerNode=", "DefMemPerCPU=", "DefCpuPerGPU=", "GraceTime="}) {
            QVERIFY2(partitionKeys(shared->state, /*isLive=*/false).contains(key), key);
            QVERIFY2(!torusKeys.contains(key), key);
        }
        QVERIFY(!partitionKeys(shared->state, /*isLive=*/true).contains("DefCpuPerGPU="));
    }

    void theReservationFormMakesRoomForItsOptions()
    {
        TestApp app(sharedSite(), "reservations");
        app.type("scontrol create reservation ReservationName=r StartTime=now Duration=60 Users=root CoreCnt=2");
        Selection selection;
        ReservationDialog dialog(*app.session.state().findReservation("r"), app.session, selection, &app.window);
        dialog.open();
        app.waitUntilIdle();
        QVERIFY(dialog.width() >= dialog.minimumSizeHint().width());

        auto* moreOptions = dialog.findChild<QCheckBox*>("moreOptions");
        moreOptions->setChecked(false);
        const auto screen = dialog.screen()->availableGeometry();
        dialog.move(screen.right() - dialog.width(), 0);
        moreOptions->setChecked(true);
        // The test's screen may be narrower than the form.
        QVERIFY(dialog.frameGeometry().right() <= screen.right() || dialog.x() == screen.x());
    }

    void aRefusedReservationNamesAPartitionWithRoom()
    {
        TestApp app(sharedSite(), "reservations");
        app.runFromPalette("New Reservation");
        app.find<QCheckBox>("ReservationDialog", "moreOptions")->setChecked(true);
        app.fill("gres", "gpu:1", "ReservationDialog");
        const auto* verdict = app.find<QLabel>("ReservationDialog", "verdict");
        QVERIFY2(verdict->text().endsWith("Partition gpu has room for this."), qPrintable(verdict->text()));
    }
};

TOROID_TEST(AdminFormsTest)

} // namespace toroid::testing::admin_forms_test

#include "tst_admin_forms.moc"
