// SPDX-License-Identifier: GPL-3.0-only
// Sends each form's command to a real Slurm, and compares the result with the form's preview.
#include "base/shell_words.h"
#include "commands/core/resource_text.h"
#include "gui/actions/cluster_actions.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/support/test_app.h"
#include "launch/slurm_link.h"
#include "slurmtext/time_text.h"
#include "support/private_slurm.h"
#include "support/test_registry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMessageBox>

#include <unistd.h>

namespace toroid::testing::live_forms_test {

using namespace std::chrono_literals;

namespace {

constexpr int timeoutMs = 60'000;

constexpr const char* cluster =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nDefMemPerCPU=100\nKillWait=1\n"
    "SchedulerParameters=batch_sched_delay=0,bf_interval=1\nLicenses=matlab:3\nGresTypes=scratch\nRebootProgram=/bin/"
    "true\n"
    "NodeName=n[1-4] CPUs=4 RealMemory=4000 Features=old Gres=scratch:4\n"
    "PartitionName=main Nodes=n[2-4] Default=YES MaxTime=120\nPartitionName=all Nodes=ALL MaxTime=120\n";

/// Creates the objects that the forms act on. Every field has a value, so that clearing it is a change.
constexpr const char* fixtureScript = R"(
scontrol create PartitionName=p Nodes=n[1-2] MaxTime=100 DefaultTime=10 MinNodes=1 MaxNodes=2 PriorityTier=3 \
    PriorityJobFactor=4 AllowGroups=root AllowAccounts=physics AllowQos=high QOS=high \
    MaxCPUsPerNode=3 OverTimeLimit=2 DefMemPerNode=300 MaxMemPerCPU=900 TRESBillingWeights=CPU=2
scontrol create reservation ReservationName=r StartTime=2037-01-05T12:00:00 Duration=60 Nodes=n[2-3] Users=root,daemon \
    Accounts=physics Flags=DAILY,MAINT,OVERLAP
scontrol create reservation ReservationName=later StartTime=2037-01-01 Duration=60 Nodes=n[2-4] Users=root
scontrol create reservation ReservationName=begun StartTime=now Duration=60 Nodes=n1 Users=root
scontrol update NodeName=n[1-4] Weight=5 Gres=scratch:4 AvailableFeatures=old ActiveFeatures=old
scontrol update NodeName=n1 State=DRAIN Reason=fan
first=$(sbatch --parsable -J array --hold --begin=2037-01-01 --array=1-3%2 -t 10 --wrap true)
sbatch -J waiting --begin=2037-01-01 -t 10 -N 2 -w n2 -C old --comment=note --nice=5 -A physics -q high \
    --reservation=later -d afterany:$first --wrap true
sbatch -J running -o /dev/null -w n4 -t 10 --wrap 'sleep 500'
)";

std::string describe(const Job& job)
{
    const auto& request = *job.request;
    auto line = fmt::format("job {} {} limit={} comment={} partition={} account={} qos={}", request.name,
                            nameOf(job.resumesAutomatically ? JobState::Running : job.state),
                            formatDuration(job.terms.timeLimit), request.comment, job.terms.partition,
                            job.terms.account, job.terms.qos);
    if (!job.isPending() || job.restarts > 0)
        return line;
    return fmt::format(
        "{} nodes={}-{} held={} begin={} reservation={} features={} after={} on={} nice={} throttle={} gres={} "
        "licences={} exclusive={};",
        line, job.terms.size.nodes, std::max(job.terms.size.nodes, request.maxNodes), job.hold != Hold::None,
        job.deferredUntil ? formatTime(*job.deferredUntil) : "now", request.reservation, request.constraint,
        job.dependencies.list.size(), request.requiredNodes, request.nice, job.arrayTask ? job.arrayTask->throttle : 0,
        formatGres(job.terms.size.gres), request.licences["matlab"], request.exclusive);
}

std::string describe(const MemoryRule& rule)
{
    return rule.megabytes > 0 ? fmt::format("{}/{}", rule.megabytes, rule.perCpu ? "cpu" : "node") : "none";
}

std::string describe(const Partition& partition, const NodeTable& nodes)
{
    const auto& access = partition.access;
    const auto& overSubscribe = partition.overSubscribe;
    return fmt::format(
        "partition {} nodes={} {} default={} hidden={} limit={} usual={} size={}-{} tier={} factor={} "
        "sharing={}:{} groups={} accounts={} denied={} for={} qos={} user={} lln={} cpus={} root={} overtime={} "
        "memory={} most={} weights={};",
        partition.name, nodes.format(partition.nodes), keywordFor(partitionStates, partition.state),
        partition.isDefault, partition.hidden, formatDuration(partition.maxTime),
        formatDuration(partition.defaultTime.value_or(partition.maxTime)), std::max(1, partition.minNodes),
        partition.maxNodes, partition.priorityTier, partition.priorityJobFactor, static_cast<int>(overSubscribe.mode),
        overSubscribe.mode >= OverSubscribe::Mode::Yes ? overSubscribe.jobs : 0, joined(access.allowGroups, ","),
        joined(access.allowAccounts, ","), access.allowAccounts.empty() ? joined(access.denyAccounts, ",") : "",
        joined(access.allowQos, ","), partition.qos, partition.exclusiveUser, partition.leastLoadedFirst,
        partition.maxCpusPerNode, partition.rootOnly, formatDuration(partition.overTimeLimit.value_or(Seconds())),
        describe(partition.defaultMemory), describe(partition.maxMemory), partition.billingWeightsText);
}

/// Describes everything that a form can change, as sorted lines.
std::string describe(const ClusterState& state)
{
    const auto& nodes = state.config->nodes;
    Words lines;
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished())
            lines.push_back(describe(*job));
    }
    for (const auto& partition : state.partitions)
        lines.push_back(describe(partition, nodes));
    for (const auto& one : state.reservations)
        lines.push_back(fmt::format("reservation {} {} for {} nodes={} users={} accounts={} flags={};", one.name,
                                    formatTime(one.span.from), formatDuration(one.span.length()),
                                    nodes.format(one.nodes), joined(one.users, ","), joined(one.accounts, ","),
                                    formatReservationFlags(one.flags)));
    for (int node = 0; node < nodes.count(); ++node) {
        const auto& status = state.statusOf(node);
        lines.push_back(fmt::format("node {} down={} drain={} reason={} features={} gres={} weight={};",
                                    nodes[node].name, status.down, status.drain, status.reason,
                                    joined(nodes[node].features, ","), formatGres(nodes[node].gres),
                                    nodes[node].weight));
    }
    std::ranges::sort(lines);
    return joined(lines, "\n");
}

QString linesOnlyIn(const std::string& text, const std::string& other)
{
    auto lines = QString::fromStdString(text).split(u'\n');
    lines.removeIf(
        [others = QString::fromStdString(other).split(u'\n')](const QString& line) { return others.contains(line); });
    return lines.join(u'\n');
}

/// Fails the test, and returns an outcome that no step expects.
QString failure(const std::string& message)
{
    QTest::qFail(message.c_str(), __FILE__, __LINE__);
    return {};
}

void enter(QWidget* widget, const QString& value)
{
    if (auto* button = qobject_cast<QAbstractButton*>(widget))
        button->setChecked(button->isEnabled() ? value == "on" : button->isChecked());
    else if (auto* box = qobject_cast<QComboBox*>(widget))
        box->setCurrentText(value);
    else
        qobject_cast<QLineEdit*>(widget)->setText(value);
}

} // namespace

class LiveFormsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateSlurm> m_slurm;
    std::unique_ptr<TestApp> m_desk;
    std::unique_ptr<Selection> m_selection;
    std::unique_ptr<ClusterActions> m_actions;
    QString m_lastCommand;

    [[nodiscard]] const ClusterState& state() const { return m_desk->session.snapshot()->present; }

    /// Refreshes the state by sending a harmless change, since every change waits for a poll.
    void refreshState()
    {
        m_desk->session.run({"scontrol", "update", "PartitionName=all", "State=UP"}, this, {});
        m_desk->waitUntilIdle();
    }

    ClusterActions::Actions actionsFor(const QString& subject)
    {
        const auto name = subject.section(u' ', 1).toStdString();
        if (subject.startsWith("node"))
            return m_actions->forNodes(must(state().config->nodes.parse(name)));
        if (subject.startsWith("partition"))
            return m_actions->forPartitions({name});
        if (subject.startsWith("reservation"))
            return m_actions->forReservation(*state().findReservation(name));
        if (subject == "cluster")
            return {{"Partition", [this] { m_actions->createPartition(); }},
                    {"Reservation", [this] { m_actions->createReservation({}); }},
                    {"Submit", [this] { m_desk->click(m_desk->window.findChild<QPushButton*>("submitButton")); }}};
        const auto jobs = state().jobs.all();
        const auto job = std::ranges::find_if(
            jobs, [&](const Job* one) { return !one->isFinished() && one->request->name == name; });
        return job != jobs.end() ? m_actions->forJobs({(*job)->id}) : ClusterActions::Actions();
    }

    /// Triggers an action and returns its dialog, or null if it opens none.
    QDialog* open(const QString& subject, const QString& text)
    {
        const auto actions = actionsFor(subject);
        const auto action =
            std::ranges::find_if(actions, [&](const auto& one) { return QString(one.text).remove(u'…') == text; });
        if (action == actions.end())
            qFatal("%s has no action %s", qPrintable(subject), qPrintable(text));
        action->trigger();
        m_desk->waitUntilIdle();
        const auto dialogs = m_desk->window.findChildren<QDialog*>();
        const auto shown = std::ranges::find_if(dialogs, &QDialog::isVisible);
        return shown != dialogs.end() ? *shown : nullptr;
    }

    static QAbstractButton* sendButtonOf(QDialog* dialog)
    {
        const auto* box = dialog->findChild<QDialogButtonBox*>();
        const auto buttons = box->buttons();
        return *std::ranges::find(buttons, QDialogButtonBox::AcceptRole,
                                  std::bind_front(&QDialogButtonBox::buttonRole, box));
    }

    static void dismiss(const QPointer<QDialog>& dialog)
    {
        if (dialog != nullptr)
            dialog->reject();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Clicks OK, and returns the lines of the state that changed, or why nothing did.
    QString send(const QPointer<QDialog>& dialog)
    {
        const auto closing = qScopeGuard([&] { dismiss(dialog); });
        m_desk->waitUntilIdle();
        if (!sendButtonOf(dialog)->isEnabled())
            return "not offered: " + dialog->findChild<QLabel*>("verdict")->text();
        const auto line = dialog->findChild<QPlainTextEdit*>("commandLine")->toPlainText();
        const auto preview = dryRun(must(splitWords(line.toStdString())), state(), m_desk->session.caller());
        m_desk->click(sendButtonOf(dialog));
        const bool isRefused = dialog != nullptr && dialog->isVisible();
        if (isRefused == preview.command.succeeded)
            return failure(fmt::format("{}: Slurm {}, against the preview: {}{}", line.toStdString(),
                                       isRefused ? "refuses" : "accepts", preview.command.messages,
                                       m_desk->consoleText().right(300).toStdString()));
        return isRefused ? "refused" : outcomeOf(preview, line);
    }

    QString outcomeOf(const DryRunResult& preview, const QString& line)
    {
        const auto promised = describe(preview.after);
        if (!QTest::qWaitFor([&] { return describe(state()) == promised; }, timeoutMs))
            return failure(fmt::format("{}\npromised: {}\n  gave: {}", line.toStdString(),
                                       linesOnlyIn(promised, describe(state())).toStdString(),
                                       linesOnlyIn(describe(state()), promised).toStdString()));
        const auto changed = linesOnlyIn(promised, describe(preview.before));
        return changed.isEmpty() ? "gone: " + linesOnlyIn(describe(preview.before), promised) : changed;
    }

    /// Opens a form, fills it in and sends it. `fields` has the format `name=value; name=value`.
    QString use(const QString& subject, const QString& action, const QString& fields)
    {
        const auto before = state();
        auto* dialog = open(subject, action);
        if (dialog == nullptr) {
            const auto line = m_lastCommand;
            return outcomeOf(dryRun(must(splitWords(line.toStdString())), before, m_desk->session.caller()), line);
        }
        return fill(dialog, fields) ? send(dialog) : failure("a field is missing: " + fields.toStdString());
    }

    /// Returns false if the dialog lacks one of the fields.
    bool fill(const QDialog* dialog, const QString& fields)
    {
        for (const auto& field : fields.split("; ", Qt::SkipEmptyParts)) {
            auto* widget = dialog->findChild<QWidget*>(field.section(u'=', 0, 0));
            if (widget == nullptr)
                return false;
            enter(widget, field.section(u'=', 1));
        }
        m_desk->waitUntilIdle();
        return true;
    }

private slots:
    void initTestCase()
    {
        if (geteuid() != 0)
            QSKIP("the cluster's users are root and daemon");
        style::install();
        m_slurm = std::make_unique<PrivateSlurm>(cluster, PrivateSlurm::Accounting::With);
        std::ignore = m_slurm->shell("sacctmgr -i add qos high; sacctmgr -i add account physics,chem qos=normal,high; "
                                     "sacctmgr -i add user root,daemon account=physics,chem");
        m_desk = std::make_unique<TestApp>(
            must(sources::fromSlurm(std::make_shared<SlurmLink>(SlurmAddress()), "", 1s)), "jobs");
        m_selection = std::make_unique<Selection>();
        m_actions = std::make_unique<ClusterActions>(m_desk->session, *m_selection, &m_desk->window);
        connect(&m_desk->session, &Session::commandFinished, this,
                [this](const QString& line) { m_lastCommand = line; });
        m_desk->session.setUnlocked(true);
        m_desk->waitUntilIdle();
    }

    void cleanupTestCase()
    {
        m_actions.reset();
        m_selection.reset();
        m_desk.reset();
        m_slurm.reset();
    }

    void init()
    {
        std::ignore = m_slurm->shell(
            "scancel -Q -t S; scontrol cancel_reboot n4; scontrol update PartitionName=main Default=YES");
        m_slurm->tidy();
        std::ignore = m_slurm->shell("for name in p new; do scontrol delete PartitionName=$name; done");
        const auto made = m_slurm->shell(fixtureScript);
        QVERIFY2(made.find("rror") == std::string::npos, made.c_str());
        QCOMPARE(m_slurm->await("squeue -h -t R -o %j", "running\n"), "running\n");
        refreshState();
    }

    /// Each row is a list of steps. A step has the subject, the action, the fields, and text that the outcome must
    /// contain.
    void commandsDoWhatThePreviewSays_data()
    {
        QTest::addColumn<QList<QStringList>>("steps");
        const auto add = [](const char* name, const QList<QStringList>& steps) { QTest::newRow(name) << steps; };
        add("a reservation's flags",
            {{"reservation r", "Edit", "repeat=Weekly", "flags=MAINT,OVERLAP,WEEKLY;"},
             {"reservation r", "Edit", "repeat=Daily; maintenance=off; ignoreJobs=on",
              "flags=OVERLAP,IGNORE_JOBS,DAILY;"},
             {"reservation r", "Edit", "overlap=off", "not offered"},
             {"reservation r", "Edit", "overlap=off; maintenance=on; ignoreJobs=off", "flags=MAINT,OVERLAP,DAILY;"}});
        add("a reservation's time and nodes",
            {{"reservation r", "Edit", "start=2037-01-06T08:00:00", "2037-01-06T08:00:00 for 1:00:00"},
             {"reservation r", "Edit", "duration=90", "for 1:30:00"},
             {"reservation r", "Edit", "byCount=on; count=3", "nodes=n[2-4]"},
             {"reservation r", "Edit", "byCount=on; count=", "not offered"},
             {"reservation r", "Edit", "nodes=n[1-2]", "nodes=n[1-2]"},
             {"reservation begun", "Edit", "start=2037-02-01T08:00:00", "refused"},
             {"reservation begun", "Edit", "duration=30", "for 30:00"},
             {"reservation begun", "Remove", "", "gone: reservation begun"}});
        add("a reservation's users", {{"reservation r", "Edit", "users=-daemon", "not offered"},
                                      {"reservation r", "Edit", "users=root", "users=root accounts=physics"},
                                      {"reservation r", "Edit", "users=", "users= accounts=physics"},
                                      {"reservation r", "Edit", "accounts=", "refused"},
                                      {"reservation r", "Edit", "users=root; accounts=", "users=root accounts= "}});
        add("new reservations",
            {{"cluster", "Reservation", "name=a; start=2037-02-01T08:00:00; accounts=chem",
              "nodes=n2 users= accounts=chem"},
             {"cluster", "Reservation", "name=b; start=2037-02-02T08:00:00; count=3; partition=main; users=daemon",
              "nodes=n[2-4] users=daemon"},
             {"cluster", "Reservation",
              "name=c; start=2037-02-03T08:00:00; byList=on; nodes=n4; repeat=Weekly; maintenance=on",
              "nodes=n4 users=root accounts= flags=MAINT,WEEKLY;"},
             {"node n3", "Reserve", "name=d; start=2037-02-04T08:00:00; users=-daemon", "nodes=n3 users=-daemon"}});
        add("a waiting job", {{"job waiting", "Edit", "TimeLimit=30; Comment=a b; Nice=9", "limit=30:00 comment=a b"},
                              {"job waiting", "Edit", "StartTime=2037-01-02T00:00:00", "begin=2037-01-02T00:00:00"},
                              {"job waiting", "Edit", "ReservationName=; Partition=all; Account=chem; QOS=normal",
                               "partition=all account=chem qos=normal"},
                              {"job waiting", "Edit", "NumNodes=3", "nodes=3-3"},
                              {"job waiting", "Edit", "NumNodes=2; ReqNodeList=n3", "nodes=2-2"},
                              {"job waiting", "Hold", "", "held=true"},
                              {"job waiting", "Release", "", "held=false"},
                              {"job waiting", "Edit", "Priority=0", "held=true"},
                              {"job waiting", "Edit", "JobName=other", "job other"},
                              {"job other", "Cancel", "", "gone: job other"},
                              {"job array", "Throttle Array", "ArrayTaskThrottle=1", "throttle=1"},
                              {"job array", "Throttle Array", "ArrayTaskThrottle=", "throttle=0"}});
        add("one task", {{"job array", "Edit", "TimeLimit=5", "limit=5:00"}});
        add("a running job", {{"job running", "Edit", "TimeLimit=+5", "limit=15:00"},
                              {"job running", "Suspend", "", "running SUSPENDED"},
                              {"job running", "Resume", "", "running RUNNING"},
                              {"job running", "Requeue", "", "running PENDING"}});
        add("a signal", {{"job running", "Signal", "signal=KILL", "gone: job running"}});
        add("nodes", {{"node n2", "Drain", "Reason=\"fan\" 2", "drain=true reason=fan\" 2"},
                      {"node n2", "Undrain", "", "drain=false"},
                      {"node n1", "Set Down", "Reason=dead", "down=true drain=true reason=dead"},
                      {"node n1", "Resume", "", "down=false drain=false"},
                      {"node n4", "Set Down", "", "running PENDING"},
                      {"node n4", "Make Idle", "", "down=false"},
                      {"node n3", "Edit", "AvailableFeatures=old,new; Gres=scratch:2; Weight=9",
                       "features=old,new gres=scratch:2 weight=9"}});
        add("a reboot", {{"node n4", "Reboot", "reason=kernel", "gone: "}});
        add("partitions",
            {{"partition p", "Edit", "Nodes=ALL; State=DRAIN; Hidden=YES; MaxTime=UNLIMITED; DefaultTime=",
              "nodes=n[1-4] DRAIN default=false hidden=true limit=UNLIMITED usual=UNLIMITED"},
             {"partition p", "Edit", "MaxTime=60; DefaultTime=20", "limit=1:00:00 usual=20:00"},
             {"partition p", "Edit", "DefaultTime=90; PriorityTier=7", "usual=20:00 size=1-2 tier=7"},
             {"partition p", "Edit", "MaxTime=0", "limit=0:00"},
             {"partition p", "Edit", "OverSubscribe=EXCLUSIVE; MinNodes=2; MaxNodes=3",
              "size=2-3 tier=7 factor=4 sharing=1:0"},
             {"partition p", "Edit", "OverSubscribe=FORCE:2; AllowAccounts=; DenyAccounts=chem",
              "sharing=3:2 groups=root accounts= denied=chem"},
             {"partition p", "Edit", "ExclusiveUser=YES; LLN=YES; MaxCPUsPerNode=2; RootOnly=YES; OverTimeLimit=5",
              "user=true lln=true cpus=2 root=true overtime=5:00"},
             {"partition p", "Edit", "DefMemPerCPU=50; MaxMemPerNode=2000; TRESBillingWeights=CPU=3",
              "memory=50/cpu most=2000/node weights=CPU=3;"},
             {"partition p", "Edit", "Default=YES", "default=true"},
             {"partition p", "Set Up", "", " UP "},
             {"partition p", "Set Inactive: Do Neither", "", " INACTIVE "},
             {"partition p", "Remove", "", "gone: partition p"},
             {"cluster", "Partition", "PartitionName=new; Nodes=n[3-4]; MaxTime=30; AllowQos=high",
              "partition new nodes=n[3-4] UP"}});
        add("a submission", {{"cluster", "Submit",
                              "name=new; partition=all; account=chem; qos=high; nodes=2; features=old; gres=scratch:1; "
                              "licences=matlab:2; "
                              "timeLimit=20; begin=2037-03-01T00:00:00; array=0-3%2; hold=on; exclusive=on",
                              "nodes=2-2 held=true begin=2037-03-01T00:00:00"}});
    }

    void commandsDoWhatThePreviewSays()
    {
        QFETCH(const QList<QStringList>, steps);
        for (const auto& step : steps) {
            const auto outcome = use(step[0], step[1], step[2]);
            QVERIFY2(outcome.contains(step[3]), qPrintable(step.join(u'|') + " gave " + outcome));
        }
    }

    void everyFormShowsRefusalsTheLockAndAffectedJobs_data()
    {
        QTest::addColumn<QString>("subject");
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("refusedFields");
        QTest::addColumn<QString>("validFields");
        QTest::addColumn<QString>("expectedVerdict");
        QTest::addColumn<bool>("needsUnlocking");
        QTest::newRow("command, on a node") << "node n4" << "Set Down" << "" << "Reason=fan"
                                            << "This stops these jobs:\n%1  running" << true;
        QTest::newRow("command, on a partition") << "partition p" << "Edit" << "Nodes=n9" << "Nodes=n2"
                                                 << "This should stop no job." << true;
        QTest::newRow("command, on the user's job") << "job running" << "Signal" << "signal=NONSENSE" << "signal=KILL"
                                                    << "This stops these jobs:\n%1  running" << false;
        QTest::newRow("reservation") << "node n4" << "Reserve" << "nodes=n9" << "nodes=n4; start=now; ignoreJobs=on"
                                     << "Jobs that may still be running there: %1" << true;
        QTest::newRow("submit") << "cluster" << "Submit" << "partition=none" << "partition=all; nodes=1"
                                << "It would " << false;
    }

    void everyFormShowsRefusalsTheLockAndAffectedJobs()
    {
        QFETCH(const QString, subject);
        QFETCH(const QString, action);
        QFETCH(const QString, refusedFields);
        QFETCH(const QString, validFields);
        QFETCH(QString, expectedVerdict);
        QFETCH(const bool, needsUnlocking);
        const QPointer dialog = open(subject, action);
        const auto restore = qScopeGuard([&] {
            dismiss(dialog);
            m_desk->session.setUnlocked(true);
            m_desk->waitUntilIdle();
        });
        const auto* verdict = dialog->findChild<QLabel*>("verdict");

        if (!refusedFields.isEmpty()) {
            QVERIFY(fill(dialog, refusedFields));
            QVERIFY2(verdict->text().startsWith("Slurm may refuse"), qPrintable(verdict->text()));
            m_desk->click(sendButtonOf(dialog));
            QVERIFY(dialog != nullptr && dialog->isVisible());
            QCOMPARE(verdict->property("role").toString(), "error");
        }

        QVERIFY(fill(dialog, validFields));
        expectedVerdict.replace("%1", QString::number(*state().index.running.begin()));
        QVERIFY2(verdict->text().contains(expectedVerdict), qPrintable(verdict->text()));

        m_desk->session.setUnlocked(false);
        m_desk->waitUntilIdle();
        QCOMPARE(verdict->text().contains("choose Unlock"), needsUnlocking);
        QCOMPARE(sendButtonOf(dialog)->isEnabled(), !needsUnlocking);
    }

    void anEmptiedFieldIsAskedForOrMeansWhatThePreviewSays_data()
    {
        QTest::addColumn<QString>("subject");
        QTest::addColumn<QString>("askedFor");
        QTest::newRow("job") << "job waiting" << "JobName TimeLimit Partition NumNodes QOS Priority";
        QTest::newRow("node") << "node n3" << "Weight";
        QTest::newRow("partition")
            << "partition p"
            << "State Default Hidden MaxTime RootOnly DisableRootJobs PriorityTier PriorityJobFactor "
               "OverSubscribe ExclusiveUser LLN";
        QTest::newRow("reservation") << "reservation r" << "start duration nodes";
    }

    void anEmptiedFieldIsAskedForOrMeansWhatThePreviewSays()
    {
        QFETCH(const QString, subject);
        QFETCH(const QString, askedFor);
        // Changing Nice can release a held job, which would then run and end. So clear it before holding the job.
        QVERIFY(use("job waiting", "Edit", "Nice=").contains("nice=0"));
        QCOMPARE(QString::fromStdString(m_slurm->shell("scontrol hold $(squeue -h -n waiting -o %i)")), "");
        refreshState();
        QStringList fields;
        auto* dialog = open(subject, "Edit");
        for (const auto* input : dialog->findChildren<QLineEdit*>()) {
            // A CommandDialog hides only the fields of its closed sections.
            const bool isOffered = input->isVisible() || qobject_cast<CommandDialog*>(dialog) != nullptr;
            if (isOffered && input->isEnabled() && !input->text().isEmpty())
                fields.append(input->objectName().isEmpty() ? input->parent()->objectName() : input->objectName());
        }
        dismiss(dialog);

        QStringList held;
        for (const auto& field : fields) {
            if (const auto outcome = use(subject, "Edit", field + u'='); outcome.startsWith("not offered"))
                held.append(field);
        }
        auto expected = askedFor.split(u' ');
        expected.sort();
        held.sort();
        QCOMPARE(held, expected);
    }
};

TOROID_TEST(LiveFormsTest)

} // namespace toroid::testing::live_forms_test

#include "tst_live_forms.moc"
