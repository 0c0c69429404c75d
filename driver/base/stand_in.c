#include "base/stand_in.h"

#include <string.h>
#include <sys/param.h>

#include "base/digest.h"
#include "base/text.h"

static const char data_opening[] = "redacted-";
constexpr size_t MOST_HASH_DIGITS = 8;
constexpr size_t LONGEST_VARIABLE = 200;

const char *stand_in_for_data(struct arena *arena, const char *value, size_t length)
{
    /* One bit for each character. */
    int digits = (int)MIN(length / 4, MOST_HASH_DIGITS);
    return digits < 2 ? STAND_IN
                      : arena_printf(arena, "%s%.*s", data_opening, digits, digest_bytes(arena, value, length));
}

const char *stand_in_for_variable(struct arena *arena, const char *name, const char *fingerprint)
{
    return arena_printf(arena, VARIABLE_OPENING "%s%s%s}", name, fingerprint ? ":" : "", text_or(fingerprint, ""));
}

size_t stand_in_length(const char *text)
{
    if (*text == '[')
        return text_starts_with(text, STAND_IN) ? strlen(STAND_IN) : 0;
    if (*text == 'r' && text_starts_with(text, data_opening)) {
        size_t digits = MIN(strspn(text + strlen(data_opening), "0123456789abcdef"), MOST_HASH_DIGITS);
        return digits < 2 ? 0 : strlen(data_opening) + digits;
    }
    if (*text != '$' || !text_starts_with(text, VARIABLE_OPENING))
        return 0;
    size_t length = strlen(VARIABLE_OPENING);
    while (length < LONGEST_VARIABLE && !strchr("} \n\"&=", text[length]))
        length++;
    return length + (text[length] == '}');
}

static bool has_fingerprint(const char *stand_in, size_t length)
{
    return *stand_in == '$' && memchr(stand_in + strlen(VARIABLE_OPENING), ':', length - strlen(VARIABLE_OPENING));
}

bool stand_in_matches(const char *redacted, const char *text, const char *delimiters)
{
    /* On a mismatch, the latest stand-in takes one more character. */
    const char *resume = nullptr, *taken = nullptr, *stops = "";
    while (*text || *redacted) {
        size_t length = stand_in_length(redacted);
        if (length && !has_fingerprint(redacted, length)) {
            stops = *redacted == '$' ? "" : delimiters;
            resume = redacted += length;
            taken = text;
        } else if (*redacted == *text) {
            redacted++;
            text++;
        } else if (resume && !strchr(stops, *taken)) {
            redacted = resume;
            text = ++taken;
        } else {
            return false;
        }
    }
    return true;
}
