// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QRectF>

#include <optional>
#include <span>

namespace toroid {

/// The place of the area that an arrow key leads to from `from`, if there is any that way. One in line beats a nearer
/// one that is off to the side.
std::optional<int> neighbourOf(const QRectF& from, std::span<const QRectF> areas, Qt::Key arrow);

} // namespace toroid
