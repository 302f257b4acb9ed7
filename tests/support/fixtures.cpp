// SPDX-License-Identifier: GPL-3.0-only
#include "fixtures.h"

#include "backends/history_commands.h"
#include "base/shell_words.h"
#include "config/slurm_conf.h"
#include "history/file/replay.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace toroid::testing {

namespace fs = std::filesystem;

Scratch::Scratch()
    : m_folder(fs::canonical(fs::temp_directory_path()) / "toroid-test-XXXXXX")
{
    if (mkdtemp(m_folder.data()) == nullptr)
        throw std::runtime_error("cannot create " + m_folder);
}

Scratch::~Scratch()
{
    std::error_code ignored;
    fs::remove_all(m_folder, ignored);
}

void Scratch::write(const std::string& name, std::string_view bytes) const
{
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    writeBytes(path(name), bytes);
}

std::string Scratch::fingerprint() const
{
    Words lines;
    for (const auto& entry : fs::directory_iterator(m_folder)) {
        const auto digest = entry.is_regular_file() ? std::hash<std::string>()(bytesOf(entry.path())) : 0;
        lines.push_back(fmt::format("{} {:x}", entry.path().filename().string(), digest));
    }
    std::ranges::sort(lines);
    return joined(lines, "\n");
}

std::string bytesOf(const std::string& path)
{
    const std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

void writeBytes(const std::string& path, std::string_view bytes)
{
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("cannot write " + path);
}

std::string environment(const char* name)
{
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): there is one thread
    return value != nullptr ? value : "";
}

std::string torusConf(const std::string& midplanes)
{
    return fmt::format("SelectType=select/bluegene\nMaxJobCount=100000\nNodeName={}\n"
                       "PartitionName=main Nodes=ALL Default=YES\n",
                       midplanes);
}

std::string withSimplePlugins(std::string slurmConf)
{
    for (const std::string_view line : {"SelectType=select/linear", "PriorityType=priority/basic"}) {
        if (slurmConf.find(line.substr(0, line.find('=') + 1)) == std::string::npos)
            slurmConf += fmt::format("\n{}\n", line);
    }
    return slurmConf;
}

std::shared_ptr<const ClusterConfig> configOf(const std::string& slurmConf, Policy policy,
                                              const std::string& blueGeneConf)
{
    const std::vector<ConfigFile> files{{"/c/slurm.conf", withSimplePlugins(slurmConf)},
                                        {"/c/bluegene.conf", blueGeneConf}};
    auto config = std::make_shared<ClusterConfig>(*must(loadConfig(files)).config);
    config->scheduler.policy = policy;
    return config;
}

CommandResult runLine(Controller& cluster, std::string_view line, const std::string& user)
{
    return runCommand(must(splitWords(line)), cluster, {.actor = {user, user == "admin"}}, clusterHistoryPrograms());
}

std::string outputOf(Controller& cluster, std::string_view line)
{
    auto result = runLine(cluster, line);
    if (!result.succeeded)
        throw std::runtime_error(result.messages);
    return std::move(result.output);
}

std::vector<Event> journalOf(Database& database)
{
    std::vector<Event> events;
    must(readJournal(database, endOfTime,
                     [&](const Event& event, const ClusterState& /*before*/) { events.push_back(event); }));
    std::erase_if(events, [](const Event& event) { return std::holds_alternative<ClockAdvanced>(event.fact); });
    return events;
}

} // namespace toroid::testing
