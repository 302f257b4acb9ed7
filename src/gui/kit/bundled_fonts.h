// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace toroid {

/// Makes the fonts that come in the relocatable archive available, beside the system's. Other builds have none. Call
/// this before creating the application.
void useBundledFonts();

} // namespace toroid
