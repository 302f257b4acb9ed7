// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <QCoreApplication>

namespace toroid {

/// Makes errors that the window itself detects. They are translated, unlike errors from outside src/gui.
class Refusal {
    Q_DECLARE_TR_FUNCTIONS(Refusal)

public:
    static tl::unexpected<Error> of(const QString& message) { return fail("{}", message.toStdString()); }
};

} // namespace toroid
