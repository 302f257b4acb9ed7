// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"

namespace toroid {

/// Opens a file with the backend that it was made for. This never runs a program that the file names.
Result<std::unique_ptr<Backend>> openBackend(const std::string& path, FileAccess access = FileAccess::Write);

} // namespace toroid
