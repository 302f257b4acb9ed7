// SPDX-License-Identifier: GPL-3.0-only
#include "base/bitset.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace toroid {
namespace {

constexpr int wordBits = 64;
constexpr std::uint64_t allBits = ~std::uint64_t{0};

constexpr std::size_t wordOf(int index)
{
    return static_cast<std::size_t>(index) / wordBits;
}
constexpr std::uint64_t bitOf(int index)
{
    return std::uint64_t{1} << (index % wordBits);
}
constexpr std::uint64_t bitsFrom(int index)
{
    return allBits << (index % wordBits);
}

int lowestBit(std::size_t wordIndex, std::uint64_t bits)
{
    return static_cast<int>(wordIndex) * wordBits + std::countr_zero(bits);
}

} // namespace

Bitset::Bitset(std::initializer_list<int> members)
{
    for (const int member : members)
        insert(member);
}

Bitset Bitset::filled(int count)
{
    Bitset set;
    set.insertRange(0, count);
    return set;
}

void Bitset::insert(int index)
{
    if (wordOf(index) >= m_words.size())
        growTo(wordOf(index) + 1);
    m_words[wordOf(index)] |= bitOf(index);
}

void Bitset::insertRange(int first, int end)
{
    if (first >= end)
        return;
    const int last = end - 1;
    growTo(wordOf(last) + 1);
    for (auto i = wordOf(first); i <= wordOf(last); ++i) {
        const auto fromFirst = i == wordOf(first) ? bitsFrom(first) : allBits;
        const auto upToLast = i == wordOf(last) ? ~bitsFrom(last) | bitOf(last) : allBits;
        m_words[i] |= fromFirst & upToLast;
    }
}

void Bitset::erase(int index)
{
    if (contains(index)) {
        m_words[wordOf(index)] &= ~bitOf(index);
        dropEmptyWords();
    }
}

bool Bitset::contains(int index) const
{
    return index >= 0 && (word(wordOf(index)) & bitOf(index)) != 0;
}

bool Bitset::containsAll(const Bitset& other) const
{
    const auto ours = words();
    const auto theirs = other.words();
    const auto covers = [](std::uint64_t their, std::uint64_t our) { return (their & ~our) == 0; };
    return theirs.size() <= ours.size() && std::equal(theirs.begin(), theirs.end(), ours.begin(), covers);
}

bool Bitset::intersects(const Bitset& other) const
{
    const auto ours = words();
    const auto theirs = other.words();
    for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
        if ((ours[i] & theirs[i]) != 0)
            return true;
    }
    return false;
}

int Bitset::count() const
{
    int total = 0;
    for (const auto bits : m_words)
        total += std::popcount(bits);
    return total;
}

int Bitset::next(int from) const
{
    auto mask = bitsFrom(from);
    for (auto i = wordOf(from); i < m_words.size(); ++i, mask = allBits) {
        if (const auto bits = m_words[i] & mask; bits != 0)
            return lowestBit(i, bits);
    }
    return none;
}

int Bitset::nextGap(int from) const
{
    auto mask = bitsFrom(from);
    for (auto i = wordOf(from);; ++i, mask = allBits) {
        if (const auto bits = ~word(i) & mask; bits != 0)
            return lowestBit(i, bits);
    }
}

Bitset Bitset::lowest(int count) const
{
    Bitset result;
    for (int first = next(0); first != none && count > 0;) {
        const int runEnd = std::min(nextGap(first), first + count);
        result.insertRange(first, runEnd);
        count -= runEnd - first;
        first = next(runEnd);
    }
    return result;
}

Bitset& Bitset::unite(const Bitset& other)
{
    const auto theirs = other.words();
    if (m_words.size() < theirs.size())
        growTo(theirs.size());
    const auto ours = words();
    for (std::size_t i = 0; i < theirs.size(); ++i)
        ours[i] |= theirs[i];
    return *this;
}

Bitset& Bitset::operator&=(const Bitset& other)
{
    if (m_words.size() > other.m_words.size())
        m_words.resize(other.m_words.size());
    std::ranges::transform(words(), other.words(), m_words.begin(), std::bit_and());
    dropEmptyWords();
    return *this;
}

Bitset& Bitset::subtract(const Bitset& other)
{
    const auto ours = words().first(std::min(m_words.size(), other.m_words.size()));
    const auto theirs = other.words();
    for (std::size_t i = 0; i < ours.size(); ++i)
        ours[i] &= ~theirs[i];
    dropEmptyWords();
    return *this;
}

/// growTo() is not inlined, because its callers would then save registers even when the set needn't grow.
[[gnu::noinline]] void Bitset::growTo(std::size_t count)
{
    if (m_words.size() < count)
        m_words.resize(count);
}

void Bitset::dropEmptyWords()
{
    while (!m_words.empty() && m_words.back() == 0)
        m_words.pop_back();
}

} // namespace toroid
