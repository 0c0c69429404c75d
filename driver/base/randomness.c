#include "base/randomness.h"

#include <ctype.h>
#include <string.h>

constexpr size_t MOST_JUDGED = 2048;
constexpr size_t LONGEST_WORD = 24;
constexpr size_t LONGEST_NUMBER = 8; /* a date */
constexpr size_t SHORTEST_RANDOM = 8;
constexpr size_t SURELY_RANDOM = 16;
constexpr size_t MOST_CONSONANTS_IN_A_ROW = 6;

/* Of one run of letters and digits. */
struct run {
    size_t length, digits, vowels;
    size_t switches; /* between letters and digits */
    size_t words;    /* as camel case divides them */
    size_t humps;    /* the words that follow a letter */
    bool is_unspeakable;
};

static struct run read_run(const unsigned char *text, size_t length)
{
    struct run run = {};
    for (size_t i = 0, consonants = 0, in_word = 0; i < length && isalnum(text[i]); run.length = ++i) {
        run.switches += i && !isdigit(text[i]) != !isdigit(text[i - 1]);
        if (isdigit(text[i])) {
            run.digits++;
            continue;
        }
        bool before_small = i + 1 < length && islower(text[i + 1]);
        if (!i || isdigit(text[i - 1]) || (isupper(text[i]) && (islower(text[i - 1]) || before_small))) {
            run.words++;
            run.humps += i && isalpha(text[i - 1]);
            consonants = in_word = 0;
        }
        bool is_vowel = strchr("aeiouy", tolower(text[i]));
        run.vowels += is_vowel;
        consonants = is_vowel ? 0 : consonants + 1;
        run.is_unspeakable |= consonants > MOST_CONSONANTS_IN_A_ROW || ++in_word > LONGEST_WORD;
    }
    return run;
}

/* Drawn at random, under a quarter of the letters are vowels, and the case changes every two or three. */
static bool spells_words(const struct run *run)
{
    size_t letters = run->length - run->digits;
    return letters < SHORTEST_RANDOM ||
           (!run->is_unspeakable && run->vowels * 4 >= letters - (letters < SURELY_RANDOM ? 4 : 0) &&
            letters * 2 >= run->words * (letters < SURELY_RANDOM ? 5 : 7));
}

static enum randomness judge_run(const struct run *run)
{
    if (run->digits == run->length)
        return run->length <= LONGEST_NUMBER ? LOOKS_ORDINARY : LOOKS_DOUBTFUL;
    if (run->length >= SHORTEST_RANDOM && run->switches >= 3)
        return LOOKS_RANDOM;
    if (!spells_words(run))
        return run->length >= SURELY_RANDOM ? LOOKS_RANDOM : LOOKS_DOUBTFUL;
    return run->switches <= 1 && run->digits <= 2 ? LOOKS_ORDINARY : LOOKS_DOUBTFUL;
}

enum randomness randomness_of(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    length = length < MOST_JUDGED ? length : MOST_JUDGED;
    size_t doubtful = 0, characters = 0, jumps = 0;
    for (size_t at = 0; at < length;) {
        struct run run = read_run(bytes + at, length - at);
        enum randomness verdict = judge_run(&run);
        if (verdict == LOOKS_DOUBTFUL)
            doubtful += run.switches == 1 && spells_words(&run) ? run.digits : run.length;
        characters += run.length;
        jumps += run.switches + run.humps;
        if (verdict == LOOKS_RANDOM || doubtful > SURELY_RANDOM)
            return LOOKS_RANDOM;
        bool is_escape = bytes[at] == '%' && at + 2 < length && isxdigit(bytes[at + 1]) && isxdigit(bytes[at + 2]);
        at += run.length ? run.length : is_escape ? 3 : 1;
    }
    /* The signs of base64 cut a key into runs that are too short to judge. */
    if (characters >= SURELY_RANDOM && jumps * 10 >= characters * 3)
        return LOOKS_RANDOM;
    return doubtful ? LOOKS_DOUBTFUL : LOOKS_ORDINARY;
}
