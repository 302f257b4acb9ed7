// SPDX-License-Identifier: GPL-3.0-only
#include "launch/credential.h"

#include <sodium.h>

namespace toroid {
namespace {

using Bytes = std::vector<unsigned char>;

std::string hexOf(const Bytes& bytes)
{
    std::string text(2 * bytes.size(), ' ');
    sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
    return text;
}

/// Returns no bytes if the text isn't hexadecimal.
Bytes bytesOfHex(std::string_view text)
{
    Bytes bytes(text.size() / 2);
    return !bytes.empty()
                   && sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr)
                          == 0
               ? bytes
               : Bytes();
}

std::string randomHex(std::size_t size)
{
    Bytes bytes(size);
    randombytes_buf(bytes.data(), bytes.size());
    return hexOf(bytes);
}

Result<Bytes> readSigningKey(const LockableFolder& spool)
{
    auto key = bytesOfHex(TRY(withErrorContext(spool.file("key"), readFile(spool.file("key")))));
    if (sodium_init() < 0 || key.size() != crypto_auth_KEYBYTES)
        return fail("{} is damaged", spool.file("key"));
    return key;
}

} // namespace

Result<> createSigningKey(const LockableFolder& spool)
{
    return readSigningKey(spool) ? Result<>() : replaceFile(spool.file("key"), randomHex(crypto_auth_KEYBYTES));
}

Result<std::string> sign(const StepCredential& credential, const LockableFolder& spool)
{
    const auto key = TRY(readSigningKey(spool));
    const auto record = encodeRecord(credential);
    // The signature comes first, and then the record.
    Bytes bytes(crypto_auth_BYTES + record.size());
    const auto body = std::span(bytes).subspan(crypto_auth_BYTES);
    std::ranges::copy(record, body.begin());
    crypto_auth(bytes.data(), body.data(), body.size(), key.data());
    return hexOf(bytes);
}

Result<StepCredential> verifyCredential(std::string_view text, const LockableFolder& spool)
{
    const auto key = TRY(readSigningKey(spool));
    const auto bytes = bytesOfHex(text);
    const auto body = std::span(bytes).subspan(std::min<std::size_t>(crypto_auth_BYTES, bytes.size()));
    if (body.empty() || crypto_auth_verify(bytes.data(), body.data(), body.size(), key.data()) != 0)
        return fail("Invalid job credential: it wasn't signed by this cluster");
    return decodeRecord<StepCredential>(std::string(body.begin(), body.end()));
}

std::string randomToken()
{
    constexpr std::size_t tokenBytes = 8;
    return randomHex(tokenBytes);
}

} // namespace toroid
