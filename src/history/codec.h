// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

/// Turns events and states into bytes and back: Protocol Buffers' wire format, packed by Zstandard with a checksum.
namespace toroid::codec {

/// Events pile up unpacked, and are packed a chunk at a time.
void appendEvent(std::string& chunk, const Event& event);
std::string pack(std::string_view chunk);
Result<std::vector<Event>> decodeEvents(std::string_view packed);

std::string encode(const ClusterConfig& config);
Result<std::shared_ptr<const ClusterConfig>> decodeConfig(std::string_view packed);

std::string encode(const ClusterState& state);
Result<ClusterState> decodeState(std::string_view packed, std::shared_ptr<const ClusterConfig> config);

std::string encode(const Input& input);
Result<Input> decodeInput(std::string_view packed);

} // namespace toroid::codec
