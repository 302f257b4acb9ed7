// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/open/connect_dialog.h"
#include "gui/shell/job_notices.h"
#include "gui/support/test_app.h"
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

QString modeOf(const TestApp& app)
{
    return app.window.findChild<QLabel*>("modeBadge")->text();
}

void pick(TestApp& app, const QString& page, int row)
{
    auto* table = app.find<QTableView>(page);
    QTRY_VERIFY_WITH_TIMEOUT(table->model()->rowCount() > row, timeoutMs);
    table->selectRow(row);
    app.waitUntilIdle();
}

/// Accepts the open confirmation box, and returns the command that it showed.
QString acceptConfirmation(TestApp& app)
{
    auto* box = app.window.findChild<QMessageBox*>();
    const auto command = box->findChild<QPlainTextEdit*>()->toPlainText();
    const auto buttons = box->buttons();
    app.click(*std::ranges::find(buttons, QMessageBox::AcceptRole, std::bind_front(&QMessageBox::buttonRole, box)));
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
        TestApp app(live(), "jobs");
        QCOMPARE(modeOf(app), "LIVE");
        app.click(app.window.findChild<QPushButton*>("submitButton"));
        app.fill("name", "<b>x</b> '; rm x");
        app.fill("begin", "now+1hour");
        app.fill("account", "a");
        app.fill("partition", "none");
        QTRY_VERIFY(app.find<QLabel>("SubmitDialog", "verdict")->text().startsWith("Slurm may refuse"));
        app.click(app.submitButton());
        QVERIFY(app.find<QLabel>("SubmitDialog", "verdict")->text().contains("invalid partition specified"));
        QCOMPARE(app.find<QComboBox>("SubmitDialog", "name")->currentText(), "<b>x</b> '; rm x");

        app.fill("partition", "main");
        app.click(app.submitButton());
        QCOMPARE(slurm.shell("squeue -h -o '%j|%r|%l'"), "<b>x</b> '; rm x|BeginTime|1:00:00\n");
        const auto id = QString::fromStdString(slurm.shell("squeue -h -o %i")).trimmed();
        const auto* subtitle = app.find<QLabel>("Inspector", "subtitle");
        QCOMPARE(subtitle->text(), "<b>x</b> '; rm x");
        QCOMPARE(subtitle->textFormat(), Qt::PlainText);

        app.click(app.inspectorButton("Hold"));
        QCOMPARE(slurm.shell("squeue -h -o %Q"), "0\n");
        app.click(app.inspectorButton("Edit…"));
        app.fill("TimeLimit", "30", "CommandDialog");
        app.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("squeue -h -o %l"), "30:00\n");
        app.click(app.inspectorButton("Cancel…"));
        QCOMPARE(acceptConfirmation(app), "scancel " + id);
        QCOMPARE(slurm.shell("squeue -h -t all -o %T -j " + id.toStdString()), "CANCELLED\n");
        QVERIFY(!app.session.hasUnsavedWork());
    }

    void formsDrainEditAndReserveOnceUnlocked()
    {
        const auto& slurm = *m_slurm;
        std::ignore = slurm.submit("-N 4 --exclusive -t 5 --begin=now+1hour --wrap true");
        TestApp app(live(), "nodes");
        pick(app, "NodesPage", 1);
        app.click(app.inspectorButton("Drain…"));
        app.fill("Reason", "fan 2", "CommandDialog");
        QTRY_VERIFY(app.find<QLabel>("CommandDialog", "verdict")->text().contains("choose Unlock"));
        QVERIFY(!app.okButton<CommandDialog>()->isEnabled());
        app.click(app.find<QPushButton>("CommandDialog", "unlock"));
        QTRY_VERIFY(app.okButton<CommandDialog>()->isEnabled());
        app.window.findChild<CommandDialog*>()->reject();
        QTRY_VERIFY(app.window.findChild<CommandDialog*>() == nullptr);
        app.click(app.find<QPushButton>("LivePanel", "lock"));
        QTRY_COMPARE(app.find<QPushButton>("LivePanel", "lock")->text(), "Unlock");
        app.type("scontrol update NodeName=n2 State=DOWN Reason=x");
        QVERIFY(app.consoleText().contains("is locked"));
        QCOMPARE(slurm.shell("sinfo -h -o %T"), "idle\n");

        app.runFromPalette("unlock");
        QTRY_COMPARE(app.find<QPushButton>("LivePanel", "lock")->text(), "Lock");
        app.click(app.inspectorButton("Drain…"));
        app.fill("Reason", "fan 2", "CommandDialog");
        QCOMPARE(app.find<QPlainTextEdit>("CommandDialog")->toPlainText(),
                 "scontrol update NodeName=n2 State=DRAIN Reason='fan 2'");
        QTRY_VERIFY_WITH_TIMEOUT(
            app.find<QLabel>("CommandDialog", "impact")->text().contains("can't start until this is undone"),
            timeoutMs);
        app.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("sinfo -h -R -o '%N %E'"), "n2 fan 2\n");
        app.click(app.inspectorButton("Resume…"));
        QCOMPARE(acceptConfirmation(app), "scontrol update NodeName=n2 State=RESUME");
        QCOMPARE(slurm.await("sinfo -h -o %T", "idle\n"), "idle\n");

        app.click(app.inspectorButton("Edit…"));
        app.fill("AvailableFeatures", "new", "CommandDialog");
        app.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("sinfo -h -n n2 -o '%f %b'"), "new new\n");

        app.click(app.inspectorButton("Reserve…"));
        app.fill("name", "works", "ReservationDialog");
        app.fill("users", "no-such-user", "ReservationDialog");
        app.click(app.okButton<ReservationDialog>());
        QVERIFY(app.find<QLabel>("ReservationDialog", "verdict")->text().contains("Invalid user id"));
        app.fill("users", "root", "ReservationDialog");
        app.confirm<ReservationDialog>();
        QCOMPARE(slurm.shell("scontrol -o show reservation | cut -d ' ' -f 1,4,5"),
                 "ReservationName=works Duration=01:00:00 Nodes=n2\n");
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "works");

        app.window.showPage("partitions");
        pick(app, "PartitionsPage", 0);
        app.click(app.inspectorButton("Edit…"));
        app.fill("MaxTime", "3:00:00", "CommandDialog");
        app.confirm<CommandDialog>();
        QCOMPARE(slurm.shell("sinfo -h -o %l"), "3:00:00\n");
        QCOMPARE(app.session.state().partitions.at(0).maxTime, 3h);
    }

    void anOutageLeavesTheWindowUsable()
    {
        const auto& slurm = *m_slurm;
        const auto first = slurm.submit("--hold --wrap true");
        TestApp app(live(), "jobs");
        pick(app, "JobsPage", 0);
        slurm.control("stop-controller");
        auto restart = qScopeGuard([&] { slurm.control("start-controller"); });

        // The session's worker must answer while the poller is still waiting for Slurm.
        app.type("why " + QString::fromStdString(first));
        QVERIFY(app.consoleText().contains("It is on hold"));
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(app), "OFFLINE", timeoutMs);
        QVERIFY(app.find<QLabel>("LivePanel")->text().contains("old; reconnecting"));
        QVERIFY(!app.inspectorButton("Cancel…")->isEnabled());
        app.type("squeue");
        QVERIFY(app.consoleText().contains("JobHeldUser") && app.consoleText().contains("this is as of"));
        app.type("scancel --me");
        QVERIFY(app.consoleText().contains("nothing is sent"));
        QCOMPARE(app.session.snapshot()->gaps.at(0).until, endOfTime);

        restart.dismiss();
        slurm.control("start-controller");
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(app), "LIVE", timeoutMs);
        std::ignore = slurm.submit("--hold --wrap true");
        QTRY_COMPARE_WITH_TIMEOUT(app.session.state().index.queue.size(), 2U, timeoutMs);
        QVERIFY(app.session.snapshot()->gaps.at(0).until < endOfTime);
    }

    /// A slow computer only polls less, so these bounds always hold.
    void anIdleWindowKeepsToThePollInterval()
    {
        const auto& scratch = m_slurm->scratch();
        TestApp app(live(m_slurm->standIn("squeue", "printf . >>polls; exec /usr/bin/squeue \"$@\"")), "jobs");
        const auto pollsAreFewerThan = [&](std::chrono::milliseconds interval) {
            QElapsedTimer timer;
            timer.start();
            const auto before = bytesOf(scratch.path("polls")).size();
            QTest::qWait(4000);
            const auto polls = static_cast<qint64>(bytesOf(scratch.path("polls")).size() - before);
            return polls <= 1 + timer.elapsed() / interval.count();
        };
        QVERIFY(pollsAreFewerThan(1s));
        app.window.hide();
        QVERIFY(pollsAreFewerThan(6s));
        app.window.show();
        const auto before = bytesOf(scratch.path("polls"));
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(scratch.path("polls")) != before, timeoutMs);
    }

    void theDialogTestsSavesAndConnects()
    {
        m_slurm->control("start-sshd");
        TestApp app(must(sources::fromConfig(must(loadConfig({{"slurm.conf", "NodeName=a\n"}})).config)), "jobs");
        auto* action = app.window.findChild<QAction*>("slurmAction");
        action->trigger();
        const auto* verdict = app.find<QLabel>("ConnectDialog", "verdict");
        app.fill("host", "-x", "ConnectDialog");
        app.click(app.okButton<ConnectDialog>());
        QTRY_VERIFY_WITH_TIMEOUT(verdict->text().contains("is not a host"), timeoutMs);
        app.fill("host", "cluster", "ConnectDialog");
        app.fill("name", "Ours", "ConnectDialog");
        app.click(app.find<QPushButton>("ConnectDialog", "test"));
        QTRY_VERIFY_WITH_TIMEOUT(verdict->text().startsWith("private answers: Slurm "), timeoutMs);
        app.click(app.okButton<ConnectDialog>());
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(app), "LIVE", timeoutMs);
        QTRY_VERIFY(app.window.findChild<ConnectDialog*>() == nullptr);

        action->trigger();
        QCOMPARE(app.find<QComboBox>("ConnectDialog", "name")->currentText(), "Ours");
        QCOMPARE(app.find<QLineEdit>("ConnectDialog", "host")->text(), "cluster");

        // sbatch doesn't expand a tilde, so the form must replace it.
        app.window.findChild<ConnectDialog*>()->reject();
        app.click(app.window.findChild<QPushButton*>("submitButton"));
        app.fill("folder", "~/runs");
        QVERIFY(app.find<QPlainTextEdit>("SubmitDialog", "commandLine")->toPlainText().contains("--chdir=./runs "));
    }

    void aRefusedLoginWaitsForTheUser()
    {
        const auto& slurm = *m_slurm;
        if (slurm.shell("ls run/pids/sshd") != "run/pids/sshd\n")
            slurm.control("start-sshd");
        TestApp app(must(sources::fromSlurm(std::make_shared<SlurmLink>(SlurmAddress{"cluster"}), "", 1s)), "jobs");
        auto* logIn = app.find<QPushButton>("LivePanel", "logIn");
        QVERIFY(!logIn->isVisible());
        QCOMPARE(slurm.shell("mv run/ssh/user.pub run/ssh/away; "
                             "ssh -q -o $(grep -o 'ControlPath=[^ ]*' ssh.log | tail -n 1) -O exit cluster"),
                 "");
        QTRY_VERIFY_WITH_TIMEOUT(logIn->isVisible(), timeoutMs);
        QVERIFY(app.find<QLabel>("LivePanel")->text().contains("login refused"));
        QCOMPARE(slurm.shell("mv run/ssh/away run/ssh/user.pub"), "");
        app.click(logIn);
        QTRY_COMPARE_WITH_TIMEOUT(modeOf(app), "LIVE", timeoutMs);
        QVERIFY(!logIn->isVisible());
    }

    void theUserIsNotifiedOfTheirJobs()
    {
        const auto& slurm = *m_slurm;
        TestApp app(live(), "jobs");
        const JobNotifier notifier(app.session);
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
        QVERIFY(JobNotice::between({}, app.session.state(), "someone else").isEmpty());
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
        TestApp app(must(sources::fromConfig(config)), "machine");
        app.type("sbatch -N 2 --wrap x");
        auto& torus = *app.projection().torus();
        QCOMPARE(torus.shape().size, (Coordinate{1, 4, 3, 2}));
        torus.select(torus.shape().midplaneAt({0, 1, 2, 1}));
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "n22");
        torus.select(torus.shape().midplaneAt({0, 3, 0, 0}));
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "Job 1");
        QCOMPARE(torus.cables().count(), 1);
        QVERIFY(torus.wrapsAround(torus.shape().cableAt(torus.cables().next(0))));

        QTest::keyClick(app.find<QComboBox>("MachinePage", "topology"), Qt::Key_Up);
        QVERIFY(app.find<QQuickWidget>("MachinePage")->isHidden());
    }
};

TOROID_TEST(LiveWindowTest)

} // namespace toroid::testing::live_window_test

#include "tst_live_window.moc"
