// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <QCoreApplication>

namespace toroid {

/// The errors that the window finds by itself. Unlike the engine's, they are translated.
class Refusal {
    Q_DECLARE_TR_FUNCTIONS(Refusal)

public:
    static tl::unexpected<Error> of(const QString& message) { return fail("{}", message.toStdString()); }
};

} // namespace toroid
