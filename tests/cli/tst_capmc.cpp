// SPDX-License-Identifier: GPL-3.0-only
#include "launch/process.h"
#include "support/qt_test.h"
#include "support/stand_ins.h"

#include <filesystem>

namespace toroid::testing::capmc_test {

using namespace std::chrono_literals;

namespace {

/// A Cray of three nodes, whose capmc is a stand-in script.
class Cray : public Scratch {
public:
    explicit Cray(const std::string& extraSettings = "")
    {
        writeModeStandIns(*this);
        write("slurm.conf", "NodeFeaturesPlugins=knl_cray\nGresTypes=hbm\nNodeName=n[1-3] Features=knl\n"
                            "PartitionName=main Nodes=ALL\n"
                                + extraSettings);
        write("knl_cray.conf", "CapmcPath=" + path("capmc") + " CapmcPollFreq=0 CapmcRetries=0 AllowNUMA=a2a,quad\n");
    }

    /// Returns the output, the messages and the exit status. The program gets no variables but PATH and `slurmConf`.
    [[nodiscard]] std::string run(Words command, const std::string& slurmConf = "") const
    {
        const auto finished = must(runProgram({.command = std::move(command),
                                               .environment = {{"PATH", "/usr/bin:/bin"}, {"SLURM_CONF", slurmConf}},
                                               .folder = folder()},
                                              2min));
        return finished.output + finished.errors + finished.status.text();
    }

    [[nodiscard]] std::string toroidctl(const std::string& arguments) const
    {
        Words command{toroidctlPath()};
        for (const auto word : split(arguments, ' '))
            command.emplace_back(word);
        return run(command);
    }

    [[nodiscard]] std::string calls() const { return bytesOf(path("calls")); }
    static std::string toroidctlPath() { return qEnvironmentVariable("TOROID_BIN").toStdString() + "/toroidctl"; }
};

} // namespace

class CapmcTest : public QObject {
    Q_OBJECT

private slots:
    void resumeSetsTheModesAndWaitsForTheNodes()
    {
        const Cray cray;
        QCOMPARE(cray.toroidctl("--conf . capmc_resume n[1,3] knl&flat"),
                 "NodeName=n[1,3] Modes=flat,a2a\nexit code 0");
        QCOMPARE(cray.calls(), "n[1,3] set_mcdram_cfg -m flat -n 1,3\nn[1,3] set_numa_cfg -m a2a -n 1,3\n"
                               "n[1,3] node_reinit -n 1,3\n");
        QVERIFY(!std::filesystem::exists(cray.path("off")));
    }

    void resumeWithoutFeaturesKeepsTheModes()
    {
        const Cray cray;
        QCOMPARE(cray.toroidctl("--conf . capmc_resume n2"), "NodeName=n2 Modes=cache,quad\nexit code 0");
        QCOMPARE(cray.calls(), "n2 node_reinit -n 2\n");
    }

    void aLinkRunsAsSlurmWouldCallIt()
    {
        const Cray cray;
        std::filesystem::create_symlink(Cray::toroidctlPath(), cray.path("capmc_suspend"));
        QCOMPARE(cray.run({cray.path("capmc_suspend"), "n[2-3]"}, cray.path("slurm.conf")), "exit code 0");
        QCOMPARE(cray.calls(), "n[2-3] node_off -n 2,3\n");
    }

    void aFailureNamesItsNodesAndCause()
    {
        const Cray cray;
        cray.write("n1.dead", "");
        QCOMPARE(cray.toroidctl("--conf . capmc_resume n1 flat"),
                 "capmc_resume: error: n1: capmc set_mcdram_cfg -m flat -n 1 ended with exit code 255: no route to "
                 "host\nexit code 1");
        VERIFY_CONTAINS(cray.toroidctl("--conf . capmc_suspend n1"), "no route to host\nexit code 1");
        QCOMPARE(cray.calls(), "");
    }

    void badRequestsChangeNothing_data()
    {
        addRows({
            {"capmc_resume n1", "no configuration is named"},
            {"--db x.toroid capmc_suspend n1", "for a cluster's file, use scontrol"},
            {"--conf . --at +5 capmc_suspend n1", "--at is read-only"},
            {"--conf . capmc_resume", "give one list of nodes"},
            {"--conf . capmc_suspend n1 n2", "give one list of nodes"},
            {"--conf . capmc_suspend n[1-4]", "n4"},
            {"--conf . capmc_resume n1 flta", "feature 'flta' is not available on n1"},
            {"--conf . capmc_resume n1 snc4", "feature 'snc4' is not available on n1"},
            {"--conf . capmc_resume n1 flat,cache", "names two MCDRAM modes"},
        });
    }
    void badRequestsChangeNothing()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const Cray cray;
        const auto outcome = cray.toroidctl(input);
        VERIFY_CONTAINS(outcome, expected);
        QVERIFY(outcome.ends_with("exit code 1"));
        QCOMPARE(cray.calls(), "");
    }

    void anotherMachineIsRefused()
    {
        const Cray cray("NodeFeaturesPlugins=knl_generic\n");
        VERIFY_CONTAINS(cray.toroidctl("--conf . capmc_suspend n1"), "describes no Cray");
    }

    void onlyTheseTwoProgramsHaveAnEffect()
    {
        const auto report =
            Cray("ResumeProgram=/none/capmc_resume\nSuspendProgram=/none/capmc_suspend\n").toroidctl("--conf . check");
        VERIFY_CONTAINS(report, "0 settings not modelled\n");
        const auto otherReport =
            Cray("ResumeProgram=/none/wake\nSuspendProgram=/none/capmc_resume\n").toroidctl("--conf . check --all");
        VERIFY_CONTAINS(otherReport, "slurm.conf:5: ResumeProgram has no effect");
        VERIFY_CONTAINS(otherReport, "slurm.conf:6: SuspendProgram has no effect");
    }
};

TOROID_TEST(CapmcTest)

} // namespace toroid::testing::capmc_test

#include "tst_capmc.moc"
