// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "cluster/cluster_config.h"
#include "history/file/job_history.h"

namespace toroid {

enum class ExportFormat : std::uint8_t { Csv, Swf };

constexpr auto exportFormats =
    std::to_array<Keyword<ExportFormat>>({{ExportFormat::Csv, "csv"}, {ExportFormat::Swf, "swf"}});

/// Exports the matching runs in order of submission. `import` can read both formats.
Result<std::string> exportRuns(Database& database, JobSearch search, ExportFormat format, const ClusterConfig& config);

/// Quotes one CSV field. Text that a spreadsheet would treat as a formula gets a leading apostrophe.
std::string csvField(std::string_view text);

} // namespace toroid
