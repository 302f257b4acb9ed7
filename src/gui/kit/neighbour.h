// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QRectF>

#include <optional>
#include <span>

namespace toroid {

/// Returns the index of the area that an arrow key moves to from `from`, if there is one in that direction. An area in
/// the same row or column wins over a nearer one to the side.
std::optional<int> neighbourOf(const QRectF& from, std::span<const QRectF> areas, Qt::Key arrow);

} // namespace toroid
