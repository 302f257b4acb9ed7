// SPDX-License-Identifier: GPL-3.0-only
#include "history/codec/all_stored_types.h"
#include "history/codec/codec.h"
#include "history/codec/compression.h"
#include "history/codec/wire_writer.h"

// The encoding half of codec.h.
namespace toroid::codec {
namespace {

using stored::Number;
using Tag = WireWriter::Tag;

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

/// Writes values as fields. Numbers and strings are always written, even at their defaults. Empty lists, empty sets and
/// unset optionals are omitted.
class Writer {
public:
    Writer(std::string& bytes, BackReferences& references)
        : m_wire(bytes)
        , m_references(references)
    {
    }

    void operator()(Tag tag, Number auto value) { m_wire.addInteger(tag, toInteger(value)); }

    void operator()(Tag tag, double value) { m_wire.addDouble(tag, value); }

    void operator()(Tag tag, const std::string& text) { m_wire.addText(tag, text); }

    /// A shared text is written in full the first time, and after that as its index.
    void operator()(Tag tag, const SharedText& text)
    {
        if (text.empty())
            return;
        const auto [textEntry, isNew] =
            m_references.indexOfText.emplace(text.view().data(), std::ssize(m_references.texts));
        if (isNew) {
            m_references.texts.push_back(text);
            m_wire.addText(tag, text.view());
        } else {
            m_wire.addInteger(tag, textEntry->second);
        }
    }

    /// A request that equals the previous one is written as the integer 0. So the tasks of an array store their request
    /// only once.
    void operator()(Tag tag, const std::shared_ptr<const JobRequest>& request)
    {
        if (const auto& previousRequest = m_references.lastRequest;
            previousRequest && (request == previousRequest || *request == *previousRequest)) {
            m_wire.addInteger(tag, 0);
        } else {
            (*this)(tag, *request);
            m_references.lastRequest = request;
        }
    }

    /// A set is written as the alternating lengths of its gaps and its ranges of members.
    void operator()(Tag tag, const Bitset& set)
    {
        if (set.empty())
            return;
        m_wire.addNested(tag, [&] {
            int position = 0;
            set.forEachRange([&](int first, int end) {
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
            writeMessage(tag, [&](Writer& entry) {
                entry(1, id);
                entry(2, value);
            });
        });
    }

    void operator()(Tag tag, const Layout& layout)
    {
        writeMessage(tag, [&](Writer& nestedWriter) { stored::fields(nestedWriter, layout.description()); });
    }

    void operator()(Tag tag, const NodeTable& nodes)
    {
        writeMessage(tag, [&](Writer& table) {
            table(1, nodes.list());
            table(2, nodes.coordinateDigits());
        });
    }

    template <class... Alternatives>
    void operator()(Tag tag, const std::variant<Alternatives...>& variant)
    {
        writeMessage(tag, [&](Writer& variantWriter) {
            const auto writeIfHeld = [&]<class Kind>(Tag kindTag, std::type_identity<Kind>) {
                if (const auto* alternative = std::get_if<Kind>(&variant))
                    variantWriter(kindTag, *alternative);
            };
            stored::alternatives(writeIfHeld, stored::typeTag<std::variant<Alternatives...>>);
        });
    }

    template <class T>
        requires requires(Writer& writer, const T& value) { stored::fields(writer, value); }
    void operator()(Tag tag, const T& value)
    {
        writeMessage(tag, [&](Writer& nestedWriter) { stored::fields(nestedWriter, value); });
    }

private:
    void writeMessage(Tag tag, const auto& write)
    {
        m_wire.addNested(tag, [&] { write(*this); });
    }

    WireWriter m_wire;
    BackReferences& m_references;
};

std::string encodeUncompressed(const auto& value)
{
    std::string bytes;
    {
        BackReferences references;
        Writer writer(bytes, references);
        stored::fields(writer, value);
    }
    return bytes;
}

} // namespace

void ChunkWriter::append(const Event& event)
{
    Writer writer(m_bytes, m_references);
    writer(1, event);
}

std::string ChunkWriter::take()
{
    auto compressed = compressFields(m_bytes);
    m_bytes.clear();
    m_references = {};
    return compressed;
}

std::string encode(const ClusterConfig& config)
{
    return compressFields(encodeUncompressed(config));
}

std::string encode(const ClusterState& state)
{
    return compressFields(encodeUncompressed(state));
}

std::string encode(const Statistics& statistics)
{
    return compressFields(encodeUncompressed(statistics));
}

std::string encode(const RunDetails& details)
{
    return encodeUncompressed(details);
}

std::string encode(const JobRecord& run)
{
    return encodeUncompressed(run);
}

std::string encode(const ImportState& state)
{
    return compressFields(encodeUncompressed(state));
}

std::string encode(const RunTotals& totals)
{
    return compressFields(encodeUncompressed(totals));
}

std::string encode(const TimedCommand& input)
{
    return compressFields(encodeUncompressed(input));
}

} // namespace toroid::codec
