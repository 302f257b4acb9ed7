// SPDX-License-Identifier: GPL-3.0-only
#include "models/snapshot.h"

#include "models/wording.h"

namespace toroid {

QString Snapshot::machineText() const
{
    const auto machine = Wording::machine(*state.config);
    return isInferred ? Wording::tr("%1, inferred from the jobs").arg(machine) : machine;
}

} // namespace toroid
