// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace toroid {

/// Switches Qt Quick to software rendering on a remote display, and wherever OpenGL 3 doesn't work, where Qt would
/// crash when it opens a window. Call this after creating the application and before creating any window.
void chooseGraphicsApi();

/// True if Qt Quick 3D can draw. With software rendering it stays blank and reports no error.
bool canDraw3D();

} // namespace toroid
