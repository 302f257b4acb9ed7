// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <source_location>

namespace toroid {

#ifdef NDEBUG
constexpr bool assertionsAreOn = false;
#else
constexpr bool assertionsAreOn = true;
#endif

[[noreturn]] void failAssertion(const char* condition, std::source_location where = std::source_location::current());

} // namespace toroid

/// Checks an invariant in Debug and sanitizer builds. Unlike assert(), the condition is compiled in every build, so it
/// can't go stale. Bad input is never a reason to assert: it gets a Result.
#define TOROID_ASSERT(...) \
    (::toroid::assertionsAreOn ? ((__VA_ARGS__) ? void() : ::toroid::failAssertion(#__VA_ARGS__)) : void())
