// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace toroid::codec {

/// Of one event, job or other outermost field. The Recorder refuses to write a larger one.
constexpr std::size_t largestField = std::size_t{1} << 30U;

/// One frame of Zstandard, with a checksum.
std::string pack(std::string_view fields);

/// Unpacks a message of Protocol Buffers a piece at a time, so that one of any size takes little memory. `read` gets
/// runs of whole fields. Like protozero, this throws on malformed bytes, perhaps after `read` has had some.
void unpackFields(std::string_view packed, const std::function<void(std::string_view)>& read);

} // namespace toroid::codec
