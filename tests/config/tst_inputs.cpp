// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "history/codec/codec.h"
#include "history/import/swf.h"
#include "history/import/table_text.h"
#include "support/qt_test.h"

#include <zlib.h>

namespace toroid::testing::inputs_test {

namespace {

constexpr const char* cleanConf = "ClusterName=tiny\nNodeName=n[1-4] CPUs=8 Features=a,b\n"
                                  "PartitionName=main Nodes=n[1-4] Default=YES MaxTime=60\n";

constexpr const char* cleanTrace = "; MaxProcs: 8\n; UnixStartTime: 1000\n"
                                   "2 10 0 50 4 -1 -1 -1 -1 -1 1 7 3 -1 -1 -1 -1 -1\n"
                                   "1 10 0 30 1 -1 -1 2 60 -1 1 -1 -1 -1 -1 -1 -1 -1\n";
constexpr const char* cleanTraceRead =
    "8: 1 at 1010 runs 30 of 60 on 2 for -1/-1; 2 at 1010 runs 50 of 50 on 4 for 7/3; ";

Result<LoadedConfig> load(const std::string& slurmConf, const std::string& blueGeneConf = dynamicLayout)
{
    return loadConfig(std::vector<ConfigFile>{{"/c/slurm.conf", slurmConf},
                                              {"/c/bluegene.conf", blueGeneConf},
                                              {"/c/nodes.conf", "NodeName=n[1-4] CPUs=8 Features=a,b\n"},
                                              {"/c/tiny.conf", "Include nodes.conf\n"},
                                              {"/c/loop.conf", "\nInclude slurm.conf\n"}});
}

/// Encodes the loaded configuration without its text, so that two spellings can be compared.
std::string meaningOf(const std::string& slurmConf)
{
    auto config = *must(load(slurmConf)).config;
    config.files.clear();
    config.values.clear();
    return codec::encode(config);
}

std::string describe(const Trace& trace)
{
    auto text = fmt::format("{}: ", trace.maxProcessors.value_or(0));
    for (const auto& job : trace.jobs) {
        text += fmt::format("{} at {} runs {} of {} on {} for {}/{}; ", job.number, unixSeconds(job.submitted),
                            job.runTime.count(), job.timeLimit.count(), job.processors, job.user, job.group);
    }
    return text;
}

} // namespace

/// Tests the reading of configuration files and SWF traces.
class InputsTest : public QObject {
    Q_OBJECT

private slots:
    void readsNodesAndPartitions()
    {
        const auto config =
            configOf("NodeName=DEFAULT Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=1000\n"
                     "PartitionName=DEFAULT MaxTime=1-0\n"
                     "PartitionName=a Nodes=n[9-10],fast Default=YES\n"
                     "PartitionName=b Nodes=ALL MaxTime=30 MaxNodes=2 State=DOWN PriorityTier=5\n"
                     "NodeName=n[10-11] Weight=3 State=DRAIN Reason=\"bad fan\"\n"
                     "NodeName=n9\nNodeName=big Sockets=8 CPUs=64 Features=ssd\nNodeSet=fast Feature=ssd\n"
                     "SchedulerParameters=bf_window=120,defer\n");
        const auto& nodes = config->nodes;
        QCOMPARE(nodes.format(Bitset::filled(nodes.count())), "big,n[9-11]");
        QCOMPARE(nodes[0].cpus, 64);
        QCOMPARE(nodes[1].cpus, 16);
        QCOMPARE(nodes[2].memoryMb, 1000);
        QCOMPARE(nodes[2].weight, 3);
        QCOMPARE(nodes.format(config->initialStatuses.at(0).nodes), "n[10-11]");
        QCOMPARE(config->initialStatuses.at(0).status.reason, "bad fan");
        QCOMPARE(nodes.format(config->partitions.at(0).nodes), "big,n[9-10]");
        QCOMPARE(config->partitions.at(0).maxTime.count(), 86'400);
        QCOMPARE(config->partitions.at(1).maxTime.count(), 1800);
        QCOMPARE(config->partitions.at(1).maxNodes, 2);
        QCOMPARE(config->partitions.at(1).priorityTier, 5);
        QVERIFY(config->partitions.at(1).state == PartitionState::Down);
        QCOMPARE(config->scheduler.backfillWindow.count(), 7200);
        QVERIFY(config->scheduler.defer);
    }

    void readsATorus()
    {
        const auto config = configOf(torusConf("bgq[0000x1233]"), Policy::Slurm,
                                     std::string(dynamicLayout) + "DenyPassthrough=x,Z\nDefaultConnType=T,M,T,M\n");
        const auto torus = config->torus.value_or(TorusConfig());
        QCOMPARE(formatGeometry(torus.shape.size), "2x3x4x4");
        QCOMPARE(formatConnections(torus.defaultConnections), "T,M,T,M");
        QVERIFY(torus.denyPassthrough == PerDimension<bool>({false, true, false, true}));
        QCOMPARE(config->computeNodeCount(), 49'152);
        QCOMPARE(config->nodes[torus.shape.midplaneAt({1, 0, 2, 3})].name, "bgq1023");
    }

    void spellingDoesNotMatter_data()
    {
        addRows({
            {"CPUs=8", "CPUs = 8"},
            {"CPUs=8", "CPUs= 8"},
            {" ", "\t"},
            {"\n", "\r\n"},
            {"\n", "\r"},
            {"\n", " # remark\n\n"},
            {"ClusterName", "\xEF\xBB\xBF"
                            "ClusterName"},
            {"NodeName", "nodename"},
            {"YES", "yes"},
            {" CPUs", " \\\n   CPUs"},
            {" CPUs", " \\ \r\n   CPUs"},
            {"CPUs=8", "CPUs=2 CPUs=8"},
            {"ClusterName=tiny", "ClusterName=old\nClusterName=tiny"},
            {"Default=YES MaxTime=60",
             "Default=YES MaxTime=60\nSchedulerParameters=defer\nSchedulerParameters=bf_interval=30"},
            {"a,b", "\"a, b\""},
            {"a,b", "\"a\",\"b\""}, // NOLINT(modernize-raw-string-literal): moc can't read raw strings
            {"NodeName=n[1-4] CPUs=8 Features=a,b", "Include %c.conf"},
            {"MaxTime=60\n", "MaxTime=1:00:00"},
            {"NodeName=n[1-4] CPUs=8 Features=a,b", "Include nodes.conf"},
            {"NodeName=n[1-4] CPUs=8 Features=a,b", "include /etc/slurm/nodes.conf"},
        });
    }
    void spellingDoesNotMatter()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto respelled = QByteArray(cleanConf).replace(input.c_str(), expected.c_str()).toStdString();
        QVERIFY(respelled != cleanConf);
        QVERIFY(meaningOf(respelled) == meaningOf(cleanConf));
    }

    void storedFilesKeepTheirByteOrderMark()
    {
        const auto text = std::string("\xEF\xBB\xBF") + cleanConf;
        QCOMPARE(must(load(text)).config->files.front().text, text);
    }

    void minusOneTurnsBackfillOff()
    {
        for (const auto* lines : {"SchedulerParameters=bf_interval=-1\nSchedulerType=sched/backfill\n",
                                  "SchedulerType=sched/backfill\nSchedulerParameters=bf_interval=-1\n"})
            QVERIFY(!configOf(std::string(cleanConf) + lines)->scheduler.backfill);
    }

    void warns_data()
    {
        addRows({
            {"Include /etc/slurm/nodes.conf\nPartitionName=p",
             "/c/slurm.conf:1: using /c/nodes.conf in place of /etc/slurm/nodes.conf"},
            {"NodeName=n1", "/c/slurm.conf: no partition is defined, so no job can be submitted; add a line such as "
                            "PartitionName=main Nodes=ALL Default=YES"},
            {"NodeName=n1 Port=1\nPartitionName=p\nMailProg=/none", ""},
            {"NodeName=n1\nPartitionName=p\nJobSubmitPlugins=lua",
             "schedules may differ from Slurm's, as Toroid doesn't model JobSubmitPlugins; `toroidctl check` says "
             "more"},
            {"NodeName=n1\nPartitionName=p\nFastSchedule=1",
             "/c/slurm.conf:3: FastSchedule is obsolete, and ignored; remove it"},
            {cleanConf, ""},
        });
    }
    void warns()
    {
        QFETCH(const std::string, input);
        QTEST(joined(must(load(input)).warnings, "\n"), "expected");
    }

    void namesFaultsInSlurmConf_data()
    {
        addRows({
            {"NodeName=n[1-4]\nPartitionName=p Nodes=n[1-5]", "/c/slurm.conf:2: partition p: there is no node n5"},
            {"", "/c/slurm.conf: no nodes are defined"},
            {"\nNodeName=n1 CPUs=many", "/c/slurm.conf:2: CPUs: 'many' is not a whole number"},
            {"NodeName=n1 \\\n CPUs=1\nnonsense", "/c/slurm.conf:3: expected Key=value, found 'nonsense'"},
            {"NodeName=n1 Reason=\"open", "/c/slurm.conf:1: a quote is never closed"},
            {"NodeName=n1,CPUs=4", "/c/slurm.conf:1: NodeName: 'n1,CPUs=4' is not a name"},
            {"NodeName=n1\nPartitionName=\"p Nodes=n1\"", "/c/slurm.conf:2: PartitionName: 'p Nodes=n1' is not a name"},
            {"NodeName=n1 State=ASLEEP", "/c/slurm.conf:1: State: 'ASLEEP' is not one of"},
            {"NodeName=n[1-2]\nNodeName=n2", "/c/slurm.conf:2: node n2 is already defined at /c/slurm.conf:1"},
            {"NodeName=n1 Sockets=99999 CoresPerSocket=99999", "/c/slurm.conf:1: a node may have 1048576 CPUs"},
            {"NodeName=n1\nDownNodes=n2", "/c/slurm.conf:2: there is no node n2"},
            {"NodeName=n1\nPartitionName=p\nPartitionName=p", "/c/slurm.conf:3: partition p is defined twice"},
            {"NodeName=n1\nPartitionName=p MaxTime=1h", "/c/slurm.conf:2: MaxTime: '1h' is not minutes"},
            {"SchedulerParameters=bf_window=0", "/c/slurm.conf:1: SchedulerParameters: bf_window=0: '0' is not"},
            {"NodeName=n[1-999999999]",
             "/c/slurm.conf:1: bad host list 'n[1-999999999]': it stands for more than the limit of 1000000"},
            {"Include loop.conf", "/c/loop.conf:2: /c/slurm.conf includes itself; includes may nest 16 deep"},
            {"Include gone.conf", "/c/slurm.conf:1: cannot read /c/gone.conf: No such file"},
            {std::string("N\0o\0", 4), "/c/slurm.conf is not plain text"},
            {torusConf("n[1-4]"), "/c/slurm.conf:3: n1 is not a midplane's name"},
            {torusConf("bgq[0000,0011]"), "/c/slurm.conf:3: midplane bgq0001 is missing from the 1x1x2x2 torus"},
            {"a\nb", "/c/slurm.conf:1: expected Key=value, found 'a'\n/c/slurm.conf:2: expected Key=value"},
        });
    }
    void namesFaultsInSlurmConf()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(errorOf(load(input)).substr(0, expected.size()), expected);
    }

    void namesFaultsInBlueGeneConf_data()
    {
        addRows({
            {"IONodesPerMP=4", "/c/bluegene.conf: MloaderImage is required"},
            {"MloaderImage=/i\nLayoutMode=DYNAMIC", "/c/bluegene.conf: IONodesPerMP is required"},
            {"\nLayoutMode=FLUID", "/c/bluegene.conf:2: LayoutMode: 'FLUID' is not one of STATIC, OVERLAP, DYNAMIC"},
            {"IONodesPerMP=4\nBlrtsImage=/i", "/c/bluegene.conf:2: BlrtsImage is for BlueGene/L and /P"},
            {"MloaderImage=/i Numpsets=4\nMPs=0000 Type=SMALL 128CNBlocks=3",
             "/c/bluegene.conf:2: the small blocks add up to 384"},
            {"MloaderImage=/i Numpsets=4 DenyPassthrough=Z\nMPs=[0000x0001]",
             "/c/bluegene.conf:2: the block passes through bgq0002 in Z"},
            {"DenyPassthrough=Q", "/c/bluegene.conf:1: DenyPassthrough: 'Q' is not A, X, Y, Z or ALL"},
            {"DefaultConnType=ring", "/c/bluegene.conf:1: DefaultConnType: 'ring' is neither TORUS nor MESH"},
            {"Colour=blue", "/c/bluegene.conf:1: Colour: bluegene.conf has no such key"},
        });
    }
    void namesFaultsInBlueGeneConf()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(errorOf(load(torusConf("bgq[0000x0003]"), input)).substr(0, expected.size()), expected);
    }

    void readsTraces_data()
    {
        addRows({{"", ""},
                 {"\n", "\r\n"},
                 {"\n", "\n\n  "},
                 {" ", "\t "},
                 {" 50 ", " 50.25 "},
                 {" 60 ", " 6e1 "},
                 {"; MaxProcs: 8", "\xEF\xBB\xBF;maxprocs: 8 (two racks)"},
                 {"-1\n", "-1 ; remark\n"}});
    }
    void readsTraces()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto text = QByteArray(cleanTrace).replace(input.c_str(), expected.c_str()).toStdString();
        QCOMPARE(describe(must(parseSwf(must(decodeToUtf8(text)), "t.swf"))), cleanTraceRead);
    }

    void namesFaultsInTraces_data()
    {
        const std::string clean = cleanTrace;
        addRows({
            {"; MaxProcs: 8\n", "t.swf: the trace has no jobs"},
            {"; MaxProcs: lots\n", "t.swf:1: MaxProcs is 'lots'"},
            {clean + "3 20 0 x", "t.swf:5: field 4 is 'x', not a number"},
            {clean + "3 20 0 nan", "t.swf:5: field 4 is 'nan', not a number"},
            {clean + "3 20 0 5 1 -1 -1 1 6", "t.swf:5: the row has 9 fields where 18 are expected"},
            {"1,0,0,5,1", "t.swf:1: field 1 is '1,0,0,5,1', not a number"},
            {"1 0 0 99999999999 1 -1 -1 1 6", "t.swf:1: field 4 is 99999999999 seconds"},
            {std::string("1\0", 2), "t.swf: not a text file"},
        });
    }
    void namesFaultsInTraces()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(errorOf(parseSwf(input, "t.swf")).substr(0, expected.size()), expected);
    }

    void readsGzipOnlyWhenItIsWhole()
    {
        const Scratch scratch;
        const auto path = scratch.path("t.swf.gz");
        auto* file = gzopen(path.c_str(), "wb");
        QVERIFY(gzputs(file, cleanTrace) > 0);
        QCOMPARE(gzclose(file), Z_OK);
        QCOMPARE(describe(must(readSwf(path))), cleanTraceRead);

        auto bytes = bytesOf(path);
        for (std::size_t size = 2; size < bytes.size(); ++size) {
            writeBytes(path, bytes.substr(0, size));
            QCOMPARE(errorOf(readSwf(path)), "cannot read " + path + ": its gzip data is cut short");
        }
        ++bytes[bytes.size() - 6];
        writeBytes(path, bytes);
        QCOMPARE(errorOf(readSwf(path)), "cannot read " + path + ": its gzip data is damaged");
    }
};

TOROID_TEST(InputsTest)

} // namespace toroid::testing::inputs_test

#include "tst_inputs.moc"
