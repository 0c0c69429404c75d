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

char *digest_fingerprint(struct arena *arena, const char *salt, const char *value)
{
    constexpr uint64_t COST = 1 << 14; /* with blocks of 8, 16 MB of memory */
    constexpr uint64_t BLOCK_SIZE = 8;
    unsigned char bits[2];
    bool ok = EVP_PBE_scrypt(value, strlen(value), (const unsigned char *)salt, strlen(salt), COST, BLOCK_SIZE, 1, 0,
                             bits, sizeof bits);
    or_out_of_memory(ok ? bits : nullptr);
    return arena_printf(arena, "%02x%02x", bits[0], bits[1]);
}

char *base64_encode(struct arena *arena, const void *data, size_t length)
{
    unsigned char *text = arena_alloc(arena, length / 3 * 4 + 5);
    EVP_EncodeBlock(text, data, (int)length);
    return (char *)text;
}

bool base64_is_valid(const char *text)
{
    const char *end = text + strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    return strlen(text) % 4 == 0 && strlen(end) <= 2 && !end[strspn(end, "=")];
}

size_t base64_decoded_length(const char *text)
{
    size_t length = strlen(text);
    return length < 4 ? 0 : length / 4 * 3 - (text[length - 1] == '=') - (text[length - 2] == '=');
}

struct bytes base64_decode(struct arena *arena, const char *text)
{
    size_t length = strlen(text);
    unsigned char *data = arena_alloc(arena, length / 4 * 3 + 4);
    int decoded = length > INT_MAX ? -1 : EVP_DecodeBlock(data, (const unsigned char *)text, (int)length);
    return decoded < 0 ? (struct bytes){} : (struct bytes){data, base64_decoded_length(text)};
}

char *digest_json(struct arena *arena, const cJSON *json)
{
    struct arena *scratch = arena_new();
    char *hash = digest_text(arena, json_print_canonical(scratch, json));
    arena_free(scratch);
    return hash;
}
