// SPDX-License-Identifier: GPL-3.0-only
#include "config/check.h"
#include "config/slurm_conf.h"
#include "support/qt_test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <filesystem>

namespace toroid::testing::check_test {

namespace {

constexpr const char* validConf = "GresTypes=gpu\nNodeName=n[1-4] CoresPerSocket=4 ThreadsPerCore=2 Gres=gpu:2\n"
                                  "PartitionName=main Nodes=ALL Default=YES DefaultTime=10\n";

/// Checks a valid slurm.conf with these lines added from line 4 on. After a line `@name`, they go to that file. If they
/// set GresTypes, the first line is left empty.
std::string report(const std::string& additions)
{
    std::vector<ConfigFile> files{{"slurm.conf", validConf}};
    if (additions.find("GresTypes=") != std::string::npos)
        files.front().text.erase(0, files.front().text.find('\n'));
    for (const auto line : splitLines(additions)) {
        if (line.starts_with('@'))
            files.push_back({std::string(line.substr(1)), ""});
        else
            files.back().text += std::string(line) + '\n';
    }
    files.front().text = withSimplePlugins(files.front().text);
    Words lines;
    for (const auto& finding : checkConfig(files)) {
        constexpr std::string_view marks = "EWNAH";
        lines.push_back(fmt::format("{} {}", marks[static_cast<std::size_t>(finding.severity)], finding.text()));
    }
    return joined(lines, "\n");
}

std::string inAccounts(const std::string& lines)
{
    return "AccountingStorageEnforce=limits\n@toroid.conf\nAccounts=a\n@a\n" + lines;
}

std::string inTopology(const std::string& lines)
{
    return "TopologyPlugin=topology/tree\n@topology.conf\nSwitchName=leaf Nodes=n[1-4]\n" + lines;
}

struct Outcome {
    int status = 0;
    std::string output;
    std::string messages;
};

Outcome toroidctl(const Scratch& scratch, const QString& arguments)
{
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(scratch.folder()));
    process.start(qEnvironmentVariable("TOROID_BIN") + "/toroidctl", QProcess::splitCommand(arguments));
    if (!process.waitForFinished() || process.exitStatus() != QProcess::NormalExit)
        throw std::runtime_error(process.errorString().toStdString());
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace

/// Tests the findings of `toroidctl check`.
class CheckTest : public QObject {
    Q_OBJECT

    /// Each row must give exactly one finding, which begins with the expected text.
    static void compareOneFinding()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto found = report(input);
        QVERIFY2(found.starts_with(expected) && found.find('\n') == std::string::npos, found.c_str());
    }

private slots:
    void aValidConfigurationHasNoFindings() { QCOMPARE(report(""), ""); }

    void classifiesUnreadKeys_data()
    {
        addRows({
            {"mailprog=/none", "H slurm.conf:4: MailProg has no effect"},
            {"SchedulerParameters=max_rpc_cnt=9", "H slurm.conf:4: SchedulerParameters=max_rpc_cnt has no effect"},
            {"NodeName=m Port=5\nNodeName=o Port=6", "H slurm.conf:4: Port has no effect"},
            {"FastSchedule=1", "W slurm.conf:4: FastSchedule is obsolete"},
            {"SelectTpye=x",
             "W slurm.conf:4: SelectTpye is unknown in slurm.conf, and ignored; did you mean SelectType?"},
            {"Colour=blue", "W slurm.conf:4: Colour is unknown in slurm.conf, and ignored; check its spelling"},
            {"MaxTime=5",
             "W slurm.conf:4: MaxTime is unknown in slurm.conf, and ignored; it belongs in a PartitionName"},
            {"MaxSubmitJobs=5",
             "W slurm.conf:4: MaxSubmitJobs is unknown in slurm.conf, and ignored; it belongs in an accounts"},
            {"NodeName=m RealMem0ry=5",
             "W slurm.conf:4: RealMem0ry is unknown in a NodeName line, and ignored; did you"},
            {"SchedulerParameters=bf_windw=5",
             "W slurm.conf:4: bf_windw is unknown in SchedulerParameters, and ignored; did you mean bf_window?"},
            {"SelectType=select/const_res",
             "W slurm.conf:4: select/const_res is unknown, so select/linear is used; did you mean select/cons_res?"},
            {"SchedulerType=sched/wiki", "W slurm.conf:4: sched/wiki is not modelled, so sched/backfill is used"},
            {"@toroid.conf\nBlockBootTime=60", "H toroid.conf:1: BlockBootTime has no effect"},
            {"@cgroup.conf\nConstrainDevices=yes", "H cgroup.conf:1: ConstrainDevices has no effect"},
        });
    }
    void classifiesUnreadKeys() { compareOneFinding(); }

    void namesFaults_data()
    {
        addRows({
            {"PartitionName=p Nodes=n[1-5]", "E slurm.conf:4: partition p: there is no node n5; define it"},
            {"NodeSet=fast Nodes=n1\nPartitionName=p Nodes=fsat",
             "E slurm.conf:5: partition p: there is no node or node set fsat; did you mean fast?"},
            {"PartitionName=p OverSubscribe=NO:2", "E slurm.conf:4: OverSubscribe: only YES and FORCE"},
            {"PartitionName=p TRESBillingWeights=cpus=1",
             "E slurm.conf:4: TRESBillingWeights: 'cpus' is not a trackable"},
            {"PriorityWeightTRES=cpu=nan", "E slurm.conf:4: PriorityWeightTRES: 'nan' is not a weight"},
            {"DefMemPerCPU=2G", "E slurm.conf:4: DefMemPerCPU: '2G' is not a whole number"},
            {"MaxArraySize=5000000\nMaxJobCount=99999999", "E slurm.conf:4: MaxArraySize: 5000000 is above the limit"},
            {"PriorityCalcPeriod=UNLIMITED", "E slurm.conf:4: PriorityCalcPeriod: 'UNLIMITED' is not a period"},
            {"PriorityCalcPeriod=0", "E slurm.conf:4: PriorityCalcPeriod: '0' is not a period"},
            {"Licenses=a:lots", "E slurm.conf:4: Licenses: 'lots' is not"},
            {"NodeName=m Gres=fpga:1", "W slurm.conf:4: Gres: fpga is not in GresTypes"},
            {"NodeName=m Sockets=2 CPUs=5",
             "W slurm.conf:4: CPUs=5 counts neither the sockets, the cores nor the threads, so 2"},
            {"PartitionName=p AllowQos=long", "W slurm.conf:4: partition p takes only jobs with --qos=long"},
            {"PreemptMode=CANCEL", "W slurm.conf:4: nothing is preempted without a PreemptType"},
            {"SelectTypeParameters=CR_Core", "W slurm.conf:4: jobs get whole nodes"},
            {"AccountingStorageEnforce=limits", "W slurm.conf:4: no accounts are known, so none are enforced"},
            {"@cgroup.conf\nConstrainCores=maybe", "E cgroup.conf:1: ConstrainCores: 'maybe' is neither"},
            {"@cgroup.conf\nMaxRAMPercent=95%", "E cgroup.conf:1: MaxRAMPercent: '95%' is not a number"},
            {"@gres.conf\nCount=2", "E gres.conf:1: the line has no Name"},
            {"@gres.conf\nName=gpu File=/dev/a[0-1] Count=3",
             "E gres.conf:1: Count is 3, but the number of files is 2"},
            {"@gres.conf\nName=gpu File=/dev/a0",
             "W gres.conf:1: n[1-4] will be invalid: gres/gpu count reported lower"},
            {"@toroid.conf\nNodeName=n9 CPUs=1", "E toroid.conf:1: there is no node n9"},
            {"@toroid.conf\nAccounts=gone", "E toroid.conf:1: cannot read gone"},
            {inTopology("SwitchName=top Switches=laef"),
             "E topology.conf:2: there is no switch laef; did you mean leaf?"},
            {inTopology("SwitchName=up Switches=a\nSwitchName=a Switches=b,leaf\nSwitchName=b Switches=a"),
             "E topology.conf:3: switch a is below itself"},
            {inTopology("SwitchName=leaf Nodes=n1"), "E topology.conf:2: switch leaf is already defined"},
            {inTopology("SwitchName=odd"), "E topology.conf:2: switch odd needs either Nodes or Switches"},
            {inTopology("SwitchName=b Nodes=n[4-6]"), "W topology.conf:2: slurm.conf doesn't define n[5-6]"},
            {inAccounts("Account - physics\nParent - phisics\nUser - ann"),
             "E a:2: there is no account phisics so far; did you mean physics?"},
            {inAccounts("Acount - x"), "E a:1: there is no title 'Acount'; did you mean Account?"},
            {inAccounts("Account - x\nAccount - X"), "E a:2: account X is already defined"},
            {inAccounts("Account - 'x:Fairshare=1"), "E a:1: a quote is never closed"},
            {inAccounts("User - ann:MaxJobs=few"), "E a:1: MaxJobs: 'few' is not"},
            {inAccounts("QOS - high:Preempt=nromal"), "E a:1: Preempt: there is no QOS nromal; did you mean normal?"},
            {inAccounts("User - ann:QOS=long"), "W a:1: QOS long is not defined"},
            {inAccounts("User - ann:DefaultWCKey=a"), "H a:1: DefaultWCKey has no effect"},
            {"PartitionName=p AllowAccounts=rot\n" + inAccounts("Account - lab"),
             "W slurm.conf:4: AllowAccounts: the accounts file has no rot; did you mean root?"},
        });
    }
    void namesFaults() { compareOneFinding(); }

    void namesFaultsInModes_data()
    {
        const std::string knl = "NodeFeaturesPlugins=knl_generic RebootProgram=/r GresTypes=gpu,hbm\n";
        const std::string helpers = "NodeFeaturesPlugins=helpers\n@helpers.conf\n";
        addRows({
            {knl + "@knl_generic.conf\nDefaultNUMA=quadd",
             "E knl_generic.conf:1: DefaultNUMA: 'quadd' is no NUMA mode; did you mean quad?"},
            {knl + "@knl_generic.conf\nDefaultMCDRAM=flat\nAllowMCDRAM=cache",
             "E knl_generic.conf:1: DefaultMCDRAM: AllowMCDRAM rules out flat"},
            {knl + "@knl_generic.conf\nCapmcPath=/none", "H knl_generic.conf:1: CapmcPath has no effect"},
            {knl + "@knl_generic.conf\nSystemType=HP",
             "E knl_generic.conf:1: SystemType: 'HP' is not one of Intel, Dell"},
            {knl + "SuspendTime=60", "E slurm.conf:5: knl_generic can't be used with SuspendTime"},
            {"SuspendTime=60", "W slurm.conf:4: no node is powered down; set SuspendProgram and ResumeProgram too"},
            {"NodeFeaturesPlugins=knl_cray,knl_generic RebootProgram=/r GresTypes=gpu,hbm",
             "E slurm.conf:4: knl_generic and knl_cray can't both"},
            {"NodeFeaturesPlugins=knl_crey",
             "W slurm.conf:4: knl_crey is unknown, and ignored; did you mean knl_cray?"},
            {knl + "@toroid.conf\nInitialFeatures=flat,cache",
             "E toroid.conf:1: InitialFeatures: a node can't be in all of"},
            {knl + "@toroid.conf\nNodeName=n1 InitialFeatures=auto",
             "E toroid.conf:1: InitialFeatures: auto is not available"},
            {knl + "@toroid.conf\nBootFailureRate=101", "E toroid.conf:1: BootFailureRate: '101' is not a percentage"},
            {"@toroid.conf\nNodeName= FailsToBoot=YES", "E toroid.conf:1: NodeName= names no node"},
            {"@toroid.conf\nInitialFeatures=flat",
             "E toroid.conf:1: InitialFeatures: 'flat' is no mode; modes need NodeFeaturesPlugins"},
            {knl + "ResumeTimeout=60\n@toroid.conf\nNodeRebootTime=2m", "W toroid.conf:1: every boot will fail"},
            {helpers + "Feature=a,b", "E helpers.conf:1: Feature needs names and a Helper"},
            {helpers + "Feature=a Helper=/h\nMutuallyExclusive=a,b",
             "E helpers.conf:2: MutuallyExclusive: no line has Feature=b"},
            {"@toroid.conf\nNodeName=n1 Topology=n.xml\n@n.xml\n<topology>\n<object",
             "E toroid.conf:1: Topology: n.xml:"},
            {"Layouts=power/default", "E slurm.conf:4: Layouts: there is no layouts.d/power.conf"},
            {"Layouts=../x", "E slurm.conf:4: Layouts: '../x' is not a name"},
            {"PowerParameters=cap_watts=5k", "W slurm.conf:4: cap_watts has no effect"},
            {"Layouts=power\nPowerParameters=cap_watts=900\n@layouts.d/power.conf\nRoot=n1\nEntity=n1 MaxWatts=200",
             "W slurm.conf:5: the cap doesn't count n[2-4]"},
            {"Layouts=power\nPowerParameters=cap_watts=300\n@layouts.d/power.conf\nRoot=a\nEntity=a "
             "Enclosed=n[1-4]\nEntity=n[1-4] IdleWatts=100 MaxWatts=200",
             "W slurm.conf:5: no job can start"},
            {"Layouts=x\n@layouts.d/x.conf\nRoot=a\nEntity=a X=summ(Y)",
             "E layouts.d/x.conf:2: X: no formula: 'summ' is not one of"},
            {"Layouts=x\n@layouts.d/x.conf\nRoot=a\nEntity=a\nEntity=b",
             "W layouts.d/x.conf:3: the root doesn't reach b"},
        });
    }
    void namesFaultsInModes() { compareOneFinding(); }

    void advises_data()
    {
        addRows({
            {"PartitionName=p MaxTime=8-0",
             "A slurm.conf: bf_window (1440 minutes) is shorter than the MaxTime of partition p (8-00:00:00), so large "
             "jobs can starve; set bf_window=11520,bf_resolution=480"},
            {"SchedulerParameters=bf_window=11520", "A slurm.conf:4: bf_window holds 11520 slices of bf_resolution, "
                                                    "which makes backfill slow; set bf_resolution=480"},
            {"SchedulerParameters=max-switch-wait=60", "A slurm.conf:4: Toroid takes max-switch-wait, but Slurm"},
            {"MaxArraySize=9000", "A slurm.conf:4: MaxJobCount (10000) is not much larger than MaxArraySize (9000)"},
            {"PartitionName=p Nodes=n1", "A slurm.conf:4: partition p has no DefaultTime"},
            {"SelectType=select/cons_tres", "A slurm.conf:4: a job that doesn't ask for memory takes all"},
            {"MinJobAge=1\nMinJobAge=2", "A slurm.conf:5: MinJobAge replaces the value given at slurm.conf:4"},
            {"@topology.conf", "A topology.conf: this file is not in use"},
            {"@toroid.conf\nAccounts=a\n@a\nAccount - lab",
             "A slurm.conf: accounts, QOS and their limits are known but not enforced"},
        });
    }
    void advises() { compareOneFinding(); }

    void reviewsKnlSettings_data()
    {
        const std::string generic = "NodeFeaturesPlugins=knl_generic RebootProgram=/r GresTypes=gpu,hbm\n";
        const std::string cray = "NodeFeaturesPlugins=knl_cray GresTypes=gpu,hbm\n";
        const std::string cores68 = "NodeName=k[1-2] CoresPerSocket=68 ThreadsPerCore=4\n";
        addRows({
            {"NodeFeaturesPlugins=knl_generic RebootProgram=/r", "A slurm.conf:1: Slurm allocates high-bandwidth"},
            {"NodeFeaturesPlugins=knl_generic GresTypes=gpu,hbm", "A slurm.conf:4: knl_generic can't reboot"},
            {cray, "A slurm.conf:4: knl_cray boots nodes through power saving; set ResumeProgram"},
            {cray + "NodeName=k Features=knl,flat,quad",
             "A slurm.conf:5: knl_cray gets the modes from capmc; take flat,quad"},
            {cray + "NodeName=k Gres=gpu:1,hbm:16G", "A slurm.conf:5: knl_cray gets the amount of HBM"},
            {cray + "@gres.conf\nName=gpu Count=2\nName=hbm Count=16G",
             "A gres.conf:2: knl_cray gets the amount of HBM"},
            {generic + "@knl_generic.conf\nSystemType=Dell",
             "A knl_generic.conf:1: Dell's syscfg may need more than 1000 ms"},
            {generic + "@knl_generic.conf\nSystemType=Dell\nSyscfgTimeout=2000", "A knl_generic.conf:2: Dell's syscfg"},
            {generic + cores68, "W slurm.conf:5: k[1-2] will go DOWN in snc4"},
            {generic + "NodeName=k CPUs=272", "W slurm.conf:5: k will go DOWN in snc4"},
            {generic + cores68 + "SlurmdParameters=config_overrides", ""},
            {generic + cores68 + "@knl_generic.conf\nAllowNUMA=a2a,snc2", ""},
            {generic + "NodeName=k Sockets=4 CoresPerSocket=16 ThreadsPerCore=4 Features=flat Gres=hbm:16G", ""},
            {generic + "@knl_generic.conf\nSystemType=Dell\nSyscfgTimeout=10000", ""},
        });
    }
    void reviewsKnlSettings()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        if (expected.empty())
            QCOMPARE(report(input), "");
        else
            VERIFY_CONTAINS(report(input), expected);
    }

    void findingsHaveAKindAndAKey()
    {
        using enum Finding::Kind;
        for (const auto& [line, kind, key] :
             {std::tuple("Colour=blue", UnknownKey, "Colour"),
              {"SelectTpye=x", MisspelledKey, "SelectTpye"},
              {"FastSchedule=1", ObsoleteKey, "FastSchedule"},
              {"SchedulerType=sched/wiki", UnsupportedPlugin, ""},
              {"SchedulerParameters=BF_CONTINUE", Other, "SchedulerParameters=bf_continue"}}) {
            const auto findings =
                checkConfig(std::vector<ConfigFile>{{"slurm.conf", withSimplePlugins(std::string(validConf) + line)}});
            QCOMPARE(findings.size(), 1U);
            QVERIFY2(findings.front().kind == kind && findings.front().key == key, line);
        }
    }

    void backfillAdviceNeedsBackfill()
    {
        QCOMPARE(report("PartitionName=p Nodes=n1 MaxTime=8-0\nSchedulerType=sched/builtin"), "");
    }

    void recognisesThreadNumbers()
    {
        VERIFY_CONTAINS(report("@gres.conf\nName=gpu File=/dev/a[0-1] Cores=0-7"),
                        "W gres.conf:1: Cores=0-7 goes beyond the cores of n1: these look like thread numbers");
        QCOMPARE(report("@gres.conf\nName=gpu File=/dev/a[0-1] Cores=0-3"), "");
    }

    void reportsAllAtOnceAndCreatesNothing()
    {
        const Scratch scratch;
        scratch.write("slurm.conf",
                      withSimplePlugins(std::string(validConf)
                                        + "PartitionName=p MaxTime=x Nodes=n5\nMinJobAg=\xFF\nMailProg=e"));
        scratch.write("cgroup.conf", "CgroupPlugin=cgroup/v3");
        const auto before = scratch.fingerprint();
        const auto plain = toroidctl(scratch, "--conf . --db c.toroid check");
        QCOMPARE(plain.status, 1);
        VERIFY_CONTAINS(plain.messages, "check: error: ");
        VERIFY_CONTAINS(plain.output, "3 errors, 1 warning, 0 pieces of advice, 0 settings not modelled, and 1 more "
                                      "that changes no schedule (--all lists it)\n");

        const auto json = toroidctl(scratch, "--conf . check --json");
        QCOMPARE(json.status, 1);
        const auto parsed = QJsonDocument::fromJson(json.output.c_str());
        QCOMPARE(parsed["errors"].toInt(), 3);
        QCOMPARE(parsed["findings"].toArray().size(), 5);
        QCOMPARE(parsed["findings"][2]["line"].toInt(), 5);
        QCOMPARE(parsed["findings"][2]["severity"].toString(), "warning");
        QCOMPARE(parsed["findings"][2]["suggestion"].toString(), "did you mean MinJobAge?");
        QCOMPARE(scratch.fingerprint(), before);
    }

    void checksWhatAFileHolds()
    {
        const Scratch scratch;
        scratch.write("slurm.conf", std::string(validConf) + "FastSchedule=1");
        scratch.write("gres.conf", "Name=gpu Count=1");
        QCOMPARE(toroidctl(scratch, "--db c.toroid check").status, 1);
        QCOMPARE(toroidctl(scratch, "--conf . --db c.toroid sinfo").status, 0);
        scratch.write("gres.conf", "nonsense");
        const auto outcome = toroidctl(scratch, "--db c.toroid check");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.output, "0 errors, 2 warnings");

        for (const std::string name : {"local", "slurm"}) {
            scratch.write(name,
                          bytesOf(environment("TOROID_SOURCE") + "/tests/history/data/format-2/" + name + ".toroid"));
            VERIFY_CONTAINS(toroidctl(scratch, QString::fromStdString("--db " + name + " check")).output, "0 errors");
        }
    }

    void loadsRealSites()
    {
        const auto traces = environment("TOROID_TRACES");
        const auto sites = std::filesystem::path(traces) / ".." / "sites";
        if (traces.empty() || !std::filesystem::exists(sites))
            QSKIP("there is no folder of sites beside $TOROID_TRACES");
        int loaded = 0;
        for (const auto& site : std::filesystem::directory_iterator(sites)) {
            if (!std::filesystem::exists(site.path() / "slurm.conf"))
                continue;
            const auto config = loadConfig(site.path().string());
            // This site's partitions name node sets that it never defines.
            if (site.path().filename() == "hotep-2023")
                VERIFY_CONTAINS(errorOf(config), "partition standard: there is no node Compute");
            else
                QVERIFY2(config.has_value(), errorOf(config).c_str());
            loaded += config ? 1 : 0;
        }
        QVERIFY(loaded > 0);
    }
};

TOROID_TEST(CheckTest)

} // namespace toroid::testing::check_test

#include "tst_check.moc"
