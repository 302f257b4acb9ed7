// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <cstddef>
#include <string>

namespace toroid {

/// The limit for configuration files and job scripts.
constexpr std::size_t largestTextFile = std::size_t{16} << 20U;

/// A file's bytes, unpacked if it is gzip. The error gives the cause alone; callers know what the file is for.
/// What is over a limit is refused without being held in memory, unless it comes through a pipe.
Result<std::string> readFile(const std::string& path, std::size_t mostBytes = largestTextFile,
                             std::size_t mostLines = std::string::npos);

Result<std::string> readStandardInput(std::size_t mostBytes = largestTextFile);

std::string systemErrorText(int number);

} // namespace toroid
