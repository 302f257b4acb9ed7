// SPDX-License-Identifier: GPL-3.0-only
#include "history/codec/codec.h"

#include "history/codec/packing.h"
#include "history/codec/stored_events.h"
#include "history/codec/stored_execution.h"
#include "history/codec/stored_facility.h"
#include "history/codec/wire_writer.h"

#include <protozero/pbf_reader.hpp>

#include <stdexcept>

namespace toroid::codec {
namespace {

using protozero::pbf_wire_type;
using Tag = protozero::pbf_tag_type;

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
    Writer(std::string& bytes, Repeats& repeats)
        : m_wire(bytes)
        , m_repeats(repeats)
    {
    }

    void operator()(Tag tag, Number auto value) { m_wire.addInteger(tag, toInteger(value)); }

    void operator()(Tag tag, double value) { m_wire.addDouble(tag, value); }

    void operator()(Tag tag, const std::string& text) { m_wire.addText(tag, text); }

    /// In full the first time, and from then on as its number among the texts.
    void operator()(Tag tag, const SharedText& text)
    {
        if (text.empty())
            return;
        const auto [known, isNew] = m_repeats.textNumbers.emplace(text.view().data(), std::ssize(m_repeats.texts));
        if (isNew) {
            m_repeats.texts.push_back(text);
            m_wire.addText(tag, text.view());
        } else {
            m_wire.addInteger(tag, known->second);
        }
    }

    /// As a 0 if it is the request before it again, as for all but the first task of an array.
    void operator()(Tag tag, const std::shared_ptr<const JobRequest>& request)
    {
        if (const auto& last = m_repeats.lastRequest; last && (request == last || *request == *last)) {
            m_wire.addInteger(tag, 0);
        } else {
            (*this)(tag, *request);
            m_repeats.lastRequest = request;
        }
    }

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
    Repeats& m_repeats;
};

std::string bytesOf(const auto& value)
{
    std::string bytes;
    {
        Repeats repeats;
        Writer writer(bytes, repeats);
        stored::fields(writer, value);
    }
    return bytes;
}

/// Jobs that are read over those of an earlier state, which are kept where they are the same.
struct RevisedJobs {
    SharedTable<Job> table;
    std::vector<JobId> idsRead;
};

/// Offers the field under the cursor to each member in turn, so fields in the members' order take one round. Like
/// protozero, it throws on malformed bytes.
class Reader {
public:
    /// Fields that `offer` doesn't take are skipped.
    static void message(protozero::data_view bytes, Repeats& repeats, const auto& offer)
    {
        Reader reader(bytes, repeats);
        for (reader.advance(); reader.m_wanted != 0;) {
            offer(reader);
            if (!std::exchange(reader.m_hasTaken, false)) {
                reader.m_pbf.skip();
                reader.advance();
            }
        }
    }

    void operator()(Tag tag, auto& member)
    {
        for (; tag == m_wanted; advance()) {
            m_hasTaken = true;
            read(member);
        }
    }

private:
    Reader(protozero::data_view bytes, Repeats& repeats)
        : m_pbf(bytes)
        , m_repeats(repeats)
    {
    }

    /// The message under the cursor.
    void nested(const auto& offer) { message(view(), m_repeats, offer); }

    void readFields(auto& value)
    {
        nested([&](Reader& reader) { stored::fields(reader, value); });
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

    void read(SharedText& text)
    {
        auto& texts = m_repeats.texts;
        if (m_pbf.wire_type() == pbf_wire_type::varint) {
            const auto number = m_pbf.get_sint64();
            require(number >= 0 && number < std::ssize(texts), "it refers to a text that it doesn't have");
            text = texts[number];
        } else {
            const auto bytes = view();
            text = texts.emplace_back(std::string_view(bytes.data(), bytes.size()));
        }
    }

    void read(std::shared_ptr<const JobRequest>& request)
    {
        auto& last = m_repeats.lastRequest;
        if (m_pbf.wire_type() == pbf_wire_type::varint) {
            m_pbf.skip();
        } else {
            auto value = std::make_shared<JobRequest>();
            read(*value);
            // Format 2 repeats the request for each task of an array.
            if (!last || *last != *value)
                last = std::move(value);
        }
        request = last;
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
    std::pair<std::uint32_t, T> readEntry()
    {
        std::pair<std::uint32_t, T> idAndValue;
        nested([&](Reader& entry) {
            entry(1, idAndValue.first);
            entry(2, idAndValue.second);
        });
        return idAndValue;
    }

    template <class T>
    void read(SharedTable<T>& table)
    {
        auto [id, value] = readEntry<T>();
        table.put(id, std::move(value));
    }

    void read(RevisedJobs& jobs)
    {
        auto [id, job] = readEntry<Job>();
        require(job.request != nullptr, "a job has no request");
        jobs.idsRead.push_back(id);
        const auto* earlier = jobs.table.find(id);
        if (earlier != nullptr && (earlier->request == job.request || *earlier->request == *job.request))
            m_repeats.lastRequest = job.request = earlier->request;
        if (earlier == nullptr || *earlier != job)
            jobs.table.put(id, std::move(job));
    }

    void read(Layout& layout)
    {
        LayoutDescription description;
        readFields(description);
        auto built = Layout::of(std::move(description));
        require(built.has_value(), "a layout is malformed");
        layout = std::move(*built);
    }

    void read(NodeTable& nodes)
    {
        std::vector<NodeConfig> list;
        int coordinateDigits = 0;
        nested([&](Reader& table) {
            table(1, list);
            table(2, coordinateDigits);
        });
        nodes = NodeTable(std::move(list), coordinateDigits);
    }

    template <class... Kinds>
    void read(std::variant<Kinds...>& variant)
    {
        nested([&](Reader& choice) {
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
        readFields(value);
        if constexpr (requires { *value.request; })
            require(value.request != nullptr, "a job has no request");
        if constexpr (requires { *value.config; })
            require(value.config != nullptr, "a configuration is missing");
    }

    protozero::pbf_reader m_pbf;
    Repeats& m_repeats;
    Tag m_wanted = 0;
    bool m_hasTaken = false;
};

/// `source` calls what it is given with each run of whole fields.
template <class T>
Result<T> decode(const auto& source, const auto& offer)
{
    try {
        T value;
        Repeats repeats;
        source([&](std::string_view bytes) {
            Reader::message({bytes.data(), bytes.size()}, repeats, [&](Reader& reader) { offer(reader, value); });
        });
        return value;
    } catch (const std::exception& fault) {
        return fail("{}", fault.what());
    }
}

auto unpacking(std::string_view packed)
{
    return [packed](const auto& read) { unpackFields(packed, read); };
}

template <class T>
Result<T> decodeFields(std::string_view packed)
{
    return decode<T>(unpacking(packed), [](Reader& reader, T& value) { stored::fields(reader, value); });
}

std::string encodeFields(const auto& value)
{
    return pack(bytesOf(value));
}

} // namespace

void ChunkWriter::append(const Event& event)
{
    Writer writer(m_bytes, m_repeats);
    writer(1, event);
}

std::string ChunkWriter::take()
{
    auto packed = pack(m_bytes);
    m_bytes.clear();
    m_repeats = {};
    return packed;
}

Result<std::vector<Event>> decodeEvents(std::string_view packed)
{
    return decode<std::vector<Event>>(unpacking(packed), [](Reader& reader, auto& events) { reader(1, events); });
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
    RevisedJobs jobs{known};
    const auto offer = [&](Reader& reader, ClusterState& state) {
        auto field = [&]<class Member>(Tag tag, Member& member) {
            if constexpr (std::same_as<Member, SharedTable<Job>>)
                reader(tag, jobs);
            else
                reader(tag, member);
        };
        stored::fields(field, state);
    };
    auto state = TRY(decode<ClusterState>(unpacking(packed), offer));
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
    return decode<RunDetails>([&](const auto& read) { read(bytes); },
                              [](Reader& reader, RunDetails& details) { stored::fields(reader, details); });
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
