// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "hardware/hwloc/hwloc_reader.h"
#include "hardware/hwloc/node_line.h"
#include "support/qt_test.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

#include <fmt/ranges.h>

namespace toroid::testing::hwloc_test {

namespace {

using Kind = TopologyPart::Kind;
using Source = KnlMode::Source;

constexpr std::int64_t gigabyte = 1024 * bytesPerMb;

/// Each object is on its own line, starting with the Machine on line 3.
constexpr const char* twoCores = R"(<?xml version="1.0" encoding="UTF-8"?>
<topology version="2.0">
<object type="Machine" cpuset="0x7" nodeset="0x1">
<info name="HostName" value="small.example.org"/>
<object type="NUMANode" os_index="0" cpuset="0x7" nodeset="0x1" local_memory="1073741824"/>
<object type="Core" os_index="0" cpuset="0x3" nodeset="0x1">
<object type="PU" os_index="0" cpuset="0x1" nodeset="0x1"/>
<object type="PU" os_index="1" cpuset="0x2" nodeset="0x1"/>
</object>
<object type="Core" os_index="1" cpuset="0x4" nodeset="0x1">
<object type="PU" os_index="2" cpuset="0x4" nodeset="0x1"/>
</object>
</object>
</topology>
)";

struct Outcome {
    int status = 0;
    std::string output;
    std::string messages;
};

Outcome run(const QString& program, const QStringList& arguments, const std::string& input = {})
{
    QProcess process;
    process.start(program, arguments);
    process.write(input.c_str());
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000) || process.exitStatus() != QProcess::NormalExit)
        throw std::runtime_error((program + ": " + process.errorString()).toStdString());
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Outcome toroidctl(const QStringList& arguments, const std::string& input = {})
{
    return run(qEnvironmentVariable("TOROID_BIN") + "/toroidctl", QStringList{"topology"} + arguments, input);
}

std::string lstopo(const std::string& input, const QStringList& options = {"--of", "xml"})
{
    return run("lstopo-no-graphics", QStringList{"-i", QString::fromStdString(input)} + options).output;
}

std::string replaced(const std::string& text, const char* before, const std::string& after)
{
    return QString::fromStdString(text).replace(before, QString::fromStdString(after)).toStdString();
}

/// Inserts elements at the start of the Machine object.
std::string withInMachine(std::string xml, const std::string& elements)
{
    return xml.insert(xml.find('>', xml.find("<object")) + 1, elements);
}

std::string info(std::string_view name, std::string_view value)
{
    return fmt::format(R"(<info name="{}" value="{}"/>)", name, value);
}

/// Returns a Knights Landing's XML, in which the NUMA nodes of size `hbmGb` are marked as MCDRAM.
std::string knlXml(const std::string& description, int hbmGb = 0, const std::string& attributes = {})
{
    const auto size = fmt::format(R"(local_memory="{}")", hbmGb * gigabyte);
    return withInMachine(replaced(lstopo(description), size.c_str(), size + R"( subtype="MCDRAM")"),
                         info("CPUFamilyNumber", "6") + info("CPUModelNumber", "87") + attributes);
}

std::string pci(int bus, std::string_view type, const std::string& devices = {})
{
    return fmt::format(R"(<object type="PCIDev" pci_busid="0000:{:02x}:00.0" pci_type="{} [0000:0000] 00">{}</object>)",
                       bus, type, devices);
}

std::string device(std::string_view name, const std::string& infos = {})
{
    return fmt::format(R"(<object type="OSDev" name="{}" osdev_type="5">{}</object>)", name, infos);
}

NodeTopology read(const std::string& xml)
{
    return must(readTopologyXml(xml, "n.xml"));
}

std::string lineOf(const std::string& xml)
{
    return nodeLineOf(read(xml), "n").text;
}

/// Formats the modes as `flat,snc4`, with a star after an inferred mode and a question mark for an unknown one.
std::string modesOf(const NodeTopology& topology)
{
    const auto textOf = [](const KnlMode& mode) {
        return mode.word + (mode.source == Source::Shape ? "*" : mode.source == Source::Unknown ? "?" : "");
    };
    const auto& knl = topology.knl;
    return knl ? fmt::format("{},{} {}", textOf(knl->mcdram), textOf(knl->numa), knl->mcdramMb) : "";
}

/// Loads the node's line as a slurm.conf, and throws if that gives a warning.
NodeConfig configured(const NodeTopology& topology)
{
    const Scratch scratch;
    scratch.write("slurm.conf", "GresTypes=gpu,hbm\n" + nodeLineOf(topology, "n").text
                                    + "\nPartitionName=main Nodes=ALL Default=YES\n");
    const auto loaded = must(loadConfig(scratch.folder()));
    if (!loaded.warnings.empty())
        throw std::runtime_error(loaded.warnings.front());
    return loaded.config->nodes[0];
}

std::string coresByCluster(const NodeTopology& topology)
{
    std::vector<int> cores;
    for (const auto* cluster : topology.machine.all(Kind::Group))
        cores.push_back(cluster->counts().cores);
    return fmt::format("{}", fmt::join(cores, ","));
}

/// The samples describe other people's machines, so they aren't part of the repository.
QDir sampleFolder()
{
    return {qEnvironmentVariable("TOROID_TRACES") + "/../hwloc"};
}

} // namespace

class HwlocTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheTree()
    {
        const auto topology = read(lstopo("pack:2 [numa(memory=8GiB)] l3:1(size=16MiB) l2:3(size=512KiB) core:1 pu:2"));
        QCOMPARE(nodeLineOf(topology, "n").text,
                 "NodeName=n CPUs=12 Boards=1 SocketsPerBoard=2 CoresPerSocket=3 ThreadsPerCore=2 RealMemory=16384");
        QVERIFY(!topology.knl);
        const auto& package = topology.machine.parts.at(1);
        QCOMPARE(package.parts.at(0).bytes, 8 * gigabyte);
        const auto& l3 = package.parts.at(1);
        QCOMPARE(l3.cacheLevel, 3);
        QCOMPARE(l3.bytes, 16 * bytesPerMb);
        QCOMPARE(l3.parts.at(2).parts.at(0).number, 5);
    }

    void makesDoWithoutPackagesAndCores()
    {
        VERIFY_CONTAINS(lineOf(lstopo("pu:3")), "CPUs=3 Boards=1 SocketsPerBoard=1 CoresPerSocket=3 ThreadsPerCore=1");
        VERIFY_CONTAINS(lineOf(lstopo("core:2 [numa(memory=1GiB)] pu:2")), "ThreadsPerCore=2 RealMemory=2048");
    }

    void keepsAllCpusOfUnevenNodes()
    {
        const auto line = nodeLineOf(read(twoCores), "n");
        QCOMPARE(line.text,
                 "NodeName=small CPUs=3 Boards=1 SocketsPerBoard=1 CoresPerSocket=3 ThreadsPerCore=1 RealMemory=1024");
        VERIFY_CONTAINS(line.notes.at(0), "differ in their threads");

        const auto knl = topologyOf({.name = "k", .coresPerSocket = 68, .threadsPerCore = 4}, "snc4", 16'384, 0);
        VERIFY_CONTAINS(nodeLineOf(knl, "").text, "CPUs=272 Boards=1 SocketsPerBoard=4 CoresPerSocket=17");
        VERIFY_CONTAINS(nodeLineOf(knl, "").notes.at(0), "18, 18, 16, 16");
        QCOMPARE(configured(knl).gres["hbm"], 16 * gigabyte);

        const auto odd = configured(topologyOf({.coresPerSocket = 66, .threadsPerCore = 4}, "snc4", 0, 16'384));
        QCOMPARE(odd.cpus, 264);
        QCOMPARE(odd.sockets, 1);
    }

    void cleansTheHostName()
    {
        QCOMPARE(configured(read(replaced(twoCores, "small", "a b#[1],&lt;&quot;"))).name, "a-b--1----");
    }

    void tellsKnlModes()
    {
        const std::string whole = "pack:1 [numa(memory=96GiB)] [numa(memory={}GiB)] l2:2 core:2 pu:4";
        const auto modes = [&](int hbmGb, const std::string& attributes = {}) {
            return modesOf(read(knlXml(fmt::format(fmt::runtime(whole), hbmGb), hbmGb, attributes)));
        };
        QCOMPARE(modes(16, info("MemoryMode", "Flat") + info("ClusterMode", "Quadrant")), "flat,quad 16384");
        QCOMPARE(modes(12, info("MemoryMode", "Hybrid25") + info("ClusterMode", "Hemisphere")), "split,hemi 16384");
        QCOMPARE(modes(8, info("MemoryMode", "Hybrid50") + info("ClusterMode", "Other")), "equal,? 16384");
        QCOMPARE(modes(16), "flat*,? 16384");
        QCOMPARE(modes(12), "split*,? 16384");
        QCOMPARE(modes(8), "equal*,? 16384");
        QCOMPARE(modesOf(read(knlXml("pack:1 group:2 [numa(memory=48GiB)] core:2 pu:4"))), "cache*,snc2* 16384");

        const auto snc4 = knlXml("pack:1 group:4 [numa(memory=24GiB)] [numa(memory=4GiB)] l2:2 core:2 pu:4", 4);
        QCOMPARE(lineOf(snc4), "NodeName=n CPUs=64 Boards=1 SocketsPerBoard=4 CoresPerSocket=4 ThreadsPerCore=4 "
                               "RealMemory=98304 Gres=hbm:16G Features=knl,flat,snc4");
        const Scratch scratch;
        scratch.write("knl.xml", snc4);
        QCOMPARE(lineOf(lstopo(scratch.path("knl.xml"), {"--of", "xml", "--export-xml-flags", "v1"})), lineOf(snc4));
    }

    void countsEachGpuOnce()
    {
        const auto gpusOf = [](const std::string& devices) {
            return read(withInMachine(twoCores, devices)).counts().gpus;
        };
        const auto interfaces = device("cuda0", info("GPUModel", "A &amp; B")) + device("nvml0") + device("card1")
                                + device("opencl0d0", info("OpenCLDeviceType", "GPU"));
        const auto tesla = pci(1, "0302 [10de:1db8]", interfaces);
        QCOMPARE(gpusOf(tesla), 1);
        QCOMPARE(read(withInMachine(twoCores, tesla)).machine.all(Kind::Gpu).at(0)->name, "A & B");
        QCOMPARE(gpusOf(interfaces + device("cuda1") + device("nvml1")), 2);
        QCOMPARE(gpusOf(pci(1, "0300 [10de:2204]") + pci(2, "0380 [1002:740c]") + pci(3, "1200 [1002:74a1]")), 3);

        const auto consoles = pci(1, "0300 [1a03:2000]", device("card0")) + pci(2, "0300 [102b:0532]")
                              + pci(3, "0300 [1002:515e]") + pci(0, "0300 [8086:3e92]");
        QCOMPARE(gpusOf(consoles + pci(4, "0680 [10de:1ac2]") + pci(5, "0b40 [8086:225c]", device("mic0"))), 0);

        // Raphael, Cezanne and Carrizo are processors with integrated graphics. ROCm and OpenCL may list those, and
        // Intel's too.
        const auto openCl = device("opencl0d0", info("OpenCLDeviceType", "GPU"));
        const auto integrated = pci(6, "0300 [1002:164e]", device("rsmi0") + openCl) + pci(7, "0300 [1002:1638]")
                                + pci(8, "0300 [1002:9874]");
        QCOMPARE(gpusOf(integrated), 0);
        QCOMPARE(gpusOf(integrated + pci(1, "0300 [1002:744c]") + pci(2, "0300 [10de:2204]")), 2);
    }

    void buildsTopologiesFromSlurmConf()
    {
        NodeConfig node{.name = "g", .sockets = 2, .coresPerSocket = 8, .threadsPerCore = 2, .memoryMb = 1001};
        node.gres = {{{"gpu", 1}, {"gpu:a100", 2}, {"gpux", 5}}};
        const auto plain = topologyOf(node, "", 0, 0);
        QCOMPARE(nodeLineOf(plain, "").text, "NodeName=g CPUs=32 Boards=1 SocketsPerBoard=2 CoresPerSocket=8 "
                                             "ThreadsPerCore=2 RealMemory=1001 Gres=gpu:3");
        QCOMPARE(plain.machine.all(Kind::Gpu).back()->name, "a100");

        const NodeConfig phi{.sockets = 4, .coresPerSocket = 17, .threadsPerCore = 4, .memoryMb = 96'000};
        const auto snc4 = topologyOf(phi, "snc4", 8192, 8192);
        QCOMPARE(coresByCluster(snc4), "18,18,16,16");
        QCOMPARE(modesOf(snc4), "equal,snc4 16384");
        QCOMPARE(snc4.counts().packages, 1);
        QCOMPARE(snc4.counts().mcdramNodes, 4);
        QCOMPARE(snc4.counts().memorySideCacheBytes, 8 * gigabyte);
        QCOMPARE(coresByCluster(topologyOf(phi, "snc2", 0, 16'384)), "34,34");
        QCOMPARE(modesOf(topologyOf(phi, "quad", 0, 16'384)), "cache,quad 16384");
    }

    void readsOtherSpellingsOfXml()
    {
        const std::string xml = twoCores;
        const auto wide = QString("\uFEFF") + QString::fromStdString(replaced(xml, "UTF-8", "UTF-16"));
        for (const auto& variant :
             {"\xEF\xBB\xBF" + xml, "\n  " + xml, replaced(xml, "\n", "\r\n"), replaced(xml, "\n", "\r"),
              replaced(xml, "\n", ""), replaced(xml, "\"", "'"), withInMachine(xml, "<!-- a note -->"),
              std::string(reinterpret_cast<const char*>(wide.utf16()), wide.size() * 2)})
            QCOMPARE(lineOf(variant), lineOf(xml));
    }

    void refusesBadFiles_data()
    {
        const std::string xml = twoCores;
        addRows({
            {"", "n.xml:1: the file is empty"},
            {"Machine (64GB total)\n", "n.xml:1: this is not XML"},
            {std::string("\177ELF\2\1\0\0", 8), "n.xml:1: this is not XML"},
            {"\n<html/>", "n.xml:2: this is not an hwloc topology"},
            {"<topology/>", "n.xml:1: a topology holds one machine"},
            {xml.substr(0, xml.find("0x2")), "n.xml:8: the file is cut short: <object> from line 6"},
            {xml + xml, "n.xml:15: the XML is damaged"},
            {replaced(xml, "2.0", "3.0"), "--export-xml-flags v2"},
            {replaced(xml, "Core", "Kernel"), "n.xml:6: 'Kernel' is not a type"},
            {replaced(xml, "Core", "PU"), "n.xml:6: this PU's os_index and cpuset disagree"},
            {replaced(xml, "Core", "Machine"), "n.xml:6: a Machine can't be inside a Machine"},
            {replaced(xml, "NUMANode", "Misc"), "n.xml:3: the machine has no NUMA node"},
            {replaced(xml, "PU", "Misc"), "n.xml:3: the machine has no CPUs"},
            {replaced(xml, R"(cpuset="0x3")", ""), "n.xml:6: this Core has no cpuset"},
            {replaced(xml, "0x3", ",0x3"), "n.xml:6: cpuset: ',0x3' is not a mask"},
            {replaced(xml, "0x3", "0x1"), "n.xml:8: this PU has CPUs that the Core around it lacks"},
            {replaced(xml, "0x3", "0x7"), "n.xml:10: this Core has CPUs of an object beside it"},
            {replaced(xml, "1073741824", "1,073,741,824"), "n.xml:5: local_memory: '1,073,741,824' is not a whole"},
            {QString("<a>").repeated(500).toStdString(), "n.xml:1: elements are nested"},
        });
    }

    void refusesBadFiles()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(errorOf(readTopologyXml(input, "n.xml")), expected);
    }

    void survivesDamage()
    {
        const auto xml = lstopo("pack:2 [numa(memory=1GiB)] l2:1 core:2 pu:1");
        const auto lines = QString::fromStdString(xml).split('\n');
        for (qsizetype lost = 0; lost < lines.size(); ++lost) {
            const auto rest = lines.first(lost) + lines.sliced(lost + 1);
            const auto topology = readTopologyXml(rest.join('\n').toStdString(), "n.xml");
            QVERIFY(topology ? topology->counts().cores > 0 : errorOf(topology).starts_with("n.xml:"));
        }
    }

    void readsThisComputer()
    {
        const auto topology = must(readThisComputer());
        QCOMPARE_GE(topology.counts().threads, 1);
        QCOMPARE(configured(topology).cpus, topology.counts().threads);
    }

    void commandPrintsTheLineAndNotesApart()
    {
        const auto outcome = toroidctl({"-"}, twoCores);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.output, lineOf(twoCores) + "\n");
        QVERIFY(outcome.messages.starts_with("topology: note: "));

        const auto refused = toroidctl({"-"}, replaced(twoCores, "PU", "Misc"));
        QCOMPARE(refused.status, 1);
        QCOMPARE(refused.messages, "topology: error: standard input:3: the machine has no CPUs (objects of type PU)\n");
        const Scratch scratch;
        VERIFY_CONTAINS(toroidctl({QString::fromStdString(scratch.path("no.xml"))}).messages, "no.xml: No such file");
    }

    void agreesWithHwlocsTools_data()
    {
        if (!sampleFolder().exists())
            QSKIP("there is no hwloc folder beside TOROID_TRACES");
        QTest::addColumn<QString>("name");
        for (const auto& name : sampleFolder().entryList({"*.xml"}))
            QTest::newRow(qPrintable(name)) << name;
    }

    void agreesWithHwlocsTools()
    {
        const std::map<QString, std::string> modes{{"knl-7210-cpuid.xml", "?,? 0"},
                                                   {"knl-a2a-cache.xml", "cache,a2a 16384"},
                                                   {"knl-a2a-hybrid.xml", "equal,a2a 16384"},
                                                   {"knl-affinity.xml", "flat*,snc4* 16384"},
                                                   {"knl-snc4-hybrid.xml", "equal,snc4 16384"}};
        // The dual Xeon has three Teslas, of which CUDA knows one, a Radeon, and a Matrox that doesn't count.
        const QHash<QString, int> gpus{{"dual-xeon-pci.xml", 4}, {"nvidia-dgx2.xml", 16}, {"power8-gpu.xml", 4}};
        QFETCH(const QString, name);
        const auto path = sampleFolder().filePath(name);
        const auto xml = bytesOf(path.toStdString());
        if (name.startsWith("v3-")) {
            VERIFY_CONTAINS(errorOf(readTopologyXml(xml, "n.xml")), "n.xml:3: this is XML of hwloc 3");
            return;
        }

        const auto topology = read(xml);
        const auto counts = topology.counts();
        const auto listed = [&](const char* type) {
            return QString::fromStdString(lstopo(path.toStdString(), {"--disallowed", "--only", type}));
        };
        const auto calculated = [&](const char* type) {
            return std::stoi(run("hwloc-calc", {"--disallowed", "-i", path, "--number-of", type, "all"}).output);
        };
        QCOMPARE(counts.threads, calculated("pu"));
        QCOMPARE(counts.cores, calculated("core"));
        QCOMPARE(counts.packages, listed("package").count('\n'));
        QCOMPARE(counts.numaNodes, listed("numa").count('\n'));
        QCOMPARE(counts.mcdramNodes, listed("numa").count("MCDRAM"));
        std::int64_t bytes = 0;
        for (const auto& match : QRegularExpression("local_memory=.([0-9]+)").globalMatch(QString::fromStdString(xml)))
            bytes += match.captured(1).toLongLong();
        QCOMPARE(counts.memoryBytes + counts.hbmBytes, bytes);
        QCOMPARE(counts.gpus, gpus.value(name));
        QCOMPARE(modesOf(topology), modes.contains(name) ? modes.at(name) : "");
        QCOMPARE(configured(topology).cpus, counts.threads);
    }
};

TOROID_TEST(HwlocTest)

} // namespace toroid::testing::hwloc_test

#include "tst_hwloc.moc"
