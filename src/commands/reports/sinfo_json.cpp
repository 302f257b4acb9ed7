// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/sinfo_json.h"

#include "commands/core/resource_text.h"
#include "commands/reports/json_report.h"

#include <map>

namespace toroid {
namespace {

constexpr int firstParserWithPartitionFlags = 45;

ReportJson rangeObject(const SinfoRow& row, auto member)
{
    const auto [lowest, highest] = row.rangeOf(member);
    return {{"minimum", lowest}, {"maximum", highest}};
}

ReportJson countsObject(const SinfoRow& row, CountedUnit unit)
{
    const auto [allocated, idle, other, total] = row.countsOf(unit);
    return {{"allocated", allocated}, {"idle", idle}, {"other", other}, {"total", total}};
}

void addMemoryRule(ReportJson& object, const MemoryRule& rule)
{
    object["partition_memory_per_cpu"] = positiveNumberObject(rule.perCpu ? rule.megabytes : 0);
    object["partition_memory_per_node"] = rule.perCpu ? numberObject(std::nullopt) : numberObject(rule.megabytes);
}

Counts configuredTresOf(const Partition& partition, const ClusterConfig& config)
{
    JobSize size;
    for (const int node : partition.nodes) {
        size.computeNodes += config.computeNodesPerNode();
        size.cpus += config.nodes[node].cpus;
        size.memoryMb += config.nodes[node].memoryMb;
        size.gres += config.nodes[node].gres;
    }
    return tresOf({}, size, partition.billingWeights.empty() ? size.cpus : 0, config);
}

ReportJson partitionObject(const Partition& partition, const ClusterConfig& config, int dataParser)
{
    const auto& access = partition.access;
    const auto tres = configuredTresOf(partition, config);
    const auto weights =
        partition.billingWeightsText.empty() ? formatWeights(partition.billingWeights) : partition.billingWeightsText;
    ReportJson object{
        {"name", partition.name},
        {"nodes", {{"configured", config.nodes.format(partition.nodes)}, {"total", tres["node"]}}},
        {"accounts", {{"allowed", joined(access.allowAccounts, ",")}, {"deny", joined(access.denyAccounts, ",")}}},
        {"groups", {{"allowed", joined(access.allowGroups, ",")}}},
        {"qos",
         {{"allowed", joined(access.allowQos, ",")},
          {"deny", joined(access.denyQos, ",")},
          {"assigned", partition.qos}}},
        {"tres", {{"billing_weights", weights}, {"configured", formatTres(tres)}}},
        {"cpus", {{"total", tres["cpu"]}}},
        {"defaults", {{"time", minutesObject(partition.defaultTime)}}},
        {"maximums",
         {{"nodes", partition.maxNodes == anyNodeCount ? infiniteObject() : numberObject(partition.maxNodes)},
          {"time", minutesObject(partition.maxTime)},
          {"over_time_limit", minutesObject(partition.overTimeLimit)}}},
        {"minimums", {{"nodes", partition.minNodes}}},
        {"partition", {{"state", ReportJson::array({keywordFor(partitionStates, partition.state)})}}},
        {"priority", {{"job_factor", partition.priorityJobFactor}, {"tier", partition.priorityTier}}},
    };
    const auto cpuLimitObject = [](int cpus) { return cpus == anyCpuCount ? infiniteObject() : numberObject(cpus); };
    object["maximums"]["cpus_per_node"] = cpuLimitObject(partition.maxCpusPerNode);
    object["maximums"]["cpus_per_socket"] = cpuLimitObject(partition.maxCpusPerSocket);
    addMemoryRule(object["defaults"], partition.defaultMemory);
    addMemoryRule(object["maximums"], partition.maxMemory);
    if (dataParser >= firstParserWithPartitionFlags) {
        auto& flags = object["flags"] = ReportJson::array();
        for (const auto& [isSet, flag] :
             {std::pair(partition.isDefault, "DEFAULT"), std::pair(partition.hidden, "HIDDEN"),
              std::pair(partition.rootOnly, "ROOT_ONLY")}) {
            if (isSet)
                flags.push_back(flag);
        }
        object["topology"] = partition.topology;
    }
    return object;
}

ReportJson nodeGroupObject(const SinfoRow& row, int dataParser)
{
    const auto nodeConfig = row.firstNodeConfig();
    const auto status = row.status();
    Words names;
    for (const auto& part : row.parts)
        names.push_back(row.state->config->nodes[part.node].name);
    names.erase(std::ranges::unique(names).begin(), names.end());

    ReportJson object{
        {"node", {{"state", row.stateAndFlags()}}},
        {"nodes", countsObject(row, CountedUnit::Nodes)},
        {"cpus", countsObject(row, CountedUnit::Cpus)},
        {"sockets", rangeObject(row, &NodeConfig::sockets)},
        {"cores", rangeObject(row, &NodeConfig::coresPerSocket)},
        {"threads", rangeObject(row, &NodeConfig::threadsPerCore)},
        {"disk", rangeObject(row, &NodeConfig::tmpDiskMb)},
        {"memory", rangeObject(row, &NodeConfig::memoryMb)},
        {"weight", rangeObject(row, &NodeConfig::weight)},
        {"features", {{"total", joined(nodeConfig.features, ",")}, {"active", row.activeFeatures()}}},
        {"gres", {{"total", formatGres(nodeConfig.gres)}, {"used", row.gresUsed()}}},
        {"reason", {{"description", status.reason}, {"time", unixSecondsOrZero(status.since)}}},
        {"reservation", row.reservationName()},
    };
    object["nodes"]["nodes"] = names;
    object["cpus"].update(rangeObject(row, &NodeConfig::cpus));
    object["memory"]["allocated"] = row.usedResources().memoryMb;
    (dataParser >= firstParserWithPartitionFlags ? object["reason_set_by_user"] : object["reason"]["user"]) =
        status.setBy;
    return object;
}

} // namespace

Result<> printNodesAsJson(Invocation& invocation, const Options& options, std::span<const SinfoRow> rows)
{
    auto report = TRY(JsonReport::begin(invocation, options, "sinfo"));
    if (!report)
        return {};
    // A partition's totals take a walk over its nodes, and with -N each of them has a row.
    std::map<const Partition*, ReportJson> partitionObjects;
    for (const auto& row : rows) {
        auto& partition = partitionObjects[row.partition];
        if (partition.is_null())
            partition = partitionObject(*row.partition, *row.state->config, report->dataParser());
        auto object = nodeGroupObject(row, report->dataParser());
        object["partition"] = partition;
        TRY(report->add(object));
    }
    report->finish("sinfo");
    return {};
}

} // namespace toroid
