// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <set>

namespace toroid {

struct Finding {
    enum class Severity : std::uint8_t { Error, Warning, Advice, NotModelled };

    Severity severity = Severity::Error;
    Location where;
    std::string message;
    /// May be empty.
    std::string suggestion;

    /// `file:line: message; suggestion`.
    [[nodiscard]] std::string text() const;
};

/// Collects the findings about a configuration, so that one attempt to load it reports them all.
class Diagnostics {
public:
    void error(const Location& where, std::string_view text);
    void warning(const Location& where, std::string_view text);
    void advice(const Location& where, std::string_view text);

    /// Reports a setting that is valid but has no effect. Each setting is reported once for each file.
    void notModelled(const Location& where, std::string_view setting);

    /// Reports the result's error, if it has one. Returns true if it has none.
    template <class T>
    bool accept(const Location& where, const Result<T>& result)
    {
        if (!result)
            error(where, result.error().message());
        return result.has_value();
    }

    [[nodiscard]] bool hasErrors() const { return m_hasErrors; }
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }

    /// These two return what loading a configuration prints: the first few findings of each severity, and no advice.
    [[nodiscard]] Error errors() const;
    [[nodiscard]] Words warnings() const;

private:
    void add(Finding::Severity severity, const Location& where, std::string_view text);
    [[nodiscard]] Words firstLines(Finding::Severity severity) const;

    std::vector<Finding> m_findings;
    std::set<std::pair<std::string, std::string>> m_notModelled;
    bool m_hasErrors = false;
};

/// Returns `did you mean X?` for the choice that `typed` most likely misspells, or else `otherwise`.
std::string didYouMean(std::string_view typed, std::span<const std::string> choices, std::string_view otherwise = "");

} // namespace toroid
