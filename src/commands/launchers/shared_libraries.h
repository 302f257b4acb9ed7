// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// The libraries that a 64-bit ELF program names itself, in either byte order. None for any other file. Unlike ldd,
/// this never runs the program.
Words sharedLibrariesOf(const std::string& path);

} // namespace toroid
