// SPDX-License-Identifier: GPL-3.0-only
#pragma once

// Abseil moves uninitialised inline storage on purpose, and GCC warns about it.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <absl/container/inlined_vector.h>
#pragma GCC diagnostic pop

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <vector>

namespace toroid {

/// A set of small non-negative integers. It grows as needed, so sets of any two sizes combine, and a small one
/// allocates nothing. Iteration is in ascending order.
class Bitset {
public:
    static constexpr int none = -1;
    static constexpr int wordBits = 64;

    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = int;
        using difference_type = std::ptrdiff_t;
        using pointer = const int*;
        using reference = int;

        Iterator() = default;
        Iterator(const Bitset* set, int index)
            : m_set(set)
            , m_index(index)
        {
        }

        int operator*() const { return m_index; }
        Iterator& operator++()
        {
            m_index = m_set->next(m_index + 1);
            return *this;
        }
        Iterator operator++(int)
        {
            const auto before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return m_index == other.m_index; }

    private:
        const Bitset* m_set = nullptr;
        int m_index = none;
    };

    Bitset() = default;
    Bitset(std::initializer_list<int> members);

    /// Returns the set of the numbers from 0 to `count - 1`.
    static Bitset filled(int count);

    void insert(int index);
    void insertRange(int first, int end);
    void erase(int index);
    void clear() { m_words.resize(0); }

    [[nodiscard]] bool contains(int index) const
    {
        return index >= 0 && (word(static_cast<std::size_t>(index / wordBits)) >> (index % wordBits) & 1U) != 0;
    }
    [[nodiscard]] bool containsAll(const Bitset& other) const;
    [[nodiscard]] bool intersects(const Bitset& other) const;
    [[nodiscard]] bool empty() const { return m_words.empty(); }
    [[nodiscard]] int count() const;
    /// Returns the size of the intersection, without making it.
    [[nodiscard]] int countCommon(const Bitset& other) const;

    /// Returns the lowest member that is at least `from`, or `none`.
    [[nodiscard]] int next(int from) const;

    /// Returns the lowest number that is at least `from` and not a member.
    [[nodiscard]] int nextAbsent(int from) const;

    /// Returns the `count` lowest members.
    [[nodiscard]] Bitset lowest(int count) const;

    /// Calls `visit(first, end)` for each range of consecutive members. `end` is one past the last.
    template <class Visit>
    void forEachRange(const Visit& visit) const
    {
        for (int first = next(0); first != none;) {
            const int rangeEnd = nextAbsent(first);
            visit(first, rangeEnd);
            first = next(rangeEnd);
        }
    }

    [[nodiscard]] Iterator begin() const { return {this, next(0)}; }
    [[nodiscard]] Iterator end() const { return {this, none}; }

    // The scheduler mostly combines empty sets, so that case is handled inline.
    Bitset& operator|=(const Bitset& other) { return other.empty() ? *this : unite(other); }
    Bitset& operator&=(const Bitset& other);
    Bitset& operator-=(const Bitset& other) { return other.empty() || empty() ? *this : subtract(other); }
    friend Bitset operator|(Bitset left, const Bitset& right) { return std::move(left |= right); }
    friend Bitset operator&(Bitset left, const Bitset& right) { return std::move(left &= right); }
    friend Bitset operator-(Bitset left, const Bitset& right) { return std::move(left -= right); }
    bool operator==(const Bitset&) const = default;

    /// Lets Abseil hash the set.
    template <class State>
    friend State AbslHashValue(State state, const Bitset& set) // NOLINT(readability-identifier-naming): Abseil's name
    {
        return State::combine(std::move(state), set.m_words);
    }

private:
    /// A set of up to this many words needs no heap. That is enough for all cables of a 96-midplane BlueGene.
    static constexpr std::size_t inlineWords = 6;

    [[nodiscard]] std::span<const std::uint64_t> words() const { return {m_words.data(), m_words.size()}; }
    [[nodiscard]] std::span<std::uint64_t> words() { return {m_words.data(), m_words.size()}; }
    [[nodiscard]] std::uint64_t word(std::size_t index) const { return index < m_words.size() ? m_words[index] : 0; }
    Bitset& unite(const Bitset& other);
    Bitset& subtract(const Bitset& other);
    void growTo(std::size_t wordCount);
    void dropEmptyWords();

    // The last word is never zero, so equal sets have equal words.
    absl::InlinedVector<std::uint64_t, inlineWords> m_words;
};

} // namespace toroid
