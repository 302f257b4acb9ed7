// SPDX-License-Identifier: GPL-3.0-only
#include "history/codec/all_stored_types.h"
#include "history/codec/codec.h"
#include "support/qt_test.h"

#include <set>

namespace toroid::testing::codec_test {

namespace {

struct AnyValue {
    template <class T>
    operator T() const // NOLINT(misc-explicit-constructor): stands for any member
    {
        std::abort();
    }
};

/// Counts the members of an aggregate, so that the tests notice a member without a field number.
template <class T, class... Members>
constexpr std::size_t memberCount()
{
    if constexpr (requires { T{Members()..., AnyValue()}; })
        return memberCount<T, Members..., AnyValue>();
    else
        return sizeof...(Members);
}

/// A state's configuration is stored separately, and its index, layouts and power model are rebuilt. Live layouts
/// aren't stored, so `liveSource` has no number.
template <class T>
constexpr std::size_t storedMemberCount()
{
    if constexpr (std::same_as<T, JobRequest>)
        return memberCount<PlacementOptions>() + memberCount<TimingOptions>() + memberCount<AccountingOptions>()
               + memberCount<ExecutionOptions>() + memberCount<EmulationOptions>();
    else
        return memberCount<T>() - (std::same_as<T, ClusterState> ? 4 : 0)
               - (std::same_as<T, LayoutDescription> ? 1 : 0);
}

/// Visits all stored members and prints them to a string. With a seed, it first gives each a random value.
class Walker {
public:
    Walker() = default;
    explicit Walker(int seed)
        : m_random(seed)
        , m_fills(true)
    {
    }

    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] const std::string& errors() const { return m_errors; }

    template <class T>
    void walk(T& value)
    {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            if (m_fills)
                value = static_cast<T>(sizeof(T) == 1
                                           ? m_random.below(2)
                                           : m_random.between(-1000, 1000) * (sizeof(T) == 8 ? 1000000007LL : 101));
            m_text += fmt::format("{} ", static_cast<std::int64_t>(value));
        } else {
            walkMembers(value);
        }
    }

    void walk(double& value)
    {
        if (m_fills)
            value = m_random.between(-1000, 1000) / 7.0;
        m_text += fmt::format("{} ", value);
    }

    void walk(Seconds& duration)
    {
        auto count = duration.count();
        walk(count);
        duration = Seconds(count);
    }

    void walk(Time& time)
    {
        auto sinceEpoch = time.time_since_epoch();
        walk(sinceEpoch);
        time = Time(sinceEpoch);
    }

    void walk(std::string& text)
    {
        if (m_fills)
            text.assign(m_random.below(3), static_cast<char>(m_random.below(256)));
        m_text += fmt::format("'{}' ", text);
    }

    void walk(SharedText& shared)
    {
        std::string text(shared.view());
        walk(text);
        shared = SharedText(text);
    }

    void walk(Bitset& set)
    {
        while (m_fills && !m_random.oneIn(4))
            set.insert(m_random.below(70));
        for (const int member : set)
            m_text += fmt::format("#{}", member);
        m_text += "; ";
    }

    void walk(NodeTable& table)
    {
        auto nodes = table.list();
        int digits = table.coordinateDigits();
        if (m_fills) {
            // Use only one node, because a table would reorder several.
            Walker(m_random.below(1000)).walk(nodes.emplace_back());
            digits = m_random.below(5);
            table = NodeTable(nodes, digits);
        }
        Walker reader;
        reader.walk(nodes);
        reader.walk(digits);
        m_text += reader.text();
        m_errors += reader.errors();
    }

    /// A layout can only be built from a valid description, so only its values are random.
    void walk(Layout& layout)
    {
        if (m_fills) {
            LayoutDescription description{.name = "n",
                                          .variant = "v",
                                          .priority = m_random.below(9),
                                          .keys = {{"a", ValueType::Text},
                                                   {"b", ValueType::Real},
                                                   {"c", ValueType::Real, Formula{Formula::Kind::Max, 1}}},
                                          .entities = {{"root", "t", {1}}, {"leaf", "u"}}};
            description.entities[0].values.emplace_back().value = std::string("text");
            description.entities[1].values.push_back({1, m_random.below(99) / 4.0});
            layout = must(Layout::of(description));
        }
        Walker reader;
        auto description = layout.description();
        reader.walk(description);
        m_text += reader.text();
        m_errors += reader.errors();
    }

    template <class T>
    void walk(PerDimension<T>& values)
    {
        for (auto& value : values)
            walk(value);
    }

    template <class T>
    void walk(std::vector<T>& values)
    {
        if (m_fills)
            values.resize(m_random.below(3));
        m_text += fmt::format("{} of ", values.size());
        for (auto& value : values)
            walk(value);
    }

    template <class T>
    void walk(std::optional<T>& value)
    {
        if (m_fills && !m_random.oneIn(3))
            value = T();
        m_text += value ? "some " : "none ";
        if (value)
            walk(*value);
    }

    template <class T>
    void walk(std::shared_ptr<const T>& pointer)
    {
        auto copy = pointer ? std::make_shared<T>(*pointer) : std::make_shared<T>();
        walk(*copy);
        pointer = copy;
    }

    template <class T>
    void walk(SharedTable<T>& table)
    {
        for (std::uint32_t id = 0; id < 200; id += 70) {
            if (m_fills && m_random.oneIn(2))
                table.put(id, T());
            if (auto* value = table.edit(id)) {
                m_text += fmt::format("{}: ", id);
                walk(*value);
                if constexpr (std::same_as<T, Job>)
                    value->id = id; // The index looks jobs up by it.
            }
        }
    }

    template <class... Kinds>
    void walk(std::variant<Kinds...>& variant)
    {
        if (m_fills)
            variant = std::vector<std::variant<Kinds...>>{Kinds()...}[m_random.below(sizeof...(Kinds))];
        m_text += fmt::format("kind {} ", variant.index());
        std::visit([this](auto& held) { this->walk(held); }, variant);
    }

private:
    template <class T>
    void walkMembers(T& value)
    {
        std::set<int> numbers;
        std::set<const void*> members;
        auto field = [&](int number, auto& member) {
            numbers.insert(number);
            members.insert(static_cast<const void*>(&member));
            walk(member);
        };
        stored::fields(field, value);
        const auto expected = storedMemberCount<T>();
        if (numbers.size() != expected || members.size() != expected)
            m_errors += fmt::format("not every member of {} has a number of its own\n", typeid(T).name());
    }

    Random m_random{0};
    bool m_fills = false;
    std::string m_text;
    std::string m_errors;
};

template <class T>
std::string textOf(T value)
{
    Walker reader;
    reader.walk(value);
    return reader.text();
}

template <class T>
void checkRoundTrips(const auto& storeAndLoad)
{
    for (int seed = 0; seed < 1000; ++seed) {
        T value;
        Walker filler(seed);
        filler.walk(value);
        QCOMPARE(filler.errors(), "");
        QCOMPARE(textOf<T>(storeAndLoad(value)), textOf(value));
    }
}

} // namespace

class CodecTest : public QObject {
    Q_OBJECT

private slots:
    void eventsSurvive()
    {
        checkRoundTrips<Event>([](const Event& event) {
            codec::ChunkWriter chunk;
            chunk.append(event);
            return must(codec::decodeEvents(chunk.take())).at(0);
        });
    }

    void inputsSurvive()
    {
        checkRoundTrips<TimedCommand>(
            [](const TimedCommand& input) { return must(codec::decodeInput(codec::encode(input))); });
    }

    void whatAnImportKeepsSurvives()
    {
        checkRoundTrips<ImportState>(
            [](const ImportState& state) { return must(codec::decodeImportState(codec::encode(state))); });
        checkRoundTrips<RunTotals>(
            [](const RunTotals& totals) { return must(codec::decodeRunTotals(codec::encode(totals))); });
    }

    void configurationsSurvive()
    {
        checkRoundTrips<ClusterConfig>(
            [](const ClusterConfig& config) { return *must(codec::decodeConfig(codec::encode(config))); });
    }

    void statesSurvive()
    {
        checkRoundTrips<ClusterState>([](const ClusterState& state) {
            return must(codec::decodeState(codec::encode(state), std::make_shared<const ClusterConfig>()));
        });
    }

    void aStateSharesTheJobsThatAreKnown()
    {
        const auto tableOf = [](std::initializer_list<std::pair<JobId, std::string>> jobs) {
            SharedTable<Job> table;
            for (const auto& [id, name] : jobs) {
                const auto request = std::make_shared<JobRequest>();
                request->name = name;
                table.put(id, {.id = id, .request = request});
            }
            return table;
        };
        const auto known = tableOf({{1, "same"}, {2, "old"}, {3, "gone"}, {500, "gone"}});
        const ClusterState state{.jobs = tableOf({{1, "same"}, {2, "new"}, {4, "added"}})};
        const auto bytes = codec::encode(state);
        const auto read = must(codec::decodeState(bytes, std::make_shared<const ClusterConfig>(), known));
        QCOMPARE(codec::encode(read), bytes);
        QCOMPARE(read.jobs.find(1), known.find(1));
        QCOMPARE(known.find(2)->request->name, "old");
        QCOMPARE(known.size(), 4);
    }

    void damageIsNeverMisread()
    {
        const auto config = configOf(torusConf("bgq[0000x0003]"));
        const auto bytes = codec::encode(*config);
        for (std::size_t position = 0; position < bytes.size(); ++position) {
            QVERIFY(!codec::decodeConfig(bytes.substr(0, position)));
            auto damaged = bytes;
            ++damaged[position];
            const auto read = codec::decodeConfig(damaged);
            QVERIFY(!read || textOf(**read) == textOf(*config));
        }
    }
};

TOROID_TEST(CodecTest)

} // namespace toroid::testing::codec_test

#include "tst_codec.moc"
