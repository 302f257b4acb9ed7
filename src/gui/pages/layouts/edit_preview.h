// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/scontrol/layout_preview.h"
#include "gui/pages/layouts/layout_content.h"

namespace toroid {

/// A LayoutPreview with what the page needs to draw and to apply it.
struct EditPreview : LayoutPreview {
    EditPreview(LayoutPreview preview, Words line);

    Words commandLine;
    /// The layout after the command, coloured by the edited key.
    LayoutContentPtr content;
};

using EditPreviewPtr = std::shared_ptr<const EditPreview>;

/// Returns both values, as in `300 → 350`.
QString textOfChange(const ValueChange& change);

} // namespace toroid
