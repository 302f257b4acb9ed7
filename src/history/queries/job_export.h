// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "cluster/cluster_config.h"
#include "history/file/job_history.h"

namespace toroid {

enum class ExportFormat : std::uint8_t { Csv, Swf };

constexpr auto exportFormats =
    std::to_array<Keyword<ExportFormat>>({{ExportFormat::Csv, "csv"}, {ExportFormat::Swf, "swf"}});

/// The runs that the search finds, in order of submission. `import` reads both formats back.
Result<std::string> exportRuns(Database& database, JobSearch search, ExportFormat format, const ClusterConfig& config);

/// One field of CSV. Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csvField(std::string_view text);

} // namespace toroid
