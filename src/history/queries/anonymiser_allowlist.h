// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/queries/anonymiser.h"
#include "slurmtext/host_list.h"

namespace toroid {

template <class T, class... Kinds>
concept OneOf = (std::same_as<T, Kinds> || ...);

template <class T>
concept StoredText = OneOf<T, std::string, std::optional<std::string>, Words, SharedText>;

/// Lists the text members that an anonymised file may contain. Each allowMembers() handles one type: it keeps a member,
/// renames it to an alias, or replaces it with "withheld".
class Allowlist {
public:
    explicit Allowlist(Anonymiser& names)
        : m_names(names)
    {
    }

    [[nodiscard]] bool allows(const void* member) const { return std::ranges::count(m_allowed, member) > 0; }

    /// A type without its own overload loses all of its text.
    void allowMembers(auto& /*value*/) {}

    // Jobs.
    void allowMembers(JobRequest& request)
    {
        allowJobMembers(request);
        rename("user", request.user, request.group);
        keep(request.array, request.network);
    }
    void allowMembers(UpdateJob& update) { allowJobMembers(update); }
    void allowMembers(OneOf<Job, JobWaiting> auto& job) { keepOneWord(job.brokenLimit); }
    void allowMembers(JobTerms& terms)
    {
        keep(terms.partition, terms.qos);
        rename("account", terms.account);
    }
    void allowMembers(PartitionOption& option) { keep(option.partition); }
    void allowMembers(GresRequest& gres) { keep(gres.name, gres.type); }
    void allowMembers(Allocation& allocation)
    {
        keep(allocation.block);
        rename("frontend", allocation.frontEnd);
    }
    void allowMembers(Step& step)
    {
        rename("job", step.name);
        keep(step.nodeList, step.network);
    }
    void allowMembers(NetworkGrant& grant) { keep(grant.node, grant.adapter); }
    void allowMembers(Measurement& measurement) { withhold(measurement.failure); }
    void allowMembers(RunDetails& details)
    {
        keep(details.qos, details.firstNode, details.block);
        rename("reservation", details.reservation);
        rename("cluster", details.cluster);
    }

    // People and accounts.
    void allowMembers(Actor& actor) { rename("user", actor.name); }
    /// Every user has a group of the same name, so groups use the same aliases as users.
    void allowMembers(UserGroup& group) { rename("user", group.name, group.members); }
    void allowMembers(Usage& usage)
    {
        rename("account", usage.account);
        rename("user", usage.user);
    }
    void allowMembers(Association& association)
    {
        rename("account", association.account, association.parent);
        rename("user", association.user);
        keep(association.qos, association.defaultQos);
    }
    void allowMembers(Qos& qos) { keep(qos.name, qos.preempts); }
    void allowMembers(Accounting& accounting) { keep(accounting.trackedTres); }

    // The machine.
    void allowMembers(ClusterConfig& config)
    {
        config.name = "cluster";
        keep(config.name, config.gresTypes);
        rename("user", config.slurmUser);
        rename("frontend", config.frontEnds);
        config.files.clear();
        config.values.clear();
        config.hwlocFiles.clear();
        config.modes.programs = {};
    }
    void allowMembers(
        OneOf<Count, TresWeight, Adapter, BlockDeleted, PartitionDeleted, DeletePartition, UpdatePartition> auto& named)
    {
        keep(named.name);
    }
    void allowMembers(NodeConfig& node)
    {
        keep(node.name, node.features);
        m_names.addNodeName(node.name);
    }
    void allowMembers(NodeStatus& status)
    {
        withhold(status.reason);
        rename("user", status.setBy);
    }
    void allowMembers(UpdateNodes& update)
    {
        keep(update.nodes);
        withhold(update.reason);
    }
    void allowMembers(EditNodes& edit) { keep(edit.nodes, edit.features); }
    void allowMembers(ContactChanged& contact) { withhold(contact.reason); }
    void allowMembers(Partition& partition)
    {
        keep(partition.name, partition.qos);
        rename("topology", partition.topology);
    }
    void allowMembers(Access& access) { allowAccessMembers(access); }
    void allowMembers(PartitionSettings& settings)
    {
        allowAccessMembers(settings);
        keep(settings.nodes, settings.qos);
        rename("topology", settings.topology);
    }
    void allowMembers(Switch& networkSwitch) { rename("switch", networkSwitch.name, networkSwitch.switches); }
    void allowMembers(Domain& domain) { rename("domain", domain.name); }
    void allowMembers(Topology& topology) { rename("topology", topology.name); }

    // Reservations.
    void allowMembers(Reservation& reservation)
    {
        rename("reservation", reservation.name);
        rename("user", reservation.users);
        rename("account", reservation.accounts);
    }
    void allowMembers(ReservationSettings& settings)
    {
        keep(settings.nodes, settings.partition);
        rename("user", settings.users);
        rename("account", settings.accounts);
    }
    void allowMembers(OneOf<UpdateReservation, DeleteReservation, ReservationDeleted> auto& change)
    {
        rename("reservation", change.name);
    }

    // The torus. Block names are generated by Toroid, so they reveal nothing.
    void allowMembers(TorusConfig& torus)
    {
        keep(torus.rebootQos);
        withhold(torus.bridgeLogFile);
    }
    void allowMembers(OneOf<Block, UpdateBlock> auto& block)
    {
        keep(block.name);
        withhold(block.reason);
    }
    void allowMembers(Image& image)
    {
        keep(image.kind);
        rename("image", image.path);
    }
    void allowMembers(AlternativeImage& image) { rename("user", image.groups); }
    void allowMembers(UpdateHardware& update)
    {
        keep(update.list);
        withhold(update.reason);
    }
    void allowMembers(FrontEnd& frontEnd) { rename("frontend", frontEnd.name); }
    void allowMembers(UpdateFrontEnds& update)
    {
        renameHosts(update.names, [this](std::string& name) { renameOne("frontend", name); });
        withhold(update.reason);
    }

    // Modes and boots.
    void allowMembers(ModeConfig& modes) { rename("user", modes.bootUsers); }
    void allowMembers(ModeGroup& group) { keep(group.name, group.modes, group.fallback); }
    void allowMembers(NodeModes& modes) { keep(modes.modes); }
    void allowMembers(Boot& boot)
    {
        keep(boot.modes);
        withhold(boot.failure);
    }
    void allowMembers(BootReported& report) { withhold(report.failure); }
    void allowMembers(RebootRequest& request)
    {
        keep(request.modes);
        withhold(request.reason);
    }
    void allowMembers(RebootNodes& command)
    {
        keep(command.nodes, command.features);
        withhold(command.reason);
    }

    // Layouts. The power model finds its layout and its keys by their names.
    void allowMembers(LayoutDescription& layout) { keep(layout.name, layout.variant); }
    void allowMembers(LayoutKey& key) { keep(key.name); }
    void allowMembers(LayoutEntity& entity)
    {
        renameEntity(entity.name);
        keep(entity.name);
        renameType(entity.type);
    }
    void allowMembers(LayoutUpdate& update)
    {
        keep(update.layout, update.keys);
        renameHosts(update.entities, [this](std::string& name) { renameEntity(name); });
        renameType(update.type);
    }
    void allowMembers(Assignment& assignment)
    {
        keep(assignment.key);
        if (parseValue(assignment.value, ValueType::Real))
            keep(assignment.value);
        else
            withhold(assignment.value);
    }

private:
    void allowJobMembers(auto& job)
    {
        rename("job", job.name);
        rename("account", job.account);
        rename("reservation", job.reservation);
        keep(job.partition, job.qos, job.constraint, job.dependency, job.requiredNodes, job.excludedNodes);
    }

    void allowAccessMembers(auto& access)
    {
        rename("account", access.allowAccounts, access.denyAccounts);
        rename("user", access.allowGroups);
        keep(access.allowQos, access.denyQos);
    }

    void keep(const StoredText auto&... members) { (m_allowed.push_back(&members), ...); }

    /// Replaces text with a placeholder rather than clearing it, because a drained node must have a reason.
    void withhold(std::string& text)
    {
        text = text.empty() ? "" : "withheld";
        keep(text);
    }

    /// Slurm's names for limits are single words. Any other text may have been written by a person.
    void keepOneWord(std::string& text)
    {
        if (std::ranges::all_of(text, [](unsigned char c) { return std::isalpha(c) != 0; }))
            keep(text);
        else
            withhold(text);
    }

    void rename(std::string_view kind, StoredText auto&... members)
    {
        (renameOne(kind, members), ...);
        keep(members...);
    }

    void renameOne(std::string_view kind, std::string& name)
    {
        if (name != "*")
            name = m_names.aliasOf(kind, name);
    }

    /// A leading minus, which excludes the name, is kept.
    void renameOne(std::string_view kind, Words& names)
    {
        for (auto& name : names) {
            if (!equalsIgnoringCase(name, "ALL"))
                name =
                    name.starts_with('-') ? '-' + m_names.aliasOf(kind, name.substr(1)) : m_names.aliasOf(kind, name);
        }
    }

    void renameOne(std::string_view kind, std::optional<std::string>& list)
    {
        if (!list)
            return;
        auto names = listItems(*list);
        renameOne(kind, names);
        list = joined(names, ",");
    }

    void renameEntity(std::string& name)
    {
        if (!m_names.isNode(name))
            renameOne("entity", name);
    }

    /// Types are compared without regard to case.
    void renameType(std::string& type)
    {
        type = lowered(type);
        rename("type", type);
    }

    void renameHosts(std::string& hostList, const auto& renameHost)
    {
        if (hostList != "*" && !equalsIgnoringCase(hostList, "ALL")) {
            auto names = expandHosts(hostList).value_or(Words());
            std::ranges::for_each(names, renameHost);
            hostList = joined(names, ",");
        }
        keep(hostList);
    }

    Anonymiser& m_names;
    std::vector<const void*> m_allowed;
};

} // namespace toroid
