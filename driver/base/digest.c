/* The SHA256_* calls skip the loading of OpenSSL's providers, which takes longer than hashing a screenshot. */
#define OPENSSL_API_COMPAT 10101

#include "base/digest.h"

#include <fcntl.h>
#include <limits.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

struct digest {
    SHA256_CTX context;
};

static struct digest fresh_digest(void)
{
    struct digest digest;
    SHA256_Init(&digest.context);
    return digest;
}

struct digest *digest_start(struct arena *arena)
{
    struct digest digest = fresh_digest();
    return arena_copy(arena, &digest, sizeof digest);
}

void digest_add(struct digest *digest, const void *data, size_t length)
{
    SHA256_Update(&digest->context, data, length);
}

char *digest_finish(struct digest *digest, struct arena *arena)
{
    unsigned char bytes[SHA256_DIGEST_LENGTH];
    SHA256_Final(bytes, &digest->context);
    char *hex = arena_alloc(arena, DIGEST_HEX_LENGTH + 1);
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
    return hex;
}

char *digest_bytes(struct arena *arena, const void *data, size_t length)
{
    struct digest digest = fresh_digest();
    digest_add(&digest, data, length);
    return digest_finish(&digest, arena);
}

char *digest_text(struct arena *arena, const char *text)
{
    return digest_bytes(arena, text, strlen(text));
}

char *digest_file(struct arena *arena, const char *path, uint64_t offset, uint64_t length)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return nullptr;
    struct digest digest = fresh_digest();
    char chunk[1 << 16];
    ssize_t got = 0;
    while (length && (got = pread(fd, chunk, length < sizeof chunk ? length : sizeof chunk, (off_t)offset)) > 0) {
        digest_add(&digest, chunk, (size_t)got);
        offset += (uint64_t)got;
        length -= (uint64_t)got;
    }
    close(fd);
    return got < 0 ? nullptr : digest_finish(&digest, arena);
}

char *base64_encode(struct arena *arena, const void *data, size_t length)
{
    unsigned char *text = arena_alloc(arena, length / 3 * 4 + 5);
    EVP_EncodeBlock(text, data, (int)length);
    return (char *)text;
}

struct bytes base64_decode(struct arena *arena, const char *text)
{
    size_t length = strlen(text);
    unsigned char *data = arena_alloc(arena, length / 4 * 3 + 4);
    int decoded = length > INT_MAX ? -1 : EVP_DecodeBlock(data, (const unsigned char *)text, (int)length);
    int padding = text_ends_with(text, "=") + text_ends_with(text, "==");
    return decoded < padding ? (struct bytes){} : (struct bytes){data, (size_t)(decoded - padding)};
}

char *digest_json(struct arena *arena, const cJSON *json)
{
    struct arena *scratch = arena_new();
    char *hash = digest_text(arena, json_print_canonical(scratch, json));
    arena_free(scratch);
    return hash;
}
