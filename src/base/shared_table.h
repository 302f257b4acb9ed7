// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace toroid {

/// Returns the object for writing. If another pointer still shares it, it is copied first.
template <class T>
T& detached(std::shared_ptr<T>& pointer)
{
    if (pointer.use_count() > 1)
        pointer = std::make_shared<T>(*pointer);
    // Another thread may have just dropped its reference. The fence orders that thread's reads before our writes.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *pointer;
}

/// A copy-on-write map from ids to values. Copying it copies one pointer for each page of 64 consecutive ids, and a
/// copy may be read on another thread while the original is edited.
template <class T>
class SharedTable {
public:
    using Id = std::uint32_t;

    [[nodiscard]] int size() const { return m_size; }

    [[nodiscard]] const T* find(Id id) const
    {
        const auto page = pageAtOrAfter(m_pages, id);
        return isPageFor(page, id) ? (*page->values)[id % pageSize].get() : nullptr;
    }

    T* edit(Id id)
    {
        const auto page = pageAtOrAfter(m_pages, id);
        if (!isPageFor(page, id) || !(*page->values)[id % pageSize])
            return nullptr;
        return &detached(detached(page->values)[id % pageSize]);
    }

    T& put(Id id, T value)
    {
        auto page = pageAtOrAfter(m_pages, id);
        if (!isPageFor(page, id))
            page = m_pages.insert(page, Page{id / pageSize, 0, std::make_shared<Slots>()});
        auto& slot = detached(page->values)[id % pageSize];
        if (!slot) {
            ++page->usedSlots;
            ++m_size;
        }
        slot = std::make_shared<T>(std::move(value));
        return *slot;
    }

    /// If the other table has an equal value under this id, both use one object from now on.
    void shareIfEqual(Id id, const SharedTable& other)
    {
        const auto* own = find(id);
        const auto* others = other.find(id);
        if (own != nullptr && others != nullptr && own != others && *own == *others)
            detached(pageAtOrAfter(m_pages, id)->values)[id % pageSize] =
                (*pageAtOrAfter(other.m_pages, id)->values)[id % pageSize];
    }

    void erase(Id id)
    {
        if (find(id) == nullptr)
            return;
        const auto page = pageAtOrAfter(m_pages, id);
        --m_size;
        if (--page->usedSlots == 0)
            m_pages.erase(page);
        else
            detached(page->values)[id % pageSize].reset();
    }

    /// Calls `visit(id, value)` in order of id.
    void forEach(const auto& visit) const
    {
        for (const auto& page : m_pages) {
            for (Id slot = 0; slot < pageSize; ++slot) {
                if (const auto& value = (*page.values)[slot])
                    visit(page.number * pageSize + slot, std::as_const(*value));
            }
        }
    }

    /// Returns every value in order of id. The pointers are valid until the table changes.
    [[nodiscard]] std::vector<const T*> all() const
    {
        std::vector<const T*> list;
        list.reserve(static_cast<std::size_t>(m_size));
        forEach([&](Id /*id*/, const T& value) { list.push_back(&value); });
        return list;
    }

private:
    static constexpr Id pageSize = 64;
    using Slots = std::array<std::shared_ptr<T>, pageSize>;

    struct Page {
        Id number = 0;
        int usedSlots = 0;
        std::shared_ptr<Slots> values;
    };

    static auto pageAtOrAfter(auto& pages, Id id)
    {
        // This binary search has no branches, because the processor can't predict them and a scheduling pass looks up
        // every waiting job.
        const Id number = id / pageSize;
        auto first = pages.begin();
        auto count = std::ssize(pages);
        for (; count > 1; count -= count / 2)
            first += first[count / 2 - 1].number < number ? count / 2 : 0;
        return first + (count == 1 && first->number < number ? 1 : 0);
    }
    [[nodiscard]] bool isPageFor(auto page, Id id) const
    {
        return page != m_pages.end() && page->number == id / pageSize;
    }

    std::vector<Page> m_pages;
    int m_size = 0;
};

} // namespace toroid
