// SPDX-License-Identifier: GPL-3.0-only
#include "base/bitset.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace toroid {
namespace {

constexpr std::uint64_t allBits = ~std::uint64_t{0};

constexpr std::size_t wordIndexOf(int index)
{
    return static_cast<std::size_t>(index) / Bitset::wordBits;
}
constexpr std::uint64_t bitMaskOf(int index)
{
    return std::uint64_t{1} << (index % Bitset::wordBits);
}
constexpr std::uint64_t maskOfBitsFrom(int index)
{
    return allBits << (index % Bitset::wordBits);
}

int lowestMemberIn(std::size_t wordIndex, std::uint64_t bits)
{
    return static_cast<int>(wordIndex) * Bitset::wordBits + std::countr_zero(bits);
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
    if (wordIndexOf(index) >= m_words.size())
        growTo(wordIndexOf(index) + 1);
    m_words[wordIndexOf(index)] |= bitMaskOf(index);
}

void Bitset::insertRange(int first, int end)
{
    if (first >= end)
        return;
    const int last = end - 1;
    growTo(wordIndexOf(last) + 1);
    for (auto i = wordIndexOf(first); i <= wordIndexOf(last); ++i) {
        const auto fromFirst = i == wordIndexOf(first) ? maskOfBitsFrom(first) : allBits;
        const auto upToLast = i == wordIndexOf(last) ? ~maskOfBitsFrom(last) | bitMaskOf(last) : allBits;
        m_words[i] |= fromFirst & upToLast;
    }
}

void Bitset::erase(int index)
{
    if (contains(index)) {
        m_words[wordIndexOf(index)] &= ~bitMaskOf(index);
        dropEmptyWords();
    }
}

bool Bitset::containsAll(const Bitset& other) const
{
    const auto ownWords = words();
    const auto otherWords = other.words();
    const auto covers = [](std::uint64_t otherWord, std::uint64_t ownWord) { return (otherWord & ~ownWord) == 0; };
    return otherWords.size() <= ownWords.size()
           && std::equal(otherWords.begin(), otherWords.end(), ownWords.begin(), covers);
}

bool Bitset::intersects(const Bitset& other) const
{
    const auto ownWords = words();
    const auto otherWords = other.words();
    for (std::size_t i = 0; i < std::min(ownWords.size(), otherWords.size()); ++i) {
        if ((ownWords[i] & otherWords[i]) != 0)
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

int Bitset::countCommon(const Bitset& other) const
{
    const auto ownWords = words();
    const auto otherWords = other.words();
    int total = 0;
    for (std::size_t i = 0; i < std::min(ownWords.size(), otherWords.size()); ++i)
        total += std::popcount(ownWords[i] & otherWords[i]);
    return total;
}

int Bitset::next(int from) const
{
    auto mask = maskOfBitsFrom(from);
    for (auto i = wordIndexOf(from); i < m_words.size(); ++i, mask = allBits) {
        if (const auto bits = m_words[i] & mask; bits != 0)
            return lowestMemberIn(i, bits);
    }
    return none;
}

int Bitset::nextAbsent(int from) const
{
    auto mask = maskOfBitsFrom(from);
    for (auto i = wordIndexOf(from);; ++i, mask = allBits) {
        if (const auto bits = ~word(i) & mask; bits != 0)
            return lowestMemberIn(i, bits);
    }
}

Bitset Bitset::lowest(int count) const
{
    Bitset result;
    for (int first = next(0); first != none && count > 0;) {
        const int rangeEnd = std::min(nextAbsent(first), first + count);
        result.insertRange(first, rangeEnd);
        count -= rangeEnd - first;
        first = next(rangeEnd);
    }
    return result;
}

Bitset& Bitset::unite(const Bitset& other)
{
    const auto otherWords = other.words();
    if (m_words.size() < otherWords.size())
        growTo(otherWords.size());
    const auto ownWords = words();
    for (std::size_t i = 0; i < otherWords.size(); ++i)
        ownWords[i] |= otherWords[i];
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
    const auto ownWords = words().first(std::min(m_words.size(), other.m_words.size()));
    const auto otherWords = other.words();
    for (std::size_t i = 0; i < ownWords.size(); ++i)
        ownWords[i] &= ~otherWords[i];
    dropEmptyWords();
    return *this;
}

/// growTo() is not inlined, because its callers would then save registers even when the set needn't grow.
[[gnu::noinline]] void Bitset::growTo(std::size_t wordCount)
{
    if (m_words.size() < wordCount)
        m_words.resize(wordCount);
}

void Bitset::dropEmptyWords()
{
    while (!m_words.empty() && m_words.back() == 0)
        m_words.pop_back();
}

} // namespace toroid
