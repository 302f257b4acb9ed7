// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/interconnect.h"

namespace toroid {

/// What `--network` asks for; the defaults are those of a step that doesn't say.
struct NetworkRequest {
    enum class Library : std::uint8_t { Ipv4, Ipv6, UserSpace };
    enum class AdapterUse : std::uint8_t { Unsaid, Shared, Dedicated };

    Library library = Library::Ipv4;
    /// In lower case, each once, in the order given. Empty if none was named, which counts as `mpi`.
    Words protocols;
    /// `sn_single`, or a `devname`; otherwise every adapter of the type is used.
    bool singleAdapter = false;
    int instances = 1;
    /// Without one, the best that the nodes have.
    std::optional<AdapterType> deviceType;
    std::string deviceName;
    bool bulkTransfer = false;
    /// 0 if no size was given.
    std::int64_t bulkTransferBytes = 0;
    int caus = 0;
    int immediateSlots = 0;
    AdapterUse adapterUse = AdapterUse::Unsaid;

    [[nodiscard]] bool isUserSpace() const { return library == Library::UserSpace; }
    /// On each adapter that it uses. Only user space takes windows.
    [[nodiscard]] std::int64_t windowsPerTask() const;

    bool operator==(const NetworkRequest&) const = default;
};

/// A comma-separated list in any case, such as `us,mpi,instances=2`. Of two tokens that contradict each other the later
/// one counts. The error names the token.
Result<NetworkRequest> parseNetwork(std::string_view text);

} // namespace toroid
