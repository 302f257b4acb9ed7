// SPDX-License-Identifier: GPL-3.0-only
#include "commands/launchers/shared_libraries.h"

#include <algorithm>
#include <bit>
#include <elf.h>
#include <filesystem>
#include <fstream>

namespace toroid {
namespace {

/// The most segments, and the most entries of the dynamic section, that are read. A damaged file may claim far more.
constexpr std::uint64_t maxEntries = 4096;

class ElfFile {
public:
    explicit ElfFile(const std::string& path)
        : m_file(path, std::ios::binary)
        , m_header(readAt<Elf64_Ehdr>(0))
    {
    }

    Words libraries()
    {
        constexpr std::size_t maxNameBytes = 256;
        if (!std::equal(m_header.e_ident, m_header.e_ident + SELFMAG, ELFMAG)
            || m_header.e_ident[EI_CLASS] != ELFCLASS64)
            return {};
        for (std::uint64_t i = 0; i < std::min<std::uint64_t>(toHostOrder(m_header.e_phnum), maxEntries); ++i)
            m_segments.push_back(
                readAt<Elf64_Phdr>(toHostOrder(m_header.e_phoff) + i * toHostOrder(m_header.e_phentsize)));
        const auto dynamicSegment =
            std::ranges::find(m_segments, toHostOrder<Elf64_Word>(PT_DYNAMIC), &Elf64_Phdr::p_type);
        if (dynamicSegment == m_segments.end())
            return {};

        std::vector<std::uint64_t> nameOffsets;
        std::optional<std::uint64_t> stringTableOffset;
        for (std::uint64_t i = 0; i < maxEntries; ++i) {
            const auto entry = readAt<Elf64_Dyn>(toHostOrder(dynamicSegment->p_offset) + i * sizeof(Elf64_Dyn));
            if (entry.d_tag == DT_NULL)
                break;
            if (toHostOrder(entry.d_tag) == DT_NEEDED)
                nameOffsets.push_back(toHostOrder(entry.d_un.d_val));
            else if (toHostOrder(entry.d_tag) == DT_STRTAB)
                stringTableOffset = fileOffsetOfAddress(toHostOrder(entry.d_un.d_ptr));
        }
        if (!stringTableOffset)
            return {};
        Words names;
        for (const auto offset : nameOffsets) {
            const auto name = readAt<std::array<char, maxNameBytes>>(*stringTableOffset + offset);
            names.emplace_back(name.begin(), std::ranges::find(name, '\0'));
        }
        return names;
    }

private:
    /// Reads a value at a file offset. Bytes past the end of the file read as zeros.
    template <class T>
    T readAt(std::uint64_t offset)
    {
        std::array<char, sizeof(T)> bytes{};
        m_file.clear();
        m_file.seekg(static_cast<std::streamoff>(offset));
        m_file.read(bytes.data(), bytes.size());
        return std::bit_cast<T>(bytes);
    }

    /// Converts a number to this computer's byte order. IBM's POWER programs are often big-endian.
    template <class T>
    [[nodiscard]] T toHostOrder(T number) const
    {
        auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(number);
        if ((m_header.e_ident[EI_DATA] == ELFDATA2MSB) != (std::endian::native == std::endian::big))
            std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    }

    [[nodiscard]] std::optional<std::uint64_t> fileOffsetOfAddress(std::uint64_t address) const
    {
        for (const auto& segment : m_segments) {
            if (toHostOrder(segment.p_type) == PT_LOAD
                && address - toHostOrder(segment.p_vaddr) < toHostOrder(segment.p_filesz))
                return address - toHostOrder(segment.p_vaddr) + toHostOrder(segment.p_offset);
        }
        return std::nullopt;
    }

    std::ifstream m_file;
    Elf64_Ehdr m_header;
    std::vector<Elf64_Phdr> m_segments;
};

} // namespace

Words readSharedLibraries(const std::string& path)
{
    // Only a regular file is opened, because opening a named pipe would block.
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) ? ElfFile(path).libraries() : Words();
}

} // namespace toroid
