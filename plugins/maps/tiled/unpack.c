/* Decompressing a layer's cells. */
#include "cells.h"

#ifdef __wasm__

bool unpack(Reader *reader, const Node *holder, const char *method, size_t count, Bytes *data) {
    (void)count, (void)data;
    return fail_at(reader, holder,
                   "%.40s cannot be unpacked on the web; put the map in a game, and export it",
                   method);
}

#else

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static const char no_memory[] = "there is not enough memory to unpack the cells";

/* These two fill `out` as far as its size, and return what is wrong with the data, or null. */
static const char *inflate_all(Bytes packed, Bytes *out) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.bytes,
                       .avail_in = (uInt)packed.size,
                       .next_out = out->bytes,
                       .avail_out = (uInt)out->size};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    const char *fault = status == Z_STREAM_END || !stream.avail_out ? NULL
                        : status == Z_MEM_ERROR                     ? no_memory
                        : stream.msg                                ? stream.msg
                                                                    : "they end too soon";
    out->size = stream.total_out;
    inflateEnd(&stream);
    return fault;
}

static const char *unzstd_all(Bytes packed, Bytes *out) {
    size_t size = ZSTD_decompress(out->bytes, out->size, packed.bytes, packed.size);
    if (!ZSTD_isError(size))
        out->size = size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation)
        return no_memory;
    return ZSTD_isError(size) && ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall
               ? ZSTD_getErrorName(size)
               : NULL;
}

bool unpack(Reader *reader, const Node *holder, const char *method, size_t count, Bytes *data) {
    bool zstd = same(method, "zstd");
    if (!zstd && !same(method, "zlib") && !same(method, "gzip"))
        return fail_at(reader, holder, "the compression '%.40s' is unknown; use zlib, gzip or zstd",
                       method);
    /* With room for one more cell, to tell when there are too many. */
    Bytes out = {tw_scratch(reader->tw, 4 * count + 4), 4 * count + 4};
    const char *fault = zstd ? unzstd_all(*data, &out) : inflate_all(*data, &out);
    *data = out;
    if (fault == no_memory)
        return fail_at(reader, holder, "%s", fault);
    return !fault ||
           fail_at(reader, holder, "the %s cells are damaged (%s); save the map again in Tiled",
                   method, fault);
}

#endif
