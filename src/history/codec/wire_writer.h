// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <protozero/types.hpp>
#include <protozero/varint.hpp>

#include <algorithm>
#include <bit>
#include <string>

namespace toroid::codec {

/// Appends fields in the wire format of Protocol Buffers. protozero's own writer grows its string a byte at a time,
/// which would be most of the cost of recording.
class WireWriter {
public:
    using Tag = protozero::pbf_tag_type;

    /// The string has unused bytes at its end until the writer is destroyed.
    explicit WireWriter(std::string& bytes)
        : m_bytes(bytes)
        , m_initialSize(bytes.size())
        , m_usedSize(bytes.size())
    {
    }
    WireWriter(const WireWriter&) = delete;
    WireWriter& operator=(const WireWriter&) = delete;
    ~WireWriter() { m_bytes.erase(m_usedSize); }

    void addInteger(Tag tag, std::int64_t value)
    {
        addVarints(fieldKey(tag, Type::varint), protozero::encode_zigzag64(value));
    }

    /// Adds one element of a packed list. Call it inside addNested().
    void addElement(std::int64_t value) { addVarints(protozero::encode_zigzag64(value)); }

    void addDouble(Tag tag, double value)
    {
        addVarints(fieldKey(tag, Type::fixed64));
        auto bits = std::bit_cast<std::uint64_t>(value);
        std::generate_n(reserveBytes(sizeof bits), sizeof bits,
                        [&] { return static_cast<char>(std::exchange(bits, bits >> 8U)); });
        m_usedSize += sizeof bits;
    }

    void addText(Tag tag, std::string_view text)
    {
        addVarints(fieldKey(tag, Type::length_delimited), text.size());
        if (!text.empty())
            m_usedSize += text.copy(reserveBytes(text.size()), text.size());
    }

    /// Adds a length-delimited field. `writeContent` writes its content.
    void addNested(Tag tag, const auto& writeContent)
    {
        // The length isn't known yet. It gets one byte, and the content is moved if the length turns out to need more.
        addVarints(fieldKey(tag, Type::length_delimited), 0U);
        const auto contentStart = m_usedSize;
        writeContent();
        const auto length = m_usedSize - contentStart;
        if (const std::size_t moreBytes = protozero::length_of_varint(length) - 1; moreBytes > 0) {
            char* end = reserveBytes(moreBytes);
            std::shift_right(end - length, end + moreBytes, static_cast<std::ptrdiff_t>(moreBytes));
            m_usedSize += moreBytes;
        }
        protozero::add_varint_to_buffer(&m_bytes[contentStart - 1], length);
    }

private:
    using Type = protozero::pbf_wire_type;

    static constexpr std::uint64_t fieldKey(Tag tag, Type type) { return tag << 3U | static_cast<unsigned>(type); }

    void addVarints(std::unsigned_integral auto... values)
    {
        char* const first = reserveBytes(sizeof...(values) * protozero::max_varint_length);
        char* next = first;
        ((next += protozero::add_varint_to_buffer(next, values)), ...);
        m_usedSize += static_cast<std::size_t>(next - first);
    }

    char* reserveBytes(std::size_t count)
    {
        constexpr std::size_t minGrowth = 512;
        if (m_usedSize + count > m_bytes.size()) [[unlikely]]
            m_bytes.resize(m_usedSize + std::max({count, minGrowth, m_usedSize - m_initialSize}));
        return &m_bytes[m_usedSize];
    }

    std::string& m_bytes;
    std::size_t m_initialSize;
    std::size_t m_usedSize;
};

} // namespace toroid::codec
