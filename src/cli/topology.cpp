// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "cli/subcommands.h"
#include "hardware/hwloc/hwloc_reader.h"
#include "hardware/hwloc/node_line.h"

#include <filesystem>

namespace toroid::cli {
namespace {

constexpr auto topologyOptions = std::to_array<OptionSpec>({
    {"help", 'h', "", "show this"},
});

constexpr std::string_view topologyUsage =
    "Usage: toroidctl topology [XML]\n\n"
    "Prints a node's line for slurm.conf. XML is what lstopo --of xml writes, and - is\n"
    "standard input. Without it, the node is this computer.\n\n";

Result<NodeTopology> readTopologyFile(const std::string& path)
{
    const auto name = path == "-" ? "standard input" : path;
    const auto text = TRY(withErrorContext(name, readFile(path == "-" ? "/dev/stdin" : path)));
    return readTopologyXml(text, name);
}

} // namespace

Result<int> topologyCommand(const GlobalOptions& /*global*/, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, topologyOptions));
    if (options.has("help"))
        return show({std::string(topologyUsage) + describeOptions(topologyOptions)});
    const auto& files = options.operands();
    if (files.size() > 1)
        return fail("topology reads one file, and {} are named", files.size());

    const auto topology = TRY(files.empty() ? readThisComputer() : readTopologyFile(files.front()));
    const bool readsNamedFile = !files.empty() && files.front() != "-";
    const auto line =
        nodeLineOf(topology, readsNamedFile ? std::filesystem::path(files.front()).filename().string() : "");
    CommandResult result{line.text + '\n'};
    for (const auto& note : line.notes)
        result.messages += fmt::format("topology: note: {}\n", note);
    return show(result);
}

} // namespace toroid::cli
