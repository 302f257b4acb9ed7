// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Creates the key that signs step credentials, unless the spool already has one.
Result<> createSigningKey(const LockableFolder& spool);
/// Returns the signed credential as hexadecimal text, so that it fits in an environment variable.
Result<std::string> sign(const StepCredential& credential, const LockableFolder& spool);
Result<StepCredential> verifyCredential(std::string_view text, const LockableFolder& spool);

/// Returns a random hexadecimal string for use as a unique id.
std::string randomToken();

} // namespace toroid
