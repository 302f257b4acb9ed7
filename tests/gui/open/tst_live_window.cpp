// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/open/connect_dialog.h"
#include "gui/shell/job_notices.h"
#include "gui/support/desk.h"
#include "launch/slurm_link.h"
#include "support/private_slurm.h"
#include "support/test_registry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QSettings>

namespace toroid::testing::live_window_test {

using namespace std::chrono_literals;

namespace {

constexpr int timeoutMs = 60'000;

std::unique_ptr<Timeline> live(const std::string& commandFolder = {})
{
    return must(sources::fromSlurm(std::make_shared<SlurmLink>(SlurmAddress{"", commandFolder}), "", 1s));
}

QString modeOf(const Desk& desk)
{
    return desk.window.findChild<QLabel*>("modeBadge")->text();
}

void pick(Desk& desk, const QString& page, int row)
{
    auto* table = desk.find<QTableView>(page);
    QTRY_VERIFY_WITH_TIMEOUT(table->model()->rowCount() > row, timeoutMs);
    table->selectRow(row);
    desk.settle();
}

/// Accepts the open confirmation box, and returns the command that it showed.
QString acceptConfirmation(Desk& desk)
{
    auto* box = desk.window.findChild<QMessageBox*>();
    const auto command = box->findChild<QPlainTextEdit*>()->toPlainText();
    const auto buttons = box->buttons();
    desk.click(*std::ranges::find(buttons, QMessageBox::AcceptRole, std::bind_front(&QMessageBox::buttonRole, box)));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return command;
}

} // namespace

class LiveWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateSlurm> m_slurm;

private slots:
    void initTestCase()
    {
        QSettings().clear();
        style::install();
        m_slurm = std::make_unique<PrivateSlurm>();
    }

    void init() { m_slurm->tidy(); }
    void cleanupTestCase() { m_slurm.reset(); }

    void formsSubmitHoldAndCancel()
    {
        const auto& slurm = *m_slurm;
        Desk desk(live(), "jobs");
        QCOMPARE(modeOf(desk), "LIVE");
        desk.click(desk.window.findChild<QPushButton*>("submitButton"));
        desk.fill("name", "<b>x</b> '; rm x");
        desk.fill("begin", "now+1hour");
        desk.fill("account", "a");
        desk.fill("partition", "none");
        QTRY_VERIFY(desk.find<QLabel>("SubmitDialog", "verdict")->text().startsWith("Slurm may refuse"));
        desk.click(desk.submitButton());
        QVERIFY(desk.find<QLabel>("SubmitDialog", "verdict")->text().contains("invalid partition specified"));
        QCOMPARE(desk.find<QComboBox>("SubmitDialog", "name")->currentText(), "<b>x</b> '; rm x");

        desk.fill("partition", "main");
        desk.click(desk.submitButton());
        QCOMPARE(slurm.shell("squeue -h -o '%j|%r|%l'"), "<b>x</b> '; rm x|BeginTime|1:00:00\n");
        const auto id = QString::fromStdString(slurm.shell("squeue -h -o %i")).trimmed();
        const auto* subtitle = desk.find<QLabel>("Inspector", "subtitle");
        QCOMPARE(subtitle->text(), "<b>x</b> '; rm x");
        QCOMPARE(subtitle->textFormat(), Qt::PlainText);

        desk.click(desk.inspectorButton("Hold"));
        QCOMPARE(slurm.shell("squeue -h -o %Q"), "0\n");
        desk.click(desk.inspectorButton("Edit…"));
        desk.fill("TimeLimit", "30", "CommandDialog");
        desk.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("squeue -h -o %l"), "30:00\n");
        desk.click(desk.inspectorButton("Cancel…"));
        QCOMPARE(acceptConfirmation(desk), "scancel " + id);
        QCOMPARE(slurm.shell("squeue -h -t all -o %T -j " + id.toStdString()), "CANCELLED\n");
        QVERIFY(!desk.session.hasUnsavedWork());
    }

    void formsDrainEditAndReserveOnceUnlocked()
    {
        const auto& slurm = *m_slurm;
        std::ignore = slurm.submit("-N 4 --exclusive -t 5 --begin=now+1hour --wrap true");
        Desk desk(live(), "nodes");
        pick(desk, "NodesPage", 1);
        QVERIFY(!desk.inspectorButton("Drain…")->isEnabled());
        QVERIFY(desk.inspectorButton("Drain…")->toolTip().contains("Unlock"));
        desk.type("scontrol update NodeName=n2 State=DOWN Reason=x");
        QVERIFY(desk.consoleText().contains("is locked"));
        QCOMPARE(slurm.shell("sinfo -h -o %T"), "idle\n");

        desk.click(desk.find<QPushButton>("LivePanel", "lock"));
        desk.click(desk.inspectorButton("Drain…"));
        desk.fill("Reason", "fan 2", "CommandDialog");
        QCOMPARE(desk.find<QPlainTextEdit>("CommandDialog")->toPlainText(),
                 "scontrol update NodeName=n2 State=DRAIN Reason='fan 2'");
        QTRY_VERIFY_WITH_TIMEOUT(
            desk.find<QLabel>("CommandDialog", "impact")->text().contains("can't start until this is undone"),
            timeoutMs);
        desk.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("sinfo -h -R -o '%N %E'"), "n2 fan 2\n");
        desk.click(desk.inspectorButton("Resume…"));
        QCOMPARE(acceptConfirmation(desk), "scontrol update NodeName=n2 State=RESUME");
        QCOMPARE(slurm.await("sinfo -h -o %T", "idle\n"), "idle\n");

        desk.click(desk.inspectorButton("Edit…"));
        desk.fill("AvailableFeatures", "new", "CommandDialog");
        desk.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("sinfo -h -n n2 -o '%f %b'"), "new new\n");

        desk.click(desk.inspectorButton("Reserve…"));
        desk.fill("name", "works", "ReservationDialog");
        desk.fill("users", "no-such-user", "ReservationDialog");
        desk.click(desk.okButton<ReservationDialog>());
        QVERIFY(desk.find<QLabel>("ReservationDialog", "verdict")->text().contains("Invalid user id"));
        desk.fill("users", "root", "ReservationDialog");
        desk.confirm<ReservationDialog>();
        QCOMPARE(slurm.shell("scontrol -o show reservation | cut -d ' ' -f 1,4,5"),
                 "ReservationName=works Duration=01:00:00 Nodes=n2\n");
        QCOMPARE(desk.find<QLabel>("Inspector", "title")->text(), "works");

        desk.window.showPage("partitions");
        pick(desk, "PartitionsPage", 0);
        desk.click(desk.inspectorButton("Edit…"));
        desk.fill("MaxTime", "3:00:00", "CommandDialog");
        desk.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("sinfo -h -o %l"), "3:00:00\n");
        QCOMPARE(desk.session.state().partitions.at(0).maxTime, 3h);
    }

    void anOutageLeavesTheWindowUsable()
    {
        const auto& slurm = *m_slurm;
        const auto first = slurm.submit("--hold --wrap true");
        Desk desk(live(), "jobs");
        pick(desk, "JobsPage", 0);
        slurm.control("stop-controller");
        auto restart = qScopeGuard([&] { slurm.control("start-controller"); });

        // The session's worker must answer while the poller is still waiting for Slurm.
        desk.type("why " + QString::fromStdString(first));
        QVERIFY(desk.consoleText().contains("It is on hold"));
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(desk), "OFFLINE", timeoutMs);
        QVERIFY(desk.find<QLabel>("LivePanel")->text().contains("old; reconnecting"));
        QVERIFY(!desk.inspectorButton("Cancel…")->isEnabled());
        desk.type("squeue");
        QVERIFY(desk.consoleText().contains("JobHeldUser") && desk.consoleText().contains("this is as of"));
        desk.type("scancel --me");
        QVERIFY(desk.consoleText().contains("nothing is sent"));
        QCOMPARE(desk.session.snapshot()->gaps.at(0).until, endOfTime);

        restart.dismiss();
        slurm.control("start-controller");
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(desk), "LIVE", timeoutMs);
        std::ignore = slurm.submit("--hold --wrap true");
        QTRY_COMPARE_WITH_TIMEOUT(desk.session.state().index.queue.size(), 2U, timeoutMs);
        QVERIFY(desk.session.snapshot()->gaps.at(0).until < endOfTime);
    }

    /// A slow computer only polls less, so these bounds always hold.
    void anIdleWindowKeepsToThePollInterval()
    {
        const auto& scratch = m_slurm->scratch();
        Desk desk(live(m_slurm->standIn("squeue", "printf . >>polls; exec /usr/bin/squeue \"$@\"")), "jobs");
        const auto pollsAreFewerThan = [&](std::chrono::milliseconds interval) {
            QElapsedTimer timer;
            timer.start();
            const auto before = bytesOf(scratch.path("polls")).size();
            QTest::qWait(4000);
            const auto polls = static_cast<qint64>(bytesOf(scratch.path("polls")).size() - before);
            return polls <= 1 + timer.elapsed() / interval.count();
        };
        QVERIFY(pollsAreFewerThan(1s));
        desk.window.hide();
        QVERIFY(pollsAreFewerThan(6s));
        desk.window.show();
        const auto before = bytesOf(scratch.path("polls"));
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(scratch.path("polls")) != before, timeoutMs);
    }

    void theDialogTestsSavesAndConnects()
    {
        m_slurm->control("start-sshd");
        Desk desk(must(sources::fromConfig(must(loadConfig({{"slurm.conf", "NodeName=a\n"}})).config)), "jobs");
        auto* action = desk.window.findChild<QAction*>("slurmAction");
        action->trigger();
        const auto* verdict = desk.find<QLabel>("ConnectDialog", "verdict");
        desk.fill("host", "-x", "ConnectDialog");
        desk.click(desk.okButton<ConnectDialog>());
        QTRY_VERIFY_WITH_TIMEOUT(verdict->text().contains("is not a host"), timeoutMs);
        desk.fill("host", "cluster", "ConnectDialog");
        desk.fill("name", "Ours", "ConnectDialog");
        desk.click(desk.find<QPushButton>("ConnectDialog", "test"));
        QTRY_VERIFY_WITH_TIMEOUT(verdict->text().startsWith("private answers: Slurm "), timeoutMs);
        desk.click(desk.okButton<ConnectDialog>());
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(desk), "LIVE", timeoutMs);
        QTRY_VERIFY(desk.window.findChild<ConnectDialog*>() == nullptr);

        action->trigger();
        QCOMPARE(desk.find<QComboBox>("ConnectDialog", "name")->currentText(), "Ours");
        QCOMPARE(desk.find<QLineEdit>("ConnectDialog", "host")->text(), "cluster");

        // sbatch doesn't expand a tilde, so the form must replace it.
        desk.window.findChild<ConnectDialog*>()->reject();
        desk.click(desk.window.findChild<QPushButton*>("submitButton"));
        desk.fill("folder", "~/runs");
        QVERIFY(desk.find<QPlainTextEdit>("SubmitDialog", "commandLine")->toPlainText().contains("--chdir=./runs "));
    }

    void aRefusedLoginWaitsForTheUser()
    {
        const auto& slurm = *m_slurm;
        if (slurm.shell("ls run/pids/sshd") != "run/pids/sshd\n")
            slurm.control("start-sshd");
        Desk desk(must(sources::fromSlurm(std::make_shared<SlurmLink>(SlurmAddress{"cluster"}), "", 1s)), "jobs");
        auto* logIn = desk.find<QPushButton>("LivePanel", "logIn");
        QVERIFY(!logIn->isVisible());
        QCOMPARE(slurm.shell("mv run/ssh/user.pub run/ssh/away; "
                             "ssh -q -o $(grep -o 'ControlPath=[^ ]*' ssh.log | tail -n 1) -O exit cluster"),
                 "");
        QTRY_VERIFY_WITH_TIMEOUT(logIn->isVisible(), timeoutMs);
        QVERIFY(desk.find<QLabel>("LivePanel")->text().contains("login refused"));
        QCOMPARE(slurm.shell("mv run/ssh/away run/ssh/user.pub"), "");
        desk.click(logIn);
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(desk), "LIVE", timeoutMs);
        QVERIFY(!logIn->isVisible());
    }

    void theUserIsNotifiedOfTheirJobs()
    {
        const auto& slurm = *m_slurm;
        Desk desk(live(), "jobs");
        const JobNotifier notifier(desk.session);
        QStringList notices;
        connect(&notifier, &JobNotifier::notified, this, [&](const QString& title, const QString& text) {
            notices.append(title + ": " + text.section(u',', 0, 0));
        });
        const auto id =
            QString::fromStdString(slurm.submit("-J fit --wrap 'until [ -e go ]; do sleep 0.1; done; exit 1'"));
        QTRY_COMPARE_WITH_TIMEOUT(notices.size(), 1, timeoutMs);
        QCOMPARE(slurm.shell("touch go"), "");
        QTRY_COMPARE_WITH_TIMEOUT(notices.join(u'|'),
                                  QString("Job %1 has started: fit|Job %1 has ended: fit: Failed").arg(id), timeoutMs);
        QVERIFY(JobNotice::between({}, desk.session.state(), "someone else").isEmpty());
    }

    void aTorusOfNodesIsDrawnAndPicked()
    {
        const auto config =
            must(loadConfig({{"slurm.conf", "NodeName=n[01-24]\nPartitionName=p Nodes=ALL Default=YES\n"},
                             {"topology.yaml", "- {topology: flat, flat: true}\n- topology: t\n  cluster_default: "
                                               "true\n  torus3d:\n    toruses:\n"
                                               "      - {name: a, dims: {x: 4, y: 3, z: 2}, nodes: ALL, placements: "
                                               "[{dims: {x: 2, y: 1, z: 1}, anchor_seed: {x: 3, y: 0, z: 0}}]}\n"}}))
                .config;
        Desk desk(must(sources::fromConfig(config)), "machine");
        desk.type("sbatch -N 2 --wrap x");
        auto& torus = *desk.projection().torus();
        QCOMPARE(torus.shape().size, (Coordinate{1, 4, 3, 2}));
        torus.select(torus.shape().midplaneAt({0, 1, 2, 1}));
        QCOMPARE(desk.find<QLabel>("Inspector", "title")->text(), "n22");
        torus.select(torus.shape().midplaneAt({0, 3, 0, 0}));
        QCOMPARE(desk.find<QLabel>("Inspector", "title")->text(), "Job 1");
        QCOMPARE(torus.cables().count(), 1);
        QVERIFY(torus.wrapsAround(torus.shape().cableAt(torus.cables().next(0))));

        QTest::keyClick(desk.find<QComboBox>("MachinePage", "topology"), Qt::Key_Up);
        QVERIFY(desk.find<QQuickWidget>("MachinePage")->isHidden());
    }
};

TOROID_TEST(LiveWindowTest)

} // namespace toroid::testing::live_window_test

#include "tst_live_window.moc"
