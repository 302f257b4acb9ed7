// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/snapshot.h"

#include "gui/session/wording.h"

#include <QFileInfo>

namespace toroid {

QString Snapshot::identity() const
{
    if (!path.empty())
        return QFileInfo(toQString(path)).absoluteFilePath();
    return live ? toQString(present.config->name + '@' + live->host) : QString();
}

QString Snapshot::machineText() const
{
    const auto machine = Wording::machine(*state.config);
    if (live && live->host.empty())
        return Wording::tr("Slurm %1, %2").arg(toQString(live->site.version), machine);
    if (live)
        return Wording::tr("Slurm %1 at %3, %2").arg(toQString(live->site.version), machine, toQString(live->host));
    return isInferred ? Wording::tr("%1, inferred from the jobs").arg(machine) : machine;
}

} // namespace toroid
