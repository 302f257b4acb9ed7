// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/switch_plugin.h"

#include "hardware/network/nrt_switch.h"

namespace toroid {
namespace {

/// switch/none allocates nothing. It still validates `--network`, because a launcher may use it.
class NoSwitch : public SwitchPlugin {
public:
    [[nodiscard]] Result<Bitset> nodesWithCapacity(std::string_view network, int /*tasks*/,
                                                   const Bitset& nodes) const override
    {
        TRY(parseNetwork(network));
        return nodes;
    }

    Result<> markTaken(JobId /*job*/, const Step& /*step*/) override { return {}; }

    [[nodiscard]] Result<SwitchOffer> offer(JobId /*job*/, const Step& step) const override
    {
        TRY(parseNetwork(step.network));
        return SwitchOffer();
    }
};

} // namespace

std::unique_ptr<SwitchPlugin> SwitchPlugin::of(const ClusterConfig& config)
{
    if (config.adapters.empty())
        return std::make_unique<NoSwitch>();
    return std::make_unique<NrtSwitch>(config);
}

} // namespace toroid
