// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"

#include "base/count_ceiling.h"
#include "base/files.h"
#include "cluster/account_merge.h"
#include "cluster/account_records.h"
#include "config/accounts_file.h"
#include "config/adapter_lines.h"
#include "config/added_nodes.h"
#include "config/associations_layout.h"
#include "config/bluegene_conf.h"
#include "config/cgroup_conf.h"
#include "config/check.h"
#include "config/front_end_lines.h"
#include "config/general_settings.h"
#include "config/gres_conf.h"
#include "config/node_lines.h"
#include "config/parameter_lists.h"
#include "config/partition_lines.h"
#include "config/read_layouts.h"
#include "config/read_modes.h"
#include "config/read_power.h"
#include "config/read_slurm_version.h"
#include "config/reload.h"
#include "config/review.h"
#include "config/review_bluegene.h"
#include "config/setting_values.h"
#include "config/topology_conf.h"
#include "config/topology_layout.h"
#include "config/topology_yaml.h"
#include "config/toroid_conf.h"
#include "config/unmodelled_settings.h"

#include <filesystem>

namespace toroid {
namespace {

namespace fs = std::filesystem;

/// Reads slurm.conf and the files beside it. Each file is read after the settings that it refers to.
class ConfigReader {
public:
    ConfigReader(std::string path, FileReader readFile, SlurmVersion fallbackVersion)
        : m_path(std::move(path))
        , m_fallbackVersion(fallbackVersion)
        , m_lineReader(std::move(readFile), m_diagnostics)
    {
    }

    Result<LoadedConfig> load()
    {
        TRY(read());
        addNodes();
        if (m_diagnostics.hasErrors())
            return tl::make_unexpected(m_diagnostics.errors());
        m_config.files = m_lineReader.filesRead();
        return LoadedConfig{std::make_shared<const ClusterConfig>(std::move(m_config)), m_diagnostics.warnings()};
    }

    Result<LoadedConfig> reload(const Accounting& running)
    {
        m_runningAccounting = &running;
        return load();
    }

    /// Returns the findings, sorted by the order in which the files were read and then by line.
    std::vector<Finding> check()
    {
        m_diagnostics.reportIfFailed({m_path}, read());
        addNodes();
        const auto& files = m_lineReader.filesRead();
        auto findings = m_diagnostics.findings();
        std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
            return std::pair(std::ranges::find(files, finding.where.file, &ConfigFile::path), finding.where.line);
        });
        return findings;
    }

private:
    [[nodiscard]] std::string folder() const { return fs::path(m_path).parent_path(); }
    [[nodiscard]] std::string pathBesideSlurmConf(std::string_view name) const
    {
        return fs::path(m_path).replace_filename(name);
    }

    Result<> read()
    {
        const auto lines = TRY(m_lineReader.read(m_path));
        readFrontEndLines(lines, m_config, m_diagnostics);
        for (const auto& line : lines) {
            if (!line.settings.front().isAnyOf({"FrontendName", "NodeName", "DownNodes", "NodeSet", "PartitionName"}))
                m_general.add(line);
        }
        // Slurm built for a BlueGene defaults to select/bluegene, and always has front ends.
        const auto plugin = m_general.valueOf("SelectType");
        const bool isBlueGene = plugin == "select/bluegene"
                                || (plugin.empty() && !m_config.frontEnds.empty()
                                    && m_lineReader.readText(pathBesideSlurmConf("bluegene.conf")));
        m_toroidConf =
            m_lineReader.readIfPresent(pathBesideSlurmConf("toroid.conf")).value_or(std::vector<ConfigLine>());
        m_config.slurmVersion = readSlurmVersion(m_toroidConf, m_general, isBlueGene, m_fallbackVersion, m_diagnostics);
        m_general.applyTo(m_config);
        const auto blueGeneLines = isBlueGene ? readBlueGene() : std::vector<ConfigLine>();

        ModesReader modesReader(folder(), m_general, m_lineReader, m_config, m_diagnostics);
        NodeLines nodeLines(m_config.gresTypes, m_diagnostics);
        for (const auto& line : lines) {
            if (line.beginsWith("NodeName"))
                m_diagnostics.reportIfFailed(line.where, nodeLines.readNodes(line));
            else if (line.beginsWith("DownNodes"))
                m_diagnostics.reportIfFailed(line.where, nodeLines.readDownNodes(line));
        }
        nodeLines.finish({m_path}, m_config);
        if (m_config.nodes.count() == 0 && (m_config.maxNodeCount == 0 || m_config.torus))
            return {};

        const auto partitionLines = readPartitionLines(lines, m_config, m_diagnostics);
        if (m_config.partitions.empty() && !m_diagnostics.hasErrors())
            m_diagnostics.warning({m_path}, "no partition is defined, so no job can be submitted; add a line such as "
                                            "PartitionName=main Nodes=ALL Default=YES");
        m_layoutFiles = readLayouts(folder(), m_general, m_lineReader, m_config, m_diagnostics);
        readTopology();
        checkPartitionTopologies(m_config, partitionLines, m_diagnostics);
        modesReader.readPlugins();
        const auto gresLines = m_lineReader.readIfPresent(pathBesideSlurmConf("gres.conf"));
        if (gresLines)
            readGpuDevices(*gresLines, m_config.nodes);
        readEmulatedNodesAndAccounts(gresLines, modesReader);
        modesReader.review(lines, gresLines.value_or(std::vector<ConfigLine>()));
        checkPowerLayouts(m_layoutFiles, m_config.nodes, m_diagnostics);
        checkPowerCap(m_general, m_config, m_diagnostics);
        const bool hasCompleteTorus = m_config.torus && m_config.nodes.count() == m_config.torus->shape.midplaneCount();
        if (hasCompleteTorus)
            finishBlueGeneConf({pathBesideSlurmConf("bluegene.conf")}, blueGeneLines, m_config, m_diagnostics);
        if (const auto cgroups = m_lineReader.readIfPresent(pathBesideSlurmConf("cgroup.conf")))
            readCgroupConf(*cgroups, m_general, m_config.execution.confinement, m_diagnostics);
        if (auto& confinement = m_config.execution.confinement; confinement.devices && gresLines)
            confinement.gpuFiles = gpuDeviceFiles(*gresLines, m_config.nodes);
        checkGresTotals();
        reviewSettings(m_config, m_general, partitionLines, m_diagnostics);
        reviewBlueGene(m_config, m_general, partitionLines, blueGeneLines, m_diagnostics);
        markScheduleEffects(m_general, m_diagnostics);
        return {};
    }

    void checkGresTotals()
    {
        Counts totals;
        for (const auto& node : m_config.nodes.list()) {
            for (const auto& [name, amount] : node.gres.items)
                totals.add(gresKind(name), amount);
        }
        for (const auto& [name, total] : totals.items) {
            if (total >= countCeiling)
                m_diagnostics.error({m_path}, fmt::format("the nodes have 2048P or more of GRES {} together, which is "
                                                          "too much to count; use a larger unit",
                                                          name));
        }
    }

    std::vector<ConfigLine> readBlueGene()
    {
        const auto path = pathBesideSlurmConf("bluegene.conf");
        const auto lines = withErrorContext("select/bluegene", m_lineReader.read(path));
        if (m_diagnostics.reportIfFailed(m_general.lineOf("SelectType"), lines))
            m_config.torus = readBlueGeneConf({path}, *lines, m_diagnostics);
        return lines.value_or(std::vector<ConfigLine>());
    }

    /// Comes last, so that the new nodes get all that the other files say about their models.
    void addNodes()
    {
        for (const auto& line : m_toroidConf) {
            if (const auto* setting = line.find("AddNodes"); setting != nullptr && !m_diagnostics.hasErrors())
                m_diagnostics.reportIfFailed(line.where,
                                             withErrorContext("AddNodes", addNodesLike(setting->value, m_config)));
        }
    }

    void readTopology()
    {
        const auto path = pathBesideSlurmConf("topology.conf");
        const auto where = m_general.lineOf("TopologyPlugin");
        const auto plugin = m_config.torus ? "" : m_general.valueOf("TopologyPlugin");
        const auto* layout = findLayoutFile(m_layoutFiles, "topology");
        if (const auto yaml =
                m_config.torus ? std::nullopt : m_lineReader.readTextIfPresent(pathBesideSlurmConf("topology.yaml"))) {
            readTopologyYaml({pathBesideSlurmConf("topology.yaml"), *yaml}, m_config, m_diagnostics);
            if (m_lineReader.readText(path))
                m_diagnostics.advice({path}, "this file is not in use, as topology.yaml replaces it; remove it");
        } else if (plugin != "topology/tree" && plugin != "topology/block") {
            if (m_lineReader.readText(path))
                m_diagnostics.advice({path}, "this file is not in use; set TopologyPlugin=topology/tree to use it");
        } else if (const auto lines = m_lineReader.readIfPresent(path);
                   !lines && layout != nullptr && plugin == "topology/tree") {
            readTopologyLayout(*layout, m_config, m_diagnostics);
            return;
        } else if (!lines) {
            m_diagnostics.warning(where, plugin
                                             + " has no topology.conf, so jobs are placed without regard to switches; "
                                               "put the file beside slurm.conf");
        } else if (plugin == "topology/tree") {
            m_config.switches = readTopologyConf({path}, *lines, m_config.nodes, m_diagnostics);
        } else {
            m_config.topologies = {readBlockTopology({path}, *lines, m_config.nodes, m_diagnostics)};
        }
        if (layout != nullptr && !m_config.torus)
            m_diagnostics.advice(layout->where,
                                 "this layout is only drawn; to place jobs by it, set TopologyPlugin=topology/tree and "
                                 "keep no topology.conf or topology.yaml");
    }

    /// Reads gres.conf and toroid.conf, which stand in for what real nodes and slurmdbd would report.
    void readEmulatedNodesAndAccounts(const std::optional<std::vector<ConfigLine>>& gresLines, ModesReader& modesReader)
    {
        EmulatedNodes emulated;
        if (gresLines)
            emulated.registrations =
                readGresConf({pathBesideSlurmConf("gres.conf")}, *gresLines, m_config, m_diagnostics);
        readAccounts(readToroidConf(m_toroidConf, m_config, emulated, m_diagnostics));
        modesReader.finishNodes(emulated);
        finishAdapters(m_general, m_config, m_diagnostics);

        const auto percent = withErrorContext("node_reg_mem_percent", requiredMemoryPercent());
        if (m_diagnostics.reportIfFailed(m_general.lineOf("SlurmctldParameters"), percent)
            && !m_general.hasConfigOverrides())
            markInvalidNodes(emulated.registrations, *percent, m_config, m_diagnostics);
    }

    [[nodiscard]] Result<int> requiredMemoryPercent() const
    {
        for (const auto& item : parameterItems(m_general.valueOf("SlurmctldParameters"))) {
            if (item.is("node_reg_mem_percent"))
                return parseCount(item.value);
        }
        return 100;
    }

    /// `line` is the line of toroid.conf that has `Accounts=`, or null.
    void readAccounts(const ConfigLine* line)
    {
        auto& accounting = m_config.accounting;
        const auto* layout = findLayoutFile(m_layoutFiles, "associations");
        if (layout != nullptr && line == nullptr)
            readAssociationsLayout(*layout, m_config, m_diagnostics);
        else if (layout != nullptr)
            m_diagnostics.advice(
                layout->where,
                "this layout is only drawn; to take the accounts from it, remove Accounts from toroid.conf");
        if (line != nullptr) {
            const auto path = m_lineReader.resolve(line->where, folder(), line->find("Accounts")->value);
            if (const auto text = m_lineReader.readText(path); m_diagnostics.reportIfFailed(line->where, text))
                readAccountsFile({path, *text}, accounting, m_diagnostics);
        } else if (accounting.enforceAssociations && accounting.associations.empty()) {
            postponeEnforcement(accounting);
            if (m_runningAccounting != nullptr
                && !keepSacctmgrChanges(*m_runningAccounting, accounting).accounting.associations.empty())
                return;
            m_diagnostics.warning(
                m_general.lineOf("AccountingStorageEnforce"),
                "no accounts are known, so none are enforced; create them with `sacctmgr add`, or save a "
                "real cluster's with `sacctmgr dump` and name the file in toroid.conf with Accounts=FILE");
        }
    }

    std::string m_path;
    SlurmVersion m_fallbackVersion;
    const Accounting* m_runningAccounting = nullptr;
    Diagnostics m_diagnostics;
    ConfigLineReader m_lineReader;
    GeneralSettings m_general{m_path, m_diagnostics};
    ClusterConfig m_config{.scheduler = defaultSchedulerParameters()};
    std::vector<ConfigLine> m_toroidConf;
    std::vector<LayoutFile> m_layoutFiles;
};

ConfigReader makeConfigReader(
    const std::string& path, SlurmVersion fallbackVersion,
    FileReader reader = [](const std::string& name) { return readFile(name); })
{
    std::error_code ignored;
    // The path is made absolute, so that `scontrol reconfigure` finds the files from any working directory.
    auto file = fs::absolute(path, ignored).lexically_normal();
    if (fs::is_directory(file, ignored))
        file /= "slurm.conf";
    return {file, std::move(reader), fallbackVersion};
}

ConfigReader makeConfigReader(const std::vector<ConfigFile>& files, SlurmVersion fallbackVersion)
{
    return {files.empty() ? "slurm.conf" : files.front().path, memoryFileReader(files), fallbackVersion};
}

} // namespace

Result<LoadedConfig> loadConfig(const std::string& path, SlurmVersion fallbackVersion)
{
    return makeConfigReader(path, fallbackVersion).load();
}

Result<LoadedConfig> loadConfig(const std::string& path, FileReader reader)
{
    return makeConfigReader(path, currentSlurmVersion, std::move(reader)).load();
}

Result<LoadedConfig> reloadConfig(const std::string& path, const ClusterConfig& running)
{
    return makeConfigReader(path, running.slurmVersion).reload(running.accounting);
}

FileReader memoryFileReader(const std::vector<ConfigFile>& files)
{
    return [&files](const std::string& path) -> Result<std::string> {
        const auto file = std::ranges::find(files, path, &ConfigFile::path);
        if (file == files.end())
            return tl::unexpected(Error{.summary = systemErrorText(ENOENT), .code = ErrorCode::FileNotFound});
        return file->text;
    };
}

Result<LoadedConfig> loadConfig(const std::vector<ConfigFile>& files, SlurmVersion fallbackVersion)
{
    return makeConfigReader(files, fallbackVersion).load();
}

std::vector<Finding> checkConfig(const std::string& path)
{
    return makeConfigReader(path, currentSlurmVersion).check();
}

std::vector<Finding> checkConfig(const std::vector<ConfigFile>& files, SlurmVersion fallbackVersion)
{
    return makeConfigReader(files, fallbackVersion).check();
}

} // namespace toroid
