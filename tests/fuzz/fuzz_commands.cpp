// SPDX-License-Identifier: GPL-3.0-only
// Fuzzes command lines, one per line of input, against a torus and a cluster with shared nodes.
#include "backends/emulated/emulated_backend.h"
#include "base/shell_words.h"
#include "commands/shell.h"
#include "config/slurm_conf.h"
#include "entry.h"

namespace toroid {
namespace {

const std::array<std::shared_ptr<const ClusterConfig>, 2>& configs()
{
    static const std::array all{
        loadConfig({{"slurm.conf", "SelectType=select/cons_tres\nGresTypes=gpu\nLicenses=matlab:2\nMaxArraySize=20\n"
                                   "NodeName=n[1-4] CPUs=4 RealMemory=4000 Gres=gpu:2 Features=a,b\nPartitionName=main "
                                   "Nodes=ALL Default=YES\n"}})
            ->config,
        loadConfig(
            {{"slurm.conf", "SelectType=select/bluegene\nMaxArraySize=20\nNodeName=bgq[0000x0011]\nPartitionName=main "
                            "Nodes=ALL Default=YES\n"},
             {"bluegene.conf",
              "MloaderImage=/image\nLayoutMode=DYNAMIC\nIONodesPerMP=4\nAllowSubBlockAllocations=YES\n"}})
            ->config,
    };
    return all;
}

} // namespace

void fuzzing::feed(std::string_view text)
{
    // Commands may name files to read, so input with a path is skipped.
    if (text.find('/') != std::string_view::npos)
        return;
    for (const auto& config : configs()) {
        const auto cluster = EmulatedBackend::create({config, fromUnixSeconds(1'600'000'000)});
        require(cluster.has_value());
        for (const auto line : splitLines(text)) {
            // `advance` is skipped: a century with a daily reservation is slow, and would be reported as a hang.
            if (const auto words = splitWords(line).value_or(Words()); !words.empty() && words.front() != "advance")
                runCommand(words, **cluster, {.actor = {"root", true}});
            completions(line, (*cluster)->state());
            std::ignore = (*cluster)->advance(Seconds(45));
        }
    }
}

} // namespace toroid
