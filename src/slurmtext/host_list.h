// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <compare>

namespace toroid {

/// The most host names that one list may expand to.
constexpr int maxHosts = 1'000'000;

/// Expands `n[01-10,15]-ib,login` and torus boxes such as `bgq[0000x1233]`, keeping order and repeats.
Result<Words> expandHosts(std::string_view list);

/// Folds `n1,n2,n3` into `n[1-3]`, keeping order and repeats.
std::string foldHosts(std::span<const std::string> names);

/// Folds names that end in `dimensions` base-36 digits into torus boxes such as `bgq[0000x1233]`. Other names are
/// folded as by foldHosts().
std::string foldHostBoxes(std::span<const std::string> names, int dimensions);

/// Natural order: `n9` before `n10`, and `r2n1` before `r10n1`.
bool hostPrecedes(std::string_view left, std::string_view right);

/// Returns the value of one digit of a torus coordinate, 0-9 then A-Z.
std::optional<int> base36Value(char digit);
char base36Digit(int value);

/// A host name split into its prefix and its trailing number.
struct HostName {
    std::string_view prefix;
    std::string_view digits;
    std::int64_t number = 0;

    explicit HostName(std::string_view name);

    /// Whether this name comes `distance` places after `first` in a range, with the same prefix and zero padding.
    [[nodiscard]] bool follows(const HostName& first, std::int64_t distance) const;
};

/// Builds a folded list from ranges that are already known, without visiting each name.
class HostListWriter {
public:
    void addRange(const HostName& first, const HostName& last);
    [[nodiscard]] std::string finish();

private:
    /// Appends the current prefix with its ranges, such as `n[1-4,7]`, to the text.
    void closeGroup();

    std::string m_text;
    std::string m_prefix;
    std::string m_ranges;
    bool m_needsBrackets = false;
};

std::string sortAndFoldHosts(Words names);

} // namespace toroid
