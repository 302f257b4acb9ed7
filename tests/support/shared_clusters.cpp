// SPDX-License-Identifier: GPL-3.0-only
#include "random_commands.h"

namespace toroid::testing {
namespace {

constexpr const char* machine = R"(SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=1000
GresTypes=gpu
Licenses=matlab:4
NodeName=c[1-4] Sockets=2 CoresPerSocket=4 RealMemory=16384 Features=intel,ib
NodeName=t[1-2] Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=8192 Features=intel Weight=2
NodeName=g[1-2] Sockets=2 CoresPerSocket=4 RealMemory=32768 Features=amd Gres=gpu:a100:2,gpu:v100:1 Weight=3
PartitionName=main Nodes=ALL Default=YES
)";

constexpr const char* gres = R"(NodeName=g[1-2] Name=gpu Type=a100 File=/dev/nvidia[0-1]
NodeName=g[1-2] Name=gpu Type=v100 File=/dev/nvidia2
)";

constexpr const char* multifactor = R"(PriorityType=priority/multifactor
PriorityWeightAge=1000
PriorityWeightFairshare=2000
PriorityWeightJobSize=500
PriorityWeightQOS=3000
PriorityWeightTRES=CPU=100,GRES/gpu=300
PriorityMaxAge=60
PriorityDecayHalfLife=120
AccountingStorageTRES=gres/gpu
)";

constexpr const char* accounts = R"(QOS - 'normal':GrpTRES=cpu=48
QOS - 'urgent':Priority=10:Preempt='normal':MaxJobsPerUser=1
Cluster - 'cluster':QOS='normal,urgent':DefaultQOS='normal'
Parent - 'root'
Account - 'physics':Fairshare=3
Account - 'biology':Fairshare=1
Parent - 'physics'
User - 'alice':DefaultAccount='physics'
User - 'bob':DefaultAccount='physics'
Parent - 'biology'
User - 'carol':DefaultAccount='biology'
)";

NamedFiles cluster(const std::string& name, const std::string& settings)
{
    return {name, {{"/c/slurm.conf", machine + settings}, {"/c/gres.conf", gres}}};
}

} // namespace

std::vector<NamedFiles> sharedClusters()
{
    const std::string byPartition = "PreemptType=preempt/partition_prio\n"
                                    "PartitionName=urgent Nodes=c[3-4],g[1-2] PriorityTier=2\n";
    auto byQos =
        cluster("qos", std::string(multifactor)
                           + "PreemptType=preempt/qos\nPreemptMode=CANCEL\nAccountingStorageEnforce=limits,qos\n");
    byQos.files.push_back({"/c/toroid.conf", "Accounts=accounts.cfg\n"});
    byQos.files.push_back({"/c/accounts.cfg", accounts});
    return {
        cluster("shared", "PartitionName=willing Nodes=c[1-2],t1 OverSubscribe=YES:2\n"
                          "PartitionName=crowded Nodes=t[1-2],g1 OverSubscribe=FORCE:2\n"),
        cluster("requeue", byPartition + multifactor + "PreemptMode=REQUEUE\n"),
        cluster("suspend", byPartition + "PreemptMode=SUSPEND,GANG\n"),
        byQos,
    };
}

} // namespace toroid::testing
