// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace toroid {

/// Makes Qt Quick draw in software unless OpenGL 3 works; without that, Qt crashes at its first window.
/// To be called once the application exists, and before any window does.
void chooseGraphicsApi();

/// Whether Qt Quick 3D would draw anything. In software it stays blank without saying so.
bool canDrawInSpace();

} // namespace toroid
