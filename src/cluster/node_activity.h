// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_reference.h"
#include "cluster/modes.h"

namespace toroid {

/// The `nextstate` of `scontrol reboot`.
enum class AfterBoot : std::uint8_t { AsBefore = 0, Resume = 1, Down = 2 };

struct Boot {
    Bitset nodes;
    /// The modes that the nodes will have in every group.
    Words modes;
    /// The boot succeeds or fails at the end of this span.
    TimeSpan span;
    /// The job that the boot is for; 0 if an administrator asked for it.
    JobId job = 0;
    AfterBoot then = AfterBoot::AsBefore;
    /// For a real boot, the modes that the nodes came back in, and why the other nodes failed.
    std::vector<NodeModes> reported;
    std::string failure;
    /// The nodes were powered down, and boot into the modes that they had.
    bool isPowerUp = false;
};

/// Nodes that are to reboot once they are idle.
struct RebootRequest {
    Bitset nodes;
    /// The requested modes. If empty, the nodes keep their modes.
    Words modes;
    /// `scontrol reboot ASAP`: the nodes take no new jobs until they have rebooted.
    bool isUrgent = false;
    AfterBoot then = AfterBoot::AsBefore;
    std::string reason;
};

/// Nodes on which no job starts before `until`.
struct HeldNodes {
    enum class Cause : std::uint8_t {
        /// They booted for `job`, whose other nodes failed. That job alone may have them.
        FailedBoot = 0,
        PoweringDown = 1,
        /// `job` has ended, and is COMPLETING on them.
        Epilog = 2,
        /// `job` is COMPLETING, and CompleteWait keeps all nodes free meanwhile.
        CompleteWait = 3,
    };

    JobId job = 0;
    Bitset nodes;
    Time until;
    Cause cause = Cause::FailedBoot;
};

/// When these nodes last ended a job or a boot. SuspendTime counts from then.
struct LastUse {
    Bitset nodes;
    Time time;
};

/// The nodes' modes, boots and power state. No node appears twice in one list, except in `kept`.
struct NodeActivity {
    /// A booting node keeps its old modes until it is back.
    std::vector<NodeModes> modes;
    std::vector<Boot> boots;
    std::vector<RebootRequest> requests;
    std::vector<HeldNodes> kept;
    Bitset poweredDown;
    /// When nodes were last used. Kept only with power saving.
    std::vector<LastUse> lastUses;
    /// State=POWER_DOWN: these nodes are powered down as soon as they are idle.
    Bitset powerDownRequests;
    /// No node is due to be powered down before this time.
    Time nextPowerCheck;
    /// SuspendRate counts the nodes that were powered down in the minute from this time.
    Time suspendMinute;
    int suspendedInMinute = 0;

    [[nodiscard]] const Words& modesOf(int node) const;
    /// These two may be null.
    [[nodiscard]] const Boot* bootOf(int node) const;
    [[nodiscard]] const RebootRequest* requestFor(int node) const;
    [[nodiscard]] Bitset booting() const;
    [[nodiscard]] bool isHeld(int node, HeldNodes::Cause cause) const;
    /// Returns the modes that the nodes will have once every boot in progress has succeeded.
    [[nodiscard]] std::vector<NodeModes> modesAfterBoots() const;

    /// Adds a boot, which replaces any other on its nodes. Unless it is for a job, it also removes those nodes from
    /// `requests`.
    void begin(const Boot& boot);
};

/// Removes the nodes from each item of `list`, and drops the items that have no nodes left.
void removeNodes(auto& list, const Bitset& nodes)
{
    for (auto& item : list)
        item.nodes -= nodes;
    std::erase_if(list, [](const auto& item) { return item.nodes.empty(); });
}

} // namespace toroid
