// SPDX-License-Identifier: GPL-3.0-only
#include "config/check.h"
#include "config/slurm_conf.h"
#include "support/qt_test.h"

namespace toroid::testing::bluegene_check_test {

namespace {

constexpr const char* machine = "NodeName=bgq[0000x0300]";
constexpr const char* partition = "PartitionName=main Nodes=ALL Default=YES DefaultTime=10";
constexpr const char* image = "MloaderImage=/image";

/// The given text begins on line 2 of each file.
std::vector<ConfigFile> filesOf(const std::string& slurmConf, const std::string& blueGeneConf)
{
    return {{"slurm.conf", "SelectType=select/bluegene\n" + slurmConf + "\n"},
            {"bluegene.conf", "IONodesPerMP=16\n" + blueGeneConf + "\n"}};
}

} // namespace

/// Tests what `toroidctl check` says about a BlueGene's files.
class BlueGeneCheckTest : public QObject {
    Q_OBJECT

private slots:
    void findingsNameTheirLine_data()
    {
        QTest::addColumn<std::string>("slurmConf");
        QTest::addColumn<std::string>("blueGeneConf");
        QTest::addColumn<std::string>("expected");
        const auto add = [](const char* name, const Words& slurmConf, const Words& blueGeneConf, const char* expected) {
            QTest::newRow(name) << joined(slurmConf, "\n") << joined(blueGeneConf, "\n") << std::string(expected);
        };
        const std::string small = "MPs=0000 Type=SMALL 128CNBlocks=4";
        add("clean", {"InactiveLimit=0", machine, partition}, {"NodeCardNodeCnt=32", image}, "");
        add("inactive", {"InactiveLimit=60", machine, partition}, {image},
            "slurm.conf:2: on a BlueGene, InactiveLimit");
        add("topology", {"TopologyPlugin=topology/tree", machine, partition}, {image},
            "slurm.conf:2: TopologyPlugin is ignored");
        add("cards", {machine, partition}, {"NodeCardNodeCnt=16", image},
            "bluegene.conf:2: NodeCardNodeCnt is ignored");
        add("small", {machine, partition}, {small, image}, "slurm.conf:3: partition main has small blocks on bgq0000");
        add("forced", {machine, std::string(partition) + " OverSubscribe=FORCE"}, {small, image}, "");
        add("passthrough", {machine, partition}, {"MPs=[0000x0100]", "LayoutMode=OVERLAP", image},
            "bluegene.conf:2: this block passes through bgq[0200x0300] in X");
        add("mesh", {machine, partition}, {"MPs=[0000x0100] Type=MESH", "LayoutMode=OVERLAP", image}, "");
        add("static", {machine, partition}, {"MPs=[0000x0100]", image}, "");
        add("capitals", {"NodeName=Bgq[0000x0001]", partition}, {image}, "slurm.conf:2: Bgq0000 is not a midplane's");
        add("capitals in 3D", {"NodeName=BGL[000xC44]", partition}, {image},
            "slurm.conf:2: BGL000 is not a midplane's");
        add("letters", {"NodeName=bgl[000xC44]", partition}, {image}, "");
        add("restricted image", {machine, partition}, {"AltMloaderImage=/image Groups=staff"},
            "bluegene.conf: MloaderImage is required, as no AltMloaderImage");
        add("one front end", {"FrontendName=front", machine, partition}, {image}, "slurm.conf: no job can run while");
        add("both lists", {"FrontendName=front[0-1] AllowUsers=a DenyUsers=b", machine, partition}, {image},
            "slurm.conf:2: a front end can't have both");
        add("future", {"FrontendName=front[0-1] State=FUTURE", machine, partition}, {image},
            "slurm.conf:2: State: a front end can't be FUTURE");
        add("states of a front end", {"FrontendName=front[0-1] State=ON", machine, partition}, {image},
            "DRAINING, FAIL, FAILING\n");
        add("small blocks of a small midplane", {machine, partition}, {small, "MidplaneNodeCnt=128", image},
            "bluegene.conf:2: with MidplaneNodeCnt=128 a midplane has no small blocks");
        add("twice", {"FrontendName=front[0-1]", "FrontendName=front1", machine, partition}, {image},
            "slurm.conf:3: front end front1 is already defined");
    }

    void findingsNameTheirLine()
    {
        QFETCH(const std::string, slurmConf);
        QFETCH(const std::string, blueGeneConf);
        QFETCH(const std::string, expected);
        std::string report;
        for (const auto& finding : checkConfig(filesOf(slurmConf, blueGeneConf)))
            report += finding.text() + '\n';
        QVERIFY2(expected.empty() ? report.empty() : report.find(expected) != std::string::npos, report.c_str());
    }

    void aHarmfulSettingHasOneWarning_data()
    {
        addRows({{"InactiveLimit=60", ""}, {"TopologyPlugin=topology/3d_torus", ""}});
    }
    void aHarmfulSettingHasOneWarning()
    {
        QFETCH(const std::string, input);
        const auto files = filesOf(joined(Words{input, machine, partition}, "\n"), image);
        QCOMPARE(checkConfig(files).size(), 1U);
        QCOMPARE(must(loadConfig(files)).warnings.size(), 1U);
    }

    void reservationsFollowAReconfigure()
    {
        const auto load = [](const std::string& midplanes, const std::string& wiring) {
            return must(loadConfig(filesOf(fmt::format("NodeName={}\n{}", midplanes, partition),
                                           fmt::format("{}\nLayoutMode=DYNAMIC\n{}", image, wiring))))
                .config;
        };
        const auto cluster = must(EmulatedBackend::create({load("bgq[0000x0013]", ""), newYear}));
        outputOf(*cluster, "scontrol create reservation Users=root StartTime=now Duration=60 "
                           "Nodes=bgq[0010x0011],bgq0013[00000x11111]");
        const auto reserved = [&] {
            const auto& state = cluster->state();
            const auto& reservation = state.reservations.front();
            return formatPlaces(reservation.places(), *state.config) + ' '
                   + formatCables(reservation.cables, *state.config);
        };
        QCOMPARE(reserved(), "bgq[0010x0011],bgq0013[00000x11111] bgq[0010x0013]:Z");
        must(cluster->execute({"root"}, Reconfigure{load("bgq[0000x0014]", "")}));
        QCOMPARE(reserved(), "bgq[0010x0011],bgq0013[00000x11111] bgq[0010x0014]:Z");
        must(cluster->execute({"root"}, Reconfigure{load("bgq[0000x0014]", "DefaultConnType=MESH")}));
        QCOMPARE(reserved(), "bgq[0010x0011],bgq0013[00000x11111] bgq0010:Z");
    }
};

TOROID_TEST(BlueGeneCheckTest)

} // namespace toroid::testing::bluegene_check_test

#include "tst_bluegene_check.moc"
