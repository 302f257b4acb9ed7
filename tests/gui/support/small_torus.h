// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/slurm_conf.h"
#include "gui/session/timeline.h"

#include <QtGlobal>

namespace toroid::testing {

inline constexpr Time smallTorusStart = fromUnixSeconds(1'700'000'000);

template <class T>
T required(Result<T> result)
{
    if (!result)
        qFatal("%s", result.error().message().c_str());
    return std::move(*result);
}

/// Returns an idle BlueGene/Q of 2x1x2x4 midplanes. It is kept in memory if `path` is empty.
inline std::unique_ptr<Timeline> smallTorus(const std::string& path = {})
{
    const std::vector<ConfigFile> files{
        {"slurm.conf", "ClusterName=small\nSelectType=select/bluegene\nNodeName=bgq[0000x1013]\n"
                       "PartitionName=main Nodes=ALL Default=YES MaxTime=24:00:00\n"},
        {"bluegene.conf", "MloaderImage=/image\nLayoutMode=DYNAMIC\nIONodesPerMP=4\n"},
    };
    const auto config = required(loadConfig(files)).config;
    return std::make_unique<Timeline>(required(EmulatedBackend::create({config, smallTorusStart}, path)), path);
}

inline Caller administrator()
{
    return {{"root", true}};
}

} // namespace toroid::testing
