// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/anonymiser.h"

#include "history/codec/all_stored_types.h"
#include "history/queries/anonymiser_allowlist.h"

namespace toroid {
namespace {

/// Visits every stored member, and clears all text that the Allowlist doesn't name. A member of an unknown type causes
/// a compile error, so nothing can slip through.
class Scrubber {
public:
    explicit Scrubber(Anonymiser& anonymiser)
        : m_anonymiser(anonymiser)
        , m_allowlist(anonymiser)
    {
    }

    template <class T>
    void operator()(int /*tag*/, T& member)
    {
        if constexpr (!StoredText<T>)
            scrubValue(member);
        else if (!m_allowlist.allows(&member))
            member = T();
    }

    template <class T>
    void scrubValue(T& value)
    {
        if constexpr (!std::is_arithmetic_v<T> && !std::is_enum_v<T> && !OneOf<T, Time, Seconds, Bitset>) {
            Scrubber memberScrubber(m_anonymiser);
            memberScrubber.m_allowlist.allowMembers(value);
            stored::fields(memberScrubber, value);
        }
    }

    template <class T>
    void scrubValue(PerDimension<T>& /*numbers*/)
    {
        static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
    }

    template <class T>
    void scrubValue(std::vector<T>& values)
    {
        for (auto& value : values)
            scrubValue(value);
    }

    template <class T>
    void scrubValue(std::optional<T>& value)
    {
        if (value)
            scrubValue(*value);
    }

    template <class T>
    void scrubValue(std::shared_ptr<const T>& pointer)
    {
        auto copy = std::make_shared<T>(*pointer);
        scrubValue(*copy);
        pointer = std::move(copy);
    }

    template <class T>
    void scrubValue(SharedTable<T>& table)
    {
        // Iterate over a copy, because edit() changes the table.
        SharedTable<T>(table).forEach([&](std::uint32_t id, const T& /*value*/) { scrubValue(*table.edit(id)); });
    }

    template <class... Alternatives>
    void scrubValue(std::variant<Alternatives...>& variant)
    {
        std::visit([this](auto& alternative) { this->scrubValue(alternative); }, variant);
    }

    static void scrubValue(Value& value)
    {
        if (std::holds_alternative<std::string>(value))
            value = std::string("withheld");
    }

    /// Users are found by a binary search, and their aliases sort differently.
    void scrubValue(AccountRecords& records)
    {
        stored::fields(*this, records);
        std::ranges::sort(records.users, {}, &AccountingUser::name);
    }

    void scrubValue(NodeTable& table)
    {
        auto nodes = table.list();
        scrubValue(nodes);
        table = NodeTable(std::move(nodes), table.coordinateDigits());
    }

    void scrubValue(Layout& layout)
    {
        auto description = layout.description();
        scrubValue(description);
        layout = Layout::of(std::move(description)).value_or(Layout());
    }

private:
    Anonymiser& m_anonymiser;
    Allowlist m_allowlist;
};

} // namespace

void Anonymiser::scrub(ClusterState& state)
{
    Scrubber scrubber(*this);
    scrubber.scrubValue(state.config);
    scrubber.scrubValue(state);
    std::ranges::sort(state.reservations, {}, &Reservation::name);
    rebuildIndex(state);
}

void Anonymiser::scrub(Event& event)
{
    Scrubber(*this).scrubValue(event);
}

void Anonymiser::scrub(JobRecord& record)
{
    // JobRecord has no stored::fields(), so the members to keep are listed here. The others are cleared.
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
    Scrubber(*this).scrubValue(record.details);
}

std::string Anonymiser::aliasOf(std::string_view kind, const std::string& name)
{
    if (name.empty() || name == "root")
        return name;
    auto& numbers = m_aliasNumbers[std::string(kind)];
    return fmt::format("{}{}", kind, numbers.emplace(name, numbers.size() + 1).first->second);
}

} // namespace toroid
