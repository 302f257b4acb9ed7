// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Gives a spool the key that its credentials are signed with, unless it has one.
Result<> createSigningKey(const GuardedFolder& spool);
/// Printable, so that it can stand in a variable.
Result<std::string> sign(const StepCredential& credential, const GuardedFolder& spool);
Result<StepCredential> verifyCredential(std::string_view text, const GuardedFolder& spool);

/// Printable, and never the same twice.
std::string randomToken();

} // namespace toroid
