// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

/// The checker validates a schedule from sacct's text alone. It shares no code with the engine.
namespace checker {

/// Run this in UTC, so that the times sort as text.
constexpr const char* sacctCommand = "sacct -X -D -n -P -o JobID,Submit,Start,End,NNodes,NodeList,ConnType";

/// A Shape counts the midplanes in A, X, Y and Z, each of 512 c-nodes.
using Shape = std::array<int, 4>;

struct Verdict {
    int startedRuns = 0;
    /// There is one line for each fault, so this is empty if all is well.
    std::string faults;
};

Verdict check(const std::string& sacctOutput, const std::optional<Shape>& torus = std::nullopt);

/// Returns the cables that a block with these ascending positions takes on a line. Cable i joins positions i and i + 1.
std::vector<int> cablesTaken(const std::vector<int>& members, int length, bool torus);

} // namespace checker
