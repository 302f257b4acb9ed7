// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_form.h"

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
        tr("Send a Signal"), tr("The job's steps get the signal, and most signals end them."), tr("Send"), {"scancel"}};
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

} // namespace toroid
