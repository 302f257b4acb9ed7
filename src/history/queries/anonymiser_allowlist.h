// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/queries/anonymiser.h"
#include "slurmtext/host_list.h"

namespace toroid {

template <class T, class... Kinds>
concept OneOf = (std::same_as<T, Kinds> || ...);

template <class T>
concept StoredText = OneOf<T, std::string, std::optional<std::string>, Words, SharedText>;

/// The list of the texts that an anonymised file may have. choose() goes over the members of one object.
class Allowlist {
public:
    explicit Allowlist(Anonymiser& names)
        : m_names(names)
    {
    }

    [[nodiscard]] bool allows(const void* member) const { return std::ranges::count(m_allowed, member) > 0; }

    /// All texts of a type that isn't listed are left out.
    void choose(auto& /*value*/) {}

    // Jobs.
    void choose(JobRequest& request)
    {
        chooseForJob(request);
        rename("user", request.user, request.group);
        keep(request.array, request.network);
    }
    void choose(UpdateJob& update) { chooseForJob(update); }
    void choose(OneOf<Job, JobWaiting> auto& job) { keepOneWord(job.brokenLimit); }
    void choose(JobTerms& terms)
    {
        keep(terms.partition, terms.qos);
        rename("account", terms.account);
    }
    void choose(PartitionOption& option) { keep(option.partition); }
    void choose(GresRequest& gres) { keep(gres.name, gres.type); }
    void choose(Allocation& allocation)
    {
        keep(allocation.block);
        rename("frontend", allocation.frontEnd);
    }
    void choose(Step& step)
    {
        rename("job", step.name);
        keep(step.nodeList, step.network);
    }
    void choose(NetworkGrant& grant) { keep(grant.node, grant.adapter); }
    void choose(Measurement& measurement) { withhold(measurement.failure); }
    void choose(RunDetails& details)
    {
        keep(details.qos, details.firstNode, details.block);
        rename("reservation", details.reservation);
        rename("cluster", details.cluster);
    }

    // People and accounts.
    void choose(Actor& actor) { rename("user", actor.name); }
    /// A user is also the group of their own name, so the two kinds share their numbers.
    void choose(UserGroup& group) { rename("user", group.name, group.members); }
    void choose(Usage& usage)
    {
        rename("account", usage.account);
        rename("user", usage.user);
    }
    void choose(Association& association)
    {
        rename("account", association.account, association.parent);
        rename("user", association.user);
        keep(association.qos, association.defaultQos);
    }
    void choose(Qos& qos) { keep(qos.name, qos.preempts); }
    void choose(Accounting& accounting) { keep(accounting.trackedTres); }

    // The machine.
    void choose(ClusterConfig& config)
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
    void choose(
        OneOf<Count, TresWeight, Adapter, BlockDeleted, PartitionDeleted, DeletePartition, UpdatePartition> auto& named)
    {
        keep(named.name);
    }
    void choose(NodeConfig& node)
    {
        keep(node.name, node.features);
        m_names.noteNode(node.name);
    }
    void choose(NodeStatus& status)
    {
        withhold(status.reason);
        rename("user", status.setBy);
    }
    void choose(UpdateNodes& update)
    {
        keep(update.nodes);
        withhold(update.reason);
    }
    void choose(EditNodes& edit) { keep(edit.nodes, edit.features); }
    void choose(ContactChanged& contact) { withhold(contact.reason); }
    void choose(Partition& partition)
    {
        keep(partition.name, partition.qos);
        rename("topology", partition.topology);
    }
    void choose(Access& access) { chooseForAccess(access); }
    void choose(PartitionSettings& settings)
    {
        chooseForAccess(settings);
        keep(settings.nodes, settings.qos);
        rename("topology", settings.topology);
    }
    void choose(Switch& networkSwitch) { rename("switch", networkSwitch.name, networkSwitch.switches); }
    void choose(Domain& domain) { rename("domain", domain.name); }
    void choose(Topology& topology) { rename("topology", topology.name); }

    // Reservations.
    void choose(Reservation& reservation)
    {
        rename("reservation", reservation.name);
        rename("user", reservation.users);
        rename("account", reservation.accounts);
    }
    void choose(ReservationSettings& settings)
    {
        keep(settings.nodes, settings.partition);
        rename("user", settings.users);
        rename("account", settings.accounts);
    }
    void choose(OneOf<UpdateReservation, DeleteReservation, ReservationDeleted> auto& change)
    {
        rename("reservation", change.name);
    }

    // The torus. Toroid makes up the names of blocks.
    void choose(TorusConfig& torus)
    {
        keep(torus.rebootQos);
        withhold(torus.bridgeLogFile);
    }
    void choose(OneOf<Block, UpdateBlock> auto& block)
    {
        keep(block.name);
        withhold(block.reason);
    }
    void choose(Image& image)
    {
        keep(image.kind);
        rename("image", image.path);
    }
    void choose(AlternativeImage& image) { rename("user", image.groups); }
    void choose(UpdateHardware& update)
    {
        keep(update.list);
        withhold(update.reason);
    }
    void choose(FrontEnd& frontEnd) { rename("frontend", frontEnd.name); }
    void choose(UpdateFrontEnds& update)
    {
        renameHosts(update.names, [this](std::string& name) { renameOne("frontend", name); });
        withhold(update.reason);
    }

    // Modes and boots.
    void choose(ModeConfig& modes) { rename("user", modes.bootUsers); }
    void choose(ModeGroup& group) { keep(group.name, group.modes, group.fallback); }
    void choose(NodeModes& modes) { keep(modes.modes); }
    void choose(Boot& boot)
    {
        keep(boot.modes);
        withhold(boot.failure);
    }
    void choose(BootReported& report) { withhold(report.failure); }
    void choose(RebootRequest& request)
    {
        keep(request.modes);
        withhold(request.reason);
    }
    void choose(RebootNodes& command)
    {
        keep(command.nodes, command.features);
        withhold(command.reason);
    }

    // Layouts. The power model finds its layout and its keys by their names.
    void choose(LayoutDescription& layout) { keep(layout.name, layout.variant); }
    void choose(LayoutKey& key) { keep(key.name); }
    void choose(LayoutEntity& entity)
    {
        renameEntity(entity.name);
        keep(entity.name);
        renameType(entity.type);
    }
    void choose(LayoutUpdate& update)
    {
        keep(update.layout, update.keys);
        renameHosts(update.entities, [this](std::string& name) { renameEntity(name); });
        renameType(update.type);
    }
    void choose(Assignment& assignment)
    {
        keep(assignment.key);
        if (parseValue(assignment.value, ValueType::Real))
            keep(assignment.value);
        else
            withhold(assignment.value);
    }

private:
    void chooseForJob(auto& job)
    {
        rename("job", job.name);
        rename("account", job.account);
        rename("reservation", job.reservation);
        keep(job.partition, job.qos, job.constraint, job.dependency, job.requiredNodes, job.excludedNodes);
    }

    void chooseForAccess(auto& access)
    {
        rename("account", access.allowAccounts, access.denyAccounts);
        rename("user", access.allowGroups);
        keep(access.allowQos, access.denyQos);
    }

    void keep(const StoredText auto&... members) { (m_allowed.push_back(&members), ...); }

    /// A drain needs a reason, so there must still be one.
    void withhold(std::string& text)
    {
        text = text.empty() ? "" : "withheld";
        keep(text);
    }

    /// Slurm's names for limits are single words. Anything longer may have been written by a person.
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

    /// In a list, a minus in front of a name means all but that one.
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
