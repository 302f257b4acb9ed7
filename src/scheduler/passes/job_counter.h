// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <map>
#include <string_view>

namespace toroid {

/// Counts jobs for each partition or user, or for each pair of such names, against a common limit. 0 means no limit.
class JobCounter {
public:
    explicit JobCounter(int limit)
        : m_limit(limit)
    {
    }

    [[nodiscard]] bool isUsedUp(std::string_view name, std::string_view secondName = {}) const
    {
        const auto found = m_limit > 0 ? m_counts.find({name, secondName}) : m_counts.end();
        return found != m_counts.end() && found->second >= m_limit;
    }

    void count(std::string_view name, std::string_view secondName = {})
    {
        if (m_limit > 0)
            ++m_counts[{name, secondName}];
    }

private:
    int m_limit;
    std::map<std::pair<std::string_view, std::string_view>, int> m_counts;
};

} // namespace toroid
