// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// `scontrol show ...`; the arguments begin with what is to be shown.
Result<> scontrolShow(Invocation& invocation, Arguments arguments, bool oneLiner);

/// `scontrol update`, `create` or `delete`, with the words after the verb.
Result<> scontrolChange(Invocation& invocation, std::string_view verb, Arguments words);

/// `scontrol reboot` or `cancel_reboot`, likewise.
Result<> scontrolReboot(Invocation& invocation, Arguments words, bool cancels);
/// The keywords that may follow this word in an scontrol command.
Words scontrolWordsAfter(std::string_view word);

} // namespace toroid
