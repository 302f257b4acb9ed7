// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

/// Judges a schedule from sacct's text alone. It shares no code with the engine.
namespace checker {

/// Its times must be in UTC, so that they sort as text.
constexpr const char* sacctCommand = "sacct -X -D -n -P -o JobID,Submit,Start,End,NNodes,NodeList,ConnType";

/// Midplanes in A, X, Y and Z, each of 512 c-nodes.
using Shape = std::array<int, 4>;

struct Verdict {
    int startedRuns = 0;
    /// A line for each; empty if all is well.
    std::string faults;
};

Verdict check(const std::string& sacctOutput, const std::optional<Shape>& torus = std::nullopt);

/// The cables that a block with these positions, in rising order, takes on a line. Cable i joins i to i + 1.
std::vector<int> cablesTaken(const std::vector<int>& members, int length, bool torus);

} // namespace checker
