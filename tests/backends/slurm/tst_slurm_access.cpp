// SPDX-License-Identifier: GPL-3.0-only
// Tests how a real cluster is reached, and what may be sent to it.
#include "backends/slurm/slurm_backend.h"
#include "base/shell_words.h"
#include "support/private_slurm.h"
#include "support/qt_test.h"
#include "support/shell_lines.h"

#include <csignal>
#include <unistd.h>

namespace toroid::testing::slurm_access_test {

using namespace std::chrono_literals;

namespace {

constexpr int timeoutMs = 60'000;
constexpr const char* removeSshKey = "mv run/ssh/user.pub run/ssh/away";
constexpr const char* restoreSshKey = "mv run/ssh/away run/ssh/user.pub";
constexpr const char* breakOwnConnection =
    "ssh -q -o $(grep -o 'ControlPath=[^ ]*' ssh.log | tail -n 1) -O exit cluster";

std::unique_ptr<SlurmBackend> connectTo(SlurmAddress address = {}, Seconds interval = 1s)
{
    return must(SlurmBackend::connect(std::make_shared<SlurmLink>(std::move(address)), {}, interval));
}

void waitForPolls(SlurmConnection& connection, std::size_t count)
{
    std::size_t seen = 0;
    const auto pollsSoFar = [&] { return seen += connection.takeUpdates().polls.size(); };
    QTRY_VERIFY_WITH_TIMEOUT(pollsSoFar() >= count, timeoutMs);
}

} // namespace

class SlurmAccessTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateSlurm> m_slurm;

    [[nodiscard]] std::string refusedLogins() const
    {
        return m_slurm->shell("grep 'closed by authenticating user' run/log/sshd.log | wc -l");
    }

private slots:
    void initTestCase()
    {
        m_slurm = std::make_unique<PrivateSlurm>();
        m_slurm->control("start-sshd");
    }

    void init()
    {
        m_slurm->tidy();
        std::ignore = m_slurm->shell(fmt::format(": >run/log/sshd.log; rm run/ssh/home/.*profile; {}; "
                                                 "sed -i /ControlPath/d run/ssh/config",
                                                 restoreSshKey));
    }

    void cleanupTestCase() { m_slurm.reset(); }

    void theLockHoldsForJobsThatNoPollHasSeen_data()
    {
        addRows({{"scancel -p main", "CANCELLED"},
                 {"scancel -t PENDING", "CANCELLED"},
                 {"scancel --name=same", "CANCELLED"},
                 {"scancel -A physics", "CANCELLED"},
                 {"scancel --me", "CANCELLED"},
                 {"scancel -u root -p main", "CANCELLED"},
                 {"scancel -u root,daemon", "PENDING"},
                 {"scancel -Q", "PENDING"},
                 {"scontrol hold Name=same", "PENDING"},
                 {"scontrol uhold JobName=same", "PENDING"}});
    }

    void theLockHoldsForJobsThatNoPollHasSeen()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        if (geteuid() != 0)
            QSKIP("only root can submit as someone else");
        const std::string job = "-J same -A physics --begin=now+1hour --wrap true";
        const auto own = m_slurm->submit(job);
        const auto cluster = connectTo({}, 1h);
        const auto others = m_slurm->submit("--uid=daemon " + job);
        std::ignore = cluster->run(must(splitWords(input)), {});
        QCOMPARE(m_slurm->shell("squeue -h -t all -o %T -j " + own), expected + '\n');
        QCOMPARE(m_slurm->shell("squeue -h -t all -o %T -j " + others), "PENDING\n");
        QVERIFY(m_slurm->shell("squeue -h -o %Q -j " + others) != "0\n");
    }

    /// This happens after a cold start of the controller, which hands out the same ids again.
    void theLockHoldsForAnIdThatIsNowAnothers()
    {
        if (geteuid() != 0)
            QSKIP("only root can submit as someone else");
        const auto id = m_slurm->submit("--uid=daemon --begin=now+1hour -t 5 --wrap true");
        const auto cluster = connectTo({}, 1h);
        auto stale = cluster->state();
        auto& job = *stale.jobs.edit(must(parseJobReference(id)).id);
        auto request = *job.request;
        request.user = "root";
        job.request = std::make_shared<const JobRequest>(request);

        const auto send = [&](const Words& words) { return cluster->connection()->send(words, {}, stale).messages; };
        VERIFY_CONTAINS(send({"scontrol", "hold", id}), "is not yours");
        VERIFY_CONTAINS(send({"scontrol", "update", "JobId=" + id, "TimeLimit=1"}), "is not yours");
        VERIFY_CONTAINS(send({"scancel", id}), "is not yours");
        QCOMPARE(m_slurm->shell("squeue -h -o '%T %l'"), "PENDING 5:00\n");
        QVERIFY(m_slurm->shell("squeue -h -o %Q") != "0\n");
    }

    void theLockLetsTasksBeChanged()
    {
        const auto id = m_slurm->submit("--array=1-4 --begin=now+1hour --wrap true");
        const auto cluster = connectTo();
        QCOMPARE(cluster->run({"scontrol", "hold", id + "_[1-2]"}, {}).messages, "");
        QCOMPARE(cluster->run({"scancel", id + "_4"}, {}).messages, "");
        QCOMPARE(m_slurm->shell("squeue -h -r -o '%K %Q' | sort | sed 's/ [1-9].*//'"), "1 0\n2 0\n3\n");
    }

    void jobsGetTheLoginEnvironment_data()
    {
        addRows({{"", ""},
                 {"echo Welcome; echo Notice >&2; cd /", ""},
                 {"read answer", ""},
                 {"export SLURM_CONF=/none", ""}});
    }

    void jobsGetTheLoginEnvironment()
    {
        QFETCH(const std::string, input);
        const auto& slurm = *m_slurm;
        if (!slurm.shell("ssh cluster 'echo $SHELL'").ends_with("/bash\n"))
            QSKIP("the profile is for bash");
        slurm.scratch().write(
            "run/ssh/home/.bash_profile",
            input + "\nexport SITE='a b'\nmodule() { echo \"loaded $2 for $SITE\"; }\nexport -f module\n");
        const std::string script = "#!/bin/bash\nmodule load gcc\n";
        slurm.scratch().write("job.sh", script);
        const auto output = "--output=" + slurm.scratch().path("job.out");

        const auto answer = connectTo({"cluster"})->run({"sbatch", "--parsable", output}, {.readInput = [&] {
                                                            return Result<std::string>(script);
                                                        }});
        QCOMPARE(answer.messages, "");
        QVERIFY(parseInteger(trimmed(answer.output)));
        QCOMPARE(slurm.await("cat job.out", "loaded gcc for a b\n"), "loaded gcc for a b\n");

        QCOMPARE(slurm.shell("rm job.out"), "");
        QVERIFY(
            parseInteger(trimmed(slurm.shell("toroidctl --slurm=cluster sbatch --parsable " + output + " <job.sh"))));
        QCOMPARE(slurm.await("cat job.out", "loaded gcc for a b\n"), "loaded gcc for a b\n");
        QCOMPARE(slurm.shell("rm job.out; toroidctl --slurm=cluster srun -Q bash -c 'module load x'"),
                 "loaded x for a b\n");
    }

    /// The ssh server's time zone is Tokyo.
    void timesAreInThisComputersZone()
    {
        const auto& slurm = *m_slurm;
        const auto answer = connectTo({"cluster"})->run({"sbatch"}, {.readInput = [] {
                                                            return "#!/bin/sh\n#SBATCH --begin=2037-01-01T12:00:00\n";
                                                        }});
        QVERIFY2(answer.succeeded, answer.messages.c_str());
        QCOMPARE(
            slurm.shell(
                "cp /usr/share/zoneinfo/Europe/Berlin zone; TZ=$PWD/zone toroidctl --slurm=cluster squeue -h -o %S"),
            "2037-01-01T13:00:00\n");
    }

    void aRefusedLoginIsNotRepeated()
    {
        const auto& slurm = *m_slurm;
        QCOMPARE(slurm.shell("echo LogLevel QUIET >>run/ssh/config"), "");
        const auto cluster = connectTo({"cluster"});
        auto& connection = *cluster->connection();
        QCOMPARE(slurm.shell(fmt::format("{}; {}", removeSshKey, breakOwnConnection)), "");
        QTRY_VERIFY_WITH_TIMEOUT((connection.takeUpdates(), connection.status().isRefused()), timeoutMs);
        waitForPolls(connection, 3);
        VERIFY_CONTAINS(cluster->run({"sbatch", "--wrap=true"}, {}).messages,
                        "the login was refused, so nothing is sent");
        QCOMPARE(refusedLogins(), "1\n");

        connection.pollNow();
        waitForPolls(connection, 4);
        QCOMPARE(refusedLogins(), "2\n");
        QCOMPARE(slurm.shell(restoreSshKey), "");
        connection.pollNow();
        QTRY_VERIFY_WITH_TIMEOUT((connection.takeUpdates(), connection.status().isConnected()), timeoutMs);
    }

    void theUsersNewConnectionIsReused()
    {
        const auto& slurm = *m_slurm;
        const std::string logIn = "ssh -M -f -N cluster </dev/null >/dev/null 2>&1";
        const auto logOut = qScopeGuard([&] { std::ignore = slurm.shell("ssh -q -O exit cluster"); });
        QCOMPARE(slurm.shell(fmt::format("echo ControlPath $PWD/shared >>run/ssh/config; {}; {}", logIn, removeSshKey)),
                 "");
        const auto cluster = connectTo({"cluster"});
        auto& connection = *cluster->connection();
        QCOMPARE(slurm.shell("ssh -q -O exit cluster"), "");
        QTRY_VERIFY_WITH_TIMEOUT((connection.takeUpdates(), connection.status().isRefused()), timeoutMs);
        waitForPolls(connection, 3);
        QCOMPARE(slurm.shell(fmt::format("{}; {}", restoreSshKey, logIn)), "");
        QTRY_VERIFY_WITH_TIMEOUT((connection.takeUpdates(), connection.status().isConnected()), timeoutMs);
        QCOMPARE(refusedLogins(), "1\n");
    }

    void anUnattendedRecorderStopsAfterARefusedLogin()
    {
        const auto& slurm = *m_slurm;
        const auto recorder = must(
            startProcess({{"sh", "-c", "exec toroidctl --slurm=cluster --db r.toroid record --interval 1 2>record.log"},
                          ownEnvironment(),
                          slurm.scratch().folder()}));
        auto stop = qScopeGuard([&] { kill(recorder, SIGKILL); });
        QCOMPARE(slurm.await("toroidctl --db r.toroid sinfo -h -o %T", "idle\n"), "idle\n");
        QCOMPARE(slurm.shell(fmt::format("{}; {}", removeSshKey, breakOwnConnection)), "");
        QCOMPARE(slurm.await("grep -c 'has stopped' record.log", "1\n"), "1\n");
        stop.dismiss();
        QCOMPARE(waitFor(recorder).code, 1);
        QCOMPARE(refusedLogins(), "1\n");
        VERIFY_CONTAINS(slurm.shell("toroidctl --db r.toroid events --search connection"), "the login was refused");
    }

    void onlyRefusalsStopTheAttempts_data()
    {
        addRows({{"ann@login: Permission denied (keyboard-interactive).", "stops"},
                 {"Received disconnect from 127.0.0.1 port 22:2: Too many authentication failures", "stops"},
                 {"Host key verification failed.", "stops"},
                 {"Connection closed by 127.0.0.1 port 22", "stops"},
                 {"ssh: connect to host login port 22: Connection refused", "goes on"},
                 {"ssh: connect to host login port 22: Permission denied", "goes on"},
                 {"kex_exchange_identification: Connection closed by remote host", "goes on"},
                 {"", "goes on"}});
    }

    void onlyRefusalsStopTheAttempts()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(std::string(isRefusedLogin({{255}, {}, input}) ? "stops" : "goes on"), expected);
    }

    void aWrongCommandFolderHasNoFallback()
    {
        const auto& slurm = *m_slurm;
        for (const std::string where : {"--slurm", "--slurm=cluster"}) {
            VERIFY_CONTAINS(slurm.shell("toroidctl --slurm-bin /none " + where + " why 1"),
                            "there is no scontrol in /none");
            VERIFY_CONTAINS(slurm.shell("toroidctl --slurm-bin /none " + where + " sbatch -H --wrap true"), "[127]");
        }
        QCOMPARE(slurm.shell("squeue -h"), "");
    }

    void theAuditHasNoExportedValues()
    {
        const auto cluster = connectTo();
        for (const auto& option : {Words{"--export=ALL,KEY=secret,B='secret,C=secret'"},
                                   Words{"--export", "KEY=secret"}, Words{"--export=PATH"}}) {
            Words words{"sbatch", "--hold", "--wrap=true"};
            words.insert(words.end(), option.begin(), option.end());
            QVERIFY(cluster->run(words, {}).succeeded);
        }
        Words audit;
        for (const auto& entry : must(readAuditEntries(cluster->history(), {})))
            audit.push_back(entry.text.substr(entry.text.find("--export")));
        std::ranges::sort(audit);
        QCOMPARE(joined(audit, "\n"), "--export KEY=...\n--export=ALL,KEY=...\n--export=PATH");
    }
};

TOROID_TEST(SlurmAccessTest)

} // namespace toroid::testing::slurm_access_test

#include "tst_slurm_access.moc"
