// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/command_text.h"

#include "cluster/job_update.h"
#include "cluster/setting_text.h"
#include "slurmtext/time_text.h"

#include <fmt/ranges.h>

namespace toroid {
namespace {

/// Formats the settings of a command that have a value, as `Key=value`.
class SettingList {
public:
    template <class T>
    SettingList& operator()(std::string_view key, const std::optional<T>& value)
    {
        if (value)
            m_text += ' ' + formatSetting(key, *value);
        return *this;
    }

    [[nodiscard]] const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

/// Returns the word for an enumerator. `words` are in the order of the enumeration.
std::string_view wordAt(auto value, std::initializer_list<std::string_view> words)
{
    const auto index = static_cast<std::size_t>(value);
    return index < words.size() ? words.begin()[index] : "change";
}

std::string_view verbFor(NodeAction action)
{
    return wordAt(action, {"drain", "set down", "resume", "undrain", "make idle", "mark as failing", "mark as future"});
}

std::string reasonSuffix(const std::string& reason)
{
    return reason.empty() ? "" : " (" + reason + ")";
}

std::string describeAccountingEdit(const AccountingEdit& edit)
{
    auto text = fmt::format("{} {}", wordAt(edit.action, {"add", "modify", "delete", "load"}),
                            wordAt(edit.entity, {"account", "user", "coordinator", "QOS"}));
    const auto addNames = [&](std::string_view prefix, const Words& names) {
        text += names.empty() ? "" : fmt::format(" {}{}", prefix, joined(names, ","));
    };
    const auto addSettings = [&](std::string_view prefix, const std::vector<AccountingSetting>& settings) {
        text += settings.empty() ? "" : prefix;
        for (const auto& [key, value] : settings)
            text += ' ' + formatSetting(key, value);
    };
    addNames("", edit.where.qos);
    addNames("", edit.where.users);
    addNames(edit.entity == AccountingEdit::Entity::Account ? "" : "Account=", edit.where.accounts);
    addNames("Partition=", edit.where.partitions);
    addSettings(" where", edit.where.values);
    addSettings(edit.action == AccountingEdit::Action::Modify ? " set" : "", edit.settings);
    text += edit.rawUsage && edit.settings.empty() ? " set" : "";
    return text + SettingList()("RawUsage", edit.rawUsage).text();
}

struct CommandDescriber {
    const ClusterState& state;

    [[nodiscard]] std::string jobListText(const std::vector<JobId>& ids) const
    {
        constexpr std::size_t maxListed = 20;
        Words labels;
        for (const JobId id : std::span(ids).first(std::min(ids.size(), maxListed))) {
            const auto* job = state.jobs.find(id);
            labels.push_back(job != nullptr ? job->label() : std::to_string(id));
        }
        return fmt::format("job{} {}{}", ids.size() == 1 ? "" : "s", joined(labels, ","),
                           ids.size() > maxListed ? fmt::format(" and {} more", ids.size() - maxListed) : "");
    }

    std::string operator()(const SubmitJob& c) const
    {
        return fmt::format("submit {} for {}", c.request->name, c.request->user);
    }
    std::string operator()(const CancelJobs& c) const { return "cancel " + jobListText(c.ids); }
    std::string operator()(const HoldJobs& c) const
    {
        return (c.hold == Hold::None ? "release " : "hold ") + jobListText(c.ids);
    }
    std::string operator()(const RequeueJobs& c) const
    {
        return (c.hold ? "requeue and hold " : "requeue ") + jobListText(c.ids);
    }
    std::string operator()(const SuspendJobs& c) const
    {
        return (c.resume ? "resume " : "suspend ") + jobListText(c.ids);
    }
    std::string operator()(const SignalJobs& c) const
    {
        return fmt::format("send signal {} to {}", c.signal, jobListText(c.ids));
    }
    std::string operator()(const StartStep& c) const { return "start a step in " + jobListText({c.id}); }
    std::string operator()(const CancelStep& c) const
    {
        return fmt::format("cancel step {} of {}", c.step, jobListText({c.id}));
    }
    std::string operator()(const DeletePartition& c) const { return "delete partition " + c.name; }
    std::string operator()(const DeleteReservation& c) const { return "delete reservation " + c.name; }
    std::string operator()(const Reconfigure& /*c*/) const { return "reconfigure"; }
    std::string operator()(const ColdStart& /*c*/) const { return "start cold"; }
    std::string operator()(const LayoutUpdate& c) const
    {
        return fmt::format("update {} in {}", c.entities, layoutInAuditLog(c.layout));
    }
    std::string operator()(const LayoutUndo& c) const
    {
        return fmt::format("undo the edit of {} in {}", formatTime(c.editTime), layoutInAuditLog(c.layout));
    }

    std::string operator()(const UpdateJob& c) const { return "update " + jobListText({c.id}) + describeChanges(c); }

    std::string operator()(const UpdateNodes& c) const
    {
        return fmt::format("{} {}{}", verbFor(c.action), c.nodes, reasonSuffix(c.reason));
    }

    std::string operator()(const CreateNodes& c) const { return fmt::format("create {} {}", c.nodes, c.settings); }
    std::string operator()(const DeleteNodes& c) const { return "delete " + c.nodes; }

    std::string operator()(const EditNodes& c) const
    {
        return "update " + c.nodes + SettingList()("Features", c.features)("Gres", c.gres)("Weight", c.weight).text();
    }

    std::string operator()(const UpdateFrontEnds& c) const
    {
        return fmt::format("{} front end {}{}", verbFor(c.action), c.names, reasonSuffix(c.reason));
    }

    std::string operator()(const UpdatePartition& c) const
    {
        const auto& s = c.settings;
        SettingList settings;
        settings("Nodes", s.nodes)("State", s.state)("Default", s.isDefault)("Hidden", s.hidden)("MaxTime", s.maxTime);
        settings("DefaultTime", s.defaultTime)("MinNodes", s.minNodes)("MaxNodes", s.maxNodes)("QOS", s.qos);
        settings("PriorityTier", s.priorityTier)("PriorityJobFactor", s.priorityJobFactor)("RootOnly", s.rootOnly);
        settings("AllowAccounts", s.allowAccounts)("DenyAccounts", s.denyAccounts)("AllowGroups", s.allowGroups);
        settings("AllowQos", s.allowQos)("DenyQos", s.denyQos)("OverTimeLimit", s.overTimeLimit);
        settings("DefCpuPerGPU", s.defaultCpusPerGpu)("DefMemPerGPU", s.defaultMemoryPerGpuMb);
        settings("ExclusiveUser", s.exclusiveUser)("ExclusiveTopo", s.exclusiveTopology)("LLN", s.leastLoadedFirst);
        settings("MaxCPUsPerNode", s.maxCpusPerNode)("MaxCPUsPerSocket", s.maxCpusPerSocket);
        return fmt::format("{} partition {}{}", c.create ? "create" : "update", c.name, settings.text());
    }

    std::string operator()(const UpdateReservation& c) const
    {
        const auto& s = c.settings;
        SettingList settings;
        settings("StartTime", s.start)("EndTime", s.end)("Duration", s.duration)("Nodes", s.nodes);
        settings("PartitionName", s.partition)("Users", s.users)("Accounts", s.accounts);
        settings("Flags", s.flags)("Watts", s.watts);
        settings("Groups", s.groups)("QOS", s.qos)("AllowedPartitions", s.allowedPartitions)("Features", s.features);
        const auto ifGiven = [](const Counts& tres) { return tres.empty() ? std::nullopt : std::optional(tres); };
        settings("Licenses", s.licences)("TRES", ifGiven(s.tres))("TRESPerNode", ifGiven(s.tresPerNode));
        if (s.skipsOccurrence)
            return "skip reservation " + c.name;
        const auto counts = s.nodeCounts.empty() ? "" : fmt::format(" NodeCnt={}", fmt::join(s.nodeCounts, ","));
        return fmt::format("{} reservation{}{}{}{}", c.create ? "create" : "update", c.name.empty() ? "" : " ", c.name,
                           settings.text(), counts);
    }

    std::string operator()(const UpdateBlock& c) const
    {
        return fmt::format("{} block {}{}", wordAt(c.action, {"fail", "free", "recreate", "remove", "resume"}), c.name,
                           reasonSuffix(c.reason));
    }

    std::string operator()(const UpdateHardware& c) const
    {
        return fmt::format("{} {} {}{}", c.fails ? "fail" : "repair",
                           wordAt(c.kind, {"I/O nodes", "c-nodes", "boards", "cables"}), c.list,
                           reasonSuffix(c.reason));
    }

    std::string operator()(const RebootNodes& c) const
    {
        const auto verb = wordAt(c.action, {"reboot", "cancel the reboot of", "declare the modes of", "power down",
                                            "power up", "force the power down of"});
        return fmt::format("{} {}{}{}{}", verb, c.nodes,
                           c.features.empty() ? "" : " Features=", joined(c.features, ","), reasonSuffix(c.reason));
    }

    std::string operator()(const ChangeAccounting& c) const
    {
        if (c.edits.size() == 1 && !c.startsClean)
            return describeAccountingEdit(c.edits.front());
        return fmt::format("load {} accounts, users and QOS{}", c.edits.size(),
                           c.startsClean ? " in place of all" : "");
    }

    std::string operator()(const SetPowerCap& c) const
    {
        return c.watts > 0 ? fmt::format("cap the power at {} W", c.watts) : "lift the power cap";
    }
};

} // namespace

std::string layoutInAuditLog(const std::string& name)
{
    return "layout " + name;
}

std::string describeCommand(const Command& command, const ClusterState& state)
{
    return std::visit(CommandDescriber{state}, command);
}

} // namespace toroid
