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

static char *finish(struct arena *arena, SHA256_CTX *context)
{
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256_Final(digest, context);
    char *hex = arena_alloc(arena, DIGEST_HEX_LENGTH + 1);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(hex + 2 * i, 3, "%02x", digest[i]);
    return hex;
}

char *digest_with_header(struct arena *arena, const char *header, const void *data, size_t length)
{
    SHA256_CTX context;
    SHA256_Init(&context);
    SHA256_Update(&context, header, strlen(header));
    SHA256_Update(&context, data, length);
    return finish(arena, &context);
}

char *digest_bytes(struct arena *arena, const void *data, size_t length)
{
    return digest_with_header(arena, "", data, length);
}

char *digest_text(struct arena *arena, const char *text)
{
    return digest_bytes(arena, text, strlen(text));
}

char *digest_file(struct arena *arena, const char *path, uint64_t offset, uint64_t length)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    SHA256_CTX context;
    SHA256_Init(&context);
    char chunk[1 << 16];
    ssize_t got = 0;
    while (length && (got = pread(fd, chunk, length < sizeof chunk ? length : sizeof chunk, (off_t)offset)) > 0) {
        SHA256_Update(&context, chunk, (size_t)got);
        offset += (uint64_t)got;
        length -= (uint64_t)got;
    }
    close(fd);
    return got < 0 ? NULL : finish(arena, &context);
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
    return decoded < padding ? (struct bytes){0} : (struct bytes){data, (size_t)(decoded - padding)};
}
