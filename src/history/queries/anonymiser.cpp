// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/anonymiser.h"

#include "history/codec/stored_all.h"
#include "history/queries/anonymiser_allowlist.h"

namespace toroid {
namespace {

/// Visits every stored member, and clears all text that the Allowlist doesn't name. A member of an unknown type causes
/// a compile error, so nothing can slip through.
class Scrubber {
public:
    explicit Scrubber(Anonymiser& names)
        : m_names(names)
        , m_allowlist(names)
    {
    }

    template <class T>
    void operator()(int /*tag*/, T& member)
    {
        if constexpr (!StoredText<T>)
            walk(member);
        else if (!m_allowlist.allows(&member))
            member = T();
    }

    template <class T>
    void walk(T& value)
    {
        if constexpr (!std::is_arithmetic_v<T> && !std::is_enum_v<T> && !OneOf<T, Time, Seconds, Bitset>) {
            Scrubber members(m_names);
            members.m_allowlist.allowMembers(value);
            stored::fields(members, value);
        }
    }

    template <class T>
    void walk(PerDimension<T>& /*numbers*/)
    {
        static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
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

    static void walk(Value& value)
    {
        if (std::holds_alternative<std::string>(value))
            value = std::string("withheld");
    }

    void walk(NodeTable& table)
    {
        auto nodes = table.list();
        walk(nodes);
        table = NodeTable(std::move(nodes), table.coordinateDigits());
    }

    void walk(Layout& layout)
    {
        auto description = layout.description();
        walk(description);
        layout = Layout::of(std::move(description)).value_or(Layout());
    }

private:
    Anonymiser& m_names;
    Allowlist m_allowlist;
};

} // namespace

void Anonymiser::scrub(ClusterState& state)
{
    Scrubber scrubber(*this);
    scrubber.walk(state.config);
    scrubber.walk(state);
    std::ranges::sort(state.reservations, {}, &Reservation::name);
    rebuildIndex(state);
}

void Anonymiser::scrub(Event& event)
{
    Scrubber(*this).walk(event);
}

void Anonymiser::scrub(JobRecord& record)
{
    record = {
        .id = record.id,
        .name = aliasOf("job", record.name),
        .user = aliasOf("user", record.user),
        .account = aliasOf("account", record.account),
        .partition = record.partition,
        .state = record.state,
        .exitCode = record.exitCode,
        .submitted = record.submitted,
        .started = record.started,
        .ended = record.ended,
        .timeLimit = record.timeLimit,
        .computeNodes = record.computeNodes,
        .cpus = record.cpus,
        .nodeList = record.nodeList,
        .connections = record.connections,
        .backfilled = record.backfilled,
        .details = record.details,
    };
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
