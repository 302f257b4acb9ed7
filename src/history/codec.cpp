// SPDX-License-Identifier: GPL-3.0-only
#include "history/codec.h"

#include "history/stored_events.h"
#include "history/stored_execution.h"
#include "history/stored_facility.h"
#include "history/wire_writer.h"

#include <protozero/pbf_reader.hpp>

#include <zstd.h>

#include <stdexcept>

namespace toroid::codec {
namespace {

using protozero::pbf_wire_type;
using Tag = protozero::pbf_tag_type;

constexpr std::size_t largestUnpacked = std::size_t{1} << 30U;
constexpr std::int64_t highestBit = 1 << 24;

template <class T>
concept Number = std::integral<T> || std::is_enum_v<T> || std::same_as<T, Seconds> || std::same_as<T, Time>;

template <Number T>
std::int64_t toInteger(T value)
{
    if constexpr (std::same_as<T, Time>)
        return unixSeconds(value);
    else if constexpr (std::same_as<T, Seconds>)
        return value.count();
    else
        return static_cast<std::int64_t>(value);
}

template <Number T>
T fromInteger(std::int64_t value)
{
    if constexpr (std::same_as<T, Time>)
        return fromUnixSeconds(value);
    else
        return static_cast<T>(value);
}

/// Numbers and text are always written, whatever their default. Empty lists and sets, and absent values, are left out.
class Writer {
public:
    explicit Writer(std::string& bytes)
        : m_wire(bytes)
    {
    }

    void operator()(Tag tag, Number auto value) { m_wire.addInteger(tag, toInteger(value)); }

    void operator()(Tag tag, double value) { m_wire.addDouble(tag, value); }

    void operator()(Tag tag, const std::string& text) { m_wire.addText(tag, text); }

    /// As the lengths of its gaps and runs, by turns.
    void operator()(Tag tag, const Bitset& set)
    {
        if (set.empty())
            return;
        m_wire.addNested(tag, [&] {
            int position = 0;
            set.forEachRun([&](int first, int end) {
                m_wire.addElement(first - position);
                m_wire.addElement(end - first);
                position = end;
            });
        });
    }

    template <Number T>
    void operator()(Tag tag, const PerDimension<T>& values)
    {
        m_wire.addNested(tag, [&] {
            for (const auto value : values)
                m_wire.addElement(toInteger(value));
        });
    }

    template <class T>
    void operator()(Tag tag, const std::optional<T>& value)
    {
        if (value)
            (*this)(tag, *value);
    }

    template <class T>
    void operator()(Tag tag, const std::shared_ptr<const T>& value)
    {
        (*this)(tag, *value);
    }

    template <class T>
    void operator()(Tag tag, const std::vector<T>& values)
    {
        for (const auto& value : values)
            (*this)(tag, value);
    }

    template <class T>
    void operator()(Tag tag, const SharedTable<T>& table)
    {
        table.forEach([&](std::uint32_t id, const T& value) {
            message(tag, [&](Writer& entry) {
                entry(1, id);
                entry(2, value);
            });
        });
    }

    void operator()(Tag tag, const Layout& layout)
    {
        message(tag, [&](Writer& inner) { stored::fields(inner, layout.description()); });
    }

    void operator()(Tag tag, const NodeTable& nodes)
    {
        message(tag, [&](Writer& table) {
            table(1, nodes.list());
            table(2, nodes.coordinateDigits());
        });
    }

    template <class... Kinds>
    void operator()(Tag tag, const std::variant<Kinds...>& variant)
    {
        message(tag, [&](Writer& choice) {
            const auto writeIfHeld = [&]<class Kind>(Tag kindTag, std::type_identity<Kind>) {
                if (const auto* held = std::get_if<Kind>(&variant))
                    choice(kindTag, *held);
            };
            stored::kinds(writeIfHeld, stored::kind<std::variant<Kinds...>>);
        });
    }

    template <class T>
        requires requires(Writer& writer, const T& value) { stored::fields(writer, value); }
    void operator()(Tag tag, const T& value)
    {
        message(tag, [&](Writer& inner) { stored::fields(inner, value); });
    }

private:
    void message(Tag tag, const auto& write)
    {
        m_wire.addNested(tag, [&] { write(*this); });
    }

    WireWriter m_wire;
};

std::string bytesOf(const auto& value)
{
    std::string bytes;
    {
        Writer writer(bytes);
        stored::fields(writer, value);
    }
    return bytes;
}

/// A table that is read over an earlier one, whose values it keeps where they are the same.
template <class T>
struct Revision {
    SharedTable<T> table;
    std::vector<std::uint32_t> idsRead;
};

/// Offers the field under the cursor to each member in turn, so fields in the members' order take one round. Like
/// protozero, it throws on malformed bytes.
class Reader {
public:
    /// Fields that `offer` doesn't take are skipped.
    static void message(protozero::data_view bytes, const auto& offer)
    {
        Reader reader(bytes);
        for (reader.advance(); reader.m_wanted != 0;) {
            offer(reader);
            if (!std::exchange(reader.m_hasTaken, false)) {
                reader.m_pbf.skip();
                reader.advance();
            }
        }
    }

    template <class T>
    static void fieldsOf(protozero::data_view bytes, T& value)
    {
        message(bytes, [&](Reader& reader) { stored::fields(reader, value); });
    }

    void operator()(Tag tag, auto& member)
    {
        for (; tag == m_wanted; advance()) {
            m_hasTaken = true;
            read(member);
        }
    }

private:
    explicit Reader(protozero::data_view bytes)
        : m_pbf(bytes)
    {
    }

    void advance() { m_wanted = m_pbf.next() ? m_pbf.tag() : 0; }

    static void require(bool condition, const char* fault)
    {
        if (!condition)
            throw std::runtime_error(fault);
    }

    protozero::pbf_reader& expecting(pbf_wire_type type)
    {
        require(m_pbf.wire_type() == type, "a field has the wrong type");
        return m_pbf;
    }

    protozero::data_view view() { return expecting(pbf_wire_type::length_delimited).get_view(); }
    auto packedIntegers() { return expecting(pbf_wire_type::length_delimited).get_packed_sint64(); }

    template <Number T>
    void read(T& value)
    {
        value = fromInteger<T>(expecting(pbf_wire_type::varint).get_sint64());
    }

    void read(double& value) { value = expecting(pbf_wire_type::fixed64).get_double(); }

    void read(std::string& text)
    {
        const auto bytes = view();
        text.assign(bytes.data(), bytes.size());
    }

    void read(Bitset& set)
    {
        std::int64_t position = 0;
        bool inRun = false;
        for (const auto length : packedIntegers()) {
            require(length >= 0 && length <= highestBit - position, "a set is out of range");
            if (std::exchange(inRun, !inRun))
                set.insertRange(static_cast<int>(position), static_cast<int>(position + length));
            position += length;
        }
    }

    template <Number T>
    void read(PerDimension<T>& values)
    {
        const auto packed = packedIntegers();
        require(packed.size() == values.size(), "the number of dimensions is wrong");
        std::transform(packed.begin(), packed.end(), values.begin(), fromInteger<T>);
    }

    template <class T>
    void read(std::optional<T>& value)
    {
        read(value.emplace(T()));
    }

    template <class T>
    void read(std::shared_ptr<const T>& pointer)
    {
        auto value = std::make_shared<T>();
        read(*value);
        pointer = std::move(value);
    }

    template <class T>
    void read(std::vector<T>& values)
    {
        read(values.emplace_back());
    }

    template <class T>
    void read(SharedTable<T>& table)
    {
        std::uint32_t id = 0;
        T value;
        message(view(), [&](Reader& entry) {
            entry(1, id);
            entry(2, value);
        });
        table.put(id, std::move(value));
    }

    template <class T>
    void read(Revision<T>& revision)
    {
        std::uint32_t id = 0;
        protozero::data_view bytes;
        message(view(), [&](Reader& entry) {
            entry(1, id);
            entry(2, bytes);
        });
        revision.idsRead.push_back(id);
        if (const auto* earlier = revision.table.find(id); earlier != nullptr && bytes == bytesOf(*earlier))
            return;
        T value;
        readWhole(bytes, value);
        revision.table.put(id, std::move(value));
    }

    void read(protozero::data_view& bytes) { bytes = view(); }

    void read(Layout& layout)
    {
        LayoutDescription description;
        fieldsOf(view(), description);
        auto built = Layout::of(std::move(description));
        require(built.has_value(), "a layout is malformed");
        layout = std::move(*built);
    }

    void read(NodeTable& nodes)
    {
        std::vector<NodeConfig> list;
        int coordinateDigits = 0;
        message(view(), [&](Reader& table) {
            table(1, list);
            table(2, coordinateDigits);
        });
        nodes = NodeTable(std::move(list), coordinateDigits);
    }

    template <class... Kinds>
    void read(std::variant<Kinds...>& variant)
    {
        message(view(), [&](Reader& choice) {
            const auto readIfNamed = [&]<class Kind>(Tag tag, std::type_identity<Kind>) {
                if (tag == choice.m_wanted)
                    choice(tag, variant.template emplace<Kind>());
            };
            stored::kinds(readIfNamed, stored::kind<std::variant<Kinds...>>);
            require(choice.m_hasTaken, "it holds an unknown kind of event");
        });
    }

    template <class T>
        requires requires(Reader& reader, T& value) { stored::fields(reader, value); }
    void read(T& value)
    {
        readWhole(view(), value);
    }

    static void readWhole(protozero::data_view bytes, auto& value)
    {
        fieldsOf(bytes, value);
        if constexpr (requires { *value.request; })
            require(value.request != nullptr, "a job has no request");
        if constexpr (requires { *value.config; })
            require(value.config != nullptr, "a configuration is missing");
    }

    protozero::pbf_reader m_pbf;
    Tag m_wanted = 0;
    bool m_hasTaken = false;
};

Result<std::string> unpack(std::string_view packed)
{
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > largestUnpacked)
        return fail("it is not Zstandard data");
    std::string bytes(size, '\0');
    const auto status = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(status) != 0)
        return fail("{}", ZSTD_getErrorName(status));
    return bytes;
}

template <class T>
Result<T> decode(std::string_view bytes, const auto& offer)
{
    try {
        T value;
        Reader::message({bytes.data(), bytes.size()}, [&](Reader& reader) { offer(reader, value); });
        return value;
    } catch (const std::exception& fault) {
        return fail("{}", fault.what());
    }
}

template <class T>
Result<T> decodeFields(std::string_view packed)
{
    return decode<T>(TRY(unpack(packed)), [](Reader& reader, T& value) { stored::fields(reader, value); });
}

std::string encodeFields(const auto& value)
{
    return pack(bytesOf(value));
}

} // namespace

void appendEvent(std::string& chunk, const Event& event)
{
    Writer writer(chunk);
    writer(1, event);
}

std::string pack(std::string_view chunk)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(chunk.size()), '\0');
    packed.resize(ZSTD_compress2(context.get(), packed.data(), packed.size(), chunk.data(), chunk.size()));
    return packed;
}

Result<std::vector<Event>> decodeEvents(std::string_view packed)
{
    return decode<std::vector<Event>>(TRY(unpack(packed)), [](Reader& reader, auto& events) { reader(1, events); });
}

std::string encode(const ClusterConfig& config)
{
    return encodeFields(config);
}

Result<std::shared_ptr<const ClusterConfig>> decodeConfig(std::string_view packed)
{
    return std::make_shared<const ClusterConfig>(TRY(decodeFields<ClusterConfig>(packed)));
}

std::string encode(const ClusterState& state)
{
    return encodeFields(state);
}

Result<ClusterState> decodeState(std::string_view packed, std::shared_ptr<const ClusterConfig> config,
                                 const SharedTable<Job>& known)
{
    Revision<Job> jobs{known};
    const auto offer = [&](Reader& reader, ClusterState& state) {
        auto field = [&]<class Member>(Tag tag, Member& member) {
            if constexpr (std::same_as<Member, SharedTable<Job>>)
                reader(tag, jobs);
            else
                reader(tag, member);
        };
        stored::fields(field, state);
    };
    const auto bytes = TRY(unpack(packed));
    auto state = TRY(decode<ClusterState>(bytes, offer));
    state.jobs = std::move(jobs.table);
    std::ranges::sort(jobs.idsRead);
    known.forEach([&](JobId id, const Job& /*job*/) {
        if (!std::ranges::binary_search(jobs.idsRead, id))
            state.jobs.erase(id);
    });
    state.config = std::move(config);
    rebuildIndex(state);
    return state;
}

std::string encode(const Statistics& statistics)
{
    return encodeFields(statistics);
}

Result<Statistics> decodeStatistics(std::string_view packed)
{
    return decodeFields<Statistics>(packed);
}

std::string encode(const RunDetails& details)
{
    return bytesOf(details);
}

Result<RunDetails> decodeRunDetails(std::string_view bytes)
{
    return decode<RunDetails>(bytes, [](Reader& reader, RunDetails& details) { stored::fields(reader, details); });
}

std::string encode(const Input& input)
{
    return encodeFields(input);
}

Result<Input> decodeInput(std::string_view packed)
{
    return decodeFields<Input>(packed);
}

} // namespace toroid::codec
