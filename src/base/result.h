// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/error.h"

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>
#include <type_traits>
#include <utility>

namespace toroid {

template <class T = void>
class [[nodiscard]] Result : public tl::expected<T, Error> {
public:
    using tl::expected<T, Error>::expected;
};

template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args)
{
    return tl::unexpected<Error>(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// An error of the form `summary: detail`, where only the detail depends on the input.
template <class... Args>
tl::unexpected<Error> failBecause(std::string_view summary, fmt::format_string<Args...> detail, Args&&... args)
{
    return tl::unexpected<Error>(Error{std::string(summary), fmt::format(detail, std::forward<Args>(args)...)});
}

/// Makes `context` the summary of a result's error, and the whole former message its detail.
template <class T>
Result<T> withErrorContext(std::string_view context, Result<T> result)
{
    if (!result)
        return tl::unexpected<Error>(Error{std::string(context), result.error().message(), result.error().code});
    return result;
}

namespace detail {
template <class T>
T takeValue([[maybe_unused]] Result<T>& result)
{
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}
} // namespace detail

} // namespace toroid

/// Gives the value of a Result, or returns its error from the calling function, as in `TRY(parseCount(text))`. Don't
/// use it inside a braced initialiser: on the early return, GCC leaks the members that come before it.
#define TRY(...) TOROID_TRY_AS(TOROID_PASTE(tried, __LINE__), __VA_ARGS__)

#define TOROID_PASTE(left, right) TOROID_PASTE_EXPANDED(left, right)
#define TOROID_PASTE_EXPANDED(left, right) left##right
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here
#define TOROID_TRY_AS(name, ...)                                 \
    __extension__({                                              \
        auto name = (__VA_ARGS__);                               \
        if (!name)                                               \
            return tl::make_unexpected(std::move(name.error())); \
        ::toroid::detail::takeValue(name);                       \
    })
// NOLINTEND(bugprone-macro-parentheses)
