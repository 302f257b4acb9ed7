// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "cluster/statistics.h"

#include <unordered_map>

/// Turns events and states into bytes and back: Protocol Buffers' wire format, packed by Zstandard with a checksum.
namespace toroid::codec {

/// What a chunk or a checkpoint has had so far, and can refer to instead of storing it again.
struct Repeats {
    std::vector<SharedText> texts;
    /// For writing: each text's place in the list, by its address.
    std::unordered_map<const char*, std::int64_t> textNumbers;
    std::shared_ptr<const JobRequest> lastRequest;
};

/// Collects the events of one chunk of the journal.
class ChunkWriter {
public:
    void append(const Event& event);
    [[nodiscard]] std::size_t unpackedSize() const { return m_bytes.size(); }
    /// The packed chunk. The next event begins a new one.
    std::string take();

private:
    std::string m_bytes;
    Repeats m_repeats;
};

Result<std::vector<Event>> decodeEvents(std::string_view packed);

std::string encode(const ClusterConfig& config);
Result<std::shared_ptr<const ClusterConfig>> decodeConfig(std::string_view packed);

std::string encode(const ClusterState& state);
/// The result shares with `known` the jobs that are the same there, so two moments of a deep queue cost little more
/// memory than one.
Result<ClusterState> decodeState(std::string_view packed, std::shared_ptr<const ClusterConfig> config,
                                 const SharedTable<Job>& known = {});

std::string encode(const Statistics& statistics);
Result<Statistics> decodeStatistics(std::string_view packed);

/// These are too small to gain from packing.
std::string encode(const RunDetails& details);
Result<RunDetails> decodeRunDetails(std::string_view bytes);

std::string encode(const Input& input);
Result<Input> decodeInput(std::string_view packed);

} // namespace toroid::codec
