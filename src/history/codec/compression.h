// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace toroid::codec {

/// The size limit of one top-level field, such as an event or a job. The Recorder refuses to write a larger one.
constexpr std::size_t maxFieldSize = std::size_t{1} << 30U;

/// Compresses the bytes into one Zstandard frame with a checksum.
std::string compressFields(std::string_view fields);

/// Decompresses a Protocol Buffers message piece by piece, so that a large one needs little memory. Each call of `read`
/// gets whole fields. This throws on malformed bytes, possibly after some calls of `read`.
void decompressFields(std::string_view compressed, const std::function<void(std::string_view)>& read);

} // namespace toroid::codec
