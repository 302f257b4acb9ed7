// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/config_text.h"

#include "backends/slurm/machine_rows.h"
#include "config/check.h"
#include "config/node_lines.h"
#include "config/partition_settings.h"
#include "config/setting_values.h"
#include "config/slurm_conf.h"
#include "config/unmodelled_settings.h"
#include "slurmtext/host_list.h"
#include "slurmtext/resource_values.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

namespace toroid {
namespace {

/// The folder in the generated files' paths. It is only a label, and is never read or written.
constexpr std::string_view observedFolder = "(observed)/";

/// The slurm.conf keys that are copied from the cluster. MinJobAge is left out, so that the state drops finished jobs
/// after the default time and its memory stays bounded.
constexpr std::string_view modelledKeys =
    "AccountingStorageTRES,ClusterName,DefMemPerCPU,DefMemPerNode,DependencyParameters,DisableRootJobs,"
    "EnforcePartLimits,FirstJobId,JobRequeue,MaxArraySize,MaxJobCount,MaxMemPerCPU,MaxMemPerNode,OverTimeLimit,"
    "PreemptMode,PreemptType,PriorityCalcPeriod,PriorityDecayHalfLife,PriorityFavorSmall,PriorityFlags,PriorityMaxAge,"
    "PriorityType,PriorityWeightAge,PriorityWeightFairShare,PriorityWeightJobSize,PriorityWeightPartition,"
    "PriorityWeightQOS,PriorityWeightTRES,SchedulerParameters,SchedulerType,SelectType,SelectTypeParameters,SlurmUser,"
    "SchedulerTimeSlice,TopologyParam,MCSPlugin,MCSParameters,FairShareDampeningFactor,PreemptExemptTime,"
    "PreemptParameters,PriorityUsageResetPeriod,PriorityWeightAssoc,AllowSpecResourcesUsage,CompleteWait,ResvOverRun,"
    "SlurmctldParameters";
/// These are copied only if there is a SuspendProgram. Slurm reports its defaults for them either way.
constexpr std::string_view powerSavingKeys =
    "ResumeProgram,ResumeRate,ResumeTimeout,SuspendExcNodes,SuspendExcParts,SuspendExcStates,SuspendProgram,"
    "SuspendRate,SuspendTime,SuspendTimeout";

constexpr std::string_view partitionPrefix = "a partition's ";

bool isInCommaList(std::string_view key, std::string_view keys)
{
    return std::ranges::any_of(split(keys, ','),
                               [&](std::string_view listedKey) { return equalsIgnoringCase(listedKey, key); });
}

/// Replaces control characters, and backslashes, which would continue a line of slurm.conf.
std::string oneLine(std::string_view text)
{
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == '\\'; }, ' ');
    return line;
}

/// Returns ` Key=value`, without the characters that would let the value be read as another setting.
std::string formatSafeSetting(std::string_view key, std::string_view value)
{
    auto safeValue = oneLine(value);
    std::erase_if(safeValue, [](char c) { return c == '"' || c == '#'; });
    return safeValue.empty()                          ? ""
           : safeValue.find(' ') == std::string::npos ? fmt::format(" {}={}", key, safeValue)
                                                      : fmt::format(" {}=\"{}\"", key, safeValue);
}

/// One item of a node's GRES, such as `gpu:a100:4(S:0-1)`.
struct ReportedGres {
    Count count;
    bool isConsumed = true;
    Bitset sockets;
};

std::vector<ReportedGres> parseReportedGres(std::string_view text)
{
    std::vector<ReportedGres> items;
    while (!meansUnset(text)) {
        // A list of sockets has commas too.
        const auto nameEnd = std::min(text.find_first_of(",("), text.size());
        const auto end =
            std::min(text.find(',', text.substr(nameEnd).starts_with('(') ? text.find(')') : nameEnd), text.size());
        const auto item = text.substr(0, nameEnd);
        const auto brackets = text.substr(nameEnd, end - nameEnd);
        const auto sockets = brackets.starts_with("(S:") ? brackets.substr(3, brackets.size() - 4) : "";
        for (const auto& count : parseNodeGres(item).value_or(Counts()).items)
            items.push_back({count, item.find(":no_consume") == std::string_view::npos,
                             parseCpuNumbers(sockets).value_or(Bitset())});
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return items;
}

/// Returns the lines of gres.conf for these GPUs, without NodeName. Slurm reports only the sockets of all GPUs of a
/// type together, so they are divided evenly among those.
Words gpuLinesOf(const ReportedGres& gpus, int coresPerSocket)
{
    const auto parts = split(gpus.count.name, ':');
    const auto name = "Name=gpu" + formatSafeSetting("Type", parts.size() > 1 ? parts.back() : "");
    const std::int64_t socketCount = gpus.sockets.count();
    const auto groupCount = std::min(socketCount, gpus.count.amount);
    if (groupCount == 0)
        return {fmt::format("{} Count={}", name, gpus.count.amount)};
    std::vector<Words> coresOfGroups(static_cast<std::size_t>(groupCount));
    for (std::int64_t index = 0; const std::int64_t socket : gpus.sockets)
        coresOfGroups[index++ * groupCount / socketCount].push_back(
            fmt::format("{}-{}", socket * coresPerSocket, (socket + 1) * coresPerSocket - 1));
    Words lines;
    for (std::int64_t group = 0; const auto& cores : coresOfGroups)
        lines.push_back(fmt::format("{} Count={} Cores={}", name,
                                    (gpus.count.amount + groupCount - ++group) / groupCount, joined(cores, ",")));
    return lines;
}

/// Returns where a part that isn't modelled comes in the list. What the table of settings lacks comes last.
int rankOfUnmodelled(std::string_view part)
{
    const auto effect = scheduleEffectOf(part.substr(part.starts_with(partitionPrefix) ? partitionPrefix.size() : 0));
    return effect ? effect->rank : std::numeric_limits<int>::max();
}

class ConfigWriter {
public:
    ConfigWriter(const SiteText& site, const MachineRows& machine)
        : m_site(site)
        , m_machine(machine)
        , m_settings(parseSettings(site.settings))
    {
    }

    ConfigText write()
    {
        std::string otherSettings;
        const bool savesPower = turnsSettingOn(m_settings.raw("SuspendProgram"));
        for (const auto& [key, value] : m_settings.items) {
            // Keys in capitals, such as BOOT_TIME, describe the controller and aren't settings.
            const bool isSetting = key != uppered(key);
            // The value's unit or user id is dropped, as in `300 sec` and `slurm(64030)`. UNLIMITED is
            // kept where it isn't the default.
            if (isInCommaList(key, modelledKeys) || (savesPower && isInCommaList(key, powerSavingKeys))) {
                addLine(key, meansUnset(value) && key != "OverTimeLimit" && key != "ResvOverRun"
                                 ? ""
                                 : value.substr(0, value.find_first_of(" (")));
            } else if (key == "JobDefaults") {
                for (const auto& item : parameterItems(m_settings.text(key)))
                    addLine(item.key, item.value);
            } else if (isSetting || key == "SLURM_VERSION") {
                otherSettings += meansUnset(value) ? "" : fmt::format("# {}={}\n", key, oneLine(value));
                // Later releases number their scripts, as in `Prolog[0]`.
                if (const auto name = key.substr(0, key.find('[')); scheduleEffectOf(name, value))
                    m_unmodelled.emplace(name);
            }
        }
        addVersion();
        addAccounts();
        addFile("toroid.conf", m_toroidConf);
        addLicences();
        addTopology();
        addNodes();
        addGpuSockets();
        for (const auto& partition : m_machine.partitions)
            addPartition(partition);
        for (const auto& reservation : m_machine.reservations) {
            for (const auto& part : unmodelledIn(reservation))
                m_unmodelled.insert("a reservation's " + part);
        }

        m_files.insert(m_files.begin(), {fmt::format("{}slurm.conf", observedFolder),
                                         fmt::format("# Written from what the cluster reports. It is not the cluster's "
                                                     "own file.\n{}\n# Its other settings:\n{}",
                                                     m_slurmConf, otherSettings)});
        return {std::move(m_files), {m_unmodelled.begin(), m_unmodelled.end()}};
    }

private:
    void addLine(std::string_view key, std::string_view value)
    {
        if (const auto text = formatSafeSetting(key, value); !text.empty())
            m_slurmConf += text.substr(1) + '\n';
    }

    void addFile(std::string_view name, std::string text)
    {
        m_files.push_back({fmt::format("{}{}", observedFolder, name), std::move(text)});
    }

    /// Only the first two numbers are kept, as a vendor may add to the third: `24.05.3-2`.
    void addVersion()
    {
        const auto version = m_settings.raw("SLURM_VERSION");
        const auto release =
            formatSafeSetting("SlurmVersion", version.substr(0, version.find('.', version.find('.') + 1)));
        m_toroidConf += release.empty() ? "" : release.substr(1) + '\n';
    }

    void addAccounts()
    {
        const auto enforceSetting = m_settings.raw("AccountingStorageEnforce");
        if (!m_site.accounts.empty()) {
            addLine("AccountingStorageEnforce", turnsSettingOn(enforceSetting) ? enforceSetting : "");
            m_toroidConf += "Accounts=accounts.cfg\n";
            addFile("accounts.cfg", m_site.accounts);
        } else if (turnsSettingOn(enforceSetting)) {
            m_unmodelled.insert("accounts and their limits, which sacctmgr didn't show");
        }
    }

    void addLicences()
    {
        Words licences;
        for (const auto& licence : parseRecords(m_site.licences, "LicenseName"))
            licences.push_back(fmt::format("{}:{}", licence.raw("LicenseName"), licence.count("Total")));
        addLine("Licenses", joined(licences, ","));
    }

    void addTopology()
    {
        if (!m_site.topologyYaml.empty()) {
            addFile("topology.yaml", m_site.topologyYaml);
            return;
        }
        std::string lines;
        for (const auto& switchRecord : parseRecords(m_site.topology, "SwitchName")) {
            const auto* childrenKey = switchRecord.text("Switches").empty() ? "Nodes" : "Switches";
            lines += fmt::format("SwitchName={}{}\n", switchRecord.raw("SwitchName"),
                                 formatSafeSetting(childrenKey, switchRecord.text(childrenKey)));
        }
        const auto blocks = parseRecords(m_site.topology, "BlockName");
        std::set<int> sizes;
        for (const auto& block : blocks) {
            lines += fmt::format("BlockName={}{}\n", block.raw("BlockName"),
                                 formatSafeSetting("Nodes", block.text("Nodes")));
            sizes.insert(block.count("BlockSize"));
        }
        for (const auto& aggregatedBlock : parseRecords(m_site.topology, "AggregatedBlock"))
            sizes.insert(aggregatedBlock.count("BlockSize"));
        sizes.erase(0);
        for (const int size : sizes)
            lines += fmt::format("BlockSizes={}\n", size);

        if (const auto plugin = m_settings.raw("TopologyPlugin"); !lines.empty()) {
            addLine("TopologyPlugin", blocks.empty() ? "topology/tree" : "topology/block");
            addFile("topology.conf", lines);
        } else if (turnsSettingOn(plugin) && plugin != "topology/default" && plugin != "topology/flat") {
            m_unmodelled.emplace(plugin);
        }
    }

    std::string gresOf(const Fields& node)
    {
        Words items;
        for (const auto& gres : parseReportedGres(node.raw("Gres"))) {
            items.push_back(
                fmt::format("{}{}:{}", gres.count.name, gres.isConsumed ? "" : ":no_consume", gres.count.amount));
            m_gresTypes.insert(gresKind(gres.count.name));
        }
        return joined(items, ",");
    }

    /// Writes gres.conf if any GPUs are bound to sockets. It must then list all GPUs.
    void addGpuSockets()
    {
        std::map<std::pair<std::string_view, int>, Words> nodesByGres;
        for (const auto& node : m_machine.nodes)
            nodesByGres[{node.raw("Gres"), std::max(1, node.count("CoresPerSocket"))}].push_back(node.text("NodeName"));
        std::string lines;
        bool hasBoundGpus = false;
        for (const auto& [description, names] : nodesByGres) {
            for (const auto& gres : parseReportedGres(description.first)) {
                if (!isGpu(gres.count.name))
                    continue;
                hasBoundGpus = hasBoundGpus || !gres.sockets.empty();
                for (const auto& line : gpuLinesOf(gres, description.second))
                    lines += fmt::format("NodeName={} {}\n", sortAndFoldHosts(names), line);
            }
        }
        if (hasBoundGpus)
            addFile("gres.conf", lines);
    }

    void addNodes()
    {
        std::map<std::string, Words> nodesByDescription;
        for (const auto& node : m_machine.nodes) {
            std::string description;
            for (const auto* key : {"CPUs", "Sockets", "CoresPerSocket", "ThreadsPerCore", "RealMemory"})
                description += fmt::format(" {}={}", key, std::max(1, node.count(key)));
            if (const int disk = node.count("TmpDisk"); disk > 0)
                description += fmt::format(" TmpDisk={}", disk);
            description += fmt::format(" Weight={}{}{}", node.count("Weight", 1),
                                       formatSafeSetting("Features", node.text("Features")),
                                       formatSafeSetting("Gres", gresOf(node)));
            if (const auto found = m_site.specialisedResources.find(node.raw("NodeName"));
                found != m_site.specialisedResources.end())
                description += found->second;
            if (node.raw("StateComplete").find("+cloud") != std::string_view::npos)
                description += " State=CLOUD";
            nodesByDescription[description].push_back(node.text("NodeName"));
            m_nodeNames.insert(node.raw("NodeName"));
        }
        // sinfo lists a node's GRES in the order of the cluster's GresTypes.
        const auto order = listItems(m_settings.text("GresTypes"));
        Words gresTypes(m_gresTypes.begin(), m_gresTypes.end());
        std::ranges::stable_sort(gresTypes, {},
                                 [&](const std::string& type) { return std::ranges::find(order, type); });
        addLine("GresTypes", joined(gresTypes, ","));
        std::set<std::string> lines;
        for (const auto& [description, names] : nodesByDescription)
            lines.insert(fmt::format("NodeName={}{}\n", sortAndFoldHosts(names), description));
        m_slurmConf += '\n' + joined(Words(lines.begin(), lines.end()), "") + '\n';
    }

    void addPartition(const Fields& partition)
    {
        auto nodes = expandHosts(partition.text("Nodes")).value_or(Words());
        std::erase_if(nodes, [&](const std::string& name) { return !m_nodeNames.contains(name); });
        auto line = formatSafeSetting("PartitionName", partition.raw("PartitionName"))
                    + formatSafeSetting("Nodes", sortAndFoldHosts(nodes));
        // Slurm 26.05 reports OverSubscribe=EXCLUSIVE as Exclusive=NODE, and Exclusive=TOPO implies it.
        const auto exclusive = partition.raw("Exclusive");
        for (auto [key, value] : partition.items) {
            if (key == "OverSubscribe" && (exclusive == "NODE" || exclusive == "TOPO"))
                value = "EXCLUSIVE";
            const bool isLeftOut = key == "PartitionName" || key == "Nodes" || (key == "Exclusive" && value == "NODE")
                                   || (key == "Topology" && m_site.topologyYaml.empty()) || value == "GLOBAL";
            const bool isUnlimitedOverride = (key == "OverTimeLimit" && value != "NONE") || key == "SuspendTime";
            if (isLeftOut || value == "ALL" || (meansUnset(value) && !isUnlimitedOverride))
                continue;
            if (key == "JobDefaults") {
                for (const auto& item : parameterItems(value))
                    line += formatSafeSetting(item.key, item.value);
                continue;
            }
            PartitionSettings ignoredSettings;
            const auto isModelled = readPartitionSetting({std::string(key), std::string(value)}, ignoredSettings);
            if (isModelled.value_or(false))
                line += formatSafeSetting(key, value);
            else if (!isModelled.has_value() || scheduleEffectOf(key, value))
                m_unmodelled.insert(fmt::format("{}{}", partitionPrefix, key));
        }
        m_slurmConf += fmt::format("{}\n", trimmed(line));
    }

    const SiteText& m_site;
    const MachineRows& m_machine;
    Fields m_settings;
    std::string m_slurmConf;
    std::string m_toroidConf;
    std::vector<ConfigFile> m_files;
    std::set<std::string> m_unmodelled;
    std::set<std::string> m_gresTypes;
    std::set<std::string_view> m_nodeNames;
};

/// Comments out the line with an error. An error about a whole file, other than slurm.conf, comments out all its lines.
void commentOut(const Location& where, std::vector<ConfigFile>& files)
{
    const auto file = std::ranges::find(files, where.file, &ConfigFile::path);
    if (file == files.end() || (where.line == 0 && file == files.begin()))
        return;
    Words lines;
    for (const auto line : split(file->text, '\n'))
        lines.push_back(fmt::format("{}{}", where.line == 0 || where.line == std::ssize(lines) + 1 ? "# " : "", line));
    file->text = joined(lines, "\n");
}

} // namespace

bool haveSameText(const std::vector<ConfigFile>& left, const std::vector<ConfigFile>& right)
{
    return std::ranges::equal(left, right, {}, &ConfigFile::text, &ConfigFile::text);
}

ConfigText ConfigText::of(const SiteText& site, const MachineRows& machine)
{
    return ConfigWriter(site, machine).write();
}

Result<std::shared_ptr<const ClusterConfig>> ConfigText::load() const
{
    using enum Finding::Severity;
    // Leaving out one line may cause errors in others, so the check is repeated.
    constexpr int maxRounds = 8;
    auto loadableFiles = files;
    std::set<std::string> notModelled(unmodelled.begin(), unmodelled.end());
    bool hasErrors = true;
    for (int round = 0; hasErrors && round < maxRounds; ++round) {
        hasErrors = false;
        for (const auto& finding : checkConfig(loadableFiles)) {
            if (finding.severity == NotModelled)
                notModelled.insert(finding.unmodelledPart);
            else if (finding.severity == Error || finding.isUnknownKey()
                     || finding.kind == Finding::Kind::UnsupportedPlugin)
                notModelled.insert(finding.message);
            if (finding.severity == Error) {
                commentOut(finding.where, loadableFiles);
                hasErrors = true;
            }
        }
    }
    Words parts(notModelled.begin(), notModelled.end());
    std::ranges::stable_sort(parts, {}, rankOfUnmodelled);
    loadableFiles.front().text += notModelled.empty() ? "" : "\n# In use there, and not modelled here:\n";
    for (const auto& part : parts)
        loadableFiles.front().text += fmt::format("# {}\n", oneLine(part));

    auto config = std::make_shared<ClusterConfig>(
        *TRY(withErrorContext("the cluster's configuration can't be read", loadConfig(loadableFiles))).config);
    config->unmodelled = std::move(parts);
    return config;
}

} // namespace toroid
