// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_reference.h"
#include "cluster/modes.h"

namespace toroid {

/// The `nextstate` of `scontrol reboot`.
enum class AfterBoot : std::uint8_t { AsBefore = 0, Resume = 1, Down = 2 };

struct Boot {
    Bitset nodes;
    /// All that they will be in.
    Words modes;
    /// At its end it has succeeded or failed.
    TimeSpan span;
    /// 0 for one that an administrator asked for.
    JobId job = 0;
    AfterBoot then = AfterBoot::AsBefore;
    /// Of a real boot: the modes that the nodes have come back in, and what went wrong with the others.
    std::vector<NodeModes> reported;
    std::string failure;
};

/// Nodes that are to reboot once they are idle.
struct RebootRequest {
    Bitset nodes;
    /// Those that were asked for; none to keep the present ones.
    Words modes;
    /// ASAP: they take no new jobs meanwhile.
    bool isUrgent = false;
    AfterBoot then = AfterBoot::AsBefore;
    std::string reason;
};

/// The nodes that did come up for a job whose boot failed. No other job gets them until then.
struct KeptNodes {
    JobId job = 0;
    Bitset nodes;
    Time until;
};

struct LastUse {
    Bitset nodes;
    Time time;
};

/// The nodes' modes, and their coming and going. No list has a node twice.
struct NodeActivity {
    /// A booting node keeps its old modes until it is back.
    std::vector<NodeModes> modes;
    std::vector<Boot> boots;
    std::vector<RebootRequest> requests;
    std::vector<KeptNodes> kept;
    Bitset poweredDown;
    /// Only with power saving, earliest first.
    std::vector<LastUse> lastUses;

    [[nodiscard]] const Words& modesOf(int node) const;
    /// These two may be null.
    [[nodiscard]] const Boot* bootOf(int node) const;
    [[nodiscard]] const RebootRequest* requestFor(int node) const;
    [[nodiscard]] Bitset booting() const;
    /// As they will be once every boot under way has succeeded.
    [[nodiscard]] std::vector<NodeModes> modesAhead() const;

    void begin(const Boot& boot);
};

/// Takes the nodes out of each item's, and drops the items that have none left.
void removeNodes(auto& list, const Bitset& nodes)
{
    for (auto& item : list)
        item.nodes -= nodes;
    std::erase_if(list, [](const auto& item) { return item.nodes.empty(); });
}

} // namespace toroid
