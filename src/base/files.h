// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <cstddef>
#include <functional>
#include <string>

namespace toroid {

/// The size limit for configuration files and job scripts.
constexpr std::size_t largestTextFile = std::size_t{16} << 20U;

/// Reads a file, and decompresses it if it is gzip. The error doesn't name the file, because the caller knows what it
/// is for. A large file is checked against `maxBytes` and `maxLines` before it is held in memory, unless it is a pipe.
Result<std::string> readFile(const std::string& path, std::size_t maxBytes = largestTextFile,
                             std::size_t maxLines = std::string::npos);

/// Reads a file as readFile() does, but passes it to `handleBlock` in pieces and keeps none of them.
Result<> readFileInBlocks(const std::string& path, std::size_t maxBytes, std::size_t maxLines,
                          const std::function<Result<>(std::string_view)>& handleBlock);

Result<std::string> readStandardInput(std::size_t maxBytes = largestTextFile);

std::string systemErrorText(int errnoValue);

} // namespace toroid
