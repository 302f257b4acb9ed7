// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/network_request.h"

#include "slurmtext/key_value.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

using Library = NetworkRequest::Library;
using AdapterUse = NetworkRequest::AdapterUse;

constexpr auto libraries = std::to_array<Keyword<Library>>({
    {Library::UserSpace, "us"},
    {Library::Ipv4, "ip"},
    {Library::Ipv4, "ipv4"},
    {Library::Ipv6, "ipv6"},
});

constexpr auto protocols = std::to_array<std::string_view>({"mpi", "lapi", "pami", "pgas", "shmem", "upc"});

Result<std::int64_t> parseBytes(std::string_view text)
{
    const auto bytes = parseNumberWithUnit(text, {.largest = BinaryUnit::Giga});
    if (!bytes || *bytes < 1 || *bytes > largestAmount)
        return fail("'{}' is not a size such as 4096, 64K or 2M", excerpt(text));
    return static_cast<std::int64_t>(*bytes);
}

Result<> readFlagToken(const std::string& word, NetworkRequest& request)
{
    if (const auto library = parseKeyword(libraries, word)) {
        request.library = *library;
    } else if (std::ranges::count(protocols, word) > 0) {
        if (!contains(request.protocols, word))
            request.protocols.push_back(word);
    } else if (word == "sn_all" || word == "sn_single") {
        request.singleAdapter = word == "sn_single";
    } else if (word == "dedicated" || word == "shared") {
        request.adapterUse = word == "shared" ? AdapterUse::Shared : AdapterUse::Dedicated;
    } else if (word == "bulk_xfer") {
        request.bulkTransfer = true;
    } else {
        return fail("'{}' is not one of us, ip, ipv4, ipv6, mpi, lapi, pami, pgas, shmem, upc, sn_all, sn_single, "
                    "dedicated, shared, bulk_xfer[=SIZE], instances=N, devtype=TYPE, devname=NAME, cau=N, immed=N",
                    excerpt(word));
    }
    return {};
}

Result<> readKeyValueToken(const std::string& key, std::string_view value, NetworkRequest& request)
{
    if (value.empty())
        return fail("a value must follow the =");
    if (key == "instances") {
        request.instances = TRY(parseCount(value, 1));
    } else if (key == "devtype") {
        request.deviceType = TRY(parseKeyword(adapterTypes, value));
    } else if (key == "devname") {
        request.deviceName = value;
    } else if (key == "bulk_xfer") {
        request.bulkTransferBytes = TRY(parseBytes(value));
        request.bulkTransfer = true;
    } else if (key == "cau") {
        request.caus = TRY(parseCount(value));
    } else if (key == "immed") {
        request.immediateSlots = TRY(parseCount(value));
    } else {
        return fail("only instances, devtype, devname, bulk_xfer, cau and immed take a value");
    }
    return {};
}

Result<> checkCombination(const NetworkRequest& request)
{
    if (request.bulkTransfer && !request.isUserSpace())
        return fail("bulk_xfer works only in user space; add us");
    if (request.isUserSpace() && request.deviceType == AdapterType::IpOnly)
        return fail("devtype=iponly has no user space; use ip");
    if (request.caus == 0 && request.immediateSlots == 0)
        return {};
    const auto* token = request.caus > 0 ? "cau" : "immed";
    if (!request.isUserSpace())
        return fail("{} works only in user space; add us", token);
    if (request.deviceType.value_or(AdapterType::Hfi) != AdapterType::Hfi)
        return fail("{} works only with devtype=hfi", token);
    return {};
}

Result<NetworkRequest> readTokens(std::string_view text)
{
    NetworkRequest request;
    for (const auto piece : split(text, ',')) {
        const auto token = trimmed(piece);
        if (const auto [key, value, hasEquals] = splitKeyValue(token); hasEquals)
            TRY(withErrorContext(excerpt(token), readKeyValueToken(lowered(trimmed(key)), trimmed(value), request)));
        else if (!token.empty())
            TRY(readFlagToken(lowered(token), request));
    }
    request.singleAdapter = request.singleAdapter || !request.deviceName.empty();
    TRY(checkCombination(request));
    return request;
}

} // namespace

std::int64_t NetworkRequest::windowsPerTask() const
{
    return isUserSpace() ? std::max<std::int64_t>(1, std::ssize(protocols)) * instances : 0;
}

Result<NetworkRequest> parseNetwork(std::string_view text)
{
    return withErrorContext("Invalid network specification", readTokens(text));
}

} // namespace toroid
