#include "capture/image/png_stream.h"

#include <arpa/inet.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

constexpr int SIGNATURE_BYTES = 8;
constexpr int CHUNK_HEAD = 8; /* the length and the type */
constexpr int CHUNK_TAIL = 4; /* the checksum */
constexpr int ZLIB_HEAD = 2;
constexpr int ZLIB_TAIL = 4;
constexpr int BLOCK_HEAD = 5;
constexpr int BLOCK_BYTES = 65535;
constexpr int SURPLUS_BLOCKS = 16;

static const char truncated[] = "the file is truncated";

struct png_stream {
    struct bytes rest, ready;
    bool started, inflating, inflated;
    int blocks_left; /* 0 for any number */
    struct inflate_state inflater;
    unsigned char chunk[CHUNK_HEAD + ZLIB_HEAD + BLOCK_HEAD + BLOCK_BYTES + ZLIB_TAIL + CHUNK_TAIL];
};

static uint32_t get_number(const unsigned char *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return ntohl(number);
}

static void put_number(unsigned char *bytes, size_t number)
{
    memcpy(bytes, &(uint32_t){htonl((uint32_t)number)}, sizeof(uint32_t));
}

static struct bytes take(struct bytes *from, size_t length)
{
    struct bytes taken = {from->data, length < from->length ? length : from->length};
    *from = (struct bytes){from->data + taken.length, from->length - taken.length};
    return taken;
}

static bool at_image_data(const struct png_stream *stream)
{
    return stream->rest.length >= CHUNK_HEAD && memcmp(stream->rest.data + 4, "IDAT", 4) == 0;
}

static const char *take_chunk(struct png_stream *stream, struct bytes *chunk)
{
    size_t size =
        CHUNK_HEAD + CHUNK_TAIL + (stream->rest.length < CHUNK_HEAD ? 0 : (size_t)get_number(stream->rest.data));
    *chunk = take(&stream->rest, size);
    if (chunk->length < size)
        return truncated;
    return crc32_gzip_refl(0, chunk->data + 4, size - 8) != get_number(chunk->data + size - CHUNK_TAIL)
               ? "a checksum is wrong, so the file is damaged"
               : nullptr;
}

static const char *inflate_block(struct png_stream *stream, unsigned char *out)
{
    struct inflate_state *inflater = &stream->inflater;
    inflater->next_out = out;
    inflater->avail_out = BLOCK_BYTES;
    for (;;) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK)
            return "its compressed data is damaged";
        stream->inflated = inflater->block_state == ISAL_BLOCK_FINISH;
        if (stream->inflated || !inflater->avail_out)
            return nullptr;
        struct bytes chunk;
        const char *problem = !inflater->avail_in && at_image_data(stream) ? take_chunk(stream, &chunk) : truncated;
        if (problem)
            return problem;
        inflater->next_in = chunk.data + CHUNK_HEAD;
        inflater->avail_in = (uint32_t)(chunk.length - CHUNK_HEAD - CHUNK_TAIL);
    }
}

static const char *make_image_chunk(struct png_stream *stream)
{
    if (stream->blocks_left == 1)
        return "it holds more image data than its size allows";
    if (stream->blocks_left)
        stream->blocks_left--;
    unsigned char *at = stream->chunk + CHUNK_HEAD;
    if (!stream->inflating)
        at = mempcpy(at, (unsigned char[]){0x78, 0x01}, ZLIB_HEAD);
    stream->inflating = true;
    const char *problem = inflate_block(stream, at + BLOCK_HEAD);
    unsigned size = BLOCK_BYTES - stream->inflater.avail_out;
    memcpy(at, (unsigned char[]){stream->inflated, size & 0xff, size >> 8, ~size & 0xff, ~size >> 8 & 0xff},
           BLOCK_HEAD);
    at += BLOCK_HEAD + size;
    if (stream->inflated) {
        put_number(at, stream->inflater.crc);
        at += ZLIB_TAIL;
    }
    put_number(stream->chunk, (size_t)(at - stream->chunk) - CHUNK_HEAD);
    memcpy(stream->chunk + 4, (char[]){'I', 'D', 'A', 'T'}, 4);
    stream->ready = (struct bytes){stream->chunk, (size_t)(at - stream->chunk) + CHUNK_TAIL};
    return problem;
}

static const char *refill(struct png_stream *stream)
{
    if (!stream->started) {
        stream->started = true;
        stream->ready = take(&stream->rest, SIGNATURE_BYTES);
        return nullptr;
    }
    if (!stream->inflated && (stream->inflating || at_image_data(stream)))
        return make_image_chunk(stream);
    return take_chunk(stream, &stream->ready);
}

struct png_stream *png_stream_open(struct arena *arena, struct bytes file)
{
    struct png_stream *stream = NEW(arena, struct png_stream);
    stream->rest = file;
    isal_inflate_init(&stream->inflater);
    stream->inflater.crc_flag = ISAL_ZLIB;
    return stream;
}

const char *png_stream_read(struct png_stream *stream, unsigned char *out, size_t length)
{
    while (length) {
        const char *problem = stream->ready.length ? nullptr : refill(stream);
        if (problem)
            return problem;
        struct bytes part = take(&stream->ready, length);
        out = mempcpy(out, part.data, part.length);
        length -= part.length;
    }
    return nullptr;
}

void png_stream_expect_end(struct png_stream *stream)
{
    stream->blocks_left = SURPLUS_BLOCKS;
}

/* Completes the chunk whose data lies at `chunk + CHUNK_HEAD`, and gives its end. */
static unsigned char *seal_chunk(unsigned char *chunk, const char *type, size_t length)
{
    put_number(chunk, length);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_HEAD + length, crc32_gzip_refl(0, chunk + 4, length + 4));
    return chunk + CHUNK_HEAD + length + CHUNK_TAIL;
}

struct bytes png_encode_indexed(struct arena *arena, int width, int height, struct bytes rows, struct bytes palette)
{
    constexpr int HEADER_BYTES = 13;
    constexpr int FRAMING_BYTES = 4096;
    size_t room = rows.length + rows.length / 64 + FRAMING_BYTES / 2;
    unsigned char *file = arena_alloc(arena, room + palette.length + FRAMING_BYTES);
    unsigned char *at = mempcpy(file, "\x89PNG\r\n\x1a\n", SIGNATURE_BYTES);
    put_number(at + CHUNK_HEAD, (size_t)width);
    put_number(at + CHUNK_HEAD + 4, (size_t)height);
    memcpy(at + CHUNK_HEAD + 8, (unsigned char[]){8, 3}, 2); /* bits for each pixel; indexed */
    at = seal_chunk(at, "IHDR", HEADER_BYTES);
    memcpy(at + CHUNK_HEAD, palette.data, palette.length);
    at = seal_chunk(at, "PLTE", palette.length);

    struct isal_zstream *deflater = NEW(arena, struct isal_zstream);
    isal_deflate_stateless_init(deflater);
    deflater->gzip_flag = IGZIP_ZLIB;
    deflater->end_of_stream = true;
    deflater->next_in = rows.data;
    deflater->avail_in = (uint32_t)rows.length;
    deflater->next_out = at + CHUNK_HEAD;
    deflater->avail_out = (uint32_t)room;
    isal_deflate_stateless(deflater); /* fails only for want of room, and there is room for the data uncompressed */
    at = seal_chunk(seal_chunk(at, "IDAT", deflater->total_out), "IEND", 0);
    return (struct bytes){file, (size_t)(at - file)};
}
