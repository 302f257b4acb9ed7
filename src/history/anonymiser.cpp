// SPDX-License-Identifier: GPL-3.0-only
#include "history/anonymiser.h"

#include "history/stored_events.h"
#include "history/stored_state.h"

namespace toroid {
namespace {

template <class T, class... Kinds>
concept OneOf = (std::same_as<T, Kinds> || ...);

/// Visits all that a file would store, so that no place where a private type stands is forgotten.
class Scrubber {
public:
    explicit Scrubber(Anonymiser& names)
        : m_names(names)
    {
    }

    void operator()(int /*tag*/, auto& member) { walk(member); }

    template <class T>
    void walk(T& value)
    {
        if constexpr (requires { stored::fields(*this, value); }) {
            scrub(value);
            stored::fields(*this, value);
        }
    }

    template <class T>
    void walk(std::vector<T>& values)
    {
        for (auto& value : values)
            walk(value);
    }

    template <class T>
    void walk(std::optional<T>& value)
    {
        if (value)
            walk(*value);
    }

    template <class T>
    void walk(std::shared_ptr<const T>& pointer)
    {
        auto copy = std::make_shared<T>(*pointer);
        walk(*copy);
        pointer = std::move(copy);
    }

    template <class T>
    void walk(SharedTable<T>& table)
    {
        SharedTable<T>(table).forEach([&](std::uint32_t id, const T& /*value*/) { walk(*table.edit(id)); });
    }

    template <class... Kinds>
    void walk(std::variant<Kinds...>& variant)
    {
        std::visit([this](auto& held) { this->walk(held); }, variant);
    }

private:
    void rename(std::string_view kind, std::string& name) { name = m_names.aliasOf(kind, name); }

    /// In a list, a minus in front of a name means all but that one.
    void rename(std::string_view kind, Words& names)
    {
        for (auto& name : names) {
            if (!equalsIgnoringCase(name, "ALL"))
                name =
                    name.starts_with('-') ? '-' + m_names.aliasOf(kind, name.substr(1)) : m_names.aliasOf(kind, name);
        }
    }

    void rename(std::string_view kind, std::optional<std::string>& list)
    {
        if (!list)
            return;
        auto names = listItems(*list);
        rename(kind, names);
        list = joined(names, ",");
    }

    /// A drain needs a reason, so there must still be one.
    static void withhold(std::string& text) { text = text.empty() ? "" : "withheld"; }

    template <class T>
    void scrub(T& value)
    {
        if constexpr (requires { withhold(value.reason); })
            withhold(value.reason);
        if constexpr (requires { withhold(value.failure); })
            withhold(value.failure);
        if constexpr (requires { value.comment; })
            value.comment = {};
        // A user is also the group of their own name, so the two kinds share their numbers.
        if constexpr (requires { value.user; })
            rename("user", value.user);
        if constexpr (requires { value.users; })
            rename("user", value.users);
        if constexpr (requires { value.account; })
            rename("account", value.account);
        if constexpr (requires { value.accounts; })
            rename("account", value.accounts);
        if constexpr (OneOf<T, JobRequest, UpdateJob, RunDetails>)
            rename("reservation", value.reservation);
        if constexpr (OneOf<T, JobRequest, UpdateJob, Step>)
            rename("job", value.name);
        if constexpr (OneOf<T, Reservation, UpdateReservation, DeleteReservation, ReservationDeleted>)
            rename("reservation", value.name);
        if constexpr (OneOf<T, Access, PartitionSettings>) {
            rename("account", value.allowAccounts);
            rename("account", value.denyAccounts);
            rename("user", value.allowGroups);
        }
        scrubMore(value);
    }

    void scrubMore(auto& /*value*/) {}
    void scrubMore(Actor& actor) { rename("user", actor.name); }
    void scrubMore(NodeStatus& status) { rename("user", status.setBy); }
    void scrubMore(Association& association) { rename("account", association.parent); }
    void scrubMore(AlternativeImage& image) { rename("user", image.groups); }
    void scrubMore(Image& image) { image.path = image.path == "*" ? "*" : m_names.aliasOf("image", image.path); }

    void scrubMore(RunDetails& details)
    {
        details.outputPath = details.errorPath = "";
        rename("cluster", details.cluster);
    }

    void scrubMore(Group& group)
    {
        rename("user", group.name);
        rename("user", group.members);
    }

    void scrubMore(JobRequest& request)
    {
        rename("user", request.group);
        request.script = {};
        request.workDirectory = request.exports = "";
        request.outputPattern = request.errorPattern = request.inputPattern = "";
        request.arguments.clear();
    }

    void scrubMore(ClusterConfig& config)
    {
        config.name = "cluster";
        rename("user", config.slurmUser);
        rename("user", config.modes.bootUsers);
        config.files.clear();
        config.values.clear();
        config.unmodelled.clear();
        config.hwlocFiles.clear();
        config.modes.programs = {};
        config.execution.prolog = config.execution.epilog = "";
        if (config.torus)
            withhold(config.torus->bridgeLogFile);
    }

    Anonymiser& m_names;
};

} // namespace

void Anonymiser::scrub(ClusterState& state)
{
    Scrubber scrubber(*this);
    scrubber.walk(state.config);
    scrubber.walk(state);
    std::ranges::sort(state.reservations, {}, &Reservation::name);
}

void Anonymiser::scrub(Event& event)
{
    Scrubber(*this).walk(event);
}

void Anonymiser::scrub(JobRecord& record)
{
    record.name = aliasOf("job", record.name);
    record.user = aliasOf("user", record.user);
    record.account = aliasOf("account", record.account);
    record.comment.clear();
    Scrubber(*this).walk(record.details);
}

std::string Anonymiser::aliasOf(std::string_view kind, const std::string& name)
{
    if (name.empty() || name == "root")
        return name;
    auto& numbers = m_numbers[std::string(kind)];
    return fmt::format("{}{}", kind, numbers.emplace(name, numbers.size() + 1).first->second);
}

} // namespace toroid
