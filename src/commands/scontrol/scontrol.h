// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// Runs `scontrol show`. The first argument says what to show.
Result<> scontrolShow(Invocation& invocation, Arguments arguments, bool oneLiner);

/// Runs `scontrol update`, `create` or `delete`. `words` are the arguments after the verb.
Result<> scontrolChange(Invocation& invocation, std::string_view verb, Arguments words);

/// Runs `scontrol reboot` or `cancel_reboot`. `words` are the arguments after the verb.
Result<> scontrolReboot(Invocation& invocation, Arguments words, bool cancels);
/// Returns the keywords that may follow this word in an scontrol command.
Words scontrolWordsAfter(std::string_view word);

} // namespace toroid
