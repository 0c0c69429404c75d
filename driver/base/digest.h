/* SHA-256 as lower-case hex, and base64. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/json.h"

constexpr int DIGEST_HEX_LENGTH = 64;

struct digest;
struct digest *digest_start(struct arena *arena);
void digest_add(struct digest *digest, const void *data, size_t length);
char *digest_finish(struct digest *digest, struct arena *arena);

char *digest_bytes(struct arena *arena, const void *data, size_t length);
char *digest_text(struct arena *arena, const char *text);
/* Equal for documents that mean the same. */
char *digest_json(struct arena *arena, const cJSON *json);
/* Of up to `length` bytes of a file, from `offset`, in constant memory. null if it cannot be read. */
char *digest_file(struct arena *arena, const char *path, uint64_t offset, uint64_t length);
/* 16 bits of a slow hash: enough to tell two values apart, and too few to find one from. */
char *digest_fingerprint(struct arena *arena, const char *salt, const char *value);

char *base64_encode(struct arena *arena, const void *data, size_t length);
/* `data` is null if the text is not base64. */
struct bytes base64_decode(struct arena *arena, const char *text);
bool base64_is_valid(const char *text);
size_t base64_decoded_length(const char *text);
