// SPDX-License-Identifier: GPL-3.0-only
#include "history/codec/all_stored_types.h"
#include "history/codec/codec.h"
#include "history/codec/compression.h"

#include <protozero/pbf_reader.hpp>

#include <stdexcept>

// The decoding half of codec.h.
namespace toroid::codec {
namespace {

using protozero::pbf_wire_type;
using stored::Number;
using Tag = protozero::pbf_tag_type;

constexpr std::int64_t maxBitsetSize = 1 << 24;

template <Number T>
T fromInteger(std::int64_t value)
{
    if constexpr (std::same_as<T, Time>)
        return fromUnixSeconds(value);
    else
        return static_cast<T>(value);
}

/// A job table that starts as a copy of an earlier state's. Only the jobs that differ are replaced, so the rest stay
/// shared.
struct MergedJobs {
    SharedTable<Job> table;
    std::vector<JobId> idsRead;
};

/// Reads fields into members. It compares the current field's number with each member's in turn, so a message whose
/// fields are in the order of the members needs only one visit of them. Like protozero, it throws on malformed bytes.
class Reader {
public:
    /// Reads a whole message, and skips the fields that `visitMembers` doesn't list.
    static void readMessage(protozero::data_view bytes, BackReferences& references, const auto& visitMembers)
    {
        Reader reader(bytes, references);
        for (reader.advance(); reader.m_currentTag != 0;) {
            visitMembers(reader);
            if (!std::exchange(reader.m_hasReadField, false)) {
                reader.m_pbf.skip();
                reader.advance();
            }
        }
    }

    void operator()(Tag tag, auto& member)
    {
        for (; tag == m_currentTag; advance()) {
            m_hasReadField = true;
            read(member);
        }
    }

private:
    Reader(protozero::data_view bytes, BackReferences& references)
        : m_pbf(bytes)
        , m_references(references)
    {
    }

    /// Reads the current field as a nested message.
    void readNested(const auto& visitMembers) { readMessage(readBytes(), m_references, visitMembers); }

    void readFields(auto& value)
    {
        readNested([&](Reader& reader) { stored::fields(reader, value); });
    }

    void advance() { m_currentTag = m_pbf.next() ? m_pbf.tag() : 0; }

    static void require(bool condition, const char* error)
    {
        if (!condition)
            throw std::runtime_error(error);
    }

    protozero::pbf_reader& requireWireType(pbf_wire_type type)
    {
        require(m_pbf.wire_type() == type, "a field has the wrong type");
        return m_pbf;
    }

    protozero::data_view readBytes() { return requireWireType(pbf_wire_type::length_delimited).get_view(); }
    auto packedIntegers() { return requireWireType(pbf_wire_type::length_delimited).get_packed_sint64(); }

    template <Number T>
    void read(T& value)
    {
        value = fromInteger<T>(requireWireType(pbf_wire_type::varint).get_sint64());
    }

    void read(double& value) { value = requireWireType(pbf_wire_type::fixed64).get_double(); }

    void read(std::string& text)
    {
        const auto bytes = readBytes();
        text.assign(bytes.data(), bytes.size());
    }

    void read(SharedText& text)
    {
        auto& texts = m_references.texts;
        if (m_pbf.wire_type() == pbf_wire_type::varint) {
            const auto number = m_pbf.get_sint64();
            require(number >= 0 && number < std::ssize(texts), "it refers to a text that it doesn't have");
            text = texts[number];
        } else {
            const auto bytes = readBytes();
            text = texts.emplace_back(std::string_view(bytes.data(), bytes.size()));
        }
    }

    void read(std::shared_ptr<const JobRequest>& request)
    {
        auto& previousRequest = m_references.lastRequest;
        const bool refersToPrevious = m_pbf.wire_type() == pbf_wire_type::varint;
        if (refersToPrevious) {
            m_pbf.skip();
        } else {
            auto value = std::make_shared<JobRequest>();
            read(*value);
            // Files of format version 2 repeat the request for each task of an array. Those tasks should share one
            // copy.
            if (!previousRequest || *previousRequest != *value)
                previousRequest = std::move(value);
        }
        request = previousRequest;
    }

    /// The lengths alternate between gaps and ranges of members, beginning with a gap.
    void read(Bitset& set)
    {
        std::int64_t position = 0;
        bool isRangeOfMembers = false;
        for (const auto length : packedIntegers()) {
            require(length >= 0 && length <= maxBitsetSize - position, "a set is out of range");
            if (std::exchange(isRangeOfMembers, !isRangeOfMembers))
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
        readNested([&](Reader& entry) {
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

    void read(MergedJobs& jobs)
    {
        auto [id, job] = readEntry<Job>();
        require(job.request != nullptr, "a job has no request");
        jobs.idsRead.push_back(id);
        const auto* earlierJob = jobs.table.find(id);
        if (earlierJob != nullptr && (earlierJob->request == job.request || *earlierJob->request == *job.request))
            m_references.lastRequest = job.request = earlierJob->request;
        if (earlierJob == nullptr || *earlierJob != job)
            jobs.table.put(id, std::move(job));
    }

    void read(Layout& layout)
    {
        LayoutDescription description;
        readFields(description);
        auto parsedLayout = Layout::of(std::move(description));
        require(parsedLayout.has_value(), "a layout is malformed");
        layout = std::move(*parsedLayout);
    }

    void read(NodeTable& nodes)
    {
        std::vector<NodeConfig> list;
        int coordinateDigits = 0;
        readNested([&](Reader& table) {
            table(1, list);
            table(2, coordinateDigits);
        });
        nodes = NodeTable(std::move(list), coordinateDigits);
    }

    template <class... Alternatives>
    void read(std::variant<Alternatives...>& variant)
    {
        readNested([&](Reader& variantReader) {
            const auto readIfTagMatches = [&]<class Kind>(Tag tag, std::type_identity<Kind>) {
                if (tag == variantReader.m_currentTag)
                    variantReader(tag, variant.template emplace<Kind>());
            };
            stored::alternatives(readIfTagMatches, stored::typeTag<std::variant<Alternatives...>>);
            require(variantReader.m_hasReadField, "it holds an unknown kind of event");
        });
    }

    template <class T>
        requires requires(Reader& reader, T& value) { stored::fields(reader, value); }
    void read(T& value)
    {
        readFields(value);
        if constexpr (requires { *value.request; })
            require(value.request != nullptr, "a job has no request");
        if constexpr (requires { value.laterComponents; })
            require(std::ranges::count(value.laterComponents, nullptr) == 0, "a job has no request");
        if constexpr (requires { *value.config; })
            require(value.config != nullptr, "a configuration is missing");
    }

    protozero::pbf_reader m_pbf;
    BackReferences& m_references;
    /// The number of the field that is to be read next, or 0 at the end of the message.
    Tag m_currentTag = 0;
    bool m_hasReadField = false;
};

/// Decodes a value. `source` takes a callback, and passes it the bytes in pieces that each hold whole fields.
template <class T>
Result<T> decode(const auto& source, const auto& visitMembers)
{
    try {
        T value;
        BackReferences references;
        source([&](std::string_view bytes) {
            Reader::readMessage({bytes.data(), bytes.size()}, references,
                                [&](Reader& reader) { visitMembers(reader, value); });
        });
        return value;
    } catch (const std::exception& error) {
        return fail("{}", error.what());
    }
}

/// Returns a `source` for decode() that decompresses the bytes piece by piece.
auto decompressingSource(std::string_view compressed)
{
    return [compressed](const auto& read) { decompressFields(compressed, read); };
}

template <class T>
Result<T> decodeFields(std::string_view compressed)
{
    return decode<T>(decompressingSource(compressed), [](Reader& reader, T& value) { stored::fields(reader, value); });
}

} // namespace

Result<std::vector<Event>> decodeEvents(std::string_view compressed)
{
    return decode<std::vector<Event>>(decompressingSource(compressed),
                                      [](Reader& reader, auto& events) { reader(1, events); });
}

Result<std::shared_ptr<const ClusterConfig>> decodeConfig(std::string_view compressed)
{
    return std::make_shared<const ClusterConfig>(TRY(decodeFields<ClusterConfig>(compressed)));
}

Result<ClusterState> decodeState(std::string_view compressed, std::shared_ptr<const ClusterConfig> config,
                                 const SharedTable<Job>& earlierJobs)
{
    MergedJobs jobs{earlierJobs};
    const auto visitMembers = [&](Reader& reader, ClusterState& state) {
        auto field = [&]<class Member>(Tag tag, Member& member) {
            if constexpr (std::same_as<Member, SharedTable<Job>>)
                reader(tag, jobs);
            else
                reader(tag, member);
        };
        stored::fields(field, state);
    };
    auto state = TRY(decode<ClusterState>(decompressingSource(compressed), visitMembers));
    state.jobs = std::move(jobs.table);
    std::ranges::sort(jobs.idsRead);
    earlierJobs.forEach([&](JobId id, const Job& /*job*/) {
        if (!std::ranges::binary_search(jobs.idsRead, id))
            state.jobs.erase(id);
    });
    state.config = std::move(config);
    rebuildIndex(state);
    return state;
}

Result<Statistics> decodeStatistics(std::string_view compressed)
{
    return decodeFields<Statistics>(compressed);
}

Result<RunDetails> decodeRunDetails(std::string_view bytes)
{
    return decode<RunDetails>([&](const auto& read) { read(bytes); },
                              [](Reader& reader, RunDetails& details) { stored::fields(reader, details); });
}

Result<JobRecord> decodeRun(std::string_view bytes)
{
    return decode<JobRecord>([&](const auto& read) { read(bytes); },
                             [](Reader& reader, JobRecord& run) { stored::fields(reader, run); });
}

Result<ImportState> decodeImportState(std::string_view compressed)
{
    return decodeFields<ImportState>(compressed);
}

Result<RunTotals> decodeRunTotals(std::string_view compressed)
{
    return decodeFields<RunTotals>(compressed);
}

Result<TimedCommand> decodeInput(std::string_view compressed)
{
    return decodeFields<TimedCommand>(compressed);
}

} // namespace toroid::codec
