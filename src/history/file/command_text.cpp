// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/command_text.h"

#include "slurmtext/time_text.h"

#include <fmt/ranges.h>

namespace toroid {
namespace {

/// Lists the settings that a command gives, as `Key=value`.
class Given {
public:
    template <class T>
    Given& operator()(std::string_view key, const std::optional<T>& value)
    {
        if (value)
            m_text += fmt::format(" {}={}", key, textOf(*value));
        return *this;
    }

    [[nodiscard]] const std::string& text() const { return m_text; }

private:
    static std::string textOf(const std::string& text) { return text; }
    static std::string textOf(std::integral auto number) { return std::to_string(number); }
    static std::string textOf(bool yes) { return yes ? "YES" : "NO"; }
    static std::string textOf(Seconds duration) { return formatPaddedDuration(duration); }
    static std::string textOf(Time time) { return formatTime(time); }
    static std::string textOf(PartitionState state) { return std::string(wordFor(partitionStates, state)); }
    static std::string textOf(const ReservationFlags& flags) { return formatReservationFlags(flags); }
    static std::string textOf(const Counts& counts) { return formatTres(counts); }

    std::string m_text;
};

std::string_view choose(auto value, std::initializer_list<std::string_view> words)
{
    const auto place = static_cast<std::size_t>(value);
    return place < words.size() ? words.begin()[place] : "change";
}

std::string_view verbFor(NodeAction action)
{
    return choose(action, {"drain", "set down", "resume", "undrain", "make idle"});
}

std::string because(const std::string& reason)
{
    return reason.empty() ? "" : " (" + reason + ")";
}

struct CommandWording {
    const ClusterState& state;

    [[nodiscard]] std::string jobs(const std::vector<JobId>& ids) const
    {
        constexpr std::size_t mostNamed = 20;
        Words labels;
        for (const JobId id : std::span(ids).first(std::min(ids.size(), mostNamed))) {
            const auto* job = state.jobs.find(id);
            labels.push_back(job != nullptr ? job->label() : std::to_string(id));
        }
        return fmt::format("job{} {}{}", ids.size() == 1 ? "" : "s", joined(labels, ","),
                           ids.size() > mostNamed ? fmt::format(" and {} more", ids.size() - mostNamed) : "");
    }

    std::string operator()(const SubmitJob& c) const
    {
        return fmt::format("submit {} for {}", c.request->name, c.request->user);
    }
    std::string operator()(const CancelJobs& c) const { return "cancel " + jobs(c.ids); }
    std::string operator()(const HoldJobs& c) const
    {
        return (c.hold == Hold::None ? "release " : "hold ") + jobs(c.ids);
    }
    std::string operator()(const RequeueJobs& c) const
    {
        return (c.hold ? "requeue and hold " : "requeue ") + jobs(c.ids);
    }
    std::string operator()(const SuspendJobs& c) const { return (c.resume ? "resume " : "suspend ") + jobs(c.ids); }
    std::string operator()(const SignalJobs& c) const
    {
        return fmt::format("send signal {} to {}", c.signal, jobs(c.ids));
    }
    std::string operator()(const StartStep& c) const { return "start a step in " + jobs({c.id}); }
    std::string operator()(const CancelStep& c) const
    {
        return fmt::format("cancel step {} of {}", c.step, jobs({c.id}));
    }
    std::string operator()(const DeletePartition& c) const { return "delete partition " + c.name; }
    std::string operator()(const DeleteReservation& c) const { return "delete reservation " + c.name; }
    std::string operator()(const Reconfigure& /*c*/) const { return "reconfigure"; }
    std::string operator()(const ColdStart& /*c*/) const { return "start cold"; }
    std::string operator()(const LayoutUpdate& c) const
    {
        return fmt::format("update {} in layout {}", c.entities, c.layout);
    }

    std::string operator()(const UpdateJob& c) const
    {
        Given given;
        given("Name", c.name)("Comment", c.comment)("Partition", c.partition)("TimeLimit", c.timeLimit);
        given("MinNodes", c.minNodes)("MaxNodes", c.maxNodes)("Priority", c.priority)("Account", c.account);
        given("QOS", c.qos)("ReservationName", c.reservation)("Features", c.constraint)("Dependency", c.dependency);
        given("ReqNodeList", c.requiredNodes)("ExcNodeList", c.excludedNodes)("StartTime", c.begin);
        given("TimeMin", c.minTime)("Nice", c.nice)("ArrayTaskThrottle", c.arrayThrottle)("Requeue", c.requeue);
        return "update " + jobs({c.id}) + given.text();
    }

    std::string operator()(const UpdateNodes& c) const
    {
        return fmt::format("{} {}{}", verbFor(c.action), c.nodes, because(c.reason));
    }

    std::string operator()(const EditNodes& c) const
    {
        return "update " + c.nodes + Given()("Features", c.features)("Gres", c.gres)("Weight", c.weight).text();
    }

    std::string operator()(const UpdateFrontEnds& c) const
    {
        return fmt::format("{} front end {}{}", verbFor(c.action), c.names, because(c.reason));
    }

    std::string operator()(const UpdatePartition& c) const
    {
        const auto& s = c.settings;
        Given given;
        given("Nodes", s.nodes)("State", s.state)("Default", s.isDefault)("Hidden", s.hidden)("MaxTime", s.maxTime);
        given("DefaultTime", s.defaultTime)("MinNodes", s.minNodes)("MaxNodes", s.maxNodes)("QOS", s.qos);
        given("PriorityTier", s.priorityTier)("PriorityJobFactor", s.priorityJobFactor)("RootOnly", s.rootOnly);
        given("AllowAccounts", s.allowAccounts)("DenyAccounts", s.denyAccounts)("AllowGroups", s.allowGroups);
        given("AllowQos", s.allowQos)("DenyQos", s.denyQos)("OverTimeLimit", s.overTimeLimit);
        return fmt::format("{} partition {}{}", c.create ? "create" : "update", c.name, given.text());
    }

    std::string operator()(const UpdateReservation& c) const
    {
        const auto& s = c.settings;
        Given given;
        given("StartTime", s.start)("EndTime", s.end)("Duration", s.duration)("Nodes", s.nodes);
        given("PartitionName", s.partition)("Users", s.users)("Accounts", s.accounts)("Flags", s.flags)("Watts",
                                                                                                        s.watts);
        const auto counts = s.nodeCounts.empty() ? "" : fmt::format(" NodeCnt={}", fmt::join(s.nodeCounts, ","));
        return fmt::format("{} reservation{}{}{}{}", c.create ? "create" : "update", c.name.empty() ? "" : " ", c.name,
                           given.text(), counts);
    }

    std::string operator()(const UpdateBlock& c) const
    {
        return fmt::format("{} block {}{}", choose(c.action, {"fail", "free", "recreate", "remove", "resume"}), c.name,
                           because(c.reason));
    }

    std::string operator()(const UpdateHardware& c) const
    {
        return fmt::format("{} {} {}{}", c.fails ? "fail" : "repair",
                           choose(c.kind, {"I/O nodes", "c-nodes", "boards", "cables"}), c.list, because(c.reason));
    }

    std::string operator()(const RebootNodes& c) const
    {
        const auto verb =
            choose(c.action, {"reboot", "cancel the reboot of", "declare the modes of", "power down", "power up"});
        return fmt::format("{} {}{}{}{}", verb, c.nodes,
                           c.features.empty() ? "" : " Features=", joined(c.features, ","), because(c.reason));
    }

    std::string operator()(const SetPowerCap& c) const
    {
        return c.watts > 0 ? fmt::format("cap the power at {} W", c.watts) : "lift the power cap";
    }
};

} // namespace

std::string describeCommand(const Command& command, const ClusterState& state)
{
    return std::visit(CommandWording{state}, command);
}

} // namespace toroid
