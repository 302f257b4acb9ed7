// SPDX-License-Identifier: GPL-3.0-only
#include "history/codec/compression.h"

#include <protozero/pbf_reader.hpp>

#include <zstd.h>

#include <memory>
#include <stdexcept>

namespace toroid::codec {
namespace {

constexpr std::size_t pieceSize = std::size_t{1} << 20U;

/// Returns how many of the bytes belong to complete fields. The last field may be cut short.
std::size_t sizeOfWholeFields(std::string_view bytes)
{
    protozero::pbf_reader reader(bytes.data(), bytes.size());
    std::size_t unreadBytes = bytes.size();
    try {
        for (; reader.next(); unreadBytes = reader.length())
            reader.skip();
        return bytes.size();
    } catch (const protozero::end_of_buffer_exception&) {
        return bytes.size() - unreadBytes;
    }
}

} // namespace

std::string compressFields(std::string_view fields)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string compressed(ZSTD_compressBound(fields.size()), '\0');
    const auto size = ZSTD_compress2(context.get(), compressed.data(), compressed.size(), fields.data(), fields.size());
    // The buffer is large enough for any input, so only a lack of memory can cause an error.
    if (ZSTD_isError(size) != 0)
        throw std::bad_alloc();
    compressed.resize(size);
    return compressed;
}

void decompressFields(std::string_view compressed, const std::function<void(std::string_view)>& read)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
    const auto contentSize = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
    if (contentSize == ZSTD_CONTENTSIZE_ERROR || contentSize == ZSTD_CONTENTSIZE_UNKNOWN)
        throw std::runtime_error("it is not Zstandard data");

    ZSTD_inBuffer input{compressed.data(), compressed.size(), 0};
    std::string bytes;
    while (bytes.size() <= maxFieldSize) {
        const auto partialFieldSize = bytes.size();
        // The extra byte gives even an empty message a buffer.
        bytes.resize(partialFieldSize + std::min<std::size_t>(contentSize + 1, pieceSize));
        ZSTD_outBuffer output{bytes.data(), bytes.size(), partialFieldSize};
        const auto status = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(status) != 0)
            throw std::runtime_error(ZSTD_getErrorName(status));
        bytes.resize(output.pos);
        const bool isFrameComplete = status == 0;
        if (isFrameComplete) {
            read(bytes);
            return;
        }
        const bool needsMoreInput = output.pos < output.size && input.pos == input.size;
        if (needsMoreInput)
            throw std::runtime_error("it is cut short");
        const auto wholeFieldsSize = sizeOfWholeFields(bytes);
        read(std::string_view(bytes).substr(0, wholeFieldsSize));
        bytes.erase(0, wholeFieldsSize);
    }
    throw std::runtime_error("a field is larger than any that Toroid writes");
}

} // namespace toroid::codec
