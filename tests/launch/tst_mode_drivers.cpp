// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "launch/modes/node_control.h"
#include "support/qt_test.h"
#include "support/stand_ins.h"

namespace toroid::testing::mode_drivers_test {

using namespace std::chrono_literals;

namespace {

/// Three virtual nodes, with stand-in scripts for every program that could change them.
struct FakeNodes {
    Scratch scratch;
    ClusterConfig config;

    /// In the configuration texts, `@` stands for the scratch folder.
    FakeNodes(const std::string& plugin, const std::string& pluginConf,
              const std::string& more = "RebootProgram=@/restart")
    {
        writeModeStandIns(scratch);
        const auto placed = [&](const std::string& text) {
            return QString::fromStdString(text).replace('@', scratch.folder().c_str()).toStdString();
        };
        const auto slurmConf =
            "NodeName=n[1-3]\nPartitionName=main Nodes=ALL\nNodeFeaturesPlugins=" + plugin + "\n" + more;
        config = *must(loadConfig({{"slurm.conf", placed(slurmConf)}, {plugin + ".conf", placed(pluginConf)}})).config;
        config.execution.drivesModes = true;
        config.modes.programs.retries = std::min(1, config.modes.programs.retries);
    }

    [[nodiscard]] std::string calls() const { return bytesOf(scratch.path("calls")); }

    [[nodiscard]] std::string describe(const ModeReport& report) const
    {
        std::string text;
        for (const auto& [nodes, modes] : report.modesOf(Bitset::filled(3) - report.failed()))
            text += fmt::format("{}={} ", config.nodes.format(nodes), joined(modes, ","));
        return text + report.failureText(config.nodes);
    }

    [[nodiscard]] std::string read(const Bitset& nodes = {0, 1, 2}) const
    {
        return describe(NodeControl(config, ToolRunner(ToolRunner::Clock::now() + 1min)).read(nodes));
    }

    /// Gives up after three rounds of polling, however long they take.
    [[nodiscard]] std::string boot(const Bitset& nodes, const Words& modes) const
    {
        std::stop_source stop;
        const NodeControl control(config, ToolRunner(ToolRunner::Clock::now() + 1min, stop.get_token()));
        const Boot boot{nodes, modes, {std::chrono::floor<Seconds>(ToolRunner::Clock::now()), endOfTime}};
        int rounds = 0;
        return describe(control.awaitBoot(boot, control.beginBoot(boot), [&] {
            if (++rounds > 3)
                stop.request_stop();
            return nodes;
        }));
    }
};

constexpr const char* intel = "SyscfgPath=@/syscfg SyscfgTimeout=30000";
constexpr const char* cray = "CapmcPath=@/capmc CapmcPollFreq=0";
constexpr const char* helpers = "Feature=nps1,nps4 Helper=@/nps\nMutuallyExclusive=nps1,nps4\nExecTime=30";

} // namespace

class ModeDriversTest : public QObject {
    Q_OBJECT

private slots:
    void intelSetsClusterModeThenMemoryModeThenReboots()
    {
        const FakeNodes fake("knl_generic", intel);
        QCOMPARE(fake.read(), "n[1-3]=cache,quad ");
        QCOMPARE(fake.boot({1}, {"flat", "snc4"}), "n2=flat,snc4 ");
        QCOMPARE(fake.calls(), "n2 /bcs  BIOSSETTINGS Cluster Mode 02\nn2 /bcs  BIOSSETTINGS Memory Mode 01\n"
                               "n2 restart n2\n");
    }

    void aModeThatTheBiosLacksChangesNothing()
    {
        const FakeNodes fake("knl_generic", intel);
        QCOMPARE(fake.boot({0}, {"equal", "a2a"}), "n1: the BIOS offers no Memory Mode Equal");
        QCOMPARE(fake.calls(), "");
    }

    void dellCallsFlatMemory()
    {
        const FakeNodes fake("knl_generic", "SyscfgPath=@/dell SyscfgTimeout=30000 SystemType=Dell");
        QCOMPARE(fake.boot({0}, {"flat", "hemi"}), "n1=flat,hemi ");
        QCOMPARE(fake.calls(), "n1 --SystemMemoryModel=Hemisphere\nn1 --ProcEmbMemMode=Memory\nn1 restart n1\n");
    }

    void capmcServesManyNodesAtOnce()
    {
        const FakeNodes fake("knl_cray", cray);
        QCOMPARE(fake.boot({0, 2}, {"flat", "a2a"}), "n[1,3]=flat,a2a ");
        QCOMPARE(fake.read(), "n2=cache,quad n[1,3]=flat,a2a ");
        QVERIFY(NodeControl(fake.config, ToolRunner(ToolRunner::Clock::now() + 1min)).powerOff({1}).failures.empty());
        QCOMPARE(fake.calls(), "n[1,3] set_mcdram_cfg -m flat -n 1,3\nn[1,3] set_numa_cfg -m a2a -n 1,3\n"
                               "n[1,3] node_reinit -n 1,3\nn2 node_off -n 2\n");
    }

    void capmcsBadAnswersAreNamed_data()
    {
        addRows({
            {"echo nonsense", "the answer to capmc get_mcdram_cfg is no JSON object: 'nonsense"},
            {R"(echo '{"e":22,"err_msg":"invalid nids"}')", "capmc get_mcdram_cfg gave error 22: invalid nids"},
            {R"(echo '{"nids":[7,{"nid":"1"},{"nid":1,"mcdram_cfg":[]}]}')", "capmc's answer names no MCDRAM mode"},
            {"echo busy >&2; exit 3", "capmc get_mcdram_cfg ended with exit code 3: busy (tried 2 times)"},
        });
    }

    void capmcsBadAnswersAreNamed()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const FakeNodes fake("knl_cray", cray);
        writeScript(fake.scratch, "capmc", input);
        VERIFY_CONTAINS(fake.read(), "n[1-3]: " + expected);
    }

    void helpersSetAndReport()
    {
        const FakeNodes fake("helpers", helpers);
        QCOMPARE(fake.boot({0}, {"nps4"}), "n1=nps4 ");
        QCOMPARE(fake.read(), "n[2-3]=nps1 n1=nps4 ");
        QCOMPARE(fake.calls(), "n1 nps4\nn1 restart n1\n");
    }

    void aFailureIsTriedAgain()
    {
        const FakeNodes fake("helpers", helpers);
        writeScript(fake.scratch, "nps", R"(if mkdir "$here/tried"; then exit 1; fi; echo nps4)");
        QCOMPARE(fake.read({0}), "n1=nps4 ");
    }

    void aProgramThatHangsIsEnded()
    {
        const FakeNodes fake("knl_generic", "SyscfgPath=@/syscfg SyscfgTimeout=20");
        writeScript(fake.scratch, "syscfg", "sleep 100");
        VERIFY_CONTAINS(fake.read({0}), "syscfg took more than 0.02 s (tried 2 times)");
    }

    void aNodeThatStaysAwayFailsAlone()
    {
        const FakeNodes fake("helpers", helpers);
        fake.scratch.write("n2.doomed", "");
        QCOMPARE(fake.boot({0, 1}, {"nps4"}),
                 "n1=nps4 n2: not back in time: nps ended with exit code 255: no route to host (tried 2 times)");
    }

    void aNodeInTheWrongModeHasFailed()
    {
        const FakeNodes fake("helpers", helpers);
        writeScript(fake.scratch, "restart", "");
        QCOMPARE(fake.boot({0}, {"nps4"}), "n1: not back in time: it is in nps1, not nps4");
    }

    void aRebootIsNeverTriedAgain()
    {
        const FakeNodes fake("helpers", helpers);
        writeScript(fake.scratch, "restart", R"(echo restart >>"$here/calls"; exit 1)");
        QCOMPARE(fake.boot({0}, {"nps4"}), "n1: restart n1 ended with exit code 1");
        QCOMPARE(fake.calls(), "n1 nps4\nrestart\n");
    }

    void noProgramIsFoundByDefault()
    {
        QCOMPARE(FakeNodes("knl_generic", "").read({0}), "n1: SyscfgPath is not set, and has no default");
        QCOMPARE(FakeNodes("knl_cray", "").boot({0}, {"flat", "a2a"}), "n1: CapmcPath is not set, and has no default");
        QCOMPARE(FakeNodes("helpers", "Feature=a Helper=true").read({0}), "n1: Helper=true is not an absolute path");

        const FakeNodes fake("knl_generic", intel, "");
        QCOMPARE(fake.boot({0}, {"flat", "a2a"}), "n1: RebootProgram is not set, and has no default");
        QCOMPARE(fake.calls(), "");
    }

    void nothingRunsUnlessEnabled()
    {
        FakeNodes fake("helpers", helpers);
        fake.config.execution.drivesModes = false;
        QCOMPARE(fake.boot({0}, {"nps4"}), "n1: mode programs run only under serve --drive-modes");
        QCOMPARE(fake.calls(), "");
    }
};

TOROID_TEST(ModeDriversTest)

} // namespace toroid::testing::mode_drivers_test

#include "tst_mode_drivers.moc"
