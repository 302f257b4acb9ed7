// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/snapshot.h"
#include "history/queries/usage_report.h"

#include <QByteArray>

namespace toroid {

/// Lays the report out on A4 pages: the totals, a chart of utilisation, every row, and what the figures mean.
QByteArray usageReportPdf(const UsageReport& report, const Snapshot& snapshot);

} // namespace toroid
