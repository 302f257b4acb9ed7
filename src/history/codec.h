// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "cluster/statistics.h"

/// Turns events and states into bytes and back: Protocol Buffers' wire format, packed by Zstandard with a checksum.
namespace toroid::codec {

/// Events pile up unpacked, and are packed a chunk at a time.
void appendEvent(std::string& chunk, const Event& event);
std::string pack(std::string_view chunk);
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
