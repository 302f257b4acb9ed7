// SPDX-License-Identifier: GPL-3.0-only
// SPDX-License-Identifier: GPL-3.0-only
// The forms that create, edit and remove a partition.
#include "gui/actions/command_form.h"

#include "commands/core/resource_text.h"
#include "gui/actions/choices.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// Lists a partition's fields. It leaves out those that would have no effect on this cluster.
class PartitionFields {
    using Field = CommandForm::Field;

public:
    PartitionFields(const Partition& partition, const ClusterState& state, bool isLive)
        : m_partition(partition)
        , m_state(state)
        , m_config(*state.config)
    {
        addGeneral();
        addAccess();
        addScheduling();
        addSharing();
        addJobResources(isLive);
    }

    std::vector<Field> fields;

private:
    void add(Field field)
    {
        field.section = m_section;
        fields.push_back(std::move(field));
    }

    void addYesOrNo(const char* key, const QString& label, bool value)
    {
        add({key, label, value ? "YES" : "NO", {"YES", "NO"}});
    }

    void addAllowed(const char* key, const QString& label, const Words& names, const QStringList& choices)
    {
        add(Field{key, label, toQString(joined(names, ",")), choices, CommandForm::tr("All")}.clearable("ALL"));
    }

    void addDenied(const char* key, const QString& label, const Words& names, const QStringList& choices)
    {
        add(Field{key, label, toQString(joined(names, ",")), choices}.clearable());
    }

    void addLimit(const char* key, const QString& label, int limit, int noLimit)
    {
        add(Field{key, label, limit < noLimit ? QString::number(limit) : "UNLIMITED", {"UNLIMITED"}}.clearable(
            "UNLIMITED"));
    }

    /// 0 leaves the amount to the cluster's setting.
    void addAmount(const QString& key, const QString& label, std::int64_t amount, const QString& hint)
    {
        add(Field{key, label, amount > 0 ? QString::number(amount) : QString(), {}, hint}.clearable("0"));
    }

    void addMemoryRule(const QString& prefix, const MemoryRule& rule, const QString& cpuLabel, const QString& nodeLabel)
    {
        const auto cpuKey = prefix + "MemPerCPU=";
        const auto nodeKey = prefix + "MemPerNode=";
        addAmount(cpuKey, cpuLabel, rule.perCpu ? rule.megabytes : 0, CommandForm::tr("Megabytes"));
        fields.back().rivalFieldKey = nodeKey;
        addAmount(nodeKey, nodeLabel, rule.perCpu ? 0 : rule.megabytes, CommandForm::tr("Megabytes"));
        fields.back().rivalFieldKey = cpuKey;
    }

    void addGeneral()
    {
        m_section = CommandForm::tr("General");
        add(Field{"Nodes=",
                  CommandForm::tr("Nodes"),
                  toQString(m_config.nodes.format(m_partition.nodes)),
                  {"ALL"},
                  CommandForm::tr("A host list, or ALL")}
                .clearable());
        add({"State=",
             CommandForm::tr("State"),
             QString::fromLatin1(keywordFor(partitionStates, m_partition.state)),
             {"UP", "DOWN", "DRAIN", "INACTIVE"}});
        addYesOrNo("Default=", CommandForm::tr("Default"), m_partition.isDefault);
        addYesOrNo("Hidden=", CommandForm::tr("Hidden"), m_partition.hidden);
        add({"MaxTime=", CommandForm::tr("Time limit"), toQString(formatPaddedDuration(m_partition.maxTime)),
             choices::timeLimits() << "UNLIMITED"});
        add({.key = "DefaultTime=",
             .label = CommandForm::tr("Default time"),
             .value = m_partition.defaultTime ? toQString(formatPaddedDuration(*m_partition.defaultTime)) : QString(),
             .choices = choices::timeLimits(),
             .hint = CommandForm::tr("The time limit"),
             .fallbackFieldKey = "MaxTime="});
        add(Field{"MinNodes=", CommandForm::tr("Smallest job"), QString::number(m_partition.minNodes)}.clearable("0"));
        addLimit("MaxNodes=", CommandForm::tr("Largest job"), m_partition.maxNodes, anyNodeCount);
    }

    void addAccess()
    {
        m_section = CommandForm::tr("Access");
        const auto& access = m_partition.access;
        const auto accounts = choices::accounts(m_state, {});
        addAllowed("AllowAccounts=", CommandForm::tr("For accounts"), access.allowAccounts, accounts);
        addDenied("DenyAccounts=", CommandForm::tr("Not accounts"), access.denyAccounts, accounts);
        if (const auto qos = choices::qos(m_state, {}); !qos.isEmpty()) {
            addAllowed("AllowQos=", CommandForm::tr("For QOS"), access.allowQos, qos);
            addDenied("DenyQos=", CommandForm::tr("Not QOS"), access.denyQos, qos);
            add(Field{"QOS=", CommandForm::tr("Limits of QOS"), toQString(m_partition.qos), qos}.clearable());
        }
        addAllowed("AllowGroups=", CommandForm::tr("For groups"), access.allowGroups, {});
        addYesOrNo("RootOnly=", CommandForm::tr("Only root submits"), m_partition.rootOnly);
        addYesOrNo("DisableRootJobs=", CommandForm::tr("Refuse root's jobs"),
                   m_partition.disableRootJobs.value_or(m_config.disableRootJobs));
    }

    void addScheduling()
    {
        m_section = CommandForm::tr("Scheduling");
        add({"PriorityTier=", CommandForm::tr("Priority tier"), QString::number(m_partition.priorityTier)});
        add({"PriorityJobFactor=", CommandForm::tr("Job factor"), QString::number(m_partition.priorityJobFactor)});
        const auto& weights = m_partition.billingWeightsText;
        add(Field{"TRESBillingWeights=",
                  CommandForm::tr("Billing weights"),
                  toQString(weights.empty() && !m_partition.billingWeights.empty()
                                ? formatWeights(m_partition.billingWeights)
                                : weights),
                  {},
                  CommandForm::tr("Each CPU counts 1")}
                .clearable());
        const auto overTime = m_partition.overTimeLimit.value_or(m_config.overTimeLimit);
        add(Field{"OverTimeLimit=",
                  CommandForm::tr("Minutes past the limit"),
                  overTime < unlimited ? QString::number(overTime / std::chrono::minutes(1)) : "UNLIMITED",
                  {"0", "5", "UNLIMITED"}}
                .clearable("0"));
        if (m_config.preemptType == PreemptType::Partition) {
            add({"PreemptMode=",
                 CommandForm::tr("When preempted"),
                 QString::fromLatin1(nameOf(m_partition.preemptMode.value_or(m_config.preemptMode))),
                 {"OFF", "CANCEL", "REQUEUE", "SUSPEND"}});
            addAmount("GraceTime=", CommandForm::tr("Grace time"), m_partition.graceTime.count(),
                      CommandForm::tr("Seconds"));
        }
    }

    void addSharing()
    {
        m_section = CommandForm::tr("Sharing");
        add({"OverSubscribe=",
             CommandForm::tr("Oversubscribe"),
             toQString(formatOverSubscribe(m_partition.overSubscribe)),
             {"NO", "EXCLUSIVE", "YES:2", "FORCE:2"}});
        if (m_config.select.sharesNodes()) {
            addYesOrNo("ExclusiveUser=", CommandForm::tr("One user per node"), m_partition.exclusiveUser);
            addYesOrNo("LLN=", CommandForm::tr("Least loaded first"), m_partition.leastLoadedFirst);
            addLimit("MaxCPUsPerNode=", CommandForm::tr("CPUs of each node"), m_partition.maxCpusPerNode, anyCpuCount);
            if (m_config.slurmVersion >= SlurmVersion{23, 2})
                addLimit("MaxCPUsPerSocket=", CommandForm::tr("CPUs of each socket"), m_partition.maxCpusPerSocket,
                         anyCpuCount);
        }
        if (std::ranges::any_of(m_config.topologies, &Topology::isStrict))
            addYesOrNo("ExclusiveTopo=", CommandForm::tr("One job per block"), m_partition.exclusiveTopology);
        if (m_config.topologies.size() > 1) {
            QStringList names;
            for (const auto& topology : m_config.topologies)
                names.append(toQString(topology.name));
            add(Field{"Topology=", CommandForm::tr("Topology"), toQString(m_partition.topology), names,
                      CommandForm::tr("The default")}
                    .clearable());
        }
    }

    void addJobResources(bool isLive)
    {
        m_section = CommandForm::tr("Job resources");
        // A real Slurm's scontrol refuses the two keys for GPUs.
        const bool hasGpuDefaults =
            !isLive && m_config.select.plugin == SelectConfig::Plugin::ConsTres && contains(m_config.gresTypes, "gpu");
        if (m_config.select.tracksMemory) {
            addMemoryRule("Def", m_partition.defaultMemory, CommandForm::tr("Default memory per CPU"),
                          CommandForm::tr("Default memory per node"));
            if (hasGpuDefaults)
                addAmount("DefMemPerGPU=", CommandForm::tr("Default memory per GPU"), m_partition.gpuDefaults.memoryMb,
                          CommandForm::tr("Megabytes"));
            addMemoryRule("Max", m_partition.maxMemory, CommandForm::tr("Most memory per CPU"),
                          CommandForm::tr("Most memory per node"));
        }
        if (hasGpuDefaults)
            addAmount("DefCpuPerGPU=", CommandForm::tr("Default CPUs per GPU"), m_partition.gpuDefaults.cpus, {});
    }

    const Partition& m_partition;
    const ClusterState& m_state;
    const ClusterConfig& m_config;
    QString m_section;
};

} // namespace

CommandForm CommandForm::createPartition(const ClusterState& state, bool isLive)
{
    auto fields = PartitionFields({.nodes = Bitset::filled(state.config->nodes.count())}, state, isLive).fields;
    auto& nodesField = fields.front();
    nodesField.required = true;
    fields.insert(fields.begin(),
                  {.key = "PartitionName=", .label = tr("Name"), .required = true, .section = nodesField.section});
    return {tr("New Partition"),
            tr("It lasts until the configuration is read again."),
            tr("Create"),
            {"scontrol", "create"},
            fields};
}

CommandForm CommandForm::editPartition(const Partition& partition, const ClusterState& state, bool isLive)
{
    return {tr("Edit Partition %1").arg(toQString(partition.name)),
            tr("The change lasts until the configuration is read again."),
            tr("Apply"),
            {"scontrol", "update", "PartitionName=" + partition.name},
            PartitionFields(partition, state, isLive).fields};
}

CommandForm CommandForm::removePartition(const Partition& partition)
{
    return {tr("Remove Partition %1").arg(toQString(partition.name)),
            tr("Its nodes stay in the cluster."),
            tr("Remove"),
            {"scontrol", "delete", "PartitionName=" + partition.name}};
}

} // namespace toroid
