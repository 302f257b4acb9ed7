// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "cluster/statistics.h"

#include <unordered_map>

namespace toroid {
struct ImportState;
struct RunTotals;
} // namespace toroid

/// Converts events and states to bytes and back. The format is Protocol Buffers' wire format, compressed by Zstandard
/// with a checksum.
namespace toroid::codec {

/// The scripts and the latest job request that a chunk or checkpoint already contains. A repeat is stored as a
/// reference to them.
struct BackReferences {
    std::vector<SharedText> texts;
    /// The index of each text in `texts`, by its address. Only the writer uses this.
    std::unordered_map<const char*, std::int64_t> indexOfText;
    std::shared_ptr<const JobRequest> lastRequest;
};

/// Collects the events of one chunk of the journal.
class ChunkWriter {
public:
    void append(const Event& event);
    [[nodiscard]] std::size_t uncompressedSize() const { return m_bytes.size(); }
    /// Returns the compressed chunk, and starts a new one.
    std::string take();

private:
    std::string m_bytes;
    BackReferences m_references;
};

Result<std::vector<Event>> decodeEvents(std::string_view compressed);

std::string encode(const ClusterConfig& config);
Result<std::shared_ptr<const ClusterConfig>> decodeConfig(std::string_view compressed);

std::string encode(const ClusterState& state);
/// A decoded job that equals its entry in `earlierJobs` shares that entry's memory, so two states with a long queue
/// cost little more than one.
Result<ClusterState> decodeState(std::string_view compressed, std::shared_ptr<const ClusterConfig> config,
                                 const SharedTable<Job>& earlierJobs = {});

std::string encode(const Statistics& statistics);
Result<Statistics> decodeStatistics(std::string_view compressed);

/// Runs and their details aren't compressed, because they are too small to gain from it.
std::string encode(const RunDetails& details);
Result<RunDetails> decodeRunDetails(std::string_view bytes);
std::string encode(const JobRecord& run);
Result<JobRecord> decodeRun(std::string_view bytes);

std::string encode(const ImportState& state);
Result<ImportState> decodeImportState(std::string_view compressed);
std::string encode(const RunTotals& totals);
Result<RunTotals> decodeRunTotals(std::string_view compressed);

std::string encode(const TimedCommand& input);
Result<TimedCommand> decodeInput(std::string_view compressed);

} // namespace toroid::codec
