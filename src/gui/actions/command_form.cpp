// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_form.h"

#include "commands/core/resource_text.h"
#include "gui/actions/choices.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

QString commaList(const Words& words)
{
    return toQString(joined(words, ","));
}

QString gresText(const Counts& gres)
{
    Words items;
    for (const auto& [name, amount] : gres.items)
        items.push_back(fmt::format("{}:{}", name, amount));
    return commaList(items);
}

} // namespace

CommandForm::Field CommandForm::Field::clearable(const QString& clearedValue) const
{
    auto field = *this;
    field.valueIfCleared = clearedValue;
    return field;
}

CommandForm CommandForm::editJob(const Job& job, const ClusterState& state, bool isAdministrator)
{
    const auto& request = *job.request;
    CommandForm form{
        tr("Edit Job %1").arg(toQString(job.label())), {}, tr("Apply"), {"scontrol", "update", "JobId=" + job.label()}};
    form.fields = {
        {"JobName=", tr("Name"), toQString(request.name)},
        {"TimeLimit=", tr("Time limit"), toQString(formatPaddedDuration(job.terms.timeLimit)), choices::timeLimits()},
        Field{"Comment=", tr("Comment"), toQString(request.comment)}.clearable(),
    };
    if (!job.isPending()) {
        form.explanation = tr("It has started, so its size and place are settled.");
        return form;
    }

    const auto addIfOffered = [&](const Field& field) {
        if (!field.choices.isEmpty() || !field.value.isEmpty())
            form.fields.push_back(field);
    };
    addIfOffered({"Partition=", tr("Partition"), toQString(job.terms.partition), choices::partitions(state)});
    addIfOffered({.key = "NumNodes=",
                  .label = Wording::sizeUnit(*state.config),
                  .value = QString::number(job.size().computeNodes),
                  .choices = choices::sizes(*state.config),
                  .isRange = state.config->traits().allowsAnySize});
    addIfOffered(Field{"Account=", tr("Account"), toQString(job.terms.account), choices::accounts(state, request.user)}
                     .clearable());
    addIfOffered({"QOS=", tr("QOS"), toQString(job.terms.qos), choices::qos(state, request.user)});
    addIfOffered(
        Field{"ReservationName=", tr("Reservation"), toQString(request.reservation), choices::reservations(state)}
            .clearable());
    addIfOffered(Field{"Features=", tr("Features"), toQString(request.constraint),
                       choices::features(*state.config, Bitset::filled(state.config->nodes.count()))}
                     .clearable());
    form.fields.push_back(Field{"Dependency=", tr("Dependency"), toQString(request.dependency),
                                choices::dependencies(state, request.user)}
                              .clearable());
    form.fields.push_back(Field{"StartTime=", tr("Begin"),
                                job.deferredUntil ? toQString(formatTime(*job.deferredUntil)) : QString(),
                                choices::beginTimes(), tr("As soon as possible")}
                              .clearable("now"));
    form.fields.push_back(
        Field{"ReqNodeList=", tr("On nodes"), toQString(request.requiredNodes), {}, tr("Any")}.clearable());
    form.fields.push_back(Field{"ExcNodeList=", tr("Not on nodes"), toQString(request.excludedNodes)}.clearable());
    form.fields.push_back(Field{"Nice=", tr("Nice"), QString::number(request.nice)}.clearable("0"));
    if (isAdministrator)
        form.fields.push_back({"Priority=", tr("Priority"), QString::number(job.terms.priority)});
    return form;
}

CommandForm CommandForm::throttleArray(const ArrayTask& task)
{
    return {tr("Throttle Array %1").arg(task.arrayId),
            tr("No more of its tasks than this run at the same time. 0 is no limit."),
            tr("Apply"),
            {"scontrol", "update", fmt::format("JobId={}", task.arrayId)},
            {Field{"ArrayTaskThrottle=", tr("Tasks at once"), QString::number(task.throttle)}.clearable("0")}};
}

CommandForm CommandForm::signalJobs(const Words& labels)
{
    CommandForm form{
        tr("Send a Signal"),
        tr("A real job's steps get the signal. An emulated job is ended by those that would end a process."),
        tr("Send"),
        {"scancel"}};
    form.command.insert(form.command.end(), labels.begin(), labels.end());
    form.fields = {{.key = "--signal=",
                    .label = tr("Signal"),
                    .value = "USR1",
                    .choices = {"HUP", "INT", "QUIT", "KILL", "USR1", "USR2", "TERM", "CONT", "STOP"},
                    .required = true}};
    return form;
}

CommandForm::Field CommandForm::reasonField()
{
    return {.key = "Reason=", .label = tr("Reason"), .value = tr("maintenance"), .required = true};
}

CommandForm CommandForm::changeNodes(const Bitset& nodes, NodeAction action, const ClusterState& state)
{
    const auto command = [&](const char* setting) {
        return Words{"scontrol", "update", "NodeName=" + state.config->nodes.format(nodes), setting};
    };
    const auto reason = reasonField();
    if (action == NodeAction::Drain)
        return {tr("Drain Nodes"),
                tr("Jobs that run there will finish, and no other will start."),
                tr("Drain"),
                command("State=DRAIN"),
                {reason}};
    if (action == NodeAction::Down)
        return {tr("Set Nodes Down"),
                tr("Jobs that run there stop at once, and are requeued if they allow it."),
                tr("Set Down"),
                command("State=DOWN"),
                {reason}};
    if (action == NodeAction::Fail)
        return {tr("Mark Nodes as Failing"),
                tr("The nodes are expected to fail soon. Jobs that run there will finish, and no other will start."),
                tr("Mark as Failing"),
                command("State=FAIL"),
                {reason}};
    return {tr("Make Nodes Idle"), tr("The nodes take jobs again, whatever their state was."), tr("Make Idle"),
            command("State=IDLE")};
}

CommandForm CommandForm::editNodes(const Bitset& nodes, const ClusterState& state)
{
    const auto& nodeTable = state.config->nodes;
    const auto field = [&](const char* key, const QString& label, const auto& textOf) {
        QStringList values;
        for (const int node : nodes)
            values.append(textOf(nodeTable[node]));
        values.removeDuplicates();
        return values.size() == 1 ? Field{key, label, values.front()}
                                  : Field{key, label, {}, values, tr("They differ")};
    };
    return {
        tr("Edit Nodes"),
        tr("The change lasts until the configuration is read again."),
        tr("Apply"),
        {"scontrol", "update", "NodeName=" + nodeTable.format(nodes)},
        {field("AvailableFeatures=", tr("Features"), [](const NodeConfig& node) { return commaList(node.features); })
             .clearable(),
         field("Gres=", tr("GRES"), [](const NodeConfig& node) { return gresText(node.gres); }).clearable(),
         field("Weight=", tr("Weight"), [](const NodeConfig& node) { return QString::number(node.weight); })},
    };
}

std::vector<CommandForm::Field> CommandForm::partitionFields(const Partition& partition, const ClusterState& state)
{
    const QStringList yesOrNo{"YES", "NO"};
    const auto accounts = choices::accounts(state, {});
    const auto& access = partition.access;
    std::vector<Field> fields{
        Field{"Nodes=",
              tr("Nodes"),
              toQString(state.config->nodes.format(partition.nodes)),
              {"ALL"},
              tr("A host list, or ALL")}
            .clearable(),
        {"State=",
         tr("State"),
         QString::fromLatin1(keywordFor(partitionStates, partition.state)),
         {"UP", "DOWN", "DRAIN", "INACTIVE"}},
        {"Default=", tr("Default"), partition.isDefault ? "YES" : "NO", yesOrNo},
        {"Hidden=", tr("Hidden"), partition.hidden ? "YES" : "NO", yesOrNo},
        {"MaxTime=", tr("Time limit"), toQString(formatPaddedDuration(partition.maxTime)),
         choices::timeLimits() << "UNLIMITED"},
        {.key = "DefaultTime=",
         .label = tr("Default time"),
         .value = partition.defaultTime ? toQString(formatPaddedDuration(*partition.defaultTime)) : QString(),
         .choices = choices::timeLimits(),
         .hint = tr("The time limit"),
         .fallbackFieldKey = "MaxTime="},
        Field{"MinNodes=", tr("Smallest job"), QString::number(partition.minNodes)}.clearable("0"),
        Field{"MaxNodes=",
              tr("Largest job"),
              partition.maxNodes < anyNodeCount ? QString::number(partition.maxNodes) : "UNLIMITED",
              {"UNLIMITED"}}
            .clearable("UNLIMITED"),
        {"PriorityTier=", tr("Priority tier"), QString::number(partition.priorityTier)},
        {"PriorityJobFactor=", tr("Job factor"), QString::number(partition.priorityJobFactor)},
        {"OverSubscribe=",
         tr("Oversubscribe"),
         toQString(formatOverSubscribe(partition.overSubscribe)),
         {"NO", "EXCLUSIVE", "YES:2", "FORCE:2"}},
        Field{"AllowGroups=", tr("For groups"), commaList(access.allowGroups), {}, tr("All")}.clearable("ALL"),
        Field{"AllowAccounts=", tr("For accounts"), commaList(access.allowAccounts), accounts, tr("All")}.clearable(
            "ALL"),
        Field{"DenyAccounts=", tr("Not accounts"), commaList(access.denyAccounts), accounts}.clearable(),
    };
    if (const auto qos = choices::qos(state, {}); !qos.isEmpty()) {
        fields.push_back(
            Field{"AllowQos=", tr("For QOS"), commaList(access.allowQos), qos, tr("All")}.clearable("ALL"));
        fields.push_back(Field{"QOS=", tr("Limits of QOS"), toQString(partition.qos), qos}.clearable());
    }
    return fields;
}

CommandForm CommandForm::createPartition(const ClusterState& state)
{
    auto fields = partitionFields({.nodes = Bitset::filled(state.config->nodes.count())}, state);
    auto& nodesField = fields.front();
    nodesField.required = true;
    fields.insert(fields.begin(), {.key = "PartitionName=", .label = tr("Name"), .required = true});
    return {tr("New Partition"),
            tr("It lasts until the configuration is read again."),
            tr("Create"),
            {"scontrol", "create"},
            fields};
}

CommandForm CommandForm::editPartition(const Partition& partition, const ClusterState& state)
{
    return {tr("Edit Partition %1").arg(toQString(partition.name)),
            tr("The change lasts until the configuration is read again."),
            tr("Apply"),
            {"scontrol", "update", "PartitionName=" + partition.name},
            partitionFields(partition, state)};
}

CommandForm CommandForm::removePartition(const Partition& partition)
{
    return {tr("Remove Partition %1").arg(toQString(partition.name)),
            tr("Its nodes stay in the cluster."),
            tr("Remove"),
            {"scontrol", "delete", "PartitionName=" + partition.name}};
}

} // namespace toroid
