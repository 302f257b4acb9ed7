// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_keys.h"
#include "history/codec/import_state.h"
#include "history/queries/anonymiser.h"
#include "slurmtext/host_list.h"

namespace toroid {

template <class T, class... Alternatives>
concept OneOf = (std::same_as<T, Alternatives> || ...);

template <class T>
concept StoredText = OneOf<T, std::string, std::optional<std::string>, Words, SharedText>;

/// Lists the text members that an anonymised file may contain. Each allowMembers() handles one type: it keeps a member,
/// renames it to an alias, or replaces it with "withheld".
class Allowlist {
public:
    explicit Allowlist(Anonymiser& anonymiser)
        : m_anonymiser(anonymiser)
    {
    }

    [[nodiscard]] bool allows(const void* member) const { return std::ranges::count(m_allowedMembers, member) > 0; }

    /// A type without its own overload loses all of its text.
    void allowMembers(auto& /*value*/) {}

    // Jobs.
    void allowMembers(JobRequest& request)
    {
        allowJobMembers(request);
        replaceWithAliases("user", request.user, request.group);
        replaceWithAliases("reservation", request.submittedReservation);
        keepText(request.array, request.network);
    }
    void allowMembers(UpdateJob& update) { allowJobMembers(update); }
    void allowMembers(JobWaiting& fact) { keepIfSingleWord(fact.slurmReasonName); }
    void allowMembers(Job& job)
    {
        keepIfSingleWord(job.slurmReasonName);
        keepIfSingleWord(job.lastBlockingReason);
    }
    void allowMembers(JobTerms& terms)
    {
        keepText(terms.partition, terms.qos);
        replaceWithAliases("account", terms.account);
        replaceWithAliases("reservation", terms.reservation);
    }
    void allowMembers(PartitionOption& option) { keepText(option.partition, option.qos); }
    void allowMembers(GresRequest& gres) { keepText(gres.name, gres.type); }
    void allowMembers(Allocation& allocation)
    {
        keepText(allocation.block);
        replaceWithAliases("frontend", allocation.frontEnd);
    }
    void allowMembers(Step& step)
    {
        replaceWithAliases("job", step.name);
        keepText(step.nodeList, step.network);
    }
    void allowMembers(AdapterAllocation& adapterAllocation)
    {
        keepText(adapterAllocation.node, adapterAllocation.adapter);
    }
    void allowMembers(Measurement& measurement) { withhold(measurement.failure); }
    void allowMembers(RunDetails& details)
    {
        keepText(details.qos, details.firstNode, details.block, details.requestedQos, details.constraint);
        keepIfSingleWord(details.lastBlockingReason);
        replaceWithAliases("user", details.group);
        replaceWithAliases("reservation", details.reservation);
        replaceWithAliases("cluster", details.cluster);
    }

    // People and accounts.
    void allowMembers(Actor& actor) { replaceWithAliases("user", actor.name); }
    /// Every user has a group of the same name, so groups use the same aliases as users.
    void allowMembers(UserGroup& group) { replaceWithAliases("user", group.name, group.members); }
    void allowMembers(McsConfig& mcs) { replaceWithAliases("user", mcs.groups); }
    void allowMembers(Usage& usage)
    {
        replaceWithAliases("account", usage.account);
        replaceWithAliases("user", usage.user);
        keepText(usage.partition);
    }
    void allowMembers(OneOf<QosUsage, UsageReset> auto& usage) { keepText(usage.qos); }
    void allowMembers(Association& association)
    {
        replaceWithAliases("account", association.account, association.parent);
        replaceWithAliases("user", association.user, association.coordinators);
        keepText(association.qos, association.defaultQos, association.partition);
    }
    void allowMembers(Qos& qos) { keepText(qos.name, qos.preempts); }
    void allowMembers(Accounting& accounting) { keepText(accounting.trackedTres); }
    void allowMembers(AccountingUser& user)
    {
        replaceWithAliases("user", user.name);
        replaceWithAliases("account", user.defaultAccount);
    }
    void allowMembers(AssociationId& id)
    {
        replaceWithAliases("account", id.account);
        replaceWithAliases("user", id.user);
        keepText(id.partition);
    }
    void allowMembers(AccountingChanged& change)
    {
        replaceWithAliases("user", change.deletedUsers);
        keepText(change.deletedQos);
    }
    void allowMembers(AccountingFilter& filter)
    {
        replaceWithAliases("account", filter.accounts);
        replaceWithAliases("user", filter.users);
        keepText(filter.partitions, filter.qos);
    }
    void allowMembers(AccountingSetting& setting)
    {
        keepText(setting.key);
        const auto content = contentOfAccountingKey(setting.key);
        if (content == KeyContent::FreeText) {
            withhold(setting.value);
            return;
        }
        if (content == KeyContent::AccountName) {
            auto names = listItems(setting.value);
            applyAlias("account", names);
            setting.value = joined(names, ",");
        }
        keepText(setting.value);
    }

    // The machine.
    void allowMembers(ClusterConfig& config)
    {
        config.name = "cluster";
        keepText(config.name, config.gresTypes);
        replaceWithAliases("user", config.slurmUser);
        replaceWithAliases("frontend", config.frontEnds);
        config.files.clear();
        config.values.clear();
        config.hwlocFiles.clear();
        config.modes.programs = {};
    }
    void allowMembers(OneOf<Count, TresWeight, UsedTres, Adapter, BlockDeleted, PartitionDeleted, DeletePartition,
                            UpdatePartition> auto& namedObject)
    {
        keepText(namedObject.name);
    }
    void allowMembers(GpuDevice& device) { keepText(device.gres, device.sharedGres); }
    void allowMembers(NodeConfig& node)
    {
        keepText(node.name, node.features, node.unconsumedGres);
        withhold(node.dynamicSettings);
        m_anonymiser.addNodeName(node.name);
    }
    void allowMembers(NodeStatus& status)
    {
        withhold(status.reason);
        replaceWithAliases("user", status.setBy);
    }
    void allowMembers(UpdateNodes& update)
    {
        keepText(update.nodes);
        withhold(update.reason);
    }
    void allowMembers(OneOf<CreateNodes, DeleteNodes> auto& command) { keepText(command.nodes); }
    void allowMembers(PastNodeEvent& event) { keepText(event.node); }
    void allowMembers(PastReservation& reservation)
    {
        replaceWithAliases("reservation", reservation.name);
        keepText(reservation.nodeList);
    }
    void allowMembers(EditNodes& edit) { keepText(edit.nodes, edit.features); }
    void allowMembers(ControllerReachabilityChanged& contact) { withhold(contact.reason); }
    void allowMembers(Partition& partition)
    {
        keepText(partition.name, partition.qos);
        replaceWithAliases("topology", partition.topology);
    }
    void allowMembers(Access& access) { allowAccessMembers(access); }
    void allowMembers(PartitionSettings& settings)
    {
        allowAccessMembers(settings);
        keepText(settings.nodes, settings.qos);
        replaceWithAliases("topology", settings.topology);
    }
    void allowMembers(Switch& networkSwitch)
    {
        replaceWithAliases("switch", networkSwitch.name, networkSwitch.switches);
    }
    void allowMembers(Domain& domain) { replaceWithAliases("domain", domain.name); }
    void allowMembers(Topology& topology) { replaceWithAliases("topology", topology.name); }

    // Reservations.
    void allowMembers(Reservation& reservation)
    {
        replaceWithAliases("reservation", reservation.name);
        replaceWithAliases("user", reservation.users);
        replaceWithAliases("account", reservation.accounts);
        replaceWithAliases("user", reservation.groups);
        keepText(reservation.qos, reservation.allowedPartitions, reservation.partition, reservation.features);
    }
    void allowMembers(ReservationSettings& settings)
    {
        keepText(settings.nodes, settings.partition);
        replaceWithAliases("user", settings.users);
        replaceWithAliases("account", settings.accounts);
        replaceWithAliases("user", settings.groups);
        keepText(settings.qos, settings.allowedPartitions, settings.features);
    }
    void allowMembers(OneOf<UpdateReservation, DeleteReservation, ReservationDeleted> auto& change)
    {
        replaceWithAliases("reservation", change.name);
    }

    // The torus. Block names are generated by Toroid, so they reveal nothing.
    void allowMembers(TorusConfig& torus)
    {
        keepText(torus.rebootQos);
        withhold(torus.bridgeLogFile);
    }
    void allowMembers(OneOf<Block, UpdateBlock> auto& block)
    {
        keepText(block.name);
        withhold(block.reason);
    }
    void allowMembers(Image& image)
    {
        keepText(image.kind);
        replaceWithAliases("image", image.path);
    }
    void allowMembers(AlternativeImage& image) { replaceWithAliases("user", image.groups); }
    void allowMembers(UpdateHardware& update)
    {
        keepText(update.list);
        withhold(update.reason);
    }
    void allowMembers(FrontEnd& frontEnd) { replaceWithAliases("frontend", frontEnd.name); }
    void allowMembers(FrontEndSettings& frontEnd)
    {
        replaceWithAliases("frontend", frontEnd.name);
        replaceWithAliases("user", frontEnd.allowUsers, frontEnd.denyUsers, frontEnd.allowGroups, frontEnd.denyGroups);
    }
    void allowMembers(UpdateFrontEnds& update)
    {
        renameHosts(update.names, [this](std::string& name) { applyAlias("frontend", name); });
        withhold(update.reason);
    }

    // Modes and boots.
    void allowMembers(ModeConfig& modes)
    {
        replaceWithAliases("user", modes.bootUsers);
        keepText(modes.statesNeverSuspended);
    }
    void allowMembers(ModeGroup& group) { keepText(group.name, group.modes, group.fallback); }
    void allowMembers(NodeModes& modes) { keepText(modes.modes); }
    void allowMembers(Boot& boot)
    {
        keepText(boot.modes);
        withhold(boot.failure);
    }
    void allowMembers(BootReported& report) { withhold(report.failure); }
    void allowMembers(RebootRequest& request)
    {
        keepText(request.modes);
        withhold(request.reason);
    }
    void allowMembers(RebootNodes& command)
    {
        keepText(command.nodes, command.features);
        withhold(command.reason);
    }

    // Layouts. The power model finds its layout and its keys by their names, so those names are kept.
    void allowMembers(LayoutDescription& layout) { keepText(layout.name, layout.variant); }
    void allowMembers(LayoutKey& key) { keepText(key.name); }
    void allowMembers(LayoutEntity& entity)
    {
        renameEntity(entity.name);
        keepText(entity.name);
        renameType(entity.type);
    }
    void allowMembers(LayoutUpdate& update)
    {
        keepText(update.layout, update.keys);
        renameHosts(update.entities, [this](std::string& name) { renameEntity(name); });
        renameType(update.type);
    }
    void allowMembers(LayoutUndo& undo) { keepText(undo.layout); }
    void allowMembers(LayoutUndo::OldValue& old)
    {
        renameEntity(old.entity);
        keepText(old.entity, old.key);
    }
    void allowMembers(Assignment& assignment)
    {
        keepText(assignment.key);
        if (parseValue(assignment.value, ValueType::Real))
            keepText(assignment.value);
        else
            withhold(assignment.value);
    }

private:
    void allowJobMembers(auto& job)
    {
        replaceWithAliases("job", job.name);
        replaceWithAliases("account", job.account);
        replaceWithAliases("reservation", job.reservation);
        keepText(job.partition, job.qos, job.constraint, job.dependency, job.requiredNodes, job.excludedNodes);
        keepText(job.preferredFeatures);
        // A label may be the name of a group, and must then still match it.
        replaceWithAliases("user", job.mcsLabel);
    }

    void allowAccessMembers(auto& access)
    {
        replaceWithAliases("account", access.allowAccounts, access.denyAccounts);
        replaceWithAliases("user", access.allowGroups);
        keepText(access.allowQos, access.denyQos);
    }

    void keepText(const StoredText auto&... members) { (m_allowedMembers.push_back(&members), ...); }

    /// Replaces text with a placeholder rather than clearing it, because a drained node must have a reason.
    void withhold(std::string& text)
    {
        text = text.empty() ? "" : "withheld";
        keepText(text);
    }

    /// Slurm's names for limits are single words. Any other text may have been written by a person.
    void keepIfSingleWord(std::string& text)
    {
        if (std::ranges::all_of(text, [](unsigned char c) { return std::isalpha(c) != 0; }))
            keepText(text);
        else
            withhold(text);
    }

    void replaceWithAliases(std::string_view kind, StoredText auto&... members)
    {
        (applyAlias(kind, members), ...);
        keepText(members...);
    }

    /// The wildcard `*` is kept.
    void applyAlias(std::string_view kind, std::string& name)
    {
        if (name != "*")
            name = m_anonymiser.aliasOf(kind, name);
    }

    /// A leading minus, which excludes the name, is kept.
    void applyAlias(std::string_view kind, Words& names)
    {
        for (auto& name : names) {
            if (!equalsIgnoringCase(name, "ALL"))
                name = name.starts_with('-') ? '-' + m_anonymiser.aliasOf(kind, name.substr(1))
                                             : m_anonymiser.aliasOf(kind, name);
        }
    }

    void applyAlias(std::string_view kind, std::optional<std::string>& list)
    {
        if (!list)
            return;
        auto names = listItems(*list);
        applyAlias(kind, names);
        list = joined(names, ",");
    }

    void renameEntity(std::string& name)
    {
        if (!m_anonymiser.isNode(name))
            applyAlias("entity", name);
    }

    /// Layouts ignore the case of an entity's type, so `Rack` and `rack` must get the same alias.
    void renameType(std::string& type)
    {
        type = lowered(type);
        replaceWithAliases("type", type);
    }

    void renameHosts(std::string& hostList, const auto& renameHost)
    {
        if (hostList != "*" && !equalsIgnoringCase(hostList, "ALL")) {
            auto names = expandHosts(hostList).value_or(Words());
            std::ranges::for_each(names, renameHost);
            hostList = joined(names, ",");
        }
        keepText(hostList);
    }

    Anonymiser& m_anonymiser;
    std::vector<const void*> m_allowedMembers;
};

} // namespace toroid
