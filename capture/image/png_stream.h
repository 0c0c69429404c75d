/* What libpng reads from. Its zlib takes most of a decode, and ISA-L inflates two to four times as fast. So libpng is
 * given the file with its image data inflated already, wrapped as the uncompressed blocks that the format allows. The
 * checksums are verified here, and libpng must be told to pass over them. */
#pragma once

#include "base/buffer.h"

struct png_stream;

struct png_stream *png_stream_open(struct arena *arena, struct bytes file);
/* Gives exactly `length` bytes, or what is wrong with the file. */
const char *png_stream_read(struct png_stream *stream, unsigned char *out, size_t length);
/* From now on, much more image data is an error rather than a long wait. */
void png_stream_expect_end(struct png_stream *stream);

/* An 8-bit palette image. `rows` holds each row after a zero byte; `palette` is red, green and blue for each index. */
struct bytes png_encode_indexed(struct arena *arena, int width, int height, struct bytes rows, struct bytes palette);
