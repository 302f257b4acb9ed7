// SPDX-License-Identifier: GPL-3.0-only
#include "models/snapshot.h"

#include "models/wording.h"

namespace toroid {

QString Snapshot::machineText() const
{
    const auto machine = Wording::machine(*state.config);
    if (live) {
        const auto where = live->host.empty() ? Wording::tr("Slurm %1, %2") : Wording::tr("Slurm %1 at %3, %2");
        return live->host.empty() ? where.arg(toQString(live->site.version), machine)
                                  : where.arg(toQString(live->site.version), machine, toQString(live->host));
    }
    return isInferred ? Wording::tr("%1, inferred from the jobs").arg(machine) : machine;
}

} // namespace toroid
