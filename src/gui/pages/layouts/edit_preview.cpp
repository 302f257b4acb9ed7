// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/edit_preview.h"

#include "gui/session/wording.h"

namespace toroid {

EditPreview::EditPreview(LayoutPreview preview, Words line)
    : LayoutPreview(std::move(preview))
    , commandLine(std::move(line))
    , content(std::make_shared<LayoutContent>(after, std::make_shared<EntityPool>(std::vector{layout}), layout.name(),
                                              LayoutContent::Choice{.key = toQString(key)}))
{
}

QString textOfChange(const ValueChange& change)
{
    const auto textOf = [](const std::optional<Value>& value) {
        if (!value)
            return LayoutColouring::tr("none");
        // displayText() rounds, which could make the old and the new value look equal.
        return std::holds_alternative<double>(*value) ? toQString(formatValue(*value))
                                                      : LayoutColouring::displayText(*value);
    };
    return QStringLiteral("%1 → %2").arg(textOf(change.before), textOf(change.after));
}

} // namespace toroid
