// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"

#include "base/files.h"
#include "cluster/job.h"
#include "config/bluegene_conf.h"
#include "config/node_lines.h"
#include "config/partition_settings.h"

#include <filesystem>

namespace toroid {
namespace {

namespace fs = std::filesystem;

Result<bool> readSchedulerParameter(std::string_view item, SchedulerConfig& scheduler)
{
    const auto equals = item.find('=');
    const auto key = lowered(item.substr(0, equals));
    const auto value = equals == std::string_view::npos ? std::string_view() : item.substr(equals + 1);
    if (key == "defer")
        scheduler.defer = true;
    else if (key == "default_queue_depth")
        scheduler.quickDepth = TRY(parseCount(value));
    else if (key == "sched_interval")
        scheduler.mainInterval = Seconds(std::max(1, TRY(parseCount(value))));
    else if (key == "sched_max_job_start")
        scheduler.mainMaxStarts = TRY(parseCount(value));
    else if (key == "bf_interval" && value == "-1")
        scheduler.backfill = false;
    else if (key == "bf_interval")
        scheduler.backfillInterval = Seconds(TRY(parseCount(value, 1)));
    else if (key == "bf_window")
        scheduler.backfillWindow = std::chrono::minutes(TRY(parseCount(value, 1)));
    else if (key == "bf_resolution")
        scheduler.backfillResolution = Seconds(TRY(parseCount(value, 1)));
    else if (key == "bf_max_job_test")
        scheduler.backfillDepth = TRY(parseCount(value, 1));
    else if (key == "bf_max_job_start")
        scheduler.backfillMaxStarts = TRY(parseCount(value));
    else // Emulated passes are never delayed, which is what a delay of 0 asks for.
        return (key == "batch_sched_delay" || key == "sched_min_interval") && value == "0";
    return true;
}

class SlurmConfReader {
public:
    explicit SlurmConfReader(FileReader readFile)
        : m_lineReader(std::move(readFile), m_diagnostics)
    {
    }

    Result<LoadedConfig> read(const std::string& path)
    {
        const auto lines = TRY(m_lineReader.read(path));
        // Partitions come last because they may name nodes defined further down.
        forEachLine(lines, [&](const ConfigLine& line) { return isPartition(line) ? Result<>() : readLine(line); });
        if (m_blueGeneLine)
            readBlueGene(fs::path(path).replace_filename("bluegene.conf"));
        m_nodeLines.finish({path}, m_config);
        if (m_config.nodes.count() > 0)
            forEachLine(lines,
                        [&](const ConfigLine& line) { return isPartition(line) ? readPartition(line) : Result<>(); });

        if (m_diagnostics.hasErrors())
            return tl::make_unexpected(m_diagnostics.errors());
        if (m_config.partitions.empty())
            m_diagnostics.warning({path}, "no partition is defined, so no job can be submitted");
        m_config.scheduler.backfill = m_config.scheduler.backfill && m_backfillPlugin;
        m_config.files = m_lineReader.filesRead();
        return LoadedConfig{std::make_shared<const ClusterConfig>(std::move(m_config)), m_diagnostics.warnings()};
    }

private:
    static bool isPartition(const ConfigLine& line) { return line.settings.front().is("PartitionName"); }

    void forEachLine(const std::vector<ConfigLine>& lines, const std::function<Result<>(const ConfigLine&)>& read)
    {
        for (const auto& line : lines) {
            if (const auto result = read(line); !result)
                m_diagnostics.error(line.where, result.error().message);
        }
    }

    Result<> readLine(const ConfigLine& line)
    {
        const auto& first = line.settings.front();
        if (first.is("NodeName"))
            return m_nodeLines.readNodes(line);
        if (first.is("DownNodes"))
            return m_nodeLines.readDownNodes(line);
        if (first.is("NodeSet")) {
            m_nodeSets.push_back(&line);
            return {};
        }
        // Emulation needs no front ends.
        if (first.is("FrontendName"))
            return {};
        for (const auto& setting : line.settings) {
            if (!TRY(within(setting.key, readSetting(line.where, setting))))
                m_diagnostics.notModelled(line.where, setting.key);
        }
        return {};
    }

    Result<bool> readSetting(const Location& where, const Setting& setting)
    {
        const auto& value = setting.value;
        if (setting.is("ClusterName"))
            m_config.name = value.empty() ? m_config.name : value;
        else if (setting.is("SlurmUser"))
            m_config.slurmUser = value.empty() ? m_config.slurmUser : value;
        else if (setting.is("FirstJobId"))
            m_config.firstJobId = std::min<JobId>(TRY(parseCount(value, 1)), highestJobId);
        else if (setting.is("MaxJobCount"))
            m_config.maxJobCount = TRY(parseCount(value, 1));
        else if (setting.is("MinJobAge"))
            m_config.minJobAge = Seconds(TRY(parseCount(value)));
        else if (setting.is("EnforcePartLimits"))
            m_config.enforcePartitionLimits =
                equalsIgnoringCase(value, "ALL") || equalsIgnoringCase(value, "ANY") || TRY(parseYesNo(value));
        else if (setting.is("SchedulerParameters"))
            TRY(readSchedulerParameters(where, value));
        else if (setting.is("SchedulerType") || setting.is("SelectType") || setting.is("PriorityType"))
            readPlugin(where, setting);
        else
            return false;
        return true;
    }

    Result<> readSchedulerParameters(const Location& where, std::string_view list)
    {
        // A repeated key replaces the whole of the earlier one.
        m_config.scheduler = {};
        for (const auto& item : listItems(list)) {
            if (!TRY(within(item, readSchedulerParameter(item, m_config.scheduler))))
                m_diagnostics.notModelled(where, item);
        }
        return {};
    }

    void readPlugin(const Location& where, const Setting& setting)
    {
        const auto plugin = lowered(setting.value);
        std::string_view standIn = "priority/basic";
        if (setting.is("SchedulerType")) {
            m_backfillPlugin = plugin != "sched/builtin";
            standIn = m_backfillPlugin ? "sched/backfill" : "sched/builtin";
        } else if (setting.is("SelectType")) {
            m_blueGeneLine = plugin == "select/bluegene" ? std::optional(where) : std::nullopt;
            standIn = m_blueGeneLine ? "select/bluegene" : "select/linear";
        }
        if (plugin != standIn)
            m_diagnostics.warning(where,
                                  fmt::format("{} is not modelled; {} is used instead", excerpt(plugin), standIn));
    }

    void readBlueGene(const std::string& path)
    {
        if (const auto lines = m_lineReader.read(path))
            m_config.torus = readBlueGeneConf({path}, *lines, m_diagnostics);
        else
            m_diagnostics.error(m_blueGeneLine.value_or(Location{path}), "select/bluegene: " + lines.error().message);
    }

    Result<Bitset> nodesOfSet(const ConfigLine& set) const
    {
        Bitset nodes;
        for (const auto& setting : set.settings) {
            if (setting.is("Nodes"))
                nodes |= TRY(within("NodeSet at " + set.where.text(), m_config.nodes.parse(setting.value)));
            for (int node = 0; setting.is("Feature") && node < m_config.nodes.count(); ++node) {
                if (std::ranges::count(m_config.nodes[node].features, setting.value) > 0)
                    nodes.insert(node);
            }
        }
        return nodes;
    }

    /// Replaces the names of node sets in a host list by their nodes.
    Result<std::string> withoutNodeSets(std::string_view list) const
    {
        auto items = listItems(list);
        for (auto& item : items) {
            const auto set =
                std::ranges::find(m_nodeSets, item, [](const auto* line) { return line->settings.front().value; });
            if (set != m_nodeSets.end())
                item = m_config.nodes.format(TRY(nodesOfSet(**set)));
        }
        return joined(items, ",");
    }

    Result<> readPartition(const ConfigLine& line)
    {
        TRY(checkName(line.settings.front()));
        auto settings = m_partitionDefaults;
        for (const auto& setting : std::span(line.settings).subspan(1)) {
            // On a BlueGene this is what lets a partition hold several blocks, as it always may here.
            const bool impliedByTorus = m_config.torus && (setting.is("OverSubscribe") || setting.is("Shared"));
            if (!TRY(within(setting.key, readPartitionSetting(setting, settings))) && !impliedByTorus)
                m_diagnostics.notModelled(line.where, setting.key);
        }

        const auto& name = line.settings.front().value;
        if (equalsIgnoringCase(name, "DEFAULT")) {
            m_partitionDefaults = settings;
            return {};
        }
        if (name.empty())
            return fail("PartitionName= gives no name");
        if (std::ranges::count(m_config.partitions, name, &Partition::name) > 0)
            return fail("partition {} is defined twice", name);
        settings.nodes = TRY(withoutNodeSets(settings.nodes.value_or("")));
        putPartition(m_config.partitions,
                     TRY(within("partition " + name, settings.appliedTo({.name = name}, m_config.nodes))));
        return {};
    }

    Diagnostics m_diagnostics;
    ConfigLineReader m_lineReader;
    NodeLines m_nodeLines{m_diagnostics};
    ClusterConfig m_config;
    PartitionSettings m_partitionDefaults;
    std::vector<const ConfigLine*> m_nodeSets;
    std::optional<Location> m_blueGeneLine;
    bool m_backfillPlugin = true;
};

} // namespace

Result<LoadedConfig> loadConfig(const std::string& path)
{
    std::error_code ignored;
    // Absolute, so that `scontrol reconfigure` finds the files again from any working directory.
    auto file = fs::absolute(path, ignored).lexically_normal();
    if (fs::is_directory(file, ignored))
        file /= "slurm.conf";

    auto loaded = TRY(SlurmConfReader([](const std::string& name) { return readFile(name); }).read(file));
    for (const auto* name : {"toroid.conf", "gres.conf", "topology.conf", "cgroup.conf"}) {
        if (const auto other = file.parent_path() / name; fs::exists(other, ignored))
            loaded.warnings.push_back(other.string() + ": not modelled, so without effect");
    }
    return loaded;
}

Result<LoadedConfig> loadConfig(const std::vector<ConfigFile>& files)
{
    const auto readHeld = [&](const std::string& path) -> Result<std::string> {
        const auto file = std::ranges::find(files, path, &ConfigFile::path);
        if (file == files.end())
            return fail("{}", systemErrorText(ENOENT));
        return file->text;
    };
    return SlurmConfReader(readHeld).read(files.front().path);
}

} // namespace toroid
