// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace toroid::fuzzing {

/// Each fuzz target defines this function.
void feed(std::string_view text);

inline void require(bool condition)
{
    if (!condition)
        std::abort();
}

} // namespace toroid::fuzzing

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer's name, once in each program
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count)
{
    toroid::fuzzing::feed({reinterpret_cast<const char*>(bytes), count});
    return 0;
}
