// SPDX-License-Identifier: GPL-3.0-only
#include "config/setting_values.h"
#include "config/slurm_conf.h"
#include "scheduler/plan/demand.h"
#include "support/qt_test.h"

namespace toroid::testing::settings_test {

namespace {

constexpr const char* gpuNodes =
    "GresTypes=gpu,scratch\nNodeName=n[1-4] CPUs=8 RealMemory=1000 Gres=gpu:a100:2,scratch:9\n"
    "PartitionName=main Nodes=ALL\n";

ClusterConfig configWith(const std::string& lines, std::vector<ConfigFile> others = {})
{
    others.insert(others.begin(), {"slurm.conf", gpuNodes + lines});
    return *must(loadConfig(others)).config;
}

std::string invalidNodes(const ClusterConfig& config)
{
    Words lines;
    for (const auto& [nodes, status] : config.initialStatuses) {
        if (status.invalid && status.drain)
            lines.push_back(config.nodes.format(nodes) + ": " + status.reason);
    }
    return joined(lines, "\n");
}

constexpr const char* dump =
    "# A remark\n"
    "QOS - 'high':Priority=50:Preempt='low':PreemptMode=requeue:MaxJobsPerUser=2:"
    "Flags='DenyOnLimit':UsageFactor=2.000000:MaxTRESPerUser=gres/gpu:a100=4\n"
    "QOS - 'low':MaxWallDurationPerJob=1-12:00:00\n"
    "Cluster - 'tiny':Fairshare=1:QOS='low,normal':MaxSubmitJobs=20\n"
    "Parent - 'root'\n"
    "Account - 'Physics':Description='Ann's lab: #1':Fairshare=30:QOS='+high':DefaultQOS='low':"
    "GrpTRES=cpu=64,mem=2G:MaxTRESPerJob=node=2,cpu=8:MaxJobs=3\n"
    "User - 'ann':DefaultAccount='physics'\n"
    "Parent - physics\n"
    "User - 'ann':Partition='main':MaxJobs=9\n"
    "User - 'ann':Fairshare=2147483647:QOS-=normal:MaxJobs=-1:MaxTRESPerJob=cpu=-1\n"
    "User - bob-2:Fairshare=5:MaxWallDurationPerJob=90\n";

} // namespace

/// Tests how the settings for shared nodes, priority and accounts are parsed.
class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void readsGres_data()
    {
        addRows({
            {"gpu:a100:4(S:0,2),mps:100", "gpu:a100=4,mps=100"},
            {"gpu", "gpu=1"},
            {"gpu:2080ti,gpu:1080:2,gpu:1080:1", "gpu:1080=3,gpu:2080ti=1"},
            {"bandwidth:lustre:no_consume:4K", "bandwidth:lustre=4096"},
            {"gpu:0", ""},
            {"gpu:-1", "'-1' is not a count such as 4 or 16K, of 4P at most"},
            {"gpu:99999P", "'99999P' is not a count such as 4 or 16K, of 4P at most"},
            {"gpu:4(S:0", "a bracket is never closed"},
            {":4", "':4' is not name[:type][:count]; write it as in gpu:a100:4"},
        });
    }
    void readsGres()
    {
        QFETCH(const std::string, input);
        const auto gres = parseNodeGres(input);
        QTEST(gres ? formatTres(*gres) : gres.error().message(), "expected");
    }

    void readsSelection()
    {
        const auto config =
            configWith("SelectType=select/cons_res\nSelectTypeParameters=CR_Socket_Memory,CR_LLN\n"
                       "DefMemPerNode=100\nDefMemPerCPU=5\nMaxMemPerCPU=200\nLicenses=matlab:2,ansys\n");
        QVERIFY(config.select.plugin == SelectConfig::Plugin::ConsRes);
        QVERIFY(config.select.unit == SelectConfig::Unit::Socket);
        QVERIFY(config.select.tracksMemory && config.select.leastLoadedFirst);
        QCOMPARE(config.select.defaultMemory.megabytes, 100);
        QVERIFY(!config.select.defaultMemory.perCpu && config.select.maxMemory.perCpu);
        QCOMPARE(formatTres(config.licences), "ansys=1,matlab=2");
        QVERIFY(configWith("SelectType=select/cons_tres").select.tracksMemory);
        QVERIFY(!configWith("SelectType=select/cons_tres\nSelectTypeParameters=CR_Core").select.tracksMemory);
    }

    void readsPolicy()
    {
        const auto config = configWith(
            "PriorityType=priority/multifactor\nPriorityDecayHalfLife=0\nPriorityMaxAge=2-0\nPriorityFlags=MAX_TRES\n"
            "PreemptType=preempt/qos\nPreemptMode=suspend,gang\nEnforcePartLimits=ANY\nSchedulerType=sched/hold\n"
            "DependencyParameters=kill_invalid_depend\nSchedulerParameters=sched_min_interval=2000000\n"
            "overtimelimit=5\nFrontendName=fe[1-2]\n");
        QVERIFY(config.priority.multifactor && config.priority.billsLargestTres);
        QCOMPARE(config.priority.decayHalfLife.count(), 0);
        QCOMPARE(config.priority.maxAge.count(), 172'800);
        QVERIFY(config.preemptType == PreemptType::Qos && config.preemptMode == PreemptMode::Suspend);
        QVERIFY(config.enforcePartitionLimits && config.anyPartitionSuffices);
        QVERIFY(config.scheduler.holdsNewJobs && config.scheduler.killsInvalidDependencies);
        QCOMPARE(config.scheduler.minIntervalMicroseconds, 2'000'000);
        QCOMPARE(config.overTimeLimit.count(), 300);
        QCOMPARE(joined(config.frontEnds, " "), "fe1 fe2");
        QCOMPARE(std::ranges::count(config.values, "OverTimeLimit", &ConfigValue::key), 1);
    }

    void readsUnlimitedPeriodsAsSlurmDoes()
    {
        // The last is what Slurm shows for the others, and so what a recording has.
        for (const char* value : {"UNLIMITED", "-1", "49710-06:27:16"}) {
            const auto config = configWith(fmt::format("PriorityMaxAge={0}\nPriorityDecayHalfLife={0}\n", value));
            QCOMPARE(config.priority.maxAge.count(), 4'294'967'236);
            QCOMPARE(config.priority.decayHalfLife.count(), 0);
        }
        QCOMPARE(configWith("PriorityMaxAge=0").priority.maxAge.count(), 1);
    }

    void readsCountsInSuspendExcNodes_data()
    {
        addRows({
            {"n1,n3", "n[1,3]"},
            {"n[1-4]:2", "n[1-2]"},
            {"n[1-2]:1,n[3-4]:1", "n[1,3]"},
            {"n[1,2]:1,n3,n4", "n[1,3-4]"},
            {"n1,n[3-4]:2", "n[1,3]"},
        });
    }
    void readsCountsInSuspendExcNodes()
    {
        QFETCH(const std::string, input);
        const auto config = configWith("NodeFeaturesPlugins=knl_cray\nSuspendExcNodes=" + input);
        QTEST(config.nodes.format(config.modes.neverSuspended), "expected");
    }

    void readsPartitions()
    {
        const auto config =
            configWith("PartitionName=DEFAULT AllowQos=High,low Priority=7\n"
                       "PartitionName=p Shared=FORCE:2 TRESBillingWeights=\"CPU=1.5,Mem=.25G,GRES/gpu=2\"\n");
        const auto& partition = config.partitions.at(1);
        QCOMPARE(joined(partition.access.allowQos, " "), "high low");
        QVERIFY(partition.priorityTier == 7 && partition.priorityJobFactor == 7);
        QVERIFY(partition.overSubscribe.mode == OverSubscribe::Mode::Force && partition.overSubscribe.jobs == 2);
        QCOMPARE(partition.billingWeights.at(1).weight, 0.25 / 1024);
        QCOMPARE(partition.billingWeights.at(2).name, "gres/gpu");
    }

    void aTorusIsNeverShared()
    {
        const auto config = configOf(torusConf("bgq[0000x0001]")
                                     + "\nSelectTypeParameters=CR_Memory\nPartitionName=shared OverSubscribe=FORCE\n");
        QVERIFY(!config->select.sharesNodes() && !config->select.tracksMemory);
        QVERIFY(config->partitions.back().overSubscribe.mode == OverSubscribe::Mode::Force);
        QCOMPARE(nodeSharingRulesFor({}, config->partitions.back(), *config).oversubscription, 1);
    }

    void readsSwitchesInAnyOrder()
    {
        const ConfigFile topology{"topology.conf",
                                  "SwitchName=top Switches=mid,s2 LinkSpeed=9\nSwitchName=s1 Nodes=n[1-2]\n"
                                  "SwitchName=mid Switches=s1\nSwitchName=s2 Nodes=n[3-4]\n"};
        const auto config = configWith("TopologyPlugin=topology/tree", {topology});
        Words switches;
        for (const auto& each : config.switches)
            switches.push_back(fmt::format("{} {} {}", each.name, each.level, config.nodes.format(each.nodes)));
        QCOMPARE(joined(switches, ", "), "top 2 n[1-4], s1 0 n[1-2], mid 1 n[1-2], s2 0 n[3-4]");
        QVERIFY(configWith("", {topology}).switches.empty());
    }

    void gresConfSaysWhatRegisters_data()
    {
        addRows({
            {"Name=gpu Type=A100 File=/dev/a0\nName=gpu Type=a100 File=/dev/a1", ""},
            {"Name=gpu Count=3", ""},
            {"AutoDetect=nvml", ""},
            {"AutoDetect=nvml\nNodeName=n2 AutoDetect=off",
             "n2: gres/gpu count reported lower than configured (0 < 2)"},
            {"NodeName=n[1-3] Name=gpu File=/dev/a[0-1]", "n4: gres/gpu count reported lower than configured (0 < 2)"},
            {"Name=gpu Type=v100 Count=2", "n[1-4]: gres/gpu count reported lower than configured (0 < 2)"},
            {"Name=gpu Count=2\nNodeName=n1 Name=scratch Count=8",
             "n1: gres/scratch count reported lower than configured (8 < 9)"},
        });
    }
    void gresConfSaysWhatRegisters()
    {
        QFETCH(const std::string, input);
        QTEST(invalidNodes(configWith("", {{"gres.conf", input}})), "expected");
    }

    void toroidConfSaysWhatRegisters()
    {
        const ConfigFile hardware{"toroid.conf", "NodeName=n1 RealMemory=950\nNodeName=n2 CPUs=4 RealMemory=2000\n"
                                                 "NodeName=n3 Gres=scratch:9\nGroupName=staff Members=ann,bob\n"};
        const auto config = configWith("", {hardware});
        QCOMPARE(invalidNodes(config), "n1: Low RealMemory (reported:950 < 100.00% of configured:1000)\n"
                                       "n2: Low socket*core*thread count, Low CPUs\n"
                                       "n3: gres/gpu count reported lower than configured (0 < 2)");
        QCOMPARE(joined(config.groups.at(0).members, " "), "ann bob");
        QCOMPARE(invalidNodes(configWith("SlurmdParameters=config_overrides", {hardware})), "");
        QCOMPARE(invalidNodes(configWith("SlurmctldParameters=node_reg_mem_percent=95\nDownNodes=n[2-3] State=FUTURE",
                                         {hardware})),
                 "");
    }

    void readsAccounts()
    {
        const auto accounting =
            configWith("AccountingStorageEnforce=limits", {{"toroid.conf", "Accounts=dump"}, {"dump", dump}})
                .accounting;
        QVERIFY(accounting.enforceAssociations && accounting.enforceLimits && !accounting.enforceQos);
        Words rows;
        for (const auto& each : accounting.associations) {
            const auto& limits = each.limits;
            rows.push_back(fmt::format("{}|{}|{}{}|{}|{}|{}|{}|{}|{}|{}|{}", each.parent, each.account, each.user,
                                       each.isDefaultAccount ? "*" : "", each.shares.value_or(-1),
                                       joined(each.qos, ","), each.defaultQos, limits.perUser.runningJobs.value_or(-1),
                                       limits.perUser.submittedJobs.value_or(-1), formatTres(limits.tresPerJob),
                                       formatTres(limits.group.tres), limits.wallPerJob.value_or(Seconds()).count()));
        }
        QCOMPARE(joined(rows, "\n"), "|root||1|low,normal||-1|20|||0\n"
                                     "root|physics||30|high,low,normal|low|3|20|cpu=8,node=2|cpu=64,mem=2G|0\n"
                                     "|root|ann|1|low,normal||-1|20|||0\n"
                                     "|physics|ann*|1|high,low,normal|low|9|20|cpu=8,node=2||0\n"
                                     "|physics|ann*|-1|high,low|low|-1|20|node=2||0\n"
                                     "|physics|bob-2*|5|high,low,normal|low|3|20|cpu=8,node=2||5400\n"
                                     "|root|root*|1|low,normal||-1|20|||0");

        QCOMPARE(accounting.qos.at(0).name, "normal");
        const auto& high = accounting.qos.at(1);
        QVERIFY(high.priority == 50 && high.denyOnLimit && high.preemptMode == PreemptMode::Requeue);
        QCOMPARE(high.usageFactor, 2.0);
        QCOMPARE(joined(high.preempts, ","), "low");
        QCOMPARE(formatTres(high.limits.perUser.tres), "gres/gpu:a100=4");
        QVERIFY(accounting.qos.at(2).limits.wallPerJob == std::chrono::hours(36));
    }

    void enforcesNothingWithoutAccounts()
    {
        const auto accounting = configWith("AccountingStorageEnforce=all").accounting;
        QVERIFY(!accounting.enforceAssociations && !accounting.enforceLimits && !accounting.enforceQos);
    }
};

TOROID_TEST(SettingsTest)

} // namespace toroid::testing::settings_test

#include "tst_settings.moc"
