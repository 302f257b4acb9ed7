// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Returns the direct shared library dependencies of a 64-bit ELF program of either byte order, or nothing for any
/// other file. Unlike ldd, this never runs the program.
Words readSharedLibraries(const std::string& path);

} // namespace toroid
