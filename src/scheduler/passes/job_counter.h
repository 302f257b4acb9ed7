// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string_view>
#include <unordered_map>

namespace toroid {

/// Counts the jobs tested for each partition or user, against a common limit.
class JobCounter {
public:
    explicit JobCounter(int limit)
        : m_limit(limit)
    {
    }

    [[nodiscard]] bool isUsedUp(std::string_view name) const
    {
        const auto found = m_limit > 0 ? m_counts.find(name) : m_counts.end();
        return found != m_counts.end() && found->second >= m_limit;
    }
    void count(std::string_view name)
    {
        if (m_limit > 0)
            ++m_counts[name];
    }

private:
    int m_limit;
    std::unordered_map<std::string_view, int> m_counts;
};

} // namespace toroid
