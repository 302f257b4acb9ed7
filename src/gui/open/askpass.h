// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/environment.h"

#include <QString>

/// ssh runs the program that SSH_ASKPASS names for each password, passphrase, second factor or unknown host key. Toroid
/// names itself. The answer then goes from that short-lived process straight to ssh, and the window never sees it.
namespace toroid::askpass {

/// Makes environment() name this program. Only a program whose main() calls answer() may do that.
void offerThisProgram();
/// The variables for ssh. They are empty if no dialog can be shown, and ssh then asks for nothing.
Environment environment();

/// Returns whether ssh has started this process.
bool isAsked();
/// Shows ssh's prompt, prints the user's answer, and returns the exit status.
int answer(const QString& prompt);

} // namespace toroid::askpass
