// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <set>

namespace toroid {

/// An error, warning or piece of advice about a configuration. Code tests `kind` and `key`, and never the wording.
struct Finding {
    /// The last two are for settings that Toroid ignores. A Harmless one would change no schedule under Slurm either.
    enum class Severity : std::uint8_t { Error, Warning, NotModelled, Advice, Harmless };
    /// A MisspelledKey is an unknown key for which `suggestion` names a similar one.
    enum class Kind : std::uint8_t { Other, UnknownKey, MisspelledKey, ObsoleteKey, UnsupportedPlugin };

    Severity severity = Severity::Error;
    Location where;
    std::string message;
    /// How to fix the problem. May be empty.
    std::string suggestion;
    Kind kind = Kind::Other;
    /// The key that is unknown, obsolete or without effect, if any. An item of a list is written as `Key=item`.
    std::string key;
    /// For a setting that isn't modelled: what the message says has no effect. It is `key` unless one was given.
    std::string unmodelledPart;
    /// Orders the findings of one severity. The lowest matters most.
    int rank = 0;

    /// Returns `file:line: message; suggestion`.
    [[nodiscard]] std::string text() const;
    /// Returns whether `name` matches `key`. If `key` is `SchedulerParameters=defer`, both `SchedulerParameters`
    /// and `defer` match.
    [[nodiscard]] bool isAbout(std::string_view name) const;
    [[nodiscard]] bool isUnknownKey() const { return kind == Kind::UnknownKey || kind == Kind::MisspelledKey; }
};

void sortByImportance(std::vector<Finding>& findings);

/// Collects the findings about a configuration, so that one attempt to load it reports them all. Each `text` has the
/// form `message; suggestion`, as the parsers' errors do.
class Diagnostics {
public:
    void error(const Location& where, std::string_view text, Finding::Kind kind = {}, std::string_view key = {});
    void warning(const Location& where, std::string_view text, Finding::Kind kind = {}, std::string_view key = {});
    void advice(const Location& where, std::string_view text);

    /// Reports a setting that is valid but has no effect, once for each file. `description` becomes
    /// Finding::unmodelledPart.
    void notModelled(const Location& where, std::string_view key, std::string_view description = {});
    /// Turns the finding that a key isn't modelled into a warning, for a value that would do harm under Slurm.
    void warnAboutUnmodelled(std::string_view key, std::string_view text);

    /// Reports the result's error, if it has one. Returns true if it has none.
    template <class T>
    bool reportIfFailed(const Location& where, const Result<T>& result)
    {
        if (!result)
            error(where, result.error().message());
        return result.has_value();
    }

    [[nodiscard]] bool hasErrors() const { return m_hasErrors; }
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }
    [[nodiscard]] std::vector<Finding>& findings() { return m_findings; }

    /// errors() and warnings() return what loading a configuration prints: the first few of each, and no advice.
    [[nodiscard]] Error errors() const;
    [[nodiscard]] Words warnings() const;

private:
    void add(Finding::Severity severity, const Location& where, std::string_view text, Finding::Kind kind = {},
             std::string_view key = {});
    [[nodiscard]] Words textsOfFirstFindings(Finding::Severity severity) const;

    std::vector<Finding> m_findings;
    /// The file and the lower-case `unmodelledPart` of each finding that notModelled() has added.
    std::set<std::pair<std::string, std::string>> m_reportedUnmodelledParts;
    bool m_hasErrors = false;
};

/// Returns `; did you mean X?` for the choice that `typedName` most likely misspells. If none is near, returns `; ` and
/// `fallbackAdvice`, or empty text if there is no advice.
std::string didYouMean(std::string_view typedName, std::span<const std::string> choices,
                       std::string_view fallbackAdvice = "");

/// Returns MisspelledKey if didYouMean() finds a choice for `typedName`, and otherwise UnknownKey.
Finding::Kind unknownKeyKind(std::string_view typedName, std::span<const std::string> choices);

} // namespace toroid
