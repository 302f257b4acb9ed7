// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace toroid {

/// An immutable, interned string. The process holds one copy of a job script, however often it is submitted or read
/// from a file.
class SharedText {
public:
    SharedText() = default;
    explicit SharedText(std::string_view text);

    [[nodiscard]] std::string_view view() const { return m_text ? std::string_view(*m_text) : std::string_view(); }
    [[nodiscard]] bool empty() const { return !m_text; }

    /// Equal texts are one object, so this compares addresses.
    bool operator==(const SharedText&) const = default;

private:
    std::shared_ptr<const std::string> m_text;
};

} // namespace toroid
