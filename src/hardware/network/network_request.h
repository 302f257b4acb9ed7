// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/interconnect.h"

namespace toroid {

/// A NetworkRequest is a parsed `--network`. The defaults apply to a step without that option.
struct NetworkRequest {
    /// How tasks communicate: through the kernel's IP, or with `us` directly through switch windows.
    enum class Library : std::uint8_t { Ipv4, Ipv6, UserSpace };
    enum class AdapterUse : std::uint8_t { NotGiven, Shared, Dedicated };

    Library library = Library::Ipv4;
    /// The protocols are in lower case, without duplicates, in the order given. An empty list means `mpi`.
    Words protocols;
    /// Set by `sn_single` or a `devname`. Otherwise every adapter of the type is used.
    bool singleAdapter = false;
    /// The parallel connections of each task, for each protocol and adapter.
    int instances = 1;
    /// If no type is given, the best one that the nodes have is used.
    std::optional<AdapterType> deviceType;
    std::string deviceName;
    bool bulkTransfer = false;
    /// 0 if `bulk_xfer` gave no size.
    std::int64_t bulkTransferBytes = 0;
    int caus = 0;
    int immediateSlots = 0;
    AdapterUse adapterUse = AdapterUse::NotGiven;

    [[nodiscard]] bool isUserSpace() const { return library == Library::UserSpace; }
    /// Returns the windows that a task takes on each adapter that it uses. Only user space takes windows.
    [[nodiscard]] std::int64_t windowsPerTask() const;

    bool operator==(const NetworkRequest&) const = default;
};

/// Parses a comma-separated list such as `us,mpi,instances=2`, ignoring case. If two tokens conflict, the later one
/// wins. The error names the bad token.
Result<NetworkRequest> parseNetwork(std::string_view text);

} // namespace toroid
