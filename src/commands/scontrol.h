// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/invocation.h"

namespace toroid {

/// `scontrol show ...`; the arguments begin with what is to be shown.
Result<> scontrolShow(Invocation& invocation, Arguments arguments, bool oneLiner);

/// The keywords that may follow this word in an scontrol command.
Words scontrolWordsAfter(std::string_view word);

} // namespace toroid
